//! What is reached through a class: its constants and its static methods.

use super::decimals::ROUNDING_MODES;
use super::patterns::Pattern;
use super::{Found, classes, format, iteration, natives, numbers, signatures, time};
use crate::Value::{Null, Str};
use crate::eval::Interpreter;
use crate::value::Jdk;
use crate::{BigInt, Class, Decimal, EnumValue, Error, Result, Rounding, Value};

pub(super) fn enum_constants(cx: &Interpreter, class: &Class) -> Option<Vec<Value>> {
    let names = match class.name() {
        "java.math.RoundingMode" => ROUNDING_MODES.to_vec(),
        name if classes::is_jdk(class) => time::constants::names(name)?,
        _ => return Some(cx.host.enum_constants(class)?.into_iter().map(Value::Enum).collect()),
    };
    Some(
        names
            .into_iter()
            .enumerate()
            .map(|(ordinal, name)| EnumValue::new(class.name(), name, ordinal).into())
            .collect(),
    )
}

pub(super) fn constant_named(class: &Class, constants: &[Value], name: &str) -> Result<Value> {
    let found = constants.iter().find(|constant| matches!(constant, Value::Enum(constant) if &*constant.name == name));
    found.cloned().ok_or_else(|| Error::illegal_argument(format!("{} has no constant `{name}`", class.simple_name())))
}

/// `Class.NAME`. `None` throws.
pub(crate) fn field(cx: &mut Interpreter, class: &Class, name: &str) -> Found {
    let constants = enum_constants(cx, class);
    if let Some(Ok(constant)) = constants.as_ref().map(|constants| constant_named(class, constants, name)) {
        return Ok(Some(constant));
    }
    match name {
        "class" => Ok(Some(class.clone().into())),
        "name" | "canonicalName" => Ok(Some(class.name().into())),
        "simpleName" => Ok(Some(class.simple_name().into())),
        _ if !classes::is_jdk(class) => cx.host.property(&class.clone().into(), name),
        _ if constants.is_some() => Ok(None),
        _ => match constant(class.simple_name(), name).or_else(|| time::statics::constant(class.simple_name(), name)) {
            None => natives::field(cx, class, name)?
                .map(Some)
                .ok_or_else(|| Error::lacking(format_args!("`{}.{name}`", class.simple_name()))),
            found => Ok(found),
        },
    }
}

fn constant(class: &str, name: &str) -> Option<Value> {
    let small = || {
        [("ZERO", 0), ("ONE", 1), ("TWO", 2), ("TEN", 10)]
            .into_iter()
            .find_map(|(known, number)| (known == name).then_some(number))
    };
    Some(match (class, name) {
        ("Boolean", "TRUE" | "FALSE") => (name == "TRUE").into(),
        ("Integer", "MAX_VALUE") => i32::MAX.into(),
        ("Integer", "MIN_VALUE") => i32::MIN.into(),
        ("Long", "MAX_VALUE") => i64::MAX.into(),
        ("Long", "MIN_VALUE") => i64::MIN.into(),
        ("Double", "MAX_VALUE") => f64::MAX.into(),
        ("Double", "NaN") => f64::NAN.into(),
        ("Double", "POSITIVE_INFINITY") => f64::INFINITY.into(),
        ("Double", "NEGATIVE_INFINITY") => f64::NEG_INFINITY.into(),
        ("Math", "PI") => std::f64::consts::PI.into(),
        ("Math", "E") => std::f64::consts::E.into(),
        ("MathContext", "DECIMAL32") => Jdk::MathContext(7, Rounding::HalfEven).into(),
        ("MathContext", "DECIMAL64") => Jdk::MathContext(16, Rounding::HalfEven).into(),
        ("MathContext", "DECIMAL128") => Jdk::MathContext(34, Rounding::HalfEven).into(),
        ("Locale", "ENGLISH") => Jdk::Locale("en").into(),
        ("Locale", "US") => Jdk::Locale("en_US").into(),
        ("Locale", "ROOT") => Jdk::Locale("").into(),
        ("BigInteger", _) => BigInt::from(small()?).into(),
        ("BigDecimal", _) => match name.strip_prefix("ROUND_") {
            Some(mode) => Value::size(ROUNDING_MODES.iter().position(|known| *known == mode)?),
            None => Decimal::from(small()?).into(),
        },
        _ => return None,
    })
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let Value::Class(class) = target else { return Ok(None) };
    Ok(Some(match (name, arguments, enum_constants(cx, class)) {
        ("values", [], Some(constants)) => iteration::array(constants),
        ("valueOf", [Null], Some(_)) => return Err(Error::null_pointer("the constant's name is null")),
        ("valueOf", [Str(name) | Value::GString(name)], Some(constants)) => constant_named(class, &constants, name)?,
        ("getName" | "getCanonicalName", [], _) => class.name().into(),
        ("getSimpleName", [], _) => class.simple_name().into(),
        ("isInstance", [value], _) => cx.is_instance(value, class).into(),
        _ if !signatures::is_listed(class.name()) => return Ok(None),
        _ => {
            return match class.simple_name() {
                simple @ ("Integer" | "Long" | "Double" | "BigInteger" | "BigDecimal") => {
                    numbers::class_method(simple, name, arguments)
                }
                "Math" => numbers::math(name, arguments),
                simple if class.name().starts_with("java.time") => time::statics::call(cx, simple, name, arguments),
                simple => utility(cx, simple, name, arguments),
            };
        }
    }))
}

fn utility(cx: &mut Interpreter, class: &str, name: &str, arguments: &[Value]) -> Found {
    let spread = |values: &[Value]| match values {
        [Value::List(array)] if array.element().is_some() => array.to_vec(),
        _ => values.to_vec(),
    };
    Ok(Some(match (class, name, arguments) {
        ("String", "valueOf", [Value::Map(_)]) => return Ok(None),
        ("String", "valueOf", [value]) | ("Boolean", "toString", [value]) => cx.text(value)?.into(),
        (
            "String",
            "format",
            [Str(pattern) | Value::GString(pattern), rest @ ..] | [Value::Object(_), Str(pattern), rest @ ..],
        ) => format::format(cx, pattern, &spread(rest))?.into(),
        ("String", "join", [separator, rest @ ..]) => {
            let parts = if let [only] = rest { only.items() } else { None }.unwrap_or_else(|| rest.to_vec());
            if parts.iter().any(|part| part.as_str().is_none() && !part.is_null()) {
                return Err(Error::throws("ClassCastException", "`String.join` joins only texts"));
            }
            cx.invoke(&Value::list(parts), "join", std::slice::from_ref(separator))?
        }
        ("Boolean", "valueOf", [truth @ Value::Bool(_)]) => truth.clone(),
        ("Boolean", "valueOf" | "parseBoolean", [text]) => {
            text.as_str().is_some_and(|text| text.eq_ignore_ascii_case("true")).into()
        }
        ("Pattern", "compile", [source]) => Jdk::Pattern(Pattern::of(cx, source)?).into(),
        ("Pattern", "matches", [source, text]) => Pattern::of(cx, source)?.matches(&cx.text(text)?)?.into(),
        ("Pattern", "quote", [text]) => format!("\\Q{}\\E", cx.text(text)?).into(),
        _ => return Ok(None),
    }))
}
