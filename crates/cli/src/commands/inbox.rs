mod production;

use std::path::Path;

use greenroom_actions::NoParams;
use greenroom_workbench::inbox::{
    Inbox, InboxParams, LIST_CARDS, LIST_QUESTIONS, OpenQuestion, OpenQuestions, WaitingCard,
};

use crate::output::{self, count, text};
use crate::{Exit, Outcome, Session, cards};

/// List the cards that wait: everyone's, or with --as one user's
#[derive(clap::Args)]
pub struct Args {
    /// List the questions that procedures can reach and do not answer
    #[arg(long)]
    questions: bool,
    /// Read that server's chats, and list the runs that stopped at a question, were declined or failed
    #[arg(long, value_name = "SERVER", conflicts_with = "questions")]
    on: Option<String>,
    /// How far back to read the chats [default: 30]
    #[arg(long, value_name = "N", requires = "on")]
    days: Option<u32>,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    if let Some(server) = args.on {
        return production::run(session, server, args.days.unwrap_or(30));
    }
    let root = session.workbench()?.root();
    if args.questions {
        let open = session.call(LIST_QUESTIONS, &NoParams {})?;
        session.print(&open, |open| {
            questions(root, open) + &output::unloaded(root, &open.unloaded, "their questions are not listed")
        });
        return Ok(Exit::success_if(open.unloaded.is_empty()));
    }
    let inbox = session.call(LIST_CARDS, &InboxParams { own: Some(session.globals.user.is_some()) })?;
    session.print(&inbox, |inbox| {
        waiting(inbox) + &output::unloaded(root, &inbox.unloaded, "they cannot run or carry on")
    });
    Ok(Exit::Success)
}

fn waiting(inbox: &Inbox) -> String {
    let mut blocks: Vec<String> = inbox.cards.iter().map(card).collect();
    blocks.push(match blocks.len() {
        0 => "No card waits.".to_owned(),
        listed => format!("{}. Answer with `greenroom answer CARD accept|refuse --as USER`.", count(listed, "card")),
    });
    if inbox.others != 0 {
        blocks.push(output::dim(&format!("Waiting for other users: {}.", inbox.others)));
    }
    blocks.join("\n\n")
}

fn card(WaitingCard { card, seconds_left, obstacle }: &WaitingCard) -> String {
    let minutes = seconds_left / 60;
    let facts = [
        format!("Card {}", card.id),
        format!("{} for {}", text(&card.kind), text(&card.user)),
        card.agent.as_ref().map(|agent| format!("through {}", output::clean(agent))).unwrap_or_default(),
        text(&card.details.procedure),
        if card.topic == "workflow" { String::new() } else { format!("{} h {} min left", minutes / 60, minutes % 60) },
    ];
    let facts: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    let obstacle = obstacle.as_ref().map(|why| format!("\n  {}", output::warn(&output::clean(why))));
    format!("{}\n{}{}", output::dim(&facts.join(" · ")), cards::render(card), obstacle.unwrap_or_default())
}

fn questions(root: &Path, open: &OpenQuestions) -> String {
    let mut blocks: Vec<String> = open.questions.iter().map(question).collect();
    blocks.push(format!("{} without an answer in `interactions`.", count(blocks.len(), "question")));
    output::problems(root, &open.keys) + &blocks.join("\n\n")
}

fn question(question: &OpenQuestion) -> String {
    let tally = &question.tally;
    let outcomes = [
        (tally.accepted, "yes"),
        (tally.refused, "no"),
        (tally.waiting, "waiting"),
        (tally.expired, "expired"),
        (tally.unattended, "with no one to ask"),
    ];
    let outcomes = outcomes.iter().filter(|(times, _)| *times != 0).map(|(times, word)| format!("{times} {word}"));
    let met = match tally.met {
        0 => "No run has met it.".to_owned(),
        times => format!("Met {}: {}.", count(times as usize, "time"), outcomes.collect::<Vec<_>>().join(", ")),
    };
    let in_java = (!question.in_java.is_empty()).then(|| question.in_java.join(" / "));
    let words = question.message.as_deref().or(in_java.as_deref()).or(question.last_shown.as_deref());
    let place = format!("{}/{} · {}", text(&question.skill), text(&question.procedure), text(&question.source));
    let words = output::clean(words.unwrap_or("A question that its code raises"));
    format!("{}\n{}\n  {met}", output::dim(&place), output::bold(&words))
}
