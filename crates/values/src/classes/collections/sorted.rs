//! Maps and sets that have a first and a last key. A set's methods work on the map behind it.

use std::rc::Rc;

use super::{copy_of, maps, no_such_element, set, unsupported_operation};
use crate::value::Bound;
use crate::{Builder, Call, Cursor, Entry, Map, MapKind, Result, Set, Value};

fn backing(call: &Call) -> Result<Map> {
    call.this.as_set().map_or_else(|| call.this_map(), |set| Ok(set.backing().clone()))
}

/// The first or the last entry.
pub(super) fn end(call: &Call, map: &Map, is_first: bool, removes: bool) -> Result<Option<Rc<Entry>>> {
    let entry = if is_first { map.first(call.runtime) } else { map.reversed().first(call.runtime) }?;
    if let Some(entry) = entry.as_ref().filter(|_| removes) {
        map.unlink(entry)?;
    }
    Ok(entry)
}

pub(super) fn put_at_end(call: &Call, map: &Map, value: Value, is_first: bool) -> Result<Option<Value>> {
    if map.kind() == MapKind::Sorted {
        return Err(unsupported_operation());
    }
    let earlier = map.put(call.runtime, call.owned(0), value)?;
    map.find(call.runtime, call.value(0))?.inspect(|entry| map.move_to_end(entry, is_first));
    Ok(earlier)
}

fn snapshot(entry: Option<Rc<Entry>>) -> Option<Value> {
    entry.map(|entry| Entry::pair(entry.key.clone(), entry.value()))
}

/// `floor`, `ceiling`, `lower` and `higher`.
fn nearest(call: &Call) -> Result<Option<Rc<Entry>>> {
    let is = |name: &str| call.method.name.starts_with(name);
    let map = if is("floor") || is("lower") { backing(call)?.reversed() } else { backing(call)? };
    map.first_from(call.runtime, &Bound { key: call.owned(0), is_inclusive: is("floor") || is("ceiling") })
}

/// `sub`, `head` and `tail`. Without flags, the start is included and the end is not.
fn part(call: &Call) -> Result<Value> {
    let has_flags = call.takes(1, "boolean");
    let bound = |index: usize, usual: bool| -> Result<_> {
        Ok(Some(Bound { key: call.owned(index), is_inclusive: if has_flags { call.bool(index + 1)? } else { usual } }))
    };
    let (from, to) = match &call.method.name[..3] {
        "hea" => (None, bound(0, false)?),
        "tai" => (bound(0, true)?, None),
        _ => (bound(0, true)?, bound(1 + usize::from(has_flags), false)?),
    };
    let map = backing(call)?.between(call.runtime, from, to)?;
    Ok(call.this.as_set().map_or_else(|| map.clone().into(), |set| set.with_map(map.clone()).into()))
}

pub(super) fn sequenced_map(class: Builder) -> Builder {
    class
        .interface()
        .extends("Map<K, V>")
        .methods(
            &[
                "Map.Entry<K, V> firstEntry()",
                "Map.Entry<K, V> lastEntry()",
                "Map.Entry<K, V> pollFirstEntry()",
                "Map.Entry<K, V> pollLastEntry()",
            ],
            |call| {
                let name = &call.method.name;
                end(call, &call.this_map()?, name.ends_with("irstEntry"), name.starts_with("poll")).map(snapshot)
            },
        )
        .methods(&["V putFirst(K, V)", "V putLast(K, V)"], |call| {
            put_at_end(call, &call.this_map()?, call.owned(1), call.is_named("putFirst"))
        })
        .method("SequencedMap<K, V> reversed()", |call| Ok(call.this_map()?.reversed()))
        .method("SequencedSet<K> sequencedKeySet()", |call| sequenced(Set::keys_of(call.this_map()?)))
        .method("SequencedSet<Map.Entry<K, V>> sequencedEntrySet()", |call| {
            sequenced(Set::entries_of(call.this_map()?))
        })
}

fn sequenced(set: Set) -> Result<Set> {
    let access = set.backing().access();
    Ok(set.shown_as("java.util.LinkedHashMap.LinkedKeySet", access))
}

