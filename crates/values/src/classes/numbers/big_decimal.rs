//! `java.math.BigDecimal`.

use std::ops::Neg;

use num_traits::{Pow, ToPrimitive};

use super::rounding::{self, Context, MODES, Mode, necessary, rescale};
use super::{big_integer, parsing};
use crate::budget::{self, MAX_DIGITS, too_many_digits};
use crate::{BigInt, Builder, Call, Decimal, Error, Result, Rounding, Value};

fn this<'a>(call: &Call<'a>) -> Result<&'a Decimal> {
    match call.this {
        Value::Decimal(number) => Ok(number),
        other => Err(Error::class_cast(other, "java.math.BigDecimal")),
    }
}

fn bounded(number: Decimal) -> Result<Decimal> {
    let digits = number.precision().max(number.scale().abs());
    budget::work(digits as usize);
    if digits > MAX_DIGITS { Err(too_many_digits()) } else { Ok(number) }
}

/// Rounded by the `MathContext` at `index`, if the overload has one.
fn rounded(call: &Call, index: usize, number: Decimal) -> Result<Decimal> {
    bounded(Context::of(call, index)?.round(number)?)
}

/// Every digit of a finite double.
pub(crate) fn exactly(number: f64) -> Result<Decimal> {
    let exact = bigdecimal::BigDecimal::try_from(number).map_err(|_| parsing::invalid("Infinite or NaN"))?;
    let (unscaled, scale) = exact.normalized().into_bigint_and_exponent();
    Ok(Decimal::new(unscaled, scale).with_scale(scale.max(0), Rounding::Down))
}

fn by_zero(dividend: &Decimal) -> Error {
    Error::arithmetic(if dividend.is_zero() { "Division undefined" } else { "Division by zero" })
}

fn divide_at(number: &Decimal, divisor: &Decimal, scale: i64, mode: Mode) -> Result<Decimal> {
    if scale.abs() > MAX_DIGITS {
        return Err(too_many_digits());
    }
    let Some(quotient) = number.divide(divisor, scale, mode.unwrap_or(Rounding::Down)) else {
        // The JDK divides longs while the scaled dividend fits in one.
        let shift = (scale + divisor.scale() - number.scale()).max(0);
        let fits = Decimal::new(number.unscaled(), -shift).to_i64().is_some();
        return Err(Error::arithmetic(if fits { "/ by zero" } else { "BigInteger divide by zero" }));
    };
    if mode.is_none() && &quotient * divisor != *number { Err(necessary()) } else { bounded(quotient) }
}

fn divide(number: &Decimal, divisor: &Decimal, context: Context) -> Result<Decimal> {
    if divisor.is_zero() {
        return Err(by_zero(number));
    }
    let quotient = match context.mode {
        Some(mode) if context.precision > 0 => number.divide_to_precision(divisor, context.precision, mode),
        _ => number.divide_exactly(divisor),
    };
    let endless = || match context.precision {
        0 => Error::arithmetic("Non-terminating decimal expansion; no exact representable decimal result."),
        _ => necessary(),
    };
    bounded(context.round(quotient.ok_or_else(endless)?)?)
}

fn quotient_and_remainder(call: &Call) -> Result<[Decimal; 2]> {
    let (number, divisor) = (this(call)?, call.decimal(0)?);
    let quotient = bounded(number.divide_to_integer(divisor).ok_or_else(|| by_zero(number))?)?;
    let remainder = number - &(&quotient * divisor);
    Ok([quotient, remainder])
}

fn power(call: &Call) -> Result<Decimal> {
    let (number, exponent, context) = (this(call)?, call.int(0)?, Context::of(call, 1)?);
    let count = exponent.unsigned_abs();
    if count > 999_999_999 || (exponent < 0 && context.precision == 0) {
        return Err(Error::arithmetic("Invalid operation"));
    }
    if context.precision == 0 {
        let unscaled = big_integer::raised(&number.unscaled(), count)?;
        return bounded(Decimal::new(unscaled, number.scale() * i64::from(count)));
    }
    // ANSI X3.274 rounds each step, with as many extra digits as the exponent has, and one more.
    let working = Context { precision: context.precision + count.to_string().len() as i64 + 1, ..context };
    let mut result = Decimal::from(1);
    for bit in (0..u32::BITS - count.leading_zeros()).rev() {
        result = bounded(working.round(&result * &result)?)?;
        if (count >> bit) & 1 == 1 {
            result = working.round(&result * number)?;
        }
    }
    context.round(if exponent < 0 { divide(&1.into(), &result, working)? } else { result })
}

