use serde_json::json;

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
    if answered["topic"] != "run" {
        session.print(&answered, |answered| output::clean(&format!("{answered:#}")));
        return Ok(Exit::Success);
    }
    let result = cards::follow(session, answered)?;
    session.print(&result, |result| run_report::render(result, false));
    Ok(run_report::exit(&result))
}
