//! `__user__`: the User record of whoever is acting.
//!
//! Users are declared in `users.yaml`, and need no record. One is stored at the first run or save.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Field, Model};
use greenroom_script::Value;
use serde_json::json;

use super::Entity;
use crate::Result;
use crate::{Failure, Record, Request};

const USER: &str = "com.axelor.auth.db.User";

/// Marks the overlay that stands for a user who has no record yet.
const UNSTORED: &str = "_unstoredUser";

impl Request<'_> {
    pub(crate) fn user(&self) -> Result<Value> {
        let model = self.model(USER)?;
        if let Some(id) = self.user_id()? {
            return self.stored_value(model, id);
        }
        let mut record = self.user_record();
        record.insert(UNSTORED.into(), true.into());
        Ok(Entity::overlay(model, Rc::new(record)).value())
    }

    fn user_id(&self) -> Result<Option<i64>> {
        Ok(self.records().id_by(self.model(USER)?, "code", &self.setting.actor.user.login)?)
    }

    fn user_record(&self) -> Record {
        let user = &self.setting.actor.user;
        Record::from_iter([("code".into(), json!(user.login)), ("name".into(), json!(user.name))])
    }

    /// Stores the user if need be. `None` where the application's User refuses the login or the name.
    pub fn stored_user_id(&self) -> Result<Option<i64>> {
        if let Some(id) = self.user_id()? {
            return Ok(Some(id));
        }
        // Undoing the save that called for the user leaves the user.
        let stored = self.setting.store.unrecorded(|| {
            let id = self.records().save_incomplete(self.model(USER)?, &self.user_record())?.id;
            self.refresh_computed(USER, id).map(|()| Some(id))
        });
        if matches!(stored, Err(Failure::Refused(_))) { Ok(None) } else { stored }
    }

    /// The acting user's `roles` and `group` from `users.yaml`, for a record that has none of its own.
    pub(super) fn declared_for_user(&self, entity: &Entity, field: &Field) -> Result<Option<Value>> {
        if entity.model.full_name != USER || !["roles", "group"].contains(&field.name.as_str()) {
            return Ok(None);
        }
        if !entity.is_unstored_user() && (entity.id().is_none() || entity.id() != self.user_id()?) {
            return Ok(None);
        }
        let (user, target) = (&self.setting.actor.user, self.target(field)?);
        if field.name == "group" {
            let code = user.group.as_deref().or(user.admin.then_some("admins"));
            return code.map(|code| self.found_or_made(target, "code", code)).transpose();
        }
        let roles = user.roles.iter().map(|role| self.found_or_made(target, "name", &role.name));
        Ok(Some(Value::set(roles.collect::<Result<Vec<_>>>()?)))
    }

    fn found_or_made(&self, model: &Arc<Model>, field: &str, value: &str) -> Result<Value> {
        if let Some(id) = self.records().id_by(model, field, value)? {
            return self.stored_value(model, id);
        }
        let record = Record::from_iter([(field.to_owned(), json!(value)), ("name".to_owned(), json!(value))]);
        Ok(Entity::overlay(model, Rc::new(record)).value())
    }
}

impl Entity {
    pub(crate) fn is_unstored_user(&self) -> bool {
        self.id().is_none() && self.sent().is_some_and(|sent| sent.contains_key(UNSTORED))
    }
}
