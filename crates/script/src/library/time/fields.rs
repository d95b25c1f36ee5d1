//! Reading and replacing the parts of a moment.

use jiff::civil::{Date, DateTime, Time, Weekday};

use super::statics::{date_of, time_of};
use super::{EPOCH, constants, has_date, has_time, invalid, lacks, out_of_range, rebuilt};
use crate::Value::Int;
use crate::library::Found;
use crate::value::{AsJdk, Jdk};
use crate::{Result, Value};

pub(super) fn call(target: &Value, moment: DateTime, name: &str, arguments: &[Value]) -> Found {
    let changed = match (name, arguments) {
        (_, []) => return Ok(read(moment, name)),
        ("with", [adjuster]) => adjust(target, moment, adjuster)?,
        (_, [Int(value)]) => replace(moment, name, *value)?,
        _ => None,
    };
    changed.map(|moment| rebuilt(target, moment)).transpose()
}

fn read(moment: DateTime, getter: &str) -> Option<Value> {
    Some(Int(match getter {
        "getYear" => moment.year().into(),
        "getMonthValue" => moment.month().into(),
        "getDayOfMonth" => moment.day().into(),
        "getDayOfYear" => moment.day_of_year().into(),
        "getHour" => moment.hour().into(),
        "getMinute" => moment.minute().into(),
        "getSecond" => moment.second().into(),
        "getNano" => moment.subsec_nanosecond(),
        "lengthOfMonth" => moment.days_in_month().into(),
        "lengthOfYear" => moment.days_in_year().into(),
        "toSecondOfDay" => moment.time().duration_since(Time::MIN).as_secs() as i32,
        "toEpochDay" => return Some((moment.date().duration_since(EPOCH).as_hours() / 24).into()),
        "isLeapYear" => return Some(moment.in_leap_year().into()),
        "getMonth" => return Some(constants::month(moment.month().into())),
        "getDayOfWeek" => return Some(constants::day_of_week(moment.weekday().to_monday_one_offset().into())),
        _ => return None,
    }))
}

fn replace(moment: DateTime, method: &str, value: i32) -> Result<Option<DateTime>> {
    let [year, month, day]: [i32; 3] = [moment.year().into(), moment.month().into(), moment.day().into()];
    let clamped = |year, month| date_of([year, month, day.min(date_of([year, month, 1])?.days_in_month().into())]);
    let date = match method {
        "withYear" => clamped(value, month)?,
        "withMonth" => clamped(year, value)?,
        "withDayOfMonth" => date_of([year, month, value])?,
        "withDayOfYear" => {
            moment.date().with().day_of_year(i16::try_from(value).map_err(invalid)?).build().map_err(invalid)?
        }
        _ => {
            let mut parts =
                [moment.hour().into(), moment.minute().into(), moment.second().into(), moment.subsec_nanosecond()]
                    .map(Int);
            let Some(part) =
                ["withHour", "withMinute", "withSecond", "withNano"].iter().position(|known| *known == method)
            else {
                return Ok(None);
            };
            parts[part] = Int(value);
            return Ok(Some(moment.date().to_datetime(time_of(&parts)?)));
        }
    };
    Ok(Some(date.to_datetime(moment.time())))
}

fn adjust(target: &Value, moment: DateTime, adjuster: &Value) -> Result<Option<DateTime>> {
    let date = match (adjuster, adjuster.jdk()) {
        (Value::Closure(_), _) => return Ok(None),
        (Value::Time(time), _) if has_time(target) => return Ok(Some(moment.date().to_datetime(*time))),
        (Value::Time(_), _) => return Err(lacks(target, "time")),
        _ if !has_date(target) => return Err(lacks(target, "day")),
        (Value::Date(date), _) => Some(*date),
        (_, Some(Jdk::Adjuster(name, weekday))) => {
            adjusted(moment.date(), name, *weekday).transpose().map_err(out_of_range)?
        }
        _ => match (constants::weekday(adjuster), constants::month_number(adjuster)) {
            (Some(weekday), _) => {
                let week = moment.iso_week_date();
                Some(jiff::civil::ISOWeekDate::new(week.year(), week.week(), weekday).map_err(out_of_range)?.date())
            }
            (_, Some(month)) => return replace(moment, "withMonth", month),
            _ => None,
        },
    };
    Ok(date.map(|date| date.to_datetime(moment.time())))
}

fn adjusted(date: Date, adjuster: &str, weekday: Option<Weekday>) -> Option<Result<Date, jiff::Error>> {
    Some(match (adjuster, weekday) {
        ("firstDayOfMonth", _) => Ok(date.first_of_month()),
        ("lastDayOfMonth", _) => Ok(date.last_of_month()),
        ("firstDayOfYear", _) => Ok(date.first_of_year()),
        ("lastDayOfYear", _) => Ok(date.last_of_year()),
        ("firstDayOfNextMonth", _) => date.last_of_month().tomorrow(),
        ("firstDayOfNextYear", _) => date.last_of_year().tomorrow(),
        ("nextOrSame" | "previousOrSame", Some(weekday)) if date.weekday() == weekday => Ok(date),
        ("next" | "nextOrSame", Some(weekday)) => date.nth_weekday(1, weekday),
        ("previous" | "previousOrSame", Some(weekday)) => date.nth_weekday(-1, weekday),
        ("firstInMonth", Some(weekday)) => date.nth_weekday_of_month(1, weekday),
        ("lastInMonth", Some(weekday)) => date.nth_weekday_of_month(-1, weekday),
        _ => return None,
    })
}
