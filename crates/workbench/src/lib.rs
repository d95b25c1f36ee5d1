//! A workspace: loading, watching, skills, scenarios, and the product's actions.
//!
//! The window and the command line know only [`Workbench`]. Each feature is a folder whose `declare` lists its actions.

mod activity;
mod bindings;
mod calling;
mod evaluation;
mod features;
mod forms;
mod imports;
mod inbox;
mod playbooks;
mod records;
mod rehearsal;
mod runs;
mod skills;
mod watching;
mod workbench;
mod workspace;

pub use bindings::typescript_bindings;
pub use greenroom_actions::ActionError;
pub(crate) use greenroom_actions::Audience;
pub use greenroom_ide::write_schemas;
pub(crate) use greenroom_project::Action;
pub(crate) use greenroom_project::Context;
pub(crate) use greenroom_project::Snapshot;
pub use greenroom_project::{Caller, Channel, Event, Options, Subscription, Watch, write_sample};
pub use workbench::Workbench;
