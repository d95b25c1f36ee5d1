//! Writes an answer into `procedures.yaml` by changing as few bytes as it can, so comments and layout stay.

use std::ops::Range;
use std::sync::Arc;

use greenroom_source::SourceFile;
use greenroom_source::yaml::{self, Entry, Node};
use greenroom_store::Answer;
use serde_json::{Value, json};

const SECTION: &str = "interactions";

/// The file's text with `key` answered in that procedure. The error says why it must be done by hand.
pub fn with_interaction(file: &Arc<SourceFile>, procedure: &str, key: &str, answer: Answer) -> Result<String, String> {
    let root = yaml::parse(file).map_err(|problem| problem.message.clone())?;
    let definition = root.entry(procedure).filter(|entry| entry.value.as_map().is_some());
    let definition = definition.ok_or_else(|| format!("{} has no procedure `{procedure}`", file.name()))?;
    let word = if answer == Answer::Accept { "accept" } else { "refuse" };
    let pair = format!("{}: {word}", Value::from(key));
    let mut expected = root.to_json();
    expected[procedure][SECTION] = match expected[procedure][SECTION].take() {
        Value::Object(mut answers) => {
            answers.insert(key.to_owned(), word.into());
            answers.into()
        }
        _ => json!({ key: word }),
    };
    let edited = Editor { file, root: &root }.edit(definition, key, word, &pair).map(|(range, text)| {
        let mut edited = file.text().to_owned();
        edited.replace_range(range, &text);
        edited
    });
    // Anchors can make one place in the text stand for several. Reading the result back shows whether they did.
    let is_exact = |text: &String| {
        yaml::parse(&SourceFile::detached(file.name(), text.as_str())).is_ok_and(|root| root.to_json() == expected)
    };
    edited.filter(is_exact).ok_or_else(|| {
        format!(
            "`{procedure}` shares its text with another through a YAML anchor; add `{pair}` to its `{SECTION}` by hand"
        )
    })
}

struct Editor<'a> {
    file: &'a SourceFile,
    root: &'a Node,
}

type Edit = (Range<usize>, String);

impl Editor<'_> {
    fn edit(&self, procedure: &Entry, key: &str, word: &str, pair: &str) -> Option<Edit> {
        let newline = self.file.line_ending();
        let Some(section) = procedure.value.entry(SECTION) else {
            let indent = " ".repeat(self.inner_indent(procedure)?);
            return self.append(
                &procedure.value,
                &format!("{SECTION}: {{ {pair} }}"),
                &format!("{SECTION}:{newline}{indent}{pair}"),
            );
        };
        if let Some(existing) = section.value.get(key) {
            return Some((existing.span.range(), word.to_owned()));
        }
        if !section.value.is_null() {
            return self.append(&section.value, pair, pair);
        }
        let after_key = section.key.span.range().end;
        let colon = after_key + self.file.text()[after_key..].find(':')? + 1;
        let rest = &self.file.text()[colon..self.line_end(colon)];
        let null = ["null", "~"].into_iter().find(|null| rest.trim_start().starts_with(null));
        if null.is_some() || is_flow(&procedure.value) {
            let length = null.and_then(|null| Some(rest.find(null)? + null.len())).unwrap_or(0);
            return Some((colon..colon + length, format!(" {{ {pair} }}")));
        }
        let (end, indent) = (colon + rest.len(), " ".repeat(self.inner_indent(procedure)?));
        Some((end..end, format!("{newline}{indent}{pair}")))
    }

    /// A last entry for a map, in the map's own style.
    fn append(&self, map: &Node, flow: &str, block: &str) -> Option<Edit> {
        let (text, start) = (self.file.text(), map.span.range().start);
        if is_flow(map) {
            let end = self.flow_end(map)?;
            let before = text[start..end].trim_end();
            let (separator, padding) = match before.chars().last() {
                Some('{') => (" ", if before.len() == end - start { " " } else { "" }),
                Some(',') => (" ", ""),
                _ => (", ", ""),
            };
            return Some((start + before.len()..start + before.len(), format!("{separator}{flow}{padding}")));
        }
        let indent = self.block_indent(map);
        let end = self.block_end(start, indent);
        Some((end..end, format!("{}{}{block}", self.file.line_ending(), " ".repeat(indent))))
    }

    /// Just after the last thing in a flow map that is not a comment.
    fn flow_end(&self, map: &Node) -> Option<usize> {
        let (text, mut scalars) = (self.file.text(), Vec::new());
        collect_scalars(self.root, &mut scalars);
        let (mut at, mut depth, mut end) = (map.span.range().start, 0, 0);
        loop {
            let next = text[at..].chars().next()?;
            let scalar = scalars.iter().find(|scalar| scalar.start == at && !scalar.is_empty());
            let after = scalar.map_or(at + next.len_utf8(), |scalar| scalar.end);
            match next {
                _ if scalar.is_some() => {}
                '#' => {
                    at = self.line_end(at);
                    continue;
                }
                '{' | '[' => depth += 1,
                '}' | ']' if depth == 1 => return Some(if text[end..at].trim().is_empty() { at } else { end }),
                '}' | ']' => depth -= 1,
                _ => {}
            }
            end = if next.is_whitespace() { end } else { after };
            at = after;
        }
    }

    /// The end of the last line that belongs to a block. A comment does when it is indented as far as the block.
    fn block_end(&self, start: usize, indent: usize) -> usize {
        let (text, mut end) = (self.file.text(), self.line_end(start));
        let mut at = end;
        for line in text[end..].split_inclusive('\n') {
            let content = line.trim_start_matches(' ');
            let is_inside = line.len() - content.len() >= indent;
            match content.trim_end().chars().next() {
                None => {}
                Some(_) if is_inside => end = self.line_end(at),
                Some('#') => {}
                Some(_) => break,
            }
            at += line.len();
        }
        end
    }

    fn block_indent(&self, map: &Node) -> usize {
        self.file.position(map.span.range().start).column - 1
    }

    /// One level further in than a procedure's keys, by the step that the file itself uses.
    fn inner_indent(&self, procedure: &Entry) -> Option<usize> {
        let (outer, keys) =
            (self.file.position(procedure.key.span.range().start).column - 1, self.block_indent(&procedure.value));
        (2 * keys).checked_sub(outer)
    }

    fn line_end(&self, at: usize) -> usize {
        let text = self.file.text();
        text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
    }
}

fn is_flow(map: &Node) -> bool {
    map.span.file().text()[map.span.range().start..].starts_with('{')
}

fn collect_scalars(node: &Node, found: &mut Vec<Range<usize>>) {
    if let Some(entries) = node.as_map() {
        for Entry { key, value } in entries {
            found.push(key.span.range());
            collect_scalars(value, found);
        }
    } else if let Some(items) = node.as_list() {
        items.iter().for_each(|item| collect_scalars(item, found));
    } else if !node.is_null() {
        found.push(node.span.range());
    }
}
