//! Resolves a Groovy script's names against what its host would hold, without running it.
//!
//! Whatever cannot be followed is [`Type::Unknown`], which has every member. So a name is unresolved only where its
//! owner is known to lack it.

mod members;
mod walk;

use std::ops::Range;

pub(crate) use walk::resolve;

use crate::library::signatures;

/// What is known of a value. `T` is the host's own kind of object.
#[derive(Debug, Clone, PartialEq)]
pub enum Type<T> {
    Unknown,
    /// Null, or an item of an empty list: it gives way to any other type.
    Nothing,
    Object(T),
    /// A value of this class of the JDK.
    Jdk(&'static str),
    /// A list or a set.
    List(Box<Type<T>>),
    Stream(Box<Type<T>>),
    /// A map written out in the script, with its plain keys.
    Map(Vec<Key<T>>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Key<T> {
    pub name: String,
    pub range: Range<usize>,
    pub value: Type<T>,
}

/// The static side of a [`Host`](crate::Host). Each lookup gives `None` for a name that is known not to exist.
pub trait Schema {
    type Object: Clone + PartialEq;

    fn variable(&self, name: &str) -> Option<Type<Self::Object>>;
    fn function(&self, name: &str, arguments: &[Type<Self::Object>]) -> Option<Type<Self::Object>>;
    fn class(&self, name: &str) -> Option<Type<Self::Object>>;
    fn property(&self, object: &Self::Object, name: &str) -> Option<Type<Self::Object>>;
    fn method(&self, object: &Self::Object, name: &str, arguments: &[Type<Self::Object>])
    -> Option<Type<Self::Object>>;
    /// As [`Host::reads_list_size`](crate::Host::reads_list_size).
    fn reads_list_size(&self) -> bool;
}

pub struct Resolution<T> {
    /// The type of the script's value.
    pub value: Type<T>,
    /// In the order of evaluation.
    pub unresolved: Vec<Unresolved<T>>,
    objects: Vec<(Range<usize>, T)>,
}

#[derive(Debug)]
pub struct Unresolved<T> {
    pub name: String,
    pub range: Range<usize>,
    pub usage: Usage,
    /// What lacks it. A free name has no owner.
    pub owner: Option<Type<T>>,
    /// For a free name, the script's own variables at that place.
    pub locals: Vec<(String, Type<T>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Value,
    Call,
    Class,
}

impl<T> Resolution<T> {
    /// The host's object that this part of the script gives.
    pub fn object_at(&self, range: &Range<usize>) -> Option<&T> {
        self.objects.iter().find(|(place, _)| place == range).map(|(_, object)| object)
    }
}

impl<T> Unresolved<T> {
    /// The full name of the JDK's class that it would be, with an import.
    pub fn unimported_class(&self) -> Option<&'static str> {
        signatures::by_simple_name(&self.name).filter(|_| self.usage == Usage::Class)
    }
}

impl<T> Type<T> {
    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// The methods that Groovy and the JDK give it, sorted.
    pub fn library_methods(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.classes().iter().flat_map(|class| signatures::methods_of(class)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn has_library_method(&self, name: &str) -> bool {
        self.classes().iter().any(|class| signatures::has_method(class, name))
    }

    fn classes(&self) -> &[&'static str] {
        match self {
            Self::Jdk(class) => std::slice::from_ref(class),
            Self::List(_) => &["java.util.ArrayList", "java.util.LinkedHashSet"],
            _ => &["java.lang.Object"],
        }
    }
}

impl<T: PartialEq> Type<T> {
    /// The type of a value that is one or the other.
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (Self::List(left), Self::List(right)) => Self::list(left.or(*right)),
            (Self::Map(left), Self::Map(right)) => Self::Map(left.into_iter().chain(right).collect()),
            // Records and maps meet in a list of lines. The keys are still worth checking, and a map has every member.
            (map @ Self::Map(_), Self::Object(_)) | (Self::Object(_), map @ Self::Map(_)) => map,
            (left, right) if left == right => left,
            _ => Self::Unknown,
        }
    }
}
