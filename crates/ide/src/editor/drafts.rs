//! Unsaved edits, each kept in a file of its own so that neither a crash nor a second window loses them.

use std::path::PathBuf;
use std::{fs, io};

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::editing::{self, Place};
use greenroom_project::{Context, Snapshot, private};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::files::FileDraft;

pub const LIST_DRAFTS: ActionId<NoParams, DraftList> = ActionId::new("drafts/list");

const FOLDER: &str = "drafts";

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
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// The oldest first. A file that is not a draft, such as half of an interrupted write, is left alone.
pub(super) fn all(snapshot: &Snapshot) -> Vec<FileDraft> {
    let entries = private::path(&snapshot.root, FOLDER).into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut files: Vec<_> = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())).collect();
    files.sort_by_cached_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    let paths =
        files.iter().map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|found| found == "json"));
    paths.filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).collect()
}

fn path_of(snapshot: &Snapshot, place: &Place, id: &str) -> Result<PathBuf, ActionError> {
    let digest: String =
        Sha256::digest(format!("{id} {}", place.name)).iter().take(12).map(|byte| format!("{byte:02x}")).collect();
    private::path(&snapshot.root, &format!("{FOLDER}/{digest}.json"))
}
