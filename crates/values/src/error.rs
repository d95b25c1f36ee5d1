use std::fmt;
use std::ops::{Deref, DerefMut, Range};

use crate::{Frame, Runtime, Throwable, Value};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why code gave no value: it threw, or it was stopped. One pointer wide, with the fields of [`Failure`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Failure>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub kind: ErrorKind,
    pub message: String,
    /// The byte range of the error in the script. A host leaves it empty, and the interpreter fills it in.
    pub range: Option<Range<usize>>,
    /// The Java stack where it happened, innermost first.
    pub stack: Vec<Frame>,
    thrown: Thrown,
}

/// The exception's object is made only when something asks for it.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Thrown {
    WithMessage,
    WithoutMessage,
    Object(Value),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ErrorKind {
    /// The server would throw too, or refuse to compile. Only this kind can be caught or passed over; the others are
    /// stops, which no `catch` or `finally` sees.
    Throws { exception: String },
    /// The server might well succeed, but Greenroom cannot work out the result. Also for code past its budget.
    Unsupported,
    /// The host needs this entry of `stand-ins.yaml`.
    StandIn { section: String, key: String },
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Failure { kind, message, range: None, stack: Vec::new(), thrown: Thrown::WithMessage }))
    }

    /// `exception` is the simple name of a native class, such as `NullPointerException`.
    pub fn throws(exception: &str, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Throws { exception: exception.to_owned() }, message)
    }

    /// An exception whose `getMessage()` is null.
    pub fn bare(exception: &str) -> Self {
        let mut error = Self::throws(exception, exception);
        error.thrown = Thrown::WithoutMessage;
        error
    }

    /// `throw exception`, which is a [`Throwable`] or has one as its native part.
    pub fn throw(exception: Value) -> Self {
        let name = exception.type_name();
        let parts = exception.data::<Throwable>().map(|data| (data.message(), data.stack()));
        let (message, stack) = parts.unwrap_or_default();
        let mut error = Self::throws(&name, message.as_str().unwrap_or(&name));
        error.stack = stack;
        error.thrown = Thrown::Object(exception);
        error
    }

    /// `message` is a whole sentence, which names the construct.
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub fn stand_in(section: &str, key: impl Into<String>) -> Self {
        let key = key.into();
        let message = format!("`{key}` needs a stand-in, under `{section}` in stand-ins.yaml");
        Self::new(ErrorKind::StandIn { section: section.to_owned(), key }, message)
    }

    /// Something that the real language has, and this interpreter lacks.
    pub fn lacking(construct: impl fmt::Display) -> Self {
        Self::unsupported(format!("Greenroom does not support {construct}"))
    }

    pub fn missing_method(class: &str, name: &str, arguments: &[Value]) -> Self {
        let types: Vec<_> = arguments.iter().map(Value::type_name).collect();
        Self::lacking(format_args!("{class}.{name}({})", types.join(", ")))
    }

    pub fn null_pointer(message: impl Into<String>) -> Self {
        Self::throws("NullPointerException", message)
    }

    pub fn illegal_argument(message: impl Into<String>) -> Self {
        Self::throws("IllegalArgumentException", message)
    }

    pub fn illegal_state(message: impl Into<String>) -> Self {
        Self::throws("IllegalStateException", message)
    }

    pub fn arithmetic(message: impl Into<String>) -> Self {
        Self::throws("ArithmeticException", message)
    }

    /// A NullPointerException for null, as when a cast value is used.
    pub fn class_cast(value: &Value, class: &str) -> Self {
        if value.is_null() {
            return Self::bare("NullPointerException");
        }
        Self::throws(
            "ClassCastException",
            format!("class {} cannot be cast to class {class}", crate::binary_name(&value.class_name())),
        )
    }

    /// Whether a real server would fail here too.
    pub fn would_throw(&self) -> bool {
        matches!(self.kind, ErrorKind::Throws { .. })
    }

    /// What a `catch` receives, the same object each time; `None` for a stop.
    pub fn exception(&mut self, runtime: &dyn Runtime) -> Option<Value> {
        let ErrorKind::Throws { exception } = &self.kind else { return None };
        let message = match &self.thrown {
            Thrown::Object(object) => return Some(object.clone()),
            Thrown::WithMessage => self.message.as_str().into(),
            Thrown::WithoutMessage => Value::Null,
        };
        let class = runtime.natives().full_name(exception).unwrap_or(exception);
        let stack = if self.stack.is_empty() { runtime.stack() } else { self.stack.clone() };
        let object = Value::object(Throwable::new(class, message, None, stack));
        self.thrown = Thrown::Object(object.clone());
        Some(object)
    }

    /// Keeps the innermost stack.
    pub fn with_stack(mut self, stack: impl FnOnce() -> Vec<Frame>) -> Self {
        if self.stack.is_empty() {
            self.stack = stack();
        }
        self
    }

    /// Keeps the innermost place.
    pub fn at(mut self, range: &Range<usize>) -> Self {
        self.range.get_or_insert_with(|| range.clone());
        self
    }
}

impl Deref for Error {
    type Target = Failure;

    fn deref(&self) -> &Failure {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Failure {
        &mut self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
