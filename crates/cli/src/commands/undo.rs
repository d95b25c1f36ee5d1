use greenroom_actions::ActionId;
use greenroom_rehearsal::records::{DetailedStep, HistoryScope, LIST_HISTORY, UNDO};
use greenroom_store::{ChangedRecord, Document};

use crate::output::{self, text};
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
    fn parameters(&self) -> HistoryScope {
        HistoryScope {
            step: self.step,
            document: self.model.clone().zip(self.id).map(|(model, id)| Document { model, id }),
        }
    }

    /// Runs `history/undo` or `history/redo`.
    pub fn reverse(&self, session: &Session, action: ActionId<HistoryScope, DetailedStep>, done: &str) -> Outcome {
        let step = session.call(action, &self.parameters())?;
        session.print(&step, |step| format!("{}: {}\n{}", output::good(done), text(&step.step.label), changes(step)));
        Ok(Exit::Success)
    }
}

pub fn run(session: &Session, args: Args) -> Outcome {
    if !args.list {
        return args.scope.reverse(session, UNDO, "Undone");
    }
    let history = session.call(LIST_HISTORY, &args.scope.parameters())?;
    session.print(&history, |history| match history.steps.as_slice() {
        [] => "No record has been changed yet.".to_owned(),
        steps => output::table(&["Step", "What", "By", "Changes", ""], steps.iter().map(row)),
    });
    Ok(Exit::Success)
}

fn row(detailed: &DetailedStep) -> Vec<String> {
    let step = &detailed.step;
    let state = if step.undone { "undone" } else { "" };
    vec![text(&step.id), text(&step.label), text(&step.user), changes(detailed), state.to_owned()]
}

fn changes(DetailedStep { step, changes }: &DetailedStep) -> String {
    let change = |change: &ChangedRecord| {
        let model = text(&change.model);
        let fields: Vec<_> = change.fields.iter().map(text).collect();
        let what = if fields.is_empty() { text(&change.kind).to_lowercase() } else { fields.join(", ") };
        format!("{} {}: {what}", model.rsplit('.').next().unwrap_or_default(), change.id)
    };
    let mut lines: Vec<_> = changes.iter().map(change).collect();
    let more = step.records - lines.len() as i64;
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines.join("\n")
}
