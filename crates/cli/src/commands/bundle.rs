use std::path::{self, Path, PathBuf};

use greenroom_actions::{ActionId, NoParams};
use greenroom_ide::editor::{
    BundleChange, BundleDiff, BundleParams, BundlePlan, DIFF_BUNDLE, Deployed, DeployedChange, EXPORT_BUNDLE,
    IMPORT_BUNDLE, PREVIEW_BUNDLE, PREVIEW_DEFAULTS, RELOAD_DEFAULTS,
};
use greenroom_source::{Problem, Severity};
use greenroom_workbench::ActionError;
use serde::Serialize;

use crate::output::{self, clean, count, text};
use crate::{Exit, Outcome, Session};

/// Export, import or compare Axelor's bundle zip, or put the sample's files back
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
    /// Tell what deploying the workspace would change, from a zip that was downloaded from the server
    Diff { file: PathBuf },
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

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    plan: BundlePlan,
    applied: bool,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.verb {
        Verb::Export { file } => export(session, &file),
        Verb::Import { file, consent } => change(session, [PREVIEW_BUNDLE, IMPORT_BUNDLE], &params(&file)?, &consent),
        Verb::Diff { file } => session.show(DIFF_BUNDLE, &params(&file)?, differences).map(|_| Exit::Success),
        Verb::Defaults(consent) => change(session, [PREVIEW_DEFAULTS, RELOAD_DEFAULTS], &NoParams {}, &consent),
    }
}

fn params(file: &Path) -> Result<BundleParams, ActionError> {
    Ok(BundleParams { file: path::absolute(file)? })
}

fn export(session: &Session, file: &Path) -> Outcome {
    session.show(EXPORT_BUNDLE, &params(file)?, |exported| {
        let entries = count(exported.entries.len(), "file");
        format!("{}Wrote {entries} into {}.", left_out(&exported.left_out), clean(&file.to_string_lossy()))
    })?;
    Ok(Exit::Success)
}

fn change<P: Serialize>(
    session: &Session,
    [preview, apply]: [ActionId<P, BundlePlan>; 2],
    params: &P,
    consent: &Consent,
) -> Outcome {
    let mut plan = session.call(preview, params)?;
    let is_harmless = files(&plan, BundleChange::Replace).chain(files(&plan, BundleChange::Remove)).next().is_none();
    let applied = !consent.dry_run && (consent.yes || is_harmless);
    if applied {
        plan = session.call(apply, params)?;
    }
    session.print(&Report { plan, applied }, |Report { plan, .. }| {
        let ending = match &plan.backup {
            _ if consent.dry_run => "Nothing was written.".to_owned(),
            _ if !applied => output::warn("Nothing was written: add --yes to replace or remove these files."),
            None => output::good("Done."),
            Some(backup) => format!("{} The earlier files are in {}.", output::good("Done."), text(backup)),
        };
        format!("{}{}{}{ending}", changes(plan), problems(plan), left_out(&plan.left_out))
    });
    Ok(Exit::success_if(applied || consent.dry_run))
}

fn differences(BundleDiff { gained, lost, changes, notes }: &BundleDiff) -> String {
    let listed =
        |sign: char, lines: &[String]| lines.iter().map(|it| format!("  {sign} {}\n", text(it))).collect::<String>();
    let change = |DeployedChange { kind, name, change, details }: &DeployedChange| {
        let details = if details.is_empty() { String::new() } else { format!(": {}", text(&details.join("; "))) };
        format!("  {:<14} {} {}{details}\n", text(change).replace('_', " "), text(kind), output::bold(&text(name)))
    };
    let sections: [(String, String); 4] = [
        (output::warn("Rights gained"), listed('+', gained)),
        (output::bold("Rights lost"), listed('-', lost)),
        (output::bold("Changes"), changes.iter().map(change).collect()),
        (output::warn("Not compared"), listed('?', notes)),
    ];
    let sections =
        sections.iter().filter(|(_, lines)| !lines.is_empty()).map(|(title, lines)| format!("{title}\n{lines}\n"));
    let changed = changes.iter().filter(|it| it.change != Deployed::OnlyOnServer).count();
    let ending = match changed + gained.len() + notes.len() {
        0 => "A deployment would change nothing.".to_owned(),
        _ => format!("{}, with {} gained.", count(changed, "change"), count(gained.len(), "right")),
    };
    sections.chain([ending]).collect()
}

fn files(plan: &BundlePlan, change: BundleChange) -> impl Iterator<Item = &String> {
    plan.files.iter().filter(move |file| file.change == change).map(|file| &file.file)
}

fn changes(plan: &BundlePlan) -> String {
    let line = |change: &str, file: &str| format!("{change:<8} {}\n", text(file));
    let mut lines: String = [BundleChange::Replace, BundleChange::Remove, BundleChange::Create]
        .into_iter()
        .flat_map(|change| files(plan, change).map(move |file| line(&text(&change), file)))
        .collect();
    lines.extend(plan.kept.iter().map(|entry| line("keep", entry)));
    format!("{lines}{} unchanged.\n\n", count(files(plan, BundleChange::Unchanged).count(), "file"))
}

/// Without their lines of source, which in a preview are not yet on disk.
fn problems(plan: &BundlePlan) -> String {
    let line = |Problem { severity, location, message, .. }: &Problem| {
        let paint = if *severity == Severity::Error { output::bad } else { output::warn };
        format!("{}: {}: {}\n", paint(&text(severity)), output::place(location), text(message))
    };
    plan.diagnostics.iter().map(line).collect()
}

fn left_out(reasons: &[String]) -> String {
    reasons.iter().map(|reason| format!("{}: {}\n", output::warn("left out"), text(reason))).collect()
}
