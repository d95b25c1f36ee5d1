//! What the result, the cards, the log and a saved test reveal about a run to a reader who may not read everything.

use serde_json::{Value, json};

use crate::support::{Workspace, agent, user};

const DOMAIN: &str = r#"<domain-models>
  <module name="hire" package="hire.db"/>
  <entity name="Client"><string name="name"/><integer name="visits"/></entity>
  <entity name="Bill"><string name="name"/></entity>
  <entity name="Bike"><many-to-one name="hire" ref="Hire"/><string name="name"/></entity>
  <entity name="Hire">
    <string name="name"/>
    <string name="lockCode" password="true"/>
    <many-to-one name="client" ref="Client"/>
    <many-to-one name="bill" ref="Bill"/>
    <one-to-many name="bikes" ref="Bike" mappedBy="hire"/>
  </entity>
</domain-models>"#;

const VIEWS: &str = r#"<object-views>
  <action-view name="hires" title="Hires" model="hire.db.Hire"><view type="form" name="hire-form"/></action-view>
  <action-view name="wizard" title="Extend" model="hire.db.Hire">
    <view type="form" name="hire-form"/><view-param name="popup" value="true"/>
  </action-view>
  <form name="bike-form" title="Bike" model="hire.db.Bike"><panel><field name="name"/></panel></form>
  <form name="hire-form" title="Hire" model="hire.db.Hire">
    <panel>
      <field name="name"/><field name="lockCode"/><field name="client"/><field name="bill"/>
      <panel-related field="bikes" form-view="bike-form"/>
      <button name="greet" onClick="greet"/>
      <button name="bill" onClick="hire.Till:bill"/>
      <button name="note" onClick="note"/>
    </panel>
  </form>
  <action-validate name="greet"><info message="Give ${bikes[0].name} to ${client.name}"/></action-validate>
  <action-record name="note" model="hire.db.Hire"><field name="bill" expr="action:new-bill"/></action-record>
  <action-record name="new-bill" model="hire.db.Bill" saveIf="true"><field name="name" expr="Noted"/></action-record>
</object-views>"#;

const STAND_INS: &str = "java:
  hire.Till:bill: |
    def hire = __repo__(Hire).find(id)
    hire.client.visits += 1
    def made = __repo__(Bill).save(new Bill(name: 'Due'))
    hire.bill = made
    __repo__(Hire).save(hire)
    $response.setReload(true)
";

const PROCEDURES: &str = "
greet: { title: Greet, action: hires, steps: [click: greet] }
bill: { title: Bill, action: hires, steps: [click: bill] }
note: { title: Note, action: hires, steps: [click: note] }
bike: { title: Bike, action: hires, steps: [add: { bikes: { name: Tandem } }, save: true] }
lock:
  title: Lock
  action: hires
  inputs: { digits: { type: string } }
  steps: [set: { lockCode: 'eval: inputs.digits' }, save: true]
";

const USERS: &str = "
users: { admin: { admin: true }, kim: { roles: [desk] }, max: { roles: [desk, manager] } }
roles: { desk: { permissions: { Hire: [read, update], Bike: [read], Bill: [read] } }, manager: {} }";

const DATA: &str = "
Client: [{ id: 7351, name: Okonkwo }]
Bill: [{ id: 1, name: Old }]
Role: [{ id: 4, name: manager }]
MetaJsonField:
  - { id: 1, model: hire.db.Hire, modelField: attrs, name: margin, type: string, roles: [4] }
  - { id: 2, model: hire.db.Bike, modelField: attrs, name: frame, type: string, required: true }
Hire: [{ id: 1, name: June, client: 7351, margin: slim, bikes: [{ id: 1, name: Roadster }] }]";

const ACTIONS: &str = r#"{ "actions": [
  { "id": "hire/extend", "title": "Extend", "description": "Extends.",
    "parameters": { "type": "object", "properties": { "id": { "type": "integer" } } },
    "run": { "action": "wizard", "model": "Hire" } },
  { "id": "hire/renew", "title": "Renew", "description": "Renews.", "run": [
    { "action": "hire/extend", "params": { "id": 1 } }, { "action": "records/read", "params": { "model": "Hire", "id": 1 } }] }
] }"#;

