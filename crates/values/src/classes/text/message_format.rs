//! `MessageFormat`.

use super::decimal_format::NumberFormat;
use super::locale::Locale;
use crate::{Builder, Call, Error, Result, Value, budget, to_string};

struct Message {
    pattern: String,
    locale: Locale,
}

fn format(call: &Call, pattern: &str, locale: &Locale, array: usize) -> Result<String> {
    let arguments = if call.value(array).is_null() { Vec::new() } else { call.items(array)? };
    let (mut text, mut rest, mut is_quoted) = (String::new(), pattern, false);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '\'' if rest.starts_with('\'') => {
                text.push('\'');
                rest = &rest[1..];
            }
            '\'' => is_quoted = !is_quoted,
            '{' if !is_quoted => {
                let (element, after) =
                    rest.split_once('}').ok_or_else(|| Error::illegal_argument("Unmatched braces in the pattern."))?;
                text.push_str(&argument(call, element, locale, &arguments)?);
                budget::afford(text.len(), 1)?;
                rest = after;
            }
            _ => text.push(letter),
        }
    }
    Ok(text)
}

/// `element` is `index[,type[,style]]`.
fn argument(call: &Call, element: &str, locale: &Locale, arguments: &[Value]) -> Result<String> {
    let mut parts = element.splitn(3, ',');
    let [index, kind, style] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let index: usize =
        index.parse().map_err(|_| Error::illegal_argument(format!("can't parse argument number: {index}")))?;
    let Some(value) = arguments.get(index) else { return Ok(format!("{{{index}}}")) };
    match (kind.trim(), style.trim()) {
        _ if value.is_null() => Ok("null".to_owned()),
        ("", _) if value.is_number() => NumberFormat::standard("", locale)?.format(value),
        ("", _) if !call.runtime.is_instance(value, "java.util.Date") => to_string(call.runtime, value),
        ("number", style @ ("" | "integer" | "percent")) => NumberFormat::standard(style, locale)?.format(value),
        ("number", _) => NumberFormat::new(style, locale.marks()?)?.format(value),
        _ => Err(Error::lacking(format_args!("`{{{element}}}` for a {} in a MessageFormat", value.type_name()))),
    }
}

pub(super) fn message_format(class: Builder) -> Builder {
    class
        .methods(&["new(String)", "new(String, Locale)"], |call| {
            let message = Message { pattern: call.str(0)?.to_owned(), locale: Locale::argument(call, 1) };
            format(call, &message.pattern, &message.locale, 2)?;
            Ok(Value::native("java.text.MessageFormat", message))
        })
        .method("static String format(String, Object...)", |call| format(call, call.str(0)?, &Locale::server(), 1))
        .method("String format(Object)", |call| {
            let own = call.this_data::<Message>()?;
            format(call, &own.pattern, &own.locale, 0)
        })
}
