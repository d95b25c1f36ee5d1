//! The enums of `java.time`.

use jiff::civil::Weekday;

use super::units::{self, Unit};
use crate::Value::Int;
use crate::eval::Interpreter;
use crate::library::{Found, arithmetic};
use crate::{EnumValue, Error, Value};

const DAY_OF_WEEK: &str = "java.time.DayOfWeek";
const MONTH: &str = "java.time.Month";

pub(super) const DAYS: [&str; 7] = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];
pub(super) const MONTHS: [&str; 12] = [
    "JANUARY",
    "FEBRUARY",
    "MARCH",
    "APRIL",
    "MAY",
    "JUNE",
    "JULY",
    "AUGUST",
    "SEPTEMBER",
    "OCTOBER",
    "NOVEMBER",
    "DECEMBER",
];

pub(crate) fn names(class: &str) -> Option<Vec<&'static str>> {
    match class {
        DAY_OF_WEEK => Some(DAYS.to_vec()),
        MONTH => Some(MONTHS.to_vec()),
        "java.time.temporal.ChronoUnit" => Some(units::ALL.map(|unit| unit.name).to_vec()),
        _ => None,
    }
}

/// The constant numbered from 1, going round.
fn numbered(class: &str, names: &[&str], number: i64) -> Value {
    let ordinal = number.wrapping_sub(1).rem_euclid(names.len() as i64) as usize;
    EnumValue::new(class, names[ordinal], ordinal).into()
}

pub(super) fn day_of_week(number: i64) -> Value {
    numbered(DAY_OF_WEEK, &DAYS, number)
}

pub(super) fn month(number: i64) -> Value {
    numbered(MONTH, &MONTHS, number)
}

fn number_in(class: &str, value: &Value) -> Option<i32> {
    match value {
        Value::Enum(constant) if constant.class.name() == class => Some(constant.ordinal as i32 + 1),
        _ => None,
    }
}

pub(super) fn weekday(value: &Value) -> Option<Weekday> {
    Weekday::from_monday_one_offset(number_in(DAY_OF_WEEK, value)? as i8).ok()
}

pub(super) fn month_number(value: &Value) -> Option<i32> {
    number_in(MONTH, value)
}

pub(crate) fn call(_: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    if let (Some(unit), "between", [start, end]) = (Unit::of(target), name, arguments) {
        if start.is_null() || end.is_null() {
            return Err(Error::null_pointer("cannot count from or to null"));
        }
        return unit.between(start, end).map(|count| Some(count.into()));
    }
    let Some(number) = number_in(DAY_OF_WEEK, target).or_else(|| month_number(target)) else { return Ok(None) };
    let moved = |by: i64| if weekday(target).is_some() { day_of_week } else { month }(i64::from(number) + by % 84);
    Ok(Some(match (name, arguments) {
        ("getValue", []) => Int(number),
        ("isWeekend", []) => (number > 5).into(),
        ("isWeekday", []) => (number <= 5).into(),
        ("plus", [count]) if count.is_number() => moved(arithmetic::long(count)),
        ("minus", [count]) if count.is_number() => moved(arithmetic::long(count).wrapping_neg()),
        _ => return Ok(None),
    }))
}
