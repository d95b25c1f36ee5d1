//! Runs one request. This file has what a host calls; the calls by name are those of [`Runtime`].

mod calls;
mod choosing;
mod classes;
mod expressions;
mod fields;
mod null_pointers;
mod objects;
mod statements;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use greenroom_values::budget::{self, Allowance};
use greenroom_values::{Error, Frame, Natives, Result, Runtime, Value};
use jiff::ZonedDateTime;
use rustc_hash::FxHashMap;

use crate::code::Function;
use crate::program::{Storage, known};
use crate::syntax::CONSTRUCTOR;
use crate::{ClassId, FieldId, Host, MethodId, Program, Type};
use calls::Dispatch;
use classes::State;
use objects::{Instance, Lambda};

/// Holds the static fields and the stack. It stays on one thread, and so do the values that it makes.
pub struct Machine {
    program: Arc<Program>,
    host: Rc<dyn Host>,
    is_tracing: bool,
    statics: RefCell<FxHashMap<FieldId, Value>>,
    states: RefCell<FxHashMap<ClassId, State>>,
    dispatches: RefCell<FxHashMap<(ClassId, MethodId), Dispatch>>,
    classes: RefCell<FxHashMap<Box<str>, ClassId>>,
    stack: RefCell<Vec<Entry>>,
    /// In the innermost frame.
    line: Cell<u32>,
    deferred: RefCell<Vec<Weak<Instance>>>,
}

#[derive(Clone, Copy)]
struct Entry {
    method: MethodId,
    lambda: Option<u32>,
    caller_line: u32,
}

/// A line that is running.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// For a lambda, the method that it is written in.
    pub method: MethodId,
    pub path: Arc<Path>,
    pub line: u32,
}

/// The variables of one call.
struct Locals<'a> {
    function: &'a Function,
    this: &'a Value,
    slots: Vec<Value>,
    result: Value,
}

impl Machine {
    /// Each call into a machine opens a budget, unless one is open. Open one around the request to bound it as a whole.
    pub fn new(program: Arc<Program>, host: Rc<dyn Host>) -> Self {
        Self {
            program,
            is_tracing: host.is_tracing(),
            host,
            statics: RefCell::default(),
            states: RefCell::default(),
            dispatches: RefCell::default(),
            classes: RefCell::default(),
            stack: RefCell::default(),
            line: Cell::new(0),
            deferred: RefCell::default(),
        }
    }

