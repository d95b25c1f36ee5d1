//! `Lists`, `Sets`, `Maps`, `Iterables` and the like.

use super::immutable::{map_of, set_of};
use crate::classes::collections::{
    add, contains, hash_set_of, no_such_element, out_of_bounds, pairs, retain, unmodifiable,
};
use crate::classes::streams::stream_over;
use crate::protocol::{all_equal, collection_text};
use crate::value::Access;
use crate::{Builder, Call, Cursor, Entry, Error, List, ListKind, Map, MapKind, Result, Set, Value, items};

const FUNCTION: &str = "com.google.common.base.Function";
const PREDICATE: &str = "com.google.common.base.Predicate";

/// What the first argument holds, be it absent, an iterable or an iterator.
fn given(call: &Call) -> Result<Vec<Value>> {
    match call.has(0) && !call.takes(0, "int") {
        true if call.takes(0, "java.util.Iterator") => {
            Cursor::of_iterator(call.non_null(0)?.clone()).rest(call.runtime)
        }
        true => call.items(0),
        false => Ok(Vec::new()),
    }
}

fn copy(items: Vec<Value>) -> List {
    List::new(ListKind::Unmodifiable, items)
}

/// The items of the first argument for which the second gives `answer`.
pub(in crate::classes) fn filtered(call: &Call, answer: bool) -> Result<Vec<Value>> {
    let predicate = call.function(1)?;
    let kept =
        |item: Value| predicate.test(call.runtime, &item).map(|given| (given == answer).then_some(item)).transpose();
    call.items(0)?.into_iter().filter_map(kept).collect()
}

fn transformed(call: &Call) -> Result<List> {
    let change = call.function(1)?;
    call.items(0)?.iter().map(|item| change.of(call.runtime, item)).collect::<Result<_>>().map(copy)
}

/// Sublists of the first argument, each as long as the second says.
pub(in crate::classes) fn partition(call: &Call) -> Result<List> {
    let list = call.value(0).as_list().map_or_else(|| call.items(0).map(copy), Ok)?;
    let size = usize::try_from(call.int(1)?)
        .ok()
        .filter(|size| *size > 0)
        .ok_or_else(|| Error::bare("IllegalArgumentException"))?;
    Ok(copy(
        (0..list.len()).step_by(size).map(|start| list.sublist(start..list.len().min(start + size)).into()).collect(),
    ))
}

pub(super) fn lists(class: Builder) -> Builder {
    class
        .methods(
            &[
                "static ArrayList<E> newArrayList()",
                "static ArrayList<E> newArrayList(E...)",
                "static ArrayList<E> newArrayList(Iterable<? extends E>)",
                "static ArrayList<E> newArrayList(Iterator<? extends E>)",
                "static ArrayList<E> newArrayListWithCapacity(int)",
                "static ArrayList<E> newArrayListWithExpectedSize(int)",
            ],
            |call| given(call).map(Value::list),
        )
        .methods(
            &["static LinkedList<E> newLinkedList()", "static LinkedList<E> newLinkedList(Iterable<? extends E>)"],
            |call| Ok(List::new(ListKind::Linked, given(call)?)),
        )
        .method("static List<E> asList(E, E[])", |call| Ok(copy([vec![call.owned(0)], call.items(1)?].concat())))
        .method("static List<T> reverse(List<T>)", |call| Ok(call.list(0)?.reversed()))
        .method("static List<List<T>> partition(List<T>, int)", partition)
        .method(&format!("static List<T> transform(List<F>, {FUNCTION}<? super F, ? extends T>)"), transformed)
}

/// The members of one argument that the other has, or lacks.
fn members(call: &Call, walked: usize, are_shared: bool) -> Result<Vec<Value>> {
    let kept = |item: Value| {
        contains(call.runtime, call.value(1 - walked), &item)
            .map(|found| (found == are_shared).then_some(item))
            .transpose()
    };
    call.items(walked)?.into_iter().filter_map(kept).collect()
}

