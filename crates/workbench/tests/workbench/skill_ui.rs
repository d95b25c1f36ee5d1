//! A skill's ui.json.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use greenroom_workbench::{Caller, Event};
use serde_json::{Value, json};

use crate::support::{Workspace, user};

const UI: &str = "skills/products/ui.json";

fn price(workspace: &Workspace, id: i64) -> Value {
    workspace.call("records/read", json!({ "model": "Product", "id": id }))["price"].clone()
}

fn with_script(kind: &str, script: &str) -> Workspace {
    let ui = json!({ "actions": [{ "id": "test/run", "title": "Test", "kind": kind, "run": "test.groovy" }] });
    Workspace::sample_with(&[("skills/orders/ui.json", &ui.to_string()), ("skills/orders/test.groovy", script)])
}

#[test]
fn steps_a_script_and_the_applications_action_each_make_one_undo_step() {
    let workspace = Workspace::sample();
    let added = workspace.call("products/add", json!({ "code": "CUP", "name": "Cup", "tax": "standard" }));
    assert_eq!((&added["price"], &added["taxes"][0]["id"]), (&json!("25.00"), &json!(2)));
    workspace.call("products/discontinue", json!({ "id": 2 }));
    workspace.call("products/raise_prices", json!({ "percent": 2.5 }));
    assert_eq!([price(&workspace, 1), price(&workspace, 2)], ["24.60", "32.00"]);

    let undone: Vec<Value> = (0..3).map(|_| workspace.call("history/undo", json!({}))["label"].clone()).collect();
    assert_eq!(undone, ["Raise prices", "Discontinue a product", "Add a product"]);
    assert_eq!(price(&workspace, 1), "24.00");
}

#[test]
fn every_kind_of_body_keeps_to_the_users_rights() {
    let workspace = Workspace::sample();
    let calls = [
        ("products/add", json!({ "code": "CUP", "name": "Cup" })),
        ("products/raise_prices", json!({ "percent": 2 })),
        ("products/discontinue", json!({ "id": 1 })),
    ];
    for (id, params) in calls {
        assert_eq!(workspace.call_as(&user("sam"), id, params).unwrap_err().code, "denied", "{id}");
    }
}

#[test]
fn a_script_that_throws_leaves_nothing_and_names_its_line() {
    let workspace = with_script(
        "action",
        "actions.execute('products/raise_prices', [percent: 10])\nthrow new IllegalStateException('No')",
    );
    let error = workspace.refusal("test/run", json!({}));
    assert!(error.message.contains("test.groovy:2"), "{error}");
    assert_eq!(price(&workspace, 1), "24.00");
}

#[test]
fn a_script_reaches_neither_a_card_nor_from_a_read_a_write() {
    let answering = with_script("action", "actions.execute('inbox/' + 'answer', [card: 1, answer: 'accept'])");
    assert_eq!(answering.refusal("test/run", json!({})).code, "unknown_action");
    let writing = with_script("read", "actions.execute('products/raise_prices', [percent: 10])");
    assert_eq!(writing.refusal("test/run", json!({})).code, "write_in_read");
    assert!(
        writing.problems().iter().any(|problem| problem.starts_with("error write_in_read skills/orders/test.groovy:1"))
    );
}

#[test]
fn a_script_reads_the_windows_context() {
    let workspace = with_script("read", "[context.viewId, context.docId, context.selection]");
    let caller: Caller =
        serde_json::from_value(json!({ "context": { "viewId": "data", "docId": "Order#1" } })).unwrap();
    assert_eq!(workspace.call_as(&caller, "test/run", json!({})).unwrap(), json!(["data", "Order#1", null]));
}

