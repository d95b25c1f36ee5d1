//! Changing an entity in memory. Nothing is stored until a flush.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_source::Location;
use greenroom_values::{Map, Value};

use super::reading::collection;
use super::{Entity, Source, entities_in, field_of};
use crate::{Failure, Request, Result};

/// The methods that are generated for a collection.
#[derive(Clone, Copy)]
pub(crate) enum Change<'a> {
    Add(&'a Value),
    Remove(&'a Value),
    Clear,
}

impl Request<'_> {
    /// Converts the value for its field. False where the model has no such field.
    pub(crate) fn set(&self, entity: &Rc<Entity>, name: &str, value: Value) -> Result<bool> {
        let Some(field) = field_of(&entity.model, name) else { return Ok(false) };
        self.assign(entity, field, self.typed(field, value)?).map(|()| true)
    }

    /// A setter, given a value of the field's type.
    pub(crate) fn assign(&self, entity: &Rc<Entity>, field: &Field, value: Value) -> Result<()> {
        if field.json || field.stored_in.is_some() {
            self.settle_custom_maps(entity)?;
        }
        if let Some(holder) = &field.stored_in {
            return self.set_custom(entity, holder, &field.name, &value);
        }
        if field.name == "id" {
            return self.set_id(entity, value.as_i64());
        }
        if field.kind == FieldKind::OneToOne && field.mapped_by.is_some() {
            self.associate(field, &self.held(entity, field)?, &Value::Null)?;
            self.associate(field, &value, &entity.value())?;
        }
        if field.kind == FieldKind::OneToOne && field.orphan_removal && self.session.manages(entity) {
            let former = Entity::of(&self.held(entity, field)?).filter(|former| former.value() != value);
            former.iter().try_for_each(|former| self.remove_orphan(former))?;
        }
        let value = match (value, field.kind) {
            (Value::Null, FieldKind::Decimal) if !field.nullable => Value::Decimal(0_i64.into()),
            (Value::Null, _) if !field.nullable => self.typed(field, Value::Null)?,
            (value, _) => value.plain(),
        };
        let plain = entity.state.borrow().plain.clone();
        plain.iter().try_for_each(|plain| self.fill(plain, field, value.clone(), Source::Code))?;
        self.fill(entity, field, value, Source::Code)
    }

    /// With another id, it is no longer the record that it was read from.
    fn set_id(&self, entity: &Rc<Entity>, id: Option<i64>) -> Result<()> {
        if id != entity.id() && (entity.row().is_some() || self.session.manages(entity)) {
            self.session.detach(entity);
            self.take_values_in(entity)?;
        }
        entity.id.set(id);
        Ok(())
    }

    /// Points the lines of a `mappedBy` relation at their owner, or at nothing.
    pub(crate) fn associate(&self, field: &Field, lines: &Value, owner: &Value) -> Result<()> {
        for line in entities_in(lines) {
            let Some(back) = field.mapped_by.as_ref().and_then(|name| line.model.field(name)) else { continue };
            if !back.kind.is_collection() {
                if !self.held(&line, back)?.is(owner) {
                    self.fill(&line, back, owner.clone(), Source::Code)?;
                }
            } else if !owner.is_null() {
                self.change_collection(&line, back, Change::Add(owner))?;
            }
        }
        Ok(())
    }

    /// `new Model(name: value)`. With an id, the stored record is changed.
    pub(crate) fn entity_from(&self, model: &Arc<Model>, values: &Map) -> Result<Rc<Entity>> {
        let entity = match values.get("id").and_then(|id| id.as_i64()).filter(|id| *id > 0) {
            Some(id) => self.existing(model, id)?,
            None => Entity::unsaved(model),
        };
        for (name, value) in values.entries() {
            let name = name.to_string();
            let ignored = ["id", "version"].contains(&name.as_str()) || name.starts_with(['$', '_']);
            if !ignored && !self.set(&entity, &name, value)? {
                return Err(Failure::Thrown(format!("{} has no field `{name}`", model.name)));
            }
        }
        Ok(entity)
    }

    fn existing(&self, model: &Arc<Model>, id: i64) -> Result<Rc<Entity>> {
        self.stored(model, id)?.ok_or_else(|| Failure::Thrown(format!("there is no {} with the id {id}", model.name)))
    }

    pub(crate) fn typed(&self, field: &Field, value: Value) -> Result<Value> {
        match value {
            Value::Null if field.kind.is_relation() => Ok(value),
            // A decimal is rounded to the field's scale only when it is stored.
            Value::Decimal(_) if field.kind == FieldKind::Decimal => Ok(value),
            Value::Str(_) if field.kind == FieldKind::String => Ok(value),
            _ if field.kind.is_reference() => self.member(field, value),
            _ if field.kind.is_collection() => {
                let items = value.items().ok_or_else(|| mismatch(field, &value))?;
                let is_of_its_kind = value.as_set().is_some() == (field.kind == FieldKind::ManyToMany);
                // The script may keep its own list and add to it later.
                if (is_of_its_kind || self.is_lenient())
                    && items.iter().all(|item| Entity::of(item).is_some_and(|entity| self.fits(field, &entity)))
                {
                    return Ok(value);
                }
                Ok(collection(field, items.into_iter().map(|item| self.member(field, item)).collect::<Result<_>>()?))
            }
            _ => {
                let json = self.records().from_script(field, &value).map_err(Failure::Thrown)?;
                Ok(self.records().to_script(field, &json))
            }
        }
    }

    pub(super) fn fits(&self, field: &Field, entity: &Entity) -> bool {
        self.application().target(field).is_none_or(|target| self.application().is_a(&entity.model, &target.full_name))
    }

    /// An entity of the field's model, from one, from a map or from an id.
    pub(crate) fn member(&self, field: &Field, value: Value) -> Result<Value> {
        let entity = match (&value, Entity::of(&value), value.as_i64()) {
            (_, Some(entity), _) if self.fits(field, &entity) => return Ok(value),
            (Value::Map(values), ..) => self.entity_from(self.target(field)?, values)?,
            (.., Some(id)) => self.existing(self.target(field)?, id)?,
            _ => return Err(mismatch(field, &value)),
        };
        Ok(entity.value())
    }

    pub(crate) fn change_collection(&self, entity: &Rc<Entity>, field: &Field, change: Change) -> Result<()> {
        let mut held = self.held(entity, field)?;
        if held.is_null() {
            let Change::Add(_) = change else { return Ok(()) };
            held = collection(field, Vec::new());
            self.fill(entity, field, held.clone(), Source::Code)?;
        }
        let is_lines = field.kind == FieldKind::OneToMany;
        let (method, member) = match change {
            Change::Add(member) => ("add", Some(member)),
            Change::Remove(member) => ("remove", Some(member)),
            Change::Clear => ("clear", None),
        };
        match change {
            Change::Add(member) if is_lines => self.associate(field, member, &entity.value())?,
            _ if is_lines && !field.orphan_removal => self.associate(field, member.unwrap_or(&held), &Value::Null)?,
            _ => {}
        }
        let arguments = Vec::from_iter(member.cloned());
        self.java(|machine| greenroom_values::Runtime::call(machine, &held, method, &arguments)).map(drop)
    }
}

