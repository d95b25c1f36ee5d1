//! The native classes, by package.

mod collections;
mod commons;
mod concurrent;
mod functions;
mod guava;
mod lang;
pub mod numbers;
mod streams;
pub mod text;
mod time;
mod utilities;

pub use lang::Throwable;
pub(crate) use streams::stream_of;

use crate::Table;

/// Where two classes have one simple name, signatures mean the first by it.
pub(crate) const TABLES: &[Table] = &[
    lang::CLASSES,
    lang::EXCEPTIONS,
    text::CLASSES,
    numbers::CLASSES,
    collections::CLASSES,
    functions::CLASSES,
    streams::CLASSES,
    concurrent::CLASSES,
    guava::CLASSES,
    commons::CLASSES,
    time::CLASSES,
    utilities::CLASSES,
];
