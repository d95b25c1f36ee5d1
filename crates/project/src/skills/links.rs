//! The names by which skills, agents and actions refer to each other.

use greenroom_actions::Audience;
use greenroom_source::{Diagnostic, Spanned};
use indexmap::IndexSet;

use crate::{Skill, Snapshot, has_extension};

/// Warnings, since a name that leads nowhere grants nothing.
pub(crate) fn check_links(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let skills: IndexSet<&str> = snapshot.skills.iter().map(|skill| skill.name.as_str()).collect();
    let agents: IndexSet<&str> = snapshot.agents.iter().map(|agent| agent.code.as_str()).collect();
    let offered = snapshot.actions.iter().filter(|action| action.audience == Audience::Agent);
    let actions: IndexSet<&str> = offered.map(|action| action.id.as_str()).collect();

    let mut found = Vec::new();
    for agent in snapshot.agents.to_check() {
        found.extend(unknown(agent.skills.listed(), &skills, "unknown_skill", "skill"));
        found.extend(unknown(agent.actions.listed(), &actions, "unknown_action", "action for agents"));
    }
    for skill in &snapshot.skills {
        found.extend(unknown(&skill.agents, &agents, "unknown_agent", "agent"));
        found.extend(unreachable_files(skill));
    }
    found
}

/// `use_skill` serves only the Markdown files of `references/`, so a link to any other leads an agent nowhere.
fn unreachable_files(skill: &Skill) -> Vec<Diagnostic> {
    let Some(file) = &skill.files.instructions else { return Vec::new() };
    let link = |(at, opening): (usize, &str)| {
        let start = at + opening.len();
        let target = file.text()[start..].split([')', '#', ' ', '\n']).next()?;
        let path = skill.folder.join(target.trim_start_matches("./"));
        let is_served = path == file.path() || skill.files.references.iter().any(|served| served.path() == path);
        (has_extension(&path, &["md"]) && !is_served && skill.files.paths.contains(&path)).then(|| {
            let message = format!("an agent cannot read `{target}`: it is given only the files of `references/`");
            Diagnostic::warning("unreachable_file", file.span(start..start + target.len()), message)
                .help("move the file into `references/`")
        })
    };
    file.text().match_indices("](").filter_map(link).collect()
}

fn unknown(names: &[Spanned<String>], known: &IndexSet<&str>, code: &'static str, what: &str) -> Vec<Diagnostic> {
    let warn = |name: &Spanned<String>| {
        Diagnostic::warning(code, name.span.clone(), format!("no {what} is called `{}`", name.value))
            .help("correct the name, or remove it")
            .suggest(name, known)
    };
    names.iter().filter(|name| !known.contains(name.as_str())).map(warn).collect()
}
