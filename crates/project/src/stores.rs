//! Connections to the workspace's store: one for each call that is running, kept for the next.

use std::path::{Path, PathBuf};

use greenroom_actions::{ActionError, Output, Work};
use greenroom_store::{Store, StoreError};
use parking_lot::Mutex;

use crate::{Context, private, store_error};

const FILE: &str = "store.sqlite";

pub struct Stores {
    path: PathBuf,
    /// The workspace, unless the store was named to lie elsewhere.
    within: Option<PathBuf>,
    idle: Mutex<Vec<Store>>,
}

impl Stores {
    pub(crate) fn new(root: &Path, path: Option<&Path>) -> Self {
        let given = path.map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        Self {
            within: given.is_none().then(|| root.to_owned()),
            path: given.unwrap_or_else(|| root.join(private::FOLDER).join(FILE)),
            idle: Mutex::default(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Creates the store if need be.
    pub fn take(&self) -> Result<Store, ActionError> {
        let mut idle = self.idle.lock();
        idle.retain(|store| !store.is_detached());
        if let Some(store) = idle.pop() {
            return Ok(store);
        }
        drop(idle);
        let existed = self.exists();
        let store = self.open()?;
        if let Some(root) = self.within.as_ref().filter(|_| !existed) {
            // For its `.gitignore`, which is only a convenience: the store works without it.
            private::folder(root, "").ok();
        }
        Ok(store)
    }

    /// A connection that is not shared with the calls.
    pub fn open(&self) -> Result<Store, ActionError> {
        if let Some(root) = &self.within {
            private::refuse_linked_store(root, FILE)?;
        }
        Store::open(&self.path).map_err(|error| store_error(&error))
    }

    pub fn give_back(&self, store: Store) {
        self.idle.lock().push(store);
    }

    /// For work that is not worth a new store, nor an error: whichever call needs the store will say what is wrong.
    pub fn if_there<T>(&self, work: impl FnOnce(&Store) -> Result<T, StoreError>) -> Option<T> {
        let store = self.exists().then(|| self.take().ok())??;
        let result = work(&store).ok();
        self.give_back(store);
        result
    }

    /// Closes the idle connections, which folds the write-ahead log into the file.
    pub fn close(&self) {
        self.idle.lock().clear();
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }
}

/// A read that needs a transaction, to roll back what a script stores, runs on a copy while a writer holds the lock.
pub fn never_waiting(cx: &Context, read: Work<Context>) -> Result<Output, ActionError> {
    match read(cx) {
        Err(error) if error.code == StoreError::Locked.code() && cx.has_opened_store() => {
            read(&cx.with_store(cx.store()?.duplicate()?))
        }
        result => result,
    }
}
