use std::env;
use std::path::Path;

use greenroom_actions::NoParams;
use greenroom_ide::guards::{PROVE_GUARDS, ProveParams, ProvedGuard};
use greenroom_procedures::{GuardProof, GuardVerdict};
use greenroom_source::{Problem, Severity, display_name};
use greenroom_workbench::workspace::CHECK_WORKSPACE;
use serde::Serialize;

use crate::output::{self, count, text};
use crate::{Exit, Outcome, Session};

/// List every problem of the skills, the application and the other files
#[derive(clap::Args)]
pub struct Args {
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text, conflicts_with = "json")]
    format: Format,
    /// Also say, for each step, whether the guard covers what the form hides or locks
    #[arg(long)]
    guards: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Serialize)]
struct Report {
    diagnostics: Vec<Problem>,
    guards: Vec<ProvedGuard>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let diagnostics = session.call(CHECK_WORKSPACE, &NoParams {})?.diagnostics;
    let check = Report { diagnostics, guards: session.call(PROVE_GUARDS, &ProveParams { draft: None })? };
    let root = session.workbench()?.root();
    let diagnostics = &check.diagnostics;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    session.print(&check, |check| {
        let listed = match args.format {
            Format::Text => errors_last(root, &check.diagnostics),
            Format::Github => diagnostics.iter().map(|diagnostic| annotation(root, diagnostic)).collect(),
        };
        let guards = &check.guards;
        let proofs: String = guards.iter().filter(|_| args.guards).map(proofs).collect();
        listed + &proofs + &verdicts(guards, args.guards) + &summary(errors, diagnostics.len() - errors)
    });
    Ok(Exit::success_if(errors == 0))
}

/// The end of the output is what stays on the screen.
fn errors_last(root: &Path, diagnostics: &[Problem]) -> String {
    let mut sorted = diagnostics.to_vec();
    sorted.sort_by_key(|diagnostic| diagnostic.severity == Severity::Error);
    output::problems(root, &sorted)
}

fn summary(errors: usize, warnings: usize) -> String {
    match (errors, warnings) {
        (0, 0) => output::good("No problems."),
        (0, _) => format!("No errors, {}.", output::warn(&count(warnings, "warning"))),
        _ => format!("{}, {}.", output::bad(&count(errors, "error")), count(warnings, "warning")),
    }
}

fn proofs(guard: &ProvedGuard) -> String {
    let line = |proof: &GuardProof| {
        let verdict = match proof.verdict {
            GuardVerdict::Covered => output::good("covered"),
            GuardVerdict::NotCovered => format!("{}: {}", output::bad("not covered"), text(&proof.message)),
            GuardVerdict::CannotTell => format!("{}: {}", output::warn("cannot tell"), text(&proof.message)),
        };
        let clause = proof.clause.as_ref().map(|clause| format!("\n    add to the guard: {}", text(clause)));
        let place = if proof.step == 0 { "domain".to_owned() } else { format!("step {}", proof.step) };
        format!("  {place}, {}: {verdict}{}\n", text(&proof.target), clause.unwrap_or_default())
    };
    let name = output::bold(&text(&guard.procedure));
    let lines: String = guard.proofs.iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("{name}  {}\n{lines}\n", output::dim(&text(&guard.file))) }
}

fn verdicts(guards: &[ProvedGuard], are_listed: bool) -> String {
    let counted = [GuardVerdict::Covered, GuardVerdict::NotCovered, GuardVerdict::CannotTell].map(|verdict| {
        (guards.iter().filter(|guard| guard.verdict == Some(verdict)).count(), text(&verdict).replace('_', " "))
    });
    let told: Vec<_> =
        counted.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
    let hint = if are_listed || counted[2].0 == 0 { "" } else { " `--guards` says why." };
    if told.is_empty() { String::new() } else { format!("Guards: {}.{hint}\n", told.join(", ")) }
}

/// GitHub finds a file from the checkout's root, which is where a workflow's commands run.
fn annotation(root: &Path, diagnostic: &Problem) -> String {
    let at = &diagnostic.location;
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let path = root.join(text(&at.file));
    let file = display_name(&env::current_dir().unwrap_or_default(), &path.canonicalize().unwrap_or(path));
    let mut place = format!("file={},line={},endLine={}", property(&file), at.line, at.end_line);
    if at.line == at.end_line {
        place += &format!(",col={},endColumn={}", at.column, at.end_column);
    }
    let message = format!("{}\n{}", text(&diagnostic.message), text(&diagnostic.help));
    let title = property(&text(&diagnostic.code));
    format!("::{} {place},title={title}::{}\n", text(&diagnostic.severity), data(message.trim_end()))
}
