//! Changing an entity in memory. Nothing is stored until a repository saves it.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::{Map, Value};

use super::reading::collection;
use super::{Entity, Slot, Source, field_of};
use crate::Result;
use crate::{Failure, Request};

impl Request<'_> {
    /// False where the model has no such field.
    pub(crate) fn set(&self, entity: &Rc<Entity>, name: &str, value: Value) -> Result<bool> {
        let Some(field) = field_of(&entity.model, name) else { return Ok(false) };
        let value = self.typed(field, value)?;
        if field.json || field.stored_in.is_some() {
            self.settle_custom_maps(entity)?;
        }
        if let Some(holder) = &field.stored_in {
            self.set_custom(entity, holder, &field.name, &value)?;
        } else if name == "id" {
            entity.id.set(value.as_i64());
        } else {
            self.fill(entity, field.name.clone(), Slot { value, source: Source::Script, members: None });
        }
        Ok(true)
    }

    /// `new Model(name: value)` and `__repo__(Model).create([name: value])`. With an id, the stored record is changed.
    pub(crate) fn entity_from(&self, model: &Arc<Model>, values: &Map) -> Result<Rc<Entity>> {
        let entity = match values.get("id").and_then(|id| id.as_i64()).filter(|id| *id > 0) {
            Some(id) => self.existing(model, id)?,
            None => Entity::unsaved(model),
        };
        for (name, value) in values.entries() {
            let name = name.to_string();
            let ignored = ["id", "version"].contains(&name.as_str()) || name.starts_with(['$', '_']);
            if !ignored && !self.set(&entity, &name, value)? {
                return Err(Failure::Thrown(format!("{} has no field `{name}`", model.name)));
            }
        }
        Ok(entity)
    }

    fn existing(&self, model: &Arc<Model>, id: i64) -> Result<Rc<Entity>> {
        self.stored(model, id)?.ok_or_else(|| Failure::Thrown(format!("there is no {} with the id {id}", model.name)))
    }

    pub(super) fn typed(&self, field: &Field, value: Value) -> Result<Value> {
        match value {
            Value::Null if field.kind.is_relation() => Ok(value),
            // A decimal is rounded to the field's scale only when it is stored.
            Value::Decimal(_) if field.kind == FieldKind::Decimal => Ok(value),
            _ if field.kind.is_reference() => self.member(field, value),
            _ if field.kind.is_collection() => {
                let items = value.items().ok_or_else(|| mismatch(field, &value))?;
                // The script may keep its own list and add to it later.
                if items.iter().all(|item| Entity::of(item).is_some_and(|entity| self.fits(field, &entity))) {
                    return Ok(value);
                }
                Ok(collection(field, items.into_iter().map(|item| self.member(field, item)).collect::<Result<_>>()?))
            }
            _ => {
                let json = self.records().from_script(field, &value).map_err(Failure::Thrown)?;
                Ok(self.records().to_script(field, &json))
            }
        }
    }

    pub(super) fn fits(&self, field: &Field, entity: &Entity) -> bool {
        self.application().target(field).is_none_or(|target| self.application().is_a(&entity.model, &target.full_name))
    }

    /// An entity of the field's model, from one, from a map or from an id.
    fn member(&self, field: &Field, value: Value) -> Result<Value> {
        let entity = match (&value, Entity::of(&value), value.as_i64()) {
            (_, Some(entity), _) if self.fits(field, &entity) => entity,
            (Value::Map(values), ..) => self.entity_from(self.target(field)?, values)?,
            (.., Some(id)) => self.existing(self.target(field)?, id)?,
            _ => return Err(mismatch(field, &value)),
        };
        Ok(entity.value())
    }

    /// The methods generated for a collection: `addLine`, `removeLine` and `clearLines`, or `addLineListItem`.
    pub(crate) fn change_collection(&self, entity: &Rc<Entity>, method: &str, arguments: &[Value]) -> Result<bool> {
        let verb_and_noun = |verb| Some((verb, method.strip_prefix(verb)?));
        let Some((verb, noun)) = ["add", "remove", "clear"].into_iter().find_map(verb_and_noun) else {
            return Ok(false);
        };
        let Some(field) = entity.model.fields().find(|field| field.kind.is_collection() && names(&field.name, noun))
        else {
            return Ok(false);
        };
        let value = match (verb, arguments) {
            ("add", [member]) => {
                let member = self.member(field, member.clone())?;
                if let (Some(line), Some(back), FieldKind::OneToMany) =
                    (Entity::of(&member), &field.mapped_by, field.kind)
                {
                    self.set(&line, back, entity.value())?;
                    self.catch_up(entity);
                    if self.session.manages(entity) && entity.slot(&field.name).is_none() {
                        self.track(entity, Source::Script);
                        entity.state.borrow_mut().added.entry(field.name.clone()).or_default().push(member);
                        return Ok(true);
                    }
                }
                let held = self.held(entity, field)?;
                let held = if held.is_null() { collection(field, Vec::new()) } else { held };
                match &held {
                    Value::List(list) => list.push(member),
                    Value::Set(set) => drop(set.insert(member)),
                    other => return Err(mismatch(field, other)),
                }
                held
            }
            ("remove", [_]) | ("clear", []) => {
                let held = self.held(entity, field)?;
                let mut members = held.items().unwrap_or_default();
                members.retain(|known| arguments.first().is_some_and(|member| known != member));
                match held {
                    Value::List(list) => {
                        list.replace(members);
                        list.into()
                    }
                    _ => collection(field, members),
                }
            }
            _ => return Ok(false),
        };
        self.fill(entity, field.name.clone(), Slot { value, source: Source::Script, members: None });
        Ok(true)
    }
}

/// Whether `noun` is the collection's name, its singular, or its name followed by `Item`.
fn names(collection: &str, noun: &str) -> bool {
    let (collection, noun) = (collection.to_ascii_lowercase(), noun.to_ascii_lowercase());
    let plurals = [noun.clone(), format!("{noun}s"), format!("{noun}es")];
    plurals.contains(&collection)
        || noun.strip_suffix("item") == Some(&collection)
        || noun.strip_suffix('y').is_some_and(|stem| collection.strip_suffix("ies") == Some(stem))
}

pub(super) fn mismatch(field: &Field, value: &Value) -> Failure {
    let target = field.target.as_deref().and_then(|name| name.rsplit('.').next()).unwrap_or_default();
    let holds = if field.kind.is_collection() { format!("a list of {target}") } else { format!("a {target}") };
    Failure::Thrown(format!("`{}` holds {holds}, and was given a {}", field.name, value.type_name()))
}
