//! Paths that name a line, or a field of the record or of a line: `items[#42].taxes[-1].rate`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Which line of a collection.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineRef {
    /// `[#42]`
    Id(i64),
    /// `[0]`, counted when the step runs.
    Position(usize),
    /// `[-1]` is `New(1)`: the line that the first `add` step made. Lines that actions make are numbered after those.
    New(u32),
    /// `[@line]`: the line whose id that input gives.
    Input(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Segment {
    pub collection: String,
    pub line: LineRef,
}

/// The record (no segment) or one of its lines, at any depth.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NodePath {
    pub segments: Vec<Segment>,
}

/// A field of a node. `field` may be dotted, as in `attrs.color` or `customer.name`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldPath {
    pub node: NodePath,
    pub field: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PathError {
    pub message: String,
    pub help: &'static str,
    /// The byte range of the error, within the parsed text.
    pub range: Range<usize>,
}

const LINE_HELP: &str =
    "name a line as `items[#42]` (id), `items[0]` (position), `items[-1]` (added) or `items[@input]`";
const FIELD_HELP: &str = "write a field as `name`, or after its line as `items[-1].name`";

impl NodePath {
    pub fn is_root(&self) -> bool {
        self.segments.is_empty()
    }

    pub(crate) fn child(&self, collection: &str, line: LineRef) -> Self {
        let mut path = self.clone();
        path.segments.push(Segment { collection: collection.to_owned(), line });
        path
    }

    /// The owner of this line, and the line's place in it.
    pub(crate) fn split_last(&self) -> Option<(Self, &Segment)> {
        let (last, owner) = self.segments.split_last()?;
        Some((Self { segments: owner.to_vec() }, last))
    }

    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.segments.starts_with(&other.segments)
    }

    pub(crate) fn field(&self, name: &str) -> String {
        if self.is_root() { name.to_owned() } else { format!("{self}.{name}") }
    }
}

impl FromStr for NodePath {
    type Err = PathError;

    /// Blank text is the record itself.
    fn from_str(text: &str) -> Result<Self, PathError> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        match parse_segments(text)? {
            (node, None) => Ok(node),
            (_, Some(rest)) => {
                Err(PathError { message: format!("`{text}` does not name a line"), help: LINE_HELP, range: rest })
            }
        }
    }
}

impl FromStr for FieldPath {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let (node, rest) = parse_segments(text)?;
        let error = |message, range| Err(PathError { message, help: FIELD_HELP, range });
        let Some(rest) = rest else {
            return error(format!("`{text}` names a line, where a field is expected"), 0..text.len());
        };
        let field = &text[rest.clone()];
        if !field.split('.').all(is_name) {
            return error(format!("`{field}` is not a field's name"), rest);
        }
        Ok(Self { node, field: field.to_owned() })
    }
}

/// Reads the leading `collection[line]` parts. What follows their last dot is returned as a range.
fn parse_segments(text: &str) -> Result<(NodePath, Option<Range<usize>>), PathError> {
    let error = |message, range| PathError { message, help: LINE_HELP, range };
    let mut node = NodePath::default();
    let mut start = 0;
    while let Some(open) = text[start..].find('[').map(|at| start + at) {
        let collection = &text[start..open];
        if !is_name(collection) {
            return Err(error(format!("`{collection}` is not a collection's name"), start..open + 1));
        }
        let close = text[open..].find(']').map(|at| open + at);
        let close = close.ok_or_else(|| error("this `[` is never closed".to_owned(), open..text.len()))?;
        let line = parse_line(text[open + 1..close].trim()).map_err(|message| error(message, open..close + 1))?;
        node.segments.push(Segment { collection: collection.to_owned(), line });
        match text[close + 1..].chars().next() {
            None => return Ok((node, None)),
            Some('.') => start = close + 2,
            Some(_) => return Err(error("a dot must follow `]`".to_owned(), close + 1..text.len())),
        }
    }
    Ok((node, Some(start..text.len())))
}

fn parse_line(text: &str) -> Result<LineRef, String> {
    fn digits<T: FromStr>(text: &str) -> Option<T> {
        text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
    }
    let line = match text.split_at_checked(1) {
        Some(("#", id)) => digits(id).filter(|id| *id > 0).map(LineRef::Id),
        Some(("-", number)) => digits(number).filter(|number| *number > 0).map(LineRef::New),
        Some(("@", input)) => (!input.is_empty()).then(|| LineRef::Input(input.to_owned())),
        _ => digits(text).map(LineRef::Position),
    };
    line.ok_or_else(|| format!("`[{text}]` does not name a line"))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$' | '-'))
}

impl fmt::Display for LineRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "#{id}"),
            Self::Position(position) => write!(f, "{position}"),
            Self::New(number) => write!(f, "-{number}"),
            Self::Input(name) => write!(f, "@{name}"),
        }
    }
}

impl fmt::Display for NodePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Segment { collection, line }) in self.segments.iter().enumerate() {
            write!(f, "{}{collection}[{line}]", if index == 0 { "" } else { "." })?;
        }
        Ok(())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.node.field(&self.field))
    }
}
