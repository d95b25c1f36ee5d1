//! What an actor writes: it names no field that is barred to them, and erases nothing that they cannot see.

use std::collections::{HashMap, HashSet};

use greenroom_access::{Denial, Right};
use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::Decimal;
use serde_json::Value as Json;

use super::{id_of, nested_records, nested_records_mut, reference_to};
use crate::Result;
use crate::entities::{custom_values, field_key, field_of, stored_id};
use crate::{Record, Request};

impl Request<'_> {
    /// Whether the actor may write every field that `values` names, in its lines too.
    pub fn require_writable(&self, model: &str, values: &Record) -> Result<()> {
        let (model, mut fields) = (self.model(model)?, Vec::new());
        if !self.writes_everything() {
            self.find_unwritable(model, values, "", &mut fields)?;
        }
        self.refuse(model, fields)
    }

    /// Completes the values for a stored record. A list replaces a collection and `attrs` all custom fields, so each
    /// gets back the part that the actor could not have given.
    pub fn keep_hidden(&self, model: &Model, values: &mut Record) -> Result<()> {
        let Some(id) = stored_id(values).filter(|_| !self.writes_everything()) else { return Ok(()) };
        let Some(row) = self.records().row(model, id)? else { return Ok(()) };
        let class = self.class_of(model, &row);
        for (name, json) in values {
            let Some(field) = class.field(name) else { continue };
            self.put_back(class, field, &self.stored_json(class, &row, field)?, json);
            if let Some(target) = self.application().target(field) {
                nested_records_mut(json).try_for_each(|nested| self.keep_hidden(target, nested))?;
            }
        }
        Ok(())
    }

    /// Judges what a user enters on a form by what it changes, since an expression may hand back whole lines. `keys`
    /// lead to the field, and `after` gets back what [`Self::keep_hidden`] would keep.
    pub fn admit_edit(&self, model: &Model, keys: &[&str], before: &Json, after: &mut Json) -> Result<()> {
        let application = self.application();
        let path = keys.join(".");
        let Some(field) = application.field_at(model, &path).filter(|_| !self.writes_everything()) else {
            return Ok(());
        };
        let holder = path.strip_suffix(&field_key(field)).and_then(|holder| holder.strip_suffix('.'));
        let owner = holder.and_then(|holder| application.target(application.field_at(model, holder)?));
        let mut fields = Vec::new();
        self.find_barred_edits(owner.map_or(model, AsRef::as_ref), field, (before, after), &path, &mut fields)?;
        self.refuse(model, fields)
    }

    fn writes_everything(&self) -> bool {
        self.setting.actor.sees_everything() && !self.setting.actor.has_field_rules()
    }

    pub(super) fn refuse(&self, model: &Model, fields: Vec<String>) -> Result<()> {
        if fields.is_empty() { Ok(()) } else { Err(self.rights().unwritable(model, fields).into()) }
    }

    /// A field of a stored row, or the ids of its collection.
    pub(super) fn stored_json(&self, class: &Model, row: &Record, field: &Field) -> Result<Json> {
        Ok(match stored_id(row).filter(|_| field.kind.is_collection()) {
            Some(id) => self.records().members(class, id, field)?.into_iter().map(reference_to).collect(),
            None => row.get(&field.name).cloned().unwrap_or_default(),
        })
    }

    fn find_unwritable(&self, model: &Model, values: &Record, prefix: &str, found: &mut Vec<String>) -> Result<()> {
        let rights = self.rights();
        let row = stored_id(values).map(|id| self.records().row(model, id)).transpose()?.flatten().unwrap_or_default();
        let class = self.class_of(model, if row.is_empty() { values } else { &row });
        for (name, json) in values.iter().filter(|(name, _)| !["id", "version"].contains(&name.as_str())) {
            let Some(field) = field_of(class, name) else { continue };
            let mut keys = vec![field_key(field)];
            if field.json {
                // Whoever reads `attrs` and sends it back repeats its read-only fields.
                let stored = row.get(name).map(custom_values).unwrap_or_default();
                for (custom, value) in custom_values(json) {
                    let key = format!("{name}.{custom}");
                    let is_repeated = rights.can_read_field(class, &key) && stored.get(&custom) == Some(&value);
                    keys.extend((!is_repeated).then_some(key));
                }
            }
            let refused = keys.iter().filter(|key| !rights.can_write_field(class, key));
            found.extend(refused.map(|key| format!("{prefix}{key}")));

            let Some(target) = self.application().target(field) else { continue };
            for nested in nested_records(json).filter(|nested| nested.keys().any(|key| key != "id")) {
                let id = stored_id(nested);
                // A form lays a line's values over the line that it holds, which has a version.
                if id.is_some() && !nested.contains_key("version") && field.kind != FieldKind::OneToMany {
                    continue;
                }
                // A save passes where nothing changes, which would confirm a guess at a hidden line.
                let user = self.setting.actor.user_alone();
                if id.is_some() && self.require_of(&user, Right::Read, target, id).is_err() {
                    let (user, model) = (user.user.login.clone(), target.full_name.clone());
                    return Err(Denial::Row { user, right: Right::Read, model }.into());
                }
                self.find_unwritable(target, nested, &format!("{prefix}{name}{}.", place(field, id)), found)?;
            }
        }
        Ok(())
    }

    fn find_barred_edits(
        &self,
        class: &Model,
        field: &Field,
        (before, after): (&Json, &mut Json),
        path: &str,
        found: &mut Vec<String>,
    ) -> Result<()> {
        if before == after {
            return Ok(());
        }
        self.put_back(class, field, before, after);
        let is_barred = |key: &str| !self.rights().can_write_field(class, key);
        if field.json {
            let earlier = custom_values(before);
            for (name, value) in custom_values(after) {
                if *earlier.get(&name).unwrap_or(&Json::Null) != value && is_barred(&format!("{}.{name}", field.name)) {
                    found.push(format!("{path}.{name}"));
                }
            }
        } else if is_barred(&field_key(field)) && !is_same(field, before, after) {
            found.push(path.to_owned());
        }

        let Some(target) = self.application().target(field) else { return Ok(()) };
        let whole = nested_records(before).filter(|record| record.contains_key("version"));
        let held: HashMap<_, _> = whole.filter_map(|record| Some((stored_id(record)?, record))).collect();
        let new: HashMap<_, _> = nested_records(before).filter_map(|it| Some((it.get("cid")?.as_i64()?, it))).collect();
        for nested in nested_records_mut(after) {
            let id = stored_id(nested);
            let known = id.map_or_else(|| new.get(&nested.get("cid")?.as_i64()?), |id| held.get(&id));
            let earlier = match (known, id) {
                (_, Some(_)) if !nested.contains_key("version") => continue,
                (Some(known), _) => Record::clone(known),
                (None, Some(id)) => self.records().read(target, id)?.unwrap_or_default(),
                (None, None) => self.records().defaults(target),
            };
            let (class, path) = (self.class_of(target, &earlier), format!("{path}{}", place(field, id)));
            for (name, json) in nested.iter_mut().filter(|(name, _)| field.mapped_by.as_ref() != Some(name)) {
                if let Some(inner) = field_of(class, name).filter(|inner| inner.computed.is_none()) {
                    let change = (earlier.get(name).unwrap_or(&Json::Null), json);
                    self.find_barred_edits(class, inner, change, &format!("{path}.{name}"), found)?;
                }
            }
        }
        Ok(())
    }

    /// Adds to `after` the custom fields of `before` that the actor may not write, or the members that they may not read.
    fn put_back(&self, class: &Model, field: &Field, before: &Json, after: &mut Json) {
        if field.json {
            let (mut kept, mut values) = (custom_values(before), custom_values(after));
            kept.retain(|name, _| {
                !values.contains_key(name) && !self.rights().can_write_field(class, &format!("{}.{name}", field.name))
            });
            if !kept.is_empty() {
                values.extend(kept);
                *after = if before.is_string() { Json::Object(values).to_string().into() } else { values.into() };
            }
        } else if let Some(target) = self.application().target(field).filter(|_| field.kind.is_collection()) {
            let (projection, mut members) = (self.projection(), items(after).to_vec());
            let listed: HashSet<_> = members.iter().filter_map(id_of).collect();
            let given = members.len();
            for (position, member) in nested_records(before).enumerate() {
                if stored_id(member).is_some_and(|id| !listed.contains(&id))
                    && !projection.shows_member(field, target, member)
                {
                    members.insert(position.min(members.len()), member.clone().into());
                }
            }
            if members.len() > given {
                *after = members.into();
            }
        }
    }
}

/// How a path names a record that a relation holds.
fn place(field: &Field, id: Option<i64>) -> String {
    match id {
        _ if field.kind.is_reference() => String::new(),
        Some(id) => format!("[#{id}]"),
        None => "[+]".to_owned(),
    }
}

fn items(json: &Json) -> &[Json] {
    match json {
        Json::Null => &[],
        Json::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}

/// `1.50` is `1.5`, and a relation is its ids.
pub(super) fn is_same(field: &Field, before: &Json, after: &Json) -> bool {
    let ids = |json| items(json).iter().map(id_of).collect::<HashSet<_>>();
    let number = |json: &Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned).parse::<Decimal>().ok();
    match field.kind {
        _ if before == after => true,
        kind if kind.is_relation() => ids(before) == ids(after),
        FieldKind::Decimal => number(before).zip(number(after)).is_some_and(|(was, is)| (&was - &is).is_zero()),
        _ => false,
    }
}
