//! Maps, and their views. No method hands out a borrow, so a closure may change a map while another walks it.
//!
//! The methods without a runtime are for hosts: they know only native keys and entities, and ignore whether Java may
//! change the map. The others are Java's.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use super::table::Table;
use super::{Entry, MapKind, Placement, Shared, Value};
use crate::{Error, Plain, Result, Runtime};

#[derive(Clone)]
pub struct Map(Shared<View>);

#[derive(Clone)]
struct View {
    table: Rc<Table>,
    class: &'static str,
    access: Access,
    /// The lowest and the highest keys that a sorted map shows.
    bounds: Option<Rc<[Option<Bound>; 2]>>,
    is_reversed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Open,
    /// `Collections.emptyMap` and the like, which allow whatever changes nothing.
    Constant,
    Unmodifiable,
    /// `Map.of`, which also refuses to look for null.
    Immutable,
}

#[derive(Clone)]
pub(crate) struct Bound {
    pub key: Value,
    pub is_inclusive: bool,
}

impl Map {
    pub fn new(kind: MapKind) -> Self {
        Self::with_table(Table::new(kind, Value::Null))
    }

    /// A `TreeMap`. A null comparator gives the natural order.
    pub fn sorted(comparator: Value) -> Self {
        Self::with_table(Table::new(MapKind::Sorted, comparator))
    }

    fn with_table(table: Table) -> Self {
        let class = match table.kind {
            MapKind::Hash => "java.util.HashMap",
            MapKind::Linked | MapKind::Accessed => "java.util.LinkedHashMap",
            MapKind::Concurrent => "java.util.concurrent.ConcurrentHashMap",
            MapKind::Identity => "java.util.IdentityHashMap",
            MapKind::Sorted => "java.util.TreeMap",
        };
        Self(Shared::new(View { table: Rc::new(table), class, access: Access::Open, bounds: None, is_reversed: false }))
    }

    pub fn kind(&self) -> MapKind {
        self.0.table.kind
    }

