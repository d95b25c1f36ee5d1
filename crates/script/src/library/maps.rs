//! What Groovy adds to maps. Those that only walk the entries are in `iteration`.

use std::cmp::Ordering;

use greenroom_values::Entry;

use super::iteration::{self, similar};
use super::{Found, comparison, ordering};
use crate::Value::{Closure, Int, Null};
use crate::eval::Interpreter;
use crate::{Error, Map, Result, Value};

pub(super) fn pair(entry: &Value) -> Option<(Value, Value)> {
    entry.downcast::<Entry>().map(|entry| (entry.key.clone(), entry.value()))
}

fn put_all(map: &Map, entries: impl IntoIterator<Item = (Value, Value)>) {
    for (key, value) in entries {
        map.insert(key, value);
    }
}

/// Adds what a closure of `collectEntries` gave: a map, an entry, or a key and a value in a list.
pub(super) fn add_entries(map: &Map, source: &Value) -> Result<()> {
    match (source, pair(source)) {
        (_, Some(entry)) => put_all(map, [entry]),
        (Value::Map(other), _) => put_all(map, other.entries()),
        (Value::List(list), _) => put_all(map, [(list.get(0).into(), list.get(1).into())]),
        _ => {
            return Err(Error::throws(
                "GroovyCastException",
                format!("a {} is not an entry of a map", source.type_name()),
            ));
        }
    }
    Ok(())
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let Value::Map(map) = target else { return Ok(None) };
    let groups = [read, change, derive];
    groups.iter().find_map(|group| group(cx, map, name, arguments).transpose()).transpose()
}

fn read(cx: &mut Interpreter, map: &Map, name: &str, arguments: &[Value]) -> Found {
    let target = Value::Map(map.clone());
    Ok(Some(match (name, arguments) {
        ("getAt", [key]) => map.lookup(cx.run, &key.clone().plain())?.into(),
        ("equals", [other]) => comparison::equal(&target, other).into(),
        ("toMapString", []) => cx.text(&target)?.into(),
        ("min" | "max", [Closure(closure)]) => {
            let wanted = if name == "min" { Ordering::Less } else { Ordering::Greater };
            ordering::extreme(cx, iteration::items(cx, &target)?, Some(closure), wanted)?
        }
        _ => return Ok(None),
    }))
}

fn change(cx: &mut Interpreter, map: &Map, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (name, arguments) {
        ("putAt", [key, value]) => map.put(cx.run, key.clone(), value.clone())?.into(),
        ("get", [key, default]) => match map.lookup(cx.run, key)? {
            Some(value) => value,
            None => map.put(cx.run, key.clone(), default.clone()).map(|_| default.clone())?,
        },
        ("leftShift", [other]) => {
            map.check_writable().and_then(|()| add_entries(map, other)).map(|()| map.clone().into())?
        }
        ("removeAll" | "retainAll", [Closure(closure)]) => {
            let before = map.len();
            for entry in iteration::items(cx, &map.clone().into())? {
                if cx.accepts(closure, &entry)? == (name == "removeAll") {
                    pair(&entry).map(|(key, _)| map.take(cx.run, &key)).transpose()?;
                }
            }
            (map.len() < before).into()
        }
        _ => return Ok(None),
    }))
}

fn derive(cx: &mut Interpreter, map: &Map, name: &str, arguments: &[Value]) -> Found {
    if !matches!(name, "plus" | "minus" | "intersect" | "take" | "drop" | "subMap" | "sort" | "toSorted") {
        return Ok(None);
    }
    let (target, entries) = (Value::Map(map.clone()), map.entries().into_iter());
    let holds = |other: &Map, (key, value): &(Value, Value)| {
        other.get(key.clone()).is_some_and(|known| comparison::equal(&known, value))
    };
    Ok(Some(match (name, arguments) {
        ("plus", [Value::Map(other)]) => Value::map(entries.chain(other.entries())),
        ("plus", [Null]) => return Err(Error::null_pointer("cannot add null to a map")),
        ("minus", [Value::Map(other)]) => Value::map(entries.filter(|entry| !holds(other, entry))),
        ("intersect", [Value::Map(other)]) => Value::map(entries.filter(|entry| holds(other, entry))),
        ("take", [Int(count)]) => Value::map(entries.take(usize::try_from(*count).unwrap_or(0))),
        ("drop", [Int(count)]) => Value::map(entries.skip(usize::try_from(*count).unwrap_or(0))),
        ("subMap", _) => {
            let keys = if let [only] = arguments { only.items() } else { None }.unwrap_or_else(|| arguments.to_vec());
            Value::map(keys.into_iter().filter_map(|key| Some((key.clone(), map.get(key)?))))
        }
        ("sort", []) => {
            let keys = ordering::sorted(cx, entries.map(|(key, _)| key).collect(), None)?;
            Value::map(keys.into_iter().map(|key| (key.clone(), map.get(key).into())))
        }
        ("sort" | "toSorted", [Closure(closure)]) => {
            similar(&target, ordering::sorted(cx, iteration::items(cx, &target)?, Some(closure))?)
        }
        _ => return Ok(None),
    }))
}
