//! The relations of a record that is being saved.

use greenroom_application::{Field, FieldKind, Model};
use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::deleting::Removal;
use super::saving::{Mode, Owner, Saving};
use super::{columns, is_stored, mapped_by};
use crate::rows::{Row, id_of, ids_of, reference_to};
use crate::{Record, StoreError};

/// A record that its owner dropped. It goes at the end of the save, unless it has found another owner by then.
pub(super) struct Orphan<'a> {
    model: &'a Model,
    id: i64,
    /// Its field that points to the owner, and the owner's id.
    owner: Option<(String, i64)>,
}

/// The lines that a record gains beside those that it has, by collection.
pub(super) fn added_lines(input: &Record) -> impl Iterator<Item = (&String, &Json)> {
    input.get("_added").and_then(Json::as_object).into_iter().flatten()
}

impl<'a> Saving<'a> {
    /// Saves what a relation that lives in the row holds, and puts the ids there.
    pub(super) fn relate(
        &mut self,
        model: &Model,
        field: &Field,
        row: &mut Row,
        value: &Json,
    ) -> Result<(), StoreError> {
        let before = ids_of(row.fields.get(&field.name));
        let known: FxHashSet<i64> = before.iter().copied().collect();
        let mut ids = Vec::new();
        let mut kept = FxHashSet::default();
        for item in self.items(model, field, value)? {
            // A reference that does not change is not looked up: starting data may have left it dangling.
            let unchanged = id_of(item).filter(|id| known.contains(id) && !self.is_edit(item));
            let id = unchanged.map_or_else(|| self.save_item(model, field, item, None), Ok)?;
            if kept.insert(id) {
                ids.push(id);
            }
        }
        if kept == known && (field.kind == FieldKind::ManyToMany || ids == before) {
            return Ok(());
        }
        if let Some(target) = self.records.target(field).filter(|_| field.orphan_removal) {
            let dropped = before.into_iter().filter(|id| !kept.contains(id));
            self.orphans.extend(dropped.map(|id| Orphan { model: target, id, owner: None }));
        }
        let mut references = ids.into_iter().map(reference_to);
        let value =
            if field.kind.is_collection() { references.collect() } else { references.next().unwrap_or_default() };
        row.set(&field.name, value);
        Ok(())
    }

    /// Saves the `mappedBy` relations, which live in the rows on their other side.
    pub(super) fn save_mapped(
        &mut self,
        model: &Model,
        row: &Row,
        input: &Record,
        is_new: bool,
    ) -> Result<(), StoreError> {
        for (name, lines) in added_lines(input) {
            let Some(field) = model.field(name).filter(|field| field.kind == FieldKind::OneToMany) else { continue };
            let Some(back_reference) = mapped_by(field) else { continue };
            for line in self.items(model, field, lines)? {
                self.save_item(model, field, line, Some(Owner { back_reference, id: row.id }))?;
            }
        }
        for (name, value) in input {
            let Some(field) = model.field(name).filter(|field| !field.transient && !is_stored(field)) else { continue };
            let Some(back_reference) = mapped_by(field) else { continue };
            let owner = Owner { back_reference, id: row.id };
            let before = if is_new { Vec::new() } else { self.records.referrers(field, row.id)? };
            let mut kept = FxHashSet::default();
            for item in self.items(model, field, value)? {
                let shared = field.kind == FieldKind::ManyToMany;
                let id = self.save_item(model, field, item, Some(owner).filter(|_| !shared))?;
                if shared && !before.contains(&id) {
                    self.link(self.records.known_target(field)?, id, owner, true)?;
                }
                kept.insert(id);
            }
            for id in before.into_iter().filter(|id| !kept.contains(id)) {
                let target = self.records.known_target(field)?;
                if field.orphan_removal && field.kind != FieldKind::ManyToMany {
                    self.orphans.push(Orphan { model: target, id, owner: Some((back_reference.to_owned(), row.id)) });
                } else {
                    self.link(target, id, owner, false)?;
                }
            }
        }
        Ok(())
    }

    fn items<'v>(&self, model: &Model, field: &Field, value: &'v Json) -> Result<&'v [Json], StoreError> {
        match value {
            Json::Null => Ok(&[]),
            Json::Array(items) if field.kind.is_collection() => Ok(items),
            _ if field.kind.is_reference() => Ok(std::slice::from_ref(value)),
            _ => Err(StoreError::invalid(&model.full_name, &field.name, "must be a list of records or ids")),
        }
    }

    fn is_edit(&self, item: &Json) -> bool {
        match self.mode {
            Mode::Overlay | Mode::Copy => item.as_object().is_some_and(|record| record.len() > 1),
            Mode::Request | Mode::Incomplete => item.get("version").is_some_and(Json::is_number),
        }
    }

    fn save_item(
        &mut self,
        model: &Model,
        field: &Field,
        item: &Json,
        owner: Option<Owner<'_>>,
    ) -> Result<i64, StoreError> {
        let invalid = |complaint: String| StoreError::invalid(&model.full_name, &field.name, complaint);
        let id = id_of(item);
        let Some(target) = self.records.target(field) else {
            // Nothing can be known of a model that is not loaded, except its ids.
            return id.filter(|id| *id > 0).map_or_else(|| self.records.known_target(field).map(|_| 0), Ok);
        };
        if let Some(temporary) = id.filter(|id| *id < 0 && field.kind != FieldKind::OneToMany)
            && let Some(saved) = self.new_ids.get(&(target.root.clone(), temporary))
        {
            return Ok(*saved);
        }
        let saved = match (item, id) {
            (Json::Object(record), _) => self.save(target, record, owner),
            (_, Some(id)) if id > 0 => self.save(target, &Record::from_iter([("id".to_owned(), id.into())]), owner),
            _ => return Err(invalid(format!("must be a record or its id, not `{item}`"))),
        };
        saved.map_err(|error| match error {
            StoreError::NotFound { id, .. } => invalid(format!("refers to {} {id}, which does not exist", target.name)),
            other => other,
        })
    }

    /// Adds the owner to a record's side of a relation, or takes it away.
    pub(super) fn link(&mut self, model: &Model, id: i64, owner: Owner<'_>, linked: bool) -> Result<(), StoreError> {
        let Some((class, before)) = self.records.load(model, id)? else { return Ok(()) };
        let mut ids = ids_of(before.fields.get(owner.back_reference));
        if ids.contains(&owner.id) == linked {
            return Ok(());
        }
        ids.retain(|id| *id != owner.id);
        ids.extend(linked.then_some(owner.id));
        let mut row = before.clone();
        row.set(owner.back_reference, ids.into_iter().map(reference_to).collect());
        if !self.mode.is_overlay() {
            columns::skip_unupdatable(class, &before, &mut row);
        }
        if row == before { Ok(()) } else { self.write_next_version(class, &before, row) }
    }

    pub(super) fn remove_orphans(&mut self) -> Result<(), StoreError> {
        let mut abandoned = Vec::new();
        for Orphan { model, id, owner } in std::mem::take(&mut self.orphans) {
            let Some((class, row)) = self.records.load(model, id)? else { continue };
            if owner.is_none_or(|(field, owner)| ids_of(row.fields.get(&field)) == [owner]) {
                abandoned.push((class, row));
            }
        }
        self.remove(abandoned, Removal::Cascading)
    }
}
