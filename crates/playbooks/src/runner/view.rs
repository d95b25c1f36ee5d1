//! Rooms as they are shown.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::approvals::{Setback, Wanted};
use super::plan::{Attempt, CallStatus, PlannedCall};
use super::room::{Line, Lines, People, Room, total};
use super::{PlaybookRunner, Refusal, Result, RoomOutcome, Submission};
use crate::course::Course;
use crate::definition::{Field, Risk};
use crate::outline::TaskOutline;
use crate::tenant::Reading;
use crate::{Json, JsonMap};

#[derive(Debug, Serialize, TS)]
pub struct RoomSummary {
    pub id: i64,
    pub playbook: Option<String>,
    #[serde(flatten)]
    pub people: People,
    pub parent: Option<i64>,
    #[ts(type = "string")]
    pub opened_at: Timestamp,
    pub state: RoomState,
    pub outcome: Option<RoomOutcome>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    Open,
    /// For an approver.
    Waiting,
    Closed,
}

#[derive(Debug, Serialize, TS)]
pub struct RoomView {
    #[serde(flatten)]
    pub summary: RoomSummary,
    /// Why it cannot go on with the files as they are now.
    pub problem: Option<String>,
    pub tasks: Vec<TaskView>,
    pub form: Vec<Field>,
    /// To the form, as they were last typed or submitted.
    pub answers: JsonMap,
    pub waiting: Vec<Wanted>,
    /// Whose submit waits.
    pub submitter: Option<String>,
    /// Why the last submit no longer waits for its approval.
    pub setback: Option<Setback>,
    /// Once it is closed.
    pub submission: Option<Submission>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "RoomTask")]
pub struct TaskView {
    #[serde(flatten)]
    pub outline: TaskOutline,
    pub done: bool,
    /// The tasks that keep it closed.
    pub waiting_for: Vec<String>,
    pub lines: Vec<Line>,
    /// The room of its sub-playbook, once started.
    pub room: Option<i64>,
    /// What became of that room.
    pub outcome: Option<RoomOutcome>,
    /// Whether nothing that it sent is in effect.
    pub can_abandon: bool,
}

/// What a submitter confirms, an approver approves, and a receipt keeps.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Recap {
    pub token: String,
    pub lines: Vec<RecapLine>,
    pub total: String,
    /// Each answer of the form, after its label.
    pub answers: Vec<(String, Json)>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RecapLine {
    pub task: String,
    #[serde(rename = "ref")]
    pub item: String,
    pub name: String,
    pub quantity: u32,
    pub fields: JsonMap,
    pub amount: String,
}

#[derive(Debug, Serialize, TS)]
pub struct CallView {
    /// By which it is cancelled or settled.
    pub position: usize,
    pub name: String,
    pub line: Option<String>,
    pub tool: Option<String>,
    /// `POST /orders`.
    pub route: Option<String>,
    pub status: CallStatus,
    pub message: Option<String>,
    /// Until it is sent, a result that it reads is shown as its source.
    pub args: Option<Json>,
    pub output: Option<JsonMap>,
    pub risk: Option<Risk>,
    pub reversible: bool,
    /// Whether it is the cancellation of another.
    pub cancels: bool,
    /// Whether the tenant is told the action's key, and so would recognise a repeat.
    pub carries_key: bool,
    /// What the tenant makes of `args`, unless it refuses them.
    pub reading: Option<Reading>,
    /// Each time that it was sent, oldest first.
    pub attempts: Vec<Attempt>,
}

