use serde_json::{Value, json};

use crate::output::{self, items, text};
use crate::{Exit, Outcome, Session, cards, run_report};

/// List the latest runs, or show what came of one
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
            let result = session.execute("runs/read", json!({ "run": run }))?;
            session.print(&result, |result| run_report::render(result, false));
        }
        None => session.print(&session.execute("runs/list", json!({ "limit": args.limit }))?, list),
    }
    Ok(Exit::Success)
}

fn list(listed: &Value) -> String {
    let row = |run: &Value| {
        let record = if run["id"].is_null() {
            String::new()
        } else {
            format!("{} #{}", cards::simple_name(&run["model"]), run["id"])
        };
        let started =
            text(&run["started_at"]).split('.').next().unwrap_or_default().trim_end_matches('Z').replace('T', " ");
        vec![
            text(&run["run"]),
            started,
            text(&run["user"]),
            text(&run["procedure"]),
            record,
            text(&run["status"]),
            text(&run["effect"]),
        ]
    };
    match items(&listed["runs"]) {
        [] => "No run yet. Start one with `greenroom run PROCEDURE --id N`.".to_owned(),
        runs => output::table(
            &["Run", "Started (UTC)", "User", "Procedure", "Record", "Status", "Effect"],
            runs.iter().map(row),
        ),
    }
}
