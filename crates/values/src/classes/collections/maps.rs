//! The classes of maps that are not sorted by a comparator, and entries.

use super::unsupported_operation;
use crate::value::Access;
use crate::{
    Builder, Call, Entry, Error, Map, MapKind, Result, Runtime, Set, Value, compare_with, hash_code, to_string,
};

/// The entries of an argument that is any `Map`.
pub(in crate::classes) fn pairs(call: &Call, index: usize) -> Result<Vec<(Value, Value)>> {
    if let Some(map) = call.non_null(index)?.as_map() {
        return map.pairs(call.runtime);
    }
    let entries = crate::items(call.runtime, &call.runtime.call(call.value(index), "entrySet", &[])?)?;
    entries.iter().map(|entry| parts(call.runtime, entry)).collect()
}

/// The key and the value of any `Map.Entry`.
pub(in crate::classes) fn parts(runtime: &dyn Runtime, entry: &Value) -> Result<(Value, Value)> {
    match entry.non_null()?.data::<Entry>() {
        Some(entry) => Ok((entry.key.clone(), entry.value())),
        None => Ok((runtime.call(entry, "getKey", &[])?, runtime.call(entry, "getValue", &[])?)),
    }
}

/// A JVM walks such a map in an order that changes from run to run; here it is the order given.
pub(in crate::classes) fn immutable_map(runtime: &dyn Runtime, pairs: Vec<(Value, Value)>) -> Result<Map> {
    pairs.iter().try_for_each(|(key, value)| key.non_null().and(value.non_null()).map(drop))?;
    let map = Map::default();
    map.put_all(runtime, pairs).map(|()| map.shown_as("java.util.ImmutableCollections.MapN", Access::Immutable))
}

/// The capacity that holds `count` entries without growing.
pub(super) fn capacity_for(count: usize) -> usize {
    (count * 4).div_ceil(3)
}

/// For constructors that take a capacity and a load factor, and for static methods that take a number of entries.
pub(super) fn sized(call: &Call, kind: MapKind) -> Result<Map> {
    if !call.has(0) {
        return Ok(Map::new(kind));
    }
    let capacity = call.int(0)?;
    let capacity = usize::try_from(capacity)
        .map_err(|_| Error::illegal_argument(format!("Illegal initial capacity: {capacity}")))?;
    let load_factor = if call.has(1) { call.float(1)? } else { 0.75 };
    if load_factor.is_nan() || load_factor <= 0.0 {
        return Err(Error::illegal_argument(format!("Illegal load factor: {}", crate::text::float(load_factor))));
    }
    Ok(Map::new(kind).with_capacity(if call.method.is_static { capacity_for(capacity) } else { capacity }, load_factor))
}

fn filled(runtime: &dyn Runtime, kind: MapKind, pairs: Vec<(Value, Value)>) -> Result<Map> {
    let map = Map::new(kind);
    map.put_all(runtime, pairs).map(|()| map)
}

/// `clone()`.
pub(in crate::classes) fn copy_of(runtime: &dyn Runtime, map: &Map) -> Result<Map> {
    if map.kind() != MapKind::Sorted {
        return filled(runtime, map.kind(), map.pairs(runtime)?);
    }
    let copy = Map::sorted(map.comparator());
    copy.put_all(runtime, map.pairs(runtime)?).map(|()| copy)
}

fn constructors(class: Builder, kind: MapKind) -> Builder {
    let created = move |call: &Call| sized(call, kind).map(Value::Map);
    class
        .extends("Cloneable, Serializable")
        .closure("new()", created)
        .closure("new(int)", created)
        .closure("new(int, float)", created)
        .closure("new(Map<? extends K, ? extends V>)", move |call| {
            filled(call.runtime, kind, pairs(call, 0)?).map(Value::Map)
        })
        .method("Object clone()", |call| copy_of(call.runtime, &call.this_map()?))
}

pub(super) fn hash_map(class: Builder) -> Builder {
    constructors(class.extends("AbstractMap<K, V>"), MapKind::Hash)
        .method("static HashMap<K, V> newHashMap(int)", |call| sized(call, MapKind::Hash))
}

pub(super) fn linked(class: Builder) -> Builder {
    constructors(class.extends("HashMap<K, V>, SequencedMap<K, V>"), MapKind::Linked)
        .method("new(int, float, boolean)", |call| {
            sized(call, if call.bool(2)? { MapKind::Accessed } else { MapKind::Linked })
        })
        .method("static LinkedHashMap<K, V> newLinkedHashMap(int)", |call| sized(call, MapKind::Linked))
        .method("boolean removeEldestEntry(Map.Entry<K, V>)", |_| Ok(false))
}

pub(super) fn identity(class: Builder) -> Builder {
    constructors(class.extends("AbstractMap<K, V>"), MapKind::Identity)
}

