//! Cutting records down to what an actor may read.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use greenroom_access::{Actor, Reach, Right};
use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::Value;
use serde_json::Value as Json;

use super::{id_of, nested_records, nested_records_mut, reference_to};
use crate::Result;
use crate::entities::{Entity, custom_values, stored_id};
use crate::{Record, Request, Visibility};

const HIDDEN: &str = "$hidden";

/// What an actor is shown of the records that a request holds.
pub struct Projection<'r, 'a> {
    request: &'r Request<'a>,
    /// Whose rights count for the lines that a record owns, where that is not the actor.
    for_lines: Option<Actor>,
    /// What row conditions have said, by root model and id. They are the user's, whoever the reader is.
    reached: RefCell<HashMap<(String, i64), bool>>,
}

impl<'a> Request<'a> {
    pub fn projection(&self) -> Projection<'_, 'a> {
        Projection { request: self, for_lines: None, reached: RefCell::default() }
    }

    /// For what a run reports: there, an agent's right on a record covers the lines that the record owns.
    pub fn run_projection(&self) -> Projection<'_, 'a> {
        Projection { for_lines: Some(self.setting.actor.user_alone()), ..self.projection() }
    }

    /// [`Projection::hide`], for one record.
    pub fn hide(&self, model: &str, record: &mut Record) {
        match self.application().model(model) {
            Some(model) => self.projection().hide(model, record),
            None => record.clear(),
        }
    }

    /// A stored record's id, name and code, less what is hidden. None if the actor may not read that record.
    pub fn shown_reference(&self, model: &Model, id: i64) -> Option<Record> {
        self.require(Right::Read, &model.full_name, Some(id)).ok()?;
        let mut reference = self.records().reference(model, id).ok()??;
        self.projection().hide(model, &mut reference);
        Some(reference)
    }

    /// A script's value as JSON, with each entity in it cut to what the actor may read.
    pub fn to_shown_json(&self, value: &Value) -> Result<Json> {
        let mut json = self.to_json(value)?;
        self.projection().hide_entities(value, &mut json);
        Ok(json)
    }
}

