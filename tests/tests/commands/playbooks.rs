use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::support::Greenroom;

const PHONE: &str = "phone=+44 117 496 0123";

/// Room 1, with this many bags of coffee, and the token of its recap.
fn room_with_coffee(quantity: u32) -> (Greenroom, String) {
    let greenroom = Greenroom::sample();
    greenroom.json(&["playbook", "open", "restock-cafe", "--owner", "maya"]);
    greenroom.json(&["playbook", "select", "1", "coffee", &format!("HOUSE-1K={quantity},grind=espresso")]);
    let token = recap_token(&greenroom);
    (greenroom, token)
}

fn recap_token(greenroom: &Greenroom) -> String {
    let preview = greenroom.json(&["playbook", "preview", "1", "--form", PHONE]);
    preview["recap"]["token"].as_str().expect("a token").to_owned()
}

fn submit<'a>(by: &'a str, token: &'a str) -> [&'a str; 9] {
    ["playbook", "submit", "1", "--form", PHONE, "--by", by, "--confirm", token]
}

fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().expect("a list").iter().map(|item| item[key].as_str().expect("a text")).collect()
}

/// The tools that the tenant carried out, newest first.
fn received(greenroom: &Greenroom) -> Vec<String> {
    column(&greenroom.json(&["playbook", "tenant"])["requests"], "tool").into_iter().map(str::to_owned).collect()
}

#[test]
fn a_preview_shows_the_requests_and_sends_nothing() {
    let (greenroom, _) = room_with_coffee(4);

    let shown = greenroom.run(&["playbook", "preview", "1", "--form", PHONE]).stdout;

    for expected in ["96.00", "POST /shipments", r#""sku":"HOUSE-1K""#, "Who can submit", "rule 3"] {
        assert!(shown.contains(expected), "no {expected} in:\n{shown}");
    }
    assert!(received(&greenroom).is_empty());
}

#[test]
fn a_failed_call_is_retried_and_then_cancelled() {
    let (greenroom, token) = room_with_coffee(4);
    greenroom.json(&["playbook", "tool", "createShipment", "--fail", "No van today"]);

    let partial = greenroom.json_with_status(1, &submit("maya", &token));
    assert_eq!(column(&partial["calls"], "status"), ["failed", "held"]);

    greenroom.json(&["playbook", "tool", "createShipment"]);
    assert_eq!(greenroom.json(&["playbook", "retry", "1", "--by", "maya"])["status"], "submitted");
    let cancelled = greenroom.run(&["playbook", "cancel", "1", "0", "--by", "maya"]);
    assert!(cancelled.stdout.contains("cancelled"), "{cancelled:?}");
    assert_eq!(received(&greenroom), ["cancelShipment", "sendText", "createShipment"]);
}

#[test]
fn a_policy_waits_in_the_approvers_inbox() {
    let (greenroom, token) = room_with_coffee(50);
    assert_eq!(greenroom.json(&submit("nora", &token))["status"], "suspended");
    let card = greenroom.json(&["inbox", "--as", "iris"])["cards"][0]["id"].to_string();

    greenroom.json_with_status(1, &["answer", &card, "accept", "--as", "nora"]);
    assert!(received(&greenroom).is_empty());
    let submission = greenroom.json(&["answer", &card, "accept", "--as", "iris"]);

    assert_eq!(submission["status"], "submitted");
    assert_eq!(column(&submission["receipt"]["approvals"], "by"), ["iris"]);
}

#[test]
fn processes_that_submit_at_once_have_one_effect() {
    let (greenroom, token) = room_with_coffee(4);
    let start = |_| greenroom.command(&submit("maya", &token)).stdout(Stdio::null()).spawn().unwrap();

    for mut process in [0; 4].map(start) {
        assert!(process.wait().unwrap().success());
    }

    assert_eq!(received(&greenroom), ["sendText", "createShipment"]);
}

#[test]
fn a_submit_that_is_killed_again_and_again_books_each_session_once() {
    const SESSIONS: usize = 40;
    let (greenroom, _) = room_with_coffee(4);
    greenroom.json(&["playbook", "select", "1", "supplies"]);
    let lines: Vec<String> = (0..SESSIONS).map(|person| format!("MILK-101,attendee=Guest {person}")).collect();
    let select = ["playbook", "select", "1", "training"].into_iter().chain(lines.iter().map(String::as_str));
    greenroom.json(&select.collect::<Vec<_>>());
    let token = recap_token(&greenroom);
    greenroom.json(&submit("nora", &token));
    let card = greenroom.json(&["inbox", "--as", "iris"])["cards"][0]["id"].to_string();
    let store = rusqlite::Connection::open(greenroom.path(".greenroom/store.sqlite")).unwrap();
    let count = || store.query_row("SELECT count(*) FROM tenant_requests", [], |row| row.get::<_, i64>(0)).unwrap();

    // Each process is killed as soon as the tenant has heard from it; the next one carries on.
    let mut command = vec!["answer", &card, "accept", "--as", "iris"];
    for _ in 0..6 {
        let before = count();
        let mut process = greenroom.command(&command).stdout(Stdio::null()).spawn().unwrap();
        while count() == before && process.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        process.kill().unwrap();
        process.wait().unwrap();
        command = submit("nora", &token).to_vec();
    }
    let calls = greenroom.json(&["playbook", "show", "1"])["submission"]["calls"].clone();
    for call in calls.as_array().unwrap().iter().filter(|call| call["status"] == "unknown") {
        // Saying that it was lost is safe only where the tenant would know its key again.
        let word = if call["carries_key"] == true { "lost" } else { "arrived" };
        greenroom.run(&["playbook", "settle", "1", &call["position"].to_string(), word, "--by", "nora"]);
    }

    assert_eq!(greenroom.json(&["playbook", "retry", "1", "--by", "nora"])["status"], "submitted");
    let tools = received(&greenroom);
    assert_eq!(tools.iter().filter(|tool| *tool == "bookSession").count(), SESSIONS);
    assert_eq!(tools.iter().filter(|tool| *tool == "createShipment").count(), 1);
}
