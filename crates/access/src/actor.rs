//! The rights questions, asked of a user who may be acting through an agent.

use std::sync::Arc;

use crate::grants::simple_name;
use crate::{Agent, FieldAccess, Right, RowRule, User};

const ADMINISTRATORS_TOOLS: [&str; 2] = ["inspect_process", "save_skill"];

/// Who is acting. An agent's rights only narrow its user's.
#[derive(Clone, Debug)]
pub struct Actor {
    pub user: Arc<User>,
    pub agent: Option<Arc<Agent>>,
}

/// The records of a model on which a user holds a right.
#[derive(Debug)]
pub enum Reach<'a> {
    All,
    /// One entry per granting role. A record is reached when it meets every rule of some entry.
    Rows(Vec<Vec<&'a RowRule>>),
}

/// Says which right is missing. It names the operation, the model and the fields, never the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("users.yaml has no user `{login}`{}", suggest(closest))]
    UnknownUser { login: String, closest: Option<String> },
    #[error("`{login}` cannot act until the errors of users.yaml are mended; `greenroom check` lists them")]
    RefusedUser { login: String },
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
}

fn suggest(closest: &Option<String>) -> String {
    closest.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

impl Actor {
    /// The same user with no agent: once a procedure is granted, each of its steps is the user's own request.
    pub fn user_alone(&self) -> Actor {
        Actor { user: self.user.clone(), agent: None }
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

    /// Whether both the user and the agent hold the right on at least some records of the model.
    pub fn may(&self, right: Right, model: &str) -> Result<(), Denial> {
        self.reach(right, model).map(drop)
    }

    /// Administrators pass the user's model and row permissions, but not the agent's.
    pub fn reach(&self, right: Right, model: &str) -> Result<Reach<'_>, Denial> {
        let agent = self.usable_agent()?;
        let reach = self.user_reach(right, model)?;
        match agent {
            Some(agent) if !agent.permissions.allow(right, model) => {
                Err(Denial::AgentRight { agent: agent.code.clone(), right, model: model.to_owned() })
            }
            _ => Ok(reach),
        }
    }

    fn user_reach(&self, right: Right, model: &str) -> Result<Reach<'_>, Denial> {
        if self.user.admin {
            return Ok(Reach::All);
        }
        let granting = self.user.roles.iter().filter(|role| role.permissions.allow(right, model));
        let rules: Vec<Vec<&RowRule>> =
            granting.map(|role| role.rows.iter().filter(|rule| rule.model.value.matches(model)).collect()).collect();
        if rules.is_empty() {
            Err(Denial::UserRight { user: self.user.login.clone(), right, model: model.to_owned() })
        } else if rules.iter().any(Vec::is_empty) {
            Ok(Reach::All)
        } else {
            Ok(Reach::Rows(rules))
        }
    }

    /// The first rule among the user's roles wins, and binds administrators too. A custom field is `attrs.name`.
    pub fn field_access(&self, model: &str, field: &str) -> FieldAccess {
        let mut rules = self.user.roles.iter().flat_map(|role| &role.fields);
        rules
            .find(|rule| rule.model.value.matches(model) && covers(&rule.field, field))
            .map_or(FieldAccess::Write, |rule| rule.access)
    }

    pub fn can_read_field(&self, model: &str, field: &str) -> bool {
        self.field_access(model, field) != FieldAccess::None
    }

    /// The fields, and the custom fields as `attrs.name`, that some rule of the user's hides on some model.
    pub fn hidden_fields(&self) -> impl Iterator<Item = &str> {
        let rules = self.user.roles.iter().flat_map(|role| &role.fields);
        rules.filter(|rule| rule.access == FieldAccess::None).map(|rule| rule.field.as_str())
    }

    /// Whether they may be shown what others were: runs, cards and calls, which hold what those others may read.
    pub fn sees_everything(&self) -> bool {
        self.user.admin && self.agent.is_none() && self.hidden_fields().next().is_none()
    }

    pub fn can_write_field(&self, model: &str, field: &str) -> bool {
        self.field_access(model, field) == FieldAccess::Write
    }
}

/// A rule on `attrs` covers each custom field in it, and a rule may name a custom field bare.
fn covers(ruled: &str, field: &str) -> bool {
    field.strip_prefix(ruled).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        || field.strip_prefix("attrs.") == Some(ruled)
}
