//! Axelor's own tools on records, and those of `ai/tools`.

use greenroom_workbench::{Caller, Channel};
use serde_json::{Value, json};

use super::{answer, call, products, tool_names, waiting};
use crate::support::{Workspace, agent};

const CLERK: (&str, &str) = (
    "agents/clerk.md",
    "---\ntools: [list_models, describe_model, search_records, read_record, create_record, update_record, delete_record, \
     check_order, fetch_rates]\nroles: [sales, trainee, warehouse]\n\
     permissions: [Order, Customer, 'OrderLine read', Product]\n---\nYou keep records.",
);

fn result(workspace: &Workspace, login: &str, tool: &str, arguments: Value) -> Value {
    call(workspace, &agent("clerk", login), tool, arguments).expect(tool)["result"].clone()
}

fn refusal(workspace: &Workspace, login: &str, tool: &str, arguments: Value) -> String {
    call(workspace, &agent("clerk", login), tool, arguments).expect_err(tool).message
}

#[test]
fn a_record_comes_as_its_name_or_as_the_fields_that_were_asked_for() {
    let workspace = Workspace::sample_with(&[CLERK]);
    let read = |arguments| result(&workspace, "nora", "read_record", arguments);
    assert_eq!(
        read(json!({ "model": "Customer", "id": 1 })),
        json!({ "id": 1, "version": 0, "name": "The Copper Kettle" })
    );

    workspace
        .call("records/update", json!({ "model": "Order", "id": 3, "values": { "attrs.deliveryWindow": "noon" } }));
    let fields = ["customer", "customer.city", "invoice", "deliveryWindow"];
    let order = read(json!({ "model": "Order", "ids": [3], "fields": fields }))["records"][0].clone();
    assert_eq!(
        json!(fields.map(|name| &order[name])),
        json!([{ "id": 3, "name": "Harbour Books" }, "Whitby", { "id": 1 }, "noon"])
    );
    let lines = read(json!({ "model": "Order", "id": 1, "fields": ["lines", "lines.quantity"] }));
    assert_eq!((&lines["lines"][0], &lines["lines.quantity"]), (&json!({ "id": 11 }), &json!([10, 4, 2])));
}

