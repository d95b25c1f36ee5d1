//! Groovy's arithmetic: the wider operand decides the type, whole numbers wrap, and `/` gives a decimal.

use std::cmp::Ordering;

use num_traits::{FromPrimitive, Pow, ToPrimitive, Zero};

use crate::budget::{self, MAX_DIGITS};
use crate::syntax::Binary;
use crate::{BigInt, Decimal, Error, Result, Rounding, Value};

/// The digits that Groovy keeps of a quotient that never ends.
const DIVISION_DIGITS: i64 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    Int,
    Long,
    BigInt,
    Decimal,
    Double,
}

pub(super) fn width(number: &Value) -> Width {
    match number {
        Value::Byte(_) | Value::Short(_) | Value::Int(_) => Width::Int,
        Value::Long(_) => Width::Long,
        Value::BigInt(_) => Width::BigInt,
        Value::Decimal(_) => Width::Decimal,
        _ => Width::Double,
    }
}

/// `doubleValue()`.
pub(crate) fn double(number: &Value) -> f64 {
    match number {
        Value::Double(number) => *number,
        Value::Float(number) => f64::from(*number),
        Value::Int(number) => f64::from(*number),
        Value::Long(number) => *number as f64,
        _ => decimal(number).to_f64(),
    }
}

/// `longValue()`: a double saturates, and any other keeps its low bits.
pub(crate) fn long(number: &Value) -> i64 {
    match number {
        Value::Double(number) => *number as i64,
        _ => number.as_i64().unwrap_or_else(|| (whole(number) & BigInt::from(u64::MAX)).to_u64().unwrap_or(0) as i64),
    }
}

/// `intValue()`.
pub(crate) fn int(number: &Value) -> i32 {
    match number {
        Value::Double(number) => *number as i32,
        _ => long(number) as i32,
    }
}

pub(super) fn whole(number: &Value) -> BigInt {
    decimal(number).truncated()
}

pub(super) fn decimal(number: &Value) -> Decimal {
    number.to_decimal().unwrap_or_default()
}

pub(crate) fn division_by_zero() -> Error {
    Error::arithmetic("division by zero")
}

/// Refuses a number too large to go on computing with.
pub(super) fn bounded(number: Decimal) -> Result<Value> {
    let digits = number.precision();
    budget::work(usize::try_from(digits * (1 + digits / 64)).unwrap_or(usize::MAX));
    if digits > MAX_DIGITS || number.scale().abs() > MAX_DIGITS {
        Err(budget::too_many_digits())
    } else {
        Ok(number.into())
    }
}

/// A whole number at `width`, wrapping as Java does.
fn wrapped(number: BigInt, width: Width) -> Result<Value> {
    let number = Value::BigInt(number);
    match width {
        Width::Int => Ok(int(&number).into()),
        Width::Long => Ok(long(&number).into()),
        _ => bounded(decimal(&number)).map(|_| number),
    }
}

pub(crate) fn method_name(operator: Binary) -> &'static str {
    OPERATORS.iter().find(|(known, _)| *known == operator).map_or("an operator of another dialect", |(_, name)| name)
}

pub(super) fn operator_named(method: &str) -> Option<Binary> {
    OPERATORS.iter().find(|(_, name)| *name == method).map(|(operator, _)| *operator)
}

const OPERATORS: [(Binary, &str); 12] = [
    (Binary::Add, "plus"),
    (Binary::Subtract, "minus"),
    (Binary::Multiply, "multiply"),
    (Binary::Divide, "div"),
    (Binary::Remainder, "mod"),
    (Binary::Power, "power"),
    (Binary::ShiftLeft, "leftShift"),
    (Binary::ShiftRight, "rightShift"),
    (Binary::ShiftRightUnsigned, "rightShiftUnsigned"),
    (Binary::BitAnd, "and"),
    (Binary::BitOr, "or"),
    (Binary::BitXor, "xor"),
];

/// Both operands are numbers.
pub(crate) fn apply(operator: Binary, left: &Value, right: &Value) -> Result<Value> {
    let width = width(left).max(width(right));
    match (operator, width) {
        (Binary::Power, _) => power(left, right),
        (_, Width::Double) => on_doubles(operator, double(left), double(right)),
        (Binary::Divide, _) | (_, Width::Decimal) => {
            on_decimals(operator, &decimal(left), &decimal(right)).and_then(bounded)
        }
        (Binary::ShiftLeft | Binary::ShiftRight | Binary::ShiftRightUnsigned, _) => shift(operator, left, int(right)),
        (_, Width::BigInt) => wrapped(on_big_integers(operator, whole(left), whole(right))?, width),
        (_, Width::Int) => on_longs(operator, long(left), long(right)).map(|result| Value::Int(result as i32)),
        (_, Width::Long) => on_longs(operator, long(left), long(right)).map(Value::Long),
    }
}

fn needs_whole_numbers(method: &str) -> Error {
    Error::throws("UnsupportedOperationException", format!("`{method}` needs whole numbers"))
}

fn on_longs(operator: Binary, left: i64, right: i64) -> Result<i64> {
    Ok(match operator {
        Binary::Add => left.wrapping_add(right),
        Binary::Subtract => left.wrapping_sub(right),
        Binary::Multiply => left.wrapping_mul(right),
        Binary::BitAnd => left & right,
        Binary::BitOr => left | right,
        Binary::BitXor => left ^ right,
        _ if right == 0 => return Err(division_by_zero()),
        _ => left.wrapping_rem(right),
    })
}

