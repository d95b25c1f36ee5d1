//! Running a procedure, on the workspace's store or on a copy of it, and reading past runs.

mod history;
mod text_inputs;
mod trial;

pub use history::{LIST_RUNS, READ_RUN, RunList, RunListParams, RunParams};
pub use text_inputs::{CONVERT_INPUTS, TextInputsParams};
pub use trial::{TRY_RUN, TrialParams};

pub(crate) use trial::try_out;

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::{Invocation, RunResult};
use greenroom_project::{Action, Context, store_error};

pub const START_RUN: ActionId<Invocation, RunResult> = ActionId::new("runs/start");

pub fn declare() -> Vec<Action> {
    vec![
        Action::durable(START_RUN, "Run a procedure", start),
        Action::read(TRY_RUN, "Run a procedure on a copy of the store", trial::run),
        Action::read(CONVERT_INPUTS, "Give typed-in inputs their declared types", text_inputs::convert),
        Action::read(READ_RUN, "Read a run", history::read),
        Action::read(LIST_RUNS, "List past runs", history::list),
    ]
}

pub(crate) fn start(cx: &Context, invocation: Invocation) -> Result<RunResult, ActionError> {
    let actor = cx.actor()?;
    cx.relabel(&format!("Run {}", invocation.procedure));
    cx.runner()?.start(actor, &invocation).map_err(|error| store_error(&error))
}
