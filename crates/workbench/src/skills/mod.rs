//! Skill folders.

mod header;
mod links;
mod skill;

use greenroom_source::{Severity, display_name};
use serde::Serialize;
use ts_rs::TS;

pub(crate) use links::check_links;
pub(crate) use skill::{Skill, load};

use crate::{Action, ActionError, Context, NoParams, Snapshot};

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
    Ok(SkillList { skills: snapshot.skills.iter().map(|skill| listed(snapshot, skill)).collect() })
}

fn listed(snapshot: &Snapshot, skill: &Skill) -> ListedSkill {
    let own =
        snapshot.diagnostics().iter().filter(|diagnostic| diagnostic.span.file().path().starts_with(&skill.folder));
    let count = |severity| own.clone().filter(|diagnostic| diagnostic.severity == severity).count();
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
