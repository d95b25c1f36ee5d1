//! Where the workspace names a skill, for the user to see before renaming or deleting it.

use std::path::PathBuf;

use greenroom_actions::ActionError;
use greenroom_project::editing::{listed_files, on_disk};
use greenroom_project::{Context, has_extension};
use greenroom_source::Location;
use greenroom_source::yaml::{self, Entry, Node};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::skill_folders::links_to;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct SkillUsesParams {
    name: String,
}

#[derive(Default, Serialize, TS)]
pub(super) struct SkillUses {
    /// The agents that link it. A rename changes these.
    agents: Vec<Location>,
    /// The playbooks, workflows and tests that name it. A rename leaves these.
    by_name: Vec<Location>,
    /// The tests in other folders that run one of its procedures without naming it.
    by_procedure: Vec<Location>,
}

pub(super) fn list(cx: &Context, SkillUsesParams { name }: SkillUsesParams) -> Result<SkillUses, ActionError> {
    let snapshot = cx.snapshot();
    let skill = snapshot.skill(&name)?;
    let agents = links_to(snapshot, &name)?.iter().map(|link| link.location()).collect();
    let mut uses = SkillUses { agents, ..SkillUses::default() };
    let (prefix, data) = (format!("{name}/"), snapshot.root.join("data"));
    let is_searched = |path: &PathBuf| has_extension(path, &["yaml", "yml"]) && !path.starts_with(&data);
    for path in listed_files(snapshot).into_iter().filter(is_searched) {
        // A file that cannot be parsed is among the workspace's problems already.
        let Some(root) = on_disk(snapshot, &path).ok().and_then(|file| yaml::parse(&file).ok()) else { continue };
        for Entry { key, value } in entries(&root) {
            let Some(text) = value.as_text() else { continue };
            let is_run = matches!(key.value.as_str(), "run" | "procedure");
            if (key.value == "skill" && text == name) || (is_run && text.starts_with(&prefix)) {
                uses.by_name.push(value.span.location());
            } else if is_run
                && !path.starts_with(&skill.folder)
                && skill.procedures.iter().any(|it| it.name.value == text)
            {
                uses.by_procedure.push(value.span.location());
            }
        }
    }
    Ok(uses)
}

/// At any depth.
fn entries(node: &Node) -> Vec<&Entry> {
    let own = node.as_map().unwrap_or_default().iter();
    let in_values = own.flat_map(|entry| [entry].into_iter().chain(entries(&entry.value)));
    in_values.chain(node.as_list().unwrap_or_default().iter().flat_map(entries)).collect()
}
