//! An application with every kind of secret: fields, custom fields, passwords, rows, a whole model and a subclass.

use greenroom_workbench::Caller;
use serde_json::{Value, json};

use crate::support::Workspace;

const DOMAINS: &str = r#"<domain-models>
  <module name="pay" package="example.pay.db"/>
  <entity name="Worker">
    <string name="name"/>
    <integer name="salary"/>
    <string name="pin" password="true"/>
    <many-to-one name="bank" ref="Bank"/>
    <many-to-one name="login" ref="com.axelor.auth.db.User"/>
    <many-to-one name="lastBonus" ref="Bonus"/>
    <one-to-many name="bonuses" ref="Bonus" mappedBy="worker"/>
    <many-to-many name="pastBanks" ref="Bank"/>
  </entity>
  <entity name="Manager" extends="Worker"><integer name="shares"/></entity>
  <entity name="Bonus">
    <many-to-one name="worker" ref="Worker"/>
    <string name="name"/>
    <integer name="amount"/>
    <decimal name="rate" precision="6" scale="2"/>
    <boolean name="sealed"/>
  </entity>
  <entity name="Bank"><string name="name"/></entity>
</domain-models>"#;

const VIEWS: &str = r#"<object-views>
  <action-view name="workers" title="Workers" model="example.pay.db.Worker"><view type="form" name="worker-form"/></action-view>
  <form name="worker-form" title="Worker" model="example.pay.db.Worker">
    <panel>
      <field name="name"/><field name="salary"/><field name="pin"/><field name="login"/>
      <field name="bank"/><field name="bank.name"/><field name="lastBonus"/><field name="lastBonus.name"/>
      <panel-related field="bonuses" editable="true">
        <field name="name"/><button name="compare" title="Compare" onClick="compare"/>
      </panel-related>
      <button name="promote" title="Promote" onClick="raise,tell,ask,save,whisper,show-bonuses"/>
      <button name="fail" title="Fail" onClick="stumble"/>
    </panel>
  </form>
  <action-record name="raise" model="example.pay.db.Worker">
    <field name="salary" expr="eval: salary + 1"/>
    <field name="name" expr="eval: name + '!'"/>
  </action-record>
  <action-validate name="tell"><info message="${name} earns ${salary}, or ${salary * 12} in 12 months, at ${bank.name}."/></action-validate>
  <action-validate name="compare"><info message="${name} adds to ${_parent.salary}."/></action-validate>
  <action-validate name="ask"><alert message="Is the pin ${pin.toUpperCase()}?"/></action-validate>
  <action-script name="whisper" model="example.pay.db.Worker">
    <script language="groovy">$response.setNotify("Now " + $request.context.salary)</script>
  </action-script>
  <action-script name="stumble" model="example.pay.db.Worker">
    <script language="groovy">throw new IllegalStateException("Too much: " + $request.context.salary)</script>
  </action-script>
  <action-view name="show-bonuses" title="Above ${salary}" model="example.pay.db.Bonus">
    <view type="grid"/>
    <context name="_floor" expr="eval: salary"/>
    <context name="_bonuses" expr="eval: bonuses"/>
    <context name="_bank" expr="eval: bank"/>
  </action-view>
</object-views>"#;

const USERS: &str = "
users:
  admin: { admin: true }
  kim: { roles: [clerk] }
  lee: { admin: true, roles: [clerk] }
roles:
  clerk:
    permissions: [Worker, Manager, Bonus, User, Group]
    rows: { Bonus: '!sealed' }
    fields:
      Worker.salary: none
      Manager.shares: none
      Worker.attrs.grade: none
      Worker.attrs.desk: read
      Bonus.amount: none
      Bonus.rate: read";

const DATA: &str = "
MetaJsonField:
  - { id: 1, model: example.pay.db.Worker, modelField: attrs, name: grade, type: string }
  - { id: 2, model: example.pay.db.Worker, modelField: attrs, name: desk, type: string }
  - { id: 3, model: example.pay.db.Worker, modelField: attrs, name: motto, type: string }
