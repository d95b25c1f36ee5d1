//! Records as `ws/rest` returns them. They keep their ids, so that several files can refer to one another.

use std::collections::HashSet;
use std::path::Path;

use greenroom_application::{Field, Model};
use greenroom_store::Record;
use serde_json::Value as Json;

use crate::error::RowError;
use crate::importer::{Imported, PROGRESS_INTERVAL};
use crate::report::FileReport;
use crate::text_file::read_text;
use crate::{ImportError, Importer, Report};

impl Importer<'_> {
    /// The file holds a reply, its `data` list, or one record.
    pub fn rest_json(&self, path: &Path, model: &Model) -> Result<Report, ImportError> {
        let name = path.display().to_string();
        let unreadable = |cause: String| ImportError::Unreadable(format!("{name} {cause}"));
        let json = serde_json::from_str(&read_text(path, None)?)
            .map_err(|error| unreadable(format!("is not JSON: {error}")))?;
        let items = items_of(json).map_err(unreadable)?;
        let mut report = FileReport::new(&name, &model.name);
        let mut copying = Copying { importer: self, placeholders: HashSet::new(), notes: Vec::new() };
        for (index, item) in items.iter().enumerate() {
            if index % PROGRESS_INTERVAL == 0 {
                (self.progress)(&name, index, items.len());
            }
            self.row(&mut report, index as u64 + 1, || copying.root(model, item))?;
        }
        Ok(Report::from_iter([report]))
    }
}

fn items_of(json: Json) -> Result<Vec<Json>, String> {
    let is_reply = json.get("id").is_none() && (json["status"].is_number() || json.get("data").is_some());
    match json {
        Json::Array(items) => Ok(items),
        _ if is_reply && json["status"].as_i64().is_some_and(|status| status != 0) => Err(format!(
            "is the reply to a failed request: {}",
            json["data"]["message"].as_str().unwrap_or("it gives no reason")
        )),
        // An empty list is left out of a reply.
        Json::Object(mut reply) if is_reply => reply.remove("data").map_or(Ok(Vec::new()), items_of),
        Json::Object(_) => Ok(vec![json]),
        _ => Err("holds no records: it must be a reply of the REST API, a list of records, or one record".to_owned()),
    }
}

struct Copying<'a> {
    importer: &'a Importer<'a>,
    /// The records that were made only because another names them, by root model.
    placeholders: HashSet<(String, i64)>,
    notes: Vec<String>,
}

impl Copying<'_> {
    fn root(&mut self, model: &Model, item: &Json) -> Result<Imported, RowError> {
        self.notes.clear();
        let values = item.as_object().ok_or_else(|| RowError::Skipped(format!("`{item}` is not a record")))?;
        let is_new = match id_of(values) {
            Some(id) => {
                !self.importer.records().exists(model, id)? || self.placeholders.remove(&(model.root.clone(), id))
            }
            None => true,
        };
        self.copy(model, values)?;
        self.notes.sort();
        self.notes.dedup();
        Ok(Imported { is_new, notes: std::mem::take(&mut self.notes), nested: Vec::new() })
    }

    fn copy(&mut self, model: &Model, values: &Record) -> Result<i64, RowError> {
        let mut record = Record::new();
        // The others are the reply's own additions: `$version`, `status$value`, `customer.name`.
        for (name, value) in values.iter().filter(|(name, _)| !name.contains(['$', '.']) && !name.starts_with('_')) {
            match model.field(name) {
                None => self.notes.push(format!("{} has no field `{name}`, so it was left out", model.name)),
                Some(field) if field.password || name == "version" => {}
                Some(field) => drop(record.insert(name.clone(), self.value(field, value)?)),
            }
        }
        let records = self.importer.records();
        let saved = records.copy_in(model, &records.prepare(model, &record)?)?;
        self.importer.compute_fields(&saved)?;
        Ok(saved.id)
    }

    fn value(&mut self, field: &Field, value: &Json) -> Result<Json, RowError> {
        let Some(target) = self.importer.application().target(field).filter(|_| field.kind.is_relation()) else {
            return Ok(value.clone());
        };
        match value {
            Json::Array(items) => items.iter().map(|item| self.related(target, item)).collect(),
            _ => self.related(target, value),
        }
    }

    /// A record that is only named is made with its name, so that it shows, until its own file is imported.
    fn related(&mut self, model: &Model, item: &Json) -> Result<Json, RowError> {
        let Some(values) = item.as_object() else { return Ok(item.clone()) };
        let names_it = |name: &str| {
            name.contains('$') || ["id", "code"].contains(&name) || model.name_field.as_deref() == Some(name)
        };
        if let Some(id) = id_of(values).filter(|_| values.keys().all(|name| names_it(name))) {
            if self.importer.records().exists(model, id)? {
                return Ok(id.into());
            }
            self.placeholders.insert((model.root.clone(), id));
            self.notes.push(format!(
                "refers to a {} that the store lacked, which was made with only its id and name",
                model.name
            ));
        }
        Ok(self.copy(model, values)?.into())
    }
}

fn id_of(values: &Record) -> Option<i64> {
    values.get("id")?.as_i64()
}
