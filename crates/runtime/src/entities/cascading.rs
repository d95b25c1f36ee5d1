//! `persist`, and what follows from it along the relations.

use std::rc::Rc;

use greenroom_application::{Field, FieldKind};
use greenroom_store::{Records, StoreError};
use greenroom_values::{Value, budget};

use super::listeners::Event;
use super::reading::collection;
use super::{Change, Entity, Slot, Source, entities_in};
use crate::{Request, Result};

impl Request<'_> {
    /// Makes a new entity managed and gives it its id. Its row is written by the next flush.
    pub(crate) fn persist(&self, entity: &Rc<Entity>) -> Result<()> {
        if self.session.manages(entity) {
            return self.keep_after_all(entity);
        }
        if entity.id().is_some() {
            let message = format!("detached entity passed to persist: {}", entity.model.full_name);
            return Err(self.thrown("PersistentObjectException", message));
        }
        if entity.sent().is_some() {
            self.take_values_in(entity)?;
        }
        // A listener may itself save what leads back here.
        self.notify(entity, Event::PrePersist)?;
        if self.session.manages(entity) {
            return Ok(());
        }
        let id = self.take_id(entity)?;
        entity.id.set(Some(id));
        entity.is_loaded.set(true);
        let _version = entity.state.borrow_mut().slots.swap_remove("version");
        self.session.keep(entity, id);
        entity.mark();
        budget::with_stack(|| self.cascade_from(entity))
    }

    fn take_id(&self, entity: &Entity) -> Result<i64> {
        // The acting user's own record is made outside the context, and must not get the same id.
        self.stored_user_id()?;
        let next = self.records().next_id(&entity.model)?;
        let mut highest_ids = self.session.highest_ids.borrow_mut();
        let highest = highest_ids.entry(entity.model.root.clone()).or_default();
        *highest = next.max(highest.saturating_add(1));
        Ok(*highest)
    }

    /// Turns an overlay or a detached entity into a plain one that holds all its values itself.
    pub(super) fn take_values_in(&self, entity: &Rc<Entity>) -> Result<()> {
        let (sent, has_row) = (entity.sent(), entity.row().is_some());
        let has = |field: &Field| {
            entity.slot(&field.name).is_some()
                || sent.as_ref().map_or(has_row && Records::is_in_row(field), |sent| sent.contains_key(&field.name))
        };
        let fields = entity.model.fields().filter(|field| field.name != "id" && has(field));
        let values = fields.map(|field| Ok((field, self.held(entity, field)?))).collect::<Result<Vec<_>>>()?;
        entity.forget();
        let mut state = entity.state.borrow_mut();
        (state.sent, state.row, state.is_constructed) = (None, None, true);
        drop(state);
        values.into_iter().try_for_each(|(field, value)| self.fill(entity, field, value, Source::Code))
    }

    /// Persists what the changed entities lead to, and removes the lines that they have lost.
    pub(super) fn cascade(&self) -> Result<()> {
        let unit = self.session.unit();
        let next = || unit.uncascaded.borrow_mut().pop_front();
        while let Some(entity) = next() {
            entity.is_uncascaded.set(false);
            if self.is_managed(&entity) {
                self.cascade_from(&entity)?;
            }
        }
        Ok(())
    }

    fn cascade_from(&self, entity: &Rc<Entity>) -> Result<()> {
        budget::charge(1);
        let may_differ = |slot: &Slot| slot.members.as_ref().map_or(slot.source == Source::Code, |it| it.may_differ());
        let relations =
            entity.slots_where(|field, slot| field.kind.is_relation() && !field.transient && may_differ(slot));
        for (field, slot) in relations {
            let reached =
                slot.members.as_ref().map_or_else(|| entities_in(&slot.value), |it| it.unsettled(&slot.value));
            for member in reached.iter().filter(|member| !self.session.manages(member)) {
                if let Some(managed) = self.adopt(entity, field, member)? {
                    self.replace_member(entity, field, member, &managed)?;
                }
            }
            if let Some(members) = &slot.members {
                let held = self.held(entity, field)?;
                self.follow_members(entity, field, members.gained(&held), members.lost(&held))?;
            }
        }
        Ok(())
    }

    /// Gives the managed entity that is to take the member's place, if another is. A server refuses a detached entity
    /// here, unless it is a proxy that was never read, which cannot always be detected.
    fn adopt(&self, owner: &Entity, field: &Field, member: &Rc<Entity>) -> Result<Option<Rc<Entity>>> {
        if member.is_unstored_user() {
            member.id.set(self.stored_user_id()?);
            return Ok(None);
        }
        let Some(id) = member.id() else { return self.persist(member).map(|()| None) };
        let Some(managed) = self.referred(&member.model, id)? else {
            let message = format!("`{}` refers to {} {id}, which does not exist", field.name, member.model.name);
            let problems = vec![greenroom_store::FieldProblem { field: field.name.clone(), message }];
            return Err(StoreError::Invalid { model: owner.model.full_name.clone(), problems }.into());
        };
        let is_line = field.kind == FieldKind::OneToMany;
        if member.is_changed() || (is_line && member.sent().is_some()) {
            return self.merge_reached(member).map(Some);
        }
        Ok(is_line.then_some(managed))
    }

    fn replace_member(&self, entity: &Rc<Entity>, field: &Field, old: &Rc<Entity>, new: &Rc<Entity>) -> Result<()> {
        let (held, old) = (self.held(entity, field)?, old.value());
        let swapped = |item: Value| if item.is(&old) { new.value() } else { item };
        let value = match held.items() {
            Some(items) => collection(field, items.into_iter().map(swapped).collect()),
            None => swapped(held),
        };
        self.fill(entity, field, value, Source::Code)
    }

    /// A server stores a `mappedBy` relation from its other side alone. A stand-in need not keep both sides in step.
    fn follow_members(
        &self,
        entity: &Rc<Entity>,
        field: &Field,
        gained: Vec<Rc<Entity>>,
        lost: Vec<Rc<Entity>>,
    ) -> Result<()> {
        let (owner, links) = (entity.value(), self.is_lenient() && field.mapped_by.is_some());
        if links && (!gained.is_empty() || !lost.is_empty()) {
            entity.state.borrow_mut().is_forced |= field.kind == FieldKind::OneToMany;
            gained.iter().try_for_each(|line| self.associate(field, &line.value(), &owner))?;
        }
        for line in lost.iter().filter(|line| self.is_managed(line)) {
            let back = field.mapped_by.as_ref().and_then(|name| line.model.field(name));
            let named = back.map(|back| self.held(line, back)).transpose()?.unwrap_or_default();
            match back {
                Some(back) if back.kind.is_collection() && links => {
                    self.change_collection(line, back, Change::Remove(&owner))?;
                }
                _ if field.kind != FieldKind::OneToMany || !(named.is_null() || named == owner) => {}
                _ if field.orphan_removal => self.remove_orphan(line)?,
                _ if links => self.associate(field, &line.value(), &Value::Null)?,
                _ => {}
            }
        }
        Ok(())
    }
}
