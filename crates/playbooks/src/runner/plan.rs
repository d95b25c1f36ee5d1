//! From a room's lines to the calls that its submit will make, in order.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::argument::Argument;
use super::room::{Line, Lines, Resolved, Room, total};
use super::{PlaybookRunner, Result};
use crate::course::{Course, Step};
use crate::definition::{ExtraLine, Facts, LinePart, Output, Risk, Source, Task, Template, count};
use crate::tenant::Shape;
use crate::{Json, JsonMap};

/// A call as it is stored before anything is sent. It holds all that a retry or a cancellation needs, so that a later
/// change to the files cannot change what was submitted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PlannedCall {
    pub(super) name: String,
    /// The item, for a call made once per line.
    pub(super) line: Option<String>,
    /// Which of its task's lines that is, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) number: Option<usize>,
    pub(super) key: String,
    /// None for a line that no call sends.
    pub(super) request: Option<Request>,
    pub(super) risk: Option<Risk>,
    pub(super) reversal: Option<Request>,
    pub(super) outputs: Vec<Output>,
    /// The names of the calls whose results it reads.
    pub(super) reads: Vec<String>,
    /// Why it can never be sent.
    pub(super) hold: Option<String>,
    /// The position of the call that it cancels.
    pub(super) cancels: Option<usize>,
    pub(super) status: CallStatus,
    pub(super) message: Option<String>,
    pub(super) sent: Option<Json>,
    pub(super) reply: Option<Json>,
    /// Each time that it was sent, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "CallAttempt")]
pub struct Attempt {
    #[ts(type = "string")]
    pub at: Timestamp,
    /// A login, `agent` or `anonymous`.
    pub by: String,
    pub status: CallStatus,
    pub message: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) tool: String,
    pub(super) args: Argument,
    /// Whether the tenant is told `$action.key`, and so can recognise a repeat.
    pub(super) carries_key: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CallStatus {
    Pending,
    /// Stored just before it is sent, and replaced by the answer. One that stays was interrupted, or timed out.
    Unknown,
    Done,
    Failed,
    Held,
    Cancelled,
}

impl CallStatus {
    /// Whether it is known not to have been carried out.
    pub(super) fn is_unsent(self) -> bool {
        matches!(self, Self::Pending | Self::Failed | Self::Held)
    }
}

pub(super) struct Planner<'a> {
    runner: &'a PlaybookRunner<'a>,
    room: &'a Room,
    course: &'a Course<'a>,
    form: &'a JsonMap,
}

/// What the sources mean at one place in a call.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    step: Option<&'a Step<'a>>,
    task: Option<&'a Task>,
    key: &'a str,
    line: Option<&'a Resolved<'a>>,
    lines: Option<&'a Lines<'a>>,
    extra_lines: &'a [Resolved<'a>],
}

impl<'a> Planner<'a> {
    pub(super) fn new(
        runner: &'a PlaybookRunner<'a>,
        room: &'a Room,
        course: &'a Course<'a>,
        form: &'a JsonMap,
    ) -> Self {
        Self { runner, room, course, form }
    }

    pub(super) fn plan(&self, lines: &Lines) -> Vec<PlannedCall> {
        let facts = Facts { total: total(lines), agent_mode: self.room.people.agent_mode.as_deref() };
        let mut calls = Vec::new();
        for step in self.course.in_order() {
            let own = || step.sends.iter().filter_map(|task| lines.get(task.name.as_str())).flatten();
            let place = Place { step: Some(step), task: step.task, lines: Some(lines), ..Place::default() };
            if step.runs_per_line() {
                calls.extend(
                    (1..)
                        .zip(own())
                        .map(|(number, line)| self.call(step, Place { line: Some(line), ..place }, Some(number))),
                );
            } else if !step.call.takes_selection() || own().next().is_some() {
                let extra: Result<Vec<_>, _> = step
                    .call
                    .extra_lines
                    .iter()
                    .filter_map(|extra| self.extra_line(extra, &facts).transpose())
                    .collect();
                let call = self.call(step, Place { extra_lines: extra.as_deref().unwrap_or_default(), ..place }, None);
                let is_lost =
                    |line: &&Resolved| self.argument(&step.call.line, Place { line: Some(line), ..place }).is_none();
                let lost = own().chain(extra.iter().flatten()).find(is_lost).filter(|_| step.call.takes_selection());
                let lost =
                    lost.map(|line| format!("`line` gives nothing for {}: send its `$line.ref`", line.item.name));
                calls.push(PlannedCall { hold: call.hold.or(extra.as_ref().err().cloned()).or(lost), ..call });
            }
        }
        let unsent = self.course.playbook.tasks.values().filter(|task| !self.course.is_sent(task));
        calls.extend(unsent.flat_map(|task| {
            lines.get(task.name.as_str()).into_iter().flatten().map(move |line| self.unsent(task, line))
        }));
        calls
    }