const AGENT: &str = "---
name: Desk
tools: [use_skill, run_procedure]
skills: [hire]
useActions: true
permissions: { Hire: [read, write] }
---
Hire bikes out.";

fn shop() -> Workspace {
    Workspace::new(&[
        ("domains/Hire.xml", DOMAIN),
        ("views/Hire.xml", VIEWS),
        ("stand-ins.yaml", STAND_INS),
        ("users.yaml", USERS),
        ("data/records.yaml", DATA),
        ("agents/desk.md", AGENT),
        ("skills/hire/SKILL.md", "---\nname: hire\ndescription: Hires bikes out.\n---\nGo."),
        ("skills/hire/procedures.yaml", PROCEDURES),
        ("skills/hire/ui.json", ACTIONS),
    ])
}

fn approved(procedure: &str) -> Value {
    json!({ "procedure": procedure, "id": 1, "approve": true })
}

fn latest_outcome(shop: &Workspace) -> Value {
    shop.call("activity/list", json!({}))["calls"][0]["outcome"].clone()
}

#[test]
fn a_message_quotes_no_model_that_the_agent_may_not_read() {
    let shop = shop();
    assert_eq!(shop.call("runs/start", approved("greet"))["messages"][0]["text"], "Give Roadster to Okonkwo");
    let result = shop.call_as(&agent("desk", "admin"), "runs/start", approved("greet")).unwrap();
    assert_eq!(result["messages"][0]["text"], "Give Roadster to [hidden]");
    assert!(!result.to_string().contains("Okonkwo"), "{result}");
}

#[test]
fn a_write_to_a_hidden_record_is_not_named_and_a_saved_test_still_notices_another() {
    let (shop, kim) = (shop(), user("kim"));
    let result = shop.call_as(&kim, "runs/start", approved("bill")).unwrap();
    let rows = result["trace"]["rows"].as_array().unwrap().iter().map(|row| &row["writes"]);
    let writes: String = rows.chain([&result["writes"]]).map(Value::to_string).collect();
    assert!(writes.contains("hire.db.Bill") && !writes.contains("Client"), "{result}");

    shop.call_as(&kim, "tests/save", json!({ "from": { "run": result["run"] } })).unwrap();
    assert!(!shop.read("skills/hire/tests.yaml").contains("7351"));
    let differences = || shop.call("tests/run", json!({}))["tests"][0]["differences"].to_string();
    assert_eq!(differences(), "[]");
    shop.replace("stand-ins.yaml", "visits += 1", "visits += 1; hire.client.name = 'Other'");
    assert!(differences().contains("touched.Client.updated"), "{}", differences());
}

#[test]
fn a_saved_test_fails_when_an_old_record_is_linked_in_place_of_the_new_one() {
    let shop = shop();
    let run = shop.call_as(&user("kim"), "runs/start", approved("bill")).unwrap()["run"].clone();
    shop.call("tests/save", json!({ "from": { "run": run } }));
    let differences = || shop.call("tests/run", json!({}))["tests"][0]["differences"].to_string();
    assert_eq!(differences(), "[]");
    shop.replace("stand-ins.yaml", "hire.bill = made", "hire.bill = __repo__(Bill).find(1)");
    assert!(differences().contains("did not create this Bill"), "{}", differences());
    shop.write("stand-ins.yaml", &STAND_INS.replace("+= 1", "+= 2"));
    assert!(differences().contains("visits"), "{}", differences());
}

#[test]
fn an_input_that_fills_a_password_is_masked_and_a_retry_still_has_it() {
    let shop = shop();
    let waiting = shop.call("runs/start", json!({ "procedure": "lock", "id": 1, "inputs": { "digits": "sesame" } }));
    let logged = shop.call("activity/list", json!({}))["calls"][0]["id"].clone();
    let done = shop.call("inbox/answer", json!({ "card": waiting["card"]["id"], "answer": "accept" }));
    let past = shop.call("runs/read", json!({ "run": done["run"] }));
    let draft = shop.call("tests/draft", json!({ "from": { "run": done["run"] } }));
    for shown in [&waiting, &done, &past, &draft, &shop.call("activity/read", json!({ "id": logged }))] {
        assert!(shown.to_string().contains("[hidden]") && !shown.to_string().contains("sesame"), "{shown}");
    }

    let mut again = past["invocation"].clone();
    (again["retry"], again["approve"]) = (done["run"].clone(), true.into());
    assert_eq!(shop.call("runs/start", again)["effect"], "changed");
    let same = json!({ "procedure": "lock", "id": 1, "approve": true, "inputs": { "digits": "sesame" } });
    assert_eq!(shop.call("runs/start", same)["effect"], "nothing_changed");
}

