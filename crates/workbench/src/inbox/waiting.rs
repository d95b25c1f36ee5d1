//! The cards that wait now, whatever their topic.

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::RUN_TOPIC;
use greenroom_project::{Context, store_error};
use greenroom_source::Problem;
use greenroom_store::Card;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const LIST_CARDS: ActionId<InboxParams, Inbox> = ActionId::new("inbox/list");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct InboxParams {
    /// Leaves out other users' cards, which only an administrator is shown.
    pub own: Option<bool>,
}

#[derive(Default, Serialize, TS)]
pub struct Inbox {
    /// The oldest first.
    pub cards: Vec<WaitingCard>,
    /// How many cards were left out for being other users'.
    pub others: usize,
    /// Why some procedures could not be loaded, so that their runs cannot carry on.
    pub unloaded: Vec<Problem>,
}

#[derive(Serialize, TS)]
pub struct WaitingCard {
    #[serde(flatten)]
    pub card: Card,
    pub seconds_left: i64,
    /// Why its run would not carry on if it were accepted now.
    pub obstacle: Option<String>,
}

pub(super) fn list(cx: &Context, params: InboxParams) -> Result<Inbox, ActionError> {
    let actor = cx.actor()?;
    let unloaded = cx.snapshot().unloaded_procedures();
    if !cx.store_path().exists() {
        return Ok(Inbox { unloaded, ..Inbox::default() });
    }
    let (runner, now) = (cx.runner()?, cx.now().timestamp());
    // In the window, it is the user who answers, whichever agent they chat with.
    let reader = if cx.caller().is_an_agent_itself() { actor.clone() } else { actor.user_alone() };
    let sees_all = actor.sees_everything() && params.own != Some(true);
    let is_shown = |card: &Card| {
        sees_all || card.user == actor.user.login && reader.may_see_work_of(&card.user, card.agent.as_deref())
    };
    let waiting = runner.store.waiting_cards(now).map_err(|error| store_error(&error))?;
    let (shown, others): (Vec<_>, Vec<_>) = waiting.into_iter().partition(is_shown);
    let listed = |card: Card| {
        let obstacle = if card.topic == RUN_TOPIC { runner.obstacle(&card) } else { Ok(None) };
        let obstacle = obstacle.map_err(|error| store_error(&error))?;
        Ok(WaitingCard { seconds_left: card.expires_at.as_second() - now.as_second(), obstacle, card })
    };
    Ok(Inbox {
        cards: shown.into_iter().map(listed).collect::<Result<_, ActionError>>()?,
        others: others.len(),
        unloaded,
    })
}
