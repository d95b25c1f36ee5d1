//! The submit, and what follows it.

use greenroom_actions::{ActionError, ActionId, Audience};
use greenroom_playbooks::{Preview, Submission, SubmitRequest, Submitter};
use greenroom_project::{Action, Context};
use greenroom_store::{Answer, Card};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::rooms::in_room;
use super::{refuse_agents, with_runner};

pub const PREVIEW_SUBMIT: ActionId<PreviewSubmitParams, Preview> = ActionId::new("rooms/preview");
pub const SUBMIT: ActionId<SubmitParams, Submission> = ActionId::new("rooms/submit");
pub const RETRY_CALLS: ActionId<RetryParams, Submission> = ActionId::new("rooms/retry");
pub const CANCEL_CALL: ActionId<CancelCallParams, Submission> = ActionId::new("rooms/cancel");
pub const SETTLE_CALL: ActionId<SettleCallParams, Submission> = ActionId::new("rooms/settle");

pub(super) fn declare() -> Vec<Action> {
    vec![
        Action::read(PREVIEW_SUBMIT, "Preview a submit", preview)
            .description("The recap, the exact requests in their order, and who could submit. Nothing is sent.")
            .audience(Audience::Agent),
        Action::durable("rooms/answer", "Keep the answers to a submit's form", keep_answers).unlogged(),
        Action::durable(SUBMIT, "Submit a room", submit)
            .description("Evaluates the guard, sends the calls and closes the room. A repeat returns the first result.")
            .audience(Audience::Agent),
        Action::durable(RETRY_CALLS, "Retry a submit's calls", retry)
            .description("Sends the failed and the held calls again, under the same keys.")
            .audience(Audience::Agent),
        Action::durable(CANCEL_CALL, "Cancel a call", cancel)
            .description("Sends the operation that the station declares as the call's `reversible`.")
            .audience(Audience::Agent),
        Action::durable(SETTLE_CALL, "Say whether a call arrived", settle)
            .description("Decides a call whose outcome is unknown.")
            .audience(Audience::Person),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct PreviewSubmitParams {
    pub room: i64,
    /// The answers to the submit's form, by field.
    #[serde(default)]
    pub form: Map<String, Value>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct SubmitParams {
    pub room: i64,
    /// The answers to the submit's form, by field.
    #[serde(default)]
    pub form: Map<String, Value>,
    /// The `token` of the recap, where the guard asks for it to be confirmed.
    pub confirmed: Option<String>,
    /// For a person who rehearses as someone else: a login, `agent` or `anonymous`. An agent leaves it out.
    pub by: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct RetryParams {
    pub room: i64,
    /// As for the submit.
    pub by: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct CancelCallParams {
    pub room: i64,
    /// The call's `position` in the receipt.
    pub position: usize,
    /// As for the submit.
    pub by: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct SettleCallParams {
    pub room: i64,
    /// The call's `position` in the receipt.
    pub position: usize,
    pub arrived: bool,
    /// As for the submit.
    pub by: Option<String>,
}

fn preview(cx: &Context, PreviewSubmitParams { room, form }: PreviewSubmitParams) -> Result<Preview, ActionError> {
    in_room(cx, room, |runner| runner.preview(room, &form))
}

fn keep_answers(cx: &Context, PreviewSubmitParams { room, form }: PreviewSubmitParams) -> Result<(), ActionError> {
    in_room(cx, room, |runner| runner.set_answers(room, &form))
}

fn submit(cx: &Context, SubmitParams { room, form, confirmed, by }: SubmitParams) -> Result<Submission, ActionError> {
    let request = SubmitRequest { by: submitter(cx, by)?, form, confirmed };
    in_room(cx, room, |runner| runner.submit(room, &request))
}

fn retry(cx: &Context, RetryParams { room, by }: RetryParams) -> Result<Submission, ActionError> {
    let by = submitter(cx, by)?;
    in_room(cx, room, |runner| runner.retry(room, &by))
}

fn cancel(cx: &Context, CancelCallParams { room, position, by }: CancelCallParams) -> Result<Submission, ActionError> {
    let by = submitter(cx, by)?;
    in_room(cx, room, |runner| runner.cancel(room, position, &by))
}

fn settle(cx: &Context, params: SettleCallParams) -> Result<Submission, ActionError> {
    let by = submitter(cx, params.by)?;
    in_room(cx, params.room, |runner| runner.settle(params.room, params.position, params.arrived, &by))
}

/// A policy's approval.
pub fn answer_card(cx: &Context, card: &Card, answer: Answer) -> Result<Submission, ActionError> {
    let user = &cx.actor()?.user.login;
    let submission = with_runner(cx, |runner| runner.answer(card.id, user, answer))?;
    cx.store()?.settle_card(card.id, &serde_json::to_value(&submission)?)?;
    Ok(submission)
}

fn submitter(cx: &Context, by: Option<String>) -> Result<Submitter, ActionError> {
    match by {
        Some(name) => refuse_agents(cx, "act in another's name").map(|()| name.as_str().into()),
        None if cx.caller().agent.is_some() => Ok(Submitter::Agent),
        None => Ok(Submitter::User(cx.actor()?.user.login.clone())),
    }
}