fn on_big_integers(operator: Binary, left: BigInt, right: BigInt) -> Result<BigInt> {
    Ok(match operator {
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => left * right,
        Binary::BitAnd => left & right,
        Binary::BitOr => left | right,
        Binary::BitXor => left ^ right,
        _ if right <= BigInt::ZERO => return Err(Error::arithmetic("the modulus is not positive")),
        _ => (left % &right + &right) % right,
    })
}

fn on_doubles(operator: Binary, left: f64, right: f64) -> Result<Value> {
    Ok(Value::Double(match operator {
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => left * right,
        Binary::Divide => left / right,
        Binary::Remainder => left % right,
        _ => return Err(needs_whole_numbers(method_name(operator))),
    }))
}

fn on_decimals(operator: Binary, left: &Decimal, right: &Decimal) -> Result<Decimal> {
    match operator {
        Binary::Add => Ok(left + right),
        Binary::Subtract => Ok(left - right),
        Binary::Multiply => Ok(left * right),
        Binary::Divide => quotient(left, right).ok_or_else(division_by_zero),
        Binary::Remainder => Ok(left - &(&left.divide_to_integer(right).ok_or_else(division_by_zero)? * right)),
        _ => Err(needs_whole_numbers(method_name(operator))),
    }
}

fn quotient(left: &Decimal, right: &Decimal) -> Option<Decimal> {
    left.divide_exactly(right).or_else(|| {
        let precision = left.precision().max(right.precision()) + DIVISION_DIGITS;
        let rounded = left.divide_to_precision(right, precision, Rounding::HalfUp)?;
        let scale = left.scale().max(right.scale()).max(DIVISION_DIGITS);
        Some(rounded.with_scale(scale.min(rounded.scale()), Rounding::HalfUp))
    })
}

fn shift(operator: Binary, number: &Value, distance: i32) -> Result<Value> {
    let bits = distance as u32;
    Ok(match (operator, number) {
        (Binary::ShiftLeft, Value::Int(number)) => number.wrapping_shl(bits).into(),
        (Binary::ShiftLeft, Value::Long(number)) => number.wrapping_shl(bits).into(),
        (Binary::ShiftRight, Value::Int(number)) => number.wrapping_shr(bits).into(),
        (Binary::ShiftRight, Value::Long(number)) => number.wrapping_shr(bits).into(),
        (_, Value::Int(number)) => ((*number as u32).wrapping_shr(bits) as i32).into(),
        (_, Value::Long(number)) => ((*number as u64).wrapping_shr(bits) as i64).into(),
        _ => return Err(Error::lacking("shifting a BigInteger")),
    })
}

/// `intdiv`.
pub(crate) fn divide_whole(left: &Value, right: &Value) -> Result<Value> {
    let width = width(left).max(width(right));
    if width > Width::BigInt {
        return Err(needs_whole_numbers("intdiv"));
    }
    let divisor = whole(right);
    if divisor.is_zero() { Err(division_by_zero()) } else { wrapped(whole(left) / divisor, width) }
}

fn raised(base: &Decimal, exponent: u32) -> Result<Decimal> {
    if base.precision().saturating_mul(i64::from(exponent)) > 4 * MAX_DIGITS {
        return Err(budget::too_many_digits());
    }
    Ok(Decimal::new(Pow::pow(base.unscaled(), exponent), base.scale() * i64::from(exponent)))
}

/// Exact for an Integer exponent from zero up; otherwise through doubles, and back to a whole number where it is one.
fn power(base: &Value, exponent: &Value) -> Result<Value> {
    let exact = if let Value::Int(exponent) = exponent { u32::try_from(*exponent).ok() } else { None };
    let Some(exact) = exact.filter(|_| width(base) < Width::Double) else {
        let result = double(base).powf(double(exponent));
        let whole = i64::from_f64(result).filter(|_| result.fract() == 0.0);
        return Ok(
            whole.map_or(Value::Double(result), |whole| i32::try_from(whole).map_or(Value::Long(whole), Value::Int))
        );
    };
    let result = bounded(raised(&decimal(base), exact)?)?;
    let big = whole(&result);
    Ok(match width(base) {
        Width::Int => big.to_i32().map_or(Value::BigInt(big), Value::Int),
        Width::Long => big.to_i64().map_or(Value::BigInt(big), Value::Long),
        Width::BigInt => big.into(),
        _ => result,
    })
}

pub(crate) fn negate(number: &Value) -> Value {
    match number {
        Value::Int(number) => number.wrapping_neg().into(),
        Value::Long(number) => number.wrapping_neg().into(),
        Value::BigInt(number) => (-number).into(),
        Value::Decimal(number) => (-number).into(),
        _ => (-double(number)).into(),
    }
}

pub(super) fn compare(left: &Value, right: &Value) -> Ordering {
    match width(left).max(width(right)) {
        Width::Int | Width::Long => long(left).cmp(&long(right)),
        // Java's order puts NaN last, whatever its sign.
        Width::Double => {
            let [left, right] = [left, right].map(double).map(|number| if number.is_nan() { f64::NAN } else { number });
            left.total_cmp(&right)
        }
        _ => decimal(left).cmp(&decimal(right)),
    }
}
