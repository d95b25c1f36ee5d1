use greenroom_tests::RealServer;
use greenroom_tests::scripted_server::{Reply, ScriptedServer};
use serde_json::json;

use crate::harness::Window;

fn add_server(window: &Window, url: &str, key: &str) {
    window.go("Servers");
    window.click("Add server");
    window.fill("Name", "staging");
    window.fill("Address", url);
    window.click_in("[role=dialog] input[type=password]");
    window.type_text(key);
    window.click("Keep it in the system’s keychain");
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.click("Add");
    window.see("API key kept until Greenroom closes");
}

#[test]
#[ignore = "needs scripts/conformance"]
fn from_add_server_to_a_rehearsal_verified_on_a_real_server() {
    let (server, window) = (RealServer::take(), Window::on_sample());
    server.sql("UPDATE trade_order SET delivery_date = '2099-03-04' WHERE id = 2");
    add_server(&window, &server.url, &RealServer::api_key("admin"));
    window.click("Test the connection");
    window.see("Signed in to Larkfield Roasters as admin");

    window.choose("Procedure", "Confirm the order");
    window.fill("Order id", "2");
    window.click("Mark it as disposable…");
    window.fill("The server’s name", "staging");
    window.click("Mark as disposable");
    window.click("Verify on staging");
    window.see("above the credit limit of Platform Nine Café");
    assert_eq!(server.sql("SELECT status FROM trade_order WHERE id = 2"), "DRAFT");
    window.click("Confirm");

    window.see("The rehearsal agrees with staging");
    window.see("status DRAFT CONFIRMED CONFIRMED");
    window.click("All fields");
    window.see("deliveryDate 2099-03-04 2099-03-04 2099-03-04");
    assert_eq!(server.sql("SELECT status FROM trade_order WHERE id = 2"), "CONFIRMED");
    assert_eq!(window.accessibility_faults(), [""; 0]);

    window.click("Keep the server’s result as a test");
    window.see("It passes.");
    assert!(window.read("skills/orders/tests.yaml").contains("as on staging"));
}

#[test]
#[ignore = "needs scripts/conformance"]
fn records_and_rights_are_pulled_from_a_real_server() {
    let (server, window) = (RealServer::take(), Window::on_sample());
    server.sql("UPDATE trade_order SET notes = 'Only on the server' WHERE id = 1");
    add_server(&window, &server.url, &RealServer::api_key("admin"));

    window.click("Records");
    window.choose("Model", "Order");
    window.fill("Ids", "1");
    window.click("Preview");
    window.see("would come, for 1 Order record");
    assert_eq!(window.accessibility_faults(), [""; 0]);
    assert_ne!(window.command(&["record", "Order", "1"])["notes"], "Only on the server");
    window.click("Pull ");
    window.see("Show in Data");
    assert_eq!(window.command(&["record", "Order", "1"])["notes"], "Only on the server");

    window.click("Users and rights");
    window.click("Pull users and rights");
    window.see("The rights pulled from staging apply in rehearsals.");
    window.click("Customisations");
    window.click("Compare with the checkout");
    window.see("Nothing was pulled.");
}

#[test]
fn a_question_left_open_in_production_gets_a_standing_answer() {
    let question = json!({ "source": "action-order-check-customer", "displayed": "Above the limit. Go on?" });
    let part = json!({
        "type": "tool-run_procedure",
        "toolCallId": "a",
        "state": "output-available",
        "input": { "procedure": "confirm_order", "id": 2 },
        "output": { "status": "SUSPENDED", "result": { "question": question } },
    });
    let page =
        json!({ "status": 0, "total": 1, "data": [{ "id": 1, "parts": [part], "chat.createdBy.code": "nora" }] });
    let (server, window) = (ScriptedServer::start(move |_| Reply::json(page.clone())), Window::on_sample());
    add_server(&window, &server.url, "a-key-for-the-scripted-server");

    window.go("Inbox");
    window.click("In production");
    window.see("The chats of staging have not been read");
    assert_eq!(server.requests().len(), 0);
    window.click("Read the chats");
    window.see("1 left unanswered");
    assert_eq!(window.accessibility_faults(), [""; 0]);

    window.click("Always accept");
    window.click("Write the answer");
    window.see("The workspace’s procedure always accepts it.");
    assert_eq!(window.command(&["run", "confirm_order", "--id", "2", "--yes"])["status"], "done");
}
