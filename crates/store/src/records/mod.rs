//! Records, seen through the application's models.

mod checks;
mod columns;
mod deleting;
mod input;
mod models;
mod pulled;
mod reading;
mod relations;
mod row_writes;
mod saving;
mod writes;

use greenroom_application::{Application, Field};
use greenroom_script::Value;
use jiff::ZonedDateTime;
use serde_json::Value as Json;

pub(crate) use checks::needs_value;
pub(crate) use deleting::Removal;
pub(crate) use models::{has_plain_key, is_stored, mapped_by};
pub use pulled::{DEFINITIONS, Intake, Part, PulledRecord, PulledTally};
pub use row_writes::StoredRow;
pub use saving::Saved;
pub(crate) use saving::{Mode, Saving};
pub use writes::{Write, WriteKind, merge_writes};

use crate::Store;
use crate::coercion::Coercion;

#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub(crate) store: &'a Store,
    pub(crate) application: &'a Application,
    pub(crate) now: &'a ZonedDateTime,
    user: Option<i64>,
}

impl Store {
    /// `now` stamps what is saved, and its zone is the server's.
    pub fn records<'a>(&'a self, application: &'a Application, now: &'a ZonedDateTime) -> Records<'a> {
        Records { store: self, application, now, user: None }
    }
}

impl<'a> Records<'a> {
    /// The id of the user whom `createdBy` and `updatedBy` name.
    pub fn as_user(self, user: Option<i64>) -> Self {
        Self { user, ..self }
    }

    /// The server's coercion to a field's type. In a relation, an id becomes `{id}` and a record passes through.
    pub fn coerce(&self, field: &Field, value: &Json) -> Result<Json, String> {
        self.coercion().coerce(field, value).map_err(|complaint| format!("`{}` {complaint}", field.name))
    }

    /// As [`Records::coerce`], but a decimal keeps all its places, as it does inside a request.
    pub fn from_script(&self, field: &Field, value: &Value) -> Result<Json, String> {
        self.coercion().script_to_json(field, value).map_err(|complaint| format!("`{}` {complaint}", field.name))
    }

    /// For a field that is no relation. A value that does not fit its type stays what it is, and decimal text is not
    /// rounded.
    pub fn to_script(&self, field: &Field, value: &Json) -> Value {
        self.coercion().json_to_script(field, value)
    }

    /// See [`Store::stamp_laid_records_when_read`].
    pub(crate) fn is_stamped_when_read(&self, field: &Field) -> bool {
        self.store.stamps_when_read.get() && field.name == "createdOn"
    }

    pub(crate) fn coercion(&self) -> Coercion<'a> {
        Coercion { application: self.application, zone: self.now.time_zone() }
    }
}
