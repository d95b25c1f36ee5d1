//! Pulling a server's rights, customisations and records into the store.

use greenroom_project::Action;

pub(crate) fn declare() -> Vec<Action> {
    Vec::new()
}
