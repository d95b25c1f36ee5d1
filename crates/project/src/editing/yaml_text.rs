//! Writing YAML that reads back as it was given.
//!
//! serde_yaml writes YAML 1.1, where U+2028 ends a line and other words need quotes than in the 1.2 that is read. A text
//! that it would garble is swapped for a marker, and written in double quotes afterwards.

use std::collections::HashMap;

use greenroom_actions::ActionError;
use greenroom_source::{SourceFile, yaml};
use serde::Serialize;
use serde_json::{Value, json};

/// Unprintable in YAML, or a line break in some version of it. JSON's quoting leaves them as they are.
fn is_rare(character: char) -> bool {
    matches!(character, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub fn to_yaml(value: &impl Serialize) -> Result<String, ActionError> {
    let value = serde_json::to_value(value)?;
    let (all, mut marker) = (value.to_string(), "quoted".to_owned());
    while all.contains(&marker) {
        marker.push('_');
    }
    let (mut quoted, mut tried) = (Vec::new(), HashMap::new());
    let marked = map_texts(value, &mut |text| {
        if *tried.entry(text.clone()).or_insert_with(|| reads_back(&text)) {
            return text;
        }
        quoted.push(in_double_quotes(&text));
        format!("{marker}{}{marker}", quoted.len() - 1)
    });
    let written = serde_yaml::to_string(&marked)?;
    // Every other piece is the number between two markers.
    let pieces = written.split(&marker).enumerate().map(|(index, piece)| {
        let number = piece.parse::<usize>().ok().filter(|_| index % 2 == 1);
        number.and_then(|number| quoted.get(number)).map_or(piece, String::as_str)
    });
    Ok(pieces.collect())
}

fn map_texts(value: Value, change: &mut impl FnMut(String) -> String) -> Value {
    match value {
        Value::String(text) => change(text).into(),
        Value::Array(items) => items.into_iter().map(|item| map_texts(item, change)).collect(),
        Value::Object(entries) => {
            Value::Object(entries.into_iter().map(|(key, value)| (change(key), map_texts(value, change))).collect())
        }
        other => other,
    }
}

fn reads_back(text: &str) -> bool {
    // Blank lines at the end of a block would take in those that are added after it.
    if text.contains(is_rare) || text.ends_with('\n') {
        return false;
    }
    let trial = json!({ text: [text] });
    let written = serde_yaml::to_string(&trial).unwrap_or_default();
    yaml::parse(&SourceFile::detached("", written)).is_ok_and(|read| read.to_json() == trial)
}

fn in_double_quotes(text: &str) -> String {
    let escape = |c: char| if is_rare(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    Value::from(text).to_string().chars().map(escape).collect()
}
