//! The log of executed actions.

use rusqlite::params;
use serde_json::Value;

use crate::{Store, StoreError};

const MOST_KEPT: i64 = 2000;

impl Store {
    /// Adds an entry, and forgets the oldest once the log is full.
    pub fn log_activity(&self, wrote: bool, summary: &Value, detail: &Value) -> Result<(), StoreError> {
        self.execute(
            "INSERT INTO activity (wrote, summary, detail) VALUES (?, ?, ?)",
            params![wrote, summary, detail],
        )?;
        self.execute("DELETE FROM activity WHERE id <= ?", [self.connection().last_insert_rowid() - MOST_KEPT])?;
        Ok(())
    }

    /// The id of the latest entry that wrote, or of the latest that did not; 0 when there is none.
    pub fn latest_activity(&self, wrote: bool) -> Result<i64, StoreError> {
        let latest = self.column("SELECT coalesce(max(id), 0) FROM activity WHERE wrote = ?", [wrote])?;
        Ok(latest.into_iter().next().unwrap_or_default())
    }

    /// The ids and summaries of the entries that have a value holding this text, in any letter case. The latest first.
    pub fn activity(&self, text: &str) -> Result<Vec<(i64, Value)>, StoreError> {
        let mut statement = self.connection().prepare_cached(
            "SELECT id, summary FROM activity
             WHERE ?1 = '' OR EXISTS (
                 SELECT 1 FROM json_tree(json_array(json(summary), json(detail))) WHERE instr(lower(atom), lower(?1))
             )
             ORDER BY id DESC",
        )?;
        let entries = statement.query_map([text], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
        Ok(entries)
    }

    pub fn activity_detail(&self, id: i64) -> Result<Option<Value>, StoreError> {
        Ok(self.column("SELECT detail FROM activity WHERE id = ?", [id])?.pop())
    }
}
