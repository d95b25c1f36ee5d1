//! Running a procedure, on the workspace's store or on a copy of it, and reading past runs.

mod history;
mod text_inputs;
mod trial;

pub(crate) use history::require_visible;
pub(crate) use trial::try_out;

use greenroom_procedures::{Invocation, Offer, RunResult, Runner};
use greenroom_store::Store;
use jiff::ZonedDateTime;

use crate::stores::store_error;
use crate::{Action, ActionError, Context, Skill, Snapshot};

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::durable("runs/start", "Run a procedure", start),
        Action::read("runs/try", "Run a procedure on a copy of the store", trial::run),
        Action::read("runs/inputs", "Give typed-in inputs their declared types", text_inputs::convert),
        Action::read("runs/read", "Read a run", history::read),
        Action::read("runs/list", "List past runs", history::list),
    ]
}

impl Snapshot {
    /// Runs the enabled skills' procedures on that store.
    pub(crate) fn runner<'a>(&'a self, store: &'a Store, now: ZonedDateTime) -> Runner<'a> {
        Runner {
            application: &self.application,
            stand_ins: &self.stand_ins,
            users: &self.users,
            agents: &self.agents,
            offers: self.enabled_skills().map(|skill| offer(skill)).collect(),
            store,
            now,
        }
    }
}

impl Context {
    pub(crate) fn runner(&self) -> Result<Runner<'_>, ActionError> {
        Ok(self.snapshot().runner(self.store()?, self.now()))
    }
}

fn offer(skill: &Skill) -> Offer<'_> {
    Offer {
        skill: &skill.name,
        agents: skill.agents.iter().map(|agent| agent.as_str()).collect(),
        procedures: &skill.procedures,
        is_refused: skill.procedures.is_empty() && skill.files.procedures.is_some(),
    }
}

pub(crate) fn start(cx: &Context, invocation: Invocation) -> Result<RunResult, ActionError> {
    let actor = cx.actor()?;
    cx.relabel(&format!("Run {}", invocation.procedure));
    cx.runner()?.start(actor, &invocation).map_err(|error| store_error(&error))
}
