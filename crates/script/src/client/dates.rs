//! `$moment`, which is Day.js. The browser is taken to be in the server's time zone.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, Unit, ZonedDateTime};

use super::ClientScope;
use super::value::Js;
use crate::{Error, Result};

/// `None` is an invalid date.
pub(super) fn read(scope: &ClientScope, value: &Js) -> Result<Option<ZonedDateTime>> {
    let zone = scope.now.as_ref().map_or(TimeZone::UTC, |now| now.time_zone().clone());
    Ok(match value {
        Js::Undefined => Some(scope.now.clone().ok_or_else(|| Error::lacking("reading the clock here"))?),
        Js::Moment(moment) => moment.clone(),
        Js::Number(milliseconds) => {
            Timestamp::from_millisecond(*milliseconds as i64).ok().map(|instant| instant.to_zoned_datetime(zone))
        }
        Js::Text(text) => match text.parse::<Timestamp>() {
            Ok(instant) => Some(instant.to_zoned_datetime(zone)),
            Err(_) => text.parse::<DateTime>().and_then(|moment| moment.to_zoned_datetime(zone)).ok(),
        },
        _ => None,
    })
}

fn unit(name: Option<&Js>) -> Result<Unit> {
    let name = name.map_or("ms".to_owned(), Js::text);
    Ok(match name.as_str() {
        "y" | "year" | "years" => Unit::Year,
        "M" | "month" | "months" => Unit::Month,
        "w" | "week" | "weeks" => Unit::Week,
        "d" | "day" | "days" => Unit::Day,
        "h" | "hour" | "hours" => Unit::Hour,
        "m" | "minute" | "minutes" => Unit::Minute,
        "s" | "second" | "seconds" => Unit::Second,
        "ms" | "millisecond" | "milliseconds" => Unit::Millisecond,
        _ => return Err(Error::lacking(format_args!("the unit `{name}` in `$moment`"))),
    })
}

fn add(moment: &ZonedDateTime, count: i64, unit: Unit) -> Option<ZonedDateTime> {
    let span = match unit {
        Unit::Year => Span::new().try_years(count),
        Unit::Month => Span::new().try_months(count),
        Unit::Week => Span::new().try_weeks(count),
        Unit::Day => Span::new().try_days(count),
        Unit::Hour => Span::new().try_hours(count),
        Unit::Minute => Span::new().try_minutes(count),
        Unit::Second => Span::new().try_seconds(count),
        _ => Span::new().try_milliseconds(count),
    };
    moment.checked_add(span.ok()?).ok()
}

fn start_of(moment: &ZonedDateTime, unit: Unit) -> Option<ZonedDateTime> {
    match unit {
        Unit::Year => moment.first_of_year().ok()?.start_of_day().ok(),
        Unit::Month => moment.first_of_month().ok()?.start_of_day().ok(),
        Unit::Week => add(moment, -i64::from(moment.weekday().to_sunday_zero_offset()), Unit::Day)?.start_of_day().ok(),
        _ => moment.round(jiff::ZonedDateTimeRound::new().smallest(unit).mode(jiff::RoundMode::Trunc)).ok(),
    }
}

/// Whole units from `start` to `end`.
fn between(start: &ZonedDateTime, end: &ZonedDateTime, unit: Unit) -> Option<f64> {
    Some(start.until((unit.max(Unit::Hour), end)).ok()?.total((unit, start)).ok()?.trunc())
}

pub(super) fn method(scope: &ClientScope, moment: Option<&ZonedDateTime>, name: &str, arguments: &[Js]) -> Result<Js> {
    let first = arguments.first().unwrap_or(&Js::Undefined);
    let number = |number: Option<f64>| Js::Number(number.unwrap_or(f64::NAN));
    let part = |part: fn(&ZonedDateTime) -> i16| number(moment.map(|moment| part(moment).into()));
    Ok(match (name, arguments) {
        ("isValid", []) => Js::Bool(moment.is_some()),
        ("valueOf", []) => Js::Number(Js::Moment(moment.cloned()).number()),
        ("year", []) => part(ZonedDateTime::year),
        ("month", []) => part(|moment| (moment.month() - 1).into()),
        ("date", []) => part(|moment| moment.day().into()),
        ("day", []) => part(|moment| moment.weekday().to_sunday_zero_offset().into()),
        ("hour", []) => part(|moment| moment.hour().into()),
        ("minute", []) => part(|moment| moment.minute().into()),
        ("diff", [] | [_] | [_, _]) => {
            let (unit, other) = (unit(arguments.get(1))?, read(scope, first)?);
            number(moment.zip(other).and_then(|(moment, other)| between(&other, moment, unit)))
        }
        ("isBefore" | "isAfter" | "isSame", _) => {
            let (unit, other) = (unit(arguments.get(1))?, read(scope, first)?);
            let order = moment
                .zip(other)
                .and_then(|(moment, other)| Some(start_of(moment, unit)?.cmp(&start_of(&other, unit)?) as i32));
            Js::Bool(order == Some(i32::from(name == "isAfter") - i32::from(name == "isBefore")))
        }
        ("add" | "subtract", [count, ..]) => {
            let (count, unit) = (if name == "add" { count.number() } else { -count.number() }, unit(arguments.get(1))?);
            Js::Moment(moment.and_then(|moment| add(moment, count as i64, unit)))
        }
        ("startOf" | "endOf", [_]) => {
            let unit = unit(Some(first))?;
            let start = moment.and_then(|moment| start_of(moment, unit));
            Js::Moment(if name == "startOf" {
                start
            } else {
                start.and_then(|start| add(&add(&start, 1, unit)?, -1, Unit::Millisecond))
            })
        }
        _ => return Err(Error::lacking(format_args!("`$moment(…).{name}`"))),
    })
}
