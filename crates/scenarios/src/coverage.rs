//! Which procedures, questions and errors the scenarios reach.

use std::sync::LazyLock;

use greenroom_application::{JavaPoint, PointKind as JavaKind};
use greenroom_procedures::{Procedure, ReachedError, ReachedJava, RunResult, check};
use greenroom_project::Snapshot;
use greenroom_runtime::Request;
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

/// The same in Java's words: a part that is joined on, or a placeholder of a format.
static COMPUTED_IN_JAVA: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"…|%[\d$.,-]*[a-zA-Z%]|\{\d+[^}]*\}|''?").ok());

/// What one scenario met, kept in place of its whole trace.
pub(super) struct Visit {
    test: String,
    /// As `skill/name`.
    procedure: String,
    questions: Vec<Location>,
    actions: Vec<String>,
    errors: Vec<String>,
    field_errors: Vec<(String, String)>,
    /// The words of the questions.
    alerts: Vec<String>,
    methods: Vec<String>,
    /// Where each exception that ended the run, or that the application reported, was made.
    thrown: Vec<Location>,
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
        let stacks = run.form.trace.rows.iter().map(|row| &row.stack).chain(run.form.caught.iter().map(|it| &it.stack));
        (run.asked && run.status != RunStatus::Declined).then(|| Self {
            test: test.to_owned(),
            procedure: run.procedure.clone(),
            questions: rows(RowKind::Question).filter_map(|row| row.location.clone()).collect(),
            actions: rows(RowKind::Action).map(|row| row.label.clone()).collect(),
            errors: errors.map(|message| message.text.clone()).collect(),
            field_errors: run.form.field_errors.clone().into_iter().collect(),
            alerts: rows(RowKind::Question).map(|row| row.label.clone()).collect(),
            methods: rows(RowKind::Java).map(|row| row.label.clone()).collect(),
            thrown: stacks.flatten().filter_map(|frame| frame.location.clone()).collect(),
        })
    }

    /// A throw is known by its line, and the others by their method and their words.
    fn meets_java(&self, point: &JavaPoint) -> bool {
        if point.exception.is_some() {
            return self.thrown.contains(&point.location);
        }
        if !self.methods.contains(&point.method) {
            return false;
        }
        let written = point.message.as_deref().zip(COMPUTED_IN_JAVA.as_ref());
        let pattern = written.map_or("*".into(), |(message, computed)| computed.replace_all(message, "*"));
        let marks = |(path, text): &(String, String)| {
            point.field.as_ref().is_none_or(|field| path.rsplit("].").next() == Some(field.as_str()))
                && fits(&pattern, text)
        };
        match point.kind {
            JavaKind::Alert => self.alerts.iter().any(|text| fits(&pattern, text)),
            JavaKind::FieldError => self.field_errors.iter().any(marks),
            _ => self.errors.iter().any(|text| fits(&pattern, text)),
        }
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

pub(super) fn of(snapshot: &Snapshot, request: &Request, visits: &[Visit]) -> Vec<ProcedureCoverage> {
    let procedures = snapshot.enabled_skills().flat_map(|skill| skill.procedures.iter().map(move |it| (skill, it)));
    procedures.map(|(skill, procedure)| of_procedure(request, &skill.name, procedure, visits)).collect()
}

fn of_procedure(request: &Request, skill: &str, procedure: &Procedure, visits: &[Visit]) -> ProcedureCoverage {
    let name = format!("{skill}/{}", procedure.name.value);
    let visits: Vec<&Visit> = visits.iter().filter(|visit| visit.procedure == name).collect();
    let first =
        |meets: &dyn Fn(&Visit) -> bool| visits.iter().find(|visit| meets(visit)).map(|visit| visit.test.clone());
    let checked = check(procedure, request.setting().application, request.setting().stand_ins);
    let in_java =
        checked.reached_java(request).into_iter().map(|ReachedJava { source, conditions, point }| CoveragePoint {
            kind: if point.kind == JavaKind::Alert { PointKind::Question } else { PointKind::Error },
            test: first(&|visit| visit.meets_java(&point)),
            source,
            message: point.words(),
            conditions,
            location: point.location,
        });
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
        points: questions.chain(errors).chain(in_java).collect(),
    }
}
