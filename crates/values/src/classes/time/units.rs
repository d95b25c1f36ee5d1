//! `ChronoUnit`: adding, counting and truncating.

use super::accessor::Accessor;
use super::amounts::Duration;
use super::civil::{self, DAY, HOUR, MINUTE, SECOND};
use super::fields::Field;
use super::moment::{Kind, Moment};
use super::{constant_name, unsupported};
use crate::{Builder, Call, EnumValue, Error, Result, Value};

const CLASS: &str = "java.time.temporal.ChronoUnit";
/// A twelfth of 365.2425 days.
const MEAN_MONTH: i128 = 2_629_746 * SECOND as i128;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Unit {
    /// Its `toString()`, and the end of methods such as `plusDays`.
    pub title: &'static str,
    length: Length,
}

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Nanos(i64),
    Days(i64),
    Months(i64),
    Forever,
}

const fn unit(title: &'static str, length: Length) -> Unit {
    Unit { title, length }
}

pub(super) const NANOS: Unit = unit("Nanos", Length::Nanos(1));
pub(super) const MILLIS: Unit = unit("Millis", Length::Nanos(1_000_000));
pub(super) const SECONDS: Unit = unit("Seconds", Length::Nanos(SECOND));
pub(super) const MINUTES: Unit = unit("Minutes", Length::Nanos(MINUTE));
pub(super) const HOURS: Unit = unit("Hours", Length::Nanos(HOUR));
pub(super) const DAYS: Unit = unit("Days", Length::Days(1));
pub(super) const WEEKS: Unit = unit("Weeks", Length::Days(7));
pub(super) const MONTHS: Unit = unit("Months", Length::Months(1));
pub(super) const QUARTERS: Unit = unit("QuarterYears", Length::Months(3));
pub(super) const YEARS: Unit = unit("Years", Length::Months(12));

const ALL: [Unit; 16] = [
    NANOS,
    unit("Micros", Length::Nanos(1_000)),
    MILLIS,
    SECONDS,
    MINUTES,
    HOURS,
    unit("HalfDays", Length::Nanos(DAY / 2)),
    DAYS,
    WEEKS,
    MONTHS,
    YEARS,
    unit("Decades", Length::Months(120)),
    unit("Centuries", Length::Months(1_200)),
    unit("Millennia", Length::Months(12_000)),
    unit("Eras", Length::Months(12_000_000_000)),
    unit("Forever", Length::Forever),
];

pub(super) fn to_long(number: i128) -> Result<i64> {
    i64::try_from(number).map_err(|_| Error::arithmetic("long overflow"))
}

impl From<Unit> for Value {
    fn from(unit: Unit) -> Self {
        match ALL.iter().position(|known| *known == unit) {
            Some(ordinal) => EnumValue::new(CLASS, constant_name(unit.title), ordinal).into(),
            None => Self::native("java.time.temporal.TemporalUnit", unit),
        }
    }
}

impl Unit {
    pub fn of(value: &Value) -> Result<Self> {
        let found = match value {
            Value::Enum(constant) if constant.class.name() == CLASS => ALL.get(constant.ordinal).copied(),
            _ => value.data().map(|unit| *unit),
        };
        found.ok_or_else(|| Error::class_cast(value, "java.time.temporal.TemporalUnit"))
    }

    /// In nanoseconds; an estimate, from a day up.
    pub fn size(self) -> i128 {
        match self.length {
            Length::Nanos(length) => length.into(),
            Length::Days(days) => (days * DAY).into(),
            Length::Months(months) => i128::from(months) * MEAN_MONTH,
            Length::Forever => (i128::from(i64::MAX) + 1) * i128::from(SECOND) - 1,
        }
    }

    pub fn applies_to(self, kind: Kind) -> bool {
        match self.length {
            Length::Nanos(_) => kind.has_time() || kind == Kind::Instant,
            Length::Days(days) => kind.has_date() || (kind == Kind::Instant && days == 1),
            Length::Months(months) => {
                kind.has_date() || kind == Kind::YearMonth || (kind == Kind::Year && months >= 12)
            }
            Length::Forever => false,
        }
    }

    pub fn refusal(self) -> Error {
        unsupported(format!("Unsupported unit: {}", self.title))
    }

    pub fn check(self, moment: &Moment) -> Result<()> {
        if self.applies_to(moment.kind) { Ok(()) } else { Err(self.refusal()) }
    }

    pub fn add(self, moment: &Moment, amount: impl Into<i128>) -> Result<Moment> {
        self.check(moment)?;
        let amount = amount.into();
        match self.length {
            Length::Days(days) => moment.at(to_long(i128::from(moment.day) + amount * i128::from(days))?, moment.nano),
            Length::Months(months) => {
                let [year, month, day] = civil::parts(moment.day);
                let count = to_long(i128::from(year * 12 + month - 1) + amount * i128::from(months))?;
                moment.at(
                    civil::clamped(Field::Year.check(count.div_euclid(12))?, count.rem_euclid(12) + 1, day),
                    moment.nano,
                )
            }
            _ => moment.at_instant(moment.instant() + amount * self.size()),
        }
    }

    /// Whole units from `start` to `end`, which is first read as a moment of `start`'s class and zone.
    pub fn between(self, start: &Moment, end: &Value) -> Result<i128> {
        let end = Accessor::of(end)?.to(start.kind)?;
        let end = start.at_instant(end.instant())?;
        self.check(start)?;
        Ok(match self.length {
            Length::Days(_) => (end.local() - start.local()) / self.size(),
            Length::Months(months) => {
                let whole = end.read(Field::ProlepticMonth) - start.read(Field::ProlepticMonth);
                let rest =
                    (end.read(Field::DayOfMonth), end.nano).cmp(&(start.read(Field::DayOfMonth), start.nano)) as i64;
                (if whole.signum() == -rest { whole + rest } else { whole } / months).into()
            }
            _ => (end.instant() - start.instant()) / self.size(),
        })
    }

    /// Its length, if a day is made of whole ones.
    pub fn for_truncation(self) -> Result<i64> {
        if self.size() > DAY.into() {
            Err(unsupported("Unit is too large to be used for truncation"))
        } else {
            Ok(self.size() as i64)
        }
    }
}

fn length(call: &Call) -> Result<Length> {
    Ok(Unit::of(call.this)?.length)
}

pub(super) fn temporal_unit(class: Builder) -> Builder {
    class
        .interface()
        .method("long between(Temporal, Temporal)", |call| {
            to_long(Unit::of(call.this)?.between(&Moment::argument(call, 0)?, call.value(1))?)
        })
        .method("R addTo(R, long)", |call| Unit::of(call.this)?.add(&Moment::argument(call, 0)?, call.long(1)?))
        .method("Duration getDuration()", |call| Ok(Duration(Unit::of(call.this)?.size())))
        .method("boolean isTimeBased()", |call| Ok(matches!(length(call)?, Length::Nanos(_))))
        .method("boolean isDateBased()", |call| Ok(matches!(length(call)?, Length::Days(_) | Length::Months(_))))
        .method("boolean isDurationEstimated()", |call| Ok(!matches!(length(call)?, Length::Nanos(_))))
        .method("String toString()", |call| Ok(Unit::of(call.this)?.title))
}

pub(super) fn chrono_unit(class: Builder) -> Builder {
    let names = ALL.map(|unit| constant_name(unit.title));
    class
        .enumeration(&names.each_ref().map(String::as_str))
        .extends("TemporalUnit")
        .method("String toString()", |call| Ok(Unit::of(call.this)?.title))
}
