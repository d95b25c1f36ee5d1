//! `CollectionUtils`, `ListUtils` and `SetUtils`.

use crate::classes::collections::{add, contains, hash_set_of, retain, size, unmodifiable};
use crate::classes::guava::{filtered, partition};
use crate::protocol::all;
use crate::value::Access;
use crate::{Builder, Call, Error, List, ListKind, Map, MapKind, Result, Set, Value};

pub(super) fn is_empty(call: &Call) -> Result<bool> {
    Ok(call.value(0).is_null() || size(call.runtime, call.value(0))? == 0)
}

pub(super) fn or_empty(call: &Call, empty: Value) -> Value {
    match (call.value(0), empty) {
        (Value::Null, Value::List(empty)) => empty.with_kind(ListKind::Constant).into(),
        (Value::Null, Value::Set(empty)) => {
            empty.shown_as("java.util.Collections.UnmodifiableSet", Access::Constant).into()
        }
        (Value::Null, Value::Map(empty)) => {
            empty.shown_as("java.util.Collections.UnmodifiableMap", Access::Constant).into()
        }
        (given, _) => given.clone(),
    }
}

/// How often each item of an argument occurs.
fn counts(call: &Call, index: usize) -> Result<Map> {
    let counts = Map::new(MapKind::Hash);
    for item in call.items(index)? {
        let count = count_in(call, &counts, &item)?;
        counts.put(call.runtime, item, (count + 1).into())?;
    }
    Ok(counts)
}

fn count_in(call: &Call, counts: &Map, item: &Value) -> Result<usize> {
    Ok(counts.lookup(call.runtime, item)?.and_then(|count| count.as_i64()).unwrap_or(0) as usize)
}

/// Each item of two arguments, in a `HashSet`'s order, as often as `times` makes of its two counts.
fn combined(call: &Call, times: fn(usize, usize) -> usize) -> Result<List> {
    let (left, right) = (counts(call, 0)?, counts(call, 1)?);
    let distinct = match call.owner().contains("collections4") {
        true => Set::new(MapKind::Hash).filled(call.runtime, call.items(0)?)?,
        false => hash_set_of(call.runtime, call.items(0)?)?,
    };
    let mut combined = Vec::new();
    for item in distinct.filled(call.runtime, call.items(1)?)?.to_vec() {
        let count = times(count_in(call, &left, &item)?, count_in(call, &right, &item)?);
        combined.extend(std::iter::repeat_n(item, count));
    }
    Ok(List::from_iter(combined))
}

/// The first argument without one occurrence for each item of the second.
fn subtract(call: &Call) -> Result<List> {
    let (unwanted, kept) = (counts(call, 1)?, List::from_iter([]));
    for item in call.items(0)? {
        match count_in(call, &unwanted, &item)? {
            0 => kept.push(item),
            count => drop(unwanted.put(call.runtime, item, (count - 1).into())?),
        }
    }
    Ok(kept)
}

/// The items of the first argument that the second has, or lacks.
fn shared(call: &Call, are_kept: bool) -> Result<Value> {
    let kept = Value::list(call.items(0)?);
    retain(call.runtime, &kept, &|item| Ok(contains(call.runtime, call.value(1), item)? == are_kept)).map(|_| kept)
}

fn selected(call: &Call, answer: bool) -> Result<Vec<Value>> {
    if call.value(0).is_null() || call.value(1).is_null() { Ok(Vec::new()) } else { filtered(call, answer) }
}

