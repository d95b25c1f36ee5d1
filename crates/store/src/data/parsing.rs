//! A data file's tree. A copy of a server's records is JSON of several megabytes, which a JSON parser reads ten times as
//! fast as the YAML one.

use std::fmt;
use std::sync::Arc;

use greenroom_source::yaml::{self, Entry, Kind, Node};
use greenroom_source::{Diagnostic, SourceFile, Span, Spanned};
use rustc_hash::FxHashSet;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::Record;

/// Anything deeper is left to the YAML parser and its limit.
const MAX_DEPTH: usize = 16;

/// The YAML parser also explains what is wrong with a file that is not quite JSON.
pub(super) fn parse(file: &Arc<SourceFile>) -> Result<Node, Diagnostic> {
    let json = serde_json::from_str(file.text()).ok().and_then(|root| node(file, root, 0));
    json.map_or_else(|| yaml::parse(file), Ok)
}

/// A model's records as a file writes them, before there is an application to read them with. Every start asks, so the
/// file's other models are not parsed where that can be helped.
pub fn written_records(file: &Arc<SourceFile>, model: &str) -> Vec<Record> {
    let simple = model.rsplit('.').next().unwrap_or(model);
    if !file.text().contains(simple) {
        return Vec::new();
    }
    let names = [model, simple];
    let lists: Vec<Node> = match serde_json::from_str(file.text()) {
        Ok(Pairs(models)) => {
            let own = models.into_iter().filter(|(name, _)| names.contains(&name.get().trim_matches('"')));
            own.filter_map(|(_, list)| node(file, list, 0)).collect()
        }
        Err(_) => {
            let blocks = SourceFile::detached(file.name(), blocks_naming(file.text(), simple));
            let own = yaml::parse(&blocks).ok().filter(|blocks| blocks.as_map().is_some());
            let Some(models) = own.or_else(|| yaml::parse(file).ok()) else { return Vec::new() };
            names.into_iter().filter_map(|name| models.get(name)).cloned().collect()
        }
    };
    let records = lists.iter().filter_map(Node::as_list).flatten().map(Node::to_json);
    records.filter_map(|record| if let serde_json::Value::Object(it) = record { Some(it) } else { None }).collect()
}

/// The top-level entries of a YAML text whose first line has this word.
fn blocks_naming(text: &str, word: &str) -> String {
    let mut is_wanted = false;
    let is_kept = |line: &&str| {
        if !line.starts_with([' ', '\t', '-', '#', ']', '\r', '\n']) {
            is_wanted = line.contains(word);
        }
        is_wanted
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}

fn node(file: &Arc<SourceFile>, value: &RawValue, depth: usize) -> Option<Node> {
    let text = Some(value.get()).filter(|_| depth <= MAX_DEPTH)?;
    let kind = match text.bytes().next()? {
        b'{' => {
            let Pairs(pairs) = serde_json::from_str(text).ok()?;
            let entry = |(key, value): (&RawValue, &RawValue)| {
                let key = Spanned::new(serde_json::from_str(key.get()).ok()?, span(file, key));
                Some(Entry { key, value: node(file, value, depth + 1)? })
            };
            let entries: Vec<Entry> = pairs.into_iter().map(entry).collect::<Option<_>>()?;
            let keys: FxHashSet<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
            if keys.len() < entries.len() || keys.contains("<<") {
                return None;
            }
            Kind::Map(entries)
        }
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
            Kind::List(items.into_iter().map(|item| node(file, item, depth + 1)).collect::<Option<_>>()?)
        }
        b'"' => Kind::Text(serde_json::from_str(text).ok()?),
        b'n' => Kind::Null,
        b't' | b'f' => Kind::Boolean(text == "true"),
        _ => Kind::Number(text.to_owned()),
    };
    Some(Node { kind, span: span(file, value) })
}

/// A raw value borrows from the file's text.
fn span(file: &Arc<SourceFile>, value: &RawValue) -> Span {
    let start = value.get().as_ptr().addr() - file.text().as_ptr().addr();
    file.span(start..start + value.get().len())
}

/// An object's keys and values, as they are written.
struct Pairs<'t>(Vec<(&'t RawValue, &'t RawValue)>);

impl<'t> Deserialize<'t> for Pairs<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Pairs(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Pairs<'t> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(pair) = entries.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
