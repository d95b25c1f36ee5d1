//! What a caller asks of a run.

use greenroom_sessions::{Record, Skips};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "RunInvocation")]
pub struct Invocation {
    /// Its name, or `skill/name` where two skills share it.
    pub procedure: String,
    /// The record. A procedure that starts a new one takes none.
    #[serde(default)]
    #[ts(optional = nullable)]
    pub id: Option<i64>,
    #[serde(default)]
    #[ts(as = "Option<Record>", optional)]
    pub inputs: Record,
    /// The form that the user has open on the record.
    #[serde(default)]
    #[ts(optional = nullable)]
    pub open_form: Option<OpenForm>,
    #[serde(default)]
    #[ts(as = "Option<Skips>", optional)]
    pub skips: Skips,
    /// The approval is given with the call. It never answers the form's questions.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub approve: bool,
    /// There is no one to ask: a question that the procedure does not answer stops the run.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub unattended: bool,
    /// An earlier run of the same request, whose saves are undone first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub retry: Option<i64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "RunOpenForm")]
pub struct OpenForm {
    /// Its unsaved edits.
    pub values: Record,
    /// Those that the form's own actions made where the user may not write. No caller can give them.
    #[serde(default, skip_serializing_if = "Record::is_empty")]
    #[schemars(skip)]
    #[ts(skip)]
    pub computed: Record,
    /// The version of the record that it shows. If the store has another, the form is stale and is set aside.
    #[serde(default)]
    #[ts(optional = nullable)]
    pub version: Option<i64>,
}

impl Invocation {
    /// Without what may be hidden from the user.
    pub fn as_shown(&self) -> Self {
        let mut shown = self.clone();
        shown.open_form.iter_mut().for_each(|form| form.computed.clear());
        shown
    }
}
