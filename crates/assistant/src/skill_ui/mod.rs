//! Checking and running what a skill's `ui.json` declares.

mod checking;
mod running;
mod scripting;
mod triggers;

use greenroom_project::Action;

pub use checking::diagnostics;
pub use running::run_skill_action;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read("actions/list", "List the actions that a person may run", triggers::list),
        Action::read("actions/commands", "List the skills' commands and widgets", triggers::commands),
        Action::read("actions/prepare", "Unpack an event's payload", triggers::prepare),
    ]
}
