//! Entities and other script values as JSON, for a form or for the store.

use std::collections::HashMap;
use std::rc::Rc;

use greenroom_application::{Field, Model};
use greenroom_script::{Value, budget};
use greenroom_store::plain_json;
use serde_json::{Value as Json, json};

use super::writing::mismatch;
use super::{Entity, Slot, field_of};
use crate::Result;
use crate::{Failure, Record, Request};

pub(super) const MAX_DEPTH: usize = 64;

/// Below any temporary id that a form gives its own new lines.
const FIRST_TEMPORARY_ID: i64 = -1_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Form,
    Store,
}

/// Writes a graph of entities as a tree. What did not change is a mere reference.
pub(super) struct Writer<'r, 'a> {
    request: &'r Request<'a>,
    purpose: Purpose,
    depth: usize,
    /// Each entity met, with its JSON once that is finished. Holding it keeps its address from being used again.
    met: HashMap<*const Entity, (Rc<Entity>, Option<Json>)>,
    /// Whether anything written so far differs from the store.
    changed: bool,
    /// The entities written out whole, each with its id or its temporary one.
    pub written: Vec<(Rc<Entity>, i64)>,
    /// Fields left out because they lead back to a new entity, which has no id to be named by yet.
    pub put_off: Vec<(Rc<Entity>, String, Slot)>,
}

impl<'r, 'a> Writer<'r, 'a> {
    pub fn new(request: &'r Request<'a>, purpose: Purpose) -> Self {
        let (met, written, put_off) = Default::default();
        Self { request, purpose, depth: 0, met, changed: false, written, put_off }
    }

    /// Any value, with no field to give it a type.
    pub fn plain(&mut self, value: &Value) -> Result<Json> {
        self.nested(|writer| match (value, Entity::of(value), value.items()) {
            (_, Some(entity), _) => Ok(writer.entity(&entity, writer.depth > 1)?.unwrap_or_default()),
            (_, _, Some(items)) => items.iter().map(|item| writer.plain(item)).collect(),
            (Value::Map(map), ..) => {
                let entries = map.entries().into_iter().map(|(key, item)| Ok((key.to_string(), writer.plain(&item)?)));
                entries.collect::<Result<Record>>().map(Json::Object)
            }
            _ => Ok(plain_json(value)),
        })
    }

    /// `None` where the value leads back to a new entity that is already being written.
    pub fn field(&mut self, field: &Field, value: &Value) -> Result<Option<Json>> {
        if !field.kind.is_relation() {
            return self.request.records().from_script(field, value).map(Some).map_err(Failure::Thrown);
        }
        if value.is_null() {
            return Ok(Some(Json::Null));
        }
        if field.kind.is_reference() {
            return self.member(field, value);
        }
        let items = value.items().unwrap_or_else(|| vec![value.clone()]);
        let is_met_and_new = |entity: Rc<Entity>| entity.id().is_none() && self.met.contains_key(&Rc::as_ptr(&entity));
        if self.purpose == Purpose::Store && items.iter().filter_map(Entity::of).any(is_met_and_new) {
            return Ok(None);
        }
        let members = items.iter().filter(|item| !item.is_null()).map(|item| self.member(field, item));
        Ok(Some(members.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()))
    }

    fn member(&mut self, field: &Field, value: &Value) -> Result<Option<Json>> {
        match (value, Entity::of(value), value.as_i64()) {
            (_, Some(entity), _) if self.request.fits(field, &entity) => {
                if entity.is_unstored_user() {
                    entity.id.set(self.request.stored_user_id()?);
                }
                // Otherwise, saving each line of an order would go through all the others.
                if self.purpose == Purpose::Store && field.kind.is_reference() {
                    self.request.catch_up(&entity);
                }
                self.nested(|writer| writer.entity(&entity, field.kind.is_collection()))
            }
            (Value::Map(map), ..) => {
                let model = self.request.target(field)?.clone();
                let mut record = Record::new();
                for (name, value) in map.entries() {
                    let name = name.to_string();
                    let json = match field_of(&model, &name).filter(|field| !field.implicit) {
                        Some(field) => self.nested(|writer| writer.field(field, &value))?,
                        None => Some(self.plain(&value)?),
                    };
                    record.extend(json.map(|json| (name, json)));
                }
                self.changed = true;
                self.named(&model, record).map(Some)
            }
            (.., Some(id)) => self.reference(&self.request.target(field)?.clone(), id).map(Some),
            _ => Err(mismatch(field, value)),
        }
    }

