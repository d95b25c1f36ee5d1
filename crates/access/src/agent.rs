//! Agents, as `agents/<code>.md` declares them.

use std::sync::Arc;

use greenroom_source::{Span, Spanned};
use indexmap::IndexMap;

use crate::{Grants, Policy, User};

#[derive(Clone, Debug)]
pub struct Agent {
    pub code: String,
    pub name: String,
    pub description: Option<String>,
    /// The file's body: the system prompt.
    pub instructions: String,
    pub skills: Selection,
    pub tools: Selection,
    /// `useActions`: the semantic actions that the agent is offered.
    pub actions: Selection,
    pub permissions: Grants,
    pub roles: Vec<Spanned<String>>,
    pub groups: Vec<Spanned<String>>,
    pub users: Vec<Spanned<String>>,
    pub enabled: bool,
    /// A workflow's agent has no one to approve a run.
    pub workflow: bool,
    /// The start of the agent's file.
    pub span: Span,
}

impl Agent {
    /// With no role, group or user listed, an agent is for administrators alone.
    pub fn is_open_to(&self, user: &User) -> bool {
        user.admin
            || self.users.iter().any(|login| login.value == user.login)
            || self.roles.iter().any(|role| user.has_role(&role.value))
            || self.groups.iter().any(|group| user.group.as_ref() == Some(&group.value))
    }
}

/// A list of names, or `"*"`.
#[derive(Clone, Debug)]
pub enum Selection {
    All,
    Listed(Vec<Spanned<String>>),
}

impl Selection {
    pub fn contains(&self, name: &str) -> bool {
        matches!(self, Selection::All) || self.listed().iter().any(|listed| listed.value == name)
    }

    pub fn listed(&self) -> &[Spanned<String>] {
        match self {
            Selection::All => &[],
            Selection::Listed(names) => names,
        }
    }
}

/// A workspace's agents, by code, and the data policies that bind them. Of two with one code, the later is kept.
#[derive(Clone, Debug, Default)]
pub struct Agents {
    by_code: IndexMap<String, Arc<Agent>>,
    /// What could be parsed of the files that have an error. No one can act as these: they are kept to be checked.
    refused: Vec<Arc<Agent>>,
    pub(crate) policies: Vec<Arc<Policy>>,
}

impl Agents {
    pub fn with_policies(self, policies: impl IntoIterator<Item = Policy>) -> Self {
        Agents { policies: policies.into_iter().map(Arc::new).collect(), ..self }
    }

    pub fn with_refused(self, refused: impl IntoIterator<Item = Agent>) -> Self {
        Agents { refused: refused.into_iter().map(Arc::new).collect(), ..self }
    }

    /// The refused ones too.
    pub fn to_check(&self) -> impl Iterator<Item = &Arc<Agent>> {
        self.iter().chain(&self.refused)
    }

    pub fn get(&self, code: &str) -> Option<&Arc<Agent>> {
        self.by_code.get(code)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Agent>> {
        self.by_code.values()
    }

    pub(crate) fn policies_on(&self, agent: Option<&str>) -> Vec<Arc<Policy>> {
        self.policies.iter().filter(|policy| policy.binds(agent)).cloned().collect()
    }
}

impl FromIterator<Arc<Agent>> for Agents {
    fn from_iter<I: IntoIterator<Item = Arc<Agent>>>(agents: I) -> Self {
        Agents { by_code: agents.into_iter().map(|agent| (agent.code.clone(), agent)).collect(), ..Agents::default() }
    }
}
