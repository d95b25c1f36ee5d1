//! What an action's handler is given.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use greenroom_access::{Actor, Users};
use greenroom_actions::{ActionError, ActionId, ActionStarted, Batch, Calls, Effect, Host};
use greenroom_application::Model;
use greenroom_runtime::Setting;
use greenroom_source::Diagnostic;
use greenroom_store::{Step, Store};
use greenroom_workflows::WorkflowRun;
use jiff::ZonedDateTime;
use serde::Serialize;
use serde_json::Value;

use crate::workspace::Change;
use crate::{Caller, Channel, Event, Project, Snapshot, store_error};

/// An import may start a workflow on each of its rows.
const MOST_ANNOUNCED_WORKFLOWS: usize = 20;

/// Lasts for one call from outside, and sees one snapshot and one instant throughout.
pub struct Context {
    call: Rc<Call>,
    caller: Caller,
    actor: OnceCell<Actor>,
    snapshot: Arc<Snapshot>,
    /// Whether the call holds the lock on the workspace's files.
    is_editing: bool,
    /// Used instead of the workspace's store.
    copy: Option<Rc<Store>>,
}

/// What stays the same whoever is acting.
pub struct Call {
    project: Project,
    now: ZonedDateTime,
    pub calls: Calls,
    /// Null until a call begins that belongs in the activity log.
    pub started: RefCell<Option<ActionStarted>>,
    pub outcome: RefCell<Option<String>>,
    /// What a server would have gone on to do in the actions called so far, each as a sentence.
    pub omissions: RefCell<Vec<String>>,
    /// Those that the actions called so far have started.
    workflows: RefCell<Vec<WorkflowRun>>,
    /// With how many rows it had written when this call took it.
    pub store: OnceCell<(Store, u64)>,
    /// How many of the rows written since were rolled back by [`Context::without_writing`].
    pub discarded: Cell<u64>,
}

impl Context {
    pub fn new(project: Project, caller: Caller) -> Self {
        let snapshot = project.snapshot();
        let now = project.now().to_zoned_datetime(snapshot.settings.timezone.clone());
        Self::at(project, snapshot, caller, now)
    }

    fn at(project: Project, snapshot: Arc<Snapshot>, caller: Caller, now: ZonedDateTime) -> Self {
        let calls = Calls::new(caller.context.clone());
        let call = Call {
            project,
            now,
            calls,
            started: RefCell::default(),
            outcome: RefCell::default(),
            omissions: RefCell::default(),
            workflows: RefCell::default(),
            store: OnceCell::new(),
            discarded: Cell::new(0),
        };
        Self { call: Rc::new(call), caller, actor: OnceCell::new(), snapshot, is_editing: false, copy: None }
    }

    /// The same call, transaction included, as someone else.
    pub fn acting_as(&self, user: &str, agent: Option<&str>) -> Self {
        let caller = Caller { user: Some(user.to_owned()), agent: agent.map(str::to_owned), ..self.caller.clone() };
        Self { caller, ..self.same_call() }
    }

    /// The same call, as the language model of the caller's chat.
    pub fn for_the_model(&self) -> Self {
        Self { caller: Caller { channel: Channel::Chat, ..self.caller.clone() }, ..self.same_call() }
    }

    /// A call of its own on a scenario's store and clock, which is neither logged nor announced.
    pub fn on_private_store(&self, store: Rc<Store>, caller: Caller, now: ZonedDateTime) -> Self {
        Self { copy: Some(store), ..Self::at(self.call.project.clone(), Arc::clone(&self.snapshot), caller, now) }
    }

    /// The same call once it holds the lock on the files, which it then finds as in `snapshot`.
    pub fn editing(&self, snapshot: Arc<Snapshot>) -> Self {
        Self { snapshot, is_editing: true, ..self.same_call() }
    }

    /// The same call, on a copy of the store.
    pub(crate) fn with_store(&self, copy: Store) -> Self {
        Self { copy: Some(Rc::new(copy)), ..self.same_call() }
    }

