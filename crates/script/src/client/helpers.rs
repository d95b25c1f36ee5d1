//! The functions and filters that the browser gives to an expression.

use super::evaluation::{self, Browser};
use super::value::Js;
use super::{dates, methods};
use crate::syntax::Binary;
use crate::{Error, Result};

pub(super) fn function(browser: &Browser, name: &str, arguments: &[Js]) -> Result<Js> {
    let (scope, first) = (browser.scope, arguments.first().unwrap_or(&Js::Undefined));
    Ok(match (name, arguments) {
        ("$readonly", _) => Js::Bool(scope.readonly),
        ("$required", _) => Js::Bool(scope.required),
        ("$popup", _) => Js::Bool(scope.popup),
        ("$valid", _) => Js::Bool(scope.valid),
        ("$invalid", _) => Js::Bool(!scope.valid),
        ("$moment", [] | [_]) => Js::Moment(dates::read(scope, first)?),
        ("$number" | "Number", _) => Js::Number(first.number()),
        ("String" | "_t", [_]) => first.text().into(),
        ("Boolean", _) => Js::Bool(first.is_truthy()),
        ("isNaN", _) => Js::Bool(first.number().is_nan()),
        ("isFinite", _) => Js::Bool(first.number().is_finite()),
        ("parseInt", [_] | [_, Js::Number(10.0)]) => Js::Number(leading_number(&first.text(), "+-")),
        ("parseFloat", _) => Js::Number(leading_number(&first.text(), "+-.eE")),
        ("$contains", [Js::Array(_) | Js::Text(_), rest @ ..]) => methods::call(first, "includes", rest)?,
        ("$contains", _) => Js::Bool(false),
        ("$json", [_]) => parsed(browser.read(&first.text())?),
        ("$get", [_]) => path(browser, &first.text())?,
        ("$sum", [items, field, rest @ ..]) => sum(items, &field.text(), rest)?,
        ("$upperCase" | "$lowerCase" | "$unaccent", _) => filter(&name[1..].to_lowercase(), first, &[])?,
        _ if name.starts_with(['$', '_']) || name == "parseInt" => {
            return Err(Error::lacking(format_args!("`{name}` in a client expression")));
        }
        // A name of the record: every call is null-safe.
        _ => Js::Undefined,
    })
}

/// `Object.keys` and the like.
pub(super) fn of_object(name: &str, arguments: &[Js]) -> Result<Js> {
    match (name, arguments) {
        ("keys", [Js::Object(fields)]) => Ok(Js::array(fields.keys().map(|key| key.as_str().into()))),
        ("values", [Js::Object(fields)]) => Ok(Js::array(fields.values().map(Js::from))),
        ("entries", [Js::Object(fields)]) => {
            Ok(Js::array(fields.iter().map(|(key, value)| Js::array([key.as_str().into(), value.into()]))))
        }
        (_, [Js::Undefined | Js::Null]) => Err(super::type_error(format!("`Object.{name}` needs an object"))),
        _ => Err(Error::lacking(format_args!("`Object.{name}` on this value"))),
    }
}

pub(super) fn filter(name: &str, value: &Js, arguments: &[Js]) -> Result<Js> {
    let text = if value.is_nullish() { String::new() } else { value.text() };
    Ok(Js::from(match (name, arguments) {
        ("uppercase", []) => text.to_uppercase(),
        ("lowercase", []) => text.to_lowercase(),
        ("t", []) => text,
        ("unaccent", []) if text.is_ascii() => text,
        ("unaccent", []) => text.chars().map(unaccented).collect(),
        _ => return Err(Error::lacking(format_args!("the filter `{name}`, which depends on the user's locale"))),
    }))
}

fn unaccented(letter: char) -> char {
    const ACCENTED: &str = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöùúûüýÿ";
    const PLAIN: &str = "AAAAAACEEEEIIIINOOOOOUUUUYaaaaaaceeeeiiiinooooouuuuyy";
    ACCENTED.chars().zip(PLAIN.chars()).find(|(accented, _)| *accented == letter).map_or(letter, |(_, plain)| plain)
}

/// A field of custom values, which may still be JSON text.
pub(super) fn parsed(value: Js) -> Js {
    match &value {
        Js::Text(text) => Js::of(serde_json::from_str(text).ok().as_ref()),
        _ => value,
    }
}

fn path(browser: &Browser, path: &str) -> Result<Js> {
    if let Some(value) = browser.scope.record.get(path) {
        return Ok(value.into());
    }
    let mut names = path.split('.');
    let root = browser.read(names.next().unwrap_or_default())?;
    Ok(names.fold(root, |value, name| parsed(value).member(name)))
}

fn leading_number(text: &str, signs: &str) -> f64 {
    let text = text.trim_start();
    let longest =
        text.find(|next: char| !next.is_ascii_digit() && !signs.contains(next)).unwrap_or(text.len()).min(400);
    (1..=longest).rev().find_map(|length| text[..length].parse().ok()).unwrap_or(f64::NAN)
}

fn sum(items: &Js, field: &str, rest: &[Js]) -> Result<Js> {
    let Js::Array(items) = items else { return Ok(Js::Number(0.0)) };
    let read = |item: &Js, field: &str| {
        Js::Number(Some(item.member(field)).filter(Js::is_truthy).map_or(0.0, |value| value.number()))
    };
    let terms = items.iter().map(Js::from).map(|item| {
        let [operator, other] = rest else { return Ok(read(&item, field).number()) };
        let operator = match operator.text().as_str() {
            "*" => Binary::Multiply,
            "/" => Binary::Divide,
            "-" => Binary::Subtract,
            _ => Binary::Add,
        };
        evaluation::binary(operator, &read(&item, field), &read(&item, &other.text())).map(|term| term.number())
    });
    terms.sum::<Result<f64>>().map(Js::Number)
}
