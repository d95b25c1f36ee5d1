//! What both sides know of a record as JSON.

use greenroom_application::{Field, Model};
use serde_json::Value as Json;

use crate::Record;

/// A record's id, unless it is a temporary one.
pub fn stored_id(record: &Record) -> Option<i64> {
    record.get("id")?.as_i64().filter(|id| *id > 0)
}

/// A stored record without its `version`, whose other values a server ignores.
pub fn is_mere_reference(record: &Record) -> bool {
    stored_id(record).is_some() && record.get("version").is_none_or(Json::is_null)
}

/// The fields that a user would call the record's own: not its version, its audit stamps or a transient.
pub fn own_fields(model: &Model) -> impl Iterator<Item = &Field> {
    let is_own = |field: &&Field| !field.transient && (!field.implicit || field.json || field.name == "archived");
    model.fields().map(AsRef::as_ref).filter(is_own)
}
