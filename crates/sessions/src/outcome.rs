//! How a session pauses and ends, and what it reports.

use greenroom_runtime::{StandInKey, Write};
use greenroom_source::Location;
use greenroom_store::RunEffect;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Record;
use crate::trace::Trace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FormStatus {
    Done,
    /// An `error`, field errors, or a failed request or save.
    Error,
    /// No to an alert or a prompt.
    Cancelled,
    /// A chain closed the form; the remaining steps did not run.
    Closed,
    /// The guard is false, the form lacks a step's target, or a response needs a browser.
    Refused,
    Suspended,
    /// Something cannot be simulated; `needs` names it.
    NeedsStandIn,
}

/// Why a session ended early, or did not open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Stop {
    pub status: FormStatus,
    pub message: String,
    pub needs: Option<Box<Need>>,
}

/// The stand-in that would let a stopped run go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "RunNeed")]
pub struct Need {
    pub stand_in: StandInKey,
    /// What to add to `Skips::steps` to pass over the step that needs it; absent for a guard or a step's own value.
    pub skip: Option<String>,
    /// Whether the form's onNew or onLoad needs it, so that `Skips::load_hooks` would get past it.
    pub in_load_hooks: bool,
    pub location: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "FormQuestionKind")]
pub enum QuestionKind {
    Alert,
    Prompt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "FormQuestion")]
pub struct Question {
    pub kind: QuestionKind,
    /// The action's name, or the button's for a prompt.
    pub source: String,
    /// The text as its definition writes it, which `interactions` match. Absent when code raised the alert.
    pub message: Option<String>,
    /// The text that the user reads, with its templates filled.
    pub displayed: String,
    pub title: Option<String>,
    pub confirm_title: Option<String>,
    pub cancel_title: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Accept,
    /// Runs the alert's own action, if it has one, and ends the session as cancelled.
    Refuse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "FormMessageKind")]
pub enum MessageKind {
    Info,
    Notify,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "FormMessage")]
pub struct Message {
    pub kind: MessageKind,
    pub title: Option<String>,
    pub text: String,
}

/// A view that a browser would have opened. A run does not follow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct OpenedView {
    /// The action that opened it.
    pub action: String,
    pub title: Option<String>,
    pub model: Option<String>,
    /// The first view's name and type.
    pub name: Option<String>,
    pub view_type: Option<String>,
    /// A popup is a wizard: the work that it stands for has not been done.
    pub popup: bool,
    pub domain: Option<String>,
    pub context: Record,
}

/// Where a session stands. Whatever the user may not read is left out, and named under `$hidden`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct FormResult {
    pub effect: RunEffect,
    /// Why it is incomplete, or why nothing changed.
    #[serde(default)]
    pub reasons: Vec<String>,
    /// Absent for a new record that was never saved.
    #[ts(type = "number | null")]
    pub id: Option<i64>,
    pub saved: bool,
    /// The fields that differ from the load: as stored once the record is saved, else as the form holds them.
    pub changes: Record,
    /// What `changes` and `unsaved` held at the load.
    pub previous: Record,
    /// What the form changed after its last save.
    pub unsaved: Record,
    /// Fields that no step set and that the form or the save emptied, with the values they had.
    pub cleared: Record,
    pub field_errors: IndexMap<String, String>,
    pub messages: Vec<Message>,
    pub writes: Vec<Write>,
    pub views: Vec<OpenedView>,
    pub stand_ins: Vec<String>,
    pub skipped: Vec<String>,
    /// What the steps did that the form would not have let a user do at that moment.
    pub warnings: Vec<String>,
    pub needs: Option<Need>,
    pub trace: Trace,
}
