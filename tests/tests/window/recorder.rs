//! Recording a procedure by using its form.

use crate::harness::Window;
use crate::live_form::{add_wizard, open_order};
use crate::rehearse::{order, run_and_approve};

#[test]
fn a_recorded_procedure_is_kept_as_a_test_and_runs_on_another_record() {
    let window = Window::on_sample();
    open_order(&window, "LR-0001");
    window.click("Record");
    window.see("Use the form Each field");
    window.click("Edit line 1");
    window.fill("Quantity", "100");
    window.click("Confirm");
    window.see("above the credit limit");
    window.click("Confirm");
    window.see("2 steps");
    window.click("Stop");

    window.fill("Title", "Resize and confirm");
    window.choose("Skill", "A new skill…");
    window.click("Make line an input");
    window.click("Make quantity an input");
    window.click("Always answer Yes");
    window.see("lines[@line].quantity");
    window.see("interactions:");
    window.see("The replay gives the same result");
    assert_eq!(window.accessibility_faults(), Vec::<String>::new());
    window.click("Save the procedure");
    window.click("Save as test");
    window.see("It passes on a fresh store");
    window.click("Save the test");
    window.see("Saved in skills/resize-and-confirm/tests.yaml");
    assert_eq!(window.command(&["test", "resize-and-confirm"])["tests"][0]["passed"], true);

    window.click("Rehearse it");
    window.click("LR-0002");
    window.choose("line", &order(&window, "2")["lines"][0]["id"].to_string());
    window.fill("quantity", "77");
    run_and_approve(&window);
    window.see("The procedure answers Yes");
    window.see("Record saved");
    let stored = order(&window, "2");
    assert_eq!((&stored["status"], &stored["lines"][0]["quantity"]), (&"CONFIRMED".into(), &77.into()));
}

#[test]
fn a_wizard_is_flagged_when_it_opens() {
    let window = Window::on_sample();
    add_wizard(&window);
    open_order(&window, "LR-0001");
    window.see("Relocate");
    window.click("Record");
    window.see("Use the form Each field");
    window.click("Relocate");
    window.see("What you do here is not recorded");
    window.click("Close");
    window.see("No step can work inside the wizard “Move the customer”");
}
