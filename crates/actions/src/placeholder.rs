//! `${name.path}` in a batch step's parameters.

use serde_json::Value;

use crate::ActionError;
use crate::pieces::{Piece, pieces};

/// For one batch. Steps that each repeat the last result would otherwise double it until memory ran out.
const MAX_SUBSTITUTED_MEGABYTES: usize = 64;

/// Looks a result up by the name that its step gave it.
type Named<'a, 'v> = &'a dyn Fn(&str) -> Option<&'v Value>;

/// Every path that the strings inside `value` refer to.
pub fn references(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => pieces(text)
            .into_iter()
            .filter_map(|piece| if let Piece::Reference(path) = piece { Some(path) } else { None })
            .collect(),
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(entries) => entries.values().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

/// Replaces placeholders in values, never in keys, and does not read the replacements again.
/// `spent` counts the bytes of the replacements so far.
pub(crate) fn substitute(value: &mut Value, named: Named<'_, '_>, spent: &mut usize) -> Result<(), ActionError> {
    match value {
        Value::Array(items) => items.iter_mut().try_for_each(|item| substitute(item, named, spent))?,
        Value::Object(entries) => entries.values_mut().try_for_each(|entry| substitute(entry, named, spent))?,
        Value::String(text) if text.contains("${") => {
            *value = match pieces(text).as_slice() {
                [Piece::Reference(path)] => resolve(path, named, spent)?,
                pieces => {
                    Value::String(pieces.iter().map(|piece| print(piece, named, spent)).collect::<Result<_, _>>()?)
                }
            };
        }
        _ => {}
    }
    Ok(())
}

fn print(piece: &Piece<'_>, named: Named<'_, '_>, spent: &mut usize) -> Result<String, ActionError> {
    Ok(match piece {
        Piece::Text(text) => (*text).to_owned(),
        Piece::Reference(path) => match resolve(path, named, spent)? {
            Value::Null => String::new(),
            Value::String(text) => text,
            mut other => {
                other.sort_all_objects();
                other.to_string()
            }
        },
    })
}

fn resolve(path: &str, named: Named<'_, '_>, spent: &mut usize) -> Result<Value, ActionError> {
    let segments: Vec<&str> = path.split('.').collect();
    let found = segments.split_first().and_then(|(name, rest)| follow(named(name)?, rest));
    let found =
        found.ok_or_else(|| ActionError::new("unknown_reference", format!("there is nothing at `${{{path}}}`")))?;
    *spent += weight(&found);
    if *spent > MAX_SUBSTITUTED_MEGABYTES << 20 {
        let message = format!("this batch's placeholders stand for more than {MAX_SUBSTITUTED_MEGABYTES} MB");
        return Err(ActionError::new("invalid_script_step", message));
    }
    Ok(found)
}

/// Roughly the memory that it takes.
fn weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(entries) => entries.iter().map(|(key, entry)| key.len() + weight(entry)).sum(),
            _ => 0,
        }
}

/// On a list, digits are an index, `*` maps over the entries, and a key is looked up in the first entry.
fn follow(value: &Value, path: &[&str]) -> Option<Value> {
    let Some((&segment, rest)) = path.split_first() else { return Some(value.clone()) };
    match (value, segment.parse::<usize>()) {
        (Value::Array(items), _) if segment == "*" => items.iter().map(|item| follow(item, rest)).collect(),
        (Value::Array(items), Ok(index)) => follow(items.get(index)?, rest),
        (Value::Array(items), Err(_)) => follow(items.first()?, path),
        _ => follow(value.get(segment)?, rest),
    }
}
