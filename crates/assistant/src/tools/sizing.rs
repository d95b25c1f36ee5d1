//! No reply passes 20,000 characters. A long text is cut into pages, and long JSON into a summary.

use greenroom_actions::ActionError;
use serde_json::{Map, Value};

/// Leaves room for the note about pages, and for what the MCP server or the chat adds.
const ROOM: usize = 18_500;

/// The most items of a list, characters of a text and entries of a map, tried in turn.
const CUTS: [(usize, usize, usize); 8] = [
    (usize::MAX, 4_000, usize::MAX),
    (100, 2_000, 500),
    (40, 1_000, 500),
    (20, 500, 500),
    (10, 500, 300),
    (3, 300, 300),
    (1, 200, 100),
    (0, 200, 30),
];

pub(super) fn fits(value: &Value) -> bool {
    length(value) <= ROOM
}

fn length(value: &Value) -> usize {
    value.to_string().encode_utf16().count()
}

/// Each ends with a line, unless that line is longer than a page. They are measured as JSON writes them.
pub(crate) fn pages(text: &str) -> Vec<String> {
    let width = |c: char| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => 2,
        _ if c < ' ' => 6,
        _ => c.len_utf16(),
    };
    let (mut pages, mut page, mut used) = (Vec::new(), String::new(), 0);
    for line in text.split_inclusive('\n') {
        let mut needed: usize = line.chars().map(width).sum();
        for c in line.chars() {
            if used > 0 && used + needed.max(width(c)) > ROOM {
                pages.push(std::mem::take(&mut page));
                used = 0;
            }
            page.push(c);
            (used, needed) = (used + width(c), 0);
        }
    }
    pages.push(page);
    pages
}

/// What tells a model that the text goes on. Pages count from 1.
pub(crate) fn page_footer(page: usize, count: usize) -> String {
    match (page, count) {
        (_, 1) => String::new(),
        _ if page == count => format!("\n[Page {page} of {count}.]"),
        _ => format!("\n[Page {page} of {count}. Repeat the call with `page: {}` for the next.]", page + 1),
    }
}

/// Shortens as little as needed to fit. Each list, text and map says how much it lost.
pub(super) fn summary(value: &Value) -> Value {
    CUTS.into_iter().map(|limits| cut(value, limits)).find(fits).unwrap_or_else(|| {
        let plain = value.as_object().into_iter().flatten().filter(|(_, it)| !it.is_object() && !it.is_array());
        plain.take(20).map(|(key, it)| (key.clone(), cut(it, CUTS[CUTS.len() - 1]))).collect()
    })
}

fn cut(value: &Value, limits @ (most_items, most_characters, most_entries): (usize, usize, usize)) -> Value {
    let lost = |count: usize, most: usize| (count > most).then(|| Value::from(format!("… {} more", count - most)));
    match value {
        Value::String(text) => cut_text(text, most_characters).into(),
        Value::Array(items) => {
            items.iter().take(most_items).map(|item| cut(item, limits)).chain(lost(items.len(), most_items)).collect()
        }
        Value::Object(entries) => {
            // In a stored record an empty field says little. Among a run's changes it says what was cleared.
            let is_record = entries.contains_key("id") && entries.contains_key("version");
            let is_empty = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
            let kept: Vec<_> = entries.iter().filter(|(_, value)| !(is_record && is_empty(value))).collect();
            let first = kept.iter().take(most_entries).map(|(key, value)| ((*key).clone(), cut(value, limits)));
            let rest = lost(kept.len(), most_entries).map(|more| ("…".to_owned(), more));
            first.chain(rest).collect::<Map<_, _>>().into()
        }
        _ => value.clone(),
    }
}

fn cut_text(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}… ({} characters)", &text[..end], text.chars().count()),
        None => text.to_owned(),
    }
}

/// How many of the first records fit in one reply: at least one, if there is one.
pub(super) fn fitting(records: &[Value]) -> usize {
    let totals = records.iter().scan(500, |total, record| {
        *total += length(record) + 1;
        Some(*total)
    });
    totals.take_while(|total| *total <= ROOM).count().max(1).min(records.len())
}

/// A refusal may quote the arguments, however long they are.
pub(super) fn short_error(mut error: ActionError) -> ActionError {
    if serde_json::to_value(&error).is_ok_and(|json| !fits(&json)) {
        error.message = cut_text(&error.message, 1_500);
        error.details = None;
        error.problems.truncate(5);
        for problem in &mut error.problems {
            (problem.path, problem.message) = (cut_text(&problem.path, 100), cut_text(&problem.message, 200));
        }
    }
    error
}
