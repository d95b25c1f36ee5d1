//! Running workflows on a store, inside the undo step whose saves start them.

mod halt;
mod state;
mod tasks;
mod triggers;
mod walk;

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use greenroom_access::{Actor, Agents, User, Users};
use greenroom_application::{Application, Workflow};
use greenroom_runtime::{Request, Setting, StandIns};
use greenroom_source::Diagnostic;
use greenroom_store::{Answer, AnswerError, Record, Records, Step, Store, StoreError, merge_writes};
use jiff::ZonedDateTime;

pub(crate) use halt::Halt;
pub use tasks::TASK_TOPIC;

use self::state::{Decision, State};
use self::walk::Walk;
use crate::script::{Effects, Read, Reference};
use crate::{Json, WorkflowRun, WorkflowStatus, checking};

const WITHHELD: &str = "the reason may quote what you may not read, so only an administrator sees it";

/// A workspace at one instant, with the user whose saves start workflows, or who answers a task.
pub struct WorkflowRunner<'a> {
    application: &'a Application,
    stand_ins: &'a StandIns,
    users: &'a Users,
    store: &'a Store,
    /// Reports hold only what this actor may read.
    actor: &'a Actor,
    now: ZonedDateTime,
    started: RefCell<Result<Vec<WorkflowRun>, StoreError>>,
    /// The first error of each workflow that has been checked, by its model and its name.
    errors: RefCell<HashMap<(String, String), Option<Diagnostic>>>,
}

/// Why an answer to a task does not count.
#[derive(Debug)]
pub enum TaskError {
    Answer(AnswerError),
    /// The task stays open.
    Blocked(String),
}

impl From<StoreError> for TaskError {
    fn from(error: StoreError) -> Self {
        Self::Answer(error.into())
    }
}

impl<'a> WorkflowRunner<'a> {
    pub fn new(setting: Setting<'a>, users: &'a Users) -> Self {
        let Setting { application, stand_ins, store, actor, now, .. } = setting;
        Self {
            application,
            stand_ins,
            users,
            store,
            actor,
            now,
            started: RefCell::new(Ok(Vec::new())),
            errors: RefCell::default(),
        }
    }

    /// Gives the task's own run, and those that its saves started. The claim commits with all that follows from it.
    pub fn answer(&self, card: i64, answer: Answer) -> Result<(WorkflowRun, Vec<WorkflowRun>), TaskError> {
        let (user, at) = (&self.actor.user.login, self.now.timestamp());
        let label = self.store.card(card)?.map(|card| format!("Task: {}", card.message)).unwrap_or_default();
        self.store.undoable(&Step { label, user: user.clone(), at, key: None }, || {
            let claimed = self.store.claim_card(card, user, answer, at).map_err(TaskError::Answer)?;
            let waiting = claimed.payload.as_i64().map(|run| self.store.waiting_workflow(run)).transpose()?.flatten();
            let waiting = waiting.ok_or(TaskError::Answer(AnswerError::Withdrawn(card)))?;
            let other_format = || TaskError::Blocked("another version of Greenroom opened this task".into());
            let mut state = State::read(&waiting.state).ok_or_else(other_format)?;
            let approved = answer == Answer::Accept;
            for placed in state.root.tasks().into_iter().filter(|placed| placed.task.cards.contains(&card)) {
                placed.task.answer = Some(Decision { approved, rejected: !approved, by: Some(user.clone()), pass: 0 });
            }
            match self.resume(waiting.id, state)? {
                (_, Some(objection)) => Err(TaskError::Blocked(objection)),
                (run, None) => Ok((run, self.start_triggered()?)),
            }
        })
    }

    fn resume(&self, run: i64, state: State) -> Result<(WorkflowRun, Option<String>), StoreError> {
        let mut walk = Walk::new(self, state.root.record.clone(), self.unrestricted(&state.user), None);
        walk.run = run;
        self.advance(walk, state, Ok(()))
    }

