//! The handler of an action that a skill declares.

use greenroom_access::Right;
use greenroom_actions::{ActionError, Audience, Batch, BatchStep, Host};
use greenroom_project::skill_ui::Body;
use greenroom_project::{Action, Context, Snapshot, failed, model_named};
use greenroom_runtime::{LocalBackend, Request, Skips};
use greenroom_sessions::{FormStatus, Record, Session, Start};
use greenroom_source::Spanned;
use greenroom_store::RunEffect;
use serde_json::{Map, Value, json};

use super::scripting;

pub fn run_skill_action(cx: &Context, body: &Body, declared: &[String], params: Record) -> Result<Value, ActionError> {
    match body {
        Body::Script { file, script } => scripting::run(cx, file, script, params),
        Body::Steps(steps) => run_steps(cx, steps, params, declared),
        Body::Application { model, chain } => run_chain(cx, model, chain, params),
    }
}

/// An agent can be offered any action of a skill, so that action reaches only what an agent could be offered.
pub(super) fn callable<'a>(snapshot: &'a Snapshot, id: &str) -> Result<&'a Action, ActionError> {
    let action = snapshot.actions.get(id)?;
    if action.audience != Audience::Agent {
        let message = format!("a skill's action cannot call `{id}`; `greenroom actions` lists those that it can");
        return Err(ActionError::new("unknown_action", message));
    }
    Ok(action)
}

/// Every key is there, so that a step or a script can read one that the window left unset.
pub(super) fn view_context(cx: &Context) -> Value {
    let context = cx.calls().context();
    json!({ "viewId": context.view_id, "selection": context.selection, "docId": context.doc_id })
}

pub(super) fn as_batch(steps: &[Spanned<BatchStep>], params: Value, context: Value) -> Batch {
    let given = Map::from_iter([("params".to_owned(), params), ("context".to_owned(), context)]);
    Batch { label: String::new(), steps: steps.iter().map(|step| step.value.clone()).collect(), given }
}

/// The result is the last step's.
fn run_steps(
    cx: &Context,
    steps: &[Spanned<BatchStep>],
    mut params: Record,
    declared: &[String],
) -> Result<Value, ActionError> {
    let omitted: Vec<&String> = declared.iter().filter(|name| !params.contains_key(*name)).collect();
    params.extend(omitted.iter().map(|name| ((*name).clone(), Value::Null)));
    let placeholders: Vec<String> = omitted.iter().map(|name| format!("${{params.{name}}}")).collect();
    let mut batch = as_batch(steps, params.into(), view_context(cx));
    for step in &mut batch.steps {
        callable(cx.snapshot(), &step.action)?;
        leave_out(&mut step.params, &placeholders);
    }
    Ok(cx.execute_batch(&batch).map_err(as_own)?.pop().unwrap_or_default())
}

/// The caller knows of one action, not of its steps and their parameters. The activity log has those.
fn as_own(error: ActionError) -> ActionError {
    let reason = error.message.strip_prefix("step ").and_then(|numbered| numbered.split_once(": "));
    let message = reason.map_or(error.message.as_str(), |(_, reason)| reason).to_owned();
    ActionError { message, problems: Vec::new(), ..error }
}

/// An omitted parameter drops the key that it would have filled, since a null would empty that field.
fn leave_out(entries: &mut Record, placeholders: &[String]) {
    fn within(value: &mut Value, placeholders: &[String]) {
        match value {
            Value::Object(entries) => leave_out(entries, placeholders),
            Value::Array(items) => items.iter_mut().for_each(|item| within(item, placeholders)),
            _ => {}
        }
    }
    entries.retain(|_, value| !placeholders.iter().any(|placeholder| value.as_str() == Some(placeholder)));
    entries.values_mut().for_each(|value| within(value, placeholders));
}

/// `id` names the record, and the other parameters are laid over it. A chain that stops leaves nothing behind.
fn run_chain(cx: &Context, model: &str, chain: &Spanned<String>, mut params: Record) -> Result<Value, ActionError> {
    let model = &model_named(cx, model)?.full_name;
    let not_an_id = || ActionError::new("invalid_parameters", "`id` must be a record's id, which is a whole number");
    let id = params.shift_remove("id").map(|id| id.as_i64().ok_or_else(not_an_id)).transpose()?;
    let setting = cx.setting()?;
    let request = Request::new(setting.clone());
    request.require(if id.is_some() { Right::Update } else { Right::Create }, model, id).map_err(failed)?;
    request.require_writable(model, &params).map_err(failed)?;

    request.stored_user_id().map_err(failed)?;
    let backend = LocalBackend::new(setting, &Skips::default());
    let start = Start { id, seed: Some(params), ..Start::default() };
    let session =
        Session::run_chain(model, chain, start, &backend).map_err(|stop| stopped(stop.status, &stop.message))?;
    if !matches!(session.status(), FormStatus::Done | FormStatus::Closed) {
        return Err(stopped(session.status(), session.message().unwrap_or_default()));
    }
    let result = session.result(&backend);
    if result.effect == RunEffect::Incomplete {
        cx.note_omissions(result.reasons.iter().cloned());
    }
    let mut result: Record = serde_json::from_value(serde_json::to_value(result)?)?;
    result.shift_remove("trace");
    Ok(result.into())
}

fn stopped(status: FormStatus, message: &str) -> ActionError {
    match status {
        FormStatus::NeedsStandIn => ActionError::new("needs_stand_in", message),
        FormStatus::Cancelled => {
            let way_out = "An action cannot ask; write a procedure, whose questions reach the user.";
            ActionError::new("cancelled", format!("The application asks: {message} {way_out}"))
        }
        _ => ActionError::new("rejected", message),
    }
}
