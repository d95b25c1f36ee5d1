//! The small helpers of `com.google.common.base`.

use std::cell::{Cell, RefCell};

use crate::classes::text::{chars, utf16};
use crate::{Builder, Call, Error, Result, Value, budget, to_string};

/// Fills in each `%s`, and puts what is left over in brackets.
fn lenient_format(call: &Call, template: usize) -> Result<String> {
    let values = if call.value(template + 1).is_null() { vec![Value::Null] } else { call.items(template + 1)? };
    let texts = values.iter().map(|value| to_string(call.runtime, value)).collect::<Result<Vec<_>>>()?;
    let template = call.text(template)?;
    let (mut pieces, mut texts) = (template.splitn(texts.len() + 1, "%s"), texts.iter().map(String::as_str));
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.flat_map(|piece| [texts.next().unwrap_or_default(), piece]));
    let rest: Vec<_> = texts.collect();
    Ok(if rest.is_empty() { text } else { format!("{text} [{}]", rest.join(", ")) })
}

fn padding(call: &Call) -> Result<String> {
    utf16::filler(&call.text(2)?, (call.int(1)?.max(0) as usize).saturating_sub(utf16::length(call.str(0)?)))
}

pub(super) fn strings(class: Builder) -> Builder {
    class
        .method("static boolean isNullOrEmpty(String)", |call| Ok(call.optional_str(0)?.is_none_or(str::is_empty)))
        .method("static String nullToEmpty(String)", |call| {
            Ok(if call.value(0).is_null() { "".into() } else { call.owned(0) })
        })
        .method("static String emptyToNull(String)", |call| Ok(call.value(0).is_truthy().then(|| call.owned(0))))
        .method("static String padStart(String, int, char)", |call| Ok(padding(call)? + call.str(0)?))
        .method("static String padEnd(String, int, char)", |call| Ok([call.str(0)?, &padding(call)?].concat()))
        .method("static String repeat(String, int)", |call| match call.int(1)? {
            times @ 0.. => utf16::repeated(call.str(0)?, times as usize),
            times => Err(Error::illegal_argument(format!("invalid count: {times}"))),
        })
        .method("static String commonPrefix(CharSequence, CharSequence)", |call| {
            let (left, right) = (chars(call, 0)?, chars(call, 1)?);
            Ok(left
                .chars()
                .zip(right.chars())
                .map_while(|(left, right)| (left == right).then_some(left))
                .collect::<String>())
        })
        .method("static String lenientFormat(String, Object...)", |call| lenient_format(call, 0))
}

/// Throws unless the condition holds, with the message that the later arguments make.
fn check(call: &Call, holds: bool, exception: &str) -> Result<()> {
    match call.arguments.len() {
        _ if holds => Ok(()),
        1 => Err(Error::bare(exception)),
        2 => Err(Error::throws(exception, call.text(1)?)),
        _ => Err(Error::throws(exception, lenient_format(call, 1)?)),
    }
}

pub(super) fn preconditions(mut class: Builder) -> Builder {
    for rest in ["", ", Object", ", String, Object..."] {
        class = class
            .method(&format!("static void checkArgument(boolean{rest})"), |call| {
                check(call, call.bool(0)?, "IllegalArgumentException")
            })
            .method(&format!("static void checkState(boolean{rest})"), |call| {
                check(call, call.bool(0)?, "IllegalStateException")
            })
            .method(&format!("static T checkNotNull(T{rest})"), |call| {
                check(call, !call.value(0).is_null(), "NullPointerException").map(|()| call.owned(0))
            });
    }
    class.method("static int checkElementIndex(int, int)", |call| {
        let fault = match (call.int(0)?, call.int(1)?) {
            (index @ ..0, _) => format!("index ({index}) must not be negative"),
            (index, size) if index >= size => format!("index ({index}) must be less than size ({size})"),
            (index, _) => return Ok(index),
        };
        Err(Error::throws("IndexOutOfBoundsException", fault))
    })
}

pub(super) fn objects(class: Builder) -> Builder {
    class
        .method("static boolean equal(Object, Object)", |call| call.equals(call.value(0), call.value(1)))
        .method("static int hashCode(Object...)", |call| crate::hash_code(call.runtime, &Value::list(call.items(0)?)))
}

