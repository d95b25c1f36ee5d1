//! One row at a time, for a persistence context, which follows the relations itself.

use greenroom_application::{Field, Model};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{Mode, Saving, columns, is_stored};
use crate::rows::Row;
use crate::{Record, Records, StoreError, Write, WriteKind};

/// A record as the store held it when it was read or written.
#[derive(Debug, Clone)]
pub struct StoredRow(Row);

impl StoredRow {
    /// The full name of its own class.
    pub fn model(&self) -> &str {
        &self.0.model
    }

    pub fn version(&self) -> i64 {
        self.0.version
    }
}

impl Records<'_> {
    pub fn stored_row(&self, model: &Model, id: i64) -> Result<Option<StoredRow>, StoreError> {
        Ok(self.load(model, id)?.map(|(_, row)| StoredRow(row)))
    }

    /// Whether the field has a place in its own record's row.
    pub fn is_in_row(field: &Field) -> bool {
        is_stored(field)
    }

    /// A reference is `{id}`.
    pub fn value_in(&self, row: &StoredRow, field: &Field) -> Json {
        self.stored_value(field, &row.0)
    }

    /// The id that a new record would get.
    pub fn next_id(&self, model: &Model) -> Result<i64, StoreError> {
        self.row_saving().next_id(model)
    }

    /// The fields whose value in the row is another.
    pub fn differing(&self, model: &Model, row: &StoredRow, values: &Record) -> Result<Vec<String>, StoreError> {
        let mut after = row.0.clone();
        self.put(model, &mut after, values)?;
        columns::skip_unupdatable(model, &row.0, &mut after);
        Ok(values.keys().filter(|name| after.fields.get(*name) != row.0.fields.get(*name)).cloned().collect())
    }

    /// What `values` leaves out gets its default. The records that it refers to need not be stored yet.
    pub fn insert_row(&self, model: &Model, id: i64, values: &Record) -> Result<(StoredRow, Vec<Write>), StoreError> {
        let mut saving = self.row_saving();
        let mut row = saving.blank_row(model, values)?;
        row.id = id;
        self.put(model, &mut row, values)?;
        saving.complete(model, &mut row)?;
        saving.write(model, None, &row)?;
        Ok((StoredRow(row), saving.writes))
    }

    /// Fails if the record has had another version since `read`.
    pub fn update_row(
        &self,
        model: &Model,
        read: &StoredRow,
        values: &Record,
    ) -> Result<(StoredRow, Vec<Write>), StoreError> {
        let StoredRow(Row { id, version, .. }) = *read;
        let current = self.store.load_row(read.model(), id)?.filter(|current| current.version == version);
        let before = current.ok_or_else(|| StoreError::Stale { model: model.full_name.clone(), id })?;
        let (mut saving, mut row) = (self.row_saving(), before.clone());
        self.put(model, &mut row, values)?;
        columns::skip_unupdatable(model, &before, &mut row);
        row.version += 1;
        saving.audit(model, &mut row, "updatedOn", "updatedBy", true)?;
        saving.write(model, Some(&before), &row)?;
        Ok((StoredRow(row), saving.writes))
    }

    /// An `UPDATE` statement: only the database's own checks apply, and the version rises only if `is_versioned`.
    pub fn update_in_bulk(
        &self,
        model: &Model,
        id: i64,
        values: &Record,
        is_versioned: bool,
    ) -> Result<Vec<Write>, StoreError> {
        let Some((class, before)) = self.load(model, id)? else { return Ok(Vec::new()) };
        let (mut saving, mut row) = (Saving::new(*self, Mode::Copy, FxHashMap::default()), before.clone());
        self.put(class, &mut row, values)?;
        row.version += i64::from(is_versioned);
        if row != before {
            saving.write(class, Some(&before), &row)?;
        }
        Ok(saving.writes)
    }

    /// Deletes these records and no other. Any record that stays and refers to one of them prevents it.
    pub fn delete_rows(&self, records: &[(&Model, i64)]) -> Result<Vec<Write>, StoreError> {
        let mut saving = self.row_saving();
        let rows = records.iter().filter_map(|(model, id)| self.load(model, *id).transpose());
        saving.remove(rows.collect::<Result<_, _>>()?, super::deleting::Removal::Alone)?;
        Ok(saving.writes)
    }

    /// Makes a record what it was before a rollback, unchecked. `None` where it had been deleted.
    pub fn restore_row(&self, model: &Model, id: i64, row: Option<&StoredRow>) -> Result<Vec<Write>, StoreError> {
        let (before, after) = (self.load(model, id)?.map(|(_, row)| row), row.map(|row| &row.0));
        let Some(any) = after.or(before.as_ref()) else { return Ok(Vec::new()) };
        self.ensure_indexes(model)?;
        self.note_document(model, any)?;
        self.store.replace_row(before.as_ref(), after)?;
        let kind = match (&before, after) {
            (None, _) => WriteKind::Created,
            (_, None) => WriteKind::Deleted,
            _ => WriteKind::Updated,
        };
        Ok(vec![Write { model: any.model.clone(), id, kind }])
    }

    /// Takes a number of a sequence that the domain files declare.
    pub fn next_number(&self, sequence: &str) -> Result<Option<String>, StoreError> {
        self.row_saving().next_number(sequence)
    }

    fn row_saving(&self) -> Saving<'_> {
        Saving::new(*self, Mode::Request, FxHashMap::default())
    }

    fn put(&self, model: &Model, row: &mut Row, values: &Record) -> Result<(), StoreError> {
        for (name, value) in values {
            if let Some(field) = model.field(name).filter(|field| is_stored(field)) {
                self.assign_plainly(model, field, row, value)?;
            }
        }
        Ok(())
    }
}
