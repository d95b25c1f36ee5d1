//! A store that a release wrote opens whole. Each is kept in `fixtures/`, with its workspace and the script that made it.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::Greenroom;

struct Release {
    greenroom: Greenroom,
    workspace: PathBuf,
}

impl Release {
    fn first() -> Self {
        let (fixture, greenroom) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/release-0.1"), Greenroom::empty());
        fs::copy(fixture.join("store.sqlite"), greenroom.path("store.sqlite")).expect("the store is copied");
        Self { greenroom, workspace: fixture.join("workspace") }
    }

    #[track_caller]
    fn json(&self, args: &[&str]) -> Value {
        self.greenroom.json(&[&["-w", &self.workspace.to_string_lossy(), "--store", "store.sqlite"], args].concat())
    }

    #[track_caller]
    fn member(&self, id: &str) -> Value {
        self.json(&["record", "Member", id])
    }
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().expect("a list").iter().map(|item| item[key].clone()).collect()
}

#[test]
fn the_fixture_has_something_in_every_table() {
    let release = Release::first();
    let store = Connection::open(release.greenroom.path("store.sqlite")).unwrap();
    let mut names = store.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    for table in names.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
        let rows: i64 = store.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap();
        assert!(rows > 0, "{table} is empty");
    }
}

#[test]
fn records_keep_their_values_their_index_and_their_counters() {
    let release = Release::first();
    let zoe = release.member("1");
    assert_eq!([&zoe["name"], &zoe["number"], &zoe["fees"][0]["amount"]], ["Zoë Adams", "M001", "12.50"]);
    let ravi = release.member("2");
    assert_eq!([&ravi["standing"], &ravi["joined"], &ravi["sponsor"]["name"]], ["FULL", "2026-03-02", "Zoë Adams"]);

    let found = release.json(&["do", "records/search", r#"{"model": "Member", "filter": "self.name = 'Ines'"}"#]);
    assert_eq!(column(&found["result"]["records"], "id"), json!([3]));
    let created = release.json(&["do", "records/create", r#"{"model": "Member", "values": {"name": "Next"}}"#]);
    assert_eq!([&created["result"]["id"], &created["result"]["number"]], [&json!(5), &json!("M005")]);
}

#[test]
fn waiting_runs_carry_on_and_past_ones_reopen() {
    let release = Release::first();
    let cards = release.json(&["inbox"])["cards"].clone();
    assert_eq!(column(&cards, "message"), json!(["No one sponsors Ines. Admit them?", "Admit the member?"]));
    assert_eq!(release.json(&["do", "inbox/questions"])["result"]["questions"][0]["tally"]["met"], 1);

    let answer = |card: &Value| release.json(&["answer", &card["id"].to_string(), "accept"]);
    assert_eq!(answer(&cards[0])["changes"], json!({ "standing": "FULL", "joined": "2026-03-02" }));
    assert_eq!(answer(&cards[1])["card"]["message"], "No one sponsors Zoë Adams. Admit them?");

    let past = release.json(&["do", "runs/read", r#"{"run": 1}"#])["result"].clone();
    assert_eq!([&past["status"], &past["previous"]["standing"]], ["done", "NEW"]);
    assert_eq!(past["effect"], "changed");
    assert!(column(&past["trace"]["rows"], "label").as_array().unwrap().contains(&json!("member-admit")));
}

#[test]
fn the_history_can_be_undone() {
    let release = Release::first();
    for _ in 0..3 {
        release.json(&["undo"]);
    }
    let members = ["1", "2", "4"].map(|id| release.member(id));
    assert_eq!([&members[0]["name"], &members[1]["standing"], &members[2]["name"]], ["Zoë", "NEW", "Gone"]);
}

#[test]
fn a_room_keeps_its_receipt_and_the_tenant_its_requests() {
    let release = Release::first();
    let repeated = release.json(&["playbook", "submit", "1", "--by", "zoe"]);
    assert_eq!(
        [&repeated["status"], &repeated["receipt"]["by"], &repeated["calls"][0]["status"]],
        ["submitted", "zoe", "done"]
    );
    let tenant = release.json(&["playbook", "tenant"]);
    assert_eq!(column(&tenant["requests"], "tool"), json!(["orderKit"]));
    assert!(tenant.to_string().contains("Closed for the day"));
}

#[test]
fn every_call_in_the_activity_log_reads() {
    let release = Release::first();
    let calls = release.json(&["do", "activity/list"])["result"]["calls"].clone();
    let first = calls.as_array().unwrap().last().unwrap();
    assert_eq!([&first["action_id"], &first["user"]], ["records/create", "admin"]);
    for id in column(&calls, "id").as_array().unwrap() {
        let detail = release.json(&["do", "activity/read", &json!({ "id": id }).to_string()]);
        assert!(!detail["result"]["ran"].as_array().unwrap().is_empty());
    }
}
