use crate::harness::Window;
use crate::rehearse::{pick, run_and_approve};

#[test]
fn a_confirmation_starts_a_workflow_whose_task_reaches_the_inbox() {
    let mut window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0002");
    run_and_approve(&window);
    window.see("above the credit limit");
    window.click_in("article[data-state=waiting] footer button");
    window.see("It opened the task “Keep the account open?” for iris.");
    window.click_in("[aria-label='Workflows started'] p");
    window.screenshot("workflow-started");

    window.restart();
    window.click("1 card waiting");
    window.see("Order LR-0002");
    window.click("Act as iris to answer");
    window.see("Waits until it is answered");
    window.screenshot("workflow-task");
    window.click("Reject");

    window.see("The workflow credit-review ran to its end.");
    window.see("No card waits");
    window.screenshot("workflow-answered");
    assert_eq!(window.command(&["record", "Customer", "2"])["holdReason"], "LR-0002 is above the credit limit.");
}

#[test]
fn inspect_draws_a_workflow_and_leads_to_its_source() {
    let window = Window::on_sample();
    window.go("Inspect");
    window.click("Order");
    window.see("Workflow credit-review");
    window.click("Workflows");
    window.see_in("[aria-label='Graph of credit-review'] [data-kind=task] span", &["task · for role accounts"]);
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.screenshot("workflow-graph");
    window.click("Use the dark theme");
    window.click("Put them on hold");
    window.see("self.customer.onHold = true");
    window.press("Escape");
    window.see_in("[role=dialog]", &[]);
    window.screenshot("workflow-graph-dark");
}

#[test]
fn a_save_in_the_live_form_tells_of_the_workflow_that_it_starts() {
    let window = Window::on_sample();
    pick(&window, "Confirm the order", "LR-0002");
    window.click("Confirm");
    window.see("above the credit limit");
    window.click("Confirm");
    window.see("Workflow credit-review on LR-0002: waits for a task");
    window.click("1 card waiting");
    window.see("Keep the account open?");
}
