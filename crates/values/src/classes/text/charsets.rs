//! `Charset`, and arrays of bytes.

use encoding_rs::{Encoding, ISO_8859_15, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{same_data, utf16};
use crate::{Builder, Call, Error, Result, Value, budget};

/// The name of each, and then its aliases.
const NAMES: [&[&str]; 8] = [
    &["UTF-8", "UTF8"],
    &["ISO-8859-1", "ISO8859_1", "ISO_8859_1", "latin1"],
    &["US-ASCII", "ASCII"],
    &["UTF-16"],
    &["UTF-16BE"],
    &["UTF-16LE"],
    &["windows-1252", "Cp1252"],
    &["ISO-8859-15", "ISO8859_15", "latin9"],
];

#[derive(Clone, Copy, PartialEq)]
pub struct Charset(&'static str);

impl Charset {
    /// What a charset lacks becomes `?`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let below =
            |limit: u32| text.chars().map(|letter| if (letter as u32) < limit { letter as u8 } else { b'?' }).collect();
        let by_table = |encoding: &'static Encoding| {
            let byte = |letter: char| match encoding.encode(letter.encode_utf8(&mut [0; 4])) {
                (bytes, _, false) => bytes[0],
                _ => b'?',
            };
            text.chars().map(byte).collect()
        };
        match self.0 {
            "ISO-8859-1" => below(0x100),
            "US-ASCII" => below(0x80),
            "UTF-16" if !text.is_empty() => {
                [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect()
            }
            "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "windows-1252" => by_table(WINDOWS_1252),
            "ISO-8859-15" => by_table(ISO_8859_15),
            _ => text.into(),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let by_table = |encoding: &'static Encoding| encoding.decode_without_bom_handling(bytes).0.into_owned();
        match self.0 {
            "ISO-8859-1" => bytes.iter().copied().map(char::from).collect(),
            "US-ASCII" => {
                bytes.iter().map(|byte| if byte.is_ascii() { char::from(*byte) } else { '\u{fffd}' }).collect()
            }
            "UTF-16" => UTF_16BE.decode(bytes).0.into_owned(),
            "UTF-16BE" => by_table(UTF_16BE),
            "UTF-16LE" => by_table(UTF_16LE),
            "windows-1252" => by_table(WINDOWS_1252),
            "ISO-8859-15" => by_table(ISO_8859_15),
            _ => String::from_utf8_lossy(bytes).into_owned(),
        }
    }
}

impl From<Charset> for Value {
    fn from(charset: Charset) -> Self {
        Self::native("java.nio.charset.Charset", charset)
    }
}

/// An argument that is a charset or its name; UTF-8 if the overload has none.
pub fn named(call: &Call, index: usize) -> Result<Charset> {
    match call.value(index).as_str() {
        Some(name) => {
            let found = NAMES.iter().find(|names| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
            found.map(|names| Charset(names[0])).ok_or_else(|| Error::lacking(format_args!("the charset {name}")))
        }
        None if call.has(index) => Ok(*call.data(index)?),
        None => Ok(Charset("UTF-8")),
    }
}

pub fn bytes(call: &Call, index: usize) -> Result<Vec<u8>> {
    Ok(call
        .items(index)?
        .iter()
        .map(|item| if let Value::Byte(byte) = item { byte.cast_unsigned() } else { 0 })
        .collect())
}

pub fn byte_array(bytes: &[u8]) -> Result<Value> {
    budget::afford(bytes.len(), size_of::<Value>())?;
    Ok(Value::array("byte", bytes.iter().map(|byte| Value::Byte(byte.cast_signed()))))
}

pub(super) fn charset(class: Builder) -> Builder {
    class
        .methods(&["static Charset forName(String)", "static Charset defaultCharset()"], |call| named(call, 0))
        .methods(&["String name()", "String displayName()", "String toString()"], |call| {
            Ok(call.this_data::<Charset>()?.0)
        })
        .method("boolean equals(Object)", same_data::<Charset>)
        .method("int hashCode()", |call| Ok(utf16::hash(call.this_data::<Charset>()?.0)))
}

pub(super) fn standard(class: Builder) -> Builder {
    NAMES[..6].iter().map(|names| names[0]).fold(class, |class, name| {
        class.field(&format!("Charset {}", name.replace('-', "_")), move |_| Ok(Charset(name).into()))
    })
}
