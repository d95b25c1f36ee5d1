//! Pulled records keep their ids, among records that have the same ones.

use greenroom_store::{Part, PulledRecord};
use serde_json::json;

use super::{ids, pulled, read, take_in};
use crate::support::Workspace;

fn order(id: i64, lines: &[i64]) -> PulledRecord {
    let values = json!({ "id": id, "reference": "S-1", "customer": 1, "orderDate": "2026-02-01" });
    PulledRecord { members: vec![("lines".to_owned(), lines.to_vec())], ..pulled("Order", values) }
}

#[test]
fn a_record_replaces_the_one_with_its_id_and_its_lines_until_it_is_undone() {
    let workspace = Workspace::sample();
    let line = pulled("OrderLine", json!({ "id": 900, "order": 2, "product": 1, "quantity": 7 }));
    let intake = take_in(&workspace, Part::Records, &[order(2, &[900]), line]);
    let replaced = read(&workspace, "Order", 2);
    assert_eq!((ids(&replaced["lines"]), &replaced["notes"], intake.removed), (vec![900], &json!(null), 1));
    assert_eq!(
        workspace.call("pull/status", json!({}))["pulled"],
        json!([{ "server": "staging", "part": "records", "records": 2 }])
    );

    workspace.call("history/undo", json!({}));
    assert_eq!(ids(&read(&workspace, "Order", 2)["lines"]), [21]);
    assert_eq!(workspace.call("pull/status", json!({}))["pulled"], json!([]));
}

#[test]
fn a_line_whose_id_is_taken_stays_with_its_own_order() {
    let workspace = Workspace::sample();
    let line = pulled("OrderLine", json!({ "id": 21, "order": 1432, "product": 2, "quantity": 7 }));
    assert_eq!(take_in(&workspace, Part::Records, &[order(1432, &[21]), line]).moved, 1);
    assert_eq!(read(&workspace, "Order", 1432)["lines"][0]["quantity"], 7);
    assert_eq!(read(&workspace, "Order", 2)["lines"][0]["quantity"], 30);
}

#[test]
fn references_follow_a_record_that_the_server_has_under_another_id() {
    let workspace = Workspace::sample();
    let swapped = [(1, "standard"), (2, "food")].map(|(id, code)| pulled("Tax", json!({ "id": id, "code": code })));
    assert_eq!(take_in(&workspace, Part::Records, &swapped).merged, 2);
    assert_eq!(read(&workspace, "Product", 1)["taxes"], json!([{ "id": 2, "name": "Food 5.5%", "code": "food" }]));
}

#[test]
fn a_value_that_does_not_fit_the_checkout_is_reported() {
    let workspace = Workspace::sample();
    let intake = take_in(&workspace, Part::Records, &[pulled("Order", json!({ "id": 77, "status": "LOST" }))]);
    assert!(intake.misfits.values().any(|it| it.contains("Order 77") && it.contains("LOST")), "{intake:?}");
    assert_eq!(read(&workspace, "Order", 77)["status"], json!(null));
}
