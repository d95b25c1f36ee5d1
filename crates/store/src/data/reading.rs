use std::sync::Arc;

use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_source::yaml::{Entry, Kind, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Span};
use jiff::tz::TimeZone;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{Dataset, USER};
use crate::Record;
use crate::coercion::{Coercion, text_of};
use crate::records::{is_stored, mapped_by, needs_value};

impl Dataset {
    /// A workspace's starting records. A record or a value that is wrong is left out, and the rest loads.
    pub fn read(files: &[Arc<SourceFile>], application: &Application) -> (Self, Vec<Diagnostic>) {
        let mut reading = Reading::new(application, true);
        for file in files {
            match super::parsing::parse(file) {
                Ok(node) => reading.models(&node),
                Err(diagnostic) => reading.reader.report(diagnostic),
            }
        }
        reading.report_dangling();
        (reading.dataset, reading.reader.finish())
    }

    /// Records to lay over others, which may therefore be partial and refer to records that are not here.
    pub fn from_node(node: &Node, application: &Application) -> (Self, Vec<Diagnostic>) {
        let mut reading = Reading::new(application, false);
        reading.models(node);
        (reading.dataset, reading.reader.finish())
    }
}

struct Reading<'a> {
    application: &'a Application,
    /// Whether these are all the records that there will be.
    is_whole: bool,
    reader: Reader,
    dataset: Dataset,
    /// Where each id and unique value was first written, by root model, field and value.
    taken: FxHashMap<(&'a str, &'a str, String), Span>,

    references: Vec<(&'a Model, i64, Span)>,
}

impl<'a> Reading<'a> {
    fn new(application: &'a Application, is_whole: bool) -> Self {
        Self {
            application,
            is_whole,
            reader: Reader::new(),
            dataset: Dataset::default(),
            taken: FxHashMap::default(),

            references: Vec::new(),
        }
    }

    fn models(&mut self, node: &Node) {
        for Entry { key, value } in self.reader.map(node, "a set of records").unwrap_or_default() {
            let model = match self.application.find_model(key) {
                Ok(model) if model.persistable => model,
                Ok(model) => {
                    let message = format!("{} is not persistable, so it has no records", model.name);
                    self.reader.report(Diagnostic::error("unknown_model", key.span.clone(), message));
                    continue;
                }
                Err(unknown) => {
                    let mut diagnostic = Diagnostic::error("unknown_model", key.span.clone(), unknown.message);
                    diagnostic.help = unknown.help;
                    self.reader.report(diagnostic.suggest(key, self.application.models().map(|model| &model.name)));
                    continue;
                }
            };
            for item in self.reader.list(value, &format!("`{}`", key.value)).unwrap_or_default() {
                let record = self.record(model, item, None);
                self.dataset.records.extend(record.map(|record| (model.full_name.clone(), record)));
            }
        }
    }

    fn record(&mut self, model: &'a Model, node: &Node, back_reference: Option<&str>) -> Option<Record> {
        let entries = self.reader.map(node, &format!("a record of {}", model.name))?;
        let mut record = Record::new();
        if let Some(written) = node.get("id").filter(|id| !id.is_null()) {
            let id = self.id(written)?;
            self.claim(model, "id", id.to_string(), written)?;
            let highest = self.dataset.highest_ids.entry(model.root.clone()).or_default();
            *highest = id.max(*highest);
            self.dataset.ids.entry(model.root.clone()).or_default().insert(id);
            record.insert("id".to_owned(), id.into());
        } else {
            *self.dataset.unnumbered.entry(model.root.clone()).or_default() += 1;
        }
        for Entry { key, value } in entries.iter().filter(|entry| entry.key.value != "id") {
            let Some(field) = model.field(key).or_else(|| model.custom_field(key)) else {
                let unknown = Diagnostic::error(
                    "unknown_field",
                    key.span.clone(),
                    format!("{} has no field `{}`", model.name, key.value),
                );
                self.reader.report(unknown.suggest(key, model.fields().map(|field| &field.name)));
                continue;
            };
            record.extend(self.value(model, field, value).map(|value| (key.value.clone(), value)));
        }
        if self.is_whole {
            self.report_missing(model, node, back_reference);
        }
        Some(record)
    }