Group: [{ id: 1, code: clerks, name: Clerks }, { id: 2, code: board, name: Board }]
User: [{ id: 1, code: kim, name: Kim, group: 1 }]
Bank: [{ id: 1, name: Quayside }]
Worker:
  - id: 1
    name: Ada
    salary: 900
    pin: sesame
    bank: 1
    pastBanks: [1]
    lastBonus: 2
    attrs: '{\"grade\":\"B\",\"desk\":\"4\",\"motto\":\"Onward\"}'
    bonuses: [{ id: 1, name: May, amount: 50, rate: 1.5 }, { id: 2, name: Hush, amount: 70, sealed: true }]
Manager: [{ id: 2, name: Bea, salary: 2000, shares: 30 }]
Bonus: [{ id: 3, name: Stray, amount: 5, sealed: true }]";

const PROCEDURES: &str = r#"
promote: { title: Promote, action: workers, when: name, steps: [click: promote] }
fail: { title: Fail, action: workers, when: name, steps: [click: fail] }
compare: { title: Compare, action: workers, steps: [click: { at: "bonuses[#1]", button: compare }] }
clear: { title: Clear, action: workers, steps: [set: { bonuses: [] }, save: true] }
add: { title: Add, action: workers, steps: [set: { bonuses: "eval: bonuses + [[name: 'June']]" }, save: true] }
rate: { title: Rate, action: workers, steps: [set: { bonuses: "eval: [[id: 1, rate: 9]]" }, save: true] }
repin: { title: Repin, action: workers, steps: [set: { pin: swordfish }, save: true] }
hire: { title: Hire, action: workers, steps: [set: { login: { code: stranger, name: Stranger } }, save: true] }
"#;

const AGENT: &str = "---\ntools: '*'\nskills: '*'\nuseActions: true\nroles: [clerk]\npermissions: ['*']\n---\n";

pub const POLICY_FILE: &str = "governance/policies/pay.yaml";

const POLICY: &str = "
name: Pay
agents: [guarded]
restrictions:
  - { object: Worker, fields: [salary, attrs.grade] }
  - { object: Manager, fields: [shares] }
  - { object: example.pay.db.Bonus, fields: [amount] }
  - { object: Bank }";

pub fn payroll() -> Workspace {
    Workspace::new(&[
        ("pay/domains/Pay.xml", DOMAINS),
        ("pay/views/Pay.xml", VIEWS),
        ("users.yaml", USERS),
        ("data/pay.yaml", DATA),
        ("agents/desk.md", AGENT),
        ("agents/guarded.md", AGENT),
        ("agents/narrow.md", "---\ntools: '*'\nskills: '*'\npermissions: [Worker]\n---\n"),
        (POLICY_FILE, POLICY),
        ("skills/pay/SKILL.md", "---\nname: pay\ndescription: Pay.\n---\n"),
        ("skills/pay/procedures.yaml", PROCEDURES),
    ])
}

/// The result, or the refusal under `error`.
pub fn answer(workspace: &Workspace, caller: &Caller, id: &str, params: Value) -> Value {
    workspace.call_as(caller, id, params).unwrap_or_else(|error| json!({ "error": error }))
}

/// Runs a procedure on Ada, and accepts each of its cards.
pub fn run(workspace: &Workspace, caller: &Caller, procedure: &str) -> Value {
    let mut result = answer(workspace, caller, "runs/start", json!({ "procedure": procedure, "id": 1 }));
    while result["status"] == "suspended" {
        result = answer(workspace, caller, "inbox/answer", json!({ "card": result["card"]["id"], "answer": "accept" }));
    }
    result
}

pub fn update(model: &str, id: i64, values: Value) -> Value {
    json!({ "model": model, "id": id, "values": values })
}
