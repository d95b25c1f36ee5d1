//! Files, spans, diagnostics, and YAML with positions.

mod diagnostic;
mod file;
mod front_matter;
mod span;
mod suggestion;
mod writing;
pub mod yaml;

pub use diagnostic::{Details, Diagnostic, Fix, Problem, Severity};
pub use file::{MAX_FILE_BYTES, Position, SourceFile, display_name, read_bytes};
pub use front_matter::{FrontMatter, front_matter};
pub use span::{Location, Span, Spanned};
pub use suggestion::did_you_mean;
pub use writing::write_atomically;
