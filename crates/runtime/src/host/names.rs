//! A script's free names: the record's fields, and the server's own.

use std::rc::Rc;

use greenroom_script::Value;
use serde_json::Value as Json;

use super::config::Config;
use super::{Scope, property_read_by};
use crate::Record;
use crate::Result;
use crate::entities::Entity;

impl Scope<'_, '_> {
    pub(super) fn name(&self, name: &str) -> Result<Option<Value>> {
        if let Some(value) = self.context.extra(name) {
            return Ok(Some(value.clone()));
        }
        if let Some(variables) = self.context.variables()
            && self.java_method(variables, "containsKey", &[name.into()])?.is_some_and(|has| has.is_truthy())
        {
            return self.java_method(variables, "get", &[name.into()]);
        }
        if let Some(value) = self.server_name(name)? {
            return Ok(Some(value));
        }
        if let Some(value) = self.context.this().map(|this| self.request.get(this, name)).transpose()?.flatten() {
            return Ok(Some(value));
        }
        if let Some((_, value)) = self.context.given().iter().find(|(known, _)| known == name) {
            return Ok(Some(value.clone()));
        }
        Ok(self.context.values().get(name).map(|json| self.raw(name, json)))
    }

    fn server_name(&self, name: &str) -> Result<Option<Value>> {
        let (request, values, now) = (self.request, self.context.values(), &self.request.setting.now);
        let this = || self.context.this();
        Ok(Some(match name {
            "this" | "__this__" => this().map_or(Value::Null, Entity::value),
            "__self__" => match this().and_then(|this| Some((&this.model, this.id()?))) {
                Some((model, id)) => request.stored_value(model, id)?,
                None => Value::Null,
            },
            "__parent__" | "parentContext" => self.context.parent(|| self.parent_of(values)),
            "__id__" => this().and_then(|this| this.id()).into(),
            "__ids__" => values.get("_ids").map_or(Value::Null, Value::from_json),
            "__ref__" => self.first_search_result()?,
            "__user__" => request.user()?,
            "__date__" => now.date().into(),
            "__time__" => now.datetime().into(),
            "__datetime__" => now.clone().into(),
            "__config__" => Value::object(Config::default()),
            _ => return Ok(None),
        }))
    }

    /// The parent form as a typed overlay.
    pub(super) fn parent_of(&self, values: &Record) -> Value {
        let Some(json @ Json::Object(parent)) = values.get("_parent") else { return Value::Null };
        match parent.get("_model").and_then(Json::as_str).and_then(|name| self.request.application().model(name)) {
            Some(model) => Entity::overlay(model, Rc::new(parent.clone())).value(),
            None => Value::from_json(json),
        }
    }

    fn first_search_result(&self) -> Result<Value> {
        let results = self.context.values().get("_searchContext").map(|search| &search["_results"][0]);
        let model = results.and_then(|first| self.request.application().model(first["model"].as_str()?));
        match (model, results.and_then(|first| first["ids"][0].as_i64())) {
            (Some(model), Some(id)) => self.request.stored_value(model, id),
            _ => Ok(Value::Null),
        }
    }

    pub(super) fn free_function(&self, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        match (name, arguments) {
            ("__repo__", [model]) => self.repository(model).map(Some),
            ("__bean__", [Value::Class(class)]) => self.bean(class).map(Some),
            ("__outside__", [text]) => {
                self.request.note_outside(self.text_of(text)?);
                Ok(Some(Value::Null))
            }
            ("__model__", [name]) => Ok(Some(self.model_named(name).map(super::classes::class_of).into())),
            // A computed field's body calls its own record's getters.
            (_, []) => match (self.context.this(), property_read_by(name)) {
                (Some(this), Some(property)) => self.request.get(this, &property),
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    /// A value that is no field, as the browser sent it. It sends a temporary id as null.
    pub(super) fn raw(&self, name: &str, json: &Json) -> Value {
        let value = Value::from_json(json);
        if let (Value::Map(parent), Json::Object(sent), "_parent") = (&value, json, name) {
            self.request.note_untyped_reads(sent, self.script.text());
            if parent.get("id").and_then(|id| id.as_i64()).is_some_and(|id| id <= 0) {
                parent.insert("id", Value::Null);
            }
        }
        value
    }
}
