//! Walking anything that can be walked, as its Java iterator would.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::{Entry, Error, List, ListKind, Map, MapKind, Result, Runtime, Set, Value, budget};

type Produce = dyn Fn(&dyn Runtime) -> Result<Option<Value>>;

pub struct Cursor {
    source: Source,
    next: Cell<usize>,
    /// The position of the item given last, until it is removed.
    last: Cell<Option<usize>>,
    /// The source's count of changes, as far as this cursor knows.
    changes: Cell<u32>,
}

enum Source {
    List(List),
    /// Without a set, the map's values.
    Map(Map, Vec<Rc<Entry>>, Option<Set>),
    Iterator(Value),
    /// With the answer that `hasNext` looked ahead to.
    Lazy(Box<Produce>, RefCell<Option<Option<Value>>>),
}

/// For a `for` loop over an array or an `Iterable`.
pub fn iterate(runtime: &dyn Runtime, iterable: &Value) -> Result<Cursor> {
    match iterable.non_null()? {
        Value::List(list) => Cursor::of_list(list, 0),
        Value::Set(set) => Cursor::of_map(runtime, set.backing(), Some(set)),
        _ => Ok(Cursor::of_iterator(runtime.call(iterable, "iterator", &[])?)),
    }
}

/// The items of an array or an `Iterable`.
pub fn items(runtime: &dyn Runtime, iterable: &Value) -> Result<Vec<Value>> {
    match iterable {
        Value::List(list) => list.check_fresh().map(|()| list.to_vec()),
        Value::Set(set) => set.members(runtime),
        _ => iterate(runtime, iterable)?.rest(runtime),
    }
}

impl Cursor {
    fn new(source: Source, next: usize, changes: u32) -> Self {
        Self { source, next: Cell::new(next), last: Cell::new(None), changes: Cell::new(changes) }
    }

    pub(crate) fn of_list(list: &List, start: usize) -> Result<Self> {
        list.check_fresh()?;
        let list = match list.kind() {
            ListKind::CopyOnWrite => List::new(ListKind::Unmodifiable, list.to_vec()),
            _ => list.clone(),
        };
        let changes = list.changes();
        Ok(Self::new(Source::List(list), start, changes))
    }

    pub(crate) fn of_map(runtime: &dyn Runtime, map: &Map, set: Option<&Set>) -> Result<Self> {
        Ok(Self::new(Source::Map(map.clone(), map.walk(runtime)?, set.cloned()), 0, map.changes()))
    }

    /// Over a Java `Iterator`.
    pub fn of_iterator(iterator: Value) -> Self {
        Self::new(Source::Iterator(iterator), 0, 0)
    }

    pub fn of_items(items: Vec<Value>) -> Self {
        Self::new(Source::List(List::new(ListKind::Unmodifiable, items)), 0, 0)
    }

    /// `produce` gives `None` at the end.
    pub fn lazy(produce: impl Fn(&dyn Runtime) -> Result<Option<Value>> + 'static) -> Self {
        Self::new(Source::Lazy(Box::new(produce), RefCell::new(None)), 0, 0)
    }

    /// The next item, or `None` at the end.
    pub fn advance(&self, runtime: &dyn Runtime) -> Result<Option<Value>> {
        budget::step()?;
        if self.has_next(runtime)? { self.take_next(runtime).map(Some) } else { Ok(None) }
    }

    pub fn rest(&self, runtime: &dyn Runtime) -> Result<Vec<Value>> {
        let items = std::iter::from_fn(|| self.advance(runtime).transpose());
        items.inspect(|_| budget::allocate(size_of::<Value>())).collect()
    }

    pub fn has_next(&self, runtime: &dyn Runtime) -> Result<bool> {
        Ok(match &self.source {
            Source::List(list) if list.kind() == ListKind::Linked => self.next.get() < list.len(),
            Source::List(list) => self.next.get() != list.len(),
            Source::Map(map, entries, _) => {
                // A concurrent map's iterator passes over what has been removed since.
                while map.kind() == MapKind::Concurrent
                    && map.changes() != self.changes.get()
                    && let Some(entry) = entries.get(self.next.get())
                    && map.find(runtime, &entry.key)?.is_none()
                {
                    self.next.set(self.next.get() + 1);
                }
                self.next.get() < entries.len()
            }
            Source::Iterator(iterator) => match iterator.data::<Self>() {
                Some(inner) => budget::deeper(|| inner.has_next(runtime))?,
                None => runtime.call(iterator, "hasNext", &[])?.is_truthy(),
            },
            Source::Lazy(produce, ahead) => {
                if ahead.borrow().is_none() {
                    ahead.replace(Some(budget::deeper(|| produce(runtime))?));
                }
                matches!(*ahead.borrow(), Some(Some(_)))
            }
        })
    }

