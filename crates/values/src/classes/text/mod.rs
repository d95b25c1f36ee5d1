//! Strings and what builds, formats, encodes and searches them.

mod builder;
pub mod character;
pub mod charsets;
mod decimal_format;
mod encoders;
pub mod format;
pub mod locale;
pub mod matcher;
mod message_format;
pub mod pattern;
mod pattern_syntax;
mod string;
mod tokens;
pub mod utf16;

use std::any::Any;
use std::borrow::Cow;

pub use builder::string_builder;

use crate::{Call, Result, Table, Value, budget, to_string};

pub(super) const CLASSES: Table = &[
    ("java.lang.String", string::string),
    ("java.lang.CharSequence", string::char_sequence),
    ("java.lang.Appendable", builder::appendable),
    ("java.lang.StringBuilder", builder::builder),
    ("java.lang.StringBuffer", builder::builder),
    ("java.lang.Character", character::character),
    ("java.util.StringJoiner", tokens::joiner),
    ("java.util.StringTokenizer", tokens::tokenizer),
    ("java.util.Locale", locale::locale),
    ("java.util.Base64", encoders::base64),
    ("java.util.Base64.Encoder", encoders::encoder),
    ("java.util.Base64.Decoder", encoders::decoder),
    ("java.net.URLEncoder", encoders::url_encoder),
    ("java.net.URLDecoder", encoders::url_decoder),
    ("java.nio.charset.Charset", charsets::charset),
    ("java.nio.charset.StandardCharsets", charsets::standard),
    ("java.text.Normalizer", character::normalizer),
    ("java.text.Normalizer.Form", |class| class.enumeration(&["NFD", "NFC", "NFKD", "NFKC"])),
    ("java.text.NumberFormat", decimal_format::number_format),
    ("java.text.DecimalFormat", decimal_format::decimal_format),
    ("java.text.DecimalFormatSymbols", decimal_format::symbols),
    ("java.text.MessageFormat", message_format::message_format),
    ("java.util.regex.Pattern", pattern::pattern),
    ("java.util.regex.Matcher", matcher::matcher),
    ("java.util.regex.MatchResult", matcher::match_result),
];

/// The text of a `CharSequence`, which must not be null.
pub(super) fn sequence<'a>(call: &Call, value: &'a Value) -> Result<Cow<'a, str>> {
    let text = match value.non_null()?.as_str() {
        Some(text) => Cow::Borrowed(text),
        None => Cow::Owned(to_string(call.runtime, value)?),
    };
    budget::work(text.len());
    Ok(text)
}

/// An argument that is a `CharSequence` or a `char`.
pub(super) fn chars<'a>(call: &Call<'a>, index: usize) -> Result<Cow<'a, str>> {
    sequence(call, call.value(index))
}

pub(super) fn optional_chars<'a>(call: &Call<'a>, index: usize) -> Result<Option<Cow<'a, str>>> {
    if call.value(index).is_null() { Ok(None) } else { chars(call, index).map(Some) }
}

pub(super) fn strings<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Value {
    Value::array("java.lang.String", pieces.into_iter().map(|piece| piece.to_owned().into()))
}

/// `String.valueOf` of each, with a separator.
pub(super) fn joined(call: &Call, items: &[Value], separator: &str) -> Result<String> {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator });
        text.push_str(&to_string(call.runtime, item)?);
        budget::afford(text.len(), 1)?;
    }
    Ok(text)
}

/// `equals`, for a class whose data can be compared.
pub(super) fn same_data<T: Any + PartialEq>(call: &Call) -> Result<bool> {
    Ok(call.value(0).data::<T>() == Some(call.this_data::<T>()?))
}
