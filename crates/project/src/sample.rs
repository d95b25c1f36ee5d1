//! The sample workspace, embedded in the binary.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_actions::ActionError;
use greenroom_source::write_atomically;
use include_dir::{Dir, include_dir};

static WORKSPACE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sample");
static SKILLS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../skills");

/// Each file of the sample, by its path in a workspace.
pub fn sample_files() -> Vec<(PathBuf, &'static [u8])> {
    let mut files = Vec::new();
    collect(&WORKSPACE, Path::new(""), &mut files);
    collect(&SKILLS, Path::new("skills"), &mut files);
    files
}

fn collect(dir: &'static Dir<'static>, under: &Path, files: &mut Vec<(PathBuf, &'static [u8])>) {
    files.extend(dir.files().map(|file| (under.join(file.path()), file.contents())));
    // A store is left there by anyone who opened the sample in its checkout.
    for inner in dir.dirs().filter(|inner| !inner.path().ends_with(".greenroom")) {
        collect(inner, under, files);
    }
}

/// Writes the sample into a folder that is new, or empty but for hidden files, which are left as they are.
pub fn write_sample(folder: &Path) -> Result<(), ActionError> {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        return Err(ActionError::new("not_empty", format!("{} is not empty; name a new folder", folder.display())));
    }
    for (path, contents) in sample_files() {
        let path = folder.join(path);
        if !path.exists() {
            write_atomically(&path, contents).map_err(|error| {
                ActionError::new("failed", format!("{} cannot be written: {error}", path.display()))
            })?;
        }
    }
    Ok(())
}
