//! Which skills and procedures are within an actor's reach, before any record is named.

use greenroom_access::{Actor, Reach, Right};
use greenroom_procedures::{Procedure, Runner};
use greenroom_project::Skill;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(super) struct ProcedureRights {
    name: String,
    title: String,
    /// Absent when its action-view gives no form.
    pub model: Option<String>,
    right: Right,
    pub refusal: Option<String>,
    /// The row conditions, of which a record must meet one.
    rows: Vec<String>,
}

pub(super) fn skill_refusal(actor: &Actor, skill: &Skill) -> Option<String> {
    let linked_from_skill: Vec<_> = skill.agents.iter().map(|code| code.as_str()).collect();
    match actor.may_use_skill(&skill.name, &linked_from_skill) {
        Err(denial) => Some(denial.to_string()),
        Ok(()) => (!skill.enabled).then(|| format!("The skill `{}` is disabled.", skill.name)),
    }
}

pub(super) fn procedure_rights(
    runner: &Runner,
    actor: &Actor,
    skill: &Skill,
    procedure: &Procedure,
) -> ProcedureRights {
    let application = runner.application;
    let view = application.action(&procedure.action);
    let form = view.and_then(|view| application.form_of(view, actor.user.group.as_deref()).ok());
    let right = if procedure.new { Right::Create } else { Right::Update };
    let reach = form.as_ref().and_then(|form| actor.rights(application).reach(right, &form.model).ok());
    ProcedureRights {
        name: procedure.name.value.clone(),
        title: procedure.title.clone(),
        refusal: runner.foreseen_refusal(actor, &format!("{}/{}", skill.name, procedure.name.value)),
        rows: reach.as_ref().map(row_conditions).unwrap_or_default(),
        model: form.map(|form| form.model.full_name.clone()),
        right,
    }
}

pub(super) fn row_conditions(reach: &Reach) -> Vec<String> {
    let Reach::Rows(roles) = reach else { return Vec::new() };
    let of_role = |rules: &Vec<&greenroom_access::RowRule>| match rules.as_slice() {
        [only] => only.condition.value.clone(),
        rules => rules.iter().map(|rule| format!("({})", rule.condition.value)).collect::<Vec<_>>().join(" && "),
    };
    roles.iter().filter(|rules| !rules.is_empty()).map(of_role).collect()
}
