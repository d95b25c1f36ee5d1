//! `Calendar`. Its setters only note a value, so that 31 February is not an error on the way to 31 March; the next
//! read works out the moment from the fields that were set last.

use std::cell::RefCell;

use super::adjusters::in_month;
use super::civil::{self, DAY, HOUR, MINUTE, SECOND, first_of};
use super::fields::{Field, WeekPart, Weeks};
use super::moment::{Kind, Moment, split};
use super::old_dates::{self, MILLI};
use super::units::{DAYS, HOURS, MILLIS, MINUTES, MONTHS, SECONDS, WEEKS, YEARS, to_long};
use super::zones::{self, Zone};
use super::{factories, names};
use crate::classes::text::locale::Locale;
use crate::{Builder, Call, Error, Result, Value};

#[rustfmt::skip]
const FIELDS: [&str; 15] = [
    "ERA", "YEAR", "MONTH", "WEEK_OF_YEAR", "WEEK_OF_MONTH", "DAY_OF_MONTH", "DAY_OF_YEAR", "DAY_OF_WEEK",
    "DAY_OF_WEEK_IN_MONTH", "AM_PM", "HOUR", "HOUR_OF_DAY", "MINUTE", "SECOND", "MILLISECOND",
];

/// The number of each of [`FIELDS`] that is used by name.
pub(super) mod slot {
    pub const YEAR: usize = 1;
    pub const MONTH: usize = 2;
    pub const WEEK_OF_YEAR: usize = 3;
    pub const WEEK_OF_MONTH: usize = 4;
    pub const DAY_OF_MONTH: usize = 5;
    pub const DAY_OF_YEAR: usize = 6;
    pub const DAY_OF_WEEK: usize = 7;
    pub const WEEKDAY_IN_MONTH: usize = 8;
    pub const AM_PM: usize = 9;
    pub const HOUR: usize = 10;
    pub const HOUR_OF_DAY: usize = 11;
    pub const MINUTE: usize = 12;
    pub const SECOND: usize = 13;
    pub const MILLISECOND: usize = 14;
}

/// The age of a field that was worked out from the moment; zero is unset, and each `set` is newer.
const COMPUTED: u64 = 1;

#[derive(Clone)]
pub(super) struct Calendar {
    values: [i64; FIELDS.len()],
    ages: [u64; FIELDS.len()],
    /// `None` after a `set`.
    moment: Option<Moment>,
    zone: Zone,
    weeks: Weeks,
    pub is_lenient: bool,
}

type Shared = RefCell<Calendar>;

impl From<Calendar> for Value {
    fn from(calendar: Calendar) -> Self {
        Self::native("java.util.GregorianCalendar", Shared::new(calendar))
    }
}

impl Calendar {
    /// With no field set, which means the start of 1970.
    pub fn blank(zone: Zone, weeks: Weeks) -> Self {
        let mut values = [0; FIELDS.len()];
        (values[slot::YEAR], values[slot::DAY_OF_MONTH], values[slot::WEEKDAY_IN_MONTH]) = (1970, 1, 1);
        Self { values, ages: [0; FIELDS.len()], moment: None, zone, weeks, is_lenient: true }
    }

    fn field(&self, slot: usize) -> Field {
        use Field::*;
        let (of_year, of_month) =
            (Week(self.weeks, WeekPart::WeekOfWeekBasedYear), Week(self.weeks, WeekPart::WeekOfMonth));
        let weekday = Week(Weeks { first_day: 7, least_days: 1 }, WeekPart::DayOfWeek);
        let date = [Era, YearOfEra, MonthOfYear, of_year, of_month, DayOfMonth, DayOfYear, weekday, AlignedWeekOfMonth];
        let time = [AmPmOfDay, HourOfAmPm, HourOfDay, MinuteOfHour, SecondOfMinute, MilliOfSecond];
        date.get(slot).copied().unwrap_or_else(|| time[slot - date.len()])
    }

