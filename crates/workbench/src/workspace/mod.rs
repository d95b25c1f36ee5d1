//! The actions that describe the workspace.

mod checking;
mod status;
mod unloaded;

pub use checking::CHECK_WORKSPACE;

use greenroom_actions::Audience;
use greenroom_project::Action;

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read("workspace/status", "Describe the workspace", status::status),
        Action::read(CHECK_WORKSPACE, "Check the workspace", checking::check)
            .description("Lists every problem of the skills, the application and the other files."),
        Action::read("workspace/check_draft", "Check an unsaved file", checking::check_draft),
        Action::read("workspace/reload", "Reload the workspace", status::reload)
            .description("Reads again the files that have changed.")
            .audience(Audience::Person),
    ]
}
