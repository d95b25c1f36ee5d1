//! Writing the log, and reading from it what has happened to the store.

use std::collections::VecDeque;

use greenroom_store::{Store, StoreError};
use parking_lot::Mutex;
use serde_json::to_value;

use super::Entry;
use crate::Event;

const MOST_WAITING: usize = 1000;

#[derive(Default)]
pub(crate) struct Log {
    /// Entries wait here while there is no store yet, or while long work holds its write lock.
    waiting: Mutex<VecDeque<Entry>>,
    announced: Mutex<Marks>,
}

/// The ids of the latest entry that wrote, and of the latest that did not.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Marks {
    write: i64,
    read: i64,
}

impl Marks {
    pub(crate) fn of(store: &Store) -> Result<Self, StoreError> {
        Ok(Self { write: store.latest_activity(true)?, read: store.latest_activity(false)? })
    }
}

impl Log {
    pub(crate) fn add(&self, entry: Entry) {
        let mut waiting = self.waiting.lock();
        if waiting.len() == MOST_WAITING {
            waiting.pop_front();
        }
        waiting.push_back(entry);
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.waiting.lock().is_empty()
    }

    /// Writes what is waiting, or leaves it waiting.
    pub(crate) fn flush(&self, store: &Store) -> Result<(), StoreError> {
        let mut waiting = self.waiting.lock();
        if !waiting.is_empty() {
            let write =
                |entry: &Entry| store.log_activity(entry.wrote, &to_value(&entry.summary)?, &to_value(&entry.detail)?);
            store.transaction(|| waiting.iter().try_for_each(write))?;
            waiting.clear();
        }
        Ok(())
    }

    /// The events that tell of the entries that have not been announced yet.
    ///
    /// A logged read must not pass for a change: a screen that refreshed on it would log another, for ever.
    pub(crate) fn news(&self, marks: Marks) -> Vec<Event> {
        let before = std::mem::replace(&mut *self.announced.lock(), marks);
        let changed = (marks.write != before.write).then_some(Event::StoreChanged);
        changed.into_iter().chain((marks != before).then_some(Event::ActivityLogged)).collect()
    }
}
