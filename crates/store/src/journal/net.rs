//! The net change that a step made to each record.

use indexmap::IndexMap;

use crate::{Record, Store, StoreError};

/// Each side holds the stored fields, and is absent where the record did not exist.
pub struct NetChange {
    pub model: String,
    pub id: i64,
    pub before: Option<Record>,
    pub after: Option<Record>,
}

impl Store {
    /// The step that transactions with this key made, unless it is undone or forgotten.
    pub fn step_with_key(&self, key: &str) -> Result<Option<i64>, StoreError> {
        Ok(self.column("SELECT id FROM undo_steps WHERE key = ?1 AND NOT undone", [key])?.pop())
    }

    /// In the order of first changes, without the records that ended as they began.
    pub fn net_changes(&self, step: i64) -> Result<Vec<NetChange>, StoreError> {
        let mut by_record = IndexMap::new();
        for images in self.images(step, -1)? {
            let first = NetChange { model: images.model.clone(), id: images.id, before: images.before, after: None };
            by_record.entry((images.model, images.id)).or_insert(first).after = images.after;
        }
        Ok(by_record.into_values().filter(|change| change.before != change.after).collect())
    }
}
