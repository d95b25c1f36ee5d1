//! Which files the editor may see and change.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use greenroom_actions::ActionError;
use greenroom_source::display_name;
use walkdir::WalkDir;

use crate::Snapshot;
use crate::workspace::{MAX_FOLDER_DEPTH, has_extension, is_skipped_name};

const TEXT_EXTENSIONS: [&str; 6] = ["md", "yaml", "yml", "json", "groovy", "txt"];

/// A file of the workspace or of its application, which need not exist.
pub struct Place {
    /// As the snapshot knows it: links are not resolved.
    pub path: PathBuf,
    pub name: String,
    pub editable: bool,
    /// Whether it may be written, be it text or not.
    replaceable: bool,
}

impl Place {
    /// Refuses what lies outside the workspace's folders, whether by `..` or by a link, and what is hidden in them.
    pub fn of(snapshot: &Snapshot, file: &str) -> Result<Self, ActionError> {
        let path = without_parent_steps(&snapshot.root.join(file));
        let real = resolved(&path);
        let is_within = |folder: &PathBuf| {
            let inside = real.as_deref().and_then(|real| real.strip_prefix(folder).ok());
            inside.is_some_and(|inside| !inside.iter().any(|part| is_skipped_name(&part.to_string_lossy())))
        };
        let own =
            [&snapshot.root].into_iter().chain(&snapshot.skill_folders).chain(&snapshot.agent_folders).any(is_within);
        if !own && !snapshot.settings.application.iter().any(is_within) {
            let message = format!("`{file}` is outside the workspace's folders; name its folder in greenroom.yaml");
            return Err(ActionError::new("outside_workspace", message));
        }
        let replaceable = own && real.as_deref().is_some_and(|real| !is_definition(real));
        let editable = own && real.is_some_and(|real| has_extension(&real, &TEXT_EXTENSIONS));
        Ok(Self { name: display_name(&snapshot.root, &path), path, editable, replaceable })
    }

    pub fn to_edit(snapshot: &Snapshot, file: &str) -> Result<Self, ActionError> {
        Some(Self::of(snapshot, file)?).filter(|place| place.editable).ok_or_else(|| read_only(file))
    }

    pub fn to_replace(snapshot: &Snapshot, file: &str) -> Result<Self, ActionError> {
        Some(Self::of(snapshot, file)?).filter(|place| place.replaceable).ok_or_else(|| read_only(file))
    }
}

fn read_only(file: &str) -> ActionError {
    let message =
        format!("Greenroom does not write `{file}`: it edits the workspace's own text, never the application");
    ActionError::new("read_only", message)
}

/// Whether the loader could take this file for part of the application.
pub fn is_definition(path: &Path) -> bool {
    has_extension(path, &["xml"]) && path.iter().any(|part| part == "views" || part == "domains")
}

/// The text files of the skills, the agents, `ai/` and the starting data, and the YAML at the top of the workspace.
pub fn listed_files(snapshot: &Snapshot) -> BTreeSet<PathBuf> {
    let (data, ai) = (snapshot.root.join("data"), snapshot.root.join("ai"));
    let folders = snapshot.skill_folders.iter().chain(&snapshot.agent_folders).chain([&data, &ai]);
    let within = folders.flat_map(|folder| files_in(folder, MAX_FOLDER_DEPTH, &TEXT_EXTENSIONS));
    within.chain(files_in(&snapshot.root, 1, &["yaml", "yml"])).collect()
}

fn files_in(folder: &Path, depth: usize, extensions: &[&str]) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).follow_links(true).max_depth(depth).into_iter();
    // What cannot be listed is among the workspace's problems already.
    let entries =
        walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped_name(&entry.file_name().to_string_lossy()));
    let files = entries.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    files.filter(|path| has_extension(path, extensions)).collect()
}

fn without_parent_steps(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}

/// With its links followed, as far as it exists. `None` for a link that leads nowhere.
fn resolved(path: &Path) -> Option<PathBuf> {
    let existing = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    Some(dunce::canonicalize(existing).ok()?.components().chain(rest.components()).collect())
}
