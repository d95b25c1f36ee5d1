//! `Throwable` and `StackTraceElement`.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use crate::{Builder, Call, Error, Frame, HostObject, Result, Runtime, Value, binary_name, budget, to_string};

/// A JVM keeps no more frames than this.
const MAX_FRAMES: usize = 1024;

/// An exception, or the native part of an application's.
pub struct Throwable {
    class: Arc<str>,
    message: Value,
    /// `None` until a cause is given, which may be null.
    cause: RefCell<Option<Value>>,
    stack: RefCell<Vec<Frame>>,
    suppressed: RefCell<Vec<Value>>,
}

impl Throwable {
    pub fn new(class: &str, message: Value, cause: Option<Value>, mut stack: Vec<Frame>) -> Self {
        stack.truncate(MAX_FRAMES);
        budget::allocate(size_of::<Self>() + stack.len() * size_of::<Frame>());
        let (cause, stack) = (RefCell::new(cause), RefCell::new(stack));
        Self { class: class.into(), message, cause, stack, suppressed: RefCell::default() }
    }

    pub fn message(&self) -> Value {
        self.message.clone()
    }

    pub fn cause(&self) -> Value {
        self.cause.borrow().clone().unwrap_or_default()
    }

    pub fn stack(&self) -> Vec<Frame> {
        self.stack.borrow().clone()
    }

    /// What `printStackTrace` prints.
    pub fn trace(runtime: &dyn Runtime, exception: &Value) -> Result<String> {
        let mut printer = Printer { runtime, text: String::new(), seen: Vec::new() };
        printer.print(exception, "", "", &[]).map(|()| printer.text)
    }
}

impl HostObject for Throwable {
    fn class_name(&self) -> String {
        self.class.to_string()
    }

    fn borrowed_class_name(&self) -> Option<&str> {
        Some(&self.class)
    }

    fn fixed_hash(&self) -> Option<i32> {
        None
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", binary_name(&self.class), self.method)?;
        match (&self.file, self.line) {
            (Some(file), 0) => write!(formatter, "({file})"),
            (Some(file), line) => write!(formatter, "({file}:{line})"),
            (None, _) => formatter.write_str("(Unknown Source)"),
        }
    }
}

struct Printer<'a> {
    runtime: &'a dyn Runtime,
    text: String,
    seen: Vec<Value>,
}

impl Printer<'_> {
    fn print(&mut self, exception: &Value, indent: &str, caption: &str, outer: &[Frame]) -> Result<()> {
        let data = exception.data::<Throwable>().ok_or_else(|| Error::class_cast(exception, "java.lang.Throwable"))?;
        let title = to_string(self.runtime, exception)?;
        if self.seen.iter().any(|seen| seen.is(exception)) {
            let _ = writeln!(self.text, "{indent}{caption}[CIRCULAR REFERENCE: {title}]");
            return Ok(());
        }
        self.seen.push(exception.clone());
        let stack = data.stack();
        let shared = stack.iter().rev().zip(outer.iter().rev()).take_while(|(own, outer)| own == outer).count();
        let _ = writeln!(self.text, "{indent}{caption}{title}");
        for frame in &stack[..stack.len() - shared] {
            let _ = writeln!(self.text, "{indent}\tat {frame}");
        }
        if shared > 0 {
            let _ = writeln!(self.text, "{indent}\t... {shared} more");
        }
        let suppressed = data.suppressed.borrow().clone();
        for other in &suppressed {
            budget::deeper(|| self.print(other, &format!("{indent}\t"), "Suppressed: ", &stack))?;
        }
        match self.runtime.call(exception, "getCause", &[])? {
            Value::Null => Ok(()),
            cause => budget::deeper(|| self.print(&cause, indent, "Caused by: ", &stack)),
        }
    }
}

/// The usual constructors of an exception.
pub(super) fn constructors(class: Builder) -> Builder {
    let with_message = ["new()", "new(String)", "new(String, Throwable)", "new(String, Throwable, boolean, boolean)"];
    class.methods(&with_message, |call| Ok(created(call, call.owned(0), call.arguments.get(1).cloned()))).method(
        "new(Throwable)",
        |call| {
            let message = if call.value(0).is_null() { Value::Null } else { call.text(0)?.into() };
            Ok(created(call, message, Some(call.owned(0))))
        },
    )
}

