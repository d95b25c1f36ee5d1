//! The records that a verification looks at, read from either back end and flattened into cells that can be compared.

use std::collections::HashSet;
use std::sync::Arc;

use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_backend::{Backend, Failure, Record, is_mere_reference, own_fields, stored_id};
use greenroom_script::Decimal;
use indexmap::{IndexMap, IndexSet};
use jiff::civil::DateTime;
use jiff::{Timestamp, ZonedDateTime};
use serde_json::Value as Json;

/// The path of the cell that stands for a whole record.
const WHOLE: &str = "(the record)";
/// A time this close to a side's clock was read from it.
const CLOCK_SECONDS: i64 = 600;

/// A model's full name, and an id.
pub(super) type RecordId = (String, i64);

#[derive(Clone)]
pub(super) struct Cell {
    /// Equal for equal values, and empty for none.
    pub key: String,
    pub shown: String,
    pub kind: CellKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellKind {
    Value,
    /// A record or a line is there.
    Presence,
    /// Drawn from a sequence.
    Number,
    /// About the present.
    Clock,
}

pub(super) struct Page {
    pub model: Arc<Model>,
    pub is_own: bool,
    pub record: Record,
    pub cells: IndexMap<String, Cell>,
}

/// What to read on one side.
pub(super) struct Subjects<'a> {
    pub model: &'a Arc<Model>,
    /// The procedure's record, which is read with its lines.
    pub id: Option<i64>,
    pub is_new: bool,
    /// Records that were there before the run.
    pub others: &'a IndexSet<RecordId>,
    /// The ids that the run made, by model. Owners come before their lines.
    pub created: &'a [(Arc<Model>, Vec<i64>)],
}

#[derive(Default)]
pub(super) struct Sheet {
    /// By a title that both sides give the same record, such as "Order #2" or "New Invoice".
    pub pages: IndexMap<String, Page>,
    /// The older records that the pages refer to.
    pub references: IndexSet<RecordId>,
    /// By root model.
    seen: HashSet<RecordId>,
}

impl Sheet {
    /// After the run, `earlier` is what the same side held before it.
    pub fn read(
        backend: &dyn Backend,
        subjects: &Subjects,
        earlier: Option<&Sheet>,
        clock: &ZonedDateTime,
    ) -> Result<Self, Failure> {
        let created = subjects.created.iter().flat_map(|(model, ids)| ids.iter().map(|id| (model.root.clone(), *id)));
        let application = backend.environment().application;
        let mut walk = Walk { application, clock, earlier, created: created.collect(), sheet: Self::default() };
        let with_lines = |model: &Model, id: i64| match backend.fetch(model, id) {
            Ok(mut record) => {
                backend.reader().hide(model, &mut record);
                Ok(Some(record))
            }
            Err(Failure::NotFound { .. } | Failure::Denied(_)) => Ok(None),
            Err(failure) => Err(failure),
        };
        if let Some(id) = subjects.id {
            let name = &subjects.model.name;
            let title = if subjects.is_new { format!("New {name}") } else { format!("{name} #{id}") };
            walk.page(title, subjects.model, true, with_lines(subjects.model, id)?);
        }
        for (model, ids) in subjects.created {
            for id in ids {
                if !walk.sheet.holds(model, *id) {
                    let title = walk.title_of_new(model);
                    walk.page(title, model, false, with_lines(model, *id)?);
                }
            }
        }
        for (model, id) in subjects.others.iter().filter_map(|(name, id)| Some((application.model(name)?, *id))) {
            walk.page(format!("{} #{id}", model.name), model, false, backend.fetch_readable(model, id));
        }
        Ok(walk.sheet)
    }

    /// As a page, or as one of a page's lines.
    pub fn holds(&self, model: &Model, id: i64) -> bool {
        self.seen.contains(&(model.root.clone(), id))
    }
}

struct Walk<'a> {
    application: &'a Application,
    clock: &'a ZonedDateTime,
    earlier: Option<&'a Sheet>,
    /// By root model.
    created: HashSet<RecordId>,
    sheet: Sheet,
}

