//! What the body of a native method is given. A reader throws NullPointerException for null, and ClassCastException for
//! a value of another class.

use std::any::Any;
use std::cmp::Ordering;
use std::rc::Rc;

use super::{Method, Primitive};
use crate::{Decimal, EnumValue, Error, Result, Runtime, Value};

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
        let function = self.value(index);
        if function.is_lambda() {
            return crate::apply(self.runtime, function, "apply", arguments);
        }
        let declared = self.runtime.natives().class(&self.parameter(index)).and_then(|class| class.functional.as_ref());
        crate::apply(self.runtime, function, declared.map_or("apply", |method| &method.name), arguments)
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
        self.method.parameters.get(index).map(super::Type::erased).unwrap_or_default()
    }
}
