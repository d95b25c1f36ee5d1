use std::path::{Path, PathBuf};

use greenroom_actions::BATCH_TOOL;
use greenroom_source::SourceFile;
use greenroom_workbench::Workbench;
use serde_json::{Value, json};

use super::execute::{call_tool, print_with_workflows};
use crate::{Outcome, Session, output, wrong_call};

/// Run several actions as one transaction and one undo step. With --agent, they wait on one card
#[derive(clap::Args)]
pub struct Args {
    /// A JSON list of steps, each {"action", "params", "as"}
    file: PathBuf,
    /// With --agent: what the card says of the steps
    #[arg(long, value_name = "TEXT")]
    summary: Option<String>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let name = args.file.display();
    let file = SourceFile::read(Path::new(""), &args.file)
        .map_err(|fault| wrong_call(format!("{name}: {}", fault.message)))?;
    let steps: Value = serde_json::from_str(file.text().trim_start_matches('\u{feff}'))
        .map_err(|error| wrong_call(format!("{name} is not JSON: {error}")))?;
    if session.globals.agent.is_some() {
        return call_tool(session, BATCH_TOOL, json!({ "summary": args.summary.unwrap_or_default(), "steps": steps }));
    }
    let done = format!("{} {}.", output::good("Done:"), output::count(steps.as_array().map_or(0, Vec::len), "step"));
    let act = |workbench: &Workbench| workbench.execute_batch(&session.caller(), steps).map(Value::from);
    print_with_workflows(session, "results", act, |results| {
        format!("{}\n{done}", output::clean(&format!("{results:#}")))
    })
}
