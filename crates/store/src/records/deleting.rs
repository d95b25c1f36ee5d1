use greenroom_application::{Field, FieldKind, Model};
use rustc_hash::{FxHashMap, FxHashSet};

use super::saving::{Mode, Owner, Saving};
use super::{is_stored, mapped_by};
use crate::rows::{Key, Row};
use crate::{Records, StoreError, Write, WriteKind};

/// The server's three ways to delete.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Removal {
    /// A repository's: with the lines that the record owns, after unlinking those that it only lists.
    Unlinking,
    /// The entity manager's: with the lines that it owns.
    Cascading,
    /// A `DELETE` statement.
    Alone,
}

impl Records<'_> {
    /// Deletes a record with the lines that it owns, as its repository does. The other side of a `mappedBy` relation is
    /// unlinked where it may be. Any other record that refers to one of them prevents it.
    pub fn delete(&self, model: &Model, id: i64) -> Result<Vec<Write>, StoreError> {
        self.delete_as(Removal::Unlinking, model, &[id])
    }

    /// As [`Records::delete`], but nothing is unlinked.
    pub fn delete_cascading(&self, model: &Model, id: i64) -> Result<Vec<Write>, StoreError> {
        self.delete_as(Removal::Cascading, model, &[id])
    }

    /// Deletes these records and touches no other, so their own lines prevent it too.
    pub fn delete_alone(&self, model: &Model, ids: &[i64]) -> Result<Vec<Write>, StoreError> {
        self.delete_as(Removal::Alone, model, ids)
    }

    fn delete_as(&self, removal: Removal, model: &Model, ids: &[i64]) -> Result<Vec<Write>, StoreError> {
        self.store.transaction(|| {
            let load = |&id: &i64| {
                self.load(model, id)?.ok_or_else(|| StoreError::NotFound { model: model.full_name.clone(), id })
            };
            let mut saving = Saving::new(*self, Mode::Request, FxHashMap::default());
            saving.remove(ids.iter().map(load).collect::<Result<_, _>>()?, removal)?;
            saving.finish()
        })
    }

    /// Fails if a stored record refers to one of these, which are gone.
    pub(crate) fn check_unreferenced(&self, gone: &[(&Model, i64)]) -> Result<(), StoreError> {
        if gone.is_empty() {
            return Ok(());
        }
        let mut by_root = FxHashMap::<&str, Vec<_>>::default();
        for (model, id) in gone {
            by_root.entry(&model.root).or_default().push((model, *id));
        }
        for holder in self.store.stored_models()?.iter().filter_map(|name| self.model_named(name)) {
            for field in holder.fields().filter(|field| field.kind.is_relation() && is_stored(field)) {
                let targets = self.target(field).and_then(|target| by_root.get(target.root.as_str()));
                for (model, id) in targets.into_iter().flatten() {
                    if let Some(by_id) =
                        self.store.ids_by_key(&holder.full_name, &field.name, Key::Integer(*id))?.first()
                    {
                        return Err(StoreError::Referenced {
                            model: model.full_name.clone(),
                            id: *id,
                            by_model: holder.full_name.clone(),
                            by_id: *by_id,
                            field: field.name.clone(),
                        });
                    }
                }
            }
        }
        Ok(())
    }
}

impl<'a> Saving<'a> {
    pub(crate) fn remove<'m>(&mut self, mut doomed: Vec<(&'m Model, Row)>, removal: Removal) -> Result<(), StoreError>
    where
        'a: 'm,
    {
        let records = self.records;
        let mut seen = FxHashSet::default();
        doomed.retain(|(model, row)| seen.insert((model.root.as_str(), row.id)));
        let unlinked = match removal {
            _ if self.mode.is_overlay() => usize::MAX,
            Removal::Unlinking => doomed.len(),
            Removal::Cascading | Removal::Alone => 0,
        };
        let owns =
            |field: &Field| removal != Removal::Alone && field.orphan_removal && field.kind != FieldKind::ManyToMany;
        let mut next = 0;
        while let Some((model, row)) = doomed.get(next) {
            records.note_document(model, row)?;
            let mut lines = Vec::new();
            for field in model.fields().filter(|field| owns(field)) {
                let Some(target) = records.target(field) else { continue };
                for id in records.related(field, row)?.into_iter().filter(|id| seen.insert((&target.root, *id))) {
                    lines.extend(records.load(target, id)?);
                }
            }
            doomed.extend(lines);
            next += 1;
        }
        for (_, row) in &doomed {
            records.store.replace_row(Some(row), None)?;
            self.writes.push(Write { model: row.model.clone(), id: row.id, kind: WriteKind::Deleted });
        }
        for (model, row) in doomed.iter().take(unlinked) {
            self.release_lines(model, row.id)?;
        }
        if self.mode == Mode::Overlay {
            return Ok(());
        }
        records.check_unreferenced(&doomed.iter().map(|(model, row)| (*model, row.id)).collect::<Vec<_>>())
    }

    /// The lines and one-to-ones that a deleted record listed and did not own stay, without it, where they can.
    fn release_lines(&mut self, model: &Model, id: i64) -> Result<(), StoreError> {
        for field in model.fields().filter(|field| matches!(field.kind, FieldKind::OneToMany | FieldKind::OneToOne)) {
            let (Some(target), Some(back_reference)) = (self.records.target(field), mapped_by(field)) else { continue };
            if target.field(back_reference).is_some_and(|back| !back.required) {
                for line in self.records.referrers(field, id)? {
                    self.link(target, line, Owner { back_reference, id }, false)?;
                }
            }
        }
        Ok(())
    }
}
