//! A card asks one user for a yes or a no. It is answered once, within a day, from any process.

use jiff::Timestamp;
use rusqlite::{Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::columns::{from_json, from_word, instant, word};
use crate::{Store, StoreError};

const LIFETIME_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "CardAnswer")]
pub enum Answer {
    Accept,
    Refuse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CardKind {
    #[default]
    Approval,
    Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CardState {
    Waiting,
    Accepted,
    Refused,
    Expired,
    /// What it asked about has changed, so it no longer needs an answer.
    Withdrawn,
}

#[derive(Clone, Debug, Default)]
pub struct NewCard {
    pub kind: CardKind,
    /// Which part of Greenroom carries on when it is answered.
    pub topic: &'static str,
    pub run: Option<i64>,
    /// The only user who may answer.
    pub user: String,
    pub agent: Option<String>,
    pub message: String,
    pub details: CardDetails,
    /// Kept for whoever carries on, and never shown.
    pub payload: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Card {
    pub id: i64,
    pub kind: CardKind,
    pub message: String,
    pub state: CardState,
    pub topic: String,
    pub run: Option<i64>,
    pub user: String,
    pub agent: Option<String>,
    #[serde(flatten)]
    pub details: CardDetails,
    #[ts(type = "string")]
    pub created_at: Timestamp,
    #[ts(type = "string")]
    pub expires_at: Timestamp,
    #[serde(skip)]
    pub payload: Value,
    /// The result of the answer, for a caller that follows the card from another process.
    #[serde(skip)]
    pub outcome: Option<Value>,
    /// Tells it from a card with the same id in a store that this one has replaced.
    #[serde(skip)]
    pub token: String,
}

/// What a card shows besides its message.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct CardDetails {
    pub title: Option<String>,
    /// Where absent, an approval offers Approve and Decline, and a question Yes and No.
    pub accept_label: Option<String>,
    pub refuse_label: Option<String>,
    /// As `skill/name`.
    pub procedure: Option<String>,
    /// The action or the button that asks.
    pub source: Option<String>,
    pub record: Option<CardRecord>,
    pub summary: Option<String>,
    pub steps: Vec<CardStep>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CardRecord {
    pub model: String,
    /// Absent for a record that is not saved yet.
    pub id: Option<i64>,
    pub name: Option<String>,
    /// The field that names it, when the user may not read that.
    #[serde(rename = "$hidden")]
    pub hidden: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CardStep {
    pub title: String,
    pub chips: Vec<Chip>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "CardChip")]
pub struct Chip {
    pub name: String,
    pub value: String,
}

/// Why an answer does not count.
#[derive(Debug, thiserror::Error)]
pub enum AnswerError {
    #[error("there is no card {0}; `greenroom inbox` lists those that wait")]
    Unknown(i64),
    #[error("card {id} asks `{user}`, and no one else can answer it")]
    SomeoneElses { id: i64, user: String },
    #[error("card {0} has already been answered")]
    Answered(i64),
    #[error("card {0} waited more than a day and has expired; start again")]
    Expired(i64),
    #[error("card {0} was withdrawn, because what it asked about has changed")]
    Withdrawn(i64),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl AnswerError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unknown(_) => "unknown_card",
            Self::SomeoneElses { .. } => "not_your_card",
            Self::Answered(_) => "already_answered",
            Self::Expired(_) => "expired",
            Self::Withdrawn(_) => "withdrawn",
            Self::Store(error) => error.code(),
        }
    }
}

impl Card {
    /// A stored card's state at that instant.
    pub fn at(self, now: Timestamp) -> Self {
        let is_late = self.state == CardState::Waiting && self.expires_at.as_millisecond() < now.as_millisecond();
        if is_late { Self { state: CardState::Expired, ..self } } else { self }
    }

