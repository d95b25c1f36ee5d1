//! A scenario from a run. It is run again on the records as they were, to learn which of them it reads.

use greenroom_access::{Actor, Reach, Right};
use greenroom_actions::ActionError;
use greenroom_procedures::{Answer, Invocation, OpenFormUse, RunResult};
use greenroom_project::{Context, require_visible};
use greenroom_runtime::{Request, Setting};
use greenroom_store::{CardKind, CardState, Record, RunStatus, Store};
use jiff::{Timestamp, ZonedDateTime};
use serde_json::{Value, json};

use super::expectation::Expectation;
use super::given::{Given, model_key, push};
use super::masking::Pulled;
use super::{Proposal, filled, unplayable};
use crate::footprint::Footprint;
use crate::procedure::{ProcedurePlay, STALE_VERSION};
use crate::stage::Stage;

pub(super) struct Performance {
    pub(super) actor: Actor,
    pub(super) at: Timestamp,
    pub(super) invocation: Invocation,
    pub(super) answers: Vec<Answer>,
    /// The records as they were when it began.
    pub(super) before: Store,
    /// A trial keeps none.
    pub(super) result: Option<RunResult>,
}

pub(super) fn past(cx: &Context, run: i64) -> Result<Proposal, ActionError> {
    let (snapshot, runner) = (cx.snapshot(), cx.runner()?);
    let missing = || ActionError::new("not_found", format!("there is no run {run}; the store keeps only the latest"));
    let (result, stored) = runner.result(run)?.zip(runner.store.stored_run(run)?).ok_or_else(missing)?;
    require_visible(cx.actor()?, run, &stored.summary)?;
    let questions = || result.cards.iter().filter(|card| card.kind == CardKind::Question);
    match result.status {
        RunStatus::Running => return Err(unplayable("the run has not ended")),
        RunStatus::Interrupted => return Err(unplayable("the run was interrupted; run it again")),
        RunStatus::Expired => return Err(unplayable("its card expired; run it again")),
        RunStatus::Suspended if questions().next().is_none() => return Err(unplayable("answer its approval first")),
        _ => {}
    }
    let answer = |state| match state {
        CardState::Accepted => Some(Answer::Accept),
        CardState::Refused => Some(Answer::Refuse),
        _ => None,
    };
    let answers = questions().map_while(|card| answer(card.state)).collect();
    let mut invocation: Invocation = serde_json::from_str(&stored.invocation)?;
    invocation.approve = result.status != RunStatus::Declined;
    invocation.unattended = invocation.approve && questions().next().is_none();
    // Going back does not give records their earlier versions.
    let version = (result.open_form == Some(OpenFormUse::Stale)).then_some(STALE_VERSION);
    invocation.open_form.iter_mut().for_each(|form| form.version = version);
    let actor = snapshot.users.actor(Some(&stored.summary.user), &snapshot.agents, stored.summary.agent.as_deref())?;
    let before = runner.store.copy_as_of(stored.undo_mark)?;
    propose(cx, Performance { actor, at: stored.approved_at, invocation, answers, before, result: Some(result) })
}

pub(super) fn trial(
    cx: &Context,
    invocation: Invocation,
    answers: Vec<Answer>,
    as_of: Option<i64>,
) -> Result<Proposal, ActionError> {
    let (actor, at, store) = (cx.actor()?.clone(), cx.now().timestamp(), cx.store()?);
    let before = as_of.map_or_else(|| store.duplicate(), |mark| store.copy_as_of(mark))?;
    let invocation = Invocation { approve: true, ..invocation };
    propose(cx, Performance { actor, at, invocation, answers, before, result: None })
}

