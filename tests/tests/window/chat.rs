use greenroom_tests::model_server::{Ending, ModelServer, Reply};
use serde_json::json;

use crate::harness::Window;

const PROVIDER: &str = "ai/providers/mock.yaml";
const KEY: &str = "sk-test-0123456789";
const REQUEST: &str = "confirm the Copper Kettle's order";

fn confirm() -> Reply {
    Reply::call("run_procedure", json!({ "procedure": "confirm_order", "id": 1 }))
}

fn open_chat(server: &ModelServer) -> Window {
    let window = Window::on_sample();
    window.go("Rehearse");
    window.click("With a model");
    window.see("No language model yet");
    window.write(PROVIDER, &server.provider_file("CUSTOM"));
    window.see("Ask as a user would");
    window
}

fn agree(window: &Window) {
    window.fill("Key", KEY);
    window.click_in("[role=dialog] input[type=checkbox]");
    window.click("Send to this model");
}

#[test]
fn a_model_picks_the_procedure_its_card_waits_and_the_chat_becomes_a_test() {
    let load = Reply::text("I will load the skill.").and_call("use_skill", json!({ "skill": "orders" }));
    let server = ModelServer::start([load.ending(Ending::Held), confirm(), Reply::text("LR-0001 is **confirmed**.")]);
    let window = open_chat(&server);
    window.fill("Message", REQUEST);
    window.click("Send");
    window.see(&server.address());
    assert_eq!((window.accessibility_faults(), server.received().len()), (Vec::<String>::new(), 0));
    window.screenshot("chat-choice");
    agree(&window);

    window.see("I will load the skill. use_skill");
    assert_eq!(server.received()[0].headers["authorization"], format!("Bearer {KEY}"));
    server.release();
    window.see("Approve");
    window.screenshot("chat-card");
    assert_eq!(window.command(&["record", "Order", "1"])["status"], "DRAFT");
    window.click("Approve");
    window.see("LR-0001 is confirmed.");
    assert_eq!(window.command(&["record", "Order", "1"])["status"], "CONFIRMED");
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.screenshot("chat-done");

    window.click("Save the chat as a test");
    window.click("Show the test");
    window.see("1 skipped");
    assert_eq!(server.received().len(), 3);
    server.then([Reply::text("I cannot.")]);
    window.click("Run it with a model…");
    window.click("Run 1 conversation");
    window.see("Agent: I cannot.");
    window.see("1 failed");
    window.screenshot("chat-test");
}

#[test]
fn a_failure_is_retried_and_a_changed_address_is_asked_about_again() {
    let bad = Reply::call("run_procedure", r#"{"procedure": "#);
    let server = ModelServer::start([Reply::rate_limit(20), bad, Reply::text("Which order?")]);
    let mut window = open_chat(&server);
    window.fill("Message", REQUEST);
    window.click("Send");
    agree(&window);
    window.see("Try again in 20 s");
    window.screenshot("chat-failure");
    window.click("Try again");
    window.see("A bad call, sent back to the model");
    window.see("Which order?");
    window.screenshot("chat-bad-call");

    window.restart();
    window.go("Rehearse");
    window.click("With a model");
    window.see("small at 127.0.0.1");
    let other = ModelServer::start([]);
    window.write(PROVIDER, &other.provider_file("CUSTOM"));
    window.see("Choose a model…");
    window.fill("Message", "hello");
    window.press("Enter");
    window.see(&other.address());
    assert!(other.received().is_empty());
}
