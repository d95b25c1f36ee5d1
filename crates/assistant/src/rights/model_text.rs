//! The text that a model is given. The Agents screen and the MCP server both show this one.

use greenroom_access::{Actor, Denial};
use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_procedures::{InputDeclaration, Procedure, Runner};
use greenroom_project::{Context, Skill, Snapshot};
use greenroom_source::{SourceFile, did_you_mean, front_matter};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::offers::{procedure_rights, skill_refusal};
use crate::tools::records::{model_name, readable_models};

pub const INSTRUCTIONS: ActionId<NoParams, ModelText> = ActionId::new("rights/instructions");
pub const USE_SKILL: ActionId<SkillToLoad, ModelText> = ActionId::new("rights/use_skill");

const WITHOUT_AGENT: &str = "You work on the user's business records.";

const ABOUT_SKILLS: &str =
    "## Skills\n\nBefore you act on a request that a skill covers, load that skill with `use_skill`.";

const ABOUT_PROCEDURES: &str = "## Procedures\n\nRun one with `run_procedure`: give its name, the record's id and its inputs. \
    It asks the user for approval itself, so do not ask first. Then report what the result says.";

/// A longer list of models is left to `list_models`.
const LONGEST_MODEL_LIST: usize = 4_000;

#[derive(Serialize, TS)]
pub struct ModelText {
    pub text: String,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SkillToLoad {
    /// The skill's name.
    pub skill: String,
    /// One of its references, to read in place of its instructions.
    pub reference: Option<String>,
}

pub(super) fn instructions(cx: &Context, _: NoParams) -> Result<ModelText, ActionError> {
    cx.actor()?.usable_agent().map_err(denied)?;
    Ok(ModelText { text: before_loading(cx.snapshot(), cx.actor()?) })
}

pub(super) fn use_skill(cx: &Context, params: SkillToLoad) -> Result<ModelText, ActionError> {
    let (snapshot, actor) = (cx.snapshot(), cx.actor()?);
    actor.may_use_tool("use_skill").map_err(denied)?;
    let skill = snapshot.skill(&params.skill)?;
    if let Some(refusal) = skill_refusal(actor, skill) {
        return Err(ActionError::new("denied", refusal));
    }
    let text = match &params.reference {
        Some(name) => reference(skill, name)?,
        None => after_loading(&cx.runner()?, actor, skill),
    };
    Ok(ModelText { text })
}

fn denied(denial: Denial) -> ActionError {
    ActionError::new("denied", denial)
}

/// No procedure is named until its skill is loaded.
pub(super) fn before_loading(snapshot: &Snapshot, actor: &Actor) -> String {
    let own = actor.agent.as_ref().map_or(WITHOUT_AGENT, |agent| &agent.instructions);
    let can_load = actor.may_use_tool("use_skill").is_ok();
    let skills = snapshot.skills.iter().filter(|skill| can_load && skill_refusal(actor, skill).is_none());
    let lines = skills.map(|skill| format!("- {}: {}", skill.name, on_one_line(&skill.description)));
    paragraphs([own.to_owned(), listing(ABOUT_SKILLS, lines), about_models(snapshot, actor)])
}

/// As on a server, an agent that has `list_models` is told its answer beforehand.
fn about_models(snapshot: &Snapshot, actor: &Actor) -> String {
    if actor.agent.is_none() || actor.may_use_tool("list_models").is_err() {
        return String::new();
    }
    let names = readable_models(&snapshot.application, actor);
    match names.join(", ") {
        listed if listed.is_empty() => listed,
        listed if listed.len() <= LONGEST_MODEL_LIST => format!("## Models\n\nYou may read {listed}."),
        _ => format!("## Models\n\nYou may read {} models. Find one with `list_models`.", names.len()),
    }
}

pub(super) fn after_loading(runner: &Runner, actor: &Actor, skill: &Skill) -> String {
    let permitted = skill.procedures.iter().filter_map(|procedure| {
        let rights = procedure_rights(runner, actor, skill, procedure);
        let model = runner.application.model(&rights.model.filter(|_| rights.refusal.is_none())?)?;
        Some(describe(procedure, model_name(runner.application, model)))
    });
    let references = skill.files.references.iter().map(|file| format!("- {}", file_name(file)));
    paragraphs([
        skill.body.trim().replace("\r\n", "\n"),
        listing(ABOUT_PROCEDURES, permitted),
        listing("## References\n\nRead one by giving its name to `use_skill` as `reference`.", references),
    ])
}

fn describe(procedure: &Procedure, model: &str) -> String {
    let inputs: Vec<_> = procedure.inputs.iter().map(describe_input).collect();
    let details = [
        procedure.description.as_deref().map(on_one_line),
        procedure.when.as_ref().map(|guard| format!("Only when: {}", on_one_line(guard))),
        (!inputs.is_empty()).then(|| format!("Inputs: {}", inputs.join(", "))),
        Some(match procedure.new {
            true => format!("It creates a record of the model {model}, and takes no id."),
            false => format!("Its id is that of a record of the model {model}."),
        }),
    ];
    let details: String = details.iter().flatten().map(|detail| format!("\n  {detail}")).collect();
    format!("- {}: {}{details}", procedure.name.value, procedure.title)
}

fn describe_input(input: &InputDeclaration) -> String {
    let kind = input.model.as_ref().map_or_else(|| input.kind.as_str().to_owned(), |model| format!("id of a {model}"));
    format!("{} ({kind}{})", input.name, if input.required { ", required" } else { "" })
}

fn reference(skill: &Skill, name: &str) -> Result<String, ActionError> {
    let (references, name) = (&skill.files.references, name.trim_start_matches("./").trim_start_matches("references/"));
    let Some(file) = references.iter().find(|file| [name.to_owned(), format!("{name}.md")].contains(&file_name(file)))
    else {
        let closest = did_you_mean(name, references.iter().map(|file| file_name(file)));
        let hint = closest.map(|closest| format!("; did you mean `{closest}`?")).unwrap_or_default();
        return Err(ActionError::new("unknown_reference", format!("`{}` has no reference `{name}`{hint}", skill.name)));
    };
    let text = front_matter(file).map_or_else(|_| file.text().to_owned(), |parts| parts.body.text().trim().to_owned());
    Ok(text.replace("\r\n", "\n"))
}

fn file_name(file: &SourceFile) -> String {
    file.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Nothing, where there are no lines.
fn listing(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { String::new() } else { format!("{heading}\n\n{}", lines.join("\n")) }
}

fn paragraphs<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
