//! Reading and saving one file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_source::{Diagnostic, MAX_FILE_BYTES, SourceFile, display_name, write_atomically};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::places::{Place, listed_files};
use super::{drafts, line_endings};
use crate::{ActionError, Context, NoParams, Snapshot};

#[derive(Serialize, TS)]
pub(super) struct FileList {
    files: Vec<String>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct FileParams {
    /// Named from the workspace.
    file: String,
}

#[derive(Serialize, TS)]
pub(super) struct FileText {
    /// With `\n` endings and no byte-order mark; empty where the file does not exist.
    text: String,
    exists: bool,
    editable: bool,
}

/// An edit of a file that is not saved yet.
#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct FileDraft {
    pub(super) file: String,
    text: String,
    /// The text that the edit started from, as `files/read` gave it.
    base: String,
    /// Tells this edit from one of the same file in another window.
    #[serde(default)]
    pub(super) id: String,
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<FileList, ActionError> {
    let snapshot = cx.snapshot();
    Ok(FileList { files: listed_files(snapshot).iter().map(|path| display_name(&snapshot.root, path)).collect() })
}

pub(super) fn read(cx: &Context, FileParams { file }: FileParams) -> Result<FileText, ActionError> {
    let snapshot = cx.snapshot();
    let place = Place::of(snapshot, &file)?;
    // The platform's models and generated forms are on no disk.
    if let Some(built_in) = (!place.path.exists()).then(|| snapshot.application.file(&file)).flatten() {
        return Ok(FileText { text: built_in.text().to_owned(), exists: true, editable: false });
    }
    let text = line_endings::for_editor(on_disk(snapshot, &place.path)?.text());
    Ok(FileText { text, exists: place.path.is_file(), editable: place.editable })
}

pub(super) fn save(cx: &Context, draft: FileDraft) -> Result<FileText, ActionError> {
    let snapshot = cx.snapshot();
    let place = Place::to_edit(snapshot, &draft.file)?;
    if draft.text.len() as u64 > MAX_FILE_BYTES {
        let message = format!("{} would be larger than {} MB; split it", place.name, MAX_FILE_BYTES >> 20);
        return Err(ActionError::new("file_too_large", message));
    }
    refuse_mismatch(cx, &place, &draft.text)?;
    let stored = on_disk(snapshot, &place.path)?;
    if line_endings::for_editor(stored.text()) != draft.base {
        let message = format!("{} has changed on disk since this edit began; compare the two versions", place.name);
        return Err(ActionError::new("conflict", message));
    }
    write(snapshot, &place.path, line_endings::for_disk(&draft.text, &stored))?;
    drafts::remove(snapshot, &place, &draft.id)?;
    cx.reload(&[place.path]);
    Ok(FileText { text: line_endings::for_editor(&draft.text), exists: true, editable: true })
}

/// Procedures are checked whenever they are saved, as on the server.
fn refuse_mismatch(cx: &Context, place: &Place, text: &str) -> Result<(), ActionError> {
    if !place.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("procedures")) {
        return Ok(());
    }
    let errors: Vec<_> = cx.check_draft(&place.path, text).into_iter().filter(Diagnostic::is_error).collect();
    let Some(first) = errors.first() else { return Ok(()) };
    let message = format!("{} is not saved: {} (line {})", place.name, first.message, first.span.location().line);
    let diagnostics: Vec<_> = errors.iter().map(Diagnostic::problem).collect();
    Err(ActionError::new("mismatch", message).with_details(json!({ "diagnostics": diagnostics })))
}

/// A file that does not exist reads as empty.
pub(crate) fn on_disk(snapshot: &Snapshot, path: &Path) -> Result<Arc<SourceFile>, ActionError> {
    if !path.is_file() {
        return Ok(SourceFile::new(&snapshot.root, path, ""));
    }
    SourceFile::read(&snapshot.root, path).map_err(|diagnostic| refusal(&diagnostic))
}

/// For the other features' edits, which are held to the same files as the editor's.
pub(crate) fn write_text(snapshot: &Snapshot, path: &Path, text: &str) -> Result<(), ActionError> {
    let place = Place::to_edit(snapshot, &display_name(&snapshot.root, path))?;
    // Another program takes no lock.
    if snapshot.is_outdated(path) {
        let message = format!("{} changed on disk while it was being edited, and is left so; try again", place.name);
        return Err(ActionError::new("conflict", message));
    }
    write(snapshot, &place.path, text)
}

pub(super) fn write(snapshot: &Snapshot, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), ActionError> {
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
pub(super) fn free_path(folder: &Path, name: &str) -> PathBuf {
    let mut paths = (1..).map(|copy| folder.join(if copy == 1 { name.to_owned() } else { format!("{name}-{copy}") }));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

pub(crate) fn refusal(diagnostic: &Diagnostic) -> ActionError {
    let place = diagnostic.span.location();
    let help = diagnostic.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    ActionError::new(diagnostic.code, format!("{}:{}: {}{help}", place.file, place.line, diagnostic.message))
}
