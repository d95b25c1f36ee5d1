//! Fields that the server computes whenever they are read.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, Model};
use greenroom_store::{Records, StoreError};
use greenroom_values::{Error, ErrorKind, Value};

use super::Entity;
use crate::host::accessor;
use crate::{Context, Failure, Record, Request, Result, StandInKey};

impl Request<'_> {
    /// `None` where the field keeps the value that it holds.
    pub(super) fn computed(&self, entity: &Rc<Entity>, field: &Field) -> Result<Option<Value>> {
        if !self.is_computed(&entity.model, field) || entity.state.borrow().computing.contains(&field.name) {
            return Ok(None);
        }
        entity.state.borrow_mut().computing.push(field.name.clone());
        let value = self.compute(entity, field);
        entity.state.borrow_mut().computing.pop();
        value
    }

    fn is_computed(&self, model: &Model, field: &Field) -> bool {
        field.computed.is_some() || field.formula.is_some() || self.field_stand_in(model, field).is_some()
    }

    fn field_stand_in(&self, model: &Model, field: &Field) -> Option<StandInKey> {
        self.setting.stand_ins.for_field(self.lineage(model), &field.name)
    }

    fn compute(&self, entity: &Rc<Entity>, field: &Field) -> Result<Option<Value>> {
        let written = self.field_stand_in(&entity.model, field);
        let key = written.clone().unwrap_or_else(|| StandInKey::field(&entity.model, field));
        let needed = |reason: String| Failure::NeedsStandIn { key: key.clone(), reason: Some(reason) };
        if written.is_some() || self.setting.skip_keys.contains(&key.key) {
            let value = self.run_stand_in(&Context::of(entity), &key, Vec::new())?.map(|outcome| outcome.value);
            let typed = value.map(|value| self.typed(field, value)).transpose();
            return typed.map_err(|failure| needed(format!("its value does not fit it ({failure})")));
        }
        let (value, what) = match field.computed {
            Some(_) => (self.run_body(entity, field), "Java body"),
            None => (self.run_formula(entity, field), "SQL formula"),
        };
        value.map_err(|failure| match failure {
            Failure::Unsupported { message, .. } => needed(format!("its {what} cannot run here ({message})")),
            other => other,
        })
    }

    /// Axelor's generated getter swallows a null pointer, and gives the value that the field held.
    fn run_body(&self, entity: &Rc<Entity>, field: &Field) -> Result<Option<Value>> {
        self.java(|machine| match machine.try_call(&entity.value(), &accessor("compute", &field.name), &[]) {
            None => Err(Error::unsupported("it cannot be parsed")),
            Some(Err(error)) if matches!(&error.kind, ErrorKind::Throws { exception } if exception == "NullPointerException") => {
                Ok(None)
            }
            Some(result) => result.map(Some),
        })
    }

    /// The database works it out, so an entity that is not stored has no value yet.
    fn run_formula(&self, entity: &Rc<Entity>, field: &Field) -> Result<Option<Value>> {
        let Some(id) = entity.id() else { return Ok(None) };
        let json = self.records().formula(&entity.model, id, field).map_err(|error| match error {
            StoreError::Query(message) => Failure::unsupported(message),
            other => other.into(),
        })?;
        self.field_value(field, &json).map(Some)
    }

    pub(crate) fn has_computed_fields(&self, model: &Model) -> bool {
        model.fields().any(|field| self.is_computed(model, field))
    }

    /// Some of an entity's computed fields, less those that cannot be evaluated: they stop only code that reads them.
    pub(super) fn computed_columns(&self, entity: &Rc<Entity>, is_wanted: impl Fn(&Field) -> bool) -> Result<Record> {
        let mut values = Record::new();
        for field in entity.model.fields().filter(|field| !field.kind.is_collection() && is_wanted(field)) {
            let json = |value| match field.kind.is_relation() {
                true => self.coerce_to(field, &value),
                false => self.records().coerce(field, &self.column_value(field, &value)?).map_err(Failure::Thrown),
            };
            match self.computed(entity, field).and_then(|value| value.map(json).transpose()) {
                Ok(json) => values.extend(json.map(|json| (field.name.clone(), json))),
                Err(failure @ Failure::Store(_)) => return Err(failure),
                Err(_) => {}
            }
        }
        Ok(values)
    }

    pub(crate) fn computed_values(
        &self,
        model: &Arc<Model>,
        id: i64,
        is_wanted: impl Fn(&Field) -> bool,
    ) -> Result<Record> {
        self.as_one_script(|| {
            self.stored(model, id)?.map_or(Ok(Record::new()), |it| self.computed_columns(&it, is_wanted))
        })
    }

    /// Stores a record's computed fields, for those that reach the store by another way than a save.
    pub fn refresh_computed(&self, model: &str, id: i64) -> Result<()> {
        self.store_computed(model, id, false)
    }

    /// With `is_checked`, a value that its column cannot hold is refused.
    pub(crate) fn store_computed(&self, model: &str, id: i64, is_checked: bool) -> Result<()> {
        let model = self.model(model)?;
        if !self.has_computed_fields(model) {
            return Ok(());
        }
        let values = self.computed_values(model, id, Records::is_in_row)?;
        if !values.is_empty() {
            let patch = if is_checked { Records::patch_checked } else { Records::patch };
            patch(&self.records(), model, id, &values)?;
            self.session.evict(&model.root, id);
        }
        Ok(())
    }
}
