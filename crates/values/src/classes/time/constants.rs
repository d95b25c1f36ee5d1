//! The enums and the fields of `java.time`, as classes.

use super::accessor::Accessor;
use super::fields::{CHRONO, Field, Limits, WeekPart, Weeks};
use super::moment::{LEAP_YEAR, Moment};
use super::names::{self, Style};
use super::units::QUARTERS;
use super::{civil, constant_name, invalid};
use crate::classes::text::locale::Locale;
use crate::classes::text::same_data;
use crate::{Builder, Call, EnumValue, Error, Result, Value};

/// The month or the day of the week with this number, going round.
pub(super) fn numbered(field: Field, number: i64) -> Value {
    let (class, names) = match field {
        Field::MonthOfYear => ("java.time.Month", &names::MONTHS[..]),
        _ => ("java.time.DayOfWeek", &names::DAYS[..]),
    };
    let ordinal = (number - 1).rem_euclid(names.len() as i64) as usize;
    EnumValue::new(class, names[ordinal], ordinal).into()
}

/// The number of a month or a day of the week, or the value of a whole number.
pub(super) fn number(value: &Value) -> Result<i64> {
    match value {
        Value::Enum(constant) => Ok(constant.ordinal as i64 + 1),
        _ => value.as_i64().ok_or_else(|| Error::class_cast(value, "java.lang.Long")),
    }
}

fn cyclic<'a>(class: Builder<'a>, field: Field, names: &[&str]) -> Builder<'a> {
    let (name, count) = (class.name(), names.len() as i64);
    class
        .enumeration(names)
        .extends("TemporalAccessor, TemporalAdjuster")
        .closure(&format!("static {name} of(int)"), move |call| {
            let number = call.long(0)?;
            field.check(number).map_err(|_| invalid(format!("Invalid value for {}: {number}", field.title())))?;
            Ok(numbered(field, number))
        })
        .closure(&format!("static {name} from(TemporalAccessor)"), move |call| {
            let source = Accessor::of(call.value(0))?;
            Ok(numbered(field, source.get(field).map_err(|_| source.lacks(&call.method.owner["java.time.".len()..]))?))
        })
        .method("int getValue()", |call| Ok(number(call.this)? as i32))
        .closure(&format!("{name} plus(long)"), move |call| {
            Ok(numbered(field, number(call.this)? + call.long(0)? % count))
        })
        .closure(&format!("{name} minus(long)"), move |call| {
            Ok(numbered(field, number(call.this)? - call.long(0)? % count))
        })
        .closure("Temporal adjustInto(Temporal)", move |call| {
            Ok(Moment::argument(call, 0)?.with(field, number(call.this)?)?.into())
        })
        .closure("String getDisplayName(TextStyle, Locale)", move |call| {
            Ok(names::of(field, number(call.this)?, Style::of(&call.constant(0)?), &*call.data::<Locale>(1)?)?.into())
        })
}

pub(super) fn day_of_week(class: Builder) -> Builder {
    cyclic(class, Field::DayOfWeek, &names::DAYS)
}

pub(super) fn month(class: Builder) -> Builder {
    fn year(is_leap: bool) -> i64 {
        LEAP_YEAR + i64::from(!is_leap)
    }
    fn length(call: &Call, is_leap: bool) -> Result<i32> {
        Ok(civil::month_length(year(is_leap), number(call.this)?) as i32)
    }
    cyclic(class, Field::MonthOfYear, &names::MONTHS)
        .method("int length(boolean)", |call| length(call, call.bool(0)?))
        .method("int minLength()", |call| length(call, false))
        .method("int maxLength()", |call| length(call, true))
        .method("int firstDayOfYear(boolean)", |call| {
            let year = year(call.bool(0)?);
            Ok((civil::first_of(year, number(call.this)?) - civil::first_of(year, 1) + 1) as i32)
        })
        .method("Month firstMonthOfQuarter()", |call| {
            Ok(numbered(Field::MonthOfYear, (number(call.this)? - 1) / 3 * 3 + 1))
        })
}

fn computed(field: Field) -> Value {
    Value::native("java.time.temporal.TemporalField", field)
}

