//! An ACTION tool's call: one request to the server, with no form to take its values or to answer its questions.

use greenroom_access::Right;
use greenroom_actions::ActionError;
use greenroom_application::Keyword;
use greenroom_backend::{Backend, Context as Sent, Item, Log, Message, Record, Reply, RowKind, Skips};
use greenroom_project::{Context, failed, model_named};
use greenroom_runtime::{LocalBackend, Request, Setting};
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
struct Response {
    /// What the action would have put on a form. These are not saved.
    values: Record,
    messages: Vec<Message>,
    /// What a server would have printed, sent or written to a file.
    outside: Vec<String>,
}

/// The inputs are the action's context, and `id` names its record. As on a server, the agent's permissions do not
/// limit the action. They do limit what the agent is told.
pub(super) fn run(cx: &Context, chain: &str, model: Option<&str>, inputs: Value) -> Result<Value, ActionError> {
    let model = model.map(|name| model_named(cx, name)).transpose()?;
    let (setting, user) = (cx.setting()?, cx.actor()?.user_alone());
    let (inputs, as_user) =
        (serde_json::from_value::<Record>(inputs)?, Request::new(Setting { actor: &user, ..setting.clone() }));
    let not_an_id = || ActionError::new("invalid_parameters", "`id` must be a record's id, which is a whole number");
    let id = inputs.get("id").filter(|id| !id.is_null()).map(|id| id.as_i64().ok_or_else(not_an_id)).transpose()?;
    let mut values = Record::new();
    if let Some(model) = model {
        as_user.require(Right::Read, &model.full_name, id).map_err(failed)?;
        as_user.require_writable(&model.full_name, &inputs).map_err(failed)?;
        values
            .extend(id.map(|id| as_user.read(&model.full_name, id)).transpose().map_err(failed)?.into_iter().flatten());
    }
    values.extend(inputs);

    let (backend, mut log) = (LocalBackend::new(setting, &Skips::default()), Log::default());
    let row = log.begin(None, RowKind::Step, chain.to_owned(), None);
    let sent = Sent { model: model.cloned(), values };
    let replies = backend.run_actions(sent, &Item::of_text(Some(chain)), &mut log, row);
    let replies = replies.map_err(|fault| failed(fault.failure))?;
    backend.report(&mut log, row);
    replies.iter().try_for_each(objection)?;
    cx.note_omissions(log.caught.iter().map(ToString::to_string).chain(log.unrun.iter().map(ToString::to_string)));
    cx.note_omissions(log.skipped.iter().map(|key| format!("`{key}` was skipped.")));
    cx.note_omissions(replies.iter().flat_map(left_to_a_form));

    let mut response = Response { values: Record::new(), messages: Vec::new(), outside: log.outside };
    for reply in replies {
        response.values.extend(reply.values.into_iter().map(|given| (given.target, given.value)));
        response.messages.extend(reply.messages);
    }
    match model {
        Some(model) if as_user.rights().may_tell_agent_of(model) => backend.reader().hide(model, &mut response.values),
        // Nothing says whose values they are, so nothing says who may read them.
        None if cx.actor()?.sees_everything() => {}
        _ => {
            let names: Vec<Value> = response.values.keys().cloned().map(Value::from).collect();
            response.values = Record::from_iter((!names.is_empty()).then(|| ("$hidden".to_owned(), names.into())));
        }
    }
    Ok(serde_json::to_value(response)?)
}

fn objection(reply: &Reply) -> Result<(), ActionError> {
    if let Some(alert) = &reply.alert {
        let way_out = "A tool cannot ask; write a procedure, whose questions reach the user.";
        return Err(ActionError::new(
            "cancelled",
            format!("The application asks: {} {way_out}", alert.question.displayed),
        ));
    }
    let marked = reply.field_errors.iter().filter(|(_, message)| !message.trim().is_empty());
    let errors = reply.error.iter().map(|error| error.question.displayed.clone());
    let errors: Vec<String> = errors.chain(marked.map(|(field, message)| format!("`{field}`: {message}"))).collect();
    if errors.is_empty() { Ok(()) } else { Err(ActionError::new("rejected", errors.join(" "))) }
}

fn left_to_a_form(reply: &Reply) -> impl Iterator<Item = String> {
    let save =
        matches!(reply.keyword, Some(Keyword::Save)).then(|| "`save` needs a form, so it saved nothing.".to_owned());
    let view = reply.view.iter().map(|view| format!("The view of `{}` was not opened.", view.action));
    let pending =
        reply.pending.iter().map(|item| format!("`{}` did not run, since only a form carries on.", item.name));
    save.into_iter().chain(view).chain(pending)
}
