use std::any::Any;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

/// What a host hands to a script: an entity, a repository, a response. Its behaviour lives in [`crate::Host`].
pub trait HostObject: Any {
    /// The full name of its class.
    fn class_name(&self) -> String;

    /// An entity's model and id: two objects with the same identity are equal. Without one, an object equals only itself.
    fn identity(&self) -> Option<(String, i64)> {
        None
    }
}

#[derive(Clone)]
pub struct Object(Rc<dyn HostObject>);

impl Object {
    pub fn new(object: impl HostObject) -> Self {
        Self(Rc::new(object))
    }

    pub fn downcast<T: HostObject>(&self) -> Option<&T> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
    }

    pub fn class_name(&self) -> String {
        self.0.class_name()
    }

    pub fn identity(&self) -> Option<(String, i64)> {
        self.0.identity()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: HostObject> From<Rc<T>> for Object {
    fn from(object: Rc<T>) -> Self {
        Self(object)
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
