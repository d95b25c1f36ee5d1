//! An edit of several files happens whole, or not at all.

use std::path::{Path, PathBuf};
use std::{fs, io};

use greenroom_actions::ActionError;
use greenroom_source::{display_name, read_bytes, write_atomically};

use super::refusal;
use crate::{Context, Snapshot};

/// What the files were before the edit.
pub struct Rollback<'a> {
    snapshot: &'a Snapshot,
    files: Vec<(PathBuf, Before)>,
}

enum Before {
    Contents(Vec<u8>),
    /// With the folders above it that were absent too, the deepest first.
    Absent(Vec<PathBuf>),
}

/// If `edit` fails, the files that it registered with the [`Rollback`] are restored.
pub fn all_or_nothing<T>(
    cx: &Context,
    edit: impl FnOnce(&mut Rollback) -> Result<T, ActionError>,
) -> Result<T, ActionError> {
    let mut rollback = Rollback { snapshot: cx.snapshot(), files: Vec::new() };
    edit(&mut rollback).map_err(|error| {
        let stuck = rollback.files.iter().rev().filter(|(path, before)| before.restore(path).is_err());
        let stuck: Vec<String> = stuck.map(|(path, _)| display_name(&cx.snapshot().root, path)).collect();
        cx.reload(&rollback.files.into_iter().map(|(path, _)| path).collect::<Vec<_>>());
        let message = if stuck.is_empty() {
            format!("{error}. No file was changed")
        } else {
            format!("{error}. These were changed, and could not be put back: {}", stuck.join(", "))
        };
        ActionError { message, ..error }
    })
}

impl Rollback<'_> {
    /// Call it before the file is written or removed.
    pub fn remember(&mut self, path: &Path) -> Result<(), ActionError> {
        let before = if path.exists() {
            Before::Contents(read_bytes(&self.snapshot.root, path).map_err(|problem| refusal(&problem))?)
        } else {
            Before::Absent(path.ancestors().skip(1).take_while(|folder| !folder.exists()).map(Path::to_owned).collect())
        };
        self.files.push((path.to_owned(), before));
        Ok(())
    }
}

impl Before {
    fn restore(&self, path: &Path) -> io::Result<()> {
        match self {
            Self::Contents(contents) if fs::read(path).is_ok_and(|now| now == *contents) => Ok(()),
            Self::Contents(contents) => write_atomically(path, contents),
            Self::Absent(folders) => {
                if path.exists() {
                    fs::remove_file(path)?;
                }
                folders.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir)
            }
        }
    }
}
