//! Checks a procedure against its form, from the definitions alone.

mod effects;
mod expressions;
mod java;
mod limits;
mod needs;
mod nodes;
mod omissions;
mod questions;
mod refused;
mod rights;
mod schema;
mod slips;
mod survey;
mod unknown_names;
mod values;

use std::sync::Arc;

use greenroom_application::{Application, Form};
use greenroom_runtime::{Need, StandIns};
use greenroom_source::{Diagnostic, Location, Problem};
use serde::Serialize;
use ts_rs::TS;

pub(crate) use effects::{Effects, SetAttribute};
pub use java::ReachedJava;
pub use questions::{ReachedError, ReachedQuestion};
pub use refused::check_refused;
pub use survey::{Survey, Touch, TouchKind, Trigger};

use crate::guards::{self, Prover};
use crate::{GuardProof, InputDeclaration, Procedure};

/// Everything that the definitions say about one procedure.
pub struct Checked<'a> {
    pub procedure: &'a Procedure,
    /// Absent when the action-view gives no form.
    pub survey: Option<Survey>,
    /// A run refuses the procedure while any is an error.
    pub diagnostics: Vec<Diagnostic>,
    /// Every written question that it can reach, answered or not.
    pub questions: Vec<ReachedQuestion>,
    pub errors: Vec<ReachedError>,
    /// Every stand-in that it may call for, written or not.
    pub needs: Vec<Need>,
    /// Whether the guard is enough, for each thing that a step is on and the form can hide or lock.
    pub proofs: Vec<GuardProof>,
    missing_stand_ins: Vec<String>,
}

/// What `inspect_process` says of a procedure.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ProcedureReport {
    pub name: String,
    pub title: String,
    pub description: Option<String>,
    pub action: String,
    /// The full name of the form's model.
    pub model: Option<String>,
    pub form: Option<String>,
    pub new: bool,
    pub when: Option<String>,
    pub inputs: Vec<InputDeclaration>,
    /// Each step in a few words.
    pub steps: Vec<String>,
    pub location: Location,
    /// What makes a run refuse it.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The questions that its `interactions` leave to the user.
    pub unanswered: Vec<ReachedQuestion>,
    pub answered: Vec<ReachedQuestion>,
    /// The keys of the stand-ins that it may call for and that are missing or unfinished.
    pub stand_ins_needed: Vec<String>,
    pub guard_proofs: Vec<GuardProof>,
}

pub fn check<'a>(procedure: &'a Procedure, application: &Application, stand_ins: &StandIns) -> Checked<'a> {
    let (survey, diagnostics) = survey::walk(procedure, application, None);
    let mut checked = Checked {
        procedure,
        survey: None,
        diagnostics,
        questions: Vec::new(),
        errors: Vec::new(),
        needs: Vec::new(),
        proofs: Vec::new(),
        missing_stand_ins: Vec::new(),
    };
    if let Some(survey) = &survey {
        let reach = survey.reach(application);
        checked.questions = questions::reached(procedure, survey, &reach);
        checked.errors = questions::errors(&reach);
        checked.diagnostics.extend(questions::check_keys(procedure, &reach, &checked.questions));
        needs::check(&mut checked, survey, application, stand_ins);
        // A step that does not match the form leaves a hole in the survey, and nothing can be said across it.
        if !checked.diagnostics.iter().any(|found| found.is_error() && found.code != "limit_without_guard") {
            let prover = Prover::new(procedure, survey);
            checked.proofs = prover.proofs();
            guards::report(procedure, &checked.proofs, &mut checked.diagnostics);
            checked.diagnostics.extend(prover.never_passes());
            checked.diagnostics.extend(omissions::find(procedure, survey, &prover));
        }
    }
    checked.diagnostics.sort_by_key(|diagnostic| diagnostic.span.range().start);
    Checked { survey, ..checked }
}

/// The survey of steps that all match their form, whatever the guard.
pub(crate) fn survey_of_steps(procedure: &Procedure, application: &Application) -> Option<Survey> {
    let (survey, diagnostics) = survey::walk(procedure, application, None);
    let guard = procedure.when.as_ref().map(|when| when.span.range()).unwrap_or_default();
    let is_of_guard =
        |found: &Diagnostic| found.code == "limit_without_guard" || guard.contains(&found.span.range().start);
    survey.filter(|_| diagnostics.iter().all(|found| !found.is_error() || is_of_guard(found)))
}

/// The part of [`check`] that decides whether a run may start, on the form that this group of users gets.
pub(crate) fn survey_for_run(
    procedure: &Procedure,
    application: &Application,
    group: Option<&str>,
) -> Result<Survey, Vec<Diagnostic>> {
    let (survey, mut diagnostics) = survey::walk(procedure, application, group);
    if let Some(survey) = survey.as_ref().filter(|_| !procedure.interactions.is_empty()) {
        let reach = survey.reach(application);
        diagnostics.extend(questions::check_keys(procedure, &reach, &questions::reached(procedure, survey, &reach)));
    }
    diagnostics.retain(Diagnostic::is_error);
    survey.filter(|_| diagnostics.is_empty()).ok_or(diagnostics)
}

impl Checked<'_> {
    pub fn form(&self) -> Option<&Arc<Form>> {
        self.survey.as_ref().map(|survey| &survey.form)
    }

    pub fn report(&self) -> ProcedureReport {
        let procedure = self.procedure;
        let (problems, warnings): (Vec<_>, Vec<_>) = self.diagnostics.iter().partition(|found| found.is_error());
        let (answered, unanswered) = self.questions.iter().cloned().partition(|question| question.answer.is_some());
        ProcedureReport {
            name: procedure.name.value.clone(),
            title: procedure.title.clone(),
            description: procedure.description.clone(),
            action: procedure.action.value.clone(),
            model: self.form().map(|form| form.model.full_name.clone()),
            form: self.form().map(|form| form.name.clone()),
            new: procedure.new,
            when: procedure.when.as_ref().map(|when| when.value.clone()),
            inputs: procedure.inputs.clone(),
            steps: procedure.steps.iter().map(|step| step.value.to_string()).collect(),
            location: procedure.name.span.location(),
            problems: problems.into_iter().map(Diagnostic::problem).collect(),
            warnings: warnings.into_iter().map(Diagnostic::problem).collect(),
            unanswered,
            answered,
            stand_ins_needed: self.missing_stand_ins.clone(),
            guard_proofs: self.proofs.clone(),
        }
    }
}
