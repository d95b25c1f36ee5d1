//! A room: one conversation, with its people, its playbook and the lines chosen so far.

use greenroom_script::Decimal;
use indexmap::IndexMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::RoomOutcome;
use super::approvals::{Pending, Setback};
use super::plan::{CallStatus, PlannedCall, Planner};
use super::submit::Receipt;
use super::{PlaybookRunner, Refusal, Result, unknown};
use crate::course::Course;
use crate::definition::{Field, Item, Kind, LinePart, SelectingSkill, Task};
use crate::station::first_error;
use crate::submitters::Authority;
use crate::{Json, JsonMap};

const FORMAT: u32 = 1;
const MAX_LINES: usize = 10_000;
const MAX_QUANTITY: u32 = 1_000_000_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "RoomPeople")]
pub struct People {
    /// The login of the person whom the room serves.
    pub owner: Option<String>,
    /// The login of the person who sent the agent.
    pub principal: Option<String>,
    /// What conditions read as `agent.mode`.
    pub agent_mode: Option<String>,
    /// The station's layers that apply on top of the playbook's rules.
    pub layers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "RoomLine")]
pub struct Line {
    /// An item of the catalogue.
    #[serde(rename = "ref")]
    pub item: String,
    #[serde(default = "one")]
    pub quantity: u32,
    #[serde(default)]
    pub fields: JsonMap,
}

fn one() -> u32 {
    1
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Room {
    format: u32,
    #[serde(skip)]
    pub(super) id: i64,
    /// None outside any playbook.
    pub(super) playbook: Option<String>,
    pub(super) people: People,
    pub(super) opened_at: Timestamp,
    pub(super) parent: Option<i64>,
    pub(super) params: JsonMap,
    /// Rises with each change of lines, which voids a confirmation and an approval.
    pub(super) revision: u64,
    /// A task that is here is done, even with no lines.
    pub(super) chosen: IndexMap<String, Vec<Line>>,
    /// The room of each sub-playbook that was started.
    pub(super) children: IndexMap<String, i64>,
    /// The answers to the submit's form, as they were typed.
    #[serde(default)]
    pub(super) answers: JsonMap,
    pub(super) pending: Option<Pending>,
    /// Why the last submit no longer waits for its approval.
    #[serde(default)]
    pub(super) setback: Option<Setback>,
    /// A sub-playbook that its parent goes on without.
    #[serde(default)]
    pub(super) abandoned: bool,
    /// Once there, the playbook is closed.
    pub(super) receipt: Option<Receipt>,
}

/// A line with what the catalogue and its kind say of it. An extra line has no kind.
pub(super) struct Resolved<'a> {
    pub(super) line: Line,
    pub(super) item: &'a Item,
    pub(super) kind: Option<&'a Kind>,
}

pub(super) type Lines<'a> = IndexMap<&'a str, Vec<Resolved<'a>>>;

impl<'a> PlaybookRunner<'a> {
    /// Without a playbook, any selecting skill may choose lines, under the station's own guard.
    pub fn open(&self, playbook: Option<&str>, people: People) -> Result<i64> {
        people.owner.iter().chain(&people.principal).try_for_each(|login| self.user(login))?;
        let room = Room::new(playbook, people, self.now);
        self.authority(&room, &self.course(&room)?)?;
        Ok(self.store.add_room(&room)?)
    }

    /// Sets a task's lines and counts it done. No lines skip it.
    pub fn select(&self, room: i64, task: &str, lines: Vec<Line>) -> Result<()> {
        self.store.transaction(|| {
            let mut room = self.room(room)?;
            let course = self.course(&room)?;
            let task = self.open_task(&room, &course, task)?;
            let lines = match self.station.skill_of(task) {
                Some(skill) => self.resolve(task, skill, lines)?.into_iter().map(|resolved| resolved.line).collect(),
                None if lines.is_empty() && !room.children.contains_key(&task.name.value) => lines,
                None => return Err(format!("the task `{}` takes no lines", task.name.value).into()),
            };
            if room.chosen.get(&task.name.value) != Some(&lines) {
                room.chosen.insert(task.name.value.clone(), lines);
                self.revise(&mut room)?;
            }
            Ok(())
        })
    }

