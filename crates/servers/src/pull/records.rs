//! Pulling records: those that are named or searched for, or those that a run needs.

use std::collections::{BTreeMap, HashSet};

use greenroom_access::USER_MODEL;
use greenroom_actions::ActionError;
use greenroom_application::Model;
use greenroom_procedures::{Answer, Invocation};
use greenroom_project::{Context, model_named, require_administrator};
use greenroom_remote::pull::{Gathered, Gathering, MAX_ROOTS, configuration_tables};
use greenroom_store::{Intake, Part, Query, Record, Store};
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{intake_notes, pull_error, write};
use crate::reader;

/// Each trial may get further than the last, and query more.
const MAX_TRIALS: usize = 8;
const MAX_QUESTIONS: usize = 20;

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct RecordPull {
    pub server: String,
    pub model: String,
    pub ids: Option<Vec<i64>>,
    /// A JPQL filter on `self`. A blank one finds every record.
    pub domain: Option<String>,
    /// What a preview of the same pull gave. Its records are then stored, and the server is not asked again.
    pub preview: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct RunPull {
    pub server: String,
    pub procedure: String,
    pub id: Option<i64>,
    pub inputs: Option<Record>,
}

#[derive(Serialize, TS)]
pub struct PulledRecords {
    pub model: String,
    /// Those that were asked for, or that the search found.
    pub ids: Vec<i64>,
    /// That model first.
    pub counts: Vec<PulledCount>,
    pub total: usize,
    pub notes: Vec<String>,
    /// Of a preview: pass it to the pull.
    pub preview: Option<String>,
}

#[derive(Serialize, TS)]
pub struct PulledCount {
    pub model: String,
    pub records: usize,
    /// How many take the place of a record here that has their id and other values.
    pub replaced: usize,
}

struct Found {
    ids: Vec<i64>,
    gathered: Gathered,
}

#[derive(Default)]
struct LastPreview(Mutex<Option<(RecordPull, Found)>>);

pub(super) fn preview(cx: &Context, mut params: RecordPull) -> Result<PulledRecords, ActionError> {
    let found = find(cx, &params)?;
    let (copy, intake) = tried(cx, &params.server, &found.gathered)?;
    params.preview = Some(uuid::Uuid::new_v4().to_string());
    let report = report(cx, &copy, model_named(cx, &params.model)?, &found, &intake)?;
    let preview = params.preview.clone();
    *cx.state::<LastPreview>().0.lock() = Some((params, found));
    Ok(PulledRecords { preview, ..report })
}

pub(super) fn pull(cx: &Context, params: RecordPull) -> Result<PulledRecords, ActionError> {
    require_administrator(cx, "pull records")?;
    let previewed = cx.state::<LastPreview>().0.lock().take().filter(|(shown, _)| *shown == params);
    let found = previewed.map_or_else(|| find(cx, &params), |(_, found)| Ok(found))?;
    keep(cx, &params.server, model_named(cx, &params.model)?, &found)
}

pub(super) fn pull_for_run(cx: &Context, params: RunPull) -> Result<PulledRecords, ActionError> {
    let RunPull { server, procedure: name, id, inputs } = params;
    let (snapshot, actor, unused) = (cx.snapshot(), cx.actor()?, Store::in_memory()?);
    let application = &snapshot.application;
    let refused = |reason: String| ActionError::new("refused", reason);
    let (_, procedure) = snapshot.runner(&unused, cx.now()).find(actor, &name).map_err(refused)?;
    let action = application.action(&procedure.action);
    let action = action.ok_or_else(|| refused(format!("No action-view is named `{}`.", procedure.action.value)))?;
    let form = application.form_of(action, actor.user.group.as_deref()).map_err(refused)?;
    let (inputs, ids) = (inputs.unwrap_or_default(), Vec::from_iter(id));

    let reader = reader(cx, &server)?;
    let progress = |label: &str, done, total| cx.progress(label, done, total);
    let mut gathering = Gathering::of_records(&reader, application, &progress).map_err(pull_error)?;
    gathering.add_ids(&form.model, &ids).map_err(pull_error)?;
    for input in &procedure.inputs {
        let given = inputs.get(&input.name).map(|value| value.get("id").unwrap_or(value));
        let id = given.and_then(|id| id.as_i64().or_else(|| id.as_str()?.trim().parse().ok()));
        if let Some((model, id)) = input.model.as_deref().and_then(|model| application.model(model)).zip(id) {
            gathering.add_ids(model, &[id]).map_err(pull_error)?;
        }
    }
    add_surroundings(cx, &mut gathering)?;

    // Only running it tells which tables it queries, and on what has come so far it may stop early.
    let (invocation, mut asked) =
        (Invocation { procedure: name, id, inputs, approve: true, ..Invocation::default() }, HashSet::new());
    for _ in 0..MAX_TRIALS {
        cx.progress("Trying the procedure, to learn what it queries", 0, None);
        let (copy, _) = tried(cx, &server, &gathering.gathered())?;
        let (outcome, reads) = copy.noting_reads(|| try_run(cx, &copy, &invocation));
        outcome?;
        let new: Vec<_> = reads.queried.into_iter().filter(|model| asked.insert(model.clone())).collect();
        if new.is_empty() {
            break;
        }
        for model in new.iter().filter_map(|name| application.model(name)) {
            gathering.add_queried(model).map_err(pull_error)?;
        }
    }
    keep(cx, &server, &form.model, &Found { ids, gathered: gathering.gathered() })
}

/// Accepting every question takes the run furthest.
fn try_run(cx: &Context, copy: &Store, invocation: &Invocation) -> Result<(), ActionError> {
    let runner = cx.snapshot().runner(copy, cx.now());
    let mut result = runner.start(cx.actor()?, invocation)?;
    for _ in 0..MAX_QUESTIONS {
        let Some(card) = &result.card else { break };
        result = runner.answer(card.id, &card.user, Answer::Accept)?;
    }
    Ok(())
}

fn find(cx: &Context, params: &RecordPull) -> Result<Found, ActionError> {
    require_administrator(cx, "pull records")?;
    let (model, mut ids) = (model_named(cx, &params.model)?, params.ids.clone().unwrap_or_default());
    if ids.is_empty() && params.domain.is_none() {
        return Err(ActionError::new("nothing_to_pull", "Name the records by their ids, or give a filter."));
    }
    if ids.len() as u64 > MAX_ROOTS {
        return Err(ActionError::new("pull_too_large", format!("A pull takes {MAX_ROOTS} ids at most.")));
    }
    let reader = reader(cx, &params.server)?;
    let progress = |label: &str, done, total| cx.progress(label, done, total);
    let mut gathering = Gathering::of_records(&reader, &cx.snapshot().application, &progress).map_err(pull_error)?;
    gathering.add_ids(model, &ids).map_err(pull_error)?;
    if let Some(domain) = &params.domain {
        ids.extend(gathering.add_search(model, domain).map_err(pull_error)?);
    }
    if ids.is_empty() {
        let message = format!("No {} on `{}` meets that filter, so nothing was pulled.", model.name, params.server);
        return Err(ActionError::new("nothing_to_pull", message));
    }
    ids.sort_unstable();
    ids.dedup();
    add_surroundings(cx, &mut gathering)?;
    Ok(Found { ids, gathered: gathering.gathered() })
}

/// What code reads whichever record it is given: the acting user, and the configuration.
fn add_surroundings<'a>(cx: &'a Context, gathering: &mut Gathering<'a>) -> Result<(), ActionError> {
    gathering.add_by(model_named(cx, USER_MODEL)?, "code", &cx.actor()?.user.login).map_err(pull_error)?;
    gathering.add_tables(&configuration_tables(&cx.snapshot().application)).map_err(pull_error)
}

