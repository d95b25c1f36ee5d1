//! What SQLite lacks: exact decimals, letter case beyond ASCII, and a LIKE that minds it.

use greenroom_script::{Decimal, Rounding};
use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use rusqlite::types::{Value as SqlValue, ValueRef};
use rusqlite::{Connection, Error, ErrorCode, Result};
use serde_json::Value as Json;

use super::time_limit::TIME_LIMIT;
use crate::StoreError;
use crate::coercion::text_of;

const QUOTIENT_SCALE: i64 = 20;
const DIVISION_BY_ZERO: &str = "the query divides by zero";
const WRONG_CUSTOM_TYPE: &str = "the query reads a custom field as a type that its value does not have";
const SEVERAL_ROWS: &str = "a subquery used as a value gives more than one row";

pub(crate) fn register_functions(connection: &Connection) -> Result<()> {
    let pure = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    connection
        .create_scalar_function("unicode_lower", 1, pure, |call| Ok(text(call, 0).map(|text| text.to_lowercase())))?;
    connection
        .create_scalar_function("unicode_upper", 1, pure, |call| Ok(text(call, 0).map(|text| text.to_uppercase())))?;
    connection.create_scalar_function("like_as_glob", 2, pure, |call| {
        Ok(text(call, 0).map(|pattern| like_as_glob(&pattern, text(call, 1).and_then(|escape| escape.chars().next()))))
    })?;
    connection.create_scalar_function("custom_text", -1, pure, |call| Ok(custom_text(call)))?;
    connection.create_scalar_function("custom_integer", 1, pure, |call| cast(call, |text| text.parse::<i32>().ok()))?;
    connection.create_scalar_function("custom_decimal", 1, pure, |call| {
        cast(call, |text| text.parse::<Decimal>().ok().map(|number| number.to_plain_string()))
    })?;
    connection.create_scalar_function("custom_boolean", 1, pure, |call| cast(call, truth))?;
    connection.create_scalar_function("divisor", 1, pure, |call| match call.get::<Option<i64>>(0)? {
        Some(0) => Err(Error::UserFunctionError(DIVISION_BY_ZERO.into())),
        divisor => Ok(divisor),
    })?;
    connection
        .create_scalar_function("decimal_key", 1, pure, |call| Ok(number(call, 0).map(|number| sort_key(&number))))?;
    connection.create_scalar_function("decimal_arithmetic", 3, pure, |call| arithmetic(call))?;
    connection.create_aggregate_function("decimal_sum", 1, pure, Fold(|total, next| &total + &next))?;
    connection.create_aggregate_function("decimal_min", 1, pure, Fold(Decimal::min))?;
    connection.create_aggregate_function("decimal_max", 1, pure, Fold(Decimal::max))?;
    connection.create_aggregate_function("only_value", 1, pure, OnlyValue)
}

/// Tells the failures that these functions raise, which a server would raise too, from SQLite's own.
pub(super) fn failure(error: Error) -> StoreError {
    if error.sqlite_error_code() == Some(ErrorCode::OperationInterrupted) {
        return StoreError::Unsupported(format!(
            "the query was stopped after {} seconds; narrow it, or tie each subquery to the record with `=`",
            TIME_LIMIT.as_secs()
        ));
    }
    let message = error.to_string();
    if [DIVISION_BY_ZERO, SEVERAL_ROWS, WRONG_CUSTOM_TYPE].contains(&message.as_str()) {
        StoreError::Query(message)
    } else {
        error.into()
    }
}

fn text<'c>(call: &'c Context<'_>, position: usize) -> Option<std::borrow::Cow<'c, str>> {
    match call.get_raw(position) {
        ValueRef::Text(bytes) => Some(String::from_utf8_lossy(bytes)),
        ValueRef::Integer(number) => Some(number.to_string().into()),
        _ => None,
    }
}

fn number(call: &Context<'_>, position: usize) -> Option<Decimal> {
    text(call, position)?.parse().ok()
}

