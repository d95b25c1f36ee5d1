//! The properties and methods of an entity.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::Field;
use greenroom_script::{Class, Value};

use super::{Scope, accessor, property_read_by};
use crate::Result;
use crate::entities::{Change, Entity, field_of, item_names};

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
            _ => self.generated_method(entity, name, arguments),
        }
    }

    /// Getters and setters are left to the language, which reads and sets the property. An adder also takes a map or an id.
    fn generated_method(&self, entity: &Rc<Entity>, method: &str, arguments: &[Value]) -> Result<Option<Value>> {
        let is_adder = |field: &&Arc<Field>| {
            field.kind.is_collection() && item_names(&field.name).iter().any(|item| accessor("add", item) == method)
        };
        if let ([member], Some(field)) =
            (arguments, entity.model.fields().filter(|_| method.starts_with("add")).find(is_adder))
        {
            let member = self.request.member(field, member.clone())?;
            return self.request.change_collection(entity, field, Change::Add(&member)).map(|()| Some(Value::Null));
        }
        let property = property_read_by(method).or_else(|| property_read_by(&method.replacen("set", "get", 1)));
        if property.is_some_and(|name| field_of(&entity.model, &name).is_some()) {
            return Ok(None);
        }
        self.java_method(&entity.value(), method, arguments)
    }

    pub(super) fn new_entity(&self, class: &Class, arguments: &[Value]) -> Result<Option<Value>> {
        let Some(model) = self.request.application().model(class.name()) else { return Ok(None) };
        Ok(match arguments {
            [] => Some(Entity::unsaved(model).value()),
            [Value::Map(values)] => Some(self.request.entity_from(model, values)?.value()),
            _ => return self.new_java_object(class, arguments),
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
