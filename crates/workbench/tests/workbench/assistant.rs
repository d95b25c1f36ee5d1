//! What an agent is offered, and its changes waiting on a card.

mod record_tools;
mod replies;

use greenroom_workbench::{ActionError, Caller, Channel};
use serde_json::{Value, json};

use crate::support::{Workspace, agent, user};

const BUILDER: (&str, &str) = (
    "agents/builder.md",
    "---\ntools: [save_skill]\nuseActions: true\npermissions: {\"*\": [read, create]}\n---\nYou build.",
);

fn call(workspace: &Workspace, caller: &Caller, tool: &str, arguments: Value) -> Result<Value, ActionError> {
    let caller = Caller { channel: Channel::Mcp, ..caller.clone() };
    workspace.call_as(&caller, "assistant/call", json!({ "tool": tool, "arguments": arguments }))
}

fn buyer() -> Caller {
    agent("buyer", "iris")
}

fn answer(workspace: &Workspace, login: &str, reply: &Value, answer: &str) -> Result<Value, ActionError> {
    workspace.call_as(&user(login), "inbox/answer", json!({ "card": reply["card"]["id"], "answer": answer }))
}

fn tool_names(workspace: &Workspace, caller: &Caller) -> Vec<String> {
    let listed = workspace.call_as(caller, "assistant/tools", json!({})).expect("the tools");
    listed["tools"]
        .as_array()
        .expect("a list")
        .iter()
        .map(|tool| tool["name"].as_str().expect("a name").to_owned())
        .collect()
}

fn products(workspace: &Workspace) -> Value {
    workspace.call("records/search", json!({ "model": "Product" }))["total"].clone()
}

fn waiting(workspace: &Workspace) -> Value {
    workspace.call("inbox/list", json!({}))["cards"].clone()
}

fn launch() -> Value {
    json!({ "summary": "Replace the house espresso.", "steps": [
        { "action": "products/add", "params": { "code": "NEW", "name": "New blend" }, "as": "blend" },
        { "action": "records_update", "params": { "model": "Product", "id": "${blend.id}", "values": { "price": "31.50" } } },
        { "action": "records/update", "params": { "model": "Product", "id": 1, "values": { "discontinued": true } } },
    ] })
}

#[test]
fn an_agent_is_offered_only_what_it_opted_in_to() {
    let workspace = Workspace::sample();
    let desk = tool_names(&workspace, &agent("order-desk", "nora"));
    assert_eq!(desk, ["use_skill", "run_procedure", "wait_for_result", "records_read", "records_search"]);

    let listed = workspace.call_as(&buyer(), "actions/tools", json!({})).unwrap();
    let batch = listed["tools"].as_array().unwrap().last().unwrap();
    assert_eq!(
        batch["parameters"]["properties"]["steps"]["items"]["properties"]["action"]["enum"],
        json!([
            "records/update",
            "products/add",
            "products/raise_prices",
            "products/discontinue",
            "products/price_list"
        ])
    );
    let refusal = call(&workspace, &buyer(), "records_delete", json!({ "model": "Product", "id": 6 })).unwrap_err();
    assert!(refusal.message.contains("useActions"), "{refusal}");
}

#[test]
fn no_tool_answers_a_card_or_names_who_acts() {
    let workspace = Workspace::sample_with(&[BUILDER]);
    let builder = agent("builder", "admin");
    let reply = call(&workspace, &builder, "products_add", json!({ "code": "A", "name": "A" })).unwrap();
    let accept = json!({ "card": reply["card"]["id"], "answer": "accept" });

    for tool in ["inbox/answer", "inbox_answer", "runs/start", "history/undo", "assistant/save_skill", "rooms/open"] {
        assert_eq!(call(&workspace, &builder, tool, accept.clone()).unwrap_err().code, "unknown_action", "{tool}");
    }
    let batch = json!({ "summary": "", "steps": [{ "action": "inbox/answer", "params": accept }] });
    assert_eq!(call(&workspace, &builder, "actions_batch", batch).unwrap_err().code, "unknown_action");
    assert_eq!(products(&workspace), 6);
}

