use std::path::{Path, PathBuf};

use greenroom_rehearsal::evaluation::{
    EVALUATE, EVALUATE_CASES, EvaluateCasesParams, EvaluateParams, ScriptCase, ScriptOutcome,
};
use greenroom_source::SourceFile;
use greenroom_workbench::ActionError;
use serde_json::Value;

use crate::output::{self, text};
use crate::{Exit, Outcome, Session, wrong_call};

/// Evaluate Groovy as the server would, leaving the store as it is
#[derive(clap::Args)]
pub struct Args {
    /// A Groovy expression, or several statements
    #[arg(value_name = "EXPR", required_unless_present = "cases", allow_hyphen_values = true)]
    expression: Option<String>,
    /// Evaluate it on a record of this model: the one with --id, or else a new one
    #[arg(long)]
    model: Option<String>,
    /// The record's id
    #[arg(long, requires = "model")]
    id: Option<i64>,
    /// Evaluate each line of a file, written {"expr": …, "context": {…}}
    #[arg(long, value_name = "FILE", conflicts_with_all = ["expression", "model"])]
    cases: Option<PathBuf>,
}

pub fn run(session: &Session, Args { expression, model, id, cases }: Args) -> Outcome {
    if let Some(file) = cases {
        return run_cases(session, &file);
    }
    let evaluation =
        session.call(EVALUATE, &EvaluateParams { expression: expression.unwrap_or_default(), model, id })?;
    session.print(&evaluation.outcome, |outcome| {
        render(outcome, |_| format!("{}  {}", text(&evaluation.text), output::dim(&text(&evaluation.class))))
    });
    Ok(Exit::success_if(matches!(evaluation.outcome, ScriptOutcome::Value(_))))
}

/// A case that throws is an answer like any other, so the command succeeds.
fn run_cases(session: &Session, file: &Path) -> Outcome {
    let params = EvaluateCasesParams { cases: read_cases(file)? };
    let evaluated = session.call(EVALUATE_CASES, &params)?;
    session.print(&evaluated.outcomes, |outcomes| {
        let line = |(case, outcome): (&ScriptCase, &ScriptOutcome)| {
            let result = render(outcome, |value| output::clean(&value.to_string()));
            format!("{}\n  {result}\n", output::bold(&text(&case.expr)))
        };
        params.cases.iter().zip(outcomes).map(line).collect()
    });
    Ok(Exit::Success)
}

fn read_cases(path: &Path) -> Result<Vec<ScriptCase>, ActionError> {
    let name = path.display();
    let file =
        SourceFile::read(Path::new(""), path).map_err(|fault| wrong_call(format!("{name}: {}", fault.message)))?;
    let cases = serde_json::Deserializer::from_str(file.text().trim_start_matches('\u{feff}')).into_iter();
    cases.collect::<Result<_, _>>().map_err(|error| wrong_call(format!("{name} is not JSON Lines: {error}")))
}

fn render(outcome: &ScriptOutcome, value: impl FnOnce(&Value) -> String) -> String {
    match outcome {
        ScriptOutcome::Value(json) => value(json),
        ScriptOutcome::Error(stop) => format!("{} {}", output::bad("Groovy would throw:"), text(&stop.message)),
        ScriptOutcome::Unsupported(stop) => format!("{} {}", output::warn("Cannot tell:"), text(&stop.message)),
    }
}
