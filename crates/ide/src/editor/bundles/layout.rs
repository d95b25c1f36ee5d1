//! Which file of a workspace stands for which entry of a bundle.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use greenroom_actions::ActionError;
use greenroom_project::editing::{Place, is_definition, listed_files};
use greenroom_project::{Skill, Snapshot, has_extension, is_named, is_skipped_name, private};
use greenroom_source::display_name;
use walkdir::WalkDir;

use super::archive::{self, Entries};

/// Under `.greenroom/`, and so out of git: a provider's entry may hold a key.
pub(super) const KEPT: &str = "bundle";
const TOP_FOLDERS: [&str; 8] = ["providers", "roles", "tools", "knowledge", "skills", "agents", "governance", "notes"];
/// The only spellings that the server looks for.
const SERVER_FILES: [&str; 2] = ["SKILL.md", "procedures.yaml"];
const SERVER_FOLDERS: [&str; 2] = ["references", "assets"];

/// Drops what comes before the bundle's own folders: `ai/`, or the folder that someone compressed.
pub(super) fn from_their_top(entries: Entries) -> Result<Entries, ActionError> {
    let prefix_of = |name: &String| {
        let parts: Vec<&str> = name.split('/').collect();
        let depth = parts[..parts.len() - 1].iter().position(|part| TOP_FOLDERS.contains(part))?;
        Some((depth, parts[..depth].iter().map(|part| format!("{part}/")).collect::<String>()))
    };
    let Some((_, prefix)) = entries.keys().filter_map(prefix_of).min() else {
        let message = "this zip is not a bundle: it has no `skills/` or `agents/` folder";
        return Err(ActionError::new("invalid_bundle", message));
    };
    let renamed = |(name, contents): (String, _)| (usual_name(name.strip_prefix(&prefix).unwrap_or(&name)), contents);
    archive::distinct(entries.into_iter().map(renamed).collect())
}

/// Each entry's file, and a sentence for each file that has no entry.
pub(super) fn sources(snapshot: &Snapshot) -> Result<(BTreeMap<String, PathBuf>, Vec<String>), ActionError> {
    let (mut sources, mut left_out) = (BTreeMap::new(), Vec::new());
    for (name, path) in exported_files(snapshot) {
        let shown = display_name(&snapshot.root, &path);
        if is_named(&path, "tests.yaml") {
            left_out.push(format!("{shown} holds tests, which may have copies of records"));
        } else if Place::of(snapshot, &shown).is_err() {
            left_out.push(format!("{shown} is a link that leads out of the workspace"));
        } else if destination(snapshot, &name)?.is_some_and(|read| read != path) {
            left_out.push(format!("{shown} is hidden by another of the same name"));
        } else {
            sources.insert(name, path);
        }
    }
    for provider in &snapshot.provider_files {
        left_out.push(format!("{} sets up a provider for rehearsals; a server has its own", provider.name()));
    }
    let kept = private::path(&snapshot.root, KEPT)?;
    for file in WalkDir::new(&kept).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        sources.entry(display_name(&kept, file.path())).or_insert_with(|| file.into_path());
    }
    Ok((sources, left_out))
}

/// A skill or an agent that the workspace has is replaced where it is. `None` for an entry that Greenroom has no use for.
pub(super) fn destination(snapshot: &Snapshot, name: &str) -> Result<Option<PathBuf>, ActionError> {
    let Some((top, inside)) = name.split_once('/') else { return Ok(None) };
    if inside.split('/').any(is_skipped_name) || is_definition(Path::new(name)) {
        return Ok(None);
    }
    if let Some((_, path)) = settings_files(snapshot).into_iter().find(|(entry, _)| entry == name) {
        return Ok(Some(path));
    }
    let folders = match top {
        "skills" => &snapshot.skill_folders,
        "agents" if !inside.contains('/') && has_extension(Path::new(inside), &["md"]) => &snapshot.agent_folders,
        _ => return Ok(None),
    };
    if let Some((skill, file)) =
        inside.split_once('/').and_then(|(name, file)| Some((snapshot.skill(name).ok()?, file)))
    {
        let usual = skill.folder.join(file);
        let misnamed = |path: &&PathBuf| path.parent() == Some(&skill.folder) && is_named(path, file);
        let other = skill.files.paths.iter().find(misnamed).filter(|_| !skill.files.paths.contains(&usual));
        return Ok(Some(other.cloned().unwrap_or(usual)));
    }
    let mut candidates = folders.iter().map(|folder| folder.join(inside));
    let path = candidates.clone().find(|path| path.is_file()).or_else(|| candidates.next());
    let no_folder =
        || ActionError::new("missing_folder", format!("greenroom.yaml names no folder of {top} that exists"));
    path.map(Some).ok_or_else(no_folder)
}

/// What an import rebuilds. The skill's other files, such as its tests, are not the server's to remove.
pub(super) fn files_known_to_the_server(skill: &Skill) -> Vec<&Path> {
    let is_known = |path: &&Path| {
        let at_the_top = path.parent() == Some(&skill.folder) && SERVER_FILES.iter().any(|name| is_named(path, name));
        !is_definition(path)
            && (at_the_top || SERVER_FOLDERS.iter().any(|name| path.starts_with(skill.folder.join(name))))
    };
    skill.files.paths.iter().map(PathBuf::as_path).filter(is_known).collect()
}

fn exported_files(snapshot: &Snapshot) -> Vec<(String, PathBuf)> {
    let mut files = Vec::new();
    for skill in &snapshot.skills {
        let entry =
            |path: &PathBuf| usual_name(&format!("skills/{}/{}", skill.name, display_name(&skill.folder, path)));
        files.extend(skill.files.paths.iter().map(|path| (entry(path), path.clone())));
    }
    let of_skills: HashSet<_> = snapshot.skills.iter().flat_map(|skill| &skill.files.paths).collect();
    for path in listed_files(snapshot).into_iter().filter(|path| !of_skills.contains(path)) {
        let under = |top: &str, folders: &[PathBuf]| {
            Some(format!("{top}/{}", display_name(folders.iter().find(|folder| path.starts_with(folder))?, &path)))
        };
        let name = under("agents", &snapshot.agent_folders).or_else(|| under("skills", &snapshot.skill_folders));
        files.extend(name.map(|name| (name, path)));
    }
    files.extend(settings_files(snapshot));
    files
}

/// The workspace's own tools and governance, without which its agents would lack tools or restrictions on a server.
fn settings_files(snapshot: &Snapshot) -> Vec<(String, PathBuf)> {
    let (root, ai) = (&snapshot.root, snapshot.root.join("ai"));
    let mut files = Vec::new();
    for (home, top) in [(&ai, "tools"), (&ai, "governance"), (root, "governance")] {
        let found = WalkDir::new(home.join(top)).max_depth(2).sort_by_file_name().into_iter().flatten();
        let paths = found.map(walkdir::DirEntry::into_path).filter(|path| has_extension(path, &["yaml", "yml"]));
        files.extend(paths.map(|path| (display_name(home, &path), path)));
    }
    files
}

fn usual_name(name: &str) -> String {
    let usual = SERVER_FILES.into_iter().find(|usual| is_named(Path::new(name), usual));
    match (name.split('/').collect::<Vec<_>>().as_slice(), usual) {
        (["skills", skill, _], Some(usual)) => format!("skills/{skill}/{usual}"),
        _ => name.to_owned(),
    }
}
