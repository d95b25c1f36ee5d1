//! The records behind a script's objects. What it sets is kept here until it saves.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_runtime::{Ledger, Request};
use greenroom_source::did_you_mean;
use greenroom_store::{NetChange, Record, Records};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Outcome;
use crate::Json;
use crate::running::Halt;

const MAX_REQUESTS: usize = 100_000;
const MAX_LOG_LINES: usize = 50;
const MAX_LOG_WIDTH: usize = 200;
const MODEL_KEY: &str = "$model";

/// How a script, and a run's `vars`, hold a record. One that is not saved yet has a negative id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reference {
    #[serde(rename = "$model")]
    pub(crate) model: String,
    pub(crate) id: i64,
    pub(crate) view: View,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum View {
    Live,
    ReadOnly,
    /// As it was on either side of the save that started the run.
    Before,
    After,
}

/// A model, an id and a field.
pub(crate) type Read = (String, i64, String);

/// What a run's scripts have done, besides their outcomes.
#[derive(Default)]
pub(crate) struct Effects {
    pub(crate) log: Vec<String>,
    /// What a message or a line of the log could quote.
    pub(crate) reads: BTreeSet<Read>,
    pub(crate) ledger: Ledger,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Ask {
    Get { record: Reference, field: String },
    Set { record: Reference, field: String, value: Json },
    Create { model: String },
    Save { records: Vec<Reference> },
    Log { line: String },
    Fail { message: String },
    Unsupported { what: String },
}

pub(crate) struct Host<'a> {
    request: &'a Request<'a>,
    change: Option<&'a NetChange>,
    effects: &'a RefCell<Effects>,
    writes: bool,
    /// By model and id.
    unsaved: RefCell<IndexMap<(String, i64), Record>>,
    /// The id that each new record got.
    created: RefCell<HashMap<i64, i64>>,
    requests: Cell<usize>,
    halt: RefCell<Option<Halt>>,
}

impl Reference {
    pub(crate) fn live(model: &str, id: i64) -> Self {
        Self { model: model.to_owned(), id, view: View::Live }
    }

    pub(crate) fn seen(&self, view: View) -> Self {
        Self { view, ..self.clone() }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.id == other.id && self.model == other.model
    }
}

impl<'a> Host<'a> {
    pub(crate) fn new(
        request: &'a Request<'a>,
        change: Option<&'a NetChange>,
        effects: &'a RefCell<Effects>,
        writes: bool,
    ) -> Self {
        let (unsaved, created, requests, halt) = Default::default();
        Self { request, change, effects, writes, unsaved, created, requests, halt }
    }

