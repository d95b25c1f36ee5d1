//! One edit of a workspace's files at a time, across threads and processes.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use greenroom_actions::ActionError;

use crate::{Context, Snapshot, private};

const LONGEST_WAIT: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(10);

/// Runs `edit` once no other is under way, on a snapshot that holds what the others wrote. Edits nest.
pub fn exclusively<T>(cx: &Context, edit: &dyn Fn(&Context) -> Result<T, ActionError>) -> Result<T, ActionError> {
    if cx.is_editing() {
        return edit(cx);
    }
    let _locks = lock_paths(cx.snapshot())?.iter().map(|path| lock(path)).collect::<Result<Vec<_>, _>>()?;
    edit(&cx.editing(cx.reload(&[])))
}

/// The folders themselves, since two workspaces may share their skills. They are sorted, so that no two processes wait
/// for each other. Windows locks only files.
fn lock_paths(snapshot: &Snapshot) -> Result<BTreeSet<PathBuf>, ActionError> {
    if cfg!(windows) {
        return Ok([private::folder(&snapshot.root, "")?.join("edit.lock")].into());
    }
    let folders = snapshot.skill_folders.iter().chain(&snapshot.agent_folders).chain([&snapshot.root]);
    Ok(folders.filter_map(|folder| dunce::canonicalize(folder).ok()).collect())
}

/// The system releases it when the file is closed, or its process dies.
fn lock(path: &Path) -> Result<File, ActionError> {
    let failure = |error| ActionError::new("not_written", format!("{} cannot be locked: {error}", path.display()));
    let file = if cfg!(windows) { File::create(path) } else { File::open(path) }.map_err(failure)?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(failure(error)),
            Err(TryLockError::WouldBlock) if start.elapsed() < LONGEST_WAIT => thread::sleep(PAUSE),
            Err(TryLockError::WouldBlock) => {
                let message = "another process is editing this workspace's files; try again when it has finished";
                return Err(ActionError::new("files_locked", message));
            }
        }
    }
}
