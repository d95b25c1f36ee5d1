//! What is typed outlasts a cancelled dialog and the window itself.

use crate::harness::Window;
use crate::live_form::{add_wizard, open_order};
use crate::rehearse::{order, pick, run_and_approve};

#[test]
fn closing_the_window_just_after_typing_loses_nothing() {
    let mut window = Window::on_sample();
    window.go("Data");
    window.click("Harbour Books");
    window.fill("City", "Filey");
    window.go("Skills");
    window.edit("Confirm the order", "Typed last");
    window.close_and_reopen();

    window.see("title: Typed last");
    window.go("Data");
    window.click("Harbour Books");
    window.click("Save");
    window.see("Customer 3 was saved");
    assert_eq!(window.command(&["record", "Customer", "3"])["city"], "Filey");
}

#[test]
fn a_forms_edits_come_back_with_the_field_that_was_not_left() {
    let mut window = Window::on_sample();
    open_order(&window, "LR-0001");
    window.click("Edit line 1");
    window.fill("Quantity", "7");
    window.click("Keep the line");
    window.see_no("Keep the line");
    window.fill("Notes", "Typed last");
    window.close_and_reopen();

    window.go("Rehearse");
    window.click("Go back to it");
    window.click("Save");
    window.see_no("Unsaved edits");
    let stored = order(&window, "1");
    assert_eq!((&stored["notes"], &stored["lines"][0]["quantity"]), (&"Typed last".into(), &7.into()));

    window.close_and_reopen();
    window.go("Rehearse");
    window.see("Open a form");
    window.see_no("has unsaved edits");
}

#[test]
fn a_wizard_comes_back_with_what_was_typed_in_it() {
    let mut window = Window::on_sample();
    add_wizard(&window);
    open_order(&window, "LR-0001");
    window.click("Relocate");
    window.fill("City", "Whitby");
    window.close_and_reopen();

    window.go("Rehearse");
    window.click("Go back to it");
    window.see("Move the customer");
    window.click("Save");
    window.click("Close");
    window.see_in("[data-field='customer.city'] > :last-child", &["Whitby"]);
}

#[test]
fn a_recording_goes_on_after_a_restart_and_so_does_its_dialog() {
    let mut window = Window::on_sample();
    open_order(&window, "LR-0001");
    window.click("Record");
    window.see("Use the form Each field");
    window.fill("Notes", "Recorded");
    window.click("Save");
    window.see("2 steps");
    window.close_and_reopen();

    window.go("Rehearse");
    window.see("has an unsaved recording");
    window.click("Go back to it");
    window.click("Stop");
    window.fill("Title", "Add a note");
    window.close_and_reopen();

    window.go("Rehearse");
    window.click("Go back to it");
    window.see("title: Add a note");
    window.see("The replay gives the same result");
    window.click("Save the procedure");
    window.see("Rehearse it");
}

#[test]
fn a_procedures_inputs_and_a_dialogs_fields_come_back_until_cancelled() {
    let mut window = Window::on_sample();
    pick(&window, "Schedule the delivery", "LR-0001");
    window.fill("date", "2099-05-06");
    window.go("Skills");
    window.click("New skill");
    window.fill("Name", "returns");
    window.fill("Description", "Typed last");
    window.close_and_reopen();

    window.click("New skill");
    window.click("Create");
    window.see("description: Typed last");
    window.click("New skill");
    window.fill("Description", "Given up");
    window.click("Cancel");
    window.click("New skill");
    window.see_in("[role=dialog] textarea", &[""]);
    window.click("Cancel");

    pick(&window, "Schedule the delivery", "LR-0001");
    run_and_approve(&window);
    window.see("Record saved");
    assert_eq!(order(&window, "1")["deliveryDate"], "2099-05-06");
}

#[test]
fn a_panels_row_outlasts_its_cancelled_dialog_and_a_decimal_comma_is_refused() {
    let window = Window::on_sample();
    window.run_command("skills/products/ui.json");
    window.fill("New code", "SPRING");
    window.press("Enter");
    window.fill("Name", "Spring blend");
    window.fill("Price", "3,50");
    window.click("Run");
    window.see("Type a number with a point");
    window.click("Cancel");

    window.fill("New name", "Spring blend");
    window.fill("New price", "3.50");
    window.press("Enter");
    window.see("SPRING Spring blend 3.50");
}

#[test]
fn reset_says_what_else_goes() {
    let window = Window::on_sample();
    window.command(&["run", "cancel_order", "--id", "1"]);
    window.go("Data");
    window.click("Harbour Books");
    window.fill("City", "Filey");
    window.click("Reset");
    window.see("1 card waiting in the Inbox The unsaved edits of 1 record in Data The playbooks’ rooms");
}
