//! A run's result, for a person.

use greenroom_procedures::{GivenAnswer, RunResult};
use greenroom_rehearsal::workflows::WorkflowRun;
use greenroom_sessions::{Caught, OpenedView, StackFrame};
use greenroom_store::{Record, RunEffect, RunStatus, Write};
use serde_json::Value;

use crate::output::{self, items, text};
use crate::{Exit, cards};

const HIDDEN: &str = "$hidden";
/// What every save changes.
const BOOKKEEPING: [&str; 6] = ["id", "version", "createdOn", "createdBy", "updatedOn", "updatedBy"];

/// A waiting card counts as a success.
pub fn exit(status: RunStatus) -> Exit {
    Exit::success_if(matches!(status, RunStatus::Done | RunStatus::Suspended))
}

pub fn render(result: &RunResult, is_trial: bool) -> String {
    let form = &result.form;
    let changed = if form.saved { "Saved" } else { "Changed on the form, not saved" };
    let sections = [
        ("Java stack", each(&form.stack, frame)),
        ("Caught by the application", form.caught.iter().flat_map(caught).collect()),
        ("Field errors", form.field_errors.iter().map(|(name, why)| text(&format!("{name}: {why}"))).collect()),
        (changed, changes(&form.changes, &form.previous)),
        ("Changed after the save, not saved", changes(&form.unsaved, &form.previous)),
        ("Emptied, though no step set it", cleared(&form.cleared)),
        ("Records written", each(&form.writes, write)),
        ("Workflows started", workflows(&result.workflows)),
        ("Messages", each(&form.messages, |message| text(&message.text))),
        ("Questions", each(&result.answers, answer)),
        ("Views that a browser would have opened", each(&form.views, view)),
        ("Outside, not done in a rehearsal", each(&form.outside, text)),
        ("A user could not have done this", each(&form.warnings, text)),
        ("Stand-ins used", each(&form.stand_ins, text)),
    ];
    let mut blocks = vec![heading(result)];
    blocks.extend(sections.iter().filter_map(|(title, lines)| section(&output::bold(title), lines)));
    blocks.extend(next_step(result, is_trial));
    blocks.extend(is_trial.then(|| output::dim("This was a trial: nothing was kept.")));
    blocks.join("\n\n")
}

/// A line for each, with what it did below.
pub fn workflows(runs: &[WorkflowRun]) -> Vec<String> {
    let lines = |run: &WorkflowRun| {
        let place = run.location.iter().map(|location| format!("at {location}"));
        let steps = (!run.steps.is_empty()).then(|| run.steps.join(" → "));
        let emails = run.emails.iter().map(|template| format!("The email `{template}` was recorded, and not sent."));
        let details = place.chain(steps).chain(run.writes.iter().map(write)).chain(emails);
        let details = details.chain(run.notes.iter().chain(&run.log).cloned()).map(|line| format!("  {}", text(&line)));
        [text(&run.sentence())].into_iter().chain(details).collect::<Vec<_>>()
    };
    runs.iter().flat_map(lines).collect()
}

fn heading(result: &RunResult) -> String {
    let status = match result.status {
        RunStatus::Done => match result.form.effect {
            RunEffect::Incomplete => output::warn("Incomplete"),
            RunEffect::NothingChanged => output::warn("Nothing changed"),
            RunEffect::Changed => output::good("Done"),
        },
        RunStatus::Suspended => output::warn("Waiting"),
        RunStatus::NeedsStandIn => output::warn("Needs a stand-in"),
        RunStatus::Declined => output::warn("Declined"),
        RunStatus::Cancelled => output::warn("Cancelled"),
        RunStatus::Closed => output::warn("The form closed"),
        RunStatus::Expired => output::warn("Expired"),
        RunStatus::Running => output::warn("Running"),
        RunStatus::Interrupted => output::bad("Interrupted"),
        RunStatus::Refused => output::bad("Refused"),
        RunStatus::Error => output::bad("Stopped"),
    };
    let mut heading = format!("{status}: {}", text(&result.procedure));
    if let (Some(model), Some(id)) = (&result.model, result.form.id) {
        heading += &format!(" on {} #{id}", cards::simple_name(model));
    }
    if let (None, Some(message)) = (&result.card, &result.message) {
        heading += &format!("\n{}", text(message));
    }
    heading.extend(result.form.reasons.iter().map(|reason| format!("\n  {}", text(reason))));
    heading
}

