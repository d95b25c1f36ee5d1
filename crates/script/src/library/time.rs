//! What Groovy adds to `java.time`: operators, and patterns given as text.

use greenroom_values::Runtime;

use super::{Found, arithmetic};
use crate::eval::Interpreter;
use crate::{Result, Value};

pub(super) fn is_time(class: &str) -> bool {
    class.starts_with("java.time.")
}

/// What a bare number counts, as the end of a method such as `plusDays`.
fn natural_unit(class: &str) -> Option<&'static str> {
    match class {
        "LocalDate" | "Period" => Some("Days"),
        "YearMonth" => Some("Months"),
        "Year" => Some("Years"),
        "LocalTime" | "LocalDateTime" | "ZonedDateTime" | "OffsetDateTime" | "Instant" | "Duration" => Some("Seconds"),
        _ => None,
    }
}

fn formatter(cx: &Interpreter, pattern: &Value) -> Result<Value> {
    cx.run.call_static("java.time.format.DateTimeFormatter", "ofPattern", std::slice::from_ref(pattern))
}

fn chrono_unit(cx: &Interpreter, title: &str) -> Result<Value> {
    cx.run.call_static("java.time.temporal.ChronoUnit", "valueOf", &[title.to_uppercase().into()])
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let class = target.type_name();
    let own = |name: &str, arguments: &[Value]| cx.run.call(target, name, arguments);
    let long = |number: &Value| [Value::Long(arithmetic::long(number))];
    let result = match (name, arguments, natural_unit(&class)) {
        ("plus" | "minus", [count], Some(unit)) if count.is_number() => own(&format!("{name}{unit}"), &long(count)),
        ("next", [], Some(unit)) => own(&format!("plus{unit}"), &[1.into()]),
        ("previous", [], Some(unit)) => own(&format!("minus{unit}"), &[1.into()]),
        ("minus", [earlier], Some(unit)) if cx.run.is_instance(earlier, "java.time.temporal.Temporal") => {
            cx.run.call(earlier, "until", &[target.clone(), chrono_unit(cx, unit)?])
        }
        ("rightShift", [_], _) if class == "LocalDate" => own("until", arguments),
        ("rightShift", [end], Some("Seconds")) => {
            cx.run.call_static("java.time.Duration", "between", &[target.clone(), end.clone()])
        }
        ("leftShift", [Value::Time(_)], _) if class == "LocalDate" => own("atTime", arguments),
        ("leftShift", [Value::Date(_)], _) if class == "LocalTime" => own("atDate", arguments),
        ("multiply", [factor], _) => own("multipliedBy", std::slice::from_ref(factor)),
        ("div", [divisor], _) if divisor.is_number() => own("dividedBy", &long(divisor)),
        ("negative", [], _) => own("negated", &[]),
        ("clearTime", [], _) => own("truncatedTo", &[chrono_unit(cx, "Days")?]),
        ("format", [pattern], _) if pattern.as_str().is_some() => own("format", &[formatter(cx, pattern)?]),
        ("isWeekend" | "isWeekday", [], _) => {
            return Ok(target.as_enum().map(|day| ((day.ordinal >= 5) == (name == "isWeekend")).into()));
        }
        _ => return Ok(None),
    };
    result.map(Some)
}

/// `LocalDate.parse(text, pattern)`.
pub(super) fn of_class(cx: &Interpreter, class: &str, name: &str, arguments: &[Value]) -> Found {
    match (name, arguments) {
        ("parse", [text, pattern]) if pattern.as_str().is_some() => {
            cx.run.call_static(class, name, &[text.clone(), formatter(cx, pattern)?]).map(Some)
        }
        _ => Ok(None),
    }
}
