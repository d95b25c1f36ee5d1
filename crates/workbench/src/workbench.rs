//! An open workspace, shared by every thread of a process.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use greenroom_actions::Batch;
use greenroom_source::Severity;
use jiff::Timestamp;
use parking_lot::{Mutex, RwLock};
use serde_json::Value;

use crate::activity::Log;
use crate::events::Bus;
use crate::forms::OpenForms;
use crate::stores::{Stores, recognise};
use crate::workspace::Change;
use crate::{ActionError, Caller, Event, Snapshot, Subscription, built_in_actions};

#[derive(Clone, Debug)]
pub struct Options {
    pub workspace: PathBuf,
    /// By default, `.greenroom/store.sqlite` in the workspace.
    pub store: Option<PathBuf>,
    /// Stops the clock.
    pub now: Option<Timestamp>,
}

impl Options {
    pub fn new(workspace: impl Into<PathBuf>) -> Self {
        Self { workspace: workspace.into(), store: None, now: None }
    }
}

/// Its methods block, and any thread may call them: each call has its own snapshot and its own connection to the store,
/// so long work holds up no read.
#[derive(Clone)]
pub struct Workbench(Arc<Shared>);

struct Shared {
    root: PathBuf,
    now: Option<Timestamp>,
    snapshot: RwLock<Arc<Snapshot>>,
    /// Held through a reload, so that a slower one cannot overwrite a newer.
    reloading: Mutex<()>,
    stores: Stores,
    forms: OpenForms,
    log: Log,
    bus: Bus,
    watch_failure: OnceLock<String>,
}

impl Workbench {
    /// Fails only for want of a folder: whatever is wrong inside it is a diagnostic.
    pub fn open(options: Options) -> Result<Self, ActionError> {
        ActionError::recognise_with(recognise);
        let root = workspace_root(&options.workspace)?;
        let stores = Stores::new(&root, options.store.as_deref());
        let snapshot = Snapshot::load(&root, built_in_actions()?, &stores);
        Ok(Self(Arc::new(Shared {
            root,
            now: options.now,
            snapshot: RwLock::new(Arc::new(snapshot)),
            reloading: Mutex::new(()),
            log: Log::beside(stores.path()),
            stores,
            forms: OpenForms::default(),
            bus: Bus::default(),
            watch_failure: OnceLock::new(),
        })))
    }

    pub fn root(&self) -> &Path {
        &self.0.root
    }

    pub fn execute(&self, caller: &Caller, id: &str, params: Value) -> Result<Value, ActionError> {
        self.call(caller, |cx| cx.execute(id, params).inspect(|result| cx.note_outcome(id, result)))
    }

    /// Runs a JSON list of `{action, params, as}` in one transaction, and returns the results in order.
    pub fn execute_batch(&self, caller: &Caller, steps: Value) -> Result<Vec<Value>, ActionError> {
        let batch = Batch::read(steps)?;
        self.call(caller, |cx| cx.execute_batch(&batch))
    }

    /// The listener runs on whichever thread causes the event.
    pub fn subscribe(&self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Subscription {
        self.0.bus.subscribe(Arc::new(listener))
    }

    /// For a process that is about to end: closes the store, and leaves the memory for the system to take back.
    pub fn leave(self) {
        if !self.flush_log(false) {
            // Opening the store shows that it is there, and that no link stands beside it.
            self.0.stores.if_there(|_| Ok(self.0.log.hand_over().is_ok()));
        }
        self.0.stores.close();
        std::mem::forget(self);
    }

    pub(crate) fn stores(&self) -> &Stores {
        &self.0.stores
    }

    pub(crate) fn forms(&self) -> &OpenForms {
        &self.0.forms
    }

    pub(crate) fn log(&self) -> &Log {
        &self.0.log
    }

    pub(crate) fn watch_failure(&self) -> &OnceLock<String> {
        &self.0.watch_failure
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.0.snapshot.read())
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.0.now.unwrap_or_else(Timestamp::now)
    }

    pub(crate) fn emit(&self, event: &Event) {
        self.0.bus.emit(event);
    }

    /// For an event that is costly to make, which a command has no one to tell.
    pub(crate) fn emit_with(&self, event: impl FnOnce() -> Event) {
        if self.0.bus.has_listeners() {
            self.emit(&event());
        }
    }

    pub(crate) fn reload(&self, change: Change<'_>) -> Arc<Snapshot> {
        let start = Instant::now();
        let turn = self.0.reloading.lock();
        let previous = self.snapshot();
        let next = Arc::new(previous.after(change, matches!(change, Change::Store).then_some(self.stores())));
        *self.0.snapshot.write() = Arc::clone(&next);
        drop(turn);
        if self.0.bus.has_listeners() {
            self.announce(&previous, &next, start);
        }
        next
    }

    fn announce(&self, previous: &Snapshot, next: &Snapshot, start: Instant) {
        let files = next.changed_since(previous);
        if files.is_empty() && next.application.is_same(&previous.application) {
            return;
        }
        self.emit(&Event::Reloading);
        let (errors, warnings) = (next.count(Severity::Error), next.count(Severity::Warning));
        self.emit(&Event::Reloaded { files, errors, warnings, duration_ms: start.elapsed().as_secs_f64() * 1000.0 });
        if crate::skill_ui::differs(previous, next) {
            self.emit(&Event::ActionsChanged);
        }
    }
}

/// The folder itself, or the one that holds the `greenroom.yaml` that was named.
fn workspace_root(path: &Path) -> Result<PathBuf, ActionError> {
    let missing = |reason: String| {
        let way_out = "name a workspace or an Axelor checkout, or make one with `greenroom init`";
        ActionError::new("no_workspace", format!("{} cannot be opened: {reason}; {way_out}", path.display()))
    };
    let mut root = dunce::canonicalize(path).map_err(|error| missing(error.to_string()))?;
    if root.is_file() && root.file_stem().is_some_and(|stem| stem == "greenroom") {
        root.pop();
    }
    if root.is_dir() { Ok(root) } else { Err(missing("it is not a folder".to_owned())) }
}
