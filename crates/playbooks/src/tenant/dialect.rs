//! What OpenAPI's schemas say of a request, in plain JSON Schema, which is all that the validator knows.

use serde_json::json;

use super::Shape;
use crate::Json;

pub(super) fn to_json_schema(document: &mut Json, is_3_0: bool) {
    let original = document.clone();
    rewrite(document, &original, None, &original, is_3_0);
}

/// `original` is `value` before any change, and `whole` the schema of which it is a part by `allOf`.
fn rewrite(value: &mut Json, original: &Json, whole: Option<&Json>, document: &Json, is_3_0: bool) {
    let whole = whole.unwrap_or(original);
    match value {
        Json::Array(items) => {
            for (item, original) in items.iter_mut().zip(original.as_array().into_iter().flatten()) {
                rewrite(item, original, None, document, is_3_0);
            }
        }
        Json::Object(entries) => {
            for (key, inner) in entries.iter_mut() {
                let before = &original[key];
                match (key.as_str(), inner) {
                    ("allOf", Json::Array(parts)) => {
                        for (index, part) in parts.iter_mut().enumerate() {
                            rewrite(part, &before[index], Some(whole), document, is_3_0);
                        }
                    }
                    ("required", Json::Array(names)) => excuse_read_only(names, &Shape::new(document, [whole])),
                    (_, inner) => rewrite(inner, before, None, document, is_3_0),
                }
            }
            // Draft 4 does not allow an empty list.
            entries.retain(|key, names| key != "required" || names.as_array().is_none_or(|names| !names.is_empty()));
            if is_3_0 && original["nullable"] == true && original["type"].is_string() {
                entries.insert("type".into(), json!([original["type"], "null"]));
            }
            for keyword in ["oneOf", "anyOf"] {
                if let Some(Json::Array(branches)) = entries.get_mut(keyword) {
                    discriminate(branches, &original["discriminator"]);
                }
            }
        }
        _ => {}
    }
}

/// A property that is `readOnly` is required only in replies.
fn excuse_read_only(required: &mut Vec<Json>, shape: &Shape) {
    let is_read_only =
        |name: &Json| name.as_str().and_then(|name| shape.property(name)).is_some_and(|it| it.is_read_only());
    required.retain(|name| !is_read_only(name));
}

/// A value that names one branch rules the others out.
fn discriminate(branches: &mut [Json], discriminator: &Json) {
    let Some(property) = discriminator["propertyName"].as_str() else { return };
    let names_of = |branch: &Json| -> Vec<String> {
        let Some(reference) = branch["$ref"].as_str() else { return Vec::new() };
        let mapping = discriminator["mapping"].as_object().into_iter().flatten();
        let mapped = mapping.filter(|(_, target)| **target == reference).map(|(name, _)| name.as_str());
        let implicit = reference.rsplit('/').next().filter(|name| discriminator["mapping"].get(name).is_none());
        mapped.chain(implicit).map(str::to_owned).collect()
    };
    let names: Vec<Vec<String>> = branches.iter().map(names_of).collect();
    for (branch, own) in branches.iter_mut().zip(&names) {
        let mut others: Vec<&String> = names.iter().flatten().filter(|name| !own.contains(name)).collect();
        others.sort();
        others.dedup();
        if !others.is_empty() {
            let other =
                json!({ "type": "object", "required": [property], "properties": { property: { "enum": others } } });
            *branch = json!({ "allOf": [branch.take()], "not": other });
        }
    }
}
