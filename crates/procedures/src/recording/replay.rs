//! Running a recorded procedure on the records as they were, to see that it does what the user did.

use std::collections::BTreeSet;
use std::slice;

use greenroom_access::Actor;
use greenroom_application::{FieldKind, Model};
use greenroom_sessions::{Record, Recording};
use greenroom_store::{AnswerError, Records, RunStatus, StoreError};
use serde::Serialize;
use serde_json::Value as Json;
use ts_rs::TS;

use super::RecordedProcedure;
use crate::{Invocation, Offer, RunResult, Runner};

const SKILL: &str = "recording";

#[derive(Serialize, TS)]
pub struct Replay {
    /// It took every step, and stored what the form had.
    pub is_same: bool,
    pub result: RunResult,
    pub differences: Vec<ReplayDifference>,
}

/// Names alone, since the values may be hidden from whoever recorded.
#[derive(Debug, Serialize, TS)]
pub struct ReplayDifference {
    pub model: String,
    pub id: i64,
    /// Empty where only one side has the record.
    pub fields: Vec<String>,
}

impl RecordedProcedure {
    pub fn invocation(&self, recording: &Recording) -> Invocation {
        Invocation {
            procedure: self.procedure.name.value.clone(),
            id: recording.id,
            inputs: self.inputs.clone(),
            skips: recording.skips.clone(),
            approve: true,
            ..Invocation::default()
        }
    }

    /// `runner` is on a copy of the store as the recording found it, and `recorded` is the store as it left it.
    pub fn replay(
        &self,
        recording: &Recording,
        runner: Runner,
        recorded: Records,
        actor: &Actor,
    ) -> Result<Replay, AnswerError> {
        // Through the same agent, whose data policies must still hold after a question.
        let agents = actor.agent.iter().map(|agent| agent.code.as_str()).collect();
        let offer = Offer { skill: SKILL, agents, procedures: slice::from_ref(&self.procedure), is_refused: false };
        let runner = Runner { offers: vec![offer], ..runner };
        let mut result = runner.start(actor, &self.invocation(recording))?;
        for answer in &self.unwritten_answers {
            let Some(card) = &result.card else { break };
            result = runner.answer(card.id, &actor.user.login, *answer)?;
        }
        let replayed = runner.store.records(runner.application, &runner.now);
        let written: BTreeSet<_> =
            recording.writes.iter().chain(&result.form.writes).map(|write| (&write.model, write.id)).collect();
        let mut differences = Vec::new();
        for (model, id) in written.into_iter().filter_map(|(model, id)| Some((runner.application.model(model)?, id))) {
            differences.extend(difference(model, id, recorded, replayed)?);
        }
        let has_ended =
            result.status == RunStatus::Done || (recording.is_over && result.asked && result.card.is_none());
        Ok(Replay { is_same: has_ended && differences.is_empty(), result, differences })
    }
}

fn difference(
    model: &Model,
    id: i64,
    recorded: Records,
    replayed: Records,
) -> Result<Option<ReplayDifference>, StoreError> {
    let differing = |one: Record, other: Record| {
        // The clock has moved on.
        let fields = model
            .fields()
            .filter(|field| !matches!(field.kind, FieldKind::DateTime | FieldKind::Time | FieldKind::Uuid));
        let differs = |name: &&String| one.get(*name).unwrap_or(&Json::Null) != other.get(*name).unwrap_or(&Json::Null);
        fields.map(|field| &field.name).filter(|name| *name != "version").filter(differs).cloned().collect::<Vec<_>>()
    };
    let fields = match (recorded.row(model, id)?, replayed.row(model, id)?) {
        (Some(one), Some(other)) => Some(differing(one, other)).filter(|fields| !fields.is_empty()),
        (None, None) => None,
        _ => Some(Vec::new()),
    };
    Ok(fields.map(|fields| ReplayDifference { model: model.name.clone(), id, fields }))
}
