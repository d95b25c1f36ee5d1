//! From serde-saphyr's located values to the tree.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{NonFiniteFloatPolicy, Options};

use super::{Entry, Kind, Node, limits, syntax_error};
use crate::{Diagnostic, SourceFile, Span, Spanned};

/// An empty file is null.
pub fn parse(file: &Arc<SourceFile>) -> Result<Node, Diagnostic> {
    parse_range(file, file.content_start()..file.text().len())
}

pub(crate) fn parse_range(file: &Arc<SourceFile>, range: Range<usize>) -> Result<Node, Diagnostic> {
    let document = Document(file.span(range));
    match serde_saphyr::from_str_with_options::<Option<Located>>(document.0.text(), options()) {
        Ok(Some(root)) => document.node(root),
        Ok(None) => Ok(Node { kind: Kind::Null, span: file.span(document.0.start..document.0.start) }),
        Err(error) => Err(syntax_error::explain(&error, &document.0)),
    }
}

fn options() -> Options {
    let mut options = Options::default();
    options.strict_booleans = true;
    options.leading_zero_numbers_as_strings = true;
    options.non_finite_float_policy = NonFiniteFloatPolicy::AsString;
    // Otherwise `when: !done && total` reads as a tag, an anchor and the text `total`.
    options.reject_unsupported_tags = true;
    options.with_snippet = false;
    limits::impose(&mut options);
    options
}

type Located = serde_saphyr::Spanned<Raw>;

enum Raw {
    Null,
    Boolean(bool),
    Whole(String),
    Fraction(f64),
    Text(String),
    List(Vec<Located>),
    Map(Vec<(Located, Located)>),
}

/// The part of a file that was parsed, from whose start the parser counts.
struct Document(Span);

impl Document {
    fn node(&self, located: Located) -> Result<Node, Diagnostic> {
        let place = located.defined.span();
        let start = self.0.start + place.byte_offset().unwrap_or(0) as usize;
        let span = self.0.file.span(start..start + place.byte_len().unwrap_or(0) as usize);
        let kind = match located.value {
            Raw::Null => Kind::Null,
            Raw::Boolean(value) => Kind::Boolean(value),
            // `+4411` and `0x1F` are a phone number and a code more often than a count.
            Raw::Whole(digits)
                if span.text() != digits && span.text().starts_with(|c: char| c == '+' || c.is_ascii_digit()) =>
            {
                Kind::Text(span.text().to_owned())
            }
            Raw::Whole(digits) => Kind::Number(digits),
            Raw::Fraction(_) if span.text().parse::<f64>().is_ok() => Kind::Number(span.text().to_owned()),
            Raw::Fraction(value) => Kind::Number(value.to_string()),
            Raw::Text(text) => Kind::Text(text),
            Raw::List(items) => Kind::List(items.into_iter().map(|item| self.node(item)).collect::<Result<_, _>>()?),
            Raw::Map(pairs) => Kind::Map(pairs.into_iter().map(|pair| self.entry(pair)).collect::<Result<_, _>>()?),
        };
        let last = match &kind {
            Kind::List(items) => items.iter().map(|item| item.span.end).max(),
            Kind::Map(entries) => entries.iter().map(|entry| entry.value.span.end.max(entry.key.span.end)).max(),
            _ => None,
        };
        Ok(Node { span: self.0.file.span(span.start..span.end.max(last.unwrap_or(0))), kind })
    }

    fn entry(&self, (key, value): (Located, Located)) -> Result<Entry, Diagnostic> {
        let key = self.node(key)?;
        // Such a key parses, but not as what it looks like.
        if let Some(problem) =
            Some(&key.span).filter(|key| !key.text().starts_with(['"', '\''])).and_then(syntax_error::no_break_space)
        {
            return Err(problem);
        }
        let Some(name) = key.as_text().map(str::to_owned) else {
            let message = format!("a key must be a name, not {}", key.describe());
            return Err(Diagnostic::error("yaml_syntax", key.span, message).help("put the key in quotes"));
        };
        Ok(Entry { key: Spanned::new(name, key.span), value: self.node(value)? })
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Raw, E> {
        Ok(Raw::Boolean(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Raw, E> {
        Ok(Raw::Whole(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Raw, E> {
        Ok(Raw::Whole(value.to_string()))
    }

    fn visit_i128<E>(self, value: i128) -> Result<Raw, E> {
        Ok(Raw::Whole(value.to_string()))
    }

    fn visit_u128<E>(self, value: u128) -> Result<Raw, E> {
        Ok(Raw::Whole(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Raw, E> {
        Ok(Raw::Fraction(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Raw, E> {
        Ok(Raw::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect::<Result<_, _>>().map(Raw::Map)
    }
}
