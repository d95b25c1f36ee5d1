//! The collections of `java.util`. Their methods are declared on the interfaces, and the classes add constructors.

mod arrays;
mod collection;
mod helpers;
mod list;
mod map;
mod maps;
mod objects;
mod priority_queue;
mod set;
mod sorted;

pub(super) use arrays::array_of;
pub(super) use collection::{add, contains, retain, size};
pub(super) use helpers::{extreme, unmodifiable};
pub(super) use map::{compute_if_absent, merge};
pub(super) use maps::{copy_of, immutable_map, pairs, parts};
pub(super) use set::{hash_set_of, immutable_set};

use crate::{Error, Table};

pub(super) const CLASSES: Table = &[
    ("java.lang.Iterable<T>", collection::iterable),
    ("java.util.Iterator<E>", collection::iterator),
    ("java.util.ListIterator<E>", collection::list_iterator),
    ("java.util.Enumeration<E>", collection::enumeration),
    ("java.util.AbstractList.Itr<E>", collection::cursor),
    ("java.util.Collection<E>", collection::collection),
    ("java.util.AbstractCollection<E>", collection::abstract_collection),
    ("java.util.SequencedCollection<E>", list::sequenced),
    ("java.util.RandomAccess", |class| class.interface()),
    ("java.util.List<E>", list::list),
    ("java.util.AbstractList<E>", list::abstract_list),
    ("java.util.ArrayList<E>", list::growable),
    ("java.util.LinkedList<E>", list::linked),
    ("java.util.Vector<E>", list::vector),
    ("java.util.Stack<E>", list::stack),
    ("java.util.concurrent.CopyOnWriteArrayList<E>", list::copy_on_write),
    ("java.util.Arrays.ArrayList<E>", list::view),
    ("java.util.Collections.UnmodifiableRandomAccessList<E>", list::view),
    ("java.util.ImmutableCollections.ListN<E>", list::view),
    ("java.util.Queue<E>", list::queue),
    ("java.util.Deque<E>", list::deque),
    ("java.util.ArrayDeque<E>", list::array_deque),
    ("java.util.PriorityQueue<E>", priority_queue::priority_queue),
    ("java.util.Set<E>", set::set),
    ("java.util.AbstractSet<E>", |class| class.extends("AbstractCollection<E>, Set<E>").method("new()", |_| Ok(()))),
    ("java.util.SequencedSet<E>", set::sequenced),
    ("java.util.SortedSet<E>", sorted::sorted_set),
    ("java.util.NavigableSet<E>", sorted::navigable_set),
    ("java.util.HashSet<E>", set::hash_set),
    ("java.util.LinkedHashSet<E>", set::linked),
    ("java.util.TreeSet<E>", sorted::tree_set),
    ("java.util.EnumSet<E>", set::enum_set),
    ("java.util.HashMap.KeySet<E>", set::view),
    ("java.util.LinkedHashMap.LinkedKeySet<E>", |class| class.extends("AbstractSet<E>, SequencedSet<E>")),
    ("java.util.HashMap.EntrySet<E>", set::view),
    ("java.util.TreeMap.KeySet<E>", |class| class.extends("AbstractSet<E>, NavigableSet<E>")),
    ("java.util.Collections.SetFromMap<E>", set::view),
    ("java.util.Collections.UnmodifiableSet<E>", set::view),
    ("java.util.Collections.UnmodifiableSortedSet<E>", |class| class.extends("AbstractSet<E>, NavigableSet<E>")),
    ("java.util.ImmutableCollections.SetN<E>", set::view),
    ("java.util.Map<K, V>", map::map),
    ("java.util.Map.Entry<K, V>", maps::entry),
    ("java.util.AbstractMap<K, V>", |class| class.extends("Map<K, V>").method("new()", |_| Ok(()))),
    ("java.util.AbstractMap.SimpleEntry<K, V>", maps::simple_entry),
    ("java.util.AbstractMap.SimpleImmutableEntry<K, V>", maps::simple_entry),
    ("java.util.HashMap.Values<V>", map::values),
    ("java.util.SequencedMap<K, V>", sorted::sequenced_map),
    ("java.util.SortedMap<K, V>", sorted::sorted_map),
    ("java.util.NavigableMap<K, V>", sorted::navigable_map),
    ("java.util.HashMap<K, V>", maps::hash_map),
    ("java.util.LinkedHashMap<K, V>", maps::linked),
    ("java.util.TreeMap<K, V>", sorted::tree_map),
    ("java.util.EnumMap<K, V>", maps::enum_map),
    ("java.util.IdentityHashMap<K, V>", maps::identity),
    ("java.util.Properties", maps::properties),
    ("java.util.concurrent.ConcurrentMap<K, V>", |class| class.interface().extends("Map<K, V>")),
    ("java.util.concurrent.ConcurrentHashMap<K, V>", maps::concurrent),
    ("java.util.Collections.UnmodifiableMap<K, V>", |class| class.extends("AbstractMap<K, V>")),
    ("java.util.Collections.UnmodifiableSortedMap<K, V>", |class| {
        class.extends("AbstractMap<K, V>, NavigableMap<K, V>")
    }),
    ("java.util.ImmutableCollections.MapN<K, V>", |class| class.extends("AbstractMap<K, V>")),
    ("java.util.Collections", helpers::collections),
    ("java.util.Arrays", arrays::arrays),
    ("java.util.Objects", objects::objects),
];

pub(super) fn no_such_element() -> Error {
    Error::bare("NoSuchElementException")
}

pub(super) fn unsupported_operation() -> Error {
    Error::bare("UnsupportedOperationException")
}

pub(super) fn out_of_bounds(message: String) -> Error {
    Error::throws("IndexOutOfBoundsException", message)
}

/// `prefix(unit, unit, …)`, from none of `unit` to `most`.
pub(super) fn repeated(prefix: &str, unit: &str, most: usize) -> Vec<String> {
    (0..=most).map(|count| format!("{prefix}({})", vec![unit; count].join(", "))).collect()
}
