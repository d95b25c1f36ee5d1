//! What a check passed over, so that "No problems" is never said of files that were not read.

use std::path::{Path, PathBuf};

use greenroom_project::Snapshot;
use greenroom_source::{Diagnostic, SourceFile, display_name};

/// From a hidden folder to a skill's own: `.claude/skills/orders`.
const DEEPEST_SKILL: usize = 2;

pub(super) fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let root = &snapshot.root;
    let place = |path: &Path| SourceFile::new(root, path, "").start();
    let is_empty = snapshot.skills.is_empty()
        && snapshot.agents.to_check().next().is_none()
        && snapshot.application.modules().is_empty();
    let searched = snapshot.skill_folders.iter().chain(is_empty.then_some(root));
    let is_hidden = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.')
            && ![".git", ".greenroom"].contains(&name.as_ref())
            && !snapshot.skill_folders.contains(folder)
    };
    let hidden = searched.flat_map(|folder| subfolders(folder)).filter(is_hidden);
    let passed_over = hidden.filter_map(|folder| {
        let (skill, name) = (first_skill(&folder, DEEPEST_SKILL)?, display_name(root, &folder));
        let message = format!("the skills in {name} are not loaded, because the folder is hidden");
        let help = format!("list `{name}` under `skills` in greenroom.yaml");
        Some(Diagnostic::warning("hidden_skills", place(&skill), message).help(help))
    });
    let mut found: Vec<_> = passed_over.collect();
    if is_empty && found.is_empty() && snapshot.diagnostics().is_empty() {
        let message = format!("nothing was checked: no skill, agent or application was found in {}", root.display());
        let help =
            "skills go in skills/<name>/SKILL.md; name other folders in greenroom.yaml, or another workspace with -w";
        found.push(Diagnostic::warning("nothing_loaded", place(&root.join("greenroom.yaml")), message).help(help));
    }
    found
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}

fn first_skill(folder: &Path, depth: usize) -> Option<PathBuf> {
    let below = || subfolders(folder).iter().find_map(|inner| first_skill(inner, depth.checked_sub(1)?));
    Some(folder.join("SKILL.md")).filter(|file| file.is_file()).or_else(below)
}
