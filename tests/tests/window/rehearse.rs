//! The Rehearse screen.

use crate::harness::Window;

pub fn pick(window: &Window, procedure: &str, record: &str) {
    window.go("Rehearse");
    window.click(procedure);
    window.click(record);
    window.see(&format!("Order {record}"));
}

pub fn run_and_approve(window: &Window) {
    window.click("Run");
    window.click("Approve");
}

pub fn order(window: &Window, id: &str) -> serde_json::Value {
    window.command(&["record", "Order", id])
}

fn status_in_sqlite(window: &Window, order: i64) -> String {
    let store =
        rusqlite::Connection::open(window.workspace().join(".greenroom/store.sqlite")).expect("the store opens");
    let sql = "SELECT fields ->> 'status' FROM records WHERE model LIKE '%.Order' AND id = ?";
    store.query_row(sql, [order], |row| row.get(0)).expect("the order is stored")
}

#[test]
fn the_main_job_from_inspecting_a_form_to_a_confirmed_order() {
    const PROCEDURES: &str = "skills/orders/procedures.yaml";
    let window = Window::on_sample();
    let saved = window.read(PROCEDURES);
    window.go("Inspect");
    window.click("Order");
    window.click("Limits");
    window.see("confirmBtn showIf status == 'DRAFT'");

    window.go("Skills");
    window.edit("confirmBtn", "confrimBtn");
    window.see("has no button confrimBtn");
    window.see_in(".cm-lintRange-error", &["confrimBtn"]);
    assert_eq!(window.read(PROCEDURES), saved);
    window.click("Change to confirmBtn");
    window.see_no("has no button");

    pick(&window, "Confirm the order", "LR-0001");
    window.click("Run");
    window.see("Confirm the order?");
    assert_eq!(status_in_sqlite(&window, 1), "DRAFT");
    window.click("Approve");
    window.see("Record saved");
    window.see_in("[data-change=status] dd", &["Draft Confirmed"]);
    window.see_in("[data-field=status] > :last-child", &["Confirmed"]);
    assert_eq!(status_in_sqlite(&window, 1), "CONFIRMED");
    assert_eq!(window.accessibility_faults(), Vec::<String>::new());

    const VIEW: &str = "application/trade/src/main/resources/views/Order.xml";
    window.write(VIEW, &window.read(VIEW).replace(r#"title="City""#, r#"title="Town""#));
    window.see("Town");
    window.write(PROCEDURES, &saved.replace("title: Confirm the order", "title: Seal the deal"));
    window.see("Seal the deal");
}

#[test]
fn a_run_saves_the_open_forms_edits_and_its_trace_explains_a_change() {
    let window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0001");
    window.fill("Notes", "Ring the bell twice");
    window.click("Edit line 3");
    window.fill("Quantity", "3");
    window.see("Unsaved edits");
    run_and_approve(&window);

    window.see("Record saved");
    window.see("Simulated by a stand-in");
    window.see_no("Unsaved edits");
    let stored = order(&window, "1");
    assert_eq!((&stored["status"], &stored["notes"]), (&"CONFIRMED".into(), &"Ring the bell twice".into()));
    assert_eq!(stored["lines"][2]["quantity"], 3);

    window.click("Why did Status change?");
    window.see("after action-order-set-confirmed");
    window.see(r#"<field name="status" expr="CONFIRMED"/>"#);
    window.see_in("[data-field=invoice] > :last-child", &["—"]);
}

#[test]
fn a_question_is_answered_after_a_restart() {
    let mut window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0002");
    run_and_approve(&window);
    window.see("above the credit limit");

    window.restart();
    window.go("Rehearse");
    window.see("Order LR-0002");
    window.click("Confirm");
    window.see("Record saved");
    assert_eq!(order(&window, "2")["status"], "CONFIRMED");
}

#[test]
fn a_change_by_someone_else_fails_a_waiting_run_and_sets_the_form_aside() {
    let window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0002");
    window.fill("Notes", "Typed too early");
    run_and_approve(&window);
    window.see("above the credit limit");
    window.see("Locked while the card waits");
    window.see_in("[data-field=notes] > span:last-child", &["Typed too early"]);
    window.click("Someone else changes this record");
    window.see("This form is older than the stored record");
    window.click("Confirm");
    window.see("The save failed");
    assert_eq!(order(&window, "2")["status"], "DRAFT");

    run_and_approve(&window);
    window.see("Keep as a draft");
    window.click("Confirm");
    window.see("so the run started from the stored one");
    assert_eq!(order(&window, "2")["notes"], "First order for the second counter.");
    window.click("Reload the form");
    window.click("Reload");
    window.see_in("[data-field=status] > :last-child", &["Confirmed"]);
}

#[test]
fn a_trial_takes_typed_inputs_and_keeps_nothing() {
    let window = Window::on_sample();
    pick(&window, "Add a product to the order", "LR-0002");
    window.choose("product", "House espresso, 1 kg");
    window.fill("quantity", "2");
    window.click("Trial");
    window.see("Added House espresso");
    assert_eq!(order(&window, "2")["lines"].as_array().map(Vec::len), Some(1));
}

#[test]
fn a_missing_stand_in_is_skipped_or_written() {
    let window = Window::on_sample();
    window.write("skills/mail/SKILL.md", "---\nname: mail\ndescription: Emails orders.\n---\n");
    let procedure = "email: { title: Email the order, action: trade.orders, when: id, steps: [{ click: emailBtn }] }";
    window.write("skills/mail/procedures.yaml", procedure);
    pick(&window, "Email the order", "LR-0001");
    run_and_approve(&window);
    window.click("Skip this step");
    window.see("Incomplete");

    run_and_approve(&window);
    window.click("Write it and retry");
    window.see("Groovy");
    window.type_text("__outside__('Would email ' + args[1])");
    window.click("Save and retry");
    window.see("The order was sent to orders@copperkettle.example");
    window.see("Would email orders@copperkettle.example");
}
