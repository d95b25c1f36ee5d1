//! Every class of date or time is read as a local date and time, changed, and rebuilt as its own class.

use std::cmp::Ordering;
use std::fmt;

use jiff::Timestamp;
use jiff::civil::Time;

use super::civil::{self, DAY, SECOND};
use super::fields::Field;
use super::zones::{Zone, offset_text};
use crate::classes::text::utf16;
use crate::{Call, Error, Result, Value};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Date,
    Time,
    DateTime,
    Zoned,
    Offset,
    Instant,
    YearMonth,
    Year,
    MonthDay,
}

/// What its class lacks is zero, or the first day of the month or year. A `MonthDay` is in [`LEAP_YEAR`].
#[derive(Clone, PartialEq)]
pub(super) struct Moment {
    pub kind: Kind,
    pub day: i64,
    pub nano: i64,
    pub offset: i32,
    pub zone: Option<Zone>,
}

pub(super) const LEAP_YEAR: i64 = 2000;

impl Kind {
    pub fn class(self) -> &'static str {
        match self {
            Self::Date => "java.time.LocalDate",
            Self::Time => "java.time.LocalTime",
            Self::DateTime => "java.time.LocalDateTime",
            Self::Zoned => "java.time.ZonedDateTime",
            Self::Offset => "java.time.OffsetDateTime",
            Self::Instant => "java.time.Instant",
            Self::YearMonth => "java.time.YearMonth",
            Self::Year => "java.time.Year",
            Self::MonthDay => "java.time.MonthDay",
        }
    }

    pub fn name(self) -> &'static str {
        &self.class()["java.time.".len()..]
    }

    pub fn has_date(self) -> bool {
        matches!(self, Self::Date | Self::DateTime | Self::Zoned | Self::Offset)
    }

    pub fn has_time(self) -> bool {
        matches!(self, Self::Time | Self::DateTime | Self::Zoned | Self::Offset)
    }

    pub fn is_instant(self) -> bool {
        matches!(self, Self::Zoned | Self::Offset | Self::Instant)
    }
}

fn nano_of(time: Time) -> i64 {
    time.duration_since(Time::MIN).as_nanos() as i64
}

impl Moment {
    pub fn new(kind: Kind, day: i64, nano: i64) -> Self {
        Self { kind, day, nano, offset: 0, zone: None }.as_kind(kind)
    }

    pub fn of(value: &Value) -> Result<Self> {
        Ok(match value {
            Value::Date(date) => Self::new(Kind::Date, civil::from_jiff(*date), 0),
            Value::Time(time) => Self::new(Kind::Time, 0, nano_of(*time)),
            Value::DateTime(both) => Self::new(Kind::DateTime, civil::from_jiff(both.date()), nano_of(both.time())),
            Value::Zoned(zoned) => Self {
                kind: Kind::Zoned,
                day: civil::from_jiff(zoned.date()),
                nano: nano_of(zoned.time()),
                offset: zoned.offset().seconds(),
                zone: Some(Zone::from(zoned.time_zone())),
            },
            _ => {
                (*value.data::<Self>().ok_or_else(|| Error::class_cast(value, "java.time.temporal.Temporal"))?).clone()
            }
        })
    }

    pub fn this(call: &Call) -> Result<Self> {
        Self::of(call.this)
    }

    pub fn argument(call: &Call, index: usize) -> Result<Self> {
        Self::of(call.value(index))
    }

    /// `instant` counts nanoseconds from the epoch.
    pub fn in_zone(instant: i128, zone: &Zone) -> Result<Self> {
        let offset = zone.offset_at(instant);
        let (day, nano) = split(instant + i128::from(offset) * i128::from(SECOND))?;
        Ok(Self { kind: Kind::Zoned, day, nano, offset, zone: Some(zone.clone()) })
    }

    /// The same local time in a zone. One in a gap moves on; one that happens twice takes `preferred`, or the earlier.
    pub fn placed(&self, zone: &Zone, preferred: Option<i32>) -> Result<Self> {
        let offset = zone.offset_for(self.day, self.nano, preferred);
        Self::in_zone(self.local() - i128::from(offset) * i128::from(SECOND), zone)
    }

    /// Drops what `kind` does not have.
    pub fn as_kind(&self, kind: Kind) -> Self {
        let day = match kind {
            Kind::Instant => {
                let (day, nano) = (self.instant().div_euclid(DAY.into()), self.instant().rem_euclid(DAY.into()));
                return Self { kind, day: day as i64, nano: nano as i64, offset: 0, zone: None };
            }
            Kind::Zoned => return Self { kind, ..self.clone() },
            Kind::Offset => return Self { kind, zone: Some(Zone::fixed(self.offset)), ..self.clone() },
            Kind::Time => 0,
            Kind::YearMonth => self.day - self.read(Field::DayOfMonth) + 1,
            Kind::Year => self.day - self.read(Field::DayOfYear) + 1,
            Kind::MonthDay => civil::clamped(LEAP_YEAR, self.read(Field::MonthOfYear), self.read(Field::DayOfMonth)),
            Kind::Date | Kind::DateTime => self.day,
        };
        Self { kind, day, nano: if kind.has_time() { self.nano } else { 0 }, offset: 0, zone: None }
    }

    /// Another local date and time, in the same class and zone.
    pub fn at(&self, day: i64, nano: i64) -> Result<Self> {
        let moved = Self { day: Field::EpochDay.check(day)?, nano, ..self.clone() };
        Ok(match &self.zone {
            Some(zone) => moved.placed(zone, Some(self.offset))?,
            None => moved,
        }
        .as_kind(self.kind))
    }

