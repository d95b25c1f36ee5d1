//! The entry point through which every channel calls the actions.

use std::path::Path;
use std::sync::Arc;

use greenroom_actions::{ActionError, ActionId, Batch, Output};
use greenroom_project::{Caller, Event, Options, Project, Subscription};
use serde::Serialize;
use serde_json::Value;

use crate::activity::Log;
use crate::features::features;
use crate::revisions::Revisions;

/// Its methods block, and any thread may call them: each call has its own snapshot and its own connection to the store,
/// so long work holds up no read.
#[derive(Clone)]
pub struct Workbench {
    pub(crate) project: Project,
    pub(crate) log: Arc<Log>,
    pub(crate) revisions: Arc<Revisions>,
}

impl Workbench {
    /// Fails only if the folder is missing: any problem inside it is a diagnostic.
    pub fn open(options: Options) -> Result<Self, ActionError> {
        let project = Project::open(options, features()?)?;
        Ok(Self { log: Arc::new(Log::beside(project.stores().path())), revisions: Arc::default(), project })
    }

    pub fn root(&self) -> &Path {
        self.project.root()
    }

    /// The listener runs on whichever thread causes the event.
    pub fn subscribe(&self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Subscription {
        self.project.subscribe(listener)
    }

    /// Runs an action from Rust.
    pub fn call<P: Serialize, R: 'static>(
        &self,
        caller: &Caller,
        action: ActionId<P, R>,
        params: &P,
    ) -> Result<R, ActionError> {
        self.output(caller, action.id, serde_json::to_value(params)?)?.into_result(action)
    }

    /// Runs an action that was named in JSON.
    pub fn execute(&self, caller: &Caller, id: &str, params: Value) -> Result<Value, ActionError> {
        Ok(self.output(caller, id, params)?.json)
    }

    fn output(&self, caller: &Caller, id: &str, params: Value) -> Result<Output, ActionError> {
        self.in_context(caller, |cx| {
            cx.snapshot().actions.output(cx, id, params).inspect(|output| cx.note_outcome(id, &output.json))
        })
    }

    /// Runs a JSON list of `{action, params, as}` in one transaction, and returns the results in order.
    pub fn execute_batch(&self, caller: &Caller, steps: Value) -> Result<Vec<Value>, ActionError> {
        let batch = Batch::read(steps)?;
        self.in_context(caller, |cx| cx.execute_batch(&batch))
    }

    /// For a process that is about to end: closes the store, and leaves the memory for the system to take back.
    pub fn leave(self) {
        if !self.flush_log(false) {
            // Opening the store shows that it is there, and that no link is next to it.
            self.project.stores().if_there(|_| Ok(self.log.hand_over().is_ok()));
        }
        self.project.stores().close();
        std::mem::forget(self);
    }
}
