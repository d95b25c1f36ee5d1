//! A server's chats, as Axelor 10's documentation describes them.

use greenroom_tests::scripted_server::{Reply, ScriptedServer};
use serde_json::{Value, json};

use super::{KEY, Staging};

const READ: [&str; 3] = ["inbox", "--on", "staging"];
const CHECK: &str = "action-order-check-customer";
const WRITTEN: &str = "This order is above the credit limit of ${customer.name}. Confirm it all the same?";

/// Each list of parts is one message of `nora`'s. A page has two.
fn serving(messages: Vec<Value>) -> ScriptedServer {
    ScriptedServer::start(move |request| {
        let criteria = request.json()["data"]["criteria"].as_array().cloned().unwrap_or_default();
        let after = criteria.iter().find(|it| it["fieldName"] == "id").and_then(|it| it["value"].as_u64()).unwrap_or(0);
        let rest = messages.iter().zip(1..).skip(after as usize).map(|(parts, id): (_, u64)| {
            json!({ "id": id, "parts": parts.to_string(), "chat": { "id": 1 }, "chat.createdBy.code": "nora" })
        });
        let rest: Vec<_> = rest.collect();
        Reply::json(json!({ "status": 0, "total": rest.len(), "data": rest[..rest.len().min(2)] }))
    })
}

fn call(call: &str, procedure: &str, id: i64, ending: Value) -> Value {
    let input = json!({ "procedure": procedure, "id": id });
    let mut part =
        json!({ "type": "tool-run_procedure", "toolCallId": call, "state": "output-available", "input": input });
    part.as_object_mut().expect("a part").extend(ending.as_object().cloned().expect("keys"));
    json!([{ "type": "step-start" }, { "type": "text", "text": "Something private" }, part])
}

fn asked(customer: &str) -> String {
    WRITTEN.replace("${customer.name}", customer)
}

#[test]
fn stopped_runs_are_grouped_by_procedure_and_question() {
    let question = json!({ "source": CHECK, "message": WRITTEN, "displayed": asked("Platform Nine") });
    let suspended = json!({ "output": { "status": "SUSPENDED", "result": { "question": question } } });
    let no = json!({ "source": CHECK, "message": asked("The Copper Kettle"), "accepted": false });
    let failed = |id| json!({ "output": { "status": "ERROR", "message": format!("Order {id} has no lines.") } });
    let server = serving(vec![
        call("a", "confirm_order", 2, suspended.clone()),
        call("b", "confirm_order", 7, suspended.clone()),
        // The same call, once its user has answered.
        call("b", "confirm_order", 7, json!({ "output": { "status": "DONE" } })),
        call("c", "confirm_order", 8, suspended),
        call("d", "confirm_order", 9, json!({ "output": { "status": "CANCELLED", "answers": [no] } })),
        call("e", "confirm_order", 10, failed(10)),
        call("f", "confirm_order", 11, failed(11)),
        call("g", "cancel_order", 1, json!({ "state": "output-denied" })),
        call("h", "retired", 1, json!({ "state": "output-error", "errorText": "No such procedure" })),
        json!([{ "type": "dynamic-tool", "toolName": "search_records", "state": "something-new" }]),
    ]);
    let staging = Staging::at(&server.url, KEY, &[]);

    let report = staging.json(0, &READ);
    assert_eq!((&report["messages"], &report["runs"]), (&json!(10), &json!(8)));
    let groups = report["groups"].as_array().expect("groups");
    let listed: Vec<_> =
        groups.iter().map(|it| json!([it["skill"], it["procedure"], it["words"], it["endings"]])).collect();
    assert_eq!(
        json!(listed),
        json!([
            ["orders", "confirm_order", WRITTEN, [["unanswered", 2], ["answered_no", 1]]],
            ["orders", "confirm_order", "Order 11 has no lines.", [["failed", 2]]],
            ["orders", "cancel_order", null, [["declined", 1]]],
            [null, "retired", "No such procedure", [["failed", 1]]],
        ])
    );
    assert_eq!((&groups[0]["latest"]["id"], &groups[0]["users"]), (&json!(9), &json!(["nora"])));
    assert!(server.requests().iter().all(|request| request.path == "/ws/rest/com.axelor.ai.db.AiChatMessage/search"));
    assert!(!staging.greenroom.read(".greenroom/production/staging.json").contains("Something private"));

    let message = &groups[0]["question"]["message"];
    let standing = json!({ "skill": "orders", "procedure": "confirm_order", "source": CHECK, "message": message, "answer": "accept" });
    staging.json(0, &["do", "inbox/remember", &standing.to_string()]);
    let text = staging.text(0, &READ);
    assert!(
        text.contains("3 runs: 2 left unanswered, 1 answered No.") && text.contains("now answers it: accept"),
        "{text}"
    );
}

#[test]
fn a_shape_that_is_not_known_fails_and_keeps_nothing() {
    let good = call("a", "cancel_order", 1, json!({ "state": "output-denied" }));
    for (parts, words) in [
        (json!({ "type": "text" }), "its `parts` are not a list"),
        (json!([{ "kind": "text" }]), "its part 1 has no `type`"),
        (call("b", "confirm_order", 1, json!({ "state": "parked" })), "the call's state is `parked`"),
        (call("b", "confirm_order", 1, json!({ "output": "All good" })), "`output` has no `status`"),
        (call("b", "confirm_order", 1, json!({ "output": { "status": "PAUSED" } })), "the run's status is `PAUSED`"),
    ] {
        let staging = Staging::at(&serving(vec![good.clone(), parts]).url, KEY, &[]);
        let message = staging.error("bad_reply", &READ);
        assert!(message.contains("chat message 2") && message.contains(words), "{message}");
        assert!(!staging.greenroom.path(".greenroom/production/staging.json").exists());
    }
}

#[test]
fn pages_that_repeat_themselves_are_an_error() {
    let cached = ScriptedServer::start(|_| {
        Reply::json(json!({ "status": 0, "total": 9, "data": [{ "id": 1, "parts": "[]" }] }))
    });
    assert!(Staging::at(&cached.url, KEY, &[]).error("bad_reply", &READ).contains("do not follow each other"));
}

#[test]
fn other_users_chats_are_for_an_administrator() {
    let server = serving(Vec::new());
    Staging::at(&server.url, KEY, &[]).error("denied", &[&READ[..], &["--as", "nora"]].concat());
    assert_eq!(server.requests().len(), 0);
}
