//! What runs a snapshot's procedures and playbooks on a store.

use greenroom_actions::ActionError;
use greenroom_playbooks::PlaybookRunner;
use greenroom_procedures::{Offer, Runner};
use greenroom_store::Store;
use greenroom_workflows::WorkflowRunner;
use jiff::{Timestamp, ZonedDateTime};

use crate::{Context, Skill, Snapshot};

impl Snapshot {
    /// Runs the enabled skills' procedures on that store.
    pub fn runner<'a>(&'a self, store: &'a Store, now: ZonedDateTime) -> Runner<'a> {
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

    pub fn playbook_runner<'a>(&'a self, store: &'a Store, now: Timestamp) -> PlaybookRunner<'a> {
        PlaybookRunner { station: &self.station, users: &self.users, store, now }
    }
}

impl Context {
    pub fn runner(&self) -> Result<Runner<'_>, ActionError> {
        Ok(self.snapshot().runner(self.store()?, self.now()))
    }

    pub fn workflows(&self) -> Result<WorkflowRunner<'_>, ActionError> {
        Ok(WorkflowRunner::new(self.setting()?, &self.snapshot().users))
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
