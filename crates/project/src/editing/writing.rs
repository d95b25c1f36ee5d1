//! Reading a file as it is on disk now, and writing one.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_source::{Diagnostic, SourceFile, display_name, write_atomically};

use super::Place;
use crate::Snapshot;

/// A file that does not exist reads as empty.
pub fn on_disk(snapshot: &Snapshot, path: &Path) -> Result<Arc<SourceFile>, ActionError> {
    if !path.is_file() {
        return Ok(SourceFile::new(&snapshot.root, path, ""));
    }
    SourceFile::read(&snapshot.root, path).map_err(|diagnostic| refusal(&diagnostic))
}

/// For a feature's own edits, which are held to the same files as the editor's.
pub fn write_text(snapshot: &Snapshot, path: &Path, text: &str) -> Result<(), ActionError> {
    let place = Place::to_edit(snapshot, &display_name(&snapshot.root, path))?;
    // Another program takes no lock.
    if snapshot.is_outdated(path) {
        let message = format!("{} changed on disk while it was being edited, and is left so; try again", place.name);
        return Err(ActionError::new("conflict", message));
    }
    write(snapshot, &place.path, text)
}

pub fn write(snapshot: &Snapshot, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), ActionError> {
    let name = display_name(&snapshot.root, path);
    write_atomically(path, contents).map_err(|error| {
        let way_out = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "free some space",
            _ => "check that you may write it and its folder",
        };
        ActionError::new("not_written", format!("{name} cannot be written: {error}; {way_out}, then try again"))
    })
}

/// `name` in that folder, or else `name-2`, and so on.
pub fn free_path(folder: &Path, name: &str) -> PathBuf {
    let mut paths = (1..).map(|copy| folder.join(if copy == 1 { name.to_owned() } else { format!("{name}-{copy}") }));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

pub fn refusal(diagnostic: &Diagnostic) -> ActionError {
    let place = diagnostic.span.location();
    let help = diagnostic.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    ActionError::new(diagnostic.code, format!("{}:{}: {}{help}", place.file, place.line, diagnostic.message))
}
