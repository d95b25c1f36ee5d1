//! `java.math.BigDecimal`. The `bigdecimal` crate forgets scales that Java keeps (`1.00 * 2.5` is `2.500`), so the
//! arithmetic is done here, on the unscaled integers.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;
use std::sync::Arc;

use bigdecimal::num_bigint::{BigInt, Sign};
use bigdecimal::{BigDecimal, RoundingMode};
use num_traits::{Pow, Signed, ToPrimitive, Zero};

use crate::budget::MAX_DIGITS;
use crate::{Error, Result};

/// A decimal number with a scale. `==` and ordering go by value, so `1.0 == 1.00`; `Display` is Java's `toString()`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal(Arc<BigDecimal>);

/// `java.math.RoundingMode`, in its order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Up,
    Down,
    Ceiling,
    Floor,
    HalfUp,
    HalfDown,
    HalfEven,
}

impl Decimal {
    /// `unscaled` × 10<sup>-scale</sup>.
    pub fn new(unscaled: impl Into<BigInt>, scale: i64) -> Self {
        Self(Arc::new(BigDecimal::new(unscaled.into(), scale)))
    }

    /// The number of digits after the point; negative in `1E+3`.
    pub fn scale(&self) -> i64 {
        self.0.fractional_digit_count()
    }

    /// The number of digits of the unscaled value.
    pub fn precision(&self) -> i64 {
        i64::try_from(self.0.digits()).unwrap_or(i64::MAX)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn signum(&self) -> i32 {
        match self.0.sign() {
            Sign::Minus => -1,
            Sign::NoSign => 0,
            Sign::Plus => 1,
        }
    }

    pub fn abs(&self) -> Self {
        Self::new(self.unscaled().abs(), self.scale())
    }

    /// `setScale`.
    pub fn with_scale(&self, scale: i64, rounding: Rounding) -> Self {
        let mode = match rounding {
            Rounding::Up => RoundingMode::Up,
            Rounding::Down => RoundingMode::Down,
            Rounding::Ceiling => RoundingMode::Ceiling,
            Rounding::Floor => RoundingMode::Floor,
            Rounding::HalfUp => RoundingMode::HalfUp,
            Rounding::HalfDown => RoundingMode::HalfDown,
            Rounding::HalfEven => RoundingMode::HalfEven,
        };
        Self(Arc::new(self.0.with_scale_round(scale, mode)))
    }

    pub fn strip_trailing_zeros(&self) -> Self {
        Self(Arc::new(self.0.normalized()))
    }

    /// Without an exponent, and with every digit of its scale.
    pub fn to_plain_string(&self) -> String {
        let scale = usize::try_from(self.scale()).unwrap_or(0);
        let digits = format!("{:0>1$}", self.rescaled(self.scale().max(0)).magnitude().to_string(), scale + 1);
        let (whole, fraction) = digits.split_at(digits.len() - scale);
        let sign = if self.signum() < 0 { "-" } else { "" };
        let point = if scale > 0 { "." } else { "" };
        format!("{sign}{whole}{point}{fraction}")
    }

    /// The whole part, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.truncated().to_i64()
    }

    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }

    /// `divide(divisor, scale, rounding)`; `None` for a zero divisor.
    pub fn divide(&self, divisor: &Self, scale: i64, rounding: Rounding) -> Option<Self> {
        if divisor.is_zero() {
            return None;
        }
        // One digit more than asked, then one that only says whether anything is left, round as the true quotient does.
        let shift = scale + 1 + divisor.scale() - self.scale();
        let numerator = self.unscaled() * power_of_ten(shift);
        let denominator = divisor.unscaled() * power_of_ten(-shift);
        let rest = if (&numerator % &denominator).is_zero() { 0 } else { self.signum() * divisor.signum() };
        Some(Self::new(numerator / denominator * 10 + rest, scale + 2).with_scale(scale, rounding))
    }

    /// The quotient to `precision` digits; an exact one keeps the scale that Java prefers.
    pub fn divide_to_precision(&self, divisor: &Self, precision: i64, rounding: Rounding) -> Option<Self> {
        if let Some(exact) = self.divide_exactly(divisor) {
            return Some(exact.with_precision(precision, rounding));
        }
        let leading = |number: &Self| Self::new(number.unscaled().abs(), number.precision());
        let magnitude = |number: &Self| number.precision() - number.scale();
        let whole_digits = magnitude(self) - magnitude(divisor) + i64::from(leading(self) >= leading(divisor));
        Some(self.divide(divisor, precision - whole_digits, rounding)?.with_precision(precision, rounding))
    }

    /// `None` where the expansion never ends, or the divisor is zero.
    pub fn divide_exactly(&self, divisor: &Self) -> Option<Self> {
        let preferred = self.scale() - divisor.scale();
        // A divisor of n digits has fewer than 4n factors of 2 or 5.
        let quotient = self.divide(divisor, preferred + 4 * divisor.precision(), Rounding::Down)?;
        (&quotient * divisor == *self).then(|| quotient.shortened_to(preferred))
    }

    /// `divideToIntegralValue`.
    pub fn divide_to_integer(&self, divisor: &Self) -> Option<Self> {
        Some(self.divide(divisor, 0, Rounding::Down)?.shortened_to(self.scale() - divisor.scale()))
    }

    /// The same value, at the scale nearest to `preferred` that holds it.
    fn shortened_to(&self, preferred: i64) -> Self {
        let scale = if self.is_zero() { preferred } else { self.strip_trailing_zeros().scale().max(preferred) };
        self.with_scale(scale, Rounding::Down)
    }

    /// `round(MathContext)`.
    pub fn with_precision(&self, precision: i64, rounding: Rounding) -> Self {
        let mut rounded = self.clone();
        // Rounding 999 up gives a digit too many, hence the loop.
        while precision > 0 && rounded.precision() > precision {
            rounded = rounded.with_scale(rounded.scale() - (rounded.precision() - precision), rounding);
        }
        rounded
    }

    pub fn unscaled(&self) -> BigInt {
        self.0.as_bigint_and_exponent().0
    }

    pub fn truncated(&self) -> BigInt {
        self.with_scale(0, Rounding::Down).unscaled()
    }

    /// The unscaled value at a scale no smaller than its own.
    fn rescaled(&self, scale: i64) -> BigInt {
        self.unscaled() * power_of_ten(scale - self.scale())
    }
}

