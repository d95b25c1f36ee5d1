//! Lists, queues and deques.

use std::cell::Cell;

use super::{collection, no_such_element, out_of_bounds, repeated};
use crate::{Builder, Call, Cursor, Error, List, ListKind, Result, Runtime, Value, budget, compare_with, equals, sort};

pub(super) fn sequenced(class: Builder) -> Builder {
    class
        .interface()
        .extends("Collection<E>")
        .method("SequencedCollection<E> reversed()", |call| Ok(call.this_list()?.reversed()))
        .method("void addFirst(E)", |call| call.this_list()?.edit(0..0, vec![call.owned(0)]))
        .method("void addLast(E)", |call| call.this_list()?.add(call.owned(0)))
        .method("E getFirst()", |call| call.this_list()?.get(0).ok_or_else(no_such_element))
        .method("E getLast()", |call| last(&call.this_list()?).ok_or_else(no_such_element))
        .method("E removeFirst()", |call| take_first(&call.this_list()?)?.ok_or_else(no_such_element))
        .method("E removeLast()", |call| take_last(&call.this_list()?)?.ok_or_else(no_such_element))
}

fn last(list: &List) -> Option<Value> {
    list.get(list.len().checked_sub(1)?)
}

fn take(list: &List, index: usize) -> Result<Option<Value>> {
    list.check_writable()?;
    list.get(index).map(|item| list.edit(index..index + 1, Vec::new()).map(|()| item)).transpose()
}

fn take_first(list: &List) -> Result<Option<Value>> {
    take(list, 0)
}

fn take_last(list: &List) -> Result<Option<Value>> {
    take(list, list.len().saturating_sub(1))
}

pub(super) fn list(mut class: Builder) -> Builder {
    for signature in repeated("static List<E> of", "E", 10) {
        class = class.method(&signature, |call| immutable(call.arguments.to_vec()));
    }
    class
        .interface()
        .extends("SequencedCollection<E>")
        .methods(&["static List<E> of(E...)", "static List<E> copyOf(Collection<? extends E>)"], |call| {
            immutable(call.items(0)?)
        })
        .method("E get(int)", |call| call.this_list()?.at(call.int(0)?))
        .method("E set(int, E)", |call| call.this_list()?.set_at(call.int(0)?, call.owned(1)))
        .method("void add(int, E)", |call| insert(call, vec![call.owned(1)]).map(drop))
        .method("boolean addAll(int, Collection<? extends E>)", |call| insert(call, call.items(1)?))
        .method("E remove(int)", |call| {
            let (list, index) = (call.this_list()?, call.int(0)?);
            take(&list, usize::try_from(index).unwrap_or(usize::MAX))?.ok_or_else(|| list.out_of_bounds(index))
        })
        .method("int indexOf(Object)", |call| {
            Ok(position(call.runtime, &call.this_list()?, call.value(0))?.map_or(-1, |index| index as i32))
        })
        .method("int lastIndexOf(Object)", |call| {
            let list = call.this_list()?;
            Ok(position(call.runtime, &list.reversed(), call.value(0))?
                .map_or(-1, |index| (list.len() - 1 - index) as i32))
        })
        .methods(&["ListIterator<E> listIterator()", "ListIterator<E> listIterator(int)"], |call| {
            let list = call.this_list()?;
            Cursor::of_list(&list, if call.has(0) { gap(&list, call.int(0)?)? } else { 0 })
        })
        .method("List<E> subList(int, int)", sublist)
        .method("List<E> reversed()", |call| Ok(call.this_list()?.reversed()))
        .method("void sort(Comparator<? super E>)", |call| sort_list(call.runtime, &call.this_list()?, call.value(0)))
        .method("void replaceAll(UnaryOperator<E>)", |call| {
            let (list, change) = (call.this_list()?, call.function(0)?);
            list.check_writable()?;
            for (index, item) in list.to_vec().iter().enumerate() {
                list.set(index, change.of(call.runtime, item)?);
            }
            Ok(())
        })
}

fn immutable(items: Vec<Value>) -> Result<List> {
    items.iter().try_for_each(|item| item.non_null().map(drop))?;
    Ok(List::new(ListKind::Immutable, items))
}