pub(super) fn propose(cx: &Context, performance: Performance) -> Result<Proposal, ActionError> {
    let Performance { actor, at, invocation, answers, before, result } = performance;
    let snapshot = cx.snapshot().as_ref();
    let application = &snapshot.application;
    let now: ZonedDateTime =
        Timestamp::from_second(at.as_second())?.to_zoned_datetime(snapshot.settings.timezone.clone());

    let after = before.duplicate()?;
    // A scenario has no part of the workspace's store, so it includes the rights that its user has there.
    let login = &actor.user.login;
    let is_stored = snapshot.declared_users.get(login).is_none() || !actor.user.stored.permissions.is_empty();
    let (found, rights) = after.noting_reads(|| is_stored.then(|| snapshot.users_for(&after, login, true)));
    found.transpose()?;
    let play = ProcedurePlay::new(invocation.clone(), answers.clone());
    let (replay, reads) = after.noting_reads(|| play.run(&Stage { snapshot, store: &after, now: now.clone() }, &actor));
    let (mut replay, mut result) = (replay?, result);
    let footprint = Footprint::of_run(application, &after, after.records(application, &now), replay.run)?;
    // Whoever saves the test may read more than the run's user.
    if !actor.sees_everything() {
        result.iter_mut().chain([&mut replay]).for_each(|run| footprint.complete(&mut run.form.writes));
    }
    let result = result.as_ref().unwrap_or(&replay);
    let (skill, procedure) =
        result.procedure.split_once('/').ok_or_else(|| unplayable("no skill offers its procedure"))?;
    let skill = snapshot.skill(skill)?;

    let reader = cx.actor()?;
    let reading = |store| Request::new(Setting::new(application, &snapshot.stand_ins, store, reader, now.clone()));
    let (read_before, read_after) = (reading(&before), reading(&after));
    let (before, after) = (before.records(application, &now), after.records(application, &now));
    let mut expect = Expectation::new(application, after, result).of_result(result);
    if replay.status == result.status {
        let mut written = Expectation::new(application, after, &replay).of_writes(before, &replay)?;
        conceal(&read_after, &mut written);
        expect.extend(filled([("records", written.into())]));
        let touched = footprint.0.iter().filter_map(|(model, touched)| {
            let (model, projection) = (application.model(model)?, read_before.projection());
            let parts = touched.to_json(|_, id| projection.shows_id(model, id));
            Some((model_key(application, model).to_owned(), Value::from(parts)))
        });
        expect.insert("touched".to_owned(), touched.collect());
    }

    let is_shared =
        snapshot.skills.iter().flat_map(|skill| &skill.procedures).filter(|it| it.name.value == procedure).count() > 1;
    let head = filled([
        ("now", json!(now.timestamp())),
        ("as", json!(actor.user.login)),
        ("agent", json!(actor.agent.as_ref().map(|agent| &agent.code))),
    ]);
    let mut shown = snapshot.without_passwords(&invocation);
    if let Some((form, model)) = shown.open_form.as_mut().zip(result.model.as_ref()) {
        read_before.hide(model, &mut form.computed);
        form.computed.shift_remove("$hidden");
    }
    let run = run_keys(if is_shared { &result.procedure } else { procedure }, &shown, &answers, result);
    let scenario = |given: &Record, meanwhile: Value| -> Record {
        let given = filled([("given", given.clone().into())]);
        let tail = filled([("meanwhile", meanwhile), ("expect", expect.clone().into())]);
        [head.clone(), given, run.clone(), tail].into_iter().flatten().collect()
    };

    let fresh = snapshot.seeded_store(&now)?;
    let fresh = fresh.records(application, &now);
    let given = Given::new(application, before, fresh, &replay);
    let mut givens = given.versions(&reads, &rights)?;
    let pulled = Pulled::among(application, (before, fresh), &reads, &givens)?;
    givens.iter_mut().for_each(|given| conceal(&read_before, given));
    if !reader.sees_everything() && reader.agent.is_none() {
        let own = given.of_rights(&rights, reader.rights(application))?;
        givens.iter_mut().for_each(|given| add_missing(given, &own));
    }
    let mut versions: Vec<Record> = givens.iter().map(|given| scenario(given, Value::Null)).collect();
    let model = result.model.as_deref().and_then(|model| application.model(model));
    // An error that does not come again may be that of a record which someone saved while a question waited.
    if let Some((model, id)) =
        model.zip(invocation.id).filter(|_| !answers.is_empty() && result.message != replay.message)
    {
        let touched = json!({ model_key(application, model): [{ "id": id }] });
        versions.extend(givens.iter().map(|given| scenario(given, touched.clone())));
    }

    let record = model.zip(invocation.id).map(|(model, id)| format!(" on {} {id}", model.name)).unwrap_or_default();
    let name = format!("{procedure}{record} {}", ending(result.status));
    Ok(Proposal { name, folder: skill.folder.clone(), versions, pulled })
}

