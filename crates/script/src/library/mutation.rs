//! What Groovy adds for changing a list or a set.

use greenroom_values::Runtime;

use super::{Found, arithmetic, iteration, subscripts};
use crate::Value::{Closure, Int, Null};
use crate::eval::Interpreter;
use crate::{Error, Result, Value};

/// Gives a list or a set new contents.
pub(super) fn refill(cx: &Interpreter, target: &Value, items: Vec<Value>) -> Result<()> {
    match target {
        Value::List(list) => list.edit(0..list.len(), items),
        _ => cx
            .run
            .call(target, "clear", &[])
            .and_then(|_| cx.run.call(target, "addAll", &[Value::list(items)]))
            .map(drop),
    }
}

/// The collection that is the only argument, or else the arguments themselves.
pub(super) fn listed(name: &str, arguments: &[Value]) -> Result<Value> {
    match arguments {
        [Null] => Err(Error::null_pointer(format!("cannot call `{name}` with null"))),
        [only] if let Some(items) = only.items() => Ok(Value::list(items)),
        _ => Ok(Value::list(arguments.to_vec())),
    }
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let java = |name: &str, arguments: &[Value]| cx.run.call(target, name, arguments);
    Ok(Some(match (name, arguments, target) {
        ("leftShift", [_], _) => java("add", arguments).map(|_| target.clone())?,
        ("addAll", [Int(_), rest], _) if rest.items().is_some() => {
            java(name, &[arguments[0].clone(), listed(name, &arguments[1..])?])?
        }
        ("removeAll", [Closure(_)], _) => java("removeIf", arguments)?,
        ("retainAll", [Closure(closure)], _) => {
            let closure = closure.clone();
            let unwanted = Value::function("java.util.function.Predicate", move |runtime, item| {
                Ok((!closure.call(runtime, item)?.is_truthy()).into())
            });
            java("removeIf", &[unwanted])?
        }
        ("addAll" | "removeAll" | "retainAll", _, _) => java(name, &[listed(name, arguments)?])?,
        ("putAt", [index, item], Value::List(list)) if index.is_number() => {
            let position = subscripts::from_start(arithmetic::long(index), list.len())?;
            if list.element().is_none() {
                (list.len()..=position).try_for_each(|_| list.add(Null))?;
            }
            list.set_at(i32::try_from(position).unwrap_or(i32::MAX), item.clone())?
        }
        ("push", [_], Value::List(_)) if target.type_name() != "Stack" => {
            java("addFirst", arguments).map(|_| true.into())?
        }
        ("pop", [], Value::List(_)) if target.type_name() != "Stack" => java("removeFirst", &[])?,
        ("removeAt", [_], _) => java("remove", arguments)?,
        ("removeElement", [item], Value::List(_)) => match java("indexOf", std::slice::from_ref(item))? {
            Int(-1) => false.into(),
            index => java("remove", &[index]).map(|_| true.into())?,
        },
        ("removeElement", [_], _) => java("remove", arguments)?,
        ("reverse", [Value::Bool(true)], _) => {
            refill(cx, target, iteration::items(cx, target)?.into_iter().rev().collect()).map(|()| target.clone())?
        }
        _ => return Ok(None),
    }))
}
