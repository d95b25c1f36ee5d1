//! Cards at a terminal: shown, and asked where someone is there to answer.

use std::io::{self, IsTerminal};

use greenroom_store::{Answer, Card, CardDetails, CardKind, CardRecord, CardStep};
use greenroom_workbench::inbox::{ANSWER_CARD, AnswerParams, Answered};
use greenroom_workbench::{ActionError, Caller};

use crate::Session;
use crate::output::{self, text};

pub fn render(card: &Card) -> String {
    let CardDetails { title, record: about, summary, steps, notes, .. } = &card.details;
    let mut lines = vec![text(title), output::bold(&text(&card.message))];
    let details =
        about.iter().map(record).chain([text(summary)]).chain(steps.iter().map(step)).chain(notes.iter().map(text));
    lines.extend(details.filter(|line| !line.is_empty()).map(|line| format!("  {line}")));
    lines.join("\n").trim_start().to_owned()
}

fn step(step: &CardStep) -> String {
    format!("{}  {}", text(&step.title), chips(step).join(", "))
}

pub fn chips(step: &CardStep) -> Vec<String> {
    step.chips.iter().map(|chip| format!("{}: {}", text(&chip.name), text(&chip.value))).collect()
}

/// "Order LR-0001 (#1)".
fn record(record: &CardRecord) -> String {
    let model = simple_name(&record.model);
    match (record.id, &record.name) {
        (None, _) => format!("A new {model}"),
        (Some(id), None) => format!("{model} #{id}"),
        (Some(id), Some(name)) => format!("{model} {} (#{id})", text(name)),
    }
}

pub fn simple_name(model: &str) -> String {
    text(model.rsplit('.').next().unwrap_or_default())
}

/// Asks the card and each that follows it, for as long as a person at the terminal answers. Returns the result of the
/// last answer.
pub fn follow(session: &Session, card: Option<&Card>) -> Result<Option<Answered>, ActionError> {
    let (mut card, mut last) = (card.cloned(), None);
    while let Some(params) = card.and_then(|card| Some(AnswerParams { card: card.id, answer: ask(session, &card)? })) {
        // The person answers, even where an agent started the run.
        let caller = Caller { agent: None, ..session.caller() };
        let answered = session.workbench()?.call(&caller, ANSWER_CARD, &params)?;
        card = next_card(&answered).cloned();
        last = Some(answered);
    }
    Ok(last)
}

pub fn next_card(answered: &Answered) -> Option<&Card> {
    match answered {
        Answered::Run(run) => run.card.as_ref(),
        Answered::Actions(outcome) => outcome.card.as_ref(),
        Answered::Submit(_) | Answered::Workflow(_) => None,
    }
}

/// Nothing where there is no terminal, or the person leaves it for later.
pub fn ask(session: &Session, card: &Card) -> Option<Answer> {
    if session.is_json() || !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return None;
    }
    let (accept, refuse) = labels(card);
    anstream::eprintln!("{}", render(card));
    loop {
        anstream::eprint!("{} ", output::dim(&format!("[y] {accept}  [n] {refuse}  [Enter] Later:")));
        let mut line = String::new();
        io::stdin().read_line(&mut line).ok()?;
        let answer = match line.trim().to_lowercase().as_str() {
            "y" | "yes" => Some(Answer::Accept),
            "n" | "no" => Some(Answer::Refuse),
            "" => None,
            _ => continue,
        };
        anstream::eprintln!();
        return answer;
    }
}

fn labels(card: &Card) -> (String, String) {
    let (accept, refuse) = if card.kind == CardKind::Approval { ("Approve", "Decline") } else { ("Yes", "No") };
    let label = |given: &Option<String>, usual: &str| output::clean(given.as_deref().unwrap_or(usual));
    (label(&card.details.accept_label, accept), label(&card.details.refuse_label, refuse))
}

pub fn how_to_answer(card: &Card) -> String {
    let (accept, refuse) = labels(card);
    let command = |answer: &str| format!("greenroom answer {} {answer} --as {}", card.id, text(&card.user));
    format!("  {}  {}\n  {}  {}", command("accept"), output::dim(&accept), command("refuse"), output::dim(&refuse))
}
