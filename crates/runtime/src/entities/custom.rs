//! Custom fields, whose values are kept as JSON text in a field such as `attrs`.

use std::rc::Rc;

use greenroom_application::Field;
use greenroom_script::{Map, Value};
use serde_json::Value as Json;

use super::{Entity, Source, custom_values};
use crate::Result;
use crate::{Failure, Record, Request};

/// `$attrs`. It is a plain map, so that a script has all of a map's methods, and what the script changes in it is
/// written to the JSON field before that is next read.
pub(super) struct CustomMap {
    holder: String,
    map: Map,
    /// Its entries when it last agreed with the JSON field.
    settled: Map,
}

impl Request<'_> {
    pub(super) fn custom_value(&self, entity: &Rc<Entity>, field: &Field, holder: &str) -> Result<Value> {
        let is_bare = entity.model.field(&field.name).is_none() && entity.slot(holder).is_none();
        if let Some(json) = entity.sent().filter(|_| is_bare).as_ref().and_then(|sent| sent.get(&field.name)) {
            return self.field_value(field, json);
        }
        match self.custom_json(entity, holder)?.get(&field.name) {
            Some(json) if !json.is_null() => self.field_value(field, json),
            _ => Ok(Value::Null),
        }
    }

    fn custom_json(&self, entity: &Entity, holder: &str) -> Result<Record> {
        let stored = |row: Option<Rc<greenroom_store::StoredRow>>| {
            Some(self.records().value_in(&*row?, entity.model.field(holder)?))
        };
        let written = entity.slot(holder).map(|slot| Json::from(slot.value.as_str()));
        let held = match written.or_else(|| entity.sent()?.get(holder).cloned()) {
            Some(held) => held,
            None => match self.beneath(entity)? {
                Some(managed) => return self.custom_json(&managed, holder),
                None => stored(entity.row()).unwrap_or_default(),
            },
        };
        Ok(custom_values(&held))
    }

    /// The declared custom fields with their types, and any other key as it is.
    pub(super) fn custom_map(&self, entity: &Rc<Entity>, holder: &Field) -> Result<Value> {
        self.settle_custom_maps(entity)?;
        let held = self.custom_json(entity, &holder.name)?;
        let settled: Map = held.iter().map(|(name, json)| (name.as_str(), Value::from_json(json))).collect();
        for field in entity.model.custom_fields().filter(|field| field.stored_in.as_ref() == Some(&holder.name)) {
            settled.insert(field.name.as_str(), self.custom_value(entity, field, &holder.name)?);
        }
        let maps = &mut entity.state.borrow_mut().custom_maps;
        if maps.is_empty() {
            self.session.custom_map_owners.borrow_mut().push(entity.clone());
        }
        // A script may still hold the map that it read earlier.
        let earlier = maps.iter().position(|known| known.holder == holder.name);
        let map = earlier.map_or_else(Map::default, |position| maps.swap_remove(position).map);
        map.replace(settled.entries());
        maps.push(CustomMap { holder: holder.name.clone(), map: map.clone(), settled });
        Ok(map.into())
    }

    /// Writes what the script changed in the entity's `$attrs` to `attrs`.
    pub(super) fn settle_custom_maps(&self, entity: &Rc<Entity>) -> Result<()> {
        let maps = std::mem::take(&mut entity.state.borrow_mut().custom_maps);
        let result = maps.iter().try_for_each(|CustomMap { holder, map, settled }| {
            let entries = map.entries();
            let set = entries.iter().filter(|(name, value)| settled.get(name.clone()).as_ref() != Some(value));
            let removed = settled.entries().into_iter().filter(|(name, _)| map.get(name.clone()).is_none());
            let changes: Vec<_> = set.cloned().chain(removed.map(|(name, _)| (name, Value::Null))).collect();
            settled.replace(entries);
            changes.iter().try_for_each(|(name, value)| self.set_custom(entity, holder, &name.to_string(), value))
        });
        entity.state.borrow_mut().custom_maps = maps;
        result
    }

    /// Settles the `$attrs` of every entity, which no later script shares.
    pub(crate) fn close_custom_maps(&self) -> Result<()> {
        let owners = self.session.custom_map_owners.take();
        let result = owners.iter().try_for_each(|entity| self.settle_custom_maps(entity));
        owners.iter().for_each(|entity| drop(std::mem::take(&mut entity.state.borrow_mut().custom_maps)));
        result
    }

    /// A record is kept as its id and its name, and a null is left out.
    pub(super) fn set_custom(&self, entity: &Rc<Entity>, holder: &str, name: &str, value: &Value) -> Result<()> {
        let stored = |value: &Value| match Entity::of(value).map(|entity| (entity.id(), entity)) {
            Some((Some(id), entity)) => Ok(self.records().reference(&entity.model, id)?.into()),
            Some((None, _)) => Err(Failure::Thrown(format!("the custom field `{name}` cannot hold an unsaved record"))),
            None => self.to_json(value),
        };
        let json: Json = match value.items() {
            Some(items) => items.iter().map(stored).collect::<Result<_>>()?,
            None => stored(value)?,
        };
        let mut values = self.custom_json(entity, holder)?;
        values.insert(name.to_owned(), json);
        values.retain(|_, json| !json.is_null());
        let value = Json::Object(values).to_string().into();
        entity.model.field(holder).map_or(Ok(()), |holder| self.fill(entity, holder, value, Source::Code))
    }
}
