//! `String` and `CharSequence`.

use std::borrow::Cow;

use super::character::{folded, is_whitespace, units_of};
use super::locale::Locale;
use super::pattern::Pattern;
use super::utf16::{self, check_range, length};
use super::{chars, charsets, format, joined, matcher, sequence, strings};
use crate::{Builder, Call, Error, Result, Value, budget};

fn this<'a>(call: &Call<'a>) -> Result<Cow<'a, str>> {
    sequence(call, call.this)
}

/// The units of a `char[]`, or of the part that an offset and a count name.
pub(super) fn char_array(call: &Call, index: usize) -> Result<Vec<u16>> {
    let unit = |item: &Value| if let Value::Char(unit) = item { *unit } else { 0 };
    let units: Vec<_> = call.items(index)?.iter().map(unit).collect();
    if !call.has(index + 2) {
        return Ok(units);
    }
    let start = call.long(index + 1)?;
    Ok(units[check_range(start, start + call.long(index + 2)?, units.len())?].to_vec())
}

/// An argument that is a string, or a character given as an `int`.
fn wanted<'a>(call: &Call<'a>) -> Result<Cow<'a, str>> {
    match call.non_null(0)?.as_str() {
        Some(text) => Ok(text.into()),
        None => Ok(String::from_utf16_lossy(&units_of(call.int(0)?).unwrap_or_else(|_| vec![0xd800])).into()),
    }
}

pub(super) fn index_of(call: &Call) -> Result<i32> {
    Ok(utf16::index_of(&this(call)?, &wanted(call)?, if call.has(1) { call.int(1)? } else { 0 }))
}

pub(super) fn last_index_of(call: &Call) -> Result<i32> {
    Ok(utf16::last_index_of(&this(call)?, &wanted(call)?, if call.has(1) { call.int(1)? } else { i32::MAX }))
}

pub(super) fn substring(call: &Call) -> Result<String> {
    let text = this(call)?;
    utf16::substring(&text, call.long(0)?, if call.has(1) { call.long(1)? } else { length(&text) as i64 })
}

/// The arguments from `first` on are an offset, another string, its offset and a length.
fn region_matches(call: &Call, first: usize, ignores_case: bool) -> Result<bool> {
    let count = call.long(first + 3)?.max(0);
    let region = |text: &str, start: i64| {
        let region = utf16::substring(text, start, start + count).ok()?;
        Some(if ignores_case { folded(&region) } else { region })
    };
    let own = region(&this(call)?, call.long(first)?);
    Ok(own.is_some() && own == region(call.str(first + 1)?, call.long(first + 2)?))
}

/// A line ends with `\n`, `\r` or both.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

fn margin(line: &str) -> usize {
    line.chars().take_while(|letter| is_whitespace(*letter)).count()
}

fn indent(call: &Call) -> Result<String> {
    let (text, by) = (this(call)?, call.int(0)?);
    let padding = utf16::filler(" ", by.max(0) as usize)?;
    budget::afford(lines(&text).count(), padding.len())?;
    let moved = |line: &str| {
        let kept: String = line.chars().skip(margin(line).min(by.min(0).unsigned_abs() as usize)).collect();
        format!("{padding}{kept}\n")
    };
    Ok(lines(&text).map(moved).collect())
}

/// The last line counts towards the common margin even if it is blank.
fn strip_indent(call: &Call) -> Result<String> {
    let text = this(call)?.replace("\r\n", "\n");
    let all: Vec<_> = text.split(['\n', '\r']).collect();
    let counted = all.iter().filter(|line| !line.chars().all(is_whitespace)).chain(all.last());
    let common = counted.map(|line| margin(line)).min().unwrap_or(0);
    let stripped = |line: &&str| line.trim_end_matches(is_whitespace).chars().skip(common).collect::<String>();
    Ok(all.iter().map(stripped).collect::<Vec<_>>().join("\n"))
}

fn has_dotless_i(call: &Call) -> Result<bool> {
    Ok(call.has(0) && matches!(&*call.data::<Locale>(0)?.language, "tr" | "az"))
}

pub(super) fn char_sequence(class: Builder) -> Builder {
    class
        .interface()
        .requires("int length()")
        .requires("char charAt(int)")
        .requires("CharSequence subSequence(int, int)")
        .method("boolean isEmpty()", |call| Ok(this(call)?.is_empty()))
        .method("IntStream chars()", |call| {
            Ok(Value::int_stream(this(call)?.encode_utf16().map(|unit| Value::Int(unit.into()))))
        })
        .method("IntStream codePoints()", |call| {
            Ok(Value::int_stream(this(call)?.chars().map(|letter| Value::Int(letter as i32))))
        })
}

