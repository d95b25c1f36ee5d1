//! What a store's records add to a snapshot: users with their rights, and a server's customisations.

use std::collections::HashMap;
use std::sync::Arc;

use greenroom_access::{
    Actor, FIELD_PERMISSION_MODEL, FIELD_RULE_MODEL, GROUP_MODEL, PERMISSION_MODEL, Permission, RIGHTS_MODELS,
    ROLE_MODEL, Right, StoredFieldRule, StoredRights, StoredUser, StoredUsers, USER_MODEL, Users,
};
use greenroom_actions::ActionError;
use greenroom_application::{Application, Definition, Model};
use greenroom_store::{DEFINITIONS, Part, Query, Record, Records, Store, StoreError, StoredRow};
use jiff::{Timestamp, ZonedDateTime};
use serde_json::Value;

use super::stored_custom_fields;
use crate::Snapshot;

const CUSTOM_FIELD: &str = "com.axelor.meta.db.MetaJsonField";
const FLAGS: [(&str, Right); 4] =
    [("canRead", Right::Read), ("canCreate", Right::Create), ("canWrite", Right::Update), ("canRemove", Right::Delete)];

#[derive(Default)]
pub(super) struct Stored {
    /// Of the models that the rest is read from.
    revisions: Vec<i64>,
    pub(super) users: StoredUsers,
    pub(super) definitions: Arc<[Definition]>,
    /// The ids of the custom fields that were pulled.
    pulled_fields: Vec<i64>,
}

impl Stored {
    pub(super) fn read(store: &Store, application: &Application) -> Result<Self, StoreError> {
        let (revisions, now) = (revisions(store)?, no_clock());
        let mut reading = Reading::new(store.records(application, &now), application);
        let mut users = StoredUsers::default();
        for id in reading.all(USER_MODEL)? {
            users.users.extend(reading.user(id)?.filter(StoredUser::counts));
        }
        for id in reading.all(ROLE_MODEL)? {
            users.roles.extend(reading.role(id)?.filter(|(_, held)| held.permissions.len() + held.fields.len() > 0));
        }
        let mut pulled_fields = Vec::new();
        for id in reading.all(CUSTOM_FIELD)? {
            pulled_fields.extend((reading.part(CUSTOM_FIELD, id)? == Some(Part::Customisations)).then_some(id));
        }
        Ok(Self { revisions, users, definitions: store.definitions()?.into(), pulled_fields })
    }

    /// Those that were pulled, then the others.
    pub(super) fn split_fields(&self, stored: &[Record]) -> (Vec<Record>, Vec<Record>) {
        let id = |field: &Record| field.get("id").and_then(Value::as_i64);
        stored.iter().cloned().partition(|field| id(field).is_some_and(|id| self.pulled_fields.contains(&id)))
    }
}

fn revisions(store: &Store) -> Result<Vec<i64>, StoreError> {
    let all = store.model_revisions()?;
    let models = RIGHTS_MODELS.into_iter().chain([CUSTOM_FIELD, DEFINITIONS]);
    Ok(models.map(|model| all.get(model).copied().unwrap_or(0)).collect())
}

/// Nothing that is read here depends on the time.
fn no_clock() -> ZonedDateTime {
    Timestamp::UNIX_EPOCH.to_zoned_datetime(jiff::tz::TimeZone::UTC)
}

impl Snapshot {
    /// Whether the store has changed in something that a snapshot holds.
    pub fn is_behind(&self, store: &Store) -> Result<bool, StoreError> {
        let is_written = revisions(store)?.iter().zip(self.stored.revisions.iter().chain([&0; 8])).any(|(a, b)| a != b);
        Ok(is_written || *stored_custom_fields(store, &self.application)? != *self.stored_fields)
    }

    /// Who acts by `users.yaml` and the records of that store, whatever the workspace's own holds. With `prevails`, a
    /// record that holds permissions replaces the file's entry, as a pulled one does.
    pub fn actor_on(
        &self,
        store: &Store,
        (login, agent): (Option<&str>, Option<&str>),
        prevails: bool,
    ) -> Result<Actor, ActionError> {
        let declared = &self.declared_users;
        let stored = login.filter(|login| prevails || declared.leaves_to_records(login));
        let users = stored.map(|login| self.users_for(store, login, prevails)).transpose()?;
        Ok(users.as_ref().unwrap_or(declared).actor(login, &self.agents, agent)?)
    }

    /// It reads only the records that apply to that login.
    pub fn users_for(&self, store: &Store, login: &str, prevails: bool) -> Result<Users, StoreError> {
        let now = no_clock();
        let mut reading = Reading::new(store.records(&self.application, &now), &self.application);
        let mut stored = StoredUsers::default();
        if let Some(mut user) = reading.id_by(USER_MODEL, "code", login)?.map_or(Ok(None), |id| reading.user(id))? {
            user.prevails |= prevails && !user.rights.permissions.is_empty();
            stored.users.push(user);
        }
        for role in self.declared_users.get(login).into_iter().flat_map(|user| &user.roles) {
            stored
                .roles
                .extend(reading.id_by(ROLE_MODEL, "name", &role.name)?.map_or(Ok(None), |id| reading.role(id))?);
        }
        Ok(self.declared_users.with_stored(&stored))
    }

