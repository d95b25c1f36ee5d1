//! A card, put to the user by their own client.

use greenroom_store::{Answer, Card, CardDetails, CardKind, CardRecord};
use greenroom_workbench::ActionError;
use rmcp::model::{
    CallToolRequestParams, ClientResult, ElicitRequest, ElicitRequestParams, ElicitResult, ElicitationAction,
    ElicitationSchema, InputRequest, InputRequiredResult, ProtocolVersion, ServerRequest,
};
use rmcp::service::{PeerRequestOptions, RequestContext};
use rmcp::{Peer, RoleServer};
use serde::Deserialize;

use super::shown::CardKey;
use crate::cards;
use crate::output::text;

const KEY: &str = "card";

/// A capability that names no mode means forms.
pub(super) fn is_offered(context: &RequestContext<RoleServer>) -> bool {
    let capability = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
    capability.is_some_and(|modes| modes.form.is_some() || modes.url.is_none())
}

/// From this revision on, a server sends no request: the client repeats its call, with the answer.
pub(super) fn is_by_retry(context: &RequestContext<RoleServer>) -> bool {
    context.protocol_version().is_some_and(|version| version.as_str() >= ProtocolVersion::V_2026_07_28.as_str())
}

/// `None` where the user dismissed it, or the client could not ask. The question is withdrawn once it is `settled`.
pub(super) async fn ask(peer: &Peer<RoleServer>, card: &Card, settled: impl Future) -> Option<Answer> {
    let request = ServerRequest::ElicitRequest(ElicitRequest::new(question(card)));
    let mut asked = peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await.ok()?;
    let settled = async { drop(settled.await) };
    let reply = tokio::select! {
        reply = &mut asked.rx => Some(reply),
        () = settled => None,
    };
    match reply {
        Some(Ok(Ok(ClientResult::ElicitResult(result)))) => answer_of(&result),
        Some(_) => None,
        None => asked.cancel(Some("The card no longer waits.".to_owned())).await.ok().and(None),
    }
}

pub(super) fn input_required(card: &Card) -> InputRequiredResult {
    let request = InputRequest::Elicitation(ElicitRequest::new(question(card)));
    InputRequiredResult::new(Some([(KEY.to_owned(), request)].into()), Some(CardKey::of(card).to_string()))
}

/// The card that a repeated call is about, and what the user said to it.
pub(super) fn retried(request: &CallToolRequestParams) -> Result<Option<(CardKey, Option<Answer>)>, ActionError> {
    let Some(state) = &request.request_state else { return Ok(None) };
    let card = CardKey::parse(state)
        .ok_or_else(|| ActionError::new("unknown_card", "this `requestState` is not one of Greenroom's"))?;
    let result =
        request.input_responses.as_ref().and_then(|responses| ElicitResult::deserialize(responses.get(KEY)?).ok());
    Ok(Some((card, result.as_ref().and_then(answer_of))))
}

fn answer_of(result: &ElicitResult) -> Option<Answer> {
    match result.action {
        ElicitationAction::Accept => Some(Answer::Accept),
        ElicitationAction::Decline => Some(Answer::Refuse),
        _ => None,
    }
}

/// A form with no field, so that the client's own two buttons are the answer.
fn question(card: &Card) -> ElicitRequestParams {
    let CardDetails { title, record, summary, steps, notes, accept_label, refuse_label, .. } = &card.details;
    let about = |record: &CardRecord| {
        let name = record.name.clone().or_else(|| Some(format!("#{}", record.id?)));
        format!("{} {}", cards::simple_name(&record.model), name.unwrap_or_default()).trim().to_owned()
    };
    let buttons = format!("Accept means “{}”; decline means “{}”.", text(accept_label), text(refuse_label));
    let lines = [text(title), text(&card.message), record.as_ref().map(about).unwrap_or_default(), text(summary)]
        .into_iter()
        .chain(steps.iter().map(|step| format!("- {}: {}", text(&step.title), cards::chips(step).join("; "))))
        .chain(notes.iter().map(text))
        .chain((card.kind == CardKind::Question).then_some(buttons));
    let message = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    ElicitRequestParams::FormElicitationParams {
        meta: None,
        message,
        requested_schema: ElicitationSchema::new(Default::default()),
    }
}
