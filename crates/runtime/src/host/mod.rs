//! What a script finds outside itself: the server's names, entities, repositories, settings and `$response`.

mod classes;
mod config;
mod entity;
mod exchange;
mod names;
mod query;
mod repository;

use greenroom_script::{self as script, Class, EnumValue, Error, Host, Object, Script, Value};
use jiff::ZonedDateTime;

pub(crate) use classes::{ENTITY_MANAGER, Service, is_java_class};
pub(crate) use exchange::{ActionRequest, ActionResponse};

use self::config::Config;
use self::query::RepositoryQuery;
use self::repository::Repository;
use crate::Result;
use crate::entities::Entity;
use crate::{Context, Failure, Request};

/// The host of one running script.
pub(crate) struct Scope<'s, 'a> {
    pub request: &'s Request<'a>,
    pub context: &'s Context,
    pub script: &'s Script,
}

impl Scope<'_, '_> {
    /// A script can catch what the server would throw. Any other failure unwinds it, and is kept whole meanwhile.
    fn passed<T>(&self, result: Result<T>) -> script::Result<T> {
        result.map_err(|failure| match failure.into_exception() {
            Failure::Thrown(message) => Error::throws("RuntimeException", message),
            failure => {
                let error = Error::unsupported(failure.to_string());
                self.request.stopping.replace(Some(failure));
                error
            }
        })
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
                _ => Ok(None),
            }
        }
    }

    fn method_of(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if ["with", "tap", "equals", "is", "toString", "hashCode", "getClass"].contains(&name) {
            Ok(None)
        } else if let Some(entity) = Entity::of(target) {
            self.entity_method(&entity, name, arguments)
        } else if let Some(config) = target.downcast::<Config>() {
            self.config(config, name, Some(arguments)).map(Some)
        } else if let Some(repository) = target.downcast::<Repository>() {
            self.repository_method(&repository.0, name, arguments).map(Some)
        } else if let Some(query) = target.downcast::<RepositoryQuery>() {
            self.query_method(target, query, name, arguments)
        } else if let Some(response) = target.downcast::<ActionResponse>() {
            Ok(response.call(self, name, arguments)?.then_some(Value::Null))
        } else if let Some(service) = target.downcast::<Service>() {
            self.service_method(service, name, arguments).map(Some)
        } else if let Value::Class(class) = target {
            self.class_method(class, name, arguments)
        } else {
            Ok(None)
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
        self.passed(self.property_of(target, name))
    }

    fn set_property(&self, target: &Object, name: &str, value: Value) -> script::Result<bool> {
        self.passed(match (Entity::of_object(target), target.downcast::<ActionResponse>()) {
            (Some(entity), _) => self.request.set(&entity, name, value),
            (_, Some(response)) => response.call(self, &accessor("set", name), &[value]),
            _ => Ok(false),
        })
    }

    fn method(&self, target: &Value, name: &str, arguments: &[Value]) -> script::Result<Option<Value>> {
        self.passed(self.method_of(target, name, arguments))
    }

    fn construct(&self, class: &Class, arguments: &[Value]) -> script::Result<Option<Value>> {
        self.passed(self.new_entity(class, arguments))
    }

    fn is_instance(&self, object: &Object, class: &Class) -> bool {
        match object.downcast::<Entity>() {
            Some(entity) => {
                class.name() == classes::MODEL || self.request.application().is_a(&entity.model, class.name())
            }
            None => object.class_name() == class.name(),
        }
    }

    fn text(&self, object: &Object) -> script::Result<String> {
        match Entity::of_object(object) {
            Some(entity) => self.passed(self.entity_text(&entity)),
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

/// `getName`, from `get` and `name`.
pub(crate) fn accessor(verb: &str, property: &str) -> String {
    let mut letters = property.chars();
    verb.chars().chain(letters.next().into_iter().flat_map(char::to_uppercase)).chain(letters).collect()
}

/// `name`, from `getName` or `isName`.
pub(crate) fn property_read_by(getter: &str) -> Option<String> {
    let mut letters = getter.strip_prefix("get").or_else(|| getter.strip_prefix("is"))?.chars();
    Some(letters.next().filter(|first| first.is_uppercase())?.to_lowercase().chain(letters).collect())
}
