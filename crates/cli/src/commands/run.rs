use std::collections::BTreeMap;

use greenroom_procedures::{Invocation, RunResult};
use greenroom_rehearsal::runs::{CONVERT_INPUTS, START_RUN, TRY_RUN, TextInputsParams, TrialParams};
use greenroom_servers::pull::{PULL_FOR_RUN, RunPull};
use greenroom_sessions::Skips;
use greenroom_store::Record;
use greenroom_workbench::ActionError;

use super::{answer, pull};
use crate::{Outcome, Session, cards, run_report, variant, wrong_call};

/// Run a procedure on the store, with its approval and its form's questions
#[derive(clap::Args)]
pub struct Args {
    /// Its name, or skill/name
    procedure: String,
    /// The record; a procedure that starts a new one takes none
    #[arg(long, value_name = "N")]
    id: Option<i64>,
    /// First pull the record from this server, with all that the run needs
    #[arg(long, value_name = "SERVER")]
    from: Option<String>,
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
    #[arg(long, conflicts_with = "from")]
    trial: bool,
    /// In a trial, the answer to each question in turn
    #[arg(long = "answer", value_name = "ANSWER", value_parser = ["accept", "refuse"], requires = "trial")]
    answers: Vec<String>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let invocation = Invocation {
        inputs: inputs(session, &args.procedure, &args.inputs)?,
        procedure: args.procedure,
        id: args.id,
        open_form: None,
        skips: Skips { java: args.skip_java, steps: args.skips, load_hooks: args.skip_load_hooks },
        approve: args.yes,
        unattended: args.unattended,
        retry: args.retry,
    };
    if let Some(server) = args.from {
        let Invocation { procedure, id, inputs, .. } = invocation.clone();
        let params = RunPull { server: server.clone(), procedure, id, inputs: Some(inputs) };
        anstream::eprintln!("{}\n", pull::summary(&pull::pull(session, &server, PULL_FOR_RUN, &params)?));
    }
    let result = if args.trial {
        let answers = args.answers.iter().map(|answer| variant(answer)).collect::<Result<_, _>>()?;
        trial(session, TrialParams { run: invocation, answers })?
    } else {
        let started = session.call(START_RUN, &invocation)?;
        if let Some(answered) = cards::follow(session, started.card.as_ref())? {
            return Ok(answer::report(session, &answered));
        }
        started
    };
    session.print(&result, |result| run_report::render(result, args.trial));
    Ok(run_report::exit(result.status))
}

pub(super) fn inputs(session: &Session, procedure: &str, given: &[String]) -> Result<Record, ActionError> {
    let mut texts = BTreeMap::new();
    for input in given {
        let (name, text) =
            input.split_once('=').ok_or_else(|| wrong_call(format!("write `--input {input}` as NAME=VALUE")))?;
        if texts.insert(name.to_owned(), text.to_owned()).is_some() {
            return Err(wrong_call(format!("the input `{name}` is given twice")));
        }
    }
    if texts.is_empty() {
        return Ok(Record::new());
    }
    session.call(CONVERT_INPUTS, &TextInputsParams { procedure: procedure.to_owned(), texts })
}

/// A trial keeps no card, so each answer starts it again.
fn trial(session: &Session, mut params: TrialParams) -> Result<RunResult, ActionError> {
    loop {
        let result = session.call(TRY_RUN, &params)?;
        let Some(answer) = result.card.as_ref().and_then(|card| cards::ask(session, card)) else { return Ok(result) };
        params.answers.push(answer);
    }
}