    fn set_instant(&mut self, instant: i128) -> Result<Moment> {
        let moment = Moment::in_zone(instant - instant.rem_euclid(MILLI), &self.zone)?;
        self.values = std::array::from_fn(|slot| moment.read(self.field(slot)) - i64::from(slot == slot::MONTH));
        self.ages = [COMPUTED; FIELDS.len()];
        self.moment = Some(moment.clone());
        Ok(moment)
    }

    pub fn set(&mut self, slot: usize, value: i64) {
        self.values[slot] = value;
        self.ages[slot] = self.ages.into_iter().fold(COMPUTED, u64::max) + 1;
        self.moment = None;
    }

    fn day(&self) -> i64 {
        let (year, month) = (self.values[slot::YEAR], self.values[slot::MONTH] + 1);
        let weekday =
            if self.ages[slot::DAY_OF_WEEK] == 0 { self.weeks.first_day } else { self.values[slot::DAY_OF_WEEK] - 1 };
        let in_week = |first, week: usize| {
            self.weeks.start(first) + (self.values[week] - 1) * 7 + (weekday - self.weeks.first_day).rem_euclid(7)
        };
        // A week needs the day of the week too, and is as new as the newer of the two.
        let with_weekday =
            |week: usize| if self.ages[week] == 0 { 0 } else { self.ages[week].max(self.ages[slot::DAY_OF_WEEK]) };
        let ways = [
            (self.ages[slot::DAY_OF_YEAR], first_of(year, 1) + self.values[slot::DAY_OF_YEAR] - 1, slot::DAY_OF_YEAR),
            (
                with_weekday(slot::WEEKDAY_IN_MONTH),
                in_month(year, month, self.values[slot::WEEKDAY_IN_MONTH], weekday),
                slot::WEEKDAY_IN_MONTH,
            ),
            (with_weekday(slot::WEEK_OF_YEAR), in_week(first_of(year, 1), slot::WEEK_OF_YEAR), slot::WEEK_OF_YEAR),
            (
                with_weekday(slot::WEEK_OF_MONTH),
                in_week(first_of(year, month), slot::WEEK_OF_MONTH),
                slot::WEEK_OF_MONTH,
            ),
            (
                self.ages[slot::DAY_OF_MONTH],
                first_of(year, month) + self.values[slot::DAY_OF_MONTH] - 1,
                slot::DAY_OF_MONTH,
            ),
        ];
        // Among equals, the last wins.
        ways.into_iter().max_by_key(|(age, _, slot)| (*age, self.ages[*slot])).map_or(0, |(_, day, _)| day)
    }

    pub fn moment(&mut self) -> Result<Moment> {
        if let Some(moment) = &self.moment {
            return Ok(moment.clone());
        }
        let hour = match self.ages[slot::HOUR].max(self.ages[slot::AM_PM]) > self.ages[slot::HOUR_OF_DAY] {
            true => self.values[slot::HOUR] + 12 * self.values[slot::AM_PM],
            false => self.values[slot::HOUR_OF_DAY],
        };
        let [minute, second, milli] = [slot::MINUTE, slot::SECOND, slot::MILLISECOND].map(|slot| self.values[slot]);
        let parts = [(self.day(), DAY), (hour, HOUR), (minute, MINUTE), (second, SECOND), (milli, MILLI as i64)];
        let (day, nano) = split(parts.into_iter().map(|(count, size)| i128::from(count) * i128::from(size)).sum())?;
        // Of a time that happens twice, a calendar takes the later.
        let later = self.zone.offset_for(day + 1, nano, None);
        let asked = self.clone();
        let moment =
            self.set_instant(Moment::new(Kind::DateTime, day, nano).placed(&self.zone, Some(later))?.instant())?;
        match (0..FIELDS.len()).find(|slot| asked.ages[*slot] > COMPUTED && asked.values[*slot] != self.values[*slot]) {
            Some(slot) if !self.is_lenient => Err(Error::illegal_argument(FIELDS[slot])),
            _ => Ok(moment),
        }
    }
}

