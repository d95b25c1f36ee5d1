//! `sort`, `min`, `max` and `unique`. A closure of one parameter gives a key, and one of two compares.

use std::cmp::Ordering;

use greenroom_values::Runtime;

use super::{Found, arithmetic, comparison, iteration, mutation};
use crate::eval::Interpreter;
use crate::{Closure, Error, Result, Value, budget};

/// An item, after the key that it is compared by.
type Keyed = (Value, Value);

fn keyed(cx: &mut Interpreter, items: Vec<Value>, closure: Option<&Closure>) -> Result<Vec<Keyed>> {
    let key = closure.filter(|closure| closure.arity() != Some(2));
    items.into_iter().map(|item| Ok((iteration::mapped(cx, key, &item)?, item))).collect()
}

/// `None` where the keys have no order of their own.
fn order(cx: &mut Interpreter, closure: Option<&Closure>, left: &Keyed, right: &Keyed) -> Result<Option<Ordering>> {
    budget::step()?;
    let Some(comparator) = closure.filter(|closure| closure.arity() == Some(2)) else {
        return Ok(comparison::difference(&left.0, &right.0).map(|difference| difference.cmp(&0)));
    };
    match cx.call(comparator, &[left.0.clone(), right.0.clone()])? {
        result if result.is_number() => Ok(Some(arithmetic::int(&result).cmp(&0))),
        other => Err(Error::throws(
            "GroovyCastException",
            format!("a comparison must give a number, not {}", other.type_name()),
        )),
    }
}

pub(super) fn sorted(cx: &mut Interpreter, items: Vec<Value>, closure: Option<&Closure>) -> Result<Vec<Value>> {
    let keyed = keyed(cx, items, closure)?;
    let sorted = greenroom_values::sort(keyed, &mut |left, right| {
        // Groovy falls back on hash codes there, which no one can rely on.
        let no_order = || {
            Error::lacking(format_args!(
                "sorting a {} and a {}, which have no order",
                right.0.type_name(),
                left.0.type_name()
            ))
        };
        Ok(order(cx, closure, left, right)?.ok_or_else(no_order)? as i32)
    })?;
    Ok(sorted.into_iter().map(|(_, item)| item).collect())
}

pub(super) fn extreme(
    cx: &mut Interpreter,
    mut items: Vec<Value>,
    closure: Option<&Closure>,
    wanted: Ordering,
) -> Result<Value> {
    items.retain(|item| closure.is_some() || !item.is_null());
    let mut best: Option<Keyed> = None;
    for candidate in keyed(cx, items, closure)? {
        let beats = match &best {
            Some(best) => {
                order(cx, closure, &candidate, best)?.map_or_else(|| comparison::compare(&candidate.0, &best.0), Ok)?
                    == wanted
            }
            None => true,
        };
        if beats {
            best = Some(candidate);
        }
    }
    Ok(best.map(|(_, item)| item).into())
}

fn unique(cx: &mut Interpreter, items: Vec<Value>, closure: Option<&Closure>) -> Result<Vec<Value>> {
    let mut kept: Vec<Keyed> = Vec::new();
    for candidate in keyed(cx, items, closure)? {
        budget::work(kept.len());
        let is_known = if closure.is_some_and(|closure| closure.arity() == Some(2)) {
            let mut orders = kept.iter().map(|other| order(cx, closure, &candidate, other));
            orders.find(|order| !matches!(order, Ok(Some(Ordering::Less | Ordering::Greater)))).transpose()?.is_some()
        } else {
            budget::step().map(|()| kept.iter().any(|other| comparison::equal(&candidate.0, &other.0)))?
        };
        kept.extend((!is_known).then_some(candidate));
    }
    Ok(kept.into_iter().map(|(_, item)| item).collect())
}

pub(super) fn hash_set(cx: &Interpreter, items: Vec<Value>) -> Result<Value> {
    cx.run.construct("java.util.HashSet", &[Value::list(items)])
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    if !matches!(name, "sort" | "toSorted" | "unique" | "toUnique" | "min" | "max") {
        return Ok(None);
    }
    let (in_place, closure) = match arguments {
        [] => (true, None),
        [Value::Closure(closure)] => (true, Some(closure)),
        [Value::Bool(in_place)] => (*in_place, None),
        [Value::Bool(in_place), Value::Closure(closure)] => (*in_place, Some(closure)),
        _ => return Ok(None),
    };
    let items = iteration::items(cx, target)?;
    let result = match name {
        "min" => return extreme(cx, items, closure, Ordering::Less).map(Some),
        "max" => return extreme(cx, items, closure, Ordering::Greater).map(Some),
        "sort" | "toSorted" => sorted(cx, items, closure)?,
        _ => unique(cx, items, closure)?,
    };
    Ok(Some(match (name, target) {
        ("sort", Value::List(_)) | ("unique", _) if in_place => {
            mutation::refill(cx, target, result).map(|()| target.clone())?
        }
        ("sort" | "toSorted", _) => Value::list(result),
        _ => iteration::similar(target, result),
    }))
}