pub(super) fn created(call: &Call, message: Value, cause: Option<Value>) -> Value {
    let mut stack = call.runtime.stack();
    // The constructors of an application's exception are no part of its trace.
    let is_own = |frame: &&Frame| &*frame.method == "<init>" && call.runtime.is_instance(call.this, &frame.class);
    let own = stack.iter().take_while(is_own).count();
    stack.drain(..own);
    Value::object(Throwable::new(&call.method.owner, message, cause, stack))
}

fn this(call: &Call) -> Result<Rc<Throwable>> {
    call.this_data()
}

pub(super) fn throwable(class: Builder) -> Builder {
    constructors(class.extends("Serializable"))
        .method("String getMessage()", |call| Ok(this(call)?.message()))
        .method("String getLocalizedMessage()", |call| call.on_this("getMessage", &[]))
        .method("Throwable getCause()", |call| Ok(this(call)?.cause()))
        .method("Throwable initCause(Throwable)", init_cause)
        .method("String toString()", |call| {
            let class = binary_name(&call.this.class_name());
            let message = call.on_this("getLocalizedMessage", &[])?;
            Ok(message.as_str().map_or_else(|| class.clone(), |message| format!("{class}: {message}")))
        })
        .method("StackTraceElement[] getStackTrace()", |call| Ok(elements(this(call)?.stack())))
        .method("void setStackTrace(StackTraceElement[])", |call| {
            let frame = |item: &Value| {
                item.data::<Frame>().ok_or_else(|| Error::class_cast(item, "java.lang.StackTraceElement"))
            };
            let frames =
                call.items(0)?.iter().map(|item| frame(item).map(Rc::unwrap_or_clone)).collect::<Result<_>>()?;
            this(call)?.stack.replace(frames);
            Ok(())
        })
        .method("Throwable fillInStackTrace()", |call| {
            this(call)?.stack.replace(call.runtime.stack());
            Ok(call.this.clone())
        })
        .method("void addSuppressed(Throwable)", |call| match call.value(0) {
            Value::Null => Err(Error::null_pointer("Cannot suppress a null exception.")),
            other if other.is(call.this) => Err(Error::illegal_argument("Self-suppression not permitted")),
            other => this(call).map(|data| data.suppressed.borrow_mut().push(other.clone())),
        })
        .method("Throwable[] getSuppressed()", |call| {
            Ok(Value::array("java.lang.Throwable", this(call)?.suppressed.borrow().clone()))
        })
        .method("void printStackTrace()", |call| {
            Throwable::trace(call.runtime, call.this).map(|text| call.runtime.print(&text, true))
        })
        .methods(&["void printStackTrace(PrintStream)", "void printStackTrace(PrintWriter)"], |call| {
            call.runtime.call(call.non_null(0)?, "print", &[Throwable::trace(call.runtime, call.this)?.into()])
        })
}

fn init_cause(call: &Call) -> Result<Value> {
    let data = this(call)?;
    if data.cause.borrow().is_some() {
        let cause = if call.value(0).is_null() { "a null".to_owned() } else { call.text(0)? };
        return Err(Error::illegal_state(format!("Can't overwrite cause with {cause}")));
    }
    if call.value(0).is(call.this) {
        return Err(Error::illegal_argument("Self-causation not permitted"));
    }
    data.cause.replace(Some(call.owned(0)));
    Ok(call.this.clone())
}

pub(in crate::classes) fn elements(stack: Vec<Frame>) -> Value {
    const CLASS: &str = "java.lang.StackTraceElement";
    Value::array(CLASS, stack.into_iter().map(|frame| Value::native(CLASS, frame)))
}

pub(super) fn stack_trace_element(class: Builder) -> Builder {
    class
        .method("new(String, String, String, int)", |call| {
            let (class, method, file) =
                (call.str(0)?.into(), call.str(1)?.into(), call.optional_str(2)?.map(Arc::from));
            let line = call.int(3)?.try_into().unwrap_or(0);
            Ok(Value::native("java.lang.StackTraceElement", Frame { class, method, file, line }))
        })
        .method("String getClassName()", |call| Ok(binary_name(&call.this_data::<Frame>()?.class)))
        .method("String getMethodName()", |call| Ok(call.this_data::<Frame>()?.method.clone()))
        .method("String getFileName()", |call| Ok(call.this_data::<Frame>()?.file.clone()))
        .method("int getLineNumber()", |call| Ok(call.this_data::<Frame>()?.line as usize))
        .method("String toString()", |call| Ok(call.this_data::<Frame>()?.to_string()))
        .method("boolean equals(Object)", |call| Ok(call.value(0).data::<Frame>() == call.this.data()))
        .method("int hashCode()", |call| crate::hash_code(call.runtime, &call.this_data::<Frame>()?.to_string().into()))
}
