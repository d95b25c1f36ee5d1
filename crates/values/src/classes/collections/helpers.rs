//! `Collections`.

use super::list::{overwrite, sort_list};
use super::{add, contains, no_such_element, out_of_bounds};
use crate::protocol::{all, reversed};
use crate::value::Access;
use crate::{
    Builder, Call, Cursor, Error, List, ListKind, Map, MapKind, Result, Runtime, Set, Value, budget, compare_with,
};

pub(super) fn collections(class: Builder) -> Builder {
    ordering(wrappers(class))
        .constant("List<Object> EMPTY_LIST", || fixed_list([]))
        .constant("Set<Object> EMPTY_SET", || fixed_set(Set::new(MapKind::Linked)))
        .constant("Map<Object, Object> EMPTY_MAP", || fixed_map(Map::default()))
        .methods(&["static List<T> emptyList()", "static List<T> singletonList(T)"], |call| {
            Ok(fixed_list(call.arguments.to_vec()))
        })
        .methods(&["static Set<T> emptySet()", "static Set<T> singleton(T)"], |call| {
            Ok(fixed_set(Set::new(MapKind::Linked).filled(call.runtime, call.arguments.to_vec())?))
        })
        .method("static Map<K, V> emptyMap()", |_| Ok(fixed_map(Map::default())))
        .method("static Map<K, V> singletonMap(K, V)", |call| {
            let map = Map::default();
            map.put(call.runtime, call.owned(0), call.owned(1)).map(|_| fixed_map(map))
        })
        .method("static SortedSet<E> emptySortedSet()", |_| Ok(unmodifiable(Set::new(MapKind::Sorted).into())))
        .method("static SortedMap<K, V> emptySortedMap()", |_| Ok(unmodifiable(Map::new(MapKind::Sorted).into())))
        .methods(&["static Iterator<T> emptyIterator()", "static Enumeration<T> emptyEnumeration()"], |_| {
            Ok(Cursor::of_items(Vec::new()))
        })
        .method("static List<T> nCopies(int, T)", |call| {
            let count = call.int(0)?;
            let count =
                usize::try_from(count).map_err(|_| Error::illegal_argument(format!("List length = {count}")))?;
            budget::afford(count, size_of::<Value>()).map(|()| fixed_list(std::iter::repeat_n(call.owned(1), count)))
        })
        .method("static Set<E> newSetFromMap(Map<E, java.lang.Boolean>)", |call| Ok(Set::over(call.map(0)?)))
        .method("static boolean addAll(Collection<? super T>, T...)", |call| {
            call.items(1)?
                .into_iter()
                .try_fold(false, |changed, item| Ok(add(call.runtime, call.value(0), item)? || changed))
        })
        .method("static int frequency(Collection<?>, Object)", |call| {
            call.items(0)?.iter().try_fold(0, |count, item| Ok(count + i32::from(call.equals(call.value(1), item)?)))
        })
        .method("static boolean disjoint(Collection<?>, Collection<?>)", |call| {
            let (walked, searched) = if call.value(0).as_set().is_some() { (1, 0) } else { (0, 1) };
            all(call.items(walked)?, |item| Ok(!contains(call.runtime, call.value(searched), &item)?))
        })
        .method("static Enumeration<T> enumeration(Collection<T>)", |call| crate::iterate(call.runtime, call.value(0)))
        .method("static ArrayList<T> list(Enumeration<T>)", |call| {
            let list = Value::list([]);
            while call.runtime.call(call.non_null(0)?, "hasMoreElements", &[])?.is_truthy() {
                add(call.runtime, &list, call.runtime.call(call.value(0), "nextElement", &[])?)?;
            }
            Ok(list)
        })
        .method("static void fill(List<? super T>, T)", |call| {
            overwrite(&call.list(0)?, vec![call.owned(1); call.list(0)?.len()])
        })
        .method("static void copy(List<? super T>, List<? extends T>)", |call| match call.list(1)? {
            source if source.len() > call.list(0)?.len() => {
                Err(out_of_bounds("Source does not fit in dest".to_owned()))
            }
            source => overwrite(&call.list(0)?, source.to_vec()),
        })
        .method("static boolean replaceAll(List<T>, T, T)", |call| {
            let (list, mut changed) = (call.list(0)?, false);
            for (item, index) in list.to_vec().iter().zip(0..) {
                if call.equals(call.value(1), item)? {
                    changed = list.set_at(index, call.owned(2)).map(|_| true)?;
                }
            }
            Ok(changed)
        })
        .method("static int indexOfSubList(List<?>, List<?>)", |call| {
            let (whole, part) = (call.items(0)?, call.items(1)?);
            for start in 0..(whole.len() + 1).saturating_sub(part.len()) {
                if crate::protocol::all_equal(call.runtime, &whole[start..start + part.len()], &part)? {
                    return Ok(start as i32);
                }
            }
            Ok(-1)
        })
}

