use greenroom_workbench::{ActionError, Caller};
use serde_json::{Value, json};

use crate::support::{Workspace, user};

pub const ORDER_XML: &str = "application/trade/src/main/resources/views/Order.xml";

/// A live form, with its last screen.
pub struct Form<'w> {
    pub workspace: &'w Workspace,
    caller: Caller,
    pub screen: Value,
}

impl<'w> Form<'w> {
    pub fn open(workspace: &'w Workspace, login: &str, opening: Value) -> Self {
        let screen = workspace.call_as(&user(login), "form/open", opening).expect("the form opens");
        Self { workspace, caller: user(login), screen }
    }

    pub fn order(workspace: &'w Workspace, login: &str, id: i64) -> Self {
        Self::open(workspace, login, json!({ "action": "trade.orders", "id": id }))
    }

    pub fn call(&self, id: &str, mut params: Value) -> Result<Value, ActionError> {
        params["form"] = self.screen["form"].clone();
        self.workspace.call_as(&self.caller, id, params)
    }

    #[track_caller]
    pub fn act(&mut self, gesture: Value) -> &mut Self {
        self.screen = self.call("form/act", json!({ "gesture": gesture })).expect("the gesture is taken");
        self
    }

    #[track_caller]
    pub fn set(&mut self, node: &str, field: &str, value: Value) -> &mut Self {
        self.act(json!({ "do": "set", "node": node, "field": field, "value": value }))
    }

    #[track_caller]
    pub fn click(&mut self, button: &str) -> &mut Self {
        self.act(json!({ "do": "click", "node": "", "button": button }))
    }

    /// The field, the collection or the button of that name on the sheet in front, or null.
    pub fn part(&self, name: &str) -> Value {
        fn find(parts: &Value, name: &str) -> Option<Value> {
            parts.as_array()?.iter().find_map(|part| {
                let is_named = part["field"]["key"] == name || part["button"]["name"] == name;
                is_named.then(|| part.clone()).or_else(|| find(&part["parts"], name))
            })
        }
        find(&self.screen["sheets"].as_array().expect("a list").last().expect("it is there")["parts"], name)
            .unwrap_or_default()
    }

    pub fn value(&self, name: &str) -> Value {
        self.part(name)["field"]["value"].clone()
    }

    pub fn stop(&self) -> &str {
        self.screen["stop"]["message"].as_str().unwrap_or_default()
    }
}

fn stored(workspace: &Workspace, id: i64) -> Value {
    workspace.call("records/read", json!({ "model": "Order", "id": id }))
}

pub fn with_xml(old: &str, new: &str, actions: &str) -> Workspace {
    let workspace = Workspace::sample();
    workspace.replace(ORDER_XML, old, new);
    workspace.replace(ORDER_XML, "</object-views>", &format!("{actions}</object-views>"));
    workspace
}

#[test]
fn the_screen_follows_the_record_and_the_users_rights() {
    let workspace = Workspace::sample();
    let draft = Form::order(&workspace, "admin", 2);
    assert_eq!((draft.part("shipBtn"), draft.value("customer.city")), (Value::Null, json!("York")));
    assert!(draft.value("customer")["label"].is_string());
    assert_eq!(draft.part("attrs.deliveryWindow")["field"]["label"], "Delivery window");
    assert_eq!(draft.part("lines")["columns"][1]["options"][0]["label"], "Whole bean");

    let mut shipped = Form::order(&workspace, "admin", 4);
    assert!(shipped.part("lines")["field"]["locked"].as_str().unwrap().contains("`status` is SHIPPED"));
    assert!(shipped.set("", "orderDate", json!("2026-01-01")).stop().contains("read-only"));

    assert_eq!(Form::order(&workspace, "tom", 1).part("lines")["columns"][3]["locked"], "Tom Okafor may not write it");
    let customer =
        |login| Form::open(&workspace, login, json!({ "action": "trade.customers", "id": 1 })).part("creditLimit");
    assert_eq!((customer("tom").is_null(), customer("nora").is_null()), (true, false));
    let theirs = workspace.call_as(&user("tom"), "form/screen", json!({ "form": draft.screen["form"] }));
    assert_eq!(theirs.unwrap_err().code, "form_closed");
}

