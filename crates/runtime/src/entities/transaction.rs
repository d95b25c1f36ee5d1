//! Whether a script may write, and when what it changed reaches the store.

use std::rc::Rc;

use greenroom_script::budget;

use super::Entity;
use crate::Result;
use crate::{Failure, Request};

/// The transaction that the running script would have on a server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transaction {
    /// A chain opens none.
    Absent,
    /// That of a `transactional` action-script.
    Open,
    /// The same after a refused write. It is rolled back, even if the script catches the exception.
    Failed,
    /// That of the Java which a stand-in replaces, or of an import.
    Assumed,
}

impl Transaction {
    /// Whether it is the application's own script that writes.
    pub(super) fn is_scripted(self) -> bool {
        matches!(self, Self::Open | Self::Failed)
    }
}

impl Request<'_> {
    pub(crate) fn with_transaction<T>(&self, transaction: Transaction, work: impl FnOnce() -> T) -> T {
        let outer = self.transaction.replace(transaction);
        let result = work();
        self.transaction.set(outer);
        result
    }

    /// Runs a script that has no transaction. What it changes on stored records waits for the request's next flush.
    pub(crate) fn without_transaction<T>(&self, script: impl FnOnce() -> T) -> T {
        let result = self.with_transaction(Transaction::Absent, script);
        let is_changed = self.session.loaded().iter().any(|entity| entity.is_changed());
        self.session.is_unflushed.set(is_changed || !self.session.removals.borrow().is_empty());
        result
    }

    /// Runs a `transactional` script, then commits if `commits` says so of its result.
    pub(crate) fn transactional<T>(&self, script: impl FnOnce() -> T, commits: impl Fn(&T) -> bool) -> Result<T> {
        let mut ended = None;
        let committed = self.atomically(|| {
            self.with_transaction(Transaction::Open, || {
                let result = script();
                if commits(&result) && self.transaction.get() == Transaction::Open {
                    return self.flush_all().map(|()| result);
                }
                ended = Some(result);
                Err(Failure::Rejected("rolled back".to_owned()))
            })
        });
        self.session.is_unflushed.set(false);
        ended.map_or(committed, Ok)
    }

    /// A repository's `save`, which also flushes the other stored entities that were changed.
    pub(crate) fn save_and_flush(&self, entity: &Rc<Entity>) -> Result<()> {
        self.in_transaction("save", || {
            self.save_entity(entity)?;
            self.flush_dirty()
        })
    }

    pub(crate) fn flush(&self) -> Result<()> {
        self.in_transaction("flush", || self.flush_all())
    }

    /// Inside its transaction, an action-script's query sees what the script has changed.
    pub(crate) fn flush_before_query(&self) -> Result<()> {
        if self.transaction.get().is_scripted() { self.in_transaction("flush", || self.flush_dirty()) } else { Ok(()) }
    }

    pub(super) fn in_transaction(&self, method: &str, write: impl FnOnce() -> Result<()>) -> Result<()> {
        let transaction = self.transaction.get();
        if transaction == Transaction::Absent {
            return Err(Failure::Thrown(format!(
                "`{method}` needs a transaction, which only an action-script with `transactional=\"true\"` has"
            )));
        }
        budget::timed(write).inspect_err(|_| {
            if transaction.is_scripted() {
                self.transaction.set(Transaction::Failed);
            }
        })
    }
}