    /// The room of a task's sub-playbook, which is opened the first time.
    pub fn enter(&self, room: i64, task: &str) -> Result<i64> {
        self.store.transaction(|| {
            let mut room = self.room(room)?;
            if let Some(child) = room.children.get(task) {
                return Ok(*child);
            }
            let course = self.course(&room)?;
            let task = self.open_task(&room, &course, task)?;
            let playbook = self
                .station
                .playbook_of(task)
                .ok_or_else(|| format!("the task `{}` is not a playbook", task.name.value))?;
            let mut child = Room::new(Some(&playbook.name), room.people.clone(), self.now);
            self.course(&child)?;
            child.parent = Some(room.id);
            child.params = Planner::new(self, &room, &course, &JsonMap::new()).params(task)?;
            let id = self.store.add_room(&child)?;
            room.chosen.shift_remove(&task.name.value);
            room.children.insert(task.name.value.clone(), id);
            self.revise(&mut room)?;
            Ok(id)
        })
    }

    /// Gives up a task's sub-playbook, so that the task can be skipped or started again.
    pub fn abandon(&self, room: i64, task: &str) -> Result<()> {
        let _turn = self.take_turn()?;
        self.store.transaction(|| {
            let mut room = self.room(room)?;
            room.require_open()?;
            let child = room.children.shift_remove(task);
            self.close_unsent(child.ok_or_else(|| format!("the task `{task}` has no sub-playbook under way"))?)?;
            self.revise(&mut room)
        })
    }

    /// Refuses to lose sight of a call that is, or may be, in effect.
    fn close_unsent(&self, id: i64) -> Result<()> {
        let mut room = self.room(id)?;
        if let Some(call) = self.call_in_effect(id)? {
            let way_out = if call.status == CallStatus::Done { "cancel it" } else { "say whether it arrived" };
            return Err(format!("room {id} has sent `{}`: {way_out} first", call.name).into());
        }
        room.children.values().try_for_each(|&child| self.close_unsent(child))?;
        self.withdraw_approvals(&mut room)?;
        room.abandoned = true;
        Ok(self.store.update_room(id, &room)?)
    }

    fn call_in_effect(&self, room: i64) -> Result<Option<PlannedCall>> {
        let is_in_effect = |call: &PlannedCall| {
            call.status == CallStatus::Unknown || call.status == CallStatus::Done && call.cancels.is_none()
        };
        Ok(self.store.room_calls(room)?.into_iter().find(is_in_effect))
    }

    pub(super) fn can_abandon(&self, room: i64) -> Result<bool> {
        for &child in self.room(room)?.children.values() {
            if !self.can_abandon(child)? {
                return Ok(false);
            }
        }
        Ok(self.call_in_effect(room)?.is_none())
    }

    pub(super) fn outcome(&self, room: &Room) -> Result<Option<RoomOutcome>> {
        Ok(match (&room.receipt, &room.setback) {
            _ if room.abandoned => Some(RoomOutcome::Abandoned),
            (Some(_), _) => Some(RoomOutcome::of(&self.store.room_calls::<PlannedCall>(room.id)?)),
            (None, Some(Setback::Declined { .. })) => Some(RoomOutcome::Declined),
            (None, _) => None,
        })
    }

    pub fn people(&self, room: i64) -> Result<People> {
        Ok(self.room(room)?.people)
    }

    fn revise(&self, room: &mut Room) -> Result<()> {
        room.revision += 1;
        self.void_approvals(room, Setback::LinesChanged)?;
        Ok(self.store.update_room(room.id, room)?)
    }

    pub(super) fn room(&self, id: i64) -> Result<Room> {
        let room: Room = self.store.room(id)?.ok_or_else(|| Refusal::Unknown(format!("there is no room {id}")))?;
        if room.format > FORMAT {
            return Err(format!("room {id} was written by a newer Greenroom: upgrade to open it").into());
        }
        Ok(Room { id, ..room })
    }