fn view_of(call: &Call, members: Vec<Value>) -> Result<Set> {
    Ok(Set::new(MapKind::Linked)
        .filled(call.runtime, members)?
        .shown_as("com.google.common.collect.Sets.SetView", Access::Unmodifiable))
}

/// An empty hash table with room for `count` entries.
fn with_room(count: usize) -> Map {
    Map::new(MapKind::Hash).with_capacity(if count < 3 { count + 1 } else { (count * 4).div_ceil(3) }, 0.75)
}

fn expected(call: &Call) -> Result<Map> {
    let count = call.int(0)?;
    usize::try_from(count)
        .map(with_room)
        .map_err(|_| Error::illegal_argument(format!("expectedSize cannot be negative but was: {count}")))
}

pub(super) fn sets(class: Builder) -> Builder {
    class
        .method("static HashSet<E> newHashSet(E...)", |call| {
            Set::over(with_room(call.list(0)?.len())).filled(call.runtime, given(call)?)
        })
        .methods(
            &[
                "static HashSet<E> newHashSet()",
                "static HashSet<E> newHashSet(Iterable<? extends E>)",
                "static HashSet<E> newHashSet(Iterator<? extends E>)",
            ],
            |call| hash_set_of(call.runtime, given(call)?),
        )
        .method("static HashSet<E> newHashSetWithExpectedSize(int)", |call| expected(call).map(Set::over))
        .methods(
            &[
                "static LinkedHashSet<E> newLinkedHashSet()",
                "static LinkedHashSet<E> newLinkedHashSet(Iterable<? extends E>)",
            ],
            |call| Set::new(MapKind::Linked).filled(call.runtime, given(call)?),
        )
        .methods(&["static TreeSet<E> newTreeSet()", "static TreeSet<E> newTreeSet(Iterable<? extends E>)"], |call| {
            Set::new(MapKind::Sorted).filled(call.runtime, given(call)?)
        })
        .method("static TreeSet<E> newTreeSet(Comparator<? super E>)", |call| {
            Ok(Set::over(Map::sorted(call.non_null(0)?.clone())))
        })
        .method("static Set<E> newConcurrentHashSet()", |_| Ok(Set::new(MapKind::Concurrent)))
        .method("static Set<E> newIdentityHashSet()", |_| Ok(Set::new(MapKind::Identity)))
        .method("static Sets.SetView<E> union(Set<? extends E>, Set<? extends E>)", |call| {
            view_of(call, [call.items(0)?, members(call, 1, false)?].concat())
        })
        .method("static Sets.SetView<E> intersection(Set<E>, Set<?>)", |call| view_of(call, members(call, 0, true)?))
        .method("static Sets.SetView<E> difference(Set<E>, Set<?>)", |call| view_of(call, members(call, 0, false)?))
        .method("static Sets.SetView<E> symmetricDifference(Set<? extends E>, Set<? extends E>)", |call| {
            view_of(call, [members(call, 0, false)?, members(call, 1, false)?].concat())
        })
        .method(&format!("static Set<E> filter(Set<E>, {PREDICATE}<? super E>)"), |call| {
            view_of(call, filtered(call, true)?)
        })
}

pub(super) fn set_view(class: Builder) -> Builder {
    class
        .extends("AbstractSet<E>")
        .method("ImmutableSet<E> immutableCopy()", |call| set_of(call.runtime, items(call.runtime, call.this)?))
        .method("S copyInto(S)", |call| {
            call.runtime.call(call.value(0), "addAll", std::slice::from_ref(call.this)).map(|_| call.owned(0))
        })
}

/// The entries of the first argument, as `change` gives them back.
fn rebuilt(call: &Call, change: impl Fn(Value, Value) -> Result<Option<(Value, Value)>>) -> Result<Value> {
    let changed = pairs(call, 0)?.into_iter().filter_map(|(key, value)| change(key, value).transpose());
    let map = Map::default();
    map.put_all(call.runtime, changed.collect::<Result<_>>()?).map(|()| unmodifiable(map.into()))
}

