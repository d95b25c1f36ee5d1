//! One run of a script: what its closures share, and what native methods may ask of it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use greenroom_values::{Natives, Runtime, text, to_string};
use jiff::ZonedDateTime;

use super::Interpreter;
use crate::library::classes::is_hosted;
use crate::library::ranges::Span;
use crate::{Class, Dialect, Error, Host, Result, Value};

/// A path, and its alias.
type Import = (Arc<str>, Option<Arc<str>>);

pub(crate) struct Run<'a> {
    pub(super) id: usize,
    pub(super) host: &'a dyn Host,
    dialect: Dialect,
    /// What the script assigned without declaring it.
    pub(super) bindings: RefCell<Vec<(Arc<str>, Value)>>,
    /// Each import's name and alias.
    pub(super) imports: RefCell<Vec<Import>>,
    /// The receivers of the `with` blocks under way.
    pub(super) delegates: RefCell<Vec<Value>>,
    outer: Option<&'a dyn Runs>,
}

type Work<'a> = &'a dyn Fn(&mut Interpreter) -> Result<Value>;

/// The runs under way on this thread, by which a closure finds its own whoever calls it.
trait Runs {
    fn resume(&self, id: usize, work: Work) -> Result<Value>;
}

scoped_tls_hkt::scoped_thread_local!(static INNERMOST: for<'a> &'a (dyn Runs + 'a));

thread_local! {
    static LAST_ID: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn start<T>(host: &dyn Host, dialect: Dialect, work: impl FnOnce(&mut Interpreter) -> T) -> T {
    fn within<T>(
        outer: Option<&dyn Runs>,
        host: &dyn Host,
        dialect: Dialect,
        work: impl FnOnce(&mut Interpreter) -> T,
    ) -> T {
        LAST_ID.set(LAST_ID.get() + 1);
        let (bindings, imports, delegates) = Default::default();
        let run = Run { id: LAST_ID.get(), host, dialect, bindings, imports, delegates, outer };
        INNERMOST.set(&run, || work(&mut run.interpreter()))
    }
    if INNERMOST.is_set() {
        INNERMOST.with(|outer| within(Some(outer), host, dialect, work))
    } else {
        within(None, host, dialect, work)
    }
}

pub(super) fn resume(id: usize, work: Work) -> Result<Value> {
    if INNERMOST.is_set() { INNERMOST.with(|runs| runs.resume(id, work)) } else { Err(ended()) }
}

fn ended() -> Error {
    Error::lacking("calling a closure after its script has ended")
}

impl Runs for Run<'_> {
    fn resume(&self, id: usize, work: Work) -> Result<Value> {
        if id == self.id { work(&mut self.interpreter()) } else { self.outer.ok_or_else(ended)?.resume(id, work) }
    }
}

impl Run<'_> {
    fn interpreter(&self) -> Interpreter<'_> {
        Interpreter { run: self, host: self.host, dialect: self.dialect, variables: Vec::new() }
    }

    /// What `"${value}"` gives.
    pub(super) fn text(&self, value: &Value) -> Result<String> {
        text::groovy(value, &|value| match value {
            Value::Object(object) if is_hosted(value) => self.host.text(object),
            Value::Object(object) if let Some(text) = object.text() => Ok(text),
            Value::Enum(constant) if is_hosted(value) => Ok(constant.name.to_string()),
            _ => to_string(self, value),
        })
    }
}

impl Runtime for Run<'_> {
    fn call(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        let is_native = match (target, name) {
            (Value::Object(own), "equals") if own.fixed_hash().is_some() && own.base().is_none() => {
                return Ok(matches!(arguments, [Value::Object(other)] if own == other).into());
            }
            _ => !target.is_null() && !is_hosted(target) && target.downcast::<Span>().is_none(),
        };
        let found = if is_native { Natives::standard().call(self, target, name, arguments)? } else { None };
        found.map_or_else(|| self.interpreter().invoke(target, name, arguments), Ok)
    }

    fn call_static(&self, class: &str, name: &str, arguments: &[Value]) -> Result<Value> {
        let found = Natives::standard().call_static(self, class, name, arguments)?;
        found.map_or_else(|| self.interpreter().invoke(&Class::new(class).into(), name, arguments), Ok)
    }

    fn construct(&self, class: &str, arguments: &[Value]) -> Result<Value> {
        self.interpreter().instantiate(&Class::new(class), arguments)
    }

    fn is_instance(&self, value: &Value, class: &str) -> bool {
        self.interpreter().is_instance(value, &Class::new(class))
    }

    fn now(&self) -> Result<ZonedDateTime> {
        self.host.now().ok_or_else(|| Error::lacking("the clock here"))
    }
}
