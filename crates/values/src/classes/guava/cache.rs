//! Guava's caches. No time passes during a request, so nothing expires; nothing is evicted for its size either.

use std::rc::Rc;

use crate::classes::collections::pairs;
use crate::{Builder, Call, Error, Function, Map, MapKind, Result, Throwable, Value, to_string};

struct Cache {
    entries: Map,
    loader: Value,
}

fn this(call: &Call) -> Result<Rc<Cache>> {
    call.this_data()
}

pub(super) fn builder(class: Builder) -> Builder {
    let settings = [
        "maximumSize(long)",
        "initialCapacity(int)",
        "concurrencyLevel(int)",
        "expireAfterWrite(long, TimeUnit)",
        "expireAfterWrite(java.time.Duration)",
        "expireAfterAccess(long, TimeUnit)",
        "expireAfterAccess(java.time.Duration)",
        "refreshAfterWrite(long, TimeUnit)",
        "weakValues()",
        "softValues()",
        "recordStats()",
    ];
    settings
        .into_iter()
        .fold(class, |class, setting| {
            class.method(&format!("CacheBuilder<K, V> {setting}"), |call| Ok(call.this.clone()))
        })
        .method("static CacheBuilder<Object, Object> newBuilder()", |call| Ok(Value::native(call.owner(), ())))
        .methods(&["Cache<K1, V1> build()", "LoadingCache<K1, V1> build(CacheLoader<? super K1, V1>)"], |call| {
            Ok(Value::native(call.returned(), Cache { entries: Map::new(MapKind::Concurrent), loader: call.owned(0) }))
        })
}

pub(super) fn loader(class: Builder) -> Builder {
    class
        .method("new()", |_| Ok(()))
        .method("static CacheLoader<K, V> from(com.google.common.base.Function<K, V>)", |call| {
            Ok(Value::native(call.owner(), call.function(0)?))
        })
        .method("V load(K)", |call| call.this_data::<Function>()?.apply(call.runtime, call.arguments))
}

fn get_or_load(call: &Call, load: impl FnOnce() -> Result<Value>) -> Result<Value> {
    let (entries, runtime) = (this(call)?.entries.clone(), call.runtime);
    if let Some(value) = entries.lookup(runtime, call.value(0))? {
        return Ok(value);
    }
    match load() {
        Ok(Value::Null) => {
            let message = format!("CacheLoader returned null for key {}.", call.text(0)?);
            Err(Error::throws("CacheLoader.InvalidCacheLoadException", message))
        }
        Ok(value) => entries.put(runtime, call.owned(0), value.clone()).map(|_| value),
        Err(mut error) => {
            let Some(cause) = error.exception(runtime) else { return Err(error) };
            let class = match call.is_named("get") && !runtime.is_instance(&cause, "java.lang.RuntimeException") {
                true => "java.util.concurrent.ExecutionException",
                false => "com.google.common.util.concurrent.UncheckedExecutionException",
            };
            Err(Error::throw(Value::object(Throwable::new(
                class,
                to_string(runtime, &cause)?.into(),
                Some(cause),
                runtime.stack(),
            ))))
        }
    }
}

pub(super) fn cache(class: Builder) -> Builder {
    class
        .interface()
        .method("V getIfPresent(Object)", |call| this(call)?.entries.lookup(call.runtime, call.value(0)))
        .method("V get(K, Callable<? extends V>)", |call| get_or_load(call, || call.apply(1, &[])))
        .method("void put(K, V)", |call| this(call)?.entries.put(call.runtime, call.owned(0), call.owned(1)).map(drop))
        .method("void putAll(Map<? extends K, ? extends V>)", |call| {
            this(call)?.entries.put_all(call.runtime, pairs(call, 0)?)
        })
        .method("void invalidate(Object)", |call| this(call)?.entries.take(call.runtime, call.value(0)).map(drop))
        .method("void invalidateAll()", |call| this(call)?.entries.clear(call.runtime))
        .method("void invalidateAll(Iterable<?>)", |call| {
            call.items(0)?.iter().try_for_each(|key| this(call)?.entries.take(call.runtime, key).map(drop))
        })
        .method("long size()", |call| Ok(this(call)?.entries.len() as i64))
        .method("ConcurrentMap<K, V> asMap()", |call| Ok(this(call)?.entries.clone()))
        .method("void cleanUp()", |_| Ok(()))
}

pub(super) fn loading(class: Builder) -> Builder {
    class.interface().extends("Cache<K, V>").methods(&["V get(K)", "V getUnchecked(K)"], |call| {
        get_or_load(call, || call.runtime.call(&this(call)?.loader, "load", call.arguments))
    })
}
