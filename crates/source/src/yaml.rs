//! YAML as a tree in which every key and value knows its place.

mod limits;
mod node;
mod parser;
mod reader;
mod syntax_error;

pub use node::{Entry, Kind, Node};
pub use parser::parse;
pub(crate) use parser::parse_range;
pub use reader::{Fields, Reader};
pub(crate) use syntax_error::code_fence;
