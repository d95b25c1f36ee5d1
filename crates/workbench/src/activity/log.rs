//! Writing the log, and reading from it what has happened to the store.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

use greenroom_project::{Event, has_extension};
use greenroom_source::write_atomically;
use greenroom_store::{Store, StoreError};
use jiff::Timestamp;
use parking_lot::Mutex;
use serde_json::to_value;

use super::Entry;

const MOST_WAITING: usize = 1000;

pub(crate) struct Log {
    /// Entries wait here while there is no store yet, or while long work holds its write lock.
    waiting: Mutex<VecDeque<Entry>>,
    /// The folder where a process that ends leaves those that still wait, for the next to write.
    handed_over: PathBuf,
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
    pub(crate) fn beside(store: &Path) -> Self {
        let handed_over = store.with_added_extension("activity");
        Self { waiting: Mutex::default(), handed_over, announced: Mutex::default() }
    }

    pub(crate) fn add(&self, entry: Entry) {
        let mut waiting = self.waiting.lock();
        if waiting.len() == MOST_WAITING {
            waiting.pop_front();
        }
        waiting.push_back(entry);
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.waiting.lock().is_empty() || !self.handed_over_files().is_empty()
    }

    /// Writes what is waiting, or leaves it waiting.
    pub(crate) fn flush(&self, store: &Store) -> Result<(), StoreError> {
        let mut waiting = self.waiting.lock();
        let write =
            |entry: &Entry| store.log_activity(entry.wrote, &to_value(&entry.summary)?, &to_value(&entry.detail)?);
        store.transaction(|| self.take_over().iter().chain(waiting.iter()).try_for_each(write))?;
        waiting.clear();
        Ok(())
    }

    pub(crate) fn hand_over(&self) -> io::Result<()> {
        let waiting = std::mem::take(&mut *self.waiting.lock());
        if waiting.is_empty() {
            return Ok(());
        }
        let name = format!("{}-{}.json", Timestamp::now().as_microsecond(), process::id());
        write_atomically(&self.handed_over.join(name), serde_json::to_vec(&waiting)?)
    }

    /// Called under the store's write lock, so that no two processes take the same file.
    fn take_over(&self) -> Vec<Entry> {
        let take = |path: &PathBuf| {
            let contents = fs::read(path).ok()?;
            fs::remove_file(path).ok()?;
            serde_json::from_slice::<Vec<Entry>>(&contents).ok()
        };
        self.handed_over_files().iter().filter_map(take).flatten().collect()
    }

    /// The oldest first.
    fn handed_over_files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.handed_over).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let mut paths: Vec<_> = files.map(|entry| entry.path()).filter(|path| has_extension(path, &["json"])).collect();
        paths.sort();
        paths
    }

    /// The events for the entries that have not been announced yet.
    ///
    /// A logged read must not pass for a change: a screen that refreshed on it would log another, for ever.
    pub(crate) fn news(&self, marks: Marks) -> Vec<Event> {
        let before = std::mem::replace(&mut *self.announced.lock(), marks);
        let changed = (marks.write != before.write).then_some(Event::StoreChanged);
        changed.into_iter().chain((marks != before).then_some(Event::ActivityLogged)).collect()
    }
}
