//! What a native method may ask of the language that called it.

use std::any::Any;
use std::sync::Arc;

use jiff::ZonedDateTime;

use crate::{Error, Natives, Result, Value};

/// One call on a Java stack.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    pub class: Arc<str>,
    pub method: Arc<str>,
    pub file: Option<Arc<str>>,
    pub line: u32,
}

/// A language. Classes go by their full names, with a dot before a nested one and `[]` after an array's element.
///
/// A language looks at its own objects first, and leaves the rest to the methods of the same names of [`Natives`].
pub trait Runtime {
    fn natives(&self) -> &Natives {
        Natives::standard()
    }

    /// Runs a lambda, a method reference or a closure; on any other object, calls `method`. Native methods go through
    /// [`crate::apply`], which has dealt with null and with native functions.
    fn apply(&self, function: &Value, method: &str, arguments: &[Value]) -> Result<Value> {
        self.call(function, method, arguments)
    }

    /// Calls the overload that fits the values.
    fn call(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Value>;

    fn call_static(&self, class: &str, name: &str, arguments: &[Value]) -> Result<Value>;

    fn construct(&self, class: &str, arguments: &[Value]) -> Result<Value>;

    /// False for null.
    fn is_instance(&self, value: &Value, class: &str) -> bool {
        self.natives().is_instance(value, class)
    }

    /// The present, in the server's time zone.
    fn now(&self) -> Result<ZonedDateTime> {
        Err(Error::lacking("the clock here"))
    }

    /// Innermost first.
    fn stack(&self) -> Vec<Frame> {
        Vec::new()
    }

    /// What goes to `System.out`, or to `System.err` if `is_error`.
    fn print(&self, _text: &str, _is_error: bool) {}

    /// Runs the task of another thread, at once and to its end.
    fn in_new_thread(&self, task: &dyn Fn() -> Result<Value>) -> Result<Value> {
        task()
    }

    /// The host's own state, for its native classes.
    fn host(&self) -> Option<&dyn Any> {
        None
    }
}

/// The native classes alone, for Rust code that handles values outside any language.
pub struct Plain;

impl Runtime for Plain {
    fn call(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        let found = self.natives().call(self, target, name, arguments)?;
        found.ok_or_else(|| Error::missing_method(&target.class_name(), name, arguments))
    }

    fn call_static(&self, class: &str, name: &str, arguments: &[Value]) -> Result<Value> {
        let found = self.natives().call_static(self, class, name, arguments)?;
        found.ok_or_else(|| Error::missing_method(class, name, arguments))
    }

    fn construct(&self, class: &str, arguments: &[Value]) -> Result<Value> {
        let found = self.natives().construct(self, class, arguments)?;
        found.ok_or_else(|| Error::missing_method(class, "new", arguments))
    }
}
