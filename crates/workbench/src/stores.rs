//! Connections to the workspace's store: one for each call that is running, kept for the next.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_store::{Store, StoreError};
use parking_lot::Mutex;

use crate::ActionError;

pub(crate) struct Stores {
    path: PathBuf,
    /// Whether the store lies in a folder of its own, which git should ignore.
    in_own_folder: bool,
    idle: Mutex<Vec<Store>>,
}

impl Stores {
    pub(crate) fn new(root: &Path, path: Option<&Path>) -> Self {
        let given = path.map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        Self {
            in_own_folder: given.is_none(),
            path: given.unwrap_or_else(|| root.join(".greenroom/store.sqlite")),
            idle: Mutex::default(),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Creates the store if need be.
    pub(crate) fn take(&self) -> Result<Store, ActionError> {
        let existed = self.exists();
        if let Some(store) = self.idle.lock().pop() {
            return Ok(store);
        }
        let store = Store::open(&self.path).map_err(|error| store_error(&error))?;
        if self.in_own_folder && !existed {
            // Only a convenience: the store works without it.
            fs::write(self.path.with_file_name(".gitignore"), "*\n").ok();
        }
        Ok(store)
    }

    pub(crate) fn give_back(&self, store: Store) {
        self.idle.lock().push(store);
    }

    /// For work that is not worth a new store, nor an error: whichever call needs the store will say what is wrong.
    pub(crate) fn if_there<T>(&self, work: impl FnOnce(&Store) -> Result<T, StoreError>) -> Option<T> {
        let store = self.exists().then(|| self.take().ok())??;
        let result = work(&store).ok();
        self.give_back(store);
        result
    }

    /// Closes the idle connections, which folds the write-ahead log into the file.
    pub(crate) fn close(&self) {
        self.idle.lock().clear();
    }

    /// Connections to a file that was deleted would go on writing to nowhere, so they are dropped.
    pub(crate) fn exists(&self) -> bool {
        let exists = self.path.exists();
        if !exists {
            self.close();
        }
        exists
    }
}

pub(crate) fn store_error(error: &StoreError) -> ActionError {
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    ActionError::new(error.code(), format!("{error}{help}"))
}
