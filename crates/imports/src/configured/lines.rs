//! Lines that a row adds to a stored record. Each is saved by itself, since saving the whole list again would make
//! every row cost as much as all those before it.

use std::collections::HashSet;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_store::{Record, Saved};
use serde_json::{Value as Json, json};

use crate::Importer;
use crate::error::RowError;

pub(super) struct AddedLine<'a> {
    pub(super) owner: &'a Model,
    pub(super) owner_id: i64,
    pub(super) model: &'a Model,
    pub(super) back_reference: &'a str,
    pub(super) line: Record,
}

/// The field by which a one-to-many's lines point to their owner.
pub(super) fn back_reference<'a>(field: &Field, lines: &'a Model) -> Option<&'a str> {
    let name = field.mapped_by.as_deref().filter(|_| field.kind == FieldKind::OneToMany)?;
    lines.field(name).map(|back| back.name.as_str())
}

impl Importer<'_> {
    /// `versioned` holds the records, by root model, that the row has given their next version.
    pub(super) fn add_line(
        &self,
        added: &AddedLine<'_>,
        versioned: &mut HashSet<(String, i64)>,
        save: impl Fn(&Model, &Record) -> Result<Saved, RowError>,
    ) -> Result<Saved, RowError> {
        let AddedLine { owner, owner_id, model, back_reference, line } = added;
        let records = self.records();
        let stored = line.get("id").and_then(Json::as_i64).map(|id| records.row(model, id)).transpose()?;
        let stored = Json::from(stored.flatten().unwrap_or_default());
        let mut line = line.clone();
        line.extend(stored.get("version").map(|version| ("version".to_owned(), version.clone())));
        line.insert((*back_reference).to_owned(), json!({ "id": owner_id }));
        let saved = save(model, &line)?;

        if stored[*back_reference]["id"] != *owner_id && versioned.insert((owner.root.clone(), *owner_id)) {
            records.touch(owner, *owner_id)?;
            let now = self.request.setting().now.datetime().strftime("%FT%T").to_string();
            records.patch(owner, *owner_id, &Record::from_iter([("updatedOn".to_owned(), now.into())]))?;
        }
        Ok(saved)
    }
}
