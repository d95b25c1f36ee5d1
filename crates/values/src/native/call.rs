//! What the body of a native method is given. A reader throws NullPointerException for null, and ClassCastException for
//! a value of another class.

use std::any::Any;
use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::Arc;

use super::{Method, Primitive, Type};
use crate::{Class, Decimal, EnumValue, Error, List, Map, Result, Runtime, Set, Value};

pub struct Call<'a> {
    pub runtime: &'a dyn Runtime,
    /// The whole receiver, even if it is an application's instance with a native part.
    pub this: &'a Value,
    pub arguments: &'a [Value],
    pub method: &'a Method,
}

macro_rules! primitives {
    ($($name:ident, $primitive:ident, $variant:ident, $rust:ty;)*) => {
        $(pub fn $name(&self, index: usize) -> Result<$rust> {
            match self.value(index).to_primitive(Primitive::$primitive) {
                Some(Value::$variant(value)) => Ok(value),
                _ => Err(Error::class_cast(self.value(index), Primitive::$primitive.boxed())),
            }
        })*
    };
}

impl<'a> Call<'a> {
    /// Null past the last, so that one body can serve overloads.
    pub fn value(&self, index: usize) -> &'a Value {
        self.arguments.get(index).unwrap_or(&Value::Null)
    }

    /// A clone of [`Self::value`].
    pub fn owned(&self, index: usize) -> Value {
        self.value(index).clone()
    }

    /// Whether this overload has the parameter.
    pub fn has(&self, index: usize) -> bool {
        index < self.arguments.len()
    }

    pub fn non_null(&self, index: usize) -> Result<&'a Value> {
        self.value(index).non_null()
    }

    primitives! {
        bool, Boolean, Bool, bool;
        char, Char, Char, u16;
        int, Int, Int, i32;
        long, Long, Long, i64;
        float, Float, Float, f32;
        double, Double, Double, f64;
    }

    /// A `String`. For a `CharSequence`, use [`Self::text`] after [`Self::non_null`].
    pub fn str(&self, index: usize) -> Result<&'a str> {
        self.value(index).as_str().ok_or_else(|| Error::class_cast(self.value(index), "java.lang.String"))
    }

    pub fn optional_str(&self, index: usize) -> Result<Option<&'a str>> {
        if self.value(index).is_null() { Ok(None) } else { self.str(index).map(Some) }
    }

    /// `String.valueOf`.
    pub fn text(&self, index: usize) -> Result<String> {
        crate::to_string(self.runtime, self.value(index))
    }

    pub fn decimal(&self, index: usize) -> Result<&'a Decimal> {
        match self.value(index) {
            Value::Decimal(number) => Ok(number),
            other => Err(Error::class_cast(other, "java.math.BigDecimal")),
        }
    }

    pub fn class(&self, index: usize) -> Result<&'a Class> {
        match self.value(index) {
            Value::Class(class) => Ok(class),
            other => Err(Error::class_cast(other, "java.lang.Class")),
        }
    }

    pub fn constant(&self, index: usize) -> Result<EnumValue> {
        self.value(index).as_enum().ok_or_else(|| Error::class_cast(self.value(index), "java.lang.Enum"))
    }

    /// The items of an array, which variable arguments are, or of any `Iterable`.
    pub fn items(&self, index: usize) -> Result<Vec<Value>> {
        crate::items(self.runtime, self.value(index))
    }

    /// What [`Value::native`] was given.
    pub fn data<T: Any>(&self, index: usize) -> Result<Rc<T>> {
        self.value(index).data().ok_or_else(|| Error::class_cast(self.value(index), &self.parameter(index)))
    }

    pub fn this_data<T: Any>(&self) -> Result<Rc<T>> {
        self.this.data().ok_or_else(|| Error::class_cast(self.this, &self.method.owner))
    }

    pub fn this_str(&self) -> Result<&'a str> {
        self.this.as_str().ok_or_else(|| Error::class_cast(self.this, "java.lang.String"))
    }

    /// Runs an argument that is a functional interface, whose abstract method its declared type names.
    pub fn apply(&self, index: usize, arguments: &[Value]) -> Result<Value> {
        self.function(index)?.apply(self.runtime, arguments)
    }

    /// The same argument, to keep or to run many times.
    pub fn function(&self, index: usize) -> Result<Function> {
        Ok(Function::new(self.runtime, self.non_null(index)?.clone(), &self.parameter(index)))
    }

    pub fn list(&self, index: usize) -> Result<List> {
        self.value(index).as_list().ok_or_else(|| self.mismatch(self.value(index), "java.util.List"))
    }

    pub fn map(&self, index: usize) -> Result<Map> {
        self.value(index).as_map().ok_or_else(|| self.mismatch(self.value(index), "java.util.Map"))
    }

    pub fn set(&self, index: usize) -> Result<Set> {
        self.value(index).as_set().ok_or_else(|| self.mismatch(self.value(index), "java.util.Set"))
    }

    pub fn this_list(&self) -> Result<List> {
        self.this.as_list().ok_or_else(|| self.mismatch(self.this, "java.util.List"))
    }

    pub fn this_map(&self) -> Result<Map> {
        self.this.as_map().ok_or_else(|| self.mismatch(self.this, "java.util.Map"))
    }

    pub fn this_set(&self) -> Result<Set> {
        self.this.as_set().ok_or_else(|| self.mismatch(self.this, "java.util.Set"))
    }

    /// Java would accept a collection that implements the interface by itself, so that stops rather than throws.
    fn mismatch(&self, value: &Value, interface: &str) -> Error {
        if !self.runtime.is_instance(value, interface) {
            return Error::class_cast(value, interface);
        }
        Error::lacking(format_args!("{}.{} with a {}", self.method.owner, self.method.name, value.class_name()))
    }

    /// The full name of the native class that declares the method.
    pub fn owner(&self) -> &'static str {
        self.runtime.natives().resolve(&self.method.owner, "").unwrap_or("java.lang.Object")
    }

    /// The full name of the native class that the method is declared to return.
    pub fn returned(&self) -> &'static str {
        self.runtime.natives().resolve(&self.method.returns.erased(), "").unwrap_or("java.lang.Object")
    }

    /// Whether the method has this name, for a body that serves several.
    pub fn is_named(&self, name: &str) -> bool {
        *self.method.name == *name
    }

    /// Whether the parameter's declared type is `name`, such as `int` or `java.util.Map`.
    pub fn takes(&self, index: usize, name: &str) -> bool {
        self.parameter(index) == name
    }

    /// Runs an argument that is a predicate.
    pub fn test(&self, index: usize, arguments: &[Value]) -> Result<bool> {
        Ok(self.apply(index, arguments)?.is_truthy())
    }

    /// Calls another method of the receiver, which an application may have overridden.
    pub fn on_this(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        self.runtime.call(self.this, name, arguments)
    }

    pub fn equals(&self, left: &Value, right: &Value) -> Result<bool> {
        crate::equals(self.runtime, left, right)
    }

    /// By an argument that is a comparator; in the natural order if it is null or absent.
    pub fn compare(&self, index: usize, left: &Value, right: &Value) -> Result<Ordering> {
        Ok(crate::compare_with(self.runtime, self.value(index), left, right)?.cmp(&0))
    }

    fn parameter(&self, index: usize) -> String {
        self.method.parameters.get(index).map(Type::erased).unwrap_or_default()
    }
}

