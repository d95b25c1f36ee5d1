//! Pulling a server's rights, customisations and records into the store.
//!
//! A pull reads all that it needs before it writes, and then writes one step of undo. So one that fails or is cancelled
//! changes nothing.

mod records;
mod settings;

use greenroom_access::{GROUP_MODEL, ROLE_MODEL, USER_MODEL};
use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::{Action, Context, require_administrator};
use greenroom_remote::pull::PullError;
pub use greenroom_remote::pull::{Change, Difference, DifferenceKind};
use greenroom_store::{Intake, Part, PulledTally, Step, Store, StoreError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use records::{PulledCount, PulledRecords, RecordPull, RunPull};
pub use settings::{CustomisationPull, PulledCustomisations, PulledRights};

use crate::managing::ServerParams;

pub const PREVIEW_RECORDS: ActionId<RecordPull, PulledRecords> = ActionId::new("pull/preview");
pub const PULL_RECORDS: ActionId<RecordPull, PulledRecords> = ActionId::new("pull/records");
pub const PULL_FOR_RUN: ActionId<RunPull, PulledRecords> = ActionId::new("pull/for_run");
pub const PULL_RIGHTS: ActionId<ServerParams, PulledRights> = ActionId::new("pull/rights");
pub const PULL_CUSTOMISATIONS: ActionId<CustomisationPull, PulledCustomisations> = ActionId::new("pull/customisations");
pub const PULL_STATUS: ActionId<NoParams, PullStatus> = ActionId::new("pull/status");
pub const FORGET_PULLED: ActionId<ForgetParams, PullStatus> = ActionId::new("pull/forget");

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::durable(PREVIEW_RECORDS, "Preview a pull of records", records::preview),
        Action::durable(PULL_RECORDS, "Pull records", records::pull),
        Action::durable(PULL_FOR_RUN, "Pull what a run needs", records::pull_for_run),
        Action::durable(PULL_RIGHTS, "Pull users and rights", settings::rights),
        Action::durable(PULL_CUSTOMISATIONS, "Pull customisations", settings::customisations),
        Action::read(PULL_STATUS, "List what was pulled", |cx, _| status(cx)),
        Action::durable(FORGET_PULLED, "Forget what was pulled", forget),
    ]
}

#[derive(Serialize, TS)]
pub struct PullStatus {
    pub pulled: Vec<PulledTally>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ForgetParams {
    pub part: Part,
}

fn status(cx: &Context) -> Result<PullStatus, ActionError> {
    Ok(PullStatus { pulled: if cx.store_path().exists() { cx.store()?.pulled()? } else { Vec::new() } })
}

fn forget(cx: &Context, ForgetParams { part }: ForgetParams) -> Result<PullStatus, ActionError> {
    require_administrator(cx, "forget what was pulled")?;
    let label = match part {
        Part::Rights => "Forget the pulled rights",
        Part::Customisations => "Forget the pulled customisations",
        Part::Records => {
            let message = "Pulled records have taken the place of others. Undo their pull, or reset the store.";
            return Err(ActionError::new("not_forgotten", message));
        }
    };
    let now = cx.now();
    write(cx, label, |store| {
        if part == Part::Customisations {
            store.set_definitions("", &[])?;
        }
        // Other records refer to these.
        store.records(&cx.snapshot().application, &now).forget(part, &[USER_MODEL, GROUP_MODEL, ROLE_MODEL])
    })?;
    status(cx)
}

fn write<T>(cx: &Context, label: &str, work: impl FnOnce(&Store) -> Result<T, StoreError>) -> Result<T, ActionError> {
    let step =
        Step { label: label.to_owned(), user: cx.actor()?.user.login.clone(), at: cx.now().timestamp(), key: None };
    let store = cx.store()?;
    Ok(store.undoable(&step, || work(store))?)
}

fn pull_error(error: PullError) -> ActionError {
    ActionError::new(error.code(), error)
}

/// What the records that were here undergo, besides being replaced.
fn intake_notes(intake: &Intake) -> Vec<String> {
    let counts = [
        ("Records here that are merged into the server's record with the same unique value", intake.merged),
        ("Lines here that get another id, to stay with their own record", intake.moved),
        ("Records here that are removed, since the server does not have them", intake.removed),
    ];
    let counts = counts.into_iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what}: {count}."));
    counts.chain(intake.misfits.values().cloned()).collect()
}
