//! A run in progress. Each transaction ends after a move that wrote, and holds that move with the run's new position.

use greenroom_access::Actor;
use greenroom_runtime::LocalBackend;
use greenroom_sessions::{Decision, Environment, FormResult, Progress, Question, Session, Stop, fingerprint};
use greenroom_store::{
    Answer, MetQuestion, NewCard, NewRun, RunEffect, RunLock, RunProgress, RunStatus, Step, StoreError,
};
use greenroom_workflows::WorkflowRunner;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::admission::{Admitted, refused};
use super::result::status_of;
use super::{GivenAnswer, Invocation, RunResult, Runner};
use crate::Procedure;

/// Raise it whenever [`State`] or a session changes shape.
pub(super) const FORMAT: u32 = 1;

/// A run's position.
#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub(super) format: u32,
    /// Of the procedure, its chains and the stand-ins.
    pub(super) fingerprint: String,
    pub(super) undo_key: String,
    /// Absent while the approval waits.
    pub(super) session: Option<Session>,
}

pub(super) struct Run<'a> {
    pub(super) actor: Actor,
    pub(super) skill: &'a str,
    pub(super) procedure: &'a Procedure,
    pub(super) unattended: bool,
    pub(super) undo_key: String,
    pub(super) session: Session,
    pub(super) result: RunResult,
}

pub(super) enum Turn<'a> {
    Moving(Box<Run<'a>>),
    /// It has ended or waits, and the store says so.
    Rested(Box<RunResult>),
}

pub(super) fn unique_name() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

pub(super) fn step_key(undo_key: &str) -> String {
    format!("run/{undo_key}")
}

impl<'a> Runner<'a> {
    /// `begin` shares the first transaction with the first moves.
    pub(super) fn drive<E: From<StoreError>>(
        &self,
        step: &Step,
        begin: impl FnOnce() -> Result<Turn<'a>, E>,
    ) -> Result<RunResult, E> {
        let mut lock = None;
        let mut turn = self.store.undoable(step, || Ok::<_, E>(self.turn(begin()?, &mut lock)?))?;
        loop {
            match turn {
                Turn::Rested(result) => return Ok(*result),
                Turn::Moving(ref run) => {
                    let id = run.result.run;
                    turn = match self.store.undoable(step, || self.turn(turn, &mut lock)) {
                        Ok(next) => next,
                        Err(cause) => return Ok(self.cut_short(id, cause)?),
                    };
                }
            }
        }
    }

    /// The store failed after part of the run was committed, and its error alone would read as if nothing had happened.
    /// The run's row follows once its lock is gone and the store can be written.
    fn cut_short(&self, run: i64, cause: StoreError) -> Result<RunResult, StoreError> {
        let Ok(Some(stored)) = self.store.stored_run(run) else { return Err(cause) };
        let message =
            format!("The run was cut short because {cause}. What it had saved stays, and no step runs again.");
        Ok(RunResult {
            status: RunStatus::Interrupted,
            message: Some(message),
            ..serde_json::from_str(&stored.result)?
        })
    }

