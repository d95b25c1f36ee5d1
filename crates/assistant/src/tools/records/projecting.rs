//! A record as Axelor's tools give it: its id, its version, and the fields that were asked for.

use greenroom_access::{Actor, Denial, Right};
use greenroom_actions::ActionError;
use greenroom_application::{Application, Field, Model};
use greenroom_project::{failed, refused};
use greenroom_runtime::Request;
use greenroom_source::did_you_mean;
use greenroom_store::Record;
use serde_json::{Value, json};

const HIDDEN: &str = "$hidden";

/// The path as a query spells it, where a custom field is `attrs.color`.
pub(super) fn field_path(application: &Application, model: &Model, path: &str) -> Result<String, ActionError> {
    let (field, rest) = first_field(model, path).ok_or_else(|| unknown_field(model, path))?;
    match (rest, application.target(field)) {
        (None, _) => Ok(key_of(field)),
        (Some(rest), Some(target)) => Ok(format!("{}.{}", key_of(field), field_path(application, target, rest)?)),
        (Some(_), None) => Err(unknown_field(model, path)),
    }
}

pub(super) fn key_of(field: &Field) -> String {
    match &field.stored_in {
        Some(holder) if !field.name.contains('.') => format!("{holder}.{}", field.name),
        _ => field.name.clone(),
    }
}

/// The field that a path starts with, and the rest of the path.
fn first_field<'m, 'p>(model: &'m Model, path: &'p str) -> Option<(&'m Field, Option<&'p str>)> {
    let ends: Vec<usize> = path.match_indices('.').map(|(end, _)| end).chain([path.len()]).take(2).collect();
    ends.into_iter().rev().find_map(|end| {
        let field = model.field(&path[..end]).or_else(|| model.custom_field(&path[..end]))?;
        Some((field.as_ref(), path.get(end + 1..)))
    })
}

fn unknown_field(model: &Model, path: &str) -> ActionError {
    let closest = did_you_mean(path, model.fields().map(|field| &field.name));
    let hint = closest.map(|closest| format!("; did you mean `{closest}`?")).unwrap_or_default();
    ActionError::new("unknown_field", format!("{} has no field `{path}`{hint}", model.name))
}

pub(super) struct Projector<'r, 'a> {
    request: &'r Request<'a>,
    model: &'r Model,
    /// Each as it was asked for, and as a query spells it.
    fields: Vec<(String, String)>,
}

impl<'r, 'a> Projector<'r, 'a> {
    /// Asking for a field that may not be read refuses the call.
    pub(super) fn new(request: &'r Request<'a>, model: &'r Model, asked: Vec<String>) -> Result<Self, ActionError> {
        let (application, actor) = (request.setting().application, request.setting().actor);
        request.require(Right::Read, &model.full_name, None).map_err(failed)?;
        let spelt = |name: String| field_path(application, model, &name).map(|path| (name, path));
        let mut fields = asked.into_iter().map(spelt).collect::<Result<Vec<_>, _>>()?;
        require_readable(application, actor, model, fields.iter().map(|(_, path)| path.as_str()))?;
        if fields.is_empty() {
            fields.extend(model.name_field.iter().map(|name| (name.clone(), name.clone())));
        }
        Ok(Self { request, model, fields })
    }

    pub(super) fn record(&self, id: i64) -> Result<Value, ActionError> {
        let stored = self.shown(self.model, id, self.fields.iter().map(|(_, path)| path.as_str()))?;
        let mut record = Record::from_iter(["id", "version"].map(|key| (key.to_owned(), stored[key].clone())));
        let mut hidden = Vec::new();
        for (name, path) in &self.fields {
            match self.value(self.model, &stored, path)? {
                Some(value) => drop(record.insert(name.clone(), value)),
                None => hidden.push(name.as_str()),
            }
        }
        record.extend((!hidden.is_empty()).then(|| (HIDDEN.to_owned(), hidden.into())));
        Ok(record.into())
    }

