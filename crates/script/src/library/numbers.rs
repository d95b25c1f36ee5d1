//! What Groovy adds to numbers.

use std::cmp::Ordering;

use greenroom_values::numbers::parsing;
use greenroom_values::numbers::rounding::rescale;
use greenroom_values::{Plain, Runtime};

use super::arithmetic::{self, decimal, double, int, long};
use super::{Found, comparison};
use crate::Value::{Closure, Double, Int, Null};
use crate::eval::Interpreter;
use crate::syntax::Binary;
use crate::{Error, Result, Rounding, Value};

/// Reads a number of the class with this simple name.
pub(super) fn parse(text: &str, class: &str) -> Result<Value> {
    match class {
        "BigDecimal" => parsing::decimal(text).map(Value::from),
        "BigInteger" => parsing::big_integer(text, 10).map(Value::from),
        _ => Plain.call_static(&format!("java.lang.{class}"), "valueOf", &[text.into()]),
    }
}

/// A number as the class with this simple name.
pub(super) fn convert(number: &Value, class: &str) -> Result<Value> {
    let finite =
        || number.to_decimal().ok_or_else(|| Error::throws("NumberFormatException", format!("{number} is not finite")));
    Ok(match class {
        "Byte" => Value::Byte(int(number) as i8),
        "Short" => Value::Short(int(number) as i16),
        "Float" => Plain.call(number, "floatValue", &[])?,
        "Integer" => int(number).into(),
        "Long" => long(number).into(),
        "Double" => double(number).into(),
        "BigInteger" => finite()?.truncated().into(),
        "BigDecimal" => finite()?.into(),
        _ => number.clone(),
    })
}

fn absolute(number: &Value) -> Value {
    match number {
        Double(number) => number.abs().into(),
        Value::Float(number) => number.abs().into(),
        _ if arithmetic::compare(number, &Int(0)).is_lt() => arithmetic::negate(number),
        _ => number.clone(),
    }
}

pub(super) fn call(cx: &mut Interpreter, number: &Value, name: &str, arguments: &[Value]) -> Found {
    if let (Some(operator), [other]) = (arithmetic::operator_named(name), arguments) {
        return operate(cx, operator, number, other);
    }
    Ok(Some(match (name, arguments) {
        ("toInteger" | "toLong" | "toFloat" | "toDouble" | "toBigDecimal" | "toBigInteger", []) => {
            convert(number, &name[2..])?
        }
        ("abs", []) => absolute(number),
        ("unaryMinus", []) => arithmetic::negate(number),
        ("bitwiseNegate", []) => arithmetic::apply(Binary::BitXor, number, &Int(-1))?,
        ("next", []) => arithmetic::apply(Binary::Add, number, &Int(1))?,
        ("previous", []) => arithmetic::apply(Binary::Subtract, number, &Int(1))?,
        ("intdiv" | "compareTo", [Null]) => return Err(ambiguous(name)),
        ("intdiv", [other]) if other.is_number() => arithmetic::divide_whole(number, other)?,
        ("round" | "trunc", [] | [Int(_)]) if let Value::Decimal(number) = number => {
            let mode = if name == "round" { Rounding::HalfUp } else { Rounding::Down };
            rescale(number, arguments.first().map_or(0, long), Some(mode))?.into()
        }
        ("round", []) => cx.run.call_static("java.lang.Math", name, std::slice::from_ref(number))?,
        ("trunc", []) => double(number).trunc().into(),
        ("round", [Int(places @ 0..=300)]) if double(number).is_finite() => {
            decimal(number).with_scale(i64::from(*places), Rounding::HalfUp).to_f64().into()
        }
        ("trunc", [Int(places @ 0..=300)]) if double(number).is_finite() => {
            decimal(number).with_scale(i64::from(*places), Rounding::Down).to_f64().into()
        }
        ("times", [Closure(_)]) => return count(cx, [&Int(0), &Int(int(number)), &Int(1)], false, &arguments[0]),
        ("step", [end, step, action]) if end.is_number() && step.is_number() => {
            return count(cx, [number, end, step], false, action);
        }
        ("upto" | "downto", [end, action]) if end.is_number() => {
            let step = if name == "upto" { 1 } else { -1 };
            if arithmetic::compare(number, end) as i32 == step {
                return Err(Error::throws(
                    "GroovyRuntimeException",
                    format!("{number}.{name}({end}) goes the wrong way"),
                ));
            }
            return count(cx, [number, end, &Int(step)], true, action);
        }
        _ => return Ok(None),
    }))
}

fn ambiguous(method: &str) -> Error {
    Error::throws("GroovyRuntimeException", format!("cannot call `{method}` on a number with null"))
}

fn operate(cx: &mut Interpreter, operator: Binary, number: &Value, other: &Value) -> Found {
    Ok(Some(match other {
        Null => return Err(ambiguous(arithmetic::method_name(operator))),
        Value::Str(text) | Value::GString(text) => (cx.text(number)? + text).into(),
        Value::Char(unit) => arithmetic::apply(operator, number, &Int(i32::from(*unit)))?,
        _ if other.is_number() => arithmetic::apply(operator, number, other)?,
        _ => return Ok(None),
    }))
}

fn count(cx: &mut Interpreter, [start, end, step]: [&Value; 3], inclusive: bool, action: &Value) -> Found {
    let Closure(action) = action else { return Ok(None) };
    let before = if arithmetic::compare(step, &Int(0)).is_lt() { Ordering::Greater } else { Ordering::Less };
    let mut current = start.clone();
    while arithmetic::compare(&current, end) == before || (inclusive && comparison::equal(&current, end)) {
        cx.apply(action, &current)?;
        current = arithmetic::apply(Binary::Add, &current, step)?;
    }
    Ok(Some(Null))
}
