//! The parts of a moment: reading them and replacing them.

use super::civil::{self, DAY, HOUR, MINUTE, SECOND, first_of};
use super::moment::{Kind, Moment};
use super::units::{DAYS, MONTHS, WEEKS};
use super::{invalid, unsupported};
use crate::classes::text::locale::Locale;
use crate::{Error, Result, Value};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Field {
    NanoOfSecond,
    NanoOfDay,
    MicroOfSecond,
    MicroOfDay,
    MilliOfSecond,
    MilliOfDay,
    SecondOfMinute,
    SecondOfDay,
    MinuteOfHour,
    MinuteOfDay,
    HourOfAmPm,
    ClockHourOfAmPm,
    HourOfDay,
    ClockHourOfDay,
    AmPmOfDay,
    DayOfWeek,
    AlignedDayOfWeekInMonth,
    AlignedDayOfWeekInYear,
    DayOfMonth,
    DayOfYear,
    EpochDay,
    AlignedWeekOfMonth,
    AlignedWeekOfYear,
    MonthOfYear,
    ProlepticMonth,
    YearOfEra,
    Year,
    Era,
    InstantSeconds,
    OffsetSeconds,
    DayOfQuarter,
    QuarterOfYear,
    Week(Weeks, WeekPart),
}

/// How weeks are counted: the day that starts one, and how many days the first of a year must have in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Weeks {
    pub first_day: i64,
    pub least_days: i64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum WeekPart {
    DayOfWeek,
    WeekOfMonth,
    WeekOfYear,
    WeekOfWeekBasedYear,
    WeekBasedYear,
}

/// The least value, and the smallest and the largest of the greatest values.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Limits(pub i64, pub i64, pub i64);

pub(super) const MAX_YEAR: i64 = 999_999_999;

/// `ChronoField`, in its order.
#[rustfmt::skip]
pub(super) const CHRONO: [Field; 30] = {
    use Field::*;
    [
        NanoOfSecond, NanoOfDay, MicroOfSecond, MicroOfDay, MilliOfSecond, MilliOfDay, SecondOfMinute, SecondOfDay,
        MinuteOfHour, MinuteOfDay, HourOfAmPm, ClockHourOfAmPm, HourOfDay, ClockHourOfDay, AmPmOfDay, DayOfWeek,
        AlignedDayOfWeekInMonth, AlignedDayOfWeekInYear, DayOfMonth, DayOfYear, EpochDay, AlignedWeekOfMonth,
        AlignedWeekOfYear, MonthOfYear, ProlepticMonth, YearOfEra, Year, Era, InstantSeconds, OffsetSeconds,
    ]
};

impl std::fmt::Display for Limits {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self(least, smallest, largest) = self;
        if smallest == largest {
            write!(formatter, "{least} - {largest}")
        } else {
            write!(formatter, "{least} - {smallest}/{largest}")
        }
    }
}

impl Weeks {
    pub const ISO: Self = Self { first_day: 1, least_days: 4 };

    /// The country decides; without one, weeks are American.
    pub fn of(locale: &Locale) -> Result<Self> {
        match &*locale.country {
            "" | "US" | "CA" | "JP" | "BR" | "MX" | "IN" => Ok(Self { first_day: 7, least_days: 1 }),
            "FR" | "DE" | "GB" | "IT" | "ES" | "BE" | "NL" | "CH" | "LU" | "AT" | "PL" | "IE" => Ok(Self::ISO),
            _ => Err(locale.lacking("weeks")),
        }
    }

    /// How far a day is into its week.
    pub fn position(self, day: i64) -> i64 {
        (civil::weekday(day) - self.first_day).rem_euclid(7)
    }

    /// Where week 1 starts, in a month or a year that starts on `first`.
    pub fn start(self, first: i64) -> i64 {
        first - self.position(first) + if 7 - self.position(first) < self.least_days { 7 } else { 0 }
    }

    pub fn read(self, part: WeekPart, day: i64) -> i64 {
        let [year, month, _] = civil::parts(day);
        let week = |year, month| (day - self.start(first_of(year, month))).div_euclid(7) + 1;
        let based = || [year + 1, year].into_iter().find(|year| week(*year, 1) >= 1).unwrap_or(year - 1);
        match part {
            WeekPart::DayOfWeek => self.position(day) + 1,
            WeekPart::WeekOfMonth => week(year, month),
            WeekPart::WeekOfYear => week(year, 1),
            WeekPart::WeekOfWeekBasedYear => week(based(), 1),
            WeekPart::WeekBasedYear => based(),
        }
    }

    fn in_year(self, year: i64) -> i64 {
        (self.start(first_of(year + 1, 1)) - self.start(first_of(year, 1))) / 7
    }
}

