use serde_json::{Value, json};

use crate::output::{self, count, items, text};
use crate::{Exit, Outcome, Session};

/// Compile every form and parse every expression of the application, and count them
#[derive(clap::Args)]
pub struct Args {}

pub fn run(session: &Session, _: Args) -> Outcome {
    let catalog = session.execute("inspect/catalog", json!({}))?;
    let root = session.workbench()?.root();
    session.print(&catalog, |catalog| {
        let problems = output::problems(root, &catalog["diagnostics"]);
        format!("{problems}{}{}\n\n{}", unparsed(catalog), modules(catalog), summary(catalog))
    });
    Ok(Exit::success_if(items(&catalog["diagnostics"]).iter().all(|diagnostic| diagnostic["severity"] != "error")))
}

fn unparsed(catalog: &Value) -> String {
    let expressions = items(&catalog["expressions"]["unparsed"]);
    if expressions.is_empty() {
        return String::new();
    }
    let listed: String = expressions.iter().map(|expression| format!("  {}\n", text(expression))).collect();
    format!("{}\n{listed}\n", output::warn("These expressions do not parse:"))
}

fn modules(catalog: &Value) -> String {
    let row = |module: &Value| vec![text(&module["name"]), text(&module["resources"])];
    output::table(&["Module, in load order", "Folder"], items(&catalog["modules"]).iter().map(row))
}

fn summary(catalog: &Value) -> String {
    let counted = |number: &Value, noun| count(number.as_u64().unwrap_or_default() as usize, noun);
    let parsed = match items(&catalog["expressions"]["unparsed"]).len() {
        0 => "all parsed".to_owned(),
        unparsed => format!("{unparsed} not parsed"),
    };
    format!(
        "{}, {}, {} and {} ({parsed}); {}.",
        counted(&catalog["models"], "model"),
        counted(&catalog["forms"], "form"),
        counted(&catalog["actions"], "action"),
        counted(&catalog["expressions"]["total"], "expression"),
        count(items(&catalog["diagnostics"]).len(), "problem"),
    )
}