    /// `next()`.
    pub fn take_next(&self, runtime: &dyn Runtime) -> Result<Value> {
        self.check_unchanged()?;
        let index = self.next.get();
        let item = match &self.source {
            Source::List(list) => list.get(index),
            Source::Map(_, entries, Some(set)) => entries.get(index).map(|entry| set.show(entry.clone())),
            Source::Map(_, entries, None) => entries.get(index).map(|entry| entry.value()),
            Source::Iterator(iterator) => match iterator.data::<Self>() {
                Some(inner) => Some(budget::deeper(|| inner.take_next(runtime))?),
                None => Some(runtime.call(iterator, "next", &[])?),
            },
            Source::Lazy(_, ahead) => self.has_next(runtime)?.then(|| ahead.take()).flatten().flatten(),
        };
        let item = item.ok_or_else(|| Error::bare("NoSuchElementException"))?;
        self.next.set(index + 1);
        self.last.set(Some(index));
        Ok(item)
    }

    pub fn remove(&self, runtime: &dyn Runtime) -> Result<()> {
        match &self.source {
            Source::List(list) => {
                list.check_writable()?;
                let last = self.last_position()?;
                list.edit(last..last + 1, Vec::new())?;
                self.next.set(last);
                self.changes.set(list.changes());
            }
            Source::Map(map, entries, _) => {
                map.check_writable()?;
                map.unlink(&entries[self.last_position()?])?;
                if map.kind() != MapKind::Concurrent {
                    self.changes.set(map.changes());
                }
            }
            Source::Iterator(iterator) => drop(runtime.call(iterator, "remove", &[])?),
            Source::Lazy(..) => return Err(Error::throws("UnsupportedOperationException", "remove")),
        }
        self.last.set(None);
        Ok(())
    }

    pub(crate) fn position(&self) -> usize {
        self.next.get()
    }

    pub(crate) fn previous(&self) -> Result<Value> {
        self.check_unchanged()?;
        let index = self.next.get().wrapping_sub(1);
        let item = self.list()?.get(index).ok_or_else(|| Error::bare("NoSuchElementException"))?;
        self.next.set(index);
        self.last.set(Some(index));
        Ok(item)
    }

    pub(crate) fn set(&self, item: Value) -> Result<()> {
        self.list()?.check_writable()?;
        self.list()?.set(self.last_position()?, item);
        Ok(())
    }

    pub(crate) fn add(&self, item: Value) -> Result<()> {
        self.check_unchanged()?;
        let (list, index) = (self.list()?, self.next.get());
        list.edit(index..index, vec![item])?;
        self.next.set(index + 1);
        self.last.set(None);
        self.changes.set(list.changes());
        Ok(())
    }

    fn list(&self) -> Result<&List> {
        if let Source::List(list) = &self.source { Ok(list) } else { Err(Error::bare("UnsupportedOperationException")) }
    }

    fn last_position(&self) -> Result<usize> {
        let last = self.last.get().ok_or_else(|| Error::bare("IllegalStateException"))?;
        self.check_unchanged().map(|()| last)
    }

    pub(crate) fn check_unchanged(&self) -> Result<()> {
        let changes = match &self.source {
            Source::List(list) if !matches!(list.kind(), ListKind::Array | ListKind::Fixed) => list.changes(),
            Source::Map(map, ..) if map.kind() != MapKind::Concurrent => map.changes(),
            _ => return Ok(()),
        };
        if changes == self.changes.get() { Ok(()) } else { Err(Error::bare("ConcurrentModificationException")) }
    }
}

/// An `Iterator`.
impl From<Cursor> for Value {
    fn from(cursor: Cursor) -> Self {
        Self::native("java.util.AbstractList.Itr", cursor)
    }
}
