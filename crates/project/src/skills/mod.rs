//! Skill folders.

mod header;
mod index;
mod links;
mod skill;

use greenroom_actions::ActionError;
use greenroom_source::{Diagnostic, Location, Problem};

use crate::Snapshot;

pub(crate) use index::SkillIndex;
pub(crate) use links::check_links;
pub use skill::Skill;
pub(crate) use skill::load;

impl Snapshot {
    /// One error for each skill whose procedures are missing from every list, so that no list passes for complete.
    pub fn unloaded_procedures(&self) -> Vec<Problem> {
        self.unloaded_skills().into_iter().map(|(_, error)| error.problem()).collect()
    }

    /// The skills of [`Self::unloaded_procedures`], each with its error.
    pub fn unloaded_skills(&self) -> Vec<(&Skill, &Diagnostic)> {
        let errors = self.load_diagnostics.iter().filter(|found| found.is_error());
        let unreadable = errors.map(|error| (error.span.file().path(), error)).collect();
        self.skills.iter().filter_map(|skill| Some((skill.as_ref(), skill.unloaded_procedures(&unreadable)?))).collect()
    }

    /// Why a procedure, named as `name` or `skill/name`, is not found, if a file that cannot be parsed may hold it.
    pub fn why_unloaded(&self, name: &str) -> Option<ActionError> {
        let (owner, bare) = name.split_once('/').map_or((None, name), |(skill, bare)| (Some(skill), bare));
        let may_hold = |skill: &Skill| {
            owner.is_none_or(|owner| owner == skill.name)
                && skill.files.procedures.as_ref().is_none_or(|file| file.text().contains(bare))
        };
        let (_, error) = self.unloaded_skills().into_iter().find(|(skill, _)| may_hold(skill))?;
        let Location { file, line, .. } = error.span.location();
        let message = format!(
            "`{name}` is not loaded, because {file} cannot be parsed: {} (line {line}); fix it first",
            error.message
        );
        Some(ActionError::new("unloaded_procedure", message))
    }
}
