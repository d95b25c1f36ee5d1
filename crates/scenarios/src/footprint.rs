//! All that a run left in the store, so that a test notices when it begins to do more.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_script::Decimal;
use greenroom_store::{NetChange, Record, Records, Store, StoreError, Write, WriteKind};
use serde_json::{Value, json};

/// In place of ids, the records that whoever saved a test may not read.
pub(super) const UNNAMED: &str = "*";
/// In place of an id, that of a record which the run created.
pub(super) const NEW_ID: &str = "new";

const STAMPS: [&str; 4] = ["createdOn", "createdBy", "updatedOn", "updatedBy"];
const BOOKKEEPING_PACKAGES: [&str; 4] =
    ["com.axelor.meta.", "com.axelor.mail.", "com.axelor.dms.", "com.axelor.audit."];
const BOOKKEEPING_MODELS: [&str; 4] =
    ["ReservedSequence", "GlobalTrackingLog", "GlobalTrackingLogLine", "ConnectionLog"];

/// By the model's full name.
#[derive(Default)]
pub(super) struct Footprint(pub(super) BTreeMap<String, Touched>);

#[derive(Default)]
pub(super) struct Touched {
    created: BTreeSet<i64>,
    /// The fields to which any created record gave a value of its own.
    filled: BTreeSet<String>,
    updated: BTreeMap<i64, BTreeSet<String>>,
    deleted: BTreeSet<i64>,
    /// Whether anything but bookkeeping changed.
    is_written: bool,
}

impl Footprint {
    pub(super) fn of_run(
        application: &Application,
        store: &Store,
        records: Records,
        run: i64,
    ) -> Result<Self, StoreError> {
        let key = store.stored_run(run)?.and_then(|run| run.undo_key);
        let step = key.map(|key| store.step_with_key(&key)).transpose()?.flatten();
        Self::of_steps(application, store, records, step)
    }

    /// Of these steps of the undo history, the earliest first.
    pub(super) fn of_steps(
        application: &Application,
        store: &Store,
        records: Records,
        steps: impl IntoIterator<Item = i64>,
    ) -> Result<Self, StoreError> {
        let mut changes = BTreeMap::new();
        for step in steps {
            for NetChange { model, id, before, after } in store.net_changes(step)? {
                changes.entry((model, id)).or_insert((before, None)).1 = after;
            }
        }
        let mut footprint = Self::default();
        for ((model, id), (before, after)) in changes.into_iter().filter(|(_, (before, after))| before != after) {
            let Some(model) = application.model(&model) else { continue };
            let mut touched = footprint.0.remove(&model.full_name).unwrap_or_default();
            match (before, after) {
                (_, None) => drop(touched.deleted.insert(id)),
                (None, Some(after)) => {
                    touched.created.insert(id);
                    touched.filled.extend(differing(model, &records.defaults(model), &after).map(|(_, name)| name));
                }
                (Some(before), Some(after)) => {
                    for (field, name) in differing(model, &before, &after) {
                        touched.is_written |= !field.target.as_deref().is_some_and(is_bookkeeping);
                        touched.updated.entry(id).or_default().insert(name);
                    }
                }
            }
            touched.is_written |= !touched.created.is_empty() || !touched.deleted.is_empty();
            if touched.is_written || !touched.updated.is_empty() {
                footprint.0.insert(model.full_name.clone(), touched);
            }
        }
        Ok(footprint)
    }

    pub(super) fn has_created(&self, application: &Application, model: &Model, id: i64) -> bool {
        let is_of_model = |name: &str| application.model(name).is_some_and(|class| class.root == model.root);
        self.0.iter().any(|(name, touched)| touched.created.contains(&id) && is_of_model(name))
    }

