//! `Arrays`. Each method is declared for objects and for every primitive.

use super::helpers::binary_search;
use super::list::{overwrite, sort_list};
use crate::classes::streams::stream_over;
use crate::protocol::{all, all_equal, ordered_hash};
use crate::{Builder, Call, Error, List, ListKind, Result, Runtime, Value, budget, equals, hash_code, to_string};

pub(super) fn arrays(mut class: Builder) -> Builder {
    for item in ["T", "boolean", "byte", "short", "char", "int", "long", "float", "double"] {
        class = of_one_type(class, item);
    }
    for (stream, item) in [("Stream<T>", "T"), ("IntStream", "int"), ("LongStream", "long"), ("DoubleStream", "double")]
    {
        let signatures =
            [&*format!("static {stream} stream({item}[])"), &*format!("static {stream} stream({item}[], int, int)")];
        class = class.methods(&signatures, |call| Ok(stream_over(call.returned(), part(call)?.into())));
    }
    for (item, function) in [
        ("T", "IntFunction<? extends T>"),
        ("int", "IntUnaryOperator"),
        ("long", "IntToLongFunction"),
        ("double", "IntToDoubleFunction"),
    ] {
        class = class.method(&format!("static void setAll({item}[], {function})"), |call| {
            let (array, make) = (call.list(0)?, call.function(1)?);
            (0..array.len() as i32)
                .try_for_each(|index| array.set_at(index, make.of(call.runtime, &index.into())?).map(drop))
        });
    }
    class
        .method("static List<T> asList(T...)", |call| Ok(call.list(0)?.with_kind(ListKind::Fixed)))
        .method("static void sort(T[], Comparator<? super T>)", |call| {
            sort_list(call.runtime, &call.list(0)?, call.value(1))
        })
        .method("static void sort(T[], int, int, Comparator<? super T>)", |call| {
            sort_list(call.runtime, &part(call)?, call.value(3))
        })
        .method("static int binarySearch(T[], T, Comparator<? super T>)", binary_search)
        .method("static String deepToString(Object[])", |call| deep_text(call.runtime, call.value(0)))
        .method("static boolean deepEquals(Object[], Object[])", |call| {
            deep_equals(call.runtime, call.value(0), call.value(1))
        })
        .method("static int deepHashCode(Object[])", |call| deep_hash(call.runtime, call.value(0)))
}

fn of_one_type<'a>(class: Builder<'a>, item: &str) -> Builder<'a> {
    let typed = |signature: &str| format!("static {}", signature.replace('_', item));
    class
        .method(&typed("String toString(_[])"), |call| match call.value(0) {
            Value::List(array) => to_string(call.runtime, &array.with_kind(ListKind::Fixed).into()),
            other => to_string(call.runtime, other),
        })
        .method(&typed("boolean equals(_[], _[])"), |call| match (call.value(0), call.value(1)) {
            (Value::List(left), Value::List(right)) => all_equal(call.runtime, &left.to_vec(), &right.to_vec()),
            (left, right) => Ok(left.is(right)),
        })
        .method(&typed("int hashCode(_[])"), |call| {
            if call.value(0).is_null() { Ok(0) } else { ordered_hash(call.runtime, &call.items(0)?) }
        })
        .method(&typed("int compare(_[], _[])"), |call| {
            let (left, right) = (call.items(0)?, call.items(1)?);
            let mut orders = left.iter().zip(&right).map(|(left, right)| crate::compare(call.runtime, left, right));
            orders.find(|order| !matches!(order, Ok(0))).unwrap_or(Ok(left.len() as i32 - right.len() as i32))
        })
        .methods(&[&typed("void sort(_[])"), &typed("void sort(_[], int, int)")], |call| {
            sort_list(call.runtime, &part(call)?, &Value::Null)
        })
        .methods(&[&typed("void fill(_[], _)"), &typed("void fill(_[], int, int, _)")], |call| {
            let array = part(call)?;
            overwrite(&array, vec![call.owned(call.arguments.len() - 1); array.len()])
        })
        .method(&typed("int binarySearch(_[], _)"), binary_search)
        .method(&typed("_[] copyOf(_[], int)"), |call| copy(&call.list(0)?, 0, call.int(1)?))
        .method(&typed("_[] copyOfRange(_[], int, int)"), |call| {
            let (array, from, to) = (call.list(0)?, call.int(1)?, call.int(2)?);
            if from > to {
                return Err(Error::illegal_argument(format!("{from} > {to}")));
            }
            let start = usize::try_from(from).ok().filter(|start| *start <= array.len());
            copy(&array, start.ok_or_else(|| array.out_of_bounds(from))?, to - from)
        })
}