pub(super) fn moment_of(value: &Value) -> Result<Moment> {
    value.data::<Shared>().ok_or_else(|| Error::class_cast(value, "java.util.Calendar"))?.borrow_mut().moment()
}

fn with<T>(call: &Call, work: impl FnOnce(&mut Calendar) -> Result<T>) -> Result<T> {
    work(&mut call.this_data::<Shared>()?.borrow_mut())
}

fn slot_of(call: &Call) -> Result<usize> {
    let number = call.int(0)?;
    usize::try_from(number)
        .ok()
        .filter(|slot| *slot < FIELDS.len())
        .ok_or_else(|| Error::lacking(format_args!("the calendar field {number}")))
}

/// With the zone and the locale among the arguments, or the server's.
fn blank(call: &Call) -> Result<Calendar> {
    let zone = Zone::argument(call, 0).unwrap_or_else(|_| Zone::server(call.runtime));
    Ok(Calendar::blank(zone, Weeks::of(&Locale::argument(call, call.arguments.len().saturating_sub(1)))?))
}

fn present(call: &Call) -> Result<Calendar> {
    let mut calendar = blank(call)?;
    calendar.set_instant(factories::now(call.runtime)?.instant())?;
    Ok(calendar)
}

fn set_parts(call: &Call, calendar: &mut Calendar) -> Result<()> {
    let slots = [slot::YEAR, slot::MONTH, slot::DAY_OF_MONTH, slot::HOUR_OF_DAY, slot::MINUTE, slot::SECOND];
    (0..call.arguments.len()).try_for_each(|index| call.long(index).map(|value| calendar.set(slots[index], value)))
}

fn add(call: &Call, calendar: &mut Calendar) -> Result<()> {
    let (unit, times) = match slot_of(call)? {
        slot::YEAR => (YEARS, 1),
        slot::MONTH => (MONTHS, 1),
        slot::WEEK_OF_YEAR | slot::WEEK_OF_MONTH | slot::WEEKDAY_IN_MONTH => (WEEKS, 1),
        slot::DAY_OF_MONTH | slot::DAY_OF_YEAR | slot::DAY_OF_WEEK => (DAYS, 1),
        slot::AM_PM => (HOURS, 12),
        slot::HOUR | slot::HOUR_OF_DAY => (HOURS, 1),
        slot::MINUTE => (MINUTES, 1),
        slot::SECOND => (SECONDS, 1),
        slot::MILLISECOND => (MILLIS, 1),
        _ => return Err(Error::lacking("adding to a calendar's era")),
    };
    let moved = unit.add(&calendar.moment()?, call.long(1)? * times)?;
    calendar.set_instant(moved.instant()).map(drop)
}

fn limits(call: &Call) -> Result<[i32; 2]> {
    let slot = slot_of(call)?;
    let limits = with(call, |own| own.moment()?.limits(own.field(slot)))?;
    Ok([limits.0, limits.2].map(|limit| limit as i32 - i32::from(slot == slot::MONTH)))
}

fn order(call: &Call) -> Result<std::cmp::Ordering> {
    Ok(moment_of(call.this)?.instant().cmp(&moment_of(call.value(0))?.instant()))
}

