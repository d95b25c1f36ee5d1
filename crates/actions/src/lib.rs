//! The registry of semantic actions: an operation is declared once, and every channel calls that declaration.
//!
//! The crate knows nothing of the domain. Its [`Host`] supplies the transaction and receives the reports.

mod action;
mod batch;
mod bindings;
mod calls;
mod error;
mod payload;
mod pieces;
mod placeholder;
mod registry;
mod report;
mod schema;
mod tools;
mod typed;

pub use action::{Action, ActionKind, Audience, Effect, NoParams, Work};
pub use batch::{Batch, BatchStep, MAX_BATCH_STEPS};
pub use bindings::Bindings;
pub use calls::{Calls, Host, ViewContext};
pub use error::{ActionError, ParameterProblem};
pub use payload::Unpacked;
pub use pieces::{Piece, pieces};
pub use placeholder::references;
pub use registry::Registry;
pub use report::{ActionRan, ActionStarted, RanStatus};
pub use tools::{AiTool, BATCH_TOOL, Toolbox};
pub use typed::{ActionId, Output};
