//! `Object` and `Enum`.

use crate::protocol::default_text;
use crate::{Builder, Call, Class, EnumValue, Error, List, Result, Value, hash_code, identity_hash, to_string};

/// These bodies serve every value that has a variant of its own, such as a list, and the native part of an instance.
pub(super) fn object(class: Builder) -> Builder {
    class
        .method("new()", |_| Ok(Value::native("java.lang.Object", ())))
        .method("boolean equals(Object)", |call| match (own_part(call), call.value(0)) {
            (Value::Object(own), Value::Object(other)) => Ok(own == *other),
            (Value::Object(_), _) => Ok(false),
            (own, other) => call.equals(&own, other),
        })
        .method("int hashCode()", |call| match own_part(call) {
            Value::Object(object) => Ok(object.fixed_hash().unwrap_or_else(|| identity_hash(call.this))),
            own if is_asked(&own) => Err(Error::missing_method(&own.class_name(), "hashCode", &[])),
            own => hash_code(call.runtime, &own),
        })
        .method("String toString()", |call| match own_part(call) {
            Value::Object(_) => Ok(default_text(call.this, hash_code(call.runtime, call.this)?)),
            Value::Class(class) => Ok(format!("class {}", crate::binary_name(class.name()))),
            own if is_asked(&own) => Err(Error::missing_method(&own.class_name(), "toString", &[])),
            own => to_string(call.runtime, &own),
        })
        .method("java.lang.Class<?> getClass()", |call| Ok(Class::new(call.this.class_name())))
        .method("Object clone()", |call| match call.this {
            Value::List(list) if let Some(element) = list.element() => Ok(List::array(element, list.to_vec())),
            _ => Err(Error::throws("CloneNotSupportedException", call.this.class_name())),
        })
        .methods(&["void notify()", "void notifyAll()"], |_| Ok(()))
}

/// A collection that an instance extends stands for it.
fn own_part(call: &Call) -> Value {
    let base = call.this.base().filter(|base| matches!(base, Value::List(_) | Value::Set(_) | Value::Map(_)));
    base.unwrap_or_else(|| call.this.clone())
}

/// Whether its own class must declare the method, since the general functions would ask this one again.
fn is_asked(value: &Value) -> bool {
    use Value::{BigInt, Date, DateTime, Decimal, Time, Zoned};
    matches!(value, BigInt(_) | Decimal(_) | Date(_) | Time(_) | DateTime(_) | Zoned(_))
}

pub(super) fn enumeration(class: Builder) -> Builder {
    class
        .extends("Comparable<E>, Serializable")
        .methods(&["String name()", "String toString()"], |call| Ok(constant(call)?.name))
        .method("int ordinal()", |call| Ok(constant(call)?.ordinal))
        .method("int hashCode()", |call| Ok(identity_hash(&constant(call)?.into())))
        .method("int compareTo(E)", |call| Ok(constant(call)?.ordinal as i32 - call.constant(0)?.ordinal as i32))
        .method("java.lang.Class<E> getDeclaringClass()", |call| Ok(constant(call)?.class))
        .method("static T valueOf(java.lang.Class<T>, String)", |call| match call.value(0) {
            Value::Class(class) => call.runtime.call_static(class.name(), "valueOf", &call.arguments[1..]),
            other => Err(Error::class_cast(other, "java.lang.Class")),
        })
}

fn constant(call: &Call) -> Result<EnumValue> {
    call.this.as_enum().ok_or_else(|| Error::class_cast(call.this, "java.lang.Enum"))
}
