//! The entries behind every map and set, and the order in which Java would walk them.
//!
//! A hash table walks its buckets in turn, and each bucket in the order of its entries' ranks. Java turns a bucket of
//! more than eight entries into a tree, whose order is not reproduced.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{HostObject, Value};
use crate::{Result, Runtime, budget};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapKind {
    /// In the order of `HashMap`'s buckets.
    Hash,
    /// In the order of insertion.
    Linked,
    /// In the order of the last access.
    Accessed,
    /// In the order of `ConcurrentHashMap`'s buckets, and open to change while it is walked.
    Concurrent,
    /// Keys are compared with `==`.
    Identity,
    Sorted,
}

/// Where a `HashMap` puts a new entry in its bucket: `put` last, `compute` and `merge` first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    Last,
    First,
}

/// A `Map.Entry`.
pub struct Entry {
    pub key: Value,
    value: RefCell<Value>,
    class: &'static str,
    /// Its key in [`Table::hashed`].
    place: (u32, i64),
    rank: Cell<i64>,
}

impl Entry {
    pub(crate) const MUTABLE: &str = "java.util.AbstractMap.SimpleEntry";
    pub(crate) const IMMUTABLE: &str = "java.util.AbstractMap.SimpleImmutableEntry";

    /// An entry of no map.
    pub fn pair(key: Value, value: Value) -> Value {
        Self::of_class(Self::IMMUTABLE, key, value)
    }

    pub(crate) fn of_class(class: &'static str, key: Value, value: Value) -> Value {
        budget::allocate(size_of::<Self>());
        Value::object(Self { key, value: RefCell::new(value), class, place: (0, 0), rank: Cell::new(0) })
    }

    pub fn value(&self) -> Value {
        self.value.borrow().clone()
    }

    pub(crate) fn replace(&self, value: Value) -> Value {
        self.value.replace(value)
    }

    fn spread_hash(&self) -> u32 {
        self.place.0.reverse_bits()
    }
}

impl HostObject for Entry {
    fn class_name(&self) -> String {
        self.class.to_owned()
    }

    fn borrowed_class_name(&self) -> Option<&str> {
        Some(self.class)
    }

    fn fixed_hash(&self) -> Option<i32> {
        None
    }
}

/// Where a key that is absent belongs.
pub(super) enum Vacancy {
    Hash(u32),
    Index(usize),
}

pub(super) struct Table {
    pub kind: MapKind,
    /// Null for the natural order.
    pub comparator: Value,
    /// By the hash with its bits reversed, so that a bucket is a range whatever the capacity, and then by age.
    hashed: RefCell<BTreeMap<(u32, i64), Rc<Entry>>>,
    pub sorted: RefCell<Vec<Rc<Entry>>>,
    capacity: Cell<usize>,
    /// Whether the capacity was asked for, rather than the default.
    is_sized: Cell<bool>,
    load_factor: Cell<f32>,
    /// Grows with each entry made or moved. Ranks count up from it for the back, and down for the front.
    clock: Cell<i64>,
    pub changes: Cell<u32>,
    pub watchers: crate::watching::Watchers,
}

impl Table {
    pub fn new(kind: MapKind, comparator: Value) -> Self {
        budget::allocate(size_of::<Self>());
        let (hashed, sorted, is_sized, clock, changes) = Default::default();
        Self {
            kind,
            comparator,
            hashed,
            sorted,
            capacity: Cell::new(16),
            is_sized,
            load_factor: Cell::new(0.75),
            clock,
            changes,
            watchers: Default::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.hashed.borrow().len() + self.sorted.borrow().len()
    }

    pub fn set_capacity(&self, capacity: usize, load_factor: f32) {
        self.capacity.set(capacity.clamp(1, 1 << 30).next_power_of_two());
        self.is_sized.set(true);
        self.load_factor.set(load_factor);
    }

    /// What `putAll` does before it adds `count` entries. A table that never held any gets just the room that they need.
    pub fn reserve(&self, count: usize) {
        if self.kind == MapKind::Hash && count > 0 && self.clock.get() == 0 && !self.is_sized.get() {
            self.set_capacity((count * 4).div_ceil(3), 0.75);
        }
        while self.kind == MapKind::Hash && count > self.threshold() && self.grow() {}
    }

    pub fn find(&self, runtime: &dyn Runtime, key: &Value) -> Result<Result<Rc<Entry>, Vacancy>> {
        if self.kind == MapKind::Sorted {
            let (index, found) = self.search(runtime, key)?;
            return Ok(found.ok_or(Vacancy::Index(index)));
        }
        let by_identity = self.kind == MapKind::Identity;
        let hash =
            if by_identity { crate::identity_hash(key) } else { crate::hash_code(runtime, key)? }.cast_unsigned();
        let hash = (hash ^ (hash >> 16)).reverse_bits();
        let mut age = 0;
        loop {
            let next =
                self.hashed.borrow().range((hash, age)..=(hash, i64::MAX)).next().map(|(_, entry)| entry.clone());
            let Some(entry) = next else { return Ok(Err(Vacancy::Hash(hash))) };
            if if by_identity { key.is(&entry.key) } else { crate::equals(runtime, key, &entry.key)? } {
                return Ok(Ok(entry));
            }
            budget::work(16);
            age = entry.place.1 + 1;
        }
    }

    /// The number of sorted entries below `key`, and the one that has it.
    pub fn search(&self, runtime: &dyn Runtime, key: &Value) -> Result<(usize, Option<Rc<Entry>>)> {
        if self.comparator.is_null() {
            key.non_null()?;
        }
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            let Some(entry) = self.sorted.borrow().get(middle).cloned() else { break };
            match crate::compare_with(runtime, &self.comparator, key, &entry.key)?.cmp(&0) {
                Ordering::Less => high = middle,
                Ordering::Greater => low = middle + 1,
                Ordering::Equal => return Ok((middle, Some(entry))),
            }
        }
        Ok((low, None))
    }

