//! The workspace's files as one immutable snapshot.

mod checking;
mod data;
mod files;
mod loading;
mod settings;
mod snapshot;
mod stored;
mod trees;

use data::stored_custom_fields;
pub use files::{Change, has_extension, is_named, is_skipped_name};
pub(crate) use files::{Disk, MAX_FOLDER_DEPTH, folders_with};
pub use loading::REVIEW_FILE;
pub use snapshot::Snapshot;