    /// Another instant, in the same class and zone. A time goes round the clock.
    pub fn at_instant(&self, instant: i128) -> Result<Self> {
        match &self.zone {
            Some(zone) => Ok(Self::in_zone(instant, zone)?.as_kind(self.kind)),
            None if self.kind == Kind::Time => self.at(0, instant.rem_euclid(DAY.into()) as i64),
            None => split(instant).and_then(|(day, nano)| self.at(day, nano)),
        }
    }

    pub fn local(&self) -> i128 {
        i128::from(self.day) * i128::from(DAY) + i128::from(self.nano)
    }

    pub fn instant(&self) -> i128 {
        self.local() - i128::from(self.offset) * i128::from(SECOND)
    }

    /// `compareTo`, which for dates gives the difference of the first parts that differ.
    pub fn compare(&self, other: &Self) -> i32 {
        let by_instant = if self.kind.is_instant() { self.instant().cmp(&other.instant()) } else { Ordering::Equal };
        let by_date =
            civil::parts(self.day).into_iter().zip(civil::parts(other.day)).map(|(own, other)| (own - other) as i32);
        let by_zone =
            self.zone.as_ref().zip(other.zone.as_ref()).map_or(0, |(own, other)| utf16::difference(&own.id, &other.id));
        let mut steps =
            [by_instant as i32].into_iter().chain(by_date).chain([self.nano.cmp(&other.nano) as i32, by_zone]);
        steps.find(|step| *step != 0).unwrap_or(0)
    }

    /// The JDK's, since it decides the order of a `HashMap`.
    pub fn hash(&self) -> i32 {
        let [year, month, day] = civil::parts(self.day).map(|part| part as i32);
        let date = (year & !0x7ff) ^ (year << 11).wrapping_add((month << 6) + day);
        let local = date ^ (self.nano ^ (self.nano >> 32)) as i32;
        match self.kind {
            Kind::Date | Kind::DateTime | Kind::Offset => local ^ self.offset,
            Kind::Time => local ^ date,
            Kind::Zoned => local ^ self.offset ^ self.zone.as_ref().map_or(0, Zone::hash).rotate_left(3),
            Kind::Instant => nanos_hash(self.instant()),
            Kind::YearMonth => year ^ (month << 27),
            Kind::Year => year,
            Kind::MonthDay => (month << 6) + day,
        }
    }
}

pub(super) fn nanos_hash(nanos: i128) -> i32 {
    let seconds = nanos.div_euclid(SECOND.into()) as i64;
    ((seconds ^ (seconds >> 32)) as i32).wrapping_add((nanos.rem_euclid(SECOND.into()) as i32).wrapping_mul(51))
}

/// The day, and the nanosecond of it.
pub(super) fn split(nanos: i128) -> Result<(i64, i64)> {
    let day = i64::try_from(nanos.div_euclid(DAY.into())).map_err(|_| Error::arithmetic("long overflow"))?;
    Ok((Field::EpochDay.check(day)?, nanos.rem_euclid(DAY.into()) as i64))
}

/// A date that jiff cannot hold, such as `LocalDate.MAX`, is a native object of the same class.
impl From<Moment> for Value {
    fn from(moment: Moment) -> Self {
        let time = Time::MIN.wrapping_add(jiff::SignedDuration::from_nanos(moment.nano));
        let plain = match moment.kind {
            Kind::Time => Some(time.into()),
            Kind::Date => civil::to_jiff(moment.day).map(Self::Date),
            Kind::DateTime => civil::to_jiff(moment.day).map(|date| date.to_datetime(time).into()),
            Kind::Zoned => (Timestamp::from_nanosecond(moment.instant()).ok())
                .zip(moment.zone.as_ref())
                .map(|(instant, zone)| instant.to_zoned_datetime(zone.rules.clone()).into()),
            _ => None,
        };
        plain.unwrap_or_else(|| Self::native(moment.kind.class(), moment))
    }
}

/// ISO 8601 as Java writes it: seconds that are zero are left out, and a fraction comes in groups of three digits.
impl fmt::Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [year, month, day] = civil::parts(self.day);
        let sign = if year < 0 {
            "-"
        } else if year > 9999 {
            "+"
        } else {
            ""
        };
        let year_month = format!("{sign}{:04}-{month:02}", year.abs());
        let seconds = self.nano / SECOND;
        let full =
            format!("{:02}:{:02}:{:02}.{:09}", seconds / 3600, seconds / 60 % 60, seconds % 60, self.nano % SECOND);
        let full = full.trim_end_matches("000").trim_end_matches('.');
        let time = full.strip_suffix(":00").unwrap_or(full);
        match self.kind {
            Kind::Year => write!(formatter, "{year}"),
            Kind::YearMonth => formatter.write_str(year_month.trim_start_matches('+')),
            Kind::MonthDay => write!(formatter, "--{month:02}-{day:02}"),
            Kind::Date => write!(formatter, "{year_month}-{day:02}"),
            Kind::Time => formatter.write_str(time),
            Kind::DateTime => write!(formatter, "{year_month}-{day:02}T{time}"),
            Kind::Instant => write!(formatter, "{year_month}-{day:02}T{full}Z"),
            Kind::Zoned | Kind::Offset => {
                let region = self.zone.iter().filter(|zone| !zone.is_offset()).map(|zone| format!("[{}]", zone.id));
                write!(
                    formatter,
                    "{year_month}-{day:02}T{time}{}{}",
                    offset_text(self.offset),
                    region.collect::<String>()
                )
            }
        }
    }
}