pub(super) fn position(runtime: &dyn Runtime, list: &List, wanted: &Value) -> Result<Option<usize>> {
    list.check_fresh()?;
    if list.kind() == ListKind::Immutable {
        wanted.non_null()?;
    }
    for (index, item) in (0..).map_while(|index| list.get(index)).enumerate() {
        if equals(runtime, wanted, &item)? {
            budget::work(index);
            return Ok(Some(index));
        }
    }
    budget::work(list.len());
    Ok(None)
}

/// A place between items.
fn gap(list: &List, index: i32) -> Result<usize> {
    let place = usize::try_from(index).ok().filter(|index| *index <= list.len());
    place.ok_or_else(|| out_of_bounds(format!("Index: {index}, Size: {}", list.len())))
}

fn insert(call: &Call, items: Vec<Value>) -> Result<bool> {
    let list = call.this_list()?;
    list.check_writable()?;
    let (index, changes) = (gap(&list, call.int(0)?)?, !items.is_empty());
    list.edit(index..index, items).map(|()| changes)
}

fn sublist(call: &Call) -> Result<List> {
    let (list, from, to) = (call.this_list()?, call.int(0)?, call.int(1)?);
    list.check_fresh()?;
    if from < 0 {
        Err(out_of_bounds(format!("fromIndex = {from}")))
    } else if i64::from(to) > list.len() as i64 {
        Err(out_of_bounds(format!("toIndex = {to}")))
    } else if from > to {
        Err(Error::illegal_argument(format!("fromIndex({from}) > toIndex({to})")))
    } else {
        Ok(list.sublist(from as usize..to as usize))
    }
}

pub(super) fn sort_list(runtime: &dyn Runtime, list: &List, comparator: &Value) -> Result<()> {
    list.check_writable()?;
    if list.len() < 2 {
        return Ok(());
    }
    let sorted = sort(list.to_vec(), &mut |left, right| compare_with(runtime, comparator, left, right))?;
    overwrite(list, sorted)
}

/// Replaces the items one by one, which iterators and sublists do not count as a change.
pub(super) fn overwrite(list: &List, items: Vec<Value>) -> Result<()> {
    items.into_iter().zip(0..).try_for_each(|(item, index)| list.set_at(index, item).map(drop))
}

/// An application's own list has only `get` and `size`.
pub(super) fn abstract_list(class: Builder) -> Builder {
    class.extends("AbstractCollection<E>, List<E>").method("new()", |_| Ok(())).method(
        "Iterator<E> iterator()",
        |call| {
            if let Some(list) = call.this.as_list() {
                return Cursor::of_list(&list, 0);
            }
            let (list, next) = (call.this.clone(), Cell::new(0));
            Ok(Cursor::lazy(move |runtime| {
                let index = next.replace(next.get() + 1);
                (index < collection::size(runtime, &list)?)
                    .then(|| runtime.call(&list, "get", &[index.into()]))
                    .transpose()
            }))
        },
    )
}

pub(super) fn view(class: Builder) -> Builder {
    class.extends("AbstractList<E>, RandomAccess")
}

fn constructors(class: Builder, kind: ListKind) -> Builder {
    class
        .extends("Cloneable, Serializable")
        .closure("new()", move |_| Ok(List::new(kind, []).into()))
        .closure("new(int)", move |call| match call.int(0)? {
            capacity @ ..0 => Err(Error::illegal_argument(format!("Illegal Capacity: {capacity}"))),
            _ => Ok(List::new(kind, []).into()),
        })
        .closure("new(Collection<? extends E>)", move |call| {
            let list = List::new(kind, []);
            list.edit(0..0, call.items(0)?).map(|()| list.into())
        })
        .closure("Object clone()", move |call| Ok(List::new(kind, call.this_list()?.to_vec()).into()))
}

pub(super) fn growable(class: Builder) -> Builder {
    constructors(view(class), ListKind::Growable)
        .methods(&["void ensureCapacity(int)", "void trimToSize()"], |_| Ok(()))
}

