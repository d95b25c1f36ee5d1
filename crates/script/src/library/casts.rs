//! `value as Class`, `(Class) value`, and what a typed variable does to its value.

use greenroom_values::{Natives, Primitive, Runtime};

use super::{arithmetic, iteration, numbers, statics};
use crate::eval::Interpreter;
use crate::{Class, Error, Result, Value};

pub(crate) fn initial_value(class: &Class) -> Value {
    match class.name() {
        "int" => Value::Int(0),
        "long" => Value::Long(0),
        "double" => Value::Double(0.0),
        "boolean" => Value::Bool(false),
        _ => Value::Null,
    }
}

/// `converting` is for `as`, which also reads numbers from text.
pub(crate) fn cast(cx: &mut Interpreter, value: Value, class: &Class, converting: bool) -> Result<Value> {
    let name = boxed(class.name());
    let refusal = || {
        Error::throws("GroovyCastException", format!("cannot cast a {} to {}", value.type_name(), class.simple_name()))
    };
    if value.is_null() {
        return match class.name() {
            "boolean" => Ok(false.into()),
            primitive if primitive != name => Err(refusal()),
            _ => Ok(Value::Null),
        };
    }
    if cx.is_instance(&value, &Class::new(name)) {
        return Ok(value);
    }
    let converted = match name.strip_prefix("java.").and(name.rsplit('.').next()).unwrap_or(name) {
        "Boolean" => Some(value.is_truthy().into()),
        "String" => Some(cx.text(&value)?.into()),
        simple @ ("Byte" | "Short" | "Integer" | "Long" | "Float" | "Double" | "BigDecimal" | "BigInteger"
        | "Number") => number(&value, simple, converting)?,
        "Character" => character(&value).map(|character| Value::Char(character as u16)),
        "Date" | "Calendar" => {
            return Err(Error::lacking(format_args!("casting to {name}")));
        }
        simple => return other(cx, &value, class, simple, converting)?.ok_or_else(refusal),
    };
    converted.ok_or_else(refusal)
}

fn boxed(class: &str) -> &str {
    Primitive::named(class).map_or(class, |primitive| primitive.boxed())
}

fn character(value: &Value) -> Option<char> {
    match value.as_str() {
        Some(text) => text.parse().ok(),
        None => value.is_number().then(|| char::from_u32(u32::from(arithmetic::int(value) as u16)))?,
    }
}

fn number(value: &Value, class: &str, converting: bool) -> Result<Option<Value>> {
    match value.as_str() {
        Some(text) if converting && class != "Number" => numbers::parse(text.trim(), class).map(Some),
        _ if value.is_number() => numbers::convert(value, class).map(Some),
        _ => match value {
            Value::Char(unit) => char::from_u32(u32::from(*unit)),
            _ => character(value),
        }
        .map(|character| numbers::convert(&Value::Int(character as i32), class))
        .transpose(),
    }
}

fn other(cx: &mut Interpreter, value: &Value, class: &Class, simple: &str, converting: bool) -> Result<Option<Value>> {
    if let Some(name) = value.as_str()
        && let Some(constants) = statics::enum_constants(cx, class)
    {
        return statics::constant_named(class, &constants, name).map(Some);
    }
    let is_sequence = value.items().is_some() || (converting && value.as_str().is_some());
    if !is_sequence {
        let may_construct =
            matches!(value, Value::Map(_) | Value::Closure(_)) && !matches!(simple, "List" | "Set" | "ArrayList");
        return match value {
            Value::Map(_) if simple == "TreeMap" => {
                cx.run.construct(class.name(), std::slice::from_ref(value)).map(Some)
            }
            Value::Closure(_)
                if Natives::standard().class(class.name()).is_some_and(|class| class.functional.is_some()) =>
            {
                Ok(Some(value.clone()))
            }
            _ if may_construct => Err(Error::lacking(format_args!("casting a {} to {simple}", value.type_name()))),
            _ => Ok(None),
        };
    }
    let items = iteration::items(cx, value)?;
    Ok(Some(match simple {
        "List" | "ArrayList" | "Collection" => Value::list(items),
        "Set" | "LinkedHashSet" => Value::set(items),
        "HashSet" | "LinkedList" => cx.run.construct(class.name(), &[Value::list(items)])?,
        "SortedSet" | "TreeSet" => cx.run.construct("java.util.TreeSet", &[Value::list(items)])?,
        _ => match simple.strip_suffix("[]") {
            Some(element) => {
                let element = super::classes::special(element).or_else(|| super::classes::imported(element));
                let cast = |item| match &element {
                    Some(element) => cast(cx, item, element, false),
                    None => Ok(item),
                };
                let items = items.into_iter().map(cast).collect::<Result<Vec<_>>>()?;
                Value::array(element.as_ref().map_or("java.lang.Object", Class::name), items)
            }
            None if value.as_str().is_some() || simple == "Map" => return Ok(None),
            None => return Err(Error::lacking(format_args!("casting a {} to {simple}", value.type_name()))),
        },
    }))
}
