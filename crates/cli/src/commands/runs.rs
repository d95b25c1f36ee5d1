use greenroom_rehearsal::runs::{LIST_RUNS, READ_RUN, RunList, RunListParams, RunParams};
use greenroom_store::RunSummary;

use crate::output::{self, text};
use crate::{Exit, Outcome, Session, cards, run_report};

/// List the latest runs, or show the result of one
#[derive(clap::Args)]
pub struct Args {
    /// Its number in the list
    run: Option<i64>,
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "run")]
    limit: u32,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.run {
        Some(run) => {
            let past = session.call(READ_RUN, &RunParams { run })?;
            session.print(&past, |past| run_report::render(&past.result, false));
        }
        None => session.print(&session.call(LIST_RUNS, &RunListParams { limit: Some(args.limit) })?, list),
    }
    Ok(Exit::Success)
}

fn list(listed: &RunList) -> String {
    let row = |run: &RunSummary| {
        let record = run
            .id
            .map(|id| format!("{} #{id}", cards::simple_name(run.model.as_deref().unwrap_or_default())))
            .unwrap_or_default();
        let started = run.started_at.strftime("%Y-%m-%d %H:%M:%S").to_string();
        vec![
            text(&run.run),
            started,
            text(&run.user),
            text(&run.procedure),
            record,
            text(&run.status),
            text(&run.effect),
        ]
    };
    match listed.runs.as_slice() {
        [] => "No run yet. Start one with `greenroom run PROCEDURE --id N`.".to_owned(),
        runs => output::table(
            &["Run", "Started (UTC)", "User", "Procedure", "Record", "Status", "Effect"],
            runs.iter().map(row),
        ),
    }
}
