//! `MapUtils` and `MultiValueMap`.

use super::collections::{is_empty, or_empty};
use crate::classes::collections::{add, pairs, size};
use crate::value::Access;
use crate::{Builder, Call, Error, Map, MapKind, Primitive, Result, Value, items, to_string};

/// The value under the second argument, converted; or else the third argument.
fn typed(call: &Call, convert: impl FnOnce(Value) -> Result<Value>) -> Result<Value> {
    let found = if call.value(0).is_null() {
        Value::Null
    } else {
        call.runtime.call(call.value(0), "get", &call.arguments[1..2])?
    };
    let converted = if found.is_null() { found } else { convert(found)? };
    Ok(if converted.is_null() { call.owned(2) } else { converted })
}

fn number(call: &Call, to: Primitive, value: Value) -> Result<Value> {
    match value.as_str() {
        Some(text) if let Ok(whole) = text.parse::<i64>() => Ok(Value::Long(whole).to_primitive(to).into()),
        Some(_) => Err(Error::lacking("MapUtils reading a number from text that is not a plain integer")),
        None if value.is_number() => call.runtime.call(&value, &format!("{}Value", to.name()), &[]),
        None => Ok(Value::Null),
    }
}

fn truth(value: Value) -> Result<Value> {
    Ok(match value.as_str() {
        Some(text) => text.eq_ignore_ascii_case("true").into(),
        None if matches!(value, Value::Bool(_)) => value,
        None => value.to_decimal().map(|number| number.to_i64() != Some(0)).into(),
    })
}

pub(super) fn map_utils(mut class: Builder) -> Builder {
    let getters = |result: &str, name: &str| {
        ["", &format!(", {result}")].map(|default| format!("static {result} get{name}(Map<? super K, ?>, K{default})"))
    };
    for (to, name) in [(Primitive::Int, "Integer"), (Primitive::Long, "Long"), (Primitive::Double, "Double")] {
        for signature in getters(to.boxed(), name) {
            class = class.closure(&signature, move |call| typed(call, |value| number(call, to, value)));
        }
    }
    let [text, text_or] = getters("String", "String");
    let [flag, flag_or] = getters("java.lang.Boolean", "Boolean");
    class
        .method("static boolean isEmpty(Map<?, ?>)", is_empty)
        .method("static boolean isNotEmpty(Map<?, ?>)", |call| Ok(!is_empty(call)?))
        .method("static int size(Map<?, ?>)", |call| {
            if call.value(0).is_null() { Ok(0) } else { size(call.runtime, call.value(0)) }
        })
        .method("static Map<K, V> emptyIfNull(Map<K, V>)", |call| Ok(or_empty(call, Map::default().into())))
        .methods(&["static V getObject(Map<? super K, V>, K)", "static V getObject(Map<K, V>, K, V)"], |call| {
            typed(call, Ok)
        })
        .methods(&[&text, &text_or], |call| typed(call, |value| to_string(call.runtime, &value).map(Value::from)))
        .methods(&[&flag, &flag_or], |call| typed(call, truth))
        .method("static boolean getBooleanValue(Map<? super K, ?>, K)", |call| Ok(typed(call, truth)?.is_truthy()))
        .method("static Map<V, K> invertMap(Map<K, V>)", |call| {
            let pairs = pairs(call, 0)?;
            let inverted = Map::new(MapKind::Hash).with_capacity(pairs.len(), 0.75);
            pairs
                .into_iter()
                .try_for_each(|(key, value)| inverted.put(call.runtime, value, key).map(drop))
                .map(|()| inverted)
        })
}

/// A `HashMap` of lists.
pub(super) fn multi_value_map(class: Builder) -> Builder {
    class
        .extends("AbstractMap<Object, Object>, MultiMap")
        .method("new()", |call| Ok(Map::new(MapKind::Hash).shown_as(call.owner(), Access::Open)))
        .method("Object put(Object, Object)", |call| {
            match call.this_map()?.lookup(call.runtime, call.value(0))? {
                Some(group) => drop(add(call.runtime, &group, call.owned(1))?),
                None => drop(call.this_map()?.put(call.runtime, call.owned(0), Value::list([call.owned(1)]))?),
            }
            Ok(call.owned(1))
        })
        .method("Collection<Object> getCollection(Object)", |call| call.this_map()?.lookup(call.runtime, call.value(0)))
        .method("Collection<Object> values()", |call| all_values(call).map(Value::list))
        .method("int totalSize()", |call| Ok(all_values(call)?.len()))
        .requires("void putAll(Map<?, ?>)")
        .requires("Object remove(Object, Object)")
        .requires("boolean containsValue(Object)")
}

fn all_values(call: &Call) -> Result<Vec<Value>> {
    Ok(call
        .this_map()?
        .entries()
        .iter()
        .map(|(_, group)| items(call.runtime, group))
        .collect::<Result<Vec<_>>>()?
        .concat())
}
