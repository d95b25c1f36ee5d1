//! The classes of `java.lang` that are neither text nor numbers, and the writers that print.

mod exceptions;
mod object;
mod system;
mod throwable;
mod writers;

pub(super) use exceptions::EXCEPTIONS;
pub use throwable::Throwable;
pub(super) use throwable::elements;

use crate::Table;

pub(super) const CLASSES: Table = &[
    ("java.lang.Object", object::object),
    ("java.lang.Enum<E>", object::enumeration),
    ("java.lang.Record", |class| class.method("new()", |_| Ok(()))),
    ("java.lang.Void", |class| class),
    ("java.lang.Cloneable", |class| class.interface()),
    ("java.io.Serializable", |class| class.interface()),
    ("java.lang.Comparable<T>", |class| class.functional("int compareTo(T)")),
    ("java.lang.Runnable", |class| class.functional("void run()")),
    ("java.lang.AutoCloseable", |class| class.functional("void close()")),
    ("java.io.Closeable", |class| class.interface().extends("AutoCloseable")),
    ("java.lang.System", system::system),
    ("java.lang.Throwable", throwable::throwable),
    ("java.lang.StackTraceElement", throwable::stack_trace_element),
    ("java.io.Writer", writers::writer),
    ("java.io.StringWriter", writers::string_writer),
    ("java.io.PrintWriter", writers::print_writer),
    ("java.io.PrintStream", writers::print_stream),
];
