use greenroom_servers::verify::{VERIFY, VerifyOutcome, VerifyParams};
use greenroom_workbench::ActionError;

use super::pull::pull;
use super::verifications::{self, Showing};
use crate::{Outcome, Session, cards, variant, wrong_call};

/// Pull a record, rehearse a procedure on it, really run it on a disposable server, and compare the two
#[derive(clap::Args)]
pub struct Args {
    /// Its name, or skill/name
    procedure: String,
    /// The server, which must be marked as disposable
    #[arg(long, value_name = "SERVER")]
    on: String,
    /// The record's id on the server; a procedure that starts a new one takes none
    #[arg(long, value_name = "N")]
    id: Option<i64>,
    /// One of its inputs; a reference is an id on the server
    #[arg(long = "input", value_name = "NAME=VALUE")]
    inputs: Vec<String>,
    /// The answer to each of the form's questions in turn
    #[arg(long = "answer", value_name = "ANSWER", value_parser = ["accept", "refuse"])]
    answers: Vec<String>,
    #[command(flatten)]
    showing: Showing,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    if session.globals.user.is_some() && session.globals.agent.is_none() {
        return Err(wrong_call(
            "both runs act as the user with whom the server was added, so `verify` takes no --as; \
             to verify as another user, add the server again under another name with their login",
        ));
    }
    let mut params = VerifyParams {
        inputs: super::run::inputs(session, &args.procedure, &args.inputs)?,
        answers: args.answers.iter().map(|answer| variant(answer)).collect::<Result<_, _>>()?,
        server: args.on,
        procedure: args.procedure,
        id: args.id,
    };
    loop {
        let card = match pull(session, &params.server, VERIFY, &params)? {
            VerifyOutcome::Verified { verification } => {
                return verifications::show(session, *verification, &args.showing);
            }
            VerifyOutcome::Asks { card } => card,
        };
        params.answers.push(cards::ask(session, &card).ok_or_else(|| {
            let message = format!(
                "the form asks: {}\nNothing ran on `{}`. Add --answer accept or --answer refuse.",
                card.message, params.server
            );
            ActionError::new("unanswered", message)
        })?);
    }
}