pub(super) fn maps(mut class: Builder) -> Builder {
    for name in ["HashMap", "LinkedHashMap", "TreeMap", "IdentityHashMap"] {
        let signatures = [
            &*format!("static {name}<K, V> new{name}()"),
            &*format!("static {name}<K, V> new{name}(Map<? extends K, ? extends V>)"),
        ];
        class = class.methods(&signatures, |call| call.runtime.construct(call.returned(), call.arguments));
    }
    class
        .method("static TreeMap<K, V> newTreeMap(Comparator<C>)", |call| Ok(Map::sorted(call.owned(0))))
        .method("static HashMap<K, V> newHashMapWithExpectedSize(int)", expected)
        .method("static ConcurrentMap<K, V> newConcurrentMap()", |_| Ok(Map::new(MapKind::Concurrent)))
        .method("static Map.Entry<K, V> immutableEntry(K, V)", |call| Ok(Entry::pair(call.owned(0), call.owned(1))))
        .method(&format!("static ImmutableMap<K, V> uniqueIndex(Iterable<V>, {FUNCTION}<? super V, K>)"), |call| {
            map_of(call.runtime, transformed(call)?.to_vec().into_iter().zip(call.items(0)?).collect())
        })
        .method(&format!("static Map<K, V> filterKeys(Map<K, V>, {PREDICATE}<? super K>)"), |call| {
            rebuilt(call, |key, value| Ok(call.test(1, std::slice::from_ref(&key))?.then_some((key, value))))
        })
        .method(&format!("static Map<K, V> filterValues(Map<K, V>, {PREDICATE}<? super V>)"), |call| {
            rebuilt(call, |key, value| Ok(call.test(1, std::slice::from_ref(&value))?.then_some((key, value))))
        })
        .method(&format!("static Map<K, W> transformValues(Map<K, V>, {FUNCTION}<? super V, W>)"), |call| {
            rebuilt(call, |key, value| Ok(Some((key, call.apply(1, &[value])?))))
        })
}

/// What was found, or else the argument at `default` if the method has one.
fn or_default(call: &Call, found: Option<Value>, default: usize) -> Result<Value> {
    found.or_else(|| call.arguments.get(default).cloned()).ok_or_else(no_such_element)
}

