//! Script values as the JSON of a form, or of a query's parameters.

use greenroom_application::Field;
use greenroom_script::Value;
use greenroom_store::plain_json;
use serde_json::Value as Json;

use super::json::Writer;
use super::{Entity, field_of};
use crate::Result;
use crate::{Record, Request};

impl Request<'_> {
    /// A stored entity becomes a reference. An unsaved or changed one is written out whole.
    pub fn to_json(&self, value: &Value) -> Result<Json> {
        Writer::new(self).plain(value)
    }

    /// A name that is no field of the model passes its value through. A decimal is not rounded: see [`Self::coerce_json`].
    pub fn coerce(&self, model: &str, field: &str, value: &Value) -> Result<Json> {
        match field_of(self.model(model)?, field) {
            Some(field) => self.coerce_to(field, value),
            None => {
                self.java.given.borrow_mut().insert(field.to_owned(), value.clone());
                self.to_json(value)
            }
        }
    }

    /// What the server makes of a value that a form sends. A decimal is rounded to its field's scale.
    pub fn coerce_json(&self, model: &str, field: &str, json: &Json) -> Result<Json> {
        match field_of(self.model(model)?, field) {
            Some(field) => self.coerce_to(field, &Value::from_json(json)),
            None => Ok(json.clone()),
        }
    }

    pub(crate) fn coerce_to(&self, field: &Field, value: &Value) -> Result<Json> {
        Ok(Writer::new(self).field(field, value)?.unwrap_or_default())
    }

    /// The fields that a script set on an entity, for `$response.setValues(entity)`. A new or stored entity gives all
    /// of its own.
    pub(crate) fn values_to_send(&self, value: &Value) -> Result<Vec<(String, Value)>> {
        let Some(entity) = Entity::of(value) else { return Ok(Vec::new()) };
        self.settle_custom_maps(&entity)?;
        let mut values = Vec::new();
        for field in entity.model.fields().filter(|field| !field.implicit || field.json) {
            let slot = entity.slot(&field.name);

            let is_whole = entity.sent().is_none() && !field.kind.is_collection();
            if is_whole || slot.is_some_and(|slot| slot.is_changed() || field.kind.is_collection()) {
                values.push((field.name.clone(), self.held(&entity, field)?));
            }
        }
        Ok(values)
    }

    /// A new record, without the defaults of custom fields, which are a form's to give.
    pub fn defaults(&self, model: &str) -> Result<Record> {
        let model = self.model(model)?;
        let mut record = self.records().defaults(model);
        for field in model.fields() {
            if let Some(value) = self.java_default(field)? {
                record.insert(field.name.clone(), plain_json(&value));
            }
        }
        Ok(record)
    }

    /// In a query, an entity stands for its id.
    pub(crate) fn parameter(&self, value: &Value) -> Json {
        let single = |value: &Value| match (value, Entity::of(value)) {
            (_, Some(entity)) => entity.id().into(),
            (Value::Map(map), _) => Record::from_iter(map.get("id").map(|id| ("id".into(), plain_json(&id)))).into(),
            _ => plain_json(value),
        };
        value.items().map_or_else(|| single(value), |items| items.iter().map(single).collect())
    }
}
