//! Commons' helpers for objects, booleans and locales.

use std::cmp::Ordering;

use crate::classes::text::locale::Locale;
use crate::{Builder, Call, Error, Result, Value, compare};

fn items(call: &Call, index: usize) -> Result<Vec<Value>> {
    if call.value(index).is_null() { Ok(Vec::new()) } else { call.items(index) }
}

fn is_empty(call: &Call) -> Result<bool> {
    let value = call.value(0);
    let has_size = ["java.lang.CharSequence", "java.util.Collection", "java.util.Map", "java.util.Optional"];
    match value {
        Value::List(list) => Ok(list.is_empty()),
        _ if has_size.iter().any(|class| call.runtime.is_instance(value, class)) => {
            Ok(call.runtime.call(value, "isEmpty", &[])?.is_truthy())
        }
        _ => Ok(value.is_null()),
    }
}

fn extreme(call: &Call, wanted: Ordering) -> Result<Value> {
    items(call, 0)?.into_iter().filter(|item| !item.is_null()).try_fold(Value::Null, |best, item| {
        Ok(if best.is_null() || compare(call.runtime, &item, &best)?.cmp(&0) == wanted { item } else { best })
    })
}

pub(super) fn object_utils(class: Builder) -> Builder {
    class
        .method("static boolean isEmpty(Object)", is_empty)
        .method("static boolean isNotEmpty(Object)", |call| Ok(!is_empty(call)?))
        .method("static T defaultIfNull(T, T)", |call| Ok(call.owned(call.value(0).is_null().into())))
        .method("static T firstNonNull(T...)", |call| Ok(items(call, 0)?.into_iter().find(|item| !item.is_null())))
        .method("static boolean allNotNull(Object...)", |call| {
            Ok(!call.value(0).is_null() && !items(call, 0)?.iter().any(Value::is_null))
        })
        .method("static boolean anyNull(Object...)", |call| {
            Ok(call.value(0).is_null() || items(call, 0)?.iter().any(Value::is_null))
        })
        .method("static boolean allNull(Object...)", |call| Ok(items(call, 0)?.iter().all(Value::is_null)))
        .method("static boolean anyNotNull(Object...)", |call| Ok(!items(call, 0)?.iter().all(Value::is_null)))
        .method("static boolean equals(Object, Object)", |call| call.equals(call.value(0), call.value(1)))
        .method("static boolean notEqual(Object, Object)", |call| Ok(!call.equals(call.value(0), call.value(1))?))
        .method("static String toString(Object)", |call| {
            if call.value(0).is_null() { Ok(String::new()) } else { call.text(0) }
        })
        .method("static T max(T...)", |call| extreme(call, Ordering::Greater))
        .method("static T min(T...)", |call| extreme(call, Ordering::Less))
        .method("static int compare(T, T)", |call| match (call.value(0).is_null(), call.value(1).is_null()) {
            (false, false) => compare(call.runtime, call.value(0), call.value(1)),
            (left, right) => Ok(right.cmp(&left) as i32),
        })
}

fn truth(call: &Call) -> Option<bool> {
    let word = call.value(0).as_str().map(str::to_lowercase);
    match (call.value(0), word.as_deref()) {
        (Value::Bool(truth), _) => Some(*truth),
        (Value::Int(number), _) => Some(*number != 0),
        (_, Some("true" | "yes" | "on" | "y" | "t" | "1")) => Some(true),
        (_, Some("false" | "no" | "off" | "n" | "f" | "0")) => Some(false),
        _ => None,
    }
}

pub(super) fn boolean_utils(class: Builder) -> Builder {
    let affirms = [
        "static boolean isTrue(Boolean)",
        "static boolean toBoolean(Boolean)",
        "static boolean toBoolean(String)",
        "static boolean toBoolean(int)",
    ];
    class
        .methods(&affirms, |call| Ok(truth(call) == Some(true)))
        .method("static boolean isFalse(Boolean)", |call| Ok(truth(call) == Some(false)))
        .method("static boolean isNotTrue(Boolean)", |call| Ok(truth(call) != Some(true)))
        .method("static boolean isNotFalse(Boolean)", |call| Ok(truth(call) != Some(false)))
        .methods(&["static Boolean toBooleanObject(String)", "static Boolean toBooleanObject(int)"], |call| {
            Ok(truth(call))
        })
        .method("static Boolean negate(Boolean)", |call| Ok(truth(call).map(|truth| !truth)))
        .method("static boolean toBooleanDefaultIfNull(Boolean, boolean)", |call| {
            Ok(truth(call).unwrap_or(call.bool(1)?))
        })
        .method("static int toInteger(boolean)", |call| Ok(i32::from(call.bool(0)?)))
}

pub(super) fn locale_utils(class: Builder) -> Builder {
    class.method("static Locale toLocale(String)", |call| {
        let Some(text) = call.optional_str(0)? else { return Ok(None) };
        let is_language =
            |part: &str| (2..=3).contains(&part.len()) && part.bytes().all(|letter| letter.is_ascii_lowercase());
        let is_country = |part: &str| part.len() == 2 && part.bytes().all(|letter| letter.is_ascii_uppercase());
        match text.split(['_', '-']).collect::<Vec<_>>()[..] {
            [language] if language.is_empty() || is_language(language) => Ok(Some(Locale::new(language, ""))),
            [language, country] if is_language(language) && is_country(country) => {
                Ok(Some(Locale::new(language, country)))
            }
            [_, _, _] => Err(Error::lacking(format_args!("the locale {text}"))),
            _ => Err(Error::illegal_argument(format!("Invalid locale format: {text}"))),
        }
    })
}
