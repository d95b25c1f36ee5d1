//! Comparing `expect` with what happened. Models give fields their types, and tell a misspelt key from an absent one.

mod footprint;
mod scalars;
mod stored;

use std::borrow::Cow;
use std::rc::Rc;

use greenroom_actions::ActionError;
use greenroom_application::{Field, FieldKind, Model};
use greenroom_source::yaml::{Entry, Kind, Node};
use greenroom_source::{Location, Span, did_you_mean};
use greenroom_store::Record;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::footprint::{Footprint, NEW_ID};
use super::stage::Stage;

pub(super) use self::scalars::fits;

const HIDDEN: &str = "$hidden";
/// The keys of a run's result that hold fields of its record.
const RECORD_KEYS: [&str; 4] = ["changes", "previous", "unsaved", "cleared"];
/// The keys whose content no definition describes.
const FREE_KEYS: [&str; 7] = ["args", "arguments", "inputs", "output", "context", "trace", "form"];

#[derive(Clone, Serialize, TS)]
#[ts(rename = "TestDifference")]
pub struct Difference {
    /// From `expect`, as `changes.totalAmount` or `records.Order[0].status`.
    pub path: String,
    pub expected: Value,
    pub actual: Value,
    /// What is wrong, where the two values do not show it.
    pub reason: Option<String>,
    pub location: Location,
}

