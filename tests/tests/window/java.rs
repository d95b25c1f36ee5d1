//! The application's Java, as the window shows it.

use crate::harness::Window;
use crate::rehearse::{pick, run_and_approve};

const CONTROLLER: &str = "application/trade/src/main/java/example/larkfield/trade/web/OrderController.java";
const WHOLESALE: &str =
    "application/wholesale/src/main/java/example/larkfield/wholesale/service/WholesaleInvoiceService.java";
const FRAMES: &str = "[aria-label='Java stack'] code";

fn replace(window: &Window, file: &str, old: &str, new: &str) {
    let text = window.read(file);
    assert!(text.contains(old), "{file} lacks {old}");
    window.write(file, &text.replace(old, new));
    window.see(file.rsplit('/').next().expect("a name"));
}

#[test]
fn an_edit_to_the_java_changes_the_result_and_reruns_the_tests() {
    let window = Window::on_sample();
    window.go("Tests");
    window.see("tests passed");
    replace(&window, WHOLESALE, "EXTRA_DAYS = 15", "EXTRA_DAYS = 20");
    window.see("2026-04-16 2026-04-21");

    pick(&window, "Confirm the order", "LR-0001");
    window.click("Trial");
    window.see("Invoice INV-0003 was issued.");
    replace(&window, CONTROLLER, "was issued", "is on its way");
    window.click("Trial");
    window.see("Invoice INV-0003 is on its way.");
}

#[test]
fn the_trace_leads_from_a_change_to_the_line_that_made_it() {
    let window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0001");
    run_and_approve(&window);
    window.click("Why did Invoice change?");
    window.see_in(".cm-marked", &["order.setInvoice(invoices.save(invoice));"]);
    window.screenshot("java-change");
    window.click("WholesaleInvoiceService.daysToPay");
    window.see_in(".cm-marked", &["protected int daysToPay(Order order) {"]);
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.screenshot("java-trace");
}

#[test]
fn an_exception_shows_its_stack() {
    let window = Window::on_sample();
    replace(&window, WHOLESALE, "(isLarge ? EXTRA_DAYS : 0)", "(isLarge ? EXTRA_DAYS : -60)");
    pick(&window, "Confirm the order", "LR-0001");
    run_and_approve(&window);
    window.see("An invoice cannot be due before it is issued.");
    let frames = ["InvoiceManagementRepository.save", "InvoiceServiceImpl.issue", "OrderController.makeInvoice"];
    window.see_in(FRAMES, &frames);
    window.click("Show the trace");
    window
        .see_in(".cm-marked", &[r#"throw new PersistenceException("An invoice cannot be due before it is issued.");"#]);
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.screenshot("java-exception");
}

#[test]
fn a_stop_offers_a_stand_in_at_any_frame() {
    let window = Window::on_sample();
    window.write("stand-ins.yaml", "");
    window.see("stand-ins.yaml");
    pick(&window, "Confirm the order", "LR-0001");
    run_and_approve(&window);
    window.see_in(FRAMES, &["Ledger.book", "InvoiceServiceImpl.issue", "OrderController.makeInvoice"]);
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.screenshot("java-stop");
    window.click("Stand in for OrderController.makeInvoice");
    window.see("Groovy");
    window.type_text("__outside__('Would invoice ' + reference)");
    window.screenshot("java-stand-in");
    window.click("Save and retry");
    window.see("Would invoice LR-0001");
    window.screenshot("java-outside");
}

#[test]
fn names_lead_from_the_xml_to_the_java_that_the_bindings_choose() {
    let window = Window::on_sample();
    window.go("Skills");
    window.follow("confirmBtn");
    for (name, file) in [
        ("makeInvoice", "OrderController.java"),
        ("issue(", "InvoiceServiceImpl.java"),
        ("daysToPay(order)", "WholesaleInvoiceService.java"),
    ] {
        window.see("+click a name");
        window.follow(name);
        window.see_in("[role=dialog] h2", &[file]);
    }
    window.see_in("[role=dialog] .cm-marked", &["daysToPay"]);
    window.screenshot("java-definition");
    window.click("Back to InvoiceServiceImpl.java");
    window.see_in("[role=dialog] h2", &["InvoiceServiceImpl.java"]);
}

#[test]
fn the_open_form_shows_a_stops_stack_and_what_would_be_sent() {
    let window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0001");
    window.click("Email the customer");
    window.see_in(FRAMES, &["OrderMailer.send", "OrderController.emailCustomer"]);
    window.screenshot("java-live-stop");
    window.click("Write it and retry");
    window.see("Groovy");
    window.type_text("__outside__('Would email ' + args[1])");
    window.click("Save and retry");
    window.see("Would email orders@copperkettle.example");
}
