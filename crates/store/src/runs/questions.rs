//! How often runs met each question that their procedure does not answer, and how it was answered.

use jiff::Timestamp;
use rusqlite::{Row, params};
use serde::Serialize;
use ts_rs::TS;

use crate::{Store, StoreError};

#[derive(Clone, Debug)]
pub struct MetQuestion {
    pub skill: String,
    pub procedure: String,
    pub source: String,
    /// As its definition writes it; absent when code raised it.
    pub message: Option<String>,
    pub displayed: String,
}

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct QuestionTally {
    pub met: u32,
    pub accepted: u32,
    pub refused: u32,
    pub waiting: u32,
    pub expired: u32,
    /// Runs that stopped for lack of anyone to ask.
    pub unattended: u32,
}

impl Store {
    /// Without a card, there was no one to ask.
    pub fn note_question(&self, question: &MetQuestion, card: Option<i64>, now: Timestamp) -> Result<(), StoreError> {
        let MetQuestion { skill, procedure, source, message, displayed } = question;
        let sql = "INSERT INTO questions (skill, procedure, source, message, displayed, card, met_at)
                   VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.execute(sql, params![skill, procedure, source, message, displayed, card, now.as_millisecond()]).map(drop)
    }

    /// Each question with the words in which it was last shown.
    pub fn question_tallies(&self, now: Timestamp) -> Result<Vec<(MetQuestion, QuestionTally)>, StoreError> {
        let sql =
            "SELECT skill, procedure, source, questions.message AS written, displayed, max(met_at), count(*) AS met,
                          count(*) FILTER (WHERE state = 'accepted') AS accepted,
                          count(*) FILTER (WHERE state = 'refused') AS refused,
                          count(*) FILTER (WHERE state = 'waiting' AND expires_at >= ?1) AS waiting,
                          count(*) FILTER (WHERE state = 'expired' OR state = 'waiting' AND expires_at < ?1) AS expired,
                          count(*) FILTER (WHERE card IS NULL) AS unattended
                   FROM questions LEFT JOIN cards ON cards.id = card
                   GROUP BY skill, procedure, source, written";
        self.read_each(sql, [now.as_millisecond()], |row| Ok((question(row)?, tally(row)?)))
    }
}

fn question(row: &Row) -> rusqlite::Result<MetQuestion> {
    Ok(MetQuestion {
        skill: row.get("skill")?,
        procedure: row.get("procedure")?,
        source: row.get("source")?,
        message: row.get("written")?,
        displayed: row.get("displayed")?,
    })
}

fn tally(row: &Row) -> rusqlite::Result<QuestionTally> {
    Ok(QuestionTally {
        met: row.get("met")?,
        accepted: row.get("accepted")?,
        refused: row.get("refused")?,
        waiting: row.get("waiting")?,
        expired: row.get("expired")?,
        unattended: row.get("unattended")?,
    })
}