/// Takes the JSON, then the keys to follow. In a list, a key is a position.
fn custom_text(call: &Context<'_>) -> Option<String> {
    let values: Json = serde_json::from_str(&text(call, 0)?).ok()?;
    let value = (1..call.len()).try_fold(&values, |value, position| {
        let key = text(call, position)?;
        if value.is_array() { value.get(key.parse::<usize>().ok()?) } else { value.get(&*key) }
    })?;
    (!value.is_null()).then(|| text_of(value))
}

/// Empty text is null. Other text that does not fit fails the query, as in PostgreSQL.
fn cast<T>(call: &Context<'_>, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
    let parsed = text(call, 0).filter(|text| !text.is_empty()).map(|text| parse(text.trim()));
    parsed.map(|value| value.ok_or_else(|| Error::UserFunctionError(WRONG_CUSTOM_TYPE.into()))).transpose()
}

fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "on" | "1" => Some(true),
        "false" | "f" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}

fn arithmetic(call: &Context<'_>) -> Result<Option<String>> {
    let (Some(left), Some(right)) = (number(call, 0), number(call, 2)) else { return Ok(None) };
    let result = match call.get_raw(1).as_str()? {
        "+" => &left + &right,
        "-" => &left - &right,
        "*" => &left * &right,
        "round" => left.with_scale(right.to_i64().unwrap_or(0).clamp(-1000, 1000), Rounding::HalfUp),
        _ => left
            .divide(&right, QUOTIENT_SCALE, Rounding::HalfUp)
            .ok_or_else(|| Error::UserFunctionError(DIVISION_BY_ZERO.into()))?,
    };
    Ok(Some(result.to_plain_string()))
}

/// Text that sorts as the number does, and is the same for `1.5` and `1.50`: sign, length of the whole part, digits.
fn sort_key(number: &Decimal) -> String {
    let plain = number.abs().to_plain_string();
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let magnitude = format!("{:09}{whole}{}", whole.len(), fraction.trim_end_matches('0'));
    if number.signum() >= 0 {
        return format!("p{magnitude}");
    }
    // With its digits reversed, a larger magnitude sorts first; the tilde puts -1.5 after -1.55.
    format!("n{}~", magnitude.bytes().map(|digit| char::from(b'9' - digit + b'0')).collect::<String>())
}

fn like_as_glob(pattern: &str, escape: Option<char>) -> String {
    let mut glob = String::new();
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        let escaped = if Some(character) == escape { characters.next() } else { None };
        match (escaped.unwrap_or(character), escaped.is_some()) {
            ('%', false) => glob.push('*'),
            ('_', false) => glob.push('?'),
            (special @ ('*' | '?' | '['), _) => glob.extend(['[', special, ']']),
            (plain, _) => glob.push(plain),
        }
    }
    glob
}

struct Fold(fn(Decimal, Decimal) -> Decimal);

impl Aggregate<Option<Decimal>, Option<String>> for Fold {
    fn init(&self, _: &mut Context<'_>) -> Result<Option<Decimal>> {
        Ok(None)
    }

    fn step(&self, call: &mut Context<'_>, folded: &mut Option<Decimal>) -> Result<()> {
        *folded = folded.take().into_iter().chain(number(call, 0)).reduce(self.0);
        Ok(())
    }

    fn finalize(&self, _: &mut Context<'_>, folded: Option<Option<Decimal>>) -> Result<Option<String>> {
        Ok(folded.flatten().map(|number| number.to_plain_string()))
    }
}

/// SQLite would take the first row of several, where a server fails.
struct OnlyValue;

impl Aggregate<Option<SqlValue>, Option<SqlValue>> for OnlyValue {
    fn init(&self, _: &mut Context<'_>) -> Result<Option<SqlValue>> {
        Ok(None)
    }

    fn step(&self, call: &mut Context<'_>, only: &mut Option<SqlValue>) -> Result<()> {
        only.replace(call.get(0)?).map_or(Ok(()), |_| Err(Error::UserFunctionError(SEVERAL_ROWS.into())))
    }

    fn finalize(&self, _: &mut Context<'_>, only: Option<Option<SqlValue>>) -> Result<Option<SqlValue>> {
        Ok(only.flatten())
    }
}
