//! `save` and `merge`: an entity that is not managed gives its values to the one that is.

use std::collections::HashMap;
use std::rc::Rc;

use greenroom_application::{Field, RepositoryMethod};
use greenroom_store::{Records, StoreError};
use greenroom_values::{Value, budget};

use super::reading::collection;
use super::{Entity, Source, entities_in};
use crate::{Request, Result};

/// The managed entity of each one met. Holding that one keeps its address from being used again.
type Merged = HashMap<*const Entity, (Rc<Entity>, Rc<Entity>)>;

impl Request<'_> {
    /// `JPA.save`, which gives the managed entity.
    pub(crate) fn save_entity(&self, entity: &Rc<Entity>) -> Result<Rc<Entity>> {
        self.writing("save", || {
            let saved = if self.session.manages(entity) || (entity.id().is_none() && !entity.is_unstored_user()) {
                self.persist(entity).map(|()| entity.clone())?
            } else {
                self.merge(entity)?
            };
            self.flush_after(Some(&saved)).map(|()| saved)
        })
    }

    /// A repository's own `save`.
    pub(crate) fn save_by_repository(&self, entity: &Rc<Entity>) -> Result<Rc<Entity>> {
        let saved = self.save_entity(entity)?;
        self.note_unrun_repository(&saved.model, RepositoryMethod::Save).map(|()| saved)
    }

    pub(crate) fn merge(&self, entity: &Rc<Entity>) -> Result<Rc<Entity>> {
        self.require_current(entity)?;
        self.merge_reached(entity)
    }

    /// Fails if the entity says that it is of another version than the managed one.
    pub(super) fn require_current(&self, entity: &Rc<Entity>) -> Result<()> {
        let (Some(id), Some(field)) = (entity.id(), entity.model.field("version")) else { return Ok(()) };
        let version = self.held(entity, field)?;
        match self.referred(&entity.model, id)? {
            Some(managed) if version.is_null() || version == self.held(&managed, field)? => Ok(()),
            _ => Err(StoreError::Stale { model: entity.model.full_name.clone(), id }.into()),
        }
    }

    pub(super) fn merge_reached(&self, entity: &Rc<Entity>) -> Result<Rc<Entity>> {
        let (mut merged, mut created) = (Merged::new(), Vec::new());
        let managed = self.merge_into(entity, &mut merged, &mut created)?;
        created.iter().try_for_each(|entity| self.persist(entity))?;
        Ok(managed)
    }

    fn merge_into(
        &self,
        entity: &Rc<Entity>,
        merged: &mut Merged,
        created: &mut Vec<Rc<Entity>>,
    ) -> Result<Rc<Entity>> {
        if self.session.manages(entity) {
            return Ok(entity.clone());
        }
        if let Some((_, managed)) = merged.get(&Rc::as_ptr(entity)) {
            return Ok(managed.clone());
        }
        budget::charge(1);
        let id = if entity.is_unstored_user() { self.stored_user_id()? } else { entity.id() };
        let managed = match id {
            Some(id) => {
                let stale = || StoreError::Stale { model: entity.model.full_name.clone(), id };
                self.referred(&entity.model, id)?.ok_or_else(stale)?
            }
            None => {
                let copy = Entity::unsaved(&entity.model);
                created.push(copy.clone());
                copy
            }
        };
        merged.insert(Rc::as_ptr(entity), (entity.clone(), managed.clone()));
        self.settle_custom_maps(entity)?;
        let mut is_current = id.is_none();
        for field in entity.model.fields().filter(|field| !["id", "version"].contains(&field.name.as_str())) {
            let gives = gives(entity, field);
            if !(gives || field.kind.is_relation() && entity.slot(&field.name).is_some()) {
                continue;
            }
            let mut value = self.held(entity, field)?;
            if field.kind.is_relation() && !value.is_null() {
                let members = entities_in(&value).into_iter().map(|member| {
                    budget::with_stack(|| self.merge_into(&member, merged, created)).map(|member| member.value())
                });
                let mut members = members.collect::<Result<Vec<_>>>()?;
                value = if field.kind.is_collection() { collection(field, members) } else { members.pop().into() };
            }
            if gives && !is_same(&value, &self.held(&managed, field)?) {
                if !std::mem::replace(&mut is_current, true) {
                    self.require_current(entity)?;
                }
                self.fill(&managed, field, value, Source::Code)?;
            }
        }
        Ok(managed)
    }

    /// `EntityHelper.getEntity`: for an overlay, a plain entity with only what the form sent, what its computed fields
    /// read, and its version.
    pub(crate) fn unproxied(&self, entity: &Rc<Entity>) -> Result<Rc<Entity>> {
        let Some(sent) = entity.sent().filter(|_| !entity.is_unstored_user()) else { return Ok(entity.clone()) };
        if let Some(plain) = entity.state.borrow().plain.clone() {
            return Ok(plain);
        }
        let plain = Entity::unsaved(&entity.model);
        plain.id.set(entity.id());
        let bodies: Vec<_> = entity.model.fields().filter_map(|field| Some(&field.computed.as_ref()?.text)).collect();
        let words = || bodies.iter().flat_map(|body| body.split(|letter: char| !letter.is_alphanumeric()));
        for field in entity.model.fields().filter(|field| field.name != "id") {
            let name = field.name.as_str();
            let is_set = entity.slot(name).is_some_and(|slot| slot.source == Source::Code);
            if is_set || sent.contains_key(name) || name == "version" || words().any(|word| word == name) {
                let value = self.held(entity, field)?;
                self.fill(&plain, field, value, if is_set { Source::Code } else { Source::Sent })?;
            }
        }
        entity.state.borrow_mut().plain = Some(plain.clone());
        Ok(plain)
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    match (one.items(), other.items()) {
        (Some(one), Some(other)) => {
            one.len() == other.len() && one.iter().zip(&other).all(|(one, other)| one.is(other))
        }
        _ if one.address().is_some() => one.is(other),
        _ => one == other,
    }
}

/// Whether the entity has a value of its own for the field. One that was built with an id and a version stands for
/// the whole record.
fn gives(entity: &Entity, field: &Field) -> bool {
    let is_set = entity.slot(&field.name).is_some_and(|slot| slot.is_changed() || slot.source == Source::Sent);
    let is_audit = field.implicit && field.readonly;
    match entity.sent() {
        _ if is_set => !is_audit,
        Some(sent) => sent.contains_key(&field.name) && !is_audit,
        None => {
            let has_version = || entity.slot("version").is_some_and(|slot| !slot.value.is_null());
            entity.row().is_none() && !is_audit && Records::is_in_row(field) && has_version()
        }
    }
}
