//! Commons' `StringUtils`, whose methods all accept null.

use unicode_normalization::UnicodeNormalization;

use crate::classes::text::character::{folded, is_digit, is_letter, is_whitespace, lower, upper};
use crate::classes::text::utf16::{self, filler, length, slice, trimmed};
use crate::classes::text::{chars, joined, optional_chars, strings};
use crate::{Builder, Call, Error, Result, Value, budget};

type Change = fn(&str) -> String;
type Cut = for<'a> fn(&'a str, &str) -> &'a str;
type Relation = fn(&str, &str) -> bool;
type Test = fn(char) -> bool;

/// Null stays null.
const CHANGES: &[(&str, Change)] = &[
    ("trim", |text| trimmed(text).to_owned()),
    ("strip", |text| text.trim_matches(is_whitespace).to_owned()),
    ("upperCase", str::to_uppercase),
    ("lowerCase", str::to_lowercase),
    ("capitalize", |text| with_first(text, upper)),
    ("uncapitalize", |text| with_first(text, lower)),
    ("reverse", |text| text.chars().rev().collect()),
    ("deleteWhitespace", |text| text.replace(is_whitespace, "")),
    ("getDigits", |text| text.matches(is_digit).collect()),
    ("normalizeSpace", |text| words(text).collect::<Vec<_>>().join(" ").replace('\u{a0}', " ")),
    ("chomp", |text| text.strip_suffix("\r\n").or(text.strip_suffix(['\r', '\n'])).unwrap_or(text).to_owned()),
    ("chop", |text| {
        text.strip_suffix("\r\n").map_or_else(|| slice(text, 0, length(text).saturating_sub(1)), str::to_owned)
    }),
    ("stripAccents", strip_accents),
];

/// The result, and whether it is the text itself or an empty one when the second argument is null.
const CUTS: &[(&str, Cut, bool)] = &[
    ("substringBefore", |text, mark| text.split_once(mark).map_or(text, |(before, _)| before), true),
    ("substringAfter", |text, mark| text.split_once(mark).map_or("", |(_, after)| after), false),
    ("substringBeforeLast", |text, mark| text.rsplit_once(mark).map_or(text, |(before, _)| before), true),
    ("substringAfterLast", |text, mark| text.rsplit_once(mark).map_or("", |(_, after)| after), false),
    ("removeStart", |text, start| text.strip_prefix(start).unwrap_or(text), true),
    ("removeEnd", |text, end| text.strip_suffix(end).unwrap_or(text), true),
];

/// Each also comes as `…IgnoreCase` and `…Any`.
const RELATIONS: &[(&str, Relation)] = &[
    ("equals", |text, other| text == other),
    ("startsWith", |text, other| text.starts_with(other)),
    ("endsWith", |text, other| text.ends_with(other)),
    ("contains", |text, other| text.contains(other)),
];

/// What every character must pass, and whether an empty text does in version 3.
const TESTS: &[(&str, Test, bool)] = &[
    ("isNumeric", is_digit, false),
    ("isAlpha", is_letter, false),
    ("isAlphanumeric", |letter| is_letter(letter) || is_digit(letter), false),
    ("isNumericSpace", |letter| is_digit(letter) || letter == ' ', true),
    ("isWhitespace", is_whitespace, true),
    ("isAsciiPrintable", |letter| (' '..='~').contains(&letter), true),
];

fn with_first(text: &str, change: fn(char) -> char) -> String {
    text.chars().take(1).map(change).chain(text.chars().skip(1)).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_whitespace).filter(|word| !word.is_empty())
}

fn strip_accents(text: &str) -> String {
    let unstroked = |letter| {
        "ŁłĐđŦŧ"
            .chars()
            .zip("LlDdTt".chars())
            .find(|(stroked, _)| *stroked == letter)
            .map_or(letter, |(_, plain)| plain)
    };
    text.nfkd().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).map(unstroked).collect()
}

fn is_blank(call: &Call, value: &Value) -> Result<bool> {
    Ok(value.is_null() || crate::to_string(call.runtime, value)?.chars().all(is_whitespace))
}

fn is_empty(call: &Call, value: &Value) -> Result<bool> {
    Ok(value.is_null() || crate::to_string(call.runtime, value)?.is_empty())
}

/// Null if the first argument is.
fn on<T>(call: &Call, work: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    optional_chars(call, 0)?.map(|text| work(&text)).transpose()
}

fn items_or_none(call: &Call, index: usize) -> Result<Vec<Value>> {
    if call.value(index).is_null() { Ok(Vec::new()) } else { call.items(index) }
}

fn count(call: &Call, index: usize) -> Result<usize> {
    Ok(call.int(index)?.max(0) as usize)
}

