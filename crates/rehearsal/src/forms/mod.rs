//! The live forms that this process has open, and the recorder that works on them.

mod keeping;
mod recorder;
mod running;

use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_project::editing::exclusively;
use greenroom_project::{Action, Context, failed};
use greenroom_runtime::{LocalBackend, Request};
use greenroom_sessions::{Choice, FormScreen, FormSheet, FormStatus, Gesture, LiveForm, Skips, Stop, Trace};
use greenroom_store::{RunStatus, Step};
use indexmap::IndexMap;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::recorder::Recorder;

/// A window that is reloaded never closes its form, so the least recently used are dropped.
const MOST_OPEN: usize = 32;

pub fn declare() -> Vec<Action> {
    vec![
        Action::durable("form/open", "Open a form", open).unlogged(),
        Action::durable("form/act", "Work in a form", act).unlogged(),
        Action::durable("form/close", "Close a form", close).unlogged(),
        Action::durable("form/keep", "Keep a form for the next start", keeping::keep).unlogged(),
        Action::durable("form/forget", "Remove a kept form", keeping::forget).unlogged(),
        Action::durable("form/resume", "Open a kept form", keeping::resume).unlogged(),
        Action::read("form/screen", "Draw a form again", screen),
        Action::read("form/choices", "List what a reference may take", choices),
        Action::read("form/moment", "Draw a form at a row of a trace", moment),
        Action::durable("form/run", "Run a procedure from an open form", running::run),
        Action::durable("form/try", "Try a procedure from an open form", running::try_out).unlogged(),
        Action::durable("recorder/stop", "Stop recording", recorder::stop).unlogged(),
        Action::read("recorder/draft", "Draft and replay the recorded procedure", recorder::draft),
        Action::durable("recorder/save", "Save the recorded procedure", recorder::save).around(exclusively),
    ]
}

#[derive(Default)]
struct OpenForms(Mutex<IndexMap<String, Arc<Mutex<OpenForm>>>>);

