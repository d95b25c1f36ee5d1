//! The methods that walk anything with a closure. Null walks as nothing, and a lone object as itself.

use greenroom_values::{Cursor, Entry, Runtime};

use super::{Found, comparison, maps, patterns, statics};
use crate::Value::{Closure as Block, Int, Null};
use crate::eval::Interpreter;
use crate::library::ranges::Span;
use crate::syntax::Binary;
use crate::{Closure, Error, Map, Result, Set, Value, budget};

pub(crate) fn items(cx: &Interpreter, value: &Value) -> Result<Vec<Value>> {
    let is_a = |class| cx.run.is_instance(value, class);
    Ok(match (value, value.downcast::<Span>()) {
        (Null, _) => Vec::new(),
        (Value::Str(text) | Value::GString(text), _) => {
            budget::afford(text.len(), size_of::<Value>())?;
            text.chars().map(|letter| letter.to_string().into()).collect()
        }
        (Value::Map(map), _) => Set::entries_of(map.clone()).members(cx.run)?,
        (Value::Class(class), _) => statics::enum_constants(cx, class).unwrap_or_else(|| vec![value.clone()]),
        (_, Some(range)) => range.items()?,
        _ if let Some(matcher) = value.data() => patterns::items(&matcher)?,
        (Value::Object(_), None) if is_a("java.util.Iterator") => Cursor::of_iterator(value.clone()).rest(cx.run)?,
        (Value::Object(_), None) if is_a("java.lang.Iterable") || is_a("java.util.stream.BaseStream") => {
            greenroom_values::items(cx.run, value)?
        }
        _ => value.items().unwrap_or_else(|| vec![value.clone()]),
    })
}

pub(super) fn array(items: impl IntoIterator<Item = Value>) -> Value {
    Value::array("java.lang.Object", items)
}

/// Some of `source`'s items, in a collection of its kind.
pub(super) fn similar(source: &Value, items: Vec<Value>) -> Value {
    match source {
        Value::Set(_) => Value::set(items),
        Value::Map(_) => Value::map(items.iter().filter_map(maps::pair)),
        _ => Value::list(items),
    }
}

/// Calls the closure, or stands for the identity without one.
pub(super) fn mapped(cx: &mut Interpreter, closure: Option<&Closure>, item: &Value) -> Result<Value> {
    closure.map_or_else(|| budget::step().map(|()| item.clone()), |closure| cx.apply(closure, item))
}

