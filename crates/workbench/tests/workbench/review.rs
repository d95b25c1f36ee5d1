use serde_json::{Value, json};

use crate::support::Workspace;

const VIEW: &str = "application/trade/src/main/resources/views/Order.xml";
const LOCK: &str = "review.lock.yaml";

fn reviewed() -> Workspace {
    let workspace = Workspace::sample();
    workspace.call("review/accept", json!({}));
    workspace
}

fn upgrade(workspace: &Workspace, edits: &[(&str, &str)]) {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    workspace.write(VIEW, &edits.iter().fold(workspace.read(VIEW), edit));
}

/// Each as "procedure: summary".
fn changes(workspace: &Workspace) -> Vec<String> {
    let list = |value: &Value| value.as_array().expect("a list").clone();
    let of = |review: Value| {
        list(&review["changes"])
            .into_iter()
            .map(move |it| format!("{}: {}", review["procedure"], it["summary"]).replace('"', ""))
    };
    list(&workspace.call("review/read", json!({}))["procedures"]).into_iter().flat_map(of).collect()
}

fn warnings(workspace: &Workspace) -> usize {
    workspace.problems().iter().filter(|problem| problem.starts_with("warning changed_since_review")).count()
}

#[test]
fn a_new_alert_a_changed_limit_and_a_new_java_step_stay_until_each_procedure_is_accepted() {
    let workspace = reviewed();
    let alert = r#"<alert message="Really?" if="notes"/><error message="An order needs"#;
    upgrade(
        &workspace,
        &[
            (r#"<error message="An order needs"#, alert),
            (r#"name="customer" readonlyIf="status != 'DRAFT'""#, r#"name="customer" readonlyIf="id""#),
            ("set-shipped,save", "set-shipped,example.Carrier:book,save"),
        ],
    );
    let expected = [
        "orders/confirm_order: a new question from `action-order-check-customer`",
        "orders/confirm_order: the action `action-order-check-customer` has changed",
        "orders/start_order: the Limit `customer readonlyIf` has changed",
        "orders/ship_order: a new Java step in `example.Carrier:book`",
        "orders/ship_order: the chain on `shipBtn` has changed",
    ];
    assert_eq!((changes(&workspace), warnings(&workspace)), (expected.map(String::from).to_vec(), 5));

    workspace.call("review/accept", json!({ "procedures": ["confirm_order", "orders/ship_order"] }));
    assert_eq!((changes(&workspace), warnings(&workspace)), (vec![expected[2].to_owned()], 1));
    assert_eq!(workspace.refusal("review/accept", json!({ "procedures": ["start_ordre"] })).code, "not_found");
}

#[test]
fn a_changed_formula_a_lost_action_and_a_lost_button_are_changes() {
    let workspace = reviewed();
    let edits = [
        ("plusDays(3)", "plusDays(4)"),
        (r#"name="action-order-set-shipped""#, r#"name="action-order-ship""#),
        ("cancelBtn", "abortBtn"),
    ];
    upgrade(&workspace, &edits);
    let changes = changes(&workspace);
    for expected in [
        "orders/confirm_order: the action `action-order-set-confirmed` has changed",
        "orders/ship_order: no action is named `action-order-set-shipped`, so that step is passed over",
        "orders/cancel_order: the question from `cancelBtn` is gone",
    ] {
        assert!(changes.iter().any(|change| change == expected), "{expected} is not in {changes:#?}");
    }
}

#[test]
fn layout_and_what_no_procedure_reaches_change_nothing() {
    let workspace = reviewed();
    let lock = workspace.read(LOCK);
    let edits = [
        ("\n", "\r\n\n  "),
        (r#"<field name="status" expr="SHIPPED"/>"#, "<!-- At last. --><field expr='SHIPPED'  name='status'></field>"),
        ("emailCustomer", "writeToCustomer"),
    ];
    upgrade(&workspace, &edits);
    assert_eq!(changes(&workspace), [""; 0]);
    workspace.call("review/accept", json!({}));
    assert_eq!(workspace.read(LOCK), lock);
    assert!(lock.contains("\nformat: 1\n") && lock.contains("confirmBtn showIf: status == 'DRAFT'"), "{lock}");
}

#[test]
fn a_skill_that_does_not_read_keeps_its_review() {
    let workspace = reviewed();
    let lock = workspace.read(LOCK);
    workspace.write("skills/orders/procedures.yaml", "confirm_order: [");
    workspace.call("review/accept", json!({}));
    assert_eq!(workspace.read(LOCK), lock);
}

#[test]
fn a_lock_that_does_not_read_is_reported_and_never_overwritten() {
    for (text, code) in [("format: 2\nother: 1\n", "newer_format"), ("format: 1\nprocedures: 3\n", "bad_review")] {
        let workspace = Workspace::sample_with(&[(LOCK, text)]);
        assert!(workspace.problems().iter().any(|problem| problem.starts_with(&format!("warning {code} {LOCK}"))));
        assert_eq!(workspace.refusal("review/accept", json!({})).code, code);
        assert_eq!(workspace.read(LOCK), text);
    }
}
