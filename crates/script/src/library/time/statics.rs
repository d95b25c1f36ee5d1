//! The constants and the factories of `java.time`.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};

use super::units::{self, DAYS, Unit};
use super::{EPOCH, amounts, constants, in_zone, invalid, iso, out_of_range, pattern};
use crate::Value::{Int, Str};
use crate::eval::Interpreter;
use crate::library::{Found, arithmetic};
use crate::value::{AsJdk, Jdk, Period};
use crate::{Error, Result, Value};

pub(crate) fn constant(class: &str, name: &str) -> Option<Value> {
    let formatter = |pattern: &str| Value::from(Jdk::Formatter(pattern.to_owned()));
    Some(match (class, name) {
        ("LocalTime", "MIN" | "MIDNIGHT") => Time::MIN.into(),
        ("LocalTime", "MAX") => Time::MAX.into(),
        ("LocalTime", "NOON") => jiff::civil::time(12, 0, 0, 0).into(),
        ("LocalDate", "EPOCH") => EPOCH.into(),
        ("ZoneOffset", "UTC") => Jdk::Zone(TimeZone::UTC).into(),
        ("Duration", "ZERO") => amounts::duration(0).ok()?,
        ("Period", "ZERO") => Jdk::Period(Period::default()).into(),
        ("DateTimeFormatter", "ISO_LOCAL_DATE") => formatter("uuuu-MM-dd"),
        ("DateTimeFormatter", "ISO_DATE") => formatter("uuuu-MM-dd[XXX]"),
        ("DateTimeFormatter", "BASIC_ISO_DATE") => formatter("uuuuMMdd[XX]"),
        ("DateTimeFormatter", "ISO_LOCAL_TIME") => formatter(&format!("HH:mm:ss{}", pattern::FRACTION)),
        ("DateTimeFormatter", "ISO_LOCAL_DATE_TIME") => {
            formatter(&format!("uuuu-MM-dd'T'HH:mm:ss{}", pattern::FRACTION))
        }
        ("DateTimeFormatter", "ISO_DATE_TIME") => {
            formatter(&format!("uuuu-MM-dd'T'HH:mm:ss{}[XXX]", pattern::FRACTION))
        }
        ("DateTimeFormatter", "ISO_OFFSET_DATE_TIME") => {
            formatter(&format!("uuuu-MM-dd'T'HH:mm:ss{}XXX", pattern::FRACTION))
        }
        _ => return None,
    })
}

pub(super) fn date_of([year, month, day]: [i32; 3]) -> Result<Date> {
    let year = i16::try_from(year).ok().filter(|year| year.unsigned_abs() <= 9999).ok_or_else(|| out_of_range(()))?;
    let date =
        i8::try_from(month).ok().zip(i8::try_from(day).ok()).and_then(|(month, day)| Date::new(year, month, day).ok());
    date.ok_or_else(|| invalid(format_args!("there is no date {year}-{month:02}-{day:02}")))
}

fn part(parts: &[Value], index: usize) -> i32 {
    parts.get(index).map_or(0, |part| constants::month_number(part).unwrap_or_else(|| arithmetic::int(part)))
}

/// From the hour, the minute, and perhaps the second and the nanosecond.
pub(super) fn time_of(parts: &[Value]) -> Result<Time> {
    let [hour, minute, second] = [0, 1, 2].map(|index| i8::try_from(part(parts, index)).unwrap_or(-1));
    Time::new(hour, minute, second, part(parts, 3)).map_err(invalid)
}

/// `moment` in the class with this simple name.
pub(super) fn as_class(class: &str, moment: DateTime, zone: &TimeZone) -> Result<Value> {
    Ok(match class {
        "LocalDate" => moment.date().into(),
        "LocalTime" => moment.time().into(),
        "LocalDateTime" => moment.into(),
        "YearMonth" => Jdk::YearMonth(moment.date().first_of_month()).into(),
        "Instant" => Jdk::Instant(in_zone(moment, zone)?.timestamp()).into(),
        _ => in_zone(moment, zone)?.into(),
    })
}

pub(crate) fn call(cx: &mut Interpreter, class: &str, name: &str, arguments: &[Value]) -> Found {
    if arguments.iter().any(Value::is_null) {
        return Err(Error::null_pointer(format!("cannot call `{class}.{name}` with null")));
    }
    let arguments: Vec<_> = arguments.iter().cloned().map(Value::plain).collect();
    Ok(Some(match (class, name, &arguments[..]) {
        ("LocalDate" | "LocalTime" | "LocalDateTime" | "ZonedDateTime" | "YearMonth" | "Instant", ..) => {
            return moment(cx, class, name, &arguments);
        }
        ("Duration" | "Period", ..) => return amount(class, name, &arguments),
        ("DateTimeFormatter", "ofPattern", [Str(text), ..]) => {
            pattern::check(text).map(|()| Jdk::Formatter(text.to_string()))?.into()
        }
        ("TemporalAdjusters", _, [] | [Value::Enum(_)]) => {
            Jdk::Adjuster(name.to_owned(), arguments.first().and_then(constants::weekday)).into()
        }
        ("ZoneId" | "ZoneOffset", "of", [Str(id)]) => Jdk::Zone(iso::parse_zone(id)?).into(),
        ("ZoneId" | "ZoneOffset", "systemDefault", []) => Jdk::Zone(now(cx)?.time_zone().clone()).into(),
        ("ZoneOffset", "ofHours", [Int(hours @ -18..=18)]) => {
            Jdk::Zone(TimeZone::fixed(Offset::from_seconds(hours * 3600).map_err(invalid)?)).into()
        }
        ("DayOfWeek", "of", [Int(number @ 1..=7)]) => constants::day_of_week((*number).into()),
        ("Month", "of", [Int(number @ 1..=12)]) => constants::month((*number).into()),
        ("DayOfWeek" | "Month", "of", [number]) => return Err(invalid(format_args!("there is no {class} {number}"))),
        _ => return Ok(None),
    }))
}