    fn same_call(&self) -> Self {
        Self {
            call: Rc::clone(&self.call),
            caller: self.caller.clone(),
            actor: OnceCell::new(),
            snapshot: Arc::clone(&self.snapshot),
            is_editing: self.is_editing,
            copy: self.copy.clone(),
        }
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub(crate) fn has_opened_store(&self) -> bool {
        self.call.store.get().is_some()
    }

    pub fn into_call(self) -> Option<Call> {
        Rc::into_inner(self.call)
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    /// The one `T` that the open workspace keeps between calls.
    pub fn state<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.call.project.state()
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    /// In the workspace's time zone.
    pub fn now(&self) -> ZonedDateTime {
        self.call.now.clone()
    }

    pub fn actor(&self) -> Result<&Actor, ActionError> {
        if let Some(actor) = self.actor.get() {
            return Ok(actor);
        }
        let (snapshot, Caller { user, agent, .. }) = (self.snapshot(), &self.caller);
        let starting = user.as_deref().map(|login| self.starting_users(login)).transpose()?.flatten();
        let users = starting.as_ref().unwrap_or(&snapshot.users);
        let actor = users.actor(user.as_deref(), &snapshot.agents, agent.as_deref());
        let mut actor = actor.map_err(|denial| ActionError::new("unknown_actor", denial))?;
        if self.caller.is_a_model() {
            actor = actor.under_policies(&snapshot.agents);
        }
        Ok(self.actor.get_or_init(|| actor))
    }

    /// The snapshot knows nothing of the rights in `data/` until a store has been given those records.
    fn starting_users(&self, login: &str) -> Result<Option<Users>, ActionError> {
        let snapshot = self.snapshot();
        let is_known = snapshot.users.get(login).is_some_and(|user| user.admin || !user.stored.permissions.is_empty());
        if is_known || !snapshot.declared_users.leaves_to_records(login) || !snapshot.may_start_with_user(login) {
            return Ok(None);
        }
        let unsaved = (!self.store_path().exists()).then(|| snapshot.seeded_store(&self.call.now)).transpose()?;
        Ok(Some(snapshot.users_for(unsaved.as_ref().map_or_else(|| self.store(), Ok)?, login, false)?))
    }

    /// Opens the store, which creates it and gives it the starting records if need be.
    pub fn store(&self) -> Result<&Store, ActionError> {
        if let Some(store) = self.copy.as_deref().or(self.call.store.get().map(|(store, _)| store)) {
            return Ok(store);
        }
        let store = self.call.project.stores().take()?;
        self.snapshot().seed(&store, &self.call.now)?;
        let written = store.rows_written();
        Ok(&self.call.store.get_or_init(|| (store, written)).0)
    }

    /// Why the files are polled instead of watched, if they are.
    pub fn watch_failure(&self) -> Option<&str> {
        self.call.project.watch_failure().get().map(String::as_str)
    }

    pub fn store_path(&self) -> &Path {
        self.call.project.stores().path()
    }

    /// For a request to the server as the acting user, on the workspace's store.
    pub fn setting(&self) -> Result<Setting<'_>, ActionError> {
        let (snapshot, actor) = (self.snapshot(), self.actor()?);
        Ok(Setting::new(&snapshot.application, &snapshot.stand_ins, self.store()?, actor, self.now()))
    }

    /// For a read that may reach a stand-in: whatever that stores does not stay, and is not announced.
    pub fn without_writing<T>(&self, look: impl FnOnce() -> T) -> Result<T, ActionError> {
        let store = self.store()?;
        store.begin_without_waiting()?;
        let before = store.rows_written();
        let seen = look();
        store.rollback();
        if self.copy.is_none() {
            self.call.discarded.set(self.call.discarded.get() + store.rows_written() - before);
        }
        Ok(seen)
    }

    /// Calls another action, inside this one's transaction if it has one.
    pub fn call<P: Serialize, R: 'static>(&self, action: ActionId<P, R>, params: &P) -> Result<R, ActionError> {
        self.snapshot().actions.call(self, action, params)
    }

