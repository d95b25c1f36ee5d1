//! From what a gesture carries to an action's parameters.

use serde_json::{Map, Value};

use crate::{Action, ViewContext};

pub struct Unpacked {
    pub params: Map<String, Value>,
    /// Overrides for the caller's context.
    pub context: ViewContext,
    /// Whether to ask the person first: a required parameter is missing, or the payload says `$prompt`.
    pub prompt: bool,
}

impl<C> Action<C> {
    /// Takes each declared property from the payload itself, else from its `values`, else from its `data`.
    pub fn unpack(&self, payload: &Value) -> Unpacked {
        let schema = self.parameters();
        let places = [payload, &payload["values"], &payload["data"]];
        let declared = schema["properties"].as_object().into_iter().flat_map(Map::keys);
        let params: Map<String, Value> = declared
            .filter_map(|key| Some((key.clone(), places.iter().find_map(|place| place.get(key))?.clone())))
            .collect();

        let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let incomplete =
            required.any(|key| !params.contains_key(key) && schema["properties"][key].get("default").is_none());
        let doc_id = payload["docId"].as_str().or(payload["context"]["docId"].as_str()).map(str::to_owned);
        Unpacked {
            params,
            context: ViewContext { doc_id, ..ViewContext::default() },
            prompt: incomplete || payload["$prompt"] == true,
        }
    }
}