#[test]
fn an_edit_computes_and_nothing_is_stored_until_a_save_which_is_one_undo_step() {
    let workspace = Workspace::sample();
    let (mut form, before) = (Form::order(&workspace, "admin", 1), stored(&workspace, 1));
    form.set("lines[#11]", "quantity", json!(100));
    assert_eq!(form.value("totalAmount"), before["totalAmount"], "the line is still open");
    form.act(json!({ "do": "enter", "node": "" }));
    let total = form.value("totalAmount");
    assert_ne!(total, before["totalAmount"]);
    assert_eq!((&form.screen["dirty"], stored(&workspace, 1)), (&json!(true), before.clone()));

    form.click("confirmBtn");
    assert!(form.screen["question"]["displayed"].as_str().unwrap().contains("credit limit"));
    assert_eq!(form.call("form/act", json!({ "gesture": { "do": "save" } })).unwrap_err().code, "refused");
    form.act(json!({ "do": "answer", "accept": true }));
    let invoice = json!({ "model": "Invoice", "id": stored(&workspace, 1)["invoice"]["id"] });
    assert_eq!(workspace.call("records/read", invoice)["totalAmount"], total);

    workspace.call("history/undo", json!({}));
    assert_eq!(stored(&workspace, 1)["totalAmount"], before["totalAmount"]);
    assert_eq!(form.call("form/screen", json!({})).unwrap()["is_stale"], true);
}

#[test]
fn a_run_starts_from_what_the_form_holds_and_locks_it_while_its_card_waits() {
    let workspace = Workspace::sample();
    // Tom may not write the price that the new line's onChange gives it.
    let mut form = Form::order(&workspace, "tom", 1);
    form.act(json!({ "do": "add", "node": "", "collection": "lines" }));
    form.set("lines[-1]", "product", json!({ "id": 3 })).set("lines[-1]", "quantity", json!(2));
    let run = json!({ "procedure": "schedule_delivery", "id": 1, "inputs": { "date": "2026-03-09" } });
    let started = form.call("form/run", json!({ "run": run })).unwrap();
    let screen = form.call("form/screen", json!({})).unwrap();
    assert_eq!(screen["locked_by"], started["result"]["run"], "{}", started["result"]["message"]);
    assert_eq!(form.call("form/act", json!({ "gesture": { "do": "save" } })).unwrap_err().code, "form_locked");

    form.screen = screen;
    let answer = json!({ "card": started["result"]["card"]["id"], "answer": "accept" });
    assert_eq!(workspace.call_as(&user("tom"), "inbox/answer", answer).unwrap()["status"], "done");
    let order = stored(&workspace, 1);
    assert_eq!((order["lines"].as_array().unwrap().len(), &order["totalAmount"]), (4, &form.value("totalAmount")));

    let forged =
        json!({ "procedure": "confirm_order", "id": 1, "open_form": { "values": {}, "computed": { "notes": "x" } } });
    assert_eq!(workspace.call_as(&user("tom"), "runs/start", forged).unwrap_err().code, "invalid_parameters");
}

