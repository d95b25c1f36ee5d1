//! Work begun by one user, on one record or in one file must not carry over to another.

use crate::harness::Window;
use crate::rehearse::{order, pick, run_and_approve};

const VIEW: &str = "application/trade/src/main/resources/views/Order.xml";

fn with_a_procedure_that_stops() -> Window {
    let window = Window::on_sample();
    window.write("skills/mail/SKILL.md", "---\nname: mail\ndescription: Emails orders.\n---\n");
    let procedure = "email: { title: Email the order, action: trade.orders, when: id, steps: [{ click: emailBtn }] }";
    window.write("skills/mail/procedures.yaml", procedure);
    window
}

#[test]
fn a_turn_and_its_trace_stay_with_the_user_who_began_them() {
    let window = with_a_procedure_that_stops();
    pick(&window, "Email the order", "LR-0001");
    window.click("Trial");
    window.click("Show the trace");
    window.see("In the past");

    window.choose("Acting as", "tom");
    for theirs in ["Skip this step", "Save as test", "In the past"] {
        window.see_no(theirs);
    }
    window.choose("Acting as", "admin");
    window.click("Skip this step");
    window.see("Incomplete");
}

#[test]
fn another_users_stopped_run_is_retried_only_as_that_user() {
    let window = with_a_procedure_that_stops();
    window.command(&["run", "email", "--id", "1", "--as", "nora", "--yes"]);
    window.go("Activity");
    window.click("Email the order");
    window.click("Open in Rehearse");
    window.see("Act as nora to retry");
    window.see_no("Skip this step");
    window.click("Act as nora to retry");
    window.click("Skip this step");
    window.see("Incomplete");
    assert_eq!(window.command(&["do", "runs/list", "{}"])["result"]["runs"][0]["user"], "nora");
}

#[test]
fn a_chosen_line_does_not_follow_to_the_next_record() {
    let window = Window::on_sample();
    pick(&window, "Remove a line from the order", "LR-0001");
    window.choose("line", &order(&window, "1")["lines"][0]["id"].to_string());
    window.choose("Record to open", "LR-0002");
    window.see("Order LR-0002");
    window.click("Trial");
    window.see("Refused");
    window.see("is required");
}

#[test]
fn an_edit_that_a_run_has_saved_does_not_linger_on_a_record_that_was_left() {
    let window = with_a_procedure_that_stops();
    let button = r#"<toolbar><button name="faxBtn" onClick="example.fax.Machine:send"/>"#;
    window.write(VIEW, &window.read(VIEW).replace("<toolbar>", button));
    let steps = "[{ click: faxBtn }, { save: true }]";
    let procedure = format!("fax: {{ title: Fax the order, action: trade.orders, when: id, steps: {steps} }}");
    window.write("skills/mail/procedures.yaml", &procedure);
    pick(&window, "Fax the order", "LR-0001");
    window.fill("Notes", "Saved by the run");
    run_and_approve(&window);
    window.see("Needs a stand-in");
    window.choose("Record to open", "LR-0002");
    window.see("Order LR-0001 has unsaved edits");
    window.click("Skip this step");
    window.see("Record saved");
    window.see_no("has unsaved edits");
    assert_eq!(order(&window, "1")["notes"], "Saved by the run");
}

#[test]
fn the_imports_question_goes_with_its_file() {
    let window = Window::on_sample();
    window.write("first.csv", "Name;Credit limit\nFirst;1,234\n");
    window.write("second.csv", "Name;Credit limit\nSecond;2,345\n");
    window.go("Data");
    window.click("Import");
    window.fill("File", "first.csv");
    window.click("Start the import");
    window.see("Decimal point");
    window.fill("File", "second.csv");
    window.see_no("Decimal point");
    window.click("Start the import");
    window.click("Decimal point: 1,234.50");
    window.click("Done");
    window.see("Second");
    window.see_no("First");
}

#[test]
fn a_reload_leaves_an_open_dialog_on_its_button_and_the_dialog_creates_the_skill() {
    let window = Window::on_sample();
    window.go("Inspect");
    window.click("Buttons");
    window.click("emailBtn");
    window.click("Start a procedure");
    window.write(VIEW, &window.read(VIEW).replace("<toolbar>", r#"<toolbar><button name="addedBtn" onClick="save"/>"#));
    window.see("addedBtn");
    window.see_in("[role=dialog] h2", &["Start a procedure from emailBtn"]);

    window.choose("Skill", "A new skill…");
    window.fill("Name", "mail");
    window.fill("Description", "Emails orders.");
    window.click("Start");
    window.see("click: emailBtn");
    assert!(window.read("skills/mail/SKILL.md").contains("Emails orders."));
}
