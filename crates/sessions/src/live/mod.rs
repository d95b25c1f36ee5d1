//! A form that a person works in: each gesture becomes a step, which the session takes before it goes idle again.

mod edits;
mod keeping;
mod recording;
mod screen;
mod stored_step;

use greenroom_backend::{Backend, Message, OpenedView};
use greenroom_source::{SourceFile, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;
use ts_rs::TS;

pub use self::keeping::KeptForm;
pub use self::recording::{GivenAnswer, RecordedStep, Recording};
pub use self::screen::{Choice, FormPart, FormScreen, FormSheet, LaidField, LaidRow, PartContent, SheetKind};
pub(crate) use self::screen::{FormStop, LaidButton};
use crate::browser::{Browser, Task};
use crate::path::{FieldPath, NodePath};
use crate::session::{OPENING, Phase};
use crate::step::{Assignment, Step, StepValue};
use crate::{Decision, FormStatus, Plan, Progress, Record, Session, Skips, Start, Stop};

/// What a user does. `node` is a line's path as the screen gave it, and empty for the record.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[ts(rename = "FormGesture")]
pub enum Gesture {
    /// Leaves a field with that value.
    Set {
        node: String,
        field: String,
        value: Json,
    },
    Click {
        node: String,
        button: String,
    },
    Add {
        node: String,
        collection: String,
    },
    /// Opens that line, or with an empty `node` leaves all the open ones.
    Enter {
        node: String,
    },
    /// Closes the open line and forgets its edits.
    Discard,
    Remove {
        node: String,
    },
    Save,
    /// Drops the unsaved edits.
    Reload,
    Answer {
        accept: bool,
    },
    CloseWizard,
    /// Retries what stopped at a missing stand-in, if anything did. These skips hold from then on.
    Retry {
        skips: Skips,
    },
}

#[derive(Clone)]
pub struct LiveForm {
    form: Sheet,
    /// The wizards over it, the one in front last.
    wizards: Vec<Sheet>,
    /// The record as the load hooks left it.
    first_shown: Record,
    recording: Option<Recording>,
    /// The gesture that has not ended, since a question waits.
    going: Option<Going>,
    news: News,
}

#[derive(Clone)]
struct Sheet {
    action: Spanned<String>,
    title: Option<String>,
    steps: Vec<Spanned<Step>>,
    session: Session,
    /// For each open line, the state before it was opened.
    before_lines: Vec<Checkpoint>,
    /// Where to go back to once a row's button has run, since its line was opened for that alone.
    way_back: Option<NodePath>,
}

#[derive(Clone)]
struct Checkpoint {
    session: Session,
    recorded: usize,
}

#[derive(Clone)]
struct Going {
    before: Checkpoint,
    /// What a procedure would say for it.
    step: Option<Step>,
    /// None for the opening of a form, which its session already holds.
    task: Option<Task>,
    answers: Vec<GivenAnswer>,
}

/// What the last gesture brought.
#[derive(Clone, Default)]
struct News {
    messages: Vec<Message>,
    /// Those that a browser would open elsewhere.
    views: Vec<OpenedView>,
    outside: Vec<String>,
    stop: Option<FormStop>,
    saved: bool,
    /// The gesture, if it stopped at a missing stand-in.
    unfinished: Option<Going>,
}

fn detached<T>(value: T) -> Spanned<T> {
    Spanned::new(value, SourceFile::detached("the open form", "").start())
}

fn parse(node: &str) -> Result<NodePath, Stop> {
    node.parse().map_err(|error| Stop::refused(format!("`{node}` names no line: {error}")))
}

impl LiveForm {
    /// Opens an action-view's form on a record, or on a new one, and runs its load hooks.
    pub fn open(action: &str, id: Option<i64>, skips: Skips, backend: &dyn Backend) -> Result<Self, Stop> {
        let action = detached(action.to_owned());
        let start = Start { id, skips, ..Start::default() };
        let session = Session::open(Plan { action: &action, guard: None, steps: &[] }, start, backend)?;
        let mut form = Self {
            form: Sheet::new(action, None, session),
            wizards: Vec::new(),
            first_shown: Record::new(),
            recording: None,
            going: None,
            news: News::default(),
        };
        form.begin(None, None);
        form.carry_on(backend);
        form.first_shown = form.form.session.record.clone();
        Ok(form)
    }

    /// As [`Self::open`], and notes each step from then on.
    pub fn record(action: &str, id: Option<i64>, skips: Skips, backend: &dyn Backend) -> Result<Self, Stop> {
        let mut form = Self::open(action, id, skips, backend)?;
        if let Some(FormStop { status, message, needs, .. }) = form.news.stop.clone() {
            return Err(Stop { status, message, needs: needs.map(Box::new) });
        }
        form.form.session.live.iter_mut().for_each(|live| live.bound.clear());
        form.recording = Some(Recording::of(&form.form.session, action, id));
        Ok(form)
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    pub fn stop_recording(&mut self) -> Option<Recording> {
        let mut recording = self.recording.take()?;
        recording.writes = self.wizards.iter().chain([&self.form]).fold(recording.writes, |mut writes, sheet| {
            writes.extend(sheet.session.log.writes.iter().cloned());
            writes
        });
        Some(recording)
    }

    pub fn session(&self) -> &Session {
        &self.form.session
    }

    pub fn action(&self) -> &str {
        &self.form.action
    }

    pub fn is_asking(&self) -> bool {
        self.going.is_some()
    }

    /// Whether the record's form is all that is open, as a run or the end of a recording needs.
    pub fn ensure_settled(&self) -> Result<(), Stop> {
        let reason = match &self.news.stop {
            _ if self.is_asking() => "Answer the form's question first.",
            _ if !self.wizards.is_empty() => "Close the wizard first.",
            Some(stop) => &stop.message,
            None => return Ok(()),
        };
        Err(Stop::refused(reason))
    }

    /// The error is a gesture that makes no sense now. What the application refuses is on the screen instead.
    pub fn act(&mut self, gesture: Gesture, backend: &dyn Backend) -> Result<(), Stop> {
        if self.is_asking() != matches!(gesture, Gesture::Answer { .. }) {
            return Err(Stop::refused(if self.is_asking() {
                "Answer the form's question first."
            } else {
                "The form asks nothing."
            }));
        }
        let unfinished = std::mem::take(&mut self.news).unfinished;
        if !matches!(gesture, Gesture::Answer { .. } | Gesture::Retry { .. }) {
            self.front().way_back = None;
        }
        match gesture {
            Gesture::Set { node, field, value } => {
                let target = detached(FieldPath { node: parse(&node)?, field });
                self.take(Step::Set(vec![Assignment { target, value: detached(StepValue::Literal(value)) }]));
            }
            Gesture::Click { node, button } => {
                let at = Some(parse(&node)?).filter(|node| !node.is_root()).map(detached);
                let sheet = self.front();
                let row = at.as_ref().filter(|line| !sheet.session.lines.open().is_within(line));
                sheet.way_back = row.and_then(|line| line.split_last()).map(|(owner, _)| owner);
                self.take(Step::Click { at, button: detached(button) });
            }
            Gesture::Add { node, collection } => {
                let collection = detached(FieldPath { node: parse(&node)?, field: collection });
                self.take(Step::Add { collection, seed: Vec::new() });
            }
            Gesture::Remove { node } => self.take(Step::Remove(detached(parse(&node)?))),
            Gesture::Save => self.take(Step::Save),
            Gesture::Enter { node } => self.enter(&parse(&node)?),
            Gesture::Discard => self.discard()?,
            Gesture::Reload if self.recording.is_some() && self.wizards.is_empty() => {
                return Err(Stop::refused("No step reloads a form. Stop the recording first."));
            }
            Gesture::Reload => self.reload(),
            Gesture::Answer { accept } => self.answer(accept),
            Gesture::CloseWizard => self.close_wizard(),
            Gesture::Retry { skips } => self.retry(unfinished, skips, backend),
        }
        self.carry_on(backend);
        self.go_back(backend);
        Ok(())
    }

    fn go_back(&mut self, backend: &dyn Backend) {
        let is_over = !self.is_asking() && self.news.unfinished.is_none();
        let Some(owner) = self.front().way_back.take_if(|_| is_over) else { return };
        let stop = self.news.stop.take();
        self.enter(&owner);
        self.carry_on(backend);
        self.news.stop = stop.or(self.news.stop.take());
    }

    /// The form goes back to where the gesture began, unless that would forget a save.
    fn retry(&mut self, unfinished: Option<Going>, skips: Skips, backend: &dyn Backend) {
        let Some(Going { before, step, task, .. }) = unfinished else { return self.skip(&skips) };
        let is_opening = task.is_none();
        if is_opening || before.session.log.stores == self.front().session.log.stores {
            self.restore(before);
        }
        self.skip(&skips);
        self.begin(step, task);
        self.carry_on(backend);
        if is_opening && self.wizards.is_empty() {
            self.first_shown = self.form.session.record.clone();
        }
    }

    fn skip(&mut self, skips: &Skips) {
        self.recording.iter_mut().for_each(|recording| recording.skips = skips.clone());
        for sheet in self.wizards.iter_mut().chain([&mut self.form]) {
            let earlier = sheet.before_lines.iter_mut().map(|before| &mut before.session);
            earlier.chain([&mut sheet.session]).for_each(|session| session.skips = skips.clone());
        }
    }

    fn front(&mut self) -> &mut Sheet {
        self.wizards.last_mut().unwrap_or(&mut self.form)
    }

    fn checkpoint(&mut self) -> Checkpoint {
        let recorded = self.recording.as_ref().map_or(0, |recording| recording.steps.len());
        Checkpoint { session: self.front().session.clone(), recorded }
    }

    fn begin(&mut self, step: Option<Step>, task: Option<Task>) {
        let step = step.map(|step| self.front().session.replayable(&step));
        self.going = Some(Going { before: self.checkpoint(), step, task: task.clone(), answers: Vec::new() });
        if let Some(task) = task {
            self.front().session.wake(task);
        }
    }

    fn take(&mut self, step: Step) {
        self.front().steps = vec![detached(step.clone())];
        self.begin(Some(step), Some(Task::Step(0)));
    }

    /// No step opens a line, since the first one on it does. Leaving a changed line is a `commit`.
    fn enter(&mut self, node: &NodePath) {
        let left = self.front().session.lines.changed_line_outside(node);
        self.begin(left.map(|line| Step::Commit(detached(line))), Some(Task::enter(node, OPENING)));
    }

    fn reload(&mut self) {
        self.front().session.lines.close_all();
        self.begin(None, Some(Task::Reload { node: NodePath::default(), row: OPENING }));
    }

    fn discard(&mut self) -> Result<(), Stop> {
        let sheet = self.front();
        let Some(before) = sheet.before_lines.last() else { return Ok(()) };
        if before.session.log.stores != sheet.session.log.stores {
            return Err(Stop::refused("An action has saved since this line was opened, so it can only be closed."));
        }
        let Some(before) = sheet.before_lines.pop() else { return Ok(()) };
        self.restore(before);
        Ok(())
    }

    fn restore(&mut self, Checkpoint { session, recorded }: Checkpoint) {
        self.front().session = session;
        self.recording.iter_mut().for_each(|recording| recording.steps.truncate(recorded));
    }

    fn answer(&mut self, accept: bool) {
        let session = &mut self.front().session;
        let question = session.question().cloned();
        session.answer(if accept { Decision::Accept } else { Decision::Refuse }, "the user");
        if let Some((going, question)) = self.going.as_mut().zip(question) {
            going.answers.push(GivenAnswer { question, accepted: accept });
        }
    }

    /// The form under a wizard that saved something is read again, unless that would drop its edits.
    fn close_wizard(&mut self) {
        let Some(wizard) = self.wizards.pop() else { return };
        let writes = wizard.session.log.writes;
        if writes.is_empty() {
            return;
        }
        if let Some(recording) = &mut self.recording {
            recording.writes.extend(writes.iter().cloned());
            recording.end("The wizard saved something that no step can say, so the recording ends before it.");
        }
        let session = &mut self.front().session;
        session.log.writes.extend(writes);
        if !session.dirty {
            self.reload();
        }
    }

    /// Moves until the session is idle or asks.
    fn carry_on(&mut self, backend: &dyn Backend) {
        while self.going.is_some() {
            let Sheet { action, steps, session, .. } = self.wizards.last_mut().unwrap_or(&mut self.form);
            let progress = session.advance(Plan { action, guard: None, steps }, backend);
            self.news.messages.append(&mut session.messages);
            if progress == Progress::Moved {
                continue;
            }
            let Some(going) = self.going.take_if(|_| progress == Progress::Ended) else { return };
            self.conclude(going, backend);
        }
    }

    fn conclude(&mut self, going: Going, backend: &dyn Backend) {
        if matches!(&self.front().session.phase, Phase::Stopped(stop) if stop.needs.is_some()) {
            self.news.unfinished = Some(going.clone());
        }
        let Going { before, step, answers, .. } = going;
        let is_wizard = !self.wizards.is_empty();
        let session = &mut self.front().session;
        let stop = if let Phase::Stopped(stop) = std::mem::replace(&mut session.phase, Phase::Done) {
            Some(stop)
        } else {
            None
        };
        let (views, wrote) = (std::mem::take(&mut session.views), session.log.stores != before.session.log.stores);
        let bound = session.live.as_mut().map(|live| std::mem::take(&mut live.bound)).unwrap_or_default();
        let bound = bound.into_iter().map(|bound| session.replayable_bound(bound)).collect();
        let closes = stop.as_ref().is_some_and(|stop| stop.status == FormStatus::Closed);
        let (stack, outside) = (std::mem::take(&mut session.log.stack), std::mem::take(&mut session.log.outside));
        self.news.saved |= wrote;
        self.news.outside.extend(outside);
        self.news.stop = stop.clone().filter(|_| !(closes && is_wizard)).map(|stop| FormStop { stack, ..stop.into() });

        let mut is_undone = false;
        if let Some(recording) = self.recording.as_mut().filter(|recording| !is_wizard && !recording.is_over) {
            // A run ends where a step stops, so a step that stopped and left nothing behind is undone.
            is_undone = stop.is_some() && !closes && !wrote;
            recording.note(step.filter(|_| !is_undone), bound, answers, is_undone);
            if stop.is_some() && !is_undone {
                recording.end("A run ends at this step, so nothing after it is recorded.");
            }
        }
        if is_undone {
            let errors = std::mem::take(&mut self.front().session.field_errors);
            self.restore(before);
            self.front().session.field_errors = errors;
            self.news.stop.iter_mut().for_each(|stop| stop.taken_back = true);
            return;
        }
        self.front().track_open_lines(before);
        if closes {
            self.close_wizard();
        }
        views.into_iter().for_each(|view| self.show(view, backend));
    }

    fn show(&mut self, view: OpenedView, backend: &dyn Backend) {
        if let Some(recording) = self.recording.as_mut().filter(|_| view.popup && self.wizards.is_empty()) {
            recording.flag_wizard(&view);
        }
        if !view.popup || view.view_type.as_deref() != Some("form") || self.going.is_some() {
            return self.news.views.push(view);
        }
        match Session::open_popup(&view, self.form.session.skips.clone(), backend) {
            Ok(session) => {
                self.wizards.push(Sheet::new(detached(view.action), view.title, session));
                self.begin(None, None);
            }
            Err(stop) => self.news.stop = Some(stop.into()),
        }
    }

    /// The records that a reference or a many-to-many may take, by its domain and its `onSelect`. The form stays as it is.
    pub fn choices(&mut self, node: &str, field: &str, text: &str, backend: &dyn Backend) -> Result<Vec<Choice>, Stop> {
        let Sheet { action, session, .. } = self.front();
        let mut session = session.clone();
        Browser::new(&mut session, Plan { action, guard: None, steps: &[] }, backend)?.choices(
            &parse(node)?,
            field,
            text,
        )
    }
}

impl Sheet {
    fn new(action: Spanned<String>, title: Option<String>, mut session: Session) -> Self {
        session.go_live();
        Self { action, title, steps: Vec::new(), session, before_lines: Vec::new(), way_back: None }
    }

    fn track_open_lines(&mut self, before: Checkpoint) {
        let (was, is) = (before.session.lines.open(), self.session.lines.open());
        let kept = was.segments.iter().zip(&is.segments).take_while(|(was, is)| was == is).count();
        self.before_lines.truncate(kept);
        self.before_lines.resize(is.segments.len(), before);
    }
}
