//! `Duration` and `Period`.

use jiff::civil::Date;

use super::units::{DAYS, MONTHS, NANOS, Unit, duration_of};
use crate::Value::Int;
use crate::eval::Interpreter;
use crate::library::{Found, arithmetic};
use crate::value::{AsJdk, Jdk, Period};
use crate::{Error, Result, Value};

pub(super) fn period_between(start: Date, end: Date) -> Result<Period> {
    let (start, end) = (Value::Date(start), Value::Date(end));
    let months = MONTHS.between(&start, &end)?;
    let days = DAYS.between(&MONTHS.add(&start, months)?, &end)?;
    Ok(Period { years: months / 12, months: months % 12, days })
}

/// A moment plus, or minus, an amount.
pub(super) fn add(moment: &Value, amount: &Value, sign: i64) -> Found {
    let steps = match amount.jdk() {
        Some(Jdk::Period(period)) => vec![(MONTHS, period.years * 12 + period.months), (DAYS, period.days)],
        Some(Jdk::Duration(duration)) => {
            vec![(NANOS, i64::try_from(duration.as_nanos()).map_err(super::out_of_range)?)]
        }
        _ => return Ok(None),
    };
    let mut steps = steps.into_iter().filter(|(_, count)| *count != 0);
    steps.try_fold(moment.clone(), |moment, (unit, count)| unit.add(&moment, count.saturating_mul(sign))).map(Some)
}

/// `Duration.ofHours(count)` and the like; `title` is the unit's.
pub(super) fn duration_in(title: &str, count: &Value) -> Option<i128> {
    Some(Unit::titled(title)?.nanoseconds()? * i128::from(count.as_i64()?))
}

pub(super) fn duration(nanoseconds: i128) -> Result<Value> {
    duration_of(nanoseconds).map(|duration| Jdk::Duration(duration).into())
}

pub(crate) fn call(_: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    match target.jdk() {
        Some(Jdk::Duration(own)) => of_duration(own.as_nanos(), name, arguments),
        Some(Jdk::Period(own)) => Ok(of_period(*own, name).filter(|_| arguments.is_empty())),
        _ => Ok(None),
    }
}

fn of_duration(own: i128, name: &str, arguments: &[Value]) -> Found {
    let count = |title: &str| Some((own / duration_in(title, &Int(1))?) as i64);
    let other = |title: &str, amount: &Value| match amount.jdk() {
        Some(Jdk::Duration(other)) => Some(other.as_nanos()),
        _ => duration_in(if title.is_empty() { "Seconds" } else { title }, amount),
    };
    let result = match (name, arguments) {
        ("isZero", []) => return Ok(Some((own == 0).into())),
        ("isNegative", []) => return Ok(Some((own < 0).into())),
        ("getSeconds" | "toSeconds", []) => return Ok(Some((own.div_euclid(1_000_000_000) as i64).into())),
        ("toHoursPart", []) => return Ok(count("Hours").map(|hours| Int((hours % 24) as i32))),
        ("toMinutesPart", []) => return Ok(count("Minutes").map(|minutes| Int((minutes % 60) as i32))),
        ("toSecondsPart", []) => return Ok(count("Seconds").map(|seconds| Int((seconds % 60) as i32))),
        (_, []) if name.starts_with("to") => return Ok(count(&name[2..]).map(Value::Long)),
        ("abs", []) => Some(own.abs()),
        ("negated" | "negative", []) => Some(-own),
        ("multipliedBy" | "multiply", [factor]) => own.checked_mul(arithmetic::long(factor).into()),
        ("dividedBy" | "div", [divisor]) if divisor.is_number() => Some(
            own.checked_div(arithmetic::long(divisor).into()).ok_or_else(|| Error::arithmetic("division by zero"))?,
        ),
        (_, [amount]) if name.starts_with("plus") => other(&name[4..], amount).map(|other| own + other),
        (_, [amount]) if name.starts_with("minus") => other(&name[5..], amount).map(|other| own - other),
        _ => None,
    };
    result.map(duration).transpose()
}

fn of_period(Period { years, months, days }: Period, getter: &str) -> Option<Value> {
    Some(match getter {
        "getYears" => Int(years as i32),
        "getMonths" => Int(months as i32),
        "getDays" => Int(days as i32),
        "toTotalMonths" => (years * 12 + months).into(),
        "isZero" => ([years, months, days] == [0; 3]).into(),
        "isNegative" => (years.min(months).min(days) < 0).into(),
        _ => return None,
    })
}
