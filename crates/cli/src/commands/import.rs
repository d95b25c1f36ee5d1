use std::io::IsTerminal;
use std::path::{PathBuf, absolute};

use greenroom_actions::ActionId;
use greenroom_imports::{DataSet, Note, Report, SkippedRow};
use greenroom_rehearsal::imports::{ApplicationImport, FileImport, IMPORT_APPLICATION, IMPORT_FILE};
use greenroom_workbench::{ActionError, Event};
use serde::Serialize;

use crate::output::{self, count, text};
use crate::{Exit, Outcome, Session, variant, wrong_call};

/// Without --verbose, a file lists no more skipped rows than this.
const SHOWN_ROWS: usize = 5;

const BAR_WIDTH: usize = 24;

/// Import the application's own data, a CSV or Excel file, or JSON from the REST API
#[derive(clap::Args)]
pub struct Args {
    /// A CSV, .xlsx or .json file, or a *-config.xml [default: the application's starting and demonstration data]
    file: Option<PathBuf>,
    /// The model that a CSV, .xlsx or JSON file goes into
    #[arg(long, requires = "file")]
    model: Option<String>,
    /// Leave out the application's demonstration data
    #[arg(long, conflicts_with = "file")]
    init_only: bool,
    /// The folder of CSV files to prefer, where the application has one per language [default: en]
    #[arg(long, conflicts_with = "model")]
    language: Option<String>,
    /// The decimal mark of a CSV file whose numbers are all ambiguous
    #[arg(long, requires = "model", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// The order of the dates in a CSV file whose dates are all ambiguous
    #[arg(long, requires = "model", value_parser = ["day-first", "month-first"])]
    dates: Option<String>,
    /// The encoding of a CSV file that is not UTF-8, such as windows-1252
    #[arg(long, requires = "model")]
    encoding: Option<String>,
    /// List every skipped row, and all that was left out of the others
    #[arg(short, long)]
    verbose: bool,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let file = args.file.as_deref().map(absolute).transpose()?;
    let is_configuration = file
        .as_ref()
        .is_none_or(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")));
    let report = match (args.model, file) {
        (None, file) if is_configuration => {
            let data = Some(if args.init_only { DataSet::Init } else { DataSet::Demo });
            let import =
                ApplicationImport { data, configurations: file.map(|file| vec![file]), language: args.language };
            with_progress(session, IMPORT_APPLICATION, &import)
        }
        (None, _) => return Err(wrong_call("name the model that the file goes into, with --model")),
        (Some(model), Some(file)) if !is_configuration => {
            let decimal = args.decimal.as_deref().map(variant).transpose()?;
            let dates = args.dates.as_deref().map(variant).transpose()?;
            with_progress(session, IMPORT_FILE, &FileImport { file, model, decimal, dates, encoding: args.encoding })
        }
        (Some(_), _) => return Err(wrong_call("a configuration names its own models, so it takes no --model")),
    };
    let report = report.map_err(name_the_option)?;
    session.print(&report, |report| render(report, args.verbose));
    // An application's own files always hold rows that only its Java can take.
    Ok(Exit::success_if(report.skipped == 0 || is_configuration && (report.created != 0 || report.updated != 0)))
}

fn with_progress<P: Serialize>(
    session: &Session,
    action: ActionId<P, Report>,
    params: &P,
) -> Result<Report, ActionError> {
    if !std::io::stderr().is_terminal() {
        return session.call(action, params);
    }
    let _listening = session.workbench()?.subscribe(|event| {
        if let Event::Progress { label, done, total: Some(total @ 1..), .. } = event {
            let bar = "█".repeat((done * BAR_WIDTH as u64 / total) as usize);
            let label: String = output::clean(label).chars().take(48).collect();
            eprint!("\r\x1b[K{bar:░<BAR_WIDTH$} {:3}% {label}", done * 100 / total);
        }
    });
    let report = session.call(action, params);
    eprint!("\r\x1b[K");
    report
}

fn name_the_option(mut error: ActionError) -> ActionError {
    if let Some(option) = error.details.as_ref().and_then(|details| details["option"].as_str()) {
        error.message = format!("{}, with --{option}", error.message);
    }
    error
}

fn render(report: &Report, verbose: bool) -> String {
    let files = &report.files;
    let with_notes = verbose || files.len() == 1;
    let mut lines = Vec::new();
    for file in files {
        let (skipped, notes) = (&file.skipped, if with_notes { file.notes.as_slice() } else { &[] });
        if skipped.is_empty() && notes.is_empty() {
            continue;
        }
        lines.push(format!("{} {}", output::bold(&text(&file.file)), output::dim(&text(&file.model))));
        let shown = if with_notes { skipped.len() } else { skipped.len().min(SHOWN_ROWS) };
        lines.extend(skipped[..shown].iter().map(skipped_row));
        lines.extend((shown < skipped.len()).then(|| format!("  and {} more", skipped.len() - shown)));
        lines.extend(notes.iter().map(note));
    }
    let skipped = format!("{} skipped", report.skipped);
    let skipped = if report.skipped == 0 { skipped } else { output::warn(&skipped) };
    lines.push(format!("{} created, {} updated, {skipped}.", report.created, report.updated));
    let unlisted = if with_notes { 0 } else { files.iter().map(|file| file.notes.len()).sum() };
    if unlisted > 0 {
        lines.push(format!(
            "--verbose adds {} on Java calls that did not run or finish, and values that were left out.",
            count(unlisted, "note")
        ));
    }
    lines.join("\n")
}

fn skipped_row(row: &SkippedRow) -> String {
    let place = if row.line == 0 { "the file".to_owned() } else { format!("row {}", row.line) };
    format!("  {} {place}: {}", output::warn("skipped"), text(&row.reason))
}

fn note(note: &Note) -> String {
    let rows = (note.rows > 0).then(|| format!(" ({})", count(note.rows, "row")));
    format!("  {} {}{}", output::dim("note:"), text(&note.message), rows.unwrap_or_default())
}
