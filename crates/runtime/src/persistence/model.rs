//! What every entity extends, and `EntityHelper`.

use std::rc::Rc;

use greenroom_application::{Field, FieldKind};
use greenroom_values::{Builder, Call, Class, Error, Result, Table, Value};

use super::{entity, persisting};
use crate::entities::Entity;
use crate::host::accessor;
use crate::platform::with_request;

pub(super) const MODEL: &str = "com.axelor.db.Model";
pub(super) const AUDITABLE_MODEL: &str = "com.axelor.auth.db.AuditableModel";

pub(super) const CLASSES: Table = &[
    (MODEL, model),
    ("com.axelor.db.JpaModel", |class| class.extends(MODEL)),
    (AUDITABLE_MODEL, auditable_model),
    ("com.axelor.db.EntityHelper", helper),
    ("com.axelor.db.ValueEnum<T>", value_enum),
];

pub(super) fn getter<'a>(class: Builder<'a>, declared: &str, name: &str) -> Builder<'a> {
    let verb = if declared == "boolean" { "is" } else { "get" };
    let (signature, name) = (format!("{declared} {}()", accessor(verb, name)), name.to_owned());
    class.closure(&signature, move |call| {
        let this = entity(call.this)?;
        persisting(|request| request.get(&this, &name)).map(Option::unwrap_or_default)
    })
}

pub(super) fn setter<'a>(class: Builder<'a>, declared: &str, name: &str) -> Builder<'a> {
    let (signature, name) = (format!("void {}({declared})", accessor("set", name)), name.to_owned());
    class.closure(&signature, move |call| {
        let this = entity(call.this)?;
        let Some(field) = this.model.field(&name) else { return Ok(Value::Null) };
        let value = match call.value(0) {
            Value::Object(_) if field.kind.is_collection() && call.value(0).items().is_none() => {
                Value::list(call.items(0)?)
            }
            value => value.clone(),
        };
        persisting(|request| request.assign(&this, field, value)).map(|()| Value::Null)
    })
}

fn with_properties<'a>(class: Builder<'a>, properties: &[(&str, &str)]) -> Builder<'a> {
    properties.iter().fold(class, |class, (declared, name)| setter(getter(class, declared, name), declared, name))
}

fn model(class: Builder) -> Builder {
    let properties = [
        ("Long", "id"),
        ("Integer", "version"),
        ("Boolean", "archived"),
        ("boolean", "selected"),
        ("Long", "cid"),
        ("String", "importId"),
        ("String", "importOrigin"),
        ("String", "processInstanceId"),
    ];
    with_properties(class, &properties)
        .method("boolean equals(Object)", |call| equals(call, call.this, call.value(0)))
        .method("int hashCode()", |_| Ok(31))
        .method("String toString()", |call| text(call, call.this))
}

fn auditable_model(class: Builder) -> Builder {
    let (user, moment) = ("com.axelor.auth.db.User", "java.time.LocalDateTime");
    let properties = [(moment, "createdOn"), (moment, "updatedOn"), (user, "createdBy"), (user, "updatedBy")];
    with_properties(class.extends(MODEL), &properties)
}

fn helper(class: Builder) -> Builder {
    class
        .method("static T getEntity(T)", |call| match Entity::of(call.value(0)) {
            Some(entity) => persisting(|request| request.unproxied(&entity)).map(|plain| plain.value()),
            None => Ok(call.owned(0)),
        })
        .method("static java.lang.Class<T> getEntityClass(T)", |call| Ok(Class::new(&*call.non_null(0)?.class_name())))
        .method("static boolean isUninitialized(Object)", |_| Ok(false))
        .method("static boolean equals(com.axelor.db.Model, Object)", |call| equals(call, call.value(0), call.value(1)))
        .method("static String toString(com.axelor.db.Model)", |call| text(call, call.value(0)))
}

/// By id when either has one, else by the unique and `equalsInclude` fields, if any of them is set.
fn equals(call: &Call, one: &Value, other: &Value) -> Result<bool> {
    let (Some(one), Some(other)) = (Entity::of(one), Entity::of(other)) else { return Ok(one.is(other)) };
    if Rc::ptr_eq(&one, &other) || one.model.root != other.model.root || one.id().or(other.id()).is_some() {
        return Ok(Rc::ptr_eq(&one, &other) || (one.model.root == other.model.root && one.id() == other.id()));
    }
    let mut is_any_set = false;
    for name in with_request(|request| {
        Ok(request.lineage(&one.model).flat_map(|it| it.equality_fields().to_vec()).collect::<Vec<_>>())
    })? {
        let [own, others] = [&one, &other].map(|it| persisting(|request| request.get(it, &name)));
        let (own, others) = (own?.unwrap_or_default(), others?.unwrap_or_default());
        if !call.equals(&own, &others)? {
            return Ok(false);
        }
        is_any_set |= !own.is_null();
    }
    Ok(is_any_set)
}

/// Its id and its first ten plain fields that have a value.
fn text(call: &Call, value: &Value) -> Result<Value> {
    let Some(entity) = Entity::of(value) else { return Ok(Value::Null) };
    let is_plain = |field: &Field| {
        let is_derived = field.computed.is_some() || field.formula.is_some() || field.transient;
        let is_bulky = field.kind.is_relation() || field.kind == FieldKind::Binary || field.large || field.json;
        field.name == "id" || !(is_derived || is_bulky || field.implicit || field.password)
    };
    let mut parts = Vec::new();
    for field in entity.model.fields().filter(|field| is_plain(field)).take(11) {
        if let Some(value) = persisting(|request| request.get(&entity, &field.name))?.filter(|value| !value.is_null()) {
            parts.push(format!("{}={}", field.name, greenroom_values::to_string(call.runtime, &value)?));
        }
    }
    Ok(format!("{}{{{}}}", entity.model.name, parts.join(", ")).into())
}

fn value_enum(class: Builder) -> Builder {
    class.interface().requires("T getValue()").method("static E of(java.lang.Class<E>, Object)", |call| {
        let (class, wanted) = (call.class(0)?.name(), call.text(1)?);
        let name = with_request(|request| {
            Ok(request.application().enumeration(class).and_then(|it| Some(it.item_for(&wanted)?.name.clone())))
        })?;
        let name = name
            .ok_or_else(|| Error::illegal_argument(format!("No enum constant found in {class} for value: {wanted}")))?;
        call.runtime.call_static(class, "valueOf", &[name.into()])
    })
}
