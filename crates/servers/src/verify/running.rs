//! One verification, from the pull to the verdict.

use std::sync::Arc;
use std::time::Instant;

use greenroom_access::Actor;
use greenroom_actions::ActionError;
use greenroom_application::Model;
use greenroom_backend::{Backend, Question, stored_id};
use greenroom_procedures::{Answer, GivenAnswer, Invocation, RunResult};
use greenroom_project::{Context, failed, model_named, require_administrator};
use greenroom_remote::Client;
use greenroom_remote::backend::HttpBackend;
use greenroom_runtime::{LocalBackend, Setting};
use greenroom_scenarios::{Observed, ObservedRecord};
use greenroom_store::{RunStatus, Store, Write, WriteKind};
use jiff::Timestamp;

use super::comparison::{FieldVerdict, Side, compare, has_changed};
use super::sheet::Sheet;
use super::watch::{Created, Watch, created_since};
use super::{Verdict, Verification, VerificationSummary, VerifyOutcome, VerifyParams, history};
use crate::pull::{PULL_FOR_RUN, RunPull};
use crate::{client, reader, remote_error};

const UNFINISHED: &str = "The run on the server has not reported its end: it is still going, or Greenroom was stopped. \
                          Nothing is sent again. Look at the record on the server.";

pub(super) fn verify(cx: &Context, params: VerifyParams) -> Result<VerifyOutcome, ActionError> {
    let VerifyParams { server, procedure, id, inputs, answers } = params;
    crate::require_person(cx, "run a procedure on a server")?;
    require_administrator(cx, "run a procedure on a server")?;
    let client = client(cx, &server)?;
    let cancellable = reader(cx, &server)?;
    let actor = actor_for(cx, &server, cancellable.identity().map_err(remote_error)?.login)?;
    let invocation = Invocation { procedure, id, inputs, approve: true, ..Invocation::default() };
    let found = cx.runner()?.find(&actor, &invocation.procedure);
    let title = found.map_err(|reason| ActionError::new("not_found", reason))?.1.title.clone();
    let Invocation { procedure, inputs, .. } = invocation.clone();
    let wanted = RunPull { server: server.clone(), procedure, id, inputs: Some(inputs) };
    let pulled = cx.acting_as(&actor.user.login, None).call(PULL_FOR_RUN, &wanted)?;
    cx.relabel(&format!("Verify {} on {server}", invocation.procedure));
    let model = Arc::clone(model_named(cx, &pulled.model)?);

    cx.progress("Rehearsing", 0, None);
    let trial = Trial { cx, actor, invocation, model, before: cx.store()?.duplicate()? };
    let (after, start) = (trial.before.duplicate()?, Instant::now());
    let result = trial.rehearse(&after, answers)?;
    let rehearsal_ms = milliseconds(start);
    if let Some(card) = result.card {
        return Ok(VerifyOutcome::Asks { card: Box::new(card) });
    }
    if !result.asked {
        let reason = result.message.unwrap_or_default();
        return Err(ActionError::new(
            "refused",
            format!("{reason} No agent could start it, so `{server}` is unchanged."),
        ));
    }
    let as_of = after.stored_run(result.run)?.map_or(0, |run| run.undo_mark);
    let (mut watch, rehearsal) = trial.read_rehearsal(&after, result)?;

    cx.progress("Reading the server's records", 0, None);
    let local = trial.backend(&trial.before);
    let remote = HttpBackend::new(&client, &local);
    let before = read(&remote, || trial.sheet(&remote, &watch, id, &[], None))?;
    let highest = watch.highest_ids(&cancellable).map_err(remote_error)?;
    // The last moment at which Cancel counts.
    cancellable.identity().map_err(remote_error)?;

    let summary = VerificationSummary {
        id: history::new_id(),
        at: cx.now().timestamp().to_string(),
        server: server.clone(),
        user: trial.actor.user.login.clone(),
        procedure: rehearsal.result.procedure.clone(),
        title,
        model: trial.model.full_name.clone(),
        record: id,
        verdict: Verdict::Unknown,
        differences: 0,
    };
    let (problem, notes) = (Some(UNFINISHED.to_owned()), [pulled.notes, notes(cx, &rehearsal.result, &watch)].concat());
    let mut verification = Verification { summary, problem, groups: Vec::new(), notes, rehearsal_ms, server_ms: 0.0 };
    history::write(cx, &verification, None)?;

    cx.progress(&format!("Running on {server}"), 0, None);
    let start = Instant::now();
    let result = trial.run_on(&remote, &rehearsal.result.answers);
    verification.server_ms = milliseconds(start);
    verification.summary.record = result.form.id;
    if remote.take_refusal().is_some() && rehearsal.result.status == result.status {
        let note = "The platform stopped the server's run in its own words. Both messages may name the same cause.";
        verification.notes.push(note.to_owned());
    }
    let observed = match trial.read_server(&client, &remote, &watch, &highest, before, result) {
        Ok((side, created)) => {
            verification.conclude(&rehearsal, &side);
            Some(trial.observed(server, as_of, side, &created))
        }
        Err(error) => {
            let caution = " The server's records may have changed, and nothing was sent again.";
            let caution = if error.code == "outcome_unknown" { "" } else { caution };
            verification.problem = Some(format!("{}{caution}", error.message));
            None
        }
    };
    // The server has changed, so its result is shown even where it cannot be saved.
    if let Err(error) = history::write(cx, &verification, observed.as_ref()) {
        verification.notes.push(format!("This result is not kept: {}.", error.message));
    }
    Ok(VerifyOutcome::Verified { verification: Box::new(verification) })
}

