//! A run as a model starts it, and any waiting call followed up to its result.

use std::sync::{Mutex, PoisonError};

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::Invocation;
use greenroom_project::{Context, store_error};
use greenroom_store::{Card, CardState, Record, RunStatus};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{PROPOSAL_TOPIC, ProposalOutcome, ToolReply};

pub const RUN_PROCEDURE: ActionId<ProcedureCall, ToolReply> = ActionId::new("assistant/run_procedure");
pub const FOLLOW_CARD: ActionId<FollowedCard, ToolReply> = ActionId::new("assistant/follow");

/// All that a model gives: it can neither approve nor skip a step.
#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ProcedureCall {
    /// Its name, as the skill lists it.
    pub procedure: String,
    /// The record's id. A procedure that creates a record takes none.
    pub id: Option<i64>,
    /// The inputs that the procedure declares, by name.
    pub inputs: Option<Record>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FollowedCard {
    /// The `id` of the card.
    pub card: i64,
}

pub(super) fn run_procedure(
    cx: &Context,
    ProcedureCall { procedure, id, inputs }: ProcedureCall,
) -> Result<ToolReply, ActionError> {
    cx.relabel(&format!("Run {procedure}"));
    let invocation = Invocation { procedure, id, inputs: inputs.unwrap_or_default(), ..Invocation::default() };
    let starts = cx.state::<Starts>();
    let _one_at_a_time = starts.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(reply) = waiting_run(cx, &invocation)? {
        return Ok(reply.repeated());
    }
    ToolReply::run(cx.runner()?.start(cx.actor()?, &invocation).map_err(|error| store_error(&error))?)
}

/// Held from the search for a waiting run until a card is opened, since a client may repeat a call that is under way.
#[derive(Default)]
struct Starts(Mutex<()>);

/// The cards that wait for the answer of this caller's user, and that its agent opened.
pub(super) fn own_waiting_cards(cx: &Context) -> Result<Vec<Card>, ActionError> {
    let (user, mut cards) = (&cx.actor()?.user.login, cx.store()?.waiting_cards(cx.now().timestamp())?);
    cards.retain(|card| card.user == *user && card.agent == cx.caller().agent);
    Ok(cards)
}

/// A run of the same procedure, record and inputs that waits for an answer.
fn waiting_run(cx: &Context, invocation: &Invocation) -> Result<Option<ToolReply>, ActionError> {
    let (runner, actor) = (cx.runner()?, cx.actor()?);
    let meaning = |invocation: Invocation| {
        let (skill, found) = runner.find(actor, &invocation.procedure).ok()?;
        serde_json::to_value(Invocation { procedure: format!("{skill}/{}", found.name.value), ..invocation }).ok()
    };
    let Some(meant) = meaning(invocation.clone()) else { return Ok(None) };
    for card in own_waiting_cards(cx)? {
        let Some(run) = card.run else { continue };
        let earlier = cx.store()?.stored_run(run)?.and_then(|run| serde_json::from_str(&run.invocation).ok());
        if earlier.and_then(meaning).as_ref() == Some(&meant) {
            return standing(cx, card);
        }
    }
    Ok(None)
}

/// The current state of the call that opened this card. A run may have gone on to another card.
pub(super) fn follow(cx: &Context, FollowedCard { card: id }: FollowedCard) -> Result<ToolReply, ActionError> {
    let unknown = || ActionError::new("unknown_card", format!("none of your calls opened a card {id}"));
    let (user, agent) = (&cx.actor()?.user.login, &cx.caller().agent);
    let card = cx.store()?.card(id).map_err(|error| store_error(&error))?;
    let card = card.filter(|card| card.user == *user && card.agent == *agent).ok_or_else(unknown)?;
    let reply = ToolReply { followed: Some(card.clone()), ..standing(cx, card)?.ok_or_else(unknown)? };
    Ok(reply.offering_pages(&format!("call `wait_for_result` on the card {id}")))
}

/// `None` for a card that no tool opened, or whose run is no longer kept.
fn standing(cx: &Context, card: Card) -> Result<Option<ToolReply>, ActionError> {
    if let Some(run) = card.run {
        return cx.runner()?.result(run).map_err(|error| store_error(&error))?.map(ToolReply::run).transpose();
    }
    if card.topic != PROPOSAL_TOPIC {
        return Ok(None);
    }
    if let Some(outcome) = card.outcome {
        return ToolReply::settled(outcome).map(Some);
    }
    let outcome = match card.ensure_answerable(&card.user, cx.now().timestamp()) {
        Ok(()) => ProposalOutcome::waiting(card),
        Err(error) if card.state == CardState::Withdrawn => ProposalOutcome::new(RunStatus::Refused, error),
        Err(error) => ProposalOutcome::new(RunStatus::Expired, error),
    };
    ToolReply::proposal(outcome).map(Some)
}
