//! `save_skill`: a skill's files, from what a model gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_ide::editor::{FileDraft, FileParams, LIST_DRAFTS, READ_FILE, SAVE_FILE};
use greenroom_project::editing::{all_or_nothing, exclusively, new_skill_folder, to_yaml};
use greenroom_project::{Context, Skill, Snapshot};
use greenroom_source::{Diagnostic, SourceFile, display_name, front_matter};
use greenroom_store::{CardDetails, CardStep, Chip, Record};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

pub const SAVE_SKILL: ActionId<SkillToSave, SavedSkill> = ActionId::new("assistant/save_skill");

pub(super) const TOOL: &str = "save_skill";

/// Of one file, on the card.
const MOST_LINES: usize = 100;

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SkillToSave {
    /// The skill's name: lower-case letters, digits and hyphens.
    pub code: String,
    pub title: Option<String>,
    /// When to use the skill. A new skill needs one.
    pub description: Option<String>,
    /// In Markdown.
    pub instructions: Option<String>,
    /// Markdown texts by file name, such as `credit.md`.
    pub references: Option<IndexMap<String, String>>,
    /// The whole text of procedures.yaml.
    pub procedures: Option<String>,
}

#[derive(Serialize, TS)]
pub struct SavedSkill {
    /// Those that were written, named from the workspace.
    pub files: Vec<String>,
}

/// The question and the details of its card.
pub(super) fn preview(cx: &Context, skill: &SkillToSave) -> Result<(String, CardDetails), ActionError> {
    let snapshot = cx.snapshot();
    let files = checked_files(cx, skill)?;
    let step = |(path, text): &(PathBuf, String)| {
        let before =
            SourceFile::read(&snapshot.root, path).map(|file| file.text().replace("\r\n", "\n")).unwrap_or_default();
        CardStep { title: display_name(&snapshot.root, path), chips: changed_lines(&before, text) }
    };
    let existing = snapshot.skill(&skill.code).ok();
    let is_linked = |agent: &&Arc<greenroom_access::Agent>| {
        agent.skills.contains(&skill.code)
            || existing.is_some_and(|skill| skill.agents.iter().any(|code| code.value == agent.code))
    };
    let agents: Vec<&str> = snapshot.agents.iter().filter(is_linked).map(|agent| agent.name.as_str()).collect();
    let notes =
        (!agents.is_empty()).then(|| format!("These agents use it: {}.", agents.join(", "))).into_iter().collect();
    let question = format!("{} the skill {}?", if existing.is_some() { "Update" } else { "Create" }, skill.code);
    Ok((question, CardDetails { steps: files.iter().map(step).collect(), notes, ..CardDetails::default() }))
}

fn changed_lines(before: &str, after: &str) -> Vec<Chip> {
    let chip = |name: &str, value: &str| Chip { name: name.to_owned(), value: value.trim().to_owned() };
    let difference = TextDiff::from_lines(before, after);
    let changed = difference.iter_all_changes().filter_map(|line| match line.tag() {
        ChangeTag::Insert => Some(chip("adds", line.value())),
        ChangeTag::Delete => Some(chip("removes", line.value())),
        ChangeTag::Equal => None,
    });
    let mut chips: Vec<Chip> = changed.filter(|chip| !chip.value.is_empty()).collect();
    if chips.len() > MOST_LINES {
        let more = chips.drain(MOST_LINES..).count();
        chips.push(chip("not shown", &format!("{more} more")));
    }
    chips
}

pub(super) fn save(cx: &Context, skill: SkillToSave) -> Result<SavedSkill, ActionError> {
    exclusively(cx, &|cx| {
        let texts = checked_files(cx, &skill)?;
        all_or_nothing(cx, |rollback| {
            let mut files = Vec::new();
            for (path, text) in texts {
                let file = display_name(&cx.snapshot().root, &path);
                let base = cx.call(READ_FILE, &FileParams { file: file.clone() })?.text;
                rollback.remember(&path)?;
                cx.call(SAVE_FILE, &FileDraft { file: file.clone(), text, base, id: String::new() })?;
                files.push(file);
            }
            Ok(SavedSkill { files })
        })
    })
}

/// What a save could replace.
pub(super) fn current_texts<'a>(snapshot: &'a Snapshot, code: &str) -> Vec<&'a str> {
    let Ok(skill) = snapshot.skill(code) else { return Vec::new() };
    let files = skill.files.instructions.iter().chain(&skill.files.procedures).chain(&skill.files.references);
    files.map(|file| file.text()).collect()
}

