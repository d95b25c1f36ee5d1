//! Lists, sets and maps. No method hands out a borrow, so a closure may change a collection while another walks it.

use std::cell::RefCell;
use std::fmt;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Shared, Value};
use crate::budget;

const SLOT: usize = size_of::<Value>();

#[derive(Clone)]
pub struct List {
    items: Shared<RefCell<Vec<Value>>>,
    pub(crate) kind: ListKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListKind {
    Growable,
    /// What `split` and `values()` give: it has a `length`, and reading past it throws.
    Array,
    Immutable,
}

impl List {
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<Value> {
        self.items.borrow().get(index).cloned()
    }

    pub fn push(&self, item: Value) {
        budget::allocate(SLOT);
        self.items.borrow_mut().push(item);
    }

    pub fn to_vec(&self) -> Vec<Value> {
        budget::work(self.len());
        self.items.borrow().clone()
    }

    pub fn replace(&self, items: Vec<Value>) {
        budget::allocate(items.len().saturating_sub(self.len()) * SLOT);
        self.items.replace(items);
    }

    pub(crate) fn set(&self, index: usize, item: Value) -> Option<Value> {
        self.items.borrow_mut().get_mut(index).map(|slot| std::mem::replace(slot, item))
    }

    pub(crate) fn with_kind(self, kind: ListKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.items.is(&other.items)
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        budget::allocate((items.len() + 1) * SLOT);
        Self { items: Shared::new(RefCell::new(items)), kind: ListKind::Growable }
    }
}

/// Iterates in the order of insertion.
#[derive(Clone)]
pub struct Set(Shared<RefCell<IndexSet<Value, FxBuildHasher>>>);

impl Set {
    pub fn len(&self) -> usize {
        self.0.try_borrow().map_or(0, |items| items.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn contains(&self, item: &Value) -> bool {
        self.0.borrow().contains(item)
    }

    /// Whether it was new.
    pub fn insert(&self, item: Value) -> bool {
        budget::allocate(SLOT);
        self.0.borrow_mut().insert(item)
    }

    /// Empty while the set is being changed, which only a set that holds itself can observe.
    pub fn to_vec(&self) -> Vec<Value> {
        budget::work(self.len());
        self.0.try_borrow().map(|items| items.iter().cloned().collect()).unwrap_or_default()
    }

    pub(crate) fn replace(&self, items: Vec<Value>) {
        budget::allocate(items.len().saturating_sub(self.len()) * SLOT);
        self.0.replace(items.into_iter().collect());
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

impl FromIterator<Value> for Set {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let items: IndexSet<_, _> = items.into_iter().collect();
        budget::allocate((items.len() + 1) * SLOT);
        Self(Shared::new(RefCell::new(items)))
    }
}

/// Iterates in the order of insertion.
#[derive(Clone)]
pub struct Map(Shared<RefCell<IndexMap<Value, Value, FxBuildHasher>>>);

impl Map {
    pub fn len(&self) -> usize {
        self.0.try_borrow().map_or(0, |entries| entries.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, key: impl Into<Value>) -> Option<Value> {
        self.0.try_borrow().ok()?.get(&key.into()).cloned()
    }

    /// Gives the value that the key had.
    pub fn insert(&self, key: impl Into<Value>, value: Value) -> Option<Value> {
        let earlier = self.0.borrow_mut().insert(key.into(), value);
        if earlier.is_none() {
            budget::allocate(2 * SLOT);
        }
        earlier
    }

    pub fn remove(&self, key: impl Into<Value>) -> Option<Value> {
        budget::work(self.len());
        self.0.borrow_mut().shift_remove(&key.into())
    }

    /// Empty while the map is being changed, which only a map that is its own key can observe.
    pub fn entries(&self) -> Vec<(Value, Value)> {
        budget::work(self.len());
        let Ok(entries) = self.0.try_borrow() else { return Vec::new() };
        entries.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
    }

    pub fn replace(&self, entries: Vec<(Value, Value)>) {
        self.0.replace(entries.into_iter().collect());
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

impl<Key: Into<Value>> FromIterator<(Key, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (Key, Value)>>(entries: I) -> Self {
        let entries: IndexMap<_, _, _> = entries.into_iter().map(|(key, value)| (key.into(), value)).collect();
        budget::allocate((2 * entries.len() + 1) * SLOT);
        Self(Shared::new(RefCell::new(entries)))
    }
}

impl Default for Map {
    fn default() -> Self {
        std::iter::empty::<(Value, Value)>().collect()
    }
}

macro_rules! debug_as_text {
    ($($collection:ident),*) => {
        $(impl fmt::Debug for $collection {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                write!(formatter, "{}", Value::$collection(self.clone()))
            }
        })*
    };
}

debug_as_text!(List, Set, Map);