    pub fn insert(&self, vacancy: Vacancy, key: Value, value: Value, placement: Placement) {
        budget::allocate(size_of::<Entry>());
        let age = self.tick();
        let is_first = placement == Placement::First && self.kind == MapKind::Hash;
        let rank = Cell::new(if is_first { -age } else { age });
        let entry =
            |hash| Rc::new(Entry { key, value: RefCell::new(value), class: Entry::MUTABLE, place: (hash, age), rank });
        match vacancy {
            Vacancy::Index(index) => {
                let mut sorted = self.sorted.borrow_mut();
                let index = index.min(sorted.len());
                budget::work((sorted.len() - index) / 64);
                sorted.insert(index, entry(0));
            }
            Vacancy::Hash(hash) => {
                self.hashed.borrow_mut().insert((hash, age), entry(hash));
                self.grow_after_insert(hash, is_first);
            }
        }
    }

    fn grow_after_insert(&self, hash: u32, is_first: bool) {
        if !matches!(self.kind, MapKind::Hash | MapKind::Concurrent) {
            return;
        }
        // A small table doubles rather than keep a long bucket.
        if self.capacity.get() < 64 && self.len() >= 8 {
            let rest = u32::MAX >> self.capacity.get().trailing_zeros();
            let length = self.hashed.borrow().range((hash & !rest, 0)..=(hash | rest, i64::MAX)).take(9).count();
            if length > 8 - usize::from(is_first) {
                self.grow();
            }
        }
        let is_full = match self.kind {
            MapKind::Concurrent => self.len() >= self.capacity.get() - self.capacity.get() / 4,
            _ => !is_first && self.len() > self.threshold(),
        };
        if is_full {
            self.grow();
        }
    }

    /// `compute` and `merge` let a `HashMap` fill past its threshold, and grow it when they are next called.
    pub fn grow_if_overfull(&self) {
        self.reserve(self.len());
    }

    fn threshold(&self) -> usize {
        (self.capacity.get() as f32 * self.load_factor.get()) as usize
    }

    fn grow(&self) -> bool {
        let capacity = self.capacity.get();
        if self.kind == MapKind::Concurrent {
            // Its buckets keep their last run of entries that move together, and get the others in reverse before it.
            let half = |entry: &Rc<Entry>| entry.spread_hash() as usize & capacity;
            for bucket in self.entries().chunk_by(|left, right| self.bucket(left) == self.bucket(right)) {
                let run = bucket.chunk_by(|left, right| half(left) == half(right)).next_back().map_or(0, <[_]>::len);
                bucket[..bucket.len() - run].iter().for_each(|entry| entry.rank.set(-self.tick()));
            }
        }
        self.capacity.set((capacity * 2).min(1 << 30));
        capacity < 1 << 30
    }

    fn bucket(&self, entry: &Entry) -> usize {
        match self.kind {
            MapKind::Hash | MapKind::Concurrent => entry.spread_hash() as usize & (self.capacity.get() - 1),
            _ => 0,
        }
    }

    fn tick(&self) -> i64 {
        self.watchers.tell(0);
        self.changes.set(self.changes.get().wrapping_add(1));
        self.clock.set(self.clock.get() + 1);
        self.clock.get()
    }

    pub fn move_to(&self, entry: &Entry, placement: Placement) {
        entry.rank.set(if placement == Placement::First { -self.tick() } else { self.tick() });
    }

    pub fn remove(&self, entry: &Rc<Entry>) {
        self.tick();
        let _removed = self.hashed.borrow_mut().remove(&entry.place);
        let mut sorted = self.sorted.borrow_mut();
        if let Some(index) = sorted.iter().position(|known| Rc::ptr_eq(known, entry)) {
            budget::work(sorted.len() / 16);
            sorted.remove(index);
        }
    }

    pub fn clear(&self) {
        self.changes.set(self.changes.get().wrapping_add(1));
        let _removed = (self.hashed.take(), self.sorted.take());
    }

    /// Those of a table that is not sorted.
    pub fn entries(&self) -> Vec<Rc<Entry>> {
        budget::work(self.len());
        let mut entries: Vec<_> = self.hashed.borrow().values().cloned().collect();
        entries.sort_by_cached_key(|entry| (self.bucket(entry), entry.rank.get()));
        entries
    }
}
