//! From what a user did on a live form to an entry of `procedures.yaml`.

mod bindings;
mod replay;
mod writing;

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_application::{Application, FieldKind, Form};
use greenroom_sessions::{LineRef, NodePath, Record, Recording, Step, StepValue};
use greenroom_source::{Diagnostic, SourceFile};
use greenroom_store::Answer;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

pub use self::replay::{Replay, ReplayDifference};
use crate::{InputType, Procedure, interaction_key};

/// What the user decides once the recording has stopped.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct RecordingChoices {
    pub name: String,
    pub title: String,
    /// A value's `key`, to the name of the input that takes its place.
    pub inputs: BTreeMap<String, String>,
    /// The `key` of each answer to write down.
    pub interactions: Vec<String>,
}

/// A typed value or a chosen line, which could be an input.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RecordedValue {
    pub key: String,
    pub label: String,
    pub value: Json,
    #[serde(rename = "type")]
    pub kind: InputType,
    pub model: Option<String>,
    /// A name that no other value of the recording is offered.
    pub suggested_name: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RecordedAnswer {
    /// As `interactions` writes it.
    pub key: String,
    pub message: String,
    pub answer: Answer,
}

pub struct RecordedProcedure {
    pub text: String,
    pub procedure: Arc<Procedure>,
    pub values: Vec<RecordedValue>,
    pub answers: Vec<RecordedAnswer>,
    /// What to run it with to do again what was recorded.
    pub inputs: Record,
    pub unwritten_answers: Vec<Answer>,
}

/// `group` is that of the user who recorded. The error is why the text is no procedure.
pub fn draft(
    application: &Application,
    group: Option<&str>,
    recording: &Recording,
    choices: &RecordingChoices,
) -> Result<RecordedProcedure, String> {
    let form =
        application.model(&recording.model).and_then(|model| application.form(recording.form.as_deref(), model, group));
    let form = form.ok_or_else(|| format!("The form of {} no longer exists.", recording.model))?;
    if recording.steps.is_empty() {
        return Err("No step was recorded.".to_owned());
    }
    let (values, answers) = (values(application, &form, recording), answers(recording));
    let mut inputs = Record::new();
    for value in &values {
        let Some(name) = choices.inputs.get(&value.key) else { continue };
        let given = value.value.get("id").unwrap_or(&value.value);
        if inputs.insert(name.clone(), given.clone()).is_some_and(|earlier| earlier != *given) {
            return Err(format!("Two different values are both given the input `{name}`. Rename one."));
        }
    }
    let entry = writing::Entry { recording, choices, values: &values, answers: &answers };
    let unguarded = read(&entry.text(None))?;
    let text = entry.text(crate::whole_guard(&unguarded, application).as_deref());
    let procedure = read(&text)?;
    let given = recording.steps.iter().flat_map(|step| &step.answers);
    let unwritten =
        given.filter(|it| procedure.interaction_for(&it.question.source, it.question.message.as_deref()).is_none());
    let unwritten_answers = unwritten.map(|given| answer(given.accepted)).collect();
    Ok(RecordedProcedure { text, procedure, values, answers, inputs, unwritten_answers })
}

fn read(text: &str) -> Result<Arc<Procedure>, String> {
    let reasons =
        |problems: Vec<Diagnostic>| problems.into_iter().map(|it| it.message.clone()).collect::<Vec<_>>().join("; ");
    let mut procedures = crate::read(&SourceFile::detached("the recording", text)).map_err(reasons)?;
    procedures.pop().ok_or_else(|| "No step was recorded.".to_owned())
}

fn answer(accepted: bool) -> Answer {
    if accepted { Answer::Accept } else { Answer::Refuse }
}

/// One for each question. An answer that the steps went on from wins over one that was taken back.
fn answers(recording: &Recording) -> Vec<RecordedAnswer> {
    let mut answers = indexmap::IndexMap::new();
    for given in recording.refusals.iter().chain(recording.steps.iter().flat_map(|step| &step.answers)) {
        let key = interaction_key(&given.question.source, given.question.message.as_deref());
        answers.insert(
            key.clone(),
            RecordedAnswer { key, message: given.question.displayed.clone(), answer: answer(given.accepted) },
        );
    }
    answers.into_values().collect()
}

