//! Classes that a script names: models, enums, repositories, the platform's helpers, and the application's Java.

use std::sync::Arc;

use greenroom_application::Model;
use greenroom_script::{Class, EnumValue, HostObject, Value};

use super::Scope;
use super::repository::Repository;
use crate::Result;
use crate::persistence::repository_class;
use crate::{Context, Section, StandInKey};

/// What every entity extends.
pub(super) const MODEL: &str = "com.axelor.db.Model";

/// With it a stand-in makes a file that has no content.
const PLACEHOLDER: &str = "greenroom.Placeholder";

/// Helpers that computed fields and scripts call, and that are simple enough to need no stand-in.
const HELPERS: [&str; 11] = [
    MODEL,
    "com.axelor.auth.AuthUtils",
    "com.axelor.common.ObjectUtils",
    "com.axelor.common.StringUtils",
    "com.axelor.db.EntityHelper",
    "com.axelor.db.JPA",
    "com.axelor.db.JpaRepository",
    "com.axelor.db.Query",
    "com.axelor.i18n.I18n",
    "com.axelor.inject.Beans",
    "com.google.common.base.Strings",
];

impl Context {
    /// The full names of the platform's classes that an expression may also call by their simple names.
    pub const HELPERS: &[&str] = &HELPERS;
}

/// The bean of a class that has no source. Each of its methods is a stand-in.
pub(crate) struct Service(Class);

impl Service {
    pub(crate) fn named(class: &str) -> Value {
        Value::object(Self(Class::new(class)))
    }
}

impl HostObject for Service {
    fn class_name(&self) -> String {
        self.0.name().to_owned()
    }
}

pub(super) fn class_of(model: &Arc<Model>) -> Class {
    Class::new(model.full_name.as_str())
}

/// Whether a dotted name looks like `com.example.Thing`, outside the JDK and Groovy.
pub(crate) fn is_java_class(name: &str) -> bool {
    let Some((package, simple)) = name.rsplit_once('.') else { return false };
    let top = package.split('.').next().unwrap_or_default();
    simple.starts_with(char::is_uppercase)
        && simple.contains(char::is_lowercase)
        && package.contains('.')
        && !package.contains(char::is_uppercase)
        && !["java", "javax", "jakarta", "groovy"].contains(&top)
        && top.starts_with(char::is_alphabetic)
}

impl Scope<'_, '_> {
    pub(super) fn find_class(&self, name: &str) -> Option<Class> {
        let application = self.request.application();
        let helper = || HELPERS.into_iter().find(|full| *full == name || full.rsplit('.').next() == Some(name));
        (application.model(name).map(class_of))
            .or_else(|| application.enumeration(name).map(|declared| Class::new(declared.full_name.as_str())))
            .or_else(|| application.repository(name).map(|model| Class::new(repository_class(model))))
            .or_else(|| helper().map(Class::new))
            .or_else(|| {
                let is_own = || name == PLACEHOLDER || (name.contains('.') && self.request.has_source(name));
                (is_java_class(name) || is_own()).then(|| Class::new(name))
            })
    }

    /// Inside `__repo__`, a model wins over the JDK's class of the same simple name.
    pub(super) fn model_named(&self, name: &Value) -> Option<&Arc<Model>> {
        let application = self.request.application();
        match name {
            Value::Class(class) => application.model(class.name()).or_else(|| application.model(class.simple_name())),
            _ => application.model(name.as_str()?),
        }
    }

    pub(super) fn bean(&self, class: &Class) -> Result<Value> {
        match self.request.application().repository(class.name()) {
            Some(model) => Ok(Value::object(Repository(model.clone()))),
            None => self.request.java(|machine| crate::platform::bean(machine, class.name())),
        }
    }

    pub(super) fn service_method(&self, service: &Service, name: &str, arguments: &[Value]) -> Result<Value> {
        self.java(service.0.name(), name, arguments)
    }

    pub(super) fn class_property(&self, class: &Class, name: &str) -> Result<Option<Value>> {
        let is_generated = self.is_declared(class) || self.request.application().repository(class.name()).is_some();
        if !is_generated && self.java_class(class).is_some() {
            return self.java_property(&class.clone().into(), name);
        }
        if !name.starts_with(char::is_uppercase) {
            return Ok(None);
        }
        match self.request.application().repository(class.name()) {
            Some(model) => self.constant(model, name).map(Some),
            None if self.is_declared(class) => Ok(None),
            None => self.java(class.name(), name, &[]).map(Some),
        }
    }

    fn is_declared(&self, class: &Class) -> bool {
        let application = self.request.application();
        application.model(class.name()).is_some() || application.enumeration(class.name()).is_some()
    }

    pub(super) fn enum_property(&self, constant: &EnumValue, name: &str) -> Option<Value> {
        let declared = self.request.application().enumeration(constant.class.name())?;
        let item = declared.item(&constant.name).filter(|_| name == "value")?;
        let value = item.value.as_deref().unwrap_or(&item.name);
        Some(if declared.numeric { value.parse::<i32>().ok().into() } else { value.into() })
    }

    pub(super) fn class_method(&self, class: &Class, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if self.is_declared(class) || ["getName", "getSimpleName", "isInstance"].contains(&name) {
            return Ok(None);
        }
        match self.helper(class, name, arguments)? {
            Some(value) => Ok(Some(value)),
            None if self.java_class(class).is_some() => self.java_method(&class.clone().into(), name, arguments),
            None => self.java(class.name(), name, arguments).map(Some),
        }
    }

    fn helper(&self, class: &Class, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if !HELPERS.contains(&class.name()) {
            return Ok(None);
        }
        Ok(Some(match (class.simple_name(), name, arguments) {
            ("JpaRepository", "of", [model]) => self.repository(model)?,
            ("Beans", "get", [Value::Class(class)]) => self.bean(class)?,
            _ => return Ok(None),
        }))
    }

    /// Java called from inside an expression. A skipped call gives null.
    pub(super) fn java(&self, class: &str, method: &str, arguments: &[Value]) -> Result<Value> {
        let key = StandInKey { section: Section::Java, key: format!("{class}:{method}") };
        let outcome = self.request.run_stand_in(self.context, &key, arguments.to_vec())?;
        Ok(outcome.map_or(Value::Null, |outcome| outcome.value))
    }
}
