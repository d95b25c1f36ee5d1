//! `ChronoUnit`: adding, counting and truncating.

use jiff::civil::{DateTime, Time};
use jiff::{SignedDuration, Span};

use super::{has_date, has_time, instant, invalid, is_year_month, lacks, local, out_of_range, rebuilt};
use crate::value::{AsJdk, Jdk};
use crate::{Result, Value};

const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 86_400 * SECOND;

#[derive(Clone, Copy)]
pub(crate) struct Unit {
    /// The constant's name.
    pub name: &'static str,
    /// Its `toString()`, and the end of methods such as `plusDays`.
    pub title: &'static str,
    length: Length,
}

#[derive(Clone, Copy)]
enum Length {
    Nanoseconds(i128),
    Days(i64),
    Months(i64),
}

const fn unit(name: &'static str, title: &'static str, length: Length) -> Unit {
    Unit { name, title, length }
}

pub(super) const NANOS: Unit = unit("NANOS", "Nanos", Length::Nanoseconds(1));
pub(super) const DAYS: Unit = unit("DAYS", "Days", Length::Days(1));
pub(super) const MONTHS: Unit = unit("MONTHS", "Months", Length::Months(1));

pub(super) const ALL: [Unit; 14] = [
    NANOS,
    unit("MICROS", "Micros", Length::Nanoseconds(1_000)),
    unit("MILLIS", "Millis", Length::Nanoseconds(1_000_000)),
    unit("SECONDS", "Seconds", Length::Nanoseconds(SECOND)),
    unit("MINUTES", "Minutes", Length::Nanoseconds(60 * SECOND)),
    unit("HOURS", "Hours", Length::Nanoseconds(3_600 * SECOND)),
    unit("HALF_DAYS", "HalfDays", Length::Nanoseconds(DAY / 2)),
    DAYS,
    unit("WEEKS", "Weeks", Length::Days(7)),
    MONTHS,
    unit("YEARS", "Years", Length::Months(12)),
    unit("DECADES", "Decades", Length::Months(120)),
    unit("CENTURIES", "Centuries", Length::Months(1_200)),
    unit("MILLENNIA", "Millennia", Length::Months(12_000)),
];

pub(super) fn duration_of(nanoseconds: i128) -> Result<SignedDuration> {
    SignedDuration::try_from_nanos_i128(nanoseconds).ok_or_else(|| crate::Error::arithmetic("the duration overflows"))
}

impl Unit {
    pub(crate) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Enum(constant) if constant.class.name() == "java.time.temporal.ChronoUnit" => {
                ALL.get(constant.ordinal).copied()
            }
            _ => None,
        }
    }

    pub(super) fn titled(title: &str) -> Option<Self> {
        ALL.into_iter().find(|unit| unit.title == title)
    }

    /// Its length, where that is fixed; a day counts as 24 hours.
    pub(super) fn nanoseconds(self) -> Option<i128> {
        match self.length {
            Length::Nanoseconds(length) => Some(length),
            Length::Days(1) => Some(DAY),
            _ => None,
        }
    }

    fn moment_of(self, value: &Value) -> Result<DateTime> {
        let is_instant = matches!(value.jdk(), Some(Jdk::Instant(_)));
        let applies = match self.length {
            Length::Nanoseconds(_) => has_time(value) || is_instant,
            Length::Days(days) => has_date(value) || (is_instant && days == 1),
            Length::Months(_) => has_date(value) || is_year_month(value),
        };
        local(value).filter(|_| applies).ok_or_else(|| lacks(value, &self.title.to_lowercase()))
    }

    pub(super) fn add(self, value: &Value, amount: i64) -> Result<Value> {
        let moment = self.moment_of(value)?;
        let span = match self.length {
            Length::Days(days) => Span::new().try_days(amount.saturating_mul(days)),
            Length::Months(months) => Span::new().try_months(amount.saturating_mul(months)),
            Length::Nanoseconds(length) => {
                let duration = duration_of(length * i128::from(amount))?;
                return match value {
                    Value::Time(time) => Ok(time.wrapping_add(duration).into()),
                    Value::Zoned(zoned) => zoned.checked_add(duration).map(Value::Zoned).map_err(out_of_range),
                    _ => rebuilt(value, moment.checked_add(duration).map_err(out_of_range)?),
                };
            }
        };
        rebuilt(value, span.and_then(|span| moment.checked_add(span)).map_err(out_of_range)?)
    }

    /// Whole units from `start` to `end`, which is first read as a moment of `start`'s kind.
    pub(super) fn between(self, start: &Value, end: &Value) -> Result<i64> {
        let from = self.moment_of(start)?;
        let to = local(&as_kind_of(start, end)?).unwrap_or(from);
        Ok(match self.length {
            Length::Nanoseconds(length) => (elapsed(start, end)?.as_nanos() / length) as i64,
            Length::Days(days) => (from.duration_until(to).as_nanos() / DAY) as i64 / days,
            Length::Months(months) => {
                let whole = i64::from(to.year() - from.year()) * 12 + i64::from(to.month() - from.month());
                let rest = (to.day(), to.time()).cmp(&(from.day(), from.time())) as i64;
                (if whole.signum() == -rest { whole + rest } else { whole }) / months
            }
        })
    }

    pub(super) fn truncate(self, value: &Value, moment: DateTime) -> Result<DateTime> {
        let length =
            self.nanoseconds().ok_or_else(|| lacks(value, &format!("start in {}", self.title.to_lowercase())))?;
        let excess = moment.time().duration_since(Time::MIN).as_nanos() % length;
        moment.checked_sub(duration_of(excess)?).map_err(out_of_range)
    }
}

pub(super) fn elapsed(start: &Value, end: &Value) -> Result<SignedDuration> {
    let (from, end) = (NANOS.moment_of(start)?, as_kind_of(start, end)?);
    Ok(match instant(start).zip(instant(&end)) {
        Some((start, end)) => start.duration_until(end),
        None => from.duration_until(local(&end).unwrap_or(from)),
    })
}

/// Java's `from`: `value` as a moment of the same kind as `like`, if it says enough.
pub(super) fn as_kind_of(like: &Value, value: &Value) -> Result<Value> {
    let is_enough = (!has_date(like) || has_date(value)) && (!has_time(like) || has_time(value));
    match (like, instant(like), instant(value), local(value)) {
        (Value::Zoned(like), _, Some(instant), _) => Ok(instant.to_zoned_datetime(like.time_zone().clone()).into()),
        (_, Some(_), Some(instant), _) => Ok(Jdk::Instant(instant).into()),
        (_, None, _, Some(moment)) if is_enough => rebuilt(like, moment),
        _ => Err(invalid(format_args!("a {} does not make a {}", value.type_name(), like.type_name()))),
    }
}
