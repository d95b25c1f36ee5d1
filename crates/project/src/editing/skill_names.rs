//! Where a new or a renamed skill may go.

use std::path::PathBuf;

use greenroom_actions::ActionError;

use crate::Snapshot;

const MAX_NAME: usize = 64;

/// Only a name that the Agent Skills standard accepts is given to a skill.
pub fn new_skill_folder(snapshot: &Snapshot, name: &str) -> Result<PathBuf, ActionError> {
    let no_folder = || ActionError::new("missing_folder", "greenroom.yaml names no folder of skills that exists");
    free_folder(snapshot, snapshot.skill_folders.first().ok_or_else(no_folder)?.join(name), name)
}

pub fn free_folder(snapshot: &Snapshot, folder: PathBuf, name: &str) -> Result<PathBuf, ActionError> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase());
    if !name.split('-').all(is_word) || name.chars().count() > MAX_NAME {
        let message = format!(
            "a skill's name is up to {MAX_NAME} lower-case letters, digits and single hyphens, such as `sales-orders`"
        );
        return Err(ActionError::new("invalid_name", message));
    }
    if folder.exists() || snapshot.skill(name).is_ok() {
        return Err(ActionError::new("duplicate_name", format!("the name `{name}` is taken; choose another")));
    }
    Ok(folder)
}
