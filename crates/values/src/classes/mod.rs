//! The native classes, by package.

mod lang;
mod streams;

pub use lang::Throwable;
pub(crate) use streams::stream_of;

use crate::Table;

/// Where two classes have one simple name, signatures mean the first by it.
pub(crate) const TABLES: &[Table] = &[
    // The JDK
    lang::CLASSES,
    lang::EXCEPTIONS,
];
