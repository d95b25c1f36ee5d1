//! `ArrayUtils`, which takes null for an empty array.

use crate::classes::collections::out_of_bounds;
use crate::{Builder, Call, Primitive, Result, Value};

fn elements(call: &Call, index: usize) -> Vec<Value> {
    call.value(index).items().unwrap_or_default()
}

/// An array of the same type as the first argument that is one.
fn alike(call: &Call, items: Vec<Value>) -> Value {
    let given = call.arguments.iter().find_map(|argument| argument.as_list()?.element().map(str::to_owned));
    Value::array(given.as_deref().unwrap_or(call.method.returns.erased().trim_end_matches("[]")), items)
}

fn position(call: &Call) -> Result<i32> {
    for (item, index) in elements(call, 0).iter().zip(0..) {
        if call.equals(call.value(1), item)? {
            return Ok(index);
        }
    }
    Ok(-1)
}

/// Null for a first argument that is null.
fn unless_null(call: &Call, build: impl FnOnce(Vec<Value>) -> Value) -> Result<Option<Value>> {
    Ok(call.value(0).items().map(build))
}

pub(super) fn array_utils(mut class: Builder) -> Builder {
    for item in ["T", "boolean", "byte", "short", "char", "int", "long", "float", "double"] {
        class = of_one_type(class, item);
        if let Some(boxed) = Primitive::named(item).map(Primitive::boxed) {
            class = class.methods(
                &[&format!("static {boxed}[] toObject({item}[])"), &format!("static {item}[] toPrimitive({boxed}[])")],
                |call| {
                    elements(call, 0).iter().try_for_each(|item| item.non_null().map(drop))?;
                    unless_null(call, |items| Value::array(call.method.returns.erased().trim_end_matches("[]"), items))
                },
            );
        }
    }
    class
        .constant("String[] EMPTY_STRING_ARRAY", || Value::array("java.lang.String", []))
        .constant("Object[] EMPTY_OBJECT_ARRAY", || Value::array("java.lang.Object", []))
        .method("static int getLength(Object)", |call| Ok(call.value(0).as_list().map_or(0, |array| array.len())))
        .method("static T[] toArray(T...)", |call| Ok(call.owned(0)))
}

fn of_one_type<'a>(class: Builder<'a>, item: &str) -> Builder<'a> {
    let typed = |signature: &str| format!("static {}", signature.replace('_', item));
    class
        .method(&typed("boolean isEmpty(_[])"), |call| Ok(!call.value(0).is_truthy()))
        .method(&typed("boolean isNotEmpty(_[])"), |call| Ok(call.value(0).is_truthy()))
        .method(&typed("boolean contains(_[], _)"), |call| Ok(position(call)? >= 0))
        .method(&typed("int indexOf(_[], _)"), position)
        .method(&typed("_[] nullToEmpty(_[])"), |call| {
            Ok(if call.value(0).is_null() { alike(call, Vec::new()) } else { call.owned(0) })
        })
        .method(&typed("_[] clone(_[])"), |call| unless_null(call, |items| alike(call, items)))
        .method(&typed("_[] add(_[], _)"), |call| Ok(alike(call, [elements(call, 0), vec![call.owned(1)]].concat())))
        .method(&typed("_[] addAll(_[], _...)"), |call| {
            Ok((!call.arguments.iter().all(Value::is_null))
                .then(|| alike(call, [elements(call, 0), elements(call, 1)].concat())))
        })
        .method(&typed("_[] subarray(_[], int, int)"), |call| {
            let (start, end) = (call.int(1)?.max(0) as usize, call.int(2)?.max(0) as usize);
            unless_null(call, |items| alike(call, items.into_iter().take(end).skip(start).collect()))
        })
        .method(&typed("_[] remove(_[], int)"), |call| {
            let (mut items, index) = (elements(call, 0), call.int(1)?);
            let place = usize::try_from(index).ok().filter(|place| *place < items.len());
            items.remove(place.ok_or_else(|| out_of_bounds(format!("Index: {index}, Length: {}", items.len())))?);
            Ok(alike(call, items))
        })
        .method(&typed("void reverse(_[])"), |call| {
            call.value(0).as_list().inspect(|array| array.replace(array.reversed().to_vec()));
            Ok(())
        })
}
