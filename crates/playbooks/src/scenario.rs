//! A playbook's part of a scenario in `tests.yaml`: a room, its lines and its submit.

use greenroom_source::yaml::{Fields, Node, Reader};
use greenroom_source::{Diagnostic, Spanned};
use greenroom_store::Answer;
use indexmap::IndexMap;

use crate::course::Course;
use crate::definition::{count, flag, map_of, required_text, text_of};
use crate::{Fault, JsonMap, Line, People, PlaybookRunner, Refusal, Submission, SubmitRequest, Submitter};

const MAX_TIMES: i64 = 100;

#[derive(Clone, Debug)]
pub struct Scenario {
    playbook: Option<String>,
    people: People,
    faults: IndexMap<String, Fault>,
    play: Play,
}

/// What happens in one room.
#[derive(Clone, Debug)]
struct Play {
    tasks: IndexMap<String, Choice>,
    by: Submitter,
    form: JsonMap,
    times: i64,
    approved_by: Vec<Spanned<String>>,
}

#[derive(Clone, Debug)]
enum Choice {
    Lines(Vec<Line>),
    SubPlaybook(Play),
}

impl Scenario {
    /// A scenario with any of these is a playbook's.
    pub const KEYS: [&str; 5] = ["playbook", "room", "select", "submit", "tenant"];

    pub fn read(reader: &mut Reader, fields: &Fields) -> Option<Self> {
        let people = fields.get("room").and_then(|node| read_people(reader, node)).unwrap_or_default();
        let playbook = text_of(reader, fields, "playbook").map(|name| name.value);
        let faults = map_of(reader, fields, "tenant", |reader, _, node| read_fault(reader, node));
        Some(Self { playbook, people, faults, play: Play::read(reader, fields)? })
    }

    /// A room that does not open, or a line that it does not take, is a refusal like any other. A name that the station
    /// does not know is an error, so that a misspelling cannot pass for the refusal that the scenario expects.
    pub fn run(&self, runner: &PlaybookRunner) -> Result<Submission, Refusal> {
        self.faults.iter().try_for_each(|(tool, fault)| runner.set_fault(tool, Some(fault)))?;
        let opened = runner.open(self.playbook.as_deref(), self.people.clone());
        match opened.and_then(|room| self.play.run(runner, room, self.playbook.as_deref())) {
            Err(Refusal::Rule(reason)) => Ok(Submission::refused(0, reason)),
            outcome => outcome,
        }
    }
}

impl Play {
    fn read(reader: &mut Reader, owner: &Fields) -> Option<Self> {
        let tasks = map_of(reader, owner, "select", |reader, _, node| Choice::read(reader, node));
        let node = reader.required(owner, "submit")?;
        let submit = reader.fields(node, "`submit`", &["by", "form", "times", "approved_by"])?;
        let times = submit.get("times").map_or(Some(1), |node| {
            let times = reader.integer(node, "`times`")?;
            Some(times).filter(|times| (1..=MAX_TIMES).contains(times)).or_else(|| {
                reader.wrong_shape(
                    node,
                    "`times`",
                    &format!("from 1 to {MAX_TIMES}"),
                    "two is enough for a double click",
                )
            })
        });
        let approved_by = match submit.get("approved_by") {
            Some(node) if node.as_list().is_some() => reader.texts(node, "`approved_by`"),
            _ => text_of(reader, &submit, "approved_by").into_iter().collect(),
        };
        let form = json_map(reader, &submit, "form");
        Some(Self {
            by: required_text(reader, &submit, "by")?.as_str().into(),
            tasks,
            form,
            times: times?,
            approved_by,
        })
    }

