//! Save as test, on pulled records.

use greenroom_store::Part;
use serde_json::{Value, json};

use super::{pulled, take_in};
use crate::support::Workspace;

const PRIVATE: [&str; 4] =
    ["Odile Vasseur", "odile@vasseur.example", "+33 6 12 34 56 78", "FR76 3000 6000 0112 3456 7890 189"];

fn refused_run() -> (Workspace, Value) {
    let workspace = Workspace::sample();
    let reason = format!("Call {} about {}.", PRIVATE[2], PRIVATE[3]);
    let records = [
        pulled(
            "Customer",
            json!({ "id": 70, "name": PRIVATE[0], "email": PRIVATE[1], "onHold": true, "holdReason": reason }),
        ),
        pulled(
            "Order",
            json!({ "id": 1432, "reference": "S-1", "customer": 70, "orderDate": "2026-02-01", "notes": "For ODILE VASSEUR" }),
        ),
        pulled("OrderLine", json!({ "id": 900, "order": 1432, "product": 1, "quantity": 1 })),
    ];
    take_in(&workspace, Part::Records, &records);
    let run = workspace.call("runs/start", json!({ "procedure": "confirm_order", "id": 1432, "approve": true }));
    assert!(run["message"].as_str().expect("a message").contains(PRIVATE[0]), "{run}");
    (workspace, json!({ "run": run["run"] }))
}

#[test]
fn people_are_masked_wherever_they_stand_and_the_test_still_passes() {
    let (workspace, from) = refused_run();
    let saved = workspace.call("tests/save", json!({ "from": from }));
    assert_eq!((&saved["passed"], &saved["pulled"]["records"]), (&json!(true), &json!(3)));
    let text = workspace.read("skills/orders/tests.yaml");
    assert!(text.contains("Name1 is on hold: Call +15550000101 about FR"), "{text}");
    assert!(PRIVATE.iter().chain(&["VASSEUR"]).all(|private| !text.contains(private)), "{text}");
}

#[test]
fn they_stay_when_asked_for_and_the_draft_still_tells_of_the_copy() {
    let (workspace, from) = refused_run();
    let draft = workspace.call("tests/draft", json!({ "from": from, "unmasked": true }));
    assert_eq!(draft["pulled"], json!({ "servers": ["staging"], "records": 3, "masked": 0 }));
    assert!(PRIVATE.iter().all(|private| draft["text"].as_str().expect("a text").contains(private)));
}

#[test]
fn a_run_on_the_starting_records_tells_of_none() {
    let (workspace, _) = refused_run();
    let run = workspace.call("runs/start", json!({ "procedure": "confirm_order", "id": 5, "approve": true }));
    let draft = workspace.call("tests/draft", json!({ "from": { "run": run["run"] } }));
    assert_eq!(draft["pulled"], json!(null));
    assert!(draft["text"].as_str().expect("a text").contains("Night Owl Diner is on hold"));
}
