use std::path::{self, Path, PathBuf};

use greenroom_workbench::ActionError;
use serde_json::{Value, json};

use crate::output::{self, clean, count, items, text};
use crate::{Exit, Outcome, Session};

/// Export or import Axelor's bundle zip, or put the sample's files back
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Write the skills and the agents into a zip
    Export { file: PathBuf },
    /// Create and replace skills and agents from a zip
    Import {
        file: PathBuf,
        #[command(flatten)]
        consent: Consent,
    },
    /// Reload the built-in defaults, in a copy of the sample
    Defaults(Consent),
}

#[derive(clap::Args)]
struct Consent {
    /// Only show what would change
    #[arg(long, conflicts_with = "yes")]
    dry_run: bool,
    /// Go ahead even where files are replaced or removed
    #[arg(long)]
    yes: bool,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.verb {
        Verb::Export { file } => export(session, &file),
        Verb::Import { file, consent } => {
            change(session, ["bundle/preview", "bundle/import"], params(&file)?, &consent)
        }
        Verb::Defaults(consent) => change(session, ["defaults/preview", "defaults/reload"], json!({}), &consent),
    }
}

fn params(file: &Path) -> Result<Value, ActionError> {
    Ok(json!({ "file": path::absolute(file)?.to_string_lossy() }))
}

fn export(session: &Session, file: &Path) -> Outcome {
    let exported = session.execute("bundle/export", params(file)?)?;
    session.print(&exported, |exported| {
        let entries = count(items(&exported["entries"]).len(), "file");
        format!("{}Wrote {entries} into {}.", left_out(exported), clean(&file.to_string_lossy()))
    });
    Ok(Exit::Success)
}

fn change(session: &Session, [preview, apply]: [&str; 2], params: Value, consent: &Consent) -> Outcome {
    let mut plan = session.execute(preview, params.clone())?;
    let is_harmless = files(&plan, "replace").chain(files(&plan, "remove")).next().is_none();
    let applied = !consent.dry_run && (consent.yes || is_harmless);
    if applied {
        plan = session.execute(apply, params)?;
    }
    plan["applied"] = applied.into();
    session.print(&plan, |plan| {
        let ending = match &plan["backup"] {
            _ if consent.dry_run => "Nothing was written.".to_owned(),
            _ if !applied => output::warn("Nothing was written: add --yes to replace or remove these files."),
            Value::Null => output::good("Done."),
            backup => format!("{} The earlier files are in {}.", output::good("Done."), text(backup)),
        };
        format!("{}{}{}{ending}", changes(plan), problems(plan), left_out(plan))
    });
    Ok(Exit::success_if(applied || consent.dry_run))
}

fn files<'a>(plan: &'a Value, change: &'a str) -> impl Iterator<Item = &'a Value> {
    items(&plan["files"]).iter().filter(move |file| file["change"] == change).map(|file| &file["file"])
}

fn changes(plan: &Value) -> String {
    let line = |change: &str, file: &Value| format!("{change:<8} {}\n", text(file));
    let mut lines: String = ["replace", "remove", "create"]
        .into_iter()
        .flat_map(|change| files(plan, change).map(move |file| line(change, file)))
        .collect();
    lines.extend(items(&plan["kept"]).iter().map(|entry| line("keep", entry)));
    format!("{lines}{} unchanged.\n\n", count(files(plan, "unchanged").count(), "file"))
}

/// Without their lines of source, which in a preview are not yet on disk.
fn problems(plan: &Value) -> String {
    let line = |problem: &Value| {
        let [severity, file, line, message] = ["severity", "file", "line", "message"].map(|key| text(&problem[key]));
        let paint = if severity == "error" { output::bad } else { output::warn };
        format!("{}: {file}:{line}: {message}\n", paint(&severity))
    };
    items(&plan["diagnostics"]).iter().map(line).collect()
}

fn left_out(result: &Value) -> String {
    items(&result["left_out"])
        .iter()
        .map(|reason| format!("{}: {}\n", output::warn("left out"), text(reason)))
        .collect()
}