    /// A sub-playbook's params, all of which are known by the time that it opens.
    pub(super) fn params(&self, task: &Task) -> Result<JsonMap> {
        let results = self.runner.results(self.room)?;
        let given =
            task.params.iter().filter_map(|(name, template)| Some((name, self.argument(template, Place::default())?)));
        given
            .map(|(name, argument)| {
                Ok((name.clone(), argument.fill(&Shape::ANY, &|pending| results.lookup(pending, None))?))
            })
            .collect()
    }

    fn call(&self, step: &Step, place: Place, number: Option<usize>) -> PlannedCall {
        let settings = &self.course.station.settings;
        let key = format!(
            "room-{}-{}{}",
            self.room.id,
            step.name,
            number.map(|number| format!(".{number}")).unwrap_or_default()
        );
        let reversal = settings.reversal(&step.call.tool);
        PlannedCall {
            line: place.line.map(|line| line.line.item.clone()),
            number,
            request: Some(self.request(&step.call.tool, &step.call.args, Place { key: &key, ..place })),
            risk: settings.risk(&step.call.tool),
            reversal: reversal.map(|reversal| {
                self.request(&reversal.tool, &reversal.args, Place { key: &reversal_key(&key), ..Place::default() })
            }),
            outputs: step.call.outputs.clone(),
            reads: self.course.reads(step).into_iter().map(|name| name.value).collect(),
            hold: self.unasked_field(step),
            ..PlannedCall::new(step.name.clone(), key)
        }
    }

    fn request(&self, tool: &str, args: &Template, place: Place) -> Request {
        Request {
            tool: tool.to_owned(),
            args: self.argument(args, place).unwrap_or(Argument::Map(Vec::new())).adapted(&self.runner.shape_of(tool)),
            carries_key: args.sources().iter().any(|source| matches!(source.value, Source::ActionKey)),
        }
    }

    fn unsent(&self, task: &Task, line: &Resolved) -> PlannedCall {
        let playbooks: Vec<&str> =
            self.course.station.playbooks_using(&task.name).map(|playbook| playbook.name.as_str()).collect();
        let way_out = match playbooks.as_slice() {
            [] => "open a playbook that takes it".to_owned(),
            names => format!("open the playbook {}", names.join(" or ")),
        };
        PlannedCall {
            line: Some(line.line.item.clone()),
            hold: Some(format!("no call sends {} outside a playbook: {way_out}", line.item.name)),
            ..PlannedCall::new(task.name.value.clone(), String::new())
        }
    }

    /// Outside a playbook, a skill's call may read a field that only a playbook's form asks for.
    fn unasked_field(&self, step: &Step) -> Option<String> {
        let in_args = step.call.args.sources().into_iter().filter_map(|source| match &source.value {
            Source::Submit(field) => Some(field.clone()),
            _ => None,
        });
        let in_extras =
            step.call.extra_lines.iter().flat_map(|extra| extra.when.iter().flat_map(|when| &when.form_fields));
        let mut read = in_args.chain(in_extras.map(|field| field.value.clone()));
        let unasked = read.find(|name| self.course.playbook.guard.form.iter().all(|field| field.name != *name))?;
        Some(format!("it reads `$submit.{unasked}`, which this form does not ask for: open a playbook that does"))
    }

