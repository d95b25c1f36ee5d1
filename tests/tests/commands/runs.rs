use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Greenroom;

#[track_caller]
fn assert_shows(shown: &str, expected: &[&str]) {
    for words in expected {
        assert!(shown.contains(words), "no `{words}` in:\n{shown}");
    }
}

#[test]
fn a_run_goes_from_card_to_card_across_processes() {
    let greenroom = Greenroom::sample();

    let started = greenroom.run(&["run", "confirm_order", "--id", "2", "--as", "nora"]);
    assert_shows(&started.stdout, &["Confirm the order?", "Order LR-0002", "greenroom answer 1 accept --as nora"]);
    assert_shows(&greenroom.run(&["inbox"]).stdout, &["approval for nora", "24 h 0 min left"]);
    assert_eq!(greenroom.json(&["inbox", "--as", "tom"])["cards"], json!([]));
    let asked = greenroom.run(&["answer", "1", "accept", "--as", "nora"]);
    assert_shows(&asked.stdout, &["above the credit limit", "Keep as a draft"]);
    let done = greenroom.run(&["answer", "2", "accept", "--as", "nora"]);

    assert_shows(&done.stdout, &["Done", "status: DRAFT → CONFIRMED", "Invoice #3 created", "Stand-ins used"]);
    assert_eq!([started.status, asked.status, done.status], [0; 3]);
    assert_shows(&greenroom.run(&["runs"]).stdout, &["confirm_order", "Order #2", "done"]);
    assert_eq!(greenroom.run(&["runs", "1"]).stdout, done.stdout);
    assert_shows(&greenroom.run(&["inbox", "--questions"]).stdout, &["Met 1 time: 1 yes."]);
}

#[test]
fn the_exit_status_tells_a_stop_from_a_wrong_call() {
    let greenroom = Greenroom::sample();
    let status = |code, args: &[&str]| greenroom.json_with_status(code, args)["status"].clone();

    assert_eq!(status(1, &["run", "confirm_order", "--id", "3", "--yes"]), "refused");
    assert_eq!(status(1, &["run", "confirm_order", "--id", "5", "--yes"]), "error");
    assert_eq!(status(1, &["run", "confirm_order", "--id", "2", "--yes", "--unattended"]), "cancelled");
    assert_eq!(status(0, &["run", "confirm_order", "--id", "2", "--yes"]), "suspended");
    assert_eq!(greenroom.json_with_status(1, &["answer", "99", "accept"])["error"]["code"], "unknown_card");
    greenroom.json_with_status(2, &["run", "confirm_order", "--input", "deliveryDate"]);
}

#[test]
fn a_typed_in_input_takes_its_declared_type() {
    let greenroom = Greenroom::sample();

    greenroom.json(&["run", "change_quantity", "--id", "1", "--input", "line=12", "--input", "quantity=5", "--yes"]);
    let account = greenroom.json(&["run", "open_account", "--input", "name=007", "--yes"]);

    assert_eq!(greenroom.json(&["record", "Order", "1"])["lines"][1]["quantity"], 5);
    assert_eq!(account["changes"]["name"], "007");
}

/// Starts them all at once, and gives the status or the error's code of each, sorted.
fn race(greenroom: &Greenroom, args: &[&str]) -> Vec<String> {
    let start = |_| greenroom.command(&[&["--json"], args].concat()).stdout(Stdio::piped()).spawn().expect("it starts");
    let mut endings: Vec<String> = [0; 4]
        .map(start)
        .into_iter()
        .map(|process| serde_json::from_slice(&process.wait_with_output().expect("it ends").stdout).expect("JSON"))
        .map(|json: Value| json["status"].as_str().or(json["error"]["code"].as_str()).unwrap_or_default().to_owned())
        .collect();
    endings.sort();
    endings
}

#[test]
fn processes_that_race_on_a_new_store_or_on_one_card_have_one_effect() {
    let greenroom = Greenroom::sample();
    assert_eq!(
        race(&greenroom, &["run", "confirm_order", "--id", "1", "--yes"]),
        ["done", "refused", "refused", "refused"]
    );

    greenroom.json(&["run", "confirm_order", "--id", "2", "--yes"]);
    let late = "already_answered";
    assert_eq!(race(&greenroom, &["answer", "1", "accept"]), [late, late, late, "done"]);

    assert_eq!(greenroom.json(&["do", "records/search", r#"{"model": "Invoice"}"#])["result"]["total"], 4);
}

#[test]
fn text_from_records_and_forms_cannot_drive_the_terminal() {
    const LOUD: &str = "Loud\u{1b}]0;title\u{7}\u{9b}2J\r\u{8}\u{202e}";
    let greenroom = Greenroom::sample();
    let views = "application/trade/src/main/resources/views/Order.xml";
    greenroom.write(views, &greenroom.read(views).replace("Keep as a draft", "Loud&#x9b;2J&#xd;"));
    let rename = json!({ "model": "Customer", "id": 2, "values": { "name": LOUD } }).to_string();
    greenroom.json(&["do", "records/update", &rename]);
    let reason = format!("reason={LOUD}");

    for args in [
        &["run", "confirm_order", "--id", "2", "--yes"][..],
        &["run", "put_on_hold", "--id", "2", "--input", &reason],
        &["inbox"],
        &["answer", "2", "accept"],
        &["answer", "1", "refuse"],
        &["run", "confirm_order", "--id", "2", "--yes"],
        &["run", LOUD],
        &["runs"],
        &["record", "Order", "2"],
    ] {
        // Without a terminal, escape sequences are dropped along with the colours, whoever wrote them.
        let output = greenroom.command(args).env("CLICOLOR_FORCE", "1").output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains("Loud\u{fffd}"), "{args:?}: {shown:?}");
        assert!(
            !shown.contains("\u{1b}]") && !shown.contains(['\u{7}', '\u{8}', '\r', '\u{9b}', '\u{202e}']),
            "{shown:?}"
        );
    }
    assert!(!greenroom.run(&["--json", "record", "Customer", "2"]).stdout.contains(['\u{1b}', '\u{9b}']));
    assert_eq!(greenroom.json(&["record", "Customer", "2"])["name"], LOUD);
}
