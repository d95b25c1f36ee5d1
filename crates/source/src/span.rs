//! A range of a file.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::SourceFile;

/// Made by [`SourceFile::span`], so it always lies in its file, between characters.
#[derive(Clone)]
pub struct Span {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// A span as JSON. Lines and columns count from 1, in characters; the end is the first character after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl Span {
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn text(&self) -> &str {
        &self.file.text()[self.range()]
    }

    pub fn location(&self) -> Location {
        let (start, end) = (self.file.position(self.start), self.file.position(self.end));
        let file = self.file.name().to_owned();
        Location { file, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }

    /// The place of `value[part]`, where this span holds `value` as written: perhaps quoted, escaped or folded.
    pub fn narrow(&self, value: &str, part: Range<usize>) -> Span {
        let written = self.text();
        let start = written.find(value).map(|offset| offset + part.start).or_else(|| {
            let word = value.get(part.clone()).filter(|word| !word.is_empty())?;
            let earlier = value[..part.start].matches(word).count();
            written.match_indices(word).nth(earlier).map(|(offset, _)| offset)
        });
        match start {
            Some(start) => self.file.span(self.start + start..self.start + start + part.len()),
            None => self.clone(),
        }
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range() == other.range() && self.file.path() == other.file.path()
    }
}

impl Eq for Span {}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.location().fmt(f)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl<T> Spanned<T> {
    pub fn new(value: T, span: Span) -> Self {
        Self { value, span }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Spanned<U> {
        Spanned { value: change(self.value), span: self.span }
    }
}

impl Spanned<String> {
    /// The place of a part of this text, such as one name in an expression.
    pub fn span_of(&self, part: Range<usize>) -> Span {
        self.span.narrow(&self.value, part)
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
