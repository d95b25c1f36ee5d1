//! The entity manager and its transaction, which are also Hibernate's session and its transaction.

use greenroom_values::{Builder, Call, Error, Result, Table, Value};

use super::{entity, find, id_at, jpa, model_at, persisting, statements};
use crate::entities::Entity;
use crate::platform::with_request;

const FACTORY: &str = "jakarta.persistence.EntityManagerFactory";
/// What the factory makes. Applications use one to read a record as it was before their own transaction.
const SECOND_MANAGER: &str = "greenroom.SecondEntityManager";
const SESSION: &str = "org.hibernate.Session";
const TRANSACTION: &str = "org.hibernate.Transaction";

pub(super) const CLASSES: Table = &[
    ("jakarta.persistence.EntityManager", manager),
    (SESSION, |class| {
        class
            .extends("jakarta.persistence.EntityManager")
            .method("org.hibernate.Transaction getTransaction()", |_| Ok(Value::native(TRANSACTION, ())))
            .method("void evict(Object)", detach)
            .method("T get(java.lang.Class<T>, Object)", |call| find(&model_at(call, 0)?, id_at(call, 1)?))
    }),
    (FACTORY, |class| {
        class.method(&format!("{SECOND_MANAGER} createEntityManager()"), |_| Ok(Value::native(SECOND_MANAGER, ())))
    }),
    (SECOND_MANAGER, second_manager),
    ("jakarta.persistence.EntityTransaction", transaction),
    (TRANSACTION, |class| {
        class
            .extends("jakarta.persistence.EntityTransaction")
            .method("void registerSynchronization(jakarta.transaction.Synchronization)", |call| {
                persisting(|request| request.call_at_completion(call.owned(0)))
            })
    }),
    ("org.hibernate.Hibernate", |class| {
        class
            .method("static void initialize(Object)", |_| Ok(()))
            .method("static boolean isInitialized(Object)", |_| Ok(true))
            .method("static T unproxy(T)", |call| Ok(call.owned(0)))
    }),
    ("jakarta.transaction.Synchronization", |class| {
        class.interface().requires("void beforeCompletion()").requires("void afterCompletion(int)")
    }),
    ("jakarta.transaction.Status", status),
    ("jakarta.persistence.FlushModeType", |class| class.enumeration(&["COMMIT", "AUTO"])),
    ("jakarta.persistence.TemporalType", |class| class.enumeration(&["DATE", "TIME", "TIMESTAMP"])),
    ("jakarta.persistence.LockModeType", |class| {
        let (optimistic, pessimistic) =
            (["OPTIMISTIC", "OPTIMISTIC_FORCE_INCREMENT"], ["PESSIMISTIC_READ", "PESSIMISTIC_WRITE"]);
        class.enumeration(
            &[["READ", "WRITE"], optimistic, pessimistic, ["PESSIMISTIC_FORCE_INCREMENT", "NONE"]].concat(),
        )
    }),
];

/// It holds nothing: each thread's calls go to that thread's context.
pub(crate) fn entity_manager() -> Value {
    Value::native(SESSION, ())
}

fn manager(class: Builder) -> Builder {
    class
        .methods(&["new()", "T unwrap(java.lang.Class<T>)", "Object getDelegate()"], |_| Ok(entity_manager()))
        .method("jakarta.persistence.EntityTransaction getTransaction()", |_| Ok(Value::native(TRANSACTION, ())))
        .methods(
            &[
                "T find(java.lang.Class<T>, Object)",
                "T find(java.lang.Class<T>, Object, jakarta.persistence.LockModeType)",
                "T getReference(java.lang.Class<T>, Object)",
            ],
            |call| find(&model_at(call, 0)?, id_at(call, 1)?),
        )
        .method("boolean contains(Object)", |call| {
            let given = Entity::of(call.value(0));
            with_request(|request| Ok(given.is_some_and(|given| request.is_managed(&given))))
        })
        .method("void persist(Object)", |call| {
            let given = entity(call.value(0))?;
            persisting(|request| {
                if request.is_lenient() { request.save_entity(&given).map(drop) } else { request.persist(&given) }
            })
        })
        .method("T merge(T)", |call| {
            let given = entity(call.value(0))?;
            let merged =
                persisting(
                    |request| if request.is_lenient() { request.save_entity(&given) } else { request.merge(&given) },
                );
            merged.map(|managed| managed.value())
        })
        .method("void remove(Object)", jpa::remove)
        .methods(&["void refresh(Object)", "void refresh(Object, jakarta.persistence.LockModeType)"], jpa::refresh)
        .method("void detach(Object)", detach)
        .method("void flush()", |_| persisting(|request| request.flush()))
        .method("void clear()", jpa::clear)
        // One request writes at a time, so there is nobody to lock out.
        .methods(&["void lock(Object, jakarta.persistence.LockModeType)", "void joinTransaction()"], |_| Ok(()))
        .method("boolean isOpen()", |_| Ok(true))
        .method(&format!("{FACTORY} getEntityManagerFactory()"), |_| Ok(Value::native(FACTORY, ())))
        .methods(
            &[
                "jakarta.persistence.Query createQuery(String)",
                "jakarta.persistence.TypedQuery<T> createQuery(String, java.lang.Class<T>)",
            ],
            |call| statements::create(call, false),
        )
        .method("jakarta.persistence.criteria.CriteriaBuilder getCriteriaBuilder()", |call| {
            call.runtime.construct("jakarta.persistence.criteria.CriteriaBuilder", &[])
        })
        .method(
            "jakarta.persistence.TypedQuery<T> createQuery(jakarta.persistence.criteria.AbstractQuery<T>)",
            |call| call.runtime.call(call.value(0), "prepared", &[]),
        )
        .method("jakarta.persistence.Query createNativeQuery(String)", |call| statements::create(call, true))
}

fn second_manager(class: Builder) -> Builder {
    class.method("void close()", |_| Ok(())).method("T find(java.lang.Class<T>, Object)", |call| {
        let model = model_at(call, 0)?;
        match id_at(call, 1)? {
            Some(id) => persisting(|request| request.committed_value(&model, id)),
            None => find(&model, None),
        }
    })
}

fn detach(call: &Call) -> Result<()> {
    let given = entity(call.value(0))?;
    with_request(|request| {
        request.session.detach(&given);
        Ok(())
    })
}

fn transaction(class: Builder) -> Builder {
    class
        .interface()
        .method("void begin()", |_| persisting(|request| request.begin()))
        .method("void commit()", |_| {
            let is_doomed = with_request(|request| Ok(request.is_doomed()))?;
            persisting(|request| request.commit())?;
            if is_doomed {
                Err(Error::throws("RollbackException", "The transaction was marked for rollback only"))
            } else {
                Ok(())
            }
        })
        .method("void rollback()", |_| persisting(|request| request.roll_back()))
        .method("boolean isActive()", |_| with_request(|request| Ok(request.is_in_transaction())))
        .method("boolean getRollbackOnly()", |_| with_request(|request| Ok(request.is_doomed())))
        .method("void setRollbackOnly()", |_| {
            with_request(|request| {
                request.doom();
                Ok(())
            })
        })
}

fn status(class: Builder) -> Builder {
    let names =
        "ACTIVE MARKED_ROLLBACK PREPARED COMMITTED ROLLEDBACK UNKNOWN NO_TRANSACTION PREPARING COMMITTING ROLLING_BACK";
    let mut class = class.interface();
    for (name, number) in names.split(' ').zip(0..) {
        class = class.field(&format!("int STATUS_{name}"), move |_| Ok(Value::Int(number)));
    }
    class
}
