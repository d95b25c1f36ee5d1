//! The Activity screen.

use crate::harness::Window;

#[test]
fn calls_from_another_process_appear_and_a_run_reopens() {
    let window = Window::on_sample();
    window.go("Activity");
    window.see("No procedure has run yet");

    window.command(&["run", "confirm_order", "--id", "1", "--as", "nora", "--yes"]);
    window.see("Confirm the order Order 1 nora Done");

    window.click("Event inspector");
    window.command(&["do", "products/raise_prices", r#"{"percent": 99}"#]);
    window.command(&["do", "products/raise_prices", r#"{"percent": 1}"#]);
    window.see("values.price 24.24");
    window.choose("Kind", "Refused or failed");
    window.see("99 is greater than the maximum of 50");
    window.see_no("Run confirm_order");
    assert_eq!(window.accessibility_faults(), Vec::<String>::new());

    window.click("Past runs");
    window.click("Open in Rehearse");
    window.see("confirmBtn");
}