pub(super) fn calendar(mut class: Builder) -> Builder {
    let weekdays = (1..).zip(names::DAYS).map(|(number, name)| (number % 7 + 1, name));
    for (value, name) in
        (0..).zip(FIELDS).chain((0..).zip(names::MONTHS)).chain(weekdays).chain([(5, "DATE"), (0, "AM"), (1, "PM")])
    {
        class = class.field(&format!("int {name}"), move |_| Ok(Value::Int(value)));
    }
    for parameters in ["", "TimeZone", "Locale", "TimeZone, Locale"] {
        class = class.method(&format!("static Calendar getInstance({parameters})"), present);
    }
    let set_all =
        ["void set(int, int, int)", "void set(int, int, int, int, int)", "void set(int, int, int, int, int, int)"];
    class
        .extends("Comparable<Calendar>")
        .method("int get(int)", |call| {
            with(call, |own| own.moment().and(slot_of(call)).map(|slot| own.values[slot] as i32))
        })
        .method("void set(int, int)", |call| {
            with(call, |own| slot_of(call).and_then(|slot| call.long(1).map(|value| own.set(slot, value))))
        })
        .methods(&set_all, |call| with(call, |own| set_parts(call, own)))
        .method("void add(int, int)", |call| with(call, |own| add(call, own)))
        .method("void clear()", |call| {
            call.this_data::<Shared>()?.replace_with(|own| Calendar::blank(own.zone.clone(), own.weeks));
            Ok(())
        })
        .method("int getActualMinimum(int)", |call| Ok(limits(call)?[0]))
        .method("int getActualMaximum(int)", |call| Ok(limits(call)?[1]))
        .method("Date getTime()", |call| Ok(old_dates::date_at(moment_of(call.this)?.instant())))
        .method("long getTimeInMillis()", |call| to_long(moment_of(call.this)?.instant() / MILLI))
        .method("Instant toInstant()", |call| Ok(moment_of(call.this)?.as_kind(Kind::Instant)))
        .method("void setTime(Date)", |call| {
            with(call, |own| own.set_instant(old_dates::instant_of(call.value(0))?).map(drop))
        })
        .method("void setTimeInMillis(long)", |call| {
            with(call, |own| own.set_instant(i128::from(call.long(0)?) * MILLI).map(drop))
        })
        .method("TimeZone getTimeZone()", |call| with(call, |own| Ok(zones::legacy(own.zone.clone()))))
        .method("void setTimeZone(TimeZone)", |call| {
            with(call, |own| {
                own.zone = Zone::argument(call, 0)?;
                own.moment.clone().map_or(Ok(()), |moment| own.set_instant(moment.instant()).map(drop))
            })
        })
        .method("int getFirstDayOfWeek()", |call| with(call, |own| Ok(own.weeks.first_day as i32 % 7 + 1)))
        .method("void setFirstDayOfWeek(int)", |call| {
            with(call, |own| {
                own.weeks.first_day = (call.long(0)? - 2).rem_euclid(7) + 1;
                own.moment.clone().map_or(Ok(()), |moment| own.set_instant(moment.instant()).map(drop))
            })
        })
        .method("void setLenient(boolean)", |call| {
            with(call, |own| call.bool(0).map(|is_lenient| own.is_lenient = is_lenient))
        })
        .method("boolean before(Object)", |call| Ok(order(call).is_ok_and(|order| order.is_lt())))
        .method("boolean after(Object)", |call| Ok(order(call).is_ok_and(|order| order.is_gt())))
        .method("int compareTo(Calendar)", |call| Ok(order(call)? as i32))
        .method("boolean equals(Object)", |call| Ok(moment_of(call.value(0)).ok() == Some(moment_of(call.this)?)))
        .method("int hashCode()", |call| Ok(moment_of(call.this)?.hash()))
        .method("Object clone()", |call| with(call, |own| Ok(own.clone())))
}

pub(super) fn gregorian(class: Builder) -> Builder {
    class
        .extends("Calendar")
        .methods(&["new()", "new(TimeZone)", "new(Locale)", "new(TimeZone, Locale)"], present)
        .methods(&["new(int, int, int)", "new(int, int, int, int, int)", "new(int, int, int, int, int, int)"], |call| {
            let mut calendar = blank(call)?;
            set_parts(call, &mut calendar).map(|()| calendar)
        })
        .method("static GregorianCalendar from(ZonedDateTime)", |call| {
            let moment = Moment::argument(call, 0)?;
            let mut calendar = Calendar::blank(moment.zone.clone().unwrap_or_else(|| Zone::fixed(0)), Weeks::ISO);
            calendar.set_instant(moment.instant()).map(|_| calendar)
        })
        .method("ZonedDateTime toZonedDateTime()", |call| moment_of(call.this))
        .method("boolean isLeapYear(int)", |call| Ok(civil::year_length(call.long(0)?) == 366))
}
