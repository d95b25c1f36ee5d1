//! A repository's `save`: the application's own write, which no permission limits.

use std::rc::Rc;

use greenroom_script::Value;
use greenroom_store::{FieldProblem, StoreError};
use serde_json::Value as Json;

use super::json::{Purpose, Writer};
use super::{Entity, Slot, Source, State, Transaction};
use crate::Request;
use crate::Result;

impl Request<'_> {
    /// Saves the entity and whatever new or changed entities it leads to. They are stored entities from then on.
    pub(crate) fn save_entity(&self, entity: &Rc<Entity>) -> Result<()> {
        let mut writer = Writer::new(self, Purpose::Store);
        let Some(Json::Object(record)) = writer.entity(entity, true)? else { return Ok(()) };
        if writer.written.is_empty() {
            return Ok(());
        }
        if self.transaction.get().is_scripted() {
            writer.written.iter().try_for_each(|(written, _)| check_places(written))?;
        }
        self.atomically(|| {
            let saved = self.write(&entity.model, &record)?;
            for (written, id) in &writer.written {
                let stored = if *id > 0 { Some(*id) } else { saved.new_ids.get(id).copied() };
                let Some(id) = stored.or(Rc::ptr_eq(written, entity).then_some(saved.id)) else { continue };
                written.id.set(Some(id));
                written.keep_only_what_is_not_stored();
                self.session.keep(written, id);
            }
            for (owner, name, slot) in &writer.put_off {
                if owner.id().is_some() && self.get(owner, name)?.is_some_and(|stored| stored != slot.value) {
                    self.set(owner, name, slot.value.clone())?;
                    self.save_entity(owner)?;
                }
            }
            self.with_transaction(Transaction::Assumed, || self.after_saves(&entity.model, &saved))
        })
    }

    /// Saves the stored entities that a script has set a field of, then deletes those that it has removed.
    pub(super) fn flush_dirty(&self) -> Result<()> {
        let next = || self.session.dirty.borrow_mut().pop_front();
        while let Some(entity) = next() {
            if let Some(entity) = entity.upgrade() {
                entity.state.borrow_mut().is_dirty = false;
                self.flush_entity(&entity)?;
            }
        }
        self.flush_removals()
    }

    /// Also finds what was changed in place, in a list or in `$attrs`, by going through all that was loaded.
    pub(super) fn flush_all(&self) -> Result<()> {
        for entity in self.session.loaded() {
            self.settle_custom_maps(&entity)?;
            self.flush_entity(&entity)?;
        }
        self.flush_dirty()
    }

    fn flush_entity(&self, entity: &Rc<Entity>) -> Result<()> {
        let Some(id) = entity.id().filter(|_| entity.is_changed() && self.session.manages(entity)) else {
            return Ok(());
        };
        let is_gone = self.is_removed(&entity.model, id) || !self.records().exists(&entity.model, id)?;
        if is_gone { Ok(()) } else { self.save_entity(entity) }
    }
}

impl Entity {
    /// The server does not read a record again after saving it, so the script goes on to see a value that the column
    /// rounded or left out.
    fn keep_only_what_is_not_stored(&self) {
        let State { mut slots, computing, custom_maps, .. } = self.state.take();
        slots.retain(|name, Slot { value, source, .. }| {
            let Some(field) = self.model.field(name).filter(|field| !field.kind.is_relation()) else { return false };
            let is_rounded = field.scale.is_none() && matches!(value, Value::Decimal(_));
            *source = Source::Sent;
            is_rounded || field.transient || !field.insertable || !field.updatable
        });
        self.state.replace(State { slots, computing, custom_maps, ..State::default() });
    }
}

/// The server validates a decimal's places, and rounds only what comes from a form.
fn check_places(entity: &Entity) -> Result<()> {
    let state = entity.state.borrow();
    let problems = state.slots.iter().filter_map(|(name, slot)| {
        let (Value::Decimal(number), Source::Script) = (&slot.value, slot.source) else { return None };
        let scale = entity.model.field(name)?.scale.filter(|scale| number.scale() > i64::from(*scale))?;
        let message = format!("`{name}` may have {scale} digits after the point: round it with `setScale`");
        Some(FieldProblem { field: name.clone(), message })
    });
    let problems: Vec<_> = problems.collect();
    if problems.is_empty() {
        return Ok(());
    }
    Err(StoreError::Invalid { model: entity.model.full_name.clone(), problems }.into())
}
