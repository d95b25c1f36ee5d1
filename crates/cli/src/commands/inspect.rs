use serde_json::{Value, json};

use crate::output::{self, items, text};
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
        (Some(model), _) => digest(session, json!({ "model": model, "form": args.form })),
        (None, Some(skill)) => report(session, json!({ "skill": skill })),
        (None, None) => models(session),
    }
}

fn digest(session: &Session, params: Value) -> Outcome {
    let action = if session.is_json() { "inspect/model" } else { "inspect/process" };
    session.print(&session.execute(action, params)?, styled);
    Ok(Exit::Success)
}

fn report(session: &Session, params: Value) -> Outcome {
    let report = session.execute("inspect/skill", params.clone())?;
    let is_sound = |part: &Value| items(&part["problems"]).is_empty();
    let exit = Exit::success_if(is_sound(&report) && items(&report["procedures"]).iter().all(is_sound));
    let shown = if session.is_json() { report } else { session.execute("inspect/process", params)? };
    session.print(&shown, styled);
    Ok(exit)
}

fn models(session: &Session) -> Outcome {
    let list = json!({ "models": session.execute("inspect/models", json!({}))? });
    session.print(&list, |list| {
        let row = |model: &Value| ["name", "forms", "module", "model"].map(|key| text(&model[key])).to_vec();
        let table = output::table(&["Model", "Forms", "Module", "Full name"], items(&list["models"]).iter().map(row));
        format!("{table}\n\n`greenroom inspect MODEL` shows how one's forms work.")
    });
    Ok(Exit::Success)
}

fn styled(inspected: &Value) -> String {
    let line = |line: &str| if line.starts_with('#') { output::bold(line) } else { line.to_owned() };
    text(&inspected["text"]).lines().map(line).collect::<Vec<_>>().join("\n")
}
