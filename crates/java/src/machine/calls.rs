//! Dispatching a call, and running what it reaches.

use greenroom_values::{Error, Result, Runtime, Value, budget};

use super::objects::{Instance, Lambda};
use super::{Entry, Locals, Machine};
use crate::code::Function;
use crate::program::{Body, known};
use crate::syntax::CONSTRUCTOR;
use crate::{ClassId, Invocation, MethodId};

/// A frame with more slots counts against the budget, since thousands can be on the stack.
const LARGE_FRAME: usize = 500;

/// What a call of one method on one class does.
#[derive(Clone, Copy)]
pub(super) struct Dispatch {
    method: MethodId,
    is_intercepted: bool,
    /// The class does not have the method at all: the receiver is a lambda, say, or the host's own.
    is_foreign: bool,
}

impl Machine {
    #[inline]
    fn dispatch(&self, class: ClassId, declared: MethodId) -> Dispatch {
        let known = self.dispatches.borrow().get(&(class, declared)).copied();
        known.unwrap_or_else(|| {
            let is_foreign = !self.program.is_subclass(class, self.program.method(declared).owner);
            let method = if is_foreign { declared } else { self.program.implementation(class, declared) };
            let is_intercepted = !is_foreign && self.host.intercepts(self, class, method);
            let dispatch = Dispatch { method, is_intercepted, is_foreign };
            self.dispatches.borrow_mut().insert((class, declared), dispatch);
            dispatch
        })
    }

    /// `this` is not null.
    pub(super) fn call_virtual(&self, declared: MethodId, this: &Value, arguments: Vec<Value>) -> Result<Value> {
        let Dispatch { method, is_intercepted, is_foreign } = self.dispatch(self.class_of(this), declared);
        if is_intercepted {
            self.host.intercept(self, &Invocation { method, this, arguments: &arguments, is_super: false })
        } else if is_foreign && !this.is_lambda() {
            budget::deeper(|| self.call(this, &self.program.method(declared).name, &arguments))
        } else {
            self.run_method(method, this, arguments)
        }
    }

    pub(super) fn call_super(&self, method: MethodId, this: &Value, arguments: Vec<Value>) -> Result<Value> {
        if self.dispatch(self.program.method(method).owner, method).is_intercepted {
            return self.host.intercept(self, &Invocation { method, this, arguments: &arguments, is_super: true });
        }
        self.run_method(method, this, arguments)
    }

    pub(super) fn call_static_method(&self, method: MethodId, arguments: Vec<Value>) -> Result<Value> {
        let (owner, this) = (self.program.method(method).owner, &Value::Null);
        if self.dispatch(owner, method).is_intercepted {
            return self.host.intercept(self, &Invocation { method, this, arguments: &arguments, is_super: false });
        }
        if !matches!(self.program.method(method).body, Body::Native(_)) {
            self.initialize_class(owner)?;
        }
        self.run_method(method, this, arguments)
    }

    pub(super) fn run_method(&self, id: MethodId, this: &Value, arguments: Vec<Value>) -> Result<Value> {
        let method = self.program.method(id);
        if method.is_abstract() {
            return match this.is_lambda() {
                true => self.apply(this, &method.name, &arguments),
                false => self.missing(&this.class_name(), &method.name, this, &arguments),
            };
        }
        self.force(this)?;
        match (&method.body, this) {
            (Body::Native(_), _)
                if method.owner == known::OBJECT
                    && let Some(copy) = self.cloned(&method.name, this) =>
            {
                Ok(copy)
            }
            (Body::Native(native), _) => native.invoke(self, this, &arguments),
            // A constant that the host holds by name stands for the instance that has the fields.
            (_, Value::Enum(constant)) if let Some(field) = self.enum_field(constant) => {
                self.run_source(id, &self.static_value(field)?, arguments)
            }
            _ => self.run_source(id, this, arguments),
        }
    }