pub(super) fn collection_utils(class: Builder) -> Builder {
    let two =
        |result: &str, name: &str| format!("static {result} {name}(Iterable<? extends O>, Iterable<? extends O>)");
    let tested = |result: &str, name: &str| format!("static {result} {name}(Iterable<O>, Predicate<? super O>)");
    class
        .constant("Collection<Object> EMPTY_COLLECTION", || unmodifiable(Value::list([])))
        .methods(&["static boolean isEmpty(Collection<?>)", "static boolean sizeIsEmpty(Object)"], is_empty)
        .method("static boolean isNotEmpty(Collection<?>)", |call| Ok(!is_empty(call)?))
        .method("static int size(Object)", |call| match call.value(0) {
            Value::Null if call.owner().contains("collections4") => Ok(0),
            Value::Null => Err(Error::illegal_argument("Unsupported object type: null")),
            collection => size(call.runtime, collection),
        })
        .methods(
            &["static Collection<T> emptyIfNull(Collection<T>)", "static Collection<T> emptyCollection()"],
            |call| Ok(or_empty(call, Value::list([]))),
        )
        .methods(
            &[
                "static boolean containsAny(Collection<?>, Collection<?>)",
                "static boolean containsAny(Collection<?>, T...)",
            ],
            |call| Ok(!all(call.items(1)?, |item| Ok(!contains(call.runtime, call.value(0), &item)?))?),
        )
        .method("static boolean containsAll(Collection<?>, Collection<?>)", |call| {
            all(call.items(1)?, |item| contains(call.runtime, call.value(0), &item))
        })
        .method(&two("Collection<O>", "union"), |call| combined(call, usize::max))
        .method(&two("Collection<O>", "intersection"), |call| combined(call, usize::min))
        .method(&two("Collection<O>", "disjunction"), |call| combined(call, usize::abs_diff))
        .method(&two("Collection<O>", "subtract"), subtract)
        .method(&two("Collection<O>", "retainAll"), |call| shared(call, true))
        .method(&two("boolean", "isSubCollection"), |call| Ok(subtract(call)?.is_empty()))
        .method(&two("boolean", "isEqualCollection"), |call| {
            Ok(call.items(0)?.len() == call.items(1)?.len() && subtract(call)?.is_empty())
        })
        .method("static Map<O, java.lang.Integer> getCardinalityMap(Iterable<? extends O>)", |call| counts(call, 0))
        .method("static int cardinality(O, Iterable<? super O>)", |call| {
            count_in(call, &counts(call, 1)?, call.value(0))
        })
        .method(&tested("Collection<O>", "select"), |call| selected(call, true).map(Value::list))
        .method(&tested("Collection<O>", "selectRejected"), |call| selected(call, false).map(Value::list))
        .method(&tested("O", "find"), |call| Ok(selected(call, true)?.into_iter().next()))
        .method(&tested("boolean", "exists"), |call| Ok(!selected(call, true)?.is_empty()))
        .method(&tested("int", "countMatches"), |call| Ok(selected(call, true)?.len()))
        .method(&tested("boolean", "filter"), |call| {
            Ok(!call.arguments.iter().any(Value::is_null)
                && retain(call.runtime, call.value(0), &|item| call.test(1, std::slice::from_ref(item)))?)
        })
        .method("static Collection<O> collect(Iterable<I>, Transformer<? super I, ? extends O>)", |call| {
            crate::items(call.runtime, &or_empty(call, Value::list([])))?
                .into_iter()
                .map(|item| call.apply(1, &[item]))
                .collect::<Result<List>>()
        })
        .methods(
            &[
                "static boolean addAll(Collection<C>, Iterable<? extends C>)",
                "static boolean addAll(Collection<C>, C...)",
            ],
            |call| {
                call.items(1)?
                    .into_iter()
                    .try_fold(false, |changed, item| Ok(add(call.runtime, call.value(0), item)? || changed))
            },
        )
        .method("static boolean addIgnoreNull(Collection<T>, T)", |call| {
            Ok(!call.value(1).is_null() && add(call.runtime, call.value(0), call.owned(1))?)
        })
        .method("static T get(Iterable<T>, int)", |call| List::from_iter(call.items(0)?).at(call.int(1)?))
}

pub(super) fn list_utils(class: Builder) -> Builder {
    let two = |name: &str| format!("static List<E> {name}(Collection<? extends E>, Collection<? extends E>)");
    class
        .method("static List<T> emptyIfNull(List<T>)", |call| Ok(or_empty(call, Value::list([]))))
        .method("static List<T> defaultIfNull(List<T>, List<T>)", |call| {
            Ok(call.owned(usize::from(call.value(0).is_null())))
        })
        .method(&two("union"), |call| Ok(Value::list([call.items(0)?, call.items(1)?].concat())))
        .method(&two("subtract"), subtract)
        .method(&two("removeAll"), |call| shared(call, false))
        .method(&two("retainAll"), |call| shared(call, true))
        .method(&two("intersection"), |call| {
            // Version 4 walks the longer list and takes each item once; version 3 walks the second.
            let is_newer = call.owner().contains("collections4");
            let walked = usize::from(!is_newer || call.items(0)?.len() <= call.items(1)?.len());
            let (wanted, kept) =
                (hash_set_of(call.runtime, call.items(1 - walked)?)?, Value::list(call.items(walked)?));
            retain(call.runtime, &kept, &|item| {
                if is_newer { wanted.take(call.runtime, item) } else { wanted.has(call.runtime, item) }
            })
            .map(|_| kept)
        })
        .method("static List<List<T>> partition(List<T>, int)", |call| match call.int(1)? {
            ..=0 => Err(Error::illegal_argument("Size must be greater than 0")),
            _ => partition(call),
        })
        .method("static List<E> select(Collection<? extends E>, Predicate<? super E>)", |call| {
            selected(call, true).map(Value::list)
        })
        .method("static List<E> unmodifiableList(List<? extends E>)", |call| Ok(unmodifiable(call.list(0)?.into())))
}

pub(super) fn set_utils(class: Builder) -> Builder {
    class
        .methods(&["static Set<T> emptyIfNull(Set<T>)", "static Set<T> emptySet()"], |call| {
            Ok(or_empty(call, Value::set([])))
        })
        .method("static HashSet<E> hashSet(E...)", |call| hash_set_of(call.runtime, call.items(0)?))
}
