//! The `Map` interface, and the view of a map's values.

use super::{immutable_map, repeated};
use crate::protocol::all;
use crate::value::Placement;
use crate::{Builder, Call, Cursor, Entry, Error, Map, MapKind, Result, Runtime, Set, Value, to_string};

pub(super) fn map(mut class: Builder) -> Builder {
    for signature in repeated("static Map<K, V> of", "K, V", 10) {
        class = class.method(&signature, |call| {
            distinct(call, call.arguments.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect())
        });
    }
    changing(class)
        .interface()
        .method("static Map<K, V> ofEntries(Map.Entry<? extends K, ? extends V>...)", |call| {
            distinct(
                call,
                call.items(0)?.iter().map(|entry| super::maps::parts(call.runtime, entry)).collect::<Result<_>>()?,
            )
        })
        .method("static Map<K, V> copyOf(Map<? extends K, ? extends V>)", |call| {
            immutable_map(call.runtime, super::maps::pairs(call, 0)?)
        })
        .method("static Map.Entry<K, V> entry(K, V)", |call| {
            Ok(Entry::pair(call.non_null(0)?.clone(), call.non_null(1)?.clone()))
        })
        .method("int size()", |call| call.this_map()?.size(call.runtime))
        .method("boolean isEmpty()", |call| Ok(call.this_map()?.size(call.runtime)? == 0))
        .methods(&["V get(Object)", "V getOrDefault(Object, V)"], |call| {
            Ok(current(call)?.unwrap_or_else(|| call.owned(1)))
        })
        .method("boolean containsKey(Object)", |call| Ok(call.this_map()?.find(call.runtime, call.value(0))?.is_some()))
        .method("boolean containsValue(Object)", |call| {
            Ok(!all(call.this_map()?.pairs(call.runtime)?, |(_, value)| Ok(!call.equals(call.value(0), &value)?))?)
        })
        .method("Set<K> keySet()", |call| Ok(Set::keys_of(call.this_map()?)))
        .method("Set<Map.Entry<K, V>> entrySet()", |call| Ok(Set::entries_of(call.this_map()?)))
        .method("Collection<V> values()", |call| Ok(Value::native("java.util.HashMap.Values", call.this_map()?)))
        .method("void forEach(BiConsumer<? super K, ? super V>)", |call| {
            let (map, action) = (call.this_map()?, call.function(0)?);
            let changes = map.changes();
            for entry in map.walk(call.runtime)? {
                action.apply(call.runtime, &[entry.key.clone(), entry.value()])?;
            }
            check_unchanged(&map, changes)
        })
}

fn changing(class: Builder) -> Builder {
    class
        .method("V put(K, V)", put)
        .method("void putAll(Map<? extends K, ? extends V>)", |call| {
            call.this_map()?.put_all(call.runtime, super::maps::pairs(call, 0)?)
        })
        .method("V putIfAbsent(K, V)", |call| match writable(call).and_then(|_| current(call))? {
            None | Some(Value::Null) => put(call),
            present => Ok(present),
        })
        .method("V remove(Object)", |call| call.this_map()?.take(call.runtime, call.value(0)))
        .method("boolean remove(Object, Object)", |call| {
            Ok(holds(call)? && call.this_map()?.take(call.runtime, call.value(0))?.is_some())
        })
        .method("V replace(K, V)", |call| {
            writable(call)?.find(call.runtime, call.value(0))?.map_or(Ok(None), |_| put(call))
        })
        .method("boolean replace(K, V, V)", |call| {
            Ok(holds(call)? && call.this_map()?.put(call.runtime, call.owned(0), call.owned(2))?.is_some())
        })
        .method("void replaceAll(BiFunction<? super K, ? super V, ? extends V>)", |call| {
            let change = call.function(0)?;
            for entry in writable(call)?.walk(call.runtime)? {
                entry.replace(change.apply(call.runtime, &[entry.key.clone(), entry.value()])?);
            }
            Ok(())
        })
        .method("void clear()", |call| call.this_map()?.clear(call.runtime))
        .method("V computeIfAbsent(K, Function<? super K, ? extends V>)", |call| {
            let make = call.function(1)?;
            compute_if_absent(call.runtime, &call.this_map()?, call.value(0), &|| make.of(call.runtime, call.value(0)))
        })
        .method("V computeIfPresent(K, BiFunction<? super K, ? super V, ? extends V>)", |call| {
            match writable(call).and_then(|_| current(call))? {
                None | Some(Value::Null) => Ok(Value::Null),
                Some(_) => recompute(call),
            }
        })
        .method("V compute(K, BiFunction<? super K, ? super V, ? extends V>)", recompute)
        .method("V merge(K, V, BiFunction<? super V, ? super V, ? extends V>)", |call| {
            merge(call.runtime, &call.this_map()?, call.value(0), call.owned(1), &call.function(2)?)
        })
}

