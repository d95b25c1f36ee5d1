//! The stand-in dialog.

use crate::drafts::discarded;
use crate::harness::Window;
use crate::rehearse::{order, pick, run_and_approve};

const BADGE: &str = "[role=dialog] strong + [data-tone]";

#[test]
fn cancel_leaves_the_written_script_and_always_skip_keeps_a_copy() {
    let window = Window::on_sample();
    let key = "example.larkfield.trade.web.OrderController:makeInvoice";
    window.write("stand-ins.yaml", &format!("java:\n  {key}: issued.totalAmount >= 0\n"));
    window.click("Stand-ins");
    window.see("Written");
    window.click("OrderController:makeInvoice");
    window.see_in(BADGE, &["Written"]);
    window.edit("issued.totalAmount >= 0", "false");
    window.see_in(BADGE, &["Unsaved"]);
    window.click("Cancel");

    window.click("OrderController:makeInvoice");
    window.see_in(BADGE, &["Written"]);
    assert!(window.editor_text().contains("issued.totalAmount >= 0"));
    window.click("Restore it");
    window.see_in(BADGE, &["Unsaved"]);

    window.click("Always skip");
    window.click("Skip instead");
    window.see("Skipped");
    assert!(discarded(&window)[0].contains("issued.totalAmount >= 0"));
    window.click("Undo");
    window.see_no("Skipped");
    assert!(window.read("stand-ins.yaml").contains("issued.totalAmount >= 0"));
}

#[test]
fn a_failed_one_names_its_line_and_is_mended_on_the_spot() {
    let window = Window::on_sample();
    window.write("stand-ins.yaml", &window.read("stand-ins.yaml").replace("args[0]", "null"));
    window.see("Reloaded stand-ins.yaml");
    pick(&window, "Confirm the order", "LR-0001");
    run_and_approve(&window);
    window.see("It failed at stand-ins.yaml:6");
    window.click("Edit the stand-in");
    window.edit("null", "args.first()");
    window.click("Save and retry");
    window.see("Invoice INV-0003 was issued.");
    assert_eq!(order(&window, "1")["status"], "CONFIRMED");
}