    /// The machine that called a native method. Another language that wants those natives to work gives a machine as
    /// its [`Runtime::host`].
    pub fn of(runtime: &dyn Runtime) -> Result<&Self> {
        runtime.host().and_then(<dyn Any>::downcast_ref).ok_or_else(|| Error::lacking("Java's classes here"))
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// The host that it was made with.
    pub fn host<T: Host>(&self) -> Result<&T> {
        let host: &dyn Any = &*self.host;
        host.downcast_ref().ok_or_else(|| Error::lacking("the platform's classes here"))
    }

    pub(crate) fn resource(&self, name: &str) -> Result<Value> {
        self.host.resource(self, name)
    }

    /// Calls a method as Java does: the receiver's class chooses the implementation, and the host may intercept it.
    /// `this` is null for a static method. Variable arguments come packed, and primitives are widened.
    pub fn invoke(&self, method: MethodId, this: &Value, arguments: &[Value]) -> Result<Value> {
        let _account = budget::open(Allowance::JAVA);
        let arguments = self.converted(method, arguments)?;
        match self.program.method(method).is_static() {
            true => self.call_static_method(method, arguments),
            false => self.call_virtual(method, this.non_null()?, arguments),
        }
    }

    /// Runs this very implementation, past any interception.
    pub fn proceed(&self, method: MethodId, this: &Value, arguments: &[Value]) -> Result<Value> {
        let _account = budget::open(Allowance::JAVA);
        if self.program.method(method).is_static() {
            self.initialize_class(self.program.method(method).owner)?;
        }
        self.run_method(method, this, self.converted(method, arguments)?)
    }

    /// `new`, with this constructor. An inner class takes its enclosing instance first.
    pub fn instantiate(&self, constructor: MethodId, arguments: &[Value]) -> Result<Value> {
        let _account = budget::open(Allowance::JAVA);
        let class = self.program.method(constructor).owner;
        let (context, arguments) = match arguments.split_first() {
            Some((outer, rest)) if self.program.has_context(class) => (Some(outer.clone()), rest),
            _ => (None, arguments),
        };
        self.create(class, constructor, [context, None], None, self.converted(constructor, arguments)?)
    }

    /// An instance of a source class that is built only when one of its methods or fields is first used. Until then
    /// its file is not even parsed. It has its identity at once, so graphs of services may be cyclic.
    ///
    /// `build` is given the instance. It calls [`Self::initialize`], then sets what fields it likes. If it fails, the
    /// use fails, and the next use tries again. Dropping the machine empties these instances, to free their cycles.
    pub fn defer(&self, class: ClassId, build: impl Fn(&Machine, &Value) -> Result<()> + 'static) -> Value {
        let mut instance = self.blank(class);
        instance.was_deferred = true;
        instance.pending.set(Some(Rc::new(build)));
        let instance = Rc::new(instance);
        self.deferred.borrow_mut().push(Rc::downgrade(&instance));
        Value::Object(instance.into())
    }

    /// Runs a constructor on the instance that [`Self::defer`] is building.
    pub fn initialize(&self, instance: &Value, constructor: MethodId, arguments: &[Value]) -> Result<()> {
        self.run_constructor(constructor, instance, None, self.converted(constructor, arguments)?)
    }

    /// Builds a deferred instance now, as a native must before it reads the native part of an argument. Any other
    /// value is left alone.
    #[inline]
    pub fn force(&self, value: &Value) -> Result<()> {
        match value.downcast::<Instance>().and_then(|instance| Some((instance, instance.pending.take()?))) {
            Some((instance, build)) => self.build(value, instance, build),
            None => Ok(()),
        }
    }

    /// Whether [`Self::defer`] made it, and not `new`.
    pub fn was_deferred(&self, value: &Value) -> bool {
        value.downcast::<Instance>().is_some_and(|instance| instance.was_deferred)
    }

    /// `object` is ignored for a static field.
    pub fn get(&self, field: FieldId, object: &Value) -> Result<Value> {
        let _account = budget::open(Allowance::JAVA);
        match self.program.field(field).storage {
            Storage::Static | Storage::Native(_) => self.static_value(field),
            Storage::Hosted => self.host.field(self, object.non_null()?, &self.program.field(field).name),
            Storage::Instance(_) => self.instance_value(object, field, self.program.slot(field)),
        }
    }

    pub fn set(&self, field: FieldId, object: &Value, value: Value) -> Result<()> {
        let _account = budget::open(Allowance::JAVA);
        let value = self.converted_value(&value, self.program.field_type(field))?;
        match self.program.field(field).storage {
            Storage::Static | Storage::Native(_) => self.set_static(field, value),
            Storage::Hosted => self.host.set_field(self, object.non_null()?, &self.program.field(field).name, value),
            Storage::Instance(_) => self.set_instance_value(object, field, self.program.slot(field), value),
        }
    }

    /// As [`Runtime::call`], but `None` if no method of the receiver's class takes these values.
    pub fn try_call(&self, target: &Value, name: &str, arguments: &[Value]) -> Option<Result<Value>> {
        let _account = budget::open(Allowance::JAVA);
        // A collection means `equals(Object)`, whatever overloads the class adds.
        let class = if name == "equals" && arguments.len() == 1 { known::OBJECT } else { self.class_of(target) };
        let candidates = self.program.methods_named(class, name);
        let (method, arguments) = self.chosen(&candidates, arguments, &[]).filter(|_| !target.is_null())?;
        Some(match self.program.method(method).is_static() {
            true => self.call_static_method(method, arguments),
            false => self.call_virtual(method, target, arguments),
        })
    }

    /// The overload that suits these values, and the arguments to [`Self::invoke`] it with.
    pub fn choose(&self, candidates: &[MethodId], arguments: &[Value]) -> Option<(MethodId, Vec<Value>)> {
        self.chosen(candidates, arguments, &[])
    }

    /// `instanceof`.
    pub fn is_of_type(&self, value: &Value, of: &Type) -> bool {
        self.is_a(value, &self.program.erased(of))
    }

    /// The innermost line that is running.
    pub fn place(&self) -> Option<Place> {
        self.place_of(self.stack.borrow().last()?.method, self.line.get())
    }

    /// The lines that are running, innermost first.
    pub fn places(&self) -> Vec<Place> {
        self.frames(|function, line| self.place_of(function.method, line))
    }

    fn place_of(&self, method: MethodId, line: u32) -> Option<Place> {
        Some(Place { method, path: self.program.method(method).path()?.clone(), line })
    }

    /// A JVM keeps no more frames than this either.
    fn frames<T>(&self, describe: impl Fn(&Function, u32) -> Option<T>) -> Vec<T> {
        let mut line = self.line.get();
        let frame = |entry: &Entry| {
            let function = match entry.lambda {
                Some(lambda) => &self.program.lambdas[lambda as usize],
                None => self.program.code(entry.method),
            };
            describe(function, std::mem::replace(&mut line, entry.caller_line))
        };
        self.stack.borrow().iter().rev().filter_map(frame).take(1024).collect()
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        for instance in self.deferred.take().iter().filter_map(Weak::upgrade) {
            drop((instance.fields.take(), instance.pending.take()));
        }
    }
}

impl Runtime for Machine {
    fn natives(&self) -> &Natives {
        self.program.natives()
    }

