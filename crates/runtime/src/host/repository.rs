//! `__repo__(Model)`.

use std::sync::Arc;

use greenroom_application::{Constant, Finder, Model};
use greenroom_script::{HostObject, Value};
use greenroom_store::{Parameters, Query};

use super::Scope;
use super::query::RepositoryQuery;
use crate::Result;
use crate::entities::{Entity, Removal};
use crate::{Context, Failure};

pub(super) struct Repository(pub Arc<Model>);

impl HostObject for Repository {
    fn class_name(&self) -> String {
        repository_class(&self.0)
    }
}

pub(super) fn repository_class(model: &Model) -> String {
    format!("{}.repo.{}Repository", model.package(), model.name)
}

impl Scope<'_, '_> {
    pub(super) fn repository(&self, name: &Value) -> Result<Value> {
        match (self.model_named(name), name) {
            (Some(model), _) => Ok(Value::object(Repository(model.clone()))),
            (None, Value::Null) => Err(Failure::unsupported("`__repo__` names a model that no loaded module declares")),
            (None, _) => Err(Failure::unsupported(format!("`__repo__` names {name}, which no loaded module declares"))),
        }
    }

    pub(super) fn repository_method(&self, model: &Arc<Model>, name: &str, arguments: &[Value]) -> Result<Value> {
        let request = self.request;
        let entity = arguments.first().and_then(Entity::of);
        Ok(match (name, arguments, entity) {
            ("all", [], _) => RepositoryQuery::value(model, Query::default()),
            ("find", [Value::Null], _) => Value::Null,
            ("find", [id], _) => match id.as_i64().or_else(|| id.as_str()?.parse().ok()) {
                Some(id) if request.is_removed(model, id) => Value::Null,
                Some(id) => request.stored_value(model, id)?,
                None => return Err(Failure::Thrown(format!("`find` takes an id, not a {}", id.type_name()))),
            },
            ("create", [] | [Value::Null], _) => Entity::unsaved(model).value(),
            ("create", [Value::Map(values)], _) => request.entity_from(model, values)?.value(),
            ("copy", [_, deep], Some(entity)) => request.copy_entity(&entity, deep.is_truthy(), 0)?.value(),
            ("save" | "persist" | "merge", [_], Some(entity)) => {
                request.save_and_flush(&entity)?;
                entity.value()
            }
            ("remove", [_], Some(entity)) => {
                request.remove_entities(&entity.model, entity.id().as_slice(), Removal::ByRepository)?;
                Value::Null
            }
            ("refresh", [_], Some(entity)) => {
                entity.forget();
                Value::Null
            }
            ("flush", [], _) => request.flush().map(|()| Value::Null)?,
            ("save" | "persist" | "merge" | "remove", [other], None) => {
                return Err(Failure::Thrown(format!("`{name}` takes a {}, not a {}", model.name, other.type_name())));
            }
            _ => match self.finder(model, name, arguments.len()) {
                Some(finder) => self.find_with(model, &finder, arguments)?,
                None => self.java(&repository_class(model), name, arguments)?,
            },
        })
    }

    /// A declared finder, or the `findByCode` and `findByName` that every model with those fields has.
    fn finder(&self, model: &Model, name: &str, arity: usize) -> Option<Finder> {
        let mut declared = self.request.lineage(model).flat_map(|model| &model.finders);
        if let Some(finder) = declared.find(|finder| finder.name == name && finder.parameters.len() == arity) {
            return Some(finder.clone());
        }
        let (_, field) = [("findByCode", "code"), ("findByName", "name")].into_iter().find(|known| known.0 == name)?;
        (arity == 1 && model.field(field).is_some()).then(|| Finder {
            name: name.to_owned(),
            parameters: vec![field.to_owned()],
            filter: format!("self.{field} = :{field}"),
            order_by: None,
            all: false,
            types: vec![None],
            flush: true,
        })
    }

    fn find_with(&self, model: &Arc<Model>, finder: &Finder, arguments: &[Value]) -> Result<Value> {
        let bound = arguments.iter().map(|argument| self.request.parameter(argument));
        let query = Query {
            filter: finder.filter.clone(),
            parameters: Parameters {
                named: finder.parameters.iter().cloned().zip(bound).collect(),
                ..Parameters::default()
            },
            order: finder.order_by.iter().flat_map(|order| order.split(',')).map(|by| by.trim().to_owned()).collect(),
            ..Query::default()
        };
        if finder.all {
            return Ok(RepositoryQuery::value(model, query));
        }
        Ok(self.fetch(model, &Query { limit: Some(1), ..query })?.pop().unwrap_or_default())
    }

    /// A constant of the repository's `<extra-code>`. One that only its Java declares is a stand-in.
    pub(super) fn constant(&self, model: &Model, name: &str) -> Result<Value> {
        match self.request.lineage(model).find_map(|model| Some((model, model.constant(name)?))) {
            Some((owner, constant)) => self.constant_value(owner, constant),
            None => self.java(&repository_class(model), name, &[]),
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
