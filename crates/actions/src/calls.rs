use std::cell::{Cell, RefCell};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{ActionError, ActionKind, ActionRan, ActionStarted, Effect, RanStatus};

const MAX_DEPTH: usize = 32;

/// What handlers are given, for one call from outside and all that it calls in turn.
pub trait Host {
    fn calls(&self) -> &Calls;

    /// Runs `body` as one undo step, and keeps nothing of it if it fails. Never called inside itself.
    fn transaction<T>(&self, label: &str, body: impl FnOnce() -> Result<T, ActionError>) -> Result<T, ActionError>;

    /// Called for the outermost call only.
    fn started(&self, started: ActionStarted);
}

/// Where in the window an action was asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct ViewContext {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selection: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doc_id: Option<String>,
}

impl ViewContext {
    pub fn over(self, base: Self) -> Self {
        Self {
            view_id: self.view_id.or(base.view_id),
            selection: self.selection.or(base.selection),
            doc_id: self.doc_id.or(base.doc_id),
        }
    }
}

/// The actions that are running for a host, and those that have run.
#[derive(Default)]
pub struct Calls {
    running: RefCell<Vec<Effect>>,
    pub(crate) outermost: RefCell<String>,
    context: RefCell<ViewContext>,
    in_transaction: Cell<bool>,
    /// The first failure inside the open transaction, which no handler can swallow.
    failure: RefCell<Option<ActionError>>,
    ran: RefCell<Vec<ActionRan>>,
}

impl Calls {
    pub fn new(context: ViewContext) -> Self {
        Self { context: RefCell::new(context), ..Self::default() }
    }

    pub fn context(&self) -> ViewContext {
        self.context.borrow().clone()
    }

    /// The id of the action that was called from outside; empty for a batch.
    pub fn outermost(&self) -> String {
        self.outermost.borrow().clone()
    }

    /// Runs `body` with these parts of the context replaced.
    pub fn overriding<T>(&self, overrides: ViewContext, body: impl FnOnce() -> T) -> T {
        let outer = self.context.replace(overrides.over(self.context()));
        let result = body();
        self.context.replace(outer);
        result
    }

    /// Every action that has ended, in that order. Final only once the outermost call has returned.
    pub fn take_reports(&self) -> Vec<ActionRan> {
        self.ran.take()
    }

    /// For a trial that is rolled back: what it ran is reported only if it fails.
    pub fn trying<T>(&self, body: impl FnOnce() -> Result<T, ActionError>) -> Result<T, ActionError> {
        let first_report = self.ran.borrow().len();
        body().inspect(|_| self.ran.borrow_mut().truncate(first_report))
    }

    pub(crate) fn depth(&self) -> usize {
        self.running.borrow().len()
    }

    pub(crate) fn report(&self, ran: ActionRan) {
        self.ran.borrow_mut().push(ran);
    }

    /// Whether an action with this effect may be called from those that are running.
    pub(crate) fn admit(&self, id: &str, effect: Effect) -> Result<(), ActionError> {
        if self.depth() >= MAX_DEPTH {
            let message = format!("actions call each other more than {MAX_DEPTH} deep at `{id}`; does it call itself?");
            return Err(ActionError::new("too_deep", message));
        }
        if effect != Effect::Read && self.running.borrow().contains(&Effect::Read) {
            return Err(ActionError::new("write_in_read", format!("a read action cannot call `{id}`, which writes")));
        }
        if effect == Effect::Durable && self.in_transaction.get() {
            return Err(not_transactional(id));
        }
        Ok(())
    }

    pub(crate) fn running<T>(&self, effect: Effect, body: impl FnOnce() -> T) -> T {
        self.running.borrow_mut().push(effect);
        let result = body();
        self.running.borrow_mut().pop();
        result
    }
}

pub(crate) fn not_transactional(id: &str) -> ActionError {
    let message =
        format!("`{id}` cannot be rolled back, so it cannot be part of a batch or of another action; call it alone");
    ActionError::new("not_transactional", message)
}

/// Opens the host's transaction, or joins the one that is open.
pub(crate) fn in_transaction<T>(
    host: &impl Host,
    label: &str,
    body: impl FnOnce() -> Result<T, ActionError>,
) -> Result<T, ActionError> {
    let calls = host.calls();
    if calls.in_transaction.replace(true) {
        return body().inspect_err(|error| {
            calls.failure.borrow_mut().get_or_insert_with(|| error.clone());
        });
    }
    let first_report = calls.ran.borrow().len();
    let result = host.transaction(label, || {
        let result = body();
        let failure = calls.failure.take();
        result.and_then(|value| failure.map_or(Ok(value), Err))
    });
    calls.in_transaction.set(false);
    if result.is_err() {
        for ran in calls.ran.borrow_mut().iter_mut().skip(first_report) {
            if ran.status == RanStatus::Done && ran.kind == ActionKind::Action {
                ran.status = RanStatus::RolledBack;
            }
        }
    }
    result
}
