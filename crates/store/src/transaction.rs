use rustc_hash::{FxHashMap, FxHashSet};

use crate::journal::{Mark, Recording};
use crate::known::Known;
use crate::{Step, Store, StoreError};

/// What a store remembers until its outermost transaction ends.
#[derive(Default)]
pub(crate) struct OpenTransaction {
    levels: Vec<Level>,
    pub(crate) recording: Option<Recording>,
    /// By model.
    pub(crate) known: FxHashMap<String, Known>,
    pub(crate) written_models: FxHashSet<String>,
}

struct Level {
    /// How far the recording had got when it began; `None` before any recording.
    mark: Option<Mark>,
    rows_written: u64,
    /// Nothing was written between the enclosing savepoint and this level, which therefore needs none of its own.
    shares_savepoint: bool,
}

impl OpenTransaction {
    pub(crate) fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }
}

impl Store {
    /// Runs `work` holding the write lock, and rolls it back if it fails or panics. Transactions nest.
    pub fn transaction<T, E: From<StoreError>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.run(None, work)
    }

    /// A transaction whose changes to records are one undo step. Inside another such transaction, it joins that step.
    pub fn undoable<T, E: From<StoreError>>(&self, step: &Step, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.run(Some(step), work)
    }

    /// A transaction that the enclosing step leaves out, so that undo keeps its changes: for bookkeeping.
    pub fn unrecorded<T, E: From<StoreError>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let recording = self.open.borrow_mut().recording.take();
        let result = self.transaction(work);
        self.open.borrow_mut().recording = recording;
        result
    }

    fn run<T, E: From<StoreError>>(&self, step: Option<&Step>, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let guard = RollbackOnDrop { store: self, depth: self.depth() };
        self.begin(step)?;
        let value = work()?;
        self.commit()?;
        drop(guard);
        Ok(value)
    }

    /// Opens a level, which [`Store::commit`] or [`Store::rollback`] must close.
    pub fn begin(&self, step: Option<&Step>) -> Result<(), StoreError> {
        let depth = self.depth();
        self.ensure_not_rolled_back()?;
        let (mut open, rows_written) = (self.open.borrow_mut(), self.rows_written());
        let shares_savepoint = depth > 1 && open.levels[depth - 1].rows_written == rows_written;
        if !shares_savepoint {
            self.execute(if depth == 0 { "BEGIN IMMEDIATE" } else { "SAVEPOINT level" }, [])?;
        }
        let mark = open.recording.as_ref().map(Recording::mark);
        open.levels.push(Level { mark, rows_written, shares_savepoint });
        if let (None, Some(step)) = (mark, step) {
            open.recording = Some(Recording::new(step.clone()));
        }
        Ok(())
    }

    /// For a read whose writes will be rolled back. It fails at once where another connection holds the write lock.
    pub fn begin_without_waiting(&self) -> Result<(), StoreError> {
        self.without_waiting(|| self.begin(None))
    }

    /// After a full disk, SQLite ends the transaction itself. What followed would be committed on its own.
    pub fn ensure_not_rolled_back(&self) -> Result<(), StoreError> {
        if self.depth() > 0 && self.connection().is_autocommit() {
            return Err(StoreError::Unwritable("a write failed, and its transaction was rolled back".to_owned()));
        }
        Ok(())
    }

    /// Closes the innermost level. If that fails, the level is rolled back.
    pub fn commit(&self) -> Result<(), StoreError> {
        let result = self.write_level();
        if result.is_err() {
            self.rollback();
            return result;
        }
        let mut open = self.open.borrow_mut();
        open.levels.pop();
        if open.levels.is_empty() {
            *open = OpenTransaction::default();
        }
        Ok(())
    }

    fn write_level(&self) -> Result<(), StoreError> {
        let finished = {
            let mut open = self.open.borrow_mut();
            if matches!(open.levels.last(), Some(Level { mark: None, .. })) { open.recording.take() } else { None }
        };
        if let Some(recording) = finished.filter(|_| !self.connection().is_autocommit()) {
            self.keep_step(recording)?;
        }
        if self.open.borrow().levels.last().is_some_and(|level| level.shares_savepoint) {
            return self.ensure_not_rolled_back();
        }
        if self.depth() == 1 && self.is_detached() {
            return Err(StoreError::Replaced);
        }
        if self.depth() == 1 && !self.connection().is_autocommit() {
            for model in &self.open.borrow().written_models {
                let sql =
                    "INSERT INTO model_revisions VALUES (?1, 1) ON CONFLICT DO UPDATE SET revision = revision + 1";
                self.execute(sql, [model])?;
            }
        }
        self.execute(if self.depth() == 1 { "COMMIT" } else { "RELEASE level" }, []).map(drop)
    }

    /// Discards the innermost level.
    pub fn rollback(&self) {
        let mut open = self.open.borrow_mut();
        let Some(Level { mark, shares_savepoint, .. }) = open.levels.pop() else { return };
        match (mark, &mut open.recording) {
            (Some(mark), Some(recording)) => recording.rewind(mark),
            _ => open.recording = None,
        }
        open.known.clear();
        let sql = if open.levels.is_empty() {
            open.written_models.clear();
            "ROLLBACK"
        } else if shares_savepoint {
            "ROLLBACK TO level"
        } else {
            "ROLLBACK TO level; RELEASE level"
        };
        // This fails only where SQLite has rolled everything back already.
        let _ = self.connection().execute_batch(sql);
    }

    /// Makes the several statements of one read see the same state.
    pub(crate) fn consistently<T>(&self, read: impl FnOnce() -> Result<T, StoreError>) -> Result<T, StoreError> {
        if !self.connection().is_autocommit() {
            return read();
        }
        self.execute("BEGIN DEFERRED", [])?;
        let result = read();
        self.execute("COMMIT", [])?;
        result
    }

    /// How many levels are open.
    pub fn depth(&self) -> usize {
        self.open.borrow().levels.len()
    }
}

struct RollbackOnDrop<'a> {
    store: &'a Store,
    depth: usize,
}

impl Drop for RollbackOnDrop<'_> {
    fn drop(&mut self) {
        while self.store.depth() > self.depth {
            self.store.rollback();
        }
    }
}
