//! Field rules: what a user may not read, and what they may not write.

use greenroom_access::Denial;
use greenroom_application::{FieldKind, Model};
use greenroom_store::{Query, StoreError};
use serde_json::Value as Json;

use super::permissions::nested_records;
use crate::entities::{custom_values, field_key, field_of, stored_id};
use crate::failure::Result;
use crate::{Record, Request};

const HIDDEN: &str = "$hidden";

impl Request<'_> {
    /// Removes what the user may not read, at any depth, and lists it under `$hidden` on the map that held it.
    pub fn hide(&self, model: &str, record: &mut Record) {
        if let Some(model) = self.application().model(model).filter(|_| self.has_field_rules()) {
            self.hide_in(model, record);
        }
    }

    fn has_field_rules(&self) -> bool {
        self.setting.actor.user.roles.iter().any(|role| !role.fields.is_empty())
    }

    fn hide_in(&self, model: &Model, record: &mut Record) {
        let mut hidden: Vec<String> = record.keys().filter(|path| !self.can_read(model, path)).cloned().collect();
        record.retain(|path, _| !hidden.contains(path));
        for (path, json) in record.iter_mut() {
            let Some(field) = self.application().field_at(model, path) else { continue };
            if field.json {
                hidden.extend(self.hide_custom(model, path, json));
            } else if let Some(target) = self.application().target(field) {
                nested_records_mut(json).for_each(|nested| self.hide_in(target, nested));
            }
        }
        list_hidden(record, hidden);
    }

    fn hide_custom(&self, model: &Model, holder: &str, json: &mut Json) -> Vec<String> {
        let mut values = custom_values(json);
        let is_hidden =
            |name: &String| !self.setting.actor.can_read_field(&model.full_name, &format!("{holder}.{name}"));
        let hidden: Vec<_> =
            values.keys().filter(|name| is_hidden(name)).map(|name| format!("{holder}.{name}")).collect();
        if !hidden.is_empty() {
            values.retain(|name, _| !is_hidden(name));
            *json = if json.is_string() { Json::Object(values).to_string().into() } else { values.into() };
        }
        hidden
    }

    /// Whether the user may read every field along a path such as `customer.creditLimit`.
    pub fn can_read(&self, model: &Model, path: &str) -> bool {
        let may = |key: &str| self.setting.actor.can_read_field(&model.full_name, key);
        if let Some(field) = field_of(model, path) {
            return may(&field_key(field));
        }
        let through =
            path.split_once('.').and_then(|(head, rest)| Some((self.application().target(model.field(head)?)?, rest)));
        may(path) && through.is_none_or(|(target, rest)| self.can_read(target, rest))
    }

    /// For records whose model is not known, such as a view's context: a name that is hidden on any model is removed.
    pub fn hide_by_name(&self, record: &mut Record) {
        let is_hidden = |name: &&String| {
            self.setting.actor.hidden_fields().any(|field| field.split('.').any(|part| part == name.as_str()))
        };
        let hidden: Vec<String> = record.keys().filter(is_hidden).cloned().collect();
        record.retain(|name, _| !hidden.contains(name));
        record.values_mut().flat_map(nested_records_mut).for_each(|nested| self.hide_by_name(nested));
        list_hidden(record, hidden);
    }

    /// A filter or an order on a hidden field would give its value away.
    pub(super) fn require_readable(&self, model: &Model, query: &Query) -> Result<()> {
        if !self.has_field_rules() {
            return Ok(());
        }
        let read = self.records().fields_read(model, query)?;
        match read.into_iter().find(|(model, field)| self.holds_hidden(model, field)) {
            Some((model, field)) => {
                let user = self.setting.actor.user.login.clone();
                Err(Denial::FieldsUnreadable { user, model, fields: vec![field] }.into())
            }
            None => Ok(()),
        }
    }

    /// Whether the field is hidden, or is one such as `attrs` with a hidden custom field in it.
    fn holds_hidden(&self, model: &str, field: &str) -> bool {
        let actor = self.setting.actor;
        let is_holder = self.application().model(model).and_then(|model| model.field(field)).is_some_and(|it| it.json);
        let custom = self.application().model(model).into_iter().flat_map(|model| model.custom_fields());
        let mut held = custom.map(|custom| field_key(custom)).chain(actor.hidden_fields().map(str::to_owned));
        let is_inside = |key: &str| key.strip_prefix(field).is_some_and(|rest| rest.starts_with('.'));
        !actor.can_read_field(model, field)
            || is_holder && held.any(|key| is_inside(&key) && !actor.can_read_field(model, &key))
    }

    /// A refused save quotes the value at fault, which the form's own actions may have put in a hidden field.
    pub(super) fn without_hidden_values(&self, mut error: StoreError) -> StoreError {
        if let StoreError::Invalid { model, problems } = &mut error {
            for problem in problems.iter_mut().filter(|problem| self.holds_hidden(model, &problem.field)) {
                problem.message = format!("`{}`, which is hidden from this user, is not valid", problem.field);
            }
        }
        error
    }

    /// Whether the user may write every field that `values` names, in its lines too.
    pub fn require_writable(&self, model: &str, values: &Record) -> Result<()> {
        let model = self.model(model)?;
        let mut fields = Vec::new();
        if self.has_field_rules() {
            self.find_unwritable(model, values, "", &mut fields);
        }
        if fields.is_empty() {
            return Ok(());
        }
        let (user, model) = (self.setting.actor.user.login.clone(), model.full_name.clone());
        Err(Denial::FieldsUnwritable { user, model, fields }.into())
    }

    fn find_unwritable(&self, model: &Model, values: &Record, prefix: &str, found: &mut Vec<String>) {
        for (name, json) in values.iter().filter(|(name, _)| !["id", "version"].contains(&name.as_str())) {
            let Some(field) = field_of(model, name) else { continue };
            let custom = if field.json { custom_values(json) } else { Record::new() };
            let keys = std::iter::once(field_key(field)).chain(custom.keys().map(|key| format!("{name}.{key}")));
            let refused = keys.filter(|key| !self.setting.actor.can_write_field(&model.full_name, key));
            found.extend(refused.map(|key| format!("{prefix}{key}")));

            let Some(target) = self.application().target(field) else { continue };
            for nested in nested_records(json) {
                let line = match stored_id(nested) {
                    // A form lays a line's values over the line that it holds, which has a version.
                    Some(_) if !nested.contains_key("version") && field.kind != FieldKind::OneToMany => continue,
                    _ if field.kind.is_reference() => String::new(),
                    Some(id) => format!("[#{id}]"),
                    None => "[+]".to_owned(),
                };
                self.find_unwritable(target, nested, &format!("{prefix}{name}{line}."), found);
            }
        }
    }
}

fn list_hidden(record: &mut Record, hidden: Vec<String>) {
    if !hidden.is_empty()
        && let Json::Array(listed) = record.entry(HIDDEN).or_insert(Json::Array(Vec::new()))
    {
        listed.extend(hidden.into_iter().map(Json::from));
    }
}

fn nested_records_mut(json: &mut Json) -> impl Iterator<Item = &mut Record> {
    let items = match json {
        Json::Array(items) => items.as_mut_slice(),
        single => std::slice::from_mut(single),
    };
    items.iter_mut().filter_map(Json::as_object_mut)
}
