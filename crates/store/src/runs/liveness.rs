//! Runs that end with no one there to say so: their process died, or their card waited too long.
//!
//! Expiry is worked out from the reader's clock and never stored, so a look with another `--now` changes nothing.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use jiff::Timestamp;

use super::{CardState, RunStatus, RunSummary};
use crate::{Store, StoreError};

const EXPIRED: &str = "No answer came within a day.";
const INTERRUPTED: &str =
    "The process stopped in the middle of the run. What it had saved stays, and no step runs again.";

/// The system releases it when its process ends, however that happens.
pub struct RunLock {
    name: String,
    /// A store in memory dies with its process, and needs none.
    file: Option<(File, PathBuf)>,
}

impl RunLock {
    pub(super) fn name(&self) -> &str {
        &self.name
    }
}

impl Drop for RunLock {
    fn drop(&mut self) {
        if let Some((file, path)) = self.file.take() {
            drop(file);
            fs::remove_file(path).ok();
        }
    }
}

impl Store {
    /// `name` is never used twice.
    pub fn lock_run(&self, name: String) -> Result<RunLock, StoreError> {
        let lock = |path: PathBuf| {
            let locked = File::create(&path).and_then(|file| file.lock().map(|()| file));
            locked.map(|file| (file, path)).map_err(|error| StoreError::Unwritable(error.to_string()))
        };
        Ok(RunLock { file: self.lock_path(&name).map(lock).transpose()?, name })
    }

    /// A stored run's state at that instant.
    pub fn summary_at(&self, run: RunSummary, now: Timestamp) -> Result<RunSummary, StoreError> {
        let cards = if run.status == RunStatus::Suspended { self.cards_of_run(run.run)? } else { Vec::new() };
        if cards.into_iter().any(|card| card.at(now).state == CardState::Expired) {
            return Ok(RunSummary { status: RunStatus::Expired, message: Some(EXPIRED.to_owned()), ..run });
        }
        Ok(run)
    }

    /// Marks the runs whose process died. Reads call it, so while a writer holds the lock it leaves them for later.
    pub fn mark_interrupted_runs(&self) -> Result<(), StoreError> {
        if self.dead_locks()?.is_empty() {
            return Ok(());
        }
        let mark = || {
            // Looked at again under the write lock, since a run may have ended properly in between.
            for name in self.dead_locks()? {
                let run =
                    "UPDATE runs SET status = 'interrupted', message = ?, state = NULL, lock = NULL WHERE lock = ?";
                self.execute(run, (INTERRUPTED, &name))?;
                self.lock_path(&name).and_then(|path| fs::remove_file(path).ok());
            }
            Ok(())
        };
        match self.without_waiting(|| self.transaction(mark)) {
            Err(StoreError::Locked) => Ok(()),
            result => result,
        }
    }

    fn dead_locks(&self) -> Result<Vec<String>, StoreError> {
        let is_held = |name: &String| {
            let file = self.lock_path(name).and_then(|path| File::open(path).ok());
            file.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
        };
        let names = self.column("SELECT lock FROM runs WHERE status = 'running' AND lock IS NOT NULL", [])?;
        Ok(names.into_iter().filter(|name| !is_held(name)).collect())
    }

    /// Beside the store's real file. The name comes from the store, so it is kept from naming any other path.
    fn lock_path(&self, name: &str) -> Option<PathBuf> {
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let mut path = fs::canonicalize(self.path()?).ok()?.into_os_string();
        path.push(format!("-run-{name}.lock"));
        Some(path.into())
    }
}
