//! The names by which skills, agents and actions refer to each other.

use greenroom_actions::Audience;
use greenroom_source::{Diagnostic, Spanned};
use indexmap::IndexSet;

use crate::Snapshot;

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
    }
    found
}

fn unknown(names: &[Spanned<String>], known: &IndexSet<&str>, code: &'static str, what: &str) -> Vec<Diagnostic> {
    let warn = |name: &Spanned<String>| {
        Diagnostic::warning(code, name.span.clone(), format!("no {what} is called `{}`", name.value))
            .help("correct the name, or remove it")
            .suggest(name, known)
    };
    names.iter().filter(|name| !known.contains(name.as_str())).map(warn).collect()
}
