//! A scenario from a room's submit.

use std::path::Path;

use greenroom_actions::ActionError;
use greenroom_playbooks::{CallStatus, Recollection, Submission, SubmitRequest, SubmitStatus};
use greenroom_project::{Context, refusal_error};
use greenroom_store::Record;
use regex::Regex;
use serde_json::{Value, json};

use super::{Proposal, filled, played, unplayable};

pub(super) fn propose(cx: &Context, room: i64, attempt: Option<(String, Record)>) -> Result<Proposal, ActionError> {
    let snapshot = cx.snapshot();
    let attempt = attempt.map(|(by, form)| SubmitRequest { by: by.as_str().into(), form, confirmed: None });
    let runner = snapshot.playbook_runner(cx.store()?, cx.now().timestamp());
    let Recollection { mut keys, playbook_file, submission } =
        runner.recollect(room, attempt.as_ref()).map_err(refusal_error)?;

    let first_task = keys.get("select").and_then(|tasks| tasks.as_object()?.keys().next()).cloned();
    let folder = match (playbook_file.and_then(Path::parent), &first_task) {
        (Some(folder), _) => folder.to_owned(),
        (None, Some(skill)) => snapshot.skill(skill)?.folder.clone(),
        (None, None) => return Err(unplayable("no line is chosen")),
    };
    let outcome = match submission {
        Some(submission) => before_cancellations(submission)?,
        None => {
            let any = filled([("expect", json!({ "status": "*" }))]);
            played(cx, "", keys.clone().into_iter().chain(any).collect(), None)?.1.actual
        }
    };
    let what = keys.get("playbook").and_then(Value::as_str).or(first_task.as_deref()).unwrap_or_default();
    let by = keys.get("submit").and_then(|submit| submit["by"].as_str()).unwrap_or_default();
    let name = format!("{what} by {by} is {}", outcome["status"].as_str().unwrap_or_default());
    keys.insert("expect".to_owned(), expectation(&outcome)?);
    Ok(Proposal { name, folder, versions: vec![keys], pulled: super::Pulled::default() })
}

fn before_cancellations(mut submission: Submission) -> Result<Value, ActionError> {
    if !matches!(submission.status, SubmitStatus::Cancelled | SubmitStatus::PartlyCancelled) {
        return Ok(serde_json::to_value(submission)?);
    }
    let was_done = submission.calls.iter().all(|call| matches!(call.status, CallStatus::Done | CallStatus::Cancelled));
    submission.status = if was_done { SubmitStatus::Submitted } else { SubmitStatus::Partial };
    let mut outcome = serde_json::to_value(submission)?;
    outcome["message"] = Value::Null;
    Ok(outcome)
}

/// A scenario ends with its submit, so what was cancelled afterwards counts as done.
fn expectation(outcome: &Value) -> Result<Value, ActionError> {
    let all = outcome["calls"].as_array().map_or(&[][..], Vec::as_slice);
    let expected = |call: &Value| {
        let status = if call["status"] == "cancelled" { json!("done") } else { call["status"].clone() };
        filled([("name", call["name"].clone()), ("status", status), ("args", call["args"].clone())])
    };
    let calls: Vec<Record> = all.iter().filter(|call| call["cancels"] != true).map(expected).collect();
    let receipt = outcome["receipt"].as_object().map(|receipt| json!({ "by": receipt["by"], "rule": receipt["rule"] }));
    let is_whole = calls.len() == all.len();
    let expect = filled([
        ("status", outcome["status"].clone()),
        ("message", json!(outcome.get("message").filter(|_| outcome["status"] != "submitted"))),
        ("receipt", json!(receipt)),
        ("effects", json!(outcome.get("effects").filter(|_| is_whole))),
        ("calls", json!(calls)),
    ]);
    // An action's key holds the number of its room.
    let text = serde_json::to_string(&expect)?;
    Ok(serde_json::from_str(&Regex::new(r"\broom-\d+-")?.replace_all(&text, "room-*-"))?)
}
