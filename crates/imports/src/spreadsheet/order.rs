//! The order in which rows are imported: a row that refers to a later one waits for it.

use std::collections::{HashMap, VecDeque};

use super::table::Row;

/// A waiting row may refer to a name that no cell holds, such as a computed one. Those are tried this many times more.
const MOST_ROUNDS: usize = 20;

pub(super) struct Queue<'r> {
    ready: VecDeque<&'r Row>,
    /// By the text for which no record was found.
    waiting: HashMap<&'r str, Vec<&'r Row>>,
    rounds: usize,
    has_moved: bool,
}

impl<'r> Queue<'r> {
    pub(super) fn of(rows: &'r [Row]) -> Self {
        Self { ready: rows.iter().collect(), waiting: HashMap::new(), rounds: 0, has_moved: false }
    }

    /// The next row, and whether it may still wait.
    pub(super) fn take(&mut self) -> Option<(&'r Row, bool)> {
        if self.ready.is_empty() {
            self.ready.extend(self.waiting.drain().flat_map(|(_, rows)| rows));
            self.ready.make_contiguous().sort_by_key(|row| row.line);
            self.rounds = if std::mem::take(&mut self.has_moved) { self.rounds + 1 } else { MOST_ROUNDS };
        }
        Some((self.ready.pop_front()?, self.rounds < MOST_ROUNDS))
    }

    pub(super) fn put_off(&mut self, row: &'r Row, missing: &'r str) {
        self.waiting.entry(missing).or_default().push(row);
    }

    /// Brings back the rows that waited for one of its cells.
    pub(super) fn note_done(&mut self, row: &Row) {
        self.has_moved = true;
        self.ready.extend(row.cells.iter().filter_map(|cell| self.waiting.remove(cell.trim())).flatten());
    }
}