struct OpenForm {
    live: LiveForm,
    /// The user and the agent who opened it.
    owner: (String, Option<String>),
    /// Joins what a gesture saves before and after its question into one undo step.
    undo_key: String,
    /// The last run that started from it.
    run: Option<i64>,
    recorder: Option<Recorder>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct FormOpening {
    /// An action-view.
    action: String,
    /// Without one, a new record.
    id: Option<i64>,
    skips: Option<Skips>,
    /// Records each step, until `recorder/stop`.
    record: Option<bool>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct FormAddress {
    form: String,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct FormAct {
    form: String,
    gesture: Gesture,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct FormChoices {
    form: String,
    node: String,
    field: String,
    text: String,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct FormMoment {
    form: String,
    #[schemars(with = "greenroom_store::Record")]
    trace: Trace,
    row: usize,
}

#[derive(Serialize, TS)]
struct LiveScreen {
    /// Names the form in later calls.
    form: String,
    /// The run whose card waits. Until it ends, the form takes no gesture.
    locked_by: Option<i64>,
    /// The stored record has changed, or gone, since the form read it.
    is_stale: bool,
    #[serde(flatten)]
    screen: FormScreen,
}

fn open(cx: &Context, FormOpening { action, id, skips, record }: FormOpening) -> Result<LiveScreen, ActionError> {
    let (skips, undo_key) = (skips.unwrap_or_default(), unique_name());
    let backend = LocalBackend::new(cx.setting()?, &skips);
    // Expressions compare `__user__` by id.
    Request::new(cx.setting()?).stored_user_id().map_err(failed)?;
    let recorder = record.unwrap_or(false).then(|| Recorder::start(cx)).transpose()?;
    let open = if recorder.is_some() { LiveForm::record } else { LiveForm::open };
    let live = undoable(cx, "Open a form", &undo_key, |_| Ok(open(&action, id, skips.clone(), &backend)))?;
    let form = OpenForm { live: live.map_err(stopped)?, owner: owner(cx)?, undo_key, run: None, recorder };
    register(cx, unique_name(), form)
}

fn register(cx: &Context, name: String, mut form: OpenForm) -> Result<LiveScreen, ActionError> {
    let screen = form.screen(cx, &name)?;
    let open = cx.state::<OpenForms>();
    let mut forms = open.0.lock();
    forms.insert(name, Arc::new(Mutex::new(form)));
    if forms.len() > MOST_OPEN {
        forms.shift_remove_index(0);
    }
    Ok(screen)
}

fn act(cx: &Context, FormAct { form: name, gesture }: FormAct) -> Result<LiveScreen, ActionError> {
    with_form(cx, &name, |form| {
        form.act(cx, gesture)?;
        form.screen(cx, &name)
    })
}

fn close(cx: &Context, FormAddress { form }: FormAddress) -> Result<(), ActionError> {
    cx.state::<OpenForms>().0.lock().shift_remove(&form);
    Ok(())
}

fn screen(cx: &Context, FormAddress { form: name }: FormAddress) -> Result<LiveScreen, ActionError> {
    with_form(cx, &name, |form| form.screen(cx, &name))
}

fn choices(cx: &Context, FormChoices { form, node, field, text }: FormChoices) -> Result<Vec<Choice>, ActionError> {
    with_form(cx, &form, |form| {
        let backend = form.backend(cx)?;
        cx.without_writing(|| form.live.choices(&node, &field, &text, &backend))?.map_err(stopped)
    })
}

fn moment(cx: &Context, FormMoment { form, trace, row }: FormMoment) -> Result<Vec<FormSheet>, ActionError> {
    with_form(cx, &form, |form| {
        let backend = form.backend(cx)?;
        cx.without_writing(|| form.live.sheet_with(trace.record_after(row), &backend))?.map_err(stopped)
    })
}

impl OpenForm {
    fn backend<'c>(&self, cx: &'c Context) -> Result<LocalBackend<'c>, ActionError> {
        Ok(LocalBackend::new(cx.setting()?, self.live.session().skips()))
    }

    fn act(&mut self, cx: &Context, gesture: Gesture) -> Result<(), ActionError> {
        if self.waiting_run(cx)?.is_some() {
            return Err(ActionError::new(
                "form_locked",
                "a run from this form waits for an answer; answer its card first",
            ));
        }
        if !self.live.is_asking() {
            self.undo_key = unique_name();
        }
        let skips = if let Gesture::Retry { skips } = &gesture { skips } else { self.live.session().skips() };
        let (backend, mut live) = (LocalBackend::new(cx.setting()?, skips), self.live.clone());
        let label = format!("Edit {} in its form", live.session().model().rsplit('.').next().unwrap_or_default());
        undoable(cx, &label, &self.undo_key, |after_request| {
            live.act(gesture, &backend.after_each_request(after_request)).map_err(stopped)
        })?;
        // Only now, since the form must not believe in a save that the store did not keep.
        self.live = live;
        Ok(())
    }

    fn waiting_run(&self, cx: &Context) -> Result<Option<i64>, ActionError> {
        let Some(run) = self.run else { return Ok(None) };
        Ok(cx.runner()?.result(run)?.filter(|result| result.status == RunStatus::Suspended).map(|_| run))
    }

    fn screen(&mut self, cx: &Context, name: &str) -> Result<LiveScreen, ActionError> {
        let backend = self.backend(cx)?;
        let screen = cx.without_writing(|| self.live.screen(&backend))?.map_err(stopped)?;
        let is_stale = self.live.session().is_stale(&backend);
        Ok(LiveScreen { form: name.to_owned(), locked_by: self.waiting_run(cx)?, is_stale, screen })
    }
}

fn with_form<T>(
    cx: &Context,
    name: &str,
    work: impl FnOnce(&mut OpenForm) -> Result<T, ActionError>,
) -> Result<T, ActionError> {
    let closed = || ActionError::new("form_closed", "this form is no longer open; open it again");
    let open = cx.state::<OpenForms>();
    let mut forms = open.0.lock();
    let form = forms.shift_remove(name).ok_or_else(closed)?;
    forms.insert(name.to_owned(), Arc::clone(&form));
    drop(forms);
    let mut form = form.lock();
    if form.owner == owner(cx)? { work(&mut form) } else { Err(closed()) }
}

fn owner(cx: &Context) -> Result<(String, Option<String>), ActionError> {
    Ok((cx.actor()?.user.login.clone(), cx.caller().agent.clone()))
}

/// `work` is given what to call after each request, so that its saves start their workflows.
fn undoable<T>(
    cx: &Context,
    label: &str,
    key: &str,
    work: impl FnOnce(&dyn Fn()) -> Result<T, ActionError>,
) -> Result<T, ActionError> {
    let user = cx.actor()?.user.login.clone();
    let step = Step { label: label.to_owned(), user, at: cx.now().timestamp(), key: Some(format!("form/{key}")) };
    let workflows = cx.workflows()?;
    let work = || Ok::<_, ActionError>((work(&|| workflows.after_request())?, workflows.take_started()?));
    let (value, started) = cx.store()?.undoable(&step, work)?;
    cx.announce_workflows(started);
    Ok(value)
}

fn unique_name() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

fn stopped(stop: Stop) -> ActionError {
    let code = if stop.status == FormStatus::NeedsStandIn { "needs_stand_in" } else { "refused" };
    ActionError {
        details: stop.needs.and_then(|need| serde_json::to_value(need).ok()).map(Into::into),
        ..ActionError::new(code, stop.message)
    }
}