pub(super) fn sorted_map(class: Builder) -> Builder {
    class
        .interface()
        .extends("SequencedMap<K, V>")
        .method("Comparator<? super K> comparator()", |call| Ok(call.this_map()?.comparator()))
        .methods(&["K firstKey()", "K lastKey()"], |call| {
            end(call, &call.this_map()?, call.is_named("firstKey"), false)?
                .map(|entry| entry.key.clone())
                .ok_or_else(no_such_element)
        })
        .methods(&["SortedMap<K, V> subMap(K, K)", "SortedMap<K, V> headMap(K)", "SortedMap<K, V> tailMap(K)"], part)
}

pub(super) fn navigable_map(mut class: Builder) -> Builder {
    for name in ["floor", "ceiling", "lower", "higher"] {
        class = class
            .method(&format!("K {name}Key(K)"), |call| Ok(nearest(call)?.map(|entry| entry.key.clone())))
            .method(&format!("Map.Entry<K, V> {name}Entry(K)"), |call| nearest(call).map(snapshot));
    }
    class
        .interface()
        .extends("SortedMap<K, V>")
        .methods(
            &[
                "NavigableMap<K, V> subMap(K, boolean, K, boolean)",
                "NavigableMap<K, V> headMap(K, boolean)",
                "NavigableMap<K, V> tailMap(K, boolean)",
            ],
            part,
        )
        .methods(&["NavigableMap<K, V> descendingMap()", "NavigableMap<K, V> reversed()"], |call| {
            Ok(call.this_map()?.reversed())
        })
        .method("NavigableSet<K> navigableKeySet()", |call| Ok(Set::keys_of(call.this_map()?)))
        .method("NavigableSet<K> descendingKeySet()", |call| Ok(Set::keys_of(call.this_map()?.reversed())))
}

pub(super) fn tree_map(class: Builder) -> Builder {
    class
        .extends("AbstractMap<K, V>, NavigableMap<K, V>, Cloneable, Serializable")
        .methods(&["new()", "new(Comparator<? super K>)"], |call| Ok(Map::sorted(call.owned(0))))
        .method("new(Map<? extends K, ? extends V>)", |call| {
            let map = Map::new(MapKind::Sorted);
            map.put_all(call.runtime, maps::pairs(call, 0)?).map(|()| map)
        })
        .method("new(SortedMap<K, ? extends V>)", |call| copy_of(call.runtime, &call.map(0)?))
        .method("Object clone()", |call| copy_of(call.runtime, &call.this_map()?))
}

pub(super) fn sorted_set(class: Builder) -> Builder {
    class
        .interface()
        .extends("SequencedSet<E>")
        .method("Comparator<? super E> comparator()", |call| Ok(backing(call)?.comparator()))
        .methods(&["E first()", "E last()"], |call| {
            set::end(call, call.is_named("first"), false)?.ok_or_else(no_such_element)
        })
        .methods(&["SortedSet<E> subSet(E, E)", "SortedSet<E> headSet(E)", "SortedSet<E> tailSet(E)"], part)
}

pub(super) fn navigable_set(class: Builder) -> Builder {
    class
        .interface()
        .extends("SortedSet<E>")
        .methods(&["E floor(E)", "E ceiling(E)", "E lower(E)", "E higher(E)"], |call| {
            Ok(nearest(call)?.map(|entry| entry.key.clone()))
        })
        .methods(&["E pollFirst()", "E pollLast()"], |call| set::end(call, call.is_named("pollFirst"), true))
        .methods(
            &[
                "NavigableSet<E> subSet(E, boolean, E, boolean)",
                "NavigableSet<E> headSet(E, boolean)",
                "NavigableSet<E> tailSet(E, boolean)",
            ],
            part,
        )
        .methods(&["NavigableSet<E> descendingSet()", "NavigableSet<E> reversed()"], |call| {
            Ok(set::reversed(&call.this_set()?))
        })
        .method("Iterator<E> descendingIterator()", |call| {
            let set = set::reversed(&call.this_set()?);
            Cursor::of_map(call.runtime, set.backing(), Some(&set))
        })
}

pub(super) fn tree_set(class: Builder) -> Builder {
    class
        .extends("AbstractSet<E>, NavigableSet<E>, Cloneable, Serializable")
        .methods(&["new()", "new(Comparator<? super E>)"], |call| Ok(Set::over(Map::sorted(call.owned(0)))))
        .method("new(Collection<? extends E>)", |call| Set::new(MapKind::Sorted).filled(call.runtime, call.items(0)?))
        .method("new(SortedSet<E>)", |call| copy_of(call.runtime, call.set(0)?.backing()).map(Set::over))
        .method("Object clone()", |call| copy_of(call.runtime, &backing(call)?).map(Set::over))
}
