//! Guava's collections, caches and functions.
//!
//! Where Guava gives a live view of a filtered, transformed or combined collection, these give a copy made at the call,
//! which cannot be changed.

mod base;
mod cache;
mod immutable;
mod multimap;
mod utilities;

pub(super) use base::causes;
pub(super) use utilities::{filtered, partition};

use crate::Table;

pub(super) const CLASSES: Table = &[
    ("com.google.common.base.Function<F, T>", |class| class.interface().extends("java.util.function.Function<F, T>")),
    ("com.google.common.base.Supplier<T>", |class| class.interface().extends("java.util.function.Supplier<T>")),
    ("com.google.common.base.Predicate<T>", base::predicate),
    ("com.google.common.base.Predicates", base::predicates),
    ("com.google.common.base.Suppliers", base::suppliers),
    ("com.google.common.base.Throwables", base::throwables),
    ("com.google.common.collect.Lists", utilities::lists),
    ("com.google.common.collect.Sets", utilities::sets),
    ("com.google.common.collect.Sets.SetView<E>", utilities::set_view),
    ("com.google.common.collect.Maps", utilities::maps),
    ("com.google.common.collect.Iterables", utilities::iterables),
    ("com.google.common.collect.Collections2", utilities::collections),
    ("com.google.common.collect.Streams", utilities::streams),
    ("com.google.common.collect.ImmutableCollection<E>", immutable::collection),
    ("com.google.common.collect.ImmutableList<E>", immutable::list),
    ("com.google.common.collect.ImmutableList.Builder<E>", |class| immutable::builder(class, "ImmutableList")),
    ("com.google.common.collect.ImmutableSet<E>", immutable::set),
    ("com.google.common.collect.ImmutableSet.Builder<E>", |class| immutable::builder(class, "ImmutableSet")),
    ("com.google.common.collect.ImmutableMap<K, V>", immutable::map),
    ("com.google.common.collect.ImmutableMap.Builder<K, V>", immutable::map_builder),
    ("com.google.common.collect.Multimap<K, V>", multimap::multimap),
    ("com.google.common.collect.ListMultimap<K, V>", |class| multimap::narrowed(class, "List")),
    ("com.google.common.collect.SetMultimap<K, V>", |class| multimap::narrowed(class, "Set")),
    ("com.google.common.collect.ArrayListMultimap<K, V>", |class| multimap::concrete(class, "List")),
    ("com.google.common.collect.HashMultimap<K, V>", |class| multimap::concrete(class, "Set")),
    ("com.google.common.collect.LinkedHashMultimap<K, V>", |class| multimap::concrete(class, "Set")),
    ("com.google.common.collect.TreeMultimap<K, V>", |class| multimap::concrete(class, "Set")),
    ("com.google.common.cache.Cache<K, V>", cache::cache),
    ("com.google.common.cache.LoadingCache<K, V>", cache::loading),
    ("com.google.common.cache.CacheBuilder<K, V>", cache::builder),
    ("com.google.common.cache.CacheLoader<K, V>", cache::loader),
];
