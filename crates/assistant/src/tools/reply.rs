//! What a tool's call gives back to a model.

use greenroom_actions::ActionError;
use greenroom_procedures::RunResult;
use greenroom_store::{Card, Record, RunStatus};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

use super::ProposalOutcome;

/// The model is given `json`. The other fields repeat the parts of it on which the carrier of the call acts.
#[derive(Default)]
pub struct ToolReply {
    pub json: Value,
    /// From a tool that answers in prose.
    pub text: Option<String>,
    /// From an action or a batch that ran at once.
    pub result: Option<Value>,
    /// Of a run or a proposal.
    pub status: Option<RunStatus>,
    /// The card that waits, while the status is `suspended`.
    pub card: Option<Card>,
    /// The card that was followed to get this reply.
    pub followed: Option<Card>,
}

impl ToolReply {
    pub(super) fn text(text: String) -> Self {
        Self { json: json!({ "text": text }), text: Some(text), ..Self::default() }
    }

    pub(super) fn result(result: Value) -> Self {
        Self { json: json!({ "result": result }), result: Some(result), ..Self::default() }
    }

    pub(super) fn results(results: Vec<Value>) -> Self {
        Self { json: json!({ "results": results }), result: Some(results.into()), ..Self::default() }
    }

    /// The trace is the administrator's, and would fill a model's context.
    pub(super) fn run(result: RunResult) -> Result<Self, ActionError> {
        let mut reply = Record::from_iter(result.headline().map(|headline| ("headline".to_owned(), headline.into())));
        reply.extend(serde_json::from_value::<Record>(serde_json::to_value(&result)?)?);
        reply.retain(|key, _| key != "trace" && key != "cards");
        Ok(Self::of_status(reply.into(), result.status, result.card))
    }

    pub(super) fn proposal(outcome: ProposalOutcome) -> Result<Self, ActionError> {
        Ok(Self::of_status(serde_json::to_value(&outcome)?, outcome.status, outcome.card))
    }

    /// A proposal's outcome, as its card kept it.
    pub(super) fn settled(outcome: Value) -> Result<Self, ActionError> {
        let status = ProposalOutcome::deserialize(&outcome)?.status;
        Ok(Self::of_status(outcome, status, None))
    }

    fn of_status(json: Value, status: RunStatus, card: Option<Card>) -> Self {
        Self { json, status: Some(status), card: card.filter(|_| status == RunStatus::Suspended), ..Self::default() }
    }
}

impl Serialize for ToolReply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

/// To TypeScript it is any JSON.
impl TS for ToolReply {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        Value::name(config)
    }

    fn inline(config: &Config) -> String {
        Value::inline(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<Value>();
    }
}
