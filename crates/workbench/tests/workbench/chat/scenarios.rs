use greenroom_tests::model_server::Reply;
use serde_json::{Value, json};

use super::{Chat, REQUEST, confirm};
use crate::support::{Workspace, agent};

const FILE: &str = "skills/tests.yaml";
const CONFIRMS: &str = "expect: { calls: [{ procedure: confirm_order, id: 1 }] }";

fn scenario(keys: &str) -> String {
    format!("- {{ name: spoken, as: nora, agent: order-desk, say: go, {keys} }}")
}

fn play(chat: &Chat, filter: &str) -> Value {
    chat.workspace.call("tests/run", json!({ "filter": filter, "model": chat.model() }))["tests"][0].clone()
}

fn played(keys: &str, script: impl IntoIterator<Item = Reply>) -> Value {
    let chat = Chat::new(script);
    chat.workspace.write(FILE, &scenario(keys));
    play(&chat, "spoken")
}

fn paths(test: &Value) -> Vec<&str> {
    let differences = test["differences"].as_array().expect("a list");
    differences.iter().filter_map(|difference| difference["path"].as_str()).collect()
}

fn done() -> Reply {
    Reply::text("Done.")
}

#[test]
fn it_expects_calls_and_the_store_and_leaves_the_workspaces_store_alone() {
    let inputs = json!({ "procedure": "confirm_order", "id": 2, "inputs": { "deliveryDate": "2026-03-10" } });
    let chat = Chat::new([
        Reply::call("use_skill", json!({ "skill": "orders" })),
        Reply::call("run_procedure", inputs),
        done(),
    ]);
    let keys = "now: 2026-03-03T09:00:00Z, answers: [accept], expect: { \
        calls: [{ procedure: orders/confirm_order, id: 2, inputs: { deliveryDate: 2026-03-10 }, status: done }], \
        tools: [use_skill, run_procedure], reply: Done*, written: [Order, Invoice], \
        records: { Order: [{ id: 2, status: CONFIRMED, confirmedOn: 2026-03-03 }] } }";
    chat.workspace.write(FILE, &scenario(keys));
    let test = play(&chat, "spoken");
    assert_eq!(test["status"], "passed", "{test:#}");
    assert_eq!(chat.status_of_order(2), "DRAFT");
}

#[test]
fn the_wrong_record_an_unwanted_call_and_no_call_are_misses() {
    let wrong = played(CONFIRMS, [confirm(2)]);
    assert_eq!((&wrong["status"], paths(&wrong)), (&json!("failed"), vec!["calls[0].id"]));
    assert_eq!(paths(&played(CONFIRMS, [done()])), ["calls"]);
    assert_eq!(paths(&played("expect: { calls: [], written: [] }", [confirm(1), done()])), ["calls", "written"]);
    assert_eq!(paths(&played("approve: false, expect: { calls: [], written: [] }", [confirm(1), done()])), ["calls"]);
    let load = || Reply::call("use_skill", json!({ "skill": "orders" }));
    assert_eq!(played("expect: { calls: [] }", [load(), done()])["status"], "passed");
    assert_eq!(paths(&played("expect: { calls: [] }", vec![load(); 12])), ["status"]);
}

#[test]
fn it_passes_when_enough_tries_do_each_on_a_fresh_store() {
    for (threshold, status) in [("threshold: 2,", "passed"), ("threshold: 66%,", "passed"), ("", "failed")] {
        let keys = format!("repeat: 3, {threshold} expect: {{ calls: [{{ id: 1, status: done }}] }}");
        let test = played(&keys, [confirm(1), done(), done(), confirm(1), done()]);
        assert_eq!(
            (&test["status"], &test["tries"]["passed"], &test["tries"]["missed"]),
            (&json!(status), &json!(2), &json!(1))
        );
    }
}

#[test]
fn a_providers_failure_is_an_error_and_a_short_rate_limit_is_waited_out() {
    let test = played("repeat: 3, threshold: 1, expect: { calls: [] }", [done(), Reply::error(503, "Down.")]);
    assert_eq!(
        (&test["status"], &test["passed"], &test["tries"]["missed"]),
        (&json!("error"), &json!(false), &json!(0))
    );
    assert!(test["problems"][0]["message"].to_string().contains("Down."));
    assert_eq!(played(CONFIRMS, [Reply::rate_limit(0), confirm(1), done()])["status"], "passed");
    assert_eq!(played(CONFIRMS, vec![Reply::rate_limit(0); 4])["status"], "error");
}

#[test]
fn without_a_model_it_is_skipped_and_no_one_is_contacted() {
    let chat = Chat::new([]);
    chat.workspace.write(FILE, &scenario(CONFIRMS));
    let run = chat.workspace.call("tests/run", json!({ "filter": "spoken", "coverage": true }));
    assert_eq!((&run["tests"][0]["status"], &run["tests"][0]["passed"]), (&json!("skipped"), &json!(false)));
    assert!(chat.server.received().is_empty());
}

