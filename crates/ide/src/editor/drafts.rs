//! Unsaved edits, each kept in a file of its own so that neither a crash nor a second window loses them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::editing::{self, Place};
use greenroom_project::{Context, Snapshot, private};
use greenroom_source::display_name;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::files::FileDraft;

pub const LIST_DRAFTS: ActionId<NoParams, DraftList> = ActionId::new("drafts/list");

const FOLDER: &str = "drafts";
const DISCARDED: &str = "discarded";
const MAX_COPY_NAME: usize = 120;

#[derive(Serialize, TS)]
pub struct DraftList {
    pub drafts: Vec<FileDraft>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct DiscardDraftParams {
    file: String,
    #[serde(default)]
    id: String,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct DiscardedText {
    /// Of the file or the entry that it was written for.
    name: String,
    text: String,
}

#[derive(Serialize, TS)]
pub(super) struct SetAside {
    /// Named from the workspace.
    copy: String,
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<DraftList, ActionError> {
    Ok(DraftList { drafts: all(cx.snapshot()) })
}

pub(super) fn keep(cx: &Context, draft: FileDraft) -> Result<(), ActionError> {
    let snapshot = cx.snapshot();
    let place = Place::to_edit(snapshot, &draft.file)?;
    private::folder(&snapshot.root, FOLDER)?;
    editing::write(snapshot, &path_of(snapshot, &place, &draft.id)?, serde_json::to_string(&draft)?)
}

pub(super) fn discard(cx: &Context, DiscardDraftParams { file, id }: DiscardDraftParams) -> Result<(), ActionError> {
    remove(cx.snapshot(), &Place::of(cx.snapshot(), &file)?, &id)
}

pub(super) fn remove(snapshot: &Snapshot, place: &Place, id: &str) -> Result<(), ActionError> {
    // Where no draft can be kept, there is none to remove.
    let Ok(path) = path_of(snapshot, place, id) else { return Ok(()) };
    remove_file(&path)
}

/// For text that a click is about to drop. Nothing ever removes these copies.
pub(super) fn set_aside(cx: &Context, DiscardedText { name, text }: DiscardedText) -> Result<SetAside, ActionError> {
    let snapshot = cx.snapshot();
    let plain: Vec<char> = name.chars().map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '-' }).collect();
    let end: String = plain[plain.len().saturating_sub(MAX_COPY_NAME)..].iter().collect();
    let name = format!("{}-{end}", cx.now().strftime("%Y%m%d-%H%M%S"));
    let path = editing::free_path(&private::folder(&snapshot.root, DISCARDED)?, &name);
    editing::write(snapshot, &path, text)?;
    Ok(SetAside { copy: display_name(&snapshot.root, &path) })
}

pub(super) fn all(snapshot: &Snapshot) -> Vec<FileDraft> {
    read_all(snapshot, FOLDER)
}

fn path_of(snapshot: &Snapshot, place: &Place, id: &str) -> Result<PathBuf, ActionError> {
    stored_path(snapshot, FOLDER, &format!("{id} {}", place.name))
}

/// The oldest first. A file that is not one of them, such as half of an interrupted write, is left alone.
pub(super) fn read_all<T: DeserializeOwned>(snapshot: &Snapshot, folder: &str) -> Vec<T> {
    let entries = private::path(&snapshot.root, folder).into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut files: Vec<_> = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())).collect();
    files.sort_by_cached_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    let paths =
        files.iter().map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|found| found == "json"));
    paths.filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).collect()
}

pub(super) fn stored_path(snapshot: &Snapshot, folder: &str, key: &str) -> Result<PathBuf, ActionError> {
    let digest: String = Sha256::digest(key).iter().take(12).map(|byte| format!("{byte:02x}")).collect();
    private::path(&snapshot.root, &format!("{folder}/{digest}.json"))
}

pub(super) fn remove_file(path: &Path) -> Result<(), ActionError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}
