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

#[test]
fn it_shows_what_lines_refuse_what_a_skill_can_submit_and_which_tools_are_not_run() {
    let window = Window::on_sample();
    window.go("Agents");
    window.click("Order desk");
    window.choose("For the user", "Sam Ferreira");
    window.see("Add a product to the order sam does not have the create right on OrderLine.");
    window.see("Change a line's quantity sam does not have the update right on OrderLine.");

    window.write("ai/tools/fetch_rates.yaml", "type: HTTP\nhttpUrl: https://rates.example\n");
    let desk = window.read("agents/order-desk.md");
    window.write("agents/order-desk.md", &desk.replace("tools: [", "tools: [fetch_rates, update_record, "));
    window.see("update_record Update records, once the user approves");
    window.see("fetch_rates It is not run here. Its type is HTTP");
    window.screenshot("agents-order-desk");

    window.click("Café desk");
    window.choose("For the user", "Maya Chen");
    window.see("Choose lines and submit them");
    window.see("rooms_submit");
    window.see_no("Instructions only");
    window.screenshot("agents-cafe-desk");
}
