use crate::harness::Window;

#[test]
fn a_question_is_answered_after_a_restart_by_acting_as_its_user() {
    let mut window = Window::on_sample();
    window.command(&["run", "confirm_order", "--id", "2", "--as", "nora"]);
    window.click("1 card waiting");
    window.click("Act as nora to answer");
    window.click("Approve");
    window.see("above the credit limit of Platform Nine Café");

    window.restart();
    window.click("1 card waiting");
    window.see("1 waiting");
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.click("Act as nora to answer");
    window.click("Confirm");

    window.see("Invoice INV-0003 was issued.");
    window.see("No card waits");
    window.see("Met 1 time: 1 yes");
    assert_eq!(window.command(&["record", "Order", "2"])["status"], "CONFIRMED");
}

#[test]
fn always_refuse_shows_its_diff_and_then_writes_the_key() {
    let window = Window::on_sample();
    let before = window.read("skills/orders/procedures.yaml");
    window.go("Inbox");

    window.click("Always refuse");
    window.see("all the same?\": refuse");
    assert_eq!(window.accessibility_faults(), [""; 0]);
    assert_eq!(window.read("skills/orders/procedures.yaml"), before);
    window.click("Write the answer");

    window.see("No question is left open");
    assert_eq!(window.read("skills/orders/procedures.yaml").lines().count(), before.lines().count() + 2);
    assert_eq!(window.command(&["run", "confirm_order", "--id", "2", "--yes"])["status"], "cancelled");
}
