//! Rights that are records, as on a server: `Permission` and `MetaPermission`, held by users, groups and roles.

use std::sync::Arc;

use greenroom_application::Code;
use greenroom_script::Dialect;
use greenroom_source::{SourceFile, Spanned};
use indexmap::IndexMap;

use crate::{FieldAccess, ModelPattern, Right, Role, RowRule, User, Users};

pub const GROUP_MODEL: &str = "com.axelor.auth.db.Group";
pub const ROLE_MODEL: &str = "com.axelor.auth.db.Role";
pub const PERMISSION_MODEL: &str = "com.axelor.auth.db.Permission";
pub const FIELD_PERMISSION_MODEL: &str = "com.axelor.meta.db.MetaPermission";
pub const FIELD_RULE_MODEL: &str = "com.axelor.meta.db.MetaPermissionRule";
pub const RIGHTS_MODELS: [&str; 6] =
    [crate::USER_MODEL, GROUP_MODEL, ROLE_MODEL, PERMISSION_MODEL, FIELD_PERMISSION_MODEL, FIELD_RULE_MODEL];

#[derive(Debug)]
pub struct Permission {
    /// A model's full name, or `some.package.*`.
    object: String,
    rights: Vec<Right>,
    rule: Option<RowRule>,
    /// On a server a blank condition differs from none: it gives way to the conditions of other permissions.
    is_blank: bool,
}

#[derive(Debug)]
pub struct StoredFieldRule {
    /// A model's full name. The rule does not bind those that extend it.
    pub(crate) object: String,
    pub(crate) field: String,
    pub(crate) access: FieldAccess,
    hide_if: Option<Code>,
    readonly_if: Option<Code>,
}

