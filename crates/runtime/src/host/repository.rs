//! `__repo__(Model)`.

use std::sync::Arc;

use greenroom_application::{Constant, Model, RepositoryMethod};
use greenroom_script::{HostObject, Value};

use super::Scope;
use crate::entities::Entity;
use crate::persistence::repository_class;
use crate::{Context, Failure, Result};

/// It stands for the bound repository, which is made only when a method is called.
pub(super) struct Repository(pub Arc<Model>);

impl HostObject for Repository {
    fn class_name(&self) -> String {
        repository_class(&self.0)
    }
}

impl Scope<'_, '_> {
    pub(super) fn repository(&self, name: &Value) -> Result<Value> {
        match (self.model_named(name), name) {
            (Some(model), _) => Ok(Value::object(Repository(model.clone()))),
            (None, Value::Null) => Err(Failure::unsupported("`__repo__` names a model that no loaded module declares")),
            (None, _) => Err(Failure::unsupported(format!("`__repo__` names {name}, which no loaded module declares"))),
        }
    }

    /// A script may give an id as text, and creates a record from values of any type.
    pub(super) fn repository_method(&self, model: &Arc<Model>, name: &str, arguments: &[Value]) -> Result<Value> {
        let request = self.request;
        let is_plain = |method| {
            request.passes_over_repository(model, method)
                || request.application().own_repository(model, method).is_none()
        };
        Ok(match (name, arguments, arguments.first().and_then(Entity::of)) {
            ("find", [Value::Null], _) => Value::Null,
            ("find", [id], _) => match id.as_i64().or_else(|| id.as_str()?.parse().ok()) {
                Some(id) => request.stored_value(model, id)?,
                None => return Err(Failure::Thrown(format!("`find` takes an id, not a {}", id.type_name()))),
            },
            ("create", [] | [Value::Null], _) => Entity::unsaved(model).value(),
            ("create", [Value::Map(values)], _) => request.entity_from(model, values)?.value(),
            ("save", [_], Some(entity)) if is_plain(RepositoryMethod::Save) => {
                request.save_by_repository(&entity)?.value()
            }
            ("remove", [_], Some(entity)) if is_plain(RepositoryMethod::Remove) => {
                request.remove_by_repository(&entity)?.into()
            }
            ("save" | "persist" | "merge" | "remove", [other], None) => {
                return Err(Failure::Thrown(format!("`{name}` takes a {}, not a {}", model.name, other.type_name())));
            }
            _ => match self.java_method(&request.repository(model)?, name, arguments)? {
                Some(value) => value,
                None => self.java(&repository_class(model), name, arguments)?,
            },
        })
    }

    /// A constant of the repository's `<extra-code>`. One that no source declares is a stand-in.
    pub(super) fn constant(&self, model: &Model, name: &str) -> Result<Value> {
        match self.request.lineage(model).find_map(|model| Some((model, model.constant(name)?))) {
            Some((owner, constant)) => self.constant_value(owner, constant),
            None => {
                let class = repository_class(model);
                let declared = self.java_property(&greenroom_script::Class::new(class.as_str()).into(), name)?;
                declared.map_or_else(|| self.java(&class, name, &[]), Ok)
            }
        }
    }

    fn constant_value(&self, model: &Model, constant: &Constant) -> Result<Value> {
        let value = match &constant.value {
            Some(json) => Value::from_json(json),
            None => {
                // An initialiser may name the constants declared before it.
                let earlier = model.constants().iter().take_while(|other| other.name != constant.name);
                let mut context = Context::default();
                for other in earlier.filter(|other| constant.code.text.contains(&other.name)) {
                    context = context.with(&other.name, self.constant_value(model, other)?);
                }
                self.request.run_code(&context, &constant.code)?
            }
        };
        Ok(if constant.java_type.eq_ignore_ascii_case("long") { value.as_i64().into() } else { value })
    }
}
