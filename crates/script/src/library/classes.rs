//! The Java class of each value, and the classes that a script can name.

use std::borrow::Cow;

use super::signatures;
use crate::value::{Jdk, ListKind};
use crate::{Class, Value};

const ARRAY: &str = "java.lang.Object[]";

/// The exceptions that the library throws, with the superclass of those that are not plain runtime exceptions.
const EXCEPTION_PARENTS: &[(&str, &str)] = &[
    ("NumberFormatException", "IllegalArgumentException"),
    ("PatternSyntaxException", "IllegalArgumentException"),
    ("IllegalFormatException", "IllegalArgumentException"),
    ("StringIndexOutOfBoundsException", "IndexOutOfBoundsException"),
    ("ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException"),
    ("DateTimeParseException", "DateTimeException"),
    ("UnsupportedTemporalTypeException", "DateTimeException"),
    ("MissingMethodException", "GroovyRuntimeException"),
    ("MissingPropertyException", "GroovyRuntimeException"),
    ("GroovyCastException", "ClassCastException"),
    ("AxelorException", "Exception"),
    ("IOException", "Exception"),
    ("RuntimeException", "Exception"),
    ("Exception", "Throwable"),
    ("AssertionError", "Error"),
    ("Error", "Throwable"),
    ("Throwable", "Object"),
];

pub(crate) fn name_of(value: &Value) -> Cow<'_, str> {
    Cow::Borrowed(match value {
        Value::Null => "null",
        Value::Bool(_) => "java.lang.Boolean",
        Value::Int(_) => "java.lang.Integer",
        Value::Long(_) => "java.lang.Long",
        Value::BigInt(_) => "java.math.BigInteger",
        Value::Decimal(_) => "java.math.BigDecimal",
        Value::Double(_) => "java.lang.Double",
        Value::Str(_) => "java.lang.String",
        Value::GString(_) => "groovy.lang.GString",
        Value::Date(_) => "java.time.LocalDate",
        Value::Time(_) => "java.time.LocalTime",
        Value::DateTime(_) => "java.time.LocalDateTime",
        Value::Zoned(_) => "java.time.ZonedDateTime",
        Value::Enum(constant) => constant.class.name(),
        Value::List(list) if list.kind == ListKind::Array => ARRAY,
        Value::List(_) => "java.util.ArrayList",
        Value::Set(_) => "java.util.LinkedHashSet",
        Value::Map(_) => "java.util.LinkedHashMap",
        Value::Closure(_) => "groovy.lang.Closure",
        Value::Class(_) => "java.lang.Class",
        Value::Object(object) => return object.class_name().into(),
        Value::Builtin(builtin) => builtin_name(builtin.jdk()),
    })
}

fn builtin_name(object: &Jdk) -> &str {
    match object {
        Jdk::Range(range) if range.is_of_integers() => "groovy.lang.IntRange",
        Jdk::Range(_) => "groovy.lang.ObjectRange",
        Jdk::Character(_) => "java.lang.Character",
        Jdk::Pattern(_) => "java.util.regex.Pattern",
        Jdk::Matcher(_) => "java.util.regex.Matcher",
        Jdk::Duration(_) => "java.time.Duration",
        Jdk::Period(_) => "java.time.Period",
        Jdk::Instant(_) => "java.time.Instant",
        Jdk::YearMonth(_) => "java.time.YearMonth",
        Jdk::Zone(zone) if zone.iana_name().is_some_and(|name| name != "UTC") => "java.time.ZoneId",
        Jdk::Zone(_) => "java.time.ZoneOffset",
        Jdk::Formatter(_) => "java.time.format.DateTimeFormatter",
        Jdk::Adjuster(..) => "java.time.temporal.TemporalAdjuster",
        Jdk::MathContext(..) => "java.math.MathContext",
        Jdk::Locale(_) => "java.util.Locale",
        Jdk::Entry(..) => "java.util.Map.Entry",
        Jdk::Exception { class, .. } => class,
        Jdk::StringBuilder(_) => "java.lang.StringBuilder",
        Jdk::Optional(_) => "java.util.Optional",
        Jdk::Stream(_) => "java.util.stream.Stream",
        Jdk::Collector(..) => "java.util.stream.Collector",
    }
}

/// The nearest class whose methods are listed.
pub(crate) fn behaviour_of(value: &Value) -> Cow<'_, str> {
    match (value, value.jdk()) {
        (Value::Object(_), _) => "java.lang.Object".into(),
        (Value::Enum(constant), _) if !is_jdk(&constant.class) => "java.lang.Enum".into(),
        (_, Some(Jdk::Exception { .. })) => "java.lang.Throwable".into(),
        _ => name_of(value),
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

pub(crate) fn exception_extends(class: &str, ancestor: &str) -> bool {
    let parent = |class: &&str| match EXCEPTION_PARENTS.iter().find(|(known, _)| known == class) {
        Some((_, parent)) => Some(*parent),
        None => (*class != "Object").then_some("RuntimeException"),
    };
    std::iter::successors(class.rsplit('.').next(), parent).any(|class| Some(class) == ancestor.rsplit('.').next())
}
