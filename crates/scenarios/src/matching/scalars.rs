//! When a written value matches a single actual one.

use bigdecimal::BigDecimal;
use greenroom_source::yaml::{Kind, Node};
use serde_json::Value;

/// In a field of text, `007` is not `7`.
pub(super) fn matches(expected: &Node, actual: &Value, is_text_field: bool) -> bool {
    match (&expected.kind, actual) {
        (Kind::Null, actual) => actual.is_null(),
        (Kind::Boolean(expected), Value::Bool(actual)) => expected == actual,
        (_, Value::String(actual)) if is_text_field => expected.as_text().is_some_and(|text| fits(text, actual)),
        (Kind::Number(digits), Value::String(actual)) => is_same_number(digits, actual),
        (Kind::Number(digits), Value::Number(actual)) => is_same_number(digits, &actual.to_string()),
        (Kind::Text(text), Value::String(actual)) => fits_or_equals(text, actual),
        (Kind::Text(text), Value::Number(actual)) => fits_or_equals(text, &actual.to_string()),
        _ => false,
    }
}

fn fits_or_equals(text: &str, actual: &str) -> bool {
    fits(text, actual) || is_plain_decimal(text) && is_same_number(text, actual)
}

pub(super) fn is_same_number(expected: &str, actual: &str) -> bool {
    let by_value = || expected.parse::<BigDecimal>().is_ok_and(|number| actual.parse().ok() == Some(number));
    expected == actual || is_plain_decimal(actual) && by_value()
}

/// A leading zero or plus sign marks a code or a telephone number.
fn is_plain_decimal(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
}

/// `*` stands for any text, and no other character is special.
pub(crate) fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = tail.rsplit_once('*').unwrap_or(("", tail));
    let between = text.strip_prefix(head).and_then(|rest| rest.strip_suffix(end));
    between.and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}
