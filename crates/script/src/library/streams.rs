//! Streams, run eagerly as lists, and `Optional`.

use super::Found;
use crate::Value::{Closure, Null};
use crate::eval::Interpreter;
use crate::value::Jdk;
use crate::{Error, Result, Value};

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    match target.jdk() {
        Some(Jdk::Stream(items)) => stream(cx, &Value::list(items.to_vec()), name, arguments),
        Some(Jdk::Optional(value)) => optional(cx, value, name, arguments),
        _ => Ok(None),
    }
}

fn streamed(items: Value) -> Value {
    Jdk::Stream(items.items().unwrap_or_default().into_iter().collect()).into()
}

fn stream(cx: &mut Interpreter, items: &Value, name: &str, arguments: &[Value]) -> Found {
    let mut on_list = |method: &str| cx.invoke(items, method, arguments);
    let all = items.items().unwrap_or_default();
    let count = |count: &Value| {
        count
            .as_i64()
            .and_then(|count| usize::try_from(count).ok())
            .ok_or_else(|| Error::illegal_argument("the count is negative"))
    };
    Ok(Some(match (name, arguments) {
        ("filter", _) => streamed(on_list("findAll")?),
        ("map", _) => streamed(on_list("collect")?),
        ("sorted", _) => streamed(on_list("toSorted")?),
        ("distinct", []) => streamed(Value::set(all)),
        ("limit", [most]) => streamed(Value::list(all.into_iter().take(count(most)?))),
        ("skip", [first]) => streamed(Value::list(all.into_iter().skip(count(first)?))),
        ("anyMatch", _) => on_list("any")?,
        ("allMatch", _) => on_list("every")?,
        ("noneMatch", _) => (!on_list("any")?.is_truthy()).into(),
        ("count", []) => Value::Long(all.len() as i64),
        ("toList" | "toSet" | "forEach", _) => on_list(name)?,
        ("findFirst" | "findAny", []) => Jdk::Optional(all.first().cloned().into()).into(),
        ("min" | "max", _) => Jdk::Optional(on_list(name)?).into(),
        ("reduce", [_]) => Jdk::Optional(if all.is_empty() { Null } else { on_list("inject")? }).into(),
        ("reduce", [_, _]) => on_list("inject")?,
        ("collect", [collector]) => match collector.jdk() {
            Some(Jdk::Collector(method, arguments)) => cx.invoke(items, method, arguments)?,
            _ => return Ok(None),
        },
        _ => return Ok(None),
    }))
}

/// The collectors that amount to one method of a list.
pub(super) fn collector(name: &str, arguments: &[Value]) -> Option<Value> {
    let method = match (name, arguments) {
        ("toList" | "toSet", []) => name,
        ("joining", [] | [_]) => "join",
        _ => return None,
    };
    Some(Jdk::Collector(method.to_owned(), arguments.to_vec()).into())
}

fn optional(cx: &mut Interpreter, value: &Value, name: &str, arguments: &[Value]) -> Found {
    let present = |value: Result<Value>| value.map(|value| Value::from(Jdk::Optional(value)));
    Ok(Some(match (name, arguments, value) {
        ("isPresent", [], _) => (!value.is_null()).into(),
        ("isEmpty", [], _) => value.is_null().into(),
        ("get" | "orElseThrow", [], Null) => {
            return Err(Error::throws("NoSuchElementException", "no value is present"));
        }
        ("orElse", [other], Null) => other.clone(),
        ("orElseGet", [Closure(other)], Null) => cx.call(other, &[])?,
        ("get" | "orElseThrow", [], _) | ("orElse" | "orElseGet", [_], _) => value.clone(),
        ("map" | "filter", [_], Null) => present(Ok(Null))?,
        ("map", [Closure(closure)], _) => present(cx.apply(closure, value))?,
        ("filter", [Closure(closure)], _) => {
            present(cx.accepts(closure, value).map(|kept| kept.then(|| value.clone()).into()))?
        }
        ("ifPresent", [_], Null) => Null,
        ("ifPresent", [Closure(closure)], _) => cx.apply(closure, value).map(|_| Null)?,
        _ => return Ok(None),
    }))
}
