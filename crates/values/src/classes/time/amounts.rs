//! `Duration` and `Period`.

use super::civil::{DAY, HOUR, MINUTE, SECOND};
use super::fields::Field;
use super::moment::{Moment, nanos_hash};
use super::units::{DAYS, HOURS, MILLIS, MINUTES, MONTHS, NANOS, SECONDS, Unit, YEARS, to_long};
use super::unsupported;
use crate::classes::text::pattern::Pattern;
use crate::classes::text::{chars, same_data};
use crate::{Builder, Call, Decimal, Error, Result, Value};

/// In nanoseconds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Duration(pub i128);

/// Years, months and days.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Period([i32; 3]);

const PERIOD_UNITS: [Unit; 3] = [YEARS, MONTHS, DAYS];

impl From<Duration> for Value {
    fn from(duration: Duration) -> Self {
        Self::native("java.time.Duration", duration)
    }
}

impl From<Period> for Value {
    fn from(period: Period) -> Self {
        Self::native("java.time.Period", period)
    }
}

/// A moment plus `times` an amount.
pub(super) fn add(moment: &Moment, amount: &Value, times: i128) -> Result<Moment> {
    if let Some(Duration(nanos)) = amount.data().as_deref().copied() {
        if nanos.abs() >= SECOND.into() {
            SECONDS.check(moment)?;
        }
        return if nanos == 0 { Ok(moment.clone()) } else { NANOS.add(moment, nanos * times) };
    }
    let period =
        amount.data::<Period>().ok_or_else(|| Error::class_cast(amount, "java.time.temporal.TemporalAmount"))?;
    let [years, months, days] = period.0.map(i128::from);
    let steps = [if months == 0 { (YEARS, years) } else { (MONTHS, years * 12 + months) }, (DAYS, days)];
    steps
        .into_iter()
        .filter(|(_, count)| *count != 0)
        .try_fold(moment.clone(), |moment, (unit, count)| unit.add(&moment, count * times))
}

pub(super) fn temporal_amount(class: Builder) -> Builder {
    class
        .interface()
        .requires("long get(TemporalUnit)")
        .method("Temporal addTo(Temporal)", |call| add(&Moment::argument(call, 0)?, call.this, 1))
        .method("Temporal subtractFrom(Temporal)", |call| add(&Moment::argument(call, 0)?, call.this, -1))
}

fn lasting(nanos: i128) -> Result<Duration> {
    to_long(nanos.div_euclid(SECOND.into())).map(|_| Duration(nanos))
}

fn nanos(call: &Call) -> Result<i128> {
    Ok(call.this_data::<Duration>()?.0)
}

fn long(call: &Call, index: usize) -> Result<i128> {
    call.long(index).map(i128::from)
}

/// The arguments as nanoseconds: a duration, or a count and a unit.
fn operand(call: &Call) -> Result<i128> {
    if !call.has(1) {
        return Ok(call.data::<Duration>(0)?.0);
    }
    match Unit::of(call.value(1))?.size() {
        size if size > DAY.into() => Err(unsupported("Unit must not have an estimated duration")),
        size => Ok(long(call, 0)? * size),
    }
}

fn designated(parts: [(String, char); 3], zero: &str) -> String {
    let text: String =
        parts.iter().filter(|(count, _)| count != "0").map(|(count, unit)| format!("{count}{unit}")).collect();
    if text.is_empty() { zero.to_owned() } else { text }
}

/// The four signed numbers of an ISO 8601 amount that `pattern` captures.
fn parse(call: &Call, pattern: &str) -> Result<[Decimal; 4]> {
    let text = chars(call, 0)?.replace(',', ".");
    let refusal = || {
        Error::throws(
            "DateTimeParseException",
            format!("Text cannot be parsed to a {}", &call.method.owner["java.time.".len()..]),
        )
    };
    let pattern = format!(r"(?i)^[-+]?P{}(?<![PT])\z", pattern.replace('#', r"[-+]?\d{1,18}"));
    let groups = Pattern::new(&pattern, 0)?.find(&text, 1)?.pop().ok_or_else(refusal)?;
    let number = |group: usize| {
        groups.0[group].clone().and_then(|range| text[range].parse::<Decimal>().ok()).unwrap_or_default()
    };
    Ok([1, 2, 3, 4].map(number).map(|number| if text.starts_with('-') { -&number } else { number }))
}

