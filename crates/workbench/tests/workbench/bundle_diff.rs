//! What a deployment would change. The server's bundle is an export of the sample, made before the edits.

use serde_json::{Value, json};

use crate::support::Workspace;

const AGENT: &str = "agents/order-desk.md";
const PROCEDURES: &str = "skills/orders/procedures.yaml";

fn diff_after(edit: impl FnOnce(&Workspace)) -> Value {
    let workspace = Workspace::sample();
    workspace.call("bundle/export", json!({ "file": "server.zip" }));
    edit(&workspace);
    workspace.call("bundle/diff", json!({ "file": "server.zip" }))
}

fn changes(diff: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{} {} {}", it["change"], it["kind"], it["name"]).replace('"', "");
    diff["changes"].as_array().expect("a list").iter().map(line).collect()
}

#[test]
fn comments_layout_and_other_spellings_of_a_right_change_nothing() {
    let diff = diff_after(|workspace| {
        workspace.write(PROCEDURES, &format!("# A note.\n{}", workspace.read(PROCEDURES)).replace('\n', "\r\n"));
        workspace.replace(
            AGENT,
            "  Order: [read, create, write]",
            "  example.larkfield.trade.db.Order: [update, create]",
        );
    });
    assert_eq!(diff, json!({ "gained": [], "lost": [], "changes": [], "notes": [] }));
}

#[test]
fn an_agents_gains_and_losses_are_named() {
    let diff = diff_after(|workspace| {
        workspace.replace(AGENT, "Invoice: [read, create]", "Invoice: [read, remove]");
        workspace.replace(AGENT, "roles: [sales,", "roles: [accounts, sales,");
        workspace.write("skills/wipe/SKILL.md", "---\ndescription: Wipes.\nagents: [order-desk]\n---\n");
        workspace.write(
            "skills/wipe/procedures.yaml",
            "wipe: { title: Wipe, action: trade.orders, steps: [{ save: true }] }",
        );
    });
    let gained =
        ["has the right to delete Invoice", "has the skill `wipe`", "runs `wipe/wipe`", "serves the role `accounts`"];
    assert_eq!(diff["gained"], json!(gained.map(|it| format!("The agent `order-desk` now {it}."))));
    assert_eq!(diff["lost"], json!(["The agent `order-desk` no longer has the right to create Invoice."]));
    assert_eq!(changes(&diff), ["changed agent order-desk", "added skill wipe", "added procedure wipe/wipe"]);
}

#[test]
fn a_guard_is_a_gain_unless_it_only_adds_clauses() {
    let draft = "status == OrderStatus.DRAFT";
    let guards = [
        (format!("when: \"{draft} && totalAmount < 100\""), 0),
        (format!("when: \"{draft} && totalAmount < 100 || true\""), 1),
        ("# No guard.".to_owned(), 1),
    ];
    for (guard, gains) in guards {
        let diff = diff_after(|workspace| workspace.replace(PROCEDURES, &format!("when: \"{draft}\""), &guard));
        assert_eq!(diff["gained"].as_array().map(Vec::len), Some(gains), "{diff}");
        assert!(changes(&diff)[0].ends_with("guard orders/confirm_order"), "{diff}");
    }
}

#[test]
fn a_standing_answer_is_a_gain_and_a_skill_that_is_gone_stays_on_the_server() {
    let diff = diff_after(|workspace| {
        let click = "    - click: confirmBtn\n";
        workspace.replace(
            PROCEDURES,
            click,
            &format!("{click}  interactions: {{ action-order-check-customer: accept }}\n"),
        );
        std::fs::remove_dir_all(workspace.path("skills/customers")).expect("it is removed");
        workspace.call("workspace/reload", json!({}));
    });
    let gained = "`orders/confirm_order` accepts `action-order-check-customer` without asking the user.";
    assert_eq!((&diff["gained"], &diff["lost"]), (&json!([gained]), &json!([])));
    assert_eq!(changes(&diff), ["only_on_server skill customers", "changed procedure orders/confirm_order"]);
}

#[test]
fn a_loosened_policy_is_a_gain_and_a_broken_file_is_named() {
    let policy = |fields| format!("global: true\nrestrictions: [{{ object: Customer, fields: [{fields}] }}]");
    let workspace = Workspace::sample_with(&[("governance/policies/credit.yaml", &policy("creditLimit, email"))]);
    workspace.call("bundle/export", json!({ "file": "server.zip" }));
    workspace.write("governance/policies/credit.yaml", &policy("email"));
    workspace.write(PROCEDURES, "confirm_order: [");
    let diff = workspace.call("bundle/diff", json!({ "file": "server.zip" }));
    let gained = "governance/policies/credit.yaml no longer keeps Customer.creditLimit from every agent.";
    assert_eq!(diff["gained"], json!([gained]));
    assert!(diff["notes"][0].as_str().is_some_and(|note| note.contains(PROCEDURES)), "{diff}");
}
