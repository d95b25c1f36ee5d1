//! A recording as YAML, laid out as a person would write it.

use std::collections::HashSet;
use std::fmt::Write;

use greenroom_sessions::{FieldPath, LineRef, NodePath, RecordedStep, Recording, Step, StepValue};
use greenroom_store::Answer;
use serde_json::Value as Json;

use super::{RecordedAnswer, RecordedValue, RecordingChoices, bindings, line_key, step_key};

pub(super) struct Entry<'e> {
    pub recording: &'e Recording,
    pub choices: &'e RecordingChoices,
    pub values: &'e [RecordedValue],
    pub answers: &'e [RecordedAnswer],
}

impl Entry<'_> {
    pub fn text(&self, guard: Option<&str>) -> String {
        let Self { recording, choices, .. } = self;
        let mut lines =
            vec![format!("title: {}", text(&choices.title)), format!("action: {}", text(&recording.action))];
        lines.extend(recording.id.is_none().then(|| "new: true".to_owned()));
        lines.extend(guard.map(|guard| format!("when: {}", text(guard))));

        let mut declared = HashSet::new();
        let inputs = self.values.iter().filter_map(|value| {
            let name = choices.inputs.get(&value.key).filter(|name| declared.insert(*name))?;
            let model = value.model.as_ref().map(|model| format!(", model: {model}")).unwrap_or_default();
            Some(format!("{}: {{ type: {}{model}, required: true }}", text(name), value.kind.as_str()))
        });
        section(&mut lines, "inputs", inputs.collect());
        let steps = recording.steps.iter().enumerate().filter(|(index, _)| !self.goes_without_saying(*index));
        section(&mut lines, "steps", steps.map(|(index, step)| format!("- {}", self.step(index, step))).collect());
        let written = self.answers.iter().filter(|answer| choices.interactions.contains(&answer.key));
        let word = |answer| if answer == Answer::Accept { "accept" } else { "refuse" };
        section(
            &mut lines,
            "interactions",
            written.map(|it| format!("{}: {}", text(&it.key), word(it.answer))).collect(),
        );
        lines.iter().fold(format!("{}:\n", text(&choices.name)), |text, line| text + "  " + line + "\n")
    }

    /// A step on the record leaves the open lines by itself, before it computes anything.
    fn goes_without_saying(&self, index: usize) -> bool {
        let [RecordedStep { step: Step::Commit(_), .. }, next, ..] = &self.recording.steps[index..] else {
            return false;
        };
        node_of(&next.step).is_root() && next.binds.iter().all(Option::is_none)
    }

    fn step(&self, index: usize, recorded: &RecordedStep) -> String {
        let field =
            |path: &FieldPath| text(&FieldPath { node: self.node(&path.node), field: path.field.clone() }.to_string());
        let node = |path: &NodePath| text(&self.node(path).to_string());
        match &recorded.step {
            Step::Set(assignments) => {
                let input = self.choices.inputs.get(&step_key(index)).map(|name| format!("inputs.{name}"));
                let typed = assignments.last().map(|typed| typed.target.field.as_str()).zip(input.as_deref());
                let follows_an_input =
                    if recorded.is_typed { input.is_some() } else { !self.choices.inputs.is_empty() };
                let entry = |(assignment, binding): (&greenroom_sessions::Assignment, &Option<String>)| {
                    let computed = match binding {
                        Some(binding) => bindings::as_groovy(binding, typed).filter(|_| follows_an_input),
                        None => input.clone(),
                    };
                    let value = match (computed, &assignment.value.value) {
                        (Some(groovy), _) => text(&format!("eval: {groovy}")),
                        (None, StepValue::Eval(groovy)) => text(&format!("eval: {groovy}")),
                        (None, StepValue::Literal(value)) => literal(value),
                    };
                    format!("{}: {value}", field(&assignment.target))
                };
                format!(
                    "set: {{ {} }}",
                    assignments.iter().zip(&recorded.binds).map(entry).collect::<Vec<_>>().join(", ")
                )
            }
            Step::Add { collection, .. } => format!("add: {}", field(collection)),
            Step::Click { at: None, button } => format!("click: {}", text(button)),
            Step::Click { at: Some(at), button } => format!("click: {{ at: {}, button: {} }}", node(at), text(button)),
            Step::Run { at: None, chain } => format!("run: {}", text(chain)),
            Step::Run { at: Some(at), chain } => format!("run: {{ at: {}, chain: {} }}", node(at), text(chain)),
            Step::Remove(line) => format!("remove: {}", node(line)),
            Step::Commit(line) => format!("commit: {}", node(line)),
            Step::Save => "save: true".to_owned(),
        }
    }

    fn node(&self, recorded: &NodePath) -> NodePath {
        let mut node = recorded.clone();
        for (depth, segment) in node.segments.iter_mut().enumerate() {
            if let Some(name) = self.choices.inputs.get(&line_key(recorded, depth)) {
                segment.line = LineRef::Input(name.clone());
            }
        }
        node
    }
}

/// The line that a step is on, or the record.
pub(super) fn node_of(step: &Step) -> NodePath {
    match step {
        Step::Set(assignments) => assignments.last().map(|typed| typed.target.node.clone()).unwrap_or_default(),
        Step::Add { collection, .. } => collection.node.clone(),
        Step::Click { at, .. } | Step::Run { at, .. } => at.as_deref().cloned().unwrap_or_default(),
        Step::Remove(line) | Step::Commit(line) => line.value.clone(),
        Step::Save => NodePath::default(),
    }
}

fn section(lines: &mut Vec<String>, key: &str, entries: Vec<String>) {
    lines.extend((!entries.is_empty()).then(|| format!("{key}:")));
    lines.extend(entries.into_iter().map(|entry| format!("  {entry}")));
}

fn literal(value: &Json) -> String {
    match value {
        // What a user typed must not be taken for code.
        Json::String(typed) if typed.trim_start().starts_with("eval:") => {
            let escaped = typed.replace('\\', r"\\").replace('\'', r"\'").replace('\n', r"\n").replace('\r', r"\r");
            text(&format!("eval: '{escaped}'"))
        }
        Json::String(typed) => text(typed),
        Json::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Json::Object(reference) => format!("{{ id: {} }}", reference.get("id").unwrap_or(&Json::Null)),
        _ => value.to_string(),
    }
}

/// Bare where every version of YAML reads it as text, and otherwise quoted.
fn text(value: &str) -> String {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_plain = value.starts_with(|first: char| first.is_ascii_alphabetic())
        && !value.ends_with(' ')
        && value.chars().all(|letter| letter.is_ascii_alphanumeric() || "._- ".contains(letter))
        && !WORDS.contains(&value.to_lowercase().as_str());
    if is_plain {
        return value.to_owned();
    }
    Json::from(value).to_string().chars().fold(String::new(), |mut quoted, letter| {
        if letter.is_control() || ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'].contains(&letter) {
            let _ = write!(quoted, "\\u{:04x}", u32::from(letter));
        } else {
            quoted.push(letter);
        }
        quoted
    })
}
