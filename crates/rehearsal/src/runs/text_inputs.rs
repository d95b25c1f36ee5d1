//! Inputs as a command line gives them: all text, where only the procedure knows whether `12` is a number.

use std::collections::BTreeMap;

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::InputType;
use greenroom_project::Context;
use greenroom_store::{Record, Store};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub const CONVERT_INPUTS: ActionId<TextInputsParams, Record> = ActionId::new("runs/inputs");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TextInputsParams {
    pub procedure: String,
    pub texts: BTreeMap<String, String>,
}

/// What does not fit stays text, for the run to refuse along with its other reasons.
pub(super) fn convert(cx: &Context, params: TextInputsParams) -> Result<Record, ActionError> {
    // Finding a procedure reads no record, and must not create the workspace's store.
    let unused = Store::in_memory()?;
    let found = cx.snapshot().runner(&unused, cx.now()).find(cx.actor()?, &params.procedure);
    let kind = |name: &str| Some(found.as_ref().ok()?.1.input(name)?.kind);
    let input = |(name, text): (String, String)| {
        let value = kind(&name).and_then(|kind| typed(kind, text.trim())).unwrap_or(Value::String(text));
        (name, value)
    };
    Ok(params.texts.into_iter().map(input).collect())
}

fn typed(kind: InputType, text: &str) -> Option<Value> {
    match kind {
        InputType::String => None,
        _ if text.is_empty() => Some(Value::Null),
        InputType::Integer | InputType::Reference => text.parse::<i64>().ok().map(Value::from),
        InputType::Boolean => text.to_lowercase().parse::<bool>().ok().map(Value::from),
        InputType::Decimal | InputType::Date | InputType::DateTime => Some(text.into()),
    }
}
