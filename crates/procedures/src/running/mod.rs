//! Running a procedure: refusals, the approval, the form's questions, and the result.
//!
//! No thread waits for an answer. A run that asks is stored whole, and any process carries it on from its card.

mod admission;
mod cards;
mod elsewhere;
mod invocation;
mod result;
mod resuming;
mod retrying;
mod run;

use std::sync::Arc;

use greenroom_access::{Actor, Agents, Users};
use greenroom_application::Application;
use greenroom_runtime::{Setting, StandIns};
use greenroom_store::{CardState, RunStatus, Store, StoreError};
use jiff::ZonedDateTime;

pub use cards::RUN_TOPIC;
pub use invocation::{Invocation, OpenForm};
pub use result::{GivenAnswer, OpenFormUse, RunResult};

use crate::Procedure;

/// The procedures of one enabled skill.
pub struct Offer<'a> {
    pub skill: &'a str,
    /// The agents that the skill links itself to.
    pub agents: Vec<&'a str>,
    pub procedures: &'a [Arc<Procedure>],
    /// Whether it has a `procedures.yaml` that cannot be parsed.
    pub is_refused: bool,
}

/// A workspace at one instant, with the store that its runs change.
pub struct Runner<'a> {
    pub application: &'a Application,
    pub stand_ins: &'a StandIns,
    pub users: &'a Users,
    pub agents: &'a Agents,
    pub offers: Vec<Offer<'a>>,
    pub store: &'a Store,
    pub now: ZonedDateTime,
}

impl Runner<'_> {
    /// A refusal is a result like any other. The error is the store's own failure.
    pub fn start(&self, actor: &Actor, invocation: &Invocation) -> Result<RunResult, StoreError> {
        let key = run::unique_name();
        let label = self.find(actor, &invocation.procedure).map_or(&invocation.procedure, |(_, found)| &found.title);
        self.drive(&self.undo_step(label, &actor.user.login, &key), || self.open(actor, invocation, key.clone()))
    }

    /// A run's current state.
    pub fn result(&self, run: i64) -> Result<Option<RunResult>, StoreError> {
        self.store.mark_interrupted_runs()?;
        let Some(stored) = self.store.stored_run(run)? else { return Ok(None) };
        let mut result: RunResult = serde_json::from_str(&stored.result)?;
        let now = self.now.timestamp();
        let summary = self.store.summary_at(stored.summary, now)?;
        (result.status, result.message) = (summary.status, summary.message);
        result.cards = self.store.cards_of_run(run)?.into_iter().map(|card| card.at(now)).collect();
        let is_suspended = result.status == RunStatus::Suspended;
        result.card = result.cards.last().filter(|card| is_suspended && card.state == CardState::Waiting).cloned();
        Ok(Some(result))
    }

    fn setting<'s>(&'s self, actor: &'s Actor) -> Setting<'s> {
        let Self { application, stand_ins, store, now, .. } = self;
        Setting { application, stand_ins, store, actor, now: now.clone(), skip_java: false, skip_keys: &[] }
    }

    /// The key joins all of a run's transactions into one step, whichever processes make them.
    fn undo_step(&self, label: &str, user: &str, key: &str) -> greenroom_store::Step {
        let (label, user) = (label.to_owned(), user.to_owned());
        greenroom_store::Step { label, user, at: self.now.timestamp(), key: Some(run::step_key(key)) }
    }
}
