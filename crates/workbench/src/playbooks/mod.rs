//! Playbooks, their rooms and the local tenant.

mod rooms;
mod submits;
mod tenant;

use std::sync::Arc;

use greenroom_access::Users;
use greenroom_playbooks::{Desk, Refusal, Station, StationFiles, StationOutline};
use greenroom_source::SourceFile;
use greenroom_store::Store;
use jiff::Timestamp;
pub(crate) use submits::answer_card;

use crate::stores::store_error;
use crate::workspace::Disk;
use crate::{Action, ActionError, Audience, Context, NoParams, Skill, Snapshot};

pub(crate) fn declare() -> Vec<Action> {
    let outline = Action::read("playbooks/list", "List the playbooks", outline)
        .description(
            "The playbooks with their tasks and calls, the catalogue to choose lines from, and the tenant's tools.",
        )
        .audience(Audience::Agent);
    [outline].into_iter().chain(rooms::declare()).chain(submits::declare()).chain(tenant::declare()).collect()
}

pub(crate) fn load(
    disk: &mut Disk<'_>,
    station: Option<&Arc<SourceFile>>,
    playbooks: &[Arc<SourceFile>],
    skills: &[Arc<Skill>],
    users: &Users,
) -> Station {
    let enabled = skills.iter().filter(|skill| skill.enabled);
    let skills = enabled.map(|skill| (skill.name.as_str(), skill.files.task.as_ref())).collect();
    // Under its real path, which is the one that the watcher reports.
    Station::load(&StationFiles { station, playbooks, skills }, users, |path| {
        disk.read(&dunce::canonicalize(path).ok()?)
    })
}

fn outline(cx: &Context, _: NoParams) -> Result<StationOutline, ActionError> {
    Ok(cx.snapshot().station.outline())
}

fn at_desk<T>(cx: &Context, work: impl FnOnce(&Desk) -> Result<T, Refusal>) -> Result<T, ActionError> {
    work(&cx.snapshot().desk(cx.store()?, cx.now().timestamp())).map_err(refusal_error)
}

impl Snapshot {
    pub(crate) fn desk<'a>(&'a self, store: &'a Store, now: Timestamp) -> Desk<'a> {
        Desk { station: &self.station, users: &self.users, store, now }
    }
}

pub(crate) fn refusal_error(refusal: Refusal) -> ActionError {
    match refusal {
        Refusal::Rule(reason) => ActionError::new("refused", reason),
        Refusal::Unknown(reason) => ActionError::new("not_found", reason),
        Refusal::Answer(error) => ActionError::new(error.code(), error),
        Refusal::Store(error) => store_error(&error),
    }
}

/// The people of a room and the tenant's behaviour are the scene that a rehearsal sets, and never the agent's to choose.
fn refuse_agents(cx: &Context, what: &str) -> Result<(), ActionError> {
    match cx.caller().agent {
        Some(_) => Err(ActionError::new("refused", format!("an agent cannot {what}"))),
        None => Ok(()),
    }
}
