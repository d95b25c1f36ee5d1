//! Transactions, each a level of the store's own, and the threads that have theirs.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::Model;
use greenroom_store::StoredRow;
use greenroom_values::{Error, Runtime, Value, budget};
use rustc_hash::FxHashMap;

use super::{Entity, State};
use crate::{Failure, Request, Result};

/// `jakarta.transaction.Status`.
const COMMITTED: i32 = 3;
const ROLLED_BACK: i32 = 4;

/// What code may write without opening a transaction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transaction {
    /// Nothing, as on a server.
    Absent,
    /// What it saves, at once: a stand-in or an import, in the place of Java that would have opened one.
    Assumed,
}

pub(super) struct Open {
    /// The store's depth, and the number of the ledger's writes, before it began.
    depth: usize,
    earlier_writes: usize,
    outer: Transaction,
    /// A write was refused. It is rolled back, even if code catches the exception.
    is_doomed: bool,
    /// Each a `jakarta.transaction.Synchronization`.
    callbacks: Vec<Value>,
    /// What other threads have committed meanwhile. SQLite has one writer, so it is written again after a rollback.
    survivors: Vec<(Arc<Model>, i64, Option<StoredRow>)>,
    /// The rows that its flushes replaced, by root model and id. None for a record that it created.
    committed: FxHashMap<(String, i64), Option<Rc<StoredRow>>>,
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
        self.with_transaction(Transaction::Absent, script)
    }

    /// Whether it is a stand-in that writes, which need not know the rules of Hibernate.
    pub(crate) fn is_lenient(&self) -> bool {
        self.transaction.get() == Transaction::Assumed
    }

    pub(crate) fn is_in_transaction(&self) -> bool {
        self.session.open.borrow().is_some()
    }

    pub(crate) fn is_doomed(&self) -> bool {
        self.session.open.borrow().as_ref().is_some_and(|open| open.is_doomed)
    }

    pub(crate) fn doom(&self) {
        self.session.open.borrow_mut().iter_mut().for_each(|open| open.is_doomed = true);
    }

    pub(crate) fn call_at_completion(&self, callback: Value) -> Result<()> {
        let added = self.session.open.borrow_mut().as_mut().map(|open| open.callbacks.push(callback));
        added.ok_or_else(|| self.thrown("IllegalStateException", "No transaction is active"))
    }

    pub(crate) fn begin(&self) -> Result<()> {
        if self.is_in_transaction() {
            return Err(self.thrown("IllegalStateException", "Transaction already active"));
        }
        let (depth, earlier_writes) = (self.setting.store.depth(), self.ledger.borrow().writes.len());
        self.setting.store.begin(None)?;
        let outer = self.transaction.replace(Transaction::Absent);
        let (callbacks, survivors, committed) = Default::default();
        let open = Open { depth, earlier_writes, outer, is_doomed: false, callbacks, survivors, committed };
        self.session.open.replace(Some(open));
        Ok(())
    }

    pub(super) fn keep_committed_row(&self, entity: &Entity, row: Option<&Rc<StoredRow>>) {
        if let Some((open, id)) = self.session.open.borrow_mut().as_mut().zip(entity.id()) {
            open.committed.entry((entity.model.root.clone(), id)).or_insert_with(|| row.cloned());
        }
    }

    /// The record as another connection reads it, without what the open transaction has written. It is detached.
    pub(crate) fn committed_value(&self, model: &Arc<Model>, id: i64) -> Result<Value> {
        let open = self.session.open.borrow();
        let row = match open.as_ref().and_then(|open| open.committed.get(&(model.root.clone(), id))) {
            Some(kept) => kept.clone(),
            None => {
                let ledger = self.ledger.borrow();
                let own = open.as_ref().and_then(|open| ledger.writes.get(open.earlier_writes..)).unwrap_or_default();
                let is_of_model = |name: &str| self.application().model(name).is_some_and(|it| it.root == model.root);
                if own.iter().any(|write| write.id == id && is_of_model(&write.model)) {
                    return Err(Failure::unsupported(
                        "a second entity manager reads a record that a statement changed",
                    ));
                }
                self.records().stored_row(model, id)?.map(Rc::new)
            }
        };
        let Some(row) = row else { return Ok(Value::Null) };
        let class = self.application().model(row.model()).unwrap_or(model);
        Ok(Entity::create(class, Some(id), State { row: Some(row), ..State::default() }).value())
    }

    /// Flushes every managed entity, saved or not. If that fails, it rolls back.
    pub(crate) fn commit(&self) -> Result<()> {
        if self.is_doomed() {
            return self.roll_back();
        }
        let callbacks = self.session.open.borrow().as_ref().map(|open| open.callbacks.clone());
        let callbacks = callbacks.ok_or_else(|| self.thrown("IllegalStateException", "No transaction is active"))?;
        let flushed = budget::timed(|| self.flush_for_commit());
        if let Err(failure) = flushed.and_then(|()| self.call_back(&callbacks, "beforeCompletion", &[])) {
            self.give_up(&failure)?;
            return Err(failure);
        }
        let Some(open) = self.session.open.take() else { return Ok(()) };
        self.transaction.set(open.outer);
        self.setting.store.commit()?;
        self.outlive_waiting_threads(&open)?;
        self.call_back(&open.callbacks, "afterCompletion", &[COMMITTED.into()])
    }

    /// Detaches every entity, and leaves its fields as they are.
    pub(crate) fn roll_back(&self) -> Result<()> {
        let callbacks = self.discard()?;
        self.call_back(&callbacks, "afterCompletion", &[ROLLED_BACK.into()])
    }

    /// Rolls back after a failure. No more code runs after one that a server would not have.
    fn give_up(&self, failure: &Failure) -> Result<()> {
        if matches!(failure, Failure::Thrown(_) | Failure::Refused(_)) { self.roll_back() } else { self.abandon() }
    }

    /// Rolls back, if a transaction is open, and runs no code.
    pub(crate) fn abandon(&self) -> Result<()> {
        self.discard().map(drop)
    }

    fn discard(&self) -> Result<Vec<Value>> {
        let Some(open) = self.session.open.take() else { return Ok(Vec::new()) };
        let store = self.setting.store;
        while store.depth() > open.depth {
            store.rollback();
        }
        self.transaction.set(open.outer);
        self.ledger.borrow_mut().writes.truncate(open.earlier_writes);
        self.session.clear();
        for (model, id, row) in &open.survivors {
            let writes = store.transaction(|| self.records().restore_row(model, *id, row.as_ref()))?;
            self.ledger.borrow_mut().writes.extend(writes);
        }
        Ok(open.callbacks)
    }

    fn call_back(&self, callbacks: &[Value], method: &str, arguments: &[Value]) -> Result<()> {
        callbacks.iter().try_for_each(|it| self.java(|machine| machine.call(it, method, arguments)).map(drop))
    }

    fn outlive_waiting_threads(&self, committed: &Open) -> Result<()> {
        let writes = self.ledger.borrow().writes.get(committed.earlier_writes..).unwrap_or_default().to_vec();
        for open in self.session.waiting.borrow_mut().iter_mut().filter_map(|(_, open)| open.as_mut()) {
            for write in &writes {
                let model = self.model(&write.model)?;
                open.survivors.push((model.clone(), write.id, self.records().stored_row(model, write.id)?));
            }
        }
        Ok(())
    }

    /// Runs another thread's task at once, with a context and a transaction of its own.
    pub(crate) fn in_new_thread<T>(&self, task: impl FnOnce() -> T) -> Result<T> {
        let session = &self.session;
        session.waiting.borrow_mut().push((session.replace_unit(Rc::default()), session.open.take()));
        let result = self.without_transaction(|| {
            let result = task();
            self.abandon().map(|()| result)
        });
        let waiting = session.waiting.borrow_mut().pop();
        if let Some((unit, open)) = waiting {
            session.replace_unit(unit);
            session.open.replace(open);
        }
        result
    }

    /// Runs an import that Java has started. Its rows have their own entities, ledger and transactions, as any import's
    /// do, and are rolled back with the transaction that is open.
    pub(crate) fn apart<T>(&self, import: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_in_transaction() {
            self.flush()?;
        }
        let (unit, open) = (self.session.replace_unit(Rc::default()), self.session.open.take());
        let (ledger, running) = (self.ledger.take(), self.scripts_running.replace(0));
        let result = self.with_transaction(Transaction::Assumed, import);
        self.session.replace_unit(unit);
        self.session.open.replace(open);
        self.ledger.replace(ledger);
        self.scripts_running.set(running);
        result
    }

    /// Runs `work` in the open transaction, or else in one of its own, which commits if `commits` says so of the result.
    pub(crate) fn transactional<T>(&self, work: impl FnOnce() -> T, commits: impl Fn(&T) -> bool) -> Result<T> {
        if self.is_in_transaction() {
            return Ok(work());
        }
        self.begin()?;
        let result = work();
        // The work may have ended it by hand.
        if self.is_in_transaction() && commits(&result) { self.commit() } else { self.roll_back() }.map(|()| result)
    }

    /// As `JPA.runInTransaction`: any failure rolls it back.
    pub(crate) fn in_transaction<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_in_transaction() {
            return work();
        }
        self.begin()?;
        match work() {
            Ok(value) if self.is_in_transaction() => self.commit().map(|()| value),
            Ok(value) => Ok(value),
            Err(failure) => self.give_up(&failure).and(Err(failure)),
        }
    }

    /// Runs one of the entity manager's writes.
    pub(crate) fn writing<T>(&self, method: &str, write: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_in_transaction() {
            return budget::timed(write).inspect_err(|_| self.doom());
        }
        if self.is_lenient() {
            return self.atomically(|| budget::timed(write));
        }
        let message = format!(
            "`{method}` needs a transaction, which only an action-script with `transactional=\"true\"` or a `@Transactional` method has"
        );
        Err(self.thrown("TransactionRequiredException", message))
    }

    /// All of `work` is stored, or none of it; the ledger lists only what was. An open transaction sees to that itself.
    pub(crate) fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_in_transaction() {
            return work();
        }
        let earlier = self.ledger.borrow().writes.len();
        let closed = || {
            let result = work();
            self.abandon().and(result)
        };
        self.setting.store.transaction(closed).inspect_err(|_| {
            self.ledger.borrow_mut().writes.truncate(earlier);
            self.session.clear();
        })
    }

    /// A failure that Java catches as the exception of this simple name.
    pub(crate) fn thrown(&self, exception: &str, message: impl Into<String>) -> Failure {
        self.failure_of(Error::throws(exception, message))
    }
}
