//! What an action's handler is given.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_actions::{ActionStarted, Batch, Calls, Host};
use greenroom_source::Diagnostic;
use jiff::ZonedDateTime;
use serde_json::Value;

use crate::workspace::Change;
use crate::{ActionError, Caller, Event, Snapshot, Workbench};

/// Lasts for one call from outside, and sees one snapshot and one instant throughout.
pub(crate) struct Context {
    workbench: Workbench,
    snapshot: Arc<Snapshot>,
    caller: Caller,
    now: ZonedDateTime,
    calls: Calls,
    started: OnceCell<ActionStarted>,
}

impl Context {
    pub(crate) fn new(workbench: Workbench, caller: Caller) -> Self {
        let snapshot = workbench.snapshot();
        let now = workbench.now().to_zoned_datetime(snapshot.settings.timezone.clone());
        let calls = Calls::new(caller.context.clone());
        Self { workbench, snapshot, caller, now, calls, started: OnceCell::new() }
    }

    pub(crate) fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub(crate) fn caller(&self) -> &Caller {
        &self.caller
    }

    /// In the workspace's time zone.
    pub(crate) fn now(&self) -> ZonedDateTime {
        self.now.clone()
    }

    /// Calls another action, inside this one's transaction if it has one.
    pub(crate) fn execute(&self, id: &str, params: Value) -> Result<Value, ActionError> {
        self.snapshot.actions.execute(self, id, params)
    }

    pub(crate) fn execute_batch(&self, batch: &Batch) -> Result<Vec<Value>, ActionError> {
        self.snapshot.actions.execute_batch(self, batch)
    }

    pub(crate) fn progress(&self, label: &str, done: u64, total: Option<u64>) {
        let action = self.started.get().and_then(|started| started.action_id.clone()).unwrap_or_default();
        self.workbench.emit(&Event::Progress { action, label: label.to_owned(), done, total });
    }

    /// Takes in files that the handler has written, without waiting for the watcher. This context keeps its snapshot.
    pub(crate) fn reload(&self, written: &[PathBuf]) -> Arc<Snapshot> {
        self.workbench.reload(Change::Touched(written))
    }

    /// The diagnostics that a file would have if it held this text. `file` is absolute, or relative to the workspace.
    pub(crate) fn check_draft(&self, file: impl AsRef<Path>, text: &str) -> Vec<Diagnostic> {
        self.snapshot.check_draft(&self.snapshot.root.join(file), text)
    }

    pub(crate) fn finish(self) {}
}

impl Host for Context {
    fn calls(&self) -> &Calls {
        &self.calls
    }

    fn transaction<T>(&self, _label: &str, body: impl FnOnce() -> Result<T, ActionError>) -> Result<T, ActionError> {
        body()
    }

    fn started(&self, started: ActionStarted) {
        self.started.get_or_init(|| started);
    }
}
