//! What a program and a machine ask of the code that embeds them.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

use greenroom_values::{Error, NativeClass, Natives, Result, Type, Value};
use jiff::ZonedDateTime;

use crate::syntax::Literal;
use crate::{ClassId, Machine, MethodId};

/// Classes that are made from data, such as entities and their repositories. They win over the native tables, which
/// win over source files.
pub trait Classes: Send + Sync {
    /// Asked for every name that source code may mean, so it must be quick. `name` is a full name.
    fn has(&self, name: &str) -> bool;

    /// Asked once per program, when the members or supertypes of the class are first needed. It must not ask the
    /// program about that same class.
    fn define(&self, name: &str, natives: &Natives) -> Definition;

    /// Those that reflection finds on one of these classes, or on one of its fields.
    fn annotations(&self, _class: &str, _field: Option<&str>) -> Vec<SuppliedAnnotation> {
        Vec::new()
    }
}

pub struct SuppliedAnnotation {
    pub class: &'static str,
    pub values: Vec<(&'static str, Literal)>,
}

/// A class that is native, generated source, or both.
#[derive(Default)]
pub struct Definition {
    /// Made with `Builder::new(natives, name)`. Its signatures and supertypes may name any class of the program by its
    /// full name. If it is there, it alone gives the supertypes and the constructors, and the instances are the host's
    /// own objects, whose `class_name` is the name of this class.
    pub native: Option<Arc<NativeClass>>,
    /// Instance fields of the native class, which source code reads and writes through [`Host::field`] and
    /// [`Host::set_field`]. The same goes for those that `sources` add to a native class.
    pub fields: Vec<(Arc<str>, Type)>,
    /// Whole files that each declare this class. Their imports and members are pooled. A method replaces a native or
    /// an earlier one that has the same name and parameters.
    pub sources: Vec<Source>,
}

/// Java text that is not a `.java` file of a source folder.
#[derive(Debug, Clone)]
pub struct Source {
    /// The file that stacks and places name.
    pub path: PathBuf,
    /// The line of that file on which `text` starts, from 1.
    pub first_line: u32,
    pub text: String,
}

/// A call that the host asked to see.
pub struct Invocation<'a> {
    /// The implementation that would run.
    pub method: MethodId,
    /// Null for a static method.
    pub this: &'a Value,
    /// With variable arguments packed.
    pub arguments: &'a [Value],
    /// Written `super.method(…)`.
    pub is_super: bool,
}

/// The surroundings of one [`Machine`]. A native method gets at it with `Machine::of(call.runtime)?.host::<T>()`.
///
/// Everything is re-entrant: hold no `RefCell` while calling back into the machine.
pub trait Host: Any {
    /// The present, in the server's time zone.
    fn now(&self) -> Result<ZonedDateTime> {
        Err(Error::lacking("the clock here"))
    }

    /// What goes to `System.out`, or to `System.err` if `is_error`.
    fn print(&self, _text: &str, _is_error: bool) {}

    /// Runs the task of another thread, at once and to its end.
    fn in_new_thread(&self, _machine: &Machine, task: &dyn Fn() -> Result<Value>) -> Result<Value> {
        task()
    }

    /// The URL of a file on the class path, or null. The name has no leading slash.
    fn resource(&self, _machine: &Machine, _name: &str) -> Result<Value> {
        Err(Error::lacking("a class path"))
    }

    /// A class has been initialised on this machine, with its superclasses, whether or not it has static initialisers.
    /// An error counts as theirs.
    fn initialized(&self, _machine: &Machine, _class: ClassId) -> Result<()> {
        Ok(())
    }

    /// Whether calls of `method` go to [`Self::intercept`]. Asked once per machine, receiver class and method: source
    /// or native, static, private or abstract, but never a constructor. `class` is the owner for a static method.
    fn intercepts(&self, _machine: &Machine, _class: ClassId, _method: MethodId) -> bool {
        false
    }

    /// Answers in the method's place, or goes on to it with [`Machine::proceed`].
    fn intercept(&self, machine: &Machine, invocation: &Invocation) -> Result<Value> {
        machine.proceed(invocation.method, invocation.this, invocation.arguments)
    }

    /// The last resort for a call that no class of the program has: one on the host's own objects, or on a class that
    /// is missing. `this` is null for a static method and for a constructor, whose name is `new`. `None` stops the run.
    fn missing_method(
        &self,
        _machine: &Machine,
        _class: &str,
        _name: &str,
        _this: &Value,
        _arguments: &[Value],
    ) -> Option<Result<Value>> {
        None
    }

    /// Reads an instance field of one of the host's objects, as it is stored, with no getter.
    fn field(&self, _machine: &Machine, object: &Value, name: &str) -> Result<Value> {
        Err(Error::lacking(format_args!("the field {}.{name}", object.class_name())))
    }

    fn set_field(&self, _machine: &Machine, object: &Value, name: &str, _value: Value) -> Result<()> {
        Err(Error::lacking(format_args!("the field {}.{name}", object.class_name())))
    }

    /// Whether to call [`Self::entered`] and [`Self::left`]. Asked once, when the machine is made.
    fn is_tracing(&self) -> bool {
        false
    }

    /// A method or a constructor with source is about to run. [`Machine::place`] is still the caller's.
    fn entered(&self, _machine: &Machine, _method: MethodId, _this: &Value, _arguments: &[Value]) {}

    fn left(&self, _machine: &Machine, _method: MethodId, _result: &Result<Value>) {}
}

/// No surroundings at all.
impl Host for () {}