impl<'a> Projection<'_, 'a> {
    /// Removes the fields that may not be read, at any depth, and lists them under `$hidden` on the map that held them.
    /// A collection loses the records that may not be read, and a reference to one keeps only its id. Passwords are
    /// removed silently, as on a server.
    pub fn hide(&self, model: &Model, record: &mut Record) {
        let (application, rights) = (self.request.application(), self.request.rights());
        let class = self.class_of(model, record);
        let mut hidden = Vec::new();
        record.retain(|path, json| {
            let field = application.field_at(class, path);
            if field.is_some_and(|field| field.password) {
                return false;
            }
            let shown = rights.can_read_path(class, path) && field.is_none_or(|field| self.shows_members(field));
            match field {
                Some(field) if shown => hidden.extend(self.hide_within(class, path, field, json)),
                _ => hidden.extend((!shown).then(|| path.clone())),
            }
            shown
        });
        list_hidden(record, hidden);
    }

    /// Whether the actor may read that record, of which the id is enough while it is stored.
    pub fn shows(&self, model: &Arc<Model>, record: &Record) -> bool {
        self.is_readable(self.request.setting.actor, model, record)
    }

    pub fn shows_id(&self, model: &Arc<Model>, id: i64) -> bool {
        self.shows(model, &reference_to(id))
    }

    /// What may be seen of the values at a path from `root`. Each step is a field, with the id of one of its lines. If
    /// they are shown, what may not be read within them is taken out.
    pub fn hide_at(
        &self,
        model: &Model,
        root: &Record,
        path: &[(&str, Option<i64>)],
        values: &mut [&mut Json],
    ) -> Visibility {
        let (request, rights) = (self.request, self.request.rights());
        let mut class = request.class_of(model, root);
        // Looking lines up is only worth its time where one may be hidden.
        let mut holder = Some(root).filter(|_| !request.setting.actor.sees_everything());
        for (index, (name, line)) in path.iter().enumerate() {
            let Some(mut field) = class.field(name) else { return Visibility::Shown };
            let (mut key, mut is_last) = ((*name).to_owned(), index + 1 == path.len());
            if let Some((custom, _)) = path.get(index + 1).filter(|_| field.json) {
                (key, is_last) = (format!("{name}.{custom}"), true);
                match class.custom_field(&key) {
                    _ if !rights.can_read_field(class, &key) => return Visibility::Hidden,
                    Some(custom) => field = custom,
                    None => return Visibility::Shown,
                }
            }
            if !rights.can_read_field(class, &key) || line.is_none() && !self.shows_members(field) {
                return Visibility::Hidden;
            }
            if is_last && line.is_none() {
                values.iter_mut().for_each(|value| drop(self.hide_within(class, &key, field, value)));
                return Visibility::Shown;
            }
            let Some(target) = request.application().target(field) else { return Visibility::Shown };
            let is_meant = |record: &&Record| line.is_none() || record.get("id").and_then(Json::as_i64) == *line;
            holder = holder.and_then(|holder| nested_records(holder.get(*name)?).find(is_meant));
            let bare = reference_to(*line);
            if !self.shows_member(field, target, holder.unwrap_or(&bare)) {
                return if line.is_some() { Visibility::Absent } else { Visibility::Hidden };
            }
            class = self.class_of(target, holder.unwrap_or(&bare));
        }
        values.iter_mut().filter_map(|value| value.as_object_mut()).for_each(|line| self.hide(class, line));
        Visibility::Shown
    }

    /// For records whose model is not known, such as a view's context: a name that is hidden on any model is removed.
    pub fn hide_by_name(&self, record: &mut Record) {
        hide_names(&self.request.rights().hidden_names(), record);
    }

    /// Whether a record that this relation holds may be read.
    pub(super) fn shows_member(&self, field: &Field, target: &Arc<Model>, record: &Record) -> bool {
        self.is_readable(self.reader_of(field), target, record)
    }

    /// False for a collection of which no record at all may be read.
    fn shows_members(&self, field: &Field) -> bool {
        let application = self.request.application();
        let target = application.target(field).filter(|_| field.kind.is_collection());
        target.is_none_or(|target| self.reader_of(field).rights(application).reach(Right::Read, target).is_ok())
    }

    fn reader_of(&self, field: &Field) -> &Actor {
        let is_owned = field.kind == FieldKind::OneToMany && (field.orphan_removal || field.mapped_by.is_none());
        self.for_lines.as_ref().filter(|_| is_owned).unwrap_or(self.request.setting.actor)
    }

    fn is_readable(&self, reader: &Actor, model: &Arc<Model>, record: &Record) -> bool {
        let reach = match reader.rights(self.request.application()).reach(Right::Read, model) {
            Ok(Reach::All) => return true,
            Ok(reach) => reach,
            Err(_) => return false,
        };
        let Some(id) = stored_id(record) else { return true };
        // A condition that cannot be evaluated is not met.
        *self
            .reached
            .borrow_mut()
            .entry((model.root.clone(), id))
            .or_insert_with(|| self.request.is_or_was_reached(&reach, model, id, record).unwrap_or(false))
    }

    /// A reference does not say which subclass its record is of.
    fn class_of<'m>(&self, declared: &'m Model, record: &Record) -> &'m Model
    where
        'a: 'm,
    {
        let is_unsure = !declared.descendants.is_empty() && !record.contains_key("_model");
        let row =
            stored_id(record).filter(|_| is_unsure).and_then(|id| self.request.records().row(declared, id).ok()?);
        self.request.class_of(declared, row.as_ref().unwrap_or(record))
    }

    /// Gives the keys of the custom fields that it removed.
    fn hide_within(&self, class: &Model, path: &str, field: &Field, json: &mut Json) -> Vec<String> {
        if field.json {
            return self.hide_custom(class, path, json);
        }
        let Some(target) = self.request.application().target(field) else { return Vec::new() };
        let shows = |item: &Json| match item {
            Json::Object(record) => self.shows_member(field, target, record),
            bare => self.shows_member(field, target, &reference_to(id_of(bare))),
        };
        if let Json::Array(items) = json {
            items.retain(shows);
        } else if json.is_object() && !shows(json) {
            *json = reference_to(id_of(json)).into();
        }
        nested_records_mut(json).for_each(|nested| self.hide(target, nested));
        Vec::new()
    }

    fn hide_custom(&self, class: &Model, holder: &str, json: &mut Json) -> Vec<String> {
        if self.request.setting.actor.sees_everything() {
            return Vec::new();
        }
        let (rights, held) = (self.request.rights(), custom_values(json));
        let (mut values, mut hidden) = (held.clone(), Vec::new());
        values.retain(|name, value| {
            let key = format!("{holder}.{name}");
            let shown = rights.can_read_path(class, &key);
            if let Some(field) = self.request.application().field_at(class, &key) {
                self.hide_within(class, &key, field, value);
            }
            hidden.extend((!shown).then_some(key));
            shown
        });
        if values != held {
            *json = if json.is_string() { Json::Object(values).to_string().into() } else { values.into() };
        }
        hidden
    }

    /// `json` is what `value` was written as.
    fn hide_entities(&self, value: &Value, json: &mut Json) {
        match (Entity::of(value), value, json) {
            (Some(entity), _, Json::Object(record)) if self.shows(&entity.model, record) => {
                self.hide(&entity.model, record);
            }
            (Some(_), _, Json::Object(record)) => record.retain(|key, _| key == "id"),
            (None, Value::Map(map), Json::Object(entries)) => {
                map.entries().iter().zip(entries.values_mut()).for_each(|((_, it), json)| self.hide_entities(it, json));
            }
            (None, _, Json::Array(written)) => {
                let mut items = value.items().unwrap_or_default().into_iter();
                written.retain_mut(|json| {
                    let item = items.next().unwrap_or_default();
                    let entity = Entity::of(&item).zip(json.as_object());
                    let shown = entity.is_none_or(|(entity, record)| self.shows(&entity.model, record));
                    self.hide_entities(&item, json);
                    shown
                });
            }
            _ => {}
        }
    }
}

fn hide_names(names: &HashSet<&str>, record: &mut Record) {
    let hidden: Vec<String> = record.keys().filter(|name| names.contains(name.as_str())).cloned().collect();
    record.retain(|name, _| !hidden.contains(name));
    record.values_mut().flat_map(nested_records_mut).for_each(|nested| hide_names(names, nested));
    list_hidden(record, hidden);
}

fn list_hidden(record: &mut Record, hidden: Vec<String>) {
    if !hidden.is_empty()
        && let Json::Array(listed) = record.entry(HIDDEN).or_insert(Json::Array(Vec::new()))
    {
        listed.extend(hidden.into_iter().map(Json::from));
    }
}
