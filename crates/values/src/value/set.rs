//! Sets, each of which is the keys or the entries of a map. As with maps, the methods without a runtime are for hosts.

use std::fmt;
use std::rc::Rc;

use super::{Access, Entry, Map, MapKind, Shared, Value};
use crate::{Error, Plain, Result, Runtime};

const PRESENT: Value = Value::Bool(true);

#[derive(Clone)]
pub struct Set(Shared<View>);

struct View {
    map: Map,
    class: &'static str,
    part: Part,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// The map is the set's own.
    Members,
    Keys,
    Entries,
}

impl Set {
    pub fn new(kind: MapKind) -> Self {
        Self::over(Map::new(kind))
    }

    /// A set whose members are the keys of `map`.
    pub fn over(map: Map) -> Self {
        let class = match map.kind() {
            MapKind::Hash => "java.util.HashSet",
            MapKind::Linked | MapKind::Accessed => "java.util.LinkedHashSet",
            MapKind::Sorted => "java.util.TreeSet",
            MapKind::Concurrent | MapKind::Identity => "java.util.Collections.SetFromMap",
        };
        Self(Shared::new(View { map, class, part: Part::Members }))
    }

    pub(crate) fn keys_of(map: Map) -> Self {
        let class = match map.kind() {
            MapKind::Sorted => "java.util.TreeMap.KeySet",
            _ => "java.util.HashMap.KeySet",
        };
        Self(Shared::new(View { map, class, part: Part::Keys }))
    }

    pub fn entries_of(map: Map) -> Self {
        Self(Shared::new(View { map, class: "java.util.HashMap.EntrySet", part: Part::Entries }))
    }

    /// The same members, as another class.
    pub(crate) fn shown_as(&self, class: &'static str, access: Access) -> Self {
        Self(Shared::new(View { map: self.0.map.shown_as(class, access), class, part: self.0.part }))
    }

    /// The same kind of set, over another view of its map.
    pub(crate) fn with_map(&self, map: Map) -> Self {
        Self(Shared::new(View { map, class: self.0.class, part: self.0.part }))
    }

    pub fn backing(&self) -> &Map {
        &self.0.map
    }

    pub fn class_name(&self) -> &'static str {
        self.0.class
    }

    pub fn len(&self) -> usize {
        self.0.map.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn contains(&self, item: &Value) -> bool {
        self.has(&Plain, item).unwrap_or(false)
    }

    /// Whether it was new.
    pub fn insert(&self, item: Value) -> bool {
        self.0.map.insert(item, PRESENT).is_none()
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.members(&Plain).unwrap_or_default()
    }

    pub fn members(&self, runtime: &dyn Runtime) -> Result<Vec<Value>> {
        Ok(self.0.map.walk(runtime)?.into_iter().map(|entry| self.show(entry)).collect())
    }

    pub fn has(&self, runtime: &dyn Runtime, item: &Value) -> Result<bool> {
        Ok(self.find(runtime, item)?.is_some())
    }

    /// Whether it was new.
    pub fn add(&self, runtime: &dyn Runtime, item: Value) -> Result<bool> {
        if self.0.part != Part::Members {
            return Err(Error::bare("UnsupportedOperationException"));
        }
        Ok(self.0.map.put(runtime, item, PRESENT)?.is_none())
    }

    /// Adds `items`, and gives the set back.
    pub fn filled(self, runtime: &dyn Runtime, items: Vec<Value>) -> Result<Self> {
        items.into_iter().try_for_each(|item| self.add(runtime, item).map(drop)).map(|()| self)
    }

    /// `remove`.
    pub fn take(&self, runtime: &dyn Runtime, item: &Value) -> Result<bool> {
        self.0.map.check_writable()?;
        self.find(runtime, item)?.map_or(Ok(false), |entry| self.0.map.unlink(&entry).map(|()| true))
    }

    fn find(&self, runtime: &dyn Runtime, item: &Value) -> Result<Option<Rc<Entry>>> {
        if self.0.part != Part::Entries {
            return self.0.map.find(runtime, item);
        }
        let Some(wanted) = item.data::<Entry>() else { return Ok(None) };
        match self.0.map.find(runtime, &wanted.key)? {
            Some(entry) if crate::equals(runtime, &entry.value(), &wanted.value())? => Ok(Some(entry)),
            _ => Ok(None),
        }
    }

    /// The member for an entry of its map.
    pub(crate) fn show(&self, entry: Rc<Entry>) -> Value {
        if self.0.part == Part::Entries { self.0.map.show(entry) } else { entry.key.clone() }
    }

    pub(super) fn address(&self) -> usize {
        self.0.address()
    }
}

/// A `LinkedHashSet`.
impl FromIterator<Value> for Set {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let set = Self::new(MapKind::Linked);
        for item in items {
            set.insert(item);
        }
        set
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", Value::Set(self.clone()))
    }
}