#[test]
fn a_read_runs_at_once_and_a_change_waits_for_its_user() {
    let workspace = Workspace::sample();
    assert_eq!(call(&workspace, &buyer(), "products_price_list", json!({})).unwrap()["result"][0]["code"], "DECAF-1K");

    let reply = call(&workspace, &buyer(), "products/add", json!({ "code": "NEW", "name": "New blend" })).unwrap();
    assert_eq!((&reply["status"], &reply["card"]["message"]), (&json!("suspended"), &json!("Add a product?")));
    assert_eq!(products(&workspace), 6);
    assert_eq!(workspace.call("history/list", json!({}))["steps"], json!([]), "its trial leaves no step");
    assert_eq!(answer(&workspace, "admin", &reply, "accept").unwrap_err().code, "not_your_card");

    assert_eq!(answer(&workspace, "iris", &reply, "accept").unwrap()["result"]["price"], "25.00");
    assert_eq!(answer(&workspace, "iris", &reply, "accept").unwrap_err().code, "already_answered");
    assert_eq!(products(&workspace), 7);
    let followed = call(&workspace, &buyer(), "wait_for_result", json!({ "card": reply["card"]["id"] })).unwrap();
    assert_eq!(followed["result"]["code"], "NEW");
    let stranger =
        call(&workspace, &agent("order-desk", "nora"), "wait_for_result", json!({ "card": reply["card"]["id"] }));
    assert_eq!(stranger.unwrap_err().code, "unknown_card");
}

#[test]
fn a_batch_is_one_card_one_approval_and_one_undo() {
    let workspace = Workspace::sample();
    let reply = call(&workspace, &buyer(), "actions_batch", launch()).unwrap();
    let card = &reply["card"];
    assert_eq!(card["summary"], "Replace the house espresso.");
    assert_eq!(card["notes"][0], "As the store stands, this creates 1 Product record, updates 1 Product record.");
    assert_eq!(card["steps"][0]["title"], "Add a product (blend)");
    assert_eq!(card["steps"][1]["chips"][1], json!({ "name": "id", "value": "→ blend.id" }));
    assert_eq!(card["steps"][2]["chips"][1], json!({ "name": "id", "value": "House espresso, 1 kg (#1)" }));

    assert_eq!(answer(&workspace, "iris", &reply, "accept").unwrap()["results"][1]["price"], "31.50");
    let undone = workspace.call_as(&user("iris"), "history/undo", json!({})).unwrap();
    assert_eq!(undone["label"], "Replace the house espresso.");
    assert_eq!(products(&workspace), 6);
    assert_eq!(workspace.call("records/read", json!({ "model": "Product", "id": 1 }))["discontinued"], false);
}

#[test]
fn a_declined_batch_changes_nothing() {
    let workspace = Workspace::sample();
    let reply = call(&workspace, &buyer(), "actions_batch", launch()).unwrap();
    assert_eq!(answer(&workspace, "iris", &reply, "refuse").unwrap()["status"], "declined");
    assert_eq!(products(&workspace), 6);
}

#[test]
fn what_would_be_refused_gets_no_card() {
    let workspace = Workspace::sample();
    let add = json!({ "action": "products/add", "params": { "code": "NEW", "name": "New" } });
    let update =
        |model| json!({ "action": "records/update", "params": { "model": model, "id": 1, "values": { "name": "X" } } });
    let cases = [
        (json!({ "action": "records/delete", "params": { "model": "Product", "id": 6 } }), "denied"),
        (json!({ "action": "products_ad", "params": {} }), "unknown_action"),
        (json!({ "action": "products/discontinue", "params": { "id": "${later.id}" } }), "unknown_reference"),
        (json!({ "action": "products/add", "params": { "code": "lower" } }), "invalid_parameters"),
        (update("Customer"), "denied"),
    ];
    for (step, code) in cases {
        let refusal =
            call(&workspace, &buyer(), "actions_batch", json!({ "summary": "", "steps": [add, step] })).unwrap_err();
        assert_eq!(refusal.code, code, "{refusal}");
    }
    let long = json!({ "summary": "", "steps": vec![update("Product"); 201] });
    assert!(call(&workspace, &buyer(), "actions_batch", long).unwrap_err().message.contains("200"));
    assert_eq!((waiting(&workspace), products(&workspace)), (json!([]), json!(6)));
}

