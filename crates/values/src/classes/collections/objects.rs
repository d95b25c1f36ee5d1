//! `Objects`.

use super::arrays::deep_equals;
use super::out_of_bounds;
use crate::protocol::ordered_hash;
use crate::{Builder, Call, Error, Result, Value, compare_with, hash_code};

pub(super) fn objects(class: Builder) -> Builder {
    class
        .method("static boolean equals(Object, Object)", |call| call.equals(call.value(0), call.value(1)))
        .method("static boolean deepEquals(Object, Object)", |call| {
            deep_equals(call.runtime, call.value(0), call.value(1))
        })
        .method("static int hashCode(Object)", |call| hash_code(call.runtime, call.value(0)))
        .method("static int hash(Object...)", |call| {
            if call.value(0).is_null() { Ok(0) } else { ordered_hash(call.runtime, &call.items(0)?) }
        })
        .method("static String toString(Object)", |call| call.text(0))
        .method("static String toString(Object, String)", |call| {
            if call.value(0).is_null() { Ok(call.owned(1)) } else { call.text(0).map(Value::from) }
        })
        .method("static boolean isNull(Object)", |call| Ok(call.value(0).is_null()))
        .method("static boolean nonNull(Object)", |call| Ok(!call.value(0).is_null()))
        .method("static int compare(T, T, Comparator<? super T>)", |call| match call.value(0).is(call.value(1)) {
            true => Ok(0),
            false => compare_with(call.runtime, call.non_null(2)?, call.value(0), call.value(1)),
        })
        .methods(&["static T requireNonNull(T)", "static T requireNonNull(T, String)"], |call| {
            required(call.owned(0), call.value(1))
        })
        .method("static T requireNonNull(T, Supplier<String>)", |call| {
            or_else(call, || required(Value::Null, &call.apply(1, &[])?))
        })
        .method("static T requireNonNullElse(T, T)", |call| {
            or_else(call, || required(call.owned(1), &"defaultObj".into()))
        })
        .method("static T requireNonNullElseGet(T, Supplier<? extends T>)", |call| {
            or_else(call, || required(call.apply(1, &[])?, &"supplier.get()".into()))
        })
        .method("static int checkIndex(int, int)", |call| match (call.int(0)?, call.int(1)?) {
            (index, length) if (0..length).contains(&index) => Ok(index),
            (index, length) => Err(out_of_bounds(format!("Index {index} out of bounds for length {length}"))),
        })
}

fn or_else(call: &Call, otherwise: impl FnOnce() -> Result<Value>) -> Result<Value> {
    if call.value(0).is_null() { otherwise() } else { Ok(call.owned(0)) }
}

fn required(value: Value, message: &Value) -> Result<Value> {
    match (value, message.as_str()) {
        (Value::Null, Some(message)) => Err(Error::null_pointer(message)),
        (value, _) => value.non_null().cloned(),
    }
}
