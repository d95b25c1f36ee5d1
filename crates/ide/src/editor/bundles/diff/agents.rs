//! Agents and data policies: what each agent can do before the deployment, and after it.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_access::{Agent, Policy, Right, Selection};
use greenroom_application::Application;
use serde_json::Value;

use super::side::{Side, Skill};
use super::{BundleDiff, DeployedKind, Record, names};

/// Compared by what they grant, however they are spelt.
const RIGHTS_KEYS: [&str; 10] =
    ["skills", "tools", "useActions", "permissions", "roles", "groups", "users", "isEnabled", "code", "format"];

/// Axelor's keys that hand an agent more, and that Greenroom does not simulate.
const OTHER_GRANTS: [(&str, &str); 4] = [
    ("knowledgeBases", "may search the knowledge base"),
    ("subAgents", "may call the agent"),
    ("delegateTo", "may delegate to"),
    ("mcpTools", "has the MCP tool"),
];

struct Holder<'s> {
    agent: &'s Agent,
    header: &'s Record,
    skills: BTreeMap<&'s str, &'s Skill<'s>>,
}

pub(super) fn compare(before: &Side, own: &Side, application: &Application, diff: &mut BundleDiff) {
    for code in names(before.agents.keys(), own.agents.keys()) {
        let (was, is) = (before.agents.get(code), own.agents.get(code));
        // What only the server has stays there, and meets what is deployed.
        let (earlier, later) = (Holder::of(code, &[before]), Holder::of(code, &[before, own]));
        let gained = later.as_ref().map(|it| it.beyond(earlier.as_ref(), application)).unwrap_or_default();
        let lost = earlier.as_ref().map(|it| it.beyond(later.as_ref(), application)).unwrap_or_default();
        let mut details = was.zip(is).map(|(was, is)| was.1.differences(&is.1, &RIGHTS_KEYS)).unwrap_or_default();
        details.extend((was.is_some() && gained.len() + lost.len() > 0).then(|| "what it can do".to_owned()));
        diff.note(DeployedKind::Agent, code, (was.is_some(), is.is_some()), details);
        diff.gained.extend(gained.iter().map(|right| format!("The agent `{code}` now {right}.")));
        diff.lost.extend(lost.iter().map(|right| format!("The agent `{code}` no longer {right}.")));
    }
    for (name, later) in &own.policies {
        let (earlier, later) = (before.policies.get(name).and_then(Option::as_ref), later.as_ref());
        let beyond = |one: Option<&Policy>, other| one.map(|one| one.kept_beyond(other)).unwrap_or_default();
        diff.gained.extend(beyond(earlier, later).iter().map(|kept| format!("{name} no longer keeps {kept}.")));
        diff.lost.extend(beyond(later, earlier).iter().map(|kept| format!("{name} now keeps {kept}.")));
    }
}

impl<'s> Holder<'s> {
    /// A later side replaces an earlier one's definitions. None for an agent that is absent or disabled.
    fn of(code: &str, sides: &[&'s Side<'s>]) -> Option<Self> {
        let (agent, document) = sides.iter().copied().rev().find_map(|side| side.agents.get(code))?;
        let all = sides.iter().copied().flat_map(|side| &side.skills);
        let mut skills: BTreeMap<_, _> = all.map(|(name, skill)| (name.as_str(), skill)).collect();
        skills.retain(|name, skill| {
            let header = &skill.document.header;
            header.get("isEnabled").is_none_or(|enabled| enabled.is_null() || *enabled == true)
                && (agent.skills.contains(name) || words(header.get("agents")).iter().any(|own| own == code))
        });
        agent.enabled.then_some(Self { agent, header: &document.header, skills })
    }

    /// What it can do and the other cannot, each as the end of a sentence.
    fn beyond(&self, other: Option<&Self>, application: &Application) -> Vec<String> {
        let mut found = self.rights_beyond(other, application);
        let known = other.map(Self::abilities).unwrap_or_default();
        let is_covered = |kind: &str| known.contains(&(kind, "*".to_owned()));
        let mut by_kind: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (kind, name) in self.abilities().difference(&known).filter(|(kind, _)| !is_covered(kind)) {
            by_kind.entry(*kind).or_default().push(if name == "*" { "(any)".to_owned() } else { format!("`{name}`") });
        }
        found.extend(by_kind.into_iter().map(|(kind, names)| format!("{kind} {}", names.join(", "))));
        found
    }

    fn rights_beyond(&self, other: Option<&Self>, application: &Application) -> Vec<String> {
        let mut by_pattern: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (pattern, right) in self.agent.permissions.listed() {
            let models = application.models().map(|model| model.full_name.as_str()).filter(|it| pattern.matches(it));
            let mut models: Vec<_> = models.collect();
            // A server may have models that the checkout lacks.
            models.extend((models.is_empty() || pattern.as_str().ends_with('*')).then_some(pattern.as_str()));
            let has = |model: &&str, right: Right| other.is_some_and(|it| it.agent.permissions.allow(right, model));
            if !models.iter().all(|model| has(model, right)) {
                by_pattern.entry(pattern.as_str()).or_default().push(right.to_string());
            }
        }
        let sentence = |(pattern, rights): (&str, Vec<String>)| {
            let models = if pattern == "*" { "every model" } else { pattern };
            format!("has the right to {} {models}", rights.join(", "))
        };
        by_pattern.into_iter().map(sentence).collect()
    }

    fn abilities(&self) -> BTreeSet<(&'static str, String)> {
        let (agent, mut all) = (self.agent, BTreeSet::new());
        for (kind, selection) in [("has the tool", &agent.tools), ("may use the action", &agent.actions)] {
            all.extend(matches!(selection, Selection::All).then(|| (kind, "*".to_owned())));
            all.extend(selection.listed().iter().map(|name| (kind, name.value.clone())));
        }
        let audience =
            [("serves the role", &agent.roles), ("serves the group", &agent.groups), ("serves the user", &agent.users)];
        for (kind, names) in audience {
            all.extend(names.iter().map(|name| (kind, name.value.clone())));
        }
        for (key, kind) in OTHER_GRANTS {
            all.extend(words(self.header.get(key)).into_iter().map(|name| (kind, name)));
        }
        let runs = agent.tools.contains("run_procedure") && !agent.workflow;
        for (name, skill) in &self.skills {
            all.insert(("has the skill", (*name).to_owned()));
            let procedures = skill.procedures.iter().flat_map(|all| all.keys()).filter(|_| runs);
            all.extend(procedures.map(|procedure| ("runs", format!("{name}/{procedure}"))));
        }
        all
    }
}

fn words(value: Option<&Value>) -> Vec<String> {
    let items = value.into_iter().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    items.filter_map(Value::as_str).map(str::to_owned).collect()
}
