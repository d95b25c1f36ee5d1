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
    window.see("Attempt 1: failed by maya");
    window.see("Attempt 2: done by maya");
    window.click("Cancel ship");
    window.click("Cancel the call");

    window.see("Cancelled in part");
    window.screenshot("playbook-attempts");
    assert_eq!(window.command(&["playbook", "tenant"])["requests"][0]["tool"], "cancelShipment");
}

fn start_the_grinder(window: &Window) {
    window.click("grinder");
    window.click("Start the sub-playbook");
    window.see("rent-grinder Back to room 1");
}

#[test]
fn a_parents_receipt_follows_the_retry_of_its_sub_playbook() {
    let window = Window::on_sample();
    window.command(&["playbook", "tool", "chargeDeposit", "--fail", "Card declined"]);
    open_a_room_with_coffee(&window, "4");
    start_the_grinder(&window);
    window.click("Add the line");
    window.see("Total 45.00");
    window.click("I accept the rental terms");
    window.click("Submit");
    window.see("a call failed");
    window.click("Back to room 1");
    window.see("Total 96.00");
    window.click("Submit");
    window.click("Confirm and submit");
    window.see("Sending again would not help");
    window.see("grinder.deposit is not done");
    window.see_in("[aria-label=Rooms] [data-tone]", &["failed", "held"]);
    window.screenshot("playbook-held");

    window.command(&["playbook", "tool", "chargeDeposit"]);
    window.command(&["playbook", "retry", "2", "--by", "maya"]);
    window.click("Retry");
    window.see_in("[aria-label=Rooms] [data-tone]", &["submitted", "submitted"]);
    window.see_no("is not done");
}

#[test]
fn a_room_with_an_unknown_or_a_cancelled_call_is_not_shown_as_submitted() {
    let window = Window::on_sample();
    window.command(&["playbook", "tool", "createShipment", "--timeout"]);
    open_a_room_with_coffee(&window, "4");
    submit_as(&window, "maya");
    window.click("Confirm and submit");
    window.see_in("[aria-label=Rooms] [data-tone]", &["unknown"]);
    window.click("It arrived");
    window.click("Cancel ship");
    window.click("Cancel the call");
    window.see("Nothing that it sent is still in effect");
    window.see_in("[aria-label=Rooms] [data-tone]", &["cancelled"]);
    window.see_no("Retry");
}

#[test]
fn a_waiting_room_keeps_its_answers_and_a_change_voids_the_approval() {
    let mut window = Window::on_sample();
    open_a_room_with_coffee(&window, "50");
    submit_as(&window, "nora");
    window.click("Confirm and submit");
    window.see("It is waiting for the approval of iris");

    window.restart();
    window.go("Playbooks");
    window.click_in("[aria-label=Rooms] [data-tone]");
    window.see("body.contact.phone +44 117 496 0123");
    window.fill("Phone for the driver", "+44 117 496 0999");
    window.see("The request for approval was withdrawn");
    window.see("body.contact.phone +44 117 496 0999");
    window.screenshot("playbook-withdrawn");
    assert_eq!(window.command(&["inbox"])["cards"], serde_json::json!([]));

    window.click("Submit");
    window.click("Confirm and submit");
    window.see("It is waiting for the approval of iris");
    let card = &window.command(&["inbox"])["cards"][0];
    assert_eq!(card["notes"][0], "Phone for the driver: +44 117 496 0999");
    window.command(&["answer", &card["id"].to_string(), "refuse", "--as", "iris"]);
    window.see("Declined by iris");
    window.see_in("[aria-label=Rooms] [data-tone]", &["declined"]);
}

#[test]
fn acting_through_an_agent_a_sub_playbook_is_abandoned_and_a_doomed_form_is_corrected() {
    let window = Window::on_sample();
    window.choose("Through the agent", "cafe-desk");
    open_a_room_with_coffee(&window, "4");
    start_the_grinder(&window);
    window.click("Back to room 1");
    window.see("submit or abandon it first");
    window.click("grinder");
    window.click("Abandon the sub-playbook");
    window.click("Abandon it");
    window.see_in("[aria-label=Rooms] [data-tone]", &["abandoned", "open"]);

    window.fill("Free tasting cups", "1.5");
    window.see("No call could be sent");
    window.click("Submit");
    window.see("the room stays open");
    window.screenshot("playbook-doomed");
    window.fill("Free tasting cups", "2");
    window.see_no("No call could be sent");
    window.click("Submit");
    window.click("Confirm and submit");
    window.see("By maya, under rule 3");
}

#[test]
fn the_preview_lists_every_line_and_no_one_approves_their_own_order() {
    let window = Window::on_sample();
    window.write("users.yaml", &window.read("users.yaml").replace("roles: [accounts]", "roles: [accounts, sales]"));
    open_a_room_with_coffee(&window, "1");
    let lines = ["HOUSE-1K=2"; 24].into_iter().chain(["HUILA-1K=7"]);
    window.command(&["playbook", "select", "1", "coffee"].into_iter().chain(lines).collect::<Vec<_>>());
    window.see("sku: HUILA-1K count: 7");

    window.choose("Submit as", "iris");
    window.see("Only iris could approve it, so someone else must submit it");
    window.click("Submit");
    window.see("no one approves their own submit");
    assert_eq!(window.command(&["inbox"])["cards"], serde_json::json!([]));
}
