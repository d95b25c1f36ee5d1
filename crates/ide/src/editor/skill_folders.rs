//! Creating, renaming, disabling and deleting a skill. An edit touches one value and leaves the rest of its file as it is.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_project::editing::{self, Place, all_or_nothing, free_folder, listed_files, new_skill_folder, to_yaml};
use greenroom_project::{Context, Skill, Snapshot, has_extension, private};
use greenroom_scenarios::review;
use greenroom_source::yaml::Node;
use greenroom_source::{SourceFile, Span, display_name, front_matter};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::drafts;

const DELETED: &str = "deleted";

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct CreateSkillParams {
    name: String,
    description: String,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct RenameSkillParams {
    name: String,
    to: String,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct EnableSkillParams {
    name: String,
    enabled: bool,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct DeleteSkillParams {
    name: String,
}

#[derive(Serialize, TS)]
pub(super) struct SkillFolder {
    /// Where the skill's files now are, named from the workspace.
    folder: String,
}

pub(super) fn create(cx: &Context, params: CreateSkillParams) -> Result<SkillFolder, ActionError> {
    let snapshot = cx.snapshot();
    let folder = new_skill_folder(snapshot, &params.name)?;
    let header = IndexMap::from([("name", params.name.as_str()), ("description", params.description.trim())]);
    let text = format!("---\n{}---\nTell the agent when to run each procedure.\n", to_yaml(&header)?);
    let place = Place::to_edit(snapshot, &display_name(&snapshot.root, &folder.join("SKILL.md")))?;
    editing::write(snapshot, &place.path, &text)?;
    Ok(reloaded(cx, vec![folder]))
}

/// The agents that link the skill follow it, and so does its upgrade review.
pub(super) fn rename(
    cx: &Context,
    RenameSkillParams { name, to }: RenameSkillParams,
) -> Result<SkillFolder, ActionError> {
    let snapshot = cx.snapshot();
    let skill = movable(snapshot, &name)?;
    let folder = free_folder(snapshot, skill.folder.with_file_name(&to), &to)?;
    let written = to_yaml(&to)?;
    let instructions = instructions(snapshot, skill)?;
    let own_name =
        header(&instructions)?.and_then(|header| Some(header.get("name").or(header.get("code"))?.span.clone()));
    let names = own_name.into_iter().chain(links_to(snapshot, &name)?);
    let mut edits: Vec<_> =
        names.map(|span| (span.file().path().to_owned(), replaced(&span, written.trim_end()))).collect();
    edits.extend(review::with_skill_renamed(snapshot, &name, &to)?);

    all_or_nothing(cx, |rollback| {
        for (path, text) in &edits {
            rollback.remember(path)?;
            editing::write_text(snapshot, path, text)?;
        }
        fs::rename(&skill.folder, &folder).map_err(|error| not_moved(snapshot, skill, &error))
    })?;
    let edited = edits.into_iter().map(|(path, _)| path);
    Ok(reloaded(cx, [folder, skill.folder.clone()].into_iter().chain(edited).collect()))
}

pub(super) fn enable(
    cx: &Context,
    EnableSkillParams { name, enabled }: EnableSkillParams,
) -> Result<SkillFolder, ActionError> {
    let snapshot = cx.snapshot();
    let skill = snapshot.skill(&name)?;
    let file = instructions(snapshot, skill)?;
    let (ending, start) = (file.line_ending(), file.start());
    let text = match header(&file)? {
        None => replaced(&start, &format!("---{ending}isEnabled: {enabled}{ending}---{ending}")),
        Some(header) => match header.entry("isEnabled") {
            Some(entry) => replaced(&entry.value.span, &enabled.to_string()),
            None => {
                let body = front_matter(&file).map_err(|problem| editing::refusal(&problem))?.body;
                let closing = file.text()[..body.range().start].rfind("---").unwrap_or_default();
                replaced(&file.span(closing..closing), &format!("isEnabled: {enabled}{ending}"))
            }
        },
    };
    let reads_back = header(&SourceFile::new(&snapshot.root, file.path(), text.as_str())).ok().flatten();
    if reads_back.and_then(|header| Some(header.get("isEnabled")?.to_json())) != Some(enabled.into()) {
        let message =
            format!("{} is laid out in a way that this cannot edit; write `isEnabled: {enabled}` in it", file.name());
        return Err(ActionError::new("not_written", message));
    }
    editing::write(snapshot, file.path(), &text)?;
    Ok(reloaded(cx, vec![skill.folder.clone()]))
}

/// The folder is moved aside, not erased.
pub(super) fn delete(cx: &Context, DeleteSkillParams { name }: DeleteSkillParams) -> Result<SkillFolder, ActionError> {
    let snapshot = cx.snapshot();
    let skill = movable(snapshot, &name)?;
    let inside = format!("{}/", display_name(&snapshot.root, &skill.folder));
    if let Some(draft) = drafts::all(snapshot).iter().find(|draft| draft.file.starts_with(&inside)) {
        return Err(ActionError::new(
            "unsaved",
            format!("{} has unsaved edits; save or discard them first", draft.file),
        ));
    }
    let folder = editing::free_path(&private::folder(&snapshot.root, DELETED)?, &name);
    fs::rename(&skill.folder, &folder).map_err(|error| not_moved(snapshot, skill, &error))?;
    Ok(reloaded(cx, vec![folder, skill.folder.clone()]))
}

/// The first of `touched` is the skill's folder.
fn reloaded(cx: &Context, touched: Vec<PathBuf>) -> SkillFolder {
    SkillFolder { folder: display_name(&cx.reload(&touched).root, &touched[0]) }
}

/// A skill that has a folder of its own.
fn movable<'a>(snapshot: &'a Snapshot, name: &str) -> Result<&'a Skill, ActionError> {
    let skill = snapshot.skill(name)?;
    Place::of(snapshot, &display_name(&snapshot.root, &skill.folder))?;
    if snapshot.skill_folders.contains(&skill.folder) || skill.folder == snapshot.root {
        let message = format!("greenroom.yaml names the folder of `{name}` itself; move it there by hand");
        return Err(ActionError::new("not_written", message));
    }
    Ok(skill)
}

fn instructions(snapshot: &Snapshot, skill: &Skill) -> Result<Arc<SourceFile>, ActionError> {
    let path =
        skill.files.instructions.as_ref().map_or_else(|| skill.folder.join("SKILL.md"), |file| file.path().to_owned());
    editing::on_disk(snapshot, &Place::to_edit(snapshot, &display_name(&snapshot.root, &path))?.path)
}

fn header(file: &Arc<SourceFile>) -> Result<Option<Node>, ActionError> {
    Ok(front_matter(file).map_err(|problem| editing::refusal(&problem))?.header)
}

/// Where each agent's file names the skill. One that may name it, and cannot be parsed, is an error.
pub(super) fn links_to(snapshot: &Snapshot, name: &str) -> Result<Vec<Span>, ActionError> {
    let is_agent = |path: &PathBuf| {
        has_extension(path, &["md"]) && snapshot.agent_folders.iter().any(|folder| path.starts_with(folder))
    };
    let link_in = |path: &Path| -> Result<Option<Span>, ActionError> {
        let file = editing::on_disk(snapshot, path)?;
        let header = if file.text().contains(name) { header(&file)? } else { None };
        let Some(skills) = header.as_ref().and_then(|header| header.get("skills")) else { return Ok(None) };
        let linked = skills.as_list().unwrap_or(std::slice::from_ref(skills));
        Ok(linked.iter().find(|skill| skill.as_text() == Some(name)).map(|skill| skill.span.clone()))
    };
    listed_files(snapshot).into_iter().filter(is_agent).filter_map(|path| link_in(&path).transpose()).collect()
}

fn replaced(span: &Span, replacement: &str) -> String {
    let mut text = span.file().text().to_owned();
    text.replace_range(span.range(), replacement);
    text
}

fn not_moved(snapshot: &Snapshot, skill: &Skill, error: &std::io::Error) -> ActionError {
    ActionError::new("not_written", format!("{} cannot be moved: {error}", display_name(&snapshot.root, &skill.folder)))
}
