//! What an open transaction has learnt of each model. No other process can change it while the write lock is held.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Store;
use crate::rows::Row;

/// An import passes many rows, and comes back to few.
const MOST_ROWS: usize = 4096;

#[derive(Default)]
pub(crate) struct Known {
    /// Its `indexed_fields`.
    pub(crate) indexed: Option<Arc<[String]>>,
    pub(crate) highest_id: Option<i64>,
    pub(crate) rows: FxHashMap<i64, Row>,
}

impl Known {
    pub(crate) fn keep(&mut self, row: &Row) {
        if self.rows.len() == MOST_ROWS {
            self.rows.clear();
        }
        self.rows.insert(row.id, row.clone());
    }
}

impl Store {
    /// Gives nothing outside a transaction.
    pub(crate) fn known<T>(&self, model: &str, look: impl FnOnce(&mut Known) -> T) -> Option<T> {
        let mut open = self.open.borrow_mut();
        if !open.is_open() {
            return None;
        }
        Some(match open.known.get_mut(model) {
            Some(known) => look(known),
            None => look(open.known.entry(model.to_owned()).or_default()),
        })
    }
}
