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
    /// Of several payloads, such as a gesture's and its command's defaults, the first wins.
    pub fn unpack(&self, payloads: &[&Value]) -> Unpacked {
        let schema = self.parameters();
        let places: Vec<&Value> =
            payloads.iter().flat_map(|payload| [payload, &payload["values"], &payload["data"]]).collect();
        let declared = schema["properties"].as_object().into_iter().flat_map(Map::keys);
        let params: Map<String, Value> = declared
            .filter_map(|key| Some((key.clone(), places.iter().find_map(|place| place.get(key))?.clone())))
            .collect();

        let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let incomplete =
            required.any(|key| !params.contains_key(key) && schema["properties"][key].get("default").is_none());
        let doc_id =
            payloads.iter().find_map(|payload| payload["docId"].as_str().or(payload["context"]["docId"].as_str()));
        let context = ViewContext { doc_id: doc_id.map(str::to_owned), ..ViewContext::default() };
        Unpacked { params, context, prompt: incomplete || payloads.iter().any(|payload| payload["$prompt"] == true) }
    }
}
