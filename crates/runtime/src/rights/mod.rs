//! An actor's [`Rights`] applied to records: all that is shown to them or written by them goes through here.
//!
//! The application itself, with its actions, scripts and stand-ins, reads and writes whatever it likes, as on a server.

mod conditions;
mod passwords;
mod permissions;
mod projection;
mod quoting;
mod users;
mod writing;

use std::sync::Arc;

use greenroom_access::Rights;
use greenroom_application::Model;
use serde_json::Value as Json;

pub use passwords::Passwords;
pub use projection::Projection;
pub(crate) use quoting::ReadLog;

use crate::{Record, Request, Setting};

/// Replaces, in a text, a value that may not be shown.
const MASK: &str = "[hidden]";

impl<'a> Setting<'a> {
    pub fn rights(&self) -> Rights<'a> {
        self.actor.rights(self.application)
    }
}

impl<'a> Request<'a> {
    pub fn rights(&self) -> Rights<'a> {
        self.setting.rights()
    }

    /// The subclass that a record names under `_model`, else the declared model.
    fn class_of<'m>(&self, declared: &'m Model, record: &Record) -> &'m Model
    where
        'a: 'm,
    {
        let application = self.application();
        let named = record.get("_model").and_then(Json::as_str).and_then(|name| application.model(name));
        named.filter(|class| application.is_a(class, &declared.full_name)).map_or(declared, Arc::as_ref)
    }
}

/// The records that a reference or a collection holds.
fn nested_records(json: &Json) -> impl Iterator<Item = &Record> {
    json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice).iter().filter_map(Json::as_object)
}

fn nested_records_mut(json: &mut Json) -> impl Iterator<Item = &mut Record> {
    let items = match json {
        Json::Array(items) => items.as_mut_slice(),
        single => std::slice::from_mut(single),
    };
    items.iter_mut().filter_map(Json::as_object_mut)
}

/// Of a record, or of a reference written as a bare number. It may be a temporary one.
fn id_of(json: &Json) -> Option<i64> {
    json.get("id").unwrap_or(json).as_i64()
}

fn reference_to(id: impl Into<Json>) -> Record {
    Record::from_iter([("id".to_owned(), id.into())])
}
