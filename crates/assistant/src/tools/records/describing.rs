//! `list_models` and `describe_model`.

use greenroom_access::{Actor, Right};
use greenroom_actions::ActionError;
use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_project::{Context, model_named};
use greenroom_runtime::Request;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::projecting::{is_readable, key_of};
use crate::rights::ModelText;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct ModelsToList {
    /// Only those whose name holds this text.
    search: Option<String>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModelToDescribe {
    /// Its full name, or its simple name where that is unique.
    model: String,
}

/// The shortest name by which a tool finds it.
pub(crate) fn model_name<'m>(application: &Application, model: &'m Model) -> &'m str {
    let is_unique = application.model(&model.name).is_some_and(|found| found.full_name == model.full_name);
    if is_unique { &model.name } else { &model.full_name }
}

pub(crate) fn readable_models<'a>(application: &'a Application, actor: &Actor) -> Vec<&'a str> {
    let rights = actor.rights(application);
    let models = application.models().filter(|model| model.persistable && rights.reach(Right::Read, model).is_ok());
    let mut names: Vec<&str> = models.map(|model| model_name(application, model)).collect();
    names.sort_unstable();
    names
}

pub(super) fn list(cx: &Context, ModelsToList { search }: ModelsToList) -> Result<ModelText, ActionError> {
    let wanted = search.unwrap_or_default().to_lowercase().replace(' ', "");
    let mut names = readable_models(&cx.snapshot().application, cx.actor()?);
    names.retain(|name| name.to_lowercase().contains(&wanted));
    let text = if names.is_empty() { "You may read no such model.".to_owned() } else { names.join("\n") };
    Ok(ModelText { text })
}

pub(super) fn describe(cx: &Context, params: ModelToDescribe) -> Result<ModelText, ActionError> {
    let (application, actor, model) = (&cx.snapshot().application, cx.actor()?, model_named(cx, &params.model)?);
    let (rights, request) = (actor.rights(application), Request::new(cx.setting()?));
    rights.reach(Right::Read, model).map_err(|denial| ActionError::new("denied", denial))?;
    let held =
        Right::ALL.into_iter().filter(|right| rights.reach(*right, model).is_ok()).map(|right| right.to_string());
    let mut lines = vec![
        format!("# {} ({})", model.name, model.full_name),
        format!("Your rights: {}.", held.collect::<Vec<_>>().join(", ")),
    ];
    let fields = model.fields().chain(model.custom_fields()).filter(|field| !field.transient && !field.json);
    for field in fields.filter(|field| is_readable(application, actor, model, &key_of(field))) {
        let is_derived = field.computed.is_some() || field.formula.is_some() || field.sequence.is_some();
        let is_given = field.implicit && field.name != "archived";
        let traits = [
            (model.name_field.as_ref() == Some(&field.name), ", the record's name"),
            (field.required && !is_derived, ", required"),
            (is_derived || is_given || !rights.can_write_field(model, &key_of(field)), ", read-only"),
        ];
        let traits: String = traits.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
        let target = application.target(field).map(|target| format!(" {}", model_name(application, target)));
        let (key, label, kind) = (key_of(field), request.translate(&field.label()), field.kind.as_str());
        lines.push(format!(
            "- {key} \"{label}\": {kind}{}{traits}{}",
            target.unwrap_or_default(),
            choices(&request, field)
        ));
    }
    Ok(ModelText { text: lines.join("\n") })
}

fn choices(request: &Request, field: &Field) -> String {
    let application = request.setting().application;
    let declared = field.target.as_deref().filter(|_| field.kind == FieldKind::Enum);
    let items = declared.and_then(|name| application.enumeration(name)).into_iter().flat_map(|it| &it.items);
    let selection = field.selection.as_deref().and_then(|name| application.selection(name));
    let options = selection.into_iter().flat_map(|it| &it.options).map(|option| (&option.value, &option.title));
    let choices = items.map(|item| (&item.name, item.title.as_ref().unwrap_or(&item.name))).chain(options);
    let choices: Vec<_> = choices.map(|(value, title)| format!("{value} \"{}\"", request.translate(title))).collect();
    if choices.is_empty() { String::new() } else { format!("; one of {}", choices.join(", ")) }
}
