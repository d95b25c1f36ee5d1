use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{ActionError, ActionKind, BatchStep};

/// `actions/execute`: a caller asks for an action or a batch.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ActionStarted {
    pub label: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action_id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub params: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<BatchStep>>,
}

/// `actions/ran`: how one action ended.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ActionRan {
    pub action_id: String,
    pub kind: ActionKind,
    /// With defaults filled in.
    pub params: Value,
    pub status: RanStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<ActionError>,
    pub duration_ms: f64,
    /// Whether it was a step of a batch.
    pub batch: bool,
    /// How many running actions it was called from.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RanStatus {
    Done,
    /// Its handler never started.
    Refused,
    Failed,
    /// It succeeded, in a transaction that did not.
    RolledBack,
}
