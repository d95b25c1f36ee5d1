use greenroom_actions::NoParams;
use greenroom_ide::inspection::{
    INSPECT_MODEL, INSPECT_PROCESS, INSPECT_SKILL, InspectProcessParams, InspectableModel, LIST_MODELS,
    ModelDigestParams, SkillReportParams,
};
use greenroom_workbench::ActionError;
use serde_json::json;

use crate::output::{self, text};
use crate::{Exit, Outcome, Session};

/// Show how a model's forms work, or check a skill's procedures against them
#[derive(clap::Args)]
pub struct Args {
    /// A model's name [default: list the models]
    model: Option<String>,
    /// Only this form of the model
    #[arg(long, value_name = "NAME", requires = "model")]
    form: Option<String>,
    /// Check this skill instead
    #[arg(long, value_name = "NAME", conflicts_with = "model")]
    skill: Option<String>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match (args.model, args.skill) {
        (Some(model), _) => digest(session, model, args.form),
        (None, Some(skill)) => report(session, skill),
        (None, None) => models(session),
    }
}

fn digest(session: &Session, model: String, form: Option<String>) -> Outcome {
    if session.is_json() {
        output::write_json(&session.call(INSPECT_MODEL, &ModelDigestParams { model, form })?);
    } else {
        describe(session, &InspectProcessParams { model: Some(model), form, ..Default::default() })?;
    }
    Ok(Exit::Success)
}

fn report(session: &Session, skill: String) -> Outcome {
    let report = session.call(INSPECT_SKILL, &SkillReportParams { skill: skill.clone() })?;
    if session.is_json() {
        output::write_json(&report);
    } else {
        describe(session, &InspectProcessParams { skill: Some(skill), ..Default::default() })?;
    }
    let are_sound = report.procedures.iter().all(|procedure| procedure.report.problems.is_empty());
    Ok(Exit::success_if(report.problems.is_empty() && are_sound))
}

fn models(session: &Session) -> Outcome {
    let models = session.call(LIST_MODELS, &NoParams {})?;
    session.print(&json!({ "models": models }), |_| {
        let row = |InspectableModel { summary, .. }: &InspectableModel| {
            vec![text(&summary.name), text(&summary.forms), text(&summary.module), text(&summary.model)]
        };
        let table = output::table(&["Model", "Forms", "Module", "Full name"], models.iter().map(row));
        format!("{table}\n\n`greenroom inspect MODEL` shows how one's forms work.")
    });
    Ok(Exit::Success)
}

fn describe(session: &Session, params: &InspectProcessParams) -> Result<(), ActionError> {
    let inspected = text(&session.call(INSPECT_PROCESS, params)?.text);
    let line = |line: &str| if line.starts_with('#') { output::bold(line) } else { line.to_owned() };
    output::write(&inspected.lines().map(line).collect::<Vec<_>>().join("\n"));
    Ok(())
}