#[test]
fn asking_for_what_is_hidden_is_refused_with_whose_right_is_missing() {
    let workspace = Workspace::sample_with(&[CLERK]);
    let fields = json!({ "model": "Order", "id": 3, "fields": ["customer.creditLimit", "invoice.dueOn", "status"] });
    assert_eq!(
        refusal(&workspace, "tom", "read_record", fields),
        "`tom` may not read these fields of Order: customer.creditLimit. \
         The agent may not read these fields of Order, although `tom` may: invoice.dueOn."
    );
    for hidden in [
        json!({ "model": "Customer", "criteria": { "fieldName": "creditLimit", "operator": ">", "value": 600 } }),
        json!({ "model": "Customer", "orderBy": "-creditLimit" }),
    ] {
        assert!(refusal(&workspace, "tom", "search_records", hidden).contains("creditLimit"));
    }
    assert!(refusal(&workspace, "sam", "read_record", json!({ "model": "Order", "id": 1 })).contains("1"));
    let confirmed = result(&workspace, "sam", "search_records", json!({ "model": "Order", "fields": ["status"] }));
    assert!(confirmed["total"] != 0 && !confirmed.to_string().contains("DRAFT"), "{confirmed}");

    let text = |tool, arguments| call(&workspace, &agent("clerk", "tom"), tool, arguments).unwrap()["text"].to_string();
    assert_eq!(text("list_models", json!({})), r#""Customer\nOrder\nOrderLine\nProduct""#);
    let described = text("describe_model", json!({ "model": "Customer" }));
    assert!(described.contains("Days to pay") && !described.contains("creditLimit"), "{described}");
}

#[test]
fn criteria_find_what_they_say() {
    let workspace = Workspace::sample_with(&[CLERK]);
    let found = |criteria: &Value| {
        let found = result(&workspace, "nora", "search_records", json!({ "model": "Customer", "criteria": criteria }));
        json!(found["records"].as_array().unwrap().iter().map(|record| &record["id"]).collect::<Vec<_>>())
    };
    let on = |field, operator, value| json!({ "fieldName": field, "operator": operator, "value": value });
    let (york, held) = (on("city", "=", json!("York")), on("onHold", "=", json!(true)));
    for (criteria, ids) in [
        (on("name", "like", json!("KETTLE")), json!([1])),
        (on("name", "=", json!("x' OR '1'='1")), json!([])),
        (on("email", "isNull", Value::Null), json!([4])),
        (on("id", "notIn", json!([1, 4])), json!([2, 3])),
        (json!({ "fieldName": "creditLimit", "operator": "between", "value": 600, "value2": "1000" }), json!([1, 3])),
        (json!([on("creditLimit", "<=", json!(500)), on("city", "!=", json!("York"))]), json!([4])),
        (json!({ "operator": "or", "criteria": [york, held] }), json!([2, 4])),
        (json!({ "operator": "not", "criteria": [{ "operator": "or", "criteria": [york, held] }] }), json!([1, 3])),
    ] {
        assert_eq!(found(&criteria), ids, "{criteria}");
    }
    workspace.call("records/update", json!({ "model": "Customer", "id": 2, "values": { "archived": true } }));
    assert_eq!((found(&json!([])), found(&on("archived", "=", json!(true)))), (json!([1, 3, 4]), json!([2])));

    for (criteria, message) in [
        (json!({ "field": "name" }), "unknown field `field`"),
        (on("name = name OR self.id", "=", json!(1)), "has no field"),
        (on("name", "resembles", json!("a")), "is not an operator"),
    ] {
        let said = refusal(&workspace, "nora", "search_records", json!({ "model": "Customer", "criteria": criteria }));
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn writes_wait_on_one_card_and_what_would_fail_gets_none() {
    let workspace = Workspace::sample_with(&[CLERK]);
    let clerk = agent("clerk", "admin");
    let two =
        json!({ "model": "Product", "records": [{ "code": "A", "name": "Anise" }, { "code": "B", "name": "Bay" }] });
    let reply = call(&workspace, &clerk, "create_record", two.clone()).unwrap();
    assert_eq!(
        (&reply["card"]["message"], products(&workspace)),
        (&json!("Create these 2 Product records?"), json!(6))
    );
    assert_eq!(call(&workspace, &clerk, "create_record", two).unwrap()["card"]["id"], reply["card"]["id"]);
    let made = answer(&workspace, "admin", &reply, "accept").unwrap()["result"]["records"][1].clone();
    assert_eq!(made, json!({ "id": 8, "version": 0, "name": "Bay" }));

    let rename = |version| json!({ "model": "Product", "id": 8, "version": version, "data": { "name": "Basil" } });
    let reply = call(&workspace, &clerk, "update_record", rename(0)).unwrap();
    assert_eq!(reply["card"]["notes"][1], "It changes Product “Bay”.");
    assert_eq!(answer(&workspace, "admin", &reply, "accept").unwrap()["result"]["version"], 1);

    let stale = json!({ "model": "Product", "id": 8, "version": 0, "data": { "name": "Borage" } });
    assert!(call(&workspace, &clerk, "update_record", stale).is_err());
    assert!(refusal(&workspace, "nora", "delete_record", json!({ "model": "Product", "id": 8 })).contains("`nora`"));
    assert_eq!(waiting(&workspace), json!([]));

    let reply = call(&workspace, &clerk, "delete_record", json!({ "model": "Product", "ids": [7, 8] })).unwrap();
    assert_eq!(reply["card"]["steps"][1]["chips"], json!([{ "name": "id", "value": "Basil (#8)" }]));
    answer(&workspace, "admin", &reply, "accept").unwrap();
    assert_eq!(products(&workspace), 6);
}

#[test]
fn a_tools_file_lifts_the_approval_except_of_a_deletion_and_over_mcp() {
    let file = |name: &str| format!("type: SYSTEM\nsystemTool: {}\nrequiresApproval: false", name.to_uppercase());
    let (create, delete) = (file("create_record"), file("delete_record"));
    let night = CLERK.1.replace("roles:", "workflow: true\nroles:");
    let workspace = Workspace::sample_with(&[
        CLERK,
        ("agents/night.md", &night),
        ("ai/tools/create_record.yaml", &create),
        ("ai/tools/delete_record.yaml", &delete),
    ]);
    let status = |channel, tool, arguments| {
        let caller = Caller { channel, ..agent("clerk", "admin") };
        let call = json!({ "tool": tool, "arguments": arguments });
        workspace.call_as(&caller, "assistant/call", call).unwrap()["status"].clone()
    };
    let new = json!({ "model": "Product", "data": { "code": "A", "name": "Anise" } });
    assert_eq!(status(Channel::Mcp, "create_record", new.clone()), "suspended");
    assert_eq!(status(Channel::Chat, "create_record", new), "done");
    assert_eq!(status(Channel::Chat, "delete_record", json!({ "model": "Product", "id": 7 })), "suspended");

    let offered = tool_names(&workspace, &agent("night", "admin")).join(" ");
    assert!(offered.contains("read_record") && !offered.contains("create_record"), "{offered}");
}

const CHECK_ORDER: &str = r#"type: ACTION
name: Check an order
actionName: action-order-check-customer,action-order-set-confirmed
actionModel: Order
inputSchema: '{"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}'
"#;

#[test]
fn an_action_tool_runs_without_a_form_and_other_kinds_are_listed_as_not_run() {
    let http = ("ai/tools/fetch_rates.yaml", "type: HTTP\nhttpUrl: https://rates.example");
    let workspace = Workspace::sample_with(&[CLERK, ("ai/tools/check_order.yaml", CHECK_ORDER), http]);
    let clerk = agent("clerk", "nora");
    let offered = tool_names(&workspace, &clerk).join(" ");
    assert!(offered.contains("check_order") && !offered.contains("fetch_rates"), "{offered}");
    assert!(refusal(&workspace, "nora", "fetch_rates", json!({})).contains("not run"));
    assert!(workspace.problems().iter().any(|problem| problem.starts_with("warning tool_not_run agents/clerk.md")));

    assert!(refusal(&workspace, "nora", "check_order", json!({})).contains("\"id\" is a required"));
    assert!(refusal(&workspace, "nora", "check_order", json!({ "id": 2 })).contains("above the credit limit"));
    let reply = call(&workspace, &clerk, "check_order", json!({ "id": 1 })).unwrap();
    assert_eq!(reply["card"]["steps"][0]["chips"][0]["value"], "LR-0001 (#1)");
    let done = answer(&workspace, "nora", &reply, "accept").unwrap();
    assert_eq!(
        (&done["effect"], &done["result"]["values"]["status"]),
        (&json!("nothing_changed"), &json!("CONFIRMED"))
    );

    let reply = call(&workspace, &clerk, "check_order", json!({ "id": 1 })).unwrap();
    workspace.replace("ai/tools/check_order.yaml", "set-confirmed", "set-cancelled");
    assert_eq!(answer(&workspace, "nora", &reply, "accept").unwrap()["status"], "refused");
    workspace.replace("ai/tools/check_order.yaml", "name: Check", "script: Check");
    assert!(workspace.problems().contains(&"error unknown_key ai/tools/check_order.yaml:2:1".to_owned()));
    assert!(!tool_names(&workspace, &clerk).contains(&"check_order".to_owned()));
}

#[test]
fn an_action_tool_saves_what_its_java_saves() {
    let tool =
        CHECK_ORDER.replace("action-order-check-customer,action-order-set-confirmed", "action-order-make-invoice");
    let workspace = Workspace::sample_with(&[CLERK, ("ai/tools/check_order.yaml", &tool)]);
    workspace.call("records/update", json!({ "model": "Order", "id": 1, "values": { "status": "CONFIRMED" } }));
    let invoices = || workspace.call("records/search", json!({ "model": "Invoice" }))["total"].clone();

    let reply = call(&workspace, &agent("clerk", "nora"), "check_order", json!({ "id": 1 })).unwrap();
    assert_eq!(invoices(), 2);
    assert_eq!(answer(&workspace, "nora", &reply, "accept").unwrap()["effect"], "changed");
    assert_eq!(invoices(), 3);
}
