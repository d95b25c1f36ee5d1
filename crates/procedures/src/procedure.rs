//! A procedure as its file writes it.

use greenroom_runtime::Passwords;
use greenroom_sessions::{Plan, Step, StepValue};
use greenroom_source::{Span, Spanned};
use serde::Serialize;
use ts_rs::TS;

use crate::{Interaction, Touch, TouchKind};

#[derive(Debug)]
pub struct Procedure {
    pub name: Spanned<String>,
    pub title: String,
    pub description: Option<String>,
    /// The action-view whose form it runs in.
    pub action: Spanned<String>,
    /// Whether it starts a new record.
    pub new: bool,
    pub when: Option<Spanned<String>>,
    pub inputs: Vec<InputDeclaration>,
    pub steps: Vec<Spanned<Step>>,
    pub interactions: Vec<Interaction>,
    /// Its definition, without its name.
    pub span: Span,
    /// What an approval applies to, without layout, comments and the description.
    pub(crate) substance: String,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(rename = "ProcedureInput")]
pub struct InputDeclaration {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: InputType,
    /// The model of a reference.
    pub model: Option<String>,
    pub required: bool,
    /// Its `model` where it has one, else its name.
    #[serde(skip)]
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ProcedureInputType")]
pub enum InputType {
    String,
    Integer,
    Decimal,
    Boolean,
    Date,
    DateTime,
    Reference,
}

impl InputType {
    pub const NAMED: [(&str, Self); 7] = [
        ("string", Self::String),
        ("integer", Self::Integer),
        ("decimal", Self::Decimal),
        ("boolean", Self::Boolean),
        ("date", Self::Date),
        ("datetime", Self::DateTime),
        ("reference", Self::Reference),
    ];

    pub fn as_str(self) -> &'static str {
        Self::NAMED.iter().find(|(_, kind)| *kind == self).map_or("", |(name, _)| name)
    }
}

impl Procedure {
    pub fn input(&self, name: &str) -> Option<&InputDeclaration> {
        self.inputs.iter().find(|input| input.name == name)
    }

    /// Whether an input is named as a password field is, or a step that sets such a field reads it.
    pub fn is_password(&self, input: &str, passwords: &Passwords) -> bool {
        let feeds = |field: &str, value: &StepValue| {
            let StepValue::Eval(code) = value else { return false };
            code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == input)
                && field.rsplit('.').next().is_some_and(|name| passwords.is_name(name))
        };
        passwords.is_name(input)
            || self.steps.iter().any(|step| match &step.value {
                Step::Set(assignments) => assignments.iter().any(|set| feeds(&set.target.field, &set.value)),
                Step::Add { seed, .. } => seed.iter().any(|seed| feeds(&seed.field, &seed.value)),
                _ => false,
            })
    }

    /// The guard's Groovy, which may be written with `eval:`.
    pub(crate) fn guard_text(&self) -> Option<&str> {
        self.when.as_ref().map(|when| when.trim().trim_start_matches("eval:").trim())
    }

    /// What a `set` or a seed gives to the field that it touches.
    pub(crate) fn value_of(&self, touch: &Touch) -> Option<&StepValue> {
        match (&self.steps.get(touch.step)?.value, touch.kind) {
            (Step::Set(assignments), TouchKind::Set) => {
                assignments.iter().find(|set| set.target.value.to_string() == touch.path).map(|set| &set.value.value)
            }
            (Step::Add { seed, .. }, TouchKind::Seed) => {
                seed.iter().find(|seed| seed.field.span == touch.span).map(|seed| &seed.value.value)
            }
            _ => None,
        }
    }

    pub fn plan(&self) -> Plan<'_> {
        Plan { action: &self.action, guard: self.when.as_ref(), steps: &self.steps }
    }

    /// What a diagnostic writes under its span. `step` counts from 0.
    pub fn label(&self, step: Option<usize>) -> String {
        label(&self.name, step)
    }
}

pub(crate) fn label(procedure: &str, step: Option<usize>) -> String {
    step.map_or_else(|| procedure.to_owned(), |index| format!("{procedure}, step {}", index + 1))
}
