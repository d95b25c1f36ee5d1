//! The properties and methods of an entity.

use std::rc::Rc;

use greenroom_script::{Class, Value};

use super::Scope;
use crate::Result;
use crate::entities::Entity;

impl Scope<'_, '_> {
    /// An overlay also has whatever else was sent, and reads any other name as null.
    pub(super) fn entity_property(&self, entity: &Rc<Entity>, name: &str) -> Result<Option<Value>> {
        if let Some(value) = self.request.get(entity, name)? {
            return Ok(Some(value));
        }
        let Some(sent) = entity.sent() else { return Ok(None) };
        Ok(Some(match name {
            "class" => return Ok(None),
            "contextClass" => super::classes::class_of(&entity.model).into(),
            "parentContext" | "__parent__" => self.parent_of(&sent),
            _ => sent
                .get(name)
                .or_else(|| sent.get(&format!("${name}")))
                .map_or(Value::Null, |json| self.raw(name, json)),
        }))
    }

    pub(super) fn entity_method(&self, entity: &Rc<Entity>, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        // `$request.context` is both an overlay and a map.
        match (entity.sent(), name, arguments) {
            (_, "asType", [Value::Class(_)]) => Ok(Some(entity.value())),
            (Some(_), "get", [key]) => self.entity_property(entity, &key.to_string()),
            (Some(sent), "containsKey", [key]) => Ok(Some(sent.contains_key(&key.to_string()).into())),
            (Some(sent), "getParent", []) if entity.model.field("parent").is_none() => Ok(Some(self.parent_of(&sent))),
            _ => Ok(self.request.change_collection(entity, name, arguments)?.then_some(Value::Null)),
        }
    }

    pub(super) fn new_entity(&self, class: &Class, arguments: &[Value]) -> Result<Option<Value>> {
        let Some(model) = self.request.application().model(class.name()) else { return Ok(None) };
        Ok(match arguments {
            [] => Some(Entity::unsaved(model).value()),
            [Value::Map(values)] => Some(self.request.entity_from(model, values)?.value()),
            _ => None,
        })
    }

    /// The server's text lists more fields.
    pub(super) fn entity_text(&self, entity: &Rc<Entity>) -> Result<String> {
        let mut parts = Vec::new();
        for name in ["id", "code", "name"] {
            if let Some(value) = self.request.get(entity, name)?.filter(|value| !value.is_null()) {
                parts.push(format!("{name}={value}"));
            }
        }
        Ok(format!("{}{{{}}}", entity.model.name, parts.join(", ")))
    }
}