#[test]
fn an_approval_does_not_outlive_the_offer_the_rights_or_the_definition() {
    let edits = [
        ("agents/buyer.md", "products/add, ", ""),
        ("users.yaml", "      Product: [read, create, update]\n", ""),
        ("skills/products/ui.json", "${params.name}", "Something else"),
    ];
    for (file, old, new) in edits {
        let workspace = Workspace::sample();
        let reply = call(&workspace, &buyer(), "actions_batch", launch()).unwrap();
        workspace.write(file, &workspace.read(file).replace(old, new));
        assert_eq!(answer(&workspace, "iris", &reply, "accept").unwrap()["status"], "refused", "{file}");
        assert_eq!(products(&workspace), 6);
    }
}

#[test]
fn an_ambiguous_function_name_is_refused_and_its_ids_still_work() {
    let action = |id| json!({ "id": id, "title": id, "kind": "read", "run": [{ "action": "products/price_list" }] });
    let ui = json!({ "actions": [action("a_b/c"), action("a/b_c")] }).to_string();
    let workspace = Workspace::sample_with(&[BUILDER, ("skills/orders/ui.json", &ui)]);
    let builder = agent("builder", "admin");
    let batch =
        |name| call(&workspace, &builder, "actions_batch", json!({ "summary": "", "steps": [{ "action": name }] }));

    assert_eq!(call(&workspace, &builder, "a_b_c", json!({})).unwrap_err().code, "ambiguous_action");
    assert_eq!(batch("a_b_c").unwrap_err().code, "ambiguous_action");
    assert!(batch("a/b_c").unwrap()["results"][0].is_array());
    assert!(!tool_names(&workspace, &builder).contains(&"a_b_c".to_owned()));
    assert!(workspace.problems().iter().any(|problem| problem.starts_with("warning tool_name skills/orders/ui.json")));
}

#[test]
fn a_workflows_agent_only_reads() {
    let workspace =
        Workspace::sample_with(&[("agents/night.md", &BUILDER.1.replace("tools:", "workflow: true\ntools:"))]);
    let night = agent("night", "admin");
    assert!(call(&workspace, &night, "products_price_list", json!({})).is_ok());
    assert_eq!(
        call(&workspace, &night, "products_add", json!({ "code": "A", "name": "A" })).unwrap_err().code,
        "denied"
    );
}

#[test]
fn a_skill_is_saved_once_approved_and_a_mismatch_refuses_the_save() {
    let workspace = Workspace::sample_with(&[BUILDER]);
    let builder = agent("builder", "admin");
    let procedures = workspace.read("skills/invoices/procedures.yaml");
    let skill = |procedures: &str| json!({ "code": "dunning", "description": "Late: chase.", "instructions": "Be kind.", "procedures": procedures });

    let mismatch =
        call(&workspace, &builder, "save_skill", skill(&procedures.replace("paid: true", "payd: true"))).unwrap_err();
    assert_eq!(mismatch.code, "mismatch");
    let escape = json!({ "code": "orders", "references": { "../../users": "" } });
    assert_eq!(call(&workspace, &builder, "save_skill", escape).unwrap_err().code, "invalid_parameters");
    assert_eq!(call(&workspace, &user("nora"), "save_skill", skill(&procedures)).unwrap_err().code, "denied");

    let reply = call(&workspace, &builder, "save_skill", skill(&procedures)).unwrap();
    assert!(
        reply["card"]["steps"][0]["chips"]
            .as_array()
            .unwrap()
            .contains(&json!({ "name": "adds", "value": "Be kind." }))
    );
    assert!(!workspace.path("skills/dunning").exists());
    assert_eq!(answer(&workspace, "admin", &reply, "accept").unwrap()["status"], "done");
    assert_eq!(workspace.read("skills/dunning/procedures.yaml"), procedures);
    assert!(
        workspace.call("rights/use_skill", json!({ "skill": "dunning" }))["text"]
            .as_str()
            .unwrap()
            .starts_with("Be kind.")
    );
}

#[test]
fn an_entry_of_use_actions_that_gives_nothing_is_a_warning() {
    let workspace = Workspace::sample_with(&[("agents/typo.md", "---\nuseActions: [products/ad]\n---\n")]);
    assert!(workspace.problems().contains(&"warning unknown_action agents/typo.md:2:14".to_owned()));
}
