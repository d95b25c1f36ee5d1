//! Saves that touch a User, whose record decides what row conditions let through.

use std::borrow::Cow;

use greenroom_application::Model;
use serde_json::Value as Json;

use super::writing::is_same;
use super::{nested_records, nested_records_mut, reference_to};
use crate::Result;
use crate::entities::stored_id;
use crate::{Record, Request};

impl Request<'_> {
    /// No save makes or changes a User through another record: a stored one is cut to its id, and a new one dropped.
    pub(crate) fn without_nested_users<'r>(&self, model: &Model, record: &'r Record) -> Cow<'r, Record> {
        let mut record = Cow::Borrowed(record);
        if self.nests_a_user(model, &record) {
            self.reduce_users(model, record.to_mut());
        }
        record
    }

    fn nests_a_user(&self, model: &Model, record: &Record) -> bool {
        record.iter().filter(|(_, json)| json.is_object() || json.is_array()).any(|(name, json)| {
            let field = self.class_of(model, record).field(name);
            let Some(target) = field.and_then(|field| self.application().target(field)) else { return false };
            let mut whole = nested_records(json).filter(|it| stored_id(it).is_none() || it.len() > 1);
            whole.any(|nested| self.rights().is_user(target) || self.nests_a_user(target, nested))
        })
    }

    fn reduce_users(&self, model: &Model, record: &mut Record) {
        let class = self.class_of(model, record);
        let is_new = |user: &Json| user.as_object().is_some_and(|user| stored_id(user).is_none());
        record.retain(|name, json| {
            let Some(target) = class.field(name).and_then(|field| self.application().target(field)) else {
                return true;
            };
            if !self.rights().is_user(target) {
                nested_records_mut(json).for_each(|nested| self.reduce_users(target, nested));
                return true;
            }
            if let Json::Array(users) = json {
                users.retain(|user| !is_new(user));
            }
            let keeps = !is_new(json);
            nested_records_mut(json).for_each(|user| *user = reference_to(stored_id(user)));
            keeps
        });
    }

    /// Unlike a field rule, this also binds what a form's own actions put in the record.
    pub(super) fn require_same_privileges(&self, model: &Model, record: &Record) -> Result<()> {
        let class = self.class_of(model, record);
        let mut changed = Vec::new();
        for (name, json) in record {
            let Some(field) = class.field(name) else { continue };
            if self.rights().is_reserved(class, name) {
                let row = stored_id(record).map(|id| self.records().row(class, id)).transpose()?.flatten();
                let stored = self.stored_json(class, &row.unwrap_or_default(), field)?;
                changed.extend((!is_same(field, &stored, json)).then(|| name.clone()));
            }
            if let Some(target) = self.application().target(field) {
                let mut saved = nested_records(json).filter(|it| stored_id(it).is_none() || it.contains_key("version"));
                saved.try_for_each(|nested| self.require_same_privileges(target, nested))?;
            }
        }
        self.refuse(class, changed)
    }
}
