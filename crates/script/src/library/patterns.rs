//! What Groovy adds to patterns: matches as items, and closures as replacements.

use greenroom_values::Runtime;
use greenroom_values::strings::matcher::{Matcher, replace_with};
use greenroom_values::strings::pattern::{Groups, Pattern};

use super::{Found, subscripts};
use crate::Value::{Closure, Int, Null};
use crate::eval::Interpreter;
use crate::{Result, Value};

/// A pattern, or the text of one.
pub(crate) fn pattern(cx: &Interpreter, value: &Value) -> Result<Pattern> {
    match value.data::<Pattern>() {
        Some(pattern) => Ok((*pattern).clone()),
        None => Pattern::new(&cx.text(value)?, 0),
    }
}

/// A match as Groovy hands it over: its text, or a list where the pattern has groups.
fn as_item(text: &str, groups: &Groups) -> Value {
    let mut texts = groups.0.iter().map(|range| Value::from(range.clone().map(|range| text[range].to_owned())));
    if groups.0.len() == 1 { texts.next().unwrap_or_default() } else { Value::list(texts) }
}

pub(super) fn items(matcher: &Matcher) -> Result<Vec<Value>> {
    let text = matcher.text();
    Ok(matcher.pattern.find(&text, usize::MAX)?.iter().map(|groups| as_item(&text, groups)).collect())
}

pub(super) fn on_matcher(_: &mut Interpreter, target: &Value, name: &str, arguments: &[Value]) -> Found {
    let Some(matcher) = target.data::<Matcher>() else { return Ok(None) };
    Ok(Some(match (name, arguments) {
        ("getCount", []) => Value::size(items(&matcher)?.len()),
        ("size", []) => Value::Long(items(&matcher)?.len() as i64),
        ("getAt", [Int(index)]) => subscripts::strictly(&items(&matcher)?, i64::from(*index))?,
        _ => return Ok(None),
    }))
}

/// The methods that Groovy gives a string for a pattern.
pub(super) fn on_text(cx: &mut Interpreter, text: &str, name: &str, arguments: &[Value]) -> Found {
    let is_compiled = |value: &Value| value.data::<Pattern>().is_some();
    let most = if matches!(name, "findAll" | "replaceAll") { usize::MAX } else { 1 };
    Ok(Some(match (name, arguments) {
        ("bitwiseNegate", []) => Pattern::new(text, 0)?.into(),
        ("matches", [source]) if is_compiled(source) => pattern(cx, source)?.matches(text)?.into(),
        ("minus", [source]) => replace_with(&pattern(cx, source)?, text, 1, |_| Ok(String::new()))?.into(),
        ("replaceAll" | "replaceFirst", [source, Closure(closure)]) => {
            let pattern = pattern(cx, source)?;
            let replacement =
                |groups: &Groups| cx.apply(closure, &as_item(text, groups)).and_then(|value| cx.text(&value));
            replace_with(&pattern, text, most, replacement)?.into()
        }
        ("replaceAll" | "replaceFirst", [source, with]) if is_compiled(source) => {
            cx.run.call(&Matcher::new(&pattern(cx, source)?, text).into(), name, std::slice::from_ref(with))?
        }
        ("find" | "findAll", [source, rest @ ..]) if !matches!(source, Closure(_)) => {
            let found = pattern(cx, source)?.find(text, most)?;
            let result = |groups: &Groups| match rest {
                [Closure(closure)] => cx.apply(closure, &as_item(text, groups)),
                _ => Ok(text[groups.whole()].to_owned().into()),
            };
            let mut results = found.iter().map(result).collect::<Result<Vec<_>>>()?;
            if name == "find" { results.pop().unwrap_or(Null) } else { Value::list(results) }
        }
        _ => return Ok(None),
    }))
}
