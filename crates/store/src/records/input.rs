//! Values that a person or an agent wrote, made into what a client would send.

use greenroom_application::{Field, FieldKind, Model};
use greenroom_source::did_you_mean;
use serde_json::Value as Json;

use super::reading::MAX_DEPTH;
use crate::rows::Row;
use crate::{FieldProblem, Record, Records, StoreError};

impl Records<'_> {
    /// Refuses unknown fields and values of the wrong type, all at once. Custom fields go into their JSON field. The
    /// record, and each line that has an id and other values, gains its current `version` unless it gives one, so that
    /// its values count. What a reference says beside its id is dropped.
    pub fn prepare(&self, model: &Model, values: &Record) -> Result<Record, StoreError> {
        let mut problems = Vec::new();
        let record = self.prepared(model, values, &mut Vec::new(), &mut problems)?;
        if problems.is_empty() {
            Ok(record)
        } else {
            Err(StoreError::Invalid { model: model.full_name.clone(), problems })
        }
    }

    fn prepared(
        &self,
        model: &Model,
        values: &Record,
        path: &mut Vec<String>,
        problems: &mut Vec<FieldProblem>,
    ) -> Result<Record, StoreError> {
        if path.len() > MAX_DEPTH {
            return Err(StoreError::Unsupported(format!("records cannot be nested more than {MAX_DEPTH} deep")));
        }
        let id = values.get("id").and_then(Json::as_i64).filter(|id| *id > 0);
        let stored = id.map(|id| self.load(model, id)).transpose()?.flatten();
        let model = stored.as_ref().map_or(model, |(class, _)| *class);
        let mut record = Record::with_capacity(values.len() + 1);
        let mut custom = Vec::new();
        for (name, value) in values.iter().filter(|(name, _)| !name.starts_with(['$', '_'])) {
            let place = |path: &[String]| path.iter().chain([name]).map(String::as_str).collect::<Vec<_>>().join(".");
            let Some(field) = model.field(name).or_else(|| model.custom_field(name)) else {
                let hint = did_you_mean(name, model.fields().map(|field| &field.name));
                let hint = hint.map(|close| format!(" (did you mean `{close}`?)")).unwrap_or_default();
                problems.push(FieldProblem::new(&place(path), format!("is not a field of {}{hint}", model.name)));
                continue;
            };
            match self.coercion().coerce_strictly(field, value) {
                Err(complaint) => problems.push(FieldProblem::new(&place(path), complaint)),
                Ok(value) if field.stored_in.is_some() => custom.push((field, value)),
                // A missing id or version is not zero.
                Ok(_) if value.is_null() && field.implicit && field.kind != FieldKind::String => {}
                Ok(value) => drop(record.insert(name.clone(), self.prepared_relation(field, value, path, problems)?)),
            }
        }
        for (field, value) in custom {
            set_custom(&mut record, stored.as_ref().map(|(_, row)| row), field, value);
        }
        if let Some((_, row)) = stored {
            record.entry("version").or_insert(row.version.into());
        }
        Ok(record)
    }

    fn prepared_relation(
        &self,
        field: &Field,
        mut value: Json,
        path: &mut Vec<String>,
        problems: &mut Vec<FieldProblem>,
    ) -> Result<Json, StoreError> {
        let Some(target) = self.target(field).filter(|_| field.kind.is_relation()) else { return Ok(value) };
        let items = match &mut value {
            Json::Array(items) => items.as_mut_slice(),
            single => std::slice::from_mut(single),
        };
        for (position, item) in items.iter_mut().filter_map(Json::as_object_mut).enumerate() {
            let is_stored = item.get("id").and_then(Json::as_i64).is_some_and(|id| id > 0);
            if is_stored && (item.len() == 1 || field.kind != FieldKind::OneToMany) {
                item.retain(|key, _| key == "id");
                continue;
            }
            path.push(if field.kind.is_collection() {
                format!("{}[{position}]", field.name)
            } else {
                field.name.clone()
            });
            *item = self.prepared(target, item, path, problems)?;
            path.pop();
        }
        Ok(value)
    }
}

fn set_custom(record: &mut Record, stored: Option<&Row>, field: &Field, value: Json) {
    let Some(holder) = &field.stored_in else { return };
    let text = record.get(holder).or_else(|| stored?.fields.get(holder)).and_then(Json::as_str);
    let mut values: Record = text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let name = field.name.rsplit('.').next().unwrap_or_default();
    match value {
        Json::Null => values.shift_remove(name),
        value => values.insert(name.to_owned(), value),
    };
    record.insert(holder.clone(), Json::Object(values).to_string().into());
}
