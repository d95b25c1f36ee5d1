//! Commons' `WordUtils`, `StringEscapeUtils` and `RandomStringUtils`.

use crate::classes::numbers::next_unseeded;
use crate::classes::text::character::{is_whitespace, lower, upper};
use crate::classes::text::matcher::replace_with;
use crate::classes::text::pattern::Pattern;
use crate::{Builder, Call, Error, Result, Value, budget};

const XML: [(char, &str); 5] = [('"', "quot"), ('&', "amp"), ('<', "lt"), ('>', "gt"), ('\'', "apos")];

/// HTML's names for the characters from U+00A0 on.
const LATIN: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 \
    sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring \
    AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash \
    Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml \
    igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";

/// Each character of the text, and whether it starts a word.
fn on_words(call: &Call, change: fn(char, bool) -> Option<char>) -> Result<Option<String>> {
    let marks = if call.value(1).is_null() { None } else { Some(call.items(1)?) };
    let is_mark = |letter: char| {
        marks.as_ref().map_or(is_whitespace(letter), |marks| marks.contains(&Value::Char(letter as u16)))
    };
    let mut is_after_mark = true;
    let changed = |letter| change(letter, std::mem::replace(&mut is_after_mark, is_mark(letter)) && !is_mark(letter));
    Ok(call.optional_str(0)?.map(|text| text.chars().filter_map(changed).collect()))
}

pub(super) fn word_utils(class: Builder) -> Builder {
    ["String", "String, char..."].into_iter().fold(class, |class, parameters| {
        let signature = |name| format!("static String {name}({parameters})");
        class
            .method(&signature("capitalize"), |call| {
                on_words(call, |letter, starts| Some(if starts { upper(letter) } else { letter }))
            })
            .method(&signature("uncapitalize"), |call| {
                on_words(call, |letter, starts| Some(if starts { lower(letter) } else { letter }))
            })
            .method(&signature("capitalizeFully"), |call| {
                on_words(call, |letter, starts| Some(if starts { upper(letter) } else { lower(letter) }))
            })
            .method(&signature("initials"), |call| on_words(call, |letter, starts| starts.then_some(letter)))
    })
}

fn escape(call: &Call, escaped: fn(char) -> Result<String>) -> Result<Option<String>> {
    call.optional_str(0)?.map(|text| text.chars().map(escaped).collect()).transpose()
}

fn entity(letter: char) -> Option<String> {
    XML.iter().find(|(known, _)| *known == letter).map(|(_, name)| format!("&{name};"))
}

fn for_xml(letter: char) -> Result<String> {
    Ok(match letter {
        '\0' | '\u{fffe}' | '\u{ffff}' => String::new(),
        _ if letter.is_control() && !"\t\n\r\u{85}".contains(letter) => format!("&#{};", letter as u32),
        _ => entity(letter).unwrap_or(letter.into()),
    })
}

fn for_html(letter: char) -> Result<String> {
    Ok(match letter {
        '\u{a0}'..='\u{ff}' => format!("&{};", LATIN.split(' ').nth(letter as usize - 0xa0).unwrap_or_default()),
        '€' => "&euro;".to_owned(),
        // HTML names some of these too.
        '\u{152}'..='\u{3d6}' | '\u{2002}'..='\u{2666}' => {
            return Err(Error::lacking(format_args!("escaping `{letter}` for HTML")));
        }
        _ => entity(letter).filter(|_| letter != '\'').unwrap_or(letter.into()),
    })
}

fn unescape_xml(text: &str) -> Result<String> {
    replace_with(&Pattern::new(r"&#?\w+;", 0)?, text, usize::MAX, |groups| {
        let whole = &text[groups.whole()];
        let name = &whole[1..whole.len() - 1];
        let code = match name.strip_prefix("#x").or(name.strip_prefix("#X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => name.strip_prefix('#').and_then(|digits| digits.parse().ok()),
        };
        let letter = code
            .and_then(char::from_u32)
            .or_else(|| XML.iter().find(|(_, known)| *known == name).map(|(letter, _)| *letter));
        Ok(letter.map_or(whole.to_owned(), String::from))
    })
}

pub(super) fn string_escape_utils(class: Builder) -> Builder {
    class
        .method("static String escapeXml11(String)", |call| escape(call, for_xml))
        .method("static String escapeHtml4(String)", |call| escape(call, for_html))
        .method("static String unescapeXml(String)", |call| call.optional_str(0)?.map(unescape_xml).transpose())
}

pub(super) fn random_string_utils(mut class: Builder) -> Builder {
    const SIGNS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    for (name, signs) in [("Alphanumeric", SIGNS), ("Alphabetic", &SIGNS[10..]), ("Numeric", &SIGNS[..10])] {
        class = class.closure(&format!("static String random{name}(int)"), move |call| {
            let count = call.int(0)?;
            let negative =
                |_| Error::illegal_argument(format!("Requested random string length {count} is less than 0."));
            budget::afford(usize::try_from(count).map_err(negative)?, 1)?;
            Ok((0..count)
                .map(|_| char::from(signs[next_unseeded(call) as usize % signs.len()]))
                .collect::<String>()
                .into())
        });
    }
    class
}
