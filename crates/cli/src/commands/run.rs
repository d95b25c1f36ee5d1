use greenroom_workbench::ActionError;
use serde_json::{Map, Value, json};

use crate::{Outcome, Session, cards, run_report, wrong_call};

/// Run a procedure on the store, with its approval and its form's questions
#[derive(clap::Args)]
pub struct Args {
    /// Its name, or skill/name
    procedure: String,
    /// The record; a procedure that starts a new one takes none
    #[arg(long, value_name = "N")]
    id: Option<i64>,
    /// One of its inputs; a reference is an id
    #[arg(long = "input", value_name = "NAME=VALUE")]
    inputs: Vec<String>,
    /// Approve the run; this never answers the form's questions
    #[arg(short, long)]
    yes: bool,
    /// There is no one to ask: an unanswered question cancels the run
    #[arg(long)]
    unattended: bool,
    /// Pass over every Java step that has no stand-in
    #[arg(long)]
    skip_java: bool,
    /// Pass over one step, as a stopped run names it
    #[arg(long = "skip", value_name = "KEY")]
    skips: Vec<String>,
    /// Do not run the form's onNew and onLoad
    #[arg(long)]
    skip_load_hooks: bool,
    /// First take back what that stopped run had saved
    #[arg(long, value_name = "RUN")]
    retry: Option<i64>,
    /// Run on a copy of the store, and keep nothing
    #[arg(long)]
    trial: bool,
    /// In a trial, the answer to each question in turn
    #[arg(long = "answer", value_name = "ANSWER", value_parser = ["accept", "refuse"], requires = "trial")]
    answers: Vec<String>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let invocation = json!({
        "procedure": args.procedure,
        "id": args.id,
        "inputs": inputs(session, &args)?,
        "skips": { "java": args.skip_java, "steps": args.skips, "load_hooks": args.skip_load_hooks },
        "approve": args.yes,
        "unattended": args.unattended,
        "retry": args.retry,
    });
    let result = if args.trial {
        trial(session, &invocation, args.answers)?
    } else {
        cards::follow(session, session.execute("runs/start", invocation)?)?
    };
    session.print(&result, |result| run_report::render(result, args.trial));
    Ok(run_report::exit(&result))
}

fn inputs(session: &Session, args: &Args) -> Result<Value, ActionError> {
    let mut texts = Map::new();
    for input in &args.inputs {
        let (name, text) =
            input.split_once('=').ok_or_else(|| wrong_call(format!("write `--input {input}` as NAME=VALUE")))?;
        if texts.insert(name.to_owned(), text.into()).is_some() {
            return Err(wrong_call(format!("the input `{name}` is given twice")));
        }
    }
    if texts.is_empty() {
        return Ok(texts.into());
    }
    session.execute("runs/inputs", json!({ "procedure": args.procedure, "texts": texts }))
}

/// A trial keeps no card, so each answer starts it again.
fn trial(session: &Session, invocation: &Value, mut answers: Vec<String>) -> Result<Value, ActionError> {
    loop {
        let result = session.execute("runs/try", json!({ "run": invocation, "answers": answers }))?;
        let Some(answer) = cards::ask(session, &result["card"]) else { return Ok(result) };
        answers.push(answer.to_owned());
    }
}
