//! Entities and other script values as JSON, for a form.

use std::collections::HashMap;
use std::rc::Rc;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::{Value, budget};
use greenroom_store::plain_json;
use serde_json::{Value as Json, json};

use super::writing::mismatch;
use super::{Entity, Source, field_of};
use crate::Result;
use crate::{Failure, Record, Request};

pub(super) const MAX_DEPTH: usize = 64;

/// Writes a graph of entities as a tree. What did not change is a mere reference.
pub(super) struct Writer<'r, 'a> {
    request: &'r Request<'a>,
    depth: usize,
    /// Each entity met, with its JSON once that is finished. Holding it keeps its address from being used again.
    met: HashMap<*const Entity, (Rc<Entity>, Option<Json>)>,
    /// Whether anything written so far differs from the store.
    changed: bool,
}

impl<'r, 'a> Writer<'r, 'a> {
    pub fn new(request: &'r Request<'a>) -> Self {
        Self { request, depth: 0, met: HashMap::new(), changed: false }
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
        let members = items.iter().filter(|item| !item.is_null()).map(|item| self.member(field, item));
        Ok(Some(members.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()))
    }

    fn member(&mut self, field: &Field, value: &Value) -> Result<Option<Json>> {
        match (value, Entity::of(value), value.as_i64()) {
            (_, Some(entity), _) if self.request.fits(field, &entity) => {
                if entity.is_unstored_user() {
                    entity.id.set(self.request.stored_user_id()?);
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
                None => Ok(finished.clone()),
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
        if entity.id().is_none() {
            self.met.insert(Rc::as_ptr(entity), (entity.clone(), Some(json.clone())));
        }
        Ok(Some(json))
    }

    /// The fields that code changed, or in whose lines it changed something.
    fn changes(&mut self, entity: &Rc<Entity>) -> Result<Record> {
        budget::charge(1);
        self.request.settle_custom_maps(entity)?;
        let mut changes = Record::new();
        // Following every reference that was read would go through all that the request has loaded.
        let slots = entity.slots_where(|field, slot| {
            slot.is_changed()
                || field.kind == FieldKind::OneToMany
                || (field.kind.is_relation() && slot.source == Source::Sent)
        });
        for (field, slot) in slots {
            self.changed = slot.is_changed();
            if let Some(json) = self.field(field, &slot.value)?.filter(|_| self.changed) {
                changes.insert(field.name.clone(), json);
            }
        }
        self.changed = !changes.is_empty();
        Ok(changes)
    }

    fn whole(&mut self, entity: &Rc<Entity>, changes: Record) -> Result<Json> {
        let mut record = match (entity.sent(), entity.id()) {
            (Some(sent), _) => sent.iter().filter(|(key, _)| !key.starts_with('_')).map(owned).collect(),
            (None, Some(id)) => self.reference(&entity.model, id)?.as_object().cloned().unwrap_or_default(),
            (None, None) => {
                self.request.records().defaults(&entity.model).into_iter().filter(|(_, it)| !it.is_null()).collect()
            }
        };
        // A plain entity made from an overlay holds what the form sent.
        for (field, slot) in entity.slots_where(|_, slot| slot.source == Source::Sent && entity.sent().is_none()) {
            record.extend(self.field(field, &slot.value)?.map(|json| (field.name.clone(), json)));
        }
        record.extend(changes);
        for field in entity.model.fields().filter(|field| entity.id().is_none() && field.default_code.is_some()) {
            let json = self.request.coerce_to(field, &self.request.held(entity, field)?)?;
            record.insert(field.name.clone(), json);
        }
        if entity.model.root != entity.model.full_name {
            record.insert("_model".into(), entity.model.full_name.as_str().into());
        }
        if let Some((id, version)) = entity.id().zip(entity.model.field("version")) {
            record.insert("id".into(), id.into());
            if record.get("version").is_none_or(Json::is_null) {
                record.insert("version".into(), self.request.held(entity, version)?.as_i64().into());
            }
        }
        Ok(record.into())
    }

    fn reference(&self, model: &Model, id: i64) -> Result<Json> {
        Ok(self.request.records().reference(model, id)?.map_or_else(|| json!({ "id": id }), Json::Object))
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
