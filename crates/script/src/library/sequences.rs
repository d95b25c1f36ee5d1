//! What Groovy adds to lists, sets and ranges that takes no closure and changes nothing.

use greenroom_values::{ListKind, Runtime};

use super::iteration::{self, similar};
use super::{Found, arithmetic, comparison, mutation, natives};
use crate::Value::Int;
use crate::eval::Interpreter;
use crate::{Error, List, Result, Value, budget};

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    // An array has none of a list's methods of its own.
    if let Value::List(list) = target
        && list.element().is_some()
        && matches!(name, "size" | "stream")
    {
        return natives::call(cx, &list.with_kind(ListKind::Fixed).into(), name, arguments);
    }
    // These must not cost a copy of the items.
    if matches!(name, "size" | "isEmpty" | "add" | "set" | "get" | "remove")
        || (name == "contains" && matches!(target, Value::Set(_)))
    {
        return Ok(None);
    }
    let items = iteration::items(cx, target)?;
    let groups = [inspect, part, combine, rearrange];
    groups.iter().find_map(|group| group(cx, target, &items, name, arguments).transpose()).transpose()
}

fn empty(method: &str) -> Error {
    Error::throws("NoSuchElementException", format!("cannot call `{method}` on an empty list"))
}

fn loosely_in(items: &[Value], item: &Value) -> Result<bool> {
    budget::work(4 * items.len());
    budget::step().map(|()| items.iter().any(|other| comparison::equal(item, other)))
}

/// The items that are in `others`, or those that are not.
fn sift(items: &[Value], others: &[Value], keep_found: bool) -> Result<Vec<Value>> {
    items
        .iter()
        .map(|item| Ok((loosely_in(others, item)? == keep_found).then(|| item.clone())))
        .filter_map(Result::transpose)
        .collect()
}

fn inspect(cx: &mut Interpreter, target: &Value, items: &[Value], name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (name, arguments) {
        ("contains", [item]) if target.type_name().ends_with("[]") => loosely_in(items, item)?.into(),
        ("containsAll", _) => cx.run.call(&Value::list(items.to_vec()), name, &[mutation::listed(name, arguments)?])?,
        ("first" | "head", []) => items.first().ok_or_else(|| empty(name))?.clone(),
        ("last", []) => items.last().ok_or_else(|| empty(name))?.clone(),
        ("disjoint", [other]) if !other.is_null() => {
            sift(items, &iteration::items(cx, other)?, true)?.is_empty().into()
        }
        ("equals", [other]) => comparison::equal(target, other).into(),
        ("join", [] | [_]) => {
            let separator = arguments.first().and_then(Value::as_str).unwrap_or_default();
            budget::afford(items.len(), separator.len())?;
            items.iter().map(|item| cx.text(item)).collect::<Result<Vec<_>>>()?.join(separator).into()
        }
        ("toListString", []) => cx.text(&Value::list(items.to_vec()))?.into(),
        ("getIndices", []) => super::ranges::create(cx, &Int(0), &Value::size(items.len()), false, true)?,
        _ => return Ok(None),
    }))
}

fn part(_: &mut Interpreter, target: &Value, items: &[Value], name: &str, arguments: &[Value]) -> Found {
    let length = items.len();
    let count =
        arguments.first().map_or(0, |count| usize::try_from(count.as_i64().unwrap_or(0)).unwrap_or(0).min(length));
    let positions = match (name, arguments) {
        ("take", [_]) => 0..count,
        ("drop", [_]) => count..length,
        ("takeRight", [_]) => length - count..length,
        ("dropRight", [_]) => 0..length - count,
        ("tail" | "init", []) if length == 0 => return Err(empty(name)),
        ("tail", []) => 1..length,
        ("init", []) => 0..length - 1,
        _ => return Ok(None),
    };
    Ok(Some(same_kind(target, items[positions].to_vec())))
}

/// As [`similar`], for the methods that give an array for an array.
fn same_kind(source: &Value, items: Vec<Value>) -> Value {
    match source {
        Value::List(list) if let Some(element) = list.element() => Value::array(element, items),
        _ => similar(source, items),
    }
}

fn combine(cx: &mut Interpreter, target: &Value, items: &[Value], name: &str, arguments: &[Value]) -> Found {
    let [other] = arguments else { return Ok(None) };
    let others = || other.items().unwrap_or_else(|| vec![other.clone()]);
    Ok(Some(match name {
        "plus" => same_kind(target, [items, &others()].concat()),
        "minus" => same_kind(target, sift(items, &others(), false)?),
        "intersect" if other.is_null() => return Err(Error::null_pointer("cannot call `intersect` with null")),
        "intersect" => similar(target, sift(&iteration::items(cx, other)?, items, true)?),
        "multiply" if other.is_number() => {
            let times = usize::try_from(arithmetic::int(other))
                .map_err(|_| Error::illegal_argument("a list cannot be repeated a negative number of times"))?;
            budget::afford(times.saturating_mul(items.len()), size_of::<Value>())?;
            similar(target, items.iter().cycle().take(times * items.len()).cloned().collect())
        }
        _ => return Ok(None),
    }))
}

fn rearrange(_: &mut Interpreter, target: &Value, items: &[Value], name: &str, arguments: &[Value]) -> Found {
    let all = || items.iter().cloned();
    let numbered = || (arguments.first().map_or(0, arithmetic::long)..).map(|index| Int(index as i32)).zip(all());
    Ok(Some(match (name, arguments) {
        ("toList" | "asList", []) => Value::list(all()),
        ("asImmutable" | "asUnmodifiable", []) if matches!(target, Value::List(_)) => {
            List::new(ListKind::Unmodifiable, all()).into()
        }
        ("reverse" | "asReversed", [] | [Value::Bool(false)]) => same_kind(target, all().rev().collect()),
        ("flatten", []) => {
            let mut flat = Vec::new();
            flatten(items, &mut flat, 0)?;
            similar(target, flat)
        }
        ("withIndex", [] | [_]) => Value::list(numbered().map(|(index, item)| Value::list([item, index]))),
        ("indexed", [] | [_]) => Value::map(numbered()),
        ("collate", [Int(size @ 1..)]) => {
            Value::list(items.chunks(*size as usize).map(|chunk| Value::list(chunk.to_vec())))
        }
        ("collate", [Int(size @ 1..), Value::Bool(false)]) => {
            Value::list(items.chunks_exact(*size as usize).map(|chunk| Value::list(chunk.to_vec())))
        }
        ("transpose", []) => {
            let Some(rows) = items.iter().map(Value::items).collect::<Option<Vec<_>>>() else { return Ok(None) };
            let width = rows.iter().map(Vec::len).min().unwrap_or(0);
            Value::list((0..width).map(|column| Value::list(rows.iter().map(|row| row[column].clone()))))
        }
        _ => return Ok(None),
    }))
}

fn flatten(items: &[Value], into: &mut Vec<Value>, depth: usize) -> Result<()> {
    if depth >= budget::MAX_NESTING {
        return Err(budget::too_nested());
    }
    for item in items {
        budget::step()?;
        match item.items() {
            Some(inner) => flatten(&inner, into, depth + 1)?,
            None => into.push(item.clone()),
        }
    }
    Ok(())
}
