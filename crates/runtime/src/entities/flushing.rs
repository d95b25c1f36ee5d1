//! Writing what the managed entities hold to the store: inserts, then updates, then deletes.

use std::collections::HashMap;
use std::rc::Rc;

use greenroom_application::Field;
use greenroom_store::{FieldProblem, Records, StoreError, Write};
use greenroom_values::{Value, budget};
use serde_json::{Value as Json, json};

use super::listeners::Event;
use super::{Entity, Source, entities_in};
use crate::{Failure, Record, Request, Result};

/// How often listeners may make one entity dirty again within a flush, and how often a commit flushes.
const MAX_ROUNDS: usize = 16;

/// What a flush did, each entity with the event that follows from it.
type Written = Vec<(Rc<Entity>, Event)>;

impl Request<'_> {
    pub(crate) fn flush(&self) -> Result<()> {
        self.writing("flush", || self.flush_after(None))
    }

    /// Inside a transaction, a query sees what code has changed. Nothing is flushed for it unless one of the models that
    /// it reads has changed, so a value that is not valid yet does no harm. `None` stands for all models.
    pub(crate) fn flush_before_query(&self, models: impl FnOnce() -> Result<Option<Vec<String>>>) -> Result<()> {
        let unit = self.session.unit();
        if !self.is_in_transaction() || self.is_lenient() || unit.is_flushing.get() || !self.session.has_changes() {
            return Ok(());
        }
        self.writing("flush", || {
            self.cascade()?;
            let Some(models) = models()? else { return self.flush_after(None) };
            let roots: Vec<_> = models.iter().filter_map(|name| self.application().model(name)).collect();
            let is_read = |entity: &Entity| roots.iter().any(|model| model.root == entity.model.root);
            let mut is_needed = unit.removed.borrow().iter().any(|(entity, _)| is_read(entity));
            let dirty: Vec<_> = unit.dirty.borrow().iter().filter(|entity| is_read(entity)).cloned().collect();
            for entity in dirty.iter().filter(|entity| self.is_managed(entity)) {
                is_needed = is_needed || self.differs(entity, &self.set_values(entity)?)?;
            }
            if is_needed { self.flush_after(None) } else { Ok(()) }
        })
    }

    /// A server compares the computed fields of every entity that it has loaded, at each flush. Here those that code has
    /// not changed wait for the commit.
    pub(super) fn flush_for_commit(&self) -> Result<()> {
        for _ in 0..MAX_ROUNDS {
            self.flush_after(None)?;
            if !self.session.unit().has_written.take() {
                break;
            }
            let loaded = self.session.managed().into_iter().filter(|entity| entity.is_loaded.get());
            loaded.filter(|entity| self.has_computed_fields(&entity.model)).for_each(|entity| entity.mark());
        }
        Ok(())
    }

    /// Detaches every entity. Those that the last flush would have compared cannot wait for the commit any longer.
    pub(crate) fn clear_context(&self) -> Result<()> {
        if self.is_in_transaction() && !self.is_doomed() && !self.session.has_changes() {
            self.writing("flush", || self.flush_for_commit())?;
        }
        self.session.clear();
        Ok(())
    }

    /// `saved` is the entity whose `save` this is.
    pub(super) fn flush_after(&self, saved: Option<&Rc<Entity>>) -> Result<()> {
        let unit = self.session.unit();
        if unit.is_flushing.replace(true) {
            return Ok(());
        }
        saved.inspect(|saved| saved.mark());
        let mut writes = Vec::new();
        let written = self.write_changes(&mut writes);
        unit.is_flushing.set(false);
        if !writes.is_empty() {
            unit.has_written.set(true);
            self.session.epoch.set(self.session.epoch.get() + u32::from(self.is_lenient()));
            self.ledger.borrow_mut().writes.extend_from_slice(&writes);
        }
        let mut written = written?;
        self.note_unrun_watchers(&writes)?;
        written.iter().try_for_each(|(entity, event)| self.notify(entity, *event))?;
        written.retain(|(_, event)| *event != Event::PostRemove);
        written.sort_by_key(|(entity, _)| saved.is_some_and(|saved| Rc::ptr_eq(saved, entity)));
        written.iter().try_for_each(|(entity, _)| entity.id().map_or(Ok(()), |id| self.after_save(&entity.model, id)))
    }

    fn write_changes(&self, writes: &mut Vec<Write>) -> Result<Written> {
        let unit = self.session.unit();
        let owners = self.session.custom_map_owners.borrow().clone();
        owners.iter().try_for_each(|entity| self.settle_custom_maps(entity))?;
        self.cascade()?;
        self.keep_what_is_still_held()?;
        let (mut written, mut visits, mut user) = (Written::new(), HashMap::new(), None);
        unit.dirty.borrow_mut().make_contiguous().sort_by_key(|entity| entity.row().is_some());
        let next = || unit.dirty.borrow_mut().pop_front();
        while let Some(entity) = next() {
            let visit: &mut usize = visits.entry(Rc::as_ptr(&entity)).or_default();
            *visit += 1;
            if *visit > MAX_ROUNDS {
                let message = format!("entity listeners change a {} again each time it is written", entity.model.name);
                return Err(Failure::unsupported(message));
            }
            let event = if self.is_managed(&entity) { self.write_entity(&entity, &mut user, writes) } else { Ok(None) };
            entity.is_dirty.set(false);
            written.extend(event?.map(|event| (entity, event)));
            self.cascade()?;
        }
        written.extend(self.delete_removed(writes)?.into_iter().map(|entity| (entity, Event::PostRemove)));
        Ok(written)
    }

    /// `user` keeps the acting user's id from one entity to the next.
    fn write_entity(
        &self,
        entity: &Rc<Entity>,
        user: &mut Option<Option<i64>>,
        writes: &mut Vec<Write>,
    ) -> Result<Option<Event>> {
        let (mut values, row) = (self.row_values(entity)?, entity.row());
        if !self.differs(entity, &values)? {
            entity.settle();
            return Ok(None);
        }
        if row.is_some() && self.has_listeners(&entity.model) {
            self.notify(entity, Event::PreUpdate)?;
            self.cascade()?;
            values = self.row_values(entity)?;
        }
        if !self.is_lenient() {
            check_places(entity)?;
        }
        let user = if let Some(known) = user { *known } else { *user.insert(self.stored_user_id()?) };
        let (records, model) = (self.records().as_user(user), &entity.model);
        let stored = match &row {
            Some(row) => records.update_row(model, row, &values),
            None => records.insert_row(model, entity.id().unwrap_or_default(), &values),
        };
        let (stored, more) = stored.map_err(|error| self.without_hidden_values(error))?;
        writes.extend(more);
        self.keep_committed_row(entity, row.as_ref());
        entity.state.borrow_mut().row = Some(Rc::new(stored));
        entity.settle();
        Ok(Some(if row.is_some() { Event::PostUpdate } else { Event::PostPersist }))
    }

    fn differs(&self, entity: &Entity, values: &Record) -> Result<bool> {
        let Some(row) = entity.row().filter(|_| !entity.state.borrow().is_forced) else { return Ok(true) };
        Ok(!values.is_empty() && !self.records().differing(&entity.model, &row, values)?.is_empty())
    }

    /// What code has set, and the computed fields.
    fn row_values(&self, entity: &Rc<Entity>) -> Result<Record> {
        budget::charge(1);
        let mut values = self.set_values(entity)?;
        let is_new = entity.row().is_none();
        for field in entity.model.fields().filter(|field| is_new && field.default_code.is_some()) {
            values.insert(field.name.clone(), self.column_value(field, &self.held(entity, field)?)?);
        }
        values.extend(self.computed_columns(entity, Records::is_in_row)?);
        Ok(values)
    }

    fn set_values(&self, entity: &Entity) -> Result<Record> {
        let changed = entity.slots_where(|field, slot| Records::is_in_row(field) && slot.is_changed());
        changed.iter().map(|(field, slot)| Ok((field.name.clone(), self.column_value(field, &slot.value)?))).collect()
    }

    pub(crate) fn column_value(&self, field: &Field, value: &Value) -> Result<Json> {
        if !field.kind.is_relation() {
            return self.records().from_script(field, value).map_err(Failure::Thrown);
        }
        let mut references = entities_in(value).into_iter().filter_map(|it| Some(json!({ "id": it.id()? })));
        Ok(if field.kind.is_collection() { references.collect() } else { references.next().unwrap_or_default() })
    }

    /// Runs an `UPDATE` or a `DELETE` statement, of which the managed entities learn nothing.
    pub(crate) fn write_in_bulk(&self, write: impl FnOnce() -> Result<Vec<Write>, StoreError>) -> Result<()> {
        self.writing("executeUpdate", || {
            let writes = self.setting.store.transaction(write).map_err(|error| self.without_hidden_values(error))?;
            if self.is_lenient() {
                for write in &writes {
                    self.session.evict(&self.model(&write.model)?.root, write.id);
                }
                self.session.epoch.set(self.session.epoch.get() + 1);
            }
            self.ledger.borrow_mut().writes.extend(writes);
            Ok(())
        })
    }
}