/// A server acts as whoever signed in, so the rehearsal must too.
fn actor_for(cx: &Context, server: &str, login: Option<String>) -> Result<Actor, ActionError> {
    let Some(login) = login else {
        let message = format!(
            "`{server}` does not say whose API key this is, so there is no user to rehearse as. \
             Let its owner read their own User record, or add the server with their login and password."
        );
        return Err(ActionError::new("unknown_actor", message));
    };
    cx.acting_as(&login, None).actor().cloned().map_err(|_| {
        let message = format!(
            "`{server}` is reached as `{login}`, and this workspace has no such user to rehearse as. \
             Pull the server's users and rights first, or add the user to users.yaml."
        );
        ActionError::new("unknown_actor", message)
    })
}

/// What both runs share.
struct Trial<'a> {
    cx: &'a Context,
    actor: Actor,
    invocation: Invocation,
    model: Arc<Model>,
    /// The records as they were pulled.
    before: Store,
}

impl Trial<'_> {
    fn backend<'s>(&'s self, store: &'s Store) -> LocalBackend<'s> {
        let snapshot = self.cx.snapshot();
        let setting = Setting::new(&snapshot.application, &snapshot.stand_ins, store, &self.actor, self.cx.now());
        LocalBackend::new(setting, &self.invocation.skips)
    }

    fn rehearse(&self, store: &Store, answers: Vec<Answer>) -> Result<RunResult, ActionError> {
        let runner = self.cx.snapshot().runner(store, self.cx.now());
        let mut result = runner.start(&self.actor, &self.invocation)?;
        for answer in answers {
            let Some(card) = &result.card else { break };
            result = runner.answer(card.id, &card.user, answer)?;
        }
        // In the workspace's store, the copy's id would name someone's real card.
        result.card.iter_mut().for_each(|card| (card.id, card.run) = (0, None));
        Ok(result)
    }

    fn sheet(
        &self,
        backend: &dyn Backend,
        watch: &Watch,
        id: Option<i64>,
        created: &[(Arc<Model>, Vec<i64>)],
        earlier: Option<&Sheet>,
    ) -> Result<Sheet, ActionError> {
        Sheet::read(backend, &watch.subjects(id, created), earlier, &self.cx.now()).map_err(failed)
    }

    fn read_rehearsal(&self, after: &Store, result: RunResult) -> Result<(Watch, Side), ActionError> {
        let (application, now) = (&self.cx.snapshot().application, self.cx.now());
        let is_new = self.invocation.id.is_none();
        let mut watch = Watch::new(application, &self.model, is_new, &result, after.records(application, &now))?;
        let sheets = |watch: &Watch| -> Result<_, ActionError> {
            let before = self.sheet(&self.backend(&self.before), watch, self.invocation.id, &[], None)?;
            let after = self.sheet(&self.backend(after), watch, result.form.id, &watch.created, Some(&before))?;
            Ok((before, after))
        };
        let (before, after) = sheets(&watch)?;
        watch.widen(application, &result, [&before, &after]);
        let (before, after) = sheets(&watch)?;
        Ok((watch, Side { before, after, result }))
    }

    /// An answer counts only for the question that it was given to. Any other leaves the server's run unfinished.
    fn run_on(&self, remote: &HttpBackend, given: &[GivenAnswer]) -> RunResult {
        let mut given = given.iter().filter(|answer| answer.by.is_none());
        let mut ask = |question: &Question| {
            let answer = given.find(|it| it.source == question.source || it.message == question.displayed)?;
            Some(if answer.accepted { Answer::Accept } else { Answer::Refuse })
        };
        self.cx.snapshot().runner(&self.before, self.cx.now()).run_on(&self.actor, &self.invocation, remote, &mut ask)
    }

    fn read_server(
        &self,
        client: &Client,
        remote: &HttpBackend,
        watch: &Watch,
        highest: &[(Arc<Model>, i64)],
        before: Sheet,
        result: RunResult,
    ) -> Result<(Side, Created), ActionError> {
        remote.broken().map_or(Ok(()), |error| Err(remote_error(error)))?;
        let created = created_since(client.reader(), highest).map_err(remote_error)?;
        let after = read(remote, || self.sheet(remote, watch, result.form.id, &created, Some(&before)))?;
        Ok((Side { before, after, result }, created))
    }

    fn observed(&self, server: String, as_of: i64, side: Side, created: &Created) -> Observed {
        let Side { before, after, mut result } = side;
        let made = created.iter().flat_map(|(model, ids)| {
            ids.iter().map(|id| Write { model: model.full_name.clone(), id: *id, kind: WriteKind::Created })
        });
        greenroom_store::merge_writes(&mut result.form.writes, made);
        result.form.trace = Default::default();
        let others = after.pages.into_iter().filter(|(_, page)| !page.is_own).filter_map(|(title, page)| {
            let earlier = before.pages.get(&title);
            (has_changed(earlier, &page) && stored_id(&page.record).is_some()).then(|| ObservedRecord {
                model: page.model.full_name.clone(),
                before: earlier.map(|earlier| earlier.record.clone()),
                after: page.record,
            })
        });
        let answered = result.answers.iter().filter(|answer| answer.by.is_none());
        let answers: Vec<_> = answered.map(|it| if it.accepted { Answer::Accept } else { Answer::Refuse }).collect();
        let unattended = answers.is_empty() && result.status != RunStatus::Suspended;
        Observed {
            server,
            user: self.actor.user.login.clone(),
            at: self.cx.now().timestamp(),
            invocation: Invocation { unattended, ..self.cx.snapshot().without_passwords(&self.invocation) },
            answers,
            as_of,
            others: others.collect(),
            result,
        }
    }
}