    fn id(&mut self, node: &Node) -> Option<i64> {
        let id = self.reader.integer(node, "an id")?;
        if id > 0 { Some(id) } else { self.reader.wrong_shape(node, "an id", "above zero", "number records from 1") }
    }

    fn value(&mut self, model: &'a Model, field: &'a Field, node: &Node) -> Option<Json> {
        if field.kind.is_relation() && field.stored_in.is_none() && !node.is_null() {
            if field.kind.is_reference() {
                return self.related(field, node);
            }
            let items = self.reader.list(node, &format!("`{}`", field.name))?;
            return Some(items.iter().filter_map(|item| self.related(field, item)).collect());
        }
        let value = match &node.kind {
            // Its digits as written: a code may begin with zeros, and a decimal keeps its scale.
            Kind::Number(digits) if matches!(field.kind, FieldKind::String | FieldKind::Decimal) => {
                digits.as_str().into()
            }
            _ => node.to_json(),
        };
        let coercion = Coercion { application: self.application, zone: &TimeZone::UTC };
        if let Err(complaint) = coercion.coerce_strictly(field, &value) {
            self.reader.report(Diagnostic::error(
                "wrong_type",
                node.span.clone(),
                format!("`{}` {complaint}", field.name),
            ));
            return None;
        }
        if field.unique && !value.is_null() {
            self.claim(model, &field.name, text_of(&value), node)?;
        }
        Some(value)
    }

    fn related(&mut self, field: &Field, node: &Node) -> Option<Json> {
        let target = field.target.as_deref().and_then(|name| self.application.model(name));
        let written_id = match (node.as_map(), target) {
            (None, _) => node,
            (Some([only]), _) if only.key.value == "id" => &only.value,
            (Some(_), Some(target)) => match node.get("id").filter(|_| field.kind != FieldKind::OneToMany) {
                Some(id) => id,
                None => return self.record(target, node, mapped_by(field)).map(Json::Object),
            },
            (Some(_), None) => node.get("id").unwrap_or(node),
        };
        if !matches!(written_id.kind, Kind::Number(_)) {
            let help = "give that record an `id`, and write the id here";
            return self.reader.wrong_shape(written_id, &format!("`{}`", field.name), "an id", help);
        }
        let id = self.id(written_id)?;
        self.references.extend(target.map(|target| (&**target, id, written_id.span.clone())));
        Some(id.into())
    }

    fn claim(&mut self, model: &'a Model, field: &'a str, value: String, node: &Node) -> Option<()> {
        let key = (model.root.as_str(), field, value);
        let Some(first) = self.taken.get(&key) else {
            self.taken.insert(key, node.span.clone());
            return Some(());
        };
        let message = format!("two records of {} have the {field} `{}`", model.name, key.2);
        let duplicate = Diagnostic::error("duplicate_record", node.span.clone(), message);
        self.reader.report(duplicate.help(format!("`{field}` must be unique; the first is at {first}")));
        None
    }

    fn report_missing(&mut self, model: &Model, node: &Node, back_reference: Option<&str>) {
        let is_filled = |field: &Field| {
            field.default.is_some() || field.sequence.is_some() || Some(field.name.as_str()) == back_reference
        };
        let missing: Vec<String> = model
            .fields()
            .filter(|field| needs_value(field) && is_stored(field) && !is_filled(field))
            .filter(|field| node.get(&field.name).is_none_or(Node::is_null))
            .map(|field| format!("`{}`", field.name))
            .collect();
        if !missing.is_empty() {
            let place = node.as_map().and_then(<[Entry]>::first).map_or(&node.span, |entry| &entry.key.span);
            let message = format!("this {} lacks the required {}", model.name, missing.join(", "));
            let help = "it is loaded all the same, though a server could not hold it";
            self.reader.report(Diagnostic::warning("missing_required", place.clone(), message).help(help));
        }
    }

    fn report_dangling(&mut self) {
        for (model, id, span) in &self.references {
            // Users come from users.yaml too.
            if model.root != USER && !self.dataset.may_have(model, *id) {
                let dangling =
                    Diagnostic::warning("unknown_record", span.clone(), format!("no {} has the id {id}", model.name));
                self.reader.report(dangling.help(format!("add it under `{}:`, or refer to another", model.name)));
            }
        }
    }
}
