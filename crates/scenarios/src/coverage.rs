//! Which procedures, questions and errors the scenarios reach.

use std::sync::LazyLock;

use greenroom_procedures::{Procedure, ReachedError, RunResult, check};
use greenroom_project::Snapshot;
use greenroom_sessions::{MessageKind, RowKind};
use greenroom_source::Location;
use greenroom_store::RunStatus;
use regex::Regex;
use serde::Serialize;
use ts_rs::TS;

use super::matching::fits;

/// What a message computes: all of it, or its placeholders.
static COMPUTED: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?s)^\s*(eval|call|action|select):.*|[$#]\{.*\}|\$[\w.]+").ok());

/// What one scenario met, kept in place of its whole trace.
pub(super) struct Visit {
    test: String,
    /// As `skill/name`.
    procedure: String,
    questions: Vec<Location>,
    actions: Vec<String>,
    errors: Vec<String>,
    field_errors: Vec<(String, String)>,
}

#[derive(Serialize, TS)]
pub struct ProcedureCoverage {
    pub skill: String,
    pub name: String,
    pub title: String,
    pub location: Location,
    /// How many scenarios take it past its approval.
    pub tests: usize,
    pub points: Vec<CoveragePoint>,
}

#[derive(Serialize, TS)]
pub struct CoveragePoint {
    #[ts(inline)]
    pub kind: PointKind,
    /// The action, or the button of a prompt.
    pub source: String,
    pub message: String,
    pub conditions: Vec<String>,
    pub location: Location,
    /// The first scenario that meets it.
    pub test: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PointKind {
    Question,
    Error,
}

impl Visit {
    /// None for a run that never began.
    pub(super) fn of(test: &str, run: &RunResult) -> Option<Self> {
        let rows = |kind| run.form.trace.rows.iter().filter(move |row| row.kind == kind);
        let errors = run.form.messages.iter().filter(|message| message.kind == MessageKind::Error);
        (run.asked && run.status != RunStatus::Declined).then(|| Self {
            test: test.to_owned(),
            procedure: run.procedure.clone(),
            questions: rows(RowKind::Question).filter_map(|row| row.location.clone()).collect(),
            actions: rows(RowKind::Action).map(|row| row.label.clone()).collect(),
            errors: errors.map(|message| message.text.clone()).collect(),
            field_errors: run.form.field_errors.clone().into_iter().collect(),
        })
    }

    fn meets(&self, error: &ReachedError) -> bool {
        let pattern = COMPUTED
            .as_ref()
            .map_or(error.message.as_str().into(), |computed| computed.replace_all(&error.message, "*"));
        let marks = |(path, message): &(String, String)| {
            let name = path.rsplit("].").next().unwrap_or(path);
            error.fields.iter().any(|field| field == name) && fits(&pattern, message)
        };
        let is_raised = self.field_errors.iter().any(marks)
            || error.fields.is_empty() && self.errors.iter().any(|text| fits(&pattern, text));
        is_raised && self.actions.contains(&error.source)
    }
}

pub(super) fn of(snapshot: &Snapshot, visits: &[Visit]) -> Vec<ProcedureCoverage> {
    let procedures = snapshot.enabled_skills().flat_map(|skill| skill.procedures.iter().map(move |it| (skill, it)));
    procedures.map(|(skill, procedure)| of_procedure(snapshot, &skill.name, procedure, visits)).collect()
}

fn of_procedure(snapshot: &Snapshot, skill: &str, procedure: &Procedure, visits: &[Visit]) -> ProcedureCoverage {
    let name = format!("{skill}/{}", procedure.name.value);
    let visits: Vec<&Visit> = visits.iter().filter(|visit| visit.procedure == name).collect();
    let first =
        |meets: &dyn Fn(&Visit) -> bool| visits.iter().find(|visit| meets(visit)).map(|visit| visit.test.clone());
    let checked = check(procedure, &snapshot.application, &snapshot.stand_ins);
    let questions = checked.questions.into_iter().map(|question| CoveragePoint {
        kind: PointKind::Question,
        test: first(&|visit| visit.questions.contains(&question.location)),
        source: question.source,
        message: question.message,
        conditions: question.conditions,
        location: question.location,
    });
    let errors = checked.errors.into_iter().map(|error| CoveragePoint {
        kind: PointKind::Error,
        test: first(&|visit| visit.meets(&error)),
        source: error.source,
        message: error.message,
        conditions: error.conditions,
        location: error.location,
    });
    ProcedureCoverage {
        skill: skill.to_owned(),
        name: procedure.name.value.clone(),
        title: procedure.title.clone(),
        location: procedure.name.span.location(),
        tests: visits.len(),
        points: questions.chain(errors).collect(),
    }
}
