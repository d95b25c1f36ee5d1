use greenroom_actions::NoParams;
use greenroom_scenarios::review::{
    ACCEPT_REVIEW, AcceptReviewParams, ProcedureReview, READ_REVIEW, ReviewState, UpgradeReview,
};

use crate::output::{self, count, text};
use crate::{Exit, Outcome, Session};

/// Record what each procedure depends on in the application, and show what has changed since
#[derive(clap::Args)]
pub struct Args {
    /// Accept the changes: those of these procedures, or all
    #[arg(long, value_name = "PROCEDURE", num_args = 0..)]
    accept: Option<Vec<String>>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let before = session.call(READ_REVIEW, &NoParams {})?;
    let unrecorded: Vec<String> =
        in_state(&before, ReviewState::Unrecorded).map(|review| review.procedure.clone()).collect();
    let accept = |procedures| session.call(ACCEPT_REVIEW, &AcceptReviewParams { procedures }).map(Some);
    let accepted = match &args.accept {
        Some(named) if named.is_empty() => accept(None)?,
        Some(named) => accept(Some(named.clone()))?,
        None if unrecorded.is_empty() => None,
        None => accept(Some(unrecorded))?,
    };
    let after = accepted.as_ref().unwrap_or(&before);
    let root = session.workbench()?.root();
    session.print(after, |after| {
        (report(&before, after) + &output::unloaded(root, &after.unloaded, "they are not reviewed"))
            .trim_start()
            .to_owned()
    });
    let is_settled = args.accept.is_some() || in_state(after, ReviewState::Changed).next().is_none();
    Ok(Exit::success_if(is_settled && after.unloaded.is_empty()))
}

fn in_state(review: &UpgradeReview, state: ReviewState) -> impl Iterator<Item = &ProcedureReview> {
    review.procedures.iter().filter(move |procedure| procedure.state == state)
}

fn report(before: &UpgradeReview, after: &UpgradeReview) -> String {
    let left = |state| in_state(before, state).count().saturating_sub(in_state(after, state).count());
    let (recorded, accepted, file) = (left(ReviewState::Unrecorded), left(ReviewState::Changed), text(&after.file));
    let mut lines: Vec<String> = in_state(after, ReviewState::Changed).flat_map(changes).collect();
    lines.extend((recorded > 0).then(|| format!("Recorded {} in {file}; commit it.", count(recorded, "procedure"))));
    lines.extend((accepted > 0).then(|| format!("Accepted the changes of {}.", count(accepted, "procedure"))));
    match (in_state(after, ReviewState::Changed).count(), in_state(after, ReviewState::Unchanged).count()) {
        (0, _) if !lines.is_empty() || !after.unloaded.is_empty() => {}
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

fn changes(review: &ProcedureReview) -> Vec<String> {
    let runs = if review.runs { "still runs" } else { "no longer matches its form" };
    let edited = if review.edited { "; its own steps have changed too" } else { "" };
    let mut lines = vec![format!("{} ({runs}{edited})", output::bold(&text(&review.procedure)))];
    for change in &review.changes {
        let place = change.location.as_ref().map(|at| format!("  {}", output::place(at)));
        lines.push(format!("  {}{}", text(&change.summary), place.as_deref().map(output::dim).unwrap_or_default()));
        lines.extend(change.before.is_some().then(|| format!("    {} {}", output::bad("-"), text(&change.before))));
        lines.extend(change.after.is_some().then(|| format!("    {} {}", output::good("+"), text(&change.after))));
    }
    lines.push(String::new());
    lines
}
