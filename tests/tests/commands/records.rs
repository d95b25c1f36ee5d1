use serde_json::json;

use crate::support::Greenroom;

#[test]
fn record_shows_a_record_with_its_lines() {
    let greenroom = Greenroom::sample();
    assert_eq!(greenroom.json(&["record", "Order", "1"])["lines"][1]["unitPrice"], "32.00");
    let shown = greenroom.run(&["record", "Order", "1"]).stdout;
    assert!(shown.contains("The Copper Kettle (#1)") && shown.contains("Ethiopia Guji, 1 kg (#2)"), "{shown}");
    assert_eq!(greenroom.json_with_status(1, &["record", "Order", "99"])["error"]["code"], "not_found");
}

#[test]
fn undo_and_redo_work_from_one_process_to_the_next() {
    let greenroom = Greenroom::sample();
    let city = || greenroom.json(&["record", "Customer", "1"])["city"].clone();
    for name in ["Ely", "Rye"] {
        greenroom.json(&[
            "do",
            "records/update",
            &json!({ "model": "Customer", "id": 1, "values": { "city": name } }).to_string(),
        ]);
    }
    let refusal = greenroom.run(&["undo", "--step", "1"]);
    assert!(
        refusal.status == 1 && refusal.stderr.contains("a later change to `city` of Customer 1 would be lost"),
        "{refusal:?}"
    );
    assert!(greenroom.run(&["undo", "Customer", "1"]).stdout.contains("Customer 1: city"));
    assert_eq!(city(), "Ely");
    assert!(greenroom.run(&["undo", "--list"]).stdout.contains("undone"));
    greenroom.json(&["redo"]);
    assert_eq!(city(), "Rye");
}

#[test]
fn a_damaged_store_is_named_and_left_alone() {
    let greenroom = Greenroom::sample();
    greenroom.write("broken.sqlite", "this is no database, though it has the name of one");
    let output = greenroom.run(&["--store", "broken.sqlite", "record", "Order", "1"]);
    assert!(
        output.status == 1 && output.stderr.contains("broken.sqlite") && output.stderr.contains("move it away"),
        "{output:?}"
    );
    assert!(greenroom.read("broken.sqlite").starts_with("this is no database"));
}
