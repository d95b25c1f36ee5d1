//! What the Rehearse screen needs beyond runs: the procedures, and the records to run them on.

mod picking;
mod procedures;

use std::sync::Arc;

use greenroom_access::Right;
use greenroom_actions::{ActionError, Audience, NoParams};
use greenroom_application::Form;
use greenroom_application::digest::Entrance;
use greenroom_procedures::Procedure;
use greenroom_project::{Action, Context, failed, model_named};
use greenroom_runtime::{LocalBackend, Request, Setting};
use greenroom_sessions::{Input, Session, Skips, Start, Stop};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read("rehearsal/procedures", "List the procedures", procedures::list),
        Action::read("rehearsal/forms", "List the forms that can be opened", forms),
        Action::read("rehearsal/records", "Find a record to run on", picking::search),
        Action::transaction("rehearsal/interfere", "Someone else changes this record", interfere)
            .description(
                "Saves a record as another user would, changing only its version, so that an open form goes stale.",
            )
            .audience(Audience::Person),
    ]
}

fn forms(cx: &Context, _: NoParams) -> Result<Vec<Entrance>, ActionError> {
    Ok(cx.snapshot().application.entrances())
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct Interference {
    model: String,
    id: i64,
}

fn interfere(cx: &Context, Interference { model, id }: Interference) -> Result<(), ActionError> {
    let (model, setting) = (model_named(cx, &model)?, cx.setting()?);
    Request::new(setting.clone()).require(Right::Update, &model.full_name, Some(id)).map_err(failed)?;
    Ok(setting.store.records(setting.application, &setting.now).touch(model, id)?)
}

fn form_of(action: &str, setting: &Setting) -> Result<Arc<Form>, ActionError> {
    let action = setting.application.action(action).ok_or_else(|| format!("no action-view is named `{action}`"));
    let form = action.and_then(|action| setting.application.form_of(action, setting.actor.user.group.as_deref()));
    form.map_err(|why| ActionError::new("no_form", why))
}

/// Opens the procedure's form with no input given, only to look at it.
fn open(procedure: &Procedure, id: Option<i64>, setting: &Setting) -> Result<Session, Stop> {
    let inputs = procedure.inputs.iter().map(|input| (input.name.clone(), Input::Null)).collect();
    let start = Start { id, inputs, skips: Skips { java: true, ..Skips::default() }, ..Start::default() };
    Session::open(procedure.plan(), start.clone(), &LocalBackend::new(setting.clone(), &start.skips))
}
