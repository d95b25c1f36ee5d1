//! The one place that decides which models, rows and fields an actor may read and write.

use std::collections::HashSet;
use std::sync::Arc;

use greenroom_application::{Application, Field, FieldKind, Model};

use crate::grants::simple_name;
use crate::{Actor, Denial, FieldAccess, ModelPattern, Policy, Right, RowRule};

pub const USER_MODEL: &str = "com.axelor.auth.db.User";

/// The fields of a User that say who they are and what they may do. Row conditions read them through `__user__`.
const PRIVILEGES: [&str; 5] = ["code", "group", "roles", "permissions", "metaPermissions"];

/// An actor's rights on an application's records. A rule on a model also binds the models that extend it.
///
/// A field is named by its key: `name`, or `attrs.name` for a custom field.
#[derive(Clone, Copy)]
pub struct Rights<'a> {
    actor: &'a Actor,
    application: &'a Application,
}

/// The records of a model on which an actor holds a right.
#[derive(Debug)]
pub enum Reach<'a> {
    All,
    /// One entry per granting role. A record is reached when [`Rights::conditions`] gives a list of which it meets
    /// every condition.
    Rows(Vec<Vec<&'a RowRule>>),
}

impl Actor {
    pub fn rights<'a>(&'a self, application: &'a Application) -> Rights<'a> {
        Rights { actor: self, application }
    }
}

