//! Reading an entity's fields.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::Value;
use serde_json::Value as Json;

use super::{Entity, Slot, Source, State, field_key, field_of, stored_id};
use crate::Result;
use crate::{Context, Failure, Record, Request};

impl Request<'_> {
    /// A script value for a record in form JSON, such as an action-record's result.
    pub fn entity(&self, model: &str, record: Record) -> Result<Value> {
        Ok(Entity::overlay(self.model(model)?, Rc::new(record)).value())
    }

    pub(crate) fn stored(&self, model: &Arc<Model>, id: i64) -> Result<Option<Rc<Entity>>> {
        if let Some(entity) = self.session.find(&model.root, id) {
            return Ok(self.application().is_a(&entity.model, &model.full_name).then_some(entity));
        }
        let Some(row) = self.records().row(model, id)? else { return Ok(None) };
        let model = self.actual_model(model, &row);
        let state = State { row: Some(Rc::new(row)), generation: self.session.generation(), ..State::default() };
        let entity = Entity::create(&model, Some(id), state);
        self.session.keep(&entity, id);
        Ok(Some(entity))
    }

    pub(crate) fn stored_value(&self, model: &Arc<Model>, id: i64) -> Result<Value> {
        Ok(self.stored(model, id)?.map_or(Value::Null, |entity| entity.value()))
    }

    /// The subclass that a record says it is, else the declared model.
    fn actual_model(&self, declared: &Arc<Model>, record: &Record) -> Arc<Model> {
        let named = record.get("_model").and_then(Json::as_str).and_then(|name| self.application().model(name));
        named.filter(|model| self.application().is_a(model, &declared.full_name)).unwrap_or(declared).clone()
    }

    /// `None` where the model has no such field.
    pub(crate) fn get(&self, entity: &Rc<Entity>, name: &str) -> Result<Option<Value>> {
        let value = self.value_named(entity, name)?;
        value.iter().try_for_each(|value| self.note_read(entity, name, value))?;
        Ok(value)
    }

    fn value_named(&self, entity: &Rc<Entity>, name: &str) -> Result<Option<Value>> {
        if let Some(holder) =
            name.strip_prefix('$').and_then(|name| entity.model.field(name)).filter(|field| field.json)
        {
            return self.custom_map(entity, holder).map(Some);
        }
        field_of(&entity.model, name).map(|field| self.get_field(entity, field)).transpose()
    }

    pub(crate) fn get_field(&self, entity: &Rc<Entity>, field: &Field) -> Result<Value> {
        if field.name == "id" && field.stored_in.is_none() {
            return Ok(entity.id().into());
        }
        match self.computed(entity, field)? {
            Some(value) => Ok(value),
            None => self.held(entity, field),
        }
    }

    /// The value that a field holds, without computing it.
    pub(super) fn held(&self, entity: &Rc<Entity>, field: &Field) -> Result<Value> {
        self.catch_up(entity);
        if field.json || field.stored_in.is_some() {
            self.settle_custom_maps(entity)?;
        }
        let key = field_key(field);
        if let Some(slot) = entity.slot(&key) {
            return Ok(slot.value);
        }
        let sent = entity.sent();
        let (value, source) = match (&field.stored_in, sent.as_ref().and_then(|sent| sent.get(&key))) {
            (Some(holder), json) if json.is_none() || entity.slot(holder).is_some() => {
                return self.custom_value(entity, field, holder);
            }
            (_, Some(json)) => (self.field_value(field, json)?, Source::Sent),
            (_, None) => {
                let stored = self.stored_field(entity, field)?;
                match entity.state.borrow().added.get(&key) {
                    Some(added) => (with_added(&stored, added), Source::Script),
                    None => (stored, Source::Row),
                }
            }
        };
        if field.kind.is_relation() && field.stored_in.is_none() {
            let members = field.kind.is_collection().then(|| value.items()).flatten();
            self.fill(entity, key, Slot { value: value.clone(), source, members });
        }
        Ok(value)
    }

    pub(super) fn fill(&self, entity: &Rc<Entity>, key: String, slot: Slot) {
        self.track(entity, slot.source);
        let mut state = entity.state.borrow_mut();
        state.added.shift_remove(&key);
        state.slots.insert(key, slot);
    }

    /// Tells the session that the entity is about to hold a value.
    pub(super) fn track(&self, entity: &Rc<Entity>, source: Source) {
        let mut state = entity.state.borrow_mut();
        if state.slots.is_empty() && state.added.is_empty() {
            self.session.link(entity);
        }
        if source == Source::Script && !std::mem::replace(&mut state.is_dirty, true) {
            self.session.dirty.borrow_mut().push_back(Rc::downgrade(entity));
        }
    }

    /// Drops what was read from a store that has since changed.
    pub(super) fn catch_up(&self, entity: &Entity) {
        let mut state = entity.state.borrow_mut();
        if state.generation != self.session.generation() {
            state.generation = self.session.generation();
            state.row = None;
            state.slots.retain(|_, slot| slot.source != Source::Row || slot.is_changed());
        }
    }

    pub(super) fn row(&self, entity: &Entity) -> Result<Rc<Record>> {
        self.catch_up(entity);
        if let Some(row) = &entity.state.borrow().row {
            return Ok(row.clone());
        }
        let stored = entity.id().map(|id| self.records().row(&entity.model, id)).transpose()?.flatten();
        let row = Rc::new(stored.unwrap_or_else(|| self.records().defaults(&entity.model)));
        entity.state.borrow_mut().row = Some(row.clone());
        Ok(row)
    }

    fn stored_field(&self, entity: &Entity, field: &Field) -> Result<Value> {
        let value = match entity.id() {
            Some(id) if field.kind.is_collection() => {
                let target = self.target(field)?;
                let ids = self.records().members(&entity.model, id, field)?;
                collection(field, ids.into_iter().map(|id| self.stored_value(target, id)).collect::<Result<_>>()?)
            }
            None if field.default_code.is_some() => self.java_default(field)?.unwrap_or_default(),
            _ => self.field_value(field, self.row(entity)?.get(&field.name).unwrap_or(&Json::Null))?,
        };
        Ok(if value.is_truthy() { value } else { self.declared_for_user(entity, field)?.unwrap_or(value) })
    }

    /// The value of a default that is Java. A constant that no domain file declares is a stand-in.
    pub(crate) fn java_default(&self, field: &Field) -> Result<Option<Value>> {
        let Some(code) = &field.default_code else { return Ok(None) };
        let value = match self.application().computed_default(code) {
            Some(number) => Value::Long(number),
            None => self.run_code(&Context::default(), code)?,
        };
        self.typed(field, value).map(Some)
    }

    pub(super) fn target(&self, field: &Field) -> Result<&Arc<Model>> {
        self.application().target(field).ok_or_else(|| {
            let target = field.target.as_deref().unwrap_or_default();
            Failure::unsupported(format!("`{}` refers to {target}, which no loaded module declares", field.name))
        })
    }

    pub(super) fn field_value(&self, field: &Field, json: &Json) -> Result<Value> {
        if !field.kind.is_relation() {
            let coerced = self.records().coerce(field, json).map_err(Failure::Thrown)?;
            // A form holds rounded decimals, so one with more places comes from an earlier action of this request.
            let places = |json: &Json| json.as_str().and_then(|text| Some(text.trim().split_once('.')?.1.len()));
            let json =
                if field.kind == FieldKind::Decimal && places(json) > places(&coerced) { json } else { &coerced };
            return Ok(self.records().to_script(field, json));
        }
        match json {
            Json::Null => Ok(Value::Null),
            Json::Array(items) if field.kind.is_collection() => {
                let members = items.iter().map(|item| self.related(self.target(field)?, item));
                Ok(collection(field, members.collect::<Result<_>>()?))
            }
            _ => self.related(self.target(field)?, json),
        }
    }

    /// A nested record is an overlay if it is new or carries its version. Otherwise only its id counts.
    fn related(&self, target: &Arc<Model>, json: &Json) -> Result<Value> {
        let Json::Object(record) = json else {
            return json.as_i64().map_or(Ok(Value::Null), |id| self.stored_value(target, id));
        };
        match stored_id(record) {
            Some(id) if record.get("version").is_none_or(Json::is_null) => self.stored_value(target, id),
            _ => Ok(Entity::overlay(&self.actual_model(target, record), Rc::new(record.clone())).value()),
        }
    }
}

/// A line that was saved by itself is among the stored ones already.
fn with_added(stored: &Value, added: &[Value]) -> Value {
    let lines = Value::set(stored.items().unwrap_or_default().into_iter().chain(added.iter().cloned()));
    Value::list(lines.items().unwrap_or_default())
}

pub(super) fn collection(field: &Field, mut members: Vec<Value>) -> Value {
    members.retain(|member| !member.is_null());
    if field.kind == FieldKind::ManyToMany { Value::set(members) } else { Value::list(members) }
}
