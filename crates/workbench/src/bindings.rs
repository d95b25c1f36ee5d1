use greenroom_actions::{ActionError, Bindings};
use greenroom_project::{Caller, Event};

use crate::features::built_in_actions;

const HEADER: &str =
    "// Generated from the action registry: UPDATE_BINDINGS=1 cargo test --test workbench bindings\n\n";

/// The text of `ui/src/api/bindings.ts`.
pub fn typescript_bindings() -> Result<String, ActionError> {
    let bindings = Bindings::of(&built_in_actions()?).with::<ActionError>().with::<Caller>().with::<Event>();
    Ok(format!("{HEADER}{}", bindings.render()?))
}
