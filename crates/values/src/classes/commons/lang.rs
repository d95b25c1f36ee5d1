//! Tuples, mutable holders and `ExceptionUtils`.

use std::rc::Rc;

use crate::classes::collections::{parts, unsupported_operation};
use crate::classes::concurrent::{add, held, hold, holder};
use crate::classes::guava::causes;
use crate::protocol::all_equal;
use crate::{Builder, Call, List, Primitive, Result, Throwable, Value, compare_with, hash_code, to_string};

fn this(call: &Call) -> Result<Rc<List>> {
    call.this_data()
}

/// The parts of a tuple, with their type variables.
fn part_names(class: &Builder) -> &'static [(&'static str, &'static str)] {
    if class.name().ends_with("Pair") {
        &[("Left", "L"), ("Right", "R")]
    } else {
        &[("Left", "L"), ("Middle", "M"), ("Right", "R")]
    }
}

fn variables(class: &Builder) -> String {
    part_names(class).iter().map(|(_, variable)| *variable).collect::<Vec<_>>().join(", ")
}

fn created(class: &'static str, parts: &[Value]) -> Result<Value> {
    Ok(Value::native(class, parts.iter().cloned().collect::<List>()))
}

fn abstract_tuple<'a>(mut class: Builder<'a>, immutable: &'static str) -> Builder<'a> {
    let variables = variables(&class);
    let own = format!("{}<{variables}>", class.name());
    for (index, (name, variable)) in part_names(&class).iter().enumerate() {
        class = class.closure(&format!("{variable} get{name}()"), move |call| Ok(this(call)?.get(index).into()));
    }
    class
        .extends(&format!("Comparable<{own}>, Serializable"))
        .closure(&format!("static {own} of({variables})"), move |call| created(immutable, call.arguments))
        .method("int hashCode()", |call| {
            this(call)?.to_vec().iter().try_fold(0, |hash, part| Ok(hash ^ hash_code(call.runtime, part)?))
        })
        .method("String toString()", |call| {
            Ok(format!(
                "({})",
                this(call)?
                    .to_vec()
                    .iter()
                    .map(|part| to_string(call.runtime, part))
                    .collect::<Result<Vec<_>>>()?
                    .join(",")
            ))
        })
        .method(&format!("int compareTo({own})"), |call| {
            let (own, other) = (this(call)?.to_vec(), call.data::<List>(0)?.to_vec());
            let mut orders = own.iter().zip(&other).map(|(own, other)| match (own.is_null(), other.is_null()) {
                (false, false) => compare_with(call.runtime, &Value::Null, own, other),
                (own, other) => Ok(i32::from(other) - i32::from(own)),
            });
            orders.find(|order| !matches!(order, Ok(0))).unwrap_or(Ok(0))
        })
}

pub(super) fn pair(class: Builder) -> Builder {
    abstract_tuple(class.extends("Map.Entry<L, R>"), "org.apache.commons.lang3.tuple.ImmutablePair")
        .method("L getKey()", |call| Ok(this(call)?.get(0)))
        .method("R getValue()", |call| Ok(this(call)?.get(1)))
        .method("R setValue(R)", |call| match call.this.class_name().ends_with(".MutablePair") {
            true => Ok(this(call)?.set(1, call.owned(0))),
            false => Err(unsupported_operation()),
        })
        .method("boolean equals(Object)", |call| {
            let is_entry = call.runtime.is_instance(call.value(0), "java.util.Map.Entry");
            Ok(is_entry
                && all_equal(
                    call.runtime,
                    &this(call)?.to_vec(),
                    &<[Value; 2]>::from(parts(call.runtime, call.value(0))?),
                )?)
        })
}

pub(super) fn triple(class: Builder) -> Builder {
    abstract_tuple(class, "org.apache.commons.lang3.tuple.ImmutableTriple").method("boolean equals(Object)", |call| {
        Ok(call.runtime.is_instance(call.value(0), call.owner())
            && all_equal(call.runtime, &this(call)?.to_vec(), &call.data::<List>(0)?.to_vec())?)
    })
}

pub(super) fn tuple<'a>(class: Builder<'a>, parent: &str) -> Builder<'a> {
    let (name, variables) = (class.name(), variables(&class));
    class
        .extends(parent)
        .methods(&[&format!("new({variables})"), &format!("static {name}<{variables}> of({variables})")], |call| {
            created(call.owner(), call.arguments)
        })
}

