use serde_json::{Value, json};

use crate::support::{Workspace, agent};

fn named<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array()
        .and_then(|items| items.iter().find(|item| item[key].as_str().is_some_and(|own| own.ends_with(name))))
        .expect(name)
}

fn review(workspace: &Workspace, agent: &str, user: &str) -> Value {
    workspace.call("rights/review", json!({"agent": agent, "user": user}))
}

#[test]
fn a_review_says_what_may_be_run_and_why_not_the_rest() {
    let review = review(&Workspace::sample(), "order-desk", "sam");
    let orders = &named(&review["skills"], "name", "orders")["procedures"];
    assert_eq!(named(orders, "name", "ship_order")["refusal"], Value::Null);
    assert!(named(orders, "name", "ship_order")["rows"][0].as_str().unwrap().contains("CONFIRMED"));
    assert_eq!(named(orders, "name", "start_order")["refusal"], "`sam` does not have the `create` right on Order.");
    assert!(named(&review["skills"], "name", "invoices")["refusal"].as_str().unwrap().contains("not linked"));
    assert!(named(&review["tools"], "name", "save_skill")["refusal"].as_str().unwrap().contains("administrators"));
}

#[test]
fn a_review_tells_the_agents_limits_from_the_users() {
    let workspace = Workspace::sample();
    let invoice = named(&review(&workspace, "order-desk", "admin")["models"], "model", ".Invoice").clone();
    assert_eq!(named(&invoice["rights"], "right", "update")["withheld_by_agent"], true);
    let customer = named(&review(&workspace, "order-desk", "tom")["models"], "model", ".Customer").clone();
    assert_eq!(named(&customer["rights"], "right", "update")["withheld_by_agent"], false);
    assert_eq!(customer["fields"], json!([{"field": "creditLimit", "access": "none"}]));
    assert!(review(&workspace, "bookkeeper", "sam")["refusal"].as_str().unwrap().contains("not open"));
}

#[test]
fn the_model_sees_permitted_procedures_only_once_it_loads_the_skill() {
    let workspace = Workspace::sample();
    let text = |id, params| {
        workspace.call_as(&agent("order-desk", "sam"), id, params).unwrap()["text"].as_str().unwrap().to_owned()
    };
    let before = text("rights/instructions", json!({}));
    assert!(
        before.contains("- orders: ") && !before.contains("invoices:") && !before.contains("ship_order"),
        "{before}"
    );
    let after = text("rights/use_skill", json!({"skill": "orders"}));
    assert!(after.contains("- ship_order: Mark the order as shipped\n  Only when: status =="), "{after}");
    assert!(
        after.contains("Inputs: date (date, required), window (string)") && !after.contains("- start_order:"),
        "{after}"
    );
    assert!(!text("rights/use_skill", json!({"skill": "orders", "reference": "credit"})).is_empty());

    let review = review(&workspace, "order-desk", "sam");
    assert_eq!([&review["instructions"], &named(&review["skills"], "name", "orders")["text"]], [&before, &after]);
}

#[test]
fn a_procedure_whose_lines_the_user_may_not_write_is_refused_as_its_run_would_be() {
    let refused = |rights: &str| {
        let permissions = format!("['* read', 'Order read update', 'OrderLine read {rights}']");
        let users = format!(
            "users: {{ admin: {{ admin: true }}, kim: {{ roles: [sales] }} }}\nroles: {{ sales: {{ permissions: {permissions} }} }}"
        );
        let workspace = Workspace::sample_with(&[("users.yaml", &users)]);
        let review = review(&workspace, "order-desk", "kim");
        let runs = [
            ("add_product", json!({ "product": 3, "quantity": 1 })),
            ("change_quantity", json!({ "line": 11, "quantity": 2 })),
            ("remove_line", json!({ "line": 13 })),
        ];
        runs.map(|(name, inputs)| {
            let run = json!({ "procedure": name, "id": 1, "inputs": inputs, "approve": true });
            let result = workspace.call_as(&agent("order-desk", "kim"), "runs/start", run).unwrap();
            let listed = named(&named(&review["skills"], "name", "orders")["procedures"], "name", name);
            assert_eq!(listed["refusal"].is_null(), result["status"] == "done", "{listed} {}", result["message"]);
            listed["refusal"].is_string()
        })
    };
    assert_eq!(refused(""), [true, true, false]);
    assert_eq!(refused("create"), [false, true, false]);
    assert_eq!(refused("update"), [true, false, false]);
}

#[test]
fn a_skill_that_is_not_linked_cannot_be_loaded() {
    let refusal =
        Workspace::sample().call_as(&agent("order-desk", "nora"), "rights/use_skill", json!({"skill": "invoices"}));
    assert_eq!(refusal.unwrap_err().code, "denied");
}

#[test]
fn a_procedure_that_sets_an_unwritable_field_is_not_offered() {
    let users = "users: { kim: { roles: [sales] } }\nroles: { sales: { permissions: ['*'], fields: { Customer.holdReason: read } } }";
    let review = review(&Workspace::sample_with(&[("users.yaml", users)]), "order-desk", "kim");
    let customers = named(&review["skills"], "name", "customers");
    assert!(named(&customers["procedures"], "name", "put_on_hold")["refusal"].as_str().unwrap().contains("holdReason"));
    assert!(!customers["text"].as_str().unwrap().contains("- put_on_hold:"));
}
