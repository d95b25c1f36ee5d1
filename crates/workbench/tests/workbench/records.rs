use greenroom_workbench::{Caller, Channel};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::{Workspace, agent, user};

fn read(workspace: &Workspace, model: &str, id: i64) -> Value {
    workspace.call("records/read", json!({ "model": model, "id": id }))
}

fn ids(found: &Value) -> Vec<i64> {
    found["records"].as_array().expect("a list").iter().filter_map(|record| record["id"].as_i64()).collect()
}

#[test]
fn a_record_is_created_changed_and_deleted_with_its_lines() {
    let workspace = Workspace::sample();
    let values = json!({ "customer": 2, "orderDate": "2026-03-02", "deliveryWindow": "8-10", "lines": [{ "product": { "id": 1 } }] });
    let order = workspace.call("records/create", json!({ "model": "Order", "values": values }));
    assert_eq!(
        json!([order["reference"], order["createdBy"]["code"], order["attrs"]]),
        json!(["LR-0006", "admin", r#"{"deliveryWindow":"8-10"}"#])
    );

    let values = json!({ "lines": [{ "id": order["lines"][0]["id"], "quantity": 3 }, { "product": 2 }] });
    let order = workspace.call("records/update", json!({ "model": "Order", "id": 6, "values": values }));
    assert_eq!([&order["lines"][0]["quantity"], &order["lines"][1]["quantity"]], [3, 1]);

    let deleted = workspace.call("records/delete", json!({ "model": "Order", "id": 6 }));
    assert_eq!(deleted["writes"].as_array().unwrap().len(), 3);
    assert_eq!(workspace.refusal("records/read", json!({ "model": "Order", "id": 6 })).code, "not_found");
}

#[test]
fn a_refusal_has_a_code_and_names_the_cause() {
    let workspace = Workspace::sample();
    for (action, params, code, cause) in [
        ("records/read", json!({ "model": "Ordre", "id": 1 }), "unknown_model", "`Order`"),
        (
            "records/create",
            json!({ "model": "Customer", "values": { "name": "New", "cty": "Ely" } }),
            "invalid_record",
            "`city`",
        ),
        (
            "records/create",
            json!({ "model": "Customer", "values": { "id": 1, "name": "New" } }),
            "invalid_record",
            "no `id`",
        ),
        (
            "records/update",
            json!({ "model": "Customer", "id": 1, "values": { "version": 7, "city": "Ely" } }),
            "stale",
            "someone else",
        ),
        ("records/update", json!({ "model": "Customer", "id": 99, "values": {} }), "not_found", "99"),
        ("records/delete", json!({ "model": "Customer", "id": 1 }), "referenced", "Order 1"),
        ("records/search", json!({ "model": "Order", "filter": "self.totl > 1" }), "invalid_query", "`totl`"),
        ("history/undo", json!({}), "no_step", "nothing to undo"),
    ] {
        let error = workspace.refusal(action, params);
        assert!(error.code == code && error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn a_search_takes_a_filter_text_an_order_and_a_page() {
    let workspace = Workspace::sample();
    let search = |params| workspace.call("records/search", params);
    let found = search(
        json!({ "model": "Order", "filter": "self.totalAmount > :least", "parameters": { "least": 150 }, "order": ["-totalAmount"], "limit": 2, "offset": 1 }),
    );
    assert_eq!((ids(&found), &found["total"]), (vec![1, 4], &json!(4)));
    assert_eq!(ids(&search(json!({ "model": "Order", "text": "CAFÉ" }))), [2], "the customer's name counts");
    assert_eq!(ids(&search(json!({ "model": "Tax", "text": "5%" }))), [1]);
    assert_eq!(ids(&search(json!({ "model": "Customer", "text": "%" }))), [0; 0]);
}

#[test]
fn the_users_rights_apply() {
    let workspace = Workspace::sample();
    let (tom, sam) = (user("tom"), user("sam"));
    let customer = workspace.call_as(&tom, "records/read", json!({ "model": "Customer", "id": 1 })).unwrap();
    assert_eq!((customer.get("creditLimit"), &customer["$hidden"]), (None, &json!(["creditLimit"])));
    let found = workspace.call_as(&tom, "records/search", json!({ "model": "Customer" })).unwrap();
    assert_eq!(found["records"][0]["$hidden"], json!(["creditLimit"]));
    assert_eq!(ids(&workspace.call_as(&sam, "records/search", json!({ "model": "Order" })).unwrap()), [3, 4]);

    let cheaper = json!({ "lines": [{ "id": 21, "unitPrice": 1 }] });
    for (caller, action, params) in [
        (&tom, "records/update", json!({ "model": "Order", "id": 2, "values": cheaper })),
        (&tom, "records/update", json!({ "model": "Customer", "id": 1, "values": { "city": "Ely" } })),
        (&tom, "records/search", json!({ "model": "Customer", "filter": "self.creditLimit > 600" })),
        (&tom, "records/delete", json!({ "model": "Order", "id": 1 })),
        (&tom, "records/reset", json!({})),
        (&sam, "records/update", json!({ "model": "Order", "id": 3, "values": { "status": "DRAFT" } })),
    ] {
        assert_eq!(workspace.call_as(caller, action, params).unwrap_err().code, "denied", "{action}");
    }
    assert!(workspace.call_as(&agent("order-desk", "admin"), "records/reset", json!({})).is_err());
    assert_eq!(read(&workspace, "OrderLine", 21)["unitPrice"], "24.00");
}

#[test]
fn undo_takes_the_latest_step_of_a_document_or_of_the_user() {
    let workspace = Workspace::sample();
    let update = |login, model, id, values| {
        workspace
            .call_as(&user(login), "records/update", json!({ "model": model, "id": id, "values": values }))
            .unwrap()
    };
    update("admin", "OrderLine", 11, json!({ "quantity": 99 }));
    update("nora", "Customer", 1, json!({ "city": "Ely" }));
    update("admin", "Customer", 2, json!({ "city": "Rye" }));

    workspace.call("history/undo", json!({ "document": { "model": "Order", "id": 1 } }));
    workspace.call_as(&user("nora"), "history/undo", json!({})).unwrap();
    assert_eq!(workspace.call_as(&user("nora"), "history/undo", json!({})).unwrap_err().code, "no_step");
    assert_eq!(read(&workspace, "OrderLine", 11)["quantity"], 10);
    assert_eq!(
        [&read(&workspace, "Customer", 1)["city"], &read(&workspace, "Customer", 2)["city"]],
        ["Bristol", "Rye"]
    );
}

#[test]
fn an_agent_never_undoes() {
    let workspace = Workspace::sample();
    let change = json!({ "model": "Customer", "id": 3, "values": { "city": "Filey" } });
    workspace.call_as(&user("iris"), "records/update", change).unwrap();

    let buyer = Caller { channel: Channel::CommandLine, ..agent("buyer", "iris") };
    assert_eq!(workspace.call_as(&buyer, "history/undo", json!({})).unwrap_err().code, "denied");
    assert_eq!(read(&workspace, "Customer", 3)["city"], "Filey");
}

#[test]
fn a_json_number_that_has_lost_digits_is_refused() {
    let workspace = Workspace::sample();
    let limit = |limit: f64| json!({ "model": "Customer", "id": 3, "values": { "creditLimit": limit } });

    assert_eq!(workspace.call("records/update", limit(0.1 + 0.2))["creditLimit"], "0.30");
    assert!(workspace.refusal("records/update", limit(123_456_789_012_345.67)).message.contains("between quotes"));
}

#[test]
fn a_reset_brings_back_the_starting_records() {
    let workspace = Workspace::sample();
    let start = everything(&workspace);
    workspace.call("records/delete", json!({ "model": "Order", "id": 1 }));
    workspace.call("records/reset", json!({}));
    assert_eq!(everything(&workspace), start);
    assert_eq!(workspace.call("history/list", json!({}))["steps"], json!([]));
}

/// Every value of every record, but for versions, which undo raises.
fn everything(workspace: &Workspace) -> Vec<Value> {
    fn forget_versions(value: &mut Value) {
        match value {
            Value::Object(record) => {
                record.remove("version");
                record.values_mut().for_each(forget_versions);
            }
            Value::Array(items) => items.iter_mut().for_each(forget_versions),
            _ => {}
        }
    }
    let mut records = Vec::new();
    for model in ["Customer", "Order", "OrderLine", "Invoice", "Product", "Tax"] {
        let found = workspace.call("records/search", json!({ "model": model, "limit": 1000 }));
        records.extend(ids(&found).into_iter().map(|id| read(workspace, model, id)));
    }
    records.iter_mut().for_each(forget_versions);
    records
}

/// Some of these are refused, as a duplicate name or a deleted customer is.
fn step() -> impl Strategy<Value = Value> {
    (0..8, 1..7_i64, 1..5_i64).prop_map(|(kind, id, other)| {
        let line = json!({ "product": other, "quantity": id, "taxes": [1 + other % 2] });
        let (action, params) = match kind {
            0 => ("create", json!({ "model": "Customer", "values": { "name": format!("Café {other}") } })),
            1 => (
                "create",
                json!({ "model": "Order", "values": { "customer": id, "orderDate": "2026-03-02", "lines": [line] } }),
            ),
            2 => (
                "update",
                json!({ "model": "Customer", "id": id, "values": { "name": format!("Café {other}"), "city": null } }),
            ),
            3 => ("update", json!({ "model": "Order", "id": id, "values": { "lines": [10 * id + 1, line] } })),
            4 => (
                "update",
                json!({ "model": "Order", "id": id, "values": { "customer": other, "deliveryWindow": "noon" } }),
            ),
            5 => (
                "update",
                json!({ "model": "OrderLine", "id": 10 * other + 1, "values": { "order": id, "taxes": [] } }),
            ),
            6 => ("delete", json!({ "model": "Order", "id": id })),
            _ => ("delete", json!({ "model": "Customer", "id": id })),
        };
        json!({ "action": format!("records/{action}"), "params": params })
    })
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_sequence_undone_restores_every_value(batches in prop::collection::vec(prop::collection::vec(step(), 1..3), 4..12)) {
        let workspace = Workspace::sample();
        let mut states = vec![everything(&workspace)];
        for batch in batches {
            let is_done = workspace.workbench.execute_batch(&user("admin"), batch.into()).is_ok();
            let state = everything(&workspace);
            if workspace.call("history/list", json!({}))["steps"].as_array().unwrap().len() == states.len() {
                prop_assert!(is_done);
                states.push(state);
            } else {
                prop_assert_eq!(Some(&state), states.last());
            }
        }
        for (action, expected) in states.iter().rev().skip(1).map(|state| ("history/undo", state)).chain(states.iter().skip(1).map(|state| ("history/redo", state))) {
            workspace.call(action, json!({}));
            prop_assert_eq!(&everything(&workspace), expected);
        }
    }

    #[test]
    fn a_batch_that_fails_at_any_step_leaves_nothing(steps in prop::collection::vec(step(), 0..5)) {
        let workspace = Workspace::sample();
        let start = everything(&workspace);
        let written = json!({ "action": "records/update", "params": { "model": "Order", "id": 1, "values": { "notes": "first" } } });
        let failing = json!({ "action": "records/create", "params": { "model": "Order", "values": {} } });
        for place in 0..=steps.len() {
            let batch: Value = [&written].into_iter().chain(&steps[..place]).chain([&failing]).chain(&steps[place..]).cloned().collect();
            prop_assert!(workspace.workbench.execute_batch(&user("admin"), batch).is_err());
            prop_assert_eq!(&everything(&workspace), &start);
        }
        prop_assert_eq!(&read(&workspace, "Order", 1)["version"], 0);
        prop_assert_eq!(&workspace.call("history/list", json!({}))["steps"], &json!([]));
    }
}

#[test]
fn text_stays_text_in_values_searches_and_filters() {
    let workspace = Workspace::sample();
    let search = |params: Value| ids(&workspace.call("records/search", params));
    for name in ["'); DELETE FROM records; --", "100%_off!", "\" OR 1 = 1", ":name ?1 ${id}", "=1+1"] {
        let created = workspace.call("records/create", json!({ "model": "Customer", "values": { "name": name } }));
        let only = [created["id"].as_i64().unwrap()];
        assert_eq!(created["name"], name);
        assert_eq!(search(json!({ "model": "Customer", "text": name })), only);
        assert_eq!(
            search(json!({ "model": "Customer", "filter": "self.name = :name", "parameters": { "name": name } })),
            only
        );
        let literal = format!("self.name = '{}'", name.replace('\'', "''"));
        assert_eq!(search(json!({ "model": "Customer", "filter": literal })), only);
    }
    assert_eq!(search(json!({ "model": "Customer", "text": "%" })).len(), 1);
    for params in [
        json!({ "model": "Customer", "filter": "1 = 1; DELETE FROM records" }),
        json!({ "model": "Customer", "order": ["name; --"] }),
    ] {
        let code = workspace.refusal("records/search", params).code;
        assert!(["invalid_query", "unsupported"].contains(&code.as_str()), "{code}");
    }
    assert_eq!(search(json!({ "model": "Customer" })).len(), 9);
}
