//! Reading and writing the properties of an entity, or of any other bean, by name.

use greenroom_application::{Field, FieldKind};
use greenroom_java::{Machine, MethodId};
use greenroom_values::{Error, Result, Runtime, Value, budget};

use super::{hash_map, persisting};
use crate::entities::Entity;
use crate::host::{accessor, property_read_by};
use crate::platform::with_request;

/// The getter of each property of a class that is no model.
pub(super) fn getters(machine: &Machine, class: &str) -> Vec<(String, MethodId)> {
    let program = machine.program();
    let methods = program.ancestors(program.class_named(class)).iter().flat_map(|class| program.methods(*class));
    let mut getters: Vec<(String, MethodId)> = Vec::new();
    for &id in methods {
        let method = program.method(id);
        let is_getter = !method.is_static() && !method.is_private() && program.signature(id).parameters.is_empty();
        let name = property_read_by(&method.name).filter(|name| is_getter && name != "class");
        getters.extend(name.filter(|name| getters.iter().all(|(known, _)| known != name)).map(|name| (name, id)));
    }
    getters
}

/// Null where it has no such property, or its getter throws.
pub(super) fn get(runtime: &dyn Runtime, bean: &Value, name: &str) -> Result<Value> {
    let value = match Entity::of(bean.non_null()?) {
        Some(entity) if entity.model.field(name).is_none() => Ok(Value::Null),
        Some(entity) => persisting(|request| request.get(&entity, name)).map(Option::unwrap_or_default),
        None => {
            let machine = Machine::of(runtime)?;
            let called = ["get", "is"].iter().find_map(|verb| machine.try_call(bean, &accessor(verb, name), &[]));
            called.unwrap_or(Ok(Value::Null))
        }
    };
    value.or_else(|error| if error.would_throw() { Ok(Value::Null) } else { Err(error) })
}

/// False where it has no such setter.
pub(super) fn set(runtime: &dyn Runtime, bean: &Value, name: &str, value: Value) -> Result<bool> {
    if let Some(entity) = Entity::of(bean.non_null()?) {
        let Some(field) = entity.model.field(name) else { return Ok(false) };
        let value = adapted(runtime, field, value)?;
        return persisting(|request| request.assign(&entity, field, value)).map(|()| true);
    }
    let machine = Machine::of(runtime)?;
    let program = machine.program();
    let setters = program.methods_named(program.class_named(&bean.class_name()), &accessor("set", name));
    let Some(setter) = setters.iter().find(|it| program.signature(**it).parameters.len() == 1) else {
        return Ok(false);
    };
    let wanted = program.type_name(&program.erased(&program.signature(*setter).parameters[0]));
    machine.invoke(*setter, bean, &[adapt(runtime, value, &wanted)?]).map(|_| true)
}

/// A collection is copied, and a map becomes a bean that is not managed.
fn adapted(runtime: &dyn Runtime, field: &Field, value: Value) -> Result<Value> {
    let member = |value: Value| match (&value, &field.target) {
        (Value::Map(_), Some(target)) => to_bean(runtime, target, &value),
        _ => Ok(value),
    };
    let value = match value.items().filter(|_| field.kind.is_collection()) {
        Some(items) => {
            let members = items.into_iter().map(member).collect::<Result<Vec<_>>>()?;
            if field.kind == FieldKind::ManyToMany { Value::set(members) } else { Value::list(members) }
        }
        None if field.kind.is_reference() => member(value)?,
        None => value,
    };
    with_request(|request| match request.typed(field, value) {
        Err(crate::Failure::Thrown(message)) => Err(Error::illegal_argument(message)),
        other => request.raised(other),
    })
}

/// `Adapter.adapt`: a value as the class that is wanted, where the platform has a conversion for it.
pub(super) fn adapt(runtime: &dyn Runtime, value: Value, class: &str) -> Result<Value> {
    if value.is_null() || runtime.is_instance(&value, class) {
        return Ok(value);
    }
    let text = Value::from(greenroom_values::to_string(runtime, &value)?);
    let is_blank = text.as_str().is_some_and(|text| text.trim().is_empty());
    let local = |method: &str| {
        let zone = runtime.call_static("java.time.ZoneId", "systemDefault", &[])?;
        let zoned = runtime.call_static("java.time.ZonedDateTime", "parse", std::slice::from_ref(&text))?;
        runtime.call(&runtime.call(&zoned, "withZoneSameInstant", &[zone])?, method, &[])
    };
    let parsed = || runtime.call_static(class, "parse", std::slice::from_ref(&text));
    match class {
        "java.lang.String" => Ok(text),
        _ if is_blank => Ok(Value::Null),
        "int" | "java.lang.Integer" => runtime.call_static("java.lang.Integer", "valueOf", &[text]),
        "long" | "java.lang.Long" => runtime.call_static("java.lang.Long", "valueOf", &[text]),
        "double" | "java.lang.Double" => runtime.call_static("java.lang.Double", "valueOf", &[text]),
        "boolean" | "java.lang.Boolean" => runtime.call_static("java.lang.Boolean", "valueOf", &[text]),
        "java.math.BigDecimal" => runtime.construct(class, &[text]),
        "java.time.ZonedDateTime" => parsed(),
        "java.time.LocalDate" | "java.time.LocalTime" | "java.time.LocalDateTime" => {
            parsed().or_else(|_| local(&class.replace("java.time.", "to")))
        }
        _ if value.as_map().is_some() && !class.starts_with("java.") => to_bean(runtime, class, &value),
        _ => Ok(value),
    }
}

pub(super) fn to_bean(runtime: &dyn Runtime, class: &str, values: &Value) -> Result<Value> {
    let bean = runtime.construct(class, &[])?;
    for (name, value) in values.as_map().map(|values| values.pairs(runtime)).transpose()?.unwrap_or_default() {
        budget::deeper(|| set(runtime, &bean, &name.to_string(), value))?;
    }
    Ok(bean)
}

pub(super) fn to_map(runtime: &dyn Runtime, bean: &Value) -> Result<Value> {
    let names: Vec<String> = match Entity::of(bean) {
        _ if bean.is_null() => return Ok(Value::Null),
        Some(entity) => with_request(|request| {
            let is_known = |field: &Field| !field.kind.is_relation() || request.application().target(field).is_some();
            Ok(entity.model.fields().filter(|field| is_known(field)).map(|field| field.name.clone()).collect())
        })?,
        None => getters(Machine::of(runtime)?, &bean.class_name()).into_iter().map(|(name, _)| name).collect(),
    };
    let entries = names.into_iter().map(|name| get(runtime, bean, &name).map(|value| (name, value)));
    entries.collect::<Result<Vec<_>>>().map(hash_map)
}
