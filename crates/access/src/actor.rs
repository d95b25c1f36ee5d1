//! A user who may be acting through an agent, and the skills, tools and models that the files grant them.

use std::sync::Arc;

use crate::grants::simple_name;
use crate::{Agent, Agents, FieldAccess, Policy, Right, User};

const ADMINISTRATORS_TOOLS: [&str; 2] = ["inspect_process", "save_skill"];

/// Who is acting. An agent's rights only narrow its user's.
#[derive(Clone, Debug)]
pub struct Actor {
    pub user: Arc<User>,
    pub agent: Option<Arc<Agent>>,
    /// The agent that is shown the result of a request made with the user's rights alone.
    pub(crate) listener: Option<Arc<Agent>>,
    pub(crate) policies: Vec<Arc<Policy>>,
}

/// Says which right is missing. It names the operation, the model and the fields, never the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("users.yaml has no user `{login}`{}", suggest(closest))]
    UnknownUser { login: String, closest: Option<String> },
    #[error("`{login}` cannot act until the errors in users.yaml are fixed; `greenroom check` lists them")]
    RefusedUser { login: String },
    #[error("`{login}` cannot act: their User record is blocked or archived")]
    BlockedUser { login: String },
    #[error("no agent `{code}` is loaded{}", suggest(closest))]
    UnknownAgent { code: String, closest: Option<String> },
    #[error("users.yaml has no administrator; name a user, or give one `admin: true`")]
    NoAdministrator,
    #[error("The agent `{agent}` is disabled.")]
    AgentDisabled { agent: String },
    #[error("The agent `{agent}` is not open to `{user}`: none of its roles, groups or users includes them.")]
    AgentClosed { agent: String, user: String },
    #[error("The skill `{skill}` is not linked to the agent `{agent}`.")]
    SkillNotLinked { agent: String, skill: String },
    #[error("The agent `{agent}` does not have the tool `{tool}`.")]
    ToolNotGiven { agent: String, tool: String },
    #[error("The agent `{agent}` is a workflow's, so it never gets `run_procedure`: no one is there to approve a run.")]
    Workflow { agent: String },
    #[error("`{tool}` is for administrators, and `{user}` is not one.")]
    AdministratorsOnly { user: String, tool: String },
    #[error("The agent `{agent}` does not list the action `{action}` under `useActions`.")]
    ActionNotGiven { agent: String, action: String },
    #[error("The agent `{agent}` does not have the `{right}` right on {}.", simple_name(model))]
    AgentRight { agent: String, right: Right, model: String },
    #[error("`{user}` does not have the `{right}` right on {}.", simple_name(model))]
    UserRight { user: String, right: Right, model: String },
    #[error("`{user}` does not have the `{right}` right on this {}.", simple_name(model))]
    Row { user: String, right: Right, model: String },
    #[error("`{user}` may not write these fields of {}: {}.", simple_name(model), fields.join(", "))]
    FieldsUnwritable { user: String, model: String, fields: Vec<String> },
    #[error("`{user}` may not read these fields of {}: {}.", simple_name(model), fields.join(", "))]
    FieldsUnreadable { user: String, model: String, fields: Vec<String> },
    #[error("The data policy “{policy}” keeps {kept} from agents.")]
    Policy { policy: String, kept: String },
    #[error("No agent reaches any record until the errors in {file} are fixed; `greenroom check` lists them.")]
    BrokenPolicy { file: String },
    #[error("{} {id} cannot be deleted: a record that `{user}` may not read refers to it.", simple_name(model))]
    Referenced { user: String, model: String, id: i64 },
}

