use std::fmt;
use std::sync::Arc;

use super::Interpreter;
use super::names::Variable;
use crate::syntax::{Function, Word};
use crate::value::{Jdk, Shared};
use crate::{Error, Result, Value, budget};

/// A closure, a lambda or a method reference.
#[derive(Clone)]
pub struct Closure(Shared<Callable>);

enum Callable {
    Function { function: Arc<Function>, captured: Vec<Variable> },
    Method { target: Value, name: Arc<str> },
}

impl Closure {
    pub(super) fn method(target: Value, name: &Word) -> Value {
        Value::Closure(Self(Shared::new(Callable::Method { target, name: name.text.clone() })))
    }

    pub(crate) fn arity(&self) -> usize {
        match &*self.0 {
            Callable::Function { function, .. } => function.parameters.as_ref().map_or(1, Vec::len),
            Callable::Method { .. } => 1,
        }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Closure")
    }
}

impl Interpreter<'_> {
    /// Takes only the variables that the body names, so that a closure kept in a variable does not keep itself alive.
    pub(super) fn capture(&self, function: &Arc<Function>) -> Value {
        let captured: Vec<_> = function.names.iter().filter_map(|name| self.declared(name).cloned()).collect();
        budget::allocate((captured.len() + 1) * size_of::<Variable>());
        Value::Closure(Closure(Shared::new(Callable::Function { function: function.clone(), captured })))
    }

    pub(crate) fn call(&mut self, closure: &Closure, arguments: &[Value]) -> Result<Value> {
        budget::step()?;
        match &*closure.0 {
            Callable::Function { function, captured } => {
                let outer = std::mem::replace(&mut self.variables, captured.clone());
                let result = self.bind(function, arguments).and_then(|()| self.body(&function.body));
                self.variables = outer;
                result
            }
            Callable::Method { target, name } => match (target, arguments) {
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
        match item.jdk() {
            Some(Jdk::Entry(key, value)) if closure.arity() == 2 => self.call(closure, &[key.clone(), value.clone()]),
            _ => self.call(closure, std::slice::from_ref(item)),
        }
    }

    pub(crate) fn accepts(&mut self, closure: &Closure, item: &Value) -> Result<bool> {
        self.apply(closure, item).map(|result| result.is_truthy())
    }

    /// `with` and `tap`.
    pub(crate) fn call_on(&mut self, delegate: &Value, closure: &Closure) -> Result<Value> {
        self.delegates.push(delegate.clone());
        let result = self.call(closure, std::slice::from_ref(delegate));
        self.delegates.pop();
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