    fn apply(&self, function: &Value, method: &str, arguments: &[Value]) -> Result<Value> {
        let _account = budget::open(Allowance::JAVA);
        match (function, function.downcast::<Lambda>()) {
            (_, Some(lambda)) => self.run_lambda(lambda, arguments),
            (Value::Closure(_), _) => greenroom_values::apply(self, function, method, arguments),
            _ if function.is_lambda() => self.missing(&function.class_name(), method, function, arguments),
            _ => self.call(function, method, arguments),
        }
    }

    fn call(&self, target: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        if target.is_null() {
            return Err(Error::null_pointer(format!("Cannot invoke \"{name}()\" on null")));
        }
        self.try_call(target, name, arguments).unwrap_or_else(|| self.last_resort(target, name, arguments))
    }

    fn call_static(&self, class: &str, name: &str, arguments: &[Value]) -> Result<Value> {
        let _account = budget::open(Allowance::JAVA);
        let mut candidates = self.program.methods_named(self.program.class_named(class), name).to_vec();
        candidates.retain(|method| self.program.method(*method).is_static());
        if let Some((method, arguments)) = self.chosen(&candidates, arguments, &[]) {
            return self.call_static_method(method, arguments);
        }
        let native = self.natives().call_static(self, class, name, arguments)?;
        native.map_or_else(|| self.missing(class, name, &Value::Null, arguments), Ok)
    }

    fn construct(&self, class: &str, arguments: &[Value]) -> Result<Value> {
        let constructors = self.program.constructors(self.program.class_named(class));
        if let Some((constructor, arguments)) = self.chosen(constructors, arguments, &[]) {
            return self.instantiate(constructor, &arguments);
        }
        let native = self.natives().construct(self, class, arguments)?;
        native.map_or_else(|| self.missing(class, CONSTRUCTOR, &Value::Null, arguments), Ok)
    }

    fn is_instance(&self, value: &Value, class: &str) -> bool {
        self.is_a(value, &self.program.type_named(class))
    }

    fn now(&self) -> Result<ZonedDateTime> {
        self.host.now()
    }

    fn stack(&self) -> Vec<Frame> {
        self.frames(|function, line| {
            let method = self.program.method(function.method);
            let file = method.file.as_ref().map(|file| file.name.clone());
            Some(Frame { class: self.program.name(method.owner).clone(), method: function.name.clone()?, file, line })
        })
    }

    fn print(&self, text: &str, is_error: bool) {
        self.host.print(text, is_error);
    }

    fn in_new_thread(&self, task: &dyn Fn() -> Result<Value>) -> Result<Value> {
        self.host.in_new_thread(self, task)
    }

    fn host(&self) -> Option<&dyn Any> {
        Some(self)
    }
}