#[test]
fn a_fault_is_told_on_its_line_and_costs_only_its_entry() {
    let workspace = Workspace::sample();
    let sound = workspace.read(UI);
    let faults = [
        ("\"minLength\"", "\"minLenght\"", "error constraint_violation"),
        ("\"id\": \"products/raise_prices\"", "\"id\": \"products/raise-prices\"", "error constraint_violation"),
        ("\"id\": \"products/raise_prices\"", "\"id\": \"records/read\"", "error duplicate_name"),
        ("scripts/raise_prices.groovy", "scripts/raise.groovy", "error unknown_script"),
        ("action-product-discontinue", "action-product-stop", "error unknown_action"),
        ("action:products/price_list", "action:products/prices", "error unknown_action"),
        ("\"price\": 5", "\"cost\": 5", "warning unknown_parameter"),
    ];
    for (old, new, expected) in faults {
        workspace.write(UI, &sound.replace(old, new));
        let line = sound.lines().position(|line| line.contains(old)).unwrap() + 1;
        let problems = workspace.problems();
        assert!(
            problems.iter().any(|problem| problem.starts_with(&format!("{expected} {UI}:{line}:"))),
            "{new}: {problems:?}"
        );
        assert!(workspace.call("products/price_list", json!({})).is_array());
    }
}

#[test]
fn a_file_with_a_byte_order_mark_tabs_and_crlf_reads_the_same() {
    let workspace = Workspace::sample();
    let (commands, problems) = (workspace.call("actions/commands", json!({})), workspace.problems());
    workspace.write(UI, &format!("\u{feff}{}", workspace.read(UI).replace("  ", "\t").replace('\n', "\r\n")));
    assert_eq!((workspace.call("actions/commands", json!({})), workspace.problems()), (commands, problems));
}

#[test]
fn a_disabled_skills_actions_disappear_and_subscribers_are_told() {
    let workspace = Workspace::sample();
    let told = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&told);
    let _subscription = workspace.workbench.subscribe(move |event| {
        counter.fetch_add(usize::from(matches!(event, Event::ActionsChanged)), Ordering::SeqCst);
    });

    workspace.write("skills/orders/references/credit.md", "Changed.");
    assert_eq!(told.load(Ordering::SeqCst), 0);
    workspace.call("skills/enable", json!({ "name": "products", "enabled": false }));
    assert_eq!(told.load(Ordering::SeqCst), 1);
    assert_eq!(workspace.refusal("products/price_list", json!({})).code, "unknown_action");
    assert_eq!(workspace.call("actions/commands", json!({})), json!({ "commands": [], "widgets": [] }));
}

#[test]
fn a_gestures_payload_stands_before_its_commands() {
    let payload = json!({ "code": "A", "stray": 1, "values": { "code": "B", "price": 3 }, "docId": "Product#1" });
    let fired =
        json!({ "event": "action:products/add", "payload": payload, "defaults": { "price": 5, "tax": "standard" } });
    let prepared = Workspace::sample().call("actions/prepare", fired);
    assert_eq!(prepared["params"], json!({ "code": "A", "price": 3, "tax": "standard" }));
    assert_eq!((&prepared["context"]["docId"], &prepared["prompt"]), (&json!("Product#1"), &json!(true)));
}

#[test]
fn a_script_overrides_the_context_and_runs_a_batch() {
    let steps = json!([{ "action": "records/search", "params": { "model": "Product", "text": "${context.docId}" } }]);
    let ui = json!({ "actions": [
        { "id": "test/find", "title": "Find", "kind": "read", "run": steps },
        { "id": "test/run", "title": "Test", "run": "test.groovy" },
    ] });
    let script = "def made = actions.executeBatch([
        [action: 'products/add', params: [code: 'CUP', name: 'Cup', price: 2.5], 'as': 'cup'],
        [action: 'products/discontinue', params: [id: '${cup.id}']]])
        [made[0].price, actions.execute('test/find', [:], [docId: 'CUP']).records[0].discontinued]";
    let workspace =
        Workspace::sample_with(&[("skills/orders/ui.json", &ui.to_string()), ("skills/orders/test.groovy", script)]);
    assert_eq!(workspace.call("test/run", json!({})), json!(["2.50", true]));
    assert!(workspace.refusal("test/run", json!({})).message.starts_with("step 1: Product cannot be saved"));
}
