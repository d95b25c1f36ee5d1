//! What a browser sends to be saved.

use greenroom_application::{Application, Field, FieldKind, Model};
use serde_json::Value as Json;

use super::merging::reference;
use crate::{Record, difference, tree};

/// A new record whole, and of a stored one its id, its version and what has changed.
pub(crate) fn outgoing(
    application: &Application,
    model: &Model,
    owner: Option<&str>,
    baseline: Option<&Record>,
    record: &Record,
) -> Record {
    let mut sent = Record::new();
    sent.extend(
        ["id", "version", "_model"].iter().filter_map(|key| Some(((*key).to_owned(), record.get(*key)?.clone()))),
    );
    if tree::is_mere_reference(record) {
        return sent;
    }
    for field in difference::own_fields(model).filter(|field| Some(field.name.as_str()) != owner) {
        let Some(value) = record.get(&field.name) else { continue };
        let was = baseline.and_then(|baseline| baseline.get(&field.name));
        if was.is_none_or(|was| {
            was != value && (holds_edits(field, value) || !difference::same(application, field, was, value))
        }) {
            sent.insert(field.name.clone(), outgoing_value(application, field, was, value));
        }
    }
    sent
}

/// Whether a relation may carry more than ids, which comparing ids would miss.
fn holds_edits(field: &Field, value: &Json) -> bool {
    let is_whole = |value: &Json| value.as_object().is_some_and(|record| !tree::is_mere_reference(record));
    field.kind.is_relation() && (is_whole(value) || tree::items(value).iter().any(is_whole))
}

fn outgoing_value(application: &Application, field: &Field, was: Option<&Json>, value: &Json) -> Json {
    if let Some(custom) = value.as_object().filter(|_| field.json) {
        return custom.clone().into_iter().filter(|(_, value)| !value.is_null()).collect();
    }
    let Some(model) = application.target(field) else { return value.clone() };
    let owner = field.mapped_by.as_deref().filter(|_| field.kind == FieldKind::OneToMany);
    let earlier = difference::by_id(was.map_or(&[], tree::items));
    let related = |value: &Json| {
        let (id, Some(record)) = (tree::id_of(value), value.as_object()) else { return value.clone() };
        match (id, id.and_then(|id| earlier.get(&id))) {
            (Some(id), Some(was)) if *was == value => reference(id),
            (_, was) => outgoing(application, model, owner, was.and_then(|was| was.as_object()), record).into(),
        }
    };
    value.as_array().map_or_else(|| related(value), |lines| lines.iter().map(related).collect())
}

/// The record as the form read it, as far as the server needs that to tell that someone else has changed it.
pub(super) fn original(model: &Model, baseline: &Record, sent: &Record) -> Record {
    let collections = sent.keys().filter(|name| model.field(name).is_some_and(|field| field.kind.is_collection()));
    let members = |name: &str| tree::lines(baseline, name).iter().filter_map(tree::id_of).map(reference).collect();
    collections.map(|name| (name.clone(), members(name))).collect()
}
