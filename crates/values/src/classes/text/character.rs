//! `Character` and `Normalizer`.

use unicode_general_category::{GeneralCategory as Category, get_general_category as category};
use unicode_normalization::UnicodeNormalization;

use super::chars;
use crate::classes::numbers::boxes::boxed;
use crate::{Builder, Call, Error, Result, Value};

type Test = fn(char) -> bool;

const TESTS: &[(&str, Test)] = &[
    ("isLetter", is_letter),
    ("isDigit", is_digit),
    ("isLetterOrDigit", |letter| is_letter(letter) || is_digit(letter)),
    ("isAlphabetic", char::is_alphabetic),
    ("isUpperCase", char::is_uppercase),
    ("isLowerCase", char::is_lowercase),
    ("isWhitespace", is_whitespace),
    ("isSpaceChar", is_separator),
    ("isISOControl", char::is_control),
    ("isJavaIdentifierStart", starts_identifier),
    ("isJavaIdentifierPart", |letter| {
        starts_identifier(letter)
            || is_digit(letter)
            || matches!(category(letter), Category::NonspacingMark | Category::SpacingMark)
    }),
];

pub(crate) fn is_letter(letter: char) -> bool {
    use Category::{LowercaseLetter, ModifierLetter, OtherLetter, TitlecaseLetter, UppercaseLetter};
    matches!(category(letter), UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter)
}

pub(crate) fn is_digit(letter: char) -> bool {
    category(letter) == Category::DecimalNumber
}

fn is_separator(letter: char) -> bool {
    matches!(category(letter), Category::SpaceSeparator | Category::LineSeparator | Category::ParagraphSeparator)
}

/// Spaces that do not break a line are not whitespace to Java.
pub fn is_whitespace(letter: char) -> bool {
    matches!(letter, '\t'..='\r' | '\x1c'..=' ') || (is_separator(letter) && !"\u{a0}\u{2007}\u{202f}".contains(letter))
}

fn starts_identifier(letter: char) -> bool {
    use Category::{ConnectorPunctuation, CurrencySymbol, LetterNumber};
    is_letter(letter) || matches!(category(letter), CurrencySymbol | ConnectorPunctuation | LetterNumber)
}

/// One character for one, so `ß` stays.
pub(crate) fn upper(letter: char) -> char {
    let mut changed = letter.to_uppercase();
    changed.next().filter(|_| changed.len() == 0).unwrap_or(letter)
}

pub(crate) fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// What the methods that ignore case compare.
pub(crate) fn folded(text: &str) -> String {
    text.chars().map(|letter| lower(upper(letter))).collect()
}

fn digit(letter: char) -> Option<u32> {
    // Every script's digits come in runs of ten, from zero.
    let run = || ('\0'..letter).rev().take_while(|before| is_digit(*before)).count() as u32 % 10;
    letter.to_digit(36).or_else(|| is_digit(letter).then(run))
}

/// `None` for a surrogate.
fn code_point(call: &Call) -> Result<Option<char>> {
    Ok(char::from_u32(call.int(0)?.cast_unsigned()))
}

pub(super) fn units_of(code: i32) -> Result<Vec<u16>> {
    let pair = char::from_u32(code.cast_unsigned()).map(|letter| letter.encode_utf16(&mut [0; 2]).to_vec());
    let units = pair.or_else(|| Some(vec![u16::try_from(code).ok()?]));
    units.ok_or_else(|| Error::illegal_argument(format!("Not a valid Unicode code point: 0x{code:X}")))
}

fn recased(call: &Call, change: fn(char) -> char) -> Result<i32> {
    Ok(code_point(call)?.map_or(call.int(0)?, |letter| change(letter) as i32))
}

pub(super) fn character(mut class: Builder) -> Builder {
    for (name, test) in TESTS {
        for java in ["char", "int"] {
            class = class.closure(&format!("static boolean {name}({java})"), move |call| {
                Ok(code_point(call)?.is_some_and(test).into())
            });
        }
    }
    boxed(class, "char")
        .constant("char MIN_VALUE", || Value::Char(0))
        .constant("char MAX_VALUE", || Value::Char(u16::MAX))
        .constant("int MIN_RADIX", || 2)
        .constant("int MAX_RADIX", || 36)
        .method("char charValue()", |call| Ok(call.this.clone()))
        .method("static char toUpperCase(char)", |call| Ok(Value::Char(recased(call, upper)? as u16)))
        .method("static char toLowerCase(char)", |call| Ok(Value::Char(recased(call, lower)? as u16)))
        .method("static int toUpperCase(int)", |call| recased(call, upper))
        .method("static int toLowerCase(int)", |call| recased(call, lower))
        .method("static boolean isSurrogate(char)", |call| Ok(code_point(call)?.is_none()))
        .method("static boolean isHighSurrogate(char)", |call| Ok((0xd800..0xdc00).contains(&call.char(0)?)))
        .method("static boolean isLowSurrogate(char)", |call| Ok((0xdc00..0xe000).contains(&call.char(0)?)))
        .method("static int charCount(int)", |call| Ok(1 + i32::from(call.int(0)? > 0xffff)))
        .method("static String toString(int)", |call| Ok(String::from_utf16_lossy(&units_of(call.int(0)?)?)))
        .method("static char[] toChars(int)", |call| {
            Ok(Value::array("char", units_of(call.int(0)?)?.into_iter().map(Value::Char)))
        })
        .methods(&["static int getNumericValue(char)", "static int getNumericValue(int)"], |call| {
            match code_point(call)? {
                Some(letter) if letter.is_numeric() && !is_digit(letter) => {
                    Err(Error::lacking(format_args!("the value of `{letter}`")))
                }
                letter => Ok(letter.and_then(digit).map_or(-1, u32::cast_signed)),
            }
        })
        .methods(&["static int digit(char, int)", "static int digit(int, int)"], |call| {
            let radix = call.int(1)?;
            let value = code_point(call)?.and_then(digit).map(u32::cast_signed);
            Ok(value.filter(|value| *value < radix && (2..=36).contains(&radix)).unwrap_or(-1))
        })
        .method("static char forDigit(int, int)", |call| {
            let (value, radix) = (call.int(0)?.cast_unsigned(), call.int(1)?.cast_unsigned());
            let letter = (2..=36).contains(&radix).then(|| char::from_digit(value, radix)).flatten();
            Ok(Value::Char(letter.unwrap_or_default() as u16))
        })
}

fn normalized(call: &Call) -> Result<String> {
    let text = chars(call, 0)?;
    Ok(match &*call.constant(1)?.name {
        "NFD" => text.nfd().collect(),
        "NFC" => text.nfc().collect(),
        "NFKD" => text.nfkd().collect(),
        _ => text.nfkc().collect(),
    })
}

pub(super) fn normalizer(class: Builder) -> Builder {
    class
        .method("static String normalize(CharSequence, Normalizer.Form)", normalized)
        .method("static boolean isNormalized(CharSequence, Normalizer.Form)", |call| {
            Ok(normalized(call)? == chars(call, 0)?)
        })
}
