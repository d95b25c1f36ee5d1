//! A user's work on one form, as data that can be stored between any two moves.

use std::collections::{HashMap, HashSet, VecDeque};

use greenroom_backend::{Backend, Input, Log, Message, NoteKind, OpenedView, Question, Row, Skips};
use greenroom_source::Spanned;
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::Record;
use crate::browser::{self, Bound, Browser, Lines, Task, Waiting};
use crate::outcome::{Decision, FormStatus, Stop};
use crate::path::NodePath;
use crate::plan::{Plan, Start};

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Moved,
    /// Nothing moves until [`Session::answer`] is called.
    Asking(Question),
    Ended,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Session {
    pub(crate) model: String,
    /// The name that the action-view gives. Without one, it opens the model's default form.
    pub(crate) form: Option<String>,
    pub(crate) view_context: Record,
    /// How the `if` of each widget that a step has touched came out, by its text.
    pub(crate) view_conditions: IndexMap<String, bool>,
    pub(crate) inputs: IndexMap<String, Input>,
    pub(crate) skips: Skips,
    pub(crate) seed: Option<Record>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) computed_seed: Option<Record>,

    /// The record before anything ran.
    pub(crate) loaded: Record,
    /// What the form last read from the store, once that is no longer `loaded`.
    pub(crate) reread: Option<Record>,
    /// What the store holds, when an action has saved the record and the form has not read it since.
    pub(crate) stored: Option<Record>,
    pub(crate) record: Record,
    /// The stored records that the form's editors have changed, as they were first read, by reference.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub(crate) edited_references: IndexMap<String, Record>,
    pub(crate) dirty: bool,
    pub(crate) saved: bool,
    pub(crate) lines: Lines,
    /// The `hidden` and `readonly` that actions have set, by widget and attribute.
    pub(crate) locks: IndexMap<String, bool>,
    /// The fields that the user emptied, or that a step named.
    pub(crate) set_by_user: Vec<(NodePath, String)>,

    pub(crate) tasks: VecDeque<Task>,
    /// How many requests the current step has made.
    pub(crate) requests: usize,
    pub(crate) phase: Phase,

    pub(crate) field_errors: IndexMap<String, String>,
    pub(crate) messages: Vec<Message>,
    pub(crate) views: Vec<OpenedView>,
    pub(crate) warnings: IndexSet<String>,
    pub(crate) log: Log,
    #[serde(skip)]
    pub(crate) live: Option<Live>,
}

/// What only a form with a person at it keeps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Live {
    /// All that actions have set on widgets, keyed as `locks` is.
    pub attributes: HashMap<String, Json>,
    /// The `if`s of widgets that could not be evaluated.
    pub doubtful_conditions: HashSet<String>,
    /// What `x-bind` has written during the current step.
    pub bound: Vec<Bound>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    #[default]
    Running,
    Waiting(Box<Waiting>),
    Done,
    Stopped(Stop),
}

/// The row of the trace that stands for the opening of the form.
pub(crate) const OPENING: Row = 0;

impl Session {
    /// Evaluates the action-view and reads the record, or the defaults of a new one. No hook runs yet.
    pub fn open(plan: Plan, start: Start, backend: &dyn Backend) -> Result<Self, Stop> {
        let Start { id, inputs, seed, computed, skips } = start;
        let mut session = Self {
            inputs,
            seed,
            computed_seed: computed,
            skips,
            lines: Lines::for_steps(plan.steps),
            ..Self::default()
        };
        browser::open(&mut session, plan, id, backend)?;
        Ok(session)
    }

    /// Runs one chain on a record, with `start.seed` laid over it and no hook, as a tool bound to an action does. No one
    /// is there to answer, so a question is refused. The session that comes back has ended.
    pub fn run_chain(model: &str, chain: &Spanned<String>, start: Start, backend: &dyn Backend) -> Result<Self, Stop> {
        let skips = Skips { load_hooks: true, ..start.skips };
        let mut session = Self { seed: start.seed, skips, ..Self::default() };
        browser::open_for_chain(&mut session, model, chain, start.id, backend)?;
        loop {
            match session.advance(Plan { action: chain, guard: None, steps: &[] }, backend) {
                Progress::Moved => {}
                Progress::Asking(_) => session.answer(Decision::Refuse, "no one to ask"),
                Progress::Ended => return Ok(session),
            }
        }
    }

