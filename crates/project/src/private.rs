//! `.greenroom/`: the store, the drafts and the copies. A workspace may come from a stranger, so no link is followed there.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_actions::ActionError;
use greenroom_source::display_name;
use walkdir::WalkDir;

pub const FOLDER: &str = ".greenroom";

pub fn path(root: &Path, name: &str) -> Result<PathBuf, ActionError> {
    let path = root.join(FOLDER).join(name);
    match path.ancestors().take_while(|part| *part != root).find(|part| part.is_symlink()) {
        Some(link) => Err(refusal(root, link)),
        None => Ok(path),
    }
}

/// Makes the folder, and tells git to ignore it.
pub fn folder(root: &Path, name: &str) -> Result<PathBuf, ActionError> {
    let (folder, ignore) = (path(root, name)?, path(root, ".gitignore")?);
    let made =
        fs::create_dir_all(&folder).and_then(|()| if ignore.exists() { Ok(()) } else { fs::write(ignore, "*\n") });
    made.map_err(|error| {
        ActionError::new("not_written", format!("{} cannot be made: {error}", display_name(root, &folder)))
    })?;
    Ok(folder)
}

/// The store's journal and its locks are next to it, under names that start with its own.
pub(crate) fn refuse_linked_store(root: &Path, store: &str) -> Result<(), ActionError> {
    path(root, store)?;
    let walk = WalkDir::new(root.join(FOLDER)).into_iter();
    let own = walk.filter_entry(|entry| entry.depth() != 1 || entry.file_name().to_string_lossy().starts_with(store));
    own.flatten().find(|entry| entry.path_is_symlink()).map_or(Ok(()), |link| Err(refusal(root, link.path())))
}

fn refusal(root: &Path, link: &Path) -> ActionError {
    let message = format!("{} is a link, and Greenroom follows none there; remove it", display_name(root, link));
    ActionError::new("outside_workspace", message)
}
