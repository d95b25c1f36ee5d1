//! A run as a model starts it, and any waiting call followed up to its result.

use greenroom_actions::ActionError;
use greenroom_procedures::{Invocation, RunResult};
use greenroom_project::{Context, store_error};
use greenroom_store::{CardState, Record, RunStatus};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::{PROPOSAL_TOPIC, ProposalOutcome};

/// All that a model gives: it can neither approve nor skip a step.
#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(super) struct ProcedureCall {
    /// Its name, as the skill lists it.
    procedure: String,
    /// The record's id. A procedure that creates a record takes none.
    id: Option<i64>,
    /// The inputs that the procedure declares, by name.
    inputs: Option<Record>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct FollowedCard {
    /// The `id` of the card.
    card: i64,
}

pub(super) fn run_procedure(
    cx: &Context,
    ProcedureCall { procedure, id, inputs }: ProcedureCall,
) -> Result<Value, ActionError> {
    cx.relabel(&format!("Run {procedure}"));
    let invocation = Invocation { procedure, id, inputs: inputs.unwrap_or_default(), ..Invocation::default() };
    for_a_model(&cx.runner()?.start(cx.actor()?, &invocation).map_err(|error| store_error(&error))?)
}

/// Where the call that opened this card stands now. A run may have gone on to another card.
pub(super) fn follow(cx: &Context, FollowedCard { card: id }: FollowedCard) -> Result<Value, ActionError> {
    let unknown = || ActionError::new("unknown_card", format!("none of your calls opened a card {id}"));
    let (user, agent) = (&cx.actor()?.user.login, &cx.caller().agent);
    let card = cx.store()?.card(id).map_err(|error| store_error(&error))?;
    let card = card.filter(|card| card.user == *user && card.agent == *agent).ok_or_else(unknown)?;
    if let Some(run) = card.run {
        return for_a_model(&cx.runner()?.result(run).map_err(|error| store_error(&error))?.ok_or_else(unknown)?);
    }
    if card.topic != PROPOSAL_TOPIC {
        return Err(unknown());
    }
    if let Some(outcome) = card.outcome {
        return Ok(outcome);
    }
    let outcome = match card.ensure_answerable(user, cx.now().timestamp()) {
        Ok(()) => ProposalOutcome::waiting(card),
        Err(error) if card.state == CardState::Withdrawn => ProposalOutcome::new(RunStatus::Refused, error),
        Err(error) => ProposalOutcome::new(RunStatus::Expired, error),
    };
    Ok(serde_json::to_value(outcome)?)
}

/// The trace is the administrator's, and would fill a model's context.
fn for_a_model(result: &RunResult) -> Result<Value, ActionError> {
    let mut reply = Record::from_iter(result.headline().map(|headline| ("headline".to_owned(), headline.into())));
    reply.extend(serde_json::from_value::<Record>(serde_json::to_value(result)?)?);
    reply.retain(|key, _| key != "trace" && key != "cards");
    Ok(reply.into())
}
