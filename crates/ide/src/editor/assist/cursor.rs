//! Where the cursor is in a YAML document that may be half typed.

use greenroom_source::SourceFile;
use greenroom_source::yaml::{self, Node};

use super::{Completions, Word};

/// Put at the cursor before parsing, and then looked for in the tree.
const MARK: &str = "\u{16a0}\u{16a1}";
/// What may be missing after the cursor for the text to parse.
const ENDINGS: [&str; 8] = ["", ": ", "\"", "\": ", " }", "\" }", " } }", "]"];
/// Stands for any item of a list in a path.
pub(super) const ITEM: &str = "-";

pub(super) struct Cursor {
    /// The keys from the root to the value that holds the cursor, or to the map in one of whose keys it is.
    keys: Vec<String>,
    /// The node that each of those keys belongs to.
    nodes: Vec<Node>,
    pub(super) in_key: bool,
    /// The key or the value, up to the cursor.
    pub(super) before: String,
    /// Whether the cursor is inside quotes.
    pub(super) quoted: bool,
    /// Whether only indentation and dashes come before the word, which may then become a key.
    pub(super) starts_its_line: bool,
    has_colon: bool,
}

impl Cursor {
    pub(super) fn find(text: &str, offset: usize) -> Option<Self> {
        let (before, after) = text.split_at(offset);
        let marked = |after: &str| {
            let parsed = |ending| yaml::parse(&SourceFile::detached("", format!("{before}{MARK}{ending}{after}"))).ok();
            ENDINGS.into_iter().find_map(parsed)
        };
        // A syntax error further down the file need not matter here.
        let root = marked(after).or_else(|| marked(after.lines().next().unwrap_or_default()))?;
        let rest = after.trim_start_matches(super::is_name_character);
        let line = before.rsplit('\n').next().unwrap_or_default().trim_start_matches([' ', '-']);
        let starts_its_line = line.chars().all(super::is_name_character);
        let has_colon = rest.starts_with(':');
        let mut cursor = Self {
            keys: Vec::new(),
            nodes: Vec::new(),
            in_key: false,
            before: String::new(),
            quoted: false,
            starts_its_line,
            has_colon,
        };
        cursor.descend(&root).then_some(cursor)
    }

    pub(super) fn path(&self) -> Vec<&str> {
        self.keys.iter().map(String::as_str).collect()
    }

    /// The map or the list that the first `depth` keys of the path lead to.
    pub(super) fn node(&self, depth: usize) -> Option<&Node> {
        self.nodes.get(depth)
    }

    /// Offers the keys of the map that is being written, less those that it has.
    pub(super) fn offer_keys(&self, words: impl IntoIterator<Item = Word>) -> Completions {
        let map = self.node(self.keys.len());
        let missing = words.into_iter().filter(|word| map.is_none_or(|map| map.get(&word.text).is_none()));
        Completions::new(&self.before, missing.map(|word| word.followed_by(self.colon())))
    }

    pub(super) fn offer(&self, words: impl IntoIterator<Item = Word>) -> Completions {
        Completions::new(&self.before, words)
    }

    /// What a key needs after it here.
    pub(super) fn colon(&self) -> &'static str {
        if self.has_colon || self.quoted { "" } else { ": " }
    }

    fn descend(&mut self, node: &Node) -> bool {
        if let Some(text) = node.as_text() {
            return self.stop_in(text, node.span.text());
        }
        let found = node.as_map().unwrap_or_default().iter().any(|entry| {
            self.in_key = self.stop_in(&entry.key, entry.key.span.text());
            self.in_key || self.descend_by(&entry.key, &entry.value)
        }) || node.as_list().unwrap_or_default().iter().any(|item| self.descend_by(ITEM, item));
        if found {
            self.nodes.insert(0, node.clone());
        }
        found
    }

    fn descend_by(&mut self, key: &str, node: &Node) -> bool {
        self.keys.push(key.to_owned());
        let found = self.descend(node);
        if !found {
            self.keys.pop();
        }
        found
    }

    fn stop_in(&mut self, text: &str, written: &str) -> bool {
        let Some((before, _)) = text.split_once(MARK) else { return false };
        self.before = before.to_owned();
        self.quoted = written.starts_with(['"', '\'']);
        true
    }
}
