//! `a..b`, and its forms that leave out an end.

use std::cell::OnceCell;

use greenroom_values::{HostObject, List, ListKind};

use super::{Found, arithmetic, comparison, iteration};
use crate::eval::Interpreter;
use crate::{Error, Result, Value, budget};

/// Dates and decimals are stepped through one by one, which costs far more than a step of the budget.
const MAX_WALKED: usize = 50_000;

pub(crate) struct Span {
    /// The ends as written.
    pub start: Value,
    pub end: Value,
    pub(super) open_start: bool,
    pub(super) open_end: bool,
    /// The items, unless they are whole numbers, which need no listing.
    listed: Option<Vec<Value>>,
    /// The list on which Java's methods run, made at the first call.
    as_list: OnceCell<Value>,
}

pub(crate) fn create(
    cx: &mut Interpreter,
    start: &Value,
    end: &Value,
    open_start: bool,
    open_end: bool,
) -> Result<Value> {
    if start.is_null() || end.is_null() {
        return Err(Error::illegal_argument("a range cannot start or end at null"));
    }
    let listed = match start.as_i64().and(end.as_i64()) {
        Some(_) => None,
        None => {
            let mut items = walk(cx, start, end)?;
            items.retain(|item| {
                !((open_start && comparison::equal(item, start)) || (open_end && comparison::equal(item, end)))
            });
            Some(items)
        }
    };
    budget::allocate(size_of::<Span>());
    let as_list = OnceCell::new();
    Ok(Value::object(Span { start: start.clone(), end: end.clone(), open_start, open_end, listed, as_list }))
}

fn walk(cx: &mut Interpreter, start: &Value, end: &Value) -> Result<Vec<Value>> {
    if start
        .as_str()
        .zip(end.as_str())
        .is_some_and(|(start, end)| start.chars().count() != 1 || end.chars().count() != 1)
    {
        return Err(Error::lacking("a range of texts longer than one letter"));
    }
    let direction = comparison::compare(start, end)?;
    let (mut items, mut current) = (Vec::new(), start.clone());
    while comparison::compare(&current, end)? == direction && direction.is_ne() {
        if items.len() >= MAX_WALKED {
            let message = format!("a range of anything but whole numbers has more than {MAX_WALKED} items");
            return Err(Error::unsupported(message));
        }
        let next = cx.operator_method(&current, if direction.is_lt() { "next" } else { "previous" }, &[])?;
        items.push(std::mem::replace(&mut current, next));
    }
    items.extend(comparison::equal(&current, end).then_some(current));
    budget::allocate(items.len() * size_of::<Value>());
    Ok(items)
}

impl Span {
    pub(crate) fn is_of_integers(&self) -> bool {
        matches!((&self.start, &self.end), (Value::Int(_), Value::Int(_)))
    }

    pub(crate) fn symbol(&self) -> &'static str {
        ["..", "..<", "<..", "<..<"][2 * usize::from(self.open_start) + usize::from(self.open_end)]
    }

    fn is_reverse(&self) -> bool {
        comparison::compare(&self.start, &self.end).is_ok_and(std::cmp::Ordering::is_gt)
    }

    pub(crate) fn len(&self) -> usize {
        let left_out = usize::from(self.open_start) + usize::from(self.open_end);
        let distance = || arithmetic::long(&self.start).abs_diff(arithmetic::long(&self.end)) as usize;
        self.listed.as_ref().map_or_else(|| distance().saturating_add(1).saturating_sub(left_out), Vec::len)
    }

    fn item(&self, index: usize) -> Value {
        if let Some(items) = &self.listed {
            return items.get(index).cloned().unwrap_or_default();
        }
        let offset = (index as i64).wrapping_add(i64::from(self.open_start));
        let number =
            arithmetic::long(&self.start).wrapping_add(if self.is_reverse() { offset.wrapping_neg() } else { offset });
        if self.is_of_integers() { Value::Int(number as i32) } else { Value::Long(number) }
    }

    pub(crate) fn items(&self) -> Result<Vec<Value>> {
        const MOST: usize = 1_000_000;
        if self.len() > MOST {
            return Err(Error::unsupported(format!("a range of more than {MOST} items cannot be listed")));
        }
        budget::work(self.len());
        Ok((0..self.len()).map(|index| self.item(index)).collect())
    }

    /// The least and the greatest item.
    fn bounds(&self) -> Option<(Value, Value)> {
        let (first, last) = (self.item(0), self.item(self.len().checked_sub(1)?));
        Some(if self.is_reverse() { (last, first) } else { (first, last) })
    }

    fn spans(&self, value: &Value) -> Result<bool> {
        let Some((least, greatest)) = self.bounds() else { return Ok(false) };
        Ok(comparison::compare(&least, value)?.is_le() && comparison::compare(value, &greatest)?.is_le())
    }

    pub(super) fn contains(&self, value: &Value) -> Result<bool> {
        match &self.listed {
            Some(items) => {
                budget::work(items.len());
                Ok(items.iter().any(|item| comparison::equal(item, value)))
            }
            None if self.is_of_integers() => {
                Ok(matches!(value, Value::Int(_) | Value::BigInt(_)) && self.spans(value)?)
            }
            None => Ok(value.is_number()
                && comparison::equal(value, &arithmetic::long(value).into())
                && self.spans(value)?),
        }
    }
}

impl HostObject for Span {
    fn class_name(&self) -> String {
        if self.is_of_integers() { "groovy.lang.IntRange" } else { "groovy.lang.ObjectRange" }.to_owned()
    }

    /// Ranges are equal if their texts are.
    fn identity(&self) -> Option<(String, i64)> {
        self.text().map(|text| (format!("{} {text}", self.class_name()), 0))
    }

    /// To Java, a range is a list.
    fn base(&self) -> Option<Value> {
        if let Some(list) = self.as_list.get() {
            return Some(list.clone());
        }
        let list = List::new(ListKind::Unmodifiable, self.items().ok()?).into();
        Some(self.as_list.get_or_init(|| list).clone())
    }

    fn text(&self) -> Option<String> {
        Some(format!("{}{}{}", self.start, self.symbol(), self.end))
    }

    fn truth(&self) -> Option<bool> {
        Some(self.len() > 0)
    }
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let Some(range) = target.downcast::<Span>() else { return Ok(None) };
    Ok(Some(match (name, arguments) {
        ("size", []) => Value::size(range.len()),
        ("contains", [value]) => range.contains(value)?.into(),
        ("containsWithinBounds", [value]) => range.spans(value)?.into(),
        ("isReverse", []) => range.is_reverse().into(),
        ("getFrom" | "getFromInt", []) => return Ok(range.bounds().map(|(least, _)| least)),
        ("getTo" | "getToInt", []) => return Ok(range.bounds().map(|(_, greatest)| greatest)),
        ("step" | "by", [Value::Int(step @ 1..)]) => {
            Value::list(iteration::items(cx, target)?.into_iter().step_by(*step as usize))
        }
        _ => return Ok(None),
    }))
}