/// The first item for which the second argument gives `answer`.
fn first(call: &Call, answer: bool) -> Result<Option<Value>> {
    let (cursor, predicate) = (crate::iterate(call.runtime, call.value(0))?, call.function(1)?);
    while let Some(item) = cursor.advance(call.runtime)? {
        if predicate.test(call.runtime, &item)? == answer {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

pub(super) fn iterables(class: Builder) -> Builder {
    let tested = |result: &str, name: &str, rest: &str| {
        format!("static {result} {name}(Iterable<T>, {PREDICATE}<? super T>{rest})")
    };
    class
        .method("static int size(Iterable<?>)", |call| Ok(call.items(0)?.len()))
        .method("static boolean isEmpty(Iterable<?>)", |call| {
            Ok(!crate::iterate(call.runtime, call.value(0))?.has_next(call.runtime)?)
        })
        .method("static boolean contains(Iterable<?>, Object)", |call| {
            contains(call.runtime, &Value::list(call.items(0)?), call.value(1))
        })
        .method("static boolean elementsEqual(Iterable<?>, Iterable<?>)", |call| {
            all_equal(call.runtime, &call.items(0)?, &call.items(1)?)
        })
        .method("static String toString(Iterable<?>)", |call| collection_text(call.runtime, call.value(0)))
        .method("static T getFirst(Iterable<? extends T>, T)", |call| {
            or_default(call, crate::iterate(call.runtime, call.value(0))?.advance(call.runtime)?, 1)
        })
        .methods(&["static T getLast(Iterable<T>)", "static T getLast(Iterable<? extends T>, T)"], |call| {
            or_default(call, call.items(0)?.pop(), 1)
        })
        .method("static T get(Iterable<T>, int)", |call| {
            let (list, index) = (copy(call.items(0)?), call.int(1)?);
            if index < 0 {
                Err(out_of_bounds(format!("position ({index}) must not be negative")))
            } else {
                list.at(index)
            }
        })
        .methods(
            &["static T getOnlyElement(Iterable<T>)", "static T getOnlyElement(Iterable<? extends T>, T)"],
            |call| match call.items(0)? {
                mut items if items.len() < 2 => or_default(call, items.pop(), 1),
                items => {
                    let shown = collection_text(call.runtime, &Value::list(items.iter().take(5).cloned()))?;
                    let more = if items.len() > 5 { ", ..." } else { "" };
                    Err(Error::illegal_argument(format!(
                        "expected one element but was: <{}{more}>",
                        &shown[1..shown.len() - 1]
                    )))
                }
            },
        )
        .methods(&[&tested("T", "find", ""), &tested("T", "find", ", T")], |call| {
            or_default(call, first(call, true)?, 2)
        })
        .method(&tested("boolean", "any", ""), |call| Ok(first(call, true)?.is_some()))
        .method(&tested("boolean", "all", ""), |call| Ok(first(call, false)?.is_none()))
        .method(&tested("Iterable<T>", "filter", ""), |call| filtered(call, true).map(copy))
        .method(&tested("boolean", "removeIf", ""), |call| {
            retain(call.runtime, call.non_null(0)?, &|item| Ok(!call.test(1, std::slice::from_ref(item))?))
        })
        .method("static Iterable<T> filter(Iterable<?>, java.lang.Class<T>)", |call| {
            let class = call.class(1)?;
            Ok(copy(call.items(0)?.into_iter().filter(|item| call.runtime.is_instance(item, class.name())).collect()))
        })
        .method(&format!("static Iterable<T> transform(Iterable<F>, {FUNCTION}<? super F, ? extends T>)"), transformed)
        .methods(
            &[
                "static Iterable<T> concat(Iterable<? extends T>...)",
                "static Iterable<T> concat(Iterable<? extends Iterable<? extends T>>)",
            ],
            |call| {
                Ok(copy(
                    call.items(0)?.iter().map(|part| items(call.runtime, part)).collect::<Result<Vec<_>>>()?.concat(),
                ))
            },
        )
        .method("static Iterable<T> limit(Iterable<T>, int)", |call| {
            let count = usize::try_from(call.int(1)?).map_err(|_| Error::illegal_argument("limit is negative"))?;
            Ok(copy(call.items(0)?.into_iter().take(count).collect()))
        })
        .method("static Iterable<T> skip(Iterable<T>, int)", |call| {
            let count = usize::try_from(call.int(1)?)
                .map_err(|_| Error::illegal_argument("number to skip cannot be negative"))?;
            Ok(copy(call.items(0)?.into_iter().skip(count).collect()))
        })
        .method("static Iterable<List<T>> partition(Iterable<T>, int)", partition)
        .method("static boolean addAll(Collection<T>, Iterable<? extends T>)", |call| {
            call.items(1)?
                .into_iter()
                .try_fold(false, |changed, item| Ok(add(call.runtime, call.value(0), item)? || changed))
        })
        .method("static T[] toArray(Iterable<? extends T>, java.lang.Class<T>)", |call| {
            Ok(Value::array(call.class(1)?.name(), call.items(0)?))
        })
}

pub(super) fn collections(class: Builder) -> Builder {
    class
        .method(&format!("static Collection<E> filter(Collection<E>, {PREDICATE}<? super E>)"), |call| {
            filtered(call, true).map(copy)
        })
        .method(&format!("static Collection<T> transform(Collection<F>, {FUNCTION}<? super F, T>)"), transformed)
}

pub(super) fn streams(class: Builder) -> Builder {
    class
        .method("static Stream<T> stream(Iterable<T>)", |call| {
            Ok(stream_over(call.returned(), call.non_null(0)?.clone()))
        })
        .method("static Stream<T> stream(Iterator<T>)", |call| given(call).map(Value::stream))
}
