//! The checks on who is calling that several features make.

use greenroom_access::Actor;
use greenroom_actions::ActionError;
use greenroom_store::RunSummary;

use crate::Context;

/// `what` completes "Only an administrator may…".
pub fn require_administrator(cx: &Context, what: &str) -> Result<(), ActionError> {
    let actor = cx.actor()?;
    match &actor.agent {
        Some(agent) => Err(ActionError::new("denied", format!("The agent `{}` may not {what}.", agent.code))),
        None if actor.user.admin => Ok(()),
        None => Err(ActionError::new(
            "denied",
            format!("Only an administrator may {what}, and `{}` is not one.", actor.user.login),
        )),
    }
}

pub fn require_visible(actor: &Actor, run: i64, summary: &RunSummary) -> Result<(), ActionError> {
    if actor.may_see_work_of(&summary.user, summary.agent.as_deref()) {
        return Ok(());
    }
    let reason = if summary.user == actor.user.login {
        "was not made through this agent; act as its user alone"
    } else {
        "is another user's; act as an administrator"
    };
    Err(ActionError::new("denied", format!("run {run} {reason}")))
}
