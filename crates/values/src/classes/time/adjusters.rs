//! `TemporalAdjusters`.

use super::civil::{self, first_of};
use super::constants::number;
use super::fields::Field;
use super::moment::{Kind, Moment};
use crate::{Builder, Call, Result, Value, apply};

const INTERFACE: &str = "java.time.temporal.TemporalAdjuster";

/// From the year and the month, to a day.
type Landmark = fn(i64, i64) -> i64;

const LANDMARKS: [(&str, Landmark); 6] = [
    ("firstDayOfMonth", first_of),
    ("lastDayOfMonth", |year, month| first_of(year, month + 1) - 1),
    ("firstDayOfNextMonth", |year, month| first_of(year, month + 1)),
    ("firstDayOfYear", |year, _| first_of(year, 1)),
    ("lastDayOfYear", |year, _| first_of(year, 13) - 1),
    ("firstDayOfNextYear", |year, _| first_of(year, 13)),
];

/// Where, from the day itself, the week starts in which each looks for its weekday.
const SEARCHES: [(&str, i64); 4] = [("next", 1), ("nextOrSame", 0), ("previous", -7), ("previousOrSame", -6)];

fn adjuster(to_day: impl Fn(i64) -> i64 + 'static) -> Value {
    Value::function(INTERFACE, move |_, arguments| {
        let moment = Moment::of(arguments.first().unwrap_or(&Value::Null))?;
        moment.get(Field::DayOfMonth)?;
        Ok(moment.at(to_day(moment.day), moment.nano)?.into())
    })
}

pub(super) fn on_or_after(day: i64, weekday: i64) -> i64 {
    day + (weekday - civil::weekday(day)).rem_euclid(7)
}

/// A negative `ordinal` counts from the month's end.
pub(super) fn in_month(year: i64, month: i64, ordinal: i64, weekday: i64) -> i64 {
    let start =
        if ordinal < 0 { first_of(year, month + 1) + ordinal * 7 } else { first_of(year, month) + (ordinal - 1) * 7 };
    on_or_after(start, weekday)
}

fn nth(call: &Call, ordinal: i64, index: usize) -> Result<Value> {
    let weekday = number(call.value(index))?;
    Ok(adjuster(move |day| {
        let [year, month, _] = civil::parts(day);
        in_month(year, month, ordinal, weekday)
    }))
}

pub(super) fn adjusters(mut class: Builder) -> Builder {
    for (name, landmark) in LANDMARKS {
        class = class.closure(&format!("static TemporalAdjuster {name}()"), move |_| {
            Ok(adjuster(move |day| landmark(civil::parts(day)[0], civil::parts(day)[1])))
        });
    }
    for (name, start) in SEARCHES {
        class = class.closure(&format!("static TemporalAdjuster {name}(DayOfWeek)"), move |call| {
            number(call.value(0)).map(|weekday| adjuster(move |day| on_or_after(day + start, weekday)))
        });
    }
    class
        .method("static TemporalAdjuster firstInMonth(DayOfWeek)", |call| nth(call, 1, 0))
        .method("static TemporalAdjuster lastInMonth(DayOfWeek)", |call| nth(call, -1, 0))
        .method("static TemporalAdjuster dayOfWeekInMonth(int, DayOfWeek)", |call| nth(call, call.long(0)?, 1))
        .method("static TemporalAdjuster ofDateAdjuster(UnaryOperator<LocalDate>)", |call| {
            let function = call.non_null(0)?.clone();
            Ok(Value::function(INTERFACE, move |runtime, arguments| {
                let moment = Moment::of(arguments.first().unwrap_or(&Value::Null))?;
                let date = apply(runtime, &function, "apply", &[moment.as_kind(Kind::Date).into()])?;
                Ok(moment.with(Field::EpochDay, Moment::of(&date)?.day)?.into())
            }))
        })
}