pub(super) fn linked(class: Builder) -> Builder {
    constructors(class.extends("AbstractList<E>, Deque<E>"), ListKind::Linked)
}

pub(super) fn copy_on_write(class: Builder) -> Builder {
    constructors(view(class), ListKind::CopyOnWrite).method("boolean addIfAbsent(E)", |call| {
        let list = call.this_list()?;
        let is_absent = position(call.runtime, &list, call.value(0))?.is_none();
        if is_absent { list.add(call.owned(0)).map(|()| true) } else { Ok(false) }
    })
}

pub(super) fn vector(class: Builder) -> Builder {
    constructors(view(class), ListKind::Vector)
        .method("void addElement(E)", |call| call.this_list()?.add(call.owned(0)))
        .method("E elementAt(int)", |call| call.this_list()?.at(call.int(0)?))
        .method("E firstElement()", |call| call.this_list()?.get(0).ok_or_else(no_such_element))
        .method("E lastElement()", |call| last(&call.this_list()?).ok_or_else(no_such_element))
        .method("boolean removeElement(Object)", collection::remove)
        .method("Enumeration<E> elements()", |call| Cursor::of_list(&call.this_list()?, 0))
}

pub(super) fn stack(class: Builder) -> Builder {
    class
        .extends("Vector<E>")
        .method("new()", |_| Ok(List::new(ListKind::Stack, [])))
        .method("E push(E)", |call| call.this_list()?.add(call.owned(0)).map(|()| call.owned(0)))
        .method("E pop()", |call| take_last(&call.this_list()?)?.ok_or_else(|| Error::bare("EmptyStackException")))
        .method("E peek()", |call| last(&call.this_list()?).ok_or_else(|| Error::bare("EmptyStackException")))
        .method("boolean empty()", |call| Ok(call.this_list()?.is_empty()))
        .method("int search(Object)", |call| {
            Ok(position(call.runtime, &call.this_list()?.reversed(), call.value(0))?
                .map_or(-1, |index| index as i32 + 1))
        })
}

pub(super) fn queue(class: Builder) -> Builder {
    class
        .interface()
        .extends("Collection<E>")
        .method("boolean offer(E)", |call| call.this_list()?.add(call.owned(0)).map(|()| true))
        .method("E poll()", |call| take_first(&call.this_list()?))
        .method("E peek()", |call| Ok(call.this_list()?.get(0)))
        .method("E remove()", |call| take_first(&call.this_list()?)?.ok_or_else(no_such_element))
        .method("E element()", |call| call.this_list()?.get(0).ok_or_else(no_such_element))
}

pub(super) fn deque(class: Builder) -> Builder {
    class
        .interface()
        .extends("Queue<E>, SequencedCollection<E>")
        .method("void push(E)", |call| call.this_list()?.edit(0..0, vec![call.owned(0)]))
        .method("E pop()", |call| take_first(&call.this_list()?)?.ok_or_else(no_such_element))
        .method("boolean offerFirst(E)", |call| call.this_list()?.edit(0..0, vec![call.owned(0)]).map(|()| true))
        .method("boolean offerLast(E)", |call| call.this_list()?.add(call.owned(0)).map(|()| true))
        .method("E pollFirst()", |call| take_first(&call.this_list()?))
        .method("E pollLast()", |call| take_last(&call.this_list()?))
        .method("E peekFirst()", |call| Ok(call.this_list()?.get(0)))
        .method("E peekLast()", |call| Ok(last(&call.this_list()?)))
        .method("boolean removeFirstOccurrence(Object)", collection::remove)
        .method("boolean removeLastOccurrence(Object)", |call| {
            let list = call.this_list()?.reversed();
            position(call.runtime, &list, call.value(0))?.map_or(Ok(false), |index| take(&list, index).map(|_| true))
        })
        .method("Iterator<E> descendingIterator()", |call| Cursor::of_list(&call.this_list()?.reversed(), 0))
        .method("Deque<E> reversed()", |call| Ok(call.this_list()?.reversed()))
}

pub(super) fn array_deque(class: Builder) -> Builder {
    constructors(class.extends("AbstractCollection<E>, Deque<E>"), ListKind::Deque)
}
