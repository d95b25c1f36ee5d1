//! The records that a form could show, and a procedure run on.

use greenroom_actions::ActionError;
use greenroom_application::Model;
use greenroom_procedures::Procedure;
use greenroom_project::Context;
use greenroom_runtime::{LocalBackend, Request, Setting};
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
    /// Also the records that the action-view's domain leaves out. A run can reach those.
    all: Option<bool>,
}

#[derive(Serialize, TS)]
pub(super) struct Candidates {
    records: Vec<Candidate>,
    /// The action-view's, as it is written.
    domain: Option<String>,
    /// Why the domain could not be applied, if it could not.
    domain_failure: Option<String>,
}

#[derive(Serialize, TS)]
struct Candidate {
    id: i64,
    name: String,
    /// A few of the columns of the model's grid.
    details: Vec<String>,
    /// False when the guard would refuse it, whatever the inputs.
    passes_guard: bool,
}

pub(super) fn search(cx: &Context, search: CandidateSearch) -> Result<Candidates, ActionError> {
    let procedure = search.procedure.as_deref().map(|name| procedures::named(cx, name)).transpose()?;
    let setting = cx.setting()?;
    let form = form_of(&search.action, &setting)?;
    let view = setting.application.action(&search.action).and_then(|action| action.as_view());
    let domain = view.and_then(|view| view.domain.as_ref()).map(|domain| domain.text.trim().to_owned());
    let domain = domain.filter(|domain| !domain.is_empty());
    let applied = view.filter(|_| domain.is_some() && search.all != Some(true));
    let list = |view| Request::new(setting.clone()).ids_in_view(view, &form.model);
    let (listed, domain_failure) = match cx.without_writing(|| applied.map(list).transpose())? {
        Ok(listed) => (listed, None),
        Err(failure) => (None, Some(failure.to_string())),
    };
    let search = RecordSearch {
        model: form.model.full_name.clone(),
        filter: listed.is_some().then(|| "self.id IN :listed".to_owned()),
        parameters: listed.map(|ids| Record::from_iter([("listed".to_owned(), Value::from(ids))])),
        text: Some(search.text),
        limit: Some(MOST_OFFERED),
        ..RecordSearch::default()
    };
    let found = cx.call(BROWSE_RECORDS, &search)?;
    let offered = found.records.iter().filter_map(|record| candidate(procedure, &form.model, record, &setting));
    Ok(Candidates { records: cx.without_writing(|| offered.collect())?, domain, domain_failure })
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
