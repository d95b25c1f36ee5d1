//! What Groovy adds to `String` and `StringBuilder`.

use greenroom_values::Runtime;
use greenroom_values::strings::pattern::Pattern;
use greenroom_values::strings::string_builder;
use greenroom_values::strings::utf16::{filler, length, repeated, slice, trimmed};

use super::{Found, arithmetic, iteration, numbers, patterns, subscripts};
use crate::Value::{Closure, Str};
use crate::eval::Interpreter;
use crate::{Error, Result, Value, budget};

/// Where an argument that is null is a `NullPointerException`.
const NEED_TEXT: &[&str] = &["padLeft", "padRight", "multiply"];

fn count_of(number: &Value) -> usize {
    usize::try_from(arithmetic::int(number)).unwrap_or(0)
}

fn texts<'a>(pieces: impl Iterator<Item = &'a str>) -> Value {
    Value::list(pieces.map(Value::from))
}

pub(super) fn call(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let text = target.as_str().unwrap_or_default();
    budget::work(text.len());
    if NEED_TEXT.contains(&name) && arguments.iter().any(Value::is_null) {
        return Err(Error::null_pointer(format!("cannot call `{name}` on a text with null")));
    }
    if let ("plus", [other]) = (name, arguments) {
        let joined = [text, &cx.text(other)?].concat();
        budget::allocate(joined.len());
        let is_interpolated = matches!(target, Value::GString(_)) && other.as_str().is_some();
        return Ok(Some(if is_interpolated { Value::GString(joined.into()) } else { Str(joined.into()) }));
    }
    let as_text = |argument: &Value| match argument {
        Value::Char(_) => argument.to_string().into(),
        _ => argument.clone().plain(),
    };
    let arguments: Vec<_> = arguments.iter().map(as_text).collect();
    let groups = [test, cut, reshape, convert, patterns::on_text];
    groups.iter().find_map(|group| group(cx, text, name, &arguments).transpose()).transpose()
}

fn test(_: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    let others = || arguments.iter().filter_map(Value::as_str);
    let parses = |class| numbers::parse(trimmed(text), class).is_ok();
    Ok(Some(Value::Bool(match (name, arguments) {
        ("isAllWhitespace", []) => text.trim().is_empty(),
        ("startsWithAny", [Str(_), ..]) => others().any(|other| text.starts_with(other)),
        ("endsWithAny", [Str(_), ..]) => others().any(|other| text.ends_with(other)),
        ("containsIgnoreCase", [Str(other)]) => {
            !other.is_empty() && text.to_lowercase().contains(&other.to_lowercase())
        }
        ("startsWithIgnoreCase", [Str(other)]) => {
            !other.is_empty() && text.to_lowercase().starts_with(&other.to_lowercase())
        }
        ("endsWithIgnoreCase", [Str(other)]) => {
            !other.is_empty() && text.to_lowercase().ends_with(&other.to_lowercase())
        }
        ("isNumber" | "isBigDecimal", []) => parses("BigDecimal"),
        ("isInteger", []) => parses("Integer"),
        ("isLong", []) => parses("Long"),
        ("isBigInteger", []) => parses("BigInteger"),
        ("isDouble" | "isFloat", []) => parses("Double"),
        ("toBoolean", []) => ["true", "y", "1"].iter().any(|yes| trimmed(text).eq_ignore_ascii_case(yes)),
        _ => return Ok(None),
    })))
}

fn cut(cx: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    let size = length(text);
    Ok(Some(match (name, arguments) {
        ("size", []) => size.into(),
        ("count", [Str(other)]) if !other.is_empty() => {
            text.char_indices().filter(|(at, _)| text[*at..].starts_with(&**other)).count().into()
        }
        ("getAt", [index]) => return subscripts::of_text(text, index),
        ("take", [count]) => slice(text, 0, count_of(count)).into(),
        ("drop", [count]) => slice(text, count_of(count), size).into(),
        ("takeRight", [count]) => slice(text, size.saturating_sub(count_of(count)), size).into(),
        ("dropRight", [count]) => slice(text, 0, size.saturating_sub(count_of(count))).into(),
        ("takeBefore", [Str(mark)]) => text.split_once(&**mark).map_or("", |(before, _)| before).into(),
        ("takeAfter", [Str(mark)]) if !mark.is_empty() => {
            text.split_once(&**mark).map_or("", |(_, after)| after).into()
        }
        ("takeWhile" | "dropWhile", [Closure(_)]) => {
            let letters = Value::list(iteration::items(cx, &text.into())?);
            let kept = cx.invoke(&letters, name, arguments)?;
            cx.invoke(&kept, "join", &["".into()])?
        }
        ("tokenize", []) => texts(text.split_ascii_whitespace()),
        ("tokenize", [Str(marks)]) => {
            texts(text.split(|character| marks.contains(character)).filter(|piece| !piece.is_empty()))
        }
        ("split", []) => iteration::array(text.split_ascii_whitespace().map(Value::from)),
        ("readLines", []) => texts(text.lines()),
        _ => return Ok(None),
    }))
}

fn reshape(cx: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    let mut letters = text.chars();
    Ok(Some(Value::from(match (name, arguments) {
        ("capitalize", []) => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        ("uncapitalize", []) => letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect(),
        ("reverse", []) => letters.rev().collect(),
        ("minus", [other]) if other.data::<Pattern>().is_none() => text.replacen(&cx.text(other)?, "", 1),
        ("multiply", [times]) => {
            let times = usize::try_from(arithmetic::int(times))
                .map_err(|_| Error::illegal_argument("a text cannot be repeated a negative number of times"))?;
            repeated(text, times)?
        }
        ("padLeft" | "padRight" | "center", [width]) => pad(text, name, count_of(width), " ")?,
        ("padLeft" | "padRight" | "center", [width, Str(padding)]) => pad(text, name, count_of(width), padding)?,
        ("next" | "previous", []) => {
            let last = letters.next_back().and_then(|last| {
                char::from_u32((last as u32).checked_add_signed(if name == "next" { 1 } else { -1 })?)
            });
            let Some(last) = last else { return Ok(None) };
            letters.chain([last]).collect()
        }
        ("stripMargin", []) => text
            .split('\n')
            .map(|line| line.trim_start().strip_prefix('|').unwrap_or(line))
            .collect::<Vec<_>>()
            .join("\n"),
        _ => return Ok(None),
    })))
}

fn pad(text: &str, side: &str, width: usize, padding: &str) -> Result<String> {
    let missing = width.saturating_sub(length(text));
    let before = match side {
        "padLeft" => missing,
        "center" => missing / 2,
        _ => 0,
    };
    Ok([filler(padding, before)?, text.to_owned(), filler(padding, missing - before)?].concat())
}

fn convert(cx: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (name, arguments) {
        ("toInteger" | "toLong" | "toShort" | "toFloat" | "toDouble" | "toBigDecimal" | "toBigInteger", []) => {
            numbers::parse(trimmed(text), &name[2..])?
        }
        ("toList", []) => Value::list(iteration::items(cx, &text.into())?),
        ("toSet", []) => super::ordering::hash_set(cx, iteration::items(cx, &text.into())?)?,
        ("getChars", []) => cx.run.call(&text.into(), "toCharArray", &[])?,
        ("leftShift", [other]) => string_builder(&[text, &cx.text(other)?].concat()),
        _ => return Ok(None),
    }))
}

pub(super) fn builder(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    match name {
        "leftShift" => cx.run.call(target, "append", arguments).map(Some),
        "size" | "contains" => cx.invoke(&cx.text(target)?.into(), name, arguments).map(Some),
        _ => Ok(None),
    }
}
