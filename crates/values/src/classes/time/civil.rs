//! The calendar, with days counted from 1970-01-01. Java's years run to a billion and jiff's to 9999, so jiff is asked
//! about the same day in another 400-year cycle.

use jiff::SignedDuration;
use jiff::civil::{Date, date};

use super::fields::Field;
use super::{invalid, names};
use crate::Result;

pub(super) const SECOND: i64 = 1_000_000_000;
pub(super) const MINUTE: i64 = 60 * SECOND;
pub(super) const HOUR: i64 = 60 * MINUTE;
pub(super) const DAY: i64 = 24 * HOUR;

const EPOCH: Date = date(1970, 1, 1);
const DAYS_IN_CYCLE: i64 = 146_097;

pub(super) fn from_jiff(date: Date) -> i64 {
    date.duration_since(EPOCH).as_secs() / 86_400
}

pub(super) fn to_jiff(day: i64) -> Option<Date> {
    EPOCH.checked_add(SignedDuration::from_secs(day.checked_mul(86_400)?)).ok()
}

/// The year, the month and the day of the month.
pub(super) fn parts(day: i64) -> [i64; 3] {
    let date = to_jiff(day.rem_euclid(DAYS_IN_CYCLE)).unwrap_or(EPOCH);
    [i64::from(date.year()) + day.div_euclid(DAYS_IN_CYCLE) * 400, date.month().into(), date.day().into()]
}

/// The first day of a month; the thirteenth is the next year's January.
pub(super) fn first_of(year: i64, month: i64) -> i64 {
    let (year, month) = (year + (month - 1).div_euclid(12), (month - 1).rem_euclid(12) + 1);
    from_jiff(date(year.rem_euclid(400) as i16, month as i8, 1)) + year.div_euclid(400) * DAYS_IN_CYCLE
}

pub(super) fn month_length(year: i64, month: i64) -> i64 {
    first_of(year, month + 1) - first_of(year, month)
}

pub(super) fn year_length(year: i64) -> i64 {
    first_of(year, 13) - first_of(year, 1)
}

/// From 1, for Monday.
pub(super) fn weekday(day: i64) -> i64 {
    (day + 3).rem_euclid(7) + 1
}

/// A day past the month's end becomes its last.
pub(super) fn clamped(year: i64, month: i64, day: i64) -> i64 {
    first_of(year, month) + day.min(month_length(year, month)) - 1
}

pub(super) fn date_of(year: i64, month: i64, day: i64) -> Result<i64> {
    let length = month_length(Field::Year.check(year)?, Field::MonthOfYear.check(month)?);
    match Field::DayOfMonth.check(day)? {
        _ if day <= length => Ok(clamped(year, month, day)),
        29 => Err(invalid(format!("Invalid date 'February 29' as '{year}' is not a leap year"))),
        _ => Err(invalid(format!("Invalid date '{} {day}'", names::MONTHS[month as usize - 1]))),
    }
}

pub(super) fn year_day(year: i64, day: i64) -> Result<i64> {
    if year_length(Field::Year.check(year)?) < Field::DayOfYear.check(day)? {
        return Err(invalid(format!("Invalid date 'DayOfYear 366' as '{year}' is not a leap year")));
    }
    Ok(first_of(year, 1) + day - 1)
}

/// The nanosecond of the day.
pub(super) fn time_of([hour, minute, second, nano]: [i64; 4]) -> Result<i64> {
    Ok(Field::HourOfDay.check(hour)? * HOUR
        + Field::MinuteOfHour.check(minute)? * MINUTE
        + Field::SecondOfMinute.check(second)? * SECOND
        + Field::NanoOfSecond.check(nano)?)
}
