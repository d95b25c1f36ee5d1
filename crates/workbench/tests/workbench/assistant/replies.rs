//! What a model is given: schemas that every provider takes, short replies, and cards that name records.

use greenroom_workbench::Caller;
use serde_json::{Value, json};

use super::{answer, buyer, call};
use crate::support::{Workspace, agent};

#[track_caller]
fn short(workspace: &Workspace, caller: &Caller, tool: &str, arguments: Value) -> Value {
    let reply = call(workspace, caller, tool, arguments).unwrap_or_else(|error| json!({ "error": error }));
    assert!(reply.to_string().chars().count() <= 20_000, "{tool} gave {} characters", reply.to_string().len());
    reply
}

/// The text of each page from `first` on, without its last line.
fn pages(workspace: &Workspace, caller: &Caller, tool: &str, mut arguments: Value, first: usize) -> String {
    let page = |page| {
        arguments["page"] = json!(page);
        let reply = short(workspace, caller, tool, arguments.clone());
        Some(reply["text"].as_str()?.rsplit_once("\n[Page ")?.0.to_owned())
    };
    (first..).map_while(page).collect()
}

#[test]
fn a_long_text_comes_in_pages_that_add_up_to_it() {
    let long = format!("{}{}", "A \"quoted\" line.\n".repeat(3_000), "é".repeat(40_000));
    let workspace = Workspace::sample_with(&[("skills/orders/references/long.md", &long)]);
    let arguments = json!({ "skill": "orders", "reference": "references/long.md" });
    assert_eq!(pages(&workspace, &agent("order-desk", "nora"), "use_skill", arguments, 1), long);
}

#[test]
fn a_long_result_is_a_summary_first_and_whole_in_its_later_pages() {
    let rows: String = (0..900).map(|number| format!("P{number},A blend with the number {number}\n")).collect();
    let workspace = Workspace::sample_with(&[("products.csv", &format!("code,name\n{rows}"))]);
    workspace.call("imports/file", json!({ "file": "products.csv", "model": "Product" }));

    let summary = short(&workspace, &buyer(), "products_price_list", json!({}));
    assert!(summary["more"].as_str().unwrap().contains("`page`") && summary["result"][0]["code"].is_string());
    let whole: Value = serde_json::from_str(&pages(&workspace, &buyer(), "products_price_list", json!({}), 2)).unwrap();
    assert_eq!(whole["result"], workspace.call("products/price_list", json!({})));

    let mut ids = Vec::new();
    while ids.len() < 906 {
        let search = json!({ "model": "Product", "limit": 1000, "offset": ids.len() });
        let found = short(&workspace, &buyer(), "records_search", search);
        ids.extend(found["result"]["records"].as_array().unwrap().iter().map(|record| record["id"].as_i64().unwrap()));
        assert!(ids.len() == 906 || found["more"].to_string().contains(&format!("offset: {}", ids.len())));
    }
    assert_eq!(ids, Vec::from_iter(1..=906));

    let refused = short(&workspace, &buyer(), "records_read", json!({ "model": "Product", "id": "9".repeat(50_000) }));
    assert_eq!(refused["error"]["code"], "invalid_parameters");
}

