//! Where one scenario is played.

use greenroom_access::{Actor, Agents, Users};
use greenroom_actions::ActionError;
use greenroom_procedures::RunResult;
use greenroom_project::{Snapshot, refusal_error};
use greenroom_runtime::{Request, Setting};
use greenroom_store::{Dataset, Records, Store};
use jiff::ZonedDateTime;
use serde_json::Value;

use super::matching::{Difference, Matcher};
use super::reading::{Play, Scenario};

pub(super) struct Stage<'a> {
    pub(super) snapshot: &'a Snapshot,
    /// Private to the scenario.
    pub(super) store: &'a Store,
    pub(super) now: ZonedDateTime,
}

pub(super) struct Played {
    pub(super) actual: Value,
    pub(super) differences: Vec<Difference>,
    /// A procedure's result. Its trace is not in `actual`, unless the scenario expects something of it.
    pub(super) run: Option<RunResult>,
}

impl Stage<'_> {
    pub(super) fn play(&self, scenario: &Scenario) -> Result<Played, ActionError> {
        self.prepare(scenario)?;
        let (actual, run) = match &scenario.play {
            Play::Procedure(play) => {
                let who = (scenario.user.as_deref(), scenario.agent.as_deref());
                let actor = self.snapshot.actor_on(self.store, who, scenario.lays_user)?;
                play.require_procedure(self.snapshot)?;
                let mut run = play.run(self, &actor)?;
                let trace = scenario.expect.entry("trace").is_none().then(|| std::mem::take(&mut run.form.trace));
                let actual = serde_json::to_value(&run)?;
                trace.into_iter().for_each(|trace| run.form.trace = trace);
                (actual, Some(run))
            }
            Play::Conversation(_) => {
                return Err(ActionError::new("not_played", "a conversation needs a language model"));
            }
            Play::Playbook(play) => {
                let submission = play
                    .run(&self.snapshot.playbook_runner(self.store, self.now.timestamp()))
                    .map_err(refusal_error)?;
                (serde_json::to_value(submission)?, None)
            }
        };
        let model = run.as_ref().and_then(|run| self.snapshot.application.model(run.model.as_deref()?));
        let differences = Matcher::differences(
            self,
            model.map(AsRef::as_ref),
            run.as_ref().map(|run| run.run),
            &scenario.expect,
            &actual,
        )?;
        Ok(Played { actual, differences, run })
    }

    pub(super) fn prepare(&self, scenario: &Scenario) -> Result<(), ActionError> {
        scenario.given.iter().try_for_each(|given| self.lay(given))?;
        self.records().discard(&scenario.without)?;
        Ok(())
    }

    pub(super) fn records(&self) -> Records<'_> {
        self.store.records(&self.snapshot.application, &self.now)
    }

    /// Writes records with none of the server's checks, and brings their computed fields up to date.
    pub(super) fn lay(&self, records: &Dataset) -> Result<(), ActionError> {
        self.unrestricted(|request| {
            for write in self.records().lay(records)? {
                // A computed field that cannot be evaluated stops only the run that reads it.
                request.refresh_computed(&write.model, write.id).ok();
            }
            Ok(())
        })
    }

    /// A request that no right or field rule of the workspace restricts.
    pub(super) fn unrestricted<T>(
        &self,
        work: impl FnOnce(&Request) -> Result<T, ActionError>,
    ) -> Result<T, ActionError> {
        let Snapshot { application, stand_ins, .. } = self.snapshot;
        let actor: Actor = Users::default().actor(None, &Agents::default(), None)?;
        work(&Request::new(Setting::new(application, stand_ins, self.store, &actor, self.now.clone())))
    }
}
