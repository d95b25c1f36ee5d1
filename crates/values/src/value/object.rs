use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::{Shared, Value};

/// Any object that has no variant of its own: an entity, an instance of an application's class, a native object.
pub trait HostObject: Any {
    /// The full name of its class.
    fn class_name(&self) -> String;

    /// The same, if it can be lent, which spares each call a copy.
    fn borrowed_class_name(&self) -> Option<&str> {
        None
    }

    /// An entity's model and id: two objects with the same identity are equal. Without one, an object equals only itself.
    fn identity(&self) -> Option<(String, i64)> {
        None
    }

    /// All entities have one hash code. `None` has the runtime call `hashCode`.
    fn fixed_hash(&self) -> Option<i32> {
        Some(31)
    }

    /// The native part of an instance whose class extends a native one.
    fn base(&self) -> Option<Value> {
        None
    }

    /// Its `toString()`, if that needs no runtime.
    fn text(&self) -> Option<String> {
        None
    }

    /// Its Groovy truth, if it has one of its own.
    fn truth(&self) -> Option<bool> {
        None
    }

    /// Whether it is a lambda or a method reference, which fits any functional interface.
    fn is_lambda(&self) -> bool {
        false
    }

    /// How many arguments a lambda takes, if that is known.
    fn arity(&self) -> Option<usize> {
        None
    }
}

pub(super) struct Native {
    pub class: &'static str,
    pub data: Rc<dyn Any>,
}

impl HostObject for Native {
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

#[derive(Clone)]
pub struct Object(pub(super) Shared<dyn HostObject>);

impl Object {
    pub fn new(object: impl HostObject) -> Self {
        Rc::new(object).into()
    }

    pub fn downcast<T: HostObject>(&self) -> Option<&T> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }

    pub(super) fn name(&self) -> Cow<'_, str> {
        self.borrowed_class_name().map_or_else(|| self.class_name().into(), Cow::Borrowed)
    }

    pub(super) fn data<T: Any>(&self) -> Option<Rc<T>> {
        let any: Rc<dyn Any> = match self.downcast::<Native>() {
            Some(native) => native.data.clone(),
            None => self.0.rc(),
        };
        any.downcast().ok().or_else(|| self.base()?.data())
    }
}

impl std::ops::Deref for Object {
    type Target = dyn HostObject;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl<T: HostObject> From<Rc<T>> for Object {
    fn from(object: Rc<T>) -> Self {
        let object: Rc<dyn HostObject> = object;
        Self(object.into())
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.identity().is_some_and(|identity| Some(identity) == other.identity())
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.identity() {
            Some((_, id)) => write!(formatter, "{}#{id}", self.class_name()),
            None => formatter.write_str(&self.class_name()),
        }
    }
}

/// A class, known by its full name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Class(Arc<str>);

impl Class {
    pub fn new(full_name: impl Into<Arc<str>>) -> Self {
        Self(full_name.into())
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn simple_name(&self) -> &str {
        self.0.rsplit('.').next().unwrap_or_default()
    }
}

/// A constant of an enum.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct EnumValue {
    pub class: Class,
    pub name: Arc<str>,
    /// Its place among the constants, from 0, by which they are ordered.
    pub ordinal: usize,
}

impl EnumValue {
    pub fn new(class: impl Into<Arc<str>>, name: impl Into<Arc<str>>, ordinal: usize) -> Self {
        Self { class: Class::new(class), name: name.into(), ordinal }
    }
}
