//! The rows of a trace, which both a form and its server add to.

use greenroom_source::Location;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

use crate::{StackFrame, StandInKey, Write};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct TraceRow {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    pub kind: RowKind,
    pub label: String,
    /// A step's number, an action's element, a question's source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// Its place in the YAML, the XML or the Java.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// The paths of the changes that the user may not read.
    #[serde(rename = "$hidden", default, skip_serializing_if = "Vec::is_empty")]
    #[ts(rename = "$hidden", as = "Option<Vec<String>>", optional)]
    pub hidden: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stand_ins: Vec<UsedStandIn>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<Write>,
    /// Where its Java threw or stopped, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<StackFrame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "TraceRowKind")]
pub enum RowKind {
    /// The action-view, the load hooks and the edits of an open form.
    Open,
    Guard,
    Step,
    /// What the user typed, added or removed.
    Edit,
    Chain,
    Action,
    /// A method of the application's Java, under the first that called it.
    Java,
    Question,
    Save,
    Reload,
}

/// An `if` or a guard, as it was evaluated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "TraceCondition")]
pub struct Condition {
    /// What it decides: a field, a message, a widget. Empty for the row itself.
    pub subject: String,
    pub text: String,
    pub holds: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "TraceChange", optional_fields)]
pub struct Change {
    /// A field, as `items[#12].price`, or a line that came (`before` is null) or went (`after` is null).
    pub path: String,
    pub before: Json,
    pub after: Json,
    pub by: Author,
    /// The entry that gave the value, where that is more exact than the row's place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "TraceAuthor")]
pub enum Author {
    Step,
    /// The application's own definitions.
    Xml,
    Java,
    StandIn,
    /// The unsaved edits that the run started from.
    OpenForm,
    /// A save or a reload brought it from the store.
    Store,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "TraceNote")]
pub struct Note {
    pub kind: NoteKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "TraceNoteKind")]
pub enum NoteKind {
    /// What happened: a message, an answer, a view, a widget's attribute.
    Event,
    /// What Axelor ignores silently.
    PassedOver,
    /// What a server would have run, and this run did not.
    Skipped,
    /// A step did what the form would not have let a user do.
    Limit,
    /// Why the run ended here.
    Stop,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "TraceStandIn")]
pub struct UsedStandIn {
    pub key: StandInKey,
    pub location: Option<Location>,
}