fn square_root(call: &Call) -> Result<Decimal> {
    let (number, context) = (this(call)?, Context::of(call, 0)?);
    if number.signum() < 0 {
        return Err(Error::arithmetic("Attempted square root of negative BigDecimal"));
    }
    let scale = number.scale().div_euclid(2) + context.precision + 3;
    let widened = number.unscaled() * Pow::pow(BigInt::from(10), (2 * scale - number.scale()).unsigned_abs());
    let root = widened.sqrt();
    if &root * &root == widened {
        let exact = Decimal::new(root, scale).strip_trailing_zeros();
        return context.round(exact.with_scale(exact.scale().max(number.scale() / 2), Rounding::Down));
    }
    if context.precision == 0 {
        return Err(Error::arithmetic("Computed square root not exact."));
    }
    // A last digit of one stands for all that were cut off.
    context.round(Decimal::new(root * 10 + 1, scale + 1))
}

fn move_point(number: &Decimal, left: i64) -> Result<Decimal> {
    let moved = bounded(Decimal::new(number.unscaled(), number.scale() + left))?;
    Ok(moved.with_scale(moved.scale().max(0), Rounding::Down))
}

fn exact_whole(call: &Call) -> Result<BigInt> {
    Ok(rescale(this(call)?, 0, None)?.unscaled())
}

fn overflow() -> Error {
    Error::arithmetic("Overflow")
}

/// With an exponent that is a multiple of three.
fn engineering(number: &Decimal) -> String {
    let exponent = number.precision() - 1 - number.scale();
    if number.scale() >= 0 && exponent >= -6 {
        return number.to_plain_string();
    }
    let shown = (exponent + if number.is_zero() { 2 } else { 0 }).div_euclid(3) * 3;
    let digits = Decimal::new(number.unscaled(), number.scale() + shown).to_plain_string();
    if shown == 0 { digits } else { format!("{digits}E{shown:+}") }
}

pub(super) fn big_decimal(class: Builder) -> Builder {
    let modes = (0..).zip(MODES);
    let class =
        modes.fold(class, |class, (at, name)| class.field(&format!("int ROUND_{name}"), move |_| Ok(Value::Int(at))));
    conversions(arithmetic(class.extends("Number, Comparable<BigDecimal>")))
        .constant("BigDecimal ZERO", || Decimal::from(0))
        .constant("BigDecimal ONE", || Decimal::from(1))
        .constant("BigDecimal TWO", || Decimal::from(2))
        .constant("BigDecimal TEN", || Decimal::from(10))
        .methods(&["new(String)", "new(String, MathContext)"], |call| rounded(call, 1, parsing::decimal(call.str(0)?)?))
        .methods(&["new(int)", "new(long)", "new(long, MathContext)", "static BigDecimal valueOf(long)"], |call| {
            rounded(call, 1, call.long(0)?.into())
        })
        .methods(&["new(double)", "new(double, MathContext)"], |call| rounded(call, 1, exactly(call.double(0)?)?))
        .methods(&["new(BigInteger)", "new(BigInteger, int)"], |call| {
            let scale = if call.has(1) { call.long(1)? } else { 0 };
            bounded(Decimal::new(big_integer::of(call.value(0))?.clone(), scale))
        })
        .method("static BigDecimal valueOf(long, int)", |call| bounded(Decimal::new(call.long(0)?, call.long(1)?)))
        .method("static BigDecimal valueOf(double)", |call| {
            Value::Double(call.double(0)?).to_decimal().ok_or_else(|| parsing::invalid("Infinite or NaN"))
        })
        .method("int signum()", |call| Ok(this(call)?.signum()))
        .method("int scale()", |call| Ok(this(call)?.scale() as i32))
        .method("int precision()", |call| Ok(this(call)?.precision() as i32))
        .method("int compareTo(BigDecimal)", |call| Ok(this(call)?.cmp(call.decimal(0)?) as i32))
        .method("boolean equals(Object)", |call| {
            let own = this(call)?;
            Ok(matches!(call.value(0), Value::Decimal(other) if own == other && own.scale() == other.scale()))
        })
        .method("int hashCode()", |call| {
            let own = this(call)?;
            Ok(big_integer::hash(&own.unscaled()).wrapping_mul(31).wrapping_add(own.scale() as i32))
        })
}

