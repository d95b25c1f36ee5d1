//! Reading `users.yaml`.

use std::sync::Arc;

use greenroom_source::yaml::{self, Entry, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};
use indexmap::IndexMap;

use crate::{FieldAccess, FieldRule, Grants, ModelPattern, Role, RowRule, StoredRights, User, Users};

/// A role that has an error is `None`.
type Roles = IndexMap<String, Option<Arc<Role>>>;

impl Users {
    pub fn read(file: &Arc<SourceFile>) -> (Users, Vec<Diagnostic>) {
        let unreadable = || Users { unreadable: true, ..Users::default() };
        let root = match yaml::parse(file) {
            Ok(root) => root,
            Err(diagnostic) => return (unreadable(), vec![diagnostic]),
        };
        let mut reader = Reader::new();
        let users = read_users(&mut reader, &root).unwrap_or_else(unreadable);
        (users, reader.finish())
    }
}

fn read_users(reader: &mut Reader, root: &Node) -> Option<Users> {
    let fields = reader.fields(root, "users.yaml", &["users", "roles"])?;
    let role_entries = fields.get("roles").and_then(|node| reader.map(node, "`roles`")).unwrap_or_default();
    let (mut users, mut roles) = (Users::default(), Roles::new());
    for entry in role_entries {
        let mut written = None;
        let is_sound =
            whole(reader, |reader| read_role(reader, entry).map(|role| written = Some(Arc::new(role)))).is_some();
        users.refused_roles.extend(written.take_if(|_| !is_sound));
        roles.insert(entry.key.value.clone(), written);
    }

    let entries = fields.get("users").map_or(Some(&[][..]), |node| reader.map(node, "`users`"))?;
    if !entries.is_empty() {
        users.users.clear();
    }
    for entry in entries {
        match whole(reader, |reader| read_user(reader, entry, &roles, entries)) {
            Some(user) => drop(users.users.insert(user.login.clone(), Arc::new(user))),
            None => users.refused.push(entry.key.value.clone()),
        }
    }
    users.roles = roles.into_iter().filter_map(|(name, role)| Some((name, role?))).collect();
    Some(users)
}

/// What `read` gives, unless it reports an error.
fn whole<T>(reader: &mut Reader, read: impl FnOnce(&mut Reader) -> Option<T>) -> Option<T> {
    let mut own = Reader::new();
    let value = read(&mut own).filter(|_| !own.has_errors());
    own.finish().into_iter().for_each(|diagnostic| reader.report(diagnostic));
    value
}

fn read_user(reader: &mut Reader, entry: &Entry, roles: &Roles, everyone: &[Entry]) -> Option<User> {
    let fields = reader.fields(&entry.value, "a user", &["name", "roles", "group", "admin", "verified", "approver"])?;
    let mut text = |key| fields.get(key).and_then(|node| reader.text(node, &format!("`{key}`")));
    let (name, group, approver) = (text("name"), text("group"), text("approver"));
    let mut flag = |key| fields.get(key).and_then(|node| reader.boolean(node, &format!("`{key}`"))).unwrap_or(false);
    let (admin, verified) = (flag("admin"), flag("verified"));

    let logins = everyone.iter().map(|entry| &entry.key.value);
    if let Some(approver) = approver.as_ref().filter(|approver| !logins.clone().any(|login| *login == approver.value)) {
        let message = format!("there is no user `{}` to approve", approver.value);
        let unknown = Diagnostic::error("unknown_user", approver.span.clone(), message);
        reader.report(unknown.help("name a login from `users`").suggest(approver, logins));
    }
    let names = fields.get("roles").map(|node| reader.texts(node, "`roles`")).unwrap_or_default();
    let held: Vec<_> = names.iter().map(|name| find_role(reader, name, roles)).collect();
    Some(User {
        login: entry.key.value.clone(),
        name: name.as_ref().unwrap_or(&entry.key).value.clone(),
        roles: held.into_iter().collect::<Option<_>>()?,
        stored: StoredRights::default(),
        group: group.map(|group| group.value),
        admin,
        verified,
        approver: approver.map(|approver| approver.value),
    })
}

fn find_role(reader: &mut Reader, name: &Spanned<String>, roles: &Roles) -> Option<Arc<Role>> {
    let role = roles.get(&name.value);
    if role.is_none() {
        let unknown =
            Diagnostic::error("unknown_role", name.span.clone(), format!("there is no role `{}`", name.value));
        let help = "declare it under `roles`; as `{}`, it has the rights of the Role record of that name";
        reader.report(unknown.help(help).suggest(name, roles.keys()));
    }
    role?.clone()
}

fn read_role(reader: &mut Reader, entry: &Entry) -> Option<Role> {
    let fields = reader.fields(&entry.value, "a role", &["permissions", "rows", "fields"])?;
    let mut entries = |key| fields.get(key).and_then(|node| reader.map(node, &format!("`{key}`"))).unwrap_or_default();
    let (rows, field_rules) = (entries("rows"), entries("fields"));
    Some(Role {
        name: entry.key.value.clone(),
        permissions: fields.get("permissions").map(|node| Grants::read(reader, node)).unwrap_or_default(),
        rows: rows.iter().filter_map(|entry| read_row_rule(reader, entry)).collect(),
        fields: field_rules.iter().filter_map(|entry| read_field_rule(reader, entry)).collect(),
    })
}

fn read_row_rule(reader: &mut Reader, entry: &Entry) -> Option<RowRule> {
    let condition = reader.text(&entry.value, "a row condition")?;
    if condition.trim().is_empty() {
        let blank = Diagnostic::error("wrong_shape", condition.span.clone(), "a row condition cannot be blank");
        reader.report(blank.help("remove the entry to let the role reach every record"));
    }
    Some(RowRule { model: entry.key.clone().map(ModelPattern), condition, parameters: None })
}

/// In `com.example.db.Order.attrs.color`, the model ends at the first capitalised part.
fn read_field_rule(reader: &mut Reader, entry: &Entry) -> Option<FieldRule> {
    let choices = [("read", FieldAccess::Read), ("none", FieldAccess::None)];
    let access = reader.choice(&entry.value, "a field rule", &choices);
    let key = &entry.key;
    let model_end = key.find(char::is_uppercase).and_then(|start| Some(start + key[start..].find('.')?));
    let Some(end) = model_end.filter(|end| end + 1 < key.len()) else {
        let unclear = Diagnostic::error("wrong_shape", key.span.clone(), format!("`{}` names no field", key.value));
        reader.report(unclear.help("write `Model.field`"));
        return None;
    };
    Some(FieldRule {
        model: Spanned::new(ModelPattern(key[..end].to_owned()), key.span_of(0..end)),
        field: Spanned::new(key[end + 1..].to_owned(), key.span_of(end + 1..key.len())),
        access: access?,
    })
}