impl Walk<'_> {
    fn title_of_new(&self, model: &Model) -> String {
        let first = format!("New {}", model.name);
        let mut titles = [first.clone()].into_iter().chain((2..).map(|number| format!("{first} {number}")));
        titles.find(|title| !self.sheet.pages.contains_key(title)).unwrap_or_default()
    }

    fn page(&mut self, title: String, model: &Arc<Model>, is_own: bool, record: Option<Record>) {
        let Some(record) = record else { return };
        let mut cells = IndexMap::from([(WHOLE.to_owned(), presence())]);
        self.record(model, &record, "", None, &mut cells);
        self.sheet.pages.insert(title, Page { model: Arc::clone(model), is_own, record, cells });
    }

    /// `owner` is a line's reference to the record that holds it.
    fn record(
        &mut self,
        model: &Model,
        record: &Record,
        prefix: &str,
        owner: Option<&str>,
        cells: &mut IndexMap<String, Cell>,
    ) {
        self.sheet.seen.extend(stored_id(record).map(|id| (model.root.clone(), id)));
        let is_compared =
            |field: &&Field| !field.password && field.kind != FieldKind::Binary && Some(field.name.as_str()) != owner;
        for field in own_fields(model).filter(is_compared) {
            let (Some(value), path) = (record.get(&field.name), format!("{prefix}{}", field.name)) else { continue };
            if field.kind == FieldKind::OneToMany {
                self.lines(field, value, &path, cells);
            } else if field.json {
                for (name, value) in custom_values(value) {
                    let cell = model.custom_field(&name).map_or_else(|| plain(&value), |it| self.cell(it, &value));
                    cells.insert(format!("{path}.{name}"), cell);
                }
            } else {
                cells.insert(path, self.cell(field, value));
            }
        }
    }

    /// The two sides give a new line different ids, so it goes by its place among the new ones.
    fn lines(&mut self, field: &Field, value: &Json, path: &str, cells: &mut IndexMap<String, Cell>) {
        let Some(model) = self.application.target(field) else { return };
        let mut lines: Vec<(i64, &Record)> = records(value).filter_map(|line| Some((stored_id(line)?, line))).collect();
        lines.sort_by_key(|(id, _)| *id);
        let mut added = 0;
        for (id, line) in lines {
            let path = if self.earlier.is_none_or(|earlier| earlier.holds(model, id)) {
                format!("{path}[#{id}]")
            } else {
                added += 1;
                format!("{path}[new {added}]")
            };
            cells.insert(path.clone(), presence());
            if !is_mere_reference(line) {
                self.record(model, line, &format!("{path}."), field.mapped_by.as_deref(), cells);
            }
        }
    }

    fn cell(&mut self, field: &Field, value: &Json) -> Cell {
        if let Some(target) = self.application.target(field).filter(|_| field.kind.is_relation()) {
            let mut members: Vec<_> = records(value).filter_map(|member| self.reference(target, member)).collect();
            members.sort();
            let (keys, names): (Vec<_>, Vec<_>) = members.into_iter().unzip();
            return Cell { key: keys.join(", "), shown: names.join(", "), kind: CellKind::Value };
        }
        let mut cell = plain(value);
        match field.kind {
            FieldKind::Decimal | FieldKind::Integer | FieldKind::Long => {
                if let Ok(number) = cell.key.parse::<Decimal>() {
                    // An entity's getter gives zero for null.
                    let is_none = number.is_zero() && !field.nullable;
                    cell.key = if is_none { String::new() } else { number.strip_trailing_zeros().to_plain_string() };
                }
            }
            FieldKind::Boolean if *value == false && !field.nullable => cell.key.clear(),
            FieldKind::DateTime if self.is_about_now(&cell.key) => cell.kind = CellKind::Clock,
            FieldKind::Uuid if !cell.key.is_empty() => cell.kind = CellKind::Number,
            _ if field.sequence.is_some() && !cell.key.is_empty() => cell.kind = CellKind::Number,
            _ => {}
        }
        cell
    }

    /// Its key, and how it is shown.
    fn reference(&mut self, model: &Model, record: &Record) -> Option<(String, String)> {
        let id = stored_id(record)?;
        let names = model.name_field.as_deref().into_iter().chain(["name", "code"]);
        let name = names.filter_map(|name| record.get(name)?.as_str()).find(|name| !name.is_empty());
        if self.created.contains(&(model.root.clone(), id)) {
            return Some(("new".to_owned(), format!("{} (new)", name.unwrap_or(&model.name))));
        }
        self.sheet.references.insert((model.full_name.clone(), id));
        Some((id.to_string(), format!("{} (#{id})", name.unwrap_or(&model.name))))
    }

    fn is_about_now(&self, text: &str) -> bool {
        let local = || self.clock.time_zone().to_timestamp(text.parse::<DateTime>().ok()?).ok();
        let instant = text.parse::<Timestamp>().ok().or_else(local);
        instant.is_some_and(|instant| (instant.as_second() - self.clock.timestamp().as_second()).abs() < CLOCK_SECONDS)
    }
}

fn presence() -> Cell {
    Cell { key: "present".to_owned(), shown: "present".to_owned(), kind: CellKind::Presence }
}

pub(super) fn plain(value: &Json) -> Cell {
    let shown = match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    };
    Cell { key: shown.clone(), shown, kind: CellKind::Value }
}

/// Those of a collection, or the one of a reference.
fn records(value: &Json) -> impl Iterator<Item = &Record> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Json::as_object)
}

fn custom_values(value: &Json) -> Record {
    match value {
        Json::Object(values) => values.clone(),
        Json::String(text) => serde_json::from_str(text).unwrap_or_default(),
        _ => Record::new(),
    }
}
