//! What a room says of itself as approvals, retries and cancellations go by.

use greenroom_store::Answer;
use serde_json::{Value, json};

use crate::support::{Nursery, assert_refuses, assert_says, calls, shown};

fn with_child() -> Nursery {
    Nursery::new(
        "{ name: p, tasks: { first: { playbook: child } }, submit: [{ name: pay, tool: pay }] },
         { name: child, tasks: { plants: { skill: plants } }, submit: [DELIVER], submit_guard: { guards: [{ policy: costly }] } }",
    )
}

fn child_with_palms(nursery: &Nursery, room: i64, quantity: u32) -> i64 {
    let child = nursery.runner().enter(room, "first").expect("the sub-playbook opens");
    nursery.select(child, "plants", json!([{ "ref": "palm", "quantity": quantity }]));
    child
}

fn view(nursery: &Nursery, room: i64) -> Value {
    shown(nursery.runner().view(room))
}

fn waiting_cards(nursery: &Nursery) -> Vec<(i64, String)> {
    let cards = nursery.store.waiting_cards(nursery.runner().now).expect("the cards");
    cards.into_iter().map(|card| (card.id, card.user)).collect()
}

#[test]
fn a_receipt_follows_its_calls_and_keeps_every_attempt() {
    let (nursery, ada) = (with_child(), "ada".into());
    let room = nursery.open(json!({}));
    let child = child_with_palms(&nursery, room, 1);
    nursery.fault("deliver", json!({ "fail": "No van" }));
    assert_eq!(nursery.submit(child, "ada")["can_retry"], true);
    let held = nursery.submit(room, "ada");
    assert_says(&held["receipt"]["warnings"][0], "`first.deliver` is not done");
    assert_eq!(held["can_retry"], false, "only the sub-playbook's retry can help");
    assert_eq!([&view(&nursery, child)["outcome"], &view(&nursery, room)["outcome"]], ["failed", "held"]);

    nursery.fault("deliver", Value::Null);
    let retried = shown(nursery.runner().retry(child, &"bo".into()));
    let attempts = retried["calls"][0]["attempts"].as_array().unwrap().iter();
    let attempts: Value =
        attempts.map(|attempt| json!([attempt["by"], attempt["status"], attempt["message"]])).collect();
    assert_eq!(attempts, json!([["ada", "failed", "No van"], ["bo", "done", null]]));
    assert_eq!(view(&nursery, room)["submission"]["can_retry"], true);
    let done = shown(nursery.runner().retry(room, &ada));
    assert_eq!((&done["status"], &done["receipt"]["warnings"]), (&json!("submitted"), &json!([])));
}

#[test]
fn cancelled_and_unknown_calls_are_not_a_submitted_room() {
    let nursery =
        Nursery::new("{ name: p, tasks: { plants: { skill: plants } }, submit: [DELIVER, { name: b, tool: book }] }");
    let room = nursery.palms(1);
    nursery.submit(room, "ada");
    let cancel = |position| shown(nursery.runner().cancel(room, position, &"ada".into()))["status"].clone();
    assert_eq!([cancel(0), cancel(1)], ["partly_cancelled", "cancelled"]);
    assert_eq!(view(&nursery, room)["outcome"], "cancelled");

    nursery.fault("book", json!("timeout"));
    let lost = nursery.palms(1);
    assert_eq!(nursery.submit(lost, "ada")["can_retry"], false);
    assert_eq!(view(&nursery, lost)["outcome"], "unknown");
}