/// A read that fails looks like a record that is not there, so the connection is asked too.
fn read(remote: &HttpBackend, work: impl FnOnce() -> Result<Sheet, ActionError>) -> Result<Sheet, ActionError> {
    let sheet = work();
    remote.broken().map_or(sheet, |error| Err(remote_error(error)))
}

impl Verification {
    fn conclude(&mut self, rehearsal: &Side, server: &Side) {
        self.groups = compare(rehearsal, server);
        let fields = self.groups.iter().flat_map(|group| &group.fields);
        self.summary.differences = fields.filter(|field| field.verdict == FieldVerdict::Differs).count();
        self.summary.verdict = if self.summary.differences == 0 { Verdict::Agrees } else { Verdict::Differs };
        self.problem = None;
        if server.result.status == RunStatus::Suspended {
            let note = "The server asked a question that the rehearsal did not. It was left unanswered.";
            self.notes.push(note.to_owned());
        }
    }
}

fn notes(cx: &Context, rehearsal: &RunResult, watch: &Watch) -> Vec<String> {
    let form = &rehearsal.form;
    let mut notes = watch.notes.clone();
    if form.effect == greenroom_store::RunEffect::Incomplete {
        notes.push(format!("The rehearsal is incomplete. {}", form.reasons.join(" ")));
    }
    notes.extend(form.stand_ins.iter().map(|key| format!("The rehearsal used the stand-in for `{key}`.")));
    if (Timestamp::now().as_second() - cx.now().timestamp().as_second()).abs() > 3600 {
        notes.push("The rehearsal's clock is set by `--now`, and the server's is not, so dates may differ.".to_owned());
    }
    notes
}

fn milliseconds(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}