fn arithmetic(class: Builder) -> Builder {
    class
        .methods(&["BigDecimal add(BigDecimal)", "BigDecimal add(BigDecimal, MathContext)"], |call| {
            rounded(call, 1, this(call)? + call.decimal(0)?)
        })
        .methods(&["BigDecimal subtract(BigDecimal)", "BigDecimal subtract(BigDecimal, MathContext)"], |call| {
            rounded(call, 1, this(call)? - call.decimal(0)?)
        })
        .methods(&["BigDecimal multiply(BigDecimal)", "BigDecimal multiply(BigDecimal, MathContext)"], |call| {
            rounded(call, 1, this(call)? * call.decimal(0)?)
        })
        .methods(&["BigDecimal divide(BigDecimal)", "BigDecimal divide(BigDecimal, MathContext)"], |call| {
            divide(this(call)?, call.decimal(0)?, Context::of(call, 1)?)
        })
        .methods(&["BigDecimal divide(BigDecimal, RoundingMode)", "BigDecimal divide(BigDecimal, int)"], |call| {
            divide_at(this(call)?, call.decimal(0)?, this(call)?.scale(), rounding::mode(call.value(1))?)
        })
        .methods(
            &["BigDecimal divide(BigDecimal, int, RoundingMode)", "BigDecimal divide(BigDecimal, int, int)"],
            |call| divide_at(this(call)?, call.decimal(0)?, call.long(1)?, rounding::mode(call.value(2))?),
        )
        .method("BigDecimal divideToIntegralValue(BigDecimal)", |call| {
            quotient_and_remainder(call).map(|[whole, _]| whole)
        })
        .method("BigDecimal remainder(BigDecimal)", |call| quotient_and_remainder(call).map(|[_, rest]| rest))
        .method("BigDecimal[] divideAndRemainder(BigDecimal)", |call| {
            Ok(Value::array("java.math.BigDecimal", quotient_and_remainder(call)?.map(Value::Decimal)))
        })
        .methods(&["BigDecimal pow(int)", "BigDecimal pow(int, MathContext)"], power)
        .method("BigDecimal sqrt(MathContext)", square_root)
        .methods(&["BigDecimal abs()", "BigDecimal abs(MathContext)"], |call| rounded(call, 0, this(call)?.abs()))
        .methods(&["BigDecimal negate()", "BigDecimal negate(MathContext)"], |call| {
            rounded(call, 0, this(call).map(Neg::neg)?)
        })
        .methods(&["BigDecimal plus()", "BigDecimal plus(MathContext)", "BigDecimal round(MathContext)"], |call| {
            rounded(call, 0, this(call)?.clone())
        })
        // Of two equal numbers, both give the receiver, whose scale may differ.
        .method("BigDecimal max(BigDecimal)", |call| Ok(call.decimal(0)?.max(this(call)?).clone()))
        .method("BigDecimal min(BigDecimal)", |call| Ok(this(call)?.min(call.decimal(0)?).clone()))
}

fn conversions(class: Builder) -> Builder {
    class
        .method("BigDecimal setScale(int)", |call| rescale(this(call)?, call.long(0)?, None))
        .methods(&["BigDecimal setScale(int, RoundingMode)", "BigDecimal setScale(int, int)"], |call| {
            rescale(this(call)?, call.long(0)?, rounding::mode(call.value(1))?)
        })
        .method("BigDecimal stripTrailingZeros()", |call| Ok(this(call)?.strip_trailing_zeros()))
        .method("BigDecimal movePointLeft(int)", |call| move_point(this(call)?, call.long(0)?))
        .method("BigDecimal movePointRight(int)", |call| move_point(this(call)?, -call.long(0)?))
        .method("BigDecimal scaleByPowerOfTen(int)", |call| {
            bounded(Decimal::new(this(call)?.unscaled(), this(call)?.scale() - call.long(0)?))
        })
        .method("BigDecimal ulp()", |call| Ok(Decimal::new(1, this(call)?.scale())))
        .method("BigInteger unscaledValue()", |call| Ok(this(call)?.unscaled()))
        .method("BigInteger toBigInteger()", |call| Ok(this(call)?.truncated()))
        .method("BigInteger toBigIntegerExact()", exact_whole)
        .method("int intValueExact()", |call| exact_whole(call)?.to_i32().ok_or_else(overflow))
        .method("long longValueExact()", |call| exact_whole(call)?.to_i64().ok_or_else(overflow))
        .method("String toString()", |call| Ok(this(call)?.to_string()))
        .method("String toPlainString()", |call| Ok(this(call)?.to_plain_string()))
        .method("String toEngineeringString()", |call| Ok(engineering(this(call)?)))
}