    /// An unchanged overlay keeps its unsaved values only as a line; as a reference, it is the stored record.
    pub fn entity(&mut self, entity: &Rc<Entity>, is_line: bool) -> Result<Option<Json>> {
        if let Some((_, finished)) = self.met.get(&Rc::as_ptr(entity)) {
            return match entity.id() {
                Some(id) => self.reference(&entity.model, id).map(Some),
                None => Ok(finished.clone().filter(|_| self.purpose == Purpose::Form)),
            };
        }
        self.met.insert(Rc::as_ptr(entity), (entity.clone(), None));
        let changed_before = std::mem::take(&mut self.changed);
        let changes = self.changes(entity)?;
        self.changed |= entity.id().is_none() || (is_line && entity.sent().is_some());
        let json = match entity.id() {
            Some(id) if !self.changed => self.reference(&entity.model, id)?,
            _ => self.whole(entity, changes)?,
        };
        self.changed |= changed_before;
        if entity.id().is_none() && self.purpose == Purpose::Form {
            self.met.insert(Rc::as_ptr(entity), (entity.clone(), Some(json.clone())));
        }
        Ok(Some(json))
    }

    /// The fields that a script changed, or below which it changed something.
    fn changes(&mut self, entity: &Rc<Entity>) -> Result<Record> {
        budget::charge(1);
        self.request.settle_custom_maps(entity)?;
        let mut changes = self.added_lines(entity)?;
        let slots = entity.state.borrow().slots.clone();
        for (key, slot) in slots {
            let Some(field) = field_of(&entity.model, &key) else { continue };
            self.changed = slot.is_changed();
            match self.field(field, &slot.value)? {
                Some(json) if self.changed => drop(changes.insert(key, json)),
                Some(_) => {}
                None => self.put_off.push((entity.clone(), key, slot)),
            }
        }
        self.changed = !changes.is_empty();
        Ok(changes)
    }

    /// The store takes them by themselves. A form needs the whole collection, which is therefore read.
    fn added_lines(&mut self, entity: &Rc<Entity>) -> Result<Record> {
        let (added, mut written) = (entity.state.borrow().added.clone(), Record::new());
        for (name, lines) in added {
            let Some(field) = entity.model.field(&name) else { continue };
            if self.purpose == Purpose::Form {
                self.request.held(entity, field)?;
                continue;
            }
            // One that is being written already names its owner itself.
            let lines = lines.iter().map(|line| self.member(field, line)).collect::<Result<Vec<_>>>()?;
            written.insert(name, lines.into_iter().flatten().collect());
        }
        Ok(Record::from_iter((!written.is_empty()).then(|| ("_added".to_owned(), written.into()))))
    }

    fn whole(&mut self, entity: &Rc<Entity>, changes: Record) -> Result<Json> {
        let mut record = match (entity.sent(), entity.id()) {
            (Some(sent), _) => sent.iter().filter(|(key, _)| !key.starts_with('_')).map(owned).collect(),
            (None, Some(id)) => self.reference(&entity.model, id)?.as_object().cloned().unwrap_or_default(),
            (None, None) if self.purpose == Purpose::Form => {
                self.request.row(entity)?.iter().filter(|(_, json)| !json.is_null()).map(owned).collect()
            }
            (None, None) => Record::new(),
        };
        record.extend(changes);
        for field in entity.model.fields().filter(|field| entity.id().is_none() && field.default_code.is_some()) {
            let json = self.request.coerce_to(field, &self.request.held(entity, field)?)?;
            record.insert(field.name.clone(), json);
        }
        if entity.model.root != entity.model.full_name {
            record.insert("_model".into(), entity.model.full_name.as_str().into());
        }
        let id = entity.id().unwrap_or(FIRST_TEMPORARY_ID - self.written.len() as i64);
        if entity.id().is_some() && record.get("version").is_none_or(Json::is_null) {
            record.insert("version".into(), self.request.row(entity)?.get("version").cloned().unwrap_or_default());
        }
        if entity.id().is_some() || self.purpose == Purpose::Store {
            record.insert("id".into(), id.into());
        }
        self.written.push((entity.clone(), id));
        Ok(record.into())
    }

    fn reference(&self, model: &Model, id: i64) -> Result<Json> {
        let named = match self.purpose {
            Purpose::Form => self.request.records().reference(model, id)?,
            Purpose::Store => None,
        };
        Ok(named.map_or_else(|| json!({ "id": id }), Json::Object))
    }

    /// A map that holds only an id gains the record's name.
    fn named(&self, model: &Model, record: Record) -> Result<Json> {
        match super::stored_id(&record) {
            Some(id) if record.len() == 1 => self.reference(model, id),
            _ => Ok(record.into()),
        }
    }

    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Failure::unsupported(format!("a value cannot be nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let written = write(self);
        self.depth -= 1;
        written
    }
}

fn owned((key, json): (&String, &Json)) -> (String, Json) {
    (key.clone(), json.clone())
}
