//! The fixed words of a YAML format, which its schema knows.

use serde_json::Value;

use super::cursor::{Cursor, ITEM};
use super::{Completions, Word};
use crate::schemas::Shape;

pub(super) fn words(root: Shape, cursor: &Cursor) -> Completions {
    let descend = |shapes: Vec<Shape>, key: &str| {
        let inner =
            shapes.into_iter().filter_map(|shape| shape.item().filter(|_| key == ITEM).or_else(|| shape.value_of(key)));
        inner.flat_map(Shape::alternatives).collect()
    };
    let shapes = cursor.path().into_iter().fold(root.alternatives(), descend);
    let keys: Vec<Word> = shapes.iter().flat_map(|shape| keys(shape.part)).collect();
    if cursor.in_key || (cursor.starts_its_line && !keys.is_empty()) {
        return cursor.offer_keys(keys);
    }
    cursor.offer(shapes.iter().flat_map(|shape| values(shape.part)))
}

pub(super) fn booleans() -> [Word; 2] {
    [Word::new("true", ""), Word::new("false", "")]
}

fn keys(shape: &Value) -> impl Iterator<Item = Word> {
    shape["properties"].as_object().into_iter().flatten().map(|(key, value)| Word::new(key, meaning(value)))
}

fn values(shape: &Value) -> Vec<Word> {
    let written = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match (shape.get("const"), shape["enum"].as_array()) {
        (Some(value), _) => vec![Word::new(written(value), meaning(shape))],
        (_, Some(values)) => values.iter().map(|value| Word::new(written(value), "")).collect(),
        _ if shape["type"] == "boolean" => booleans().into(),
        _ => Vec::new(),
    }
}

fn meaning(shape: &Value) -> &str {
    shape["description"].as_str().unwrap_or_default()
}