impl Field {
    pub fn of(value: &Value) -> Result<Self> {
        let found = match value {
            Value::Enum(constant) if constant.class.name() == "java.time.temporal.ChronoField" => {
                CHRONO.get(constant.ordinal).copied()
            }
            _ => value.data().map(|field| *field),
        };
        found.ok_or_else(|| Error::class_cast(value, "java.time.temporal.TemporalField"))
    }

    pub fn title(self) -> String {
        match self {
            Self::Week(_, part) => format!("{part:?}"),
            _ => format!("{self:?}"),
        }
    }

    /// For a field of the time of day: the nanoseconds in one, and how many it counts before it starts again.
    pub fn clock(self) -> Option<(i64, i64)> {
        let (unit, cycle) = match self {
            Self::NanoOfSecond => (1, SECOND),
            Self::NanoOfDay => (1, DAY),
            Self::MicroOfSecond => (1_000, SECOND),
            Self::MicroOfDay => (1_000, DAY),
            Self::MilliOfSecond => (1_000_000, SECOND),
            Self::MilliOfDay => (1_000_000, DAY),
            Self::SecondOfMinute => (SECOND, MINUTE),
            Self::SecondOfDay => (SECOND, DAY),
            Self::MinuteOfHour => (MINUTE, HOUR),
            Self::MinuteOfDay => (MINUTE, DAY),
            Self::HourOfAmPm | Self::ClockHourOfAmPm => (HOUR, DAY / 2),
            Self::HourOfDay | Self::ClockHourOfDay => (HOUR, DAY),
            Self::AmPmOfDay => (DAY / 2, DAY),
            _ => return None,
        };
        Some((unit, cycle / unit))
    }

    pub fn limits(self) -> Limits {
        let fixed = |least, most| Limits(least, most, most);
        match self {
            Self::ClockHourOfAmPm | Self::MonthOfYear => fixed(1, 12),
            Self::ClockHourOfDay => fixed(1, 24),
            Self::DayOfWeek | Self::AlignedDayOfWeekInMonth | Self::AlignedDayOfWeekInYear => fixed(1, 7),
            Self::DayOfMonth => Limits(1, 28, 31),
            Self::DayOfYear => Limits(1, 365, 366),
            Self::EpochDay => fixed(-365_243_219_162, 365_241_780_471),
            Self::AlignedWeekOfMonth => Limits(1, 4, 5),
            Self::AlignedWeekOfYear => fixed(1, 53),
            Self::ProlepticMonth => fixed(-MAX_YEAR * 12, MAX_YEAR * 12 + 11),
            Self::YearOfEra => Limits(1, MAX_YEAR, MAX_YEAR + 1),
            Self::Year | Self::Week(_, WeekPart::WeekBasedYear) => fixed(-MAX_YEAR, MAX_YEAR),
            Self::Era => fixed(0, 1),
            Self::InstantSeconds => fixed(-31_557_014_167_219_200, 31_556_889_864_403_199),
            Self::OffsetSeconds => fixed(-64_800, 64_800),
            Self::DayOfQuarter => Limits(1, 90, 92),
            Self::QuarterOfYear => fixed(1, 4),
            Self::Week(_, WeekPart::DayOfWeek) => fixed(1, 7),
            Self::Week(_, WeekPart::WeekOfMonth) => Limits(0, 4, 6),
            Self::Week(_, WeekPart::WeekOfYear) => Limits(0, 52, 54),
            Self::Week(_, WeekPart::WeekOfWeekBasedYear) => Limits(1, 52, 53),
            _ => fixed(0, self.clock().map_or(0, |(_, count)| count - 1)),
        }
    }

    pub fn check(self, value: i64) -> Result<i64> {
        let limits = self.limits();
        if (limits.0..=limits.2).contains(&value) {
            return Ok(value);
        }
        Err(invalid(format!("Invalid value for {} (valid values {limits}): {value}", self.title())))
    }

    pub fn refusal(self) -> Error {
        unsupported(format!("Unsupported field: {}", self.title()))
    }
}

impl Kind {
    pub fn has(self, field: Field) -> bool {
        use Field::{
            DayOfMonth, Era, InstantSeconds, MonthOfYear, OffsetSeconds, ProlepticMonth, QuarterOfYear, Year, YearOfEra,
        };
        match (self, field) {
            (Self::Instant, _) => {
                matches!(field, InstantSeconds | Field::NanoOfSecond | Field::MicroOfSecond | Field::MilliOfSecond)
            }
            (_, InstantSeconds | OffsetSeconds) => self.is_instant(),
            _ if field.clock().is_some() => self.has_time(),
            (Self::Year | Self::YearMonth, Year | YearOfEra | Era)
            | (Self::YearMonth, MonthOfYear | ProlepticMonth | QuarterOfYear)
            | (Self::MonthDay, MonthOfYear | DayOfMonth) => true,
            _ => self.has_date(),
        }
    }
}