pub(super) fn string(class: Builder) -> Builder {
    let class = ["boolean", "char", "int", "long", "float", "double", "Object"]
        .iter()
        .fold(class, |class, java| class.method(&format!("static String valueOf({java})"), |call| call.text(0)));
    reshaping(searching(class.extends("CharSequence, Comparable<String>")))
        .constant("Comparator<String> CASE_INSENSITIVE_ORDER", || {
            Value::function("java.util.Comparator", |_, pair| match pair {
                [Value::Str(left), Value::Str(right)] => Ok(utf16::difference(&folded(left), &folded(right)).into()),
                _ => Err(Error::bare("NullPointerException")),
            })
        })
        .method("new()", |_| Ok(""))
        .methods(&["new(String)", "new(StringBuilder)", "new(StringBuffer)"], |call| Ok(chars(call, 0)?.into_owned()))
        .methods(
            &[
                "new(char[])",
                "new(char[], int, int)",
                "static String valueOf(char[])",
                "static String copyValueOf(char[])",
            ],
            |call| Ok(String::from_utf16_lossy(&char_array(call, 0)?)),
        )
        .methods(&["new(byte[])", "new(byte[], Charset)", "new(byte[], String)"], |call| {
            Ok(charsets::named(call, 1)?.decode(&charsets::bytes(call, 0)?))
        })
        .methods(&["byte[] getBytes()", "byte[] getBytes(Charset)", "byte[] getBytes(String)"], |call| {
            charsets::byte_array(&charsets::named(call, 0)?.encode(&this(call)?))
        })
        .methods(&["new(byte[], int, int)", "new(byte[], int, int, Charset)"], |call| {
            let (bytes, start) = (charsets::bytes(call, 0)?, call.long(1)?);
            Ok(charsets::named(call, 3)?.decode(&bytes[check_range(start, start + call.long(2)?, bytes.len())?]))
        })
        .method("void getChars(int, int, char[], int)", |call| {
            let (target, units) = (call.list(2)?, substring(call)?);
            let mut places = (call.int(3)?..).zip(units.encode_utf16());
            places.try_for_each(|(at, unit)| target.set_at(at, Value::Char(unit)).map(drop))
        })
        .method("char[] toCharArray()", |call| {
            budget::afford(this(call)?.len(), size_of::<Value>())?;
            Ok(Value::array("char", this(call)?.encode_utf16().map(Value::Char)))
        })
        .methods(
            &[
                "static String join(CharSequence, CharSequence...)",
                "static String join(CharSequence, Iterable<CharSequence>)",
            ],
            |call| {
                let items = call.items(1)?;
                match items
                    .iter()
                    .find(|item| !item.is_null() && !call.runtime.is_instance(item, "java.lang.CharSequence"))
                {
                    Some(stray) => Err(Error::class_cast(stray, "java.lang.CharSequence")),
                    None => joined(call, &items, &chars(call, 0)?),
                }
            },
        )
        .method("static String format(String, Object...)", |call| {
            format::of_call(call, &Locale::server(), call.str(0)?, 1)
        })
        .method("static String format(Locale, String, Object...)", |call| {
            format::of_call(call, &Locale::argument(call, 0), call.str(1)?, 2)
        })
        .method("String formatted(Object...)", |call| format::of_call(call, &Locale::server(), call.this_str()?, 0))
        .methods(&["String toString()", "String intern()"], |call| Ok(call.this.clone().plain()))
        .method("R transform(Function<String, R>)", |call| call.apply(0, std::slice::from_ref(call.this)))
}

