//! Cards at a terminal: shown, and asked where someone is there to answer.

use std::io::{self, IsTerminal};

use greenroom_workbench::{ActionError, Caller};
use serde_json::{Value, json};

use crate::Session;
use crate::output::{self, items, text};

pub fn render(card: &Value) -> String {
    let mut lines = vec![text(&card["title"]), output::bold(&text(&card["message"]))];
    let details = [record(&card["record"]), text(&card["summary"])].into_iter();
    let details = details.chain(items(&card["steps"]).iter().map(step)).chain(items(&card["notes"]).iter().map(text));
    lines.extend(details.filter(|line| !line.is_empty()).map(|line| format!("  {line}")));
    lines.join("\n").trim_start().to_owned()
}

fn step(step: &Value) -> String {
    let chip = |chip: &Value| format!("{}: {}", text(&chip["name"]), text(&chip["value"]));
    format!("{}  {}", text(&step["title"]), items(&step["chips"]).iter().map(chip).collect::<Vec<_>>().join(", "))
}

/// "Order LR-0001 (#1)", or nothing for a card that is about no record.
pub fn record(record: &Value) -> String {
    let model = simple_name(&record["model"]);
    match (&record["id"], &record["name"]) {
        _ if record.is_null() => String::new(),
        (Value::Null, _) => format!("A new {model}"),
        (id, Value::Null) => format!("{model} #{id}"),
        (id, name) => format!("{model} {} (#{id})", text(name)),
    }
}

pub fn simple_name(model: &Value) -> String {
    text(model).rsplit('.').next().unwrap_or_default().to_owned()
}

/// Asks each card of the result in turn, for as long as a person at the terminal answers.
pub fn follow(session: &Session, mut result: Value) -> Result<Value, ActionError> {
    while let Some(answer) = ask(session, &result["card"]) {
        // The person answers, even where an agent started the run.
        let caller = Caller { agent: None, ..session.caller() };
        let params = json!({ "card": result["card"]["id"], "answer": answer });
        result = session.workbench()?.execute(&caller, "inbox/answer", params)?;
    }
    Ok(result)
}

/// Nothing where there is no card, no terminal, or the person leaves it for later.
pub fn ask(session: &Session, card: &Value) -> Option<&'static str> {
    if card.is_null() || session.is_json() || !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return None;
    }
    let (accept, refuse) = labels(card);
    anstream::eprintln!("{}", render(card));
    loop {
        anstream::eprint!("{} ", output::dim(&format!("[y] {accept}  [n] {refuse}  [Enter] Later:")));
        let mut line = String::new();
        io::stdin().read_line(&mut line).ok()?;
        let answer = match line.trim().to_lowercase().as_str() {
            "y" | "yes" => Some("accept"),
            "n" | "no" => Some("refuse"),
            "" => None,
            _ => continue,
        };
        anstream::eprintln!();
        return answer;
    }
}

fn labels(card: &Value) -> (String, String) {
    let (accept, refuse) = if card["kind"] == "approval" { ("Approve", "Decline") } else { ("Yes", "No") };
    let label = |key: &str, usual: &str| output::clean(card[key].as_str().unwrap_or(usual));
    (label("accept_label", accept), label("refuse_label", refuse))
}

pub fn how_to_answer(card: &Value) -> String {
    let (accept, refuse) = labels(card);
    let command = |answer: &str| format!("greenroom answer {} {answer} --as {}", card["id"], text(&card["user"]));
    format!("  {}  {}\n  {}  {}", command("accept"), output::dim(&accept), command("refuse"), output::dim(&refuse))
}
