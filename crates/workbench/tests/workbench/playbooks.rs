use serde_json::{Value, json};

use crate::support::{Workspace, agent, user};

const PLAYBOOKS: &str = "skills/playbooks/playbooks.yaml";

fn room_with_coffee(workspace: &Workspace, people: Value, quantity: u32) -> Value {
    let room = workspace.call("rooms/open", json!({ "playbook": "restock-cafe", "people": people }))["id"].clone();
    let lines = json!([{ "ref": "HOUSE-1K", "quantity": quantity }]);
    workspace.call("rooms/select", json!({ "room": room, "task": "coffee", "lines": lines }));
    room
}

fn confirmed(workspace: &Workspace, room: &Value) -> Value {
    let mut params = json!({ "room": room, "form": { "phone": "+44 117 496 0123" } });
    params["confirmed"] = workspace.call("rooms/preview", params.clone())["recap"]["token"].clone();
    params
}

#[test]
fn a_key_that_the_tenant_would_ignore_is_caught_before_saving() {
    let workspace = Workspace::sample();
    let text = workspace.read(PLAYBOOKS).replace("count: \"$line.quantity\"", "qty: \"$line.quantity\"");

    let check = workspace.call("workspace/check_draft", json!({ "file": PLAYBOOKS, "text": text }));

    let found = &check["diagnostics"][0];
    assert_eq!(found["code"], "unknown_to_tenant");
    let line = text.lines().nth(found["line"].as_u64().unwrap() as usize - 1).unwrap();
    assert!(line[found["column"].as_u64().unwrap() as usize - 1..].starts_with("qty"), "{found}");
}

#[test]
fn a_change_to_the_tenants_document_is_checked_against_the_playbooks() {
    let workspace = Workspace::sample();
    let document = workspace.read("fulfilment.openapi.yaml");

    workspace.write("fulfilment.openapi.yaml", &document.replace("operationId: sendText", "operationId: sendSms"));

    assert!(workspace.problems().iter().any(|found| found.starts_with(&format!("error unknown_tool {PLAYBOOKS}"))));
    let refusal = workspace.refusal("rooms/open", json!({ "playbook": "restock-cafe" }));
    assert!(refusal.message.contains("sendText"), "{}", refusal.message);
}

#[test]
fn an_agent_submits_as_itself_and_only_in_its_users_rooms() {
    let workspace = Workspace::sample();
    let desk = agent("cafe-desk", "maya");
    let own = room_with_coffee(&workspace, json!({ "owner": "maya", "agent_mode": "autonomous" }), 3);
    let other = room_with_coffee(&workspace, json!({ "owner": "nora", "agent_mode": "autonomous" }), 3);
    let code = |id: &str, params: Value| workspace.call_as(&desk, id, params).unwrap_err().code.to_string();

    let mut as_owner = confirmed(&workspace, &own);
    as_owner["by"] = "maya".into();
    assert_eq!(code("rooms/submit", as_owner), "refused");
    assert_eq!(code("rooms/submit", confirmed(&workspace, &other)), "not_found");
    assert_eq!(code("rooms/open", json!({ "playbook": "restock-cafe" })), "refused");
    assert_eq!(code("tenant/set_fault", json!({ "tool": "sendText", "fault": "timeout" })), "refused");
    assert_eq!(workspace.call("tenant/read", json!({}))["requests"], json!([]));

    let submission = workspace.call_as(&desk, "rooms/submit", confirmed(&workspace, &own)).unwrap();
    assert_eq!((&submission["receipt"]["by"], &submission["receipt"]["rule"]), (&json!("agent"), &json!(1)));
}

#[test]
fn showing_an_agent_a_tool_or_hiding_it_changes_no_ones_right() {
    for tools in ["[]", "[use_skill, run_procedure, save_skill]\nuseActions: true"] {
        let workspace = Workspace::sample();
        workspace.replace("agents/cafe-desk.md", "[use_skill]", tools);
        for (quantity, status) in [(3, "submitted"), (30, "refused")] {
            let room = room_with_coffee(&workspace, json!({ "owner": "maya", "agent_mode": "autonomous" }), quantity);
            let submission =
                workspace.call_as(&agent("cafe-desk", "maya"), "rooms/submit", confirmed(&workspace, &room));
            assert_eq!(submission.unwrap()["status"], status, "{tools}");
        }
    }
}

#[test]
fn a_ref_goes_as_a_number_to_a_tenant_that_takes_no_text() {
    let workspace = Workspace::sample();
    workspace.replace("station.yaml", "HOUSE-1K", "42");
    workspace.replace("fulfilment.openapi.yaml", "sku: { type: string", "sku: { type: integer");
    let room = workspace.call("rooms/open", json!({ "playbook": "restock-cafe" }))["id"].clone();
    workspace.call("rooms/select", json!({ "room": room, "task": "coffee", "lines": [{ "ref": "42" }] }));

    let preview = workspace.call("rooms/preview", json!({ "room": room }));

    assert_eq!(preview["calls"][0]["args"]["body"]["parcels"][0]["sku"], 42);
}

#[test]
fn an_administrator_never_submits() {
    let workspace = Workspace::sample();
    let room = room_with_coffee(&workspace, json!({ "owner": "admin" }), 3);

    let submission = workspace.call_as(&user("admin"), "rooms/submit", confirmed(&workspace, &room)).unwrap();

    assert_eq!(submission["status"], "refused");
    assert!(submission["message"].as_str().unwrap().contains("administrator"), "{submission}");
}

#[test]
fn a_batch_refuses_a_submit_and_sends_nothing() {
    let workspace = Workspace::sample();
    let room = room_with_coffee(&workspace, json!({ "owner": "maya" }), 3);
    let steps = json!([{ "action": "rooms/submit", "params": confirmed(&workspace, &room) }]);

    assert!(workspace.workbench.execute_batch(&user("maya"), steps).is_err());

    assert_eq!(workspace.call("rooms/read", json!({ "room": room }))["state"], "open");
}
