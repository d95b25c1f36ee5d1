//! Writing one entry into `stand-ins.yaml`, with everything else left as it is.

use std::ops::Range;
use std::sync::Arc;

use greenroom_source::yaml::{self, Entry, Node};
use greenroom_source::{Diagnostic, SourceFile};
use serde_json::Value as Json;

use super::file::plain_key;
use super::{StandInKey, StandIns};

const STEP: usize = 2;

impl StandIns {
    /// The file's text with this script as the entry's. `note` is a comment for an entry that is new.
    pub fn edited(
        file: &Arc<SourceFile>,
        key: &StandInKey,
        script: &str,
        note: Option<&str>,
    ) -> Result<String, Diagnostic> {
        let script = script.replace("\r\n", "\n");
        let edit = Edit { file, key, script: script.trim(), note };
        let (range, replacement) = edit.plan(&yaml::parse(file)?);
        let mut text = file.text().to_owned();
        text.replace_range(range, &replacement.replace('\n', file.line_ending()));
        if edit.is_done_by(&text) {
            return Ok(text);
        }
        let place = StandIns::read(file).0.span(key).cloned().unwrap_or_else(|| file.start());
        let message = format!("the entry for `{}` cannot be written without disturbing the others", key.key);
        Err(Diagnostic::error("cannot_edit", place, message).help("edit stand-ins.yaml as text"))
    }
}

struct Edit<'a> {
    file: &'a Arc<SourceFile>,
    key: &'a StandInKey,
    script: &'a str,
    note: Option<&'a str>,
}

impl Edit<'_> {
    fn plan(&self, root: &Node) -> (Range<usize>, String) {
        let name = self.key.section.as_str();
        let quoted = || format!("{}: {}", Json::from(self.key.key.as_str()), Json::from(self.script));
        let Some(section) = root.entry(name) else {
            if is_flow(root) {
                return at_start_of(root, &format!("{name}: {{ {} }}", quoted()));
            }
            let text = self.file.text();
            let gap = if text.trim().is_empty() { "" } else { "\n\n" };
            return (text.trim_end().len()..text.len(), format!("{gap}{name}:\n{}\n", self.new_entry(STEP)));
        };
        let entries = section.value.as_map().unwrap_or_default();
        match (entries.iter().find(|entry| plain_key(&entry.key) == self.key.key), entries.last()) {
            (Some(entry), _) if is_flow(&section.value) => {
                (entry.value.span.range(), Json::from(self.script).to_string())
            }
            (Some(entry), _) => {
                let (range, comment) = self.value_of(entry);
                (range, self.value(self.indent_of(entry), comment))
            }
            (None, Some(_)) if is_flow(&section.value) => at_start_of(&section.value, &quoted()),
            (None, Some(last)) => {
                let end = self.value_of(last).0.end;
                (end..end, format!("\n\n{}", self.new_entry(self.indent_of(last))))
            }
            (None, None) => {
                let (range, comment) = self.value_of(section);
                (range, format!(":{comment}\n{}", self.new_entry(self.indent_of(section) + STEP)))
            }
        }
    }

    fn indent_of(&self, entry: &Entry) -> usize {
        entry.key.span.location().column - 1
    }

    /// From the colon to the end of the value's last line, and the comment that ends the key's line.
    fn value_of(&self, entry: &Entry) -> (Range<usize>, &str) {
        let (text, start) = (self.file.text(), entry.key.span.range().end);
        let line_end = |offset: usize| self.file.line_range(self.file.position(offset).line).end;
        let value_end = text[..entry.value.span.range().end].trim_end().len().max(start);
        let first_line_end = line_end(start);
        let is_block = text[start..first_line_end].trim_start_matches([':', ' ']).starts_with(['|', '>']);
        let rest = &text[if is_block { start } else { value_end.min(first_line_end) }..first_line_end];
        let comment = rest.find(" #").map_or("", |hash| &rest[rest[..hash].trim_end().len()..]);
        (start..line_end(value_end), comment)
    }

    fn new_entry(&self, indent: usize) -> String {
        let (margin, key) = (" ".repeat(indent), &self.key.key);
        let is_plain =
            key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "._:-".contains(c));
        let key = if is_plain && !key.ends_with(':') { key.clone() } else { Json::from(key.as_str()).to_string() };
        let note = self.note.map(|note| format!("{margin}# {}\n", note.replace(char::is_control, " ")));
        format!("{}{margin}{key}{}", note.unwrap_or_default(), self.value(indent, ""))
    }

    fn value(&self, indent: usize, comment: &str) -> String {
        if ["", "skip", "todo"].contains(&self.script) {
            return format!(": {}", self.script).trim_end().to_owned() + comment;
        }
        let margin = " ".repeat(indent + STEP);
        let lines =
            self.script.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("\n{margin}{line}") });
        format!(": |{comment}{}", lines.collect::<String>())
    }

    /// Anchors and unusual layouts can make an edit by range change more than it meant to.
    fn is_done_by(&self, text: &str) -> bool {
        let (before, _) = StandIns::read(self.file);
        let (after, _) = StandIns::read(&SourceFile::detached(self.file.name(), text));
        let wanted = |key| if key == self.key { Some(self.script) } else { before.text(key).map(str::trim) };
        let mut keys = before.keys().chain(after.keys()).chain([self.key]);
        !after.unreadable && keys.all(|key| after.text(key).map(str::trim) == wanted(key))
    }
}

fn is_flow(node: &Node) -> bool {
    node.span.text().starts_with('{')
}

fn at_start_of(map: &Node, entry: &str) -> (Range<usize>, String) {
    let inside = map.span.range().start + 1;
    (inside..inside, format!(" {entry},"))
}
