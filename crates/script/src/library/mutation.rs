//! The methods that change a list or a set.

use super::{Found, arithmetic, iteration, subscripts};
use crate::Value::{Closure, Int, Null};
use crate::eval::Interpreter;
use crate::value::ListKind;
use crate::{Error, Result, Value, budget};

fn check_changeable(target: &Value, resizing: bool) -> Result<()> {
    match target {
        Value::List(list) if list.kind == ListKind::Growable || (list.kind == ListKind::Array && !resizing) => Ok(()),
        Value::Set(_) => Ok(()),
        _ => Err(Error::throws("UnsupportedOperationException", "this collection cannot be changed")),
    }
}

/// Gives a list or a set new contents.
pub(super) fn refill(target: &Value, items: Vec<Value>) -> Result<()> {
    check_changeable(target, target.items().is_none_or(|before| before.len() != items.len()))?;
    match target {
        Value::List(list) => list.replace(items),
        Value::Set(set) => set.replace(items),
        _ => {}
    }
    Ok(())
}

/// Whether the collection grew.
fn add(target: &Value, item: Value) -> Result<bool> {
    check_changeable(target, true)?;
    match target {
        Value::List(list) => list.push(item),
        Value::Set(set) => return budget::step().map(|()| set.insert(item)),
        _ => {}
    }
    budget::step().map(|()| true)
}

/// The collection that is the only argument, or else the arguments themselves.
fn listed(name: &str, arguments: &[Value]) -> Result<Vec<Value>> {
    match arguments {
        [Null] => Err(Error::null_pointer(format!("cannot call `{name}` with null"))),
        [only] => Ok(only.items().unwrap_or_else(|| arguments.to_vec())),
        _ => Ok(arguments.to_vec()),
    }
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (name, arguments, target) {
        ("add" | "addLast", [item], _) => add(target, item.clone())?.into(),
        ("leftShift", [item], _) => add(target, item.clone()).map(|_| target.clone())?,
        ("addAll", [Int(_), rest], _) if rest.items().is_some() => return rebuild(cx, target, name, arguments),
        ("addAll", _, _) => listed(name, arguments)?
            .into_iter()
            .try_fold(false, |grew, item| add(target, item).map(|added| grew || added))?
            .into(),
        ("putAt" | "set", [index, item], Value::List(list)) if index.is_number() => {
            let (index, length) = (arithmetic::long(index), list.len());
            let position = subscripts::from_start(index, length)?;
            if (name == "set" || list.kind == ListKind::Array) && (position >= length || (name == "set" && index < 0)) {
                return Err(subscripts::out_of_bounds(index, length));
            }
            check_changeable(target, false)?;
            (length..=position).try_for_each(|_| add(target, Null).map(drop))?;
            list.set(position, item.clone()).into()
        }
        (
            "add" | "push" | "addFirst" | "pop" | "removeFirst" | "removeLast" | "remove" | "removeAt"
            | "removeElement" | "removeAll" | "removeIf" | "retainAll" | "clear",
            ..,
        )
        | ("reverse", [Value::Bool(true)], _) => return rebuild(cx, target, name, arguments),
        _ => return Ok(None),
    }))
}

fn rebuild(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let mut items = iteration::items(cx, target)?;
    let length = items.len();
    let position = |index: i32, end: usize| {
        usize::try_from(index)
            .ok()
            .filter(|index| *index < end)
            .ok_or_else(|| subscripts::out_of_bounds(i64::from(index), length))
    };
    let result = match (name, arguments) {
        ("add", [Int(index), item]) => {
            items.insert(position(*index, length + 1)?, item.clone());
            Null
        }
        ("addAll", [Int(index), more]) => {
            let at = position(*index, length + 1)?;
            items.splice(at..at, more.items().unwrap_or_default());
            (items.len() > length).into()
        }
        ("push" | "addFirst", [item]) => {
            items.insert(0, item.clone());
            true.into()
        }
        ("pop" | "removeFirst" | "removeLast", []) if length == 0 => {
            return Err(Error::throws("NoSuchElementException", "the list is empty"));
        }
        ("pop" | "removeFirst", []) => items.remove(0),
        ("removeLast", []) => items.pop().into(),
        ("remove" | "removeAt", [Int(index)]) if matches!(target, Value::List(_)) => {
            items.remove(position(*index, length)?)
        }
        ("remove" | "removeElement", [item]) => {
            items.iter().position(|other| other == item).map(|index| items.remove(index)).is_some().into()
        }
        ("removeAll" | "removeIf" | "retainAll", _) => {
            items = remaining(cx, items, name, arguments)?;
            (items.len() < length).into()
        }
        ("reverse", _) => {
            items.reverse();
            target.clone()
        }
        ("clear", []) => {
            items.clear();
            Null
        }
        _ => return Ok(None),
    };
    refill(target, items).map(|()| Some(result))
}

fn remaining(cx: &mut Interpreter, items: Vec<Value>, name: &str, arguments: &[Value]) -> Result<Vec<Value>> {
    let (named, mut kept) = (listed(name, arguments)?, Vec::new());
    for item in items {
        budget::work(named.len());
        let is_named = match arguments {
            [Closure(closure)] => cx.accepts(closure, &item)?,
            _ => budget::step().map(|()| named.contains(&item))?,
        };
        kept.extend((is_named == (name == "retainAll")).then_some(item));
    }
    Ok(kept)
}
