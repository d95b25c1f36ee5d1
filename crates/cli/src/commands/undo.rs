use serde_json::{Value, json};

use crate::output::{self, items, text};
use crate::{Exit, Outcome, Session};

/// Take back the latest change to records
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// List the history, and change nothing
    #[arg(long)]
    list: bool,
}

#[derive(clap::Args)]
pub struct Scope {
    /// With ID: only the changes to that record and its lines
    #[arg(requires = "id")]
    model: Option<String>,
    id: Option<i64>,
    /// One step of the history, by its number
    #[arg(long, value_name = "NUMBER")]
    step: Option<i64>,
}

impl Scope {
    fn parameters(&self) -> Value {
        json!({ "step": self.step, "document": self.model.as_ref().map(|model| json!({ "model": model, "id": self.id })) })
    }

    /// Runs `history/undo` or `history/redo`.
    pub fn reverse(&self, session: &Session, action: &str, done: &str) -> Outcome {
        let step = session.execute(action, self.parameters())?;
        session.print(&step, |step| format!("{}: {}\n{}", output::good(done), text(&step["label"]), changes(step)));
        Ok(Exit::Success)
    }
}

pub fn run(session: &Session, args: Args) -> Outcome {
    if !args.list {
        return args.scope.reverse(session, "history/undo", "Undone");
    }
    let history = session.execute("history/list", args.scope.parameters())?;
    session.print(&history, |history| match items(&history["steps"]) {
        [] => "No record has been changed yet.".to_owned(),
        steps => output::table(&["Step", "What", "By", "Changes", ""], steps.iter().map(row)),
    });
    Ok(Exit::Success)
}

fn row(step: &Value) -> Vec<String> {
    let state = if step["undone"] == true { "undone" } else { "" };
    vec![text(&step["id"]), text(&step["label"]), text(&step["user"]), changes(step), state.to_owned()]
}

fn changes(step: &Value) -> String {
    let change = |change: &Value| {
        let model = text(&change["model"]);
        let fields: Vec<_> = items(&change["fields"]).iter().map(text).collect();
        let what = if fields.is_empty() { text(&change["kind"]).to_lowercase() } else { fields.join(", ") };
        format!("{} {}: {what}", model.rsplit('.').next().unwrap_or_default(), change["id"])
    };
    let mut lines: Vec<_> = items(&step["changes"]).iter().map(change).collect();
    let more = step["records"].as_u64().unwrap_or(0).saturating_sub(lines.len() as u64);
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines.join("\n")
}
