//! The client's half: it carries out the steps, sends chains to the server, and acts on the replies.

mod binding;
mod chains;
mod choices;
mod context;
mod editors;
mod limits;
mod lines;
mod merging;
mod nodes;
mod opening;
mod painting;
mod payload;
mod reading;
mod replies;
mod saving;
mod steps;
mod task;
mod validation;
mod values;

use std::sync::Arc;

use greenroom_application::{Application, Form, Model};
use greenroom_backend::{Backend, Fault, Message, MessageKind, NoteKind, OpenedView, Question, Row, RowKind};
use greenroom_source::Location;

pub(crate) use self::binding::Bound;
pub(crate) use self::lines::Lines;
pub(crate) use self::opening::{open, open_for_chain, open_popup};
pub(crate) use self::payload::outgoing;
pub(crate) use self::reading::read;
pub(crate) use self::task::{Task, Waiting};
pub use self::values::IDENTITY;
use crate::Record;
use crate::outcome::{FormStatus, Stop};
use crate::plan::Plan;
use crate::session::{OPENING, Phase, Session};

type Result<T = ()> = std::result::Result<T, Stop>;

pub(crate) struct Browser<'s> {
    session: &'s mut Session,
    plan: Plan<'s>,
    backend: &'s dyn Backend,
    form: Arc<Form>,
    /// The current row of the trace, on which a stop is noted.
    row: Row,
}

impl<'s> Browser<'s> {
    pub fn new(session: &'s mut Session, plan: Plan<'s>, backend: &'s dyn Backend) -> Result<Self> {
        let form = opening::form(backend, &session.model, session.form.as_deref())?;
        Ok(Self { session, plan, backend, form, row: OPENING })
    }

    pub fn make_move(&mut self) -> Result {
        while matches!(self.session.phase, Phase::Running) {
            let Some(task) = self.session.tasks.pop_front() else {
                self.session.phase = Phase::Done;
                break;
            };
            let is_move = task.is_move();
            let performed = self.perform(task);
            self.backend.report(&mut self.session.log, self.row);
            performed.inspect_err(|stop| self.session.log.note(self.row, NoteKind::Stop, &stop.message))?;
            if is_move {
                break;
            }
        }
        Ok(())
    }

    fn perform(&mut self, task: Task) -> Result {
        match task {
            Task::Seed => self.seed(),
            Task::Guard => self.guard(" once the form has loaded"),
            Task::Step(step) => self.begin_step(step),
            Task::Act { step, node, row } => self.under(row).act(step, &node),
            Task::Enter { node, with_popup, row } => self.under(row).enter(&node, with_popup),
            Task::Assign { node, field, value, row, location } => {
                self.under(row).assign(&node, &field, value, location)
            }
            Task::SeedLine { step, node, row } => self.under(row).seed_line(step, &node),
            Task::RemoveLine { node, row } => self.under(row).remove_line(&node),
            Task::OnChange { node, field, row } => self.under(row).on_change(&node, &field),
            Task::Hook { node, hook, row } => self.under(row).hook(&node, hook),
            Task::Chain { scope, label, items, location } => {
                self.under(scope.row).start_chain(scope, label, items, location)
            }
            Task::Request { scope, items } => self.under(scope.row).send(&scope, &items),
            Task::ChainEnd => Ok(()),
            Task::Validate { node, row } => self.under(row).validate(&node),
            Task::Say { message, row } => self.under(row).say(message),
            Task::Show { view, row } => self.under(row).show(view),
            Task::Ask { question, refusal, row, location } => self.under(row).ask(question, refusal, location),
            Task::Mark { errors, row } => self.under(row).mark(errors),
            Task::Save { only_if_dirty, row } => self.under(row).save(only_if_dirty),
            Task::SaveMember { node, row } => self.under(row).save_member(&node),
            Task::Reload { node, row } => self.under(row).reload(&node),
            Task::Stop { stop, row } => {
                self.row = row;
                Err(stop)
            }
        }
    }

    fn under(&mut self, row: Row) -> &mut Self {
        self.row = row;
        self
    }

    fn application(&self) -> &'s Application {
        self.backend.environment().application
    }

    fn read(&self, model: &Model, id: i64) -> Result<Record> {
        Ok(reading::read(self.backend, model, id)?)
    }

    /// Puts those tasks, in that order, before all the others.
    fn then(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        tasks.into_iter().rev().for_each(|task| self.session.tasks.push_front(task));
    }

    /// Starts a row under the current one, and makes it the current one.
    fn begin(&mut self, kind: RowKind, label: impl Into<String>, location: Option<Location>) {
        self.row = self.session.log.begin(Some(self.row), kind, label.into(), location);
    }

    fn note(&mut self, kind: NoteKind, text: impl Into<String>) {
        self.session.log.note(self.row, kind, text);
    }

    fn stop_for(&mut self, fault: Fault, in_load_hooks: bool) -> Stop {
        self.row = fault.action.as_ref().map_or(self.row, |(_, row)| *row);
        Stop::of(fault, in_load_hooks)
    }

    fn say(&mut self, message: Message) -> Result {
        if message.kind != MessageKind::Error {
            self.note(NoteKind::Event, format!("Shows: {}", message.text));
        }
        self.session.messages.push(message);
        Ok(())
    }

    fn show(&mut self, view: OpenedView) -> Result {
        let name = view.name.as_ref().or(view.title.as_ref()).unwrap_or(&view.action);
        self.note(NoteKind::Event, format!("A browser would open `{name}`. A run does not follow it."));
        self.session.views.push(view);
        Ok(())
    }

    fn ask(&mut self, question: Question, refusal: Vec<Task>, location: Option<Location>) -> Result {
        self.begin(RowKind::Question, &question.displayed, location);
        self.session.phase = Phase::Waiting(Box::new(Waiting { question, refusal, row: self.row }));
        Ok(())
    }

    fn mark(&mut self, errors: Vec<(String, String)>) -> Result {
        let listed: Vec<_> = errors.iter().map(|(field, message)| format!("{field}: {message}")).collect();
        self.session.field_errors.extend(errors);
        Err(Stop::new(FormStatus::Error, listed.join(" ")))
    }
}