impl Moment {
    pub fn get(&self, field: Field) -> Result<i64> {
        if self.kind.has(field) { Ok(self.read(field)) } else { Err(field.refusal()) }
    }

    /// Whether or not its class has the field.
    pub fn read(&self, field: Field) -> i64 {
        if let Some((unit, count)) = field.clock() {
            let least = field.limits().0;
            return (self.nano / unit - least).rem_euclid(count) + least;
        }
        let [year, month, day] = civil::parts(self.day);
        let since = |month| self.day - first_of(year, month);
        match field {
            Field::DayOfWeek => civil::weekday(self.day),
            Field::AlignedDayOfWeekInMonth => (day - 1) % 7 + 1,
            Field::AlignedDayOfWeekInYear => since(1) % 7 + 1,
            Field::DayOfMonth => day,
            Field::DayOfYear => since(1) + 1,
            Field::AlignedWeekOfMonth => (day - 1) / 7 + 1,
            Field::AlignedWeekOfYear => since(1) / 7 + 1,
            Field::MonthOfYear => month,
            Field::ProlepticMonth => year * 12 + month - 1,
            Field::YearOfEra => year.max(1 - year),
            Field::Year => year,
            Field::Era => (year > 0).into(),
            Field::InstantSeconds => self.instant().div_euclid(SECOND.into()) as i64,
            Field::OffsetSeconds => self.offset.into(),
            Field::DayOfQuarter => since(month - (month - 1) % 3) + 1,
            Field::QuarterOfYear => (month + 2) / 3,
            Field::Week(weeks, part) => weeks.read(part, self.day),
            _ => self.day,
        }
    }

    /// The limits in this very month, quarter or year.
    pub fn limits(&self, field: Field) -> Result<Limits> {
        let [year, month, _] = civil::parts(self.day);
        let quarter = month - (month - 1) % 3;
        let most = match field {
            Field::DayOfMonth => civil::month_length(year, month),
            Field::DayOfYear => civil::year_length(year),
            Field::AlignedWeekOfMonth => (civil::month_length(year, month) + 6) / 7,
            Field::DayOfQuarter => first_of(year, quarter + 3) - first_of(year, quarter),
            Field::Week(weeks, WeekPart::WeekOfWeekBasedYear) => {
                weeks.in_year(weeks.read(WeekPart::WeekBasedYear, self.day))
            }
            Field::Week(_, WeekPart::WeekOfMonth | WeekPart::WeekOfYear) => {
                return Err(Error::lacking(format_args!("the range of {}", field.title())));
            }
            _ => return Ok(field.limits()),
        };
        Ok(Limits(1, most, most))
    }

    pub fn with(&self, field: Field, value: i64) -> Result<Self> {
        let change = field.check(value)? - self.get(field)?;
        if let Some((unit, count)) = field.clock() {
            return self.at(self.day, self.nano + (value % count - self.read(field) % count) * unit);
        }
        let [year, month, day] = civil::parts(self.day);
        let in_year = |year| self.at(civil::clamped(Field::Year.check(year)?, month, day), self.nano);
        match field {
            Field::DayOfMonth => self.at(civil::date_of(year, month, value)?, self.nano),
            Field::DayOfYear => self.at(civil::year_day(year, value)?, self.nano),
            Field::MonthOfYear | Field::ProlepticMonth => self.at(civil::clamped(year, month + change, day), self.nano),
            Field::QuarterOfYear => MONTHS.add(self, change * 3),
            Field::Year => in_year(value),
            Field::YearOfEra => in_year(if year > 0 { value } else { 1 - value }),
            Field::Era => in_year(if change == 0 { year } else { 1 - year }),
            Field::InstantSeconds => self.at_instant(self.instant() + i128::from(change) * i128::from(SECOND)),
            Field::OffsetSeconds => Err(Error::lacking("replacing the field OffsetSeconds")),
            Field::Week(weeks, WeekPart::WeekBasedYear) => {
                let week = weeks.read(WeekPart::WeekOfWeekBasedYear, self.day).min(weeks.in_year(value));
                self.at(weeks.start(first_of(value, 1)) + (week - 1) * 7 + weeks.position(self.day), self.nano)
            }
            Field::Week(_, WeekPart::DayOfWeek) => DAYS.add(self, change),
            Field::AlignedWeekOfMonth | Field::AlignedWeekOfYear | Field::Week(..) => WEEKS.add(self, change),
            _ => DAYS.add(self, change),
        }
    }
}
