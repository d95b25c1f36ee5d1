//! The methods of every number, and of `Math` and the number classes.

use std::cmp::Ordering;

use num_traits::ToPrimitive;

use super::arithmetic::{self, Width, decimal, double, int, long, whole, width};
use super::{Found, comparison};
use crate::Value::{Closure, Double, Int, Long, Null};
use crate::eval::Interpreter;
use crate::syntax::Binary;
use crate::value::AsJdk;
use crate::{BigInt, Error, Result, Rounding, Value, budget};

/// Reads a number of the class with this simple name.
pub(super) fn parse(text: &str, class: &str, radix: u32) -> Result<Value> {
    let is_plain = text.strip_prefix(['+', '-']).unwrap_or(text).chars().all(|digit| digit.is_digit(radix));
    if is_plain && text.len() as i64 > budget::MAX_DIGITS {
        return Err(budget::too_many_digits());
    }
    let big = || is_plain.then(|| BigInt::parse_bytes(text.as_bytes(), radix))?;
    let parsed = match class {
        "BigDecimal" => return text.parse().map(Value::Decimal),
        "Integer" => big().and_then(|number| number.to_i32()).map(Int),
        "Long" => big().and_then(|number| number.to_i64()).map(Long),
        "BigInteger" => big().map(Value::BigInt),
        _ => {
            let text = text.trim();
            let is_java = matches!(text, "NaN" | "Infinity" | "-Infinity") || !text.contains(['n', 'N']);
            text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text).parse().ok().filter(|_| is_java).map(Double)
        }
    };
    parsed.ok_or_else(|| Error::throws("NumberFormatException", format!("`{text}` is not a number of type {class}")))
}

