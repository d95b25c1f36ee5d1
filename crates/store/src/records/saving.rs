//! A save, as the server does it: one record, then whatever hangs from it.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_application::{Field, FieldKind, Model};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::checks::bounds_complaint;
use super::reading::MAX_DEPTH;
use super::relations::{Orphan, added_lines};
use super::{columns, is_stored, mapped_by};
use crate::coercion::decimal;
use crate::rows::{Row, ids_of, reference_to};
use crate::{Record, Records, StoreError, Write, WriteKind, merge_writes};

const SEQUENCE: &str = "com.axelor.meta.db.MetaSequence";
const AUDIT_FIELDS: [&str; 4] = ["createdOn", "createdBy", "updatedOn", "updatedBy"];

#[derive(Debug, Clone)]
pub struct Saved {
    pub id: i64,
    pub writes: Vec<Write>,
    /// The real id of each record that came with a negative, temporary one.
    pub new_ids: BTreeMap<i64, i64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// What a client sends to the server.
    Request,
    /// A request that may leave required fields empty.
    Incomplete,
    /// Starting data: ids are kept, versions are not needed, and nothing is checked.
    Overlay,
    /// A record from another database: as an overlay, but its unique values must be free here.
    Copy,
}

impl Mode {
    pub(super) fn is_overlay(self) -> bool {
        matches!(self, Self::Overlay | Self::Copy)
    }
}

pub(crate) struct Saving<'a> {
    pub(super) records: Records<'a>,
    pub(super) mode: Mode,
    pub(super) writes: Vec<Write>,
    pub(super) orphans: Vec<Orphan<'a>>,
    /// By root model and temporary id.
    pub(super) new_ids: BTreeMap<(String, i64), i64>,
    /// By root model, the highest id that records still to come will claim.
    reserved_ids: FxHashMap<String, i64>,
    depth: usize,
}

/// The record whose collection holds the one being saved, and the field that points back to it.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub(super) back_reference: &'a str,
    pub(super) id: i64,
}