    fn run(&self, runner: &PlaybookRunner, room: i64, playbook: Option<&str>) -> Result<Submission, Refusal> {
        let station = runner.station;
        let course =
            Course::new(station, playbook.and_then(|name| station.playbooks.get(name)).unwrap_or(&station.outside));
        let mut tasks: Vec<_> = self.tasks.iter().collect();
        tasks.sort_by_cached_key(|(name, _)| course.behind(name).len());
        for (name, choice) in tasks {
            match choice {
                Choice::Lines(lines) => runner.select(room, name, lines.clone())?,
                Choice::SubPlaybook(play) => {
                    let playbook = course.playbook.tasks.get(name).and_then(|task| station.playbook_of(task));
                    let submission =
                        play.run(runner, runner.enter(room, name)?, playbook.map(|playbook| playbook.name.as_str()))?;
                    if !submission.is_closed() {
                        return Ok(submission);
                    }
                }
            }
        }
        (1..self.times).try_fold(self.submit(runner, room)?, |_, _| self.submit(runner, room))
    }

    fn submit(&self, runner: &PlaybookRunner, room: i64) -> Result<Submission, Refusal> {
        let request = SubmitRequest { by: self.by.clone(), form: self.form.clone(), confirmed: None };
        let mut submission = runner.submit(room, &request)?;
        if let confirmed @ Some(_) = submission.token_to_confirm() {
            submission = runner.submit(room, &SubmitRequest { confirmed, ..request })?;
        }
        for approver in &self.approved_by {
            runner.user(approver)?;
            while let Some(card) = submission.card_of(approver) {
                submission = runner.answer(card, approver, Answer::Accept)?;
            }
        }
        Ok(submission)
    }
}

impl Choice {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        if node.as_map().is_some() {
            let fields = reader.fields(node, "a sub-playbook's entry", &["select", "submit"])?;
            return Play::read(reader, &fields).map(Self::SubPlaybook);
        }
        Some(Self::Lines(
            reader.list(node, "a task's lines")?.iter().filter_map(|line| read_line(reader, line)).collect(),
        ))
    }
}

fn read_line(reader: &mut Reader, node: &Node) -> Option<Line> {
    let fields = reader.fields(node, "a line", &["ref", "quantity", "fields"])?;
    let quantity = fields.get("quantity").map_or(Some(1), |node| count(&node.to_json()));
    let given = json_map(reader, &fields, "fields");
    // A value that is not a count becomes zero, which the room refuses.
    let quantity = quantity.unwrap_or(0);
    Some(Line { item: required_text(reader, &fields, "ref")?.value, quantity, fields: given })
}

fn read_people(reader: &mut Reader, node: &Node) -> Option<People> {
    let fields = reader.fields(node, "`room`", &["owner", "principal", "agent_mode", "layers"])?;
    let layers = fields.get("layers").map(|node| reader.texts(node, "`layers`")).unwrap_or_default();
    let mut text = |key| text_of(reader, &fields, key).map(|text| text.value);
    let layers = layers.into_iter().map(|layer| layer.value).collect();
    Some(People { owner: text("owner"), principal: text("principal"), agent_mode: text("agent_mode"), layers })
}

fn read_fault(reader: &mut Reader, node: &Node) -> Option<Fault> {
    let fields = reader.fields(node, "a tool's behaviour", &["reply", "fail", "timeout"])?;
    let times_out = flag(reader, &fields, "timeout");
    match (fields.entry("reply"), text_of(reader, &fields, "fail"), times_out) {
        (Some(reply), None, false) => Some(Fault::Reply(reply.value.to_json())),
        (None, Some(message), false) => Some(Fault::Fail(message.value)),
        (None, None, true) => Some(Fault::Timeout),
        _ => {
            let unclear = Diagnostic::error("tool_behaviour", fields.head(), "a tool behaves in one way");
            reader.report(unclear.help("give one of `reply`, `fail: message` and `timeout: true`"));
            None
        }
    }
}

fn json_map(reader: &mut Reader, fields: &Fields, key: &str) -> JsonMap {
    map_of(reader, fields, key, |_, _, node| Some(node.to_json())).into_iter().collect()
}
