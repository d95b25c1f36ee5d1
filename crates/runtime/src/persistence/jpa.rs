//! `JPA` and the platform's other static helpers.

use greenroom_store::Statement;
use greenroom_values::{Builder, Call, Error, Result, Table, Value};

use super::{class_of, entity, entity_manager, failing, find, id_at, model_at, persisting, property, query};
use crate::entities::{Edit, Entity, entities_in};
use crate::platform::with_request;

pub(super) const CLASSES: Table = &[
    ("com.axelor.db.JPA", jpa),
    ("com.axelor.db.JpaSupport", support),
    ("com.axelor.db.JpaSequence", sequence),
    ("com.axelor.db.JpaScanner", |class| {
        class
            .method("static java.lang.Class<?> findModel(String)", model_named)
            .method("static Set<java.lang.Class<?>> findModels()", models)
    }),
    ("com.axelor.db.internal.DBHelper", |class| {
        class
            .methods(&["static int getJdbcBatchSize()", "static int getJdbcFetchSize()"], |_| Ok(20))
            .method("static boolean isPostgreSQL()", |_| Ok(true))
            .methods(
                &["static boolean isMySQL()", "static boolean isOracle()", "static boolean isUnaccentEnabled()"],
                |_| Ok(false),
            )
    }),
];

fn jpa(class: Builder) -> Builder {
    class
        .method("static jakarta.persistence.EntityManager em()", |_| Ok(entity_manager()))
        .method("static com.axelor.db.Query<T> all(java.lang.Class<T>)", |call| Ok(query::of(model_at(call, 0)?)))
        .methods(
            &["static T find(java.lang.Class<T>, Long)", "static T getReferenceById(java.lang.Class<T>, Long)"],
            |call| find(&model_at(call, 0)?, id_at(call, 1)?),
        )
        .method("static Optional<T> findById(java.lang.Class<T>, Long)", |call| {
            find(&model_at(call, 0)?, id_at(call, 1)?).map(Value::optional)
        })
        .method("static List<T> findByIds(java.lang.Class<T>, List<Long>)", |call| {
            let model = model_at(call, 0)?;
            call.items(1)?.iter().map(|id| find(&model, id.as_i64())).collect::<Result<Vec<_>>>().map(Value::list)
        })
        .method("static T save(T)", |call| {
            let given = entity(call.value(0))?;
            persisting(|request| request.save_entity(&given)).map(|saved| saved.value())
        })
        .method("static T persist(T)", |call| persist(call.value(0)))
        .method("static T merge(T)", |call| merge(call.value(0)))
        .method("static T manage(T)", manage)
        .method("static void remove(com.axelor.db.Model)", remove)
        .method("static void refresh(com.axelor.db.Model)", refresh)
        .method("static void flush()", |_| persisting(|request| request.flush()))
        .method("static void clear()", clear)
        .method("static T copy(T, boolean)", |call| copy(call.value(0), call.bool(1)?))
        .method("static T edit(java.lang.Class<T>, Map<String, Object>)", |call| {
            let (model, Some(values)) = (model_at(call, 0)?, call.value(1).as_map()) else { return Ok(Value::Null) };
            persisting(|request| Edit::new(request).entity(&model, &values, None)).map(|edited| edited.value())
        })
        .method("static int execute(String)", |call| {
            super::statements::execute(&Statement { text: call.str(0)?.to_owned(), ..Statement::default() })
        })
        .methods(
            &["static void runInTransaction(Runnable)", "static T callInTransaction(java.util.function.Supplier<T>)"],
            in_transaction,
        )
        .method("static T withTransaction(java.util.function.Supplier<T>)", in_transaction)
        .method("static java.lang.Class<?> model(String)", model_named)
        .method("static Set<java.lang.Class<?>> models()", models)
        .method("static com.axelor.db.mapper.Property[] fields(java.lang.Class<?>)", |call| {
            property::all(call.class(0)?)
        })
        .method("static com.axelor.db.mapper.Property field(java.lang.Class<?>, String)", |call| {
            property::named(call.class(0)?, call.str(1)?)
        })
}

fn support(class: Builder) -> Builder {
    class
        .method("new()", |_| Ok(()))
        .method("jakarta.persistence.EntityManager getEntityManager()", |_| Ok(entity_manager()))
        .method("com.axelor.db.Query<T> all(java.lang.Class<T>)", |call| Ok(query::of(model_at(call, 0)?)))
        .method("void inTransaction(Runnable)", in_transaction)
}

fn sequence(class: Builder) -> Builder {
    class.method("static String nextValue(String)", |call| {
        let name = call.str(0)?;
        let number =
            persisting(|request| request.setting.store.transaction(|| Ok(request.records().next_number(name)?)))?;
        number.ok_or_else(|| Error::illegal_argument(format!("No such sequence: {name}")))
    })
}

pub(super) fn persist(value: &Value) -> Result<Value> {
    let given = entity(value)?;
    persisting(|request| {
        request.writing("persist", || if request.is_lenient() { Ok(()) } else { request.persist(&given) })?;
        request.save_entity(&given)
    })?;
    Ok(value.clone())
}

pub(super) fn merge(value: &Value) -> Result<Value> {
    let given = entity(value)?;
    persisting(|request| request.writing("merge", || request.save_entity(&request.merge(&given)?))).map(|it| it.value())
}

/// As `persist`, after pointing every line at its owner.
fn manage(call: &Call) -> Result<Value> {
    persisting(|request| {
        let (mut pending, mut seen) = (entities_in(call.value(0)), std::collections::HashSet::new());
        while let Some(owner) = pending.pop() {
            for (name, value) in owner.set_by_code().into_iter().filter(|_| !seen.contains(&owner.value().address())) {
                let Some(field) = owner.model.field(&name).filter(|field| field.kind.is_relation()) else { continue };
                request.associate(field, &value, &owner.value())?;
                pending.extend(entities_in(&value));
            }
            seen.insert(owner.value().address());
        }
        Ok(())
    })?;
    persist(call.value(0))
}

pub(super) fn remove(call: &Call) -> Result<()> {
    let given = entity(call.value(0))?;
    persisting(|request| request.remove_entities(&[given]))
}

pub(super) fn refresh(call: &Call) -> Result<()> {
    let given = entity(call.value(0))?;
    persisting(|request| request.refresh(&given))
}

pub(super) fn clear(_: &Call) -> Result<()> {
    persisting(|request| request.clear_context())
}

pub(super) fn copy(value: &Value, deep: bool) -> Result<Value> {
    let Some(original) = Entity::of(value) else { return Ok(Value::Null) };
    persisting(|request| request.copy_entity(&original, deep, 0)).map(|copy| copy.value())
}

fn in_transaction(call: &Call) -> Result<Value> {
    persisting(|request| request.in_transaction(|| failing(request, call.apply(0, &[]))))
}

fn model_named(call: &Call) -> Result<Value> {
    let name = call.optional_str(0)?.unwrap_or_default();
    with_request(|request| Ok(request.application().model(name).map(|model| class_of(model)).into()))
}

fn models(_: &Call) -> Result<Value> {
    with_request(|request| {
        Ok(Value::set(request.application().models().filter(|it| it.persistable).map(|it| class_of(it))))
    })
}
