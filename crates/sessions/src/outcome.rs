//! How a session pauses and ends, and what it reports.

use greenroom_backend::{Message, OpenedView, RunEffect, StandInKey, Write};
use greenroom_source::Location;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Accept,
    /// Runs the alert's own action, if it has one, and ends the session as cancelled.
    Refuse,
}

/// A session's current state. Whatever the user may not read is left out, and named under `$hidden`.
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
    /// What a server would have printed, sent or written to a file.
    #[serde(default)]
    pub outside: Vec<String>,
    /// The exceptions that the application caught, and showed or logged.
    #[serde(default)]
    pub caught: Vec<greenroom_backend::Caught>,
    /// Where Java threw or stopped, innermost first, if that is what ended the run.
    #[serde(default)]
    pub stack: Vec<greenroom_backend::StackFrame>,
    /// What the steps did that the form would not have let a user do at that moment.
    pub warnings: Vec<String>,
    pub needs: Option<Need>,
    pub trace: Trace,
}
