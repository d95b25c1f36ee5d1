//! Copying an entity as the server's `JPA.copy` does.

use std::rc::Rc;

use greenroom_application::{Field, FieldKind};
use greenroom_store::Query;
use greenroom_values::Value;

use super::json::MAX_DEPTH;
use super::reading::collection;
use super::{Entity, Source, entities_in};
use crate::{Failure, Request, Result};

impl Request<'_> {
    /// A deep copy. Anything but an entity is given back as it is.
    pub fn copy(&self, value: &Value) -> Result<Value> {
        Entity::of(value).map_or_else(|| Ok(value.clone()), |entity| Ok(self.copy_entity(&entity, true, 0)?.value()))
    }

    pub(crate) fn copy_entity(&self, original: &Rc<Entity>, deep: bool, depth: usize) -> Result<Rc<Entity>> {
        if depth > MAX_DEPTH {
            return Err(Failure::unsupported(format!("a copy cannot hold lines more than {MAX_DEPTH} deep")));
        }
        let copy = Entity::unsaved(&original.model);
        for field in original.model.fields().filter(|field| is_copied(field, deep)) {
            if field.kind.is_collection() && self.application().target(field).is_none() {
                continue;
            }
            let value = self.get_field(original, field)?;
            let value = match (field.kind, value.as_str()) {
                (FieldKind::OneToMany, _) => {
                    let copies = entities_in(&value).into_iter().map(|line| self.copy_entity(&line, true, depth + 1));
                    Value::list(copies.map(|line| Ok(line?.value())).collect::<Result<Vec<_>>>()?)
                }
                (FieldKind::ManyToMany, _) => collection(field, value.items().unwrap_or_default()),
                // The server's suffix is random. This one is as unlikely to be taken, and repeatable.
                (_, Some(text)) if field.unique => {
                    format!("{text} Copy ({})", self.records().count(&original.model, &Query::default())?).into()
                }
                _ => value,
            };
            // An empty collection stays null.
            if !field.kind.is_collection() || value.is_truthy() {
                self.associate(field, &value, &copy.value())?;
                self.fill(&copy, field, value, Source::Code)?;
            }
        }
        Ok(copy)
    }
}

fn is_copied(field: &Field, deep: bool) -> bool {
    field.copy
        && field.sequence.is_none()
        && field.computed.is_none()
        && field.formula.is_none()
        && field.kind != FieldKind::OneToOne
        && (deep || field.kind != FieldKind::OneToMany)
}
