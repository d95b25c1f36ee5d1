//! Reading and saving one file.

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::Context;
use greenroom_project::editing::{Place, listed_files, on_disk, write};
use greenroom_source::{Diagnostic, MAX_FILE_BYTES, display_name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::{drafts, line_endings};

pub const READ_FILE: ActionId<FileParams, FileText> = ActionId::new("files/read");
pub const SAVE_FILE: ActionId<FileDraft, FileText> = ActionId::new("files/save");

#[derive(Serialize, TS)]
pub(super) struct FileList {
    files: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FileParams {
    /// Named from the workspace.
    pub file: String,
}

#[derive(Serialize, TS)]
pub struct FileText {
    /// With `\n` endings and no byte-order mark; empty where the file does not exist.
    pub text: String,
    pub exists: bool,
    pub editable: bool,
}

/// An edit of a file that is not saved yet.
#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FileDraft {
    pub file: String,
    pub text: String,
    /// The text that the edit started from, as `files/read` gave it.
    pub base: String,
    /// Tells this edit from one of the same file in another window.
    #[serde(default)]
    pub id: String,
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
