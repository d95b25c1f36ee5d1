//! The Agents screen.

use crate::harness::Window;

#[test]
fn it_answers_what_an_agent_can_do_for_a_user() {
    let window = Window::on_sample();
    window.go("Agents");
    window.click("Order desk");
    window.choose("For the user", "Sam Ferreira");
    window.see("Mark the order as shipped Updates Order, only where status == OrderStatus.CONFIRMED");
    window.see("sam does not have the create right on Order.");

    window.click("What the model reads");
    window.see("You work at the order desk");
    window.choose("Skill", "orders");
    window.see("- ship_order: Mark the order as shipped");
    window.see_no("- start_order:");

    let users = window.read("users.yaml");
    window.write("users.yaml", &users.replace("Order: [read, update]", "Order: [read, create, update]"));
    window.see("- start_order: Start an order");

    window.click("Records and fields");
    window.choose("For the user", "Tom Okafor");
    window.see("creditLimit is hidden");

    window.click("Bookkeeper");
    window.see("is not open to tom");
}
