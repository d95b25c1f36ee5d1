//! Playbooks, rooms and receipts, for a person.

use std::collections::BTreeSet;

use greenroom_playbooks::{
    Admission, Attempt, CallStatus, CallView, Fault, PlaybookOutline, Preview, Reading, Recap, RoomSummary, RoomView,
    StationOutline, Submission, SubmitStatus, SubmitterRow, TaskOutline, TaskView, TenantRequest, Wanted,
};
use greenroom_rehearsal::playbooks::{RoomList, TenantState};

use crate::output::{bad, bold, dim, good, table, text, warn};

pub fn playbooks(station: &StationOutline) -> String {
    if station.playbooks.is_empty() {
        return "There is no playbook. Declare one in a playbooks.yaml under skills/.".to_owned();
    }
    let playbook = |playbook: &PlaybookOutline| {
        let tasks = playbook.tasks.iter().map(|task| vec![text(&task.name), work(task), joined(&task.after)]);
        let calls = playbook.calls.iter().map(|call| {
            let cancellable = if call.reversible { "yes" } else { "no" };
            vec![text(&call.name), text(&call.tool), joined(&call.sends), cancellable.to_owned()]
        });
        lines([
            format!("{}  {}", bold(&text(&playbook.name)), text(&playbook.description)),
            problem(&playbook.problem),
            table(&["Task", "Runs", "After"], tasks),
            table(&["Call", "Tool", "Sends", "Reversible"], calls),
        ])
    };
    paragraphs([problem(&station.problem)].into_iter().chain(station.playbooks.iter().map(playbook)))
}

pub fn rooms(list: &RoomList) -> String {
    if list.rooms.is_empty() {
        return "There is no room yet. Open one with `greenroom playbook open PLAYBOOK`.".to_owned();
    }
    let row = |room: &RoomSummary| {
        let outcome = text(&room.outcome).replace('_', " ");
        vec![text(&room.id), text(&room.playbook), text(&room.people.owner), text(&room.state), outcome]
    };
    table(&["Room", "Playbook", "Owner", "State", "Outcome"], list.rooms.iter().map(row))
}

pub fn room(room: &RoomView) -> String {
    let playbook = text(room.summary.playbook.as_deref().unwrap_or("outside any playbook"));
    let heading = format!("{}  {playbook}", bold(&format!("Room {}", room.summary.id)));
    if let Some(submitted) = &room.submission {
        return paragraphs([heading, submission(submitted)]);
    }
    let task = |task: &TaskView| {
        let state = match task.room {
            _ if task.done => "done".to_owned(),
            Some(room) => format!("in room {room}"),
            None if task.waiting_for.is_empty() => "open".to_owned(),
            None => format!("after {}", joined(&task.waiting_for)),
        };
        let chosen = task.lines.iter().map(|line| format!("{} × {}", line.quantity, text(&line.item)));
        vec![text(&task.outline.name), work(&task.outline), state, chosen.collect::<Vec<_>>().join(", ")]
    };
    let tasks = table(&["Task", "Runs", "State", "Lines"], room.tasks.iter().map(task));
    let is_abandoned = room.summary.outcome == Some(greenroom_playbooks::RoomOutcome::Abandoned);
    let remark = room.setback.as_ref().map(ToString::to_string).or(is_abandoned.then(|| "abandoned".to_owned()));
    let answers = room.answers.iter().map(|(name, value)| format!("{}: {}", text(name), text(value)));
    let parts = [heading, problem(&room.problem), problem(&remark), tasks];
    lines(parts.into_iter().chain(answers).chain(room.waiting.iter().map(approval)))
}

pub fn preview(preview: &Preview) -> String {
    let submitters = &preview.submitters;
    let bands: Vec<String> = submitters.bands.iter().map(text).collect();
    let header: Vec<&str> = ["Who can submit", "now"].into_iter().chain(bands.iter().map(String::as_str)).collect();
    let verdict = |admission: &Admission| match (admission.allowed, admission.rule) {
        (true, Some(rule)) => format!("rule {rule}"),
        (true, None) => "yes".to_owned(),
        _ => "no".to_owned(),
    };
    let row = |row: &SubmitterRow| {
        let mode = row.mode.as_ref().map(|mode| format!(" (if {})", text(mode))).unwrap_or_default();
        [text(&row.by) + &mode].into_iter().chain([&row.now].into_iter().chain(&row.bands).map(verdict)).collect()
    };
    let unanswered = preview.field_errors.values().map(|error| warn(&text(error)));
    let remarks =
        preview.warnings.iter().map(|warning| warn(&text(warning))).chain(preview.approvals.iter().map(approval));
    paragraphs([
        recap(&preview.recap),
        lines([problem(&preview.obstacle)].into_iter().chain(unanswered).chain(remarks)),
        calls(&preview.calls),
        table(&header, submitters.rows.iter().map(row)),
    ])
}

