//! An open workspace: the snapshot of its files, its store, and the [`Context`] that an action's handler is given.
//!
//! It declares no action. The crates that do are plugged in through [`Features`].

mod caller;
mod context;
pub mod editing;
mod errors;
mod events;
mod features;
mod passwords;
mod permissions;
pub mod private;
mod project;
mod runners;
mod sample;
pub mod skill_ui;
mod skills;
mod stores;
mod watching;
mod workspace;

pub use caller::{Caller, Channel};
pub use context::{Call, Context, model_named};
pub use errors::{answer_error, failed, refusal_error, refused, store_error};
pub use events::{Event, Subscription};
pub use features::Features;
pub use permissions::{require_administrator, require_visible};
pub use project::{Options, Project};
pub use sample::{sample_files, write_sample};
pub use skills::Skill;
pub use stores::never_waiting;
pub use watching::Watch;
pub use workspace::{Change, REVIEW_FILE, Snapshot, has_extension, is_named, is_skipped_name};

pub type Action = greenroom_actions::Action<Context>;
pub type Registry = greenroom_actions::Registry<Context>;
