//! The workspaces that the user has opened, kept in their data folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use greenroom_source::write_atomically;

const FILE: &str = "recent-workspaces.json";
const MOST_KEPT: usize = 10;

/// Those that still exist, the latest first.
pub fn list(data_folder: &Path) -> Vec<PathBuf> {
    stored(data_folder).into_iter().filter(|folder| folder.is_dir()).collect()
}

pub fn remember(data_folder: &Path, workspace: &Path) -> io::Result<()> {
    let mut folders = stored(data_folder);
    folders.retain(|folder| folder != workspace);
    folders.insert(0, workspace.to_owned());
    folders.truncate(MOST_KEPT);
    write_atomically(&data_folder.join(FILE), serde_json::to_vec_pretty(&folders)?)
}

fn stored(data_folder: &Path) -> Vec<PathBuf> {
    let bytes = fs::read(data_folder.join(FILE)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}
