//! Working in a form on the Rehearse screen.

use crate::harness::Window;
use crate::rehearse::{order, pick, run_and_approve};

const VIEW: &str = "application/trade/src/main/resources/views/Order.xml";

pub fn open_order(window: &Window, record: &str) {
    window.go("Rehearse");
    window.click("trade.orders");
    window.click(record);
    window.see(&format!("Order {record}"));
}

pub fn add_wizard(window: &Window) {
    const WIZARD: &str = r#"<action-view name="edit-customer" title="Move the customer" model="example.larkfield.trade.db.Customer">
      <view type="form"/><view-param name="popup" value="true"/><context name="_showRecord" expr="eval: customer.id"/>
    </action-view></object-views>"#;
    let button = r#"<toolbar><button name="moveBtn" title="Relocate" onClick="edit-customer"/>"#;
    window.write(VIEW, &window.read(VIEW).replace("<toolbar>", button).replace("</object-views>", WIZARD));
}

fn assert_invoiced_for_a_hundred(window: &Window) {
    let stored = order(window, "1");
    let line = &stored["lines"][0];
    let number = |value: &serde_json::Value| value.as_str().expect("a decimal").parse::<f64>().expect("a number");
    assert_eq!(line["quantity"], 100);
    assert!((number(&line["amount"]) - 100.0 * number(&line["unitPrice"])).abs() < 0.001);
    assert!(number(&stored["totalAmount"]) > number(&line["amount"]));
    let invoice = window.command(&["record", "Invoice", &stored["invoice"]["id"].to_string()]);
    assert_eq!(invoice["totalAmount"], stored["totalAmount"]);
}

#[test]
fn an_edited_line_is_confirmed_with_the_right_invoice() {
    let window = Window::on_sample();
    open_order(&window, "LR-0001");
    window.click("Edit line 1");
    window.fill("Quantity", "100");
    assert_eq!(window.accessibility_faults(), Vec::<String>::new());
    window.click("Confirm");
    window.see("above the credit limit");
    assert_eq!(order(&window, "1")["status"], "DRAFT");
    window.click("Confirm");
    window.see_in("[data-field=status] > :last-child", &["Confirmed"]);
    assert_invoiced_for_a_hundred(&window);
}

#[test]
fn a_run_straight_after_typing_starts_from_what_the_form_computed() {
    let window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0001");
    window.click("Edit line 1");
    window.fill("Quantity", "100");
    run_and_approve(&window);
    window.see("above the credit limit");
    window.click("Confirm");
    window.see("Record saved");
    assert_invoiced_for_a_hundred(&window);
}

#[test]
fn a_number_with_a_comma_stays_in_its_field_and_holds_back_the_save() {
    let window = Window::on_sample();
    open_order(&window, "LR-0001");
    window.click("Edit line 1");
    window.fill("Unit price", "3,50");
    window.click("Save");
    window.see("Correct “Unit price” first");
    assert_eq!(order(&window, "1")["version"], 0);
    window.fill("Unit price", "3.50");
    window.click("Save");
    window.see_no("Unsaved edits");
    assert_eq!(order(&window, "1")["lines"][0]["unitPrice"], "3.50");
}

#[test]
fn edits_wait_on_their_form_while_another_record_or_user_is_shown() {
    let window = Window::on_sample();
    open_order(&window, "LR-0001");
    window.fill("Notes", "Not yet");
    window.choose("Record to open", "LR-0002");
    window.see("Order LR-0001 has unsaved edits");
    window.choose("Acting as", "tom");
    window.see("Order LR-0001, as admin, has unsaved edits");
    window.click("Go back to it");
    window.click("Save");
    window.see_no("Unsaved edits");
    assert_eq!(order(&window, "1")["notes"], "Not yet");
}

#[test]
fn a_button_that_needs_a_stand_in_goes_on_once_it_is_written() {
    let window = Window::on_sample();
    let button = r#"<toolbar><button name="faxBtn" title="Fax the customer" onClick="example.fax.Machine:send"/>"#;
    window.write(VIEW, &window.read(VIEW).replace("<toolbar>", button));
    open_order(&window, "LR-0001");
    window.click("Fax the customer");
    window.click("Write it and retry");
    window.see("Groovy");
    window.type_text("$response.notify = 'Sent to ' + customer.email");
    window.click("Save and retry");
    window.see("Sent to orders@copperkettle.example");
}

#[test]
fn inspect_warns_of_a_wizard_and_the_form_opens_it() {
    let window = Window::on_sample();
    add_wizard(&window);
    window.go("Inspect");
    window.click("Order");
    window.click("Buttons");
    window.see("Relocate opens a wizard");
    window.click("Open the form");
    window.click("LR-0001");
    window.click("Relocate");
    window.fill("City", "Whitby");
    window.click("Save");
    window.click("Close");
    window.see_in("[data-field='customer.city'] > :last-child", &["Whitby"]);
}

#[test]
fn a_reference_is_picked_inside_a_wizard() {
    let window = Window::on_sample();
    add_wizard(&window);
    let on_the_order = window.read(VIEW).replace("eval: customer.id", "eval: id");
    window.write(
        VIEW,
        &on_the_order.replace(
            r#"customer" model="example.larkfield.trade.db.Customer""#,
            r#"customer" model="example.larkfield.trade.db.Order""#,
        ),
    );
    open_order(&window, "LR-0001");
    window.click("Relocate");
    window.see("Move the customer");
    window.choose("Customer", "Harbour Books");
    window.click("Save");
    window.until("the order to be saved", || (order(&window, "1")["customer"]["id"] == 3).then_some(()));
}

#[test]
fn the_records_offered_are_those_that_the_view_lists() {
    const MENU: &str = "application/trade/src/main/resources/views/Menu.xml";
    const FORM: &str = r#"<view type="form" name="order-form"/>"#;
    let window = Window::on_sample();
    window.write(MENU, &window.read(MENU).replace(FORM, &format!("{FORM}<domain>self.status = 'SHIPPED'</domain>")));
    window.go("Rehearse");
    window.click("trade.orders");
    window.see("LR-0004");
    window.see_no("LR-0001");
    window.click("Also list the records outside this view’s domain");
    window.see("LR-0001");
}
