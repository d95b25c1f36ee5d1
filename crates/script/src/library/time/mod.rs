//! `java.time`. Every kind of moment is read as a local date and time, changed, and rebuilt as its own kind.

pub(super) mod amounts;
pub(super) mod constants;
mod fields;
pub(crate) mod iso;
mod pattern;
pub(super) mod statics;
pub(crate) mod units;

use jiff::civil::{Date, DateTime, Time, date};
use jiff::tz::{OffsetConflict, TimeZone};
use jiff::{Timestamp, ZonedDateTime};

use self::units::Unit;
use super::{Found, arithmetic, comparison};
use crate::Value::{Int, Null, Str};
use crate::eval::Interpreter;
use crate::value::{AsJdk, Jdk};
use crate::{Error, Result, Value};

const EPOCH: Date = date(1970, 1, 1);

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::throws("DateTimeException", cause.to_string())
}

/// Java's calendar goes on for a billion years.
fn out_of_range<Cause>(_: Cause) -> Error {
    Error::lacking("dates past the year 9999")
}

fn lacks(value: &Value, what: &str) -> Error {
    Error::throws("UnsupportedTemporalTypeException", format!("a {} has no {what}", value.type_name()))
}

fn local(value: &Value) -> Option<DateTime> {
    Some(match (value, value.jdk()) {
        (Value::Date(date), _) | (_, Some(Jdk::YearMonth(date))) => date.to_datetime(Time::MIN),
        (Value::Time(time), _) => EPOCH.to_datetime(*time),
        (Value::DateTime(moment), _) => *moment,
        (Value::Zoned(moment), _) => moment.datetime(),
        (_, Some(Jdk::Instant(instant))) => TimeZone::UTC.to_datetime(*instant),
        _ => return None,
    })
}

fn instant(value: &Value) -> Option<Timestamp> {
    match (value, value.jdk()) {
        (Value::Zoned(moment), _) => Some(moment.timestamp()),
        (_, Some(Jdk::Instant(instant))) => Some(*instant),
        _ => None,
    }
}

fn has_date(value: &Value) -> bool {
    matches!(value, Value::Date(_) | Value::DateTime(_) | Value::Zoned(_))
}

fn has_time(value: &Value) -> bool {
    matches!(value, Value::Time(_) | Value::DateTime(_) | Value::Zoned(_))
}

fn is_year_month(value: &Value) -> bool {
    matches!(value.jdk(), Some(Jdk::YearMonth(_)))
}

fn in_zone(moment: DateTime, zone: &TimeZone) -> Result<ZonedDateTime> {
    moment.to_zoned_datetime(zone.clone()).map_err(out_of_range)
}

/// `moment` as a value of the same kind as `like`.
fn rebuilt(like: &Value, moment: DateTime) -> Result<Value> {
    Ok(match like {
        Value::Date(_) => moment.date().into(),
        Value::Time(_) => moment.time().into(),
        Value::DateTime(_) => moment.into(),
        Value::Zoned(before) => {
            let candidates = OffsetConflict::PreferOffset.resolve(moment, before.offset(), before.time_zone().clone());
            candidates.and_then(|candidates| candidates.compatible()).map_err(out_of_range)?.into()
        }
        _ if is_year_month(like) => Jdk::YearMonth(moment.date().first_of_month()).into(),
        _ => Jdk::Instant(in_zone(moment, &TimeZone::UTC)?.timestamp()).into(),
    })
}

/// `compareTo`, between two of a kind.
pub(super) fn difference(left: &Value, right: &Value) -> Option<i32> {
    if let (Some(Jdk::Duration(left)), Some(Jdk::Duration(right))) = (left.jdk(), right.jdk()) {
        return Some(left.cmp(right) as i32);
    }
    let (a, b) = local(left).zip(local(right)).filter(|_| left.class_name() == right.class_name())?;
    let by_instant = instant(left).cmp(&instant(right)) as i32;
    let by_date = [i32::from(a.year() - b.year()), i32::from(a.month() - b.month()), i32::from(a.day() - b.day())];
    [by_instant].into_iter().chain(by_date).find(|step| *step != 0).or(Some(a.time().cmp(&b.time()) as i32))
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    if arguments.iter().any(Value::is_null) && !matches!(name, "equals" | "is" | "isCase") {
        return Err(Error::null_pointer(format!("cannot call `{name}` on a {} with null", target.type_name())));
    }
    let arguments: Vec<_> = arguments.iter().cloned().map(Value::plain).collect();
    let Some(moment) = local(target) else {
        return match (target.jdk(), name, &arguments[..]) {
            (Some(Jdk::Formatter(pattern)), "format", [value]) => {
                pattern::format(pattern, value).map(|text| Some(text.into()))
            }
            (Some(Jdk::Formatter(_)), "withLocale", [_]) => Ok(Some(target.clone())),
            (Some(Jdk::Zone(_)), "getId", []) => Ok(Some(cx.text(target)?.into())),
            _ => Ok(None),
        };
    };
    let groups = [shift, relate, convert, fields::call];
    groups.iter().find_map(|group| group(target, moment, name, &arguments).transpose()).transpose()
}

