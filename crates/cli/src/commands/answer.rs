use greenroom_workbench::inbox::{ANSWER_CARD, AnswerParams, Answered};

use super::playbook;
use crate::{Exit, Outcome, Session, cards, output, run_report, variant};

/// Answer a waiting card, as the user whom it asks
#[derive(clap::Args)]
pub struct Args {
    /// Its number, as `greenroom inbox` lists it
    card: i64,
    #[arg(value_parser = ["accept", "refuse"])]
    answer: String,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let first = session.call(ANSWER_CARD, &AnswerParams { card: args.card, answer: variant(&args.answer)? })?;
    let last = cards::follow(session, cards::next_card(&first))?;
    Ok(report(session, &last.unwrap_or(first)))
}

pub fn report(session: &Session, answered: &Answered) -> Exit {
    session.print(answered, |answered| match answered {
        Answered::Run(run) => run_report::render(run, false),
        Answered::Submit(submission) => playbook::report::submission(submission),
        Answered::Actions(outcome) => output::text(&outcome.message),
        Answered::Workflow(outcome) => run_report::workflows(&outcome.workflows).join("\n"),
    });
    match answered {
        Answered::Run(run) => run_report::exit(run.status),
        Answered::Submit(submission) => playbook::exit(submission),
        Answered::Actions(outcome) => run_report::exit(outcome.status),
        Answered::Workflow(outcome) => Exit::success_if(outcome.workflows.iter().all(|run| run.omission().is_none())),
    }
}