    pub(super) fn application(&self) -> &'a Application {
        self.request.setting().application
    }

    pub(super) fn now(&self) -> Timestamp {
        self.request.setting().now.timestamp()
    }

    pub(super) fn take_halt(&self) -> Option<Halt> {
        self.halt.take()
    }

    /// From JSON to JSON. After a halt, every request fails.
    pub(super) fn serve(&self, request: &str) -> String {
        if self.halt.borrow().is_none() {
            let misused = |_| Halt::stopped("`save` takes records, or nothing");
            match serde_json::from_str(request).map_err(misused).and_then(|ask| self.answer(ask)) {
                Ok(value) => return json!({ "value": value }).to_string(),
                Err(halt) => drop(self.halt.replace(Some(halt))),
            }
        }
        json!({ "error": "the workflow has stopped" }).to_string()
    }

    pub(super) fn finish(&self, mut outcome: Outcome) -> Result<Outcome, Halt> {
        if let Some(((model, _), values)) = self.unsaved.borrow().iter().find(|((_, id), _)| *id > 0) {
            let (model, fields) = (&self.model(model)?.name, values.keys().cloned().collect::<Vec<_>>().join("`, `"));
            return Err(Halt::stopped(format!(
                "the script sets `{fields}` of {model} and does not call `save()`, and whether a server would keep \
                 that is not known"
            )));
        }
        outcome.vars.values_mut().try_for_each(|value| self.make_lasting(value))?;
        Ok(outcome)
    }

    /// In `vars`, a record is read again each time.
    fn make_lasting(&self, value: &mut Json) -> Result<(), Halt> {
        if let Some(record) = reference(value) {
            let id = self.id_of(&record);
            if id < 0 {
                return Err(Halt::failed("`vars` cannot keep a record that is not saved"));
            }
            *value = json!(Reference::live(&record.model, id));
            return Ok(());
        }
        match value {
            Json::Array(items) => items.iter_mut().try_for_each(|item| self.make_lasting(item)),
            Json::Object(entries) => entries.values_mut().try_for_each(|item| self.make_lasting(item)),
            _ => Ok(()),
        }
    }

    fn answer(&self, ask: Ask) -> Result<Json, Halt> {
        self.requests.set(self.requests.get() + 1);
        if self.requests.get() > MAX_REQUESTS {
            return Err(Halt::stopped(format!("the script reads or writes records more than {MAX_REQUESTS} times")));
        }
        match ask {
            Ask::Get { record, field } => return self.get(&record, &field),
            Ask::Set { record, field, value } => self.set(&record, &field, value)?,
            Ask::Create { model } => {
                let record = Reference::live(&self.model(&model)?.full_name, -(self.requests.get() as i64));
                self.unsaved.borrow_mut().insert((record.model.clone(), record.id), Record::new());
                return Ok(json!(record));
            }
            Ask::Save { records } if records.is_empty() => {
                let changed: Vec<_> =
                    self.unsaved.borrow().keys().map(|(model, id)| Reference::live(model, *id)).collect();
                changed.iter().try_for_each(|record| self.save(record).map(drop))?;
            }
            Ask::Save { records } => records.iter().try_for_each(|record| self.save(record).map(drop))?,
            Ask::Log { line } => {
                let log = &mut self.effects.borrow_mut().log;
                log.extend((log.len() < MAX_LOG_LINES).then(|| line.chars().take(MAX_LOG_WIDTH).collect::<String>()));
            }
            Ask::Fail { message } if message.is_empty() => return Err(Halt::failed("the script called `fail()`")),
            Ask::Fail { message } => return Err(Halt::failed(message)),
            Ask::Unsupported { what } => return Err(Halt::stopped(what)),
        }
        Ok(Json::Null)
    }

    fn get(&self, record: &Reference, name: &str) -> Result<Json, Halt> {
        let (records, id) = (self.records(), self.id_of(record));
        let model = self.class_of(record)?;
        if name == "id" {
            return Ok(Some(id).filter(|id| *id > 0).into());
        }
        let field = self.field(model, name)?;
        self.effects.borrow_mut().reads.insert((model.full_name.clone(), id, field.name.clone()));
        let key = field.stored_in.as_deref().unwrap_or(name);
        let stored = match record.view {
            View::Before | View::After if field.kind.is_relation() => {
                return Err(Halt::stopped(format!(
                    "`{name}` is a relation, and a trigger's records hold only plain values"
                )));
            }
            View::Before | View::After => {
                let side = self.change.map(|it| if record.view == View::Before { &it.before } else { &it.after });
                side.and_then(|values| values.as_ref()?.get(key)).cloned().unwrap_or_default()
            }
            View::Live | View::ReadOnly => {
                let unsaved =
                    self.unsaved.borrow().get(&(record.model.clone(), id)).and_then(|it| it.get(name).cloned());
                match unsaved {
                    Some(value) => return self.to_script(record, field, value),
                    None if id < 0 => return self.to_script(record, field, records.default_of(field)),
                    None if field.kind.is_collection() => records.members(model, id, field)?.into(),
                    None => {
                        let in_row = records.row(model, id)?.and_then(|mut row| row.remove(key));
                        in_row.map_or_else(|| self.computed(model, id, key), Ok)?
                    }
                }
            }
        };
        let value = if field.stored_in.is_some() { custom_value(&stored, field) } else { stored };
        self.to_script(record, field, records.coerce(field, &value).map_err(Halt::stopped)?)
    }

    fn computed(&self, model: &Model, id: i64, name: &str) -> Result<Json, Halt> {
        let value = self.request.read(&model.full_name, id)?.remove(name);
        value.ok_or_else(|| Halt::stopped(format!("`{name}` of {} is not stored, and cannot be computed", model.name)))
    }

    fn to_script(&self, owner: &Reference, field: &Field, value: Json) -> Result<Json, Halt> {
        let related = |item: &Json| {
            let (target, id) = (self.application().target(field)?, item.get("id").unwrap_or(item).as_i64()?);
            Some(reference(item).unwrap_or_else(|| Reference::live(&target.full_name, id).seen(owner.view)))
        };
        Ok(match &value {
            _ if field.kind.is_collection() => {
                json!(value.as_array().into_iter().flatten().filter_map(related).collect::<Vec<_>>())
            }
            _ if field.kind.is_reference() => json!(related(&value)),
            Json::String(digits) if field.kind == FieldKind::Decimal => {
                if digits.replace(['-', '.'], "").trim_matches('0').len() > f64::DIGITS as usize {
                    return Err(Halt::stopped(format!("`{}` has more digits than a JavaScript number", field.name)));
                }
                digits.parse::<f64>().ok().into()
            }
            _ => value,
        })
    }

    fn set(&self, record: &Reference, name: &str, value: Json) -> Result<(), Halt> {
        if !self.writes || record.view != View::Live {
            return Err(Halt::failed(format!("`{name}` cannot be set here, where the record is read-only")));
        }
        let field = self.field(self.class_of(record)?, name)?;
        if ["id", "version"].contains(&name) {
            return Err(Halt::failed(format!("`{name}` cannot be set")));
        }
        let mut records =
            value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice).iter().filter_map(reference);
        let fits = |other: &Reference| {
            let (target, other) = (self.application().target(field), self.application().model(&other.model));
            target.zip(other).is_some_and(|(target, other)| target.root == other.root)
        };
        if let Some(other) = records.find(|other| !fits(other)) {
            return Err(Halt::failed(format!("`{name}` cannot hold a {}", self.model(&other.model)?.name)));
        }
        let key = (record.model.clone(), self.id_of(record));
        self.unsaved.borrow_mut().entry(key).or_default().insert(name.to_owned(), value);
        Ok(())
    }

    /// Gives the record's id. The new records that it refers to are saved first.
    fn save(&self, record: &Reference) -> Result<i64, Halt> {
        let (model, id) = (self.class_of(record)?, self.id_of(record));
        let Some(mut values) = self.unsaved.borrow_mut().shift_remove(&(record.model.clone(), id)) else {
            return if id > 0 {
                Ok(id)
            } else {
                Err(Halt::stopped("new records refer to one another: save one first"))
            };
        };
        for value in values.values_mut() {
            let items = match value {
                Json::Array(items) => items.as_mut_slice(),
                single => std::slice::from_mut(single),
            };
            for item in items {
                if let Some(other) = reference(item) {
                    let id = self.id_of(&other);
                    *item = json!({ "id": if id > 0 { id } else { self.save(&other)? } });
                }
            }
        }
        values.extend((id > 0).then(|| ("id".to_owned(), Json::from(id))));
        let saved = self.request.save(&model.full_name, &self.records().prepare(model, &values)?);
        self.effects.borrow_mut().ledger.absorb(self.request.take_ledger());
        let saved = saved?.id;
        self.created.borrow_mut().extend((id < 0).then_some((id, saved)));
        Ok(saved)
    }

    fn id_of(&self, record: &Reference) -> i64 {
        self.created.borrow().get(&record.id).copied().unwrap_or(record.id)
    }

    /// A stored record may be of a class that extends the one by which it was reached.
    fn class_of(&self, record: &Reference) -> Result<&'a Arc<Model>, Halt> {
        let (model, id) = (self.model(&record.model)?, self.id_of(record));
        if id < 0 || matches!(record.view, View::Before | View::After) {
            return Ok(model);
        }
        let row = self.records().stored_row(model, id)?;
        self.model(row.ok_or_else(|| Halt::failed(format!("{} {id} has been deleted", model.name)))?.model())
    }

    fn model(&self, name: &str) -> Result<&'a Arc<Model>, Halt> {
        self.application().find_model(name).map_err(|unknown| Halt::stopped(unknown.to_string()))
    }

    fn field<'m>(&self, model: &'m Model, name: &str) -> Result<&'m Arc<Field>, Halt> {
        model.field(name).or_else(|| model.custom_field(name)).ok_or_else(|| {
            let closest = did_you_mean(name, model.fields().map(|field| &field.name));
            let hint = closest.map(|closest| format!(" (did you mean `{closest}`?)")).unwrap_or_default();
            Halt::stopped(format!("{} has no field `{name}`{hint}", model.name))
        })
    }

    fn records(&self) -> Records<'a> {
        let setting = self.request.setting();
        setting.store.records(setting.application, &setting.now)
    }
}

fn reference(value: &Json) -> Option<Reference> {
    value.get(MODEL_KEY).and_then(|_| Reference::deserialize(value).ok())
}

/// Out of the JSON text that holds a record's custom fields.
pub(crate) fn custom_value(holder: &Json, field: &Field) -> Json {
    let values = holder.as_str().and_then(|text| serde_json::from_str::<Record>(text).ok());
    values.and_then(|mut values| values.remove(field.name.rsplit('.').next()?)).unwrap_or_default()
}
