//! `$request` and `$response`.

use std::cell::RefCell;

use greenroom_script::{HostObject, Value};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::Scope;
use crate::Result;
use crate::entities::{Entity, field_of};
use crate::{Context, Failure, Message, Request, Response};

pub(crate) struct ActionRequest(pub Context);

impl HostObject for ActionRequest {
    fn class_name(&self) -> String {
        "com.axelor.rpc.ActionRequest".to_owned()
    }
}

impl Scope<'_, '_> {
    pub(super) fn request_property(&self, request: &ActionRequest, name: &str) -> Result<Option<Value>> {
        let this = request.0.this();
        let raw = || {
            self.request.note_untyped_reads(request.0.values(), self.script.text());
            Value::from_json(&Json::Object(request.0.values().clone()))
        };
        Ok(Some(match name {
            "context" => this.map_or_else(raw, Entity::value),
            "rawContext" => raw(),
            "data" => Value::map([("context", raw())]),
            "user" => self.request.user()?,
            "model" => this.map(|this| this.model.full_name.as_str()).into(),
            "beanClass" => this.map(|this| super::classes::class_of(&this.model)).into(),
            _ => return Ok(None),
        }))
    }
}

/// Values become JSON only when the script has ended, as on the server, so an entity saved later has its id.
#[derive(Default)]
pub(crate) struct ActionResponse(RefCell<Draft>);

#[derive(Default)]
struct Draft {
    values: IndexMap<String, Value>,
    attrs: IndexMap<(String, String), Value>,
    view: Option<Value>,
    rest: Response,
}

impl HostObject for ActionResponse {
    fn class_name(&self) -> String {
        "com.axelor.rpc.ActionResponse".to_owned()
    }
}

impl ActionResponse {
    /// False where it has no such method.
    pub(super) fn call(&self, scope: &Scope, method: &str, arguments: &[Value]) -> Result<bool> {
        match (method, arguments) {
            ("setValue", [name, value]) => drop(self.0.borrow_mut().values.insert(name.to_string(), value.clone())),
            ("setValues", [Value::Map(values)]) => {
                self.0
                    .borrow_mut()
                    .values
                    .extend(values.entries().into_iter().map(|(name, value)| (name.to_string(), value)));
            }
            ("setValues", [entity]) if Entity::of(entity).is_some() => {
                let values = scope.request.values_to_send(entity)?;
                self.0.borrow_mut().values.extend(values);
            }
            ("setAttr", [target, name, value]) => self.set_attribute(target, &name.to_string(), value.clone()),
            ("setAttrs", [Value::Map(targets)]) => {
                for (target, attributes) in targets.entries() {
                    let Value::Map(attributes) = attributes else {
                        return Err(Failure::Thrown("`setAttrs` takes a map of attributes for each target".to_owned()));
                    };
                    for (name, value) in attributes.entries() {
                        self.set_attribute(&target, &name.to_string(), value);
                    }
                }
            }
            ("setHidden" | "setReadonly" | "setRequired" | "setColor", [target, value]) => {
                self.set_attribute(target, &method["set".len()..].to_lowercase(), value.clone());
            }
            ("setView", [view]) => self.0.borrow_mut().view = Some(view.clone()),
            ("setView", [title, model, view_type, domain]) => {
                let parts = [("title", title), ("model", model), ("viewType", view_type), ("domain", domain)];
                self.0.borrow_mut().view = Some(Value::map(parts.map(|(key, value)| (key, value.clone()))));
            }
            _ => return self.say(scope, method, arguments),
        }
        Ok(true)
    }

    fn set_attribute(&self, target: &Value, name: &str, value: Value) {
        self.0.borrow_mut().attrs.insert((target.to_string(), name.to_owned()), value);
    }

    /// The methods that take only texts and flags.
    fn say(&self, scope: &Scope, method: &str, arguments: &[Value]) -> Result<bool> {
        let texts = arguments.iter().map(|value| (!value.is_null()).then(|| scope.text_of(value)).transpose());
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let text = |index: usize| texts.get(index).cloned().flatten();
        let message = |cancel_title, action| {
            Some(Message { text: text(0)?, title: text(1), confirm_title: text(2), cancel_title, action })
        };
        let response = &mut self.0.borrow_mut().rest;
        match (method, arguments) {
            ("setInfo" | "setFlash", [_, ..]) => response.info = message(None, None),
            ("setNotify", [_, ..]) => response.notify.extend(message(None, None)),
            ("setAlert", [_, ..]) => response.alert = message(text(3), text(4)),
            ("setError" | "setException", [_, ..]) => response.error = message(None, text(3)),
            ("addError", [field, _]) => drop(response.errors.insert(field.to_string(), text(1).unwrap_or_default())),
            ("setErrors", [Value::Map(errors)]) => {
                let error = |(field, text): &(Value, Value)| Ok((field.to_string(), scope.text_of(text)?));
                response.errors = errors.entries().iter().map(error).collect::<Result<_>>()?;
            }
            ("setReload", [flag]) => response.reload = flag.is_truthy(),
            ("setCanClose", [flag]) => response.can_close = flag.is_truthy(),
            ("setSignal", [_, ..]) => response.signal = text(0),
            ("setPending", [_]) => response.pending = text(0),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(crate) fn values(&self) -> IndexMap<String, Value> {
        self.0.borrow().values.clone()
    }

    pub(crate) fn finish(&self, request: &Request, context: &Context) -> Result<Response> {
        let Draft { values, attrs, view, rest: mut response } = self.0.take();
        for (name, value) in values {
            let json = match context.this().and_then(|this| field_of(&this.model, &name)) {
                Some(field) => request.coerce_to(field, &value)?,
                None => request.to_json(&value)?,
            };
            response.values.insert(name, json);
        }
        for ((target, name), value) in attrs {
            response.attrs.entry(target).or_default().insert(name, request.to_json(&value)?);
        }
        response.view = view.map(|view| request.to_shown_json(&view)).transpose()?;
        Ok(response)
    }
}
