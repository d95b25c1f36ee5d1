//! What scripts compute with. Values are cheap to clone and stay on one thread; collections are shared and mutable, as in
//! Java. `==` and hashing are Java's `equals`: `1`, `1L` and `1.0` all differ.

mod closure;
mod decimal;
mod list;
mod map;
mod object;
mod primitive;
mod set;
mod shared;
mod table;
pub mod text;

use std::any::Any;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

pub use bigdecimal::num_bigint::BigInt;
use jiff::ZonedDateTime;
use jiff::civil::{Date, DateTime, Time};
use num_traits::{ToPrimitive, Zero};

pub use closure::{Callable, Closure};
pub use decimal::{Decimal, Rounding};
pub use list::{List, ListKind};
pub use map::Map;
pub(crate) use map::{Access, Bound};
use object::Native;
pub use object::{Class, EnumValue, HostObject, Object};
pub use set::Set;
pub use shared::Shared;
pub(crate) use table::Placement;
pub use table::{Entry, MapKind};

use crate::{Error, Natives, Plain, Result, Runtime, budget};

#[derive(Debug, Clone, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    /// A UTF-16 code unit.
    Char(u16),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    BigInt(BigInt),
    Decimal(Decimal),
    Float(f32),
    Double(f64),
    Str(Arc<str>),
    /// An interpolated string, which Java's `equals` tells from a plain one. [`Value::as_str`] reads both.
    GString(Arc<str>),
    Date(Date),
    Time(Time),
    DateTime(DateTime),
    Zoned(ZonedDateTime),
    Enum(EnumValue),
    /// A list, a deque or an array.
    List(List),
    Set(Set),
    Map(Map),
    Closure(Closure),
    Object(Object),
    Class(Class),
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Self::List(items.into_iter().collect())
    }

    /// `element` is a full name, or that of a primitive.
    pub fn array(element: &str, items: impl IntoIterator<Item = Value>) -> Self {
        Self::List(List::array(element, items))
    }

    pub fn stream(items: impl IntoIterator<Item = Value>) -> Self {
        crate::classes::stream_of("java.util.stream.Stream", items.into_iter().collect())
    }

    pub fn int_stream(items: impl IntoIterator<Item = Value>) -> Self {
        crate::classes::stream_of("java.util.stream.IntStream", items.into_iter().collect())
    }

    /// An `Optional`, which is empty for null.
    pub fn optional(value: impl Into<Value>) -> Self {
        Self::native("java.util.Optional", value.into())
    }

    /// An instance of a native class, whose methods get `data` back from [`Value::data`].
    pub fn native(class: &'static str, data: impl Any) -> Self {
        budget::allocate(size_of::<Native>() + size_of_val(&data));
        Self::object(Native { class, data: Rc::new(data) })
    }

    /// An instance of a functional interface.
    pub fn function(interface: &'static str, body: impl Fn(&dyn Runtime, &[Value]) -> Result<Value> + 'static) -> Self {
        Self::Closure(Closure::new(closure::Function { interface, body: Box::new(body) }))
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
            Self::Char(_) | Self::Byte(_) | Self::Short(_) | Self::Float(_) => {
                self.to_primitive(crate::Primitive::Double).is_some_and(|number| number.is_truthy())
            }
            Self::Object(object) => object.truth().or_else(|| self.native_truth()).unwrap_or(true),
            _ => true,
        }
    }

    fn native_truth(&self) -> Option<bool> {
        if let Some(matcher) = self.data::<crate::strings::matcher::Matcher>() {
            return matcher.restart_and_find().ok();
        }
        let class = Natives::standard().class(&self.class_name())?;
        let tests = [
            ("java.util.Optional", "isPresent"),
            ("java.util.Collection", "size"),
            ("java.lang.CharSequence", "length"),
            ("java.util.Iterator", "hasNext"),
        ];
        let (_, test) = tests.into_iter().find(|(interface, _)| class.is_a(interface))?;
        Some(Plain.call(self, test, &[]).ok()?.is_truthy())
    }

    /// Whether it is an object of the JDK, of a common library or of Groovy, rather than of a host or an application.
    pub fn is_library_object(&self) -> bool {
        let is_library = |name: &str| name.starts_with("groovy.") || Natives::standard().contains(name);
        matches!(self, Self::Object(_))
            && (is_library(&self.class_name()) || self.downcast::<crate::Throwable>().is_some())
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) | Self::GString(text) => Some(text),
            _ => None,
        }
    }

    /// A whole number that fits.
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Byte(number) => Some(i64::from(*number)),
            Self::Short(number) => Some(i64::from(*number)),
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
            Self::Float(number) => text::float(*number).parse().ok(),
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

    /// What a native object holds, or the object itself if it is a `T`; failing that, the same of its native part.
    pub fn data<T: Any>(&self) -> Option<Rc<T>> {
        match self {
            Self::Object(object) => object.data(),
            _ => None,
        }
    }

    /// See [`HostObject::base`].
    pub fn base(&self) -> Option<Value> {
        match self {
            Self::Object(object) => object.base(),
            _ => None,
        }
    }

    /// Itself, or its native part.
    pub fn as_enum(&self) -> Option<EnumValue> {
        if let Self::Enum(constant) = self { Some(constant.clone()) } else { self.base()?.as_enum() }
    }

    /// Itself, or its native part.
    pub fn as_list(&self) -> Option<List> {
        if let Self::List(list) = self { Some(list.clone()) } else { self.base()?.as_list() }
    }

    /// Itself, or its native part.
    pub fn as_set(&self) -> Option<Set> {
        if let Self::Set(set) = self { Some(set.clone()) } else { self.base()?.as_set() }
    }

    /// Itself, or its native part.
    pub fn as_map(&self) -> Option<Map> {
        if let Self::Map(map) = self { Some(map.clone()) } else { self.base()?.as_map() }
    }

    /// The items of a list or a set.
    pub fn items(&self) -> Option<Vec<Value>> {
        self.as_list().map(|list| list.to_vec()).or_else(|| self.as_set().map(|set| set.to_vec()))
    }

    /// Throws NullPointerException for null.
    pub fn non_null(&self) -> Result<&Self> {
        if self.is_null() { Err(Error::bare("NullPointerException")) } else { Ok(self) }
    }

    /// The full name of its class, or `null`.
    pub fn class_name(&self) -> Cow<'_, str> {
        Cow::Borrowed(match self {
            Self::Null => "null",
            Self::Bool(_) => "java.lang.Boolean",
            Self::Char(_) => "java.lang.Character",
            Self::Byte(_) => "java.lang.Byte",
            Self::Short(_) => "java.lang.Short",
            Self::Int(_) => "java.lang.Integer",
            Self::Long(_) => "java.lang.Long",
            Self::BigInt(_) => "java.math.BigInteger",
            Self::Decimal(_) => "java.math.BigDecimal",
            Self::Float(_) => "java.lang.Float",
            Self::Double(_) => "java.lang.Double",
            Self::Str(_) => "java.lang.String",
            Self::GString(_) => "groovy.lang.GString",
            Self::Date(_) => "java.time.LocalDate",
            Self::Time(_) => "java.time.LocalTime",
            Self::DateTime(_) => "java.time.LocalDateTime",
            Self::Zoned(_) => "java.time.ZonedDateTime",
            Self::Enum(constant) => constant.class.name(),
            Self::List(list) => list.class_name(),
            Self::Set(set) => set.class_name(),
            Self::Map(map) => map.class_name(),
            Self::Closure(closure) => closure.class_name(),
            Self::Class(_) => "java.lang.Class",
            Self::Object(object) => return object.name(),
        })
    }

    /// The simple name of its class, for messages.
    pub fn type_name(&self) -> String {
        self.class_name().rsplit('.').next().unwrap_or_default().to_owned()
    }

    /// What tells an object from all others; `None` for a value such as a number or a string, which has no identity here.
    pub fn address(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list.address()),
            Self::Set(set) => Some(set.address()),
            Self::Map(map) => Some(map.address()),
            Self::Closure(closure) => Some(closure.0.address()),
            Self::Object(object) => Some(object.0.address()),
            _ => None,
        }
    }

    /// Java's `==` on references. Values without identity are the same if they are equal.
    pub fn is(&self, other: &Self) -> bool {
        match (self.address(), other.address()) {
            (None, None) => self == other,
            (own, other) => own == other,
        }
    }

    pub fn is_number(&self) -> bool {
        use Value::{BigInt, Byte, Decimal, Double, Float, Int, Long, Short};
        matches!(self, Byte(_) | Short(_) | Int(_) | Long(_) | BigInt(_) | Decimal(_) | Float(_) | Double(_))
    }

    /// A GString as a String, as when it is passed to Java.
    pub fn plain(self) -> Self {
        match self {
            Self::GString(text) => Self::Str(text),
            other => other,
        }
    }

    /// A length or a position, which budgets keep far below the largest Integer.
    pub fn size(size: usize) -> Self {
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
    bool => Bool, u16 => Char, i8 => Byte, i16 => Short, f32 => Float, Arc<str> => Str, i32 => Int, i64 => Long, f64 => Double, BigInt => BigInt, Decimal => Decimal, &str => Str,
    Date => Date, Time => Time, DateTime => DateTime, ZonedDateTime => Zoned, EnumValue => Enum, List => List, Set => Set,
    Map => Map, Object => Object, Class => Class
);