impl Records<'_> {
    /// Saves a record and all that is nested in it, or nothing. An id without a `version` is a mere reference, and a
    /// field that is left out keeps its value. A list replaces a collection, and one under `_added` extends a `mappedBy`
    /// one-to-many without reading it.
    pub fn save(&self, model: &Model, record: &Record) -> Result<Saved, StoreError> {
        self.save_as(Mode::Request, model, record)
    }

    /// As [`Records::save`], but a required field may stay empty: for imports, where Java would have filled it.
    pub fn save_incomplete(&self, model: &Model, record: &Record) -> Result<Saved, StoreError> {
        self.save_as(Mode::Incomplete, model, record)
    }

    /// As [`Records::save`], for a new record that keeps the id which it has elsewhere.
    pub fn insert(&self, model: &Model, id: i64, record: &Record) -> Result<Saved, StoreError> {
        self.saving(Mode::Request, |saving| {
            if id <= 0 || self.exists(self.root(model), id)? {
                return Err(StoreError::invalid(
                    &model.full_name,
                    "id",
                    format!("must be above zero and free, and {id} is not"),
                ));
            }
            saving.create(model, Some(id), record, None)
        })
    }

    /// Creates or changes the record that has this one's id, as it stands in another database. Only unique values are
    /// checked, since it may have come without some of its fields.
    pub fn copy_in(&self, model: &Model, record: &Record) -> Result<Saved, StoreError> {
        self.save_as(Mode::Copy, model, record)
    }

    fn save_as(&self, mode: Mode, model: &Model, record: &Record) -> Result<Saved, StoreError> {
        self.saving(mode, |saving| saving.save(model, record, None))
    }

    fn saving(
        &self,
        mode: Mode,
        save: impl FnOnce(&mut Saving<'_>) -> Result<i64, StoreError>,
    ) -> Result<Saved, StoreError> {
        self.store.transaction(|| {
            let mut saving = Saving::new(*self, mode, FxHashMap::default());
            let id = save(&mut saving)?;
            let new_ids = saving.new_ids.iter().map(|((_, temporary), id)| (*temporary, *id)).collect();
            Ok(Saved { id, new_ids, writes: saving.finish()? })
        })
    }

    /// Gives a record its next version and no other change, so that whoever read it before is stale.
    pub fn touch(&self, model: &Model, id: i64) -> Result<(), StoreError> {
        self.store.transaction(|| {
            let (_, before) =
                self.load(model, id)?.ok_or_else(|| StoreError::NotFound { model: model.full_name.clone(), id })?;
            self.store.replace_row(Some(&before), Some(&Row { version: before.version + 1, ..before.clone() }))
        })
    }

    /// Stores values that follow from the rest of a record, such as computed fields: no check, no new version.
    pub fn patch(&self, model: &Model, id: i64, values: &Record) -> Result<(), StoreError> {
        self.patch_as(Mode::Overlay, model, id, values)
    }

    /// As [`Records::patch`], as part of a save: a value that changes must fit its bounds and its column.
    pub fn patch_checked(&self, model: &Model, id: i64, values: &Record) -> Result<(), StoreError> {
        self.patch_as(Mode::Request, model, id, values)
    }

    fn patch_as(&self, mode: Mode, model: &Model, id: i64, values: &Record) -> Result<(), StoreError> {
        self.store.transaction(|| {
            let missing = || StoreError::NotFound { model: model.full_name.clone(), id };
            let (class, before) = self.load(model, id)?.ok_or_else(missing)?;
            let mut row = before.clone();
            for (name, value) in values {
                let Some(field) = class.field(name).filter(|field| is_stored(field)) else { continue };
                self.assign_plainly(class, field, &mut row, value)?;
                let changed = row.fields.get(name).filter(|value| before.fields.get(name) != Some(value));
                if let Some(value) = changed.filter(|_| !mode.is_overlay())
                    && let Some(complaint) = bounds_complaint(field, value).or_else(|| columns::complaint(field, value))
                {
                    return Err(StoreError::invalid(&class.full_name, name, complaint));
                }
            }
            if row == before {
                return Ok(());
            }
            self.note_document(class, &row)?;
            self.store.replace_row(Some(&before), Some(&row))
        })
    }

    /// Of a related record, only the id counts.
    pub(super) fn assign_plainly(
        &self,
        model: &Model,
        field: &Field,
        row: &mut Row,
        value: &Json,
    ) -> Result<(), StoreError> {
        let value = self.coerced(model, field, value)?;
        let mut ids = ids_of(Some(&value));
        ids.retain(|id| *id > 0);
        if field.kind == FieldKind::ManyToMany {
            let known = ids_of(row.fields.get(&field.name));
            if BTreeSet::from_iter(&known) == BTreeSet::from_iter(&ids) {
                return Ok(());
            }
        }
        let mut references = ids.into_iter().map(reference_to);
        let value = match field.kind {
            kind if kind.is_collection() => references.collect(),
            kind if kind.is_reference() => references.next().unwrap_or_default(),
            _ => value,
        };
        self.assign(field, row, value);
        Ok(())
    }

    fn coerced(&self, model: &Model, field: &Field, value: &Json) -> Result<Json, StoreError> {
        self.coercion()
            .coerce(field, value)
            .map_err(|complaint| StoreError::invalid(&model.full_name, &field.name, complaint))
    }

    /// Leaves the row as it is when the value is the one that it reads as already.
    fn assign(&self, field: &Field, row: &mut Row, value: Json) {
        let stored = self.stored_value(field, row);
        let is_same =
            |value: &Json| stored == *value || field.kind == FieldKind::Decimal && decimal(&stored) == decimal(value);
        if !is_same(&value) {
            row.set(&field.name, columns::rounded(field, value));
        }
    }
}

