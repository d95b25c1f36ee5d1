//! The procedures that can be rehearsed.

use std::collections::BTreeMap;

use greenroom_actions::{ActionError, NoParams};
use greenroom_procedures::{Procedure, ProcedureReport, check};
use greenroom_project::Context;
use greenroom_sessions::{LineRef, NodePath, Step};
use greenroom_source::Location;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(super) struct Repertoire {
    procedures: Vec<ListedProcedure>,
    /// Each `procedures.yaml` that cannot be parsed, and so gives none.
    unreadable: Vec<Location>,
}

#[derive(Serialize, TS)]
struct ListedProcedure {
    skill: String,
    #[serde(flatten)]
    report: ProcedureReport,
    /// For each input that names a line of the record, as in `items[@line]`, its collection.
    line_inputs: BTreeMap<String, String>,
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<Repertoire, ActionError> {
    let snapshot = cx.snapshot();
    let mut listed = Repertoire { procedures: Vec::new(), unreadable: Vec::new() };
    for skill in snapshot.enabled_skills() {
        listed.procedures.extend(skill.procedures.iter().map(|procedure| ListedProcedure {
            skill: skill.name.clone(),
            report: check(procedure, &snapshot.application, &snapshot.stand_ins).report(),
            line_inputs: line_inputs(procedure),
        }));
        let Some(file) = skill.files.procedures.as_ref().filter(|_| skill.procedures.is_empty()) else { continue };
        let mut errors = skill.diagnostics(snapshot).iter().filter(|found| found.is_error());
        listed
            .unreadable
            .extend(errors.find(|error| error.span.file().path() == file.path()).map(|error| error.span.location()));
    }
    Ok(listed)
}

/// By `skill/name` or by its name alone, whoever is acting: it is a run that refuses an agent, and says why.
pub(super) fn named<'c>(cx: &'c Context, name: &str) -> Result<&'c Procedure, ActionError> {
    let (skill, own) = name.rsplit_once('/').map_or((None, name), |(skill, own)| (Some(skill), own));
    let skills = cx.snapshot().enabled_skills().filter(|each| skill.is_none_or(|skill| each.name == skill));
    let found = skills.flat_map(|skill| &skill.procedures).find(|procedure| procedure.name.value == own);
    found
        .map(AsRef::as_ref)
        .ok_or_else(|| ActionError::new("not_found", format!("no enabled skill has a procedure `{name}`")))
}

/// Each line or record that a step is on, with the field or the button that it names there.
pub(super) fn targets(procedure: &Procedure) -> impl Iterator<Item = (Option<&NodePath>, Option<&str>)> {
    procedure.steps.iter().flat_map(|step| match &step.value {
        Step::Set(values) => {
            values.iter().map(|set| (Some(&set.target.node), Some(set.target.field.as_str()))).collect()
        }
        Step::Add { collection, .. } => vec![(Some(&collection.node), Some(collection.field.as_str()))],
        Step::Click { at, button } => vec![(at.as_ref().map(|at| &at.value), Some(button.as_str()))],
        Step::Run { at, .. } => vec![(at.as_ref().map(|at| &at.value), None)],
        Step::Remove(line) | Step::Commit(line) => vec![(Some(&line.value), None)],
        Step::Save => Vec::new(),
    })
}

fn line_inputs(procedure: &Procedure) -> BTreeMap<String, String> {
    let outermost = targets(procedure).filter_map(|(node, _)| node?.segments.first());
    outermost
        .filter_map(|segment| match &segment.line {
            LineRef::Input(input) => Some((input.clone(), segment.collection.clone())),
            _ => None,
        })
        .collect()
}
