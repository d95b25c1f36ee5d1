//! Everything that one agent can do for one user.

use greenroom_access::{Actor, Agent, Denial, FieldAccess, Right, Rights};
use greenroom_actions::{ActionError, ActionKind};
use greenroom_application::Model;
use greenroom_procedures::Runner;
use greenroom_project::{Context, Skill, Snapshot};
use greenroom_source::Location;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::model_text::{after_loading, before_loading};
use super::offers::{ProcedureRights, procedure_rights, row_conditions, skill_refusal};
use crate::tools::{Offer, ToolRights, offered_ids, sizing};

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(super) struct ReviewedPair {
    /// A login. By default, the first administrator.
    user: Option<String>,
    /// An agent's code. Without one, the user's own rights.
    agent: Option<String>,
}

#[derive(Serialize, TS)]
pub(super) struct RightsReview {
    user: ReviewedUser,
    agent: Option<ReviewedAgent>,
    /// Why this user cannot use this agent at all.
    refusal: Option<String>,
    skills: Vec<SkillRights>,
    tools: Vec<ToolRights>,
    /// The ids of the actions that the agent is offered.
    actions: Vec<String>,
    /// Those with a restriction or a right to write come first.
    models: Vec<ModelAccess>,
    /// What the model is given before it loads a skill.
    instructions: String,
}

#[derive(Serialize, TS)]
struct ReviewedUser {
    login: String,
    admin: bool,
    roles: Vec<String>,
}

#[derive(Serialize, TS)]
struct ReviewedAgent {
    /// Its roles, groups and users.
    open_to: Vec<String>,
    location: Location,
}

#[derive(Serialize, TS)]
struct SkillRights {
    name: String,
    title: String,
    refusal: Option<String>,
    procedures: Vec<ProcedureRights>,
    /// It gives the agent the tools that choose a playbook's lines and submit them.
    selects_lines: bool,
    /// Those of its `ui.json` that the agent is offered.
    actions: Vec<SkillActionRights>,
    /// What the model is given when it loads the skill, if it can.
    text: Option<String>,
}

#[derive(Serialize, TS)]
struct SkillActionRights {
    id: String,
    title: String,
    kind: ActionKind,
}

#[derive(Serialize, TS)]
struct ModelAccess {
    model: String,
    rights: [HeldRight; 4],
    fields: Vec<LimitedField>,
}

#[derive(Serialize, TS)]
struct HeldRight {
    right: Right,
    refusal: Option<String>,
    /// The user holds it, and the agent does not.
    withheld_by_agent: bool,
    rows: Vec<String>,
}

#[derive(Serialize, TS)]
struct LimitedField {
    field: String,
    access: FieldAccess,
}

pub(super) fn review(cx: &Context, pair: ReviewedPair) -> Result<RightsReview, ActionError> {
    let snapshot = cx.snapshot();
    let actor = snapshot.users.actor(pair.user.as_deref(), &snapshot.agents, pair.agent.as_deref());
    let actor = actor.map_err(|denial| ActionError::new("denied", denial))?;
    let (runner, actions) = (cx.runner()?, offered_ids(snapshot, &actor));
    let tools = Offer::of(snapshot, &actor).map(|offer| offer.standing()).unwrap_or_default();
    let can_load = tools.iter().any(|tool| tool.name == "use_skill" && tool.refusal.is_none());
    Ok(RightsReview {
        user: ReviewedUser {
            login: actor.user.login.clone(),
            admin: actor.user.admin,
            roles: actor.user.role_names().map(str::to_owned).collect(),
        },
        agent: actor.agent.as_deref().map(reviewed_agent),
        refusal: refusal(actor.usable_agent()),
        skills: snapshot.skills.iter().map(|skill| skill_rights(&runner, &actor, skill, &actions, can_load)).collect(),
        tools,
        actions,
        models: models(snapshot, &actor),
        instructions: before_loading(snapshot, &actor),
    })
}

fn refusal<T>(answer: Result<T, Denial>) -> Option<String> {
    answer.err().map(|denial| denial.to_string())
}

fn reviewed_agent(agent: &Agent) -> ReviewedAgent {
    let open_to = [&agent.roles, &agent.groups, &agent.users].into_iter().flatten().map(|name| name.value.clone());
    ReviewedAgent { open_to: open_to.collect(), location: agent.span.location() }
}

fn skill_rights(runner: &Runner, actor: &Actor, skill: &Skill, offered: &[String], can_load: bool) -> SkillRights {
    let actions = skill.ui.actions.iter().map(|declared| &declared.action).filter(|it| offered.contains(&it.id));
    let refusal = skill_refusal(actor, skill);
    let procedures = skill.procedures.iter().filter(|_| refusal.is_none());
    SkillRights {
        name: skill.name.clone(),
        title: skill.title.clone(),
        procedures: procedures.map(|procedure| procedure_rights(runner, actor, skill, procedure)).collect(),
        selects_lines: refusal.is_none() && skill.files.task.is_some(),
        actions: actions
            .map(|it| SkillActionRights { id: it.id.clone(), title: it.title.clone(), kind: it.kind() })
            .collect(),
        text: (refusal.is_none() && can_load).then(|| as_paged(&after_loading(runner, actor, skill))),
        refusal,
    }
}

/// Each page, with the line by which the model learns of the next.
fn as_paged(text: &str) -> String {
    let pages = sizing::pages(text);
    let page = |(index, page): (usize, &String)| format!("{page}{}", sizing::page_footer(index + 1, pages.len()));
    pages.iter().enumerate().map(page).collect::<Vec<_>>().join("\n\n")
}

fn models(snapshot: &Snapshot, actor: &Actor) -> Vec<ModelAccess> {
    let mut models: Vec<_> = snapshot.application.models().filter(|model| model.persistable).collect();
    models.sort_by_key(|model| (is_platforms(model), &model.name));
    let mut accesses: Vec<_> =
        models.into_iter().map(|model| model_access(actor.rights(&snapshot.application), model)).collect();
    accesses.sort_by_key(|access| {
        let is_plain = |held: &HeldRight| held.rows.is_empty() && (held.right == Right::Read || held.refusal.is_some());
        access.fields.is_empty() && access.rights.iter().all(is_plain)
    });
    accesses
}

fn is_platforms(model: &Model) -> bool {
    ["auth", "meta", "mail", "dms", "team"].iter().any(|part| model.package() == format!("com.axelor.{part}.db"))
}

fn model_access(rights: Rights, model: &Model) -> ModelAccess {
    let name = &model.full_name;
    let held = |right| {
        let reach = rights.reach(right, model);
        HeldRight {
            right,
            withheld_by_agent: matches!(reach, Err(Denial::AgentRight { .. } | Denial::Policy { .. })),
            rows: reach.as_ref().map(row_conditions).unwrap_or_default(),
            refusal: refusal(reach),
        }
    };
    let ruled: indexmap::IndexSet<_> = rights.ruled_fields(model).into_iter().collect();
    let limited = |field: &str| LimitedField { field: field.to_owned(), access: rights.field_access(model, field) };
    ModelAccess { model: name.clone(), rights: Right::ALL.map(held), fields: ruled.into_iter().map(limited).collect() }
}
