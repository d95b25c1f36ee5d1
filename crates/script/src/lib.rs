//! One interpreter for every script that an application or a workspace holds.
//!
//! [`Script::parse`] turns text in one of the [`Dialect`]s into a tree, once; [`Script::eval`] runs it against a
//! [`Host`], which is its only way to reach anything outside: it has no files, processes or network. Running is bounded
//! in steps, memory and depth: see [`budget`].

mod client;
mod eval;
mod host;
mod library;
mod references;
mod script;
mod syntax;
mod term;
mod typing;

pub use client::{ClientScope, matches_on_client};
pub use eval::text_of;
pub use greenroom_values::{
    BigInt, Class, Closure, Decimal, EnumValue, Error, ErrorKind, HostObject, List, Map, Object, Result, Rounding, Set,
    Value, budget,
};
pub use host::{Host, Variables};
pub use references::{Reference, Segment};
pub use script::{Dialect, Script, SyntaxError};
pub use term::{Operator, Shape, Term};
pub use typing::{Key, Resolution, Schema, Type, Unresolved, Usage};
