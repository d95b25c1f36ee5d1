//! Which skills and procedures are within an actor's reach, before any record is named.

use greenroom_access::{Actor, Reach, Right};
use greenroom_procedures::Procedure;
use greenroom_project::{Skill, Snapshot};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(super) struct ProcedureRights {
    name: String,
    title: String,
    /// Absent when its action-view gives no form.
    model: Option<String>,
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

pub(super) fn procedure_rights(snapshot: &Snapshot, actor: &Actor, procedure: &Procedure) -> ProcedureRights {
    let checked = greenroom_procedures::check(procedure, &snapshot.application, &snapshot.stand_ins);
    let model = checked.form().map(|form| form.model.full_name.clone());
    let right = if procedure.new { Right::Create } else { Right::Update };
    let reach = actor.may_use_tool("run_procedure").and_then(|()| {
        checked.form().map(|form| actor.rights(&snapshot.application).reach(right, &form.model)).transpose()
    });
    let mismatch = checked.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let mismatch = || mismatch.map(|problem| format!("It does not match its form: {}.", problem.message));
    let unwritable = || checked.survey.as_ref()?.require_writable(actor).err().map(|denial| denial.to_string());
    ProcedureRights {
        name: procedure.name.value.clone(),
        title: procedure.title.clone(),
        refusal: reach.as_ref().err().map(ToString::to_string).or_else(mismatch).or_else(unwritable),
        rows: reach.ok().flatten().as_ref().map(row_conditions).unwrap_or_default(),
        model,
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
