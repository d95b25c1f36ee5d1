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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let check = session.execute("workspace/check", json!({}))?;
    let root = session.workbench()?.root();
    let diagnostics = items(&check["diagnostics"]);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == "error").count();
    session.print(&check, |check| {
        let listed = match args.format {
            Format::Text => errors_last(root, &check["diagnostics"]),
            Format::Github => diagnostics.iter().map(|diagnostic| annotation(root, diagnostic)).collect(),
        };
        listed + &summary(errors, diagnostics.len() - errors)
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
