use std::sync::Arc;

use greenroom_values::{Callable, Entry, Runtime};

use super::names::Variable;
use super::{Interpreter, run};
use crate::syntax::{Function, Word};
use crate::{Closure, Error, Result, Value, budget};

/// A closure, a lambda or a method reference.
struct Block {
    /// The run of the script that made it.
    run: usize,
    body: Body,
}

enum Body {
    Function { function: Arc<Function>, captured: Vec<Variable> },
    Method { target: Value, name: Arc<str> },
}

impl Callable for Block {
    fn class_name(&self) -> &'static str {
        "groovy.lang.Closure"
    }

    fn arity(&self) -> Option<usize> {
        match &self.body {
            Body::Function { function, .. } => Some(function.parameters.as_ref().map_or(1, Vec::len)),
            Body::Method { .. } => None,
        }
    }

    fn call(&self, _: &dyn Runtime, arguments: &[Value]) -> Result<Value> {
        run::resume(self.run, &|interpreter| interpreter.enter(&self.body, arguments))
    }
}

impl Interpreter<'_> {
    fn closure(&self, body: Body) -> Value {
        Value::Closure(Closure::new(Block { run: self.run.id, body }))
    }

    pub(super) fn method_pointer(&self, target: Value, name: &Word) -> Value {
        self.closure(Body::Method { target, name: name.text.clone() })
    }

    /// Takes only the variables that the body names, so that a closure kept in a variable does not keep itself alive.
    pub(super) fn capture(&self, function: &Arc<Function>) -> Value {
        let captured: Vec<_> = function.names.iter().filter_map(|name| self.declared(name).cloned()).collect();
        budget::allocate((captured.len() + 1) * size_of::<Variable>());
        self.closure(Body::Function { function: function.clone(), captured })
    }

    pub(crate) fn call(&mut self, closure: &Closure, arguments: &[Value]) -> Result<Value> {
        budget::step()?;
        budget::deeper(|| closure.call(self.run, arguments))
    }

    /// On an interpreter of the closure's own.
    fn enter(&mut self, body: &Body, arguments: &[Value]) -> Result<Value> {
        match body {
            Body::Function { function, captured } => {
                self.variables.clone_from(captured);
                self.bind(function, arguments).and_then(|()| self.body(&function.body))
            }
            Body::Method { target, name } => match (target, arguments) {
                (Value::Class(class), _) if &**name == "new" => self.instantiate(class, arguments),
                (Value::Class(class), [first, rest @ ..])
                    if self.is_instance(first, class) && first.type_name() != "Class" =>
                {
                    self.invoke(first, name, rest).or_else(|error| self.invoke(target, name, arguments).or(Err(error)))
                }
                _ => self.invoke(target, name, arguments),
            },
        }
    }

    /// Calls with one item of a collection; a closure of two parameters takes a map's entry apart.
    pub(crate) fn apply(&mut self, closure: &Closure, item: &Value) -> Result<Value> {
        match item.downcast::<Entry>() {
            Some(entry) if closure.arity() == Some(2) => self.call(closure, &[entry.key.clone(), entry.value()]),
            _ => self.call(closure, std::slice::from_ref(item)),
        }
    }

    pub(crate) fn accepts(&mut self, closure: &Closure, item: &Value) -> Result<bool> {
        self.apply(closure, item).map(|result| result.is_truthy())
    }

    /// `with` and `tap`.
    pub(crate) fn call_on(&mut self, delegate: &Value, closure: &Closure) -> Result<Value> {
        self.run.delegates.borrow_mut().push(delegate.clone());
        let result = self.call(closure, std::slice::from_ref(delegate));
        self.run.delegates.borrow_mut().pop();
        result
    }

    fn bind(&mut self, function: &Function, arguments: &[Value]) -> Result<()> {
        let mismatch = |expected: usize| {
            let message = format!("a closure of {expected} parameter(s) was given {} argument(s)", arguments.len());
            Error::throws("MissingMethodException", message)
        };
        let Some(parameters) = &function.parameters else {
            self.declare(&"it".into(), None, arguments.first().cloned().unwrap_or_default());
            return if arguments.len() > 1 { Err(mismatch(1)) } else { Ok(()) };
        };
        let required = parameters.iter().filter(|parameter| parameter.default.is_none()).count();
        let arguments = match arguments {
            [Value::List(items)] if required > 1 => items.to_vec(),
            [] if required == 1 => vec![Value::Null],
            _ => arguments.to_vec(),
        };
        if !(required..=parameters.len()).contains(&arguments.len()) {
            return Err(mismatch(parameters.len()));
        }
        let mut arguments = arguments.into_iter();
        for parameter in parameters {
            let value = match (arguments.next(), &parameter.default) {
                (None, Some(default)) => self.body(default)?,
                (given, _) => given.unwrap_or_default(),
            };
            self.declare(&parameter.name, None, value);
        }
        Ok(())
    }
}