pub(super) fn temporal_field(class: Builder) -> Builder {
    class
        .interface()
        .method("ValueRange range()", |call| Ok(Field::of(call.this)?.limits()))
        .method("long getFrom(TemporalAccessor)", |call| Accessor::of(call.value(0))?.get(Field::of(call.this)?))
        .method("boolean isTimeBased()", |call| Ok(Field::of(call.this)?.clock().is_some()))
        .method("String toString()", |call| Ok(Field::of(call.this)?.title()))
        .method("boolean equals(Object)", |call| Ok(Field::of(call.value(0)).ok() == Some(Field::of(call.this)?)))
}

pub(super) fn chrono_field(class: Builder) -> Builder {
    let names = CHRONO.map(|field| constant_name(&field.title()));
    class
        .enumeration(&names.each_ref().map(String::as_str))
        .extends("TemporalField")
        .method("long checkValidValue(long)", |call| Field::of(call.this)?.check(call.long(0)?))
        .method("String toString()", |call| Ok(Field::of(call.this)?.title()))
}

pub(super) fn iso_fields(class: Builder) -> Builder {
    class
        .constant("TemporalField DAY_OF_QUARTER", || computed(Field::DayOfQuarter))
        .constant("TemporalField QUARTER_OF_YEAR", || computed(Field::QuarterOfYear))
        .constant("TemporalField WEEK_OF_WEEK_BASED_YEAR", || {
            computed(Field::Week(Weeks::ISO, WeekPart::WeekOfWeekBasedYear))
        })
        .constant("TemporalField WEEK_BASED_YEAR", || computed(Field::Week(Weeks::ISO, WeekPart::WeekBasedYear)))
        .constant("TemporalUnit QUARTER_YEARS", || QUARTERS)
}

impl From<Weeks> for Value {
    fn from(weeks: Weeks) -> Self {
        Self::native("java.time.temporal.WeekFields", weeks)
    }
}

pub(super) fn week_fields(mut class: Builder) -> Builder {
    use WeekPart::{DayOfWeek, WeekBasedYear, WeekOfMonth, WeekOfWeekBasedYear, WeekOfYear};
    for part in [DayOfWeek, WeekOfMonth, WeekOfYear, WeekOfWeekBasedYear, WeekBasedYear] {
        let title = format!("{part:?}");
        let signature = format!("TemporalField {}{}()", title[..1].to_lowercase(), &title[1..]);
        class = class.closure(&signature, move |call| Ok(computed(Field::Week(*call.this_data()?, part))));
    }
    class
        .constant("WeekFields ISO", || Weeks::ISO)
        .constant("WeekFields SUNDAY_START", || Weeks { first_day: 7, least_days: 1 })
        .method("static WeekFields of(Locale)", |call| Weeks::of(&*call.data(0)?))
        .method("static WeekFields of(DayOfWeek, int)", |call| match call.long(1)? {
            least_days @ 1..=7 => Ok(Weeks { first_day: number(call.value(0))?, least_days }),
            _ => Err(Error::illegal_argument("Minimal number of days is invalid")),
        })
        .method("DayOfWeek getFirstDayOfWeek()", |call| {
            Ok(numbered(Field::DayOfWeek, call.this_data::<Weeks>()?.first_day))
        })
        .method("int getMinimalDaysInFirstWeek()", |call| Ok(call.this_data::<Weeks>()?.least_days as i32))
        .method("boolean equals(Object)", same_data::<Weeks>)
        .method("String toString()", |call| {
            let Weeks { first_day, least_days } = *call.this_data()?;
            Ok(format!("WeekFields[{},{least_days}]", names::DAYS[first_day as usize - 1]))
        })
}

impl From<Limits> for Value {
    fn from(limits: Limits) -> Self {
        Self::native("java.time.temporal.ValueRange", limits)
    }
}

pub(super) fn value_range(class: Builder) -> Builder {
    class
        .method("static ValueRange of(long, long)", |call| match (call.long(0)?, call.long(1)?) {
            (least, most) if least <= most => Ok(Limits(least, most, most)),
            _ => Err(Error::illegal_argument("Minimum value must be less than maximum value")),
        })
        .method("long getMinimum()", |call| Ok(call.this_data::<Limits>()?.0))
        .method("long getSmallestMaximum()", |call| Ok(call.this_data::<Limits>()?.1))
        .method("long getMaximum()", |call| Ok(call.this_data::<Limits>()?.2))
        .methods(&["boolean isValidValue(long)", "boolean isValidIntValue(long)"], |call| {
            let Limits(least, _, most) = *call.this_data()?;
            Ok((least..=most).contains(&call.long(0)?))
        })
        .method("String toString()", |call| Ok(call.this_data::<Limits>()?.to_string()))
}
