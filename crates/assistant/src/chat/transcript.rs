//! A conversation as its user sees it.

use genai::chat::ToolCall;
use greenroom_store::{Card, RunStatus};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChatState {
    /// It is the user's turn.
    #[default]
    Idle,
    /// There is a step to take.
    Working,
    /// Waiting for a card's answer.
    Waiting,
    Failed,
}

#[derive(Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ChatEntry {
    User {
        text: String,
    },
    /// Empty where the model ended its turn without a word.
    Reply {
        text: String,
    },
    Call(Box<ChatCall>),
}

#[derive(Clone, Serialize, TS)]
pub struct ChatCall {
    pub tool: String,
    /// Text, for as long as it is not valid JSON.
    pub arguments: Value,
    pub state: CallState,
    /// Of a run or a proposal.
    pub status: Option<RunStatus>,
    /// The latest that it opened.
    pub card: Option<Card>,
    /// Why it failed, or how its run or proposal ended.
    pub message: Option<String>,
    /// Word for word what the model was given.
    pub reply: Option<String>,
    #[serde(skip)]
    pub(super) only_reads: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ChatCallState")]
pub enum CallState {
    Pending,
    Waiting,
    Done,
    /// It names no tool, or its arguments do not fit.
    Invalid,
    Failed,
    /// The user stopped the agent first.
    Dropped,
}

impl ChatCall {
    pub(super) fn of(call: &ToolCall) -> Self {
        Self {
            tool: call.fn_name.clone(),
            arguments: call.fn_arguments.clone(),
            state: CallState::Pending,
            status: None,
            card: None,
            message: None,
            reply: None,
            only_reads: false,
        }
    }
}

impl ChatEntry {
    pub fn call(&self) -> Option<&ChatCall> {
        match self {
            Self::Call(call) => Some(call),
            _ => None,
        }
    }
}
