use serde_json::{Value, json};

use crate::support::{Workspace, user};

/// Every field, collection and button of a layout, by name.
fn flattened(parts: &Value) -> serde_json::Map<String, Value> {
    let mut found = serde_json::Map::new();
    for part in parts.as_array().into_iter().flatten() {
        let name = part["field"]["key"].as_str().or(part["name"].as_str());
        found.extend(name.map(|name| (name.to_owned(), part.clone())));
        found.extend(flattened(&part["parts"]));
    }
    found
}

fn layout(workspace: &Workspace, login: &str, procedure: &str, collections: &[&str], record: Value) -> Value {
    let asked = json!({"procedure": procedure, "collections": collections, "record": record});
    flattened(&workspace.call_as(&user(login), "rehearsal/form", asked).expect("a layout")["parts"]).into()
}

#[test]
fn the_layout_follows_the_record_and_marks_what_the_steps_are_on() {
    let workspace = Workspace::sample();
    let draft = layout(&workspace, "admin", "confirm_order", &[], json!({"status": "DRAFT", "customer": {"id": 2}}));
    assert_eq!((&draft["confirmBtn"]["touched"], &draft["cancelBtn"]["touched"]), (&json!(true), &json!(false)));
    assert_eq!(draft["shipBtn"], Value::Null);
    assert_eq!(draft["customer"]["field"]["locked"], Value::Null);
    assert_eq!(draft["customer.city"]["field"]["fetched"], "York");
    assert_eq!(draft["attrs.deliveryWindow"]["field"]["label"], "Delivery window");
    assert_eq!(draft["lines"]["columns"][1]["choices"][0]["label"], "Whole bean");

    let shipped = layout(&workspace, "admin", "confirm_order", &[], json!({"status": "SHIPPED"}));
    assert_eq!(shipped["confirmBtn"], Value::Null);
    assert!(shipped["lines"]["field"]["locked"].as_str().unwrap().contains("`status` is SHIPPED"));
}

#[test]
fn the_layout_obeys_the_users_field_rules() {
    let workspace = Workspace::sample();
    let line = layout(&workspace, "tom", "confirm_order", &["lines"], json!({}));
    assert_eq!(line["unitPrice"]["field"]["locked"], "Tom Okafor may not write it");
    assert_eq!(layout(&workspace, "tom", "lift_hold", &[], json!({}))["creditLimit"], Value::Null);
    assert_ne!(layout(&workspace, "nora", "lift_hold", &[], json!({}))["creditLimit"], Value::Null);
}

#[test]
fn records_are_searched_within_the_users_reach_and_set_against_the_guard() {
    let workspace = Workspace::sample();
    let found = |login, text| {
        let found =
            workspace.call_as(&user(login), "rehearsal/records", json!({"procedure": "ship_order", "text": text}));
        found
            .unwrap()
            .as_array()
            .unwrap()
            .iter()
            .map(|record| json!([record["name"], record["passes_guard"]]))
            .collect::<Value>()
    };
    assert_eq!(found("sam", ""), json!([["LR-0003", true], ["LR-0004", false]]));
    assert_eq!(found("admin", "kettle"), json!([["LR-0001", false]]));
}

#[test]
fn someone_elses_change_makes_an_open_form_stale() {
    let workspace = Workspace::sample();
    let before = workspace.call("records/read", json!({"model": "Order", "id": 1}));
    workspace.call("rehearsal/interfere", json!({"model": "Order", "id": 1}));
    let open_form = json!({"values": {"notes": "Late"}, "version": before["version"]});
    let result = workspace
        .call("runs/start", json!({"procedure": "confirm_order", "id": 1, "approve": true, "open_form": open_form}));
    assert_eq!(result["open_form"], "stale");

    let refusal = workspace.call_as(&user("iris"), "rehearsal/interfere", json!({"model": "Order", "id": 1}));
    assert_eq!(refusal.unwrap_err().code, "denied");
}

#[test]
fn a_trace_gives_the_record_at_any_row() {
    let workspace = Workspace::sample();
    let trace = &workspace.call("runs/start", json!({"procedure": "confirm_order", "id": 1, "approve": true}))["trace"];
    let row =
        trace["rows"].as_array().unwrap().iter().position(|row| row["label"] == "action-order-set-confirmed").unwrap();
    let status = |row| workspace.call("rehearsal/moment", json!({"trace": trace, "row": row}))["status"].clone();
    assert_eq!([status(row - 1), status(row)], ["DRAFT", "CONFIRMED"]);
}

#[test]
fn the_load_hooks_shape_the_form() {
    let workspace = Workspace::sample();
    let file = "application/trade/src/main/resources/views/Order.xml";
    let hook = r#"<action-attrs name="hide-notes"><attribute for="notes" name="hidden" expr="true"/></action-attrs>"#;
    let xml = workspace.read(file).replace("onSave=", r#"onLoad="hide-notes,example.Missing:load" onSave="#);
    workspace.write(file, &xml.replace("</object-views>", &format!("{hook}</object-views>")));

    let loaded = workspace.call("rehearsal/load", json!({"procedure": "confirm_order", "id": 1}));
    assert_eq!(loaded["skipped"], json!(["example.Missing:load"]));
    let asked = json!({"procedure": "confirm_order", "collections": [], "record": {}, "state": loaded["state"]});
    let parts = flattened(&workspace.call("rehearsal/form", asked)["parts"]);
    assert_eq!((parts.contains_key("notes"), parts.contains_key("invoice")), (false, true));

    let new = workspace.call("rehearsal/load", json!({"procedure": "start_order"}));
    assert!(new["values"]["orderDate"].is_string());
}

#[test]
fn the_list_names_line_inputs_and_files_that_do_not_read() {
    let workspace = Workspace::sample();
    workspace.write("skills/broken/SKILL.md", "---\nname: broken\ndescription: Does not read.\n---\n");
    workspace.write("skills/broken/procedures.yaml", "go: { titel: Go }");
    let listed = workspace.call("rehearsal/procedures", json!({}));
    let removal = listed["procedures"].as_array().unwrap().iter().find(|each| each["name"] == "remove_line").unwrap();
    assert_eq!(removal["line_inputs"], json!({"line": "lines"}));
    assert_eq!(listed["unreadable"][0]["file"], "skills/broken/procedures.yaml");
}
