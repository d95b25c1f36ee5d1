//! The methods of `String` and `StringBuilder`. Positions count UTF-16 units, as in Java.

use super::{Found, arithmetic, comparison, format, iteration, numbers, patterns, subscripts};
use crate::Value::{Closure, Int, Null, Str};
use crate::eval::Interpreter;
use crate::value::{AsJdk, Jdk};
use crate::{Error, Result, Value, budget};

/// Where an argument that is null is a `NullPointerException`.
const NEED_TEXT: &[&str] = &[
    "startsWith",
    "endsWith",
    "contains",
    "concat",
    "indexOf",
    "lastIndexOf",
    "replace",
    "replaceAll",
    "replaceFirst",
    "split",
    "matches",
    "compareTo",
    "compareToIgnoreCase",
    "padLeft",
    "padRight",
    "multiply",
];

pub(crate) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// The units from `start` up to `end`, as far as there are any.
pub(crate) fn slice(text: &str, start: usize, end: usize) -> String {
    String::from_utf16_lossy(&text.encode_utf16().take(end).skip(start).collect::<Vec<_>>())
}

pub(super) fn substring(text: &str, start: i64, end: i64) -> Result<Value> {
    if start < 0 || start > end || end > length(text) as i64 {
        let message = format!("{start} to {end} is outside a text of length {}", length(text));
        return Err(Error::throws("StringIndexOutOfBoundsException", message));
    }
    Ok(slice(text, start as usize, end as usize).into())
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|character| character <= ' ')
}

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
    let as_text = |argument: &Value| match argument.jdk() {
        _ if matches!(argument, Value::Char(_)) => argument.to_string().into(),
        Some(Jdk::StringBuilder(_)) => argument.to_string().into(),
        _ => argument.clone().plain(),
    };
    let arguments: Vec<_> = arguments.iter().map(as_text).collect();
    let groups = [test, search, cut, reshape, convert, patterns::on_text];
    groups.iter().find_map(|group| group(cx, text, name, &arguments).transpose()).transpose()
}