/// What a user, a group or a role holds, with all that its own roles do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredRights {
    pub roles: Vec<String>,
    pub permissions: Vec<Arc<Permission>>,
    /// The first that names a field wins.
    pub fields: Vec<Arc<StoredFieldRule>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredUser {
    pub login: String,
    pub name: String,
    pub group: Option<String>,
    /// Or archived.
    pub is_blocked: bool,
    /// Whether these rights replace those that `users.yaml` gives the same login.
    pub prevails: bool,
    pub rights: StoredRights,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredUsers {
    pub users: Vec<StoredUser>,
    pub roles: IndexMap<String, StoredRights>,
}

impl Permission {
    pub fn new(name: &str, object: &str, rights: Vec<Right>, condition: Option<&str>, parameters: &str) -> Self {
        let rule = condition.filter(|condition| !condition.trim().is_empty()).map(|condition| {
            let span = SourceFile::detached(name, condition).span(0..condition.len());
            // A server splits on every comma, even inside brackets.
            let parameters = parameters.split(',').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
            RowRule {
                // The permission is chosen by its object, so its rule binds whatever it is chosen for.
                model: Spanned::new(ModelPattern("*".to_owned()), span.clone()),
                condition: Spanned::new(condition.to_owned(), span),
                parameters: Some(parameters.collect()),
            }
        });
        Self { object: object.to_owned(), rights, is_blank: condition.is_some() && rule.is_none(), rule }
    }

    fn is_on(&self, model: &str) -> bool {
        self.object == model
            || self.object.strip_suffix(".*").is_some_and(|own| model.rsplit_once('.').is_some_and(|it| it.0 == own))
    }
}

impl PartialEq for Permission {
    fn eq(&self, other: &Self) -> bool {
        let rules = [self, other].map(|it| it.rule.as_ref().map(|rule| (&rule.condition.value, &rule.parameters)));
        (&self.object, &self.rights, self.is_blank, rules[0])
            == (&other.object, &other.rights, other.is_blank, rules[1])
    }
}

impl StoredFieldRule {
    pub fn new(
        object: &str,
        field: &str,
        (can_read, can_write): (bool, bool),
        hide_if: &str,
        readonly_if: &str,
    ) -> Self {
        let code = |text: &str| {
            let span = || SourceFile::detached("a field rule", text).span(0..text.len());
            (!text.trim().is_empty()).then(|| Code::new(text, Dialect::Client, span()))
        };
        let (hide_if, readonly_if) = (code(hide_if), code(readonly_if));
        let access = match (can_read, can_write) {
            (false, _) => FieldAccess::None,
            // In a browser, the expression overrides the lock.
            (true, false) if readonly_if.is_none() => FieldAccess::Read,
            (true, _) => FieldAccess::Write,
        };
        Self { object: object.to_owned(), field: field.to_owned(), access, hide_if, readonly_if }
    }

    /// `hideIf` or `readonlyIf`, for a widget that has none of its own.
    pub fn client_expression(&self, attribute: &str) -> Option<&Code> {
        match attribute {
            "hideIf" => self.hide_if.as_ref(),
            "readonlyIf" => self.readonly_if.as_ref(),
            _ => None,
        }
    }
}

impl PartialEq for StoredFieldRule {
    fn eq(&self, other: &Self) -> bool {
        let texts = [self, other].map(|it| [&it.hide_if, &it.readonly_if].map(|it| it.as_ref().map(|it| &it.text)));
        (&self.object, &self.field, self.access, texts[0]) == (&other.object, &other.field, other.access, texts[1])
    }
}

impl StoredRights {
    pub fn extend(&mut self, other: &Self) {
        let new: Vec<_> = other.roles.iter().filter(|role| !self.roles.contains(role)).cloned().collect();
        self.roles.extend(new);
        self.permissions.extend(other.permissions.iter().cloned());
        self.fields.extend(other.fields.iter().cloned());
    }

    pub(crate) fn allow(&self, right: Right, model: &str) -> bool {
        self.permissions.iter().any(|it| it.rights.contains(&right) && it.is_on(model))
    }

    /// As in [`crate::Reach::Rows`]. A permission with no condition opens any one record, but a list is filtered by the
    /// conditions of the others all the same.
    pub(crate) fn conditions(&self, right: Right, model: &str, is_list: bool) -> Vec<Vec<&RowRule>> {
        let granting: Vec<_> =
            self.permissions.iter().filter(|it| it.rights.contains(&right) && it.is_on(model)).collect();
        let rules: Vec<_> = granting.iter().filter_map(|it| Some(vec![it.rule.as_ref()?])).collect();
        let is_open = |it: &&Arc<Permission>| it.rule.is_none() && (rules.is_empty() || !is_list && !it.is_blank);
        if granting.iter().any(is_open) { vec![Vec::new()] } else { rules }
    }

    /// A rule on `attrs` covers each custom field in it.
    pub fn field_rule(&self, model: &str, key: &str) -> Option<&StoredFieldRule> {
        let covers = |ruled: &str| key.strip_prefix(ruled).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        self.fields.iter().find(|rule| rule.object == model && covers(&rule.field)).map(Arc::as_ref)
    }
}

impl StoredUser {
    fn is_admin(&self) -> bool {
        let has_rights = self.prevails || self.group.is_some();
        self.group.as_deref() == Some("admins") || self.login == "admin" && has_rights
    }

    /// Greenroom stores a bare record for whoever acts. That one must not outlive its entry in `users.yaml`.
    pub fn counts(&self) -> bool {
        self.prevails || self.is_admin() || !self.rights.permissions.is_empty()
    }
}

impl Role {
    /// Such a role stands for the Role record of the same name.
    fn is_empty(&self) -> bool {
        self.permissions.0.is_empty() && self.rows.is_empty() && self.fields.is_empty()
    }
}

impl Users {
    /// These users and the stored ones. An administrator of `users.yaml` stays one, so no pull locks anybody out.
    pub fn with_stored(&self, stored: &StoredUsers) -> Self {
        let mut all = self.clone();
        if self.unreadable {
            return all;
        }
        all.stored_roles = stored.roles.keys().cloned().collect();
        for user in all.users.values_mut().filter(|user| !user.admin) {
            let named = user.roles.iter().filter(|role| role.is_empty()).filter_map(|it| stored.roles.get(&it.name));
            for rights in named.collect::<Vec<_>>() {
                Arc::make_mut(user).stored.extend(rights);
            }
        }
        for record in stored.users.iter().filter(|it| it.counts() && !self.refused.contains(&it.login)) {
            let declared = self.get(&record.login);
            if declared.is_some_and(|user| user.admin || !record.prevails) {
                continue;
            }
            if record.is_blocked {
                all.users.shift_remove(&record.login);
                all.blocked.push(record.login.clone());
                continue;
            }
            let user = User {
                login: record.login.clone(),
                name: record.name.clone(),
                roles: Vec::new(),
                stored: record.rights.clone(),
                group: record.group.clone(),
                admin: record.is_admin(),
                ..declared.map(|user| User::clone(user)).unwrap_or_default()
            };
            all.users.insert(user.login.clone(), Arc::new(user));
        }
        all
    }

    /// Whether stored records decide at least some of this login's rights.
    pub fn leaves_to_records(&self, login: &str) -> bool {
        self.get(login).is_none_or(|user| !user.admin && user.roles.iter().any(|role| role.is_empty()))
    }

    /// Whether some user reaches only a part of the model's records.
    pub fn has_row_rules(&self, model: &str) -> bool {
        let mut stored = self.iter().flat_map(|user| &user.stored.permissions);
        self.roles().flat_map(|role| &role.rows).any(|rule| rule.model.matches(model))
            || stored.any(|permission| permission.rule.is_some() && permission.is_on(model))
    }

    /// The same users, with this one in the place of any that has its login.
    pub fn with(&self, user: &Arc<User>) -> Self {
        let mut all = self.clone();
        all.users.insert(user.login.clone(), Arc::clone(user));
        all.refused.retain(|login| *login != user.login);
        all.blocked.retain(|login| *login != user.login);
        all
    }
}
