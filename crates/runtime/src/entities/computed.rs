//! Fields that the server computes whenever they are read.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Code, Field, Model};
use greenroom_script::{ErrorKind, Value};
use greenroom_store::Records;

use super::Entity;
use crate::Result;
use crate::host::Scope;
use crate::{Context, Failure, Record, Request, StandInKey};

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
        let context = Context::of(entity);
        let written = self.field_stand_in(&entity.model, field);
        let key = written.clone().unwrap_or_else(|| StandInKey::field(&entity.model, field));
        let needed = |reason: String| Failure::NeedsStandIn { key: key.clone(), reason: Some(reason) };
        let value = if written.is_some() || self.setting.skip_keys.contains(&key.key) {
            self.run_stand_in(&context, &key, Vec::new())?.map(|outcome| outcome.value)
        } else if let Some(body) = &field.computed {
            self.run_body(&context, body).map_err(|failure| match failure {
                Failure::Thrown(message) | Failure::Unsupported { message, .. } => {
                    needed(format!("its Java body does not run as Groovy ({message})"))
                }
                other => other,
            })?
        } else {
            return Err(needed("it is an SQL formula".to_owned()));
        };
        let typed = value.map(|value| self.typed(field, value)).transpose();
        typed.map_err(|failure| needed(format!("its value does not fit it ({failure})")))
    }

    /// Axelor's generated getter swallows a null pointer, and gives the value that the field held.
    fn run_body(&self, context: &Context, body: &Code) -> Result<Option<Value>> {
        let script = body.script().map_err(|error| Failure::Thrown(error.to_string()))?;
        self.scripted(|| match script.eval(&Scope { request: self, context, script }) {
            Err(error) if matches!(&error.kind, ErrorKind::Throws { exception } if exception == "NullPointerException") => Ok(None),
            result => result.map(Some),
        })
    }

    pub(crate) fn has_computed_fields(&self, model: &Model) -> bool {
        model.fields().any(|field| self.is_computed(model, field))
    }

    /// A stored record's computed fields, less those that cannot be evaluated: they stop only an expression that reads
    /// them.
    pub(crate) fn computed_values(&self, model: &Arc<Model>, id: i64) -> Result<Record> {
        let mut values = Record::new();
        self.as_one_script(|| {
            let Some(entity) = self.stored(model, id)? else { return Ok(()) };
            for field in entity.model.fields().filter(|field| !field.kind.is_collection()) {
                let value = self.computed(&entity, field);
                let rounded = |json| self.records().coerce(field, &json).map_err(Failure::Thrown);
                let json = |value| self.coerce_to(field, &value).and_then(rounded);
                match value.and_then(|value| value.map(json).transpose()) {
                    Ok(json) => values.extend(json.map(|json| (field.name.clone(), json))),
                    Err(failure @ Failure::Store(_)) => return Err(failure),
                    Err(_) => {}
                }
            }
            Ok(())
        })?;
        Ok(values)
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
        let mut values = self.computed_values(model, id)?;
        values.retain(|name, _| model.field(name).is_none_or(|field| !field.transient));
        if !values.is_empty() {
            let patch = if is_checked { Records::patch_checked } else { Records::patch };
            patch(&self.records(), model, id, &values)?;
            self.session.store_changed();
        }
        Ok(())
    }
}
