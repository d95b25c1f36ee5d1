use serde_json::json;

use super::playbook;
use crate::{Exit, Outcome, Session, cards, output, run_report};

/// Answer a waiting card, as the user whom it asks
#[derive(clap::Args)]
pub struct Args {
    /// Its number, as `greenroom inbox` lists it
    card: i64,
    #[arg(value_parser = ["accept", "refuse"])]
    answer: String,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let answered = session.execute("inbox/answer", json!({ "card": args.card, "answer": args.answer }))?;
    let result = cards::follow(session, answered)?;
    session.print(&result, |result| match result["topic"].as_str() {
        Some("run") => run_report::render(result, false),
        Some("submit") => playbook::report::submission(result),
        _ => output::text(&result["message"]),
    });
    Ok(Exit::success_if(matches!(result["status"].as_str(), Some("done" | "submitted" | "suspended"))))
}
