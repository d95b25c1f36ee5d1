//! The names that an expression sees.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::Model;
use greenroom_script::Value;
use serde_json::Value as Json;

use crate::Result;
use crate::entities::{Entity, custom_values};
use crate::{Record, Request};

/// What a browser sends with a request: an action-view's context, overlaid with the record. A line's holds its parent's
/// under `_parent`, with that one's `_model`.
#[derive(Clone, Default)]
pub struct Context {
    model: Option<Arc<Model>>,
    values: Rc<Record>,
    extras: Vec<(String, Value)>,
    /// What earlier actions gave to names that are no fields. JSON would turn a decimal or a date into text.
    given: Vec<(String, Value)>,
    /// The map that Java gave with a script of its own.
    variables: Option<Value>,
    /// Its scripts are the application's own, and so bound by its script policy.
    pub(crate) is_under_policy: bool,
    this: OnceCell<Rc<Entity>>,
    parent: OnceCell<Value>,
}

impl Request<'_> {
    pub fn context(&self, model: &str, values: Record) -> Result<Context> {
        let model = self.model(model)?.clone();
        let mut context = self.context_without_record(values);
        Rc::make_mut(&mut context.values).insert("_model".into(), model.full_name.as_str().into());
        context.model = Some(model);
        Ok(context)
    }

    pub fn context_without_record(&self, mut values: Record) -> Context {
        strip_dollars(&mut values);
        Context { values: Rc::new(values), ..Context::default() }
    }
}

/// The browser sends the dummy field `$total` as `total`.
fn strip_dollars(values: &mut Record) {
    let marked: Vec<String> = values.keys().filter(|key| key.starts_with('$')).cloned().collect();
    for key in marked {
        if let Some(value) = values.shift_remove(&key) {
            values.insert(key[1..].to_owned(), value);
        }
    }
    if let Some(Json::Object(parent)) = values.get_mut("_parent") {
        strip_dollars(parent);
    }
}

impl Context {
    /// The fields of an entity, as a computed field or a row condition sees them.
    pub(crate) fn of(entity: &Rc<Entity>) -> Self {
        Self { model: Some(entity.model.clone()), this: OnceCell::from(entity.clone()), ..Self::default() }
    }

    /// Writes an action's value, for later actions to see.
    pub fn set(&mut self, name: &str, value: Json) {
        self.take_written_values();
        let (name, values) = (name.strip_prefix('$').unwrap_or(name), Rc::make_mut(&mut self.values));
        self.given.retain(|(known, _)| known != name);
        let custom = self.model.as_ref().and_then(|model| model.custom_field(name));
        let Some((holder, name)) = custom.and_then(|field| Some((field.stored_in.as_ref()?, &field.name))) else {
            values.insert(name.to_owned(), value);
            return;
        };
        let mut held = values.get(holder).map(custom_values).unwrap_or_default();
        held.insert(name.clone(), value);
        values.insert(holder.clone(), held.into());
    }

    /// After [`Self::set`], the value that its JSON was made from.
    pub(crate) fn keep_typed(&mut self, name: &str, value: Value) {
        let name = name.strip_prefix('$').unwrap_or(name);
        if self.model.as_ref().is_none_or(|model| crate::entities::field_of(model, name).is_none()) {
            self.given.push((name.to_owned(), value));
        }
    }

    pub(crate) fn given(&self) -> &[(String, Value)] {
        &self.given
    }

    /// Drops the overlay, and keeps what scripts have set on it.
    fn take_written_values(&mut self) {
        if let Some(written) = self.this.take().map(|this| this.written_values()).filter(|values| !values.is_empty()) {
            Rc::make_mut(&mut self.values).extend(written);
        }
    }

    /// Adds a typed name, such as `inputs`. It hides a field of that name.
    pub fn with(mut self, name: &str, value: Value) -> Self {
        self.extras.push((name.to_owned(), value));
        self
    }

    pub(crate) fn under_policy(self) -> Self {
        Self { is_under_policy: true, ..self }
    }

    pub(crate) fn with_variables(self, variables: Value) -> Self {
        Self { variables: Some(variables).filter(|variables| !variables.is_null()), ..self }
    }

    pub(crate) fn variables(&self) -> Option<&Value> {
        self.variables.as_ref()
    }

    pub fn values(&self) -> &Record {
        &self.values
    }

    pub(crate) fn extra(&self, name: &str) -> Option<&Value> {
        self.extras.iter().rfind(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub(crate) fn this(&self) -> Option<&Rc<Entity>> {
        let model = self.model.as_ref()?;
        Some(self.this.get_or_init(|| Entity::overlay(model, self.values.clone())))
    }

    /// `__parent__`, which is made once.
    pub(crate) fn parent(&self, make: impl FnOnce() -> Value) -> Value {
        self.parent.get_or_init(make).clone()
    }

    /// The same names over a new overlay, so that what a stand-in sets on `__this__` stays in that stand-in.
    pub(crate) fn isolated(&self) -> Self {
        let mut context = Self { parent: OnceCell::new(), is_under_policy: false, ..self.clone() };
        if context.this.get().is_some_and(|this| Rc::ptr_eq(&this.sent().unwrap_or_default(), &self.values)) {
            context.take_written_values();
        }
        context
    }
}
