use crate::harness::Window;

fn open_a_room_with_coffee(window: &Window, quantity: &str) {
    window.go("Playbooks");
    window.choose("Owner", "maya");
    window.click("Open a room");
    window.fill("Quantity", quantity);
    window.click("Add the line");
    window.fill("Phone for the driver", "+44 117 496 0123");
    window.see("body.contact.phone +44");
}

fn submit_as(window: &Window, login: &str) {
    window.choose("Submit as", login);
    window.click("Submit");
}

#[test]
fn lines_go_through_a_refused_and_then_an_allowed_submitter_to_a_receipt() {
    let window = Window::on_sample();
    open_a_room_with_coffee(&window, "20");
    window.see("Total 480.00");

    submit_as(&window, "maya");
    window.see("Refused");
    window.see("role sales");
    assert_eq!(window.command(&["playbook", "tenant"])["requests"], serde_json::json!([]));

    submit_as(&window, "nora");
    window.click("Confirm and submit");
    window.see("By nora, under rule 2");
    let requests = &window.command(&["playbook", "tenant"])["requests"];
    assert_eq!(requests[1]["understood"]["body"]["parcels"][0]["count"], 20);
    assert_eq!(window.accessibility_faults(), [""; 0]);
}

#[test]
fn a_tool_that_is_made_to_fail_is_retried_and_then_cancelled() {
    let window = Window::on_sample();
    open_a_room_with_coffee(&window, "4");
    window.click("Tenant");
    window.choose("Behaviour of createShipment", "fails");
    window.click("Rehearse");
    submit_as(&window, "maya");
    window.click("Confirm and submit");
    window.see("Submitted in part");

    window.command(&["playbook", "tool", "createShipment"]);
    window.click("Retry");
    window.see_no("Submitted in part");
    window.click("Cancel ship");
    window.click("Cancel the call");

    window.see("cancelled");
    assert_eq!(window.command(&["playbook", "tenant"])["requests"][0]["tool"], "cancelShipment");
}