    /// Adds to a result's writes those that were hidden from the run's user.
    pub(super) fn complete(&self, writes: &mut Vec<Write>) {
        let listed: BTreeSet<_> = writes.iter().map(|write| (write.model.clone(), write.id)).collect();
        for (model, touched) in self.0.iter().filter(|(model, _)| !is_bookkeeping(model)) {
            let created = touched.created.iter().map(|id| (*id, WriteKind::Created));
            let all = created.chain(touched.updated.keys().map(|id| (*id, WriteKind::Updated)));
            let hidden = all.filter(|(id, _)| !listed.contains(&(model.clone(), *id)));
            writes.extend(hidden.map(|(id, kind)| Write { model: model.clone(), id, kind }));
        }
    }

    pub(super) fn written(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(model, it)| it.is_written && !is_bookkeeping(model)).map(|(model, _)| model.as_str())
    }
}

impl Touched {
    /// As a scenario's `touched` writes it. `is_named` is given a part and an id, and `*` stands for those that it refuses.
    pub(super) fn to_json(&self, is_named: impl Fn(&str, i64) -> bool) -> Record {
        let mut updated = BTreeMap::<_, BTreeSet<_>>::new();
        for (id, fields) in &self.updated {
            updated.entry(is_named("updated", *id).then_some(*id)).or_default().extend(fields);
        }
        let key = |id: Option<i64>| id.map_or_else(|| UNNAMED.to_owned(), |id| id.to_string());
        let updated: Record = updated.into_iter().map(|(id, fields)| (key(id), json!(fields))).collect();
        let deleted: BTreeSet<_> = self.deleted.iter().map(|id| is_named("deleted", *id).then_some(*id)).collect();
        let deleted: Vec<_> = deleted.into_iter().map(|id| id.map_or_else(|| UNNAMED.into(), Value::from)).collect();
        let parts = [
            ("created", !self.created.is_empty(), json!(self.created.len())),
            ("filled", !self.filled.is_empty(), json!(self.filled)),
            ("updated", !self.updated.is_empty(), json!(updated)),
            ("deleted", !self.deleted.is_empty(), json!(deleted)),
        ];
        parts.into_iter().filter(|(_, is_said, _)| *is_said).map(|(key, _, value)| (key.to_owned(), value)).collect()
    }
}

pub fn is_bookkeeping(model: &str) -> bool {
    BOOKKEEPING_PACKAGES.iter().any(|package| model.starts_with(package))
        || model.rsplit('.').next().is_some_and(|name| BOOKKEEPING_MODELS.contains(&name))
}

/// Each with its name, which for a custom field is `attrs.name`.
fn differing<'m>(
    model: &'m Model,
    before: &Record,
    after: &Record,
) -> impl Iterator<Item = (&'m Field, String)> + use<'m> {
    let mut found = Vec::new();
    let is_own = |field: &&Field| !["id", "version"].iter().chain(&STAMPS).any(|name| *name == field.name);
    for field in model.fields().map(AsRef::as_ref).filter(is_own) {
        let [was, is] = [before, after].map(|record| record.get(&field.name).unwrap_or(&Value::Null));
        if field.json {
            let [was, is] = [was, is].map(super::matching::custom_values);
            let keys = was.keys().chain(is.keys()).filter(|key| was.get(*key) != is.get(*key));
            found.extend(keys.map(|key| (field, format!("{}.{key}", field.name))));
        } else if !is_same(field, was, is) {
            found.push((field, field.name.clone()));
        }
    }
    found.into_iter()
}

/// An entity's getters give zero or false for null, so nothing tells those apart.
fn is_same(field: &Field, was: &Value, is: &Value) -> bool {
    if field.kind == FieldKind::Decimal {
        let [was, is] = [was, is].map(|value| value.as_str().unwrap_or("0").parse::<Decimal>().ok());
        return was.zip(is).is_some_and(|(was, is)| (&was - &is).is_zero());
    }
    // A copy of a server's records leaves out a zero, even one that a computed field gives as text.
    let is_zero = |value: &Value| value == 0 || field.computed.is_some() && value == "0";
    let is_blank =
        |value: &Value| value.is_null() || is_zero(value) || value == false || value == "" || *value == json!([]);
    was == is || (is_blank(was) && is_blank(is))
}