fn first_where(cx: &mut Interpreter, items: &[Value], closure: Option<&Closure>, truth: bool) -> Result<Option<usize>> {
    for (index, item) in items.iter().enumerate() {
        if mapped(cx, closure, item)?.is_truthy() == truth {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn partition(cx: &mut Interpreter, items: Vec<Value>, closure: Option<&Closure>) -> Result<(Vec<Value>, Vec<Value>)> {
    let (mut kept, mut others) = (Vec::new(), Vec::new());
    for item in items {
        if mapped(cx, closure, &item)?.is_truthy() { kept.push(item) } else { others.push(item) }
    }
    Ok((kept, others))
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let (closure, arguments) = match arguments {
        [rest @ .., Block(closure)] => (Some(closure), rest),
        _ => (None, arguments),
    };
    let walk = Walk { target, items: items(cx, target)?, closure };
    let groups = [Walk::select, Walk::transform, Walk::fold, Walk::visit];
    groups.iter().find_map(|group| group(&walk, cx, name, arguments).transpose()).transpose()
}

struct Walk<'a> {
    target: &'a Value,
    items: Vec<Value>,
    closure: Option<&'a Closure>,
}

impl Walk<'_> {
    fn results(&self, cx: &mut Interpreter) -> Result<Vec<Value>> {
        self.items.iter().map(|item| mapped(cx, self.closure, item)).collect()
    }

    fn select(&self, cx: &mut Interpreter, name: &str, arguments: &[Value]) -> Found {
        let (items, closure) = (&self.items, self.closure);
        let index = |found: Option<usize>| found.map_or(Int(-1), Value::size);
        Ok(Some(match (name, arguments) {
            ("any", []) => first_where(cx, items, closure, true)?.is_some().into(),
            ("every", []) => first_where(cx, items, closure, false)?.is_none().into(),
            ("find", []) => first_where(cx, items, closure, true)?.map(|index| items[index].clone()).into(),
            ("findIndexOf", []) => index(first_where(cx, items, closure, true)?),
            ("findLastIndexOf", []) => index(self.results(cx)?.iter().rposition(Value::is_truthy)),
            ("findIndexValues", []) => Value::list(
                (0..)
                    .zip(self.results(cx)?)
                    .filter(|(_, result)| result.is_truthy())
                    .map(|(index, _)| Value::Long(index)),
            ),
            ("findAll" | "grep", []) => similar(self.target, partition(cx, items.clone(), closure)?.0),
            ("grep", [case]) => {
                let matching = items.iter().map(|item| Ok(comparison::is_case(cx, case, item)?.then(|| item.clone())));
                similar(self.target, matching.filter_map(Result::transpose).collect::<Result<_>>()?)
            }
            ("split", []) => Value::list(
                <[_; 2]>::from(partition(cx, items.clone(), closure)?).map(|part| similar(self.target, part)),
            ),
            ("takeWhile" | "dropWhile", []) => {
                let (taken, rest) = items.split_at(first_where(cx, items, closure, false)?.unwrap_or(items.len()));
                similar(self.target, if name == "takeWhile" { taken } else { rest }.to_vec())
            }
            ("count", []) if closure.is_some() => Value::size(partition(cx, items.clone(), closure)?.0.len()),
            ("count", [value]) if closure.is_none() => {
                Value::size(items.iter().filter(|item| comparison::equal(item, value)).count())
            }
            ("findResult", [] | [_]) => {
                let found =
                    items.iter().map(|item| mapped(cx, closure, item)).find(|result| !matches!(result, Ok(Null)));
                found.transpose()?.or_else(|| arguments.first().cloned()).into()
            }
            _ => return Ok(None),
        }))
    }

    fn transform(&self, cx: &mut Interpreter, name: &str, arguments: &[Value]) -> Found {
        Ok(Some(match (name, arguments) {
            ("toList", []) => Value::list(self.items.clone()),
            ("toSet", []) => super::ordering::hash_set(cx, self.items.clone())?,
            ("collect", []) => Value::list(self.results(cx)?),
            ("collect", [into]) => {
                let results = Value::list(self.results(cx)?);
                cx.invoke(into, "addAll", &[results])?;
                into.clone()
            }
            ("findResults", []) => Value::list(self.results(cx)?.into_iter().filter(|result| !result.is_null())),
            ("collectMany", []) => {
                let all = Value::list([]);
                self.results(cx)?.into_iter().try_for_each(|part| match part.items() {
                    Some(_) => cx.invoke(&all, "addAll", &[part]).map(drop),
                    None => Err(Error::throws(
                        "GroovyCastException",
                        format!("`collectMany` needs lists, not {}", part.type_name()),
                    )),
                })?;
                all
            }
            ("collectEntries", [] | [Value::Map(_)]) => {
                let map = if let [Value::Map(map)] = arguments { map.clone() } else { Map::default() };
                self.results(cx)?.iter().try_for_each(|result| maps::add_entries(&map, result))?;
                map.into()
            }
            ("groupBy" | "countBy", []) => {
                let groups = Map::default();
                for (key, item) in self.results(cx)?.into_iter().zip(&self.items) {
                    match groups.get(key.clone()) {
                        Some(Value::List(members)) => members.push(item.clone()),
                        _ => drop(groups.insert(key, Value::list([item.clone()]))),
                    }
                }
                let group = |members: Vec<Value>| match (name, self.target) {
                    ("countBy", _) => Value::size(members.len()),
                    (_, Value::Map(_)) => similar(self.target, members),
                    _ => Value::list(members),
                };
                Value::map(
                    groups
                        .entries()
                        .into_iter()
                        .map(|(key, members)| (key, group(members.items().unwrap_or_default()))),
                )
            }
            _ => return Ok(None),
        }))
    }

    fn fold(&self, cx: &mut Interpreter, name: &str, arguments: &[Value]) -> Found {
        Ok(Some(match (name, arguments, self.closure) {
            ("sum", [] | [_], _) => self.sum(cx, arguments.first())?,
            ("average", [], _) if self.items.is_empty() => return Ok(None),
            ("average", [], _) => {
                let sum = self.sum(cx, None)?;
                cx.binary(Binary::Divide, &sum, &Value::size(self.items.len()))?
            }
            ("inject", [] | [_], Some(closure)) => {
                let mut all = arguments.iter().chain(&self.items);
                let first = all.next().ok_or_else(|| {
                    Error::throws("NoSuchElementException", "`inject` on nothing needs a first value")
                })?;
                all.try_fold(first.clone(), |total, item| match item.downcast::<Entry>() {
                    Some(entry) if closure.arity() == Some(3) => {
                        cx.call(closure, &[total, entry.key.clone(), entry.value()])
                    }
                    _ => cx.call(closure, &[total, item.clone()]),
                })?
            }
            _ => return Ok(None),
        }))
    }

    fn sum(&self, cx: &mut Interpreter, start: Option<&Value>) -> Result<Value> {
        let mut total = start.cloned();
        for item in &self.items {
            let term = mapped(cx, self.closure, item)?;
            total = Some(match total {
                Some(total) => cx.binary(Binary::Add, &total, &term)?,
                None => term,
            });
        }
        Ok(total.into())
    }

    fn visit(&self, cx: &mut Interpreter, name: &str, arguments: &[Value]) -> Found {
        let (Some(closure), []) = (self.closure, arguments) else { return Ok(None) };
        match name {
            "each" => self.items.iter().try_for_each(|item| cx.apply(closure, item).map(drop))?,
            "reverseEach" => self.items.iter().rev().try_for_each(|item| cx.apply(closure, item).map(drop))?,
            "eachWithIndex" => {
                for (index, item) in (0..).map(Int).zip(&self.items) {
                    match item.downcast::<Entry>() {
                        Some(entry) if closure.arity() == Some(3) => {
                            cx.call(closure, &[entry.key.clone(), entry.value(), index])?
                        }
                        _ => cx.call(closure, &[item.clone(), index])?,
                    };
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(self.target.clone()))
    }
}
