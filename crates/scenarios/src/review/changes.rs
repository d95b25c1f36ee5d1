//! What differs between a procedure's accepted dependencies and its present ones.

use std::collections::BTreeSet;

use greenroom_source::Location;
use serde::Serialize;
use ts_rs::TS;

use super::dependencies::Dependencies;
use super::lock::{Entry, Section};

#[derive(Serialize, TS)]
#[ts(rename = "ReviewChange")]
pub struct Change {
    pub section: Section,
    #[ts(type = r#""added" | "removed" | "changed""#)]
    pub kind: &'static str,
    /// Such as "a new question from `check-credit`".
    pub summary: String,
    /// An action or a method is kept only as a digest, so its change has neither.
    pub before: Option<String>,
    pub after: Option<String>,
    /// Absent for what is gone.
    pub location: Option<Location>,
}

pub(super) fn between(accepted: &Entry, current: &Dependencies) -> Vec<Change> {
    let subjects: BTreeSet<(Section, &String)> = [accepted, &current.entry]
        .into_iter()
        .flat_map(|entry| &entry.sections)
        .flat_map(|(section, subjects)| subjects.keys().map(|subject| (*section, subject)))
        .collect();
    let mut changes = Vec::new();
    for (section, subject) in subjects {
        let [before, after] = [accepted, &current.entry].map(|entry| {
            entry.sections.get(&section).and_then(|subjects| subjects.get(subject)).map_or(&[][..], |it| it.as_slice())
        });
        let gone: Vec<&String> = before.iter().filter(|value| !after.contains(value)).collect();
        let come: Vec<&String> = after.iter().filter(|value| !before.contains(value)).collect();
        for (before, after) in pairs(gone, come) {
            let place = after.and_then(|value| current.places.get(&(section, subject.clone(), value.clone())));
            changes.push(Change::new(section, subject, before, after, place.cloned()));
        }
    }
    changes
}

/// A value has changed into another where they differ only in their conditions, or where each is the only one left.
fn pairs<'v>(gone: Vec<&'v String>, mut come: Vec<&'v String>) -> Vec<(Option<&'v String>, Option<&'v String>)> {
    let head = |value: &'v String| value.split(" [if ").next();
    let is_single = gone.len() == 1 && come.len() == 1;
    let mut pairs = Vec::new();
    for before in gone {
        let position = come.iter().position(|after| is_single || head(after) == head(before));
        pairs.push((Some(before), position.map(|position| come.remove(position))));
    }
    pairs.extend(come.into_iter().map(|after| (None, Some(after))));
    pairs
}

impl Change {
    fn new(
        section: Section,
        subject: &str,
        before: Option<&String>,
        after: Option<&String>,
        location: Option<Location>,
    ) -> Self {
        let is_java = before.or(after).is_some_and(|value| !value.starts_with("action-"));
        let (noun, link) = match section {
            Section::Form => ("form", " of"),
            Section::Questions => ("question", " from"),
            Section::Errors => ("error", " from"),
            Section::Code if is_java => ("Java step", " in"),
            Section::Code => ("step for the server", " in"),
            Section::Methods => ("Java method", ""),
            Section::Limits => ("Limit", ""),
            Section::Chains => ("chain", " on"),
            Section::Actions => ("action", ""),
        };
        let thing = format!("{noun}{link} `{subject}`");
        let is_missing = section == Section::Actions && after.is_some_and(|value| value.starts_with("missing"));
        let (kind, summary) = match (before, after) {
            _ if is_missing => ("removed", format!("no action is named `{subject}`, so that step is passed over")),
            (None, _) => ("added", format!("a new {thing}")),
            (_, None) if section == Section::Actions => ("removed", format!("the {thing} is no longer reached")),
            (_, None) => ("removed", format!("the {thing} is gone")),
            _ => ("changed", format!("the {thing} has changed")),
        };
        let shown =
            |value: Option<&String>| value.filter(|_| !matches!(section, Section::Actions | Section::Methods)).cloned();
        Self { section, kind, summary, before: shown(before), after: shown(after), location }
    }

    pub(super) fn sentence(&self) -> String {
        let summary = &self.summary;
        match (&self.before, &self.after) {
            (Some(before), Some(after)) => format!("{summary}, from `{before}` to `{after}`"),
            (Some(only), None) | (None, Some(only)) => format!("{summary}: `{only}`"),
            (None, None) => summary.clone(),
        }
    }
}
