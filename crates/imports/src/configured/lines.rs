//! What rows add to a stored record's collections. Saving the whole list for each would make every row cost as much as
//! all those before it.

use std::collections::HashSet;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_store::{Record, Saved, StoreError};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use crate::Importer;
use crate::error::RowError;

/// A collection of a stored record.
#[derive(Clone, Copy)]
pub(super) struct Collection<'a> {
    pub(super) owner: &'a Model,
    pub(super) id: i64,
    pub(super) field: &'a Field,
    pub(super) target: &'a Model,
}

impl<'a> Collection<'a> {
    /// Whether saving a line is enough to put it in the collection.
    pub(super) fn is_held_by_lines(&self) -> bool {
        self.back_reference().is_some()
    }

    /// The field by which a one-to-many's lines point to their owner.
    fn back_reference(&self) -> Option<&'a str> {
        let name = self.field.mapped_by.as_deref().filter(|_| self.field.kind == FieldKind::OneToMany)?;
        self.target.field(name).map(|back| back.name.as_str())
    }
}

/// The records that have been saved for each collection, whose owner is yet to catch up.
#[derive(Default)]
pub(super) struct Additions<'a>(IndexMap<(&'a str, i64, &'a str), (Collection<'a>, Vec<i64>)>);

impl<'a> Additions<'a> {
    pub(super) fn push(&mut self, collection: Collection<'a>, id: i64) {
        let key = (collection.owner.root.as_str(), collection.id, collection.field.name.as_str());
        self.0.entry(key).or_insert((collection, Vec::new())).1.push(id);
    }
}

impl Importer<'_> {
    /// Saves a record for a collection. `versioned` holds the records, by root model, that the row has given their next
    /// version.
    pub(super) fn add_line(
        &self,
        collection: Collection<'_>,
        line: &Record,
        versioned: &mut HashSet<(String, i64)>,
        save: impl Fn(&Model, &Record) -> Result<Saved, RowError>,
    ) -> Result<Saved, RowError> {
        let Collection { owner, id, target, .. } = collection;
        let Some(back_reference) = collection.back_reference() else { return save(target, line) };
        let records = self.records();
        let stored = line.get("id").and_then(Json::as_i64).map(|id| records.row(target, id)).transpose()?;
        let stored = Json::from(stored.flatten().unwrap_or_default());
        let mut line = line.clone();
        line.extend(stored.get("version").map(|version| ("version".to_owned(), version.clone())));
        line.insert(back_reference.to_owned(), json!({ "id": id }));
        let saved = save(target, &line)?;

        if stored[back_reference]["id"] != id && versioned.insert((owner.root.clone(), id)) {
            records.touch(owner, id)?;
            let now = self.request.setting().now.datetime().strftime("%FT%T").to_string();
            records.patch(owner, id, &Record::from_iter([("updatedOn".to_owned(), now.into())]))?;
        }
        Ok(saved)
    }

    /// Gives the owners the lists that they hold themselves, and works out their computed fields again.
    pub(super) fn catch_up(&self, additions: Additions<'_>) -> Result<(), RowError> {
        for (collection, added) in additions.0.into_values() {
            if !collection.is_held_by_lines() {
                self.compute_fields(&self.extend_list(collection, added)?)?;
            }
            self.request.refresh_computed(&collection.owner.full_name, collection.id)?;
        }
        Ok(())
    }

    pub(super) fn extend_list(&self, collection: Collection<'_>, added: Vec<i64>) -> Result<Saved, StoreError> {
        let (records, Collection { owner, id, field, .. }) = (self.records(), collection);
        let ids: IndexSet<i64> = records.members(owner, id, field)?.into_iter().chain(added).collect();
        let values = Record::from_iter([("id".to_owned(), id.into()), (field.name.clone(), Json::from_iter(ids))]);
        records.save_incomplete(owner, &records.prepare(owner, &values)?)
    }
}
