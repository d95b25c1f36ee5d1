//! Groovy's `==`, `<`, `<=>`, `===` and `in`.

use std::cmp::Ordering;

use greenroom_values::Plain;
use greenroom_values::strings::pattern::Pattern;
use greenroom_values::strings::utf16;

use super::arithmetic;
use crate::eval::Interpreter;
use crate::library::ranges::Span;
use crate::{Error, Result, Value, budget};

/// Numbers are equal across types, and so are the collections that hold them.
pub(crate) fn equal(left: &Value, right: &Value) -> bool {
    equal_at(left, right, 0)
}

fn equal_at(left: &Value, right: &Value, depth: usize) -> bool {
    let inner = |left: &Value, right: &Value| budget::may_descend(depth) && equal_at(left, right, depth + 1);
    match (left, right) {
        (Value::Set(left), Value::Set(right)) => same_members(&left.to_vec(), &right.to_vec(), inner),
        (Value::Set(_), _) | (_, Value::Set(_)) => false,
        (Value::Map(left), Value::Map(right)) => {
            same_members(&left.entries(), &right.entries(), |a, b| a.0 == b.0 && inner(&a.1, &b.1))
        }
        (Value::Null, _) | (_, Value::Null) => left == right,
        _ => match left.items().zip(right.items()) {
            Some((left, right)) => pairwise(&left, &right, inner),
            None => difference(left, right).map_or_else(|| left == right, |difference| difference == 0),
        },
    }
}

fn pairwise<T>(left: &[T], right: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same(left, right))
}

/// Each search starts at the item's own position, which makes the usual case, the same order, linear.
fn same_members<T>(left: &[T], right: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    let is_member =
        |(index, item): (usize, &T)| right[index..].iter().chain(&right[..index]).any(|other| same(item, other));
    left.len() == right.len() && left.iter().enumerate().all(is_member)
}

pub(crate) fn compare(left: &Value, right: &Value) -> Result<Ordering> {
    compare_to(left, right).map(|difference| difference.cmp(&0))
}

/// What Java's `compareTo` returns, which for text, dates and enums is a distance and not just a sign.
pub(crate) fn compare_to(left: &Value, right: &Value) -> Result<i32> {
    difference(left, right).ok_or_else(|| {
        Error::illegal_argument(format!("cannot compare a {} with a {}", left.type_name(), right.type_name()))
    })
}

pub(super) fn difference(left: &Value, right: &Value) -> Option<i32> {
    if let Some((left, right)) = left.as_str().zip(right.as_str()) {
        return Some(text_difference(left, right));
    }
    let order = match (left, right) {
        (Value::Null, _) | (_, Value::Null) => right.is_null().cmp(&left.is_null()),
        (Value::Bool(left), Value::Bool(right)) => left.cmp(right),
        (Value::Enum(a), Value::Enum(b)) if a.class == b.class => return Some(a.ordinal as i32 - b.ordinal as i32),
        _ if left.is_number() && right.is_number() => arithmetic::compare(left, right),
        _ => match as_number(left).zip(as_number(right)) {
            Some((left, right)) => arithmetic::compare(&left, &right),
            None if left.class_name() == right.class_name() => {
                return greenroom_values::compare(&Plain, left, right).ok();
            }
            None => return None,
        },
    };
    Some(order as i32)
}

/// Beside a number, a single character counts as its code.
fn as_number(value: &Value) -> Option<Value> {
    match (value.as_str(), value) {
        (Some(text), _) => text.parse::<char>().ok().map(|character| Value::Int(character as i32)),
        (_, Value::Char(unit)) => Some(Value::Int(i32::from(*unit))),
        _ => value.is_number().then(|| value.clone()),
    }
}

pub(crate) fn text_difference(left: &str, right: &str) -> i32 {
    budget::work(left.len().min(right.len()));
    utf16::difference(left, right)
}

/// Whether both are one object. For equal text and numbers that depends on the JVM's caches.
pub(crate) fn identical(left: &Value, right: &Value) -> Result<bool> {
    match (left, right) {
        _ if left.address().is_some() => Ok(left.is(right)),
        _ if left != right => Ok(false),
        (Value::Null | Value::Bool(_) | Value::Enum(_) | Value::Class(_), _) => Ok(true),
        (Value::Int(-128..=127) | Value::Long(-128..=127), _) => Ok(true),
        (Value::Str(left), Value::Str(right)) if std::sync::Arc::ptr_eq(left, right) => Ok(true),
        _ => Err(Error::lacking(format_args!(
            "telling two equal {} objects apart; `==` compares them",
            left.type_name()
        ))),
    }
}

/// `candidate in case`, a `switch`'s cases, and `grep`.
pub(crate) fn is_case(cx: &mut Interpreter, case: &Value, candidate: &Value) -> Result<bool> {
    Ok(match (case, case.downcast::<Span>()) {
        (Value::List(list), _) => list.to_vec().contains(candidate),
        (Value::Set(set), _) => set.has(cx.run, candidate)?,
        (Value::Map(map), _) => map.get(candidate.clone()).is_some_and(|value| value.is_truthy()),
        (Value::Class(class), _) => cx.is_instance(candidate, class),
        (Value::Closure(closure), _) => cx.accepts(closure, candidate)?,
        (Value::Str(text) | Value::GString(text), _) => !candidate.is_null() && **text == cx.text(candidate)?,
        (_, Some(range)) => range.contains(candidate)?,
        _ if let Some(pattern) = case.data::<Pattern>() => {
            !candidate.is_null() && pattern.matches(&cx.text(candidate)?)?
        }
        _ if case.is_number() && candidate.is_number() => equal(case, candidate),
        _ => case == candidate,
    })
}