    /// Whether an answer from this user would count now. Only [`Store::claim_card`] settles that.
    pub fn ensure_answerable(&self, user: &str, now: Timestamp) -> Result<(), AnswerError> {
        match self.state {
            _ if self.user != user => Err(AnswerError::SomeoneElses { id: self.id, user: self.user.clone() }),
            CardState::Accepted | CardState::Refused => Err(AnswerError::Answered(self.id)),
            CardState::Withdrawn => Err(AnswerError::Withdrawn(self.id)),
            CardState::Waiting if now.as_millisecond() <= self.expires_at.as_millisecond() => Ok(()),
            CardState::Waiting | CardState::Expired => Err(AnswerError::Expired(self.id)),
        }
    }
}

impl Store {
    pub fn open_card(&self, card: NewCard, now: Timestamp) -> Result<Card, StoreError> {
        let NewCard { kind, topic, run, user, agent, message, details, payload } = card;
        let (details, now) = (serde_json::to_string(&details)?, now.as_millisecond());
        let sql = "INSERT INTO cards (kind, topic, run, user, agent, message, details, payload, created_at, expires_at, state, token)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'waiting', hex(randomblob(16)))";
        let values = params![
            word(kind)?,
            topic,
            run,
            user,
            agent,
            message,
            details,
            payload.to_string(),
            now,
            now + LIFETIME_MS
        ];
        self.execute(sql, values)?;
        let opened = self.card(self.connection().last_insert_rowid())?;
        opened.ok_or_else(|| StoreError::Database("a card vanished as it was stored".to_owned()))
    }

    /// Takes the answer. Call it in the transaction that acts on the answer, so that both happen or neither does.
    pub fn claim_card(&self, id: i64, user: &str, answer: Answer, now: Timestamp) -> Result<Card, AnswerError> {
        self.transaction(|| {
            let card = self.card(id)?.ok_or(AnswerError::Unknown(id))?;
            card.ensure_answerable(user, now)?;
            let state = if answer == Answer::Accept { CardState::Accepted } else { CardState::Refused };
            self.execute("UPDATE cards SET state = ? WHERE id = ?", params![word(state)?, id])?;
            Ok(Card { state, ..card })
        })
    }

    /// Does nothing to a card that no longer waits.
    pub fn withdraw_card(&self, id: i64) -> Result<(), StoreError> {
        self.execute("UPDATE cards SET state = 'withdrawn' WHERE id = ? AND state = 'waiting'", [id]).map(drop)
    }

    pub fn settle_card(&self, id: i64, outcome: &Value) -> Result<(), StoreError> {
        self.execute("UPDATE cards SET outcome = ? WHERE id = ?", params![outcome.to_string(), id]).map(drop)
    }

    pub fn card(&self, id: i64) -> Result<Option<Card>, StoreError> {
        Ok(self.read_each("SELECT * FROM cards WHERE id = ?", [id], read)?.pop())
    }

    /// Oldest first.
    pub fn waiting_cards(&self, now: Timestamp) -> Result<Vec<Card>, StoreError> {
        let sql = "SELECT * FROM cards WHERE state = 'waiting' AND expires_at >= ? ORDER BY expires_at, id";
        self.read_each(sql, [now.as_millisecond()], read)
    }

    pub fn cards_of_run(&self, run: i64) -> Result<Vec<Card>, StoreError> {
        self.read_each("SELECT * FROM cards WHERE run = ? ORDER BY id", [run], read)
    }
}

fn read(row: &Row) -> Result<Card, StoreError> {
    Ok(Card {
        id: row.get("id")?,
        kind: from_word(row, "kind")?,
        message: row.get("message")?,
        state: from_word(row, "state")?,
        topic: row.get("topic")?,
        run: row.get("run")?,
        user: row.get("user")?,
        agent: row.get("agent")?,
        details: from_json(row, "details")?,
        created_at: instant(row, "created_at")?,
        expires_at: instant(row, "expires_at")?,
        payload: from_json(row, "payload")?,
        outcome: from_json(row, "outcome")?,
        token: row.get("token")?,
    })
}