#[test]
fn what_is_required_or_not_valid_stops_a_save() {
    let rules = r#"<field name="notes" requiredIf="deliveryDate" validIf="notes != 'bad'""#;
    let workspace = with_xml(r#"<field name="notes""#, rules, "");
    let mut form = Form::order(&workspace, "admin", 1);
    form.set("", "notes", Value::Null).set("", "deliveryDate", json!("2026-04-01")).act(json!({ "do": "save" }));
    assert!(form.part("notes")["field"]["error"].as_str().unwrap().contains("required"));
    assert!(form.set("", "notes", json!("bad")).click("confirmBtn").stop().contains("`notes` is not valid"));
    assert_eq!(stored(&workspace, 1)["version"], 0);
    assert_eq!(form.set("", "notes", json!("good")).act(json!({ "do": "save" })).screen["saved"], true);
}

#[test]
fn bindings_attributes_and_domains_apply() {
    let retitle = r#"<action-attrs name="retitle"><attribute for="notes" name="title" expr="Remarks"/></action-attrs>"#;
    let bound = r#"<field name="notes" x-bind="{{notes|uppercase}}" onChange="retitle""#;
    let workspace = with_xml(r#"<field name="notes""#, bound, retitle);
    let mut form = Form::order(&workspace, "admin", 1);
    form.set("", "notes", json!("rush"));
    assert_eq!((form.value("notes"), &form.part("notes")["field"]["label"]), (json!("RUSH"), &json!("Remarks")));

    let offered = |text: &str| {
        let choices =
            form.call("form/choices", json!({ "node": "lines[#11]", "field": "product", "text": text })).unwrap();
        choices.as_array().unwrap().iter().map(|choice| choice["value"]["id"].clone()).collect::<Vec<_>>()
    };
    assert!(offered("").contains(&json!(3)) && offered("no such product").is_empty());
    workspace.call("records/update", json!({ "model": "Product", "id": 3, "values": { "discontinued": true } }));
    assert!(!offered("").contains(&json!(3)));
}

#[test]
fn discarding_a_line_forgets_it() {
    let workspace = Workspace::sample();
    let mut form = Form::order(&workspace, "admin", 1);
    let rows = form.part("lines")["rows"].clone();
    form.act(json!({ "do": "add", "node": "", "collection": "lines" })).act(json!({ "do": "enter", "node": "" }));
    assert!(form.stop().contains("`product` is empty"), "{}", form.stop());
    form.act(json!({ "do": "discard" })).act(json!({ "do": "enter", "node": "lines[#11]" }));
    form.set("lines[#11]", "quantity", json!(7)).act(json!({ "do": "discard" }));
    assert_eq!((&form.part("lines")["rows"], &form.screen["dirty"]), (&rows, &json!(false)));
}

#[test]
fn rows_are_listed_in_the_views_order_and_stay_there_while_they_are_edited() {
    let workspace =
        with_xml(r#"<panel-related field="lines""#, r#"<panel-related field="lines" orderBy="-unitPrice""#, "");
    let mut form = Form::order(&workspace, "admin", 1);
    form.act(json!({ "do": "add", "node": "", "collection": "lines" })).set("lines[-1]", "product", json!({ "id": 1 }));
    form.set("lines[#13]", "unitPrice", json!("99"));
    let nodes: Vec<_> = form.part("lines")["rows"].as_array().unwrap().iter().map(|row| row["node"].clone()).collect();
    assert_eq!(nodes, ["lines[#12]", "lines[#11]", "lines[#13]", "lines[-1]"]);
}

#[test]
fn a_rows_button_leaves_its_line_again() {
    let free = r#"<action-record name="free" model="example.larkfield.trade.db.OrderLine"><field name="amount" expr="eval: 0"/></action-record>"#;
    let workspace = with_xml("</panel-related>", r#"<button name="freeBtn" onClick="free"/></panel-related>"#, free);
    let mut form = Form::order(&workspace, "admin", 1);
    form.act(json!({ "do": "click", "node": "lines[#11]", "button": "freeBtn" }));
    assert_eq!((&form.part("lines")["rows"][0]["is_open"], form.value("netAmount")), (&json!(false), json!("143.00")));
}

pub const WIZARD: &str = r#"<action-view name="edit-customer" title="Hold" model="example.larkfield.trade.db.Customer">
  <view type="form"/><view-param name="popup" value="true"/><context name="_showRecord" expr="eval: customer.id"/>
</action-view>"#;

#[test]
fn a_wizard_opens_over_the_form_which_then_shows_its_work() {
    let workspace = with_xml("<toolbar>", r#"<toolbar><button name="wizardBtn" onClick="edit-customer"/>"#, WIZARD);
    let mut form = Form::order(&workspace, "admin", 1);
    form.click("wizardBtn");
    assert_eq!(form.screen["sheets"][1]["kind"], "wizard");
    form.set("", "city", json!("Leeds")).act(json!({ "do": "save" })).act(json!({ "do": "close_wizard" }));
    assert_eq!(form.value("customer.city"), "Leeds");
}

#[test]
fn a_trace_gives_the_form_at_any_row() {
    let workspace = Workspace::sample();
    let mut form = Form::order(&workspace, "admin", 1);
    let trace =
        &workspace.call("runs/start", json!({ "procedure": "confirm_order", "id": 1, "approve": true }))["trace"];
    let row =
        trace["rows"].as_array().unwrap().iter().position(|row| row["label"] == "action-order-set-confirmed").unwrap();
    let mut status = |row| {
        form.screen["sheets"] = form.call("form/moment", json!({ "trace": trace, "row": row })).unwrap();
        form.value("status")
    };
    assert_eq!([status(row - 1), status(row)], ["DRAFT", "CONFIRMED"]);
}

#[test]
fn a_gesture_that_needs_a_stand_in_is_done_again_from_its_start() {
    let workspace = with_xml("action-line-take-list-price,", "no.such.Class:method,action-line-take-list-price,", "");
    let mut form = Form::order(&workspace, "admin", 1);
    form.set("lines[#11]", "product", json!({ "id": 3 }));
    let skip = form.screen["stop"]["needs"]["skip"].clone();
    form.act(json!({ "do": "retry", "skips": { "steps": [skip] } }));
    let price = &workspace.call("records/read", json!({ "model": "Product", "id": 3 }))["price"];
    assert_eq!((form.stop(), &form.part("lines")["rows"][0]["values"][3]), ("", price));
    assert_eq!(form.screen["omissions"].as_array().unwrap().len(), 1);
}

#[test]
fn a_kept_form_is_resumed_by_its_user_in_another_process() {
    let workspace = Workspace::sample();
    let mut form = Form::order(&workspace, "nora", 1);
    form.set("", "notes", json!("Not yet")).act(json!({ "do": "add", "node": "", "collection": "lines" }));
    form.call("form/keep", json!({})).unwrap();

    let (later, address) = (workspace.reopened(crate::support::NOW), json!({ "form": form.screen["form"] }));
    assert_eq!(later.execute(&user("tom"), "form/resume", address.clone()).unwrap_err().code, "denied");
    let resumed = later.execute(&user("nora"), "form/resume", address.clone()).unwrap();
    assert_eq!(resumed["sheets"], form.screen["sheets"]);
    for gesture in ["discard", "save"] {
        let act = json!({ "form": resumed["form"], "gesture": { "do": gesture } });
        assert_eq!(later.execute(&user("nora"), "form/act", act).unwrap()["stop"], json!(null));
    }
    assert_eq!(workspace.call("records/read", json!({ "model": "Order", "id": 1 }))["notes"], "Not yet");

    form.call("form/forget", json!({})).unwrap();
    assert!(later.execute(&user("nora"), "form/resume", address).is_err());
}

#[test]
fn only_the_views_that_open_a_form_are_offered() {
    let view = |name, kind| {
        format!(
            r#"<action-view name="{name}" title="T" model="example.larkfield.trade.db.Order"><view type="{kind}"/></action-view>"#
        )
    };
    let views = format!("<object-views>{}{}</object-views>", view("as.form", "form"), view("as.chart", "chart"));
    let workspace = Workspace::sample_with(&[("application/trade/src/main/resources/views/More.xml", &views)]);
    let offered = workspace.call("rehearsal/forms", json!({})).to_string();
    assert!(offered.contains("as.form") && !offered.contains("as.chart"), "{offered}");
}

#[test]
fn a_run_from_a_form_is_logged_with_its_own_status() {
    let workspace = Workspace::sample();
    let run = json!({ "run": { "procedure": "confirm_order", "id": 1 } });
    Form::order(&workspace, "admin", 1).call("form/run", run).unwrap();
    assert_eq!(workspace.call("activity/list", json!({}))["calls"][0]["outcome"], "suspended");
}
