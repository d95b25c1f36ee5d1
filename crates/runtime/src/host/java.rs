//! A script's use of Java's classes and objects.

use greenroom_java::syntax::modifier;
use greenroom_java::{ClassId, Machine};
use greenroom_script::{Class, Error, Value};
use greenroom_values::{Runtime, to_string};

use super::{ActionRequest, Scope, accessor};
use crate::Result;
use crate::entities::Entity;
use crate::platform::{JavaContext, action_request};

impl Scope<'_, '_> {
    fn in_java<T>(&self, work: impl FnOnce(&Machine) -> Result<T, Error>) -> Result<T> {
        self.request.java_for(self.context, work)
    }

    /// `None` for one that is only a name.
    pub(super) fn java_class(&self, class: &Class) -> Option<ClassId> {
        self.request.program().find(class.name())
    }

    /// A static method, if `target` is a class.
    pub(super) fn java_method(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        self.in_java(|machine| {
            let call = |arguments: &[Value]| match target {
                Value::Class(class) => {
                    let program = machine.program();
                    let mut statics = program.methods_named(program.class_named(class.name()), name).to_vec();
                    statics.retain(|method| program.method(*method).is_static());
                    let chosen = machine.choose(&statics, arguments);
                    let result = chosen.map(|(method, arguments)| machine.invoke(method, &Value::Null, &arguments));
                    result.or_else(|| machine.try_call(target, name, arguments))
                }
                _ => machine.try_call(target, name, arguments),
            };
            match call(arguments) {
                Some(result) => result.map(Some),
                None => call(&arguments.iter().map(|it| as_exchanged(machine, it)).collect::<Result<Vec<_>, _>>()?)
                    .transpose(),
            }
        })
    }

    /// A map's entry, a getter, a field or a nested class.
    pub(super) fn java_property(&self, target: &Value, name: &str) -> Result<Option<Value>> {
        if target.as_map().is_some() {
            return self.java_method(target, "get", &[name.into()]);
        }
        for verb in ["get", "is"] {
            if let Some(value) = self.java_method(target, &accessor(verb, name), &[])? {
                return Ok(Some(value));
            }
        }
        self.in_java(|machine| {
            let program = machine.program();
            let Value::Class(class) = target else {
                let field = program.field_named(machine.class_of(target), name);
                let field = field.filter(|field| Entity::of(target).is_none() || program.field(*field).is_static());
                return field.map(|field| machine.get(field, target)).transpose();
            };
            let field = program.field_named(program.class_named(class.name()), name);
            match field.filter(|field| program.field(*field).is_static()) {
                Some(field) => machine.get(field, &Value::Null).map(Some),
                None => Ok(program
                    .find(&format!("{}.{name}", class.name()))
                    .map(|it| Class::new(program.name(it).clone()).into())),
            }
        })
    }

    pub(super) fn set_java_property(&self, target: &Value, name: &str, value: Value) -> Result<bool> {
        if target.as_map().is_some() {
            return Ok(self.java_method(target, "put", &[name.into(), value])?.is_some());
        }
        if self.java_method(target, &accessor("set", name), std::slice::from_ref(&value))?.is_some() {
            return Ok(true);
        }
        self.in_java(|machine| {
            let program = machine.program();
            let field = program.field_named(machine.class_of(target), name);
            let field = field.filter(|field| program.field(*field).modifiers & modifier::FINAL == 0);
            field.map_or(Ok(false), |field| machine.set(field, target, value).map(|()| true))
        })
    }

    pub(super) fn new_java_object(&self, class: &Class, arguments: &[Value]) -> Result<Option<Value>> {
        self.java_class(class).map(|_| self.in_java(|machine| machine.construct(class.name(), arguments))).transpose()
    }

    pub(super) fn java_text(&self, value: &Value) -> Result<String> {
        self.in_java(|machine| to_string(machine, value))
    }
}

/// A script's `$request` and its context, as the classes that Java takes.
fn as_exchanged(machine: &Machine, value: &Value) -> Result<Value, Error> {
    if let Some(request) = value.downcast::<ActionRequest>() {
        return action_request(machine, "", &request.0.this().map(JavaContext::over).unwrap_or_default());
    }
    Ok(Entity::of(value)
        .filter(|entity| entity.sent().is_some())
        .map_or_else(|| value.clone(), |it| JavaContext::over(&it)))
}