/// What is known of the value in one place.
#[derive(Clone, Copy)]
enum Shape<'a> {
    /// A map here has all its keys, null or not.
    Closed,
    Free,
    Record(&'a Model),
    /// A record whose missing fields can be read from the store.
    Stored(&'a Model),
    /// Messages by field.
    FieldErrors(&'a Model),
    /// The JSON field that holds a model's custom fields.
    Custom(&'a Model, &'a str),
    Scalar(&'a Field),
}

pub(super) struct Matcher<'a> {
    stage: &'a Stage<'a>,
    footprint: Rc<Footprint>,
    found: Vec<Difference>,
}

impl<'a> Matcher<'a> {
    /// `model` is that of a run's record.
    pub(super) fn differences(
        stage: &'a Stage<'a>,
        model: Option<&'a Model>,
        run: Option<i64>,
        expect: &Node,
        actual: &Value,
    ) -> Result<Vec<Difference>, ActionError> {
        let of_run = |run| Footprint::of_run(&stage.snapshot.application, stage.store, stage.records(), run);
        Self::against(stage, model, run.map(of_run).transpose()?.unwrap_or_default(), expect, actual)
    }

    pub(super) fn against(
        stage: &'a Stage<'a>,
        model: Option<&'a Model>,
        footprint: Footprint,
        expect: &Node,
        actual: &Value,
    ) -> Result<Vec<Difference>, ActionError> {
        let footprint = Rc::new(footprint);
        let mut matcher = Self { stage, footprint: footprint.clone(), found: Vec::new() };
        for entry in expect.as_map().unwrap_or_default() {
            let key = entry.key.as_str();
            let shape = match model {
                Some(model) if RECORD_KEYS.contains(&key) => Shape::Record(model),
                Some(model) if key == "field_errors" => Shape::FieldErrors(model),
                None if RECORD_KEYS.contains(&key) || key == "field_errors" => Shape::Free,
                _ => plain_shape(key),
            };
            match (key, actual.get(key)) {
                ("records", _) => matcher.records(&entry.value)?,
                ("counts", _) => matcher.counts(&entry.value)?,
                ("written", _) => matcher.written(&entry.value, &footprint),
                ("touched", _) => matcher.touched(&entry.value, &footprint),
                (_, Some(value)) => matcher.compare(key, &entry.value, value, shape),
                (_, None) => {
                    let keys = actual.as_object().into_iter().flat_map(Record::keys).map(String::as_str);
                    matcher.unknown(
                        key,
                        entry,
                        "the result has no key",
                        keys.chain(["records", "counts", "written", "touched"]),
                    );
                }
            }
        }
        Ok(matcher.found)
    }

    fn compare(&mut self, path: &str, expected: &Node, actual: &Value, shape: Shape<'a>) {
        match (&expected.kind, actual, shape) {
            (Kind::List(items), Value::Array(values), _) if items.len() == values.len() => {
                for (index, (item, value)) in items.iter().zip(values).enumerate() {
                    self.compare(&format!("{path}[{index}]"), item, value, shape);
                }
            }
            (Kind::List(items), Value::Array(values), _) => {
                let reason = format!("its length is {}, not {}", values.len(), items.len());
                self.differ(path, expected, &expected.span, actual, Some(reason));
            }
            (Kind::Map(entries), Value::Object(map), _) => {
                entries.iter().for_each(|entry| self.entry(&format!("{path}.{}", entry.key.value), entry, map, shape));
            }
            (Kind::Map(_), Value::Null | Value::String(_), Shape::Custom(..)) => {
                self.compare(path, expected, &custom_values(actual).into(), shape);
            }
            (Kind::Number(_), Value::Object(_), Shape::Stored(_) | Shape::Record(_)) => {
                self.compare(path, expected, &actual["id"], Shape::Free);
            }
            _ if self.is_same(expected, actual, shape) => {}
            _ => self.differ(path, expected, &expected.span, actual, None),
        }
    }

    fn is_same(&self, expected: &Node, actual: &Value, shape: Shape) -> bool {
        if matches!(shape, Shape::Custom(..)) && actual.is_null() && expected.as_text() == Some("{}") {
            return true;
        }
        let Shape::Scalar(field) = shape else { return scalars::matches(expected, actual, false) };
        // One instant has many spellings.
        let is_same_time = || {
            matches!(field.kind, FieldKind::Time | FieldKind::DateTime)
                && self.stage.records().coerce(field, &expected.to_json()).is_ok_and(|time| time == *actual)
        };
        let is_same_value = || match (field.kind, expected.as_text()) {
            // Java writes a zero with many places as `0E-10`.
            (FieldKind::Decimal, Some(text)) => actual.as_str().is_some_and(|it| scalars::is_same_number(text, it)),
            _ => false,
        };
        scalars::matches(expected, actual, field.kind == FieldKind::String) || is_same_time() || is_same_value()
    }

    fn entry(&mut self, path: &str, entry: &Entry, map: &Record, shape: Shape<'a>) {
        let (key, expected) = (entry.key.as_str(), &entry.value);
        let listed = map.get(key);
        let (model, name) = match shape {
            Shape::Record(model) | Shape::Stored(model) | Shape::FieldErrors(model) => (model, Cow::from(key)),
            Shape::Custom(model, holder) => (model, format!("{holder}.{key}").into()),
            Shape::Closed if listed.is_none() && key != HIDDEN => {
                return self.unknown(path, entry, "the result has no key", map.keys());
            }
            Shape::Closed => return self.compare(path, expected, listed.unwrap_or(&Value::Null), plain_shape(key)),
            Shape::Free | Shape::Scalar(_) => {
                return self.compare(path, expected, listed.unwrap_or(&Value::Null), Shape::Free);
            }
        };
        if name == "id" && expected.as_text() == Some(NEW_ID) {
            let (application, id) = (&self.stage.snapshot.application, listed.unwrap_or(&Value::Null));
            if !id.as_i64().is_some_and(|id| self.footprint.has_created(application, model, id)) {
                let reason = format!("the run did not create this {}", model.name);
                self.differ(path, expected, &expected.span, id, Some(reason));
            }
            return;
        }
        match (self.field(model, &name), shape) {
            (None, _) if listed.is_none() && key != HIDDEN => {
                let names = model.fields().chain(model.custom_fields()).map(|field| &field.name);
                self.unknown(path, entry, &format!("{} has no field", model.name), names);
            }
            (None, _) | (_, Shape::FieldErrors(_)) => {
                self.compare(path, expected, listed.unwrap_or(&Value::Null), Shape::Free);
            }
            (Some(field), _) => {
                let is_stored = matches!(shape, Shape::Stored(_));
                let value = value_in(map, key, field)
                    .or_else(|| value_in(&is_stored.then(|| self.whole(model, map, key))??, key, field));
                self.compare(path, expected, &value.unwrap_or_default(), self.shape_of(model, field, is_stored));
            }
        }
    }

    /// By its name, or by a path such as `site.street` or `items[#12].price`.
    fn field(&self, model: &'a Model, path: &str) -> Option<&'a Field> {
        if let Some(field) = self.stage.snapshot.application.field_at(model, path) {
            return Some(field);
        }
        let (collection, rest) = path.split_once('[')?;
        let line = self.stage.snapshot.application.target(model.field(collection)?)?;
        self.field(line, rest.split_once("].")?.1)
    }

    fn shape_of(&self, model: &'a Model, field: &'a Field, is_stored: bool) -> Shape<'a> {
        match self.stage.snapshot.application.target(field).filter(|_| field.kind.is_relation()) {
            Some(target) if field.kind == FieldKind::OneToMany && !is_stored => Shape::Record(target),
            Some(target) => Shape::Stored(target),
            None if field.json => Shape::Custom(model, &field.name),
            None => Shape::Scalar(field),
        }
    }

    /// The stored record behind a part of it, unless the field that is wanted was hidden from the user.
    fn whole(&self, model: &Model, part: &Record, wanted: &str) -> Option<Record> {
        let hidden = part.get(HIDDEN).and_then(Value::as_array);
        let id = part.get("id")?.as_i64().filter(|_| hidden.is_none_or(|hidden| !hidden.contains(&wanted.into())))?;
        self.stage.unrestricted(|request| Ok(request.read(&model.full_name, id)?)).ok()
    }

    fn unknown<S: AsRef<str>>(&mut self, path: &str, entry: &Entry, lack: &str, known: impl IntoIterator<Item = S>) {
        let hint = did_you_mean(&entry.key, known).map(|closest| format!("; did you mean `{}`?", closest.as_ref()));
        let reason = format!("{lack} `{}`{}", entry.key.value, hint.unwrap_or_default());
        self.differ(path, &entry.value, &entry.key.span, &Value::Null, Some(reason));
    }

    fn differ(&mut self, path: &str, expected: &Node, span: &Span, actual: &Value, reason: Option<String>) {
        let (path, expected, actual) = (path.to_owned(), expected.to_json(), actual.clone());
        self.found.push(Difference { path, expected, actual, reason, location: span.location() });
    }
}

fn plain_shape<'a>(key: &str) -> Shape<'a> {
    if FREE_KEYS.contains(&key) { Shape::Free } else { Shape::Closed }
}

fn value_in(record: &Record, key: &str, field: &Field) -> Option<Value> {
    let bare = field.name.rsplit('.').next()?;
    record.get(key).cloned().or_else(|| custom_values(record.get(field.stored_in.as_deref()?)?).swap_remove(bare))
}

/// A form holds them as a map, and the store as its text, or as null where there is none.
pub(super) fn custom_values(holder: &Value) -> Record {
    holder.as_object().cloned().or_else(|| serde_json::from_str(holder.as_str()?).ok()).unwrap_or_default()
}