impl<'a> Rights<'a> {
    /// Administrators pass the user's model and row permissions, but not the agent's, nor its policies.
    pub fn reach(&self, right: Right, model: &Model) -> Result<Reach<'a>, Denial> {
        self.reach_of(right, model, false)
    }

    /// The records that a search gives. They may be fewer than those that can be read one by one, as on a server.
    pub fn listing(&self, model: &Model) -> Result<Reach<'a>, Denial> {
        self.reach_of(Right::Read, model, true)
    }

    fn reach_of(&self, right: Right, model: &Model, is_list: bool) -> Result<Reach<'a>, Denial> {
        self.actor.may(right, &model.full_name)?;
        if let Some(policy) = self.policy_on_model(model) {
            return Err(Denial::Policy { policy: policy.name.clone(), kept: model.name.clone() });
        }
        let user = &self.actor.user;
        let conditions = |rules: &'a [RowRule]| -> Vec<&'a RowRule> {
            rules.iter().filter(|rule| self.classes(model).any(|class| self.binds(&rule.model, class))).collect()
        };
        let granting = user.roles.iter().filter(|role| !user.admin && role.permissions.allow(right, &model.full_name));
        let stored = user.stored.conditions(right, &model.full_name, is_list);
        let roles: Vec<_> = granting.map(|role| conditions(&role.rows)).chain(stored).collect();
        Ok(if !user.admin && !roles.iter().any(Vec::is_empty) {
            Reach::Rows(roles)
        } else if self.classes(model).any(|class| self.policy_on_model(class).is_some()) {
            Reach::Rows(vec![Vec::new()])
        } else {
            Reach::All
        })
    }

    /// The lists of conditions of which a record of exactly that class must meet one.
    pub fn conditions<'r>(&self, roles: &[Vec<&'r RowRule>], class: &Model) -> Vec<Vec<&'r RowRule>> {
        if self.policy_on_model(class).is_some() {
            return Vec::new();
        }
        let own = |rules: &Vec<&'r RowRule>| rules.iter().copied().filter(|it| self.binds(&it.model, class)).collect();
        roles.iter().map(own).collect()
    }

    /// By the policies, then by the first of the user's roles that has a rule. Both bind administrators too.
    pub fn field_access(&self, class: &Model, key: &str) -> FieldAccess {
        if class.custom_field(key).is_some_and(|field| self.lacks_role_for(field)) {
            return FieldAccess::None;
        }
        if !self.actor.has_field_rules() {
            return FieldAccess::Write;
        }
        let custom = class.custom_field(key).and_then(|it| Some(format!("{}.{}", it.stored_in.as_ref()?, it.name)));
        let key = custom.as_deref().unwrap_or(key);
        if self.policy_on_field(class, key).is_some() {
            return FieldAccess::None;
        }
        let strictest = self.actor.user.roles.iter().find_map(|role| {
            let rules = role.fields.iter().filter(|rule| covers(&rule.field, key) && self.binds(&rule.model, class));
            rules.map(|rule| rule.access).min()
        });
        let stored = || self.actor.user.stored.field_rule(&class.full_name, key).map(|rule| rule.access);
        strictest.or_else(stored).unwrap_or(FieldAccess::Write)
    }

    /// A custom field may list roles, of which anyone but an administrator needs one.
    fn lacks_role_for(&self, field: &Field) -> bool {
        let user = &self.actor.user;
        !field.roles.is_empty() && !user.admin && !field.roles.iter().any(|role| user.has_role(role))
    }

    /// The names of the fields that are hidden on some model.
    pub fn hidden_names(&self) -> HashSet<&'a str> {
        let custom = self.application.models().flat_map(|model| model.custom_fields());
        let by_role = custom.filter(|field| self.lacks_role_for(field)).map(|field| field.name.as_str());
        self.actor.hidden_fields().filter_map(|key| key.rsplit('.').next()).chain(by_role).collect()
    }

    /// Whether the agent that is shown a run's result, if there is one, may read the model. There, its right on a
    /// record covers that record's lines.
    pub fn may_tell_agent_of(&self, model: &Model) -> bool {
        let Some(agent) = self.actor.agent.as_ref().or(self.actor.listener.as_ref()) else { return true };
        let (mut models, mut next) = (vec![model], 0);
        while let Some(&model) = models.get(next) {
            if agent.permissions.allow(Right::Read, &model.full_name) {
                return true;
            }
            for owner in self.application.models().filter(|owner| self.owns(owner, model)) {
                if models.iter().all(|known| known.full_name != owner.full_name) {
                    models.push(owner);
                }
            }
            next += 1;
        }
        false
    }

    fn owns(&self, owner: &Model, line: &Model) -> bool {
        owner.fields().any(|field| {
            field.kind == FieldKind::OneToMany
                && (field.orphan_removal || field.mapped_by.is_none())
                && self.application.target(field).is_some_and(|target| target.root == line.root)
        })
    }

    /// A password is read by no one.
    pub fn can_read_field(&self, class: &Model, key: &str) -> bool {
        !class.field(key).is_some_and(|field| field.password) && self.field_access(class, key) != FieldAccess::None
    }

    pub fn can_write_field(&self, class: &Model, key: &str) -> bool {
        self.field_access(class, key) == FieldAccess::Write && !self.is_reserved(class, key)
    }

    /// Whether it is a User's privilege, from either side of its relation, and this user is no administrator.
    pub fn is_reserved(&self, class: &Model, key: &str) -> bool {
        let is_privilege = |model: &Model, key: &str| PRIVILEGES.contains(&key) && self.is_user(model);
        let other_side = || {
            let field = class.field(key)?;
            Some((self.application.target(field)?, field.mapped_by.as_deref()?))
        };
        !self.actor.user.admin
            && (is_privilege(class, key) || other_side().is_some_and(|(model, key)| is_privilege(model, key)))
    }

    pub fn is_user(&self, model: &Model) -> bool {
        self.application.is_a(model, USER_MODEL)
    }

    /// Whether every model and field along a path such as `customer.creditLimit` may be read, on some records.
    pub fn can_read_path(&self, model: &Model, path: &str) -> bool {
        self.can_read_field(model, path)
            && self.step(model, path).is_none_or(|(target, rest)| {
                rest == "id" || self.reach(Right::Read, target).is_ok() && self.can_read_path(target, rest)
            })
    }

    pub fn can_write_path(&self, model: &Model, path: &str) -> bool {
        self.can_write_field(model, path)
            && self.step(model, path).is_none_or(|(target, rest)| self.can_write_path(target, rest))
    }

    /// Whether all that a field holds may be read: one such as `attrs` must hide none of its custom fields.
    pub fn can_read_whole(&self, class: &Model, key: &str) -> bool {
        let is_holder = self.actor.has_field_rules() && class.field(key).is_some_and(|field| field.json);
        let is_hidden = |ruled: &str| match ruled.split_once('.') {
            Some((holder, _)) => holder == key && !self.can_read_field(class, ruled),
            None => class.field(ruled).is_none() && !self.can_read_field(class, &format!("{key}.{ruled}")),
        };
        let is_reserved = |field: &Arc<Field>| self.lacks_role_for(field) && field.stored_in.as_deref() == Some(key);
        self.can_read_field(class, key)
            && !(is_holder && self.actor.hidden_fields().any(is_hidden))
            && !class.custom_fields().any(is_reserved)
    }

    /// A filter or an order would give a value away, and a query on a model also meets those that extend it.
    pub fn require_queryable(&self, model: &Model, key: &str) -> Result<(), Denial> {
        match self.classes(model).find(|class| !self.can_read_whole(class, key)) {
            Some(class) => Err(self.unreadable(class, key)),
            None => Ok(()),
        }
    }

    pub fn unreadable(&self, class: &Model, key: &str) -> Denial {
        let (user, model) = (self.actor.user.login.clone(), class.full_name.clone());
        self.kept_by_policy(class, key).unwrap_or_else(|| Denial::FieldsUnreadable {
            user,
            model,
            fields: vec![key.to_owned()],
        })
    }

    pub fn unwritable(&self, class: &Model, fields: Vec<String>) -> Denial {
        let (user, model) = (self.actor.user.login.clone(), class.full_name.clone());
        let by_policy = fields.iter().find_map(|key| self.kept_by_policy(class, key));
        by_policy.unwrap_or(Denial::FieldsUnwritable { user, model, fields })
    }

    /// The keys that a role's rule or a policy names on that model.
    pub fn ruled_fields(&self, class: &Model) -> Vec<&'a str> {
        let rules = self.actor.user.roles.iter().flat_map(|role| &role.fields).map(|rule| (&rule.model, &rule.field));
        let restrictions = self.actor.policies.iter().flat_map(|policy| &policy.restrictions);
        let kept = restrictions.flat_map(|kept| kept.fields.iter().map(move |field| (&kept.model, field)));
        let declared = rules.chain(kept).filter(|(model, _)| self.binds(model, class)).map(|(_, field)| field.as_str());
        let stored = self.actor.user.stored.fields.iter().filter(|rule| rule.object == class.full_name);
        let limiting = stored.filter(|rule| self.field_access(class, &rule.field) != FieldAccess::Write);
        declared.chain(limiting.map(|rule| rule.field.as_str())).collect()
    }

    /// The model, then those that extend it.
    pub fn classes<'m>(&self, model: &'m Model) -> impl Iterator<Item = &'m Model> + use<'a, 'm>
    where
        'a: 'm,
    {
        let application: &'m Application = self.application;
        std::iter::once(model).chain(application.subclasses(model).map(Arc::as_ref))
    }

    fn step<'p>(&self, model: &Model, path: &'p str) -> Option<(&'a Model, &'p str)> {
        let (head, rest) = path.split_once('.')?;
        Some((self.application.target(model.field(head)?)?.as_ref(), rest))
    }

    /// A package's wildcard does not spread through a mapped superclass, which nearly every model has.
    fn binds(&self, pattern: &ModelPattern, class: &Model) -> bool {
        let parent = |model: &Model| self.application.model(model.parent.as_deref()?);
        let mut ancestors = std::iter::successors(parent(class), |model| parent(model));
        pattern.matches(&class.full_name)
            || ancestors.any(|model| (model.persistable || !pattern.is_wildcard()) && pattern.matches(&model.full_name))
    }

    fn policy_on_model(&self, class: &Model) -> Option<&'a Arc<Policy>> {
        self.actor.policies.iter().find(|policy| {
            policy.restrictions.iter().any(|kept| kept.fields.is_empty() && self.binds(&kept.model, class))
        })
    }

    fn policy_on_field(&self, class: &Model, key: &str) -> Option<&'a Arc<Policy>> {
        self.actor.policies.iter().find(|policy| {
            let mut restrictions = policy.restrictions.iter();
            restrictions
                .any(|kept| kept.fields.iter().any(|field| covers(field, key)) && self.binds(&kept.model, class))
        })
    }

    fn kept_by_policy(&self, class: &Model, key: &str) -> Option<Denial> {
        let policy = self.policy_on_field(class, key)?.name.clone();
        Some(Denial::Policy { policy, kept: format!("{}.{key}", simple_name(&class.full_name)) })
    }
}

/// A rule on `attrs` covers each custom field in it, and a rule may name a custom field bare.
fn covers(ruled: &str, key: &str) -> bool {
    key.strip_prefix(ruled).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        || key.strip_prefix("attrs.") == Some(ruled)
}
