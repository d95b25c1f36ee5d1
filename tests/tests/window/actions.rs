//! A skill's commands and widgets, and an agent's batch.

use serde_json::{Value, json};

use crate::harness::Window;

fn products(window: &Window, code: &str) -> Value {
    let search = json!({ "model": "Product", "filter": format!("self.code = '{code}'") });
    window.command(&["do", "records/search", &search.to_string()])["result"]["records"].clone()
}

#[test]
fn a_command_goes_from_the_palette_through_its_dialog_to_undo() {
    let window = Window::on_sample();
    window.run_command("New product…");
    window.fill("Code", "not a code");
    window.fill("Name", "Winter blend");
    window.click("Run");
    window.see("does not match");
    window.fill("Code", "WINTER");
    window.press("Enter");
    window.see("Done: Add a product");
    window.click("Undo");
    window.see("Undone: Add a product");
    assert_eq!(products(&window, "WINTER"), json!([]));

    window.command(&["redo"]);
    assert_eq!(products(&window, "WINTER")[0]["price"], "25.00", "the schema's default");
}

#[test]
fn a_creation_row_a_button_and_a_form_run_their_actions() {
    let window = Window::on_sample();
    window.run_command("skills/products/ui.json");
    window.fill("New code", "SPRING");
    window.fill("New name", "Spring blend");
    window.fill("New price", "50");
    window.press("Enter");
    window.see("SPRING Spring blend 50.00");

    window.click("Raise prices by 2%");
    window.see("SPRING Spring blend 51.00");

    window.fill("Product id", &products(&window, "SPRING")[0]["id"].to_string());
    window.press("Enter");
    window.see("Done: Discontinue a product");
    assert_eq!(products(&window, "SPRING")[0]["discontinued"], true);
}

#[test]
fn an_agents_batch_is_approved_on_one_card_and_undone_in_one_step() {
    let window = Window::on_sample();
    let steps = json!([
        { "action": "products/add", "params": { "code": "SPRING", "name": "Spring blend" }, "as": "blend" },
        { "action": "records/update", "params": { "model": "Product", "id": "${blend.id}", "values": { "price": "31.50" } } },
    ]);
    window.write("steps.json", &steps.to_string());
    let file = window.workspace().join("steps.json").display().to_string();
    window.command(&["batch", &file, "--summary", "Add the spring blend.", "--agent", "buyer", "--as", "iris"]);

    window.go("Inbox");
    window.see("Add the spring blend. Add a product (blend) code: SPRING");
    window.see("Update a record model: Product id: → blend.id");
    window.click("Act as iris to answer");
    window.click("Approve");
    window.until("the product is added", || {
        products(&window, "SPRING").get(0).filter(|product| product["price"] == "31.50").cloned()
    });

    window.go("Data");
    window.click("Undo: Add the spring blend.");
    window.see("Undone: Add the spring blend.");
    assert_eq!(products(&window, "SPRING"), json!([]));
}