/// An instance of a functional interface, with that interface's abstract method.
#[derive(Clone)]
pub struct Function {
    value: Value,
    method: Option<Arc<Method>>,
}

impl Function {
    pub fn new(runtime: &dyn Runtime, value: Value, interface: &str) -> Self {
        Self { value, method: runtime.natives().class(interface).and_then(|class| class.functional.clone()) }
    }

    /// A primitive result is converted to the declared type.
    pub fn apply(&self, runtime: &dyn Runtime, arguments: &[Value]) -> Result<Value> {
        let Some(method) = &self.method else { return crate::apply(runtime, &self.value, "apply", arguments) };
        let result = crate::apply(runtime, &self.value, &method.name, arguments)?;
        match method.returns {
            // Groovy's closures answer with Groovy truth.
            Type::Primitive(Primitive::Boolean) if matches!(self.value, Value::Closure(_)) => {
                Ok(result.is_truthy().into())
            }
            Type::Primitive(to) => result.to_primitive(to).ok_or_else(|| Error::class_cast(&result, to.boxed())),
            _ => Ok(result),
        }
    }

    /// [`Self::apply`], with one argument.
    pub fn of(&self, runtime: &dyn Runtime, argument: &Value) -> Result<Value> {
        self.apply(runtime, std::slice::from_ref(argument))
    }

    pub fn test(&self, runtime: &dyn Runtime, argument: &Value) -> Result<bool> {
        Ok(self.of(runtime, argument)?.is_truthy())
    }
}