fn pad(call: &Call, before: fn(usize) -> usize) -> Result<Option<String>> {
    on(call, |text| {
        let missing = count(call, 1)?.saturating_sub(length(text));
        let padding = optional_chars(call, 2)?.filter(|padding| !padding.is_empty()).unwrap_or(" ".into());
        Ok([&filler(&padding, before(missing))?, text, &filler(&padding, missing - before(missing))?].concat())
    })
}

/// Whether a character is among the second argument's, or is whitespace if that is null.
fn marks(call: &Call) -> Result<impl Fn(char) -> bool> {
    let marks = optional_chars(call, 1)?.map(String::from);
    Ok(move |letter| marks.as_ref().map_or(is_whitespace(letter), |marks| marks.contains(letter)))
}

fn replace(call: &Call, most: usize) -> Result<Option<String>> {
    on(call, |text| {
        match (optional_chars(call, 1)?, if call.has(2) { optional_chars(call, 2)? } else { Some("".into()) }) {
            (Some(old), Some(new)) if !old.is_empty() => {
                budget::afford(text.matches(&*old).count(), new.len()).map(|()| text.replacen(&*old, &new, most))
            }
            _ => Ok(text.to_owned()),
        }
    })
}

fn replace_each(call: &Call, mut text: &str) -> Result<String> {
    let (old, new) = (items_or_none(call, 1)?, items_or_none(call, 2)?);
    let pairs: Vec<_> = old
        .iter()
        .zip(&new)
        .filter_map(|(old, new)| old.as_str().filter(|old| !old.is_empty()).zip(new.as_str()))
        .collect();
    let mut result = String::new();
    while let Some(first) = text.chars().next() {
        let kept = &text[..first.len_utf8()];
        let (old, new) = pairs.iter().copied().find(|(old, _)| text.starts_with(old)).unwrap_or((kept, kept));
        result.push_str(new);
        budget::afford(result.len(), 1)?;
        text = &text[old.len()..];
    }
    Ok(result)
}

fn between(call: &Call) -> Result<Vec<String>> {
    let close = optional_chars(call, call.arguments.len() - 1)?;
    let (Some(text), Some(open), Some(close)) = (optional_chars(call, 0)?, optional_chars(call, 1)?, close) else {
        return Ok(Vec::new());
    };
    let (mut found, mut rest) = (Vec::new(), &*text);
    while let Some((inside, after)) = rest.split_once(&*open).and_then(|(_, rest)| rest.split_once(&*close)) {
        found.push(inside.to_owned());
        if after.len() == rest.len() {
            break;
        }
        rest = after;
    }
    Ok(found)
}

fn join(call: &Call, items: usize, separator: usize) -> Result<Option<String>> {
    let shown = items_or_none(call, items)?.into_iter().map(|item| if item.is_null() { "".into() } else { item });
    let text = joined(call, &shown.collect::<Vec<_>>(), &optional_chars(call, separator)?.unwrap_or_default())?;
    Ok((!call.value(items).is_null()).then_some(text))
}

