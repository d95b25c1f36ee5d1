//! Guava's immutable collections, which keep the order given and refuse null.

use crate::classes::collections::{pairs, parts, repeated};
use crate::classes::streams::collector;
use crate::value::Access;
use crate::{
    Builder, Call, Entry, Error, List, ListKind, Map, MapKind, Result, Runtime, Set, Value, compare_with, items, sort,
    to_string,
};

fn without_null(items: Vec<Value>) -> Result<Vec<Value>> {
    items.iter().try_for_each(|item| item.non_null().map(drop)).map(|()| items)
}

fn list_of(items: Vec<Value>) -> Result<Value> {
    Ok(List::new(ListKind::Guava, without_null(items)?).into())
}

pub(super) fn set_of(runtime: &dyn Runtime, items: Vec<Value>) -> Result<Value> {
    let set = Set::new(MapKind::Linked).filled(runtime, without_null(items)?)?;
    Ok(set.shown_as("com.google.common.collect.ImmutableSet", Access::Unmodifiable).into())
}

pub(super) fn map_of(runtime: &dyn Runtime, pairs: Vec<(Value, Value)>) -> Result<Value> {
    let map = Map::default();
    for (key, value) in pairs {
        let entry = |value: &Value| to_string(runtime, &Entry::pair(key.clone(), value.clone()));
        if key.is_null() || value.is_null() {
            let part = if key.is_null() { "key" } else { "value" };
            return Err(Error::null_pointer(format!("null {part} in entry: {}", entry(&value)?)));
        }
        if let Some(earlier) = map.put(runtime, key.clone(), value.clone())? {
            return Err(Error::illegal_argument(format!(
                "Multiple entries with same key: {} and {}",
                entry(&value)?,
                entry(&earlier)?
            )));
        }
    }
    Ok(map.shown_as("com.google.common.collect.ImmutableMap", Access::Unmodifiable).into())
}

/// A list or a set, as the method is declared to return.
fn built(call: &Call, items: Vec<Value>) -> Result<Value> {
    if call.returned().ends_with("Set") { set_of(call.runtime, items) } else { list_of(items) }
}

pub(super) fn collection(class: Builder) -> Builder {
    class
        .extends("AbstractCollection<E>")
        .method("ImmutableList<E> asList()", |call| list_of(items(call.runtime, call.this)?))
}

fn factories<'a>(mut class: Builder<'a>, name: &str) -> Builder<'a> {
    for signature in repeated(&format!("static {name}<E> of"), "E", 6) {
        class = class.method(&signature, |call| built(call, call.arguments.to_vec()));
    }
    class
        .method(&format!("static {name}<E> of(E, E, E, E, E, E, E...)"), |call| {
            built(call, [&call.arguments[..6], &call.items(6)?].concat())
        })
        .methods(
            &[&format!("static {name}<E> copyOf(Iterable<? extends E>)"), &format!("static {name}<E> copyOf(E[])")],
            |call| built(call, call.items(0)?),
        )
        .method(&format!("static {name}.Builder<E> builder()"), new_builder)
}

pub(super) fn list(class: Builder) -> Builder {
    factories(class.extends("ImmutableCollection<E>, List<E>, RandomAccess"), "ImmutableList")
        .method("ImmutableList<E> reverse()", |call| Ok(call.this_list()?.reversed()))
        .method("static ImmutableList<E> sortedCopyOf(Iterable<? extends E>)", |call| {
            sorted(call, &Value::Null, call.items(0)?)
        })
        .method("static ImmutableList<E> sortedCopyOf(Comparator<? super E>, Iterable<? extends E>)", |call| {
            sorted(call, call.non_null(0)?, call.items(1)?)
        })
        .method("static Collector<E, ?, ImmutableList<E>> toImmutableList()", |_| {
            collector(|runtime, mut items| list_of(items.all(runtime)?))
        })
}

fn sorted(call: &Call, comparator: &Value, items: Vec<Value>) -> Result<Value> {
    list_of(sort(items, &mut |left, right| compare_with(call.runtime, comparator, left, right))?)
}

pub(super) fn set(class: Builder) -> Builder {
    factories(class.extends("ImmutableCollection<E>, Set<E>"), "ImmutableSet")
        .method("static Collector<E, ?, ImmutableSet<E>> toImmutableSet()", |_| {
            collector(|runtime, mut items| set_of(runtime, items.all(runtime)?))
        })
}

fn new_builder(call: &Call) -> Result<Value> {
    Ok(Value::native(call.returned(), List::from_iter([])))
}

fn gather(call: &Call, items: Vec<Value>) -> Result<Value> {
    let gathered = call.this_data::<List>()?;
    without_null(items)?.into_iter().try_for_each(|item| gathered.add(item)).map(|()| call.this.clone())
}

pub(super) fn builder<'a>(class: Builder<'a>, name: &str) -> Builder<'a> {
    class
        .method("new()", new_builder)
        .method(&format!("{name}.Builder<E> add(E)"), |call| gather(call, vec![call.owned(0)]))
        .methods(
            &[&format!("{name}.Builder<E> add(E...)"), &format!("{name}.Builder<E> addAll(Iterable<? extends E>)")],
            |call| gather(call, call.items(0)?),
        )
        .method(&format!("{name}<E> build()"), |call| built(call, call.this_data::<List>()?.to_vec()))
}

pub(super) fn map(mut class: Builder) -> Builder {
    for signature in repeated("static ImmutableMap<K, V> of", "K, V", 10) {
        class = class.method(&signature, |call| {
            map_of(call.runtime, call.arguments.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect())
        });
    }
    class
        .extends("AbstractMap<K, V>")
        .method("static ImmutableMap<K, V> copyOf(Map<? extends K, ? extends V>)", |call| map_of(call.runtime, pairs(call, 0)?))
        .method("static ImmutableMap.Builder<K, V> builder()", new_builder)
        .method("static Collector<T, ?, ImmutableMap<K, V>> toImmutableMap(Function<? super T, ? extends K>, Function<? super T, ? extends V>)", |call| {
            let (key_of, value_of) = (call.function(0)?, call.function(1)?);
            collector(move |runtime, mut items| {
                let pair = |item: &Value| Ok((key_of.of(runtime, item)?, value_of.of(runtime, item)?));
                map_of(runtime, items.all(runtime)?.iter().map(pair).collect::<Result<_>>()?)
            })
        })
}

pub(super) fn map_builder(class: Builder) -> Builder {
    class
        .method("new()", new_builder)
        .method("ImmutableMap.Builder<K, V> put(K, V)", |call| {
            gather(call, vec![Entry::pair(call.owned(0), call.owned(1))])
        })
        .method("ImmutableMap.Builder<K, V> put(Map.Entry<? extends K, ? extends V>)", |call| {
            gather(call, vec![call.owned(0)])
        })
        .method("ImmutableMap.Builder<K, V> putAll(Map<? extends K, ? extends V>)", |call| {
            gather(call, pairs(call, 0)?.into_iter().map(|(key, value)| Entry::pair(key, value)).collect())
        })
        .methods(&["ImmutableMap<K, V> build()", "ImmutableMap<K, V> buildOrThrow()"], |call| {
            map_of(
                call.runtime,
                call.this_data::<List>()?
                    .to_vec()
                    .iter()
                    .map(|entry| parts(call.runtime, entry))
                    .collect::<Result<_>>()?,
            )
        })
}
