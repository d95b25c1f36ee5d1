//! Lists, deques and arrays. No method hands out a borrow, so a closure may change a list while another walks it.
//!
//! The plain methods are for hosts, and ignore whether Java may change the list. Those that give a `Result` are Java's.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use super::{Shared, Value};
use crate::watching::{Watcher, Watchers};
use crate::{Error, Result, budget};

const SLOT: usize = size_of::<Value>();

#[derive(Clone)]
pub struct List(Shared<View>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Growable,
    Linked,
    Deque,
    Vector,
    Stack,
    CopyOnWrite,
    Array,
    /// `Arrays.asList`: items can be replaced, but not added or removed.
    Fixed,
    /// A view that cannot be changed.
    Unmodifiable,
    /// `Collections.emptyList` and the like, which allow whatever changes nothing.
    Constant,
    /// `List.of`, which also refuses to look for null.
    Immutable,
    /// Guava's `ImmutableList`.
    Guava,
}

struct View {
    store: Rc<Store>,
    kind: ListKind,
    window: Option<Shared<Window>>,
    is_reversed: bool,
}

struct Store {
    items: RefCell<VecDeque<Value>>,
    /// How often its length changed, by which iterators and sublists see that they are stale.
    changes: Cell<u32>,
    /// `int[]`, for an array.
    array_class: Option<Box<str>>,
    watchers: Watchers,
}

/// The part of the store that a sublist shows.
struct Window {
    start: usize,
    length: Cell<usize>,
    changes: Cell<u32>,
    outer: Option<Shared<Window>>,
}

impl List {
    pub fn new(kind: ListKind, items: impl IntoIterator<Item = Value>) -> Self {
        Self::stored(kind, None, items.into_iter().collect())
    }

    pub fn array(element: &str, items: impl IntoIterator<Item = Value>) -> Self {
        Self::stored(ListKind::Array, Some(format!("{element}[]").into()), items.into_iter().collect())
    }

    /// `new element[length]`.
    pub fn blank_array(element: &str, length: i32) -> Result<Self> {
        let count =
            usize::try_from(length).map_err(|_| Error::throws("NegativeArraySizeException", length.to_string()))?;
        budget::afford(count, SLOT)?;
        Ok(Self::array(element, std::iter::repeat_n(Value::initial(element), count)))
    }

    fn stored(kind: ListKind, array_class: Option<Box<str>>, items: VecDeque<Value>) -> Self {
        budget::allocate((items.len() + 1) * SLOT);
        let store = Rc::new(Store {
            items: RefCell::new(items),
            changes: Cell::new(0),
            array_class,
            watchers: Watchers::default(),
        });
        Self(Shared::new(View { store, kind, window: None, is_reversed: false }))
    }

    pub fn kind(&self) -> ListKind {
        self.0.kind
    }

    /// The type of an array's elements; `None` for a list.
    pub fn element(&self) -> Option<&str> {
        self.class_name().strip_suffix("[]")
    }

    pub fn class_name(&self) -> &str {
        match self.kind() {
            ListKind::Growable => "java.util.ArrayList",
            ListKind::Linked => "java.util.LinkedList",
            ListKind::Deque => "java.util.ArrayDeque",
            ListKind::Vector => "java.util.Vector",
            ListKind::Stack => "java.util.Stack",
            ListKind::CopyOnWrite => "java.util.concurrent.CopyOnWriteArrayList",
            ListKind::Array => self.0.store.array_class.as_deref().unwrap_or("java.lang.Object[]"),
            ListKind::Fixed => "java.util.Arrays.ArrayList",
            ListKind::Unmodifiable | ListKind::Constant => "java.util.Collections.UnmodifiableRandomAccessList",
            ListKind::Immutable => "java.util.ImmutableCollections.ListN",
            ListKind::Guava => "com.google.common.collect.ImmutableList",
        }
    }

    /// Another view of the same items.
    pub fn with_kind(&self, kind: ListKind) -> Self {
        self.view(kind, self.0.window.clone(), self.0.is_reversed)
    }

    pub fn reversed(&self) -> Self {
        self.view(self.kind(), self.0.window.clone(), !self.0.is_reversed)
    }

    pub(crate) fn sublist(&self, range: Range<usize>) -> Self {
        let (length, changes) = (Cell::new(range.len()), Cell::new(self.changes()));
        let window = Window { start: self.in_store(range).start, length, changes, outer: self.0.window.clone() };
        self.view(self.kind(), Some(Shared::new(window)), self.0.is_reversed)
    }

    fn view(&self, kind: ListKind, window: Option<Shared<Window>>, is_reversed: bool) -> Self {
        budget::allocate(SLOT);
        Self(Shared::new(View { store: self.0.store.clone(), kind, window, is_reversed }))
    }