pub(super) fn string_utils(class: Builder) -> Builder {
    let mut class = editing(testing(class));
    for (name, change) in CHANGES {
        class = class
            .closure(&format!("static String {name}(String)"), |call| Ok(on(call, |text| Ok(change(text)))?.into()));
    }
    for (name, change) in &CHANGES[..2] {
        let changed = |call: &Call| Ok::<_, Error>(change(call.optional_str(0)?.unwrap_or_default()));
        class = class
            .closure(&format!("static String {name}ToEmpty(String)"), move |call| Ok(changed(call)?.into()))
            .closure(&format!("static String {name}ToNull(String)"), move |call| {
                Ok(Some(changed(call)?).filter(|text| !text.is_empty()).into())
            });
    }
    for (name, cut, keeps) in CUTS {
        for mark in ["String", "char"] {
            class = class.closure(&format!("static String {name}(String, {mark})"), |call| {
                let mark = optional_chars(call, 1)?;
                Ok(on(call, |text| {
                    Ok(mark.map_or(if *keeps { text } else { "" }, |mark| cut(text, &mark)).to_owned())
                })?
                .into())
            });
        }
    }
    class
        .constant("String EMPTY", || "")
        .constant("String SPACE", || " ")
        .constant("String LF", || "\n")
        .constant("String CR", || "\r")
        .constant("int INDEX_NOT_FOUND", || -1)
        .methods(&["static String defaultString(String)", "static String defaultString(String, String)"], |call| {
            match call.value(0) {
                Value::Null => Ok(if call.has(1) { call.owned(1) } else { "".into() }),
                text => Ok(text.clone()),
            }
        })
        .methods(&["static String substring(String, int)", "static String substring(String, int, int)"], |call| {
            on(call, |text| {
                let position = |index| {
                    call.long(index).map(|at| (if at < 0 { at + length(text) as i64 } else { at }).max(0) as usize)
                };
                Ok(slice(text, position(1)?, if call.has(2) { position(2)? } else { usize::MAX }))
            })
        })
        .methods(&["static String left(String, int)", "static String truncate(String, int)"], |call| {
            on(call, |text| Ok(slice(text, 0, count(call, 1)?)))
        })
        .method("static String right(String, int)", |call| {
            on(call, |text| Ok(slice(text, length(text).saturating_sub(count(call, 1)?), usize::MAX)))
        })
        .method("static String mid(String, int, int)", |call| {
            on(call, |text| Ok(slice(text, count(call, 1)?, count(call, 1)? + count(call, 2)?)))
        })
        .methods(
            &[
                "static String substringBetween(String, String)",
                "static String substringBetween(String, String, String)",
            ],
            |call| Ok(between(call)?.into_iter().next()),
        )
        .method("static String[] substringsBetween(String, String, String)", |call| {
            let found = between(call)?;
            Ok((!found.is_empty() || call.optional_str(0)? == Some(""))
                .then(|| strings(found.iter().map(String::as_str))))
        })
        .methods(
            &[
                "static String[] split(String)",
                "static String[] split(String, String)",
                "static String[] split(String, char)",
            ],
            |call| on(call, |text| Ok(strings(text.split(marks(call)?).filter(|piece| !piece.is_empty())))),
        )
        .methods(
            &[
                "static String[] splitPreserveAllTokens(String, String)",
                "static String[] splitPreserveAllTokens(String, char)",
            ],
            |call| on(call, |text| Ok(strings(text.split(marks(call)?).filter(|_| !text.is_empty())))),
        )
        .methods(&["static String join(Iterable<?>, String)", "static String join(Iterable<?>, char)"], |call| {
            join(call, 0, 1)
        })
        .methods(
            &["static String join(Object[], String)", "static String join(Object[], char)", "static String join(T...)"],
            |call| join(call, 0, 1),
        )
        .method("static String joinWith(String, Object...)", |call| join(call, 1, 0))
}

fn testing(mut class: Builder) -> Builder {
    for (name, is_void) in [("Blank", is_blank as fn(&Call, &Value) -> Result<bool>), ("Empty", is_empty)] {
        let each = move |call: &Call| {
            items_or_none(call, 0)?
                .into_iter()
                .map(|item| Ok((is_void(call, &item)?, item)))
                .collect::<Result<Vec<_>>>()
        };
        class = class
            .closure(&format!("static boolean is{name}(CharSequence)"), move |call| {
                Ok(is_void(call, call.value(0))?.into())
            })
            .closure(&format!("static boolean isNot{name}(CharSequence)"), move |call| {
                Ok((!is_void(call, call.value(0))?).into())
            })
            .closure(&format!("static T defaultIf{name}(T, T)"), move |call| {
                Ok(call.owned(is_void(call, call.value(0))?.into()))
            })
            .closure(&format!("static boolean isAny{name}(CharSequence...)"), move |call| {
                Ok(each(call)?.iter().any(|item| item.0).into())
            })
            .closure(&format!("static boolean isAll{name}(CharSequence...)"), move |call| {
                Ok(each(call)?.iter().all(|item| item.0).into())
            })
            .closure(&format!("static boolean isNone{name}(CharSequence...)"), move |call| {
                Ok(each(call)?.iter().all(|item| !item.0).into())
            })
            .closure(&format!("static T firstNon{name}(T...)"), move |call| {
                Ok(each(call)?.into_iter().find(|item| !item.0).map(|item| item.1).into())
            });
    }
    let is_old = !class.name().contains("lang3");
    for (name, test, passes_empty) in TESTS {
        class = class.closure(&format!("static boolean {name}(CharSequence)"), move |call| {
            Ok(optional_chars(call, 0)?
                .is_some_and(|text| (is_old || *passes_empty || !text.is_empty()) && text.chars().all(test))
                .into())
        });
    }
    for (name, relation) in RELATIONS {
        let holds = move |call: &Call, other: &Value, prepare: Change| match (call.value(0), other) {
            (Value::Null, _) | (_, Value::Null) => Ok::<_, Error>(*name != "contains" && call.value(0) == other),
            _ => Ok(relation(&prepare(&call.text(0)?), &prepare(&crate::to_string(call.runtime, other)?))),
        };
        let any = move |call: &Call| {
            items_or_none(call, 1)?
                .iter()
                .try_fold(false, |found, other| Ok(found || holds(call, other, str::to_owned)?))
        };
        class = class
            .closure(&format!("static boolean {name}(CharSequence, CharSequence)"), move |call| {
                Ok(holds(call, call.value(1), str::to_owned)?.into())
            })
            .closure(&format!("static boolean {name}IgnoreCase(CharSequence, CharSequence)"), move |call| {
                Ok(holds(call, call.value(1), folded)?.into())
            })
            .closure(&format!("static boolean {name}Any(CharSequence, CharSequence...)"), move |call| {
                any(call).map(Value::Bool)
            });
    }
    fn both<T>(call: &Call, absent: T, work: fn(&str, &str) -> T) -> Result<T> {
        Ok(optional_chars(call, 0)?.zip(optional_chars(call, 1)?).map_or(absent, |(text, other)| work(&text, &other)))
    }
    class
        .method("static int length(CharSequence)", |call| Ok(length(&optional_chars(call, 0)?.unwrap_or_default())))
        .method("static boolean contains(CharSequence, char)", |call| {
            both(call, false, |text, other| text.contains(other))
        })
        // One string is a set of characters, where several are each looked for whole.
        .method("static boolean containsAny(CharSequence, CharSequence)", |call| {
            both(call, false, |text, set| text.contains(|letter| set.contains(letter)))
        })
        .method("static int indexOf(CharSequence, CharSequence)", |call| {
            both(call, -1, |text, other| utf16::index_of(text, other, 0))
        })
        .method("static int lastIndexOf(CharSequence, CharSequence)", |call| {
            both(call, -1, |text, other| utf16::last_index_of(text, other, i32::MAX))
        })
        .methods(
            &["static int countMatches(CharSequence, CharSequence)", "static int countMatches(CharSequence, char)"],
            |call| both(call, 0, |text, other| if other.is_empty() { 0 } else { text.matches(other).count() }),
        )
}