fn shift(target: &Value, _: DateTime, name: &str, arguments: &[Value]) -> Found {
    // A bare number counts days on a date, months on a month, and seconds elsewhere.
    let natural = Unit::titled(if has_time(target) || instant(target).is_some() {
        "Seconds"
    } else if is_year_month(target) {
        "Months"
    } else {
        "Days"
    });
    let (sign, suffix) = match name {
        "next" | "previous" => {
            return natural.map(|unit| unit.add(target, if name == "next" { 1 } else { -1 })).transpose();
        }
        _ if name.starts_with("plus") => (1, &name[4..]),
        _ if name.starts_with("minus") => (-1, &name[5..]),
        _ => return Ok(None),
    };
    let add = |unit: Option<Unit>, amount: &Value| {
        unit.map(|unit| unit.add(target, arithmetic::long(amount).saturating_mul(sign))).transpose()
    };
    match (suffix, arguments) {
        ("", [amount]) if amount.is_number() => add(natural, amount),
        ("", [amount, unit]) => add(Unit::of(unit), amount),
        ("", [earlier]) if local(earlier).is_some() => {
            natural.map(|unit| unit.between(earlier, target).map(Value::Long)).transpose()
        }
        ("", [amount]) => amounts::add(target, amount, sign),
        (_, [amount]) => add(Unit::titled(suffix), amount),
        _ => Ok(None),
    }
}

fn relate(target: &Value, moment: DateTime, name: &str, arguments: &[Value]) -> Found {
    let order = |other: &Value| match instant(target).zip(instant(other)) {
        Some((own, other)) => Ok(own.cmp(&other)),
        None => comparison::compare(target, other),
    };
    Ok(Some(match (name, arguments) {
        ("isBefore", [other]) => order(other)?.is_lt().into(),
        ("isAfter", [other]) => order(other)?.is_gt().into(),
        ("isEqual", [other]) => order(other)?.is_eq().into(),
        ("until" | "rightShift", [Value::Date(end)]) => {
            Jdk::Period(amounts::period_between(moment.date(), *end)?).into()
        }
        ("rightShift", [end]) if has_time(end) => Jdk::Duration(units::elapsed(target, end)?).into(),
        ("until", [end, unit]) => {
            return Unit::of(unit).map(|unit| unit.between(target, end).map(Value::Long)).transpose();
        }
        ("truncatedTo", [unit]) => {
            return Unit::of(unit).map(|unit| rebuilt(target, unit.truncate(target, moment)?)).transpose();
        }
        ("format", [Str(pattern)]) => pattern::format(pattern, target)?.into(),
        ("format", [formatter]) => match formatter.jdk() {
            Some(Jdk::Formatter(pattern)) => pattern::format(pattern, target)?.into(),
            _ => return Ok(None),
        },
        _ => return Ok(None),
    }))
}

fn convert(target: &Value, moment: DateTime, name: &str, arguments: &[Value]) -> Found {
    if let Some(Jdk::Zone(zone)) = arguments.first().unwrap_or(&Null).jdk() {
        return Ok(Some(match (name, instant(target)) {
            ("atZone" | "withZoneSameInstant", Some(instant)) => instant.to_zoned_datetime(zone.clone()).into(),
            ("atZone" | "atStartOfDay" | "withZoneSameLocal", _) => in_zone(moment, zone)?.into(),
            ("toInstant", _) => Jdk::Instant(in_zone(moment, zone)?.timestamp()).into(),
            ("toEpochSecond", _) => in_zone(moment, zone)?.timestamp().as_second().into(),
            _ => return Ok(None),
        }));
    }
    Ok(Some(match (name, arguments, target) {
        ("toLocalDate", [], _) => moment.date().into(),
        ("toLocalTime", [], _) => moment.time().into(),
        ("toLocalDateTime" | "atStartOfDay", [], _) => moment.into(),
        ("clearTime", [], _) => rebuilt(target, moment.start_of_day())?,
        ("atTime" | "leftShift", [Value::Time(time)], _) => moment.date().to_datetime(*time).into(),
        ("atTime", [Int(_), ..], _) => moment.date().to_datetime(statics::time_of(arguments)?).into(),
        ("atDate" | "leftShift", [Value::Date(date)], _) => date.to_datetime(moment.time()).into(),
        ("atEndOfMonth", [], _) => moment.date().last_of_month().into(),
        ("atDay", [Int(day)], _) => statics::date_of([moment.year().into(), moment.month().into(), *day])?.into(),
        ("getZone", [], Value::Zoned(zoned)) => Jdk::Zone(zoned.time_zone().clone()).into(),
        ("getOffset", [], Value::Zoned(zoned)) => Jdk::Zone(TimeZone::fixed(zoned.offset())).into(),
        ("toInstant", [], _) => return Ok(instant(target).map(|instant| Jdk::Instant(instant).into())),
        ("toEpochSecond" | "getEpochSecond", [], _) => {
            return Ok(instant(target).map(|instant| instant.as_second().into()));
        }
        ("toEpochMilli", [], _) => return Ok(instant(target).map(|instant| instant.as_millisecond().into())),
        _ => return Ok(None),
    }))
}