    /// Refuses what has an error, as the files are now.
    pub(super) fn course(&self, room: &Room) -> Result<Course<'a>> {
        let station = self.station;
        if let Some(error) = first_error(&station.provisioning) {
            return Err(format!("the station does not open: {error}").into());
        }
        let Some(name) = &room.playbook else { return Ok(Course::new(station, &station.outside)) };
        let playbook = station
            .playbooks
            .get(name)
            .ok_or_else(|| unknown("there is no playbook", name, station.playbooks.keys()))?;
        match first_error(&playbook.diagnostics) {
            Some(error) => Err(format!("{name} has an error: {error}").into()),
            None => Ok(Course::new(station, playbook)),
        }
    }

    pub(super) fn authority<'r>(&'r self, room: &'r Room, course: &Course<'r>) -> Result<Authority<'r>> {
        let known = &self.station.settings.layers;
        let mut layers = vec![(course.playbook.name.as_str(), course.playbook.guard.rules.as_slice())];
        for name in &room.people.layers {
            layers
                .push((name, known.get(name).ok_or_else(|| unknown("the station has no layer", name, known.keys()))?));
        }
        Ok(Authority { users: self.users, people: &room.people, layers })
    }

    fn open_task(&self, room: &Room, course: &Course<'a>, name: &str) -> Result<&'a Task> {
        room.require_open()?;
        let tasks = &course.playbook.tasks;
        let task = tasks.get(name).ok_or_else(|| unknown("this room has no task", name, tasks.keys()))?;
        match self.awaited(room, course, task)?.as_slice() {
            [] => Ok(task),
            awaited => Err(format!("`{name}` is not open yet: it waits for {}", awaited.join(" and ")).into()),
        }
    }

    /// The tasks that must still be done before this one opens.
    pub(super) fn awaited(&self, room: &Room, course: &Course<'a>, task: &Task) -> Result<Vec<&'a str>> {
        let undone = |name| self.is_done(room, name).map(|done| (!done).then_some(name)).transpose();
        course.awaited_by(task).into_iter().filter_map(undone).collect()
    }

    pub(super) fn is_done(&self, room: &Room, task: &str) -> Result<bool> {
        match room.children.get(task) {
            Some(child) => Ok(self.room(*child)?.receipt.is_some()),
            None => Ok(room.chosen.contains_key(task)),
        }
    }

    /// The room's lines, checked against the files as they are now, in the order of the tasks.
    pub(super) fn lines(&self, room: &Room, course: &Course<'a>) -> Result<Lines<'a>> {
        let selecting = course.playbook.tasks.values().filter_map(|task| Some((task, self.station.skill_of(task)?)));
        let mut lines = Lines::new();
        for (task, skill) in selecting {
            if let Some(chosen) = room.chosen.get(&task.name.value).filter(|chosen| !chosen.is_empty()) {
                lines.insert(&task.name, self.resolve(task, skill, chosen.clone())?);
            }
        }
        match room.chosen.iter().find(|(task, chosen)| !chosen.is_empty() && !lines.contains_key(task.as_str())) {
            Some((task, _)) => Err(format!("the task `{task}` no longer chooses lines: open another room").into()),
            None => Ok(lines),
        }
    }

    fn resolve(&self, task: &Task, skill: &'a SelectingSkill, lines: Vec<Line>) -> Result<Vec<Resolved<'a>>> {
        let (name, catalogue) = (&task.name.value, &self.station.settings.catalogue);
        // A playbook is responsible for the calls that it runs. Outside one, the skill does.
        let is_outside = self.station.outside.tasks.get(name).is_some_and(|own| std::ptr::eq(own, task));
        let faults = skill.diagnostics.iter().filter(|problem| is_outside && problem.code != "lines_not_sent");
        if let Some(error) = first_error(&faults.cloned().collect::<Vec<_>>()) {
            return Err(format!("{name} has an error: {error}").into());
        }
        if lines.len() > MAX_LINES {
            return Err(format!("a task takes at most {MAX_LINES} lines").into());
        }
        let kind = self.station.kind_of(skill);
        let resolve = |line: Line| -> Result<Resolved<'a>> {
            let item = catalogue
                .get(&line.item)
                .ok_or_else(|| unknown("the catalogue has no item", &line.item, catalogue.keys()).to_string())?;
            let (fields, errors) = Field::accept_all(kind.map_or(&[], |kind| &kind.line_fields), &line.fields);
            let complaint = if item.kind.as_ref().is_none_or(|kind| kind.value != skill.kind.value) {
                format!("`{name}` chooses only items of the kind {}", skill.kind.value)
            } else if !(1..=MAX_QUANTITY).contains(&line.quantity) {
                format!("a quantity goes from 1 to {MAX_QUANTITY}")
            } else if line.quantity != 1 && !skill.quantities {
                format!("`{name}` takes no quantities")
            } else if !errors.is_empty() {
                errors.into_values().collect::<Vec<_>>().join("; ")
            } else {
                return Ok(Resolved { line: Line { fields, ..line }, item, kind });
            };
            Err(format!("{}: {complaint}", line.item).into())
        };
        lines.into_iter().map(resolve).collect()
    }
}

impl People {
    pub fn includes(&self, login: &str) -> bool {
        self.owner.iter().chain(&self.principal).any(|person| person == login)
    }
}

impl Room {
    pub(super) fn kept_answers(&self) -> &JsonMap {
        self.pending.as_ref().filter(|_| self.answers.is_empty()).map_or(&self.answers, |pending| &pending.form)
    }

    pub(super) fn require_kept(&self) -> Result<()> {
        if self.abandoned { Err(format!("room {} was abandoned", self.id).into()) } else { Ok(()) }
    }

    pub(super) fn require_open(&self) -> Result<()> {
        self.require_kept()?;
        match self.receipt {
            Some(_) => Err(format!("room {} was closed by its submit: open another", self.id).into()),
            None => Ok(()),
        }
    }

    fn new(playbook: Option<&str>, people: People, opened_at: Timestamp) -> Self {
        Self {
            format: FORMAT,
            id: 0,
            playbook: playbook.map(str::to_owned),
            people,
            opened_at,
            parent: None,
            params: JsonMap::new(),
            revision: 0,
            chosen: IndexMap::new(),
            children: IndexMap::new(),
            answers: JsonMap::new(),
            pending: None,
            setback: None,
            abandoned: false,
            receipt: None,
        }
    }
}

impl Resolved<'_> {
    pub(super) fn amount(&self) -> Decimal {
        self.item.price.as_ref().map_or(0.into(), |price| price * &i64::from(self.line.quantity).into())
    }

    /// Nothing, where this line lacks the part.
    pub(super) fn part(&self, part: &LinePart) -> Option<Json> {
        match part {
            LinePart::Ref => Some(self.line.item.as_str().into()),
            LinePart::Name => Some(self.item.name.as_str().into()),
            LinePart::Quantity => Some(self.line.quantity.into()),
            LinePart::Price => self.kind.and(self.item.price.as_ref()).map(|price| price.to_plain_string().into()),
            LinePart::Field(name) => self.line.fields.get(name).cloned().or_else(|| self.presented(name)),
        }
    }

    fn presented(&self, name: &String) -> Option<Json> {
        self.kind.filter(|kind| kind.presented.contains(name))?;
        self.item.fields.get(name).cloned().or_else(|| match name.as_str() {
            "ref" => self.part(&LinePart::Ref),
            "name" => self.part(&LinePart::Name),
            "price" => self.part(&LinePart::Price),
            _ => None,
        })
    }
}

pub(super) fn total(lines: &Lines) -> Decimal {
    lines.values().flatten().fold(0.into(), |sum, line| &sum + &line.amount())
}
