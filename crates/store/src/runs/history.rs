//! Each run's row: who ran what, its status, and what it has done.

use jiff::Timestamp;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::RunLock;
use super::columns::{from_word, instant, word};
use crate::{Store, StoreError};

/// How many ended runs stay, each with its trace.
const KEPT: i64 = 1000;

const SUMMARY: &str = "id, skill, procedure, title, model, user, agent, started_at, status, effect, record, message";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    Done,
    Error,
    /// No to one of the form's questions, or no one to ask.
    Cancelled,
    Closed,
    Refused,
    /// A card waits.
    Suspended,
    /// No to the approval.
    Declined,
    Expired,
    NeedsStandIn,
    /// A process is running it.
    Running,
    /// Its process died. What it had saved stays, and it never carries on.
    Interrupted,
}

/// A run's overall effect, however it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunEffect {
    Changed,
    #[default]
    NothingChanged,
    /// Something that a server would have run did not, or a wizard was left open.
    Incomplete,
}

pub struct NewRun<'a> {
    pub skill: &'a str,
    pub procedure: &'a str,
    pub title: &'a str,
    pub model: Option<&'a str>,
    pub user: &'a str,
    pub agent: Option<&'a str>,
    pub invocation: &'a str,
    /// The key of the undo step that holds what it saves.
    pub undo_key: &'a str,
}

pub struct RunProgress<'a> {
    pub status: RunStatus,
    pub effect: RunEffect,
    pub record: Option<i64>,
    pub message: Option<&'a str>,
    /// Held by the process for as long as the run is `Running`.
    pub lock: Option<&'a RunLock>,
    pub state: Option<String>,
    pub result: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RunSummary {
    pub run: i64,
    /// Empty when no skill has the procedure that was asked for.
    pub skill: String,
    pub procedure: String,
    pub title: String,
    pub model: Option<String>,
    /// The record's.
    pub id: Option<i64>,
    pub user: String,
    pub agent: Option<String>,
    pub status: RunStatus,
    pub effect: RunEffect,
    pub message: Option<String>,
    #[ts(type = "string")]
    pub started_at: Timestamp,
}

/// The JSON is the runner's own, and the store does not look into it.
pub struct StoredRun {
    pub summary: RunSummary,
    /// When it started, if it was never approved.
    pub approved_at: Timestamp,
    /// Undo steps above this one are its own, or came after it.
    pub undo_mark: i64,
    pub undo_key: Option<String>,
    pub invocation: String,
    pub state: Option<String>,
    pub result: String,
}

impl Store {
    /// Follow it with [`Store::advance_run`] in the same transaction.
    pub fn open_run(&self, run: &NewRun, now: Timestamp) -> Result<i64, StoreError> {
        let NewRun { skill, procedure, title, model, user, agent, invocation, undo_key } = run;
        let sql = "INSERT INTO runs (skill, procedure, title, model, user, agent, invocation, started_at,
                                     approved_at, undo_mark, status, undo_key)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?8, ?8, (SELECT ifnull(max(id), 0) FROM undo_steps), 'running', ?9)";
        self.execute(
            sql,
            params![skill, procedure, title, model, user, agent, invocation, now.as_millisecond(), undo_key],
        )?;
        let id = self.connection().last_insert_rowid();
        if id > KEPT {
            // A clock that was set ahead must not cost a run that still waits today.
            let present = now.min(Timestamp::now()).as_millisecond();
            let ended = "DELETE FROM runs WHERE id <= ? AND (state IS NULL OR EXISTS (
                             SELECT 1 FROM cards WHERE run = runs.id AND cards.state = 'waiting' AND expires_at < ?))";
            self.execute(ended, [id - KEPT, present])?;
        }
        Ok(id)
    }

    /// For a run whose approval had to wait.
    pub fn note_approval(&self, run: i64, now: Timestamp) -> Result<(), StoreError> {
        let sql =
            "UPDATE runs SET approved_at = ?, undo_mark = (SELECT ifnull(max(id), 0) FROM undo_steps) WHERE id = ?";
        self.execute(sql, [now.as_millisecond(), run]).map(drop)
    }

    pub fn advance_run(&self, run: i64, progress: &RunProgress) -> Result<(), StoreError> {
        let RunProgress { status, effect, record, message, lock, state, result } = progress;
        let sql = "UPDATE runs SET status = ?, effect = ?, record = ?, message = ?, lock = ?, state = ?, result = ?
                   WHERE id = ?";
        self.execute(
            sql,
            params![word(status)?, word(effect)?, record, message, lock.map(RunLock::name), state, result, run],
        )
        .map(drop)
    }

    pub fn stored_run(&self, run: i64) -> Result<Option<StoredRun>, StoreError> {
        let read = |row: &Row| {
            let (invocation, state, result) = (row.get("invocation")?, row.get("state")?, row.get("result")?);
            let (approved_at, undo_mark) = (instant(row, "approved_at")?, row.get("undo_mark")?);
            let undo_key = row.get("undo_key")?;
            Ok(StoredRun { summary: summary(row)?, approved_at, undo_mark, undo_key, invocation, state, result })
        };
        Ok(self.read_each("SELECT * FROM runs WHERE id = ?", [run], read)?.pop())
    }

    /// Newest first; everyone's without a user.
    pub fn recent_runs(&self, user: Option<&str>, limit: u32) -> Result<Vec<RunSummary>, StoreError> {
        let sql = format!("SELECT {SUMMARY} FROM runs WHERE ?1 IS NULL OR user = ?1 ORDER BY id DESC LIMIT ?2");
        self.read_each(&sql, params![user, limit], summary)
    }

    /// Rises with every row that this connection writes, so that a caller can tell whether some work wrote any.
    pub fn rows_written(&self) -> u64 {
        self.connection().total_changes()
    }
}

fn summary(row: &Row) -> Result<RunSummary, StoreError> {
    Ok(RunSummary {
        run: row.get("id")?,
        skill: row.get("skill")?,
        procedure: row.get("procedure")?,
        title: row.get("title")?,
        model: row.get("model")?,
        id: row.get("record")?,
        user: row.get("user")?,
        agent: row.get("agent")?,
        status: from_word(row, "status")?,
        effect: from_word(row, "effect")?,
        message: row.get("message")?,
        started_at: instant(row, "started_at")?,
    })
}
