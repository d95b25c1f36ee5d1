//! The product: every feature's actions in one registry, and the dispatch of calls to it.
//!
//! The window and the command line call [`Workbench`], which checks, runs and logs each action.

mod activity;
mod bindings;
mod calling;
mod features;
pub mod inbox;
mod revisions;
mod skills;
mod watching;
mod workbench;
pub mod workspace;

pub use bindings::typescript_bindings;
pub use greenroom_actions::ActionError;
pub use greenroom_ide::write_schemas;
pub use greenroom_project::{Caller, Channel, Event, Options, Subscription, Watch, write_sample};
pub use workbench::Workbench;
