//! What to expect of a run: all that it did, except what a fresh store would number or stamp otherwise.

use greenroom_actions::ActionError;
use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_procedures::RunResult;
use greenroom_store::{Record, Records, RunStatus, Write, WriteKind};
use regex::{NoExpand, Regex, escape};
use serde_json::{Value, json};

use super::filled;
use super::given::{AUDIT_FIELDS, USER, drawn_sequences, model_key, push};
use crate::footprint::NEW_ID;

/// Of the other records that a run wrote.
const MAX_WRITES: usize = 100;

pub(super) struct Expectation<'a> {
    application: &'a Application,
    /// Those that the run left.
    records: Records<'a>,
    created: Vec<&'a Write>,
    /// What a number of each sequence that the run drew from looks like, and what stands for it.
    numbers: Vec<(Regex, String)>,
}

impl<'a> Expectation<'a> {
    pub(super) fn new(application: &'a Application, records: Records<'a>, run: &'a RunResult) -> Self {
        let number = |name| {
            let sequence = application.sequence(name)?;
            let (prefix, suffix) = (&sequence.prefix, &sequence.suffix);
            let pattern = format!(r"{}\d{{{},}}{}", escape(prefix), sequence.padding.max(1), escape(suffix));
            Some((Regex::new(&pattern).ok()?, format!("{prefix}*{suffix}")))
        };
        let created = run.form.writes.iter().filter(|write| write.kind == WriteKind::Created).collect();
        Self { application, records, created, numbers: drawn_sequences(application, run).filter_map(number).collect() }
    }

    pub(super) fn of_result(&self, run: &RunResult) -> Record {
        let form = &run.form;
        let model = run.model.as_deref().and_then(|model| self.application.model(model));
        let fields = |values| model.map(|model| self.fields(model, values, &form.previous, None));
        let messages = form.messages.iter().map(|it| json!({ "kind": it.kind, "text": self.text(&it.text) }));
        let answers = run.answers.iter().map(|it| json!({ "source": it.source, "accepted": it.accepted }));
        let mut expect = filled([
            ("status", json!(run.status)),
            ("effect", json!(form.effect)),
            ("message", json!(run.message.as_deref().map(|message| self.text(message)))),
            ("asked", json!((run.status == RunStatus::Refused).then_some(run.asked))),
            ("saved", json!(form.saved)),
            ("changes", json!(fields(&form.changes))),
            ("unsaved", json!(fields(&form.unsaved))),
            (
                "field_errors",
                json!(
                    form.field_errors
                        .iter()
                        .filter(|(path, _)| !path.contains('['))
                        .collect::<indexmap::IndexMap<_, _>>()
                ),
            ),
            ("answers", answers.collect()),
            ("messages", messages.collect()),
            ("views", form.views.iter().map(|view| json!({ "action": view.action })).collect()),
            ("skipped", json!(form.skipped)),
            ("workflows", run.workflows.iter().map(|it| json!({ "name": it.name, "status": it.status })).collect()),
        ]);
        expect.extend(form.writes.is_empty().then(|| ("writes".to_owned(), json!([]))));
        expect
    }

    /// The records that it wrote besides its own and that one's lines, which `changes` has.
    pub(super) fn of_writes(&self, before: Records, run: &RunResult) -> Result<Record, ActionError> {
        let (mut by_model, mut room) = (Record::new(), MAX_WRITES);
        for Write { model, id, .. } in run.form.writes.iter().filter(|write| write.model != USER) {
            let is_own = run.model.as_ref() == Some(model) && run.form.id == Some(*id);
            let Some(model) = self.application.model(model).filter(|_| !is_own && room > 0) else { continue };
            let Some(row) = self.records.row(model, *id)? else { continue };
            let document = self.records.document_of(model, *id)?;
            if run.model.as_ref() == Some(&document.model) && run.form.id == Some(document.id) {
                continue;
            }
            let earlier = before.row(model, *id)?;
            let mut entry = Record::from_iter(earlier.as_ref().map(|_| ("id".to_owned(), json!(id))));
            let known = entry.len();
            entry.extend(self.fields(model, &row, &earlier.unwrap_or_else(|| before.defaults(model)), None));
            if entry.len() > known {
                push(&mut by_model, model_key(self.application, model), entry);
                room -= 1;
            }
        }
        Ok(by_model)
    }

    /// Those that differ from `before`. `owner` is a line's reference to the record that holds it.
    pub(super) fn fields(&self, model: &Model, after: &Record, before: &Record, owner: Option<&str>) -> Record {
        let expected = |(name, value): (&String, &Value)| {
            let field = model.field(name).filter(|field| is_repeatable(field) && Some(name.as_str()) != owner)?;
            let earlier = before.get(name).unwrap_or(&Value::Null);
            let is_same = match field.kind {
                FieldKind::OneToOne | FieldKind::ManyToOne => earlier["id"] == value["id"],
                kind => earlier == value || kind.is_collection() && items(earlier) == items(value),
            };
            (!is_same).then(|| (name.clone(), self.value(field, value, earlier)))
        };
        after.iter().filter_map(expected).collect()
    }

    fn value(&self, field: &Field, value: &Value, earlier: &Value) -> Value {
        match (value, self.application.target(field).filter(|_| field.kind.is_relation())) {
            (Value::Array(lines), Some(target)) if field.kind == FieldKind::OneToMany => {
                let defaults = self.records.defaults(target);
                let line = |line: &Value| {
                    let before = items(earlier).iter().find(|before| before["id"] == line["id"]);
                    let before = before.and_then(Value::as_object).unwrap_or(&defaults);
                    let fields =
                        line.as_object().map(|line| self.fields(target, line, before, field.mapped_by.as_deref()));
                    Value::Object(fields.unwrap_or_default())
                };
                lines.iter().map(line).collect()
            }
            (Value::Array(references), Some(target)) => {
                references.iter().map(|it| self.reference(target, it)).collect()
            }
            (Value::Object(_), Some(target)) => self.reference(target, value),
            (Value::String(text), _) if field.kind == FieldKind::String => self.text(text).into(),
            _ => value.clone(),
        }
    }

    /// `{}` matches any record. Users are stored as they come to act, so their ids differ from store to store.
    fn reference(&self, target: &Model, reference: &Value) -> Value {
        let is_created = |id: &i64| {
            let root = |write: &Write| self.application.model(&write.model).map(|model| &model.root);
            self.created.iter().any(|write| write.id == *id && root(write) == Some(&target.root))
        };
        match reference["id"].as_i64().filter(|id| *id > 0 && target.full_name != USER) {
            Some(id) if is_created(&id) => json!({ "id": NEW_ID }),
            Some(id) => id.into(),
            None => filled([("code", json!(reference.get("code").filter(|_| target.full_name == USER)))]).into(),
        }
    }

    fn text(&self, text: &str) -> String {
        let mask =
            |text: String, (number, any): &(Regex, String)| number.replace_all(&text, NoExpand(any)).into_owned();
        self.numbers.iter().fold(text.to_owned(), mask)
    }
}

/// An instant depends on how long a card waited.
fn is_repeatable(field: &Field) -> bool {
    let is_bookkeeping = ["id", "version"].iter().chain(&AUDIT_FIELDS).any(|name| *name == field.name);
    let is_opaque = matches!(field.kind, FieldKind::DateTime | FieldKind::Time | FieldKind::Uuid | FieldKind::Binary);
    !is_bookkeeping && !is_opaque && !field.password
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
