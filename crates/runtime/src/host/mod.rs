//! What a script finds outside itself: the server's names, entities, repositories, settings and `$response`.

mod classes;
mod config;
mod entity;
mod exchange;
mod java;
mod names;
mod repository;

use greenroom_script::{self as script, Class, EnumValue, Host, Object, Script, Value};
use greenroom_values::Runtime;
use jiff::ZonedDateTime;

pub(crate) use classes::{Service, is_java_class};
pub(crate) use exchange::ActionRequest;

use self::config::Config;
use self::repository::Repository;
use crate::Result;
use crate::entities::Entity;
use crate::platform::ActionResponse;
use crate::{Context, Request};

/// The host of one running script.
pub(crate) struct Scope<'s, 'a> {
    pub request: &'s Request<'a>,
    pub context: &'s Context,
    pub script: &'s Script,
}

impl Scope<'_, '_> {
    fn passed<T>(&self, result: Result<T>) -> script::Result<T> {
        self.request.raised(result)
    }

    fn admit(&self, target: &Value) -> Result<()> {
        let is_free = !self.context.is_under_policy || Entity::of(target).is_some();
        if is_free { Ok(()) } else { self.request.admit_to_script(target) }
    }

    fn property_of(&self, target: &Value, name: &str) -> Result<Option<Value>> {
        if let Some(entity) = Entity::of(target) {
            self.entity_property(&entity, name)
        } else if let Some(config) = target.downcast::<Config>() {
            self.config(config, name, None).map(Some)
        } else if let Some(repository) = target.downcast::<Repository>() {
            self.constant(&repository.0, name).map(Some)
        } else if let Some(request) = target.downcast::<ActionRequest>() {
            self.request_property(request, name)
        } else {
            match target {
                Value::Class(class) => self.class_property(class, name),
                Value::Enum(constant) => Ok(self.enum_property(constant, name)),
                _ => self.java_property(target, name),
            }
        }
    }

    fn method_of(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if ["with", "tap", "is", "getClass"].contains(&name)
            || (["equals", "toString", "hashCode"].contains(&name) && !is_of_java(target))
        {
            Ok(None)
        } else if let Some(entity) = Entity::of(target) {
            self.entity_method(&entity, name, arguments)
        } else if let Some(config) = target.downcast::<Config>() {
            self.config(config, name, Some(arguments)).map(Some)
        } else if let Some(repository) = target.downcast::<Repository>() {
            self.repository_method(&repository.0, name, arguments).map(Some)
        } else if let Some(response) = target.downcast::<ActionResponse>() {
            Ok(response.call(self.request, &|text| self.text_of(text), name, arguments)?.then_some(Value::Null))
        } else if let Some(service) = target.downcast::<Service>() {
            self.service_method(service, name, arguments).map(Some)
        } else if let Value::Class(class) = target {
            self.class_method(class, name, arguments)
        } else {
            self.java_method(target, name, arguments)
        }
    }

    /// What a script gives as a message.
    fn text_of(&self, value: &Value) -> Result<String> {
        let text = self.request.scripted(|| script::text_of(value, self))?;
        Ok(self.request.without_hidden_words(text, self.script.text()))
    }
}

impl Host for Scope<'_, '_> {
    fn variable(&self, name: &str) -> script::Result<Option<Value>> {
        self.passed(self.name(name))
    }

    fn function(&self, name: &str, arguments: &[Value]) -> script::Result<Option<Value>> {
        self.passed(self.free_function(name, arguments))
    }

    fn class(&self, name: &str) -> Option<Class> {
        self.find_class(name)
    }

    fn enum_constants(&self, class: &Class) -> Option<Vec<EnumValue>> {
        let declared = self.request.application().enumeration(class.name())?;
        let constant = |(ordinal, name): (usize, &str)| EnumValue::new(declared.full_name.as_str(), name, ordinal);
        Some(declared.items.iter().map(|item| item.name.as_str()).enumerate().map(constant).collect())
    }

    fn property(&self, target: &Value, name: &str) -> script::Result<Option<Value>> {
        self.passed(self.admit(target).and_then(|()| self.property_of(target, name)))
    }

    fn set_property(&self, target: &Object, name: &str, value: Value) -> script::Result<bool> {
        self.passed(match (Entity::of_object(target), target.downcast::<ActionResponse>()) {
            (Some(entity), _) => self.request.set(&entity, name, value),
            (_, Some(response)) => {
                response.call(self.request, &|it| self.text_of(it), &accessor("set", name), &[value])
            }
            _ => self.set_java_property(&target.clone().into(), name, value),
        })
    }

    fn method(&self, target: &Value, name: &str, arguments: &[Value]) -> script::Result<Option<Value>> {
        self.passed(self.admit(target).and_then(|()| self.method_of(target, name, arguments)))
    }

    fn construct(&self, class: &Class, arguments: &[Value]) -> script::Result<Option<Value>> {
        self.passed(self.admit(&class.clone().into()))?;
        let entity = self.new_entity(class, arguments).transpose();
        self.passed(entity.map_or_else(|| self.new_java_object(class, arguments), |entity| entity.map(Some)))
    }

    fn is_instance(&self, object: &Object, class: &Class) -> bool {
        match object.downcast::<Entity>() {
            Some(entity) => {
                self.request.application().is_a(&entity.model, class.name())
                    || (self.request.application().model(class.name()).is_none()
                        && self.request.machine().is_instance(&object.clone().into(), class.name()))
            }
            None => self.request.machine().is_instance(&object.clone().into(), class.name()),
        }
    }

    fn text(&self, object: &Object) -> script::Result<String> {
        match Entity::of_object(object) {
            Some(entity) => self.passed(self.entity_text(&entity)),
            None if object.fixed_hash().is_none() => self.passed(self.java_text(&object.clone().into())),
            None => Ok(object.class_name()),
        }
    }

    fn reads_list_size(&self) -> bool {
        self.request.application().platform_version().is_some_and(|version| version < 8)
    }

    fn now(&self) -> Option<ZonedDateTime> {
        Some(self.request.setting.now.clone())
    }
}

/// An object that Java made, which may have an `equals` and a `toString` of its own.
fn is_of_java(value: &Value) -> bool {
    matches!(value, Value::Object(object) if object.fixed_hash().is_none())
}

/// `getName`, from `get` and `name`. As for any Java bean, `iCalendar` gives `getiCalendar`.
pub(crate) fn accessor(verb: &str, property: &str) -> String {
    if property.chars().nth(1).is_some_and(char::is_uppercase) {
        return format!("{verb}{property}");
    }
    let mut letters = property.chars();
    verb.chars().chain(letters.next().into_iter().flat_map(char::to_uppercase)).chain(letters).collect()
}

/// `name`, from `getName` or `isName`.
pub(crate) fn property_read_by(getter: &str) -> Option<String> {
    let mut letters = getter.strip_prefix("get").or_else(|| getter.strip_prefix("is"))?.chars();
    Some(letters.next().filter(|first| first.is_uppercase())?.to_lowercase().chain(letters).collect())
}
