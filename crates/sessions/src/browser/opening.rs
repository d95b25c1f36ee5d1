//! Opening the form: the action-view, the record, an open form's edits and the guard.

use std::sync::Arc;

use greenroom_access::Right;
use greenroom_application::{Chain, Form};
use greenroom_backend::{Author, Backend, Failure, GuardOutcome, Locate, OpenedView, RowKind};
use greenroom_source::Spanned;

use super::chains::chain_task;
use super::merging::Coercion;
use super::task::{Hook, Scope, Task};
use super::values::{Credit, IDENTITY, Slot};
use super::{Browser, Result, reading};
use crate::outcome::{FormStatus, Stop};
use crate::path::NodePath;
use crate::plan::Plan;
use crate::session::{OPENING, Session};
use crate::{Record, tree};

pub(crate) fn open(session: &mut Session, plan: Plan, id: Option<i64>, backend: &dyn Backend) -> Result {
    let (application, name) = (backend.environment().application, &plan.action.value);
    let action = application.action(name).ok_or_else(|| Stop::refused(format!("No action-view is named `{name}`.")))?;
    let view = action.as_view().ok_or_else(|| Stop::refused(format!("`{name}` is not an action-view.")))?;
    let group = backend.environment().group();
    session.model = application.form_of(action, group).map_err(Stop::refused)?.model.full_name.clone();

    // A server opens no view of a model that the user may not read, even for a new record.
    if id.is_none() {
        let user = backend.environment().actor.user_alone();
        user.may(Right::Read, &session.model).map_err(|denial| Stop::refused(denial.to_string()))?;
    }

    session.log.begin(None, RowKind::Open, format!("open {name}"), Some(action.origin.span.location()));
    let opened = backend.open_view(view, &mut session.log, OPENING).map_err(|fault| {
        let stop = Stop::from(fault);
        Stop { message: format!("`{name}` does not open. {}", stop.message), ..stop }
    })?;
    let opened = opened
        .ok_or_else(|| Stop::refused(format!("`{name}` opens no form for this user: the `if` of each is false.")))?;
    (session.form, session.view_context) = (opened.name, opened.context);
    let form = form(backend, &session.model, session.form.as_deref())?;
    session.log.edit(OPENING, |row| row.detail = Some(form.name.clone()));

    read(session, &form, id, backend)?;
    let hook = Task::hook(&NodePath::default(), if id.is_some() { Hook::Load } else { Hook::New }, OPENING);
    session.tasks = [hook, Task::Seed, Task::Guard, Task::Step(0)].into();
    Ok(())
}

/// A wizard: the form of a view that an action opened.
pub(crate) fn open_popup(session: &mut Session, view: &OpenedView, backend: &dyn Backend) -> Result {
    let model = view.model.as_deref().ok_or_else(|| Stop::refused(format!("`{}` names no model.", view.action)))?;
    let form = form(backend, model, view.name.as_deref())?;
    (session.model, session.form) = (form.model.full_name.clone(), view.name.clone());
    session.view_context = view.context.clone();
    session.log.begin(None, RowKind::Open, format!("open {}", view.action), None);
    let id = view.context.get("_showRecord").and_then(|id| id.as_i64().or_else(|| id.as_str()?.parse().ok()));
    read(session, &form, id, backend)?;
    if id.is_none() {
        let given = view.context.iter().filter(|(name, _)| form.model.field(name).is_some_and(|field| !field.implicit));
        session.computed_seed = Some(given.map(|(name, value)| (name.clone(), value.clone())).collect());
    }
    let hook = if id.is_some() { Hook::Load } else { Hook::New };
    session.tasks = [Task::Seed, Task::hook(&NodePath::default(), hook, OPENING)].into();
    Ok(())
}

pub(crate) fn open_for_chain(
    session: &mut Session,
    model: &str,
    chain: &Spanned<String>,
    id: Option<i64>,
    backend: &dyn Backend,
) -> Result {
    let form = form(backend, model, None)?;
    session.model = form.model.full_name.clone();
    session.log.begin(None, RowKind::Open, format!("open {model}"), None);
    read(session, &form, id, backend)?;
    let scope = Scope::new(&NodePath::default(), OPENING);
    session.tasks =
        [Task::Seed, chain_task(scope, chain.value.clone(), &Chain::parse(chain, chain.span.clone()))?].into();
    Ok(())
}

fn read(session: &mut Session, form: &Form, id: Option<i64>, backend: &dyn Backend) -> Result {
    let record = id.map_or_else(|| reading::blank(backend, form), |id| reading::read(backend, &form.model, id));
    session.record = record.map_err(|failure| match failure {
        Failure::NotFound { .. } | Failure::Denied(_) => Stop::refused(failure.to_string()),
        failure => failure.into(),
    })?;
    session.loaded = session.record.clone();
    backend.report(&mut session.log, OPENING);
    Ok(())
}

pub(super) fn form(backend: &dyn Backend, model: &str, name: Option<&str>) -> Result<Arc<Form>> {
    let environment = backend.environment();
    let model = environment.application.find_model(model).map_err(|unknown| Stop::refused(unknown.to_string()))?;
    let form = environment.application.form(name, model, environment.group());
    form.ok_or_else(|| Stop::refused(format!("No form is named `{}`.", name.unwrap_or_default())))
}

impl Browser<'_> {
    pub fn seed(&mut self) -> Result {
        let [seed, computed] =
            [&mut self.session.seed, &mut self.session.computed_seed].map(|seed| seed.take().unwrap_or_default());
        if seed.is_empty() && computed.is_empty() {
            return Ok(());
        }
        self.under(OPENING).begin(RowKind::Edit, "the open form's unsaved edits", None);
        let root = self.node(&NodePath::default())?;
        let credit = Credit { row: self.row, by: Author::OpenForm, location: None };
        for (name, value) in computed {
            if let Some(slot) = Slot::of(&root.form, &name) {
                self.write(&root, &slot, value, Coercion::Lenient, &credit)?;
            }
        }
        for (name, value) in seed.into_iter().filter(|(name, _)| !IDENTITY.contains(&name.as_str())) {
            if tree::is_empty(&value) {
                self.session.set_by_user.push((root.path.clone(), name.clone()));
            }
            self.type_in(&root, &name, value, &credit)?;
        }
        Ok(())
    }

    /// `moment` completes the sentence that reports a false guard.
    pub fn guard(&mut self, moment: &str) -> Result {
        let Some(guard) = self.plan.guard else { return Ok(()) };
        self.row = self.session.log.begin(None, RowKind::Guard, "when".to_owned(), Some(guard.span.location()));
        let root = self.node(&NodePath::default())?;
        let (context, text) = (self.context(&root, &Record::new())?, guard.value.trim());
        let outcome =
            self.backend.test_guard(context, &self.session.inputs, guard).at(&guard.span).map_err(|fault| {
                match Stop::from(fault) {
                    stop if stop.status == FormStatus::NeedsStandIn => stop,
                    stop => Stop::refused(format!("The guard `{text}` cannot be read: {}", stop.message)),
                }
            })?;
        self.session.log.condition(self.row, "", text, matches!(outcome, GuardOutcome::Holds));
        let GuardOutcome::Fails(reason) = outcome else { return Ok(()) };
        let reason = reason.map(|reason| format!(" {reason}")).unwrap_or_default();
        Err(Stop::refused(format!("The guard `{text}` is false for this record{moment}.{reason}")))
    }
}
