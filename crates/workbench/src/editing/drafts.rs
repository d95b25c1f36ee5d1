//! Unsaved edits, each kept in a file of its own so that neither a crash nor a second window loses them.

use std::path::PathBuf;
use std::{fs, io};

use serde::Serialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::files::{self, FileDraft, FileParams};
use super::places::Place;
use crate::{ActionError, Context, NoParams, Snapshot};

const FOLDER: &str = ".greenroom/drafts";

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
    files::write(snapshot, &path_of(snapshot, &place), &serde_json::to_string(&draft)?)
}

pub(super) fn discard(cx: &Context, FileParams { file }: FileParams) -> Result<(), ActionError> {
    remove(cx.snapshot(), &Place::of(cx.snapshot(), &file)?)
}

pub(super) fn remove(snapshot: &Snapshot, place: &Place) -> Result<(), ActionError> {
    match fs::remove_file(path_of(snapshot, place)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// A file that is not a draft, such as half of an interrupted write, is left alone.
pub(super) fn all(snapshot: &Snapshot) -> Vec<FileDraft> {
    let entries = fs::read_dir(snapshot.root.join(FOLDER)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|found| found == "json"));
    paths.filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).collect()
}

fn path_of(snapshot: &Snapshot, place: &Place) -> PathBuf {
    let digest: String = Sha256::digest(&place.name).iter().take(12).map(|byte| format!("{byte:02x}")).collect();
    snapshot.root.join(FOLDER).join(format!("{digest}.json"))
}
