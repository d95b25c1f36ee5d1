//! `new`, for the classes of the JDK.

use super::{Found, arithmetic, classes, decimals, numbers};
use crate::Value::{Double, Int, Null};
use crate::eval::Interpreter;
use crate::value::Jdk;
use crate::{Class, Error, Rounding, Value, budget};

pub(crate) fn call(cx: &mut Interpreter, class: &Class, arguments: &[Value]) -> Found {
    if !classes::is_jdk(class) {
        return Ok(None);
    }
    let simple = class.simple_name();
    let is_number = matches!(simple, "BigDecimal" | "BigInteger" | "Integer" | "Long" | "Double");
    Ok(Some(match (simple, arguments) {
        (_, [Null]) if is_number => {
            return Err(Error::null_pointer(format!("cannot make a {simple} of null")));
        }
        (_, [Value::Str(text) | Value::GString(text)]) if is_number => numbers::parse(text, simple, 10)?,
        ("BigDecimal", [Double(number)]) => arithmetic::exact_decimal(*number)?.into(),
        // With no constructor of its own, a decimal goes through the one for `double`.
        ("BigDecimal", [Value::Decimal(number)]) => arithmetic::exact_decimal(number.to_f64())?.into(),
        ("BigDecimal" | "Double", [number]) if number.is_number() => numbers::convert(number, simple)?,
        ("Integer", [number @ Int(_)]) | ("Long", [number @ (Int(_) | Value::Long(_))]) => {
            numbers::convert(number, simple)?
        }
        ("MathContext", [Int(precision @ 0..), mode @ ..]) if i64::from(*precision) <= budget::MAX_DIGITS => {
            let mode = mode.first().map_or(Ok(Some(Rounding::HalfUp)), decimals::rounding)?;
            return Ok(mode.map(|mode| Jdk::MathContext(i64::from(*precision), mode).into()));
        }
        ("String", []) => "".into(),
        ("String", [text]) if text.as_str().is_some() => cx.text(text)?.into(),
        ("StringBuilder" | "StringBuffer", [] | [Int(_)]) => Jdk::StringBuilder(String::new().into()).into(),
        ("StringBuilder" | "StringBuffer", [text]) if text.as_str().is_some() => {
            Jdk::StringBuilder(cx.text(text)?.into()).into()
        }
        _ => return Ok(None),
    }))
}