    /// Lines and computed fields are read only for a path that needs them.
    fn shown<'p>(&self, model: &Model, id: i64, paths: impl Iterator<Item = &'p str>) -> Result<Value, ActionError> {
        let (request, setting) = (self.request, self.request.setting());
        let mut fields = paths.filter_map(|path| first_field(model, path));
        let is_whole = fields.any(|(it, _)| it.kind.is_collection() || it.computed.is_some() || it.formula.is_some());
        let mut record = if is_whole {
            request.read(&model.full_name, id).map_err(failed)?
        } else {
            request.require(Right::Read, &model.full_name, Some(id)).map_err(failed)?;
            let flat = setting.store.records(setting.application, &setting.now).read_flat(model, id);
            flat.map_err(|error| refused(&error))?.unwrap_or_default()
        };
        request.projection().hide(model, &mut record);
        Ok(record.into())
    }

    /// `None` where it is hidden.
    fn value(&self, model: &Model, record: &Value, path: &str) -> Result<Option<Value>, ActionError> {
        let Some((field, rest)) = first_field(model, path) else { return Ok(None) };
        let key = key_of(field);
        let is_its_key =
            |hidden: &Value| hidden.as_str().is_some_and(|it| it == key || Some(it) == field.stored_in.as_deref());
        if record[HIDDEN].as_array().is_some_and(|hidden| hidden.iter().any(is_its_key)) {
            return Ok(None);
        }
        let value = match key.split_once('.').map(|(holder, name)| (&record[holder], name)) {
            Some((Value::String(text), name)) => serde_json::from_str::<Value>(text).unwrap_or_default()[name].clone(),
            Some((holder, name)) => holder[name].clone(),
            None => record[&key].clone(),
        };
        let Some(target) = self.request.setting().application.target(field) else { return Ok(Some(value)) };
        let related = |related: &Value| match (related["id"].as_i64().or(related.as_i64()), rest) {
            (None, _) => Ok(Some(Value::Null)),
            (Some(id), None) => Ok(Some(self.reference(target, id))),
            (Some(id), Some("id")) => Ok(Some(id.into())),
            (Some(id), Some(_)) if !self.request.projection().shows_id(target, id) => Ok(None),
            (Some(id), Some(rest)) => self.value(target, &self.shown(target, id, [rest].into_iter())?, rest),
        };
        match &value {
            Value::Array(members) => members.iter().map(related).collect(),
            single => related(single),
        }
    }

    fn reference(&self, model: &Model, id: i64) -> Value {
        let mut shown = self.request.shown_reference(model, id).unwrap_or_default();
        let mut reference = json!({ "id": id });
        if let Some((key, name)) = model.name_field.as_ref().and_then(|name| shown.shift_remove_entry(name)) {
            reference[key] = name;
        }
        reference
    }
}

pub(super) fn is_readable(application: &Application, actor: &Actor, model: &Model, path: &str) -> bool {
    let rights = actor.rights(application);
    let members = application.field_at(model, path).filter(|field| field.kind.is_collection());
    let target = members.and_then(|field| application.target(field));
    rights.can_read_path(model, path) && target.is_none_or(|target| rights.reach(Right::Read, target).is_ok())
}

/// Names every such field, and says whether the user, the agent or a policy hides it.
fn require_readable<'p>(
    application: &Application,
    actor: &Actor,
    model: &Model,
    paths: impl Iterator<Item = &'p str>,
) -> Result<(), ActionError> {
    let (user, mut reasons) = (actor.user_alone(), Vec::new());
    let (mut from_user, mut from_agent) = (Vec::new(), Vec::new());
    for path in paths.filter(|path| !is_readable(application, actor, model, path)) {
        match actor.rights(application).unreadable(model, path) {
            policy @ Denial::Policy { .. } => reasons.push(policy.to_string()),
            _ if is_readable(application, &user, model, path) => from_agent.push(path),
            _ => from_user.push(path.to_owned()),
        }
    }
    let login = &actor.user.login;
    if !from_user.is_empty() {
        let denial =
            Denial::FieldsUnreadable { user: login.clone(), model: model.full_name.clone(), fields: from_user };
        reasons.push(denial.to_string());
    }
    if !from_agent.is_empty() {
        let (model, fields) = (&model.name, from_agent.join(", "));
        reasons.push(format!("The agent may not read these fields of {model}, although `{login}` may: {fields}."));
    }
    if reasons.is_empty() { Ok(()) } else { Err(ActionError::new("denied", reasons.join(" "))) }
}
