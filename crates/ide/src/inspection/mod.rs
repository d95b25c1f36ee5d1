//! `inspect_process`, the catalogue, and the parts of a digest that the window draws.

mod models;
mod skills;
mod text;

pub use models::{CATALOG, INSPECT_MODEL, InspectableModel, LIST_MODELS, ModelDigestParams};
pub use skills::{INSPECT_SKILL, SkillReportParams};

use greenroom_actions::{ActionError, ActionId, Audience};
use greenroom_project::{Action, Context};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const INSPECT_PROCESS: ActionId<InspectProcessParams, InspectedProcess> = ActionId::new("inspect/process");

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(INSPECT_PROCESS, "Inspect a model or a skill", process).audience(Audience::Person).description(
            "Tells how a model's forms work: ways in, states, fields, buttons, chains and Limits. \
             Given a skill, checks its procedures against the forms as they are now. For administrators.",
        ),
        Action::read(INSPECT_MODEL, "Digest a model and its forms", models::digest),
        Action::read(INSPECT_SKILL, "Check a skill's procedures", skills::report),
        Action::read(CATALOG, "Compile every form and expression", models::catalog),
        Action::read(LIST_MODELS, "List the models", models::list),
        Action::read("inspect/overview", "Digest a model without its forms", models::overview),
        Action::read("inspect/form", "Digest one form of a model", models::form),
        Action::read("inspect/action_view", "Digest the form that an action-view opens", models::action_view),
        Action::read("inspect/procedures", "List the procedures on a model", skills::on_model),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct InspectProcessParams {
    /// A model's full name, or its simple name where that is unique.
    pub model: Option<String>,
    /// Only this form of the model.
    pub form: Option<String>,
    /// A skill, whose procedures are checked.
    pub skill: Option<String>,
}

#[derive(Serialize, TS)]
pub struct InspectedProcess {
    pub text: String,
}

fn process(cx: &Context, params: InspectProcessParams) -> Result<InspectedProcess, ActionError> {
    require_administrator(cx)?;
    let InspectProcessParams { model, form, skill } = params;
    let mut parts = Vec::new();
    if let Some(model) = model {
        parts.push(models::digest(cx, models::ModelDigestParams { model, form })?.to_string());
    }
    if let Some(skill) = skill {
        parts.push(skills::report(cx, skills::SkillReportParams { skill })?.to_string());
    }
    if parts.is_empty() {
        return Err(ActionError::new("invalid_parameters", "give a `model` to digest, or a `skill` to check"));
    }
    Ok(InspectedProcess { text: parts.join("\n") })
}

/// The window's own reads skip this: whoever sits at it can open the XML anyway, whichever user they act as.
fn require_administrator(cx: &Context) -> Result<(), ActionError> {
    cx.actor()?.may_use_tool("inspect_process").map_err(|denial| ActionError::new("denied", denial))
}
