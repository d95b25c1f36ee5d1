//! `inspect_process`, the catalogue, and the parts of a digest that the window draws.

mod models;
mod skills;
mod text;

pub use models::{CATALOG, INSPECT_MODEL, InspectableModel, LIST_MODELS, ModelDigestParams};
pub use skills::{INSPECT_SKILL, SkillReportParams};

use greenroom_actions::{ActionError, ActionId, Audience};
use greenroom_application::digest::{FormDigest, ModelDigest};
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

#[derive(Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct InspectProcessParams {
    /// A model's full name, or its simple name where that is unique.
    pub model: Option<String>,
    /// Only this form of the model.
    pub form: Option<String>,
    /// Only this button, field or hook of the form, with its chain. One of a line is `items.price`.
    pub button: Option<String>,
    /// A skill, whose procedures are checked.
    pub skill: Option<String>,
}

#[derive(Serialize, TS)]
pub struct InspectedProcess {
    pub text: String,
    /// What a model is given first, if `text` is too long for one reply.
    #[serde(skip)]
    pub summary: Option<String>,
}

fn process(cx: &Context, params: InspectProcessParams) -> Result<InspectedProcess, ActionError> {
    require_administrator(cx)?;
    let InspectProcessParams { model, form, button, skill } = params;
    let (mut parts, mut summary) = (Vec::new(), None);
    if let Some(model) = model {
        let params = models::ModelDigestParams { model, form };
        let mut digest = models::narrowed_digest(cx, &params, button.as_deref())?;
        parts.push(digest.to_string());
        summary = button.is_none().then(|| summarise(&mut digest, params.form.is_some()));
    }
    if let Some(skill) = skill {
        parts.push(skills::report(cx, skills::SkillReportParams { skill })?.to_string());
    }
    if parts.is_empty() {
        return Err(ActionError::new("invalid_parameters", "give a `model` to digest, or a `skill` to check"));
    }
    Ok(InspectedProcess { text: parts.join("\n"), summary })
}

fn summarise(digest: &mut ModelDigest, is_one_form: bool) -> String {
    let (narrower, listed) = match is_one_form {
        true => (
            "`button`: the name of a button, a field or a hook",
            digest.forms.iter().map(FormDigest::summary).collect(),
        ),
        false => ("`form`", format!("## Forms\n{}", digest.form_list())),
    };
    digest.forms.clear();
    if is_one_form {
        digest.drop_overview();
    }
    format!(
        "This is a summary, and the whole digest fills the later pages. For more, also give {narrower}.\n\n{listed}\n{digest}"
    )
}

/// The window's own reads skip this: whoever sits at it can open the XML anyway, whichever user they act as.
fn require_administrator(cx: &Context) -> Result<(), ActionError> {
    cx.actor()?.may_use_tool("inspect_process").map_err(|denial| ActionError::new("denied", denial))
}
