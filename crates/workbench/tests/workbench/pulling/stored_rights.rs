//! Rights that are records, as an import or `data/` leaves them.

use serde_json::{Value, json};

use super::listed;
use crate::support::{Workspace, user};

const RIGHTS: &str = r#"
Permission:
  - { id: 1, name: all, object: "example.larkfield.trade.db.*", canRead: true }
  - { id: 2, name: own, object: example.larkfield.trade.db.Order, canRead: true, canWrite: true,
      condition: "self.customer.city = ? AND self.id NOT IN (?)", conditionParams: "__user__.language, __user__.roles.id.plus(0)" }
  - { id: 3, name: bare, object: Customer, canWrite: true }
MetaPermission:
  - { id: 1, object: example.larkfield.trade.db.Customer, active: true, rules: [{ field: creditLimit }, { field: email }] }
  - { id: 2, object: example.larkfield.trade.db.Customer, active: true, rules: [{ field: email, canRead: true }] }
  - { id: 3, object: example.larkfield.trade.db.Customer, active: false, rules: [{ field: city }] }
Role:
  - { id: 4, name: Leeds desk, permissions: [1, 2, 3], metaPermissions: [1, 3] }
Group:
  - { id: 1, code: north, name: North, metaPermissions: [2] }
  - { id: 2, code: admins, name: Admins }
User:
  - { id: 1, code: lee, name: Lee, language: Leeds, group: 1, roles: [4] }
  - { id: 2, code: gone, name: Gone, blocked: true, roles: [4] }
  - { id: 3, code: maya, name: Maya, group: 2 }
  - { id: 4, code: bare, name: Bare }
"#;

fn workspace() -> Workspace {
    Workspace::sample_with(&[("data/rights.yaml", RIGHTS)])
}

fn update(model: &str, id: i64, values: Value) -> Value {
    json!({ "model": model, "id": id, "values": values })
}

#[test]
fn a_condition_filters_a_list_though_another_permission_opens_each_record() {
    let workspace = workspace();
    assert_eq!(listed(&workspace, "lee", "Order"), [5]);
    let call = |action, params| workspace.call_as(&user("lee"), action, params).map_err(|error| error.code);
    assert!(call("records/read", json!({ "model": "Order", "id": 1 })).is_ok());
    assert!(call("records/update", update("Order", 5, json!({ "notes": "mine" }))).is_ok());
    for (model, id, values) in [
        ("Order", 1, json!({ "notes": "x" })),
        ("Order", 5, json!({ "customer": 1 })),
        ("Customer", 1, json!({ "city": "x" })),
    ] {
        assert_eq!(call("records/update", update(model, id, values)).unwrap_err(), "denied", "{model} {id}");
    }
}

#[test]
fn the_first_active_rule_on_a_field_wins() {
    let customer = workspace().call_as(&user("lee"), "records/read", json!({ "model": "Customer", "id": 1 })).unwrap();
    assert_eq!(customer["$hidden"], json!(["creditLimit"]));
    assert_eq!((&customer["email"], &customer["city"]), (&json!("orders@copperkettle.example"), &json!("Bristol")));
}

#[test]
fn a_changed_permission_applies_to_the_next_call() {
    let workspace = workspace();
    workspace.call(
        "records/update",
        update("Permission", 2, json!({ "condition": "self.id < 3", "conditionParams": null })),
    );
    assert_eq!(listed(&workspace, "lee", "Order"), [1, 2]);
    workspace.call("records/update", update("Permission", 2, json!({ "condition": "self.nothing = 1" })));
    let broken = workspace.call_as(&user("lee"), "records/search", json!({ "model": "Order" })).unwrap_err();
    assert!(broken.message.contains("permission `own`"), "{broken}");
}

#[test]
fn a_record_neither_widens_a_declared_user_nor_lets_a_blocked_one_act() {
    let workspace = workspace();
    workspace.call("records/update", update("Tax", 1, json!({ "name": "Food" })));
    for (login, reason) in [("maya", "does not have"), ("gone", "blocked"), ("bare", "no user")] {
        let refusal = workspace.call_as(&user(login), "records/search", json!({ "model": "Order" })).unwrap_err();
        assert!(refusal.message.contains(reason), "{login}: {refusal}");
    }
}

#[test]
fn an_empty_role_of_the_file_has_the_rights_of_its_record() {
    let workspace = workspace();
    workspace.write(
        "users.yaml",
        "users: { admin: { admin: true }, kim: { roles: [Leeds desk] } }\nroles: { Leeds desk: {} }",
    );
    assert_eq!(listed(&workspace, "kim", "Tax"), [1, 2]);
}

#[test]
fn a_scenario_takes_its_user_from_its_own_records() {
    let workspace = workspace();
    let scenario = |id, status| {
        format!(
            "- {{ name: n{id}, as: lee, run: schedule_delivery, id: {id}, inputs: {{ date: 2026-04-01 }}, expect: {{ status: {status} }} }}\n"
        )
    };
    workspace.write("skills/orders/tests.yaml", &(scenario(5, "done") + &scenario(1, "refused")));
    workspace.call("records/update", update("Permission", 2, json!({ "canWrite": false })));
    let report = workspace.call("tests/run", json!({ "filter": "orders/" }));
    let passed: Vec<_> = report["tests"].as_array().expect("a list").iter().map(|test| &test["passed"]).collect();
    assert_eq!(passed, [true, true], "{report}");
}
