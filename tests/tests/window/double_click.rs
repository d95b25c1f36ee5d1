//! A double click acts once, whatever is under the pointer by the second press.

use crate::harness::Window;
use crate::rehearse::{order, pick};

#[test]
fn it_does_not_approve_the_card_that_slides_under_the_pointer() {
    let window = Window::on_sample();
    for id in ["1", "2"] {
        window.command(&["run", "cancel_order", "--id", id]);
    }
    window.click("2 cards waiting");
    window.double_click("Approve");
    window.click("Dismiss");
    window.click("Decline");
    window.see("No card waits");
    let mut statuses = ["1", "2"].map(|id| order(&window, id)["status"].to_string());
    statuses.sort();
    assert_eq!(statuses, ["\"CANCELLED\"", "\"DRAFT\""]);
}

#[test]
fn it_starts_one_run() {
    let window = Window::on_sample();
    window.go("Rehearse");
    window.click("Start an order");
    window.choose("customer", "Harbour Books");
    window.double_click("Run");
    window.click("Decline");
    window.see("Declined");
    assert_eq!(window.command(&["do", "runs/list", "{}"])["result"]["runs"].as_array().map(Vec::len), Some(1));

    window.click("All forms and procedures");
    pick(&window, "Confirm the order", "LR-0001");
    window.double_click("Trial");
    window.click("Save as test");
    window.see_in("[aria-label=Result] h3", &["Declined", "Done"]);
}

#[test]
fn it_raises_the_prices_once_and_leaves_a_menu_open() {
    let window = Window::on_sample();
    window.run_command("skills/products/ui.json");
    window.double_click("Raise prices by 2%");
    window.see("Done: Raise prices");
    window.double_click("Skill actions");
    window.see("Rename skill…");
    assert_eq!(window.command(&["do", "history/list", "{}"])["result"]["steps"].as_array().map(Vec::len), Some(1));
}
