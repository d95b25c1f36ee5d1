//! The records that a procedure could run on.

use greenroom_application::Model;
use greenroom_procedures::Procedure;
use greenroom_runtime::{LocalBackend, Setting};
use greenroom_sessions::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::{form_of, open, procedures};
use crate::records::models::{choices, columns};
use crate::{ActionError, Context};

const MOST_OFFERED: u64 = 30;
const MOST_DETAILS: usize = 3;

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct CandidateSearch {
    procedure: String,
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
    let (procedure, setting) = (procedures::named(cx, &search.procedure)?, cx.setting()?);
    let form = form_of(procedure, &setting)?;
    let found = cx.execute(
        "records/browse",
        json!({ "model": form.model.full_name, "text": search.text, "limit": MOST_OFFERED }),
    )?;
    let records = found["records"].as_array().into_iter().flatten().filter_map(Value::as_object);
    cx.without_writing(|| records.filter_map(|record| candidate(procedure, &form.model, record, &setting)).collect())
}

fn candidate(procedure: &Procedure, model: &Model, record: &Record, setting: &Setting) -> Option<Candidate> {
    let id = record.get("id")?.as_i64()?;
    let named = model.name_field.as_deref().unwrap_or("code");
    let shown = |name: &str| text_of(model, name, record.get(name)?, setting);
    let others = columns(setting.application, model).into_iter().filter(|column| column != named);
    let is_decidable = procedure.when.as_ref().is_some_and(|guard| !guard.contains("inputs"));
    let session = is_decidable.then(|| open(procedure, Some(id), setting).ok()).flatten();
    Some(Candidate {
        id,
        name: shown(named).unwrap_or_else(|| format!("#{id}")),
        details: others.filter_map(|column| shown(&column)).take(MOST_DETAILS).collect(),
        passes_guard: session.is_none_or(|session| {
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
