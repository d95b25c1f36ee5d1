//! Data policies, as `governance/policies/<slug>.yaml` declares them: what is kept from a language model.

use std::sync::Arc;

use greenroom_source::yaml::{self, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};

use crate::ModelPattern;

const KEYS: [&str; 9] =
    ["format", "name", "description", "active", "global", "agents", "models", "providers", "restrictions"];

#[derive(Clone, Debug)]
pub struct Policy {
    pub name: String,
    /// True too for a policy that lists language models or providers, since nothing tells which of them serves an agent
    /// here.
    pub(crate) binds_all: bool,
    pub(crate) agents: Vec<Spanned<String>>,
    pub(crate) restrictions: Vec<Restriction>,
    /// Its file has an error. What was lost could have been any restriction, so it keeps everything from every agent.
    pub(crate) broken: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Restriction {
    pub(crate) model: Spanned<ModelPattern>,
    /// Without any, the whole model.
    pub(crate) fields: Vec<Spanned<String>>,
}

impl Policy {
    /// An inactive policy gives none.
    pub fn read(file: &Arc<SourceFile>) -> (Option<Policy>, Vec<Diagnostic>) {
        let root = match yaml::parse(file) {
            Ok(root) => root,
            Err(diagnostic) => return (Some(Policy::broken(file.name())), vec![diagnostic]),
        };
        let mut reader = Reader::new();
        let policy = read_policy(&mut reader, &root, file);
        (if reader.has_errors() { Some(Policy::broken(file.name())) } else { policy }, reader.finish())
    }

    /// The policy used for a file that cannot be read or parsed.
    pub fn broken(file: &str) -> Policy {
        Policy { name: file.to_owned(), binds_all: true, agents: Vec::new(), restrictions: Vec::new(), broken: true }
    }

    /// What it keeps from agents and the other does not, each as "Order.margin from every agent".
    pub fn kept_beyond(&self, other: Option<&Policy>) -> Vec<String> {
        let agents: Vec<_> =
            if self.binds_all { vec![None] } else { self.agents.iter().map(|code| Some(code.as_str())).collect() };
        let mut found = Vec::new();
        for (kept, agent) in self.restrictions.iter().flat_map(|kept| agents.iter().map(move |agent| (kept, *agent))) {
            let model = kept.model.as_str();
            let others = other.filter(|other| other.binds(agent)).into_iter().flat_map(|other| &other.restrictions);
            let others: Vec<_> = others.filter(|other| other.model.matches(model)).collect();
            if others.iter().any(|other| other.fields.is_empty()) {
                continue;
            }
            let is_shared = |field: &str| others.iter().flat_map(|other| &other.fields).any(|it| it.value == field);
            let fields = kept.fields.iter().filter(|field| !is_shared(field)).map(|it| format!("{model}.{}", it.value));
            let whom = agent.map_or_else(|| "every agent".to_owned(), |code| format!("the agent `{code}`"));
            let whole = kept.fields.is_empty().then(|| model.to_owned());
            found.extend(fields.chain(whole).map(|what| format!("{what} from {whom}")));
        }
        found
    }

    pub(crate) fn binds(&self, agent: Option<&str>) -> bool {
        self.binds_all || self.agents.iter().any(|code| Some(code.as_str()) == agent)
    }
}

fn read_policy(reader: &mut Reader, root: &Node, file: &Arc<SourceFile>) -> Option<Policy> {
    let fields = reader.fields(root, "a data policy", &KEYS)?;
    let name = fields.get("name").and_then(|node| reader.text(node, "`name`"));
    let mut flag = |key| fields.get(key).and_then(|node| reader.boolean(node, &format!("`{key}`")));
    let (active, global) = (flag("active").unwrap_or(true), flag("global").unwrap_or(false));
    let mut names = |key| fields.get(key).map(|node| reader.texts(node, &format!("`{key}`"))).unwrap_or_default();
    let (agents, models, providers) = (names("agents"), names("models"), names("providers"));
    let listed = fields.get("restrictions").and_then(|node| reader.list(node, "`restrictions`")).unwrap_or_default();
    let restrictions = listed.iter().filter_map(|node| read_restriction(reader, node)).collect();

    let binds_all = global || !models.is_empty() || !providers.is_empty();
    if active && !binds_all && agents.is_empty() {
        let idle = Diagnostic::warning("idle_policy", file.start(), "this policy applies to no agent");
        reader.report(idle.help("write `global: true`, or list `agents`"));
    }
    let name = name.map_or_else(|| file.name().to_owned(), |name| name.value);
    active.then_some(Policy { name, binds_all, agents, restrictions, broken: false })
}

fn read_restriction(reader: &mut Reader, node: &Node) -> Option<Restriction> {
    let keys = reader.fields(node, "a restriction", &["object", "fields", "condition", "conditionParams"])?;
    let object = reader.required(&keys, "object")?;
    let model = reader.text(object, "`object`")?.map(|name| ModelPattern(name.trim().to_owned()));
    let written = keys.get("fields").map(|node| reader.texts(node, "`fields`")).unwrap_or_default();
    let mut fields = Vec::new();
    for list in &written {
        let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
        fields.extend(names.map(|name| Spanned::new(name.to_owned(), list.span.clone())));
    }
    let condition = keys.get("condition").and_then(|node| reader.text(node, "`condition`"));
    if let Some(condition) = condition.filter(|condition| !condition.trim().is_empty()) {
        let message = format!("a `condition` is not evaluated, so all of `{}` is kept from agents", model.as_str());
        let help = "Axelor does not document whether it selects the hidden records or the visible ones";
        reader.report(Diagnostic::warning("policy_condition", condition.span, message).help(help));
        fields.clear();
    }
    Some(Restriction { model, fields })
}
