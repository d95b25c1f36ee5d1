use std::path::{Path, PathBuf};

use greenroom_source::SourceFile;
use greenroom_workbench::ActionError;
use serde_json::{Value, json};

use crate::output::{self, items, text};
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
        session.execute("scripts/evaluate", json!({ "expression": expression, "model": model, "id": id }))?;
    session.print(&evaluation["outcome"], |outcome| {
        stop(outcome)
            .unwrap_or_else(|| format!("{}  {}", text(&evaluation["text"]), output::dim(&text(&evaluation["class"]))))
    });
    Ok(Exit::success_if(stop(&evaluation["outcome"]).is_none()))
}

/// A case that throws is an answer like any other, so the command succeeds.
fn run_cases(session: &Session, file: &Path) -> Outcome {
    let cases = read_cases(file)?;
    let evaluated = session.execute("scripts/evaluate_cases", json!({ "cases": cases }))?;
    session.print(&evaluated["outcomes"], |outcomes| {
        let line = |(case, outcome): (&Value, &Value)| {
            let result = stop(outcome).unwrap_or_else(|| output::clean(&outcome["value"].to_string()));
            format!("{}\n  {result}\n", output::bold(&text(&case["expr"])))
        };
        cases.iter().zip(items(outcomes)).map(line).collect()
    });
    Ok(Exit::Success)
}

fn read_cases(path: &Path) -> Result<Vec<Value>, ActionError> {
    let name = path.display();
    let file =
        SourceFile::read(Path::new(""), path).map_err(|fault| wrong_call(format!("{name}: {}", fault.message)))?;
    let cases = serde_json::Deserializer::from_str(file.text().trim_start_matches('\u{feff}')).into_iter();
    cases.collect::<Result<_, _>>().map_err(|error| wrong_call(format!("{name} is not JSON Lines: {error}")))
}

fn stop(outcome: &Value) -> Option<String> {
    let thrown = outcome.get("error").map(|stop| (output::bad("Groovy would throw:"), stop));
    let (heading, stop) = thrown.or_else(|| Some((output::warn("Cannot tell:"), outcome.get("unsupported")?)))?;
    Some(format!("{heading} {}", text(&stop["message"])))
}