impl Entity {
    /// It agrees with its row. A server does not read that again, so code goes on to see a value that the column
    /// rounded or left out.
    fn settle(&self) {
        let mut state = self.state.borrow_mut();
        state.is_forced = false;
        state.slots.retain(|name, slot| {
            slot.source = Source::Row;
            slot.members.iter().for_each(|members| members.settle(&slot.value));
            self.model.field(name).is_some_and(|field| {
                let is_kept = field.kind.is_relation() || matches!(slot.value, Value::Decimal(_));
                !(field.implicit && field.readonly)
                    && (is_kept || field.transient || !field.insertable || !field.updatable)
            })
        });
    }
}

/// The server validates a decimal's places, and rounds only what comes from a form.
fn check_places(entity: &Entity) -> Result<()> {
    let set = entity.slots_where(|field, slot| slot.source == Source::Code && !field.transient);
    let problems = set.into_iter().filter_map(|(field, slot)| {
        let Value::Decimal(number) = &slot.value else { return None };
        let (name, scale) = (&field.name, field.scale.filter(|scale| number.scale() > i64::from(*scale))?);
        let message = format!("`{name}` may have {scale} digits after the point: round it with `setScale`");
        Some(FieldProblem { field: name.clone(), message })
    });
    let problems: Vec<_> = problems.collect();
    if problems.is_empty() {
        return Ok(());
    }
    Err(StoreError::Invalid { model: entity.model.full_name.clone(), problems }.into())
}
