//! Playbooks, their rooms and the local tenant.

mod rooms;
mod submits;
mod tenant;

use greenroom_actions::{ActionError, ActionId, Audience, NoParams};
use greenroom_playbooks::{PlaybookRunner, Refusal, StationOutline};
use greenroom_project::{Action, Context, refusal_error};

pub use rooms::{
    ABANDON_ROOM, ENTER_ROOM, EnterRoomParams, LIST_ROOMS, OPEN_ROOM, OpenRoomParams, READ_ROOM, RoomList, RoomParams,
    SELECT_LINES, SelectLinesParams,
};
pub use submits::{
    CANCEL_CALL, CancelCallParams, PREVIEW_SUBMIT, PreviewSubmitParams, RETRY_CALLS, RetryParams, SETTLE_CALL, SUBMIT,
    SettleCallParams, SubmitParams, answer_card,
};
pub use tenant::{READ_TENANT, SET_FAULT, SetFaultParams, TenantState};

pub const LIST_PLAYBOOKS: ActionId<NoParams, StationOutline> = ActionId::new("playbooks/list");

pub fn declare() -> Vec<Action> {
    let outline = Action::read(LIST_PLAYBOOKS, "List the playbooks", outline)
        .description(
            "The playbooks with their tasks and calls, the catalogue to choose lines from, and the tenant's tools.",
        )
        .audience(Audience::Agent);
    [outline].into_iter().chain(rooms::declare()).chain(submits::declare()).chain(tenant::declare()).collect()
}

fn outline(cx: &Context, _: NoParams) -> Result<StationOutline, ActionError> {
    Ok(cx.snapshot().station.outline())
}

fn with_runner<T>(cx: &Context, work: impl FnOnce(&PlaybookRunner) -> Result<T, Refusal>) -> Result<T, ActionError> {
    work(&cx.snapshot().playbook_runner(cx.store()?, cx.now().timestamp())).map_err(refusal_error)
}

/// The people of a room and the tenant's behaviour are part of a rehearsal's setup, so an agent may never choose them.
fn refuse_agents(cx: &Context, what: &str) -> Result<(), ActionError> {
    match cx.caller().agent {
        Some(_) => Err(ActionError::new("refused", format!("an agent cannot {what}"))),
        None => Ok(()),
    }
}
