//! The activity log: every call that a person or an agent made, with the events of all that it ran.

mod entry;
mod log;

use greenroom_actions::ActionError;
use greenroom_project::{Action, Context};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use entry::{ActivityDetail, ActivitySummary, Entry, mask_passwords};
pub(crate) use log::{Log, Marks};

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read("activity/list", "List past calls", list),
        Action::read("activity/read", "Read a past call's events", read),
    ]
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct ActivityListParams {
    /// Keeps the calls that hold this text in an id, a label, a user, a parameter or an error.
    text: Option<String>,
}

#[derive(Serialize, TS)]
struct ActivityList {
    /// The latest first.
    calls: Vec<LoggedCall>,
}

#[derive(Serialize, TS)]
struct LoggedCall {
    id: i64,
    #[serde(flatten)]
    summary: ActivitySummary,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct ActivityReadParams {
    id: i64,
}

fn list(cx: &Context, params: ActivityListParams) -> Result<ActivityList, ActionError> {
    let entries = cx.store()?.activity(params.text.as_deref().unwrap_or_default().trim())?;
    let call = |(id, summary)| Ok(LoggedCall { id, summary: serde_json::from_value(summary)? });
    let mut calls: Vec<_> = entries.into_iter().map(call).collect::<Result<_, ActionError>>()?;
    // Another user's parameters and errors may hold what this one may not read.
    let actor = cx.actor()?;
    calls.retain(|LoggedCall { summary, .. }| {
        actor.may_see_work_of(summary.user.as_deref().unwrap_or_default(), summary.agent.as_deref())
    });
    Ok(ActivityList { calls })
}

fn read(cx: &Context, params: ActivityReadParams) -> Result<ActivityDetail, ActionError> {
    let gone = || ActionError::new("not_found", "this call is no longer in the log, which keeps only the latest");
    if !cx.actor()?.sees_everything()
        && list(cx, ActivityListParams { text: None })?.calls.iter().all(|call| call.id != params.id)
    {
        return Err(ActionError::new("denied", "this call is another user's; act as an administrator"));
    }
    Ok(serde_json::from_value(cx.store()?.activity_detail(params.id)?.ok_or_else(gone)?)?)
}