/// One thread runs at a time, so a synchronized collection is the collection itself.
fn wrappers(mut class: Builder) -> Builder {
    let types = [
        "Collection<T>",
        "List<T>",
        "Set<T>",
        "SortedSet<T>",
        "NavigableSet<T>",
        "Map<K, V>",
        "SortedMap<K, V>",
        "NavigableMap<K, V>",
    ];
    for declared in types {
        let name = declared.split('<').next().unwrap_or(declared);
        class = class
            .method(&format!("static {declared} synchronized{name}({declared})"), |call| call.non_null(0).cloned())
            .method(&format!("static {declared} unmodifiable{name}({declared})"), |call| {
                let own = call.non_null(0)?.base().filter(|base| !base.is_null()).unwrap_or_else(|| call.owned(0));
                Ok(match (&own, own.data::<Map>()) {
                    (Value::List(_) | Value::Set(_) | Value::Map(_), _) => unmodifiable(own),
                    (_, Some(map)) => {
                        Value::native("java.util.HashMap.Values", map.shown_as(map.class_name(), Access::Unmodifiable))
                    }
                    _ => unmodifiable(Value::list(call.items(0)?)),
                })
            });
    }
    class
}

fn ordering(class: Builder) -> Builder {
    class
        .methods(&["static void sort(List<T>)", "static void sort(List<T>, Comparator<? super T>)"], |call| {
            sort_list(call.runtime, &call.list(0)?, call.value(1))
        })
        .method("static void reverse(List<?>)", |call| match call.list(0)? {
            list if list.len() < 2 => Ok(()),
            list => overwrite(&list, list.reversed().to_vec()),
        })
        .method("static void swap(List<?>, int, int)", |call| {
            let (list, left) = (call.list(0)?, call.int(1)?);
            list.set_at(left, list.set_at(call.int(2)?, list.at(left)?)?).map(drop)
        })
        .method("static void rotate(List<?>, int)", |call| {
            let mut items = call.items(0)?;
            let distance = call.int(1)?.checked_rem_euclid(items.len() as i32).unwrap_or(0);
            items.rotate_right(distance as usize);
            overwrite(&call.list(0)?, items)
        })
        .methods(&["static void shuffle(List<?>)", "static void shuffle(List<?>, java.util.Random)"], |call| {
            let random = if call.has(1) { call.owned(1) } else { call.runtime.construct("java.util.Random", &[])? };
            let mut items = call.items(0)?;
            for last in (1..items.len()).rev() {
                let drawn = call.runtime.call(&random, "nextInt", &[(last + 1).into()])?.as_i64().unwrap_or(0);
                items.swap(last, (drawn as usize).min(last));
            }
            overwrite(&call.list(0)?, items)
        })
        .methods(&["static Comparator<T> reverseOrder()", "static Comparator<T> reverseOrder(Comparator<T>)"], |call| {
            Ok(reversed(call.owned(0)))
        })
        .methods(
            &[
                "static T min(Collection<? extends T>)",
                "static T max(Collection<? extends T>)",
                "static T min(Collection<? extends T>, Comparator<? super T>)",
                "static T max(Collection<? extends T>, Comparator<? super T>)",
            ],
            |call| {
                extreme(call.runtime, call.items(0)?, call.value(1), call.is_named("max"))?.ok_or_else(no_such_element)
            },
        )
        .methods(
            &[
                "static int binarySearch(List<? extends T>, T)",
                "static int binarySearch(List<? extends T>, T, Comparator<? super T>)",
            ],
            binary_search,
        )
}

pub(super) fn binary_search(call: &Call) -> Result<i32> {
    let list = call.list(0)?;
    let (mut low, mut high) = (0, list.len() as i32 - 1);
    while low <= high {
        let middle = low.midpoint(high);
        match call.compare(2, &list.at(middle)?, call.value(1))? {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Greater => high = middle - 1,
            std::cmp::Ordering::Equal => return Ok(middle),
        }
    }
    Ok(-low - 1)
}

/// The first of the greatest items, or of the least.
pub(in crate::classes) fn extreme(
    runtime: &dyn Runtime,
    items: Vec<Value>,
    comparator: &Value,
    is_greatest: bool,
) -> Result<Option<Value>> {
    items.into_iter().try_fold(None, |best, item| {
        let Some(best) = best else { return Ok(Some(item)) };
        let order = compare_with(runtime, comparator, &best, &item)?;
        Ok(Some(if (is_greatest && order < 0) || (!is_greatest && order > 0) { item } else { best }))
    })
}

fn fixed_list(items: impl IntoIterator<Item = Value>) -> Value {
    List::new(ListKind::Constant, items).into()
}

fn fixed_set(set: Set) -> Set {
    set.shown_as("java.util.Collections.UnmodifiableSet", Access::Constant)
}

fn fixed_map(map: Map) -> Map {
    map.shown_as("java.util.Collections.UnmodifiableMap", Access::Constant)
}

/// A view that cannot be changed.
pub(in crate::classes) fn unmodifiable(collection: Value) -> Value {
    let is_sorted = |map: &Map| map.kind() == MapKind::Sorted;
    match collection {
        Value::List(list) => list.with_kind(ListKind::Unmodifiable).into(),
        Value::Set(set) if is_sorted(set.backing()) => {
            set.shown_as("java.util.Collections.UnmodifiableSortedSet", Access::Unmodifiable).into()
        }
        Value::Set(set) => set.shown_as("java.util.Collections.UnmodifiableSet", Access::Unmodifiable).into(),
        Value::Map(map) if is_sorted(&map) => {
            map.shown_as("java.util.Collections.UnmodifiableSortedMap", Access::Unmodifiable).into()
        }
        Value::Map(map) => map.shown_as("java.util.Collections.UnmodifiableMap", Access::Unmodifiable).into(),
        other => other,
    }
}
