//! The questions and errors that a procedure can reach, and whether its `interactions` keys match them.

use greenroom_application::{ActionKind, Point, PointKind, Reach};
use greenroom_sessions::QuestionKind;
use greenroom_source::{Diagnostic, Location, did_you_mean};
use greenroom_store::Answer;
use serde::Serialize;
use ts_rs::TS;

use super::Survey;
use crate::{Interaction, Procedure, interaction_key};

#[derive(Debug, Clone, Serialize, TS)]
pub struct ReachedQuestion {
    pub kind: QuestionKind,
    /// The action's name, or the button's for a prompt.
    pub source: String,
    /// As its definition writes it.
    pub message: String,
    /// Then no key can name its message.
    pub is_from_java: bool,
    /// Each `if` on the way to it.
    pub conditions: Vec<String>,
    pub location: Location,
    /// What the procedure answers, and under which key.
    pub answer: Option<Answer>,
    pub key: Option<String>,
}

/// An `error` of an action-validate, or a check of an action-condition.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ReachedError {
    pub source: String,
    /// For a check, the fields that it marks.
    pub fields: Vec<String>,
    pub message: String,
    pub conditions: Vec<String>,
    pub location: Location,
}

pub(super) fn reached(procedure: &Procedure, survey: &Survey, reach: &Reach) -> Vec<ReachedQuestion> {
    let prompts = survey.buttons.iter().filter_map(|button| {
        Some((QuestionKind::Prompt, button.name.as_deref()?, button.prompt()?, Vec::new(), &button.origin.span))
    });
    let alerts = reach.points.iter().filter(|point| point.kind == PointKind::Alert);
    let alerts =
        alerts.map(|point| (QuestionKind::Alert, point.action, point.message.as_str(), conditions(point), point.span));
    let mut questions: Vec<ReachedQuestion> = Vec::new();
    for (kind, source, message, conditions, span) in prompts.chain(alerts) {
        if questions.iter().any(|known| known.source == source && known.message == message) {
            continue;
        }
        let entry = procedure.interaction_for(source, Some(message));
        questions.push(ReachedQuestion {
            kind,
            source: source.to_owned(),
            message: message.to_owned(),
            is_from_java: false,
            conditions,
            location: span.location(),
            answer: entry.map(|entry| entry.answer),
            key: entry.map(|entry| entry.key.value.clone()),
        });
    }
    questions
}

pub(super) fn errors(reach: &Reach) -> Vec<ReachedError> {
    let error = |point: &Point| {
        let (fields, message) = match point.kind {
            PointKind::Error => (Vec::new(), point.message.as_str()),
            PointKind::FieldError => {
                let (fields, message) = point.message.split_once(": ")?;
                (fields.split(", ").map(str::to_owned).collect(), message)
            }
            _ => return None,
        };
        let (source, message) = (point.action.to_owned(), message.to_owned());
        Some(ReachedError { source, fields, message, conditions: conditions(point), location: point.span.location() })
    };
    reach.points.iter().filter_map(error).collect()
}

fn conditions(point: &Point) -> Vec<String> {
    point.conditions.iter().map(|condition| (*condition).to_owned()).collect()
}

pub(super) fn check_keys(procedure: &Procedure, reach: &Reach, questions: &[ReachedQuestion]) -> Vec<Diagnostic> {
    let problem = |entry: &Interaction| {
        let problem = unmatched(entry, reach, questions).or_else(|| overlap(procedure, entry, questions))?;
        Some(problem.label(procedure.label(None)))
    };
    procedure.interactions.iter().filter_map(problem).collect()
}

fn matches(entry: &Interaction, question: &ReachedQuestion) -> bool {
    entry.closeness(&question.source, Some(&question.message)).is_some()
}

fn unmatched(entry: &Interaction, reach: &Reach, questions: &[ReachedQuestion]) -> Option<Diagnostic> {
    if questions.iter().any(|question| matches(entry, question)) {
        return None;
    }
    let (source, span) = (entry.source(), entry.key.span.clone());
    let own: Vec<&str> = questions.iter().filter(|asked| asked.source == source).map(|asked| &*asked.message).collect();
    let action = reach.actions.iter().find(|action| action.name == source);
    let is_code = |point: &Point| matches!(point.kind, PointKind::Java | PointKind::Script | PointKind::External);
    let runs_code = reach.points.iter().any(|point| point.action == source && is_code(point));
    let is_validation = action.is_some_and(|action| matches!(action.kind, ActionKind::Validate(_)));
    match entry.pattern() {
        Some(pattern) if is_validation || !own.is_empty() => Some(unknown_message(entry, pattern, &own)),
        None if runs_code => None,
        Some(_) if runs_code => {
            let message = format!("`{source}` asks from code, so its questions have no written message to match");
            Some(Diagnostic::warning("unmatched_interaction", span, message).help(format!("write `{source}` alone")))
        }
        _ if action.is_some() => {
            let silent =
                Diagnostic::warning("unmatched_interaction", span, format!("`{source}` asks no question itself"));
            Some(silent.help("name the action that holds the alert, or remove the key"))
        }
        _ => {
            let span = entry.key.find(source).map_or(span, |at| entry.key.span_of(at..at + source.len()));
            let message = format!("no step reaches an action or a button's prompt named `{source}`");
            let unreachable = Diagnostic::error("unreachable_interaction", span, message);
            let help = "remove the key; `greenroom inspect --skill NAME` lists the questions that the steps reach";
            Some(unreachable.help(help).suggest(source, questions.iter().map(|question| &question.source)))
        }
    }
}

fn unknown_message(entry: &Interaction, pattern: &str, messages: &[&str]) -> Diagnostic {
    let (source, end) = (entry.source(), entry.key.trim_end().len());
    let span = entry.key.span_of(end - pattern.len()..end);
    let unknown =
        Diagnostic::error("unknown_question", span, format!("`{source}` asks no question that matches `{pattern}`"));
    let started = messages.iter().copied().find(|message| message.starts_with(pattern));
    let only = messages.first().copied().filter(|_| messages.len() == 1);
    match started.or_else(|| did_you_mean(pattern, messages.iter().copied())).or(only) {
        Some(message) => {
            let key = serde_json::Value::from(interaction_key(source, Some(message))).to_string();
            let help = format!("it asks `{message}`; write that, or its start followed by `*`");
            unknown.help(help).fix("Use the question's own words", &entry.key.span, key)
        }
        None if messages.is_empty() => unknown.help("it has no alert: remove the key"),
        None => unknown.help(format!("it asks `{}`", messages.join("`, `"))),
    }
}

fn overlap(procedure: &Procedure, entry: &Interaction, questions: &[ReachedQuestion]) -> Option<Diagnostic> {
    questions.iter().filter(|question| matches(entry, question)).find_map(|question| {
        let winner = procedure.interaction_for(&question.source, Some(&question.message))?;
        let message = format!("this key and `{}` both match `{}`", winner.key.value, question.message);
        let help = "the closer key wins here, and a server may choose otherwise: keep one key for each question";
        let overlap = Diagnostic::warning("overlapping_interactions", entry.key.span.clone(), message).help(help);
        (winner.key.value != entry.key.value).then_some(overlap)
    })
}