fn test(_: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    let others = || arguments.iter().filter_map(Value::as_str);
    let parses = |class| numbers::parse(trimmed(text), class, 10).is_ok();
    Ok(Some(Value::Bool(match (name, arguments) {
        ("isEmpty", []) => text.is_empty(),
        ("isBlank" | "isAllWhitespace", []) => text.trim().is_empty(),
        ("contains", [Str(other)]) => text.contains(&**other),
        ("startsWith", [Str(other)]) => text.starts_with(&**other),
        ("startsWith", [Str(other), Int(from)]) => {
            usize::try_from(*from).is_ok_and(|from| slice(text, from, usize::MAX).starts_with(&**other))
        }
        ("endsWith", [Str(other)]) => text.ends_with(&**other),
        ("startsWithAny", [Str(_), ..]) => others().any(|other| text.starts_with(other)),
        ("endsWithAny", [Str(_), ..]) => others().any(|other| text.ends_with(other)),
        ("contentEquals", [Str(other)]) => text == &**other,
        ("equalsIgnoreCase", [Null]) => false,
        ("equalsIgnoreCase", [Str(other)]) => text.to_lowercase() == other.to_lowercase(),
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

/// A position in bytes as one in units, or -1.
pub(crate) fn position(text: &str, found: Option<usize>) -> i32 {
    found.map_or(-1, |byte| length(&text[..byte]) as i32)
}

fn search(_: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(Int(match (name, arguments) {
        ("length" | "size", []) => length(text) as i32,
        ("indexOf", [Str(other)]) => position(text, text.find(&**other)),
        ("lastIndexOf", [Str(other)]) => position(text, text.rfind(&**other)),
        ("indexOf", [Str(other), from]) => {
            let skipped = count_of(from).min(length(text));
            let rest = slice(text, skipped, usize::MAX);
            rest.find(&**other).map_or(-1, |byte| skipped as i32 + position(&rest, Some(byte)))
        }
        ("lastIndexOf", [Str(other), from @ Int(0..)]) => {
            let head = slice(text, 0, count_of(from) + length(other));
            position(&head, head.rfind(&**other))
        }
        ("count", [Str(other)]) if !other.is_empty() => {
            text.char_indices().filter(|(at, _)| text[*at..].starts_with(&**other)).count() as i32
        }
        ("compareTo", [Str(other)]) => comparison::text_difference(text, other),
        ("compareToIgnoreCase", [Str(other)]) => {
            comparison::text_difference(&text.to_lowercase(), &other.to_lowercase())
        }
        ("hashCode", []) => hash_code(text),
        _ => return Ok(None),
    })))
}

pub(super) fn hash_code(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(i32::from(unit)))
}

fn cut(cx: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    let size = length(text);
    Ok(Some(match (name, arguments) {
        ("substring", [Int(start)]) => substring(text, i64::from(*start), size as i64)?,
        ("substring" | "subSequence", [Int(start), Int(end)]) => substring(text, i64::from(*start), i64::from(*end))?,
        ("charAt", [Int(at)]) => {
            let one = substring(text, i64::from(*at), i64::from(*at) + 1)?;
            Value::Char(one.as_str().and_then(|one| one.encode_utf16().next()).unwrap_or_default())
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
        ("trim", []) => trimmed(text).into(),
        ("strip", []) => text.trim().into(),
        ("stripLeading", []) => text.trim_start().into(),
        ("stripTrailing", []) => text.trim_end().into(),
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
        ("toUpperCase", _) => text.to_uppercase(),
        ("toLowerCase", _) => text.to_lowercase(),
        ("capitalize", []) => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        ("uncapitalize", []) => letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect(),
        ("reverse", []) => letters.rev().collect(),
        ("intern", []) => text.to_owned(),
        ("concat", [Str(other)]) => [text, other].concat(),
        ("replace", [Str(old), Str(new)]) => {
            budget::afford(text.matches(&**old).count(), new.len())?;
            text.replace(&**old, new)
        }
        ("minus", [other]) if other.jdk().is_none() => text.replacen(&cx.text(other)?, "", 1),
        ("multiply" | "repeat", [times]) => {
            let times = usize::try_from(arithmetic::int(times))
                .map_err(|_| Error::illegal_argument("a text cannot be repeated a negative number of times"))?;
            budget::afford(times, text.len())?;
            text.repeat(times)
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
        ("formatted", _) => format::format(cx, text, arguments)?,
        _ => return Ok(None),
    })))
}

fn pad(text: &str, side: &str, width: usize, padding: &str) -> Result<String> {
    let missing = width.saturating_sub(length(text));
    budget::afford(missing, 1)?;
    let fill = |count: usize| padding.chars().cycle().take(count).collect::<String>();
    let before = match side {
        "padLeft" => missing,
        "center" => missing / 2,
        _ => 0,
    };
    Ok([fill(before), text.to_owned(), fill(missing - before)].concat())
}

fn convert(cx: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    Ok(Some(match (name, arguments) {
        ("toInteger" | "toLong" | "toDouble" | "toBigDecimal" | "toBigInteger", []) => {
            numbers::parse(trimmed(text), &name[2..], 10)?
        }
        ("toList", []) => Value::list(iteration::items(cx, &text.into())?),
        ("toSet", []) => super::ordering::hash_set(cx, iteration::items(cx, &text.into())?)?,
        ("toCharArray" | "getChars", []) => {
            budget::afford(text.len(), size_of::<Value>())?;
            Value::array("char", text.encode_utf16().map(Value::Char))
        }
        ("leftShift", [other]) => Jdk::StringBuilder([text, &cx.text(other)?].concat().into()).into(),
        _ => return Ok(None),
    }))
}

pub(super) fn builder(cx: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let Some(Jdk::StringBuilder(content)) = target.jdk() else { return Ok(None) };
    if let ("append" | "leftShift", [more]) = (name, arguments) {
        let more = cx.text(more)?;
        content.borrow_mut().push_str(&more);
        return Ok(Some(target.clone()));
    }
    let text = cx.text(target)?;
    let part = |start: i32, end: i64| substring(&text, i64::from(start), end).map(|part| part.to_string());
    let size = length(&text) as i64;
    content.replace(match (name, arguments) {
        ("reverse", []) => text.chars().rev().collect(),
        ("insert", [Int(at), more]) => [part(0, i64::from(*at))?, cx.text(more)?, part(*at, size)?].concat(),
        ("deleteCharAt", [Int(at)]) => part(0, i64::from(*at))? + &part(at.saturating_add(1), size)?,
        ("setLength", [Int(kept)]) if i64::from(*kept) <= size => part(0, i64::from(*kept))?,
        ("length" | "size" | "isEmpty" | "charAt" | "indexOf" | "lastIndexOf" | "substring" | "contains", _) => {
            return call(cx, &text.as_str().into(), name, arguments);
        }
        _ => return Ok(None),
    });
    Ok(Some(target.clone()))
}
