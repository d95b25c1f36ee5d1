//! Commons' `NumberUtils`.

use crate::classes::numbers::parsing;
use crate::classes::text::character::is_digit;
use crate::classes::text::pattern::Pattern;
use crate::{Builder, Call, Result, Value};

const PARSABLE: &str = r"-?(\d+|\d*\.\d+)";
/// Hexadecimal, octal, whole or with a fraction.
const CREATABLE: &str = r"[-+]?(0[xX]\p{XDigit}+|0[0-7]+|(?!0\d+$)(\d+[lL]|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[fFdD]?))";

fn matches(call: &Call, pattern: &str) -> Result<bool> {
    call.optional_str(0)?.map_or(Ok(false), |text| Pattern::new(pattern, 0)?.matches(text))
}

/// The second argument, or `zero` without one, if the text is no number.
fn or_default(call: &Call, parsed: Result<Value>, zero: Value) -> Value {
    parsed.unwrap_or(if call.has(1) { call.owned(1) } else { zero })
}

/// In the smallest class that holds it.
fn create(call: &Call) -> Result<Value> {
    let Some(text) = call.optional_str(0)? else { return Ok(Value::Null) };
    if !matches(call, CREATABLE)? {
        return Err(parsing::invalid(format!("{text} is not a valid number.")));
    }
    let is_hexadecimal = text.contains(['x', 'X']);
    if let Some(digits) = text.strip_suffix(['l', 'L']) {
        return parsing::decode(digits, 64).map(Value::Long);
    }
    if is_hexadecimal || !text.contains(['.', 'e', 'E', 'f', 'F', 'd', 'D']) {
        let whole =
            parsing::decode(text, 64).map(|number| i32::try_from(number).map_or(Value::Long(number), Value::Int));
        return whole.or_else(|_| parsing::big_integer(text, 10).map(Value::from));
    }
    let (float, double) = (Value::Float(parsing::real(text)?), Value::Double(parsing::real(text)?));
    Ok(match text.chars().next_back() {
        Some('f' | 'F') => float,
        Some('d' | 'D') => double,
        _ => {
            let exact = parsing::decimal(text)?;
            [float, double]
                .into_iter()
                .find(|number| number.to_decimal().as_ref() == Some(&exact))
                .unwrap_or(exact.into())
        }
    })
}

pub(super) fn number_utils(class: Builder) -> Builder {
    class
        .constant("Integer INTEGER_ZERO", || 0)
        .constant("Integer INTEGER_ONE", || 1)
        .constant("Long LONG_ZERO", || 0_i64)
        .constant("Long LONG_ONE", || 1_i64)
        .method("static boolean isDigits(String)", |call| {
            Ok(call.optional_str(0)?.is_some_and(|text| !text.is_empty() && text.chars().all(is_digit)))
        })
        .method("static boolean isParsable(String)", |call| matches(call, PARSABLE))
        .methods(&["static boolean isCreatable(String)", "static boolean isNumber(String)"], |call| {
            matches(call, CREATABLE)
        })
        .method("static Number createNumber(String)", create)
        .method("static BigDecimal createBigDecimal(String)", |call| {
            call.optional_str(0)?.map(parsing::decimal).transpose()
        })
        .methods(&["static int toInt(String)", "static int toInt(String, int)"], |call| {
            Ok(or_default(
                call,
                parsing::whole(call.optional_str(0)?, 10, 32).map(|number| Value::Int(number as i32)),
                Value::Int(0),
            ))
        })
        .methods(&["static long toLong(String)", "static long toLong(String, long)"], |call| {
            Ok(or_default(call, parsing::whole(call.optional_str(0)?, 10, 64).map(Value::Long), Value::Long(0)))
        })
        .methods(&["static double toDouble(String)", "static double toDouble(String, double)"], |call| {
            Ok(or_default(call, call.str(0).and_then(parsing::real).map(Value::Double), Value::Double(0.0)))
        })
}
