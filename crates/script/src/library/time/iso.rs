//! ISO 8601, as Java writes and reads it: it leaves out seconds that are zero, and accepts only the extended form.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::{EPOCH, statics};
use crate::value::Period;
use crate::{Error, Result, Value};

pub(crate) fn date(date: Date) -> String {
    let sign = if date.year() < 0 { "-" } else { "" };
    format!("{sign}{:04}-{:02}-{:02}", date.year().abs(), date.month(), date.day())
}

/// A fraction comes in groups of three digits.
fn with_seconds(time: Time) -> String {
    let full = format!("{:02}:{:02}:{:02}.{:09}", time.hour(), time.minute(), time.second(), time.subsec_nanosecond());
    full.trim_end_matches("000").trim_end_matches('.').to_owned()
}

pub(crate) fn instant(instant: Timestamp) -> String {
    let moment = TimeZone::UTC.to_datetime(instant);
    format!("{}T{}Z", date(moment.date()), with_seconds(moment.time()))
}

pub(super) fn offset(offset: Offset) -> String {
    let minutes = offset.seconds().abs() / 60;
    match offset.signum() {
        0 => "Z".to_owned(),
        sign => format!("{}{:02}:{:02}", if sign < 0 { '-' } else { '+' }, minutes / 60, minutes % 60),
    }
}

fn region(zone: &TimeZone) -> Option<&str> {
    zone.iana_name().filter(|name| *name != "UTC")
}

pub(crate) fn zone(zone: &TimeZone) -> String {
    region(zone).map_or_else(|| offset(zone.to_offset(Timestamp::UNIX_EPOCH)), str::to_owned)
}

fn designated(parts: &[(String, char)]) -> String {
    parts.iter().filter(|(count, _)| count != "0").map(|(count, unit)| format!("{count}{unit}")).collect()
}

pub(crate) fn duration(duration: SignedDuration) -> String {
    let seconds = crate::Decimal::new(duration.as_nanos() % 60_000_000_000, 9).strip_trailing_zeros().to_plain_string();
    let parts = designated(&[
        (duration.as_hours().to_string(), 'H'),
        ((duration.as_mins() % 60).to_string(), 'M'),
        (seconds, 'S'),
    ]);
    format!("PT{}", if parts.is_empty() { "0S" } else { &parts })
}

pub(crate) fn period(Period { years, months, days }: Period) -> String {
    let parts = designated(&[(years.to_string(), 'Y'), (months.to_string(), 'M'), (days.to_string(), 'D')]);
    format!("P{}", if parts.is_empty() { "0D" } else { &parts })
}

pub(super) fn unreadable(text: &str, class: &str) -> Error {
    Error::throws("DateTimeParseException", format!("`{text}` cannot be read as a {class}"))
}

pub(super) fn parse_zone(id: &str) -> Result<TimeZone> {
    match id {
        "Z" => Ok(TimeZone::UTC),
        _ => jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(id).map_err(super::invalid),
    }
}

/// Whether `text` is `shape` with a digit for each `0`.
fn has_shape(text: &str, shape: &str) -> bool {
    text.len() == shape.len()
        && text
            .bytes()
            .zip(shape.bytes())
            .all(|(found, wanted)| found == wanted || (wanted == b'0' && found.is_ascii_digit()))
}

fn parse_date(text: &str) -> Option<Date> {
    has_shape(text, "0000-00-00").then(|| text.parse().ok())?
}

fn parse_time(text: &str) -> Option<Time> {
    let shape = "00:00:00.000000000".get(..text.len()).filter(|shape| matches!(shape.len(), 5 | 8 | 10..))?;
    (has_shape(text, shape) && text.get(6..8) != Some("60")).then(|| text.parse().ok())?
}

fn parse_date_time(text: &str) -> Option<DateTime> {
    let (date, time) = text.split_once('T')?;
    Some(parse_date(date)?.to_datetime(parse_time(time)?))
}

fn parse_zoned(text: &str) -> Option<ZonedDateTime> {
    let (text, region) = text
        .strip_suffix(']')
        .and_then(|text| text.split_once('['))
        .map_or((text, None), |(text, region)| (text, Some(region)));
    let (moment, offset) = text.split_at(text.rfind(['Z', '+', '-'])?);
    let at_offset = parse_date_time(moment)?.to_zoned_datetime(parse_zone(offset).ok()?).ok()?;
    Some(match region {
        Some(region) => at_offset.with_time_zone(parse_zone(region).ok()?),
        None => at_offset,
    })
}

pub(super) fn parse(class: &str, text: &str) -> Result<Value> {
    let moment = match class {
        "LocalDate" => parse_date(text).map(DateTime::from),
        "YearMonth" => parse_date(&format!("{text}-01")).map(DateTime::from),
        "LocalTime" => parse_time(text).map(|time| EPOCH.to_datetime(time)),
        "LocalDateTime" => parse_date_time(text),
        "Instant" => parse_zoned(text).map(|zoned| TimeZone::UTC.to_datetime(zoned.timestamp())),
        _ => return parse_zoned(text).map(Value::Zoned).ok_or_else(|| unreadable(text, class)),
    };
    statics::as_class(class, moment.ok_or_else(|| unreadable(text, class))?, &TimeZone::UTC)
}
