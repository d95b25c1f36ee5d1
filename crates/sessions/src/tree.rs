//! Finding one's way in a record and its lines. Every line has an `id`, which is negative until the line is saved.

pub(crate) use greenroom_backend::{is_mere_reference, stored_id};
use serde_json::Value as Json;

use crate::Record;
use crate::path::{LineRef, NodePath};

impl LineRef {
    /// The name that a line keeps however its collection is reordered.
    pub(crate) fn of(id: i64) -> Self {
        if id > 0 { Self::Id(id) } else { Self::New(u32::try_from(id.unsigned_abs()).unwrap_or(u32::MAX)) }
    }

    pub(crate) fn id(&self) -> Option<i64> {
        match self {
            Self::Id(id) => Some(*id),
            Self::New(number) => Some(-i64::from(*number)),
            Self::Position(_) | Self::Input(_) => None,
        }
    }
}

pub(crate) fn id_of(value: &Json) -> Option<i64> {
    value.get("id")?.as_i64()
}

pub(crate) fn is_empty(value: &Json) -> bool {
    match value {
        Json::Null => true,
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        _ => false,
    }
}

pub(crate) fn items(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn lines<'r>(record: &'r Record, collection: &str) -> &'r [Json] {
    record.get(collection).map_or(&[], items)
}

pub(crate) fn lines_mut<'r>(record: &'r mut Record, collection: &str) -> &'r mut Vec<Json> {
    fn list(value: &mut Json) -> &mut Vec<Json> {
        match value {
            Json::Array(lines) => lines,
            _ => {
                *value = Json::Array(Vec::new());
                list(value)
            }
        }
    }
    list(record.entry(collection).or_insert(Json::Null))
}

pub(crate) fn node<'r>(record: &'r Record, path: &NodePath) -> Option<&'r Record> {
    path.segments.iter().try_fold(record, |owner, segment| {
        let id = segment.line.id()?;
        lines(owner, &segment.collection).iter().find(|line| id_of(line) == Some(id))?.as_object()
    })
}

pub(crate) fn node_mut<'r>(record: &'r mut Record, path: &NodePath) -> Option<&'r mut Record> {
    path.segments.iter().try_fold(record, |owner, segment| {
        let id = segment.line.id()?;
        let lines = owner.get_mut(&segment.collection)?.as_array_mut()?;
        lines.iter_mut().find(|line| id_of(line) == Some(id))?.as_object_mut()
    })
}

/// The value under those keys, one inside another, as a custom field is inside `attrs`.
pub(crate) fn get<'r>(record: &'r Record, keys: &[&str]) -> Option<&'r Json> {
    let (first, rest) = keys.split_first()?;
    rest.iter().try_fold(record.get(*first)?, |value, key| value.get(key))
}

pub(crate) fn put(record: &mut Record, keys: &[&str], value: Json) {
    match keys {
        [] => {}
        [key] => drop(record.insert((*key).to_owned(), value)),
        [key, rest @ ..] => {
            let holder = record.entry(*key).or_insert(Json::Null);
            let mut inner = match holder.take() {
                Json::Object(inner) => inner,
                _ => Record::new(),
            };
            put(&mut inner, rest, value);
            *holder = Json::Object(inner);
        }
    }
}