    /// An error holds the call back.
    fn extra_line(&self, extra: &ExtraLine, facts: &Facts) -> Result<Option<Resolved<'a>>, String> {
        if !extra.when.as_ref().map_or(Ok(true), |when| when.holds_with(facts, self.form))? {
            return Ok(None);
        }
        let name = &extra.item.value;
        let item =
            self.course.station.settings.catalogue.get(name).ok_or_else(|| format!("the catalogue has no `{name}`"))?;
        let given = extra
            .quantity
            .as_ref()
            .map_or(Some(Argument::Value(1.into())), |quantity| self.argument(quantity, Place::default()));
        let quantity = given.as_ref().and_then(|given| count(&given.sketch(&Shape::ANY)));
        let given = given.map_or_else(|| "not given".to_owned(), |given| given.spelling());
        let quantity = quantity
            .ok_or_else(|| format!("the quantity of `{name}` must be a positive whole number, and it is {given}"))?;
        Ok(Some(Resolved { line: Line { item: name.clone(), quantity, fields: JsonMap::new() }, item, kind: None }))
    }

    /// Nothing for what is absent: its key is left out, never sent empty.
    fn argument(&self, template: &Template, place: Place) -> Option<Argument> {
        match template {
            Template::Literal(literal) => Some(Argument::Value(literal.value.clone())),
            Template::List(items) => {
                Some(Argument::List(items.iter().filter_map(|item| self.argument(item, place)).collect()))
            }
            Template::Map(entries) => {
                let present: Vec<_> = entries
                    .iter()
                    .filter_map(|(key, value)| Some((key.value.clone(), self.argument(value, place)?)))
                    .collect();
                (entries.is_empty() || !present.is_empty()).then_some(Argument::Map(present))
            }
            Template::Source(source) => self.source(source, place),
        }
    }

    fn source(&self, source: &Source, place: Place) -> Option<Argument> {
        let known = |value: Json| if value.is_number() { Argument::Number(value) } else { Argument::Value(value) };
        let value = |value: Option<Json>| value.filter(|value| !value.is_null() && *value != "").map(known);
        match source {
            Source::ActionKey => value(Some(place.key.into())),
            Source::Submit(field) => value(self.form.get(field).cloned()),
            Source::Line(part) | Source::Item(part) if matches!(part, LinePart::Price | LinePart::Ref) => {
                place.line?.part(part)?.as_str().map(|digits| Argument::Digits(digits.to_owned()))
            }
            Source::Line(part) | Source::Item(part) => value(place.line?.part(part)),
            Source::Output(path) => Some(Argument::Output(path.clone())),
            Source::Submitted { call, path } => {
                let call = place.step.map_or_else(|| call.clone(), |step| self.course.full_name(step, call));
                Some(Argument::Submitted { call, path: path.clone() })
            }
            Source::Param(name) => match place.task {
                Some(task) => self.argument(task.params.get(name)?, Place::default()),
                None => value(self.room.params.get(name).cloned()),
            },
            Source::Selection(scope) => {
                let (step, lines) = (place.step?, place.lines?);
                let tasks = step.task.map_or_else(|| self.course.tasks_in(scope), |task| vec![task]);
                let chosen = tasks.iter().filter_map(|task| lines.get(task.name.as_str())).flatten();
                // Where a call takes lines in two places, the extra ones join the first.
                let is_first = step.call.selections().next().is_some_and(|(first, _)| std::ptr::eq(first, scope));
                let all = chosen.chain(place.extra_lines.iter().filter(|_| is_first));
                let shaped: Vec<_> = all
                    .filter_map(|line| self.argument(&step.call.line, Place { line: Some(line), ..place }))
                    .collect();
                (!shaped.is_empty()).then_some(Argument::List(shaped))
            }
        }
    }
}

impl PlannedCall {
    pub(super) fn new(name: String, key: String) -> Self {
        Self {
            name,
            line: None,
            number: None,
            key,
            request: None,
            risk: None,
            reversal: None,
            outputs: Vec::new(),
            reads: Vec::new(),
            hold: None,
            cancels: None,
            status: CallStatus::Pending,
            message: None,
            sent: None,
            reply: None,
            attempts: Vec::new(),
        }
    }

    /// The status of the last attempt, and so of the call.
    pub(super) fn conclude(&mut self, status: CallStatus, message: Option<String>) {
        if let Some(attempt) = self.attempts.last_mut() {
            (attempt.status, attempt.message) = (status, message.clone());
        }
        (self.status, self.message) = (status, message);
    }

    /// The parts of the reply that its `output` names, where they are there and of their type.
    pub(super) fn output(&self) -> Option<JsonMap> {
        let reply = self.reply.as_ref()?;
        let read = |output: &Output| {
            let found = super::argument::at_path(reply, &output.from)?;
            Some((output.name.clone(), output.kind.map_or(Some(found.clone()), |kind| kind.accept(found))?))
        };
        Some(self.outputs.iter().filter_map(read).collect())
    }
}

pub(super) fn reversal_key(key: &str) -> String {
    format!("cancel-{key}")
}
