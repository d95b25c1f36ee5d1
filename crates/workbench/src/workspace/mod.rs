//! The workspace's files as one immutable snapshot, and the actions that describe it.

mod checking;
mod data;
mod files;
mod loading;
mod settings;
mod snapshot;
mod status;

pub(crate) use data::stored_custom_fields;
pub(crate) use files::{Change, Disk, MAX_FOLDER_DEPTH, folders_with, has_extension, is_named, is_skipped_name};
pub(crate) use snapshot::Snapshot;

use crate::{Action, Audience};

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read("workspace/status", "Describe the workspace", status::status),
        Action::read("workspace/check", "Check the workspace", checking::check)
            .description("Lists every problem of the skills, the application and the other files."),
        Action::read("workspace/check_draft", "Check an unsaved file", checking::check_draft),
        Action::read("workspace/reload", "Reload the workspace", status::reload)
            .description("Reads again the files that have changed.")
            .audience(Audience::Person),
    ]
}
