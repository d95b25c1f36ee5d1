//! The exceptions of JPA, Hibernate and Bean Validation.

use greenroom_values::{Builder, Call, Table, Throwable, Value};

pub(super) const CLASSES: Table = &[
    ("jakarta.persistence.PersistenceException", |class| exception(class, "RuntimeException")),
    ("jakarta.persistence.NoResultException", of_persistence),
    ("jakarta.persistence.NonUniqueResultException", of_persistence),
    ("jakarta.persistence.EntityNotFoundException", of_persistence),
    ("jakarta.persistence.EntityExistsException", of_persistence),
    ("jakarta.persistence.OptimisticLockException", of_persistence),
    ("jakarta.persistence.PessimisticLockException", of_persistence),
    ("jakarta.persistence.LockTimeoutException", of_persistence),
    ("jakarta.persistence.RollbackException", of_persistence),
    ("jakarta.persistence.TransactionRequiredException", of_persistence),
    ("org.hibernate.HibernateException", of_persistence),
    ("org.hibernate.PersistentObjectException", |class| exception(class, "HibernateException")),
    ("org.hibernate.LazyInitializationException", |class| exception(class, "HibernateException")),
    ("org.hibernate.StaleObjectStateException", |class| exception(class, "HibernateException")),
    ("jakarta.validation.ValidationException", |class| exception(class, "RuntimeException")),
    ("jakarta.validation.ConstraintViolationException", |class| exception(class, "ValidationException")),
];

fn of_persistence(class: Builder) -> Builder {
    exception(class, "PersistenceException")
}

fn exception<'a>(class: Builder<'a>, parent: &str) -> Builder<'a> {
    class
        .extends(parent)
        .methods(&["new()", "new(String)"], |call| Ok(created(call, call.owned(0), None)))
        .method("new(String, Throwable)", |call| Ok(created(call, call.owned(0), Some(call.owned(1)))))
        .method("new(Throwable)", |call| {
            let message = if call.value(0).is_null() { Value::Null } else { call.text(0)?.into() };
            Ok(created(call, message, Some(call.owned(0))))
        })
}

fn created(call: &Call, message: Value, cause: Option<Value>) -> Value {
    let class = if call.this.is_null() { call.method.owner.to_string() } else { call.this.class_name().into_owned() };
    Value::object(Throwable::new(&class, message, cause, call.runtime.stack()))
}
