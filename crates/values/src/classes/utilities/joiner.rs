//! Guava's `Joiner` and `Splitter`.

use std::ops::Range;

use super::char_matcher::CharMatcher;
use crate::classes::text::pattern::{Groups, Pattern};
use crate::classes::text::{chars, joined};
use crate::{Builder, Call, Error, List, ListKind, Map, MapKind, Result, Value, to_string};

#[derive(Clone)]
struct Joiner {
    separator: String,
    skips_nulls: bool,
    for_null: Value,
    /// Between a key and its value.
    pairing: String,
}

impl From<Joiner> for Value {
    fn from(joiner: Joiner) -> Self {
        Self::native("com.google.common.base.Joiner", joiner)
    }
}

impl Joiner {
    fn this(call: &Call) -> Result<Self> {
        Ok((*call.this_data::<Self>()?).clone())
    }

    fn shown(&self, item: Value) -> Result<Value> {
        if item.is_null() { self.for_null.non_null().cloned() } else { Ok(item) }
    }
}

/// The arguments from `first` on: a collection, an iterator, or two items and an array.
fn join(call: &Call, first: usize) -> Result<String> {
    let own = Joiner::this(call)?;
    let (last, named) = call.arguments[first..].split_last().unwrap_or((&Value::Null, &[]));
    let mut items = named.to_vec();
    if call.runtime.is_instance(last, "java.util.Iterator") {
        while call.runtime.call(last, "hasNext", &[])?.is_truthy() {
            crate::budget::afford(items.len(), size_of::<Value>())?;
            items.push(call.runtime.call(last, "next", &[])?);
        }
    } else {
        items.extend(crate::items(call.runtime, last)?);
    }
    let kept = items.into_iter().filter(|item| !own.skips_nulls || !item.is_null());
    joined(call, &kept.map(|item| own.shown(item)).collect::<Result<Vec<_>>>()?, &own.separator)
}

pub(super) fn joiner(mut class: Builder) -> Builder {
    for parts in ["Iterable<?>", "Iterator<?>", "Object[]", "Object, Object, Object..."] {
        class = class
            .method(&format!("String join({parts})"), |call| join(call, 0))
            .method(&format!("StringBuilder appendTo(StringBuilder, {parts})"), |call| {
                call.runtime.call(call.value(0), "append", &[join(call, 1)?.into()])
            });
    }
    class
        .methods(&["static Joiner on(String)", "static Joiner on(char)"], |call| {
            Ok(Joiner {
                separator: chars(call, 0)?.into(),
                skips_nulls: false,
                for_null: Value::Null,
                pairing: String::new(),
            })
        })
        .method("Joiner skipNulls()", |call| Ok(Joiner { skips_nulls: true, ..Joiner::this(call)? }))
        .method("Joiner useForNull(String)", |call| {
            Ok(Joiner { for_null: call.non_null(0)?.clone(), ..Joiner::this(call)? })
        })
        .methods(
            &["Joiner.MapJoiner withKeyValueSeparator(String)", "Joiner.MapJoiner withKeyValueSeparator(char)"],
            |call| {
                Ok(Value::native(
                    "com.google.common.base.Joiner.MapJoiner",
                    Joiner { pairing: chars(call, 0)?.into(), ..Joiner::this(call)? },
                ))
            },
        )
}

pub(super) fn map_joiner(class: Builder) -> Builder {
    class.method("String join(Map<?, ?>)", |call| {
        let own = Joiner::this(call)?;
        let map = call.value(0).as_map().ok_or_else(|| Error::class_cast(call.value(0), "java.util.Map"))?;
        let text = |part| to_string(call.runtime, &own.shown(part)?);
        let entries =
            map.pairs(call.runtime)?.into_iter().map(|(key, value)| Ok([text(key)?, text(value)?].join(&own.pairing)));
        Ok(entries.collect::<Result<Vec<_>>>()?.join(&own.separator))
    })
}

#[derive(Clone)]
enum Separator {
    Text(String),
    Pattern(Pattern),
    Letter(CharMatcher),
    Every(usize),
}

#[derive(Clone)]
struct Splitter {
    separator: Separator,
    trimmed: CharMatcher,
    omits_empty: bool,
    limit: usize,
}

impl From<Splitter> for Value {
    fn from(splitter: Splitter) -> Self {
        Self::native("com.google.common.base.Splitter", splitter)
    }
}

impl Splitter {
    fn on(separator: Separator) -> Self {
        Self { separator, trimmed: CharMatcher::new(|_| false), omits_empty: false, limit: usize::MAX }
    }

    fn on_text(call: &Call) -> Result<Self> {
        match chars(call, 0)? {
            text if text.is_empty() => Err(Error::illegal_argument("The separator may not be the empty string.")),
            text => Ok(Self::on(Separator::Text(text.into()))),
        }
    }

