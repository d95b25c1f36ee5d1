//! Runs the files of `cases/`. In `expect`, a map matches on the keys that it lists, a list in length and order, and
//! `*` in a text stands for anything. `record` is the form at the end, and `stored` the store.

use greenroom_sessions::Session;
use serde_json::{Value, json};

use crate::support::{Garage, parse};

fn actual(case: &Value) -> Value {
    let garage = Garage::new(case);
    let mut session = match Session::open(garage.plan(), garage.start(), &garage.backend()) {
        Ok(session) => session,
        Err(stop) => return json!(stop),
    };
    let asked = garage.finish(&mut session);
    let result = session.result(&garage.backend());
    let rows = &result.trace.rows;
    let mut actual = json!(result);
    actual["status"] = json!(session.status());
    actual["message"] = json!(session.message());
    actual["asked"] = json!(asked);
    actual["record"] = json!(session.record());
    actual["stored"] = result.id.map(|id| garage.stored("Repair", id)).unwrap_or_default();
    actual["replayed"] = json!(result.trace.record_after(rows.len()));
    actual["notes"] =
        rows.iter().flat_map(|row| &row.notes).map(|note| format!("{}\n", note.text)).collect::<String>().into();
    actual["changed"] =
        rows.iter().flat_map(|row| &row.changes).map(|change| json!([change.path, change.by])).collect();
    actual["drivers"] = (1..=3).map(|id| garage.stored("Driver", id)).collect();
    actual
}

fn matches_text(pattern: &str, text: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == text,
        Some((head, tail)) => text.strip_prefix(head).is_some_and(|rest| {
            (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|rest| matches_text(tail, rest))
        }),
    }
}

fn differences(path: &str, expected: &Value, actual: &Value) -> Vec<String> {
    match (expected, actual) {
        (Value::Object(keys), Value::Object(_)) if !keys.is_empty() => {
            keys.iter().flat_map(|(key, value)| differences(&format!("{path}.{key}"), value, &actual[key])).collect()
        }
        (Value::Array(items), Value::Array(found)) if items.len() == found.len() => {
            let pairs = items.iter().zip(found).enumerate();
            pairs.flat_map(|(index, (item, found))| differences(&format!("{path}[{index}]"), item, found)).collect()
        }
        (Value::String(pattern), Value::String(text)) if matches_text(pattern, text) => vec![],
        _ if expected == actual => vec![],
        _ => vec![format!("{path}: expected {expected}, found {actual}")],
    }
}

#[track_caller]
fn run(file: &str) {
    let cases = parse(file);
    let mut failures = Vec::new();
    for case in cases.as_array().expect("a list of cases") {
        let mut expected = case["expect"].clone();
        expected.as_object_mut().expect("expectations").entry("status").or_insert("done".into());
        let actual = actual(case);
        let mut found = differences("", &expected, &actual);
        // Whatever a case expects of the form, replaying its trace must give too.
        if let Some(record) = expected.get("record") {
            found.extend(differences("replayed", record, &actual["replayed"]));
        }
        if !found.is_empty() {
            failures.push(format!("{} ({})\n  {}", case["name"], actual["message"], found.join("\n  ")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn chains() {
    run(include_str!("cases/chains.yaml"));
}

/// Groups `g0` to `g{depth}`, each calling the next so many times, and the last `log-a`.
fn nested_groups(depth: usize, calls: usize) -> Value {
    let group = |level: usize| {
        let next = if level == depth { "log-a".to_owned() } else { format!("g{}", level + 1) };
        format!(
            r#"<action-group name="g{level}">{}</action-group>"#,
            format!(r#"<action name="{next}"/>"#).repeat(calls)
        )
    };
    actual(&json!({ "chain": "g0", "actions": (0..=depth).map(group).collect::<String>() }))
}

#[test]
fn a_chain_that_is_too_deep_or_too_wide_is_stopped() {
    assert_eq!(nested_groups(40, 1)["record"]["log"], "> a");
    assert_eq!(nested_groups(5000, 1)["message"], "`g48` is nested in more than 48 actions.");
    assert_eq!(nested_groups(40, 2)["message"], "One request runs more than 10000 actions.");
}

#[test]
fn actions() {
    run(include_str!("cases/actions.yaml"));
}

#[test]
fn steps() {
    run(include_str!("cases/steps.yaml"));
}

#[test]
fn lines() {
    run(include_str!("cases/lines.yaml"));
}

#[test]
fn results() {
    run(include_str!("cases/results.yaml"));
}

#[test]
fn storing() {
    run(include_str!("cases/storing.yaml"));
}

#[test]
fn limits() {
    run(include_str!("cases/limits.yaml"));
}

#[test]
fn stand_ins() {
    run(include_str!("cases/stand_ins.yaml"));
}
