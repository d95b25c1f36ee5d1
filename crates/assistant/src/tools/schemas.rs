//! A tool's schema in the subset of JSON Schema that every provider takes. One tool outside it makes a provider refuse
//! the whole request. Calls are still validated against the schema as it was written.

use serde_json::{Map, Value, json};

type Schema = Map<String, Value>;

pub(super) const LONGEST_NAME: usize = 64;

/// How many `$ref`s are written out in one schema, which may refer to itself, and how many within each other.
const MOST_REFERENCES: usize = 100;
const DEEPEST_REFERENCE: usize = 3;

const COMBINERS: [&str; 3] = ["oneOf", "anyOf", "allOf"];
const CONDITIONS: [&str; 7] = ["not", "if", "then", "else", "enum", "dependentRequired", "dependentSchemas"];
const DROPPED: [&str; 7] = ["$schema", "$id", "$anchor", "$comment", "$defs", "definitions", "$ref"];

/// The keywords that go with one type, when a list of types is split.
const OF_TYPE: [(&str, &[&str]); 2] =
    [("array", &["items", "minItems", "maxItems"]), ("object", &["properties", "required", "additionalProperties"])];

pub(super) fn is_portable_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// The top is a plain object. What it loses is said in its description.
pub(super) fn portable(written: &Value) -> Value {
    let mut top = Rewriter { root: written, references_left: MOST_REFERENCES }.schema(written, 0);
    let rules: Schema = COMBINERS.iter().chain(&CONDITIONS).filter_map(|key| top.shift_remove_entry(*key)).collect();
    let mut properties = top.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
    let branches = COMBINERS.iter().filter_map(|key| rules.get(*key)?.as_array()).flatten();
    for (name, property) in branches.filter_map(|branch| branch["properties"].as_object()).flatten() {
        properties.entry(name).or_insert_with(|| property.clone());
    }
    top.insert("properties".to_owned(), properties.into());
    if !rules.is_empty() {
        describe(&mut top, &format!("The arguments must also match {}.", Value::Object(rules)));
    }
    top.into()
}

struct Rewriter<'a> {
    root: &'a Value,
    references_left: usize,
}

impl Rewriter<'_> {
    fn schema(&mut self, written: &Value, references: usize) -> Schema {
        let mut schema = self.referred(written, references).unwrap_or_default();
        for (key, value) in
            written.as_object().into_iter().flatten().filter(|(key, _)| !DROPPED.contains(&key.as_str()))
        {
            let mut inner = |value: &Value| Value::Object(self.schema(value, references));
            let (key, value) = match (key.as_str(), value) {
                ("properties", Value::Object(named)) => {
                    ("properties", named.iter().map(|(name, value)| (name.clone(), inner(value))).collect())
                }
                (key @ ("oneOf" | "anyOf" | "allOf" | "prefixItems"), Value::Array(items)) => {
                    let key = if key == "oneOf" && !std::ptr::eq(written, self.root) { "anyOf" } else { key };
                    let items = items.iter().filter(|item| item["type"] != "null");
                    (key, items.map(|item| Value::Object(self.schema(item, references))).collect())
                }
                ("additionalProperties", Value::Bool(_)) => ("additionalProperties", value.clone()),
                (key @ ("items" | "additionalProperties" | "not" | "if" | "then" | "else"), _) => (key, inner(value)),
                ("const", _) => ("enum", json!([value])),
                ("enum", Value::Array(values)) => ("enum", values.iter().filter(|it| !it.is_null()).cloned().collect()),
                ("default", Value::Null) => continue,
                (key, _) => (key, value.clone()),
            };
            schema.insert(key.to_owned(), value);
        }
        if schema.get("format").is_some_and(|format| format != "date-time") {
            // Those of numbers, such as `uint64`, only name a Rust type.
            let format = schema.shift_remove("format").filter(|_| written["type"].to_string().contains("string"));
            format.iter().filter_map(Value::as_str).for_each(|it| describe(&mut schema, &format!("Format: {it}.")));
        }
        with_one_type(schema)
    }

    fn referred(&mut self, written: &Value, references: usize) -> Option<Schema> {
        let target = self.root.pointer(written["$ref"].as_str()?.strip_prefix('#')?)?;
        if references == DEEPEST_REFERENCE || self.references_left == 0 {
            return Some(with_one_type(
                target.get("type").map(|kind| ("type".to_owned(), kind.clone())).into_iter().collect(),
            ));
        }
        self.references_left -= 1;
        Some(self.schema(target, references + 1))
    }
}

/// An argument that may be null may be left out instead.
fn with_one_type(mut schema: Schema) -> Schema {
    if let Some(Value::Array(listed)) = schema.get("type").cloned() {
        schema.shift_remove("type");
        let kinds: Vec<&str> = listed.iter().filter_map(Value::as_str).filter(|kind| *kind != "null").collect();
        let branch = |kind: &&str| {
            let keys = OF_TYPE.iter().filter(|(owner, _)| owner == kind).flat_map(|(_, keys)| keys.iter());
            let own = keys.filter_map(|key| schema.shift_remove_entry(*key));
            Value::Object(with_one_type([("type".to_owned(), json!(kind))].into_iter().chain(own).collect()))
        };
        let branches: Vec<Value> = kinds.iter().map(branch).collect();
        schema.insert("anyOf".to_owned(), branches.into());
    }
    if let Some([Value::Object(only)]) = schema.get("anyOf").and_then(Value::as_array).cloned().as_deref() {
        schema.shift_remove("anyOf");
        for (key, value) in only {
            schema.entry(key).or_insert_with(|| value.clone());
        }
    }
    if schema.get("type").is_some_and(|kind| kind == "array") {
        schema.entry("items").or_insert_with(|| json!({}));
    }
    schema
}

fn describe(schema: &mut Schema, sentence: &str) {
    let earlier = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    let description = format!("{earlier} {sentence}");
    schema.insert("description".to_owned(), description.trim_start().into());
}
