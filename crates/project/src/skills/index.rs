//! Skills and procedures by name, for the checks that look one up for each of thousands.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Skill;

pub struct SkillIndex {
    skills: HashMap<String, Arc<Skill>>,
    /// Each as `name` and as `skill/name`.
    procedures: HashSet<String>,
}

impl SkillIndex {
    pub(crate) fn of(skills: &[Arc<Skill>]) -> Self {
        let mut procedures = HashSet::new();
        for skill in skills {
            let names = skill.procedures.iter().map(|procedure| &procedure.name.value);
            procedures.extend(names.flat_map(|name| [name.clone(), format!("{}/{name}", skill.name)]));
        }
        Self { skills: skills.iter().map(|skill| (skill.name.clone(), Arc::clone(skill))).collect(), procedures }
    }

    pub fn skill(&self, name: &str) -> Option<&Arc<Skill>> {
        self.skills.get(name)
    }

    pub fn has_procedure(&self, name: &str) -> bool {
        self.procedures.contains(name)
    }
}