/// A copy of the store that has taken the records in.
fn tried(cx: &Context, server: &str, gathered: &Gathered) -> Result<(Store, Intake), ActionError> {
    let (snapshot, now) = (cx.snapshot(), cx.now());
    let copy = if cx.store_path().exists() { cx.store()?.duplicate()? } else { snapshot.seeded_store(&now)? };
    let intake = copy.records(&snapshot.application, &now).take_in(server, Part::Records, &gathered.records)?;
    Ok((copy, intake))
}

fn keep(cx: &Context, server: &str, model: &Model, found: &Found) -> Result<PulledRecords, ActionError> {
    let what = match found.ids.as_slice() {
        [id] => format!("{} {id}", model.name),
        _ => format!("{} records", model.name),
    };
    let (label, now) = (format!("Pull {what} from {server}"), cx.now());
    cx.relabel(&label);
    let intake = write(cx, &label, |store| {
        store.records(&cx.snapshot().application, &now).take_in(server, Part::Records, &found.gathered.records)
    })?;
    report(cx, cx.store()?, model, found, &intake)
}

fn report(
    cx: &Context,
    store: &Store,
    model: &Model,
    found: &Found,
    intake: &Intake,
) -> Result<PulledRecords, ActionError> {
    let (Gathered { records, whole_tables, notes }, now) = (&found.gathered, cx.now());
    let mut by_model: BTreeMap<_, usize> = BTreeMap::new();
    for record in records {
        let order = (record.model != model.full_name, record.model.rsplit('.').next(), &record.model);
        *by_model.entry(order).or_default() += 1;
    }
    let counts = by_model.into_iter().map(|((.., model), records)| PulledCount {
        replaced: intake.replaced.get(model).copied().unwrap_or(0),
        model: model.clone(),
        records,
    });
    let mut larger = Vec::new();
    for (name, on_server) in whole_tables {
        let table = model_named(cx, name)?;
        let here = store.records(&cx.snapshot().application, &now).count(table, &Query::default())?;
        larger.extend((here > *on_server).then(|| format!("{} ({})", table.name, here - on_server)));
    }
    let larger = (!larger.is_empty()).then(|| {
        format!(
            "These tables also have records here that the server lacks, which a query counts: {}.",
            larger.join(", ")
        )
    });
    Ok(PulledRecords {
        model: model.full_name.clone(),
        ids: found.ids.clone(),
        counts: counts.collect(),
        total: records.len(),
        notes: intake_notes(intake).into_iter().chain(larger).chain(notes.iter().cloned()).collect(),
        preview: None,
    })
}