struct Description {
    class: String,
    /// Each value, with its name and `=` if it has one.
    values: RefCell<Vec<(String, Value)>>,
    omits_nulls: Cell<bool>,
}

pub(super) fn more_objects(class: Builder) -> Builder {
    class
        .method("static T firstNonNull(T, T)", |call| {
            call.arguments
                .iter()
                .find(|value| !value.is_null())
                .cloned()
                .ok_or_else(|| Error::null_pointer("Both parameters are null"))
        })
        .method("static MoreObjects.ToStringHelper toStringHelper(Object)", |call| {
            let class = match call.non_null(0)? {
                Value::Str(name) => name.to_string(),
                Value::Class(class) => class.simple_name().to_owned(),
                other => other.type_name(),
            };
            let description = Description { class, values: RefCell::default(), omits_nulls: false.into() };
            Ok(Value::native("com.google.common.base.MoreObjects.ToStringHelper", description))
        })
}

pub(super) fn to_string_helper(class: Builder) -> Builder {
    fn add(call: &Call, label: String, value: Value) -> Result<Value> {
        budget::allocate(size_of::<Value>() + label.len());
        call.this_data::<Description>()?.values.borrow_mut().push((label, value));
        Ok(call.this.clone())
    }
    class
        .method("MoreObjects.ToStringHelper add(String, Object)", |call| {
            add(call, format!("{}=", call.str(0)?), call.owned(1))
        })
        .method("MoreObjects.ToStringHelper addValue(Object)", |call| add(call, String::new(), call.owned(0)))
        .method("MoreObjects.ToStringHelper omitNullValues()", |call| {
            call.this_data::<Description>()?.omits_nulls.set(true);
            Ok(call.this.clone())
        })
        .method("String toString()", |call| {
            let own = call.this_data::<Description>()?;
            let shown =
                own.values.borrow().clone().into_iter().filter(|(_, value)| !own.omits_nulls.get() || !value.is_null());
            let parts = shown.map(|(label, value)| Ok(label + &to_string(call.runtime, &value)?));
            Ok(format!("{}{{{}}}", own.class, parts.collect::<Result<Vec<_>>>()?.join(", ")))
        })
}

pub(super) fn case_format(class: Builder) -> Builder {
    const FORMATS: [&str; 5] = ["LOWER_HYPHEN", "LOWER_UNDERSCORE", "LOWER_CAMEL", "UPPER_CAMEL", "UPPER_UNDERSCORE"];
    const SEPARATORS: [&str; 5] = ["-", "_", "", "", "_"];
    class.enumeration(&FORMATS).method("String to(CaseFormat, String)", |call| {
        let (from, to, text) =
            (call.this.as_enum().map_or(0, |own| own.ordinal), call.constant(0)?.ordinal, call.str(1)?);
        let words: Vec<_> = match (SEPARATORS[from], FORMATS[from], FORMATS[to]) {
            _ if from == to => return Ok(text.to_owned()),
            (_, "LOWER_HYPHEN", "LOWER_UNDERSCORE") | (_, "LOWER_UNDERSCORE", "LOWER_HYPHEN") => {
                return Ok(text.replace(SEPARATORS[from], SEPARATORS[to]));
            }
            ("", ..) => {
                let starts = text
                    .char_indices()
                    .filter(|(at, letter)| *at == 0 || letter.is_ascii_uppercase())
                    .map(|(at, _)| at);
                starts.chain([text.len()]).collect::<Vec<_>>().windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
            }
            (separator, ..) => text.split(separator).collect(),
        };
        let cased = |(index, word): (usize, &&str)| {
            let mut word = word.to_ascii_lowercase();
            let capitals = match FORMATS[to] {
                "UPPER_UNDERSCORE" => word.len(),
                "UPPER_CAMEL" => 1,
                format => usize::from(format == "LOWER_CAMEL" && index > 0),
            };
            word.get_mut(..capitals).into_iter().for_each(str::make_ascii_uppercase);
            word
        };
        Ok(words.iter().enumerate().map(cased).collect::<Vec<_>>().join(SEPARATORS[to]))
    })
}