#[test]
fn a_custom_field_with_roles_is_for_those_who_have_one() {
    let shop = shop();
    let read = |login| shop.call_as(&user(login), "records/read", json!({ "model": "Hire", "id": 1 })).unwrap();
    let sees = |login| read(login).to_string().contains("slim");
    assert_eq!([sees("admin"), sees("max"), sees("kim")], [true, true, false]);

    let as_kim = |id, params| shop.call_as(&user("kim"), id, params);
    for filter in ["self.attrs.margin = 'slim'", "self.attrs LIKE '%slim%'"] {
        assert_eq!(as_kim("records/search", json!({ "model": "Hire", "filter": filter })).unwrap_err().code, "denied");
    }
    let update = |attrs: &str| json!({ "model": "Hire", "id": 1, "values": { "attrs": attrs } });
    assert_eq!(as_kim("records/update", update(r#"{"margin": "wide"}"#)).unwrap_err().code, "denied");
    as_kim("records/update", update("{}")).unwrap();
    assert!(sees("max"));

    let field = json!({ "model": "hire.db.Hire", "modelField": "attrs", "name": "grade", "roles": [4] });
    shop.call("records/create", json!({ "model": "MetaJsonField", "values": field }));
    shop.call("records/update", update(r#"{"grade": "gold"}"#));
    assert_eq!(["max", "kim"].map(|login| read(login).to_string().contains("gold")), [true, false]);
}

#[test]
fn a_line_is_warned_of_its_custom_fields() {
    let warnings = shop().call("runs/start", approved("bike"))["warnings"].to_string();
    assert!(warnings.contains("attrs.frame` is empty, and required"), "{warnings}");
}

#[test]
fn save_if_needs_no_right_of_the_user() {
    let shop = shop();
    let result = shop.call_as(&user("kim"), "runs/start", approved("note")).unwrap();
    assert_eq!(result["status"], "done", "{}", result["message"]);
    assert_eq!(shop.call("records/search", json!({ "model": "Bill", "filter": "self.name = 'Noted'" }))["total"], 1);
}

#[test]
fn a_proposal_and_a_skills_action_say_what_they_amount_to() {
    let shop = shop();
    let approve = |tool: &str, arguments: Value| {
        let call = json!({ "tool": tool, "arguments": arguments });
        let card = shop.call_as(&agent("desk", "admin"), "assistant/call", call).unwrap()["card"]["id"].clone();
        let outcome = shop.call("inbox/answer", json!({ "card": card, "answer": "accept" }));
        (format!("{} {}", outcome["effect"], outcome["message"]).replace('"', ""), latest_outcome(&shop))
    };
    let rename =
        |name: &str| approve("records/update", json!({ "model": "Hire", "id": 1, "values": { "name": name } }));
    assert_eq!(rename("June"), ("nothing_changed Nothing changed: Update a record".into(), json!("nothing_changed")));
    assert_eq!(rename("July"), ("changed Done: Update a record".into(), json!("done")));
    let (told, logged) = approve("hire/renew", json!({}));
    assert!(told.starts_with("incomplete Incomplete: Renew. The wizard “Extend”") && logged == "incomplete", "{told}");

    shop.call("hire/renew", json!({}));
    assert_eq!(latest_outcome(&shop), "incomplete");
    let listened = r#"<entity-listener class="hire.Alarm"/><string name="lockCode""#;
    shop.replace("domains/Hire.xml", r#"<string name="lockCode""#, listened);
    assert!(rename("August").0.contains("`hire.Alarm` of Hire did not run"));
}
