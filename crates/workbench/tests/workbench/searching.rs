//! What a search reads, and what it keeps from a user or an agent who may not.

use greenroom_workbench::Caller;
use serde_json::{Value, json};

use crate::support::{Workspace, agent, user};

const NARROW: &str = "---\nname: Narrow\npermissions: { Order: [read] }\n---\nYou read orders.\n";

/// The total, or the error's code.
fn outcome(workspace: &Workspace, caller: &Caller, search: &Value) -> Value {
    match workspace.call_as(caller, "records/search", search.clone()) {
        Ok(found) => found["total"].clone(),
        Err(error) => json!(error.code),
    }
}

#[test]
fn each_model_that_a_search_goes_through_needs_the_right() {
    let workspace = Workspace::sample_with(&[("agents/narrow.md", NARROW)]);
    let narrow = agent("narrow", "admin");
    for (key, value) in [
        ("filter", json!("self.customer.creditLimit > 999")),
        ("filter", json!("EXISTS (SELECT c FROM Customer c WHERE c.creditLimit > 999)")),
        ("filter", json!("self.id IN (SELECT o.id FROM Order o JOIN o.customer c)")),
        ("filter", json!("SIZE(self.lines) > 1")),
        ("filter", json!("1 MEMBER OF self.lines")),
        ("order", json!(["customer.name"])),
    ] {
        let search = json!({ "model": "Order", key: value });
        assert_eq!(outcome(&workspace, &narrow, &search), "denied", "{search}");
        assert!(outcome(&workspace, &user("admin"), &search).is_number(), "{search}");
    }
    let by_id = json!({ "model": "Order", "filter": "self.customer.id = 1" });
    assert_eq!(outcome(&workspace, &narrow, &by_id), outcome(&workspace, &user("admin"), &by_id));
    let by_name = json!({ "model": "Order", "text": "Copper" });
    assert_eq!(outcome(&workspace, &narrow, &by_name), 0);
    assert_ne!(outcome(&workspace, &user("admin"), &by_name), 0);
}

#[test]
fn a_row_outside_the_users_condition_changes_no_answer() {
    let workspace = Workspace::sample();
    let searches = [
        json!({ "model": "OrderLine", "filter": "self.order.notes LIKE 'Secret%'" }),
        json!({ "model": "OrderLine", "order": ["order.notes"] }),
        json!({ "model": "OrderLine", "filter": "1 / (LENGTH(self.order.notes) - 6) = 1" }),
        json!({ "model": "Order", "filter": "1 / (LENGTH(self.notes) - 6) = 1" }),
        json!({ "model": "Product", "filter": "EXISTS (SELECT o FROM Order o WHERE o.notes = 'Secret')" }),
    ];
    let answers = |login: &str, notes: &str| {
        workspace.call("records/update", json!({ "model": "Order", "id": 2, "values": { "notes": notes } }));
        searches.clone().map(|search| workspace.call_as(&user(login), "records/search", search).ok())
    };
    assert_eq!(answers("sam", "Secret"), answers("sam", "A plain note"));
    assert!(answers("sam", "Secret").iter().all(Option::is_some));
    let differing = answers("nora", "Secret").into_iter().zip(answers("nora", "A plain note")).filter(|(a, b)| a != b);
    assert!(differing.count() >= 4);
}

#[test]
fn a_script_selects_a_custom_field_as_text_or_as_the_type_that_it_names() {
    let workspace = Workspace::sample();
    let attrs = json!({ "crates": 3, "driver": { "id": 7 } });
    workspace.call("records/update", json!({ "model": "Customer", "id": 1, "values": { "attrs": attrs } }));
    let expression = "def row = __repo__(Customer).all().filter('self.attrs.driver.id = ?1', 7)
        .select('attrs.crates::integer', 'attrs.driver.id', 'attrs.none').fetch(0, 0)[0]
        [row['attrs.crates'] + 1, row['attrs.driver.id'] + 1, row['attrs.none']]";
    let evaluated = workspace.call("scripts/evaluate", json!({ "expression": expression }));
    assert_eq!(evaluated["text"], "[4, 71, null]", "{evaluated}");
}

#[test]
fn a_custom_reference_to_a_restricted_model_is_searched_by_its_id_alone() {
    let field = "MetaJsonField:\n  - { id: 90, model: example.larkfield.trade.db.Customer, modelField: attrs, name: best, \
                 type: many-to-one, targetModel: example.larkfield.trade.db.Order }\n";
    let workspace = Workspace::sample_with(&[("data/best.yaml", field)]);
    workspace.call("records/update", json!({ "model": "Customer", "id": 1, "values": { "best": 2 } }));
    let search = |login, filter| outcome(&workspace, &user(login), &json!({ "model": "Customer", "filter": filter }));
    assert_eq!(search("sam", "self.attrs.best.id = 2"), 1);
    for filter in ["self.attrs.best.reference LIKE 'LR%'", "self.attrs.best LIKE '%LR%'", "self.attrs LIKE '%LR%'"] {
        assert_eq!(search("sam", filter), "denied", "{filter}");
        assert!(search("nora", filter).is_number(), "{filter}");
    }
}
