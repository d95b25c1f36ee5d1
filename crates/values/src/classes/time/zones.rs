//! `ZoneId`, `ZoneOffset` and `TimeZone`.

use std::rc::Rc;

use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use super::civil::{self, SECOND};
use super::factories::Clock;
use super::invalid;
use super::moment::Moment;
use crate::classes::text::{same_data, strings, utf16};
use crate::{Builder, Call, Error, Result, Runtime, Value};

const MAX_OFFSET: i32 = 18 * 3600;

#[derive(Clone)]
pub(super) struct Zone {
    pub id: Rc<str>,
    pub rules: TimeZone,
}

impl PartialEq for Zone {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub(super) fn offset_text(offset: i32) -> String {
    let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.abs());
    let full = format!("{sign}{:02}:{:02}:{:02}", size / 3600, size / 60 % 60, size % 60);
    if offset == 0 { "Z" } else { full.strip_suffix(":00").unwrap_or(&full) }.to_owned()
}

impl From<&TimeZone> for Zone {
    fn from(rules: &TimeZone) -> Self {
        match (rules.to_fixed_offset(), rules.iana_name()) {
            (Err(_), Some(name)) => Self { id: name.into(), rules: rules.clone() },
            _ => Self::fixed(rules.to_offset(Timestamp::UNIX_EPOCH).seconds()),
        }
    }
}

impl From<Zone> for Value {
    fn from(zone: Zone) -> Self {
        Self::native(if zone.is_offset() { "java.time.ZoneOffset" } else { "java.time.ZoneId" }, zone)
    }
}

fn timestamp(instant: i128) -> Timestamp {
    let seconds =
        instant.div_euclid(SECOND.into()).clamp(Timestamp::MIN.as_second().into(), Timestamp::MAX.as_second().into());
    Timestamp::from_second(seconds as i64).unwrap_or_default()
}

impl Zone {
    pub fn fixed(offset: i32) -> Self {
        Self {
            id: offset_text(offset).into(),
            rules: TimeZone::fixed(Offset::from_seconds(offset).unwrap_or(Offset::UTC)),
        }
    }

    /// A fixed offset with a name, such as `UTC`, which Java tells from `Z`. Only a TZif file gives jiff such a zone.
    fn named(id: &str, offset: i32) -> Self {
        let counts = [0, 0, 0, 0, 1, id.len() as u32 + 1].map(u32::to_be_bytes).concat();
        let file = [b"TZif", &[0; 16][..], &counts, &offset.to_be_bytes(), &[0, 0], id.as_bytes(), &[0]].concat();
        Self { id: id.into(), rules: TimeZone::tzif(id, &file).unwrap_or_else(|_| Self::fixed(offset).rules) }
    }

    /// The server's; UTC where there is no clock.
    pub fn server(runtime: &dyn Runtime) -> Self {
        thread_local! {
            static UTC: Zone = Zone::named("UTC", 0);
        }
        let zone = runtime.now().ok().map(|now| Self::from(now.time_zone()));
        zone.filter(|zone| *zone.id != *"Z").unwrap_or_else(|| UTC.with(Self::clone))
    }

    pub fn parse(id: &str) -> Result<Self> {
        if id.len() <= 1 || id.starts_with(['+', '-']) {
            return parse_offset(id).map(Self::fixed);
        }
        for prefix in ["UTC", "GMT", "UT"] {
            if let Some(rest) = id.strip_prefix(prefix).filter(|rest| rest.is_empty() || rest.starts_with(['+', '-'])) {
                let offset = if rest.is_empty() { 0 } else { parse_offset(rest)? };
                return Ok(Self::named(&format!("{prefix}{}", offset_text(offset).trim_matches('Z')), offset));
            }
        }
        if !id.starts_with(|first: char| first.is_ascii_alphabetic())
            || !id.chars().all(|sign| sign.is_ascii_alphanumeric() || "/~._+-".contains(sign))
        {
            return Err(invalid(format!("Invalid ID for region-based ZoneId, invalid format: {id}")));
        }
        let rules = TimeZone::get(id).ok().filter(|rules| rules.iana_name() == Some(id));
        Ok(Self {
            id: id.into(),
            rules: rules.ok_or_else(|| Error::throws("ZoneRulesException", format!("Unknown time-zone ID: {id}")))?,
        })
    }