    fn this(call: &Call) -> Result<Self> {
        Ok((*call.this_data::<Self>()?).clone())
    }

    fn split<'a>(&self, text: &'a str) -> Result<Vec<&'a str>> {
        let span = |(at, found): (usize, &str)| at..at + found.len();
        let marks: Vec<Range<usize>> = match &self.separator {
            Separator::Text(mark) => text.match_indices(mark).map(span).collect(),
            Separator::Letter(matcher) => text.match_indices(|letter| matcher.matches(letter)).map(span).collect(),
            Separator::Pattern(pattern) => {
                pattern.find(text, usize::MAX)?.iter().map(Groups::whole).filter(|mark| mark.end > 0).collect()
            }
            Separator::Every(length) => text.char_indices().step_by(*length).skip(1).map(|(at, _)| at..at).collect(),
        };
        let trim = |piece: &'a str| piece.trim_matches(|letter| self.trimmed.matches(letter));
        let (mut pieces, mut from) = (Vec::new(), 0);
        for mark in marks.into_iter().chain(std::iter::once(text.len()..text.len())) {
            let piece = trim(&text[from..mark.start]);
            if !self.omits_empty || !piece.is_empty() {
                if pieces.len() + 1 == self.limit {
                    pieces.push(trim(&text[from..]));
                    break;
                }
                pieces.push(piece);
            }
            from = mark.end;
        }
        Ok(pieces)
    }
}

fn pieces(call: &Call) -> Result<Vec<Value>> {
    Ok(Splitter::this(call)?.split(&chars(call, 0)?)?.into_iter().map(|piece| piece.to_owned().into()).collect())
}

pub(super) fn splitter(class: Builder) -> Builder {
    fn positive(call: &Call, fault: &str) -> Result<usize> {
        usize::try_from(call.int(0)?).ok().filter(|number| *number > 0).ok_or_else(|| Error::illegal_argument(fault))
    }
    class
        .methods(&["static Splitter on(String)", "static Splitter on(char)"], Splitter::on_text)
        .method("static Splitter on(CharMatcher)", |call| {
            Ok(Splitter::on(Separator::Letter((*call.data::<CharMatcher>(0)?).clone())))
        })
        .method("static Splitter on(Pattern)", |call| {
            Ok(Splitter::on(Separator::Pattern((*call.data::<Pattern>(0)?).clone())))
        })
        .method("static Splitter onPattern(String)", |call| {
            Ok(Splitter::on(Separator::Pattern(Pattern::new(call.str(0)?, 0)?)))
        })
        .method("static Splitter fixedLength(int)", |call| {
            Ok(Splitter::on(Separator::Every(positive(call, "The length may not be less than 1")?)))
        })
        .method("Splitter trimResults()", |call| {
            Ok(Splitter { trimmed: CharMatcher::new(char::is_whitespace), ..Splitter::this(call)? })
        })
        .method("Splitter trimResults(CharMatcher)", |call| {
            Ok(Splitter { trimmed: (*call.data::<CharMatcher>(0)?).clone(), ..Splitter::this(call)? })
        })
        .method("Splitter omitEmptyStrings()", |call| Ok(Splitter { omits_empty: true, ..Splitter::this(call)? }))
        .method("Splitter limit(int)", |call| {
            Ok(Splitter { limit: positive(call, "must be greater than zero")?, ..Splitter::this(call)? })
        })
        .methods(&["Iterable<String> split(CharSequence)", "List<String> splitToList(CharSequence)"], |call| {
            Ok(List::new(ListKind::Unmodifiable, pieces(call)?))
        })
        .method("Stream<String> splitToStream(CharSequence)", |call| pieces(call).map(Value::stream))
        .methods(
            &["Splitter.MapSplitter withKeyValueSeparator(String)", "Splitter.MapSplitter withKeyValueSeparator(char)"],
            |call| {
                Ok(Value::native(
                    "com.google.common.base.Splitter.MapSplitter",
                    [Splitter::this(call)?, Splitter::on_text(call)?],
                ))
            },
        )
}

pub(super) fn map_splitter(class: Builder) -> Builder {
    class.method("Map<String, String> split(CharSequence)", |call| {
        let (own, text, map) = (call.this_data::<[Splitter; 2]>()?, chars(call, 0)?, Map::new(MapKind::Linked));
        for entry in own[0].split(&text)? {
            let [key, value] = own[1].split(entry)?[..] else {
                return Err(Error::illegal_argument(format!("Chunk [{entry}] is not a valid entry")));
            };
            if map.insert(key, value.into()).is_some() {
                return Err(Error::illegal_argument(format!("Duplicate key [{key}] found.")));
            }
        }
        Ok(map)
    })
}
