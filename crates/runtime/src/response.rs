//! What a Java method or an action-script answers.

use greenroom_source::Location;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::Record;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Response {
    /// Coerced, where the name is a field of the context's model.
    pub values: Record,
    /// Target, then attribute.
    pub attrs: IndexMap<String, Record>,
    pub info: Option<Message>,
    pub notify: Vec<Message>,
    pub alert: Option<Message>,
    pub error: Option<Message>,
    /// Field errors.
    pub errors: IndexMap<String, String>,
    pub reload: bool,
    pub can_close: bool,
    pub view: Option<Json>,
    pub signal: Option<String>,
    pub pending: Option<String>,
    /// The last expression of a stand-in, for `action:` and `method(arguments)`.
    pub result: Json,
    /// Whether the application's own Java gave it, and no stand-in.
    pub is_from_source: bool,
    /// The line of Java that gave each value.
    pub places: IndexMap<String, Location>,
    /// What Java put in the request's context, for the later actions.
    pub context: Record,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub text: String,
    pub title: Option<String>,
    pub confirm_title: Option<String>,
    pub cancel_title: Option<String>,
    /// What runs after an error, or after No to an alert.
    pub action: Option<String>,
}
