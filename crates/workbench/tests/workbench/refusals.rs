//! What a refusal says: the clause of a false guard, as far as the actor may see, and the mistakes in a file.

use serde_json::json;

use crate::support::{Workspace, agent, user};

const USERS: &str = "
users: { admin: { admin: true }, kim: { roles: [clerk] } }
roles:
  clerk:
    permissions: { '*': [read, update] }
    fields: { Customer.creditLimit: none }";

/// What follows the sentence that reports the false guard.
fn reason(login: &str, when: &str) -> String {
    let procedures = format!(
        "p: {{ title: T, action: trade.orders, when: {}, inputs: {{ n: {{ type: integer }} }}, steps: [{{ save: true }}] }}",
        json!(when)
    );
    let workspace = Workspace::sample_with(&[("users.yaml", USERS), ("skills/orders/procedures.yaml", &procedures)]);
    let params = json!({ "procedure": "p", "id": 1, "inputs": { "n": 7 } });
    let result = workspace.call_as(&user(login), "runs/start", params).expect("it is there");
    let message = result["message"].as_str().unwrap_or_default();
    message.strip_prefix(&format!("The guard `{when}` is false for this record.")).expect(message).trim().to_owned()
}

#[test]
fn the_clause_that_failed_comes_with_its_values() {
    assert_eq!(reason("admin", "status == OrderStatus.SHIPPED"), "Here `status` is DRAFT.");
    assert_eq!(
        reason("kim", "id && (inputs.n < 5 || !customer) && false"),
        "It fails on `inputs.n < 5 || !customer`, where `inputs.n` is 7 and `customer` is record 1."
    );
    assert_eq!(
        reason("kim", "id && lines.every { it.quantity < 0 }"),
        "It fails on `lines.every { it.quantity < 0 }`, where `lines` holds 3."
    );
}

#[test]
fn neither_a_hidden_value_nor_the_truth_of_its_clause_is_told() {
    let status = "It fails on `status == OrderStatus.SHIPPED`, where `status` is DRAFT.";
    for hidden in ["customer.creditLimit < 0", "customer.creditLimit > 0", "__repo__(Customer).all().count() < 0"] {
        assert_eq!(reason("kim", &format!("{hidden} && status == OrderStatus.SHIPPED")), status);
    }
    assert_eq!(reason("kim", "id && customer.creditLimit < 0"), "");
    assert!(reason("admin", "id && customer.creditLimit < 0").contains("`customer.creditLimit` is "));
}

#[test]
fn a_misspelt_name_refuses_the_run_and_a_misspelt_key_does_not_hide_it() {
    let text = "p:\n  title: T\n  action: trade.orders\n  when: id\n  steps: [{ set: { deliveryDate: 'eval: delivryDate' } }, { save: true }]\n";
    let workspace = Workspace::sample_with(&[("skills/orders/procedures.yaml", text)]);
    let result = workspace.call("runs/start", json!({ "procedure": "p", "id": 1 }));
    assert!(result["status"] == "refused" && result["message"].to_string().contains("delivryDate"), "{result}");

    let draft = json!({ "file": "skills/orders/procedures.yaml", "text": text.replace("title", "titel") });
    let problems = &workspace.call("workspace/check_draft", draft)["diagnostics"];
    let fixes: Vec<_> =
        problems.as_array().unwrap().iter().map(|problem| &problem["fixes"][0]["replacement"]).collect();
    assert_eq!(fixes, ["title", "deliveryDate"]);
}

#[test]
fn an_agent_with_a_misspelt_key_cannot_act_and_is_still_checked() {
    let workspace = Workspace::sample_with(&[("agents/slip.md", "---\nskils: [ordrs]\n---\n")]);
    let problems: Vec<_> = workspace.problems().into_iter().filter(|problem| problem.contains("slip.md")).collect();
    assert_eq!(problems, ["error unknown_key agents/slip.md:2:1", "warning unknown_skill agents/slip.md:2:9"]);
    assert!(workspace.call_as(&agent("slip", "admin"), "runs/start", json!({ "procedure": "ship_order" })).is_err());
}
