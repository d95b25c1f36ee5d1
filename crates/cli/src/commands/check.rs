use std::env;
use std::path::Path;

use greenroom_source::display_name;
use serde_json::{Value, json};

use crate::output::{self, count, items, text};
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

pub fn run(session: &Session, args: Args) -> Outcome {
    let mut check = session.execute("workspace/check", json!({}))?;
    check["guards"] = session.execute("guards/prove", json!({}))?;
    let root = session.workbench()?.root();
    let diagnostics = items(&check["diagnostics"]);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == "error").count();
    session.print(&check, |check| {
        let listed = match args.format {
            Format::Text => errors_last(root, &check["diagnostics"]),
            Format::Github => diagnostics.iter().map(|diagnostic| annotation(root, diagnostic)).collect(),
        };
        let guards = items(&check["guards"]);
        let proofs: String = guards.iter().filter(|_| args.guards).map(proofs).collect();
        listed + &proofs + &verdicts(guards, args.guards) + &summary(errors, diagnostics.len() - errors)
    });
    Ok(Exit::success_if(errors == 0))
}

/// The end of the output is what stays on the screen.
fn errors_last(root: &Path, diagnostics: &Value) -> String {
    let mut sorted = items(diagnostics).to_vec();
    sorted.sort_by_key(|diagnostic| diagnostic["severity"] == "error");
    output::problems(root, &Value::Array(sorted))
}

fn summary(errors: usize, warnings: usize) -> String {
    match (errors, warnings) {
        (0, 0) => output::good("No problems."),
        (0, _) => format!("No errors, {}.", output::warn(&count(warnings, "warning"))),
        _ => format!("{}, {}.", output::bad(&count(errors, "error")), count(warnings, "warning")),
    }
}

fn proofs(guard: &Value) -> String {
    let line = |proof: &Value| {
        let verdict = match proof["verdict"].as_str() {
            Some("covered") => output::good("covered"),
            Some("not_covered") => format!("{}: {}", output::bad("not covered"), text(&proof["message"])),
            _ => format!("{}: {}", output::warn("cannot tell"), text(&proof["message"])),
        };
        let clause = proof["clause"].is_string().then(|| format!("\n    add to the guard: {}", text(&proof["clause"])));
        let place = if proof["step"] == 0 { "domain".to_owned() } else { format!("step {}", proof["step"]) };
        format!("  {place}, {}: {verdict}{}\n", text(&proof["target"]), clause.unwrap_or_default())
    };
    let name = output::bold(&text(&guard["procedure"]));
    let lines: String = items(&guard["proofs"]).iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("{name}  {}\n{lines}\n", output::dim(&text(&guard["file"]))) }
}

fn verdicts(guards: &[Value], are_listed: bool) -> String {
    let counted = ["covered", "not_covered", "cannot_tell"]
        .map(|verdict| (guards.iter().filter(|guard| guard["verdict"] == verdict).count(), verdict.replace('_', " ")));
    let told: Vec<_> =
        counted.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
    let hint = if are_listed || counted[2].0 == 0 { "" } else { " `--guards` says why." };
    if told.is_empty() { String::new() } else { format!("Guards: {}.{hint}\n", told.join(", ")) }
}

/// GitHub finds a file from the checkout's root, which is where a workflow's commands run.
fn annotation(root: &Path, diagnostic: &Value) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let path = root.join(text(&diagnostic["file"]));
    let file = display_name(&env::current_dir().unwrap_or_default(), &path.canonicalize().unwrap_or(path));
    let mut place = format!("file={},line={},endLine={}", property(&file), diagnostic["line"], diagnostic["end_line"]);
    if diagnostic["line"] == diagnostic["end_line"] {
        place += &format!(",col={},endColumn={}", diagnostic["column"], diagnostic["end_column"]);
    }
    let message = format!("{}\n{}", text(&diagnostic["message"]), text(&diagnostic["help"]));
    let title = property(&text(&diagnostic["code"]));
    format!("::{} {place},title={title}::{}\n", text(&diagnostic["severity"]), data(message.trim_end()))
}