/// Each file to write, with its text, provided that none of them would be refused.
fn checked_files(cx: &Context, given: &SkillToSave) -> Result<Vec<(PathBuf, String)>, ActionError> {
    cx.actor()?.may_use_tool(TOOL).map_err(|denial| ActionError::new("denied", denial))?;
    let snapshot = cx.snapshot();
    let existing = snapshot.skill(&given.code).ok().map(AsRef::as_ref);
    let folder = existing.map_or_else(|| new_skill_folder(snapshot, &given.code), |skill| Ok(skill.folder.clone()))?;
    let path_of =
        |file: Option<&Arc<SourceFile>>, usual| file.map_or_else(|| folder.join(usual), |file| file.path().to_owned());

    let mut files = Vec::new();
    if existing.is_none() || given.title.is_some() || given.description.is_some() || given.instructions.is_some() {
        let path = path_of(existing.and_then(|skill| skill.files.instructions.as_ref()), "SKILL.md");
        files.push((path, instructions(existing, given)?));
    }
    for (name, text) in given.references.iter().flatten() {
        files.push((folder.join("references").join(reference_name(name)?), text.clone()));
    }
    if let Some(text) = &given.procedures {
        let path = path_of(existing.and_then(|skill| skill.files.procedures.as_ref()), "procedures.yaml");
        refuse_mismatch(snapshot, &path, text)?;
        files.push((path, text.clone()));
    }
    refuse_drafts(cx, &files)?;
    if files.is_empty() {
        return Err(ActionError::new("invalid_parameters", "give something to save besides `code`"));
    }
    Ok(files)
}

/// The front matter keeps its other keys, and its very text unless the title or the description changes.
fn instructions(existing: Option<&Skill>, given: &SkillToSave) -> Result<String, ActionError> {
    let unreadable = |fault: Diagnostic| ActionError::new(fault.code, format!("{}: {}", fault.span, fault.message));
    let file = existing.and_then(|skill| skill.files.instructions.as_ref());
    let parts = file.map(front_matter).transpose().map_err(unreadable)?;
    let written = parts.as_ref().and_then(|parts| parts.header.as_ref()?.to_json().as_object().cloned());
    let mut header =
        written.clone().unwrap_or_else(|| Record::from_iter([("name".to_owned(), given.code.as_str().into())]));
    for (key, value) in [("title", &given.title), ("description", &given.description)] {
        header.extend(value.as_deref().map(|value| (key.to_owned(), value.trim().into())));
    }
    if header.get("description").is_none_or(|description| description == "") {
        return Err(ActionError::new(
            "invalid_parameters",
            "a skill needs a `description`, which tells an agent when to load it",
        ));
    }
    let head = match &parts {
        Some(parts) if written.as_ref() == Some(&header) => {
            parts.body.file().text()[..parts.body.range().start].to_owned()
        }
        _ => format!("---\n{}---", to_yaml(&header)?),
    };
    let body = given.instructions.as_deref().or(parts.as_ref().map(|parts| parts.body.text())).unwrap_or_default();
    Ok(format!("{}\n{}\n", head.trim_start_matches('\u{feff}').trim_end(), body.trim()).replace("\r\n", "\n"))
}

fn reference_name(name: &str) -> Result<String, ActionError> {
    let stem = name.strip_suffix(".md").unwrap_or(name);
    if stem.is_empty() || !stem.chars().all(|letter| letter.is_alphanumeric() || "-_ ".contains(letter)) {
        let message = format!("`{name}` cannot name a reference: use letters, digits, `-` and `_`, with no folder");
        return Err(ActionError::new("invalid_parameters", message));
    }
    Ok(format!("{stem}.md"))
}

fn refuse_mismatch(snapshot: &Snapshot, path: &Path, text: &str) -> Result<(), ActionError> {
    let check = |procedure: &Arc<greenroom_procedures::Procedure>| {
        greenroom_procedures::check(procedure, &snapshot.application, &snapshot.stand_ins).diagnostics
    };
    let read = greenroom_procedures::read(&SourceFile::new(&snapshot.root, path, text));
    let diagnostics = read.map_or_else(|refusal| refusal, |procedures| procedures.iter().flat_map(check).collect());
    let line = |fault: &Diagnostic| {
        let help = fault.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("\nline {}: {}{help}", fault.span.location().line, fault.message)
    };
    let errors: String = diagnostics.iter().filter(|fault| fault.is_error()).map(line).collect();
    if errors.is_empty() {
        Ok(())
    } else {
        Err(ActionError::new("mismatch", format!("The skill is not saved:{errors}")))
    }
}

fn refuse_drafts(cx: &Context, files: &[(PathBuf, String)]) -> Result<(), ActionError> {
    for FileDraft { file, .. } in cx.call(LIST_DRAFTS, &NoParams {})?.drafts {
        if files.iter().any(|(path, _)| display_name(&cx.snapshot().root, path) == file) {
            return Err(ActionError::new(
                "unsaved",
                format!("{file} has unsaved edits in the window; save or discard them first"),
            ));
        }
    }
    Ok(())
}