/// A server then raises the version, and does not stamp who changed the record, or when.
fn changes_only_collections(model: &Model, before: &Row, after: &Row) -> bool {
    let mut changed = model.fields().filter(|field| before.fields.get(&field.name) != after.fields.get(&field.name));
    before.fields != after.fields && changed.all(|field| field.kind.is_collection())
}

impl<'a> Saving<'a> {
    pub(crate) fn new(records: Records<'a>, mode: Mode, reserved_ids: FxHashMap<String, i64>) -> Self {
        Self {
            records,
            mode,
            writes: Vec::new(),
            orphans: Vec::new(),
            new_ids: BTreeMap::new(),
            reserved_ids,
            depth: 0,
        }
    }

    pub(crate) fn save_root(&mut self, model: &Model, record: &Record) -> Result<i64, StoreError> {
        self.save(model, record, None)
    }

    pub(crate) fn finish(mut self) -> Result<Vec<Write>, StoreError> {
        self.remove_orphans()?;
        merge_writes(&mut self.writes, []);
        Ok(self.writes)
    }

    pub(super) fn save(&mut self, model: &Model, input: &Record, owner: Option<Owner<'_>>) -> Result<i64, StoreError> {
        if self.depth > MAX_DEPTH {
            return Err(StoreError::Unsupported(format!("records cannot be nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let saved = match input.get("id").and_then(Json::as_i64).filter(|id| *id > 0) {
            Some(id) => self.save_by_id(model, id, input, owner),
            None => self.create(model, None, input, owner),
        };
        self.depth -= 1;
        saved
    }

    fn save_by_id(
        &mut self,
        model: &Model,
        id: i64,
        input: &Record,
        owner: Option<Owner<'_>>,
    ) -> Result<i64, StoreError> {
        let overlay = self.mode.is_overlay();
        let version = input.get("version").and_then(Json::as_i64);
        let is_reference = if overlay { input.len() == 1 && self.depth > 1 } else { version.is_none() };
        let missing = || StoreError::NotFound { model: model.full_name.clone(), id };
        if is_reference && owner.is_none() {
            return if overlay || self.records.exists(model, id)? { Ok(id) } else { Err(missing()) };
        }
        let records = self.records;
        let Some((class, before)) = records.load(if overlay { records.root(model) } else { model }, id)? else {
            return match version {
                _ if overlay => self.create(model, Some(id), input, owner),
                Some(_) => Err(StoreError::Stale { model: model.full_name.clone(), id }),
                None => Err(missing()),
            };
        };
        let nothing = Record::new();
        let input = if is_reference { &nothing } else { input };
        let is_stale = !overlay && version.is_some_and(|version| version != before.version);
        let stale = || StoreError::Stale { model: class.full_name.clone(), id };
        if self.has_outgrown_original(class, &before, input, is_stale)?
            || is_stale && self.changes_lines(class, &before, input)?
        {
            return Err(stale());
        }
        let earlier_writes = self.writes.len();
        self.update(class, &before, input, owner)?;
        if is_stale && self.writes.len() > earlier_writes { Err(stale()) } else { Ok(id) }
    }

    /// `_original` is the record as the client read it.
    fn has_outgrown_original(
        &self,
        model: &Model,
        row: &Row,
        input: &Record,
        is_stale: bool,
    ) -> Result<bool, StoreError> {
        let Some(original) = input.get("_original").and_then(Json::as_object) else { return Ok(false) };
        for (name, listed) in original {
            if let (Some(field), Some(listed)) = (model.field(name), listed.as_array())
                && self.records.related(field, row)?.len() > listed.len()
            {
                return Ok(true);
            }
        }
        Ok(is_stale)
    }

    fn create(
        &mut self,
        model: &Model,
        id: Option<i64>,
        input: &Record,
        owner: Option<Owner<'_>>,
    ) -> Result<i64, StoreError> {
        let mut row = self.blank_row(model, input)?;
        self.apply(model, &mut row, input, owner, true)?;
        self.complete(model, &mut row)?;
        // After the references, which may be new records of this same model.
        row.id = id.map_or_else(|| self.next_id(model), Ok)?;
        if let Some(temporary) = input.get("id").and_then(Json::as_i64).filter(|id| *id < 0) {
            self.new_ids.insert((model.root.clone(), temporary), row.id);
        }
        self.write(model, None, &row)?;
        self.save_mapped(model, &row, input, true)?;
        Ok(row.id)
    }

    /// A new row with the model's defaults.
    pub(super) fn blank_row(&self, model: &Model, input: &Record) -> Result<Row, StoreError> {
        let records = self.records;
        if !model.persistable {
            return Err(StoreError::Query(format!("{} is not persistable, so it has no records", model.name)));
        }
        let mut row = Row { model: model.full_name.clone(), id: 0, version: 0, fields: Record::new() };
        for field in model.fields().filter(|field| (field.default.is_some() || !field.nullable) && is_stored(field)) {
            if let Some(code) = field.default_code.as_ref().filter(|_| self.mode == Mode::Request)
                && !input.contains_key(&field.name)
                && records.application.computed_default(code).is_none()
            {
                return Err(StoreError::Unsupported(format!(
                    "`{}.{}` starts as `{}`, which only the application's Java declares; give the field a value",
                    model.name, field.name, code.text
                )));
            }
            row.set(&field.name, columns::rounded(field, records.default_of(field)));
        }
        Ok(row)
    }

    /// What an insert adds to the values that it is given.
    pub(super) fn complete(&self, model: &Model, row: &mut Row) -> Result<(), StoreError> {
        self.fill_sequences(model, row)?;
        if self.mode != Mode::Overlay || !self.records.store.stamps_when_read.get() {
            self.audit(model, row, "createdOn", "createdBy", false)?;
        }
        if !self.mode.is_overlay() {
            columns::skip_uninsertable(model, row);
        }
        columns::fill_discriminator(model, row);
        Ok(())
    }

    fn update(
        &mut self,
        model: &Model,
        before: &Row,
        input: &Record,
        owner: Option<Owner<'_>>,
    ) -> Result<(), StoreError> {
        let mut row = before.clone();
        self.apply(model, &mut row, input, owner, false)?;
        if !self.mode.is_overlay() {
            columns::skip_unupdatable(model, before, &mut row);
        }
        // On a server, gaining or losing a line leaves the owner's row and its version as they are.
        let is_request = self.mode == Mode::Request && added_lines(input).next().is_none();
        if row.fields != before.fields || !is_request && self.changes_lines(model, before, input)? {
            self.write_next_version(model, before, row.clone())?;
        }
        self.save_mapped(model, &row, input, false)
    }

    pub(super) fn write_next_version(&mut self, model: &Model, before: &Row, mut row: Row) -> Result<(), StoreError> {
        // A record nested in itself has been written since `before` was read.
        let current = self.records.store.load_row(&before.model, before.id)?;
        let before = current.as_ref().unwrap_or(before);
        row.version = before.version + 1;
        if !self.mode.is_overlay() && !changes_only_collections(model, before, &row) {
            self.audit(model, &mut row, "updatedOn", "updatedBy", true)?;
        }
        self.write(model, Some(before), &row)
    }

    pub(super) fn write(&mut self, model: &Model, before: Option<&Row>, row: &Row) -> Result<(), StoreError> {
        let records = self.records;
        records.ensure_indexes(model)?;
        records.check(model, before, row, self.mode)?;
        records.note_document(model, row)?;
        records.store.replace_row(before, Some(row))?;
        let kind = if before.is_some() { WriteKind::Updated } else { WriteKind::Created };
        self.writes.push(Write { model: row.model.clone(), id: row.id, kind });
        Ok(())
    }

    /// Puts into the row the values that live in it.
    fn apply(
        &mut self,
        model: &Model,
        row: &mut Row,
        input: &Record,
        owner: Option<Owner<'_>>,
        is_new: bool,
    ) -> Result<(), StoreError> {
        let back_reference = owner.map(|owner| owner.back_reference);
        for (name, value) in input {
            let Some(field) = model.field(name).filter(|field| is_stored(field)) else { continue };
            let is_derived = field.computed.is_some() || !is_new && AUDIT_FIELDS.contains(&name.as_str());
            if is_derived && !self.mode.is_overlay() || Some(name.as_str()) == back_reference {
                continue;
            }
            if field.kind.is_relation() {
                self.relate(model, field, row, value)?;
            } else {
                self.records.assign(field, row, self.records.coerced(model, field, value)?);
            }
        }
        if let Some(owner) = owner {
            row.set(owner.back_reference, reference_to(owner.id));
        }
        Ok(())
    }

    /// Whether the record gains or loses a line.
    fn changes_lines(&self, model: &Model, row: &Row, input: &Record) -> Result<bool, StoreError> {
        if added_lines(input).next().is_some() {
            return Ok(true);
        }
        for (name, value) in input {
            let Some(field) = model.field(name) else { continue };
            if field.kind == FieldKind::OneToMany && mapped_by(field).is_some() {
                let mut ids = ids_of(Some(value));
                ids.sort_unstable();
                if ids.len() != value.as_array().map_or(0, Vec::len) || ids != self.records.referrers(field, row.id)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn fill_sequences(&self, model: &Model, row: &mut Row) -> Result<(), StoreError> {
        for field in model.fields() {
            let Some(name) = field.sequence.as_deref().filter(|_| !row.fields.contains_key(&field.name)) else {
                continue;
            };
            let Some(number) = self.next_number(name)? else {
                if self.mode != Mode::Request {
                    continue;
                }
                let complaint = format!("takes its number from the sequence `{name}`, which no domain file declares");
                return Err(StoreError::invalid(&model.full_name, &field.name, complaint));
            };
            row.set(&field.name, number.into());
        }
        Ok(())
    }

    /// A server keeps its counters in MetaSequence records. Where the store has that record too, it is the counter.
    pub(super) fn next_number(&self, name: &str) -> Result<Option<String>, StoreError> {
        let (records, store) = (self.records, self.records.store);
        let Some(sequence) = records.application.sequence(name) else { return Ok(None) };
        let model =
            records.model_named(SEQUENCE).filter(|model| store.highest_id(&model.full_name).is_ok_and(|id| id > 0));
        let id = model.map(|model| records.id_by(model, "name", name)).transpose()?.flatten();
        let Some(before) = id.map(|id| store.load_row(SEQUENCE, id)).transpose()?.flatten() else {
            return Ok(Some(sequence.format(store.next_in_sequence(name, sequence.increment)?)));
        };
        let (mut row, counter) = (before.clone(), before.fields.get("next").and_then(Json::as_i64).unwrap_or(1));
        row.set("next", counter.saturating_add(sequence.increment).into());
        store.replace_row(Some(&before), Some(&row))?;
        Ok(Some(sequence.format(counter)))
    }

    pub(super) fn audit(
        &self,
        model: &Model,
        row: &mut Row,
        on: &str,
        by: &str,
        overwrite: bool,
    ) -> Result<(), StoreError> {
        let records = self.records;
        for (name, value) in [(on, records.stamp()), (by, records.user.map_or(Json::Null, reference_to))] {
            if let Some(field) = model.field(name).filter(|_| overwrite || !row.fields.contains_key(name)) {
                row.set(name, records.coerced(model, field, &value)?);
            }
        }
        Ok(())
    }

    pub(super) fn next_id(&self, model: &Model) -> Result<i64, StoreError> {
        let mut highest = self.reserved_ids.get(&model.root).copied().unwrap_or(0);
        for class in self.records.classes(self.records.root(model)) {
            highest = highest.max(self.records.store.highest_id(&class.full_name)?);
        }
        highest.checked_add(1).ok_or_else(|| StoreError::invalid(&model.full_name, "id", "has no value left"))
    }
}
