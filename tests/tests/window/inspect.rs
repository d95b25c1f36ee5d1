//! The Inspect screen.

use crate::harness::Window;

#[test]
fn it_shows_a_forms_limits_and_narrows_them_to_a_procedure() {
    let window = Window::on_sample();
    window.go("Inspect");
    window.click("Order");
    window.see("status == OrderStatus.DRAFT");
    assert_eq!(window.accessibility_faults(), Vec::<String>::new());

    window.click("Limits");
    window.see("confirmBtn showIf");
    window.choose("Procedure", "Touched by ship_order");
    window.see_no("confirmBtn showIf");
    window.see("shipBtn showIf");
}

#[test]
fn a_search_finds_the_button_behind_a_message_and_a_procedure_starts_from_it() {
    let window = Window::on_sample();
    window.go("Inspect");
    window.click("Buttons");
    window.see("shipBtn");
    window.fill("Search the buttons", "credit limit");
    window.see_no("shipBtn");
    window.click("confirmBtn");
    window.see("<button name=\"confirmBtn\"");
    assert_eq!(window.accessibility_faults(), Vec::<String>::new());

    window.click("Start a procedure");
    window.choose("Skill", "orders");
    window.click("Start");
    window.see("procedures.yaml");
    assert!(window.editor_text().trim_end().contains("action: trade.orders\n  steps:\n    - click: confirmBtn"));
}

#[test]
fn a_button_shows_its_panels_rules_and_a_malformed_view_says_so() {
    const VIEW: &str = "application/trade/src/main/resources/views/Order.xml";
    let window = Window::on_sample();
    let panel = r#"<panel name="latePanel" showIf="shippedOn"><button name="chaseBtn" onClick="save"/></panel></form>"#;
    window.write(VIEW, &window.read(VIEW).replace("</form>", panel));
    window.go("Inspect");
    window.click("Buttons");
    window.click("chaseBtn");
    window.see("showIf of latePanel shippedOn");

    window.write(VIEW, &window.read(VIEW).replace("</toolbar>", ""));
    window.see("Order.xml cannot be parsed");
    window.click("Order");
    window.see("The buttons are not known");
    window.see_no("No buttons");
}
