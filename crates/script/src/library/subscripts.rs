//! `list[i]`, `list[1..-1]` and the same on text.

use std::ops::Range;

use greenroom_values::strings::utf16;

use super::ranges::Span;

use super::{Found, arithmetic, iteration};
use crate::eval::Interpreter;
use crate::{Error, Result, Value};

pub(super) fn out_of_bounds(index: i64, length: usize) -> Error {
    Error::throws("IndexOutOfBoundsException", format!("index {index} is outside a list of {length}"))
}

/// A negative index counts from the end.
pub(super) fn from_start(index: i64, length: usize) -> Result<usize> {
    usize::try_from(if index < 0 { index.saturating_add(length as i64) } else { index }).map_err(|_| {
        Error::throws("ArrayIndexOutOfBoundsException", format!("index {index} is before the start of {length} items"))
    })
}

pub(super) fn strictly(items: &[Value], index: i64) -> Result<Value> {
    items.get(from_start(index, items.len())?).cloned().ok_or_else(|| out_of_bounds(index, items.len()))
}

/// The positions that a range selects, and whether it runs backwards.
fn selection(range: &Span, length: usize) -> Result<(Range<usize>, bool)> {
    let (start, end) =
        (from_start(arithmetic::long(&range.start), length)?, from_start(arithmetic::long(&range.end), length)?);
    let (skips_start, skips_end) = (usize::from(range.open_start), usize::from(range.open_end));
    let (from, to) = if start > end {
        (end + skips_end, start + 1 - skips_start)
    } else {
        (start + skips_start, end + 1 - skips_end)
    };
    Ok(if range.len() == 0 { (0..0, false) } else { (from..to.max(from), start > end) })
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let ("getAt", [index]) = (name, arguments) else { return Ok(None) };
    if let Some(name) = index.as_str() {
        return cx.property(target, name).map(Some);
    }
    if let (Value::List(list), true) = (target, index.is_number()) {
        let (index, length) = (arithmetic::long(index), list.len());
        return match list.get(from_start(index, length)?) {
            None if list.element().is_some() => list.at(index as i32).map(Some),
            item => Ok(Some(item.unwrap_or_default())),
        };
    }
    let items = iteration::items(cx, target)?;
    Ok(Some(match (index.downcast::<Span>(), index.items()) {
        (Some(range), _) => {
            let (positions, is_reverse) = selection(range, items.len())?;
            let mut chosen = items
                .get(positions.clone())
                .ok_or_else(|| out_of_bounds(positions.end as i64 - 1, items.len()))?
                .to_vec();
            if is_reverse {
                chosen.reverse();
            }
            Value::list(chosen)
        }
        (_, Some(indices)) if indices.iter().all(Value::is_number) => {
            Value::List(indices.iter().map(|index| cx.index(target, index)).collect::<Result<_>>()?)
        }
        _ if index.is_number() => {
            items.get(from_start(arithmetic::long(index), items.len())?).cloned().unwrap_or_default()
        }
        _ if index.is_null() => return Err(Error::throws("GroovyRuntimeException", "an index cannot be null")),
        _ => return Ok(None),
    }))
}

pub(super) fn of_text(text: &str, index: &Value) -> Found {
    let length = utf16::length(text);
    let (positions, is_reverse) = match (index, index.downcast::<Span>()) {
        (Value::Int(index), _) => from_start(i64::from(*index), length).map(|at| (at..at + 1, false))?,
        (_, Some(range)) => selection(range, length)?,
        _ => return Ok(None),
    };
    let part = utf16::substring(text, positions.start as i64, positions.end as i64)?;
    Ok(Some(if is_reverse { part.chars().rev().collect::<String>() } else { part }.into()))
}
