//! The native classes by name. Each is built when it is first asked for.

use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::{Builder, NativeClass};
use crate::Value;
use crate::value::short_name;

type Declare = fn(Builder) -> Builder;

/// Full names with their type parameters, and the functions that declare them.
pub type Table = &'static [(&'static str, Declare)];

struct Slot {
    header: &'static str,
    declare: Declare,
    class: OnceLock<Arc<NativeClass>>,
}

pub struct Natives {
    slots: FxHashMap<&'static str, Slot>,
    full_names: FxHashMap<&'static str, &'static str>,
}

impl Natives {
    /// The JDK and the common libraries.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Natives> = LazyLock::new(|| Natives::with(&[]));
        &STANDARD
    }

    /// The standard classes and those of `tables`, which replace any of the same full name.
    pub fn with(tables: &[Table]) -> Self {
        let mut natives = Self { slots: FxHashMap::default(), full_names: FxHashMap::default() };
        for &(header, declare) in crate::classes::TABLES.iter().chain(tables).copied().flatten() {
            let name = header.split('<').next().unwrap_or(header);
            natives.slots.insert(name, Slot { header, declare, class: OnceLock::new() });
            natives.full_names.entry(short_name(name)).or_insert(name);
        }
        natives
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.slots.keys().copied()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.slots.contains_key(name)
    }

    pub fn class(&self, name: &str) -> Option<&Arc<NativeClass>> {
        let slot = self.slots.get(name)?;
        Some(slot.class.get_or_init(|| Arc::new((slot.declare)(Builder::new(self, slot.header)).build())))
    }

    /// The class whose methods a value has: its own, or that of its native part, or `Object`. `None` for null.
    pub fn class_of(&self, value: &Value) -> Option<&Arc<NativeClass>> {
        self.class(&value.class_name()).or_else(|| match value {
            Value::Null => None,
            Value::Enum(_) => self.class("java.lang.Enum"),
            _ => match value.base() {
                Some(base) => self.class_of(&base),
                None if value.data::<crate::Throwable>().is_some() => self.class("java.lang.RuntimeException"),
                None => self.class("java.lang.Object"),
            },
        })
    }

    /// The first class in the tables with this name, such as `List` or `Map.Entry`.
    pub fn full_name(&self, short_name: &str) -> Option<&'static str> {
        self.full_names.get(short_name).copied()
    }

    /// A name as the signatures of `owner` write it.
    pub(super) fn resolve(&self, name: &str, owner: &str) -> Option<&'static str> {
        let package = &owner[..owner.len() - short_name(owner).len()];
        let known = |name: &str| self.slots.get_key_value(name).map(|(name, _)| *name);
        known(&format!("{package}{name}")).or_else(|| self.full_name(name)).or_else(|| known(name))
    }
}