    pub fn argument(call: &Call, index: usize) -> Result<Self> {
        Ok((*call.data::<Self>(index)?).clone())
    }

    pub fn is_offset(&self) -> bool {
        *self.id == *"Z" || self.id.starts_with(['+', '-'])
    }

    pub fn offset_at(&self, instant: i128) -> i32 {
        self.rules.to_offset(timestamp(instant)).seconds()
    }

    pub fn offset_for(&self, day: i64, nano: i64, preferred: Option<i32>) -> i32 {
        let local =
            civil::to_jiff(day).and_then(|date| date.at(0, 0, 0, 0).checked_add(SignedDuration::from_nanos(nano)).ok());
        match local.map(|local| self.rules.to_ambiguous_timestamp(local).offset()) {
            Some(AmbiguousOffset::Fold { after, .. }) if Some(after.seconds()) == preferred => after.seconds(),
            Some(
                AmbiguousOffset::Unambiguous { offset }
                | AmbiguousOffset::Gap { before: offset, .. }
                | AmbiguousOffset::Fold { before: offset, .. },
            ) => offset.seconds(),
            None => self.offset_at(i128::from(day) * i128::from(civil::DAY)),
        }
    }

    /// `CET`, as `z` writes it.
    pub fn abbreviation(&self, instant: i128) -> Result<String> {
        if self.is_offset() || self.id.starts_with("GMT") || self.id.starts_with("UT") {
            return Ok(self.id.to_string());
        }
        let name = self.rules.to_offset_info(timestamp(instant)).abbreviation().to_owned();
        if name.starts_with(['+', '-']) {
            Err(Error::lacking(format_args!("the short name of the zone {}", self.id)))
        } else {
            Ok(name)
        }
    }

    pub fn hash(&self) -> i32 {
        if self.is_offset() { self.offset_at(0) } else { utf16::hash(&self.id) }
    }
}

/// `Z`, `+h`, `+hh`, `+hhmm` or `+hhmmss`, with or without colons.
fn parse_offset(id: &str) -> Result<i32> {
    let digits = id.get(1..).unwrap_or_default().replace(':', "");
    let digits = format!("{:0<6}", format!("{digits:0>2}"));
    let is_plain = matches!(id.len(), 2 | 3 | 5 | 6 | 7 | 9)
        && digits.len() == 6
        && digits.bytes().all(|digit| digit.is_ascii_digit());
    match id.chars().next() {
        _ if id == "Z" => Ok(0),
        Some(sign @ ('+' | '-')) if is_plain => {
            offset_of([0, 2, 4].map(|at| format!("{sign}{}", &digits[at..at + 2]).parse().unwrap_or(0)))
        }
        _ => Err(invalid(format!("Invalid ID for ZoneOffset, invalid format: {id}"))),
    }
}

fn offset_of([hours, minutes, seconds]: [i32; 3]) -> Result<i32> {
    for (name, value, most) in [("hours", hours, 18), ("minutes", minutes, 59), ("seconds", seconds, 59)] {
        if !(-most..=most).contains(&value) {
            return Err(invalid(format!(
                "Zone offset {name} not in valid range: value {value} is not in the range -{most} to {most}"
            )));
        }
    }
    if hours * minutes < 0 {
        return Err(invalid("Zone offset hours and minutes must have the same sign"));
    }
    checked(hours * 3600 + minutes * 60 + seconds)
}

pub(super) fn checked(offset: i32) -> Result<i32> {
    if (-MAX_OFFSET..=MAX_OFFSET).contains(&offset) {
        Ok(offset)
    } else {
        Err(invalid("Zone offset not in valid range: -18:00 to +18:00"))
    }
}

fn this(call: &Call) -> Result<Zone> {
    Ok((*call.this_data::<Zone>()?).clone())
}

fn available() -> Vec<String> {
    jiff::tz::db().available().map(|name| name.to_string()).collect()
}

pub(super) fn zone_id(class: Builder) -> Builder {
    class
        .method("static ZoneId of(String)", |call| Zone::parse(call.str(0)?))
        .method("static ZoneId systemDefault()", |call| Ok(Zone::server(call.runtime)))
        .method("static Set<String> getAvailableZoneIds()", |_| {
            Ok(Value::set(available().into_iter().map(Value::from)))
        })
        .methods(&["String getId()", "String toString()"], |call| Ok(this(call)?.id.to_string()))
        .method("ZoneRules getRules()", |call| Ok(Value::native("java.time.zone.ZoneRules", this(call)?)))
        .method("boolean equals(Object)", same_data::<Zone>)
        .method("int hashCode()", |call| Ok(this(call)?.hash()))
}