fn values(application: &Application, form: &Arc<Form>, recording: &Recording) -> Vec<RecordedValue> {
    let mut values: Vec<RecordedValue> = Vec::new();
    let mut offer = |mut value: RecordedValue| {
        if values.iter().all(|known| known.key != value.key) {
            let numbered = (2..).map(|number| format!("{}{number}", value.suggested_name));
            let mut names = [value.suggested_name.clone()].into_iter().chain(numbered);
            value.suggested_name =
                names.find(|name| values.iter().all(|known| known.suggested_name != *name)).unwrap_or_default();
            values.push(value);
        }
    };
    for (index, recorded) in recording.steps.iter().enumerate() {
        let node = writing::node_of(&recorded.step);
        let mut form = Arc::clone(form);
        for (depth, segment) in node.segments.iter().enumerate() {
            let Some(lines) = form.field(&segment.collection).and_then(|field| application.lines(&form, field, None))
            else {
                break;
            };
            form = lines;
            if let LineRef::Id(id) = segment.line {
                offer(RecordedValue {
                    key: line_key(&node, depth),
                    label: format!("The {} that was chosen", form.model.name),
                    value: id.into(),
                    kind: InputType::Reference,
                    model: Some(form.model.full_name.clone()),
                    suggested_name: "line".to_owned(),
                });
            }
        }
        let Step::Set(assignments) = &recorded.step else { continue };
        let Some(typed) = assignments.last().filter(|_| recorded.is_typed) else { continue };
        let (StepValue::Literal(value), Some(field)) = (&typed.value.value, form.field(&typed.target.field)) else {
            continue;
        };
        let Some(kind) = input_type(field.kind).filter(|_| !value.is_null()) else { continue };
        let name = field.key().rsplit('.').next().unwrap_or_default();
        offer(RecordedValue {
            key: step_key(index),
            label: field.definition.as_ref().map_or_else(|| name.to_owned(), |field| field.label()),
            value: value.clone(),
            kind,
            model: field.target.clone().filter(|_| kind == InputType::Reference),
            suggested_name: name.to_owned(),
        });
    }
    values
}

fn step_key(index: usize) -> String {
    format!("step {}", index + 1)
}

fn line_key(node: &NodePath, depth: usize) -> String {
    NodePath { segments: node.segments[..=depth].to_vec() }.to_string()
}

fn input_type(kind: FieldKind) -> Option<InputType> {
    Some(match kind {
        FieldKind::String | FieldKind::Enum | FieldKind::Time => InputType::String,
        FieldKind::Integer | FieldKind::Long => InputType::Integer,
        FieldKind::Decimal => InputType::Decimal,
        FieldKind::Boolean => InputType::Boolean,
        FieldKind::Date => InputType::Date,
        FieldKind::DateTime => InputType::DateTime,
        _ if kind.is_reference() => InputType::Reference,
        _ => return None,
    })
}

/// The file with that entry at its end, and nothing else changed. The error is why it cannot take the entry.
pub fn append(file: &Arc<SourceFile>, entry: &str) -> Result<String, String> {
    let name = file.name();
    let before =
        crate::read(file).map_err(|_| format!("{name} has errors. Correct them first, or choose another skill."))?;
    let added = read(entry)?;
    if before.iter().any(|known| known.name.value == added.name.value) {
        return Err(format!("{name} already has a procedure `{}`. Give this one another name.", *added.name));
    }
    let gap = match file.text() {
        "" => "",
        text if text.ends_with('\n') => "\n",
        _ => "\n\n",
    };
    let extended = format!("{}{gap}{entry}", file.text());
    match crate::read(&SourceFile::detached(name, extended.as_str())) {
        Ok(after) if after.len() == before.len() + 1 => Ok(extended),
        _ => Err(format!("{name} is laid out in a way that this entry cannot follow. Copy the text into it by hand.")),
    }
}