    pub fn len(&self) -> usize {
        let stored = self.0.store.items.borrow().len();
        self.0.window.as_ref().map_or(stored, |window| window.length.get().min(stored.saturating_sub(window.start)))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<Value> {
        self.0.store.items.borrow().get(self.slot(index)?).cloned()
    }

    /// Gives the item that was there; `None` past the end.
    pub fn set(&self, index: usize, item: Value) -> Option<Value> {
        let slot = self.slot(index)?;
        self.0.store.watchers.tell(slot);
        self.0.store.items.borrow_mut().get_mut(slot).map(|slot| std::mem::replace(slot, item))
    }

    pub fn push(&self, item: Value) {
        self.splice(self.len()..self.len(), vec![item]);
    }

    pub fn to_vec(&self) -> Vec<Value> {
        budget::work(self.len());
        let mut items: Vec<_> = self.0.store.items.borrow().range(self.in_store(0..self.len())).cloned().collect();
        if self.0.is_reversed {
            items.reverse();
        }
        items
    }

    pub fn replace(&self, items: Vec<Value>) {
        self.splice(0..self.len(), items);
    }

    /// Puts `items` in the place of those in `range`.
    pub fn splice(&self, range: Range<usize>, mut items: Vec<Value>) {
        let (range, added) = (self.in_store(range), items.len());
        self.0.store.watchers.tell(range.start);
        if self.0.is_reversed {
            items.reverse();
        }
        budget::allocate(added.saturating_sub(range.len()) * SLOT);
        let mut stored = self.0.store.items.borrow_mut();
        budget::work(range.start.min(stored.len() - range.end) / 4 + added);
        let _removed: Vec<_> = stored.drain(range.clone()).collect();
        if added == 1 {
            stored.insert(range.start, items.remove(0));
        } else if added > 1 {
            let mut tail = stored.split_off(range.start);
            budget::work(tail.len());
            stored.extend(items);
            stored.append(&mut tail);
        }
        drop(stored);
        self.0.store.changes.set(self.changes().wrapping_add(1));
        for window in std::iter::successors(self.0.window.as_ref(), |window| window.outer.as_ref()) {
            window.length.set((window.length.get() + added).saturating_sub(range.len()));
            window.changes.set(self.changes());
            budget::work(16);
        }
    }

    fn slot(&self, index: usize) -> Option<usize> {
        if self.0.window.is_none() && !self.0.is_reversed {
            return Some(index);
        }
        (index < self.len()).then(|| self.in_store(index..index + 1).start)
    }

    fn in_store(&self, range: Range<usize>) -> Range<usize> {
        let length = self.len();
        let start = self.0.window.as_ref().map_or(0, |window| window.start).min(self.0.store.items.borrow().len());
        let (from, to) = (range.start.min(range.end).min(length), range.end.min(length));
        if self.0.is_reversed { start + length - to..start + length - from } else { start + from..start + to }
    }

    pub(crate) fn watch(&self, watcher: std::rc::Weak<dyn Watcher>) {
        self.0.store.watchers.add(watcher, self.0.window.is_none() && !self.0.is_reversed);
    }

    pub(crate) fn changes(&self) -> u32 {
        self.0.store.changes.get()
    }

    pub(super) fn address(&self) -> usize {
        self.0.address()
    }

    /// `list.get(index)` or `array[index]`.
    pub fn at(&self, index: i32) -> Result<Value> {
        self.check_fresh()?;
        usize::try_from(index).ok().and_then(|index| self.get(index)).ok_or_else(|| self.out_of_bounds(index))
    }

    /// `list.set(index, item)` or `array[index] = item`.
    pub fn set_at(&self, index: i32, item: Value) -> Result<Value> {
        self.check_writable()?;
        if self.kind() == ListKind::Constant {
            return Err(Error::bare("UnsupportedOperationException"));
        }
        usize::try_from(index).ok().and_then(|index| self.set(index, item)).ok_or_else(|| self.out_of_bounds(index))
    }

    /// [`Self::splice`], if Java may.
    pub fn edit(&self, range: Range<usize>, items: Vec<Value>) -> Result<()> {
        self.check_writable()?;
        if matches!(self.kind(), ListKind::Array | ListKind::Fixed | ListKind::Constant) && range.len() != items.len() {
            return Err(Error::bare("UnsupportedOperationException"));
        }
        if self.kind() == ListKind::Deque && items.iter().any(Value::is_null) {
            return Err(Error::bare("NullPointerException"));
        }
        self.splice(range, items);
        budget::step()
    }

    pub fn add(&self, item: Value) -> Result<()> {
        self.edit(self.len()..self.len(), vec![item])
    }

    pub fn check_writable(&self) -> Result<()> {
        match self.kind() {
            ListKind::Unmodifiable | ListKind::Immutable | ListKind::Guava => {
                Err(Error::bare("UnsupportedOperationException"))
            }
            _ => self.check_fresh(),
        }
    }

    /// A sublist is void once its list has changed by other means.
    pub(crate) fn check_fresh(&self) -> Result<()> {
        match &self.0.window {
            Some(window) if window.changes.get() != self.changes() => {
                Err(Error::bare("ConcurrentModificationException"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn out_of_bounds(&self, index: i32) -> Error {
        let length = self.len();
        let usual = format!("Index {index} out of bounds for length {length}");
        match self.kind() {
            ListKind::Constant if length == 0 => Error::throws("IndexOutOfBoundsException", format!("Index: {index}")),
            ListKind::Linked | ListKind::Constant => {
                Error::throws("IndexOutOfBoundsException", format!("Index: {index}, Size: {length}"))
            }
            ListKind::Vector | ListKind::Stack if index >= 0 => {
                Error::throws("ArrayIndexOutOfBoundsException", format!("Array index out of range: {index}"))
            }
            ListKind::Immutable if matches!(length, 1 | 2) => {
                Error::throws("IndexOutOfBoundsException", format!("Index: {index} Size: {length}"))
            }
            ListKind::Array | ListKind::Fixed | ListKind::CopyOnWrite | ListKind::Immutable => {
                Error::throws("ArrayIndexOutOfBoundsException", usual)
            }
            _ => Error::throws("IndexOutOfBoundsException", usual),
        }
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::new(ListKind::Growable, items)
    }
}

impl fmt::Debug for List {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", Value::List(self.clone()))
    }
}