    pub(super) fn open(
        &self,
        actor: &Actor,
        invocation: &Invocation,
        undo_key: String,
    ) -> Result<Turn<'a>, StoreError> {
        let found = self.find(actor, &invocation.procedure);
        let fresh = self.take_back(actor, invocation)?;
        let invocation = fresh.as_ref().unwrap_or(invocation);
        let mut result = self.register(actor, invocation, found.as_ref().ok().copied(), &undo_key)?;
        let found = found.and_then(|found| fresh.as_ref().map(|_| found).map_err(String::clone));
        let admitted = found.map_err(refused).and_then(|found| Ok((found, self.admit(actor, found.1, invocation)?)));
        let ((skill, procedure), Admitted { session, open_form }) = match admitted {
            Ok(admitted) => admitted,
            Err(stop) => return self.stop(result, stop),
        };
        result.open_form = open_form;
        if invocation.unattended && !invocation.approve {
            return self.stop(result, refused("Every run needs its user's approval, and there is no one to ask."));
        }
        result.asked = true;
        if invocation.approve {
            let (actor, unattended) = (actor.clone(), invocation.unattended);
            return Ok(Turn::Moving(Box::new(Run { actor, skill, procedure, unattended, undo_key, session, result })));
        }
        let card = self.approval_card(actor, procedure, invocation, &result);
        let state = State { format: FORMAT, fingerprint: self.fingerprint(actor, procedure), undo_key, session: None };
        self.wait(&mut result, card, &state)?;
        Ok(Turn::Rested(Box::new(result)))
    }

    fn register(
        &self,
        actor: &Actor,
        invocation: &Invocation,
        found: Option<(&str, &Procedure)>,
        undo_key: &str,
    ) -> Result<RunResult, StoreError> {
        let asked_for = invocation.procedure.as_str();
        let (skill, name, title) =
            found.map_or(("", asked_for, asked_for), |(skill, found)| (skill, &found.name, &found.title));
        let model = found.and_then(|(_, procedure)| self.model_of(actor, procedure));
        let row = NewRun {
            skill,
            procedure: name,
            title,
            model: model.as_deref(),
            user: &actor.user.login,
            agent: actor.agent.as_ref().map(|agent| agent.code.as_str()),
            invocation: &serde_json::to_string(invocation)?,
            undo_key: &step_key(undo_key),
        };
        let run = self.store.open_run(&row, self.now.timestamp())?;
        let procedure = if found.is_some() { format!("{skill}/{name}") } else { name.to_owned() };
        Ok(RunResult::starting(run, procedure, model, invocation.id))
    }

    fn turn(&self, turn: Turn<'a>, lock: &mut Option<RunLock>) -> Result<Turn<'a>, StoreError> {
        let Turn::Moving(mut run) = turn else { return Ok(turn) };
        let actor = run.actor.clone();
        let workflows = WorkflowRunner::new(self.setting(&actor), self.users);
        let after_request = || workflows.after_request();
        let backend = LocalBackend::new(self.setting(&actor), run.session.skips()).after_each_request(&after_request);
        let mut written = self.store.rows_written();
        loop {
            let progress = run.session.advance(run.procedure.plan(), &backend);
            self.store.ensure_not_rolled_back()?;
            run.result.workflows.append(&mut workflows.take_started()?);
            match progress {
                Progress::Moved if self.store.rows_written() == written => {}
                Progress::Moved => return self.checkpoint(run, lock),
                Progress::Ended => return self.finish(*run),
                Progress::Asking(question) => {
                    match run.procedure.interaction_for(&question.source, question.message.as_deref()) {
                        Some(entry) => run.answer(entry.answer, Some(&entry.key), None),
                        None if run.unattended => {
                            self.store.note_question(&run.met(&question), None, self.now.timestamp())?;
                            written += 1;
                            run.answer(Answer::Refuse, None, None);
                        }
                        None => return self.ask(*run, &question),
                    }
                }
            }
        }
    }

    fn form_result(&self, actor: &Actor, session: &Session) -> FormResult {
        session.result(&LocalBackend::new(self.setting(actor), session.skips()))
    }

    fn checkpoint(&self, mut run: Box<Run<'a>>, lock: &mut Option<RunLock>) -> Result<Turn<'a>, StoreError> {
        if lock.is_none() {
            *lock = Some(self.store.lock_run(unique_name())?);
        }
        (run.result.status, run.result.message) = (RunStatus::Running, None);
        run.result.set_form(self.form_result(&run.actor, &run.session));
        // An interrupted run never carries on, so its position is its result so far, and it needs no session.
        let state = State { format: FORMAT, fingerprint: String::new(), undo_key: run.undo_key.clone(), session: None };
        self.store_run(&run.result, Some(&state), lock.as_ref())?;
        Ok(Turn::Moving(run))
    }

    fn ask(&self, run: Run<'a>, question: &Question) -> Result<Turn<'a>, StoreError> {
        let met = run.met(question);
        let Run { actor, procedure, undo_key, session, mut result, .. } = run;
        result.set_form(self.form_result(&actor, &session));
        let card = self.question_card(&actor, question, &result);
        let state = State {
            format: FORMAT,
            fingerprint: self.fingerprint(&actor, procedure),
            undo_key,
            session: Some(session),
        };
        let card = self.wait(&mut result, card, &state)?;
        self.store.note_question(&met, Some(card), self.now.timestamp())?;
        Ok(Turn::Rested(Box::new(result)))
    }

    fn wait(&self, result: &mut RunResult, card: NewCard, state: &State) -> Result<i64, StoreError> {
        let card = self.store.open_card(card, self.now.timestamp())?;
        (result.status, result.message) = (RunStatus::Suspended, Some(card.message.clone()));
        self.store_run(result, Some(state), None)?;
        result.cards.push(card.clone());
        Ok(result.card.insert(card).id)
    }

    fn finish(&self, Run { actor, session, mut result, .. }: Run<'a>) -> Result<Turn<'a>, StoreError> {
        result.set_form(self.form_result(&actor, &session));
        let (status, mut message) = (status_of(session.status()), session.message().map(str::to_owned));
        let unasked = result.answers.last().filter(|last| last.by.is_none() && last.card.is_none());
        if let Some(question) = unasked.filter(|_| status == RunStatus::Cancelled) {
            message = Some(format!("{} (There is no one to ask, and `interactions` has no answer.)", question.message));
        }
        self.end(result, status, message)
    }

    pub(super) fn stop(&self, mut result: RunResult, stop: Stop) -> Result<Turn<'a>, StoreError> {
        if let Some(need) = &stop.needs {
            result.form.effect = RunEffect::Incomplete;
            result.form.reasons.push(need.reason());
        }
        result.form.needs = stop.needs.map(|need| *need);
        self.end(result, status_of(stop.status), Some(stop.message))
    }

    pub(super) fn end(
        &self,
        result: RunResult,
        status: RunStatus,
        message: Option<String>,
    ) -> Result<Turn<'a>, StoreError> {
        let result = RunResult { status, message, ..result };
        self.store_run(&result, None, None)?;
        Ok(Turn::Rested(Box::new(result)))
    }

    pub(super) fn store_run(
        &self,
        result: &RunResult,
        state: Option<&State>,
        lock: Option<&RunLock>,
    ) -> Result<(), StoreError> {
        let progress = RunProgress {
            status: result.status,
            effect: result.form.effect,
            record: result.form.id,
            message: result.message.as_deref(),
            lock,
            state: state.map(serde_json::to_string).transpose()?,
            result: serde_json::to_string(result)?,
        };
        self.store.advance_run(result.run, &progress)
    }

    pub(super) fn fingerprint(&self, actor: &Actor, procedure: &Procedure) -> String {
        let environment = Environment { application: self.application, actor, now: &self.now };
        let form = fingerprint(procedure.plan(), environment, &self.stand_ins.fingerprint());
        let digest = Sha256::new().chain_update(&procedure.substance).chain_update(form).finalize();
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl Run<'_> {
    /// By an `interactions` key, on a card, or with neither for lack of anyone to ask.
    pub(super) fn answer(&mut self, answer: Answer, key: Option<&str>, card: Option<i64>) {
        let Some(Question { source, displayed, .. }) = self.session.question().cloned() else { return };
        let accepted = answer == Answer::Accept;
        let by = match (key, card) {
            (Some(key), _) => format!("interactions: {key}"),
            (None, Some(_)) => self.actor.user.login.clone(),
            (None, None) => "no one to ask".to_owned(),
        };
        self.session.answer(if accepted { Decision::Accept } else { Decision::Refuse }, &by);
        self.result.answers.push(GivenAnswer {
            source,
            message: displayed,
            accepted,
            by: key.map(str::to_owned),
            card,
        });
    }

    fn met(&self, question: &Question) -> MetQuestion {
        MetQuestion {
            skill: self.skill.to_owned(),
            procedure: self.procedure.name.value.clone(),
            source: question.source.clone(),
            message: question.message.clone(),
            displayed: question.displayed.clone(),
        }
    }
}
