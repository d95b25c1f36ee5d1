//! A field that a user may not read is in nothing that they are shown. Every value that it ever holds has `SECRET` in it.

use greenroom_workbench::Caller;
use serde_json::{Value, json};

use crate::support::{Workspace, user};

const SECRET: &str = "7351";

const DOMAINS: &str = r#"<domain-models>
  <module name="pay" package="example.pay.db"/>
  <entity name="Worker">
    <string name="name"/>
    <integer name="salary" max="8000000"/>
    <string name="pin"/>
    <one-to-many name="bonuses" ref="Bonus" mappedBy="worker"/>
  </entity>
  <entity name="Bonus">
    <many-to-one name="worker" ref="Worker"/>
    <string name="name"/>
    <integer name="amount"/>
  </entity>
</domain-models>"#;

const VIEWS: &str = r#"<object-views>
  <action-view name="workers" title="Workers" model="example.pay.db.Worker"><view type="form" name="worker-form"/></action-view>
  <form name="worker-form" title="Worker" model="example.pay.db.Worker">
    <panel>
      <field name="name"/><field name="salary"/><field name="pin"/><field name="bonuses"/>
      <button name="promote" title="Promote" readonlyIf="salary > 0" onClick="raise,ask,save,show-bonuses"/>
    </panel>
  </form>
  <action-record name="raise" model="example.pay.db.Worker">
    <field name="salary" expr="eval: salary * 100"/>
    <field name="pin" expr="eval: null"/>
    <field name="name" expr="eval: name + ' (senior)'"/>
  </action-record>
  <action-validate name="ask"><alert message="Promote them?"/></action-validate>
  <action-view name="show-bonuses" title="Bonuses" model="example.pay.db.Bonus">
    <view type="grid"/>
    <context name="_bonuses" expr="eval: bonuses"/>
  </action-view>
</object-views>"#;

const USERS: &str = "
users: { admin: { admin: true }, kim: { roles: [clerk] }, lee: { admin: true, roles: [clerk] } }
roles: { clerk: { permissions: ['*'], fields: { Worker.salary: none, Worker.pin: none, Worker.name: read, Bonus.amount: none } } }";

fn payroll() -> Workspace {
    Workspace::new(&[
        ("pay/domains/Pay.xml", DOMAINS),
        ("pay/views/Pay.xml", VIEWS),
        ("users.yaml", USERS),
        (
            "data/pay.yaml",
            "Worker: [{ id: 1, name: Ada, salary: 7351, pin: x7351, bonuses: [{ name: May, amount: 73510 }] }]",
        ),
        ("skills/pay/SKILL.md", "---\nname: pay\ndescription: Pay.\n---\n"),
        (
            "skills/pay/procedures.yaml",
            "promote: { title: Promote, action: workers, when: name, steps: [click: promote] }",
        ),
    ])
}

/// The result, or the refusal.
#[track_caller]
fn shown(workspace: &Workspace, caller: &Caller, id: &str, params: Value) -> Value {
    let shown = workspace.call_as(caller, id, params).unwrap_or_else(|error| json!({ "error": error }));
    let text = regex::Regex::new(r#""duration\w*":[\d.e-]+"#)
        .expect("a pattern")
        .replace_all(&shown.to_string(), "")
        .into_owned();
    assert!(!text.contains(SECRET), "{id} gives it away: {text}");
    shown
}

fn promote(workspace: &Workspace, caller: &Caller) -> Value {
    let mut result = shown(workspace, caller, "runs/start", json!({ "procedure": "promote", "id": 1 }));
    while result["status"] == "suspended" {
        assert_eq!(shown(workspace, caller, "inbox/list", json!({}))["cards"][0]["id"], result["card"]["id"]);
        result = shown(workspace, caller, "inbox/answer", json!({ "card": result["card"]["id"], "answer": "accept" }));
    }
    result
}

#[test]
fn a_run_names_what_it_hides_in_its_result_its_trace_and_its_views() {
    let (workspace, kim) = (payroll(), user("kim"));
    let result = promote(&workspace, &kim);
    assert_eq!(result["changes"], json!({ "name": "Ada (senior)", "$hidden": ["salary", "pin"] }), "{result}");
    assert_eq!(result["cleared"], json!({ "$hidden": ["pin"] }));
    assert_eq!(result["views"][0]["context"]["_bonuses"][0]["$hidden"], json!(["amount"]));
    assert_eq!(result["warnings"].as_array().unwrap().len(), 1);
    let rows = result["trace"]["rows"].as_array().unwrap();
    assert_eq!(rows.iter().find(|row| row["label"] == "raise").unwrap()["$hidden"], json!(["salary", "pin"]));

    assert_eq!(shown(&workspace, &kim, "runs/read", json!({ "run": result["run"] }))["status"], "done");
    assert_eq!(shown(&workspace, &kim, "history/list", json!({}))["steps"].as_array().unwrap().len(), 1);
    assert_eq!(workspace.call("records/read", json!({ "model": "Worker", "id": 1 }))["salary"], 735_100);
}

#[test]
fn a_refused_save_does_not_quote_a_hidden_value() {
    let (workspace, kim) = (payroll(), user("kim"));
    promote(&workspace, &kim);
    let result = promote(&workspace, &kim);
    assert_eq!(result["status"], "error");
    assert!(result["field_errors"]["salary"].as_str().unwrap().contains("hidden"), "{result}");
}

#[test]
fn records_are_read_searched_and_written_without_it() {
    let (workspace, kim) = (payroll(), user("kim"));
    let worker = shown(&workspace, &kim, "records/read", json!({ "model": "Worker", "id": 1 }));
    assert_eq!([&worker["$hidden"], &worker["bonuses"][0]["$hidden"]], [&json!(["salary", "pin"]), &json!(["amount"])]);
    let search = |params: Value| shown(&workspace, &kim, "records/search", params);
    assert_eq!(search(json!({ "model": "Worker" }))["records"][0]["$hidden"], worker["$hidden"]);
    assert_eq!(search(json!({ "model": "Worker", "text": format!("x{SECRET}") }))["total"], 0);
    assert_eq!(search(json!({ "model": "Bonus", "filter": "self.worker.salary > 1" }))["error"]["code"], "denied");
    let update = json!({ "model": "Bonus", "id": 1, "values": { "name": "June" } });
    assert_eq!(shown(&workspace, &kim, "records/update", update)["name"], "June");
}

#[test]
fn what_others_were_shown_is_not_shown_to_them() {
    let workspace = payroll();
    workspace.call("records/update", json!({ "model": "Worker", "id": 1, "values": { "pin": format!("y{SECRET}") } }));
    let run = workspace.call("runs/start", json!({ "procedure": "promote", "id": 1, "approve": true }))["run"].clone();
    let calls = workspace.call("activity/list", json!({}))["calls"].clone();
    assert!(calls.as_array().unwrap().len() >= 2);
    for caller in [user("kim"), user("lee")] {
        assert_eq!(shown(&workspace, &caller, "runs/read", json!({ "run": run }))["error"]["code"], "denied");
        shown(&workspace, &caller, "history/list", json!({}));
        assert_eq!(shown(&workspace, &caller, "activity/list", json!({ "text": SECRET }))["calls"], json!([]));
        for call in calls.as_array().unwrap() {
            shown(&workspace, &caller, "activity/read", json!({ "id": call["id"] }));
        }
    }
}