pub fn submission(submission: &Submission) -> String {
    let status = match submission.status {
        SubmitStatus::Submitted => good("Submitted:"),
        SubmitStatus::Suspended => warn("Waiting:"),
        SubmitStatus::Partial if submission.receipt.is_none() => bad("Not sent:"),
        SubmitStatus::Partial => bad("Partial:"),
        SubmitStatus::Cancelled => warn("Cancelled:"),
        SubmitStatus::PartlyCancelled => warn("Cancelled in part:"),
        SubmitStatus::Refused => bad("Refused:"),
    };
    let mut parts = vec![format!("{status} {}", text(&submission.message))];
    if let Some(to_confirm) = &submission.recap {
        parts.extend([
            recap(to_confirm),
            format!("To confirm it, submit again with --confirm {}", text(&to_confirm.token)),
        ]);
    }
    if let Some(receipt) = &submission.receipt {
        let rule = receipt.rule.map(|rule| format!(", under rule {rule}")).unwrap_or_default();
        let approved =
            receipt.approvals.iter().map(|given| format!("Approved by {} ({}).", text(&given.by), text(&given.policy)));
        let warnings = receipt.warnings.iter().map(|warning| warn(&text(warning)));
        let by = format!("By {}{rule}, for a total of {}.", text(&receipt.by), text(&receipt.recap.total));
        parts.extend([lines([by].into_iter().chain(approved).chain(warnings)), calls(&submission.calls)]);
    }
    paragraphs(parts.into_iter().chain([lines(submission.waiting.iter().map(approval))]))
}

pub fn tenant(tenant: &TenantState) -> String {
    let request = |request: &TenantRequest| {
        let heading = format!("{}  {}", bold(&text(&request.route)), dim(&text(&request.key)));
        lines([heading, format!("   {}", text(&request.reading.understood)), reading(&request.reading)])
    };
    let requests = match tenant.requests.as_slice() {
        [] => "The tenant has received nothing.".to_owned(),
        requests => lines(requests.iter().rev().map(request)),
    };
    paragraphs([requests, faults(tenant)])
}

pub fn faults(tenant: &TenantState) -> String {
    let fault = |(tool, fault): (&String, &Fault)| {
        let behaviour = match fault {
            Fault::Timeout => "times out".to_owned(),
            Fault::Fail(message) => format!("fails with “{}”", text(message)),
            Fault::Reply(reply) => format!("replies {}", text(reply)),
        };
        warn(&format!("{} {behaviour}.", text(tool)))
    };
    let listed = lines(tenant.faults.iter().map(fault));
    if listed.is_empty() { "Every tool behaves.".to_owned() } else { listed }
}

fn calls(calls: &[CallView]) -> String {
    let call = |call: &CallView| {
        let paint = match call.status {
            CallStatus::Done => good,
            CallStatus::Failed => bad,
            CallStatus::Held | CallStatus::Unknown => warn,
            CallStatus::Pending | CallStatus::Cancelled => dim,
        };
        let heading = format!(
            "{}. {}  {}  {}",
            call.position,
            bold(&text(&call.name)),
            text(&call.route),
            paint(&text(&call.status))
        );
        let details = [text(&call.args), text(&call.message)].into_iter().filter(|detail| !detail.is_empty());
        let attempt = |(number, Attempt { at, by, status, message }): (usize, &Attempt)| {
            let why = message.as_ref().map(|message| format!(": {}", text(message))).unwrap_or_default();
            dim(&format!("attempt {number}, by {} at {at:.0}, {}{why}", text(by), text(status)))
        };
        let details = details.chain((1..).zip(&call.attempts).filter(|_| call.attempts.len() > 1).map(attempt));
        lines(
            [heading]
                .into_iter()
                .chain(details.map(|detail| format!("   {detail}")))
                .chain(call.reading.as_ref().map(reading)),
        )
    };
    lines(calls.iter().map(call))
}

fn reading(reading: &Reading) -> String {
    let remark = |(names, verb): (&BTreeSet<String>, &str)| {
        (!names.is_empty()).then(|| format!("   The tenant {verb} {}.", joined(names)))
    };
    lines([(&reading.ignored, "ignores"), (&reading.defaulted, "uses its default for")].into_iter().filter_map(remark))
}

fn recap(recap: &Recap) -> String {
    let rows = recap.lines.iter().map(|line| vec![text(&line.quantity), text(&line.name), text(&line.amount)]);
    let total = vec![String::new(), "Total".to_owned(), text(&recap.total)];
    let answers = recap.answers.iter().map(|(label, value)| format!("{}: {}", text(label), text(value)));
    lines([table(&["Quantity", "Item", "Amount"], rows.chain([total]))].into_iter().chain(answers))
}

fn approval(wanted: &Wanted) -> String {
    let cards = wanted.cards.iter().zip(&wanted.approvers);
    let commands = cards.map(|(card, user)| format!("   greenroom answer {card} accept --as {}", text(user)));
    lines(
        [warn(&format!("{} needs the approval of {}.", text(&wanted.policy), joined(&wanted.approvers)))]
            .into_iter()
            .chain(commands),
    )
}

fn work(task: &TaskOutline) -> String {
    if task.playbook.is_some() { format!("playbook {}", text(&task.playbook)) } else { text(&task.skill) }
}

fn problem(problem: &Option<String>) -> String {
    if problem.is_some() { bad(&text(problem)) } else { String::new() }
}

fn joined<'a>(list: impl IntoIterator<Item = &'a String>) -> String {
    list.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

fn lines(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
