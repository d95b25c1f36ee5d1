//! The names that an expression sees.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::Model;
use greenroom_script::Value;
use serde_json::Value as Json;

use crate::entities::Entity;
use crate::failure::Result;
use crate::{Record, Request};

/// What a browser sends with a request: an action-view's context, overlaid with the record. A line's holds its parent's
/// under `_parent`, with that one's `_model`.
#[derive(Clone, Default)]
pub struct Context {
    model: Option<Arc<Model>>,
    values: Rc<Record>,
    extras: Vec<(String, Value)>,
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
        self.this.take();
        Rc::make_mut(&mut self.values).insert(name.strip_prefix('$').unwrap_or(name).to_owned(), value);
    }

    /// Adds a typed name, such as `inputs`. It hides a field of that name.
    pub fn with(mut self, name: &str, value: Value) -> Self {
        self.extras.push((name.to_owned(), value));
        self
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
        let mut context = Self { parent: OnceCell::new(), ..self.clone() };
        if context.this.get().is_some_and(|this| Rc::ptr_eq(&this.sent().unwrap_or_default(), &self.values)) {
            context.this.take();
        }
        context
    }
}
