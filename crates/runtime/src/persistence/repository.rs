//! `JpaRepository`, which every generated repository extends.

use std::sync::Arc;

use greenroom_application::Model;
use greenroom_java::{ClassId, Invocation, Machine, MethodId};
use greenroom_values::{Builder, Call, Result, Table, Value};

use super::{beans, class_of, entity, find, id_at, jpa, model_at, persisting, property, query, repository_class};
use crate::platform::{self, with_request};
use crate::{Failure, Request};

const REPOSITORY: &str = "com.axelor.db.JpaRepository";

pub(super) const CLASSES: Table = &[
    ("com.axelor.db.Repository<T>", |class| methods(class.interface())),
    ("com.axelor.db.JpaRepository<T>", repository),
];

struct Repository(Arc<Model>);

impl Request<'_> {
    /// The model's repository, taken through the bindings.
    pub(crate) fn repository(&self, model: &Arc<Model>) -> crate::Result<Value> {
        self.java(|machine| platform::bean(machine, &repository_class(model)))
    }
}

/// Whether it is the application's own `save` of a repository.
pub(crate) fn is_repository_save(machine: &Machine, class: ClassId, method: MethodId) -> bool {
    let (program, method) = (machine.program(), machine.program().method(method));
    *method.name == *"save"
        && method.declaration().is_some()
        && program.is_subclass(class, program.class_named(REPOSITORY))
}

/// The plain save, where an `after_save` stand-in takes the place of the method that is called.
pub(crate) fn save_in_place_of(machine: &Machine, invocation: &Invocation) -> Option<Result<Value>> {
    let [value] = invocation.arguments else { return None };
    let given = crate::entities::Entity::of(value)?;
    let is_replaced = is_repository_save(machine, machine.program().method(invocation.method).owner, invocation.method)
        && with_request(|request| Ok(request.has_after_save(&given.model))).ok()?;
    is_replaced.then(|| save(value))
}

fn model(call: &Call) -> Result<Arc<Model>> {
    Machine::of(call.runtime)?.force(call.this)?;
    Ok(call.this_data::<Repository>()?.0.clone())
}

fn repository(class: Builder) -> Builder {
    methods(class.extends("com.axelor.db.Repository<T>"))
        .method("new(java.lang.Class<T>)", |call| Ok(Value::native(REPOSITORY, Repository(model_at(call, 0)?))))
        .method("static JpaRepository<U> of(java.lang.Class<U>)", |call| {
            let model = model_at(call, 0)?;
            persisting(|request| request.repository(&model))
        })
        .method("com.axelor.db.Query<U> all(java.lang.Class<U>)", |call| Ok(query::of(model_at(call, 0)?)))
        .method("void persist(T)", |call| jpa::persist(call.value(0)).map(drop))
        .method("T merge(T)", |call| jpa::merge(call.value(0)))
}

fn methods(class: Builder) -> Builder {
    class
        .method("com.axelor.db.Query<T> all()", |call| Ok(query::of(model(call)?)))
        .methods(&["T find(Long)", "T getReferenceById(Long)"], |call| find(&model(call)?, id_at(call, 0)?))
        .method("Optional<T> findById(Long)", |call| find(&model(call)?, id_at(call, 0)?).map(Value::optional))
        .method("List<T> findByIds(List<Long>)", |call| {
            let model = model(call)?;
            call.items(0)?.iter().map(|id| find(&model, id.as_i64())).collect::<Result<Vec<_>>>().map(Value::list)
        })
        .method("T create(Map<String, Object>)", |call| {
            beans::to_bean(call.runtime, &model(call)?.full_name, call.value(0))
        })
        .method("T copy(T, boolean)", |call| jpa::copy(call.value(0), call.bool(1)?))
        .method("T save(T)", |call| save(call.value(0)))
        .method("void remove(T)", |call| {
            let given = entity(call.value(0))?;
            persisting(|request| request.remove_by_repository(&given))
        })
        .method("void refresh(T)", jpa::refresh)
        .method("void flush()", |_| persisting(|request| request.flush()))
        .method("List<com.axelor.db.mapper.Property> fields()", |call| {
            let Value::Class(class) = class_of(&*model(call)?) else { return Ok(Value::Null) };
            Ok(Value::list(property::all(&class)?.items().unwrap_or_default()))
        })
        .methods(
            &[
                "Map<String, Object> validate(Map<String, Object>, Map<String, Object>)",
                "Map<String, Object> populate(Map<String, Object>, Map<String, Object>)",
            ],
            |call| Ok(call.owned(0)),
        )
}

fn save(value: &Value) -> Result<Value> {
    let Some(given) = crate::entities::Entity::of(value.non_null()?) else {
        return with_request(|it| {
            it.raised(Err(Failure::Thrown(format!("`save` takes a record, not a {}", value.type_name()))))
        });
    };
    persisting(|request| request.save_by_repository(&given)).map(|saved| saved.value())
}
