//! The objects that Java code makes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use greenroom_values::{Callable, Error, HostObject, Result, Runtime, Value};

use crate::syntax::{CONSTRUCTOR, Name};
use crate::{ClassId, Machine};

pub(super) type Build = Rc<dyn Fn(&Machine, &Value) -> Result<()>>;

pub(crate) struct Instance {
    pub class: ClassId,
    pub(super) name: Arc<str>,
    /// Empty until a deferred instance is built.
    pub(super) fields: RefCell<Vec<Value>>,
    pub(super) base: RefCell<Option<Value>>,
    pub(super) pending: Cell<Option<Build>>,
    pub(super) was_deferred: bool,
}

impl HostObject for Instance {
    fn class_name(&self) -> String {
        self.name.to_string()
    }

    fn borrowed_class_name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn fixed_hash(&self) -> Option<i32> {
        None
    }

    fn base(&self) -> Option<Value> {
        self.base.borrow().clone()
    }
}

/// A long chain of objects is freed by recursion.
fn free(values: Vec<Value>) {
    if !values.is_empty() {
        crate::with_stack(|| drop(values));
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        free(self.fields.take());
    }
}

pub(super) struct Lambda {
    pub function: u32,
    /// `Object` if it is unknown.
    pub interface: ClassId,
    pub name: Arc<str>,
    pub arity: usize,
    pub this: Value,
    pub captured: Vec<Value>,
}

impl HostObject for Lambda {
    fn class_name(&self) -> String {
        self.name.to_string()
    }

    fn borrowed_class_name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn fixed_hash(&self) -> Option<i32> {
        None
    }

    fn is_lambda(&self) -> bool {
        true
    }

    fn arity(&self) -> Option<usize> {
        Some(self.arity)
    }
}

impl Drop for Lambda {
    fn drop(&mut self) {
        free(std::mem::take(&mut self.captured));
    }
}

/// `this` and the variables that a local class captures.
pub(super) struct Environment(pub Vec<Value>);

impl HostObject for Environment {
    fn class_name(&self) -> String {
        "java.lang.Object".to_owned()
    }
}

/// In a field whose initialiser stopped.
pub(super) struct Unavailable(pub Error);

impl HostObject for Unavailable {
    fn class_name(&self) -> String {
        "java.lang.Object".to_owned()
    }
}

/// A method reference whose overload the values decide.
pub(super) struct Reference {
    pub receiver: Option<Value>,
    pub class: ClassId,
    pub name: Name,
}

impl Callable for Reference {
    fn class_name(&self) -> &'static str {
        "java.lang.Object"
    }

    fn call(&self, runtime: &dyn Runtime, arguments: &[Value]) -> Result<Value> {
        if let Some(receiver) = &self.receiver {
            return runtime.call(receiver, &self.name, arguments);
        }
        let program = Machine::of(runtime)?.program();
        let class = program.name(self.class);
        if &*self.name == CONSTRUCTOR {
            return runtime.construct(class, arguments);
        }
        let methods = program.methods_named(self.class, &self.name);
        let is_static = |id: &crate::MethodId| {
            let method = program.method(*id);
            method.is_static() && (method.is_varargs || method.arity == arguments.len())
        };
        match arguments.split_first() {
            Some((first, rest))
                if !methods.iter().any(is_static)
                    && (program.is_defined(self.class) || runtime.is_instance(first, class)) =>
            {
                runtime.call(first, &self.name, rest)
            }
            _ => runtime.call_static(class, &self.name, arguments),
        }
    }
}
