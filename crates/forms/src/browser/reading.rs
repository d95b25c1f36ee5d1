//! Reading a record onto the form. The store keeps custom fields as JSON text, and the form as a map.

use greenroom_application::{Application, FieldKind, Model};
use greenroom_server::{Failure, Request};
use serde_json::Value as Json;

use crate::Record;

pub(crate) fn read(request: &Request, model: &Model, id: i64) -> Result<Record, Failure> {
    let mut record = request.read(&model.full_name, id)?;
    unfold_records(request.setting().application, model, vec![&mut record]);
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
