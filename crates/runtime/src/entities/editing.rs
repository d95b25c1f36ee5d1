//! `JPA.edit`: the values of a client's save, put into managed and new entities.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_store::StoreError;
use greenroom_values::{Map, Value};

use super::json::MAX_DEPTH;
use super::reading::collection;
use super::{Change, Entity, Source, entities_in};
use crate::{Failure, Request, Result};

pub(crate) struct Edit<'r, 'a> {
    request: &'r Request<'a>,
    depth: usize,
    /// The new entities that came with a negative, temporary id, by root model and that id.
    pub temporary: BTreeMap<(String, i64), Rc<Entity>>,
    /// The entities that were given values.
    pub edited: Vec<Rc<Entity>>,
}

impl<'r, 'a> Edit<'r, 'a> {
    pub fn new(request: &'r Request<'a>) -> Self {
        Self { request, depth: 0, temporary: BTreeMap::new(), edited: Vec::new() }
    }

    /// An id without a version is a mere reference. `back` is a line's field for its owner, which the owner sets.
    pub fn entity(&mut self, model: &Arc<Model>, values: &Map, back: Option<&str>) -> Result<Rc<Entity>> {
        let (request, number) = (self.request, |name| whole_number(&values.get(name)?));
        let (id, version) = (number("id"), number("version"));
        let stale = |id| StoreError::Stale { model: model.full_name.clone(), id };
        let entity = match id.filter(|id| *id > 0) {
            Some(id) => match request.stored(model, id)? {
                Some(entity) if version.is_none() => return Ok(entity),
                Some(entity) => entity,
                None if version.is_some() => return Err(stale(id).into()),
                None => return Err(StoreError::NotFound { model: model.full_name.clone(), id }.into()),
            },
            None => Entity::unsaved(model),
        };
        if let Some(temporary) = id.filter(|id| *id < 0) {
            let key = (model.root.clone(), temporary);
            if let Some(known) = self.temporary.get(&key).filter(|_| back.is_none()) {
                return Ok(known.clone());
            }
            self.temporary.insert(key, entity.clone());
        }
        if self.depth == MAX_DEPTH {
            return Err(Failure::unsupported(format!("records cannot be nested more than {MAX_DEPTH} deep")));
        }
        let is_stale = entity.row().is_some_and(|row| Some(row.version()) != version);
        if self.has_outgrown_original(&entity, values, is_stale)? {
            return Err(stale(id.unwrap_or_default()).into());
        }
        self.depth += 1;
        let is_changed = self.values(&entity, values, back);
        self.depth -= 1;
        if is_changed? && is_stale {
            return Err(stale(id.unwrap_or_default()).into());
        }
        self.edited.push(entity.clone());
        Ok(entity)
    }

    /// `_original` is the record as the client read it.
    fn has_outgrown_original(&self, entity: &Rc<Entity>, values: &Map, is_stale: bool) -> Result<bool> {
        let Some(original) = values.get("_original").and_then(|original| original.as_map()) else { return Ok(false) };
        for (name, listed) in original.entries() {
            if let (Some(field), Some(listed)) = (entity.model.field(&name.to_string()), listed.items())
                && entities_in(&self.request.held(entity, field)?).len() > listed.len()
            {
                return Ok(true);
            }
        }
        Ok(is_stale)
    }

    /// Whether any value is another than before.
    fn values(&mut self, entity: &Rc<Entity>, values: &Map, back: Option<&str>) -> Result<bool> {
        let (request, mut is_changed) = (self.request, false);
        for (name, value) in values.entries() {
            let field = name.as_str().filter(|name| Some(*name) != back).and_then(|name| entity.model.field(name));
            let Some(field) = field.filter(|field| !(field.implicit && field.readonly) && field.formula.is_none())
            else {
                continue;
            };
            if field.kind.is_collection() {
                is_changed |= self.members(entity, field, &value)?;
                continue;
            }
            let invalid = |failure| match failure {
                Failure::Thrown(message) => {
                    let problems = vec![greenroom_store::FieldProblem { field: field.name.clone(), message }];
                    StoreError::Invalid { model: entity.model.full_name.clone(), problems }.into()
                }
                other => other,
            };
            let value = match value.as_map().filter(|_| field.kind.is_reference()) {
                Some(record) => self.entity(request.target(field)?, &record, None)?.value(),
                None => request.typed(field, value).map_err(invalid)?,
            };
            let is_same = request.held(entity, field)? == value;
            is_changed |= !is_same && !field.transient && field.computed.is_none();
            if !is_same || entity.row().is_none() {
                request.assign(entity, field, value)?;
            }
        }
        Ok(is_changed)
    }

    fn members(&mut self, entity: &Rc<Entity>, field: &Field, listed: &Value) -> Result<bool> {
        let (request, owner) = (self.request, entity.value());
        let mut members = Vec::new();
        for item in listed.items().unwrap_or_default().into_iter().filter(|item| !item.is_null()) {
            members.push(match item.as_map() {
                Some(line) => self.entity(request.target(field)?, &line, field.mapped_by.as_deref())?.value(),
                None => request.member(field, item)?,
            });
        }
        let held = request.held(entity, field)?;
        let (before, kept) = (entities_in(&held), members.iter().filter_map(Value::address).collect::<HashSet<_>>());
        let lost: Vec<_> =
            before.iter().filter(|it| it.value().address().is_none_or(|it| !kept.contains(&it))).collect();
        if !held.is_null() && lost.is_empty() && before.len() == members.len() {
            return Ok(false);
        }
        for line in lost {
            match field.mapped_by.as_ref().and_then(|name| line.model.field(name)) {
                Some(back) if back.kind.is_collection() => {
                    request.change_collection(line, back, Change::Remove(&owner))?
                }
                Some(back) if !field.orphan_removal && request.held(line, back)? == owner => {
                    request.associate(field, &line.value(), &Value::Null)?;
                }
                _ => {}
            }
        }
        let members = collection(field, members);
        request.associate(field, &members, &owner)?;
        request.fill(entity, field, members, Source::Code)?;
        // So that a form which lacks a line goes stale.
        entity.state.borrow_mut().is_forced |= field.kind == FieldKind::OneToMany && !field.transient;
        Ok(!field.transient)
    }
}

fn whole_number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.parse().ok())
}
