//! Unsaved edits, each kept in a file of its own so that neither a crash nor a second window loses them.

use std::path::PathBuf;
use std::{fs, io};

use serde::Serialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::files::{self, FileDraft, FileParams};
use super::places::{Place, private_folder, private_path};
use crate::{ActionError, Context, NoParams, Snapshot};

const FOLDER: &str = "drafts";

#[derive(Serialize, TS)]
pub(super) struct DraftList {
    drafts: Vec<FileDraft>,
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<DraftList, ActionError> {
    Ok(DraftList { drafts: all(cx.snapshot()) })
}

pub(super) fn keep(cx: &Context, draft: FileDraft) -> Result<(), ActionError> {
    let snapshot = cx.snapshot();
    let place = Place::to_edit(snapshot, &draft.file)?;
    private_folder(snapshot, FOLDER)?;
    files::write(snapshot, &path_of(snapshot, &place)?, serde_json::to_string(&draft)?)
}

pub(super) fn discard(cx: &Context, FileParams { file }: FileParams) -> Result<(), ActionError> {
    remove(cx.snapshot(), &Place::of(cx.snapshot(), &file)?)
}

pub(super) fn remove(snapshot: &Snapshot, place: &Place) -> Result<(), ActionError> {
    // Where no draft can be kept, there is none to remove.
    let Ok(path) = path_of(snapshot, place) else { return Ok(()) };
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// A file that is not a draft, such as half of an interrupted write, is left alone.
pub(super) fn all(snapshot: &Snapshot) -> Vec<FileDraft> {
    let entries = private_path(snapshot, FOLDER).into_iter().flat_map(fs::read_dir).flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let paths = files.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|found| found == "json"));
    paths.filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).collect()
}

fn path_of(snapshot: &Snapshot, place: &Place) -> Result<PathBuf, ActionError> {
    let digest: String = Sha256::digest(&place.name).iter().take(12).map(|byte| format!("{byte:02x}")).collect();
    private_path(snapshot, &format!("{FOLDER}/{digest}.json"))
}
