//! `Iterable`, the iterators, and `Collection`, whose methods work on anything that has an iterator.

use super::{array_of, unsupported_operation};
use crate::classes::streams::stream_over;
use crate::protocol::{all, collection_text};
use crate::{Builder, Call, Cursor, Error, ListKind, Result, Runtime, Value, equals, items, iterate};

/// The native part of an instance that extends a collection, or else the receiver.
fn own(call: &Call) -> Value {
    call.this.base().filter(|base| matches!(base, Value::List(_) | Value::Set(_))).unwrap_or_else(|| call.this.clone())
}

pub(super) fn iterable(class: Builder) -> Builder {
    class
        .functional("Iterator<T> iterator()")
        .method("void forEach(Consumer<? super T>)", |call| each(call, &iterate(call.runtime, call.this)?))
        .method("Spliterator<T> spliterator()", |call| Ok(stream_over("java.util.Spliterator", call.this.clone())))
}

fn each(call: &Call, cursor: &Cursor) -> Result<()> {
    let action = call.function(0)?;
    while let Some(item) = cursor.advance(call.runtime)? {
        action.of(call.runtime, &item)?;
    }
    cursor.check_unchanged()
}

pub(super) fn iterator(class: Builder) -> Builder {
    class
        .interface()
        .requires("boolean hasNext()")
        .requires("E next()")
        .method("void remove()", |_| Err::<(), _>(Error::throws("UnsupportedOperationException", "remove")))
        .method("void forEachRemaining(Consumer<? super E>)", |call| {
            each(call, &Cursor::of_iterator(call.this.clone()))
        })
}

pub(super) fn list_iterator(class: Builder) -> Builder {
    let methods = [
        "boolean hasPrevious()",
        "E previous()",
        "int nextIndex()",
        "int previousIndex()",
        "void set(E)",
        "void add(E)",
    ];
    methods.into_iter().fold(class.interface().extends("Iterator<E>"), Builder::requires)
}

pub(super) fn enumeration(class: Builder) -> Builder {
    class.interface().requires("boolean hasMoreElements()").requires("E nextElement()")
}

pub(super) fn cursor(class: Builder) -> Builder {
    class
        .extends("ListIterator<E>, Enumeration<E>")
        .methods(&["boolean hasNext()", "boolean hasMoreElements()"], |call| {
            call.this_data::<Cursor>()?.has_next(call.runtime)
        })
        .methods(&["E next()", "E nextElement()", "int nextInt()", "long nextLong()", "double nextDouble()"], |call| {
            call.this_data::<Cursor>()?.take_next(call.runtime)
        })
        .method("void remove()", |call| call.this_data::<Cursor>()?.remove(call.runtime))
        .method("boolean hasPrevious()", |call| Ok(call.this_data::<Cursor>()?.position() > 0))
        .method("E previous()", |call| call.this_data::<Cursor>()?.previous())
        .method("int nextIndex()", |call| Ok(call.this_data::<Cursor>()?.position()))
        .method("int previousIndex()", |call| Ok(call.this_data::<Cursor>()?.position() as i32 - 1))
        .method("void set(E)", |call| call.this_data::<Cursor>()?.set(call.owned(0)))
        .method("void add(E)", |call| call.this_data::<Cursor>()?.add(call.owned(0)))
}

pub(super) fn collection(class: Builder) -> Builder {
    class
        .interface()
        .extends("Iterable<E>")
        .method("Iterator<E> iterator()", |call| iterate(call.runtime, &native_part(call)?))
        .method("int size()", |call| size(call.runtime, &native_part(call)?))
        .method("boolean isEmpty()", |call| Ok(size(call.runtime, &own(call))? == 0))
        .method("boolean contains(Object)", |call| match own(call) {
            own @ (Value::List(_) | Value::Set(_)) => contains(call.runtime, &own, call.value(0)),
            own => Ok(!all(items(call.runtime, &own)?, |item| Ok(!call.equals(call.value(0), &item)?))?),
        })
        .method("boolean containsAll(Collection<?>)", |call| {
            all(call.items(0)?, |item| contains(call.runtime, call.this, &item))
        })
        .method("boolean add(E)", |call| match own(call) {
            own @ (Value::List(_) | Value::Set(_)) => add(call.runtime, &own, call.owned(0)),
            _ => Err(unsupported_operation()),
        })
        .method("boolean addAll(Collection<? extends E>)", |call| {
            let own = own(call);
            check_writable(&own)?;
            // A set goes through `add`, which a subclass may override; a list does not.
            let target = if matches!(own, Value::List(_)) { &own } else { call.this };
            call.items(0)?.into_iter().try_fold(false, |changed, item| Ok(add(call.runtime, target, item)? || changed))
        })
        .method("boolean remove(Object)", remove)
        .method("boolean removeAll(Collection<?>)", remove_all)
        .method("boolean retainAll(Collection<?>)", |call| {
            let kept = call.non_null(0)?;
            retain(call.runtime, &own(call), &|item| contains(call.runtime, kept, item))
        })
        .method("boolean removeIf(Predicate<? super E>)", |call| {
            let unwanted = call.function(0)?;
            retain(call.runtime, &own(call), &|item| Ok(!unwanted.test(call.runtime, item)?))
        })
        .method("void clear()", |call| match own(call) {
            Value::List(list) => list.edit(0..list.len(), Vec::new()),
            Value::Set(set) => set.backing().clear(call.runtime),
            own => retain(call.runtime, &own, &|_| Ok(false)).map(drop),
        })
        .methods(&["Stream<E> stream()", "Stream<E> parallelStream()"], |call| {
            Ok(stream_over("java.util.stream.Stream", own(call)))
        })
        .methods(&["Object[] toArray()", "T[] toArray(T[])", "T[] toArray(IntFunction<T[]>)"], |call| {
            array_of(call, items(call.runtime, &own(call))?)
        })
}

