//! Runs that end with no one there to say so: their process died, or their card waited too long.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use jiff::Timestamp;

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

    /// Marks the cards that have expired and the runs that were interrupted. It writes only when there are some.
    pub fn end_abandoned_runs(&self, now: Timestamp) -> Result<(), StoreError> {
        let now = now.as_millisecond();
        let overdue: Vec<i64> =
            self.column("SELECT id FROM cards WHERE state = 'waiting' AND expires_at < ?", [now])?;
        if overdue.is_empty() && self.dead_locks()?.is_empty() {
            return Ok(());
        }
        self.transaction(|| {
            let runs = "UPDATE runs SET status = 'expired', message = ?, state = NULL
                        WHERE id IN (SELECT run FROM cards WHERE state = 'waiting' AND expires_at < ?)";
            self.execute(runs, (EXPIRED, now))?;
            self.execute("UPDATE cards SET state = 'expired' WHERE state = 'waiting' AND expires_at < ?", [now])?;
            // Looked at again under the write lock, since a run may have ended properly in between.
            for name in self.dead_locks()? {
                let run =
                    "UPDATE runs SET status = 'interrupted', message = ?, state = NULL, lock = NULL WHERE lock = ?";
                self.execute(run, (INTERRUPTED, &name))?;
                self.lock_path(&name).and_then(|path| fs::remove_file(path).ok());
            }
            Ok(())
        })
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
