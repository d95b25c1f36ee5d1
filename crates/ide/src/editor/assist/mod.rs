//! Completion, hover and go to definition, on a text that is being typed.
//!
//! All three come from one question: which words are valid at this position?

mod application;
mod cursor;
mod expressions;
mod form_words;
mod playbooks;
mod procedures;
mod scenarios;
mod vocabulary;

use std::path::Path;

use greenroom_actions::ActionError;
use greenroom_project::{Context, Snapshot, has_extension, is_named};
use greenroom_source::{Location, Position, SourceFile, Span};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::schemas::Shape;
use cursor::Cursor;

const MAX_WORDS: usize = 150;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct CursorParams {
    file: String,
    text: String,
    /// From 1, as is the column, which counts characters.
    line: usize,
    column: usize,
}

#[derive(Serialize, TS)]
#[ts(rename = "EditorWord")]
pub(super) struct Word {
    text: String,
    /// A few words to show beside it.
    detail: String,
    /// Lines that say more.
    explanation: Vec<String>,
    definition: Option<Location>,
    /// What to type after it, such as the colon of a key.
    suffix: &'static str,
}

#[derive(Default, Serialize, TS)]
pub(super) struct Completions {
    /// The text before the cursor that a word replaces.
    typed: String,
    /// The best first.
    words: Vec<Word>,
}

#[derive(Serialize, TS)]
pub(super) struct ExplainedWord {
    at: Location,
    word: Word,
}

impl Word {
    fn new(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { text: text.into(), detail: detail.into(), explanation: Vec::new(), definition: None, suffix: "" }
    }

    fn explained(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.explanation.extend(lines);
        self
    }

    fn defined_at(self, span: &Span) -> Self {
        Self { definition: Some(span.location()), ..self }
    }

    fn followed_by(self, suffix: &'static str) -> Self {
        Self { suffix, ..self }
    }
}

impl Completions {
    /// Keeps the words that hold what is typed; those that start with it come first.
    fn new(typed: &str, words: impl IntoIterator<Item = Word>) -> Self {
        let wanted = typed.to_lowercase();
        let rank = |word: &Word| Some((word.text != typed, word.text.to_lowercase().find(&wanted)? > 0));
        let mut words: Vec<Word> = words.into_iter().filter(|word| rank(word).is_some()).collect();
        words.sort_by_cached_key(rank);
        words.truncate(MAX_WORDS);
        Self { typed: typed.to_owned(), words }
    }
}

pub(super) fn complete(cx: &Context, params: CursorParams) -> Result<Completions, ActionError> {
    let file = SourceFile::detached(&params.file, params.text);
    Ok(words_at(cx.snapshot(), &file, file.offset(Position { line: params.line, column: params.column })))
}

pub(super) fn explain(cx: &Context, params: CursorParams) -> Result<Option<ExplainedWord>, ActionError> {
    let file = SourceFile::detached(&params.file, params.text);
    let offset = file.offset(Position { line: params.line, column: params.column });
    let path = Path::new(&params.file);
    if has_extension(path, &["java"]) {
        return application::in_java(cx, &file, offset);
    }
    if has_extension(path, &["xml"]) {
        return application::named(cx, &file, offset);
    }
    if is_named(path, "stand-ins.yaml")
        && let Some(found) = application::named(cx, &file, offset)?
    {
        return Ok(Some(found));
    }
    // What a word may hold depends on its place: a field has no dot, an action's name has, and a question has spaces.
    let endings: [fn(char) -> bool; 3] =
        [|c| !is_name_character(c), |c| !is_name_character(c) && !".-/".contains(c), |c| "\"\n".contains(c)];
    Ok(endings.into_iter().find_map(|is_ending| {
        let end = file.text()[offset..].find(is_ending).map_or(file.text().len(), |length| offset + length);
        let Completions { typed, words } = words_at(cx.snapshot(), &file, end);
        let start = end.checked_sub(typed.len()).filter(|&start| start <= offset)?;
        let word = words.into_iter().find(|word| word.text == typed)?;
        Some(ExplainedWord { at: file.span(start..end).location(), word })
    }))
}

fn words_at(snapshot: &Snapshot, file: &SourceFile, offset: usize) -> Completions {
    let path = Path::new(file.name());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let kind = if path.parent() == Some(Path::new("data")) { "data" } else { stem.as_str() };
    let Some(schema) = Shape::of(kind).filter(|_| has_extension(path, &["yaml", "yml"])) else {
        return Completions::default();
    };
    let Some(cursor) = Cursor::find(file.text(), offset) else { return Completions::default() };
    let named = match kind {
        "procedures" => procedures::words(snapshot, &cursor),
        "tests" => scenarios::words(snapshot, &cursor),
        "data" => scenarios::data_words(snapshot, &cursor),
        "playbooks" => playbooks::words(snapshot, &cursor),
        _ => None,
    };
    named.unwrap_or_else(|| vocabulary::words(schema, &cursor))
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}
