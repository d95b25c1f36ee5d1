//! A run's result, for a person.

use serde_json::Value;

use crate::output::{self, items, text};
use crate::{Exit, cards};

const HIDDEN: &str = "$hidden";
/// What every save changes.
const BOOKKEEPING: [&str; 6] = ["id", "version", "createdOn", "createdBy", "updatedOn", "updatedBy"];

pub fn exit(result: &Value) -> Exit {
    Exit::success_if(result["status"] == "done" || result["status"] == "suspended")
}

pub fn render(result: &Value, is_trial: bool) -> String {
    let changed = if result["saved"] == true { "Saved" } else { "Changed on the form, not saved" };
    let sections = [
        (
            "Field errors",
            entries(&result["field_errors"]).map(|(name, why)| format!("{name}: {}", text(why))).collect(),
        ),
        (changed, changes(&result["changes"], &result["previous"])),
        ("Changed after the save, not saved", changes(&result["unsaved"], &result["previous"])),
        ("Emptied, though no step set it", cleared(&result["cleared"])),
        ("Records written", each(&result["writes"], write)),
        ("Messages", each(&result["messages"], |message| text(&message["text"]))),
        ("Questions", each(&result["answers"], answer)),
        ("Views that a browser would have opened", each(&result["views"], view)),
        ("A user could not have done this", each(&result["warnings"], text)),
        ("Stand-ins used", each(&result["stand_ins"], text)),
    ];
    let mut blocks = vec![heading(result)];
    blocks.extend(sections.iter().filter_map(|(title, lines)| section(&output::bold(title), lines)));
    blocks.extend(next_step(result, is_trial));
    blocks.extend(is_trial.then(|| output::dim("This was a trial: nothing was kept.")));
    blocks.join("\n\n")
}

fn heading(result: &Value) -> String {
    let status = match result["status"].as_str().unwrap_or_default() {
        "done" if result["effect"] == "incomplete" => output::warn("Incomplete"),
        "done" if result["effect"] == "nothing_changed" => output::warn("Nothing changed"),
        "done" => output::good("Done"),
        "suspended" => output::warn("Waiting"),
        "needs_stand_in" => output::warn("Needs a stand-in"),
        "declined" => output::warn("Declined"),
        "cancelled" => output::warn("Cancelled"),
        "closed" => output::warn("The form closed"),
        "expired" => output::warn("Expired"),
        "running" => output::warn("Running"),
        "interrupted" => output::bad("Interrupted"),
        "refused" => output::bad("Refused"),
        _ => output::bad("Stopped"),
    };
    let mut heading = format!("{status}: {}", text(&result["procedure"]));
    if !result["model"].is_null() && !result["id"].is_null() {
        heading += &format!(" on {} #{}", cards::simple_name(&result["model"]), result["id"]);
    }
    if result["card"].is_null() && !result["message"].is_null() {
        heading += &format!("\n{}", text(&result["message"]));
    }
    heading.extend(items(&result["reasons"]).iter().map(|reason| format!("\n  {}", text(reason))));
    heading
}

fn next_step(result: &Value, is_trial: bool) -> Option<String> {
    let (card, need) = (&result["card"], &result["needs"]);
    if !card.is_null() {
        let how = if is_trial {
            "  Try again with --answer accept or --answer refuse.".to_owned()
        } else {
            cards::how_to_answer(card)
        };
        return Some(format!("{}\n\n{how}", cards::render(card)));
    }
    let ways = [
        (!need["skip"].is_null()).then(|| format!("--skip '{}'", text(&need["skip"]))),
        (need["in_load_hooks"] == true).then(|| "--skip-load-hooks".to_owned()),
    ];
    let ways: Vec<String> = ways.into_iter().flatten().collect();
    let mut advice = (!ways.is_empty()).then(|| format!("To go on without it, run again with {}.", ways.join(" or ")));
    if !need.is_null() && !is_trial && !items(&result["writes"]).is_empty() {
        let retry = format!("When you run it again, add --retry {} to take back what this run saved.", result["run"]);
        advice = Some(advice.into_iter().chain([retry]).collect::<Vec<_>>().join("\n"));
    }
    advice
}