pub(super) fn duration(mut class: Builder) -> Builder {
    for (unit, cycle) in [(DAYS, 0), (HOURS, 24), (MINUTES, 60), (SECONDS, 60), (MILLIS, 1000), (NANOS, SECOND)] {
        let (title, size) = (unit.title, unit.size());
        // From seconds up, Java counts from the whole seconds, which it rounds down.
        let count = move |call: &Call| {
            nanos(call)
                .map(|nanos| if size < SECOND.into() { nanos } else { nanos - nanos.rem_euclid(SECOND.into()) } / size)
        };
        class = class
            .closure(
                &format!("static Duration of{title}(long)"),
                move |call| Ok(lasting(long(call, 0)? * size)?.into()),
            )
            .closure(&format!("Duration plus{title}(long)"), move |call| {
                Ok(lasting(nanos(call)? + long(call, 0)? * size)?.into())
            })
            .closure(&format!("Duration minus{title}(long)"), move |call| {
                Ok(lasting(nanos(call)? - long(call, 0)? * size)?.into())
            })
            .closure(&format!("long to{title}()"), move |call| Ok(to_long(count(call)?)?.into()));
        class = match cycle {
            0 => class.closure("long toDaysPart()", move |call| Ok(to_long(count(call)?)?.into())),
            1000.. => class.closure(&format!("int to{title}Part()"), move |call| {
                Ok(Value::Int((nanos(call)?.rem_euclid(SECOND.into()) / size) as i32))
            }),
            _ => class.closure(&format!("int to{title}Part()"), move |call| {
                Ok(Value::Int((count(call)? % i128::from(cycle)) as i32))
            }),
        };
    }
    class
        .extends("TemporalAmount, Comparable<Duration>")
        .constant("Duration ZERO", || Duration(0))
        .method("static Duration of(long, TemporalUnit)", |call| lasting(operand(call)?))
        .method("static Duration ofSeconds(long, long)", |call| {
            lasting(long(call, 0)? * i128::from(SECOND) + long(call, 1)?)
        })
        .method("static Duration between(Temporal, Temporal)", |call| {
            let start = Moment::argument(call, 0)?;
            SECONDS.between(&start, call.value(1))?;
            lasting(NANOS.between(&start, call.value(1))?)
        })
        .method("static Duration parse(CharSequence)", |call| {
            let parts = parse(call, r"(?:(#)D)?(?:T(?:(#)H)?(?:(#)M)?(?:(#(?:\.\d{0,9})?)S)?)?")?;
            let in_nanos =
                |(count, size): (&Decimal, i64)| i128::try_from((count * &size.into()).truncated()).unwrap_or(0);
            lasting(parts.iter().zip([DAY, HOUR, MINUTE, SECOND]).map(in_nanos).sum())
        })
        .methods(&["Duration plus(Duration)", "Duration plus(long, TemporalUnit)"], |call| {
            lasting(nanos(call)? + operand(call)?)
        })
        .methods(&["Duration minus(Duration)", "Duration minus(long, TemporalUnit)"], |call| {
            lasting(nanos(call)? - operand(call)?)
        })
        .method("Duration multipliedBy(long)", |call| lasting(nanos(call)?.saturating_mul(long(call, 0)?)))
        .method("Duration dividedBy(long)", |call| {
            lasting(nanos(call)?.checked_div(long(call, 0)?).ok_or_else(|| Error::arithmetic("Cannot divide by zero"))?)
        })
        .method("long dividedBy(Duration)", |call| {
            to_long(nanos(call)?.checked_div(operand(call)?).ok_or_else(|| Error::arithmetic("Division by zero"))?)
        })
        .method("Duration negated()", |call| lasting(-nanos(call)?))
        .method("Duration abs()", |call| lasting(nanos(call)?.abs()))
        .method("Duration withNanos(int)", |call| {
            lasting(
                nanos(call)? - nanos(call)?.rem_euclid(SECOND.into())
                    + i128::from(Field::NanoOfSecond.check(call.long(0)?)?),
            )
        })
        .method("Duration truncatedTo(TemporalUnit)", |call| {
            lasting(nanos(call)? - nanos(call)? % i128::from(Unit::of(call.value(0))?.for_truncation()?))
        })
        .method("long getSeconds()", |call| to_long(nanos(call)?.div_euclid(SECOND.into())))
        .method("int getNano()", |call| Ok(nanos(call)?.rem_euclid(SECOND.into()) as i32))
        .method("long get(TemporalUnit)", |call| match Unit::of(call.value(0))? {
            SECONDS => to_long(nanos(call)?.div_euclid(SECOND.into())),
            NANOS => to_long(nanos(call)?.rem_euclid(SECOND.into())),
            unit => Err(unit.refusal()),
        })
        .method("boolean isZero()", |call| Ok(nanos(call)? == 0))
        .method("boolean isNegative()", |call| Ok(nanos(call)? < 0))
        .method("boolean isPositive()", |call| Ok(nanos(call)? > 0))
        .method("int compareTo(Duration)", |call| Ok(nanos(call)?.cmp(&operand(call)?) as i32))
        .method("boolean equals(Object)", same_data::<Duration>)
        .method("int hashCode()", |call| nanos(call).map(nanos_hash))
        .method("String toString()", |call| {
            let (nanos, minute) = (nanos(call)?, i128::from(MINUTE));
            let seconds = Decimal::new(nanos % minute, 9).strip_trailing_zeros().to_plain_string();
            let parts =
                [((nanos / minute / 60).to_string(), 'H'), ((nanos / minute % 60).to_string(), 'M'), (seconds, 'S')];
            Ok(format!("PT{}", designated(parts, "0S")))
        })
}

