use serde_json::{Value, json};

use crate::output::{self, count, items, text};
use crate::{Exit, Outcome, Session};

/// Record what each procedure depends on in the application, and show what has changed since
#[derive(clap::Args)]
pub struct Args {
    /// Accept the changes: those of these procedures, or all
    #[arg(long, value_name = "PROCEDURE", num_args = 0..)]
    accept: Option<Vec<String>>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let before = session.execute("review/read", json!({}))?;
    let unrecorded: Vec<&Value> = in_state(&before, "unrecorded").map(|review| &review["procedure"]).collect();
    let after = match &args.accept {
        Some(named) if named.is_empty() => session.execute("review/accept", json!({}))?,
        Some(named) => session.execute("review/accept", json!({ "procedures": named }))?,
        None if unrecorded.is_empty() => before.clone(),
        None => session.execute("review/accept", json!({ "procedures": unrecorded }))?,
    };
    let root = session.workbench()?.root();
    session.print(&after, |after| {
        (report(&before, after) + &output::unloaded(root, after, "they are not reviewed")).trim_start().to_owned()
    });
    let is_settled = args.accept.is_some() || in_state(&after, "changed").next().is_none();
    Ok(Exit::success_if(is_settled && items(&after["unloaded"]).is_empty()))
}

fn in_state<'a>(review: &'a Value, state: &str) -> impl Iterator<Item = &'a Value> {
    items(&review["procedures"]).iter().filter(move |procedure| procedure["state"] == state)
}

fn report(before: &Value, after: &Value) -> String {
    let left = |state| in_state(before, state).count().saturating_sub(in_state(after, state).count());
    let (recorded, accepted, file) = (left("unrecorded"), left("changed"), text(&after["file"]));
    let mut lines: Vec<String> = in_state(after, "changed").flat_map(changes).collect();
    lines.extend((recorded > 0).then(|| format!("Recorded {} in {file}; commit it.", count(recorded, "procedure"))));
    lines.extend((accepted > 0).then(|| format!("Accepted the changes of {}.", count(accepted, "procedure"))));
    match (in_state(after, "changed").count(), in_state(after, "unchanged").count()) {
        (0, _) if !lines.is_empty() || !items(&after["unloaded"]).is_empty() => {}
        (0, 0) => lines.push("There are no procedures to review.".to_owned()),
        (0, unchanged) => {
            lines.push(output::good(&format!("Nothing has changed for {}.", count(unchanged, "procedure"))))
        }
        (changed, unchanged) => lines.push(format!(
            "{}, {unchanged} unchanged. Run `greenroom test`, then `greenroom review --accept [PROCEDURE]`.",
            output::warn(&format!("{} changed", count(changed, "procedure")))
        )),
    }
    lines.join("\n")
}

fn changes(review: &Value) -> Vec<String> {
    let runs = if review["runs"] == true { "still runs" } else { "no longer matches its form" };
    let edited = if review["edited"] == true { "; its own steps have changed too" } else { "" };
    let mut lines = vec![format!("{} ({runs}{edited})", output::bold(&text(&review["procedure"])))];
    for change in items(&review["changes"]) {
        let place = change["location"].as_object().map(|at| format!("  {}:{}", text(&at["file"]), at["line"]));
        lines.push(format!("  {}{}", text(&change["summary"]), place.as_deref().map(output::dim).unwrap_or_default()));
        lines.extend(
            change["before"].is_string().then(|| format!("    {} {}", output::bad("-"), text(&change["before"]))),
        );
        lines.extend(
            change["after"].is_string().then(|| format!("    {} {}", output::good("+"), text(&change["after"]))),
        );
    }
    lines.push(String::new());
    lines
}
