//! The list of skills.

use std::collections::HashMap;
use std::path::Path;

use greenroom_actions::{ActionError, NoParams};
use greenroom_project::{Action, Context, Skill, Snapshot};
use greenroom_source::{Severity, display_name};
use serde::Serialize;
use ts_rs::TS;

pub(crate) fn declare() -> Vec<Action> {
    vec![Action::read("skills/list", "List the skills", list)]
}

#[derive(Serialize, TS)]
struct SkillList {
    skills: Vec<ListedSkill>,
}

#[derive(Serialize, TS)]
struct ListedSkill {
    name: String,
    title: String,
    description: String,
    /// Named from the workspace, as the files are.
    folder: String,
    files: Vec<String>,
    enabled: bool,
    procedures: Vec<String>,
    errors: usize,
    warnings: usize,
}

fn list(cx: &Context, _: NoParams) -> Result<SkillList, ActionError> {
    let snapshot = cx.snapshot();
    let mut by_folder = HashMap::<&Path, Vec<Severity>>::new();
    for diagnostic in snapshot.diagnostics() {
        for folder in diagnostic.span.file().path().ancestors() {
            by_folder.entry(folder).or_default().push(diagnostic.severity);
        }
    }
    let severities = |skill: &Skill| by_folder.get(skill.folder.as_path()).map_or(&[][..], Vec::as_slice);
    Ok(SkillList { skills: snapshot.skills.iter().map(|skill| listed(snapshot, skill, severities(skill))).collect() })
}

fn listed(snapshot: &Snapshot, skill: &Skill, severities: &[Severity]) -> ListedSkill {
    let count = |wanted| severities.iter().filter(|severity| **severity == wanted).count();
    ListedSkill {
        name: skill.name.clone(),
        title: skill.title.clone(),
        description: skill.description.clone(),
        folder: display_name(&snapshot.root, &skill.folder),
        files: skill.files.paths.iter().map(|path| display_name(&snapshot.root, path)).collect(),
        enabled: skill.enabled,
        procedures: skill.procedures.iter().map(|procedure| procedure.name.to_string()).collect(),
        errors: count(Severity::Error),
        warnings: count(Severity::Warning),
    }
}