fn searching(class: Builder) -> Builder {
    class
        .method("int length()", |call| Ok(length(call.this_str()?) as i32))
        .method("boolean isEmpty()", |call| Ok(call.this_str()?.is_empty()))
        .method("boolean isBlank()", |call| Ok(this(call)?.chars().all(is_whitespace)))
        .method("char charAt(int)", |call| utf16::unit_at(call.this_str()?, call.int(0)?).map(Value::Char))
        .method("int codePointAt(int)", |call| {
            let (text, at) = (this(call)?, call.int(0)?);
            let first = utf16::unit_at(&text, at)?;
            let pair = char::decode_utf16(text.encode_utf16().skip(at as usize)).next().and_then(Result::ok);
            Ok(pair.map_or(first.into(), |letter| letter as i32))
        })
        .method("int codePointCount(int, int)", |call| Ok(substring(call)?.chars().count() as i32))
        .methods(
            &["int indexOf(String)", "int indexOf(String, int)", "int indexOf(int)", "int indexOf(int, int)"],
            index_of,
        )
        .methods(
            &[
                "int lastIndexOf(String)",
                "int lastIndexOf(String, int)",
                "int lastIndexOf(int)",
                "int lastIndexOf(int, int)",
            ],
            last_index_of,
        )
        .method("boolean contains(CharSequence)", |call| Ok(this(call)?.contains(&*chars(call, 0)?)))
        .method("boolean startsWith(String)", |call| Ok(call.this_str()?.starts_with(call.str(0)?)))
        .method("boolean startsWith(String, int)", |call| {
            let (text, prefix) = (this(call)?, call.str(0)?);
            Ok(utf16::substring(&text, call.long(1)?, length(&text) as i64).is_ok_and(|rest| rest.starts_with(prefix)))
        })
        .method("boolean endsWith(String)", |call| Ok(call.this_str()?.ends_with(call.str(0)?)))
        .method("boolean regionMatches(int, String, int, int)", |call| region_matches(call, 0, false))
        .method("boolean regionMatches(boolean, int, String, int, int)", |call| region_matches(call, 1, call.bool(0)?))
        .method("boolean equals(Object)", |call| Ok(call.this == call.value(0)))
        .method("boolean contentEquals(CharSequence)", |call| Ok(this(call)? == chars(call, 0)?))
        .method("boolean equalsIgnoreCase(String)", |call| {
            Ok(call.optional_str(0)?.map(folded) == Some(folded(&this(call)?)))
        })
        .method("int hashCode()", |call| Ok(utf16::hash(&this(call)?)))
        .method("int compareTo(String)", |call| Ok(utf16::difference(&this(call)?, call.str(0)?)))
        .method("int compareToIgnoreCase(String)", |call| {
            Ok(utf16::difference(&folded(&this(call)?), &folded(call.str(0)?)))
        })
        .method("boolean matches(String)", |call| Pattern::new(call.str(0)?, 0)?.matches(&this(call)?))
}

fn reshaping(class: Builder) -> Builder {
    class
        .methods(
            &["String substring(int)", "String substring(int, int)", "CharSequence subSequence(int, int)"],
            substring,
        )
        .method("String concat(String)", |call| Ok([call.this_str()?, call.str(0)?].concat()))
        .method("String trim()", |call| Ok(utf16::trimmed(&this(call)?).to_owned()))
        .method("String strip()", |call| Ok(this(call)?.trim_matches(is_whitespace).to_owned()))
        .method("String stripLeading()", |call| Ok(this(call)?.trim_start_matches(is_whitespace).to_owned()))
        .method("String stripTrailing()", |call| Ok(this(call)?.trim_end_matches(is_whitespace).to_owned()))
        .method("String stripIndent()", strip_indent)
        .method("String indent(int)", indent)
        .methods(&["String toUpperCase()", "String toUpperCase(Locale)"], |call| {
            Ok(if has_dotless_i(call)? {
                this(call)?.replace('i', "İ").to_uppercase()
            } else {
                this(call)?.to_uppercase()
            })
        })
        .methods(&["String toLowerCase()", "String toLowerCase(Locale)"], |call| match has_dotless_i(call)? {
            true => Ok(this(call)?.replace('I', "ı").replace('İ', "i").to_lowercase()),
            false => Ok(this(call)?.to_lowercase()),
        })
        .method("String repeat(int)", |call| match call.int(0)? {
            times @ 0.. => utf16::repeated(call.this_str()?, times as usize),
            times => Err(Error::illegal_argument(format!("count is negative: {times}"))),
        })
        .methods(&["String replace(CharSequence, CharSequence)", "String replace(char, char)"], |call| {
            let (text, old, new) = (this(call)?, chars(call, 0)?, chars(call, 1)?);
            budget::afford(text.matches(&*old).count(), new.len())?;
            Ok(text.replace(&*old, &new))
        })
        .method("String replaceAll(String, String)", |call| {
            matcher::replace(&Pattern::new(call.str(0)?, 0)?, &this(call)?, usize::MAX, call.value(1))
        })
        .method("String replaceFirst(String, String)", |call| {
            matcher::replace(&Pattern::new(call.str(0)?, 0)?, &this(call)?, 1, call.value(1))
        })
        .methods(&["String[] split(String)", "String[] split(String, int)"], |call| {
            let limit = if call.has(1) { call.int(1)? } else { 0 };
            Ok(strings(Pattern::new(call.str(0)?, 0)?.split(&this(call)?, limit)?))
        })
        .method("Stream<String> lines()", |call| {
            Ok(Value::stream(lines(&this(call)?).map(|line| line.to_owned().into())))
        })
}
