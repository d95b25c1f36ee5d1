use crate::harness::Window;

const VIEW: &str = "application/trade/src/main/resources/views/Order.xml";

#[test]
fn a_run_is_saved_as_a_test_with_its_answers() {
    let window = Window::on_sample();
    window.go("Rehearse");
    for name in ["Confirm the order", "LR-0002", "Run", "Approve"] {
        window.click(name);
    }
    window.see("above the credit limit");
    window.click("Confirm");

    window.click("Save as test");
    window.see("It passes on a fresh store");
    window.fill("Name", "a large order asks");
    window.click("Save the test");
    window.see("Saved in skills/orders/tests.yaml");
    let played = &window.command(&["test", "a large order asks"])["tests"][0];
    assert_eq!((&played["passed"], &played["actual"]["answers"][0]["accepted"]), (&true.into(), &true.into()));
}

#[test]
fn a_submit_is_saved_as_a_test_that_passes() {
    let window = Window::on_sample();
    window.go("Playbooks");
    window.choose("Owner", "maya");
    window.click("Open a room");
    window.click("Add the line");
    window.fill("Phone for the driver", "+44 117 496 0123");
    window.see("body.contact.phone +44");
    window.click("Submit");
    window.click("Confirm and submit");

    window.click("Save as test");
    window.see("It passes on a fresh store");
    window.fill("Name", "one bag ships");
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.click("Save the test");
    window.click("Show the test");
    window.see("Ended as submitted");
    assert_eq!(window.command(&["test", "one bag ships"])["tests"][0]["passed"], true);
}

#[test]
fn a_change_reruns_the_tests_and_a_failure_shows_its_fields() {
    let window = Window::on_sample();
    window.go("Tests");
    window.see("tests passed");
    let view = window.read(VIEW);
    window.write(VIEW, &view.replace("plusDays(3)", "plusDays(4)"));
    window.see("changes.deliveryDate 2026-03-05 2026-03-06");
    assert_eq!(window.accessibility_faults(), [""; 0]);

    window.click("Rerun on change");
    window.write(VIEW, &view);
    window.see("Files have changed since");
    window.see("1 failed");
    window.click("Rerun failures");
    window.see("tests passed");

    window.click("Coverage");
    window.see("Met by “a customer on hold cannot order”");
    assert_eq!(window.accessibility_faults(), [""; 0]);
}

#[test]
fn an_upgrade_is_shown_until_it_is_accepted() {
    let window = Window::on_sample();
    window.go("Tests");
    window.click("Upgrade review");
    window.click("Record the procedures");
    window.see("Nothing has changed");

    let alert = r#"<alert message="Is the van free?"/><error message="An order needs"#;
    window.write(VIEW, &window.read(VIEW).replace(r#"<error message="An order needs"#, alert));
    window.see("A new question from action-order-check-customer");
    window.see("Is the van free?");
    assert_eq!(window.accessibility_faults(), [""; 0]);

    window.click("Accept these changes");
    window.see_no("A new question");
    assert!(window.read("review.lock.yaml").contains("Is the van free?"));
}

#[test]
fn procedures_that_cannot_be_loaded_are_named_in_place_of_the_all_clear() {
    const PROCEDURES: &str = "skills/orders/procedures.yaml";
    let window = Window::on_sample();
    window.command(&["review"]);
    window.go("Tests");
    window.click("Upgrade review");
    window.see("Nothing has changed");

    window.write(PROCEDURES, &window.read(PROCEDURES).replacen("  steps:", "  stepps:", 1));
    window.see("so they are not reviewed");
    window.see(PROCEDURES);
    window.see("others not reviewed");
    assert_eq!(window.accessibility_faults(), [""; 0]);

    window.click("Coverage");
    window.see("so this coverage leaves them out");

    window.go("Inbox");
    window.see("so their questions are not listed");
    window.see_no("No question is left open");
}