    fn cloned(&self, method: &str, this: &Value) -> Option<Value> {
        let instance = this.downcast::<Instance>().filter(|_| method == "clone")?;
        self.program.is_subclass(instance.class, known::CLONEABLE).then(|| {
            let copy = self.blank(instance.class);
            budget::allocate(size_of::<Value>() * instance.fields.borrow().len());
            copy.fields.replace(instance.fields.borrow().clone());
            copy.base.replace(instance.base.borrow().clone());
            Value::object(copy)
        })
    }

    pub(super) fn run_source(&self, method: MethodId, this: &Value, arguments: Vec<Value>) -> Result<Value> {
        let function = self.program.code(method);
        if !self.is_tracing || self.program.method(method).declaration().is_none() {
            return self.run(function, None, this, arguments);
        }
        self.host.entered(self, method, this, &arguments);
        let result = self.run(function, None, this, arguments);
        self.host.left(self, method, &result);
        result
    }

    pub(super) fn run_lambda(&self, lambda: &Lambda, arguments: &[Value]) -> Result<Value> {
        let function = &self.program.lambdas[lambda.function as usize];
        if arguments.len() != function.arity {
            return Err(Error::illegal_argument("wrong number of arguments"));
        }
        let mut slots = Vec::with_capacity(function.slots.len());
        slots.extend_from_slice(arguments);
        slots.resize(function.slots.len(), Value::Null);
        for (slot, value) in function.captures.iter().zip(&lambda.captured) {
            slots[*slot as usize] = value.clone();
        }
        self.run(function, Some(lambda.function), &lambda.this, slots)
    }

    fn run(&self, function: &Function, lambda: Option<u32>, this: &Value, mut slots: Vec<Value>) -> Result<Value> {
        budget::step()?;
        if function.slots.len() > LARGE_FRAME {
            budget::allocate(function.slots.len() * size_of::<Value>());
        }
        slots.resize_with(function.slots.len(), Value::default);
        let mut locals = Locals { function, this, slots, result: Value::Null };
        let caller_line = self.line.get();
        self.stack.borrow_mut().push(Entry { method: function.method, lambda, caller_line });
        let result = match budget::deeper(|| self.execute(&function.body, &mut locals)) {
            Ok(_) => Ok(locals.result),
            Err(error) => Err(error.with_stack(|| self.stack())),
        };
        self.stack.borrow_mut().pop();
        self.line.set(caller_line);
        result
    }

    /// For a call that no method of the receiver's class takes.
    pub(super) fn last_resort(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        if let Some(result) = self.natives().call(self, target, name, arguments)? {
            return Ok(result);
        }
        if target.is_lambda() && self.program.functional_method(self.class_of(target)).is_none() {
            // Its interface is unknown, so a default method can only be told by its name.
            let functions = ["java.util.Comparator", "java.util.function.Predicate", "java.util.function.Function"];
            for interface in functions {
                let candidates = self.program.methods_named(self.program.class_named(interface), name);
                if let Some((method, arguments)) = self.chosen(&candidates, arguments, &[]) {
                    return self.run_method(method, target, arguments);
                }
            }
            if target.arity().is_none_or(|arity| arity == arguments.len()) {
                return self.apply(target, name, arguments);
            }
        }
        self.missing(&target.class_name(), name, target, arguments)
    }

    pub(super) fn missing(&self, class: &str, name: &str, this: &Value, arguments: &[Value]) -> Result<Value> {
        let name = if name == CONSTRUCTOR { "new" } else { name };
        let answer = self.annotation_element(this, name);
        answer.or_else(|| self.host.missing_method(self, class, name, this, arguments)).unwrap_or_else(|| {
            let undefined = self.program.undefined_ancestor(self.program.class_named(class));
            let mut error = Error::missing_method(class, name, arguments);
            if let Some(undefined) = undefined {
                error.message = format!("{}: {}", error.message, self.program.why_undefined(undefined));
            }
            Err(error)
        })
    }
}