pub(super) fn mutable_tuple<'a>(mut class: Builder<'a>, parent: &str) -> Builder<'a> {
    let names = part_names(&class);
    for (index, (name, variable)) in names.iter().enumerate() {
        class = class.closure(&format!("void set{name}({variable})"), move |call| {
            Ok(this(call)?.set(index, call.owned(0)).map(drop).into())
        });
    }
    tuple(class, parent).closure("new()", move |call| created(call.owner(), &vec![Value::Null; names.len()]))
}

pub(super) fn mutable<'a>(class: Builder<'a>, item: &'static str, boxed: &str) -> Builder<'a> {
    class
        .closure("new()", move |call| Ok(holder(call, Value::initial(item))))
        .method(&format!("new({item})"), |call| Ok(holder(call, call.owned(0))))
        .method(&format!("{boxed} getValue()"), held)
        .method(&format!("void setValue({item})"), |call| hold(call, call.owned(0)).map(drop))
        .method("String toString()", |call| to_string(call.runtime, &held(call)?))
        .method("int hashCode()", |call| hash_code(call.runtime, &held(call)?))
        .method("boolean equals(Object)", |call| {
            Ok(call.value(0).class_name() == call.this.class_name()
                && call.equals(&held(call)?, &call.runtime.call(call.value(0), "getValue", &[])?)?)
        })
}

pub(super) fn mutable_boolean(class: Builder) -> Builder {
    mutable(class, "boolean", "java.lang.Boolean")
        .methods(&["boolean booleanValue()", "boolean isTrue()"], held)
        .method("boolean isFalse()", |call| Ok(!held(call)?.is_truthy()))
        .methods(&["void setTrue()", "void setFalse()"], |call| hold(call, call.is_named("setTrue").into()).map(drop))
}

pub(super) fn mutable_number<'a>(class: Builder<'a>, item: &'static str, boxed: &str) -> Builder<'a> {
    let typed = |signature: &str| signature.replace('_', item);
    mutable(class.extends("java.lang.Number"), item, boxed)
        .methods(&["void increment()", &typed("_ incrementAndGet()"), &typed("_ getAndIncrement()")], |call| {
            add(call, 1)
        })
        .methods(&["void decrement()", &typed("_ decrementAndGet()"), &typed("_ getAndDecrement()")], |call| {
            add(call, -1)
        })
        .methods(&[&typed("void add(_)"), &typed("_ addAndGet(_)"), &typed("_ getAndAdd(_)")], |call| {
            add(call, call.long(0)?)
        })
        .method(&typed("void subtract(_)"), |call| add(call, call.long(0)?.wrapping_neg()))
        .methods(&["int intValue()", "long longValue()", "double doubleValue()"], |call| {
            Ok(held(call)?.to_primitive(Primitive::named(&call.method.returns.erased()).unwrap_or(Primitive::Long)))
        })
}

fn summary(call: &Call, exception: Option<&Value>) -> Result<String> {
    let Some(exception) = exception else { return Ok(String::new()) };
    let name = exception.class_name();
    let message = call.runtime.call(exception, "getMessage", &[])?;
    Ok(format!("{}: {}", crate::value::short_name(&name), message.as_str().unwrap_or_default()))
}

pub(super) fn exception_utils(class: Builder) -> Builder {
    class
        .method("static String getStackTrace(Throwable)", |call| Throwable::trace(call.runtime, call.value(0)))
        .method("static Throwable getRootCause(Throwable)", |call| Ok(causes(call)?.pop()))
        .method("static List<Throwable> getThrowableList(Throwable)", |call| causes(call).map(Value::list))
        .method("static int getThrowableCount(Throwable)", |call| Ok(causes(call)?.len()))
        .method("static String getMessage(Throwable)", |call| summary(call, causes(call)?.first()))
        .method("static String getRootCauseMessage(Throwable)", |call| summary(call, causes(call)?.last()))
        .method("static int indexOfType(Throwable, java.lang.Class<? extends Throwable>)", |call| {
            let class = call.class(1)?;
            Ok(causes(call)?
                .iter()
                .position(|cause| call.runtime.is_instance(cause, class.name()))
                .map_or(-1, |index| index as i32))
        })
}
