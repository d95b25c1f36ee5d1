//! Reading a record onto the form. The store keeps custom fields as JSON text, and the form as a map.

use greenroom_application::{Application, FieldKind, Form, Model};
use greenroom_backend::{Backend, Failure};
use serde_json::Value as Json;

use crate::{Record, tree};

pub(crate) fn read(backend: &dyn Backend, model: &Model, id: i64) -> Result<Record, Failure> {
    let mut record = backend.fetch(model, id)?;
    unfold_records(backend.environment().application, model, vec![&mut record]);
    Ok(record)
}

/// A new record. The browser adds the defaults of the custom fields that its form shows.
pub(crate) fn blank(backend: &dyn Backend, form: &Form) -> Result<Record, Failure> {
    let model = &form.model;
    let mut record = backend.defaults(model)?;
    for field in form.model.custom_fields().filter(|field| !field.kind.is_relation()) {
        let (Some(default), Some(holder)) = (&field.default, &field.stored_in) else { continue };
        let (name, default) = (format!("{holder}.{}", field.name), Json::from(default.as_str()));
        if form.field(&name).is_some_and(|shown| !shown.widgets.is_empty()) {
            let value = backend.coerce(model, &name, &default).unwrap_or(default);
            tree::put(&mut record, &[holder, &field.name], value);
        }
    }
    Ok(record)
}

/// Text that is not a JSON map is left as it is.
pub(super) fn unfold(value: &mut Json) {
    if let Some(values) = value.as_str().and_then(|text| serde_json::from_str(text).ok()) {
        *value = Json::Object(values);
    }
}

fn unfold_records(application: &Application, model: &Model, mut records: Vec<&mut Record>) {
    if records.is_empty() {
        return;
    }
    for field in model.fields().filter(|field| field.json || field.kind == FieldKind::OneToMany) {
        let values = records.iter_mut().filter_map(|record| record.get_mut(&field.name));
        match application.target(field) {
            Some(target) => {
                let lines = values.filter_map(Json::as_array_mut).flatten().filter_map(Json::as_object_mut);
                unfold_records(application, target, lines.collect());
            }
            None => values.for_each(unfold),
        }
    }
}
