//! The records that a form could show, and a procedure run on.

use greenroom_actions::ActionError;
use greenroom_application::Model;
use greenroom_procedures::Procedure;
use greenroom_project::Context;
use greenroom_runtime::{LocalBackend, Setting};
use greenroom_sessions::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{form_of, open, procedures};
use crate::records::models::{choices, columns};
use crate::records::{BROWSE_RECORDS, RecordSearch};

const MOST_OFFERED: u64 = 30;
const MOST_DETAILS: usize = 3;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(super) struct CandidateSearch {
    /// An action-view.
    action: String,
    /// Whose guard is tried on each record.
    procedure: Option<String>,
    text: String,
}

#[derive(Serialize, TS)]
pub(super) struct Candidate {
    id: i64,
    name: String,
    /// A few of the columns of the model's grid.
    details: Vec<String>,
    /// False when the guard would refuse it, whatever the inputs.
    passes_guard: bool,
}

pub(super) fn search(cx: &Context, search: CandidateSearch) -> Result<Vec<Candidate>, ActionError> {
    let procedure = search.procedure.as_deref().map(|name| procedures::named(cx, name)).transpose()?;
    let setting = cx.setting()?;
    let form = form_of(&search.action, &setting)?;
    let (model, text) = (form.model.full_name.clone(), Some(search.text));
    let search = RecordSearch { model, text, limit: Some(MOST_OFFERED), ..RecordSearch::default() };
    let found = cx.call(BROWSE_RECORDS, &search)?;
    let records = found.records.iter();
    cx.without_writing(|| records.filter_map(|record| candidate(procedure, &form.model, record, &setting)).collect())
}

fn candidate(procedure: Option<&Procedure>, model: &Model, record: &Record, setting: &Setting) -> Option<Candidate> {
    let id = record.get("id")?.as_i64()?;
    let named = model.name_field.as_deref().unwrap_or("code");
    let shown = |name: &str| text_of(model, name, record.get(name)?, setting);
    let others = columns(setting.application, model).into_iter().filter(|column| column != named);
    let decidable = procedure.filter(|it| it.when.as_ref().is_some_and(|guard| !guard.contains("inputs")));
    let opened = decidable.and_then(|procedure| Some((procedure, open(procedure, Some(id), setting).ok()?)));
    Some(Candidate {
        id,
        name: shown(named).unwrap_or_else(|| format!("#{id}")),
        details: others.filter_map(|column| shown(&column)).take(MOST_DETAILS).collect(),
        passes_guard: opened.is_none_or(|(procedure, session)| {
            session
                .test_guard(procedure.plan(), &LocalBackend::new(setting.clone(), session.skips()))
                .err()
                .is_none_or(|stop| stop.needs.is_some())
        }),
    })
}

fn text_of(model: &Model, name: &str, value: &Value, setting: &Setting) -> Option<String> {
    let text = match value {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Object(reference) => return reference.values().find_map(Value::as_str).map(str::to_owned),
        _ => return None,
    };
    let choice = choices(setting.application, model.field(name)?).into_iter().find(|choice| choice.value == text);
    Some(choice.map_or(text, |choice| choice.label))
}
