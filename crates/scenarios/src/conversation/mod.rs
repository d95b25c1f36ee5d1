//! Scenarios that start from `say`. The chat itself is built on this crate, and comes in through [`Chats`].

mod playing;
mod reading;

pub use playing::Tries;
pub(crate) use playing::{Conversations, play, play_on, stop};
pub(crate) use reading::ConversationPlay;

use greenroom_actions::ActionError;
use greenroom_project::Context;
use greenroom_store::{Answer, Record, RunStatus};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// A language model, with the address that the user was shown for it.
#[derive(Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ModelChoice {
    /// As `provider/model`.
    pub code: String,
    pub address: String,
}

pub trait Chats: 'static {
    /// Sends nothing yet.
    fn connect(cx: &Context, choice: &ModelChoice) -> Result<Box<dyn Speaker>, ActionError>;

    /// The caller's own chat.
    fn recorded(cx: &Context) -> Result<RecordedChat, ActionError>;
}

pub trait Speaker {
    /// `cx` is on a private store. An error is the provider's or Greenroom's, and never the model's choice.
    fn converse(&self, cx: &Context, script: &Script, is_stopped: &dyn Fn() -> bool) -> Result<Talk, ActionError>;
}

/// The user's part. The conversation ends at a card for which it has no answer.
pub struct Script {
    pub say: Vec<String>,
    pub approvals: Approvals,
    pub answers: Vec<Answer>,
}

pub enum Approvals {
    Always(Answer),
    InTurn(Vec<Answer>),
}

impl Approvals {
    pub fn of(given: Vec<Answer>) -> Self {
        let first = given.first().copied().unwrap_or(Answer::Accept);
        if given.iter().all(|answer| *answer == first) { Self::Always(first) } else { Self::InTurn(given) }
    }

    pub fn nth(&self, turn: usize) -> Option<Answer> {
        match self {
            Self::Always(answer) => Some(*answer),
            Self::InTurn(answers) => answers.get(turn).copied(),
        }
    }
}

/// The result of a conversation: a scenario's `actual`.
#[derive(Serialize)]
pub struct Talk {
    pub status: TalkStatus,
    /// Those that could change something, whether or not they did.
    pub calls: Vec<MadeCall>,
    /// The tool of every call, reads included.
    pub tools: Vec<String>,
    /// How many named no tool, or had arguments that did not fit. The two lists leave them out.
    pub invalid_calls: usize,
    /// The agent's last words.
    pub reply: Option<String>,
    pub transcript: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TalkStatus {
    Done,
    Waiting,
    StepLimit,
}

#[derive(Serialize)]
pub struct MadeCall {
    pub tool: String,
    /// Without its skill.
    pub procedure: Option<String>,
    pub skill: Option<String>,
    pub id: Option<i64>,
    pub inputs: Record,
    pub arguments: Value,
    pub status: RunStatus,
    #[serde(skip)]
    pub run: Option<i64>,
}

pub struct RecordedChat {
    pub script: Script,
    pub talk: Talk,
    /// Those that the agent loaded.
    pub skills: Vec<String>,
    pub began: Timestamp,
    /// The latest step of the undo history when it began.
    pub undo_mark: i64,
    /// Replies as the model did, and contacts no one.
    pub replay: Box<dyn Speaker>,
}