fn section(title: &str, lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| format!("{title}\n  {}", lines.join("\n  ")))
}

fn each(list: &Value, line: impl Fn(&Value) -> String) -> Vec<String> {
    items(list).iter().map(line).collect()
}

fn entries(map: &Value) -> impl Iterator<Item = (String, &Value)> {
    map.as_object().into_iter().flatten().map(|(name, value)| (output::clean(name), value))
}

fn changes(after: &Value, before: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    compare("", after, before, &mut lines);
    lines
}

/// Lines are matched by id, so that one changed quantity does not print the whole collection.
fn compare(prefix: &str, after: &Value, before: &Value, lines: &mut Vec<String>) {
    for (name, value) in entries(after).filter(|(name, _)| !BOOKKEEPING.contains(&name.as_str())) {
        let (path, old) = (format!("{prefix}{name}"), &before[&name]);
        match value {
            _ if name == HIDDEN => lines.extend(prefix.is_empty().then(|| hidden(value))),
            _ if value == old || name.starts_with(['$', '_']) => {}
            Value::Array(new) => {
                for line in new {
                    match items(old).iter().find(|earlier| earlier["id"] == line["id"]) {
                        Some(earlier) => compare(&format!("{path}[#{}].", line["id"]), line, earlier, lines),
                        None => lines.push(format!("{path}: added {}", added(line))),
                    }
                }
                let gone = items(old).iter().filter(|earlier| new.iter().all(|line| line["id"] != earlier["id"]));
                lines.extend(gone.map(|line| format!("{path}: removed #{}", line["id"])));
            }
            Value::Object(custom) if !custom.contains_key("id") => compare(&format!("{path}."), value, old, lines),
            _ if shown(old) == shown(value) => {}
            _ => lines.push(format!("{path}: {} → {}", output::dim(&shown(old)), shown(value))),
        }
    }
}

fn cleared(cleared: &Value) -> Vec<String> {
    let line = |(path, was): (String, &Value)| {
        if path == HIDDEN { hidden(was) } else { format!("{path}: was {}", shown(was)) }
    };
    entries(cleared).map(line).collect()
}

fn hidden(names: &Value) -> String {
    output::dim(&format!("hidden from this user: {}", each(names, text).join(", ")))
}

fn is_value(name: &str, value: &Value) -> bool {
    !BOOKKEEPING.contains(&name) && !name.starts_with(['$', '_']) && !value.is_null() && *value != false
}

fn added(line: &Value) -> String {
    let values = entries(line)
        .filter(|(name, value)| is_value(name, value) && value.as_array().is_none_or(|list| !list.is_empty()));
    let values: Vec<_> = values.map(|(name, value)| format!("{name} {}", shown(value))).collect();
    let id = line["id"].as_i64().filter(|id| *id > 0).map_or_else(|| "a line".to_owned(), |id| format!("#{id}"));
    if values.is_empty() { id } else { format!("{id} ({})", values.join(", ")) }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "empty".to_owned(),
        Value::Array(list) => list.iter().map(shown).collect::<Vec<_>>().join(" and "),
        Value::Object(_) => {
            let name = entries(value).find(|(name, value)| is_value(name, value) && value.is_string());
            name.map_or_else(|| format!("#{}", value["id"]), |(_, name)| format!("{} (#{})", text(name), value["id"]))
        }
        plain => text(plain),
    }
}

fn write(write: &Value) -> String {
    format!("{} #{} {}", cards::simple_name(&write["model"]), write["id"], text(&write["kind"]).to_lowercase())
}

fn answer(given: &Value) -> String {
    let by = match (&given["by"], &given["card"]) {
        (Value::Null, Value::Null) => "there was no one to ask",
        (Value::Null, _) => "on a card",
        _ => "by `interactions`",
    };
    let word = if given["accepted"] == true { "Yes" } else { "No" };
    format!("{} {word} {}", text(&given["message"]), output::dim(&format!("({by})")))
}

fn view(view: &Value) -> String {
    let name =
        text([&view["title"], &view["name"]].into_iter().find(|name| !name.is_null()).unwrap_or(&view["action"]));
    if view["popup"] == true { format!("{name}: a wizard, whose work was not done") } else { name }
}
