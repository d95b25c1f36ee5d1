//! Where Jakarta EL differs from Groovy: it coerces freely, computes in Long and Double, and reads null as zero.

use std::cmp::Ordering;

use super::Interpreter;
use crate::library::{self, arithmetic, casts, comparison};
use crate::syntax::Binary;
use crate::{Decimal, Error, Result, Rounding, Value};

fn cannot_convert(value: &Value, class: &str) -> Error {
    Error::throws("ELException", format!("cannot convert a {} to {class}", value.type_name()))
}

pub(super) fn truth(value: &Value) -> Result<bool> {
    match value {
        Value::Null => Ok(false),
        Value::Bool(truth) => Ok(*truth),
        _ => {
            value.as_str().map(|text| text.eq_ignore_ascii_case("true")).ok_or_else(|| cannot_convert(value, "Boolean"))
        }
    }
}

pub(super) fn is_empty(value: &Value) -> bool {
    !value.is_truthy() && !value.is_number() && !matches!(value, Value::Bool(_))
}

/// A Long as the `int` that a subscript or a parameter wants.
pub(super) fn narrowed(value: &Value) -> Value {
    match value {
        Value::Long(number) => i32::try_from(*number).map_or(Value::Long(*number), Value::Int),
        other => other.clone(),
    }
}

pub(super) fn invoke(interpreter: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
    let narrow: Vec<_> = arguments.iter().map(narrowed).collect();
    let needs_narrowing = !library::exists(target, name, arguments) && library::exists(target, name, &narrow);
    interpreter.invoke(target, name, if needs_narrowing { &narrow } else { arguments })
}

fn number(value: &Value) -> Result<Value> {
    let parsed = match (value, value.as_str()) {
        (Value::Null, _) | (_, Some("")) => Some(Value::Long(0)),
        (Value::Int(number), _) => Some(Value::Long(i64::from(*number))),
        (_, Some(text)) => text.parse().map(Value::Long).or_else(|_| text.parse().map(Value::Double)).ok(),
        _ => value.is_number().then(|| value.clone()),
    };
    parsed.ok_or_else(|| cannot_convert(value, "a number"))
}

/// Both as decimals if either is one; otherwise as they are, for the usual promotion.
fn numbers(left: &Value, right: &Value) -> Result<(Value, Value)> {
    let has_decimal = matches!(left, Value::Decimal(_)) || matches!(right, Value::Decimal(_));
    let coerce = |value| {
        number(value)
            .map(|number| if has_decimal { number.to_decimal().map_or(number, Value::Decimal) } else { number })
    };
    Ok((coerce(left)?, coerce(right)?))
}

pub(super) fn binary(interpreter: &mut Interpreter, operator: Binary, left: &Value, right: &Value) -> Result<Value> {
    let ordered = |holds: fn(Ordering) -> bool| Ok(order(left, right)?.is_some_and(holds).into());
    match operator {
        Binary::Concatenate => Ok((text(interpreter, left)? + &text(interpreter, right)?).into()),
        Binary::Equal => equal(interpreter, left, right).map(Value::Bool),
        Binary::NotEqual => equal(interpreter, left, right).map(|same| (!same).into()),
        Binary::Less => ordered(Ordering::is_lt),
        Binary::LessOrEqual => ordered(Ordering::is_le),
        Binary::Greater => ordered(Ordering::is_gt),
        Binary::GreaterOrEqual => ordered(Ordering::is_ge),
        _ if left.is_null() && right.is_null() => Ok(Value::Long(0)),
        Binary::Divide => match numbers(left, right)? {
            (Value::Decimal(left), Value::Decimal(right)) => divide(&left, &right),
            (left, right) => Ok(Value::Double(arithmetic::double(&left) / arithmetic::double(&right))),
        },
        _ => numbers(left, right).and_then(|(left, right)| arithmetic::apply(operator, &left, &right)),
    }
}

fn divide(left: &Decimal, right: &Decimal) -> Result<Value> {
    left.divide(right, left.scale(), Rounding::HalfUp).map(Value::Decimal).ok_or_else(arithmetic::division_by_zero)
}

fn text(interpreter: &Interpreter, value: &Value) -> Result<String> {
    if value.is_null() { Ok(String::new()) } else { interpreter.text(value) }
}

fn equal(interpreter: &Interpreter, left: &Value, right: &Value) -> Result<bool> {
    let either = |test: fn(&Value) -> bool| test(left) || test(right);
    if either(Value::is_null) {
        Ok(left == right)
    } else if either(Value::is_number) {
        numbers(left, right).map(|(left, right)| comparison::equal(&left, &right))
    } else if either(|value| matches!(value, Value::Bool(_))) {
        Ok(truth(left)? == truth(right)?)
    } else if either(|value| value.as_str().is_some()) {
        Ok(interpreter.text(left)? == interpreter.text(right)?)
    } else {
        Ok(left == right)
    }
}

/// Null is in no order with anything else.
fn order(left: &Value, right: &Value) -> Result<Option<Ordering>> {
    if left.is_null() != right.is_null() {
        return Ok(None);
    }
    let (left, right) =
        if left.is_number() || right.is_number() { numbers(left, right)? } else { (left.clone(), right.clone()) };
    comparison::compare(&left, &right).map(Some)
}

/// The functions that an Axelor server adds.
pub(super) fn function(interpreter: &mut Interpreter, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
    Ok(Some(match (name, arguments) {
        ("str", [value]) => text(interpreter, value)?.into(),
        ("int", [Value::Null]) => Value::Null,
        ("int", [value]) => arithmetic::int(&number(value)?).into(),
        ("is", [value, Value::Class(class)]) => interpreter.is_instance(value, class).into(),
        ("as", [value, Value::Class(class)]) => casts::cast(interpreter, value.clone(), class, false)?,
        ("imp" | "T", [Value::Class(class)]) => class.clone().into(),
        ("imp" | "T", [Value::Str(class)]) => {
            interpreter.find_class(class).ok_or_else(|| Error::lacking(format_args!("the class `{class}`")))?.into()
        }
        ("fmt:text", [Value::Str(pattern), values @ ..]) => {
            greenroom_values::strings::format::format(interpreter.run, pattern, values)?.into()
        }
        _ => return Ok(None),
    }))
}
