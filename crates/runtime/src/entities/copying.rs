//! Copying an entity as the server's `JPA.copy` does.

use std::rc::Rc;

use greenroom_application::{Field, FieldKind};
use greenroom_script::Value;
use greenroom_store::Query;

use super::Entity;
use super::json::MAX_DEPTH;
use crate::Result;
use crate::{Failure, Request};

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
            let value = self.held(original, field)?;
            let value = match (field.kind, value.items(), value.as_str()) {
                (FieldKind::OneToMany, Some(lines), _) => self.copy_lines(&copy, field, &lines, depth)?,
                (_, Some(members), _) => Value::set(members),
                // The server's suffix is random. This one is as unlikely to be taken, and repeatable.
                (_, _, Some(text)) if field.unique => {
                    format!("{text} Copy ({})", self.records().count(&original.model, &Query::default())?).into()
                }
                _ => value,
            };
            self.set(&copy, &field.name, value)?;
        }
        Ok(copy)
    }

    fn copy_lines(&self, owner: &Rc<Entity>, field: &Field, lines: &[Value], depth: usize) -> Result<Value> {
        let copies = lines.iter().filter_map(Entity::of).map(|line| {
            let copy = self.copy_entity(&line, true, depth + 1)?;
            if let Some(back) = &field.mapped_by {
                self.set(&copy, back, owner.value())?;
            }
            Ok(copy.value())
        });
        Ok(Value::list(copies.collect::<Result<Vec<_>>>()?))
    }
}

fn is_copied(field: &Field, deep: bool) -> bool {
    field.copy
        && (!field.implicit || field.json)
        && field.sequence.is_none()
        && field.computed.is_none()
        && field.formula.is_none()
        && field.kind != FieldKind::OneToOne
        && (deep || !field.kind.is_collection())
}
