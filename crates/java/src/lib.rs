//! Runs Java 21 from its source.
//!
//! A [`Program`] knows the classes. It finds them by file name, and parses, types and lowers each when it is first
//! used. A [`Machine`] runs one request against a program. What embeds them supplies [`Classes`] to the first and a
//! [`Host`] to the second.

mod code;
mod host;
mod lower;
mod machine;
mod operators;
mod program;
mod reflection;
mod sites;
pub mod syntax;

pub use host::{Classes, Definition, Host, Invocation, Source, SuppliedAnnotation};
pub use lower::{Reference, Referent};
pub use machine::{Machine, Place};
pub use program::{
    Annotated, Annotation, AnnotationValue, ClassId, Field, FieldId, Method, MethodId, Program, Signature, Type,
    VariableId,
};
pub use sites::{Receiver, Site, SiteKind};

/// Runs a step of a recursion whose depth the source decides, on a new stack if this one is nearly full.
fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, step)
}
