//! Undo and redo. A user has their own steps; an administrator has everyone's.

use greenroom_actions::{ActionError, ActionId};
use greenroom_project::{Context, model_named, refused};
use greenroom_runtime::Request;
use greenroom_store::{ChangedRecord, Direction, Document, HistoryStep, StoreError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::records;

pub const LIST_HISTORY: ActionId<HistoryScope, UndoHistory> = ActionId::new("history/list");
pub const UNDO: ActionId<HistoryScope, DetailedStep> = ActionId::new("history/undo");
pub const REDO: ActionId<HistoryScope, DetailedStep> = ActionId::new("history/redo");

const SHOWN_CHANGES: u32 = 6;

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct HistoryScope {
    /// Only the steps that changed this record and its lines, and nothing else.
    pub document: Option<Document>,
    /// One step of the history, by its id.
    pub step: Option<i64>,
}

#[derive(Serialize, TS)]
pub struct UndoHistory {
    /// The one last made, undone or redone comes first.
    pub steps: Vec<DetailedStep>,
}

#[derive(Serialize, TS)]
pub struct DetailedStep {
    #[serde(flatten)]
    pub step: HistoryStep,
    /// The first few, less the records that the user may not read.
    pub changes: Vec<ChangedRecord>,
}

pub(super) fn list(cx: &Context, scope: HistoryScope) -> Result<UndoHistory, ActionError> {
    Ok(UndoHistory { steps: steps(cx, &scope)?.into_iter().map(|step| detailed(cx, step)).collect::<Result<_, _>>()? })
}

pub(super) fn undo(cx: &Context, scope: HistoryScope) -> Result<DetailedStep, ActionError> {
    reverse(cx, &scope, Direction::Undo)
}

pub(super) fn redo(cx: &Context, scope: HistoryScope) -> Result<DetailedStep, ActionError> {
    reverse(cx, &scope, Direction::Redo)
}

fn reverse(cx: &Context, scope: &HistoryScope, direction: Direction) -> Result<DetailedStep, ActionError> {
    if cx.caller().is_an_agent_itself() {
        return Err(ActionError::new("denied", "an agent never undoes or redoes; act as its user alone"));
    }
    cx.store()?.transaction(|| {
        let step = steps(cx, scope)?.into_iter().find(|step| direction.applies_to(step));
        let step = step.ok_or_else(|| refused(&StoreError::NoStep(direction.verb())))?;
        records(cx, &cx.now())?.reverse(&step, direction).map_err(|error| refused(&error))?;
        detailed(cx, HistoryStep { undone: direction == Direction::Undo, ..step })
    })
}

fn steps(cx: &Context, scope: &HistoryScope) -> Result<Vec<HistoryStep>, ActionError> {
    let (now, actor) = (cx.now(), cx.actor()?);
    let document = match &scope.document {
        Some(Document { model, id }) => Some(records(cx, &now)?.document_of(model_named(cx, model)?, *id)?),
        None => None,
    };
    let mut steps = cx.store()?.history(document.as_ref()).map_err(|error| refused(&error))?;
    let has_all = actor.user.admin && !cx.caller().is_an_agent_itself();
    steps.retain(|step| (has_all || step.user == actor.user.login) && scope.step.is_none_or(|id| id == step.id));
    Ok(steps)
}

fn detailed(cx: &Context, step: HistoryStep) -> Result<DetailedStep, ActionError> {
    let request = Request::new(cx.setting()?);
    let (rights, projection) = (request.rights(), request.projection());
    let mut changes = cx.store()?.step_changes(step.id, SHOWN_CHANGES)?;
    changes.retain_mut(|ChangedRecord { model, id, fields, .. }| {
        let Ok(model) = model_named(cx, model) else { return request.setting().actor.sees_everything() };
        fields.retain(|field| rights.can_read_field(model, field));
        projection.shows_id(model, *id)
    });
    Ok(DetailedStep { step, changes })
}
