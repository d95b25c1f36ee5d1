//! `Optional` and its primitive variants, each of which holds a value that is null when it is empty.

use crate::classes::stream_of;
use crate::{Builder, Call, Error, Result, Value, hash_code, to_string};

fn content(call: &Call) -> Result<Option<Value>> {
    Ok(Some(Value::clone(&*call.this_data::<Value>()?)).filter(|value| !value.is_null()))
}

/// The kind of optional that the method returns. Null makes it empty.
pub(in crate::classes) fn maybe(call: &Call, value: impl Into<Value>) -> Value {
    Value::native(call.returned(), value.into())
}

/// The same, but what is there must not be null.
pub(in crate::classes) fn present(call: &Call, value: Option<Value>) -> Result<Value> {
    value.as_ref().map(Value::non_null).transpose()?;
    Ok(maybe(call, value))
}

fn get(call: &Call) -> Result<Value> {
    content(call)?.ok_or_else(|| Error::throws("NoSuchElementException", "No value present"))
}

/// `item` is the type held, and `family` what the names of its functional interfaces start with.
fn common<'a>(class: Builder<'a>, item: &str, family: &str) -> Builder<'a> {
    let arguments = if family.is_empty() { "<T>" } else { "" };
    let own = format!("Optional{family}{arguments}");
    let consumer = format!("{family}Consumer{arguments}");
    class
        .method(&format!("static {own} empty()"), |call| present(call, None))
        .method(&format!("static {own} of({item})"), |call| present(call, Some(call.owned(0))))
        .method("boolean isPresent()", |call| Ok(content(call)?.is_some()))
        .method("boolean isEmpty()", |call| Ok(content(call)?.is_none()))
        .methods(
            &[&format!("void ifPresent({consumer})"), &format!("void ifPresentOrElse({consumer}, Runnable)")],
            |call| match content(call)? {
                Some(value) => call.apply(0, &[value]).map(drop),
                None if call.has(1) => call.apply(1, &[]).map(drop),
                None => Ok(()),
            },
        )
        .method(&format!("{item} orElse({item})"), |call| Ok(content(call)?.unwrap_or_else(|| call.owned(0))))
        .method(&format!("{item} orElseGet({family}Supplier{arguments})"), |call| {
            content(call)?.map_or_else(|| call.apply(0, &[]), Ok)
        })
        .method(&format!("{item} orElseThrow()"), get)
        .method(&format!("{item} orElseThrow(Supplier<? extends X>)"), |call| match content(call)? {
            Some(value) => Ok(value),
            None => Err(Error::throw(call.apply(0, &[])?.non_null()?.clone())),
        })
        .method(&format!("{family}Stream{arguments} stream()"), |call| {
            Ok(stream_of(call.returned(), content(call)?.into_iter().collect()))
        })
        .method("boolean equals(Object)", |call| match call.value(0).data::<Value>() {
            Some(other) if call.value(0).class_name() == call.this.class_name() => {
                call.equals(&content(call)?.into(), &other)
            }
            _ => Ok(false),
        })
        .method("int hashCode()", |call| hash_code(call.runtime, &content(call)?.into()))
        .method("String toString()", |call| match content(call)? {
            Some(value) => Ok(format!("{}[{}]", call.this.type_name(), to_string(call.runtime, &value)?)),
            None => Ok(format!("{}.empty", call.this.type_name())),
        })
}

pub(super) fn primitive<'a>(class: Builder<'a>, family: &str) -> Builder<'a> {
    let item = family.to_lowercase();
    common(class, &item, family).method(&format!("{item} getAs{family}()"), get)
}

pub(super) fn optional(class: Builder) -> Builder {
    common(class, "T", "")
        .method("static Optional<T> ofNullable(T)", |call| Ok(Value::optional(call.owned(0))))
        .method("T get()", get)
        .method("Optional<T> filter(Predicate<? super T>)", |call| match content(call)? {
            Some(value) if !call.test(0, std::slice::from_ref(&value))? => present(call, None),
            _ => Ok(call.this.clone()),
        })
        .method("Optional<U> map(Function<? super T, ? extends U>)", |call| {
            Ok(Value::optional(content(call)?.map(|value| call.apply(0, &[value])).transpose()?))
        })
        .method("Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>>)", |call| {
            match content(call)? {
                Some(value) => call.apply(0, &[value])?.non_null().cloned(),
                None => Ok(call.this.clone()),
            }
        })
        .method("Optional<T> or(Supplier<? extends Optional<? extends T>>)", |call| match content(call)? {
            Some(_) => Ok(call.this.clone()),
            None => call.apply(0, &[])?.non_null().cloned(),
        })
}
