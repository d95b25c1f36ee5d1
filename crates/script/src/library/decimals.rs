//! The methods that only `BigDecimal` and `BigInteger` have.

use num_traits::ToPrimitive;

use super::Found;
use super::arithmetic::{self, bounded, decimal, division_by_zero};
use crate::Value::{Int, Null};
use crate::budget::{MAX_DIGITS, too_many_digits};
use crate::eval::Interpreter;
use crate::syntax::Binary;
use crate::value::{AsJdk, Jdk};
use crate::{Decimal, Error, Result, Rounding, Value};

/// In the order of `RoundingMode`, which is also the value of each `BigDecimal.ROUND_…`.
pub(super) const ROUNDING_MODES: [&str; 8] =
    ["UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"];

/// `None` is `UNNECESSARY`.
pub(super) fn rounding(mode: &Value) -> Result<Option<Rounding>> {
    use Rounding::{Ceiling, Down, Floor, HalfDown, HalfEven, HalfUp, Up};
    let ordinal = match mode {
        Value::Enum(constant) => Some(constant.ordinal),
        Int(ordinal) => usize::try_from(*ordinal).ok(),
        _ => None,
    };
    let ordinal = ordinal.filter(|ordinal| *ordinal < ROUNDING_MODES.len());
    let ordinal = ordinal.ok_or_else(|| Error::illegal_argument(format!("{mode} is not a rounding mode")))?;
    Ok([Up, Down, Ceiling, Floor, HalfUp, HalfDown, HalfEven].get(ordinal).copied())
}

fn divide(number: &Decimal, divisor: &Decimal, scale: i64, rounding: Option<Rounding>) -> Result<Decimal> {
    if scale.abs() > MAX_DIGITS {
        return Err(too_many_digits());
    }
    let quotient = number.divide(divisor, scale, rounding.unwrap_or(Rounding::Down)).ok_or_else(division_by_zero)?;
    if rounding.is_none() && &quotient * divisor != *number {
        return Err(Error::arithmetic(format!("rounding is necessary at scale {scale}; give a RoundingMode")));
    }
    Ok(quotient)
}

fn rescale(number: &Decimal, scale: i32, rounding: Option<Rounding>) -> Result<Decimal> {
    divide(number, &1.into(), i64::from(scale), rounding)
}

fn move_point(number: &Decimal, left: i64) -> Result<Decimal> {
    let scale = number.scale() + left;
    if scale.abs() > MAX_DIGITS {
        return Err(too_many_digits());
    }
    Ok(Decimal::new(number.unscaled(), scale).with_scale(scale.max(0), Rounding::Down))
}

pub(super) fn call(_: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    if !matches!(target, Value::Decimal(_) | Value::BigInt(_)) {
        return Ok(None);
    }
    if arguments.iter().any(Value::is_null) && !matches!(name, "equals" | "is" | "isCase") {
        return Err(Error::null_pointer(format!("cannot call `{name}` on a number with null")));
    }
    let number = decimal(target);
    let exact = |whole: Option<Value>| {
        whole
            .filter(|_| number.strip_trailing_zeros().scale() <= 0)
            .ok_or_else(|| Error::arithmetic(format!("{number} does not fit exactly")))
    };
    Ok(Some(match (name, arguments) {
        ("signum", []) => number.signum().into(),
        ("scale", []) => Int(number.scale() as i32),
        ("precision", []) => Int(number.precision() as i32),
        ("unscaledValue", []) => number.unscaled().into(),
        ("toPlainString", []) => number.to_plain_string().into(),
        ("intValueExact", []) => exact(number.truncated().to_i32().map(Int))?,
        ("longValueExact", []) => exact(number.to_i64().map(Value::Long))?,
        ("toBigIntegerExact", []) => exact(Some(number.truncated().into()))?,
        ("toString", [Int(radix @ 2..=36)]) => number.truncated().to_str_radix(radix.unsigned_abs()).into(),
        ("divide", [divisor]) if matches!(target, Value::BigInt(_)) => arithmetic::divide_whole(target, divisor)?,
        ("multiply", [Value::Double(_)]) => return Ok(None),
        _ => match compute(&number, name, arguments)?.map(bounded).transpose()? {
            Some(result) if matches!(target, Value::BigInt(_)) && name != "multiply" => {
                arithmetic::whole(&result).into()
            }
            Some(_) if matches!(target, Value::BigInt(_)) => return Ok(None),
            Some(result) => result,
            None => return Ok(None),
        },
    }))
}

fn compute(number: &Decimal, name: &str, arguments: &[Value]) -> Result<Option<Decimal>> {
    if let Some((Some(Jdk::MathContext(precision, mode)), rest)) =
        arguments.split_last().map(|(last, rest)| (last.jdk(), rest))
    {
        return match (name, rest) {
            ("round", []) => Ok(Some(number.with_precision(*precision, *mode))),
            ("divide", [divisor]) if *precision > 0 => {
                number.divide_to_precision(&decimal(divisor), *precision, *mode).map(Some).ok_or_else(division_by_zero)
            }
            _ => Ok(compute(number, name, rest)?.map(|exact| exact.with_precision(*precision, *mode))),
        };
    }
    let other = decimal(arguments.first().unwrap_or(&Null));
    Ok(Some(match (name, arguments) {
        ("add", [_]) => number + &other,
        ("subtract", [_]) => number - &other,
        ("multiply", [factor]) if factor.is_number() => number * &other,
        ("remainder", [_]) => decimal(&arithmetic::apply(Binary::Remainder, &number.clone().into(), &other.into())?),
        ("divide", [_]) if other.is_zero() => return Err(division_by_zero()),
        ("divide", [_]) => number
            .divide_exactly(&other)
            .ok_or_else(|| Error::arithmetic("the quotient never ends; give a scale and a RoundingMode"))?,
        ("divide", [_, mode]) => divide(number, &other, number.scale(), rounding(mode)?)?,
        ("divide", [_, Int(scale), mode]) => divide(number, &other, i64::from(*scale), rounding(mode)?)?,
        ("divideToIntegralValue", [_]) => number.divide_to_integer(&other).ok_or_else(division_by_zero)?,
        ("max", [_]) => {
            if *number >= other {
                number.clone()
            } else {
                other
            }
        }
        ("min", [_]) => {
            if *number <= other {
                number.clone()
            } else {
                other
            }
        }
        ("pow", [Int(exponent)]) => arithmetic::raised(
            number,
            u32::try_from(*exponent).map_err(|_| Error::arithmetic("the exponent is negative"))?,
        )?,
        ("setScale", [Int(scale)]) => rescale(number, *scale, None)?,
        ("setScale", [Int(scale), mode]) => rescale(number, *scale, rounding(mode)?)?,
        ("round", []) => rescale(number, 0, Some(Rounding::HalfUp))?,
        ("round", [Int(scale)]) => rescale(number, *scale, Some(Rounding::HalfUp))?,
        ("trunc", []) => rescale(number, 0, Some(Rounding::Down))?,
        ("trunc", [Int(scale)]) => rescale(number, *scale, Some(Rounding::Down))?,
        ("stripTrailingZeros", []) => number.strip_trailing_zeros(),
        ("movePointLeft", [Int(places)]) => move_point(number, i64::from(*places))?,
        ("movePointRight", [Int(places)]) => move_point(number, -i64::from(*places))?,
        ("scaleByPowerOfTen", [Int(places)]) => Decimal::new(number.unscaled(), number.scale() - i64::from(*places)),
        _ => return Ok(None),
    }))
}
