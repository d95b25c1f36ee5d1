//! Removing entities. They are deleted at the next flush, so code may still unlink what refers to them.

use std::rc::Rc;

use greenroom_application::{FieldKind, Model, RepositoryMethod};
use greenroom_store::Write;
use greenroom_values::{Value, budget};

use super::listeners::Event;
use super::{Entity, entities_in};
use crate::{Request, Result};

impl Request<'_> {
    /// `JPA.remove`. A stand-in has no commit to wait for.
    pub(crate) fn remove_entities(&self, entities: &[Rc<Entity>]) -> Result<()> {
        for entity in entities {
            if self.session.manages(entity) {
                self.schedule_removal(entity, false)?;
            } else if let Some(id) = entity.id() {
                self.require_current(entity)?;
                self.referred(&entity.model, id)?.iter().try_for_each(|it| self.schedule_removal(it, false))?;
            }
        }
        if self.is_lenient() { self.flush() } else { Ok(()) }
    }

    /// A repository first unlinks the records that the removed one lists and does not own.
    pub(crate) fn remove_by_repository(&self, entity: &Rc<Entity>) -> Result<()> {
        let managed = entity.id().map(|id| self.stored(&entity.model, id)).transpose()?.flatten();
        if let Some(managed) = managed.filter(|managed| Rc::ptr_eq(managed, entity) || self.is_lenient()) {
            let kinds = [FieldKind::OneToMany, FieldKind::OneToOne];
            for field in managed.model.fields().filter(|field| kinds.contains(&field.kind) && !field.orphan_removal) {
                let back = field.mapped_by.as_ref().and_then(|name| self.application().target(field)?.field(name));
                if back.is_some_and(|back| !back.required) {
                    self.associate(field, &self.held(&managed, field)?, &Value::Null)?;
                }
            }
        }
        self.remove_entities(std::slice::from_ref(entity))?;
        self.note_unrun_repository(&entity.model, RepositoryMethod::Remove)
    }

    pub(super) fn remove_orphan(&self, entity: &Rc<Entity>) -> Result<()> {
        if self.session.manages(entity) { self.schedule_removal(entity, true) } else { Ok(()) }
    }

    fn schedule_removal(&self, entity: &Rc<Entity>, is_orphan: bool) -> Result<()> {
        if entity.is_removed.replace(true) {
            return Ok(());
        }
        self.notify(entity, Event::PreRemove).inspect_err(|_| entity.is_removed.set(false))?;
        self.session.unit().removed.borrow_mut().push((entity.clone(), is_orphan));
        for field in entity.model.fields().filter(|field| field.orphan_removal && field.kind != FieldKind::ManyToMany) {
            if self.application().target(field).is_none() {
                continue;
            }
            let held = self.get_field(entity, field)?;
            let lost = entity.slot(&field.name).and_then(|slot| Some(slot.members?.lost(&held))).unwrap_or_default();
            for line in entities_in(&held).iter().chain(&lost).filter(|line| self.session.manages(line)) {
                budget::with_stack(|| self.schedule_removal(line, is_orphan))?;
            }
        }
        Ok(())
    }

    /// Persisting an entity takes its removal back, and that of its lines.
    pub(super) fn keep_after_all(&self, entity: &Rc<Entity>) -> Result<()> {
        if entity.is_removed.replace(false) {
            entity.mark();
            for (_, slot) in entity.slots_where(|field, _| field.orphan_removal) {
                entities_in(&slot.value)
                    .iter()
                    .try_for_each(|line| budget::with_stack(|| self.keep_after_all(line)))?;
            }
        }
        Ok(())
    }

    /// A flush persists whatever a managed entity holds, so a line that is removed and left in its list is not deleted.
    pub(super) fn keep_what_is_still_held(&self) -> Result<()> {
        let removed = self.session.unit().removed.borrow().clone();
        let asked: Vec<_> = removed.iter().filter(|(_, is_orphan)| !is_orphan).map(|(entity, _)| entity).collect();
        if asked.is_empty() || self.is_lenient() {
            return Ok(());
        }
        let roots: std::collections::HashSet<&str> = asked.iter().map(|it| it.model.root.as_str()).collect();
        let may_hold = |model: &Model| roots.contains(model.root.as_str());
        for holder in self.session.managed().iter().filter(|holder| !holder.is_removed.get()) {
            let is_relevant = |field: &_| self.application().target(field).is_some_and(|target| may_hold(target));
            for (_, slot) in holder.slots_where(|field, _| !field.transient && is_relevant(field)) {
                entities_in(&slot.value).iter().try_for_each(|member| self.keep_after_all(member))?;
            }
        }
        Ok(())
    }

    /// Deletes the rows of the removed entities, and gives those.
    pub(super) fn delete_removed(&self, writes: &mut Vec<Write>) -> Result<Vec<Rc<Entity>>> {
        let removed = self.session.unit().removed.take().into_iter().map(|(entity, _)| entity);
        let mut gone = Vec::new();
        for entity in removed.filter(|entity| entity.is_removed.get() && self.session.manages(entity)) {
            self.session.detach(&entity);
            gone.push(entity);
        }
        let rows: Vec<_> = gone.iter().filter_map(|entity| Some((entity.model.as_ref(), entity.id()?))).collect();
        writes.extend(self.records().delete_rows(&rows).map_err(|error| self.without_hidden_values(error))?);
        Ok(gone)
    }
}