    /// The same with parameters that someone else wrote, and that may not fit.
    pub fn call_with_json<P, R: 'static>(&self, action: ActionId<P, R>, params: Value) -> Result<R, ActionError> {
        self.snapshot().actions.output(self, action.id, params)?.into_result(action)
    }

    /// The same for an action that someone else named.
    pub fn execute(&self, id: &str, params: Value) -> Result<Value, ActionError> {
        self.snapshot().actions.execute(self, id, params)
    }

    pub fn execute_batch(&self, batch: &Batch) -> Result<Vec<Value>, ActionError> {
        self.snapshot().actions.execute_batch(self, batch)
    }

    /// Names this call in the activity log, where its action's title would say too little.
    pub fn relabel(&self, label: &str) {
        self.call.started.borrow_mut().iter_mut().for_each(|started| label.clone_into(&mut started.label));
    }

    /// Logs this call under the action or the tool that it carries.
    pub fn log_as(&self, id: &str) {
        self.call.started.borrow_mut().iter_mut().for_each(|started| started.action_id = Some(id.to_owned()));
    }

    /// Keeps for the activity log the status of a run, a submit or a proposal, such as `suspended`.
    pub fn note_outcome(&self, id: &str, result: &Value) {
        if self.snapshot().actions.get(id).is_ok_and(|action| action.effect == Effect::Durable) {
            let effect = result["effect"].as_str().filter(|effect| result["status"] == "done" && *effect != "changed");
            self.call.outcome.replace(effect.or(result["status"].as_str()).map(str::to_owned));
        } else if result["effect"] == "nothing_changed" && result["reasons"].is_array() {
            self.call.outcome.replace(Some("nothing_changed".to_owned()));
        }
    }

    /// Marks this call as incomplete, however deep in a batch or a skill's action the handler is.
    pub fn note_omissions(&self, reasons: impl IntoIterator<Item = String>) {
        let mut known = self.call.omissions.borrow_mut();
        for reason in reasons {
            if !known.contains(&reason) {
                known.push(reason);
            }
        }
    }

    pub fn take_omissions(&self) -> Vec<String> {
        self.call.omissions.take()
    }

    /// Once the step that started them has committed.
    pub fn announce_workflows(&self, mut runs: Vec<WorkflowRun>) {
        let total = runs.len();
        // Those that did not go through come first, so that they are the last to be cut off.
        runs.sort_by_cached_key(|run| run.omission().is_none());
        runs.truncate(MOST_ANNOUNCED_WORKFLOWS);
        self.note_omissions(runs.iter().filter_map(WorkflowRun::omission));
        self.call.workflows.borrow_mut().extend_from_slice(&runs);
        if total > 0 && self.copy.is_none() {
            self.announce(&Event::WorkflowsStarted { runs, total });
        }
    }

    pub fn take_workflows(&self) -> Vec<WorkflowRun> {
        self.call.workflows.take()
    }

    pub fn announce(&self, event: &Event) {
        self.call.project.emit(event);
    }

    pub fn progress(&self, label: &str, done: u64, total: Option<u64>) {
        let action = self.call.calls.outermost();
        self.call.project.emit(&Event::Progress { action, label: label.to_owned(), done, total });
    }

    /// Takes in files that the handler has written, without waiting for the watcher. This context keeps its snapshot.
    pub fn reload(&self, written: &[PathBuf]) -> Arc<Snapshot> {
        self.call.project.reload(Change::Touched(written))
    }

    /// The diagnostics that a file would have if it held this text. `file` is absolute, or relative to the workspace.
    pub fn check_draft(&self, file: impl AsRef<Path>, text: &str) -> Vec<Diagnostic> {
        self.snapshot().check_draft(&self.snapshot().root.join(file), text)
    }
}

impl Host for Context {
    fn calls(&self) -> &Calls {
        &self.call.calls
    }

    fn transaction<T>(&self, label: &str, body: impl FnOnce() -> Result<T, ActionError>) -> Result<T, ActionError> {
        let user = self.actor()?.user.login.clone();
        let step = Step { label: label.to_owned(), user, at: self.call.now.timestamp(), key: None };
        let store = self.store()?;
        let is_outermost = !store.has_open_step();
        store.begin(Some(&step)).map_err(|error| store_error(&error))?;
        let with_workflows =
            |value: T| Ok((value, if is_outermost { self.workflows()?.take_started()? } else { Vec::new() }));
        let (value, started) = body().and_then(with_workflows).inspect_err(|_| store.rollback())?;
        store.commit().map_err(|error| store_error(&error))?;
        self.announce_workflows(started);
        Ok(value)
    }

    fn started(&self, started: ActionStarted) {
        let action = started.action_id.as_deref().and_then(|id| self.snapshot().actions.get(id).ok());
        if self.copy.is_none() && action.is_none_or(|action| action.is_logged()) {
            self.call.project.emit_with(|| Event::Execute(started.clone()));
            self.call.started.replace(Some(started));
        }
    }
}

pub fn model_named<'a>(cx: &'a Context, name: &str) -> Result<&'a Arc<Model>, ActionError> {
    cx.snapshot().application.find_model(name).map_err(|unknown| ActionError::new("unknown_model", unknown))
}
