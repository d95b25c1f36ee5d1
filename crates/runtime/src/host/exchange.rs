//! `$request`.

use greenroom_script::{HostObject, Value};
use serde_json::Value as Json;

use super::Scope;
use crate::Context;
use crate::Result;
use crate::entities::Entity;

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
