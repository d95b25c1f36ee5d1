//! What an open workspace tells its subscribers.

use std::sync::{Arc, Weak};

use greenroom_actions::{ActionRan, ActionStarted};
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Files have changed and are being checked. `reloaded` follows.
    Reloading,
    Reloaded {
        /// Those that were added, changed or removed, named from the workspace.
        files: Vec<String>,
        errors: usize,
        warnings: usize,
        duration_ms: f64,
    },
    /// This process or another may have written to the store.
    StoreChanged,
    /// The records of these models, named in full, may look different now.
    RecordsChanged {
        models: Vec<String>,
    },
    Progress {
        action: String,
        label: String,
        done: u64,
        total: Option<u64>,
    },
    /// A save started these outside any run, whose result would have listed them.
    WorkflowsStarted {
        /// The first few.
        runs: Vec<greenroom_workflows::WorkflowRun>,
        total: usize,
    },
    /// Actions or commands have come, gone or changed.
    ActionsChanged,
    ActivityLogged,
    ChatChanged,
    /// The system does not report changes to files, which are polled from now on.
    WatchFailed {
        message: String,
    },
    #[serde(rename = "actions/execute")]
    Execute(ActionStarted),
    #[serde(rename = "actions/ran")]
    Ran(ActionRan),
}

type Listener = dyn Fn(&Event) + Send + Sync;

/// Its listener is called until this is dropped.
#[must_use = "dropping a subscription ends it"]
pub struct Subscription {
    _listener: Arc<Listener>,
}

#[derive(Default)]
pub(crate) struct Bus {
    listeners: Mutex<Vec<Weak<Listener>>>,
}

impl Bus {
    pub(crate) fn subscribe(&self, listener: Arc<Listener>) -> Subscription {
        let mut listeners = self.listeners.lock();
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Arc::downgrade(&listener));
        Subscription { _listener: listener }
    }

    pub(crate) fn has_listeners(&self) -> bool {
        self.listeners.lock().iter().any(|listener| listener.strong_count() > 0)
    }

    pub(crate) fn emit(&self, event: &Event) {
        // Called with the lock released, so that a listener may call an action.
        let listeners: Vec<_> = self.listeners.lock().iter().filter_map(Weak::upgrade).collect();
        for listener in listeners {
            listener(event);
        }
    }
}