fn now(cx: &Interpreter) -> Result<jiff::ZonedDateTime> {
    cx.host.now().ok_or_else(|| Error::lacking("reading the clock here"))
}

fn moment(cx: &Interpreter, class: &str, name: &str, arguments: &[Value]) -> Found {
    let (zone, parts) = match arguments.split_last().map(|(last, rest)| (last.jdk(), rest)) {
        Some((Some(Jdk::Zone(zone)), rest)) => (Some(zone), rest),
        _ => (None, arguments),
    };
    let zone_or_utc = zone.cloned().unwrap_or(TimeZone::UTC);
    let moment = match (name, parts) {
        ("now", []) => {
            let now = now(cx)?;
            let zone = zone.unwrap_or(now.time_zone());
            return as_class(class, zone.to_datetime(now.timestamp()), zone).map(Some);
        }
        ("parse", [Str(text)]) => return iso::parse(class, text).map(Some),
        ("parse", [Str(text), Str(pattern)]) => return pattern::parse(class, pattern, text).map(Some),
        ("parse", [Str(text), formatter]) => match formatter.jdk() {
            Some(Jdk::Formatter(pattern)) => return pattern::parse(class, pattern, text).map(Some),
            _ => return Ok(None),
        },
        ("from", [Value::Zoned(zoned)]) => return as_class(class, zoned.datetime(), zoned.time_zone()).map(Some),
        ("from", [other]) => return units::as_kind_of(&as_class(class, EPOCH.into(), &zone_or_utc)?, other).map(Some),
        ("of", [Value::DateTime(moment)]) => *moment,
        ("of", [Value::Date(date), Value::Time(time)]) => date.to_datetime(*time),
        ("of", _) if class == "LocalTime" => EPOCH.to_datetime(time_of(parts)?),
        ("of", [_, _]) => date_of([part(parts, 0), part(parts, 1), 1])?.into(),
        ("of", [_, _, _, time @ ..]) => date_of([0, 1, 2].map(|index| part(parts, index)))?.to_datetime(time_of(time)?),
        ("ofEpochDay", [days]) => return DAYS.add(&EPOCH.into(), arithmetic::long(days)).map(Some),
        ("ofEpochSecond", [seconds]) => {
            zone_or_utc.to_datetime(Timestamp::from_second(arithmetic::long(seconds)).map_err(out_of_range)?)
        }
        ("ofEpochMilli", [millis]) => {
            zone_or_utc.to_datetime(Timestamp::from_millisecond(arithmetic::long(millis)).map_err(out_of_range)?)
        }
        ("ofInstant", [instant]) => match super::instant(instant) {
            Some(instant) => zone_or_utc.to_datetime(instant),
            None => return Ok(None),
        },
        _ => return Ok(None),
    };
    as_class(class, moment, &zone_or_utc).map(Some)
}

fn amount(class: &str, name: &str, arguments: &[Value]) -> Found {
    let period =
        |years: i32, months: i32, days: i64| Jdk::Period(Period { years: years.into(), months: months.into(), days });
    Ok(Some(Value::from(match (class, name, arguments) {
        ("Period", "between", [Value::Date(start), Value::Date(end)]) => {
            Jdk::Period(amounts::period_between(*start, *end)?)
        }
        ("Period", "of", [Int(years), Int(months), Int(days)]) => period(*years, *months, (*days).into()),
        ("Period", "ofYears", [Int(years)]) => period(*years, 0, 0),
        ("Period", "ofMonths", [Int(months)]) => period(0, *months, 0),
        ("Period", "ofWeeks", [Int(weeks)]) => period(0, 0, i64::from(*weeks) * 7),
        ("Period", "ofDays", [Int(days)]) => period(0, 0, (*days).into()),
        ("Duration", "between", [start, end]) => Jdk::Duration(units::elapsed(start, end)?),
        ("Duration", "of", [count, unit]) => {
            return Unit::of(unit)
                .and_then(|unit| amounts::duration_in(unit.title, count))
                .map(amounts::duration)
                .transpose();
        }
        ("Duration", _, [count]) => {
            return name
                .strip_prefix("of")
                .and_then(|title| amounts::duration_in(title, count))
                .map(amounts::duration)
                .transpose();
        }
        _ => return Ok(None),
    })))
}
