use serde_json::{Value, json};

use crate::support::{Workspace, user};

#[test]
fn records_are_searched_within_the_users_reach_and_set_against_the_guard() {
    let workspace = Workspace::sample();
    let found = |login, text| {
        let found = workspace.call_as(
            &user(login),
            "rehearsal/records",
            json!({"action": "trade.orders", "procedure": "ship_order", "text": text}),
        );
        found.unwrap()["records"]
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
fn the_list_names_line_inputs_and_files_that_do_not_read() {
    let workspace = Workspace::sample();
    workspace.write("skills/broken/SKILL.md", "---\nname: broken\ndescription: Does not read.\n---\n");
    workspace.write("skills/broken/procedures.yaml", "go: { titel: Go }");
    let listed = workspace.call("rehearsal/procedures", json!({}));
    let removal = listed["procedures"].as_array().unwrap().iter().find(|each| each["name"] == "remove_line").unwrap();
    assert_eq!(removal["line_inputs"], json!({"line": "lines"}));
    assert_eq!(listed["unreadable"][0]["file"], "skills/broken/procedures.yaml");
}

#[test]
fn the_records_offered_are_those_of_the_action_views_domain() {
    const MENU: &str = "application/trade/src/main/resources/views/Menu.xml";
    const FORM: &str = r#"<view type="form" name="order-form"/>"#;
    let workspace = Workspace::sample();
    let domain = r#"<domain>self.reference = :_wanted</domain><context name="_wanted" expr="eval: 'LR-000' + 2"/>"#;
    workspace.replace(MENU, FORM, &format!("{FORM}{domain}"));
    let found = |all| workspace.call("rehearsal/records", json!({"action": "trade.orders", "text": "lr", "all": all}));
    let count = |all| found(all)["records"].as_array().unwrap().len();
    assert_eq!((count(false), count(true)), (1, 5));
    assert_eq!(found(false)["records"][0]["name"], "LR-0002");

    workspace.replace(MENU, "+ 2", "+ 9");
    assert_eq!(count(false), 0);
    workspace.replace(MENU, "self.reference", "self.nothing");
    assert_eq!(count(false), 5);
    assert!(found(false)["domain_failure"].as_str().unwrap().contains("nothing"));
}