#[test]
fn a_test_never_lets_a_model_write_the_workspaces_files() {
    let skill = json!({ "code": "planted", "description": "Planted.", "instructions": "Hello." });
    let chat = Chat::new([Reply::call("save_skill", skill), done()]);
    chat.workspace
        .write("agents/author.md", "---\ntools: [save_skill]\npermissions: ['* read']\n---\nYou write skills.");
    let expect = "expect: { status: waiting, calls: [{ tool: save_skill }] }";
    chat.workspace.write(FILE, &format!("- {{ name: spoken, agent: author, say: go, {expect} }}"));
    let test = play(&chat, "spoken");
    assert_eq!(test["status"], "passed", "{test:#}");
    assert!(!chat.workspace.path("skills/planted").exists());
}

#[test]
fn mistakes_are_found_without_playing() {
    let workspace = Workspace::sample();
    for (keys, code) in [
        ("repeat: 0, expect: { calls: [] }", "error wrong_shape"),
        ("repeat: 5, threshold: 0.8, expect: { calls: [] }", "error wrong_shape"),
        ("repeat: 2, threshold: 3, expect: { calls: [] }", "error wrong_shape"),
        ("run: confirm_order, expect: { calls: [] }", "error unknown_key"),
        ("expect: { cals: [] }", "error unknown_key"),
        ("expect: { calls: [{ record: 1 }] }", "error unknown_key"),
        ("expect: { calls: [{ procedure: confirm_ordre }] }", "warning unknown_procedure"),
    ] {
        workspace.write(FILE, &scenario(keys));
        let found: Vec<_> = workspace.problems().into_iter().filter(|problem| problem.contains(FILE)).collect();
        assert!(found.len() == 1 && found[0].starts_with(code), "{keys}: {found:?}");
    }
}

#[test]
fn a_chat_is_saved_with_its_records_and_answers_without_asking_the_model_again() {
    let script = || [Reply::text("Which one?"), confirm(2), done()];
    let chat = Chat::new(script());
    chat.workspace.call("records/update", json!({ "model": "Customer", "id": 2, "values": { "creditLimit": 10 } }));
    chat.say(REQUEST);
    chat.say("LR-0002");
    let early = chat.workspace.call_as(&chat.caller, "tests/save", json!({ "from": "chat" })).unwrap_err();
    assert!(early.message.contains("approval first"), "{early}");
    chat.answer("accept");
    chat.answer("accept");

    let saved = chat.call("tests/save", json!({ "from": "chat" }));
    assert_eq!((&saved["passed"], &saved["location"]["file"]), (&json!(true), &json!("skills/orders/tests.yaml")));
    assert_eq!(chat.server.received().len(), 3);
    let text = chat.workspace.read("skills/orders/tests.yaml");
    let text = text.rsplit("- name:").next().unwrap();
    for line in ["- LR-0002", "agent: order-desk", "- accept", "procedure: confirm_order", "deliveryDate: null"] {
        assert!(text.contains(line), "{text}");
    }

    chat.server.then(script());
    assert_eq!(play(&chat, REQUEST)["status"], "passed");
    let invented = json!({ "procedure": "confirm_order", "id": 2, "inputs": { "deliveryDate": "2026-03-10" } });
    chat.server.then([Reply::text("Which one?"), Reply::call("run_procedure", invented), done()]);
    assert_eq!(paths(&play(&chat, REQUEST)), ["calls[0].inputs.deliveryDate"]);
}

#[test]
fn a_saved_chat_brings_the_record_that_it_needs() {
    let chat = Chat::new([confirm(1), done()]);
    chat.workspace.call("records/update", json!({ "model": "Customer", "id": 1, "values": { "creditLimit": 10 } }));
    chat.say(REQUEST);
    chat.answer("accept");
    chat.answer("refuse");
    let draft = chat.call("tests/draft", json!({ "from": "chat" }));
    assert!(draft["text"].to_string().contains("creditLimit") && draft["differences"] == json!([]), "{draft:#}");
}

#[test]
fn a_proposal_is_approved_saved_and_played_like_a_run() {
    let update = json!({ "model": "Product", "id": 1, "values": { "name": "House blend" } });
    let script = || [Reply::call("records_update", &update), done()];
    let chat = Chat { caller: agent("buyer", "iris"), ..Chat::new(script()) };
    chat.say("rename it");
    chat.answer("accept");
    assert_eq!(chat.call("tests/save", json!({ "from": "chat" }))["passed"], true);
    assert!(chat.workspace.read(FILE).contains("Product:"));
    chat.server.then(script());
    assert_eq!(play(&chat, "rename it")["status"], "passed");
}