fn next_step(result: &RunResult, is_trial: bool) -> Option<String> {
    if let Some(card) = &result.card {
        let how = if is_trial {
            "  Try again with --answer accept or --answer refuse.".to_owned()
        } else {
            cards::how_to_answer(card)
        };
        return Some(format!("{}\n\n{how}", cards::render(card)));
    }
    let need = result.form.needs.as_ref()?;
    let ways = [
        need.skip.as_ref().map(|skip| format!("--skip '{}'", text(skip))),
        need.in_load_hooks.then(|| "--skip-load-hooks".to_owned()),
    ];
    let ways: Vec<String> = ways.into_iter().flatten().collect();
    let advice = [
        (!result.form.stack.is_empty()).then(|| {
            "Any method of the stack can have the stand-in: greenroom stand-ins write java package.Class:method SCRIPT"
                .to_owned()
        }),
        (!ways.is_empty()).then(|| format!("To go on without it, run again with {}.", ways.join(" or "))),
        (!is_trial && !result.form.writes.is_empty())
            .then(|| format!("When you run it again, add --retry {} to take back what this run saved.", result.run)),
    ];
    advice.into_iter().flatten().reduce(|lines, line| format!("{lines}\n{line}"))
}

fn section(title: &str, lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| format!("{title}\n  {}", lines.join("\n  ")))
}

fn each<T>(list: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    list.iter().map(line).collect()
}

fn entries(map: &Value) -> impl Iterator<Item = (String, &Value)> {
    map.as_object().into_iter().flatten().map(|(name, value)| (output::clean(name), value))
}

fn changes(after: &Record, before: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    compare("", &after.clone().into(), &before.clone().into(), &mut lines);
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

fn cleared(cleared: &Record) -> Vec<String> {
    let line = |(path, was): (String, &Value)| {
        if path == HIDDEN { hidden(was) } else { format!("{path}: was {}", shown(was)) }
    };
    cleared.iter().map(|(path, was)| line((output::clean(path), was))).collect()
}

fn hidden(names: &Value) -> String {
    output::dim(&format!("hidden from this user: {}", each(items(names), text).join(", ")))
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

fn frame(frame: &StackFrame) -> String {
    let place =
        frame.location.as_ref().map(|at| format!(" ({}:{})", at.file.rsplit('/').next().unwrap_or_default(), at.line));
    output::clean(&frame.method) + &output::dim(&output::clean(&place.unwrap_or_default()))
}

fn caught(caught: &Caught) -> Vec<String> {
    let frames = caught.stack.iter().map(|it| format!("  {}", frame(it)));
    [output::clean(&format!("{}: {}", caught.exception, caught.message.trim()))].into_iter().chain(frames).collect()
}

fn write(write: &Write) -> String {
    format!("{} #{} {}", cards::simple_name(&write.model), write.id, text(&write.kind).to_lowercase())
}

fn answer(given: &GivenAnswer) -> String {
    let by = match (&given.by, given.card) {
        (None, None) => "there was no one to ask",
        (None, Some(_)) => "on a card",
        (Some(_), _) => "by `interactions`",
    };
    let word = if given.accepted { "Yes" } else { "No" };
    format!("{} {word} {}", text(&given.message), output::dim(&format!("({by})")))
}

fn view(view: &OpenedView) -> String {
    let name = text(view.title.as_ref().or(view.name.as_ref()).unwrap_or(&view.action));
    if view.popup { format!("{name}: a wizard, whose work was not done") } else { name }
}
