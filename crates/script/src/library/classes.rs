//! The Java class of each value, and the classes that a script can name.

use std::borrow::Cow;

use greenroom_values::Natives;

use super::signatures;
use crate::{Class, Value};

pub(crate) const ARRAY: &str = "java.lang.Object[]";

/// The nearest class whose methods are listed.
pub(crate) fn behaviour_of(value: &Value) -> Cow<'_, str> {
    let own = value.class_name();
    let nearest = match value {
        Value::Null => return own,
        _ if signatures::is_listed(&own) => return own,
        Value::List(list) if list.element().is_some() => ARRAY,
        Value::Closure(_) => "groovy.lang.Closure",
        _ => {
            let lineage = Natives::standard()
                .class_of(value)
                .into_iter()
                .flat_map(|class| [class].into_iter().chain(&class.ancestors));
            lineage.map(|class| &*class.name).find(|class| signatures::is_listed(class)).unwrap_or("java.lang.Object")
        }
    };
    nearest.into()
}

/// Whether all the methods of a value, or of the class that it is, are listed.
pub(crate) fn is_listed(value: &Value) -> bool {
    match value {
        Value::Class(class) => signatures::is_listed(class.name()),
        _ => signatures::is_listed(&value.class_name()),
    }
}

/// Whether the host, rather than the library, knows what the value can do.
pub(crate) fn is_hosted(value: &Value) -> bool {
    match value {
        Value::Object(_) => !value.is_library_object(),
        Value::Class(class) => !is_jdk(class),
        Value::Enum(constant) => !is_jdk(&constant.class),
        _ => false,
    }
}

pub(crate) fn is_jdk(class: &Class) -> bool {
    class.name().starts_with("java.") || class.name().starts_with("groovy.")
}

/// Any class of the JDK is taken to exist; what it cannot do here shows when it is used.
pub(crate) fn by_full_name(name: &str) -> Option<Class> {
    let class = Class::new(if name == "Map.Entry" { "java.util.Map.Entry" } else { name });
    (is_jdk(&class) && class.simple_name().starts_with(char::is_uppercase)).then_some(class)
}

/// The classes that a server's script names without an import.
pub(crate) fn imported(name: &str) -> Option<Class> {
    let package = match name {
        "BigDecimal" | "BigInteger" => "java.math",
        "LocalDate" | "LocalTime" | "LocalDateTime" | "ZonedDateTime" => "java.time",
        _ => signatures::default_package(name)?,
    };
    Some(Class::new(format!("{package}.{name}")))
}

/// Primitives and arrays.
pub(crate) fn special(name: &str) -> Option<Class> {
    match name {
        "int" | "long" | "double" | "float" | "boolean" | "char" | "short" | "byte" => Some(Class::new(name)),
        _ => name.ends_with("[]").then(|| Class::new(name)),
    }
}

pub(crate) fn is_exception(class: &str) -> bool {
    ["Exception", "Error", "Throwable"].iter().any(|ending| class.ends_with(ending))
}

/// Whether an exception is of the class `name`, going by simple names. One whose class is not available is taken to be
/// unchecked, but for Axelor's own.
pub(crate) fn is_named(exception: &Value, name: &str) -> bool {
    let (own, name) = (exception.type_name(), name.rsplit('.').next().unwrap_or(name));
    let is_checked = own == "AxelorException" && name == "RuntimeException";
    let natives = Natives::standard();
    own == name || (!is_checked && natives.full_name(name).is_some_and(|class| natives.is_instance(exception, class)))
}