    /// Whether `data/` may give that login its rights. Parsing it would cost far more than this look at its text.
    pub fn may_start_with_user(&self, login: &str) -> bool {
        let mentions = |word: &str| self.data.files.iter().any(|file| file.text().contains(word));
        mentions("Permission") && (self.declared_users.get(login).is_some() || mentions(login))
    }
}

struct Reading<'a> {
    records: Records<'a>,
    application: &'a Application,
    permissions: HashMap<i64, Arc<Permission>>,
    roles: HashMap<i64, (String, StoredRights)>,
}

struct Row<'a> {
    records: Records<'a>,
    model: &'a Model,
    id: i64,
    row: StoredRow,
}

impl Row<'_> {
    fn value(&self, name: &str) -> Value {
        self.model.field(name).map(|field| self.records.value_in(&self.row, field)).unwrap_or_default()
    }

    fn text(&self, name: &str) -> String {
        self.value(name).as_str().unwrap_or_default().to_owned()
    }

    fn is(&self, name: &str) -> bool {
        self.value(name) == true
    }

    fn members(&self, name: &str) -> Result<Vec<i64>, StoreError> {
        self.model.field(name).map_or(Ok(Vec::new()), |field| self.records.members(self.model, self.id, field))
    }
}

impl<'a> Reading<'a> {
    fn new(records: Records<'a>, application: &'a Application) -> Self {
        Self { records, application, permissions: HashMap::new(), roles: HashMap::new() }
    }

    fn all(&self, model: &str) -> Result<Vec<i64>, StoreError> {
        self.application.model(model).map_or(Ok(Vec::new()), |model| self.records.find(model, &Query::default()))
    }

    fn id_by(&self, model: &str, field: &str, value: &str) -> Result<Option<i64>, StoreError> {
        self.application.model(model).map_or(Ok(None), |model| self.records.id_by(model, field, value))
    }

    fn part(&self, model: &str, id: i64) -> Result<Option<Part>, StoreError> {
        let origin = self.application.model(model).map_or(Ok(None), |model| self.records.origin(model, id))?;
        Ok(origin.map(|(_, part)| part))
    }

    fn row(&self, model: &str, id: i64) -> Result<Option<Row<'a>>, StoreError> {
        let Some(model) = self.application.model(model) else { return Ok(None) };
        Ok(self.records.stored_row(model, id)?.map(|row| Row { records: self.records, model, id, row }))
    }

    /// In the order in which a server looks for a field's rule: the user, the group, then the roles of each.
    fn user(&mut self, id: i64) -> Result<Option<StoredUser>, StoreError> {
        let Some(user) = self.row(USER_MODEL, id)? else { return Ok(None) };
        let group = user.value("group")["id"].as_i64().map_or(Ok(None), |id| self.row(GROUP_MODEL, id))?;
        let holders: Vec<_> = [&user].into_iter().chain(&group).collect();
        let mut rights = StoredRights::default();
        for holder in &holders {
            rights.extend(&self.held_by(holder)?);
        }
        for holder in &holders {
            for id in holder.members("roles")? {
                self.role(id)?.iter().for_each(|(_, held)| rights.extend(held));
            }
        }
        Ok(Some(StoredUser {
            login: user.text("code"),
            name: user.text("name"),
            group: group.as_ref().map(|group| group.text("code")),
            is_blocked: user.is("blocked") || user.is("archived"),
            prevails: self.part(USER_MODEL, id)? == Some(Part::Rights),
            rights,
        }))
    }

    fn role(&mut self, id: i64) -> Result<Option<(String, StoredRights)>, StoreError> {
        if !self.roles.contains_key(&id)
            && let Some(role) = self.row(ROLE_MODEL, id)?
        {
            let rights = StoredRights { roles: vec![role.text("name")], ..self.held_by(&role)? };
            self.roles.insert(id, (role.text("name"), rights));
        }
        Ok(self.roles.get(&id).cloned())
    }

    fn held_by(&mut self, holder: &Row) -> Result<StoredRights, StoreError> {
        let mut rights = StoredRights::default();
        for id in holder.members("permissions")? {
            rights.permissions.extend(self.permission(id)?);
        }
        for id in holder.members("metaPermissions")? {
            let Some(rules) = self.row(FIELD_PERMISSION_MODEL, id)?.filter(|it| it.is("active")) else { continue };
            for id in rules.members("rules")? {
                rights.fields.extend(self.row(FIELD_RULE_MODEL, id)?.map(|rule| {
                    let (object, field) = (rules.text("object"), rule.text("field"));
                    let flags = (rule.is("canRead"), rule.is("canWrite"));
                    Arc::new(StoredFieldRule::new(
                        &object,
                        &field,
                        flags,
                        &rule.text("hideIf"),
                        &rule.text("readonlyIf"),
                    ))
                }));
            }
        }
        Ok(rights)
    }

    fn permission(&mut self, id: i64) -> Result<Option<Arc<Permission>>, StoreError> {
        if !self.permissions.contains_key(&id)
            && let Some(row) = self.row(PERMISSION_MODEL, id)?
        {
            let rights = FLAGS.into_iter().filter(|(flag, _)| row.is(flag)).map(|(_, right)| right).collect();
            let (name, object, condition) = (row.text("name"), row.text("object"), row.value("condition"));
            let permission = Permission::new(&name, &object, rights, condition.as_str(), &row.text("conditionParams"));
            self.permissions.insert(id, Arc::new(permission));
        }
        Ok(self.permissions.get(&id).cloned())
    }
}
