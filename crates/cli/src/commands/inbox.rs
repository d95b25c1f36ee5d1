use std::path::Path;

use serde_json::{Value, json};

use crate::output::{self, count, items, text};
use crate::{Exit, Outcome, Session, cards};

/// List the cards that wait: everyone's, or with --as one user's
#[derive(clap::Args)]
pub struct Args {
    /// List the questions that procedures can reach and do not answer
    #[arg(long)]
    questions: bool,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let root = session.workbench()?.root();
    if args.questions {
        let open = session.execute("inbox/questions", json!({}))?;
        session.print(&open, |open| {
            questions(root, open) + &output::unloaded(root, open, "their questions are not listed")
        });
        return Ok(Exit::success_if(items(&open["unloaded"]).is_empty()));
    }
    let inbox = session.execute("inbox/list", json!({ "own": session.globals.user.is_some() }))?;
    session.print(&inbox, |inbox| waiting(inbox) + &output::unloaded(root, inbox, "they cannot run or carry on"));
    Ok(Exit::Success)
}

fn waiting(inbox: &Value) -> String {
    let mut blocks: Vec<String> = items(&inbox["cards"]).iter().map(card).collect();
    blocks.push(match blocks.len() {
        0 => "No card waits.".to_owned(),
        listed => format!("{}. Answer with `greenroom answer CARD accept|refuse --as USER`.", count(listed, "card")),
    });
    if inbox["others"] != 0 {
        blocks.push(output::dim(&format!("Waiting for other users: {}.", inbox["others"])));
    }
    blocks.join("\n\n")
}

fn card(card: &Value) -> String {
    let minutes = card["seconds_left"].as_i64().unwrap_or_default() / 60;
    let facts = [
        format!("Card {}", card["id"]),
        format!("{} for {}", text(&card["kind"]), text(&card["user"])),
        card["agent"].as_str().map(|agent| format!("through {}", output::clean(agent))).unwrap_or_default(),
        text(&card["procedure"]),
        format!("{} h {} min left", minutes / 60, minutes % 60),
    ];
    let facts: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    let obstacle = card["obstacle"].as_str().map(|why| format!("\n  {}", output::warn(&output::clean(why))));
    format!("{}\n{}{}", output::dim(&facts.join(" · ")), cards::render(card), obstacle.unwrap_or_default())
}

fn questions(root: &Path, open: &Value) -> String {
    let mut blocks: Vec<String> = items(&open["questions"]).iter().map(question).collect();
    blocks.push(format!("{} without an answer in `interactions`.", count(blocks.len(), "question")));
    output::problems(root, &open["keys"]) + &blocks.join("\n\n")
}

fn question(question: &Value) -> String {
    let tally = &question["tally"];
    let outcomes = [
        ("accepted", "yes"),
        ("refused", "no"),
        ("waiting", "waiting"),
        ("expired", "expired"),
        ("unattended", "with no one to ask"),
    ];
    let outcomes =
        outcomes.iter().filter(|(key, _)| tally[key] != 0).map(|(key, word)| format!("{} {word}", tally[key]));
    let met = match tally["met"].as_u64().unwrap_or_default() {
        0 => "No run has met it.".to_owned(),
        times => format!("Met {}: {}.", count(times as usize, "time"), outcomes.collect::<Vec<_>>().join(", ")),
    };
    let words = question["message"].as_str().or(question["last_shown"].as_str());
    let place =
        format!("{}/{} · {}", text(&question["skill"]), text(&question["procedure"]), text(&question["source"]));
    let words = output::clean(words.unwrap_or("A question that its code raises"));
    format!("{}\n{}\n  {met}", output::dim(&place), output::bold(&words))
}