fn writable(call: &Call) -> Result<Map> {
    let map = call.this_map()?;
    map.check_writable().map(|()| map)
}

fn current(call: &Call) -> Result<Option<Value>> {
    call.this_map()?.lookup(call.runtime, call.value(0))
}

/// Whether the first argument is mapped to the second.
fn holds(call: &Call) -> Result<bool> {
    writable(call)?
        .find(call.runtime, call.value(0))?
        .map_or(Ok(false), |entry| call.equals(&entry.value(), call.value(1)))
}

fn put(call: &Call) -> Result<Option<Value>> {
    let map = call.this_map()?;
    let earlier = map.put(call.runtime, call.owned(0), call.owned(1))?;
    // A class that extends LinkedHashMap may drop the eldest entry, as a cache does.
    if earlier.is_none()
        && matches!(call.this, Value::Object(_))
        && matches!(map.kind(), MapKind::Linked | MapKind::Accessed)
        && call.runtime.is_instance(call.this, "java.util.LinkedHashMap")
        && let Some(eldest) = map.first(call.runtime)?
        && call.on_this("removeEldestEntry", &[map.show(eldest.clone())])?.is_truthy()
    {
        map.unlink(&eldest)?;
    }
    Ok(earlier)
}

fn check_unchanged(map: &Map, changes: u32) -> Result<()> {
    let is_fine = map.changes() == changes || map.kind() == MapKind::Concurrent;
    if is_fine { Ok(()) } else { Err(Error::bare("ConcurrentModificationException")) }
}

/// Maps `key` to what `change` makes of its value, or removes it for null.
fn compute(runtime: &dyn Runtime, map: &Map, key: &Value, change: &dyn Fn(Value) -> Result<Value>) -> Result<Value> {
    map.check_writable()?;
    map.grow_if_overfull();
    let earlier = map.lookup(runtime, key)?;
    let changes = map.changes();
    let value = change(earlier.unwrap_or_default())?;
    check_unchanged(map, changes)?;
    match &value {
        Value::Null => map.take(runtime, key)?,
        _ => map.place(runtime, key.clone(), value.clone(), Placement::First)?,
    };
    Ok(value)
}

fn recompute(call: &Call) -> Result<Value> {
    let change = call.function(1)?;
    compute(call.runtime, &call.this_map()?, call.value(0), &|earlier| {
        change.apply(call.runtime, &[call.owned(0), earlier])
    })
}

pub(in crate::classes) fn compute_if_absent(
    runtime: &dyn Runtime,
    map: &Map,
    key: &Value,
    make: &dyn Fn() -> Result<Value>,
) -> Result<Value> {
    map.check_writable()?;
    map.grow_if_overfull();
    if let Some(value) = map.lookup(runtime, key)?.filter(|value| !value.is_null()) {
        return Ok(value);
    }
    let changes = map.changes();
    let value = make()?;
    check_unchanged(map, changes)?;
    if !value.is_null() {
        map.place(runtime, key.clone(), value.clone(), Placement::First)?;
    }
    Ok(value)
}

pub(in crate::classes) fn merge(
    runtime: &dyn Runtime,
    map: &Map,
    key: &Value,
    value: Value,
    join: &crate::Function,
) -> Result<Value> {
    value.non_null()?;
    compute(runtime, map, key, &|earlier| {
        if earlier.is_null() { Ok(value.clone()) } else { join.apply(runtime, &[earlier, value.clone()]) }
    })
}

fn distinct(call: &Call, pairs: Vec<(Value, Value)>) -> Result<Map> {
    let seen = Set::new(MapKind::Linked);
    for (key, _) in &pairs {
        if !seen.add(call.runtime, key.clone())? {
            return Err(Error::illegal_argument(format!("duplicate key: {}", to_string(call.runtime, key)?)));
        }
    }
    immutable_map(call.runtime, pairs)
}

pub(super) fn values(class: Builder) -> Builder {
    class
        .extends("AbstractCollection<V>")
        .method("int size()", |call| call.this_data::<Map>()?.size(call.runtime))
        .method("Iterator<V> iterator()", |call| Cursor::of_map(call.runtime, &*call.this_data::<Map>()?, None))
}