    pub fn class_name(&self) -> &'static str {
        self.0.class
    }

    pub fn len(&self) -> usize {
        self.size(&Plain).unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, key: impl Into<Value>) -> Option<Value> {
        Some(self.find(&Plain, &key.into()).ok()??.value())
    }

    /// Gives the value that the key had.
    pub fn insert(&self, key: impl Into<Value>, value: Value) -> Option<Value> {
        self.store(&Plain, key.into(), value, Placement::Last).ok()?
    }

    pub fn remove(&self, key: impl Into<Value>) -> Option<Value> {
        let entry = self.find(&Plain, &key.into()).ok()??;
        self.0.table.remove(&entry);
        Some(entry.value())
    }

    pub fn entries(&self) -> Vec<(Value, Value)> {
        self.pairs(&Plain).unwrap_or_default()
    }

    pub fn replace(&self, entries: Vec<(Value, Value)>) {
        self.0.table.clear();
        for (key, value) in entries {
            self.insert(key, value);
        }
    }

    pub fn size(&self, runtime: &dyn Runtime) -> Result<usize> {
        if self.0.bounds.is_none() { Ok(self.0.table.len()) } else { Ok(self.range(runtime)?.len()) }
    }

    pub fn pairs(&self, runtime: &dyn Runtime) -> Result<Vec<(Value, Value)>> {
        Ok(self.walk(runtime)?.iter().map(|entry| (entry.key.clone(), entry.value())).collect())
    }

    /// The entry, without counting as an access.
    pub fn find(&self, runtime: &dyn Runtime, key: &Value) -> Result<Option<Rc<Entry>>> {
        if self.kind() == MapKind::Concurrent || self.0.access == Access::Immutable {
            key.non_null()?;
        }
        let is_hidden =
            (key.is_null() && self.0.class.starts_with("java.util.Enum")) || !self.is_in_bounds(runtime, key)?;
        Ok(if is_hidden { None } else { self.0.table.find(runtime, key)?.ok() })
    }

    /// `get`.
    pub fn lookup(&self, runtime: &dyn Runtime, key: &Value) -> Result<Option<Value>> {
        Ok(self.find(runtime, key)?.inspect(|entry| self.touch(entry)).map(|entry| entry.value()))
    }

    /// Gives the value that the key had.
    pub fn put(&self, runtime: &dyn Runtime, key: Value, value: Value) -> Result<Option<Value>> {
        self.place(runtime, key, value, Placement::Last)
    }

    pub fn put_all(&self, runtime: &dyn Runtime, entries: Vec<(Value, Value)>) -> Result<()> {
        self.check_writable()?;
        self.0.table.reserve(entries.len());
        entries.into_iter().try_for_each(|(key, value)| self.put(runtime, key, value).map(drop))
    }

    /// `remove`.
    pub fn take(&self, runtime: &dyn Runtime, key: &Value) -> Result<Option<Value>> {
        self.check_writable()?;
        self.find(runtime, key)?.map(|entry| self.unlink(&entry).map(|()| entry.value())).transpose()
    }

    pub fn clear(&self, runtime: &dyn Runtime) -> Result<()> {
        if self.is_empty() { self.check_writable() } else { self.check_open() }?;
        match self.0.bounds {
            None => self.0.table.clear(),
            Some(_) => self.walk(runtime)?.iter().for_each(|entry| self.0.table.remove(entry)),
        }
        Ok(())
    }

    /// Whether a method that may change the map can be called at all.
    pub fn check_writable(&self) -> Result<()> {
        if self.0.access == Access::Constant { Ok(()) } else { self.check_open() }
    }

    fn check_open(&self) -> Result<()> {
        if self.0.access == Access::Open { Ok(()) } else { Err(Error::bare("UnsupportedOperationException")) }
    }

    pub(crate) fn place(
        &self,
        runtime: &dyn Runtime,
        key: Value,
        value: Value,
        at: Placement,
    ) -> Result<Option<Value>> {
        self.check_open()?;
        if self.kind() == MapKind::Concurrent {
            key.non_null().and(value.non_null())?;
        }
        if !self.is_in_bounds(runtime, &key)? {
            return Err(Error::illegal_argument("key out of range"));
        }
        self.store(runtime, key, value, at)
    }

    fn store(&self, runtime: &dyn Runtime, key: Value, value: Value, at: Placement) -> Result<Option<Value>> {
        let table = &self.0.table;
        if table.kind == MapKind::Sorted && table.len() == 0 {
            // Even the first key must be comparable.
            crate::compare_with(runtime, &table.comparator, &key, &key)?;
        }
        match table.find(runtime, &key)? {
            Ok(entry) => {
                self.touch(&entry);
                Ok(Some(entry.replace(value)))
            }
            Err(vacancy) => {
                table.insert(vacancy, key, value, at);
                Ok(None)
            }
        }
    }

    fn touch(&self, entry: &Entry) {
        if self.kind() == MapKind::Accessed {
            self.0.table.move_to(entry, Placement::Last);
        }
    }

    pub(crate) fn move_to_end(&self, entry: &Entry, is_first: bool) {
        self.0.table.move_to(entry, if is_first == self.0.is_reversed { Placement::Last } else { Placement::First });
    }

    pub(crate) fn unlink(&self, entry: &Rc<Entry>) -> Result<()> {
        self.check_open().map(|()| self.0.table.remove(entry))
    }

    /// The entries in order.
    pub(crate) fn walk(&self, runtime: &dyn Runtime) -> Result<Vec<Rc<Entry>>> {
        let mut entries = match self.kind() {
            MapKind::Sorted => {
                let range = self.range(runtime)?;
                crate::budget::work(range.len());
                self.0.table.sorted.borrow().get(range).unwrap_or_default().to_vec()
            }
            _ => self.0.table.entries(),
        };
        if self.0.is_reversed {
            entries.reverse();
        }
        Ok(entries)
    }

    pub(crate) fn first(&self, runtime: &dyn Runtime) -> Result<Option<Rc<Entry>>> {
        if self.kind() != MapKind::Sorted {
            return Ok(self.walk(runtime)?.into_iter().next());
        }
        let mut range = self.range(runtime)?;
        let index = if self.0.is_reversed { range.next_back() } else { range.next() };
        Ok(index.and_then(|index| self.0.table.sorted.borrow().get(index).cloned()))
    }

    /// The first entry of a sorted map from `bound` on.
    pub(crate) fn first_from(&self, runtime: &dyn Runtime, bound: &Bound) -> Result<Option<Rc<Entry>>> {
        let (range, edge) = (self.range(runtime)?, self.edge(runtime, bound, self.0.is_reversed)?);
        let index = if self.0.is_reversed { edge.min(range.end).checked_sub(1) } else { Some(edge.max(range.start)) };
        Ok(index
            .filter(|index| range.contains(index))
            .and_then(|index| self.0.table.sorted.borrow().get(index).cloned()))
    }

    fn edge(&self, runtime: &dyn Runtime, bound: &Bound, is_upper: bool) -> Result<usize> {
        let (below, found) = self.0.table.search(runtime, &bound.key)?;
        Ok(below + usize::from(found.is_some() && bound.is_inclusive == is_upper))
    }

    fn range(&self, runtime: &dyn Runtime) -> Result<Range<usize>> {
        let [low, high] = self.0.bounds.as_deref().unwrap_or(&[None, None]);
        let start = low.as_ref().map_or(Ok(0), |bound| self.edge(runtime, bound, false))?;
        let end = high.as_ref().map_or(Ok(self.0.table.len()), |bound| self.edge(runtime, bound, true))?;
        Ok(start..end.max(start))
    }

    fn is_in_bounds(&self, runtime: &dyn Runtime, key: &Value) -> Result<bool> {
        self.admits(runtime, key, true)
    }

    /// An exclusive bound may equal an exclusive bound of this view.
    fn admits(&self, runtime: &dyn Runtime, key: &Value, is_inclusive: bool) -> Result<bool> {
        for (bound, outside) in self.0.bounds.iter().flat_map(|bounds| bounds.iter()).zip([-1, 1]) {
            let Some(bound) = bound else { continue };
            let order = crate::compare_with(runtime, &self.0.table.comparator, key, &bound.key)?.signum();
            if order == outside || (order == 0 && is_inclusive && !bound.is_inclusive) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `subMap`, `headMap` and `tailMap`.
    pub(crate) fn between(&self, runtime: &dyn Runtime, from: Option<Bound>, to: Option<Bound>) -> Result<Self> {
        for (bound, name) in [(&from, "fromKey"), (&to, "toKey")] {
            let Some(bound) = bound else { continue };
            crate::compare_with(runtime, &self.0.table.comparator, &bound.key, &bound.key)?;
            if !self.admits(runtime, &bound.key, bound.is_inclusive)? {
                return Err(Error::illegal_argument(format!("{name} out of range")));
            }
        }
        let (low, high) = if self.0.is_reversed { (to, from) } else { (from, to) };
        if let (Some(low), Some(high)) = (&low, &high)
            && crate::compare_with(runtime, &self.0.table.comparator, &low.key, &high.key)? > 0
        {
            return Err(Error::illegal_argument("fromKey > toKey"));
        }
        let [own_low, own_high] = self.0.bounds.as_deref().cloned().unwrap_or_default();
        Ok(self.view(|view| view.bounds = Some(Rc::new([low.or(own_low), high.or(own_high)]))))
    }

    pub(crate) fn reversed(&self) -> Self {
        self.view(|view| view.is_reversed = !view.is_reversed)
    }

    /// The same entries, as another class.
    pub(crate) fn shown_as(&self, class: &'static str, access: Access) -> Self {
        self.view(|view| (view.class, view.access) = (class, access))
    }

    fn view(&self, change: impl FnOnce(&mut View)) -> Self {
        crate::budget::allocate(size_of::<View>());
        let mut view = View::clone(&self.0);
        change(&mut view);
        Self(Shared::new(view))
    }

    /// That of a sorted map; null for the natural order.
    pub(crate) fn comparator(&self) -> Value {
        let comparator = self.0.table.comparator.clone();
        if self.0.is_reversed { crate::protocol::reversed(comparator) } else { comparator }
    }

    pub(crate) fn with_capacity(self, capacity: usize, load_factor: f32) -> Self {
        self.0.table.set_capacity(capacity, load_factor);
        self
    }

    pub(crate) fn grow_if_overfull(&self) {
        self.0.table.grow_if_overfull();
    }

    pub(crate) fn access(&self) -> Access {
        self.0.access
    }

    pub(crate) fn watch(&self, watcher: std::rc::Weak<dyn crate::Watcher>) {
        self.0.table.watchers.add(watcher, false);
    }

    pub(crate) fn changes(&self) -> u32 {
        self.0.table.changes.get()
    }

    /// An entry as Java sees it through this view.
    pub(crate) fn show(&self, entry: Rc<Entry>) -> Value {
        match self.0.access {
            Access::Open => Value::Object(entry.into()),
            _ => Entry::pair(entry.key.clone(), entry.value()),
        }
    }

    pub(super) fn address(&self) -> usize {
        self.0.address()
    }
}

/// A `LinkedHashMap`.
impl Default for Map {
    fn default() -> Self {
        Self::new(MapKind::Linked)
    }
}

impl<Key: Into<Value>> FromIterator<(Key, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (Key, Value)>>(entries: I) -> Self {
        let map = Self::default();
        for (key, value) in entries {
            map.insert(key, value);
        }
        map
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", Value::Map(self.clone()))
    }
}