pub(super) fn zone_offset(class: Builder) -> Builder {
    class
        .extends("ZoneId, Comparable<ZoneOffset>")
        .constant("ZoneOffset UTC", || Zone::fixed(0))
        .constant("ZoneOffset MIN", || Zone::fixed(-MAX_OFFSET))
        .constant("ZoneOffset MAX", || Zone::fixed(MAX_OFFSET))
        .method("static ZoneOffset of(String)", |call| parse_offset(call.str(0)?).map(Zone::fixed))
        .method("static ZoneOffset ofHours(int)", |call| offset_of([call.int(0)?, 0, 0]).map(Zone::fixed))
        .method("static ZoneOffset ofHoursMinutes(int, int)", |call| {
            offset_of([call.int(0)?, call.int(1)?, 0]).map(Zone::fixed)
        })
        .method("static ZoneOffset ofTotalSeconds(int)", |call| checked(call.int(0)?).map(Zone::fixed))
        .method("int getTotalSeconds()", |call| Ok(this(call)?.offset_at(0)))
        .method(
            "int compareTo(ZoneOffset)",
            |call| Ok(Zone::argument(call, 0)?.offset_at(0) - this(call)?.offset_at(0)),
        )
}

pub(super) fn zone_rules(class: Builder) -> Builder {
    class
        .method("ZoneOffset getOffset(Instant)", |call| {
            Ok(Zone::fixed(this(call)?.offset_at(Moment::argument(call, 0)?.instant())))
        })
        .method("ZoneOffset getOffset(LocalDateTime)", |call| {
            let local = Moment::argument(call, 0)?;
            Ok(Zone::fixed(this(call)?.offset_for(local.day, local.nano, None)))
        })
        .method("boolean isDaylightSavings(Instant)", |call| {
            Ok(this(call)?.rules.to_offset_info(timestamp(Moment::argument(call, 0)?.instant())).dst().is_dst())
        })
}

/// As a `java.util.TimeZone`, where an offset is named after GMT.
pub(super) fn legacy(zone: Zone) -> Value {
    let zone = match &*zone.id {
        "Z" => Zone::named("UTC", 0),
        id if zone.is_offset() => Zone::named(&format!("GMT{id}"), zone.offset_at(0)),
        _ => zone,
    };
    Value::native("java.util.TimeZone", zone)
}

pub(super) fn time_zone(class: Builder) -> Builder {
    class
        .method("static TimeZone getDefault()", |call| Ok(legacy(Zone::server(call.runtime))))
        .method("static TimeZone getTimeZone(ZoneId)", |call| Zone::argument(call, 0).map(legacy))
        .method("static TimeZone getTimeZone(String)", |call| match (call.str(0)?, Zone::parse(call.str(0)?)) {
            (id, Err(_)) if id.len() == 3 => Err(Error::lacking(format_args!("the time zone {id}"))),
            (id, zone) => {
                let is_understood =
                    |zone: &Zone| !zone.is_offset() && !id.starts_with("UTC+") && !id.starts_with("UTC-");
                Ok(legacy(zone.ok().filter(is_understood).unwrap_or_else(|| Zone::named("GMT", 0))))
            }
        })
        .method("static String[] getAvailableIDs()", |_| Ok(strings(available().iter().map(String::as_str))))
        .method("String getID()", |call| Ok(this(call)?.id.to_string()))
        .method("ZoneId toZoneId()", this)
        .method("int getOffset(long)", |call| Ok(this(call)?.offset_at(i128::from(call.long(0)?) * 1_000_000) * 1000))
        .method("int getRawOffset()", |call| {
            // Summer time is ahead of standard time, in either hemisphere.
            let (zone, now) = (this(call)?, Clock::system(call.runtime).instant(call.runtime)?);
            Ok(zone.offset_at(now).min(zone.offset_at(now + 182 * i128::from(civil::DAY))) * 1000)
        })
        .method("boolean equals(Object)", same_data::<Zone>)
        .method("int hashCode()", |call| Ok(this(call)?.hash()))
}
