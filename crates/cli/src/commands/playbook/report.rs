//! Playbooks, rooms and receipts, for a person.

use serde_json::Value;

use crate::output::{bad, bold, dim, good, items, table, text, warn};

pub fn playbooks(station: &Value) -> String {
    if items(&station["playbooks"]).is_empty() {
        return "There is no playbook. Declare one in a playbooks.yaml under skills/.".to_owned();
    }
    let playbook = |playbook: &Value| {
        let tasks =
            items(&playbook["tasks"]).iter().map(|task| vec![text(&task["name"]), work(task), joined(&task["after"])]);
        let calls = items(&playbook["calls"]).iter().map(|call| {
            let cancellable = if call["reversible"] == true { "yes" } else { "no" };
            vec![text(&call["name"]), text(&call["tool"]), joined(&call["sends"]), cancellable.to_owned()]
        });
        lines([
            format!("{}  {}", bold(&text(&playbook["name"])), text(&playbook["description"])),
            problem(&playbook["problem"]),
            table(&["Task", "Runs", "After"], tasks),
            table(&["Call", "Tool", "Sends", "Reversible"], calls),
        ])
    };
    paragraphs([problem(&station["problem"])].into_iter().chain(items(&station["playbooks"]).iter().map(playbook)))
}

pub fn rooms(list: &Value) -> String {
    if items(&list["rooms"]).is_empty() {
        return "There is no room yet. Open one with `greenroom playbook open PLAYBOOK`.".to_owned();
    }
    let row = |room: &Value| ["id", "playbook", "owner", "state"].map(|key| text(&room[key])).to_vec();
    table(&["Room", "Playbook", "Owner", "State"], items(&list["rooms"]).iter().map(row))
}

pub fn room(room: &Value) -> String {
    let playbook =
        room["playbook"].as_str().map_or_else(|| "outside any playbook".to_owned(), |_| text(&room["playbook"]));
    let heading = format!("{}  {playbook}", bold(&format!("Room {}", room["id"])));
    if room["submission"].is_object() {
        return paragraphs([heading, submission(&room["submission"])]);
    }
    let task = |task: &Value| {
        let state = match items(&task["waiting_for"]) {
            _ if task["done"] == true => "done".to_owned(),
            _ if task["room"].is_number() => format!("in room {}", task["room"]),
            [] => "open".to_owned(),
            _ => format!("after {}", joined(&task["waiting_for"])),
        };
        let chosen = items(&task["lines"]).iter().map(|line| format!("{} × {}", line["quantity"], text(&line["ref"])));
        vec![text(&task["name"]), work(task), state, chosen.collect::<Vec<_>>().join(", ")]
    };
    let tasks = table(&["Task", "Runs", "State", "Lines"], items(&room["tasks"]).iter().map(task));
    lines([heading, problem(&room["problem"]), tasks].into_iter().chain(items(&room["waiting"]).iter().map(approval)))
}

pub fn preview(preview: &Value) -> String {
    let submitters = &preview["submitters"];
    let bands: Vec<String> = items(&submitters["bands"]).iter().map(text).collect();
    let header: Vec<&str> = ["Who can submit", "now"].into_iter().chain(bands.iter().map(String::as_str)).collect();
    let verdict = |admission: &Value| match (&admission["allowed"], &admission["rule"]) {
        (Value::Bool(true), Value::Number(rule)) => format!("rule {rule}"),
        (Value::Bool(true), _) => "yes".to_owned(),
        _ => "no".to_owned(),
    };
    let row = |row: &Value| {
        let mode = row["mode"].as_str().map(|_| format!(" (if {})", text(&row["mode"]))).unwrap_or_default();
        [text(&row["by"]) + &mode]
            .into_iter()
            .chain([&row["now"]].into_iter().chain(items(&row["bands"])).map(verdict))
            .collect()
    };
    let unanswered = preview["field_errors"].as_object().into_iter().flatten().map(|(_, error)| warn(&text(error)));
    let remarks = items(&preview["warnings"])
        .iter()
        .map(|warning| warn(&text(warning)))
        .chain(items(&preview["approvals"]).iter().map(approval));
    paragraphs([
        recap(&preview["recap"]),
        lines([problem(&preview["obstacle"])].into_iter().chain(unanswered).chain(remarks)),
        calls(&preview["calls"]),
        table(&header, items(&submitters["rows"]).iter().map(row)),
    ])
}