pub(super) fn abstract_collection(class: Builder) -> Builder {
    class
        .extends("Collection<E>")
        .method("new()", |_| Ok(()))
        .method("String toString()", |call| collection_text(call.runtime, call.this))
}

/// For the methods that any other collection must implement by itself.
fn native_part(call: &Call) -> Result<Value> {
    match own(call) {
        own @ (Value::List(_) | Value::Set(_)) => Ok(own),
        _ => Err(Error::missing_method(&call.this.class_name(), &call.method.name, call.arguments)),
    }
}

fn check_writable(collection: &Value) -> Result<()> {
    match collection {
        Value::List(list) => list.check_writable(),
        Value::Set(set) => set.backing().check_writable(),
        _ => Ok(()),
    }
}

pub(in crate::classes) fn size(runtime: &dyn Runtime, collection: &Value) -> Result<usize> {
    match collection.non_null()? {
        Value::List(list) => list.check_fresh().map(|()| list.len()),
        Value::Set(set) => set.backing().size(runtime),
        Value::Map(map) => map.size(runtime),
        _ => Ok(runtime.call(collection, "size", &[])?.as_i64().unwrap_or(0) as usize),
    }
}

pub(in crate::classes) fn contains(runtime: &dyn Runtime, collection: &Value, wanted: &Value) -> Result<bool> {
    match collection.non_null()? {
        Value::List(list) => Ok(super::list::position(runtime, list, wanted)?.is_some()),
        Value::Set(set) => set.has(runtime, wanted),
        _ => Ok(runtime.call(collection, "contains", std::slice::from_ref(wanted))?.is_truthy()),
    }
}

pub(in crate::classes) fn add(runtime: &dyn Runtime, collection: &Value, item: Value) -> Result<bool> {
    match collection.non_null()? {
        Value::List(list) => list.add(item).map(|()| true),
        Value::Set(set) => set.add(runtime, item),
        _ => Ok(runtime.call(collection, "add", &[item])?.is_truthy()),
    }
}

pub(super) fn remove(call: &Call) -> Result<bool> {
    let own = own(call);
    check_writable(&own)?;
    if let Value::Set(set) = &own {
        return set.take(call.runtime, call.value(0));
    }
    let cursor = iterate(call.runtime, &own)?;
    while let Some(item) = cursor.advance(call.runtime)? {
        if equals(call.runtime, call.value(0), &item)? {
            return match &own {
                Value::List(list) => list.edit(cursor.position() - 1..cursor.position(), Vec::new()).map(|()| true),
                _ => cursor.remove(call.runtime).map(|()| true),
            };
        }
    }
    Ok(false)
}

/// A set walks the smaller of the two, so its own idea of equality counts only if it is the larger.
fn remove_all(call: &Call) -> Result<bool> {
    let unwanted = call.non_null(0)?;
    match own(call) {
        Value::Set(set) if set.len() > size(call.runtime, unwanted)? => {
            set.backing().check_writable()?;
            call.items(0)?.iter().try_fold(false, |changed, item| Ok(set.take(call.runtime, item)? || changed))
        }
        own => retain(call.runtime, &own, &|item| Ok(!contains(call.runtime, unwanted, item)?)),
    }
}

/// Removes what `keeps` refuses, and says whether there was any.
pub(in crate::classes) fn retain(
    runtime: &dyn Runtime,
    collection: &Value,
    keeps: &dyn Fn(&Value) -> Result<bool>,
) -> Result<bool> {
    check_writable(collection)?;
    let cursor = iterate(runtime, collection)?;
    let (mut kept, mut changed) = (Vec::new(), false);
    while let Some(item) = cursor.advance(runtime)? {
        if keeps(&item)? {
            kept.push(item);
            continue;
        }
        changed = true;
        if !matches!(collection, Value::List(list) if list.kind() != ListKind::Linked) {
            cursor.remove(runtime)?;
        }
    }
    if let Value::List(list) = collection
        && changed
    {
        cursor.check_unchanged()?;
        list.edit(0..list.len(), kept)?;
    }
    Ok(changed)
}
