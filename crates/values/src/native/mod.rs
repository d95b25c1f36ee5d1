//! Classes written in Rust. Each method is declared under its Java signature, which gives its static types and decides
//! overloads:
//!
//! ```text
//! pub(super) const CLASSES: Table = &[("java.util.Optional<T>", optional)];
//!
//! fn optional(class: Builder) -> Builder {
//!     class
//!         .method("static Optional<T> of(T)", |call| Ok(Value::native("java.util.Optional", call.non_null(0)?.clone())))
//!         .method("boolean isPresent()", |call| Ok(!call.this_data::<Value>()?.is_null()))
//! }
//! ```

mod call;
mod class;
mod dispatch;
mod signature;
mod table;

pub use call::{Call, Function};
pub use class::{Builder, ClassKind, Field, Method, NativeClass};
pub use signature::{Primitive, Type};
pub use table::{Natives, Table};
