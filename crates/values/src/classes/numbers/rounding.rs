//! `RoundingMode` and `MathContext`.

use crate::budget::{MAX_DIGITS, too_many_digits};
use crate::{Builder, Call, Decimal, EnumValue, Error, Result, Rounding, Value};

/// In their order, which is also the value of each `BigDecimal.ROUND_…`.
pub(super) const MODES: [&str; 8] =
    ["UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"];

/// `None` is `UNNECESSARY`.
pub type Mode = Option<Rounding>;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Context {
    /// Zero for no limit.
    pub precision: i64,
    pub mode: Mode,
}

/// From a `RoundingMode` or its number.
pub(crate) fn mode(value: &Value) -> Result<Mode> {
    use Rounding::{Ceiling, Down, Floor, HalfDown, HalfEven, HalfUp, Up};
    let ordinal = match value.non_null()? {
        Value::Enum(constant) => constant.ordinal,
        Value::Int(ordinal @ 0..8) => *ordinal as usize,
        _ => return Err(Error::illegal_argument("Invalid rounding mode")),
    };
    Ok([Up, Down, Ceiling, Floor, HalfUp, HalfDown, HalfEven].get(ordinal).copied())
}

pub(crate) fn constant(mode: Mode) -> EnumValue {
    let ordinal = mode.map_or(7, |mode| mode as usize);
    EnumValue::new("java.math.RoundingMode", MODES[ordinal], ordinal)
}

pub(super) fn necessary() -> Error {
    Error::arithmetic("Rounding necessary")
}

/// `setScale`.
pub fn rescale(number: &Decimal, scale: i64, mode: Mode) -> Result<Decimal> {
    if scale.abs() > MAX_DIGITS {
        return Err(too_many_digits());
    }
    let rounded = number.with_scale(scale, mode.unwrap_or(Rounding::Down));
    if mode.is_none() && rounded != *number { Err(necessary()) } else { Ok(rounded) }
}

impl Context {
    /// No limit, if the overload has no such parameter.
    pub(super) fn of(call: &Call, index: usize) -> Result<Self> {
        if call.has(index) { Ok(*call.data(index)?) } else { Ok(Self { precision: 0, mode: None }) }
    }

    pub(super) fn round(self, number: Decimal) -> Result<Decimal> {
        if self.precision == 0 {
            return Ok(number);
        }
        let rounded = number.with_precision(self.precision, self.mode.unwrap_or(Rounding::Down));
        if self.mode.is_none() && rounded != number { Err(necessary()) } else { Ok(rounded) }
    }
}

fn context(precision: i32, mode: Mode) -> Value {
    Value::native("java.math.MathContext", Context { precision: precision.into(), mode })
}

pub(super) fn rounding_mode(class: Builder) -> Builder {
    class.enumeration(&MODES).method("static RoundingMode valueOf(int)", |call| {
        mode(call.value(0)).map(constant).map_err(|_| Error::illegal_argument("argument out of range"))
    })
}

pub(super) fn math_context(class: Builder) -> Builder {
    class
        .constant("MathContext UNLIMITED", || context(0, Some(Rounding::HalfUp)))
        .constant("MathContext DECIMAL32", || context(7, Some(Rounding::HalfEven)))
        .constant("MathContext DECIMAL64", || context(16, Some(Rounding::HalfEven)))
        .constant("MathContext DECIMAL128", || context(34, Some(Rounding::HalfEven)))
        .methods(&["new(int)", "new(int, RoundingMode)"], |call| match call.int(0)? {
            ..0 => Err(Error::illegal_argument("Digits < 0")),
            digits if i64::from(digits) > MAX_DIGITS => Err(too_many_digits()),
            digits => Ok(context(digits, if call.has(1) { mode(call.value(1))? } else { Some(Rounding::HalfUp) })),
        })
        .methods(&["int getPrecision()", "int hashCode()"], |call| Ok(call.this_data::<Context>()?.precision as i32))
        .method("RoundingMode getRoundingMode()", |call| Ok(constant(call.this_data::<Context>()?.mode)))
        .method("boolean equals(Object)", crate::classes::text::same_data::<Context>)
        .method("String toString()", |call| {
            let own = call.this_data::<Context>()?;
            Ok(format!("precision={} roundingMode={}", own.precision, constant(own.mode).name))
        })
}
