//! Guava's predicates, suppliers and `Throwables`.

use std::cell::OnceCell;

use crate::classes::collections::contains;
use crate::classes::functions::negated;
use crate::{Builder, Call, Error, List, ListKind, Result, Runtime, Throwable, Value, apply, budget, equals};

pub(super) fn predicate(class: Builder) -> Builder {
    class
        .functional("boolean apply(T)")
        .extends("java.util.function.Predicate<T>")
        .method("boolean test(T)", |call| apply(call.runtime, call.this, "apply", call.arguments))
}

fn testing(test: impl Fn(&dyn Runtime, &Value) -> Result<bool> + 'static) -> Result<Value> {
    Ok(Value::function("com.google.common.base.Predicate", move |runtime, arguments| {
        test(runtime, &arguments[0]).map(Value::Bool)
    }))
}

pub(super) fn predicates(class: Builder) -> Builder {
    class
        .method("static Predicate<T> alwaysTrue()", |_| testing(|_, _| Ok(true)))
        .method("static Predicate<T> alwaysFalse()", |_| testing(|_, _| Ok(false)))
        .method("static Predicate<T> isNull()", |_| testing(|_, item| Ok(item.is_null())))
        .method("static Predicate<T> notNull()", |_| testing(|_, item| Ok(!item.is_null())))
        .method("static Predicate<T> not(Predicate<T>)", |call| Ok(negated(call, call.function(0)?)))
        .methods(
            &[
                "static Predicate<T> and(Predicate<? super T>, Predicate<? super T>)",
                "static Predicate<T> or(Predicate<? super T>, Predicate<? super T>)",
            ],
            |call| {
                let (first, second, decisive) = (call.function(0)?, call.function(1)?, call.is_named("or"));
                testing(
                    move |runtime, item| {
                        if first.test(runtime, item)? == decisive { Ok(decisive) } else { second.test(runtime, item) }
                    },
                )
            },
        )
        .method("static Predicate<T> equalTo(T)", |call| {
            let wanted = call.owned(0);
            testing(move |runtime, item| equals(runtime, &wanted, item))
        })
        .method("static Predicate<T> in(Collection<? extends T>)", |call| {
            let collection = call.non_null(0)?.clone();
            testing(move |runtime, item| contains(runtime, &collection, item))
        })
        .method("static Predicate<T> instanceOf(java.lang.Class<?>)", |call| {
            let class = call.class(0)?.clone();
            testing(move |runtime, item| Ok(runtime.is_instance(item, class.name())))
        })
}

pub(super) fn suppliers(class: Builder) -> Builder {
    class
        .method("static Supplier<T> ofInstance(T)", |call| {
            let instance = call.owned(0);
            Ok(Value::function(call.returned(), move |_, _| Ok(instance.clone())))
        })
        .method("static Supplier<T> memoize(Supplier<T>)", |call| {
            let (supplier, known) = (call.function(0)?, OnceCell::<Value>::new());
            Ok(Value::function(call.returned(), move |runtime, _| match known.get() {
                Some(value) => Ok(value.clone()),
                None => supplier.apply(runtime, &[]).map(|value| known.get_or_init(|| value).clone()),
            }))
        })
}

/// The first argument, its cause, and so on, each once.
pub(in crate::classes) fn causes(call: &Call) -> Result<Vec<Value>> {
    let (mut chain, mut next) = (Vec::<Value>::new(), call.owned(0));
    while !next.is_null() && !chain.iter().any(|seen| seen.is(&next)) {
        budget::work(chain.len());
        budget::step()?;
        chain.push(next.clone());
        next = call.runtime.call(&next, "getCause", &[])?;
    }
    Ok(chain)
}

fn throw_if_unchecked(call: &Call) -> Result<()> {
    let exception = call.non_null(0)?;
    let is_unchecked = ["java.lang.RuntimeException", "java.lang.Error"]
        .iter()
        .any(|class| call.runtime.is_instance(exception, class));
    if is_unchecked { Err(Error::throw(exception.clone())) } else { Ok(()) }
}

pub(super) fn throwables(class: Builder) -> Builder {
    class
        .method("static Throwable getRootCause(Throwable)", |call| Value::from(causes(call)?.pop()).non_null().cloned())
        .method("static List<Throwable> getCausalChain(Throwable)", |call| {
            Ok(List::new(ListKind::Unmodifiable, causes(call)?))
        })
        .method("static String getStackTraceAsString(Throwable)", |call| Throwable::trace(call.runtime, call.value(0)))
        .method("static void throwIfUnchecked(Throwable)", throw_if_unchecked)
        .method("static void throwIfInstanceOf(Throwable, java.lang.Class<X>)", |call| {
            match call.runtime.is_instance(call.non_null(0)?, call.class(1)?.name()) {
                true => Err(Error::throw(call.owned(0))),
                false => Ok(()),
            }
        })
        .method("static RuntimeException propagate(Throwable)", |call| {
            throw_if_unchecked(call)?;
            Err::<(), _>(Error::throw(call.runtime.construct("java.lang.RuntimeException", call.arguments)?))
        })
}
