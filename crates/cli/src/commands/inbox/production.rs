//! What went unanswered on a server.

use greenroom_servers::production::{ChatsParams, Ending, Group, ProductionReport, READ_CHATS};

use crate::commands::pull::pull;
use crate::output::{self, count, text};
use crate::{Exit, Outcome, Session};

pub fn run(session: &Session, server: String, days: u32) -> Outcome {
    let params = ChatsParams { server, days };
    session.print(&pull(session, &params.server, READ_CHATS, &params)?, render);
    Ok(Exit::Success)
}

fn render(ProductionReport { reading, groups }: &ProductionReport) -> String {
    let mut blocks: Vec<String> = groups.iter().map(group).collect();
    blocks.push(format!(
        "{} of {} stopped on {} in the last {}.",
        groups.iter().map(|group| group.count).sum::<usize>(),
        count(reading.runs, "run"),
        reading.server,
        count(reading.days as usize, "day"),
    ));
    blocks.join("\n\n")
}

fn group(group: &Group) -> String {
    let name = group.skill.iter().chain([&group.procedure]).map(text).collect::<Vec<_>>().join("/");
    let place = [name].into_iter().chain(group.source.iter().map(text)).collect::<Vec<_>>().join(" · ");
    let is_approval = matches!(group.latest.ending, Ending::Declined | Ending::NotApproved);
    let words = group.words.as_deref().unwrap_or(if is_approval { "Its approval" } else { "No reason was given" });
    let endings: Vec<_> = group.endings.iter().map(|(how, times)| format!("{times} {}", ending(*how))).collect();
    let mut lines = vec![output::dim(&place), output::bold(&text(words))];
    lines.push(format!("  {}: {}.", count(group.count, "run"), endings.join(", ")));
    let run = &group.latest;
    let latest = [
        run.id.map(|id| format!("on #{id}")),
        run.user.as_ref().map(|user| format!("for {}", text(user))),
        run.at.as_ref().map(|at| format!("at {}", text(at))),
    ];
    let latest: Vec<String> = latest.into_iter().flatten().collect();
    lines.extend((!latest.is_empty()).then(|| format!("  The latest was {}.", latest.join(" "))));
    if let Some(answer) = group.question.as_ref().and_then(|question| question.answer) {
        lines.push(output::dim(&format!("  The workspace's procedure now answers it: {}.", text(&answer))));
    }
    lines.join("\n")
}

fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::Unanswered => "left unanswered",
        Ending::AnsweredNo => "answered No",
        Ending::NotApproved => "never approved",
        Ending::Declined => "declined",
        Ending::Refused => "refused",
        Ending::Failed => "failed",
    }
}
