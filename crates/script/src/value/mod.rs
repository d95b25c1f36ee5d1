//! What scripts compute with. Values are cheap to clone and stay on one thread; collections are shared and mutable, as in
//! Java. `==` and hashing are Java's `equals`: `1`, `1L` and `1.0` all differ.

mod builtin;
mod collections;
mod decimal;
pub(crate) mod equality;
mod object;
mod shared;
pub(crate) mod text;

use std::sync::Arc;

pub use bigdecimal::num_bigint::BigInt;
use jiff::ZonedDateTime;
use jiff::civil::{Date, DateTime, Time};
use num_traits::{ToPrimitive, Zero};

pub use builtin::Builtin;
pub(crate) use builtin::{Jdk, Period};
pub(crate) use collections::ListKind;
pub use collections::{List, Map, Set};
pub use decimal::{Decimal, Rounding};
pub use object::{Class, EnumValue, HostObject, Object};
pub(crate) use shared::Shared;

pub use crate::eval::Closure;
use crate::{Host, Result};

#[derive(Debug, Clone, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i32),
    Long(i64),
    BigInt(BigInt),
    Decimal(Decimal),
    Double(f64),
    Str(Arc<str>),
    /// An interpolated string, which Java's `equals` tells from a plain one. [`Value::as_str`] reads both.
    GString(Arc<str>),
    Date(Date),
    Time(Time),
    DateTime(DateTime),
    Zoned(ZonedDateTime),
    Enum(EnumValue),
    List(List),
    Set(Set),
    Map(Map),
    Closure(Closure),
    Object(Object),
    Class(Class),
    /// Any other object of the JDK or of Groovy: a range, a pattern, a duration.
    Builtin(Builtin),
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Self::List(items.into_iter().collect())
    }

    pub fn stream(items: impl IntoIterator<Item = Value>) -> Self {
        Jdk::Stream(items.into_iter().collect()).into()
    }

    pub fn set(items: impl IntoIterator<Item = Value>) -> Self {
        Self::Set(items.into_iter().collect())
    }

    pub fn map<Key: Into<Value>>(entries: impl IntoIterator<Item = (Key, Value)>) -> Self {
        Self::Map(entries.into_iter().collect())
    }

    pub fn object(object: impl HostObject) -> Self {
        Self::Object(Object::new(object))
    }

    /// JSON as a server's parser reads it: a whole number is an Integer where it fits, and any other a decimal.
    pub fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(truth) => Self::Bool(*truth),
            Json::Number(number) => match number.as_i64() {
                Some(whole) => i32::try_from(whole).map_or(Self::Long(whole), Self::Int),
                None => number.to_string().parse().map_or(Self::Null, Self::Decimal),
            },
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(entries) => Self::map(entries.iter().map(|(key, item)| (key.as_str(), Self::from_json(item)))),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Groovy truth: null, false, zero and whatever is empty are false.
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(truth) => *truth,
            Self::Int(number) => *number != 0,
            Self::Long(number) => *number != 0,
            Self::BigInt(number) => !number.is_zero(),
            Self::Decimal(number) => !number.is_zero(),
            Self::Double(number) => *number != 0.0 && !number.is_nan(),
            Self::Str(text) | Self::GString(text) => !text.is_empty(),
            Self::List(list) => !list.is_empty(),
            Self::Set(set) => !set.is_empty(),
            Self::Map(map) => !map.is_empty(),
            Self::Builtin(builtin) => builtin.is_truthy(),
            _ => true,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) | Self::GString(text) => Some(text),
            _ => None,
        }
    }

    /// An Integer, a Long, or a BigInteger that fits.
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(i64::from(*number)),
            Self::Long(number) => Some(*number),
            Self::BigInt(number) => number.to_i64(),
            _ => None,
        }
    }

    /// Any finite number.
    pub fn to_decimal(&self) -> Option<Decimal> {
        match self {
            Self::Decimal(number) => Some(number.clone()),
            Self::BigInt(number) => Some(Decimal::new(number.clone(), 0)),
            Self::Double(number) => text::double(*number).parse().ok(),
            _ => self.as_i64().map(Decimal::from),
        }
    }

    /// The host's object, if it is a `T`.
    pub fn downcast<T: HostObject>(&self) -> Option<&T> {
        match self {
            Self::Object(object) => object.downcast(),
            _ => None,
        }
    }

    /// The items of a list, a set or a range.
    pub fn items(&self) -> Option<Vec<Value>> {
        match self {
            Self::List(list) => Some(list.to_vec()),
            Self::Set(set) => Some(set.to_vec()),
            _ => match self.jdk()? {
                Jdk::Range(range) => range.items().ok(),
                _ => None,
            },
        }
    }

    /// What `"${value}"` gives. `Display` gives the same, with only the class's name for a host's object.
    pub fn text(&self, host: &dyn Host) -> Result<String> {
        text::of(self, Some(host))
    }

    /// The simple name of its Java class, for messages.
    pub fn type_name(&self) -> String {
        let name = crate::library::classes::name_of(self);
        name.rsplit('.').next().unwrap_or_default().to_owned()
    }

    pub(crate) fn jdk(&self) -> Option<&Jdk> {
        match self {
            Self::Builtin(builtin) => Some(builtin.jdk()),
            _ => None,
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Long(_) | Self::BigInt(_) | Self::Decimal(_) | Self::Double(_))
    }

    /// A GString as a String, as when it is passed to Java.
    pub(crate) fn plain(self) -> Self {
        match self {
            Self::GString(text) => Self::Str(text),
            other => other,
        }
    }

    /// A length or a position, which budgets keep far below the largest Integer.
    pub(crate) fn size(size: usize) -> Self {
        Self::Int(i32::try_from(size).unwrap_or(i32::MAX))
    }
}

macro_rules! from {
    ($($source:ty => $variant:ident),*) => {
        $(impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        })*
    };
}

from!(
    bool => Bool, i32 => Int, i64 => Long, f64 => Double, BigInt => BigInt, Decimal => Decimal, &str => Str,
    Date => Date, Time => Time, DateTime => DateTime, ZonedDateTime => Zoned, EnumValue => Enum, List => List, Set => Set,
    Map => Map, Object => Object, Class => Class
);

impl From<String> for Value {
    fn from(text: String) -> Self {
        crate::budget::allocate(text.len());
        Self::Str(text.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