fn period_of(parts: [i128; 3]) -> Result<Period> {
    if parts.iter().any(|part| i32::try_from(*part).is_err()) {
        return Err(Error::arithmetic("integer overflow"));
    }
    Ok(Period(parts.map(|part| part as i32)))
}

fn parts(call: &Call) -> Result<[i128; 3]> {
    Ok(call.this_data::<Period>()?.0.map(i128::from))
}

pub(super) fn period_between(start: &Value, end: &Value) -> Result<Period> {
    let start = Moment::of(start)?;
    let months = MONTHS.between(&start, end)?;
    let end = Moment::of(end)?;
    let days = end.read(Field::DayOfMonth) - start.read(Field::DayOfMonth);
    // Going back, the days come from the lengths of the last month; going forward, from the date reached.
    let days = match end.day < start.day {
        true if days > 0 => days - end.limits(Field::DayOfMonth)?.2,
        false if days < 0 => end.day - MONTHS.add(&start, months)?.day,
        _ => days,
    };
    period_of([months / 12, months % 12, days.into()])
}

fn combine(call: &Call, sign: i128) -> Result<Period> {
    let (own, other) = (parts(call)?, call.data::<Period>(0)?.0);
    period_of([0, 1, 2].map(|at| own[at] + sign * i128::from(other[at])))
}

pub(super) fn period(mut class: Builder) -> Builder {
    for (at, Unit { title, .. }) in PERIOD_UNITS.into_iter().enumerate() {
        // The part becomes `kept` times itself, plus `added` times the argument.
        let change = move |kept: i128, added: i128| {
            move |call: &Call| {
                let mut parts = if call.method.is_static { [0; 3] } else { parts(call)? };
                parts[at] = parts[at] * kept + long(call, 0)? * added;
                Ok(period_of(parts)?.into())
            }
        };
        class = class
            .closure(&format!("static Period of{title}(int)"), change(0, 1))
            .closure(&format!("Period with{title}(int)"), change(0, 1))
            .closure(&format!("Period plus{title}(long)"), change(1, 1))
            .closure(&format!("Period minus{title}(long)"), change(1, -1))
            .closure(&format!("int get{title}()"), move |call| Ok(Value::Int(parts(call)?[at] as i32)));
    }
    class
        .extends("TemporalAmount")
        .constant("Period ZERO", || Period([0; 3]))
        .method("static Period of(int, int, int)", |call| Ok(Period([call.int(0)?, call.int(1)?, call.int(2)?])))
        .method("static Period ofWeeks(int)", |call| period_of([0, 0, long(call, 0)? * 7]))
        .method("static Period between(LocalDate, LocalDate)", |call| period_between(call.value(0), call.value(1)))
        .method("static Period parse(CharSequence)", |call| {
            let counts = parse(call, "(?:(#)Y)?(?:(#)M)?(?:(#)W)?(?:(#)D)?")?;
            let [years, months, weeks, days] = counts.map(|count| i128::from(count.to_i64().unwrap_or(0)));
            period_of([years, months, weeks * 7 + days])
        })
        .method("Period plus(TemporalAmount)", |call| combine(call, 1))
        .method("Period minus(TemporalAmount)", |call| combine(call, -1))
        .method("Period multipliedBy(int)", |call| {
            long(call, 0).and_then(|factor| period_of(parts(call)?.map(|part| part * factor)))
        })
        .method("Period negated()", |call| period_of(parts(call)?.map(|part| -part)))
        .method("Period normalized()", |call| {
            let [years, months, days] = parts(call)?;
            period_of([(years * 12 + months) / 12, (years * 12 + months) % 12, days])
        })
        .method("long toTotalMonths()", |call| parts(call).and_then(|[years, months, _]| to_long(years * 12 + months)))
        .method("long get(TemporalUnit)", |call| {
            let unit = Unit::of(call.value(0))?;
            to_long(parts(call)?[PERIOD_UNITS.iter().position(|known| *known == unit).ok_or_else(|| unit.refusal())?])
        })
        .method("boolean isZero()", |call| Ok(parts(call)? == [0; 3]))
        .method("boolean isNegative()", |call| Ok(parts(call)?.iter().any(|part| *part < 0)))
        .method("boolean equals(Object)", same_data::<Period>)
        .method("int hashCode()", |call| {
            let [years, months, days] = call.this_data::<Period>()?.0;
            Ok(years.wrapping_add(months.rotate_left(8)).wrapping_add(days.rotate_left(16)))
        })
        .method("String toString()", |call| {
            let [years, months, days] = parts(call)?.map(|part| part.to_string());
            Ok(format!("P{}", designated([(years, 'Y'), (months, 'M'), (days, 'D')], "0D")))
        })
}