    /// Walks the run as far as it goes, and stores its state. Gives its report, and any objection to an answer.
    fn advance(
        &self,
        mut walk: Walk,
        mut state: State,
        admitted: Result<(), Halt>,
    ) -> Result<(WorkflowRun, Option<String>), StoreError> {
        let depth = self.store.depth();
        self.store.begin(None)?;
        let walked = admitted.and_then(|()| walk.instance(&mut state.root, Json::Null));
        let Effects { log, mut reads, mut ledger } = walk.effects.take();
        if walked.as_ref().is_err_and(|halt| halt.is_failure() || matches!(halt, Halt::Store(_))) {
            ledger.writes.clear();
            (depth..self.store.depth()).for_each(|_| self.store.rollback());
        } else {
            self.store.commit()?;
        }
        let (mut status, ending) = match walked {
            Ok(waits) => (if waits { WorkflowStatus::Waiting } else { WorkflowStatus::Done }, None),
            Err(Halt::Run(ending)) => (ending.status, Some(*ending)),
            Err(Halt::Store(error)) => return Err(*error),
        };
        state.reads.append(&mut reads);
        let (mut tasks, mut cards) = (Vec::new(), Vec::new());
        for mut placed in state.root.tasks().into_iter().filter(|_| status == WorkflowStatus::Waiting) {
            if placed.task.cards.is_empty() {
                tasks.push(self.ask(walk.run, &mut placed)?);
            }
            cards.extend_from_slice(&placed.task.cards);
        }
        let position = (status == WorkflowStatus::Waiting).then(|| serde_json::to_string(&state)).transpose()?;
        let counts = matches!(status, WorkflowStatus::Waiting | WorkflowStatus::Done);
        self.store.advance_workflow_run(walk.run, counts, position.as_deref(), &cards)?;

        let request = Request::new(self.setting(self.actor));
        let may_quote = || self.actor.is_told_everything() || state.reads.iter().all(|read| shows(&request, read));
        let (location, mut message) = ending.map_or((None, None), |ending| {
            let is_shown = if ending.quotes_store { self.actor.is_told_everything() } else { may_quote() };
            let is_shown = is_shown || ending.status == WorkflowStatus::Skipped;
            (ending.location, Some(if is_shown { ending.message } else { WITHHELD.to_owned() }))
        });
        if let Some(unrun) = ledger.unrun.first().filter(|_| status == WorkflowStatus::Done) {
            (status, message) =
                (WorkflowStatus::Stopped, Some(format!("it reached its end, but its save is incomplete. {unrun}")));
        }
        let (mut writes, projection) = (walk.committed, request.projection());
        merge_writes(&mut writes, ledger.writes);
        writes.retain(|write| self.application.model(&write.model).is_some_and(|it| projection.shows_id(it, write.id)));
        let name = self.name_of(&state.root.record, self.actor);
        let outside = ledger.outside.iter().filter(|_| self.actor.is_told_everything());
        let run = WorkflowRun {
            name: state.root.workflow.clone(),
            model: state.root.record.model.clone(),
            id: name.as_ref().map(|_| state.root.record.id),
            record: name.flatten(),
            log: if log.is_empty() || may_quote() { log } else { Vec::new() },
            notes: walk.notes.into_iter().chain(outside.cloned()).collect(),
            steps: walk.steps,
            emails: walk.emails,
            status,
            message,
            location,
            tasks,
            writes,
        };
        Ok((run, walk.objection))
    }

    /// A server does not load a workflow that has an error.
    fn require_valid(&self, workflow: &Workflow) -> Result<(), Halt> {
        let first_error =
            || checking::problems(self.application, self.users, workflow).into_iter().find(Diagnostic::is_error);
        let mut errors = self.errors.borrow_mut();
        match errors.entry((workflow.model.value.clone(), workflow.name.clone())).or_insert_with(first_error) {
            Some(error) => {
                Err(Halt::stopped(format!("its definition has an error: {}", error.message)).at(&error.span))
            }
            None => Ok(()),
        }
    }

    /// Nothing where the actor may not read the record, and no name where it has none that they may read.
    fn name_of(&self, record: &Reference, actor: &Actor) -> Option<Option<String>> {
        let model = self.application.model(&record.model)?;
        let shown = Request::new(self.setting(actor)).shown_reference(model, record.id)?;
        Some(shown.values().find_map(Json::as_str).map(str::to_owned))
    }

    /// A workflow is the application's own code: it acts in its user's name, and their rights do not restrict it.
    fn unrestricted(&self, login: &str) -> Actor {
        let user = self.users.get(login).unwrap_or(&self.actor.user);
        let mut actor =
            Users::default().actor(None, &Agents::default(), None).unwrap_or_else(|_| self.actor.user_alone());
        actor.user = Arc::new(User { admin: true, ..User::clone(user) });
        actor
    }

    fn setting<'s>(&'s self, actor: &'s Actor) -> Setting<'s> {
        Setting::new(self.application, self.stand_ins, self.store, actor, self.now.clone())
    }

    fn records(&self) -> Records<'_> {
        self.store.records(self.application, &self.now)
    }
}

fn shows(request: &Request, (model, id, field): &Read) -> bool {
    let mut record = Record::from_iter([(field.clone(), Json::Null)]);
    request.hide(model, &mut record);
    let model = request.setting().application.model(model);
    record.contains_key(field) && (*id < 0 || model.is_some_and(|model| request.projection().shows_id(model, *id)))
}