/// Few users may read Permission records, but a test of their own run cannot do without theirs.
fn add_missing(given: &mut Record, own: &Record) {
    for (model, records) in own {
        for record in records.as_array().into_iter().flatten().filter_map(Value::as_object) {
            let laid = given.get_mut(model).and_then(Value::as_array_mut).into_iter().flatten();
            match laid.filter_map(Value::as_object_mut).find(|laid| laid.get("id") == record.get("id")) {
                Some(laid) => laid.extend(record.clone()),
                None => push(given, model, record.clone()),
            }
        }
    }
}

/// A scenario's `given` and `records` are read straight from the store. Whoever saves it gets what they may read.
pub(super) fn conceal(request: &Request, by_model: &mut Record) {
    let projection = request.projection();
    by_model.retain(|name, records| {
        let (Ok(model), Value::Array(records)) = (request.setting().application.find_model(name), records) else {
            return false;
        };
        // A record that the run created has no id here, so no row condition can be tried on it.
        let reads_all = matches!(request.rights().reach(Right::Read, model), Ok(Reach::All));
        records.retain_mut(|record| {
            let Value::Object(record) = record else { return false };
            let (has_id, held) = (record.contains_key("id"), record.len());
            let is_shown = reads_all || has_id && projection.shows(model, record);
            projection.hide(model, record);
            record.shift_remove("$hidden");
            is_shown && (record.len() == held || record.len() > usize::from(has_id))
        });
        !records.is_empty()
    });
}

fn run_keys(procedure: &str, invocation: &Invocation, answers: &[Answer], result: &RunResult) -> Record {
    let Invocation { id, inputs, open_form, skips, approve, unattended, .. } = invocation;
    let stale = (result.open_form == Some(OpenFormUse::Stale)).then_some(true);
    let open_form =
        open_form.as_ref().filter(|form| stale.is_some() || !form.values.is_empty() || !form.computed.is_empty());
    let open_form = open_form.map(|form| {
        filled([
            ("values", form.values.clone().into()),
            ("computed", form.computed.clone().into()),
            ("stale", json!(stale)),
        ])
    });
    let mut keys = filled([
        ("run", json!(procedure)),
        ("id", json!(id)),
        ("inputs", json!(inputs)),
        ("open_form", json!(open_form)),
        ("skip_java", json!(skips.java.then_some(true))),
        ("skip", json!(skips.steps)),
        ("skip_load_hooks", json!(skips.load_hooks.then_some(true))),
        ("approve", json!((!approve).then_some(false))),
    ]);
    let was_asked = !unattended && (!answers.is_empty() || result.status == RunStatus::Suspended);
    keys.extend(was_asked.then(|| ("answers".to_owned(), json!(answers))));
    keys
}

fn ending(status: RunStatus) -> &'static str {
    match status {
        RunStatus::Done => "is done",
        RunStatus::Cancelled => "is cancelled",
        RunStatus::Closed => "closes the form",
        RunStatus::Refused => "is refused",
        RunStatus::Suspended => "waits for an answer",
        RunStatus::Declined => "is declined",
        RunStatus::NeedsStandIn => "needs a stand-in",
        RunStatus::Error | RunStatus::Expired | RunStatus::Running | RunStatus::Interrupted => "ends in an error",
    }
}
