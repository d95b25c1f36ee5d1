//! The activity log.

use greenroom_workbench::{Caller, Channel};
use serde_json::{Value, json};

use crate::support::{Workspace, agent};

/// Each as "id kind status outcome", the latest first.
fn logged(workspace: &Workspace, text: &str) -> Vec<String> {
    let listed = workspace.call("activity/list", json!({ "text": text }));
    let line = |call: &Value| format!("{} {} {} {}", call["action_id"], call["kind"], call["status"], call["outcome"]);
    listed["calls"].as_array().expect("a list").iter().map(|call| line(call).replace('"', "")).collect()
}

#[test]
fn every_call_is_logged_with_how_it_ended() {
    let workspace = Workspace::sample();
    let buyer = Caller { channel: Channel::Mcp, ..agent("buyer", "iris") };
    let tool = |tool: &str, arguments| {
        workspace.call_as(&buyer, "assistant/call", json!({ "tool": tool, "arguments": arguments }))
    };
    workspace.call("products/raise_prices", json!({ "percent": 1 }));
    workspace.refusal("products/raise_prices", json!({ "percent": 99 }));
    workspace.refusal("products/nothing", json!({}));
    workspace.refusal("records/read", json!({ "model": "Order", "id": 99 }));
    tool("products_price_list", json!({})).unwrap();
    tool("products_discontinue", json!({ "id": 1 })).unwrap();
    tool("records_delete", json!({})).unwrap_err();

    let expected = [
        "records_delete action refused null",
        "products/discontinue action done suspended",
        "products/price_list read done null",
        "records/read read failed null",
        "products/nothing action refused null",
        "products/raise_prices action refused null",
        "products/raise_prices action done null",
    ];
    assert_eq!(logged(&workspace, ""), expected);
    assert_eq!(logged(&workspace, "NOTHING"), ["products/nothing action refused null"]);
}

#[test]
fn a_screens_redraw_is_left_out_but_hides_no_change() {
    let workspace = Workspace::sample();
    let screen = Caller { redraw: true, ..Caller::default() };
    workspace.call_as(&screen, "products/price_list", json!({})).unwrap();
    workspace.call_as(&screen, "products/discontinue", json!({ "id": 1 })).unwrap();

    assert_eq!(logged(&workspace, ""), ["products/discontinue action done null"]);
}

#[test]
fn a_failed_batch_shows_what_was_rolled_back() {
    let workspace = Workspace::sample();
    let discontinue = |id| json!({ "action": "products/discontinue", "params": { "id": id } });
    workspace.workbench.execute_batch(&Caller::default(), json!([discontinue(1), discontinue(99)])).unwrap_err();

    let id = &workspace.call("activity/list", json!({}))["calls"][0]["id"];
    let detail = workspace.call("activity/read", json!({ "id": id }));
    assert_eq!(detail["execute"]["steps"][1], discontinue(99));
    assert_eq!([&detail["ran"][0]["status"], &detail["ran"][1]["status"]], ["rolled_back", "failed"]);
}