impl PlaybookRunner<'_> {
    /// The latest, newest first.
    pub fn rooms(&self, limit: u32) -> Result<Vec<RoomSummary>> {
        self.store.room_ids(limit)?.into_iter().map(|id| self.summary(&self.room(id)?)).collect()
    }

    pub fn view(&self, room: i64) -> Result<RoomView> {
        let room = self.room(room)?;
        let (problem, tasks, form) = match self.course(&room) {
            Ok(course) => (None, self.tasks(&room, &course)?, course.playbook.guard.form.clone()),
            Err(Refusal::Rule(problem) | Refusal::Unknown(problem)) => (Some(problem), Vec::new(), Vec::new()),
            Err(error) => return Err(error),
        };
        let submission = room.receipt.as_ref().map(|_| self.submission(&room)).transpose()?;
        Ok(RoomView {
            summary: self.summary(&room)?,
            answers: room.kept_answers().clone(),
            waiting: self.waiting(&room)?,
            submitter: room.pending.map(|pending| pending.by),
            setback: room.setback,
            problem,
            tasks,
            form,
            submission,
        })
    }

    fn tasks(&self, room: &Room, course: &Course) -> Result<Vec<TaskView>> {
        let view = |(name, task): (&String, _)| {
            let child = room.children.get(name).copied();
            Ok(TaskView {
                outline: TaskOutline::new(course, task),
                done: self.is_done(room, name)?,
                waiting_for: self.awaited(room, course, task)?.into_iter().map(str::to_owned).collect(),
                lines: room.chosen.get(name).cloned().unwrap_or_default(),
                room: child,
                outcome: child.map(|child| self.outcome(&self.room(child)?)).transpose()?.flatten(),
                can_abandon: room.require_open().is_ok() && child.map_or(Ok(false), |child| self.can_abandon(child))?,
            })
        };
        course.playbook.tasks.iter().map(view).collect()
    }

    pub(super) fn call_views(&self, calls: &[PlannedCall]) -> Vec<CallView> {
        calls.iter().enumerate().map(|(position, call)| self.call_view(position, call)).collect()
    }

    fn call_view(&self, position: usize, call: &PlannedCall) -> CallView {
        let request = call.request.as_ref();
        let args =
            call.sent.clone().or_else(|| request.map(|request| request.args.sketch(&self.shape_of(&request.tool))));
        let read = request.zip(args.as_ref()).map(|(request, args)| self.tenant().read(&request.tool, args));
        // A result still to come is a text placeholder, which the schema may refuse although the real value would do.
        let foreseen = read
            .as_ref()
            .and_then(|read| read.as_ref().err())
            .filter(|_| call.status == CallStatus::Pending && call.reads.is_empty());
        let operation = request.and_then(|request| self.station.api.as_ref()?.operation(&request.tool));
        CallView {
            position,
            name: call.name.clone(),
            line: call.line.clone(),
            tool: request.map(|request| request.tool.clone()),
            route: operation.map(|operation| operation.route.clone()),
            status: if call.hold.is_some() { CallStatus::Held } else { call.status },
            message: call.hold.as_ref().or(call.message.as_ref()).or(foreseen).cloned(),
            output: call.output(),
            risk: call.risk,
            reversible: call.reversal.is_some(),
            cancels: call.cancels.is_some(),
            carries_key: request.is_some_and(|request| request.carries_key),
            reading: read.and_then(Result::ok).map(|(_, reading)| reading),
            attempts: call.attempts.clone(),
            args,
        }
    }

    fn summary(&self, room: &Room) -> Result<RoomSummary> {
        let state = match room.receipt {
            Some(_) => RoomState::Closed,
            None if room.abandoned => RoomState::Closed,
            None if self.waiting(room)?.is_empty() => RoomState::Open,
            None => RoomState::Waiting,
        };
        let Room { id, parent, opened_at, .. } = *room;
        let (playbook, people, outcome) = (room.playbook.clone(), room.people.clone(), self.outcome(room)?);
        Ok(RoomSummary { id, playbook, people, parent, opened_at, state, outcome })
    }
}

impl Recap {
    pub(super) fn new(lines: &Lines, fields: &[Field], form: &JsonMap, token: String) -> Self {
        let all = lines.iter().flat_map(|(task, lines)| lines.iter().map(move |resolved| (task, resolved)));
        let listed = all.map(|(task, resolved)| RecapLine {
            task: (*task).to_owned(),
            item: resolved.line.item.clone(),
            name: resolved.item.name.clone(),
            quantity: resolved.line.quantity,
            fields: resolved.line.fields.clone(),
            amount: resolved.amount().to_plain_string(),
        });
        let answers =
            fields.iter().filter_map(|field| Some((field.label.clone(), form.get(&field.name)?.clone()))).collect();
        Self { token, lines: listed.collect(), total: total(lines).to_plain_string(), answers }
    }
}
