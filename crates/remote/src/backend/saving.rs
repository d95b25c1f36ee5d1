//! Saving a record on a server, and working out from the reply what was written.

use greenroom_application::{Application, FieldKind, Model};
use greenroom_backend::{Backend, Failure, Record, Saved, Write, is_mere_reference, stored_id};
use greenroom_store::WriteKind;
use serde_json::{Value as Json, json};

use super::HttpBackend;

impl HttpBackend<'_> {
    pub(super) fn save_record(&self, model: &Model, record: &Record) -> Result<Saved, Failure> {
        let application = self.environment().application;
        let mut select = Record::new();
        select_nested(application, model, record, &mut select);
        let body = json!({ "data": self.wire().outgoing(Some(model), record), "fields": ["id"], "select": select });
        self.post(&["ws", "rest", &model.full_name], &body, |reply| {
            let stored = &reply["data"][0];
            let mut saved = Saved { id: stored["id"].as_i64()?, writes: Vec::new(), new_ids: Default::default() };
            note_writes(application, model, record, stored, &mut saved);
            Some(saved)
        })
    }
}

/// Asks for the id, the `cid` and the version of each record that is saved with this one.
fn select_nested(application: &Application, model: &Model, record: &Record, select: &mut Record) {
    for (name, target, nested) in nested_records(application, model, record) {
        if let Some(inner) = select.entry(name).or_insert_with(|| json!({})).as_object_mut() {
            select_nested(application, target, nested, inner);
        }
    }
}

fn note_writes(application: &Application, model: &Model, sent: &Record, stored: &Json, saved: &mut Saved) {
    let Some(id) = stored["id"].as_i64() else { return };
    let write = |model: &Model, id, kind| Write { model: model.full_name.clone(), id, kind };
    let version = stored.get("$version").or_else(|| stored.get("version"));
    if stored_id(sent).is_none() {
        saved.writes.push(write(model, id, WriteKind::Created));
        saved.new_ids.extend(sent.get("id").and_then(Json::as_i64).map(|temporary| (temporary, id)));
    } else if version != sent.get("version") {
        saved.writes.push(write(model, id, WriteKind::Updated));
    }

    for (name, target, nested) in nested_records(application, model, sent) {
        let key = if stored_id(nested).is_some() { "id" } else { "cid" };
        let twin = match &stored[name] {
            Json::Array(items) => items.iter().find(|item| nested.get("id").is_some_and(|id| item[key] == *id)),
            single => Some(single),
        };
        if let Some(twin) = twin {
            note_writes(application, target, nested, twin, saved);
        }
    }

    for (name, before) in sent.get("_original").and_then(Json::as_object).into_iter().flatten() {
        let field = model.field(name).filter(|field| field.kind == FieldKind::OneToMany && field.orphan_removal);
        let Some((target, kept)) = field.and_then(|field| application.target(field)).zip(sent.get(name)) else {
            continue;
        };
        let dropped = members(before).iter().filter(|line| members(kept).iter().all(|it| it["id"] != line["id"]));
        saved.writes.extend(dropped.filter_map(|line| Some(write(target, line["id"].as_i64()?, WriteKind::Deleted))));
    }
}

/// The new and the changed records in its relations, each with its field's name and its model.
fn nested_records<'r>(
    application: &'r Application,
    model: &'r Model,
    record: &'r Record,
) -> impl Iterator<Item = (&'r str, &'r Model, &'r Record)> {
    record.iter().flat_map(move |(name, value)| {
        let target: Option<&Model> = model.field(name).and_then(|field| application.target(field)).map(AsRef::as_ref);
        let nested = members(value).iter().filter_map(Json::as_object).filter(|nested| !is_mere_reference(nested));
        nested.filter_map(move |nested| Some((name.as_str(), target?, nested)))
    })
}

fn members(value: &Json) -> &[Json] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
