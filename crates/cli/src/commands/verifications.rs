use greenroom_actions::NoParams;
use greenroom_scenarios::{SAVE_TEST, SaveTestParams, SavedTest};
use greenroom_servers::verify::{
    ComparedField, ComparedGroup, FieldVerdict, LIST_VERIFICATIONS, READ_VERIFICATION, Verdict, Verification,
    VerificationList, VerificationParams, VerificationSummary,
};
use greenroom_workbench::ActionError;
use serde::Serialize;

use crate::output::{self, count, text};
use crate::{Exit, Outcome, Session, cards, wrong_call};

/// Longer values are cut short in the table, unless they differ.
const WIDTH: usize = 48;

/// List past verifications, show one, or keep its server's result as a test
#[derive(clap::Args)]
pub struct Args {
    verification: Option<String>,
    #[command(flatten)]
    showing: Showing,
}

#[derive(clap::Args)]
pub struct Showing {
    /// Also show the record's fields that neither side changed
    #[arg(long)]
    all: bool,
    /// Keep the server's result as a test; this copies pulled records into tests.yaml, with personal details masked
    #[arg(long)]
    keep: bool,
    /// Do not mask names, emails, phones and bank details in that test
    #[arg(long, requires = "keep")]
    unmasked: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    verification: Verification,
    kept: Option<SavedTest>,
    /// The result is shown all the same, since the server cannot give it again.
    not_kept: Option<ActionError>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.verification {
        Some(verification) => {
            show(session, session.call(READ_VERIFICATION, &VerificationParams { verification })?, &args.showing)
        }
        None if args.showing.keep => {
            Err(wrong_call("name the verification to keep; `greenroom verifications` lists them"))
        }
        None => session.show(LIST_VERIFICATIONS, &NoParams {}, list).map(|_| Exit::Success),
    }
}

pub fn show(session: &Session, verification: Verification, showing: &Showing) -> Outcome {
    let params = SaveTestParams::of_verification(verification.summary.id.clone(), showing.unmasked);
    let (kept, not_kept) = match showing.keep.then(|| session.call(SAVE_TEST, &params)).transpose() {
        Ok(kept) => (kept, None),
        Err(error) => (None, Some(error)),
    };
    let report = Report { verification, kept, not_kept };
    session.print(&report, |report| render(report, showing));
    Ok(Exit::success_if(report.verification.summary.verdict == Verdict::Agrees && report.not_kept.is_none()))
}

fn list(VerificationList { verifications }: &VerificationList) -> String {
    if verifications.is_empty() {
        return "Nothing has been verified yet. Try `greenroom verify PROCEDURE --id N --on SERVER`.".to_owned();
    }
    let row = |it: &VerificationSummary| vec![text(&it.id), text(&it.server), subject(it), text(&it.verdict)];
    output::table(&["Verification", "Server", "Run", "Verdict"], verifications.iter().map(row))
}

fn subject(summary: &VerificationSummary) -> String {
    let record = summary.record.map(|id| format!(" on {} #{id}", cards::simple_name(&summary.model)));
    format!("{}{}, as {}", text(&summary.procedure), record.unwrap_or_default(), text(&summary.user))
}

fn render(Report { verification, kept, not_kept }: &Report, showing: &Showing) -> String {
    let Verification { summary, problem, groups, notes, rehearsal_ms, server_ms } = verification;
    let server = text(&summary.server);
    let verdict = match summary.verdict {
        Verdict::Agrees => output::good(&format!("The rehearsal agrees with {server}")),
        Verdict::Differs => output::bad(&format!("{} from {server}", count(summary.differences, "difference"))),
        Verdict::Unknown => output::warn(&format!("The outcome on {server} is unknown")),
    };
    let mut blocks = vec![format!("{verdict}: {}", subject(summary))];
    blocks.extend(problem.iter().map(text));
    blocks.extend(groups.iter().filter_map(|it| group(it, &server, showing.all)));
    blocks.extend((!notes.is_empty()).then(|| notes.iter().map(text).collect::<Vec<_>>().join("\n")));
    blocks.extend(not_kept.iter().map(|error| format!("{}: {}", output::bad("Not kept"), text(&error.message))));
    if let Some(SavedTest { name, location, passed, .. }) = kept {
        let masks = if showing.unmasked { "as they are" } else { "with personal details masked" };
        let state = if *passed { "It passes." } else { "It fails until the rehearsal does as the server did." };
        let place = output::place(location);
        blocks.push(format!("Kept as “{}” at {place}, with the pulled records {masks}. {state}", text(name)));
    } else if problem.is_none() {
        blocks.push(output::dim(&format!(
            "The rehearsal took {rehearsal_ms:.0} ms, and the server {server_ms:.0} ms.\n\
             Keep the server's result as a test with `greenroom verifications {} --keep`.",
            text(&summary.id)
        )));
    }
    blocks.join("\n\n")
}

fn group(group: &ComparedGroup, server: &str, all: bool) -> Option<String> {
    let shown = group.fields.iter().filter(|field| all || field.verdict != FieldVerdict::Untouched);
    let rows: Vec<_> = shown.map(row).collect();
    let title = text(&group.title);
    let header = [title.as_str(), "Before", "Rehearsal", server, ""];
    let paint = |line: &str| if line.ends_with("DIFFERS") { output::bad(line) } else { line.to_owned() };
    (!rows.is_empty()).then(|| output::table(&header, rows).lines().map(paint).collect::<Vec<_>>().join("\n"))
}

fn row(field: &ComparedField) -> Vec<String> {
    let value = |value: &String| {
        let value = text(value).replace('\n', " ");
        match value.char_indices().nth(WIDTH).filter(|_| field.verdict != FieldVerdict::Differs) {
            Some((end, _)) => format!("{}…", &value[..end]),
            None if value.is_empty() => "–".to_owned(),
            None => value,
        }
    };
    let verdict = match field.verdict {
        FieldVerdict::Same | FieldVerdict::Untouched => "",
        FieldVerdict::Differs => "DIFFERS",
        FieldVerdict::OwnNumber => "own number",
        FieldVerdict::OwnClock => "own clock",
    };
    vec![text(&field.path), value(&field.before), value(&field.rehearsal), value(&field.server), verdict.to_owned()]
}
