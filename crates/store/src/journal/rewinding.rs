//! The records as they were at an earlier step.

use crate::rows::Row;
use crate::{Store, StoreError};

impl Store {
    /// A private copy in which every record is as it was before the steps above `mark`. No rule is checked, and what the
    /// journal has forgotten stays as it is now.
    pub fn copy_as_of(&self, mark: i64) -> Result<Self, StoreError> {
        let copy = self.duplicate()?;
        // Beside `min`, SQLite takes the other columns from the row that has it.
        let sql = "SELECT model, id, version, before, min(rowid) FROM undo_changes WHERE step > ?1 GROUP BY model, id";
        let earliest: Vec<(String, i64, i64, Option<String>)> = copy
            .connection()
            .prepare(sql)?
            .query_map([mark], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)))?
            .collect::<Result<_, _>>()?;
        copy.transaction(|| {
            for step in copy.column::<i64>("SELECT id FROM undo_steps WHERE id > ?1", [mark])? {
                copy.reverse_workflow_runs(step, true)?;
            }
            earliest.into_iter().try_for_each(|(model, id, version, before)| {
                let stored = copy.load_row(&model, id)?;
                let fields = before.as_deref().map(serde_json::from_str).transpose()?;
                copy.replace_row(stored.as_ref(), fields.map(|fields| Row { model, id, version, fields }).as_ref())
            })
        })?;
        Ok(copy)
    }
}