/// The array, or the part of it that the next two arguments name.
fn part(call: &Call) -> Result<List> {
    let array = call.list(0)?;
    if !call.has(2) {
        return Ok(array);
    }
    let (from, to) = (call.int(1)?, call.int(2)?);
    let outside =
        |index| Err(Error::throws("ArrayIndexOutOfBoundsException", format!("Array index out of range: {index}")));
    match () {
        () if from > to => Err(Error::illegal_argument(format!("fromIndex({from}) > toIndex({to})"))),
        () if from < 0 => outside(from),
        () if to as usize > array.len() => outside(to),
        () => Ok(array.sublist(from as usize..to as usize)),
    }
}

fn copy(array: &List, start: usize, length: i32) -> Result<List> {
    let copy = List::blank_array(array.element().unwrap_or("java.lang.Object"), length)?;
    overwrite(&copy, (start..start + copy.len()).map_while(|index| array.get(index)).collect()).map(|()| copy)
}

/// `toArray`, whose argument, if it has one, is an array to fill or a function that makes one.
pub(in crate::classes) fn array_of(call: &Call, items: Vec<Value>) -> Result<Value> {
    let given = match call.arguments {
        [] => return Ok(Value::array(call.method.returns.erased().trim_end_matches("[]"), items)),
        [Value::List(array)] => array.clone(),
        _ => call.apply(0, &[items.len().into()])?.as_list().ok_or_else(|| Error::bare("NullPointerException"))?,
    };
    if given.len() < items.len() {
        return Ok(Value::array(given.element().unwrap_or("java.lang.Object"), items));
    }
    given.set(items.len(), Value::Null);
    overwrite(&given, items).map(|()| given.into())
}

fn elements(value: &Value) -> Option<Vec<Value>> {
    value.as_list().filter(|list| list.element().is_some()).map(|array| array.to_vec())
}

fn deep_text(runtime: &dyn Runtime, value: &Value) -> Result<String> {
    let Some(items) = elements(value) else { return to_string(runtime, value) };
    let part = |item: &Value| {
        if item.is(value) { Ok("[...]".to_owned()) } else { budget::deeper(|| deep_text(runtime, item)) }
    };
    let text = items.iter().map(part).collect::<Result<Vec<_>>>()?.join(", ");
    budget::allocate(text.len());
    budget::step().map(|()| format!("[{text}]"))
}

pub(super) fn deep_equals(runtime: &dyn Runtime, left: &Value, right: &Value) -> Result<bool> {
    budget::step()?;
    let (Some(left), Some(right)) = (elements(left), elements(right)) else { return equals(runtime, left, right) };
    Ok(left.len() == right.len()
        && all(left.iter().zip(&right), |(left, right)| budget::deeper(|| deep_equals(runtime, left, right)))?)
}

fn deep_hash(runtime: &dyn Runtime, value: &Value) -> Result<i32> {
    budget::step()?;
    let Some(items) = elements(value) else { return hash_code(runtime, value) };
    items.iter().try_fold(1_i32, |hash, item| {
        Ok(hash.wrapping_mul(31).wrapping_add(budget::deeper(|| deep_hash(runtime, item))?))
    })
}
