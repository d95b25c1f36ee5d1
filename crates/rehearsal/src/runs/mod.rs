//! Running a procedure, on the workspace's store or on a copy of it, and reading past runs.

mod history;
mod text_inputs;
mod trial;

pub(crate) use trial::try_out;

use greenroom_actions::ActionError;
use greenroom_procedures::{Invocation, RunResult};
use greenroom_project::{Action, Context, store_error};

pub fn declare() -> Vec<Action> {
    vec![
        Action::durable("runs/start", "Run a procedure", start),
        Action::read("runs/try", "Run a procedure on a copy of the store", trial::run),
        Action::read("runs/inputs", "Give typed-in inputs their declared types", text_inputs::convert),
        Action::read("runs/read", "Read a run", history::read),
        Action::read("runs/list", "List past runs", history::list),
    ]
}

pub(crate) fn start(cx: &Context, invocation: Invocation) -> Result<RunResult, ActionError> {
    let actor = cx.actor()?;
    cx.relabel(&format!("Run {}", invocation.procedure));
    cx.runner()?.start(actor, &invocation).map_err(|error| store_error(&error))
}
