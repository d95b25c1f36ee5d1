//! Strict reading: each method reports what is wrong and returns `None`, so that the caller goes on and every problem
//! comes at once.

use super::{Entry, Kind, Node};
use crate::{Diagnostic, Span, Spanned, did_you_mean};

#[derive(Default)]
pub struct Reader {
    diagnostics: Vec<Diagnostic>,
}

/// A map whose keys were checked against those that the format knows.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    entries: &'a [Entry],
    node: &'a Node,
    what: &'a str,
    /// A bit for each entry whose key is a misspelling of one known key.
    misspelt: u64,
}

impl Reader {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// Gives `label` to whatever `read` reports without one.
    pub fn labelled<T>(&mut self, label: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.diagnostics.len();
        let value = read(self);
        for diagnostic in &mut self.diagnostics[first..] {
            diagnostic.label.get_or_insert_with(|| label.to_owned());
        }
        value
    }

    /// A map with fixed keys. Here and below, `what` is the subject of the message: "a procedure", "`title`".
    ///
    /// A key that is plainly a misspelling of a known one is reported, and then read as that key, so that the problems
    /// under it are found too and nothing is said to be missing for its sake.
    pub fn fields<'a>(&mut self, node: &'a Node, what: &'a str, known: &[&str]) -> Option<Fields<'a>> {
        let entries = self.map(node, what)?;
        let mut misspelt = 0;
        for (index, Entry { key, .. }) in entries.iter().enumerate() {
            if known.contains(&key.as_str()) {
                continue;
            }
            if index < u64::BITS as usize && known.iter().filter(|meant| is_slip(key, meant)).count() == 1 {
                misspelt |= 1 << index;
            }
            let unknown =
                Diagnostic::error("unknown_key", key.span.clone(), format!("{what} has no key `{}`", key.value));
            self.report(unknown.help(format!("its keys are {}", listed(known.iter().copied()))).suggest(key, known));
        }
        Some(Fields { entries, node, what, misspelt })
    }

    pub fn required<'a>(&mut self, fields: &Fields<'a>, key: &str) -> Option<&'a Node> {
        let value = fields.get(key);
        if value.is_none() {
            let span = fields.entry(key).map_or_else(|| fields.head(), |entry| entry.key.span.clone());
            let missing = Diagnostic::error("missing_key", span, format!("{} needs `{key}`", fields.what));
            self.report(missing.help(format!("add `{key}:` with a value")));
        }
        value
    }

    /// A map with free keys. Null is an empty one.
    pub fn map<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a [Entry]> {
        let entries = if node.is_null() { Some(&[][..]) } else { node.as_map() };
        entries.or_else(|| self.wrong_shape(node, what, "a map", "write it as `key: value` lines"))
    }

    /// Null is an empty list.
    pub fn list<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a [Node]> {
        let items = if node.is_null() { Some(&[][..]) } else { node.as_list() };
        items.or_else(|| self.wrong_shape(node, what, "a list", "start each item with `- `, or write `[a, b]`"))
    }

    /// A number or a boolean counts as its text.
    pub fn text(&mut self, node: &Node, what: &str) -> Option<Spanned<String>> {
        let text = node.as_text().map(|text| Spanned::new(text.to_owned(), node.span.clone()));
        text.or_else(|| self.wrong_shape(node, what, "text", "put it in double quotes"))
    }

    /// The items of a list that are text; the others are reported.
    pub fn texts(&mut self, node: &Node, what: &str) -> Vec<Spanned<String>> {
        let item = format!("an item of {what}");
        self.list(node, what).unwrap_or_default().iter().filter_map(|node| self.text(node, &item)).collect()
    }

    pub fn boolean(&mut self, node: &Node, what: &str) -> Option<bool> {
        match node.kind {
            Kind::Boolean(value) => Some(value),
            _ => self.wrong_shape(node, what, "true or false", "write `true` or `false`, without quotes"),
        }
    }

    pub fn integer(&mut self, node: &Node, what: &str) -> Option<i64> {
        let whole = if let Kind::Number(digits) = &node.kind { digits.parse().ok() } else { None };
        whole.or_else(|| self.wrong_shape(node, what, "a whole number", "write only digits, without quotes"))
    }

    /// One of a few words, each standing for a value.
    pub fn choice<T: Clone>(&mut self, node: &Node, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = node.as_text().unwrap_or_default();
        if let Some((_, value)) = choices.iter().find(|(name, _)| *name == word) {
            return Some(value.clone());
        }
        let names = choices.iter().map(|(name, _)| *name);
        let written = node.as_text().map_or_else(|| node.describe(), |word| format!("`{word}`"));
        let unknown = Diagnostic::error("unknown_value", node.span.clone(), format!("{what} cannot be {written}"));
        self.report(unknown.help(format!("write one of {}", listed(names.clone()))).suggest(word, names));
        None
    }

    pub fn wrong_shape<T>(&mut self, node: &Node, what: &str, expected: &str, help: &str) -> Option<T> {
        let message = format!("{what} must be {expected}, not {}", node.describe());
        self.report(Diagnostic::error("wrong_shape", node.span.clone(), message).help(help));
        None
    }
}

impl<'a> Fields<'a> {
    /// A key with no value is as good as absent.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    pub fn entry(&self, key: &str) -> Option<&'a Entry> {
        let slips = self.entries.iter().zip(0..u64::BITS).filter(|(_, bit)| (self.misspelt >> bit) & 1 == 1);
        let slip = || slips.map(|(entry, _)| entry).find(|entry| is_slip(&entry.key, key));
        self.entries.iter().find(|entry| entry.key.value == key).or_else(slip)
    }

    /// The first key, to report on the map without marking all of it.
    pub fn head(&self) -> Span {
        self.entries.first().map_or(&self.node.span, |entry| &entry.key.span).clone()
    }
}

/// Narrower than a suggestion: `_steps` and `steps_old` were set aside on purpose.
fn is_slip(written: &str, meant: &str) -> bool {
    let initial = |word: &str| word.chars().next().map(|letter| letter.to_ascii_lowercase());
    let is_marked = written.ends_with(|letter: char| !letter.is_alphabetic());
    let is_alike = initial(written) == initial(meant) && written.len().abs_diff(meant.len()) <= 1;
    is_alike && !is_marked && did_you_mean(written, [meant]).is_some()
}

fn listed<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}