#[test]
fn a_large_process_is_told_by_form_and_then_by_button() {
    let button = |number| format!(r#"<button name="extra{number}" title="Extra" onClick="action-order-confirm"/>"#);
    let buttons: String = (0..60).map(button).collect();
    let workspace = Workspace::sample();
    let confirm = r#"<button name="confirmBtn""#;
    workspace.replace(crate::live_form::ORDER_XML, confirm, &format!("{buttons}{confirm}"));
    let text = |arguments| short(&workspace, &Caller::default(), "inspect_process", arguments)["text"].to_string();

    let model = text(json!({ "model": "Order" }));
    assert!(model.contains("- order-form") && model.contains("States") && !model.contains("extra7"), "{model}");
    let form = text(json!({ "model": "Order", "form": "order-form" }));
    assert!(form.contains("- extra59") && !form.contains("action-order-check-dates"), "{form}");
    let one = text(json!({ "model": "Order", "form": "order-form", "button": "extra59" }));
    assert!(one.contains("action-order-check-dates") && !one.contains("extra58") && !one.contains("[Page"), "{one}");
    let line = text(json!({ "model": "Order", "button": "lines.product" }));
    assert!(line.contains("action-line-take-list-price") && !line.contains("extra"), "{line}");
}

#[test]
fn a_skill_says_whose_id_a_procedure_takes_and_a_card_names_a_line() {
    let (workspace, desk) = (Workspace::sample(), agent("order-desk", "nora"));
    let skill = call(&workspace, &desk, "use_skill", json!({ "skill": "orders" })).unwrap();
    assert!(skill["text"].as_str().unwrap().contains("Its id is that of a record of the model Order."));

    let removal = json!({ "procedure": "remove_line", "id": 1, "inputs": { "line": 12 } });
    let card = call(&workspace, &desk, "run_procedure", removal).unwrap()["card"].clone();
    assert!(card["steps"][0]["chips"][0]["value"].as_str().unwrap().contains("Ethiopia Guji"), "{card}");
}

#[test]
fn a_repeated_call_joins_the_run_that_waits() {
    let (workspace, desk) = (Workspace::sample(), agent("order-desk", "nora"));
    let run =
        |procedure, id| call(&workspace, &desk, "run_procedure", json!({ "procedure": procedure, "id": id })).unwrap();
    let first = run("confirm_order", 2);
    assert_eq!(run("orders/confirm_order", 2)["card"]["id"], first["card"]["id"]);
    let question = answer(&workspace, "nora", &first, "accept").unwrap();
    assert_eq!(run("confirm_order", 2)["card"]["id"], question["card"]["id"]);
    run("confirm_order", 1);
    assert_eq!(waiting_for(&workspace, "nora"), 2);
}

fn waiting_for(workspace: &Workspace, login: &str) -> usize {
    let inbox = workspace.call_as(&crate::support::user(login), "inbox/list", json!({})).expect("the inbox");
    inbox["cards"].as_array().expect("a list").len()
}

#[test]
fn no_schema_has_what_a_provider_refuses() {
    fn faults(schema: &Value) -> usize {
        let own = [schema["type"].is_array(), schema["type"] == "array" && schema["items"].is_null()];
        let refused = ["$ref", "$defs", "oneOf", "const"].map(|key| schema.get(key).is_some());
        let named = schema["properties"].as_object().into_iter().flat_map(|named| named.values());
        let inner = named.chain(schema["anyOf"].as_array().into_iter().flatten()).chain(schema.get("items"));
        own.into_iter().chain(refused).filter(|fault| *fault).count() + inner.map(faults).sum::<usize>()
    }
    let parameters = json!({
        "type": "object",
        "$defs": { "tree": { "type": ["object", "null"], "properties": { "below": { "$ref": "#/$defs/tree" } } } },
        "properties": { "tree": { "$ref": "#/$defs/tree" }, "size": { "oneOf": [{ "const": 1 }, { "type": "array" }] } },
        "oneOf": [{ "required": ["tree"] }, { "required": ["size"] }],
    });
    let run = json!([{ "action": "products/price_list" }]);
    let ui = json!({ "actions": [{ "id": "odd/find", "title": "Find", "kind": "read", "parameters": parameters, "run": run }] });
    let workspace = Workspace::sample_with(&[("skills/orders/ui.json", &ui.to_string())]);

    let tools = workspace.call("assistant/tools", json!({}))["tools"].clone();
    for tool in tools.as_array().unwrap() {
        let schema = &tool["parameters"];
        let is_plain = schema["type"] == "object" && schema["properties"].is_object() && schema["anyOf"].is_null();
        assert!(is_plain && faults(schema) == 0, "{tool}");
    }
    assert!(tools.to_string().contains("The arguments must also match"));
    assert_eq!(call(&workspace, &Caller::default(), "odd_find", json!({})).unwrap_err().code, "invalid_parameters");
}