pub(super) fn concurrent(class: Builder) -> Builder {
    let with_room = |count: usize| Map::new(MapKind::Concurrent).with_capacity(count * 4 / 3 + 1, 0.75);
    class
        .extends("AbstractMap<K, V>, ConcurrentMap<K, V>")
        .method("new()", |_| Ok(Map::new(MapKind::Concurrent)))
        .closure("new(int)", move |call| Ok(with_room(call.int(0)?.max(1) as usize).into()))
        .method("new(Map<? extends K, ? extends V>)", |call| filled(call.runtime, MapKind::Concurrent, pairs(call, 0)?))
        .method("static Set<K> newKeySet()", |_| Ok(Set::new(MapKind::Concurrent)))
        .method("long mappingCount()", |call| Ok(call.this_map()?.len() as i64))
}

pub(super) fn enum_map(class: Builder) -> Builder {
    fn of(call: &Call, pairs: Vec<(Value, Value)>) -> Result<Map> {
        let map = Map::new(MapKind::Sorted).shown_as("java.util.EnumMap", Access::Open);
        map.put_all(call.runtime, pairs).map(|()| map)
    }
    class
        .extends("AbstractMap<K, V>")
        .method("new(java.lang.Class<K>)", |call| of(call, Vec::new()))
        .method("new(Map<K, ? extends V>)", |call| of(call, pairs(call, 0)?))
}

pub(super) fn properties(class: Builder) -> Builder {
    class
        .extends("AbstractMap<Object, Object>")
        .method("new()", |_| Ok(Map::new(MapKind::Concurrent).shown_as("java.util.Properties", Access::Open)))
        .methods(&["String getProperty(String)", "String getProperty(String, String)"], |call| {
            let value = call.this_map()?.lookup(call.runtime, call.value(0))?;
            Ok(value.filter(|value| value.as_str().is_some()).unwrap_or_else(|| call.owned(1)))
        })
        .method("Object setProperty(String, String)", |call| {
            call.this_map()?.put(call.runtime, call.owned(0), call.owned(1))
        })
        .method("Set<String> stringPropertyNames()", |call| {
            let texts = call
                .this_map()?
                .entries()
                .into_iter()
                .filter(|(key, value)| key.as_str().and(value.as_str()).is_some());
            Set::new(MapKind::Hash).filled(call.runtime, texts.map(|(key, _)| key).collect())
        })
}

pub(super) fn entry(class: Builder) -> Builder {
    class
        .interface()
        .requires("K getKey()")
        .requires("V getValue()")
        .requires("V setValue(V)")
        .methods(
            &[
                "static Comparator<Map.Entry<K, V>> comparingByKey()",
                "static Comparator<Map.Entry<K, V>> comparingByKey(Comparator<? super K>)",
                "static Comparator<Map.Entry<K, V>> comparingByValue()",
                "static Comparator<Map.Entry<K, V>> comparingByValue(Comparator<? super V>)",
            ],
            |call| {
                let (order, by_key) = (call.owned(0), call.is_named("comparingByKey"));
                Ok(Value::function("java.util.Comparator", move |runtime, pair| {
                    let part = |entry| parts(runtime, entry).map(|(key, value)| if by_key { key } else { value });
                    compare_with(runtime, &order, &part(&pair[0])?, &part(&pair[1])?).map(Value::Int)
                }))
            },
        )
        .method("static Map.Entry<K, V> copyOf(Map.Entry<? extends K, ? extends V>)", |call| {
            parts(call.runtime, call.value(0)).map(|(key, value)| Entry::pair(key, value))
        })
}

pub(super) fn simple_entry(class: Builder) -> Builder {
    let is_mutable = *class.name() == *Entry::MUTABLE;
    class
        .extends("Map.Entry<K, V>, Serializable")
        .method("new(K, V)", |call| Ok(Entry::of_class(call.owner(), call.owned(0), call.owned(1))))
        .method("new(Map.Entry<? extends K, ? extends V>)", |call| {
            parts(call.runtime, call.value(0)).map(|(key, value)| Entry::of_class(call.owner(), key, value))
        })
        .method("K getKey()", |call| Ok(call.this_data::<Entry>()?.key.clone()))
        .method("V getValue()", |call| Ok(call.this_data::<Entry>()?.value()))
        .closure("V setValue(V)", move |call| {
            if is_mutable {
                Ok(call.this_data::<Entry>()?.replace(call.owned(0)))
            } else {
                Err(unsupported_operation())
            }
        })
        .method("boolean equals(Object)", |call| {
            if !call.runtime.is_instance(call.value(0), "java.util.Map.Entry") {
                return Ok(false);
            }
            let (own, other) = (parts(call.runtime, call.this)?, parts(call.runtime, call.value(0))?);
            Ok(call.equals(&own.0, &other.0)? && call.equals(&own.1, &other.1)?)
        })
        .method("int hashCode()", |call| {
            let (key, value) = parts(call.runtime, call.this)?;
            Ok(hash_code(call.runtime, &key)? ^ hash_code(call.runtime, &value)?)
        })
        .method("String toString()", |call| {
            let (key, value) = parts(call.runtime, call.this)?;
            Ok(format!("{}={}", to_string(call.runtime, &key)?, to_string(call.runtime, &value)?))
        })
}
