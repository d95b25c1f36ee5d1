//! Persistence as Java and Groovy call it: the classes that are generated from the models, and the platform's, JPA's and
//! Hibernate's own.

mod annotations;
mod beans;
mod entity_class;
mod entity_manager;
mod exceptions;
mod generated;
mod jpa;
mod mapper;
mod model;
mod property;
mod query;
mod repository;
mod security;
mod statements;

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Application, Model};
use greenroom_java::Classes;
use greenroom_store::StoreError;
use greenroom_values::{Call, Class, Error, Result, Table, Value};

pub(crate) use entity_class::java_class;
pub(crate) use entity_manager::entity_manager;
pub(crate) use generated::repository_class;
pub(crate) use property::in_mapper_order;
pub(crate) use repository::{is_repository_save, save_in_place_of};

use crate::entities::Entity;
use crate::platform::with_request;
use crate::{Failure, Request};

pub(crate) const CLASSES: &[Table] = &[
    model::CLASSES,
    jpa::CLASSES,
    repository::CLASSES,
    query::CLASSES,
    statements::CLASSES,
    entity_manager::CLASSES,
    mapper::CLASSES,
    property::CLASSES,
    security::CLASSES,
    exceptions::CLASSES,
];

pub(crate) fn classes(application: &Application) -> Option<Arc<dyn Classes>> {
    Some(Arc::new(generated::Generated::new(application)))
}

pub(crate) fn field(request: &Request, object: &Value, name: &str) -> Result<Value> {
    let held = Entity::of(object).map(|entity| request.raised(request.get_held(&entity, name))).transpose()?;
    held.flatten().ok_or_else(|| Error::lacking(format_args!("the field {}.{name}", object.class_name())))
}

pub(crate) fn set_field(request: &Request, object: &Value, name: &str, value: Value) -> Result<()> {
    let is_set = Entity::of(object).map(|entity| request.raised(request.set(&entity, name, value))).transpose()?;
    is_set
        .filter(|is_set| *is_set)
        .map(drop)
        .ok_or_else(|| Error::lacking(format_args!("the field {}.{name}", object.class_name())))
}

pub(crate) fn in_new_thread(request: &Request, task: &dyn Fn() -> Result<Value>) -> Result<Value> {
    request.raised(request.in_new_thread(task))?
}

/// Joins the open transaction, whose own rules then decide.
pub(crate) fn transactional(
    request: &Request,
    work: &dyn Fn() -> Result<Value>,
    rolls_back: &dyn Fn(&mut Error) -> bool,
) -> Result<Value> {
    if request.is_in_transaction() {
        return work();
    }
    request.raised(request.begin())?;
    let mut result = work();
    let ended = match &mut result {
        Err(error) if !error.would_throw() => request.abandon(),
        _ if !request.is_in_transaction() => Ok(()),
        Err(error) => {
            if rolls_back(error) {
                request.roll_back()
            } else {
                request.commit()
            }
        }
        Ok(_) => request.commit(),
    };
    as_exception(request, ended).and(result)
}

/// Runs the body of a native method.
fn persisting<T>(work: impl FnOnce(&Request) -> crate::Result<T>) -> Result<T> {
    with_request(|request| as_exception(request, work(request)))
}

/// What the store refuses is thrown as the exception that a server has for it.
fn as_exception<T>(request: &Request, result: crate::Result<T>) -> Result<T> {
    let Err(Failure::Refused(refusal)) = &result else { return request.raised(result) };
    let class = match **refusal {
        StoreError::Stale { .. } => "OptimisticLockException",
        StoreError::Query(_) => "IllegalArgumentException",
        StoreError::Invalid { ref problems, .. }
            if !problems.iter().any(|it| it.message.contains("must be unique")) =>
        {
            "ConstraintViolationException"
        }
        _ => "PersistenceException",
    };
    Err(Error::throws(class, refusal.to_string()))
}

/// The way back, for a native that has called other code.
fn failing<T>(request: &Request, result: Result<T>) -> crate::Result<T> {
    result.map_err(|error| request.failure_of(error))
}

fn entity(value: &Value) -> Result<Rc<Entity>> {
    Entity::of(value).ok_or_else(|| Error::class_cast(value, model::MODEL))
}

/// An argument that is the class of a model.
fn model_at(call: &Call, index: usize) -> Result<Arc<Model>> {
    let name = call.class(index)?.name();
    with_request(|request| {
        let model = request.application().model(name).cloned();
        model.ok_or_else(|| Error::unsupported(format!("No loaded module declares the model {name}")))
    })
}

fn class_of(model: &Model) -> Value {
    Class::new(model.full_name.as_str()).into()
}

/// An argument that is an id. Groovy may give it as text.
fn id_at(call: &Call, index: usize) -> Result<Option<i64>> {
    let value = call.value(index);
    match value.as_i64().or_else(|| value.as_str()?.parse().ok()) {
        None if !value.is_null() => {
            Err(Error::illegal_argument(format!("`find` takes an id, not a {}", value.type_name())))
        }
        id => Ok(id),
    }
}

/// A server refuses to look for null. A stand-in gets null.
fn find(model: &Arc<Model>, id: Option<i64>) -> Result<Value> {
    persisting(|request| match id {
        Some(id) => request.stored_value(model, id),
        None if request.machine().place().is_none() => Ok(Value::Null),
        None => Err(request.thrown("IllegalArgumentException", "id to load is required for loading")),
    })
}

fn hash_map(entries: impl IntoIterator<Item = (String, Value)>) -> Value {
    let map = greenroom_values::Map::new(greenroom_values::MapKind::Hash);
    entries.into_iter().for_each(|(key, value)| _ = map.insert(key, value));
    map.into()
}
