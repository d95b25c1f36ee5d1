//! The users and roles of a workspace.

use std::sync::Arc;

use greenroom_source::{Spanned, did_you_mean};
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use crate::{Actor, Agents, Denial, Grants, ModelPattern, StoredRights};

#[derive(Clone, Debug, Default)]
pub struct User {
    pub login: String,
    pub name: String,
    pub roles: Vec<Arc<Role>>,
    /// The rights that stored records add.
    pub stored: StoredRights,
    /// The code of the user's Axelor group, which chooses among views.
    pub group: Option<String>,
    pub admin: bool,
    /// Whether a provider has proved the user's identity.
    pub verified: bool,
    /// The login of whoever approves for this user.
    pub approver: Option<String>,
}

impl User {
    pub fn has_role(&self, name: &str) -> bool {
        self.role_names().any(|role| role == name)
    }

    pub fn role_names(&self) -> impl Iterator<Item = &str> {
        let is_declared = |name: &str| self.roles.iter().any(|role| role.name == name);
        let stored = self.stored.roles.iter().filter(move |name| !is_declared(name));
        self.roles.iter().map(|role| &role.name).chain(stored).map(String::as_str)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Role {
    pub name: String,
    pub permissions: Grants,
    pub rows: Vec<RowRule>,
    pub fields: Vec<FieldRule>,
}

/// A condition that a record must meet to be reached through a role or a permission.
#[derive(Clone, Debug)]
pub struct RowRule {
    pub model: Spanned<ModelPattern>,
    pub condition: Spanned<String>,
    /// Where the condition is JPQL, the Groovy of each `?`. Otherwise the condition itself is Groovy.
    pub parameters: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct FieldRule {
    pub model: Spanned<ModelPattern>,
    /// A custom field is `attrs.name`.
    pub field: Spanned<String>,
    pub access: FieldAccess,
}

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum FieldAccess {
    None,
    Read,
    Write,
}

/// What `users.yaml` declares. The default is a workspace without that file: one user, `admin`.
#[derive(Clone, Debug)]
pub struct Users {
    pub(crate) users: IndexMap<String, Arc<User>>,
    pub(crate) roles: IndexMap<String, Arc<Role>>,
    /// Users whose own entry, or one of whose roles, has an error. A rule that was lost could have been a restriction,
    /// so they cannot act at all.
    pub(crate) refused: Vec<String>,
    /// What could be parsed of the roles that have an error. They grant nothing, and are kept to be checked.
    pub(crate) refused_roles: Vec<Arc<Role>>,
    /// Stored users who could not sign in to a server.
    pub(crate) blocked: Vec<String>,
    pub(crate) stored_roles: Vec<String>,
    /// The file itself cannot be parsed, and only the built-in administrator is left.
    pub unreadable: bool,
}

impl Default for Users {
    fn default() -> Self {
        let admin = User { login: "admin".into(), name: "Administrator".into(), admin: true, ..User::default() };
        let users = IndexMap::from([(admin.login.clone(), Arc::new(admin))]);
        Users {
            users,
            roles: IndexMap::new(),
            refused: Vec::new(),
            refused_roles: Vec::new(),
            blocked: Vec::new(),
            stored_roles: Vec::new(),
            unreadable: false,
        }
    }
}

impl Users {
    pub fn get(&self, login: &str) -> Option<&Arc<User>> {
        self.users.get(login)
    }

    /// In file order.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<User>> {
        self.users.values()
    }

    pub fn roles(&self) -> impl Iterator<Item = &Arc<Role>> {
        self.roles.values()
    }

    /// Resolves `--as` and `--agent`. Without a login, the user is the first administrator.
    ///
    /// Only unknown names are refused here. Whether the user may use the agent is part of every rights question.
    pub fn actor(&self, login: Option<&str>, agents: &Agents, agent: Option<&str>) -> Result<Actor, Denial> {
        let user = match login {
            Some(login) => self.get(login).ok_or_else(|| self.missing(login))?,
            None => self.iter().find(|user| user.admin).ok_or(Denial::NoAdministrator)?,
        };
        let agent = agent.map(|code| {
            agents.get(code).cloned().ok_or_else(|| Denial::UnknownAgent {
                code: code.to_owned(),
                closest: did_you_mean(code, agents.iter().map(|agent| &agent.code)).cloned(),
            })
        });
        let actor = Actor { user: user.clone(), agent: agent.transpose()?, listener: None, policies: Vec::new() };
        Ok(if actor.agent.is_some() { actor.under_policies(agents) } else { actor })
    }

    fn missing(&self, login: &str) -> Denial {
        if self.unreadable || self.refused.iter().any(|refused| refused == login) {
            return Denial::RefusedUser { login: login.to_owned() };
        }
        if self.blocked.iter().any(|blocked| blocked == login) {
            return Denial::BlockedUser { login: login.to_owned() };
        }
        Denial::UnknownUser { login: login.to_owned(), closest: did_you_mean(login, self.users.keys()).cloned() }
    }
}
