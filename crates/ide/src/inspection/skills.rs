//! Procedures checked against the forms as they are now.

use greenroom_actions::{ActionError, ActionId};
use greenroom_application::Application;
use greenroom_application::digest::LimitDigest;
use greenroom_procedures::{Checked, Procedure, ProcedureReport, Touch};
use greenroom_project::{Context, Skill, Snapshot};
use greenroom_runtime::Request;
use greenroom_source::{Diagnostic, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::models::{InspectedModelParams, find_model, model_of};
use super::require_administrator;

pub const INSPECT_SKILL: ActionId<SkillReportParams, SkillReport> = ActionId::new("inspect/skill");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SkillReportParams {
    pub skill: String,
}

#[derive(Serialize, TS)]
pub struct SkillReport {
    pub name: String,
    pub title: String,
    pub enabled: bool,
    /// The errors that belong to no one procedure, such as a file that cannot be parsed.
    pub problems: Vec<Problem>,
    pub procedures: Vec<InspectedProcedure>,
}

#[derive(Serialize, TS)]
pub struct InspectedProcedure {
    pub skill: String,
    #[serde(flatten)]
    pub report: ProcedureReport,
    /// Those on what its steps touch, and on the panels around that.
    pub limits: Vec<LimitDigest>,
}

pub(super) fn report(cx: &Context, params: SkillReportParams) -> Result<SkillReport, ActionError> {
    require_administrator(cx)?;
    let snapshot = cx.snapshot();
    let skill = snapshot.skill(&params.skill)?;
    let procedures: Vec<_> = snapshot.examine(cx.now(), |request| {
        skill.procedures.iter().map(|procedure| inspected(snapshot, skill, &check(request, procedure))).collect()
    })?;
    let errors = skill.diagnostics(snapshot).iter().filter(|found| found.is_error()).map(Diagnostic::problem);
    let is_told = |problem: &Problem| procedures.iter().any(|procedure| procedure.report.problems.contains(problem));
    Ok(SkillReport {
        name: skill.name.clone(),
        title: skill.title.clone(),
        enabled: skill.enabled,
        problems: errors.filter(|problem| !is_told(problem)).collect(),
        procedures,
    })
}

pub(super) fn on_model(cx: &Context, params: InspectedModelParams) -> Result<Vec<InspectedProcedure>, ActionError> {
    let (snapshot, application) = (cx.snapshot(), &cx.snapshot().application);
    let model = find_model(snapshot, &params.model)?;
    let is_on_model = |procedure| model_of(application, procedure).is_some_and(|own| own.full_name == model.full_name);
    let all = snapshot.skills.iter().flat_map(|skill| skill.procedures.iter().map(move |procedure| (skill, procedure)));
    let found = all.filter(|(_, procedure)| is_on_model(procedure));
    snapshot.examine(cx.now(), |request| {
        found.map(|(skill, procedure)| inspected(snapshot, skill, &check(request, procedure))).collect()
    })
}

fn check<'a>(request: &Request, procedure: &'a Procedure) -> Checked<'a> {
    let setting = request.setting();
    greenroom_procedures::check(procedure, setting.application, setting.stand_ins).with_java_questions(request)
}

fn inspected(snapshot: &Snapshot, skill: &Skill, checked: &Checked) -> InspectedProcedure {
    let touches = checked.survey.iter().flat_map(|survey| &survey.touches);
    let mut limits = Vec::new();
    for limit in touches.flat_map(|touch| limits_of(touch, &snapshot.application)) {
        if !limits.contains(&limit) {
            limits.push(limit);
        }
    }
    InspectedProcedure { skill: skill.name.clone(), report: checked.report(), limits }
}

/// Named from the record, as its form's digest names them: `items.price` for `items[-1].price`.
fn limits_of(touch: &Touch, application: &Application) -> Vec<LimitDigest> {
    let collections: Vec<&str> = touch.path.split('.').filter_map(|part| Some(part.split_once('[')?.0)).collect();
    let within = |collections: &[&str], limit| {
        collections.iter().rev().fold(LimitDigest::from(limit), |limit, collection| limit.within(collection))
    };
    let own = touch.form.limits_on(application, &touch.name).chain(touch.form.limits_around(application, &touch.name));
    let mut limits: Vec<_> = own.map(|limit| within(&collections, limit)).collect();
    if let (Some((owner, collection)), Some((_, outer))) = (&touch.owner, collections.split_last()) {
        let column = format!("{collection}.{}", touch.name);
        limits
            .extend(owner.limits(application).iter().filter(|limit| limit.target == column).map(|l| within(outer, l)));
    }
    limits
}
