//! Skill folders.

mod header;
mod index;
mod links;
mod skill;

use greenroom_source::{Diagnostic, Problem};

pub(crate) use index::SkillIndex;
pub(crate) use links::check_links;
pub use skill::Skill;
pub(crate) use skill::load;

use crate::Snapshot;

impl Snapshot {
    /// One error for each skill whose procedures are missing from every list, so that no list passes for complete.
    pub fn unloaded_procedures(&self) -> Vec<Problem> {
        let errors = self.load_diagnostics.iter().filter(|found| found.is_error());
        let unreadable = errors.map(|error| (error.span.file().path(), error)).collect();
        self.skills.iter().filter_map(|skill| skill.unloaded_procedures(&unreadable)).map(Diagnostic::problem).collect()
    }
}
