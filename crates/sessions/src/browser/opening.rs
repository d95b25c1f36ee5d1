//! Opening the form: the action-view, the record, an open form's edits and the guard.

use std::sync::Arc;

use greenroom_application::{Chain, Expression, Form, ViewChoice};
use greenroom_runtime::{Failure, Request};
use greenroom_source::Spanned;

use super::chains::chain_task;
use super::refusal::Refusal;
use super::task::{Hook, Scope, Task};
use super::values::{Credit, IDENTITY};
use super::{Browser, Result, reading};
use crate::chain::Runner;
use crate::fault::Locate;
use crate::outcome::{FormStatus, Stop};
use crate::path::NodePath;
use crate::plan::Plan;
use crate::session::{OPENING, Session};
use crate::trace::{Author, RowKind};
use crate::{Record, tree};

pub(crate) fn open(session: &mut Session, plan: Plan, id: Option<i64>, request: &Request) -> Result {
    let (application, name) = (request.setting().application, &plan.action.value);
    let action = application.action(name).ok_or_else(|| Stop::refused(format!("No action-view is named `{name}`.")))?;
    let view = action.as_view().ok_or_else(|| Stop::refused(format!("`{name}` is not an action-view.")))?;
    let group = request.setting().actor.user.group.as_deref();
    session.model = application.form_of(action, group).map_err(Stop::refused)?.model.full_name.clone();

    session.log.begin(None, RowKind::Open, format!("open {name}"), Some(action.origin.span.location()));
    let runner = Runner::new(request, &mut session.log, None, request.context_without_record(Record::new()));
    let (choice, context) = runner.open_view(view, OPENING).map_err(|fault| {
        let stop = Stop::from(fault);
        Stop { message: format!("`{name}` does not open. {}", stop.message), ..stop }
    })?;
    if choice.is_none() && view.forms().next().is_some() {
        return Err(Stop::refused(format!("`{name}` opens no form for this user: the `if` of each is false.")));
    }
    session.form = choice.and_then(|ViewChoice { name, .. }| name.clone());
    session.view_context = context;
    let form = form(request, &session.model, session.form.as_deref())?;
    session.log.edit(OPENING, |row| row.detail = Some(form.name.clone()));

    read(session, &form, id, request)?;
    let hook = Task::hook(&NodePath::default(), if id.is_some() { Hook::Load } else { Hook::New }, OPENING);
    session.tasks = [hook, Task::Seed, Task::Guard, Task::Step(0)].into();
    Ok(())
}

pub(crate) fn open_for_chain(
    session: &mut Session,
    model: &str,
    chain: &Spanned<String>,
    id: Option<i64>,
    request: &Request,
) -> Result {
    let form = form(request, model, None)?;
    request.stored_user_id()?;
    session.model = form.model.full_name.clone();
    session.log.begin(None, RowKind::Open, format!("open {model}"), None);
    read(session, &form, id, request)?;
    let scope = Scope::new(&NodePath::default(), OPENING);
    session.tasks =
        [Task::Seed, chain_task(scope, chain.value.clone(), &Chain::parse(chain, chain.span.clone()))?].into();
    Ok(())
}

fn read(session: &mut Session, form: &Form, id: Option<i64>, request: &Request) -> Result {
    let record = id.map_or_else(|| reading::blank(request, form), |id| reading::read(request, &form.model, id));
    session.record = record.map_err(|failure| match failure {
        Failure::NotFound { .. } | Failure::Denied(_) => Stop::refused(failure.to_string()),
        failure => failure.into(),
    })?;
    session.loaded = session.record.clone();
    session.log.absorb(request, OPENING);
    Ok(())
}

pub(super) fn form(request: &Request, model: &str, name: Option<&str>) -> Result<Arc<Form>> {
    let setting = request.setting();
    let model = setting.application.find_model(model).map_err(|unknown| Stop::refused(unknown.to_string()))?;
    let form = setting.application.form(name, model, setting.actor.user.group.as_deref());
    form.ok_or_else(|| Stop::refused(format!("No form is named `{}`.", name.unwrap_or_default())))
}

impl Browser<'_, '_> {
    pub fn seed(&mut self) -> Result {
        let Some(seed) = self.session.seed.take().filter(|seed| !seed.is_empty()) else { return Ok(()) };
        self.under(OPENING).begin(RowKind::Edit, "the open form's unsaved edits", None);
        let root = self.node(&NodePath::default())?;
        let credit = Credit { row: self.row, by: Author::OpenForm, location: None };
        for (name, value) in seed.into_iter().filter(|(name, _)| !IDENTITY.contains(&name.as_str())) {
            if tree::is_empty(&value) {
                self.session.set_by_user.push((root.path.clone(), name.clone()));
            }
            self.type_in(&root, &name, value, &credit)?;
        }
        Ok(())
    }

    /// `moment` completes the sentence that tells of a false guard.
    pub fn guard(&mut self, moment: &str) -> Result {
        let Some(guard) = self.plan.guard else { return Ok(()) };
        self.row = self.session.log.begin(None, RowKind::Guard, "when".to_owned(), Some(guard.span.location()));
        let root = self.node(&NodePath::default())?;
        let context = self.context_with_inputs(&root)?;
        let text = guard.value.trim();
        let holds = if text.starts_with("#{") {
            self.request.test(&context, &Expression::value(text, guard.span.clone()))
        } else {
            self.request.groovy(&context, text).map(|value| value.is_truthy())
        };
        let holds = holds.at(&guard.span).map_err(|fault| match Stop::from(fault) {
            stop if stop.status == FormStatus::NeedsStandIn => stop,
            stop => Stop::refused(format!("The guard `{text}` cannot be read: {}", stop.message)),
        })?;
        self.session.log.condition(self.row, "", text, holds);
        if holds {
            return Ok(());
        }
        let refusal = Refusal { request: self.request, context: &context, model: &root.form.model };
        let reason = refusal.reason(text).map(|reason| format!(" {reason}")).unwrap_or_default();
        Err(Stop::refused(format!("The guard `{text}` is false for this record{moment}.{reason}")))
    }
}