impl Entity {
    /// Each field that code has set, or whose collection it has changed.
    pub(crate) fn set_by_code(&self) -> Vec<(String, Value)> {
        self.slots_where(|_, slot| slot.is_changed())
            .into_iter()
            .map(|(it, slot)| (it.name.clone(), slot.value))
            .collect()
    }

    /// The line of Java that last set each field of an overlay or of a new entity.
    pub(crate) fn places(&self) -> Vec<(String, Location)> {
        let state = self.state.borrow();
        state.slots.iter().filter_map(|(name, slot)| Some((name.clone(), slot.place.as_deref()?.clone()))).collect()
    }
}

/// What one member of a collection may be called in `addLine` or `addLineListItem`.
pub(crate) fn item_names(collection: &str) -> Vec<String> {
    let singulars = [("s", ""), ("es", ""), ("ies", "y"), ("ren", ""), ("ves", "f"), ("", ""), ("", "Item")];
    singulars
        .iter()
        .filter_map(|(plural, ending)| Some(format!("{}{ending}", collection.strip_suffix(plural)?)))
        .collect()
}

pub(super) fn mismatch(field: &Field, value: &Value) -> Failure {
    let target = field.target.as_deref().and_then(|name| name.rsplit('.').next()).unwrap_or_default();
    let holds = if field.kind.is_collection() { format!("a list of {target}") } else { format!("a {target}") };
    Failure::Thrown(format!("`{}` holds {holds}, and was given a {}", field.name, value.type_name()))
}