pub fn submission(submission: &Value) -> String {
    let status = match submission["status"].as_str() {
        Some("submitted") => good("Submitted:"),
        Some("suspended") => warn("Waiting:"),
        Some("partial") => bad("Partial:"),
        _ => bad("Refused:"),
    };
    let (receipt, to_confirm) = (&submission["receipt"], &submission["recap"]);
    let mut parts = vec![format!("{status} {}", text(&submission["message"]))];
    if to_confirm.is_object() {
        parts.extend([
            recap(to_confirm),
            format!("To confirm it, submit again with --confirm {}", text(&to_confirm["token"])),
        ]);
    }
    if receipt.is_object() {
        let rule = receipt["rule"].as_u64().map(|rule| format!(", under rule {rule}")).unwrap_or_default();
        let approved = items(&receipt["approvals"])
            .iter()
            .map(|given| format!("Approved by {} ({}).", text(&given["by"]), text(&given["policy"])));
        let warnings = items(&receipt["warnings"]).iter().map(|warning| warn(&text(warning)));
        let by = format!("By {}{rule}, for a total of {}.", text(&receipt["by"]), text(&receipt["recap"]["total"]));
        parts.extend([lines([by].into_iter().chain(approved).chain(warnings)), calls(&submission["calls"])]);
    }
    paragraphs(parts.into_iter().chain([lines(items(&submission["waiting"]).iter().map(approval))]))
}

pub fn tenant(tenant: &Value) -> String {
    let request = |request: &Value| {
        let heading = format!("{}  {}", bold(&text(&request["route"])), dim(&text(&request["key"])));
        lines([heading, format!("   {}", text(&request["understood"])), reading(request)])
    };
    let requests = match items(&tenant["requests"]) {
        [] => "The tenant has received nothing.".to_owned(),
        requests => lines(requests.iter().rev().map(request)),
    };
    paragraphs([requests, faults(tenant)])
}

pub fn faults(tenant: &Value) -> String {
    let fault = |(tool, fault): (&String, &Value)| {
        let behaviour = match fault {
            Value::String(_) => "times out".to_owned(),
            _ if fault.get("fail").is_some() => format!("fails with “{}”", text(&fault["fail"])),
            _ => format!("replies {}", text(&fault["reply"])),
        };
        warn(&format!("{} {behaviour}.", text(&tool.as_str().into())))
    };
    let listed = lines(tenant["faults"].as_object().into_iter().flatten().map(fault));
    if listed.is_empty() { "Every tool behaves.".to_owned() } else { listed }
}

fn calls(calls: &Value) -> String {
    let call = |call: &Value| {
        let paint = match call["status"].as_str() {
            Some("done") => good,
            Some("failed") => bad,
            Some("held" | "unknown") => warn,
            _ => dim,
        };
        let heading = format!(
            "{}. {}  {}  {}",
            call["position"],
            bold(&text(&call["name"])),
            text(&call["route"]),
            paint(&text(&call["status"]))
        );
        let details = ["args", "message"].map(|key| text(&call[key])).into_iter().filter(|detail| !detail.is_empty());
        lines(
            [heading]
                .into_iter()
                .chain(details.map(|detail| format!("   {detail}")))
                .chain([reading(&call["reading"])]),
        )
    };
    lines(items(calls).iter().map(call))
}

fn reading(reading: &Value) -> String {
    let remark = |(key, verb): (&str, &str)| {
        (!items(&reading[key]).is_empty()).then(|| format!("   The tenant {verb} {}.", joined(&reading[key])))
    };
    lines([("ignored", "ignores"), ("defaulted", "uses its default for")].into_iter().filter_map(remark))
}

fn recap(recap: &Value) -> String {
    let rows =
        items(&recap["lines"]).iter().map(|line| ["quantity", "name", "amount"].map(|key| text(&line[key])).to_vec());
    let total = vec![String::new(), "Total".to_owned(), text(&recap["total"])];
    let answers = items(&recap["answers"]).iter().map(|answer| format!("{}: {}", text(&answer[0]), text(&answer[1])));
    lines([table(&["Quantity", "Item", "Amount"], rows.chain([total]))].into_iter().chain(answers))
}

fn approval(wanted: &Value) -> String {
    let cards = items(&wanted["cards"]).iter().zip(items(&wanted["approvers"]));
    let commands = cards.map(|(card, user)| format!("   greenroom answer {card} accept --as {}", text(user)));
    lines(
        [warn(&format!("{} needs the approval of {}.", text(&wanted["policy"]), joined(&wanted["approvers"])))]
            .into_iter()
            .chain(commands),
    )
}

fn work(task: &Value) -> String {
    if task["playbook"].is_string() { format!("playbook {}", text(&task["playbook"])) } else { text(&task["skill"]) }
}

fn problem(problem: &Value) -> String {
    if problem.is_string() { bad(&text(problem)) } else { String::new() }
}

fn joined(list: &Value) -> String {
    items(list).iter().map(text).collect::<Vec<_>>().join(", ")
}

fn lines(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