/// One, for an exponent below zero.
fn power_of_ten(exponent: i64) -> BigInt {
    Pow::pow(BigInt::from(10), u64::try_from(exponent).unwrap_or(0))
}

impl From<i64> for Decimal {
    fn from(number: i64) -> Self {
        Self::new(number, 0)
    }
}

/// As `new BigDecimal(text)`: no spaces and no separators.
impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = || Error::throws("NumberFormatException", format!("`{text}` is not a decimal number"));
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent = i64::from(exponent.parse::<i32>().map_err(|_| invalid())?);
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, fraction].concat();
        if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(invalid());
        }
        if digits.len() as i64 > MAX_DIGITS || exponent.abs() > MAX_DIGITS {
            return Err(crate::budget::too_many_digits());
        }
        let unscaled: BigInt = digits.parse().map_err(|_| invalid())?;
        Ok(Self::new(if mantissa.starts_with('-') { -unscaled } else { unscaled }, fraction.len() as i64 - exponent))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let exponent = self.precision() - 1 - self.scale();
        if self.scale() >= 0 && exponent >= -6 {
            return formatter.write_str(&self.to_plain_string());
        }
        write!(formatter, "{}E{exponent:+}", Self::new(self.unscaled(), self.precision() - 1).to_plain_string())
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Add for &Decimal {
    type Output = Decimal;

    fn add(self, other: Self) -> Decimal {
        let scale = self.scale().max(other.scale());
        Decimal::new(self.rescaled(scale) + other.rescaled(scale), scale)
    }
}

impl Sub for &Decimal {
    type Output = Decimal;

    fn sub(self, other: Self) -> Decimal {
        let scale = self.scale().max(other.scale());
        Decimal::new(self.rescaled(scale) - other.rescaled(scale), scale)
    }
}

impl Mul for &Decimal {
    type Output = Decimal;

    fn mul(self, other: Self) -> Decimal {
        Decimal::new(self.unscaled() * other.unscaled(), self.scale().saturating_add(other.scale()))
    }
}

impl Neg for &Decimal {
    type Output = Decimal;

    fn neg(self) -> Decimal {
        Decimal::new(-self.unscaled(), self.scale())
    }
}