fn editing(mut class: Builder) -> Builder {
    for padding in ["", ", char", ", String"] {
        class = class
            .method(&format!("static String leftPad(String, int{padding})"), |call| pad(call, |missing| missing))
            .method(&format!("static String rightPad(String, int{padding})"), |call| pad(call, |_| 0))
            .method(&format!("static String center(String, int{padding})"), |call| pad(call, |missing| missing / 2));
    }
    class
        .method("static String strip(String, String)", |call| {
            on(call, |text| Ok(text.trim_matches(marks(call)?).to_owned()))
        })
        .method("static String stripStart(String, String)", |call| {
            on(call, |text| Ok(text.trim_start_matches(marks(call)?).to_owned()))
        })
        .method("static String stripEnd(String, String)", |call| {
            on(call, |text| Ok(text.trim_end_matches(marks(call)?).to_owned()))
        })
        .methods(&["static String repeat(String, int)", "static String repeat(char, int)"], |call| {
            on(call, |text| utf16::repeated(text, count(call, 1)?))
        })
        .method("static String repeat(String, String, int)", |call| {
            on(call, |text| {
                let separator = call.optional_str(1)?.unwrap_or_default();
                Ok(utf16::repeated(&[separator, text].concat(), count(call, 2)?)?
                    .get(separator.len()..)
                    .unwrap_or_default()
                    .to_owned())
            })
        })
        .method("static String abbreviate(String, int)", |call| {
            on(call, |text| match count(call, 1)? {
                ..4 if !text.is_empty() => Err(Error::illegal_argument("Minimum abbreviation width is 4")),
                width if length(text) > width => Ok(slice(text, 0, width - 3) + "..."),
                _ => Ok(text.to_owned()),
            })
        })
        .methods(
            &[
                "static String replace(String, String, String)",
                "static String remove(String, String)",
                "static String remove(String, char)",
            ],
            |call| replace(call, usize::MAX),
        )
        .method("static String replaceOnce(String, String, String)", |call| replace(call, 1))
        .method("static String replaceEach(String, String[], String[])", |call| {
            on(call, |text| replace_each(call, text))
        })
        .methods(
            &["static String replaceChars(String, String, String)", "static String replaceChars(String, char, char)"],
            |call| {
                let (old, new) =
                    (optional_chars(call, 1)?.unwrap_or_default(), optional_chars(call, 2)?.unwrap_or_default());
                let replaced = |letter| {
                    old.chars().position(|known| known == letter).map_or(Some(letter), |at| new.chars().nth(at))
                };
                on(call, |text| Ok(text.chars().filter_map(replaced).collect::<String>()))
            },
        )
        .method("static String appendIfMissing(String, CharSequence)", |call| {
            on(call, |text| chars(call, 1).map(|end| [text.strip_suffix(&*end).unwrap_or(text), &end].concat()))
        })
        .method("static String prependIfMissing(String, CharSequence)", |call| {
            on(call, |text| chars(call, 1).map(|start| [&start, text.strip_prefix(&*start).unwrap_or(text)].concat()))
        })
}
