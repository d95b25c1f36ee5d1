//! A run that starts from exactly what an open form holds.

use greenroom_actions::ActionError;
use greenroom_procedures::{Answer, Invocation, OpenForm as Edits, RunResult};
use greenroom_project::Context;
use greenroom_runtime::Request;
use greenroom_sessions::Gesture;
use greenroom_store::{Record, RunEffect, RunStatus};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{OpenForm, stopped, with_form};
use crate::runs;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct FormRun {
    form: String,
    /// The form gives its `open_form`.
    run: Invocation,
    /// In a trial, the answer to each question in turn.
    #[serde(default)]
    #[ts(as = "Option<Vec<Answer>>", optional)]
    answers: Vec<Answer>,
}

#[derive(Serialize, TS)]
pub(super) struct FormRunStarted {
    result: RunResult,
    /// With the form's edits, to retry it or to save it as a test.
    invocation: Invocation,
    /// The result's own, where the activity log looks for them.
    status: RunStatus,
    effect: RunEffect,
}

impl FormRunStarted {
    fn new(result: RunResult, invocation: &Invocation) -> Self {
        Self { status: result.status, effect: result.form.effect, result, invocation: invocation.as_shown() }
    }
}

pub(super) fn run(cx: &Context, FormRun { form, run, .. }: FormRun) -> Result<FormRunStarted, ActionError> {
    with_form(cx, &form, |form| {
        if form.live.recording().is_some() {
            return Err(ActionError::new("refused", "stop the recording before you run a procedure on its form"));
        }
        let invocation = form.invocation(cx, run)?;
        let result = runs::start(cx, invocation.clone())?;
        form.run = Some(result.run);
        Ok(FormRunStarted::new(result, &invocation))
    })
}

pub(super) fn try_out(cx: &Context, FormRun { form, run, answers }: FormRun) -> Result<FormRunStarted, ActionError> {
    let invocation = with_form(cx, &form, |form| form.invocation(cx, run))?;
    Ok(FormRunStarted::new(runs::try_out(cx, invocation.clone(), answers)?, &invocation))
}

impl OpenForm {
    fn invocation(&mut self, cx: &Context, run: Invocation) -> Result<Invocation, ActionError> {
        self.act(cx, Gesture::Enter { node: String::new() })?;
        self.live.ensure_settled().map_err(stopped)?;
        let (session, setting) = (self.live.session(), cx.setting()?);
        let procedure =
            cx.runner()?.find(setting.actor, &run.procedure).ok().map(|(_, procedure)| procedure.action.value.clone());
        let form =
            procedure.and_then(|action| setting.application.form_of(setting.application.action(&action)?, None).ok());
        if run.id != session.id() || form.is_some_and(|form| form.model.full_name != session.model()) {
            return Err(ActionError::new("refused", "the open form shows another record than the one to run on"));
        }
        let request = Request::new(setting.clone());
        let mut edits = Edits { version: session.version(), ..Edits::default() };
        for (name, value) in self.live.edits(setting.application, setting.actor.user.group.as_deref()) {
            let entry = Record::from_iter([(name, value)]);
            let mut shown = entry.clone();
            request.hide(session.model(), &mut shown);
            let is_the_users = request.require_writable(session.model(), &entry).is_ok()
                && shown.keys().any(|name| entry.contains_key(name));
            if is_the_users { &mut edits.values } else { &mut edits.computed }.extend(entry);
        }
        Ok(Invocation { open_form: Some(edits), ..run })
    }
}