impl From<String> for Value {
    fn from(text: String) -> Self {
        budget::allocate(text.len());
        Self::Str(text.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Null
    }
}

impl From<usize> for Value {
    fn from(size: usize) -> Self {
        Self::size(size)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        crate::equals(&Plain, self, other).unwrap_or(false)
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        crate::hash_code(&Plain, self).unwrap_or(0).hash(state);
    }
}

/// A full name without its package: `Map.Entry`.
pub(crate) fn short_name(name: &str) -> &str {
    let package = name.split('.').take_while(|part| part.starts_with(char::is_lowercase));
    name.get(package.map(|part| part.len() + 1).sum::<usize>()..).unwrap_or(name)
}

/// What `Class.getName()` gives: `java.util.Map$Entry`, `[I`.
pub fn binary_name(name: &str) -> String {
    match name.strip_suffix("[]") {
        Some("boolean") => "[Z".to_owned(),
        Some("long") => "[J".to_owned(),
        Some(element) if crate::Primitive::named(element).is_some() => format!("[{}", element[..1].to_uppercase()),
        Some(element) if element.ends_with("[]") => format!("[{}", binary_name(element)),
        Some(element) => format!("[L{};", binary_name(element)),
        None => format!("{}{}", &name[..name.len() - short_name(name).len()], short_name(name).replace('.', "$")),
    }
}
