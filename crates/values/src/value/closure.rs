use std::any::Any;
use std::fmt;
use std::rc::Rc;

use super::{Shared, Value};
use crate::{Result, Runtime};

/// A function that runs by itself, whichever language calls it: a Groovy closure, or one that a native method made.
pub trait Callable: Any {
    /// Its class, or the functional interface that it implements.
    fn class_name(&self) -> &'static str;

    /// How many arguments it takes, if that is known.
    fn arity(&self) -> Option<usize> {
        None
    }

    fn call(&self, runtime: &dyn Runtime, arguments: &[Value]) -> Result<Value>;
}

#[derive(Clone)]
pub struct Closure(pub(super) Shared<dyn Callable>);

impl Closure {
    pub fn new(callable: impl Callable) -> Self {
        crate::budget::allocate(size_of::<Value>() + size_of_val(&callable));
        let callable: Rc<dyn Callable> = Rc::new(callable);
        Self(callable.into())
    }

    pub fn downcast<T: Callable>(&self) -> Option<&T> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
    }
}

impl std::ops::Deref for Closure {
    type Target = dyn Callable;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Closure")
    }
}

type Body = dyn Fn(&dyn Runtime, &[Value]) -> Result<Value>;

pub(super) struct Function {
    pub interface: &'static str,
    pub body: Box<Body>,
}

impl Callable for Function {
    fn class_name(&self) -> &'static str {
        self.interface
    }

    fn arity(&self) -> Option<usize> {
        Some(crate::Natives::standard().class(self.interface)?.functional.as_ref()?.parameters.len())
    }

    fn call(&self, runtime: &dyn Runtime, arguments: &[Value]) -> Result<Value> {
        if self.arity().is_some_and(|arity| arity != arguments.len()) {
            return Err(crate::Error::illegal_argument("wrong number of arguments"));
        }
        (self.body)(runtime, arguments)
    }
}

impl Value {
    /// Whether it is a closure, a lambda or a method reference.
    pub fn is_lambda(&self) -> bool {
        matches!(self, Self::Closure(_)) || matches!(self, Self::Object(object) if object.is_lambda())
    }

    /// How many arguments a lambda takes, if that is known.
    pub fn arity(&self) -> Option<usize> {
        match self {
            Self::Closure(closure) => closure.arity(),
            Self::Object(object) => object.arity(),
            _ => None,
        }
    }
}
