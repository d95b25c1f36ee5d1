//! Skill folders.

mod header;
mod index;
mod links;
mod skill;

use std::collections::HashMap;
use std::path::Path;

use greenroom_source::{Diagnostic, Problem, Severity, display_name};
use serde::Serialize;
use ts_rs::TS;

pub(crate) use index::SkillIndex;
pub(crate) use links::check_links;
pub(crate) use skill::{Skill, load};

use crate::{Action, ActionError, Context, NoParams, Snapshot};

pub(crate) fn declare() -> Vec<Action> {
    vec![Action::read("skills/list", "List the skills", list)]
}

impl Snapshot {
    /// One error for each skill whose procedures are missing from every list, so that no list passes for complete.
    pub(crate) fn unloaded_procedures(&self) -> Vec<Problem> {
        let errors = self.load_diagnostics.iter().filter(|found| found.is_error());
        let unreadable = errors.map(|error| (error.span.file().path(), error)).collect();
        self.skills.iter().filter_map(|skill| skill.unloaded_procedures(&unreadable)).map(Diagnostic::problem).collect()
    }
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