    pub(crate) fn open_popup(view: &OpenedView, skips: Skips, backend: &dyn Backend) -> Result<Self, Stop> {
        let mut session = Self { skips, ..Self::default() };
        browser::open_popup(&mut session, view, backend)?;
        Ok(session)
    }

    pub(crate) fn go_live(&mut self) {
        self.live = Some(Live::default());
        self.lines.reserve_numbers();
    }

    /// Gives an idle session its next task. The trace and the errors of the last one are dropped.
    pub(crate) fn wake(&mut self, task: Task) {
        self.log.rows.truncate(OPENING + 1);
        self.field_errors.clear();
        self.requests = 0;
        self.tasks = [task].into();
        self.phase = Phase::Running;
    }

    /// Reads the guard on the record as loaded, with an open form's edits. It is read again after the load hooks.
    pub fn test_guard(&self, plan: Plan, backend: &dyn Backend) -> Result<(), Stop> {
        if plan.guard.is_none() && self.seed.is_none() {
            return Ok(());
        }
        let mut trial = self.clone();
        let mut browser = Browser::new(&mut trial, plan, backend)?;
        browser.seed()?;
        browser.guard("")
    }

    /// Makes one move: at most one request, save or reload. Once the session asks or has ended, it does nothing.
    pub fn advance(&mut self, plan: Plan, backend: &dyn Backend) -> Progress {
        if matches!(self.phase, Phase::Running) {
            let moved = Browser::new(self, plan, backend).and_then(|mut browser| browser.make_move());
            if let Err(stop) = moved {
                self.tasks.clear();
                self.phase = Phase::Stopped(stop);
            }
        }
        match &self.phase {
            Phase::Running => Progress::Moved,
            Phase::Waiting(waiting) => Progress::Asking(waiting.question.clone()),
            Phase::Done | Phase::Stopped(_) => Progress::Ended,
        }
    }

    pub fn question(&self) -> Option<&Question> {
        match &self.phase {
            Phase::Waiting(waiting) => Some(&waiting.question),
            _ => None,
        }
    }

    /// Answers the waiting question, if there is one. `by` tells the trace who or what did.
    pub fn answer(&mut self, decision: Decision, by: &str) {
        let waiting = match std::mem::take(&mut self.phase) {
            Phase::Waiting(waiting) => waiting,
            other => return self.phase = other,
        };
        let word = if decision == Decision::Accept { "Accepted" } else { "Refused" };
        self.log.note(waiting.row, NoteKind::Event, format!("{word} ({by})."));
        if decision == Decision::Refuse {
            self.tasks = waiting.refusal.into();
        }
    }

    /// `Suspended` until the session has ended.
    pub fn status(&self) -> FormStatus {
        match &self.phase {
            Phase::Running | Phase::Waiting(_) => FormStatus::Suspended,
            Phase::Done => FormStatus::Done,
            Phase::Stopped(stop) => stop.status,
        }
    }

    /// Why it stopped, or the question that waits.
    pub fn message(&self) -> Option<&str> {
        match &self.phase {
            Phase::Running | Phase::Done => None,
            Phase::Waiting(waiting) => Some(&waiting.question.displayed),
            Phase::Stopped(stop) => Some(&stop.message),
        }
    }

    pub fn skips(&self) -> &Skips {
        &self.skips
    }

    /// The model's full name.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// What the form holds now, with nothing hidden.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// None for a new record that was never saved.
    pub fn id(&self) -> Option<i64> {
        crate::tree::stored_id(&self.record)
    }

    /// That of the record as the form last read it.
    pub fn version(&self) -> Option<i64> {
        self.id().and(self.baseline().get("version")?.as_i64())
    }

    /// Whether the stored record has changed, or gone, since then.
    pub fn is_stale(&self, backend: &dyn Backend) -> bool {
        let Some((model, id)) = backend.environment().application.model(&self.model).zip(self.id()) else {
            return false;
        };
        backend
            .fetch_readable(model, id)
            .is_none_or(|stored| stored.get("version").and_then(Json::as_i64) != self.version())
    }

    /// What the form believes the store holds.
    pub(crate) fn baseline(&self) -> &Record {
        self.reread.as_ref().unwrap_or(&self.loaded)
    }
}