#[test]
fn a_change_of_answers_voids_the_approval() {
    let nursery = Nursery::guarded("{ form: { tel: { type: phone } }, confirm: true, guards: [{ policy: costly }] }");
    let (old, new) = (json!({ "tel": "+1 202 555 0100" }), json!({ "tel": "+1 202 555 0199" }));
    let wait = |room| {
        let recap = nursery.submit_with(room, "ada", old.clone(), None);
        nursery.submit_with(room, "ada", old.clone(), recap["recap"]["token"].as_str());
        waiting_cards(&nursery)[0].0
    };
    let room = nursery.palms(4);
    let card = wait(room);
    assert_eq!((&view(&nursery, room)["answers"], &view(&nursery, room)["submitter"]), (&old, &json!("ada")));
    nursery.runner().set_answers(room, json!({ "tel": " +1 202 555 0100 " }).as_object().unwrap()).unwrap();
    assert_eq!(view(&nursery, room)["state"], "waiting", "the same number is no change");

    nursery.runner().set_answers(room, new.as_object().unwrap()).unwrap();
    assert_refuses(nursery.runner().answer(card, "bo", Answer::Accept), "withdrawn");
    assert_eq!(view(&nursery, room)["setback"]["kind"], "answers_changed");

    let card = wait(room);
    assert_says(&nursery.submit_with(room, "ada", new, None)["message"], "confirm the recap");
    assert_refuses(nursery.runner().answer(card, "bo", Answer::Accept), "withdrawn");
    assert!(nursery.runner().tenant_requests(9).unwrap().is_empty());
}

#[test]
fn a_submitter_is_not_asked_to_approve_and_a_refusal_is_remembered() {
    let nursery = Nursery::guarded("{ guards: [{ policy: costly }] }");
    let room = nursery.palms(4);
    nursery.submit(room, "bo");
    let [(card, user)] = &waiting_cards(&nursery)[..] else { panic!("one card") };
    assert_eq!(user, "cy");
    nursery.runner().answer(*card, "cy", Answer::Refuse).unwrap();
    assert_eq!(view(&nursery, room)["outcome"], "declined");
    nursery.submit(room, "bo");
    assert_eq!(view(&nursery, room)["outcome"], Value::Null);
}

#[test]
fn a_sub_playbook_is_abandoned_unless_a_call_of_its_is_in_effect() {
    let nursery = with_child();
    let room = nursery.open(json!({}));
    let first = child_with_palms(&nursery, room, 4);
    nursery.submit(first, "ada");
    nursery.runner().abandon(room, "first").unwrap();
    assert_eq!((waiting_cards(&nursery), &view(&nursery, first)["outcome"]), (vec![], &json!("abandoned")));
    assert_says(&nursery.submit(first, "ada")["message"], "abandoned");

    let second = child_with_palms(&nursery, room, 1);
    nursery.submit(second, "ada");
    assert_eq!(view(&nursery, room)["tasks"][0]["can_abandon"], false);
    assert_refuses(nursery.runner().abandon(room, "first"), "cancel it first");
    nursery.runner().cancel(second, 0, &"ada".into()).unwrap();
    nursery.runner().abandon(room, "first").unwrap();
    assert_eq!(calls(&nursery.submit(room, "ada")), ["pay done"]);
}

#[test]
fn answers_that_doom_every_call_leave_the_room_open_and_the_others_offer_no_retry() {
    let playbook = |more: &str| {
        Nursery::new(&format!(
            r#"{{ name: p, tasks: {{ plants: {{ skill: plants }} }}, submit_guard: {{ form: {{ n: {{ type: quantity }} }} }},
                 submit: [{{ name: d, tool: book, args: {{ body.all: "$selection[task=plants]" }},
                   extra_lines: [{{ ref: label, quantity: "$submit.n" }}] }}, {{ name: pay, tool: pay }}{more}] }}"#
        ))
    };
    let nursery = playbook("");
    let room = nursery.palms(1);
    let stopped = nursery.submit_with(room, "ada", json!({ "n": 1.5 }), None);
    assert_eq!((calls(&stopped), &stopped["receipt"]), (vec!["d held".into(), "pay held".into()], &Value::Null));
    assert_says(&shown(nursery.runner().preview(room, &Default::default()))["obstacle"], "positive whole number");
    assert_eq!(nursery.submit_with(room, "ada", json!({ "n": 2 }), None)["status"], "submitted");

    let nursery = playbook(", { name: other, tool: book }");
    let partial = nursery.submit_with(nursery.palms(1), "ada", json!({ "n": 1.5 }), None);
    assert_eq!((&partial["effects"], &partial["can_retry"]), (&json!(1), &json!(false)));
}
