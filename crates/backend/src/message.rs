//! What a server says to the user, asks of them, or opens for them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Record;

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
