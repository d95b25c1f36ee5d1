//! Sets that are not sorted by a comparator.

use super::maps::{capacity_for, sized};
use super::{no_such_element, repeated};
use crate::value::Access;
use crate::{Builder, Call, Error, Map, MapKind, Result, Runtime, Set, Value, to_string};

const IMMUTABLE: &str = "java.util.ImmutableCollections.SetN";

pub(super) fn set(mut class: Builder) -> Builder {
    for signature in repeated("static Set<E> of", "E", 10) {
        class = class.method(&signature, |call| distinct(call, call.arguments.to_vec()));
    }
    class
        .interface()
        .extends("Collection<E>")
        .method("static Set<E> of(E...)", |call| distinct(call, call.items(0)?))
        .method("static Set<E> copyOf(Collection<? extends E>)", |call| immutable_set(call.runtime, call.items(0)?))
}

/// A JVM walks such a set in an order that changes from run to run; here it is the order given.
pub(in crate::classes) fn immutable_set(runtime: &dyn Runtime, items: Vec<Value>) -> Result<Set> {
    items.iter().try_for_each(|item| item.non_null().map(drop))?;
    Ok(Set::new(MapKind::Linked).filled(runtime, items)?.shown_as(IMMUTABLE, Access::Immutable))
}

fn distinct(call: &Call, items: Vec<Value>) -> Result<Set> {
    let set = Set::new(MapKind::Linked);
    for item in items {
        if !set.add(call.runtime, item.non_null()?.clone())? {
            return Err(Error::illegal_argument(format!("duplicate element: {}", to_string(call.runtime, &item)?)));
        }
    }
    Ok(set.shown_as(IMMUTABLE, Access::Immutable))
}

pub(super) fn sequenced(class: Builder) -> Builder {
    class
        .interface()
        .extends("SequencedCollection<E>, Set<E>")
        .method("SequencedSet<E> reversed()", |call| Ok(reversed(&call.this_set()?)))
        .methods(&["E getFirst()", "E getLast()"], |call| {
            end(call, call.is_named("getFirst"), false)?.ok_or_else(no_such_element)
        })
        .methods(&["E removeFirst()", "E removeLast()"], |call| {
            end(call, call.is_named("removeFirst"), true)?.ok_or_else(no_such_element)
        })
        .methods(&["void addFirst(E)", "void addLast(E)"], |call| {
            let set = call.this_set()?;
            super::sorted::put_at_end(call, set.backing(), true.into(), call.is_named("addFirst")).map(drop)
        })
}

pub(super) fn reversed(set: &Set) -> Set {
    set.with_map(set.backing().reversed())
}

/// The first or the last member.
pub(super) fn end(call: &Call, is_first: bool, removes: bool) -> Result<Option<Value>> {
    let set = call.this_set()?;
    Ok(super::sorted::end(call, set.backing(), is_first, removes)?.map(|entry| set.show(entry)))
}

pub(super) fn view(class: Builder) -> Builder {
    class.extends("AbstractSet<E>")
}

/// `new HashSet<>(items)`.
pub(in crate::classes) fn hash_set_of(runtime: &dyn Runtime, items: Vec<Value>) -> Result<Set> {
    Set::over(Map::new(MapKind::Hash).with_capacity(capacity_for(items.len().max(12)), 0.75)).filled(runtime, items)
}

pub(super) fn hash_set(class: Builder) -> Builder {
    view(class)
        .extends("Cloneable, Serializable")
        .methods(&["new()", "new(int)", "new(int, float)"], |call| sized(call, MapKind::Hash).map(Set::over))
        .method("static HashSet<T> newHashSet(int)", |call| sized(call, MapKind::Hash).map(Set::over))
        .method("new(Collection<? extends E>)", |call| hash_set_of(call.runtime, call.items(0)?))
        .method("Object clone()", |call| super::copy_of(call.runtime, call.this_set()?.backing()).map(Set::over))
}

pub(super) fn linked(class: Builder) -> Builder {
    class
        .extends("HashSet<E>, SequencedSet<E>")
        .methods(&["new()", "new(int)", "new(int, float)"], |call| sized(call, MapKind::Linked).map(Set::over))
        .method("new(Collection<? extends E>)", |call| Set::new(MapKind::Linked).filled(call.runtime, call.items(0)?))
}

pub(super) fn enum_set(mut class: Builder) -> Builder {
    for signature in repeated("static EnumSet<E> of", "E", 5).iter().skip(1) {
        class = class.method(signature, |call| of_constants(call, call.arguments.to_vec()));
    }
    view(class)
        .method("static EnumSet<E> of(E, E...)", |call| {
            of_constants(call, [vec![call.owned(0)], call.items(1)?].concat())
        })
        .method("static EnumSet<E> noneOf(java.lang.Class<E>)", |call| of_constants(call, Vec::new()))
        .method("static EnumSet<E> allOf(java.lang.Class<E>)", |call| {
            of_constants(call, constants(call, call.value(0))?)
        })
        .method("static EnumSet<E> copyOf(Collection<E>)", |call| of_constants(call, call.items(0)?))
        .method("EnumSet<E> clone()", |call| of_constants(call, call.this_set()?.to_vec()))
        .method("static EnumSet<E> range(E, E)", |call| {
            let (from, to) = (call.constant(0)?, call.constant(1)?);
            let all = constants(call, &from.class.clone().into())?;
            let range = all.get(from.ordinal..=to.ordinal).filter(|range| !range.is_empty());
            of_constants(
                call,
                range.ok_or_else(|| Error::illegal_argument(format!("{} > {}", from.name, to.name)))?.to_vec(),
            )
        })
        .method("static EnumSet<E> complementOf(EnumSet<E>)", |call| {
            let members = call.items(0)?;
            let sample = members
                .first()
                .and_then(Value::as_enum)
                .ok_or_else(|| Error::lacking("the complement of an empty EnumSet"))?;
            let others = constants(call, &sample.class.into())?
                .into_iter()
                .filter(|constant| !members.iter().any(|member| member.is(constant)));
            of_constants(call, others.collect())
        })
}

fn constants(call: &Call, class: &Value) -> Result<Vec<Value>> {
    let Value::Class(class) = class else { return Err(Error::class_cast(class, "java.lang.Class")) };
    crate::items(call.runtime, &call.runtime.call_static(class.name(), "values", &[])?)
}

fn of_constants(call: &Call, constants: Vec<Value>) -> Result<Set> {
    Set::new(MapKind::Sorted).shown_as("java.util.EnumSet", Access::Open).filled(call.runtime, constants)
}
