//! Finding entities, and reading their fields.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_store::Records;
use greenroom_values::{MapKind, Set, Value};
use serde_json::Value as Json;

use super::listeners::Event;
use super::members::Members;
use super::{Entity, Slot, Source, State, field_key, field_of, stored_id};
use crate::{Context, Failure, Record, Request, Result};

impl Request<'_> {
    /// A script value for a record in form JSON, such as an action-record's result.
    pub fn entity(&self, model: &str, record: Record) -> Result<Value> {
        Ok(Entity::overlay(self.model(model)?, Rc::new(record)).value())
    }

    /// The managed entity, unless it has been removed.
    pub(crate) fn stored(&self, model: &Arc<Model>, id: i64) -> Result<Option<Rc<Entity>>> {
        let found = self.referred(model, id)?.filter(|entity| !entity.is_removed.get());
        found.iter().try_for_each(|entity| self.note_loaded(entity))?;
        Ok(found)
    }

    pub(crate) fn stored_value(&self, model: &Arc<Model>, id: i64) -> Result<Value> {
        Ok(self.stored(model, id)?.map_or(Value::Null, |entity| entity.value()))
    }

    /// One that a query has found, which may be about to be deleted.
    pub(crate) fn found_value(&self, model: &Arc<Model>, id: i64) -> Result<Value> {
        let found = self.referred(model, id)?;
        found.iter().try_for_each(|entity| self.note_loaded(entity))?;
        Ok(found.map_or(Value::Null, |entity| entity.value()))
    }

    /// The managed entity, as a relation reaches it.
    pub(super) fn referred(&self, model: &Arc<Model>, id: i64) -> Result<Option<Rc<Entity>>> {
        if let Some(entity) = self.session.find(&model.root, id) {
            return Ok(self.application().is_a(&entity.model, &model.full_name).then_some(entity));
        }
        let Some(row) = self.records().stored_row(model, id)? else { return Ok(None) };
        let class = self.application().model(row.model()).unwrap_or(model);
        let entity = Entity::create(class, Some(id), State { row: Some(Rc::new(row)), ..State::default() });
        self.session.keep(&entity, id);
        Ok(Some(entity))
    }

    fn referred_value(&self, model: &Arc<Model>, id: i64) -> Result<Value> {
        Ok(self.referred(model, id)?.map_or(Value::Null, |entity| entity.value()))
    }

    fn note_loaded(&self, entity: &Rc<Entity>) -> Result<()> {
        if entity.is_loaded.replace(true) || entity.row().is_none() {
            return Ok(());
        }
        self.notify(entity, Event::PostLoad)
    }

    /// The entity manager's `contains`.
    pub(crate) fn is_managed(&self, entity: &Entity) -> bool {
        self.session.manages(entity) && !entity.is_removed.get()
    }

    /// Drops what was changed on a managed entity, and reads its row again.
    pub(crate) fn refresh(&self, entity: &Rc<Entity>) -> Result<()> {
        let owned = entity.slots_where(|field, _| field.orphan_removal);
        let row = entity.id().map(|id| self.records().stored_row(&entity.model, id)).transpose()?.flatten();
        entity.forget();
        if let Some(row) = row.filter(|_| entity.sent().is_none()) {
            let mut state = entity.state.borrow_mut();
            (state.row, state.is_constructed) = (Some(Rc::new(row)), false);
        }
        let mut lines = owned.iter().flat_map(|(_, slot)| super::entities_in(&slot.value));
        lines.try_for_each(|line| if line.row().is_some() { self.refresh(&line) } else { Ok(()) })
    }

    /// The subclass that a record says it is, else the declared model.
    pub(super) fn actual_model(&self, declared: &Arc<Model>, record: &Record) -> Arc<Model> {
        let named = record.get("_model").and_then(Json::as_str).and_then(|name| self.application().model(name));
        named.filter(|model| self.application().is_a(model, &declared.full_name)).unwrap_or(declared).clone()
    }

    /// `None` where the model has no such field.
    pub(crate) fn get(&self, entity: &Rc<Entity>, name: &str) -> Result<Option<Value>> {
        let value = self.value_named(entity, name)?;
        value.iter().try_for_each(|value| self.note_read(entity, name, value))?;
        Ok(value)
    }

    /// As [`Self::get`], but a computed field gives what it holds: this is the field, and not its getter.
    pub(crate) fn get_held(&self, entity: &Rc<Entity>, name: &str) -> Result<Option<Value>> {
        let Some(field) = entity.model.field(name) else { return Ok(None) };
        let value = self.held(entity, field)?;
        self.note_read(entity, name, &value).map(|()| Some(value))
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
        if let Some(value) = self.computed(entity, field)? {
            return Ok(value);
        }
        let is_stale =
            |slot: Slot| slot.epoch != self.session.epoch.get() && slot.source == Source::Row && !slot.is_changed();
        if field.mapped_by.is_some() && entity.slot(&field.name).is_some_and(is_stale) {
            let _stale = entity.state.borrow_mut().slots.swap_remove(&field.name);
        }
        self.held(entity, field)
    }

    /// The value that a field holds, without computing it.
    pub(super) fn held(&self, entity: &Rc<Entity>, field: &Field) -> Result<Value> {
        if field.json || field.stored_in.is_some() {
            self.settle_custom_maps(entity)?;
        }
        let custom_key = field.stored_in.is_some().then(|| field_key(field));
        let key = custom_key.as_ref().unwrap_or(&field.name);
        if key == "id" {
            return Ok(entity.id().into());
        }
        if let Some(value) = entity.slot_value(key) {
            return Ok(value);
        }
        self.note_loaded(entity)?;
        let sent = entity.sent();
        let (value, source) = match (&field.stored_in, sent.as_ref().and_then(|sent| sent.get(key))) {
            (Some(holder), json) if json.is_none() || entity.slot(holder).is_some() => {
                return self.custom_value(entity, field, holder);
            }
            (Some(_), Some(json)) => return self.field_value(field, json),
            (_, Some(json)) => (self.field_value(field, json)?, Source::Sent),
            (_, None) => match self.beneath(entity)?.filter(|_| !field.transient) {
                // A collection is kept, so that what code changes in it is seen as the overlay's change too.
                Some(managed) if field.kind.is_collection() => (self.held(&managed, field)?, Source::Row),
                Some(managed) => return self.held(&managed, field),
                None => (self.stored_field(entity, field)?, Source::Row),
            },
        };
        // A JSON field's slot says that code has set it.
        if !(field.json || field.kind.is_collection() && value.is_null()) {
            self.fill(entity, field, value.clone(), source)?;
        }
        Ok(value)
    }

    /// The managed entity that an overlay lies over.
    pub(super) fn beneath(&self, entity: &Entity) -> Result<Option<Rc<Entity>>> {
        let id = entity.state.borrow().sent.as_deref().and_then(stored_id);
        Ok(id.map(|id| self.referred(&entity.model, id)).transpose()?.flatten())
    }

    /// Gives a field its value as it is, with no conversion.
    pub(super) fn fill(&self, entity: &Rc<Entity>, field: &Field, value: Value, source: Source) -> Result<()> {
        let members = field.kind.is_collection().then(|| self.members(entity, field, &value, source)).transpose()?;
        if source == Source::Code && entity.row().is_some() {
            self.note_set(entity, field);
        }
        let is_placed = source == Source::Code && entity.row().is_none();
        let place = if is_placed { self.java_place().map(Rc::new) } else { None };
        let slot = Slot { value, source, members, epoch: self.session.epoch.get(), place };
        let mut state = entity.state.borrow_mut();
        if state.slots.is_empty() {
            self.session.link(entity);
        }
        let _replaced = match state.slots.get_mut(&field.name) {
            Some(known) => Some(std::mem::replace(known, slot)),
            None => state.slots.insert(field.name.clone(), slot),
        };
        drop(state);
        if source == Source::Code {
            entity.mark();
        }
        Ok(())
    }

    fn members(&self, entity: &Rc<Entity>, field: &Field, value: &Value, source: Source) -> Result<Rc<Members>> {
        let members = match entity.slot(&field.name) {
            Some(Slot { value: held, members: Some(members), .. }) if held.is(value) => return Ok(members),
            Some(Slot { members: Some(members), .. }) => members,
            _ if source == Source::Code => {
                Members::new(entity, self.stored_field(entity, field)?.items().unwrap_or_default())
            }
            _ => Members::new(entity, value.items().unwrap_or_default()),
        };
        members.follow(value);
        if source == Source::Code {
            greenroom_values::Watcher::changed(&*members, 0);
        }
        Ok(members)
    }

    fn stored_field(&self, entity: &Entity, field: &Field) -> Result<Value> {
        let (records, row) = (self.records(), entity.row());
        let has_stored_relations = !entity.state.borrow().is_constructed || self.is_lenient();
        let value = match (entity.id().zip(row.as_ref()), field.name.as_str()) {
            (Some((_, row)), "version") => Value::Int(row.version() as i32),
            (None, "version") => self.session.manages(entity).then_some(0).into(),
            (Some((id, _)), _) if field.kind.is_collection() && has_stored_relations && !field.transient => {
                self.derive_members(&entity.model, id)?;
                let (target, ids) = (self.target(field)?, records.members(&entity.model, id, field)?);
                collection(field, ids.into_iter().map(|id| self.referred_value(target, id)).collect::<Result<_>>()?)
            }
            (Some((id, _)), _) if field.kind == FieldKind::OneToOne && field.mapped_by.is_some() => {
                let owner = records.referrers(field, id)?.first().copied().filter(|_| has_stored_relations);
                owner.map_or(Ok(Value::Null), |id| self.referred_value(self.target(field)?, id))?
            }
            _ if field.kind.is_collection() => Value::Null,
            (Some((_, row)), _) if Records::is_in_row(field) => self.row_value(field, &records.value_in(row, field))?,
            _ => self.default_value(field)?,
        };
        Ok(if value.is_truthy() { value } else { self.declared_for_user(entity, field)?.unwrap_or(value) })
    }

    fn row_value(&self, field: &Field, json: &Json) -> Result<Value> {
        if field.kind.is_relation() { self.field_value(field, json) } else { Ok(self.records().to_script(field, json)) }
    }

    /// What the field of a new instance holds. A decimal has the places that its default is written with.
    fn default_value(&self, field: &Field) -> Result<Value> {
        if let Some(value) = self.java_default(field)? {
            return Ok(value);
        }
        let written = field.default.as_deref().or((!field.nullable).then_some("0"));
        match written.filter(|_| field.kind == FieldKind::Decimal).and_then(|text| text.parse().ok()) {
            Some(number) => Ok(Value::Decimal(number)),
            None => self.row_value(field, &self.records().default_of(field)),
        }
    }

    /// The default of a whole number that the domain file writes as Java.
    pub(super) fn java_default(&self, field: &Field) -> Result<Option<Value>> {
        let Some(code) = &field.default_code else { return Ok(None) };
        let value = match self.application().computed_default(code) {
            Some(number) => Value::Long(number),
            None => self.run_code(&Context::default(), code)?,
        };
        self.typed(field, value).map(Some)
    }

    pub(crate) fn target(&self, field: &Field) -> Result<&Arc<Model>> {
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

    /// A nested record is an overlay if it is new or carries its version. Otherwise only its id counts, and whether its
    /// row is selected.
    fn related(&self, target: &Arc<Model>, json: &Json) -> Result<Value> {
        let Json::Object(record) = json else {
            return json.as_i64().map_or(Ok(Value::Null), |id| self.referred_value(target, id));
        };
        let Some(id) = stored_id(record).filter(|_| record.get("version").is_none_or(Json::is_null)) else {
            return Ok(Entity::overlay(&self.actual_model(target, record), Rc::new(record.clone())).value());
        };
        let Some(entity) = self.referred(target, id)? else { return Ok(Value::Null) };
        if let (Some(field), Some(is_selected)) = (entity.model.field("selected"), record.get("selected")) {
            self.fill(&entity, field, (*is_selected == true).into(), Source::Sent)?;
        }
        Ok(entity.value())
    }
}

pub(super) fn collection(field: &Field, mut members: Vec<Value>) -> Value {
    members.retain(|member| !member.is_null());
    if field.kind != FieldKind::ManyToMany {
        return Value::list(members);
    }
    let set = Set::new(MapKind::Hash);
    members.into_iter().for_each(|member| _ = set.insert(member));
    set.into()
}
