//! The methods of JavaScript's text, lists, numbers and patterns.

use greenroom_values::strings::utf16;
use serde_json::Value as Json;

use super::evaluation::Browser;
use super::value::{self, Js};
use crate::syntax::Function;
use crate::{Error, Result, budget};

/// Java's and Groovy's names, which views often try. The browser has none of them, and a null-safe call gives undefined.
const FOREIGN: [&str; 7] = ["isEmpty", "size", "contains", "equals", "get", "any", "equalsIgnoreCase"];

fn position(found: Option<usize>) -> Js {
    Js::Number(found.map_or(-1.0, |index| index as f64))
}

pub(super) fn call(target: &Js, name: &str, arguments: &[Js]) -> Result<Js> {
    let first = arguments.first().unwrap_or(&Js::Undefined);
    let found = match (target, name) {
        (_, "toString") if arguments.is_empty() => Some(target.text().into()),
        (Js::Text(text), _) => of_text(text, name, arguments)?,
        (Js::Array(items), _) => of_array(items, name, arguments),
        (Js::Regex { pattern, .. }, "test") => Some(Js::Bool(!pattern.find(&first.text(), 1)?.is_empty())),
        (Js::Number(number), "toFixed") => Some(format!("{number:.*}", (first.number() as usize).min(100)).into()),
        (Js::Object(fields), "hasOwnProperty") => Some(Js::Bool(fields.contains_key(&first.text()))),
        (Js::Object(_) | Js::Bool(_), _) | (Js::Number(_), "includes" | "indexOf" | "split" | "match") => {
            Some(Js::Undefined)
        }
        _ => None,
    };
    let found = found.or_else(|| FOREIGN.contains(&name).then_some(Js::Undefined));
    found.ok_or_else(|| Error::lacking(format_args!("the method `{name}` in a client expression")))
}

/// The bounds of `slice`, where a negative one counts from the end.
fn bounds(arguments: &[Js], length: usize) -> (usize, usize) {
    let bound = |index: usize, default: usize| {
        arguments
            .get(index)
            .map(Js::number)
            .map_or(default, |at| (if at < 0.0 { length as f64 + at } else { at } as usize).min(length))
    };
    (bound(0, 0), bound(1, length))
}

fn of_text(text: &str, name: &str, arguments: &[Js]) -> Result<Option<Js>> {
    budget::work(text.len());
    let other = arguments.first().unwrap_or(&Js::Undefined).text();
    Ok(Some(match (name, arguments) {
        ("includes", [_]) => Js::Bool(text.contains(&other)),
        ("startsWith", [_]) => Js::Bool(text.starts_with(&other)),
        ("endsWith", [_]) => Js::Bool(text.ends_with(&other)),
        ("indexOf", [_]) => Js::Number(utf16::position(text, text.find(&other)).into()),
        ("lastIndexOf", [_]) => Js::Number(utf16::position(text, text.rfind(&other)).into()),
        ("toUpperCase", _) => text.to_uppercase().into(),
        ("toLowerCase", _) => text.to_lowercase().into(),
        ("trim", _) => text.trim().into(),
        ("charAt", [at]) => utf16::slice(text, at.number() as usize, (at.number() + 1.0) as usize).into(),
        ("slice" | "substring", _) if name == "slice" || arguments.iter().all(|bound| bound.number() >= 0.0) => {
            let (start, end) = bounds(arguments, utf16::length(text));
            if name == "slice" {
                utf16::slice(text, start, end)
            } else {
                utf16::slice(text, start.min(end), start.max(end))
            }
            .into()
        }
        ("split", [Js::Text(mark)]) => {
            Js::array(text.split(&**mark).filter(|piece| !mark.is_empty() || !piece.is_empty()).map(Js::from))
        }
        ("replace", [Js::Text(old), Js::Text(new)]) if !new.contains('$') => text.replacen(&**old, new, 1).into(),
        ("match", [Js::Text(source)]) => return of_text(text, name, &[Js::regex(source, "")?]),
        ("match", [Js::Regex { pattern, is_global }]) => {
            let found = pattern.find(text, if *is_global { usize::MAX } else { 1 })?;
            let ranges = if *is_global {
                found.iter().map(|groups| Some(groups.whole())).collect()
            } else {
                found.iter().flat_map(|groups| groups.0.clone()).collect::<Vec<_>>()
            };
            let texts = ranges.into_iter().map(|range| range.map_or(Js::Undefined, |range| text[range].into()));
            if found.is_empty() { Js::Null } else { Js::array(texts) }
        }
        _ => return Ok(None),
    }))
}

fn of_array(items: &[Json], name: &str, arguments: &[Js]) -> Option<Js> {
    budget::work(items.len());
    let index_of = |wanted: &Js| items.iter().position(|item| Js::from(item).is(wanted));
    Some(match (name, arguments) {
        ("includes", [wanted]) => Js::Bool(index_of(wanted).is_some()),
        ("indexOf", [wanted]) => position(index_of(wanted)),
        ("join", []) => value::join(items, ",").into(),
        ("join", [separator]) => value::join(items, &separator.text()).into(),
        ("slice", _) => {
            let (start, end) = bounds(arguments, items.len());
            Js::array(items[start..end.max(start)].iter().map(Js::from))
        }
        _ => return None,
    })
}

pub(super) fn with_callback(
    browser: &mut Browser,
    items: &[Json],
    name: &str,
    callback: &Function,
    rest: &[Js],
) -> Result<Js> {
    let numbered = || items.iter().zip(0_u32..).map(|(item, index)| vec![Js::from(item), Js::Number(index.into())]);
    if let ("reduce", [start]) = (name, rest) {
        let step = |total: Js, arguments| match browser.apply(callback, [vec![total], arguments].concat())? {
            Js::Array(_) | Js::Object(_) => Err(Error::lacking("`reduce` to a list or an object")),
            total => Ok(total),
        };
        return numbered().try_fold(start.clone(), step);
    }
    let results = numbered().map(|arguments| browser.apply(callback, arguments)).collect::<Result<Vec<_>>>()?;
    let first = results.iter().position(Js::is_truthy);
    Ok(match name {
        "some" => Js::Bool(first.is_some()),
        "every" => Js::Bool(results.iter().all(Js::is_truthy)),
        "find" => Js::of(first.map(|index| &items[index])),
        "findIndex" => position(first),
        "filter" => {
            Js::array(items.iter().zip(&results).filter(|(_, result)| result.is_truthy()).map(|(item, _)| item.into()))
        }
        "map" => Js::array(results),
        _ if FOREIGN.contains(&name) => Js::Undefined,
        _ => return Err(Error::lacking(format_args!("the method `{name}` in a client expression"))),
    })
}
