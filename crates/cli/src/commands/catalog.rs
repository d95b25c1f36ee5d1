use greenroom_actions::NoParams;
use greenroom_application::Catalog;
use greenroom_ide::inspection::CATALOG;
use greenroom_source::Severity;

use crate::output::{self, count, text};
use crate::{Exit, Outcome, Session};

/// Compile every form and parse every expression of the application, and count them
#[derive(clap::Args)]
pub struct Args {}

pub fn run(session: &Session, _: Args) -> Outcome {
    let catalog = session.call(CATALOG, &NoParams {})?;
    let root = session.workbench()?.root();
    session.print(&catalog, |catalog| {
        let problems = output::problems(root, &catalog.diagnostics);
        format!("{problems}{}{}\n\n{}", unparsed(catalog), modules(catalog), summary(catalog))
    });
    Ok(Exit::success_if(catalog.diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error)))
}

fn unparsed(catalog: &Catalog) -> String {
    let expressions = &catalog.expressions.unparsed;
    if expressions.is_empty() {
        return String::new();
    }
    let listed: String = expressions.iter().map(|expression| format!("  {}\n", text(expression))).collect();
    format!("{}\n{listed}\n", output::warn("These expressions do not parse:"))
}

fn modules(catalog: &Catalog) -> String {
    let rows = catalog.modules.iter().map(|module| vec![text(&module.name), text(&module.resources)]);
    output::table(&["Module, in load order", "Folder"], rows)
}

fn summary(catalog: &Catalog) -> String {
    let parsed = match catalog.expressions.unparsed.len() {
        0 => "all parsed".to_owned(),
        unparsed => format!("{unparsed} not parsed"),
    };
    format!(
        "{}, {}, {} and {} ({parsed}); {}.",
        count(catalog.models, "model"),
        count(catalog.forms, "form"),
        count(catalog.actions, "action"),
        count(catalog.expressions.total, "expression"),
        count(catalog.diagnostics.len(), "problem"),
    )
}