fn suggest(closest: &Option<String>) -> String {
    closest.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

impl Actor {
    /// The same user with no agent: once a procedure is granted, each of its steps is the user's own request. The data
    /// policies stay, since a language model still reads the result.
    pub fn user_alone(&self) -> Actor {
        let listener = self.agent.clone().or_else(|| self.listener.clone());
        Actor { user: self.user.clone(), agent: None, listener, policies: self.policies.clone() }
    }

    /// For a language model that acts through no agent's file, which the policies for all agents bind too.
    pub fn under_policies(self, agents: &Agents) -> Actor {
        Actor { policies: agents.policies_on(self.agent.as_ref().map(|agent| agent.code.as_str())), ..self }
    }

    /// The agent, if there is one, provided that this user may use it.
    pub fn usable_agent(&self) -> Result<Option<&Agent>, Denial> {
        let Some(agent) = self.agent.as_deref() else { return Ok(None) };
        if !agent.enabled {
            Err(Denial::AgentDisabled { agent: agent.code.clone() })
        } else if !agent.is_open_to(&self.user) {
            Err(Denial::AgentClosed { agent: agent.code.clone(), user: self.user.login.clone() })
        } else {
            Ok(Some(agent))
        }
    }

    /// Linking the skill is the grant, from either side: `skill_agents` is the `agents` list of its `SKILL.md`.
    pub fn may_use_skill(&self, skill: &str, skill_agents: &[impl AsRef<str>]) -> Result<(), Denial> {
        let Some(agent) = self.usable_agent()? else { return Ok(()) };
        if agent.skills.contains(skill) || skill_agents.iter().any(|code| code.as_ref() == agent.code) {
            return Ok(());
        }
        Err(Denial::SkillNotLinked { agent: agent.code.clone(), skill: skill.to_owned() })
    }

    /// For `run_procedure`, `use_skill`, `inspect_process`, `save_skill` and the like.
    pub fn may_use_tool(&self, tool: &str) -> Result<(), Denial> {
        let agent = self.usable_agent()?;
        if ADMINISTRATORS_TOOLS.contains(&tool) && !self.user.admin {
            return Err(Denial::AdministratorsOnly { user: self.user.login.clone(), tool: tool.to_owned() });
        }
        match agent {
            Some(agent) if agent.workflow && tool == "run_procedure" => {
                Err(Denial::Workflow { agent: agent.code.clone() })
            }
            Some(agent) if !agent.tools.contains(tool) => {
                Err(Denial::ToolNotGiven { agent: agent.code.clone(), tool: tool.to_owned() })
            }
            _ => Ok(()),
        }
    }

    /// For a semantic action, by its id.
    pub fn may_use_action(&self, action: &str) -> Result<(), Denial> {
        match self.usable_agent()? {
            Some(agent) if !agent.actions.contains(action) => {
                Err(Denial::ActionNotGiven { agent: agent.code.clone(), action: action.to_owned() })
            }
            _ => Ok(()),
        }
    }

    /// Whether both the user and the agent are granted the right on the model. [`crate::Rights`] narrows that to rows
    /// and fields.
    pub fn may(&self, right: Right, model: &str) -> Result<(), Denial> {
        let agent = self.usable_agent()?;
        if let Some(broken) = self.policies.iter().find(|policy| policy.broken) {
            return Err(Denial::BrokenPolicy { file: broken.name.clone() });
        }
        let by_role = || self.user.roles.iter().any(|role| role.permissions.allow(right, model));
        if !self.user.admin && !by_role() && !self.user.stored.allow(right, model) {
            return Err(Denial::UserRight { user: self.user.login.clone(), right, model: model.to_owned() });
        }
        match agent {
            Some(agent) if !agent.permissions.allow(right, model) => {
                Err(Denial::AgentRight { agent: agent.code.clone(), right, model: model.to_owned() })
            }
            _ => Ok(()),
        }
    }

    pub fn is_under_policies(&self) -> bool {
        !self.policies.is_empty()
    }

    pub fn has_field_rules(&self) -> bool {
        self.is_under_policies()
            || !self.user.stored.fields.is_empty()
            || self.user.roles.iter().any(|role| !role.fields.is_empty())
    }

    /// The fields, and the custom fields as `attrs.name`, that some rule or policy hides on some model.
    pub fn hidden_fields(&self) -> impl Iterator<Item = &str> {
        let rules = self.user.roles.iter().flat_map(|role| &role.fields);
        let hidden = rules.filter(|rule| rule.access == FieldAccess::None).map(|rule| &rule.field);
        let kept = self.policies.iter().flat_map(|policy| &policy.restrictions).flat_map(|kept| &kept.fields);
        let stored = self.user.stored.fields.iter().filter(|rule| rule.access == FieldAccess::None);
        hidden.chain(kept).map(|field| field.as_str()).chain(stored.map(|rule| rule.field.as_str()))
    }

    /// Whether nothing but passwords is hidden from them.
    pub fn sees_everything(&self) -> bool {
        self.user.admin && self.agent.is_none() && self.policies.is_empty() && self.hidden_fields().next().is_none()
    }

    /// Whether a message may quote anything but a password.
    pub fn is_told_everything(&self) -> bool {
        self.sees_everything() && self.listener.is_none()
    }

    /// A run, a card or a logged call holds what whoever made it may read. An agent reads less than its user alone.
    pub fn may_see_work_of(&self, user: &str, agent: Option<&str>) -> bool {
        self.sees_everything()
            || self.user.login == user && self.agent.as_ref().is_none_or(|own| Some(own.code.as_str()) == agent)
    }
}