/// A number as the class with this simple name.
pub(super) fn convert(number: &Value, class: &str) -> Result<Value> {
    let finite =
        || number.to_decimal().ok_or_else(|| Error::throws("NumberFormatException", format!("{number} is not finite")));
    Ok(match class {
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
        _ if arithmetic::compare(number, &Int(0)).is_lt() => arithmetic::negate(number),
        _ => number.clone(),
    }
}

/// `Math.round`: halves go up, towards positive infinity.
fn rounded(number: f64) -> Value {
    Long(if number - number.floor() >= 0.5 { number.ceil() } else { number.floor() } as i64)
}

pub(super) fn call(cx: &mut Interpreter, number: &Value, name: &str, arguments: &[Value]) -> Found {
    if let (Some(operator), [other]) = (arithmetic::operator_named(name), arguments) {
        return operate(cx, operator, number, other);
    }
    Ok(Some(match (name, arguments) {
        ("intValue" | "toInteger", []) => convert(number, "Integer")?,
        ("longValue" | "toLong", []) => convert(number, "Long")?,
        ("doubleValue" | "toDouble", []) => convert(number, "Double")?,
        ("toBigDecimal", []) => convert(number, "BigDecimal")?,
        ("toBigInteger", []) => convert(number, "BigInteger")?,
        ("abs", []) => absolute(number),
        ("negate" | "unaryMinus", []) => arithmetic::negate(number),
        ("bitwiseNegate", []) => arithmetic::apply(Binary::BitXor, number, &Int(-1))?,
        ("next", []) => arithmetic::apply(Binary::Add, number, &Int(1))?,
        ("previous", []) => arithmetic::apply(Binary::Subtract, number, &Int(1))?,
        ("intdiv" | "compareTo", [Null]) => return Err(ambiguous(name)),
        ("intdiv", [other]) if other.is_number() => arithmetic::divide_whole(number, other)?,
        ("isNaN", []) => double(number).is_nan().into(),
        ("isInfinite", []) => double(number).is_infinite().into(),
        ("round", []) => rounded(double(number)),
        ("trunc", []) => double(number).trunc().into(),
        ("round", [Int(places @ 0..=300)]) if double(number).is_finite() => {
            decimal(number).with_scale(i64::from(*places), Rounding::HalfUp).to_f64().into()
        }
        ("trunc", [Int(places @ 0..=300)]) if double(number).is_finite() => {
            decimal(number).with_scale(i64::from(*places), Rounding::Down).to_f64().into()
        }
        ("toString", [_, ..]) => return class_method(&number.type_name(), name, arguments),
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
    Ok(Some(match (other, other.jdk()) {
        (Null, _) => return Err(ambiguous(arithmetic::method_name(operator))),
        (Value::Str(text) | Value::GString(text), _) => (cx.text(number)? + text).into(),
        (Value::Char(unit), _) => arithmetic::apply(operator, number, &Int(i32::from(*unit)))?,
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

/// The static methods of `Integer`, `Long`, `Double`, `BigInteger` and `BigDecimal`.
pub(super) fn class_method(class: &str, name: &str, arguments: &[Value]) -> Found {
    let parses = matches!(name, "valueOf" | "parseInt" | "parseLong" | "parseDouble");
    Ok(Some(match (name, arguments) {
        (_, [Null]) if parses => return Err(Error::throws("NumberFormatException", "null is not a number")),
        (_, [Value::Str(text) | Value::GString(text)]) if parses => parse(text, class, 10)?,
        (_, [Value::Str(text) | Value::GString(text), Int(radix @ 2..=36)]) if parses => {
            parse(text, class, radix.unsigned_abs())?
        }
        _ if !arguments.iter().all(Value::is_number) => return Ok(None),
        ("valueOf", [number]) => convert(number, class)?,
        ("valueOf", [unscaled, Int(scale)]) => {
            arithmetic::bounded(crate::Decimal::new(whole(unscaled), i64::from(*scale)))?
        }
        ("toString", [number]) => convert(number, class)?.to_string().into(),
        ("toString", [number, Int(radix @ 2..=36)]) => whole(number).to_str_radix(radix.unsigned_abs()).into(),
        ("toHexString", [Int(number)]) if class == "Integer" => format!("{number:x}").into(),
        ("toBinaryString", [Int(number)]) if class == "Integer" => format!("{number:b}").into(),
        ("compare", [left, right]) => Int(arithmetic::compare(left, right) as i32),
        ("signum", [number]) => Int(arithmetic::compare(number, &Int(0)) as i32),
        ("sum", [left, right]) => convert(&arithmetic::apply(Binary::Add, left, right)?, class)?,
        ("max" | "min", [_, _]) => return math(name, arguments)?.map(|number| convert(&number, class)).transpose(),
        ("isNaN", [number]) => double(number).is_nan().into(),
        _ => return Ok(None),
    }))
}

/// `Math` has no decimals: they reach it as doubles.
pub(super) fn math(name: &str, arguments: &[Value]) -> Found {
    let widest = arguments.iter().map(width).max().unwrap_or(Width::Double);
    let class = match widest {
        Width::Int => "Integer",
        Width::Long => "Long",
        _ => "Double",
    };
    Ok(Some(match (name, arguments) {
        ("abs", [number]) => absolute(&convert(number, class)?),
        ("max" | "min", [left, right]) => {
            let takes_left = arithmetic::compare(left, right).is_ge() == (name == "max");
            convert(if takes_left { left } else { right }, class)?
        }
        // A whole number reaches the overload for `float`, which gives an `int`.
        ("round", [number]) if widest <= Width::Long => Int(double(number) as f32 as i32),
        ("round", [number]) => rounded(double(number)),
        ("floorDiv" | "floorMod", [left, right]) => {
            let quotient =
                decimal(left).divide(&decimal(right), 0, Rounding::Floor).ok_or_else(arithmetic::division_by_zero)?;
            let result = if name == "floorDiv" { quotient } else { &decimal(left) - &(&quotient * &decimal(right)) };
            convert(&result.into(), class)?
        }
        ("toIntExact", [number]) => {
            Int(i32::try_from(long(number)).map_err(|_| Error::arithmetic("integer overflow"))?)
        }
        ("pow", [base, exponent]) => double(base).powf(double(exponent)).into(),
        ("hypot", [left, right]) => double(left).hypot(double(right)).into(),
        (_, [number]) => return Ok(real_function(name, double(number)).map(Double)),
        _ => return Ok(None),
    }))
}

fn real_function(name: &str, number: f64) -> Option<f64> {
    Some(match name {
        "floor" => number.floor(),
        "ceil" => number.ceil(),
        "rint" => number.round_ties_even(),
        "sqrt" => number.sqrt(),
        "cbrt" => number.cbrt(),
        "exp" => number.exp(),
        "log" => number.ln(),
        "log10" => number.log10(),
        "signum" if number == 0.0 => number,
        "signum" => number.signum(),
        _ => return None,
    })
}
