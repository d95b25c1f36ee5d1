use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::live_form::{Form, WIZARD, with_xml};
use crate::support::Workspace;

fn record<'w>(workspace: &'w Workspace, id: Option<i64>) -> Form<'w> {
    Form::open(workspace, "admin", json!({ "action": "trade.orders", "id": id, "record": true }))
}

fn choices(inputs: Value, interactions: Value) -> Value {
    json!({ "name": "recorded", "title": "Do it: now", "inputs": inputs, "interactions": interactions })
}

#[track_caller]
fn draft(form: &Form, choices: &Value) -> Value {
    let draft = form.call("recorder/draft", json!({ "choices": choices })).expect("it is there");
    let replay = &draft["replay"];
    let text = draft["text"].as_str().expect("a text");
    assert_eq!(replay["is_same"], true, "{text}{} {}", replay["result"]["message"], replay["differences"]);
    draft
}

#[test]
fn a_recording_becomes_a_procedure_with_inputs_a_guard_an_answer_and_a_test() {
    let workspace = Workspace::sample();
    let mut form = record(&workspace, Some(1));
    form.set("lines[#11]", "quantity", json!(100)).click("confirmBtn").act(json!({ "do": "answer", "accept": true }));
    assert_eq!(form.screen["recording"]["steps"], json!(["set lines[#11].quantity = 100", "click confirmBtn"]));
    form.call("recorder/stop", json!({})).unwrap();

    let plain = draft(&form, &choices(json!({}), json!([])));
    let named = plain["values"].as_array().unwrap().iter();
    let inputs: Value = named.map(|value| (value["key"].as_str().unwrap(), value["suggested_name"].clone())).collect();
    let chosen = choices(inputs, json!([plain["answers"][0]["key"]]));
    let text = draft(&form, &chosen)["text"].as_str().unwrap().to_owned();
    for part in [
        r#""lines[@line].quantity": "eval: inputs.quantity""#,
        "status == OrderStatus.DRAFT",
        ": accept",
        "type: integer",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }

    let before = workspace.read("skills/orders/procedures.yaml");
    for skill in ["orders", "brand-new"] {
        let saved = form.call("recorder/save", json!({ "choices": chosen, "skill": skill })).unwrap();
        let test = workspace.call("tests/save", json!({ "from": { "trial": saved["trial"] } }));
        assert_eq!(test["passed"], true);
    }
    assert_eq!(workspace.read("skills/orders/procedures.yaml"), format!("{before}\n{text}"));
    assert_eq!(
        form.call("recorder/save", json!({ "choices": chosen, "skill": "orders" })).unwrap_err().code,
        "not_written"
    );
    assert!(workspace.problems().iter().all(|problem| !problem.starts_with("error")), "{:?}", workspace.problems());
}

#[test]
fn typed_text_stays_text() {
    let workspace = Workspace::sample();
    let mut form = record(&workspace, Some(1));
    form.set("", "notes", json!("eval: 'it\\'s'\n\u{85}${x}")).act(json!({ "do": "save" }));
    assert_eq!(form.screen["saved"], true);
    form.call("recorder/stop", json!({})).unwrap();
    draft(&form, &choices(json!({}), json!([])));
}

#[test]
fn a_binding_follows_its_input() {
    let workspace = with_xml(r#"<field name="notes""#, r#"<field name="notes" x-bind="{{notes|uppercase}}""#, "");
    let mut form = record(&workspace, Some(1));
    form.set("", "notes", json!("rush")).act(json!({ "do": "save" }));
    form.call("recorder/stop", json!({})).unwrap();
    let text = draft(&form, &choices(json!({ "step 1": "note" }), json!([])))["text"].clone();
    assert!(text.as_str().unwrap().contains("(inputs.note)?.toUpperCase()"), "{text}");
}

#[test]
fn a_step_that_stops_is_taken_back_and_a_wizard_is_flagged() {
    let workspace = with_xml("<toolbar>", r#"<toolbar><button name="wizardBtn" onClick="edit-customer"/>"#, WIZARD);
    let mut form = record(&workspace, Some(1));
    form.click("cancelBtn").act(json!({ "do": "answer", "accept": false }));
    assert_eq!((&form.screen["stop"]["taken_back"], &form.screen["recording"]["steps"]), (&json!(true), &json!([])));
    form.click("wizardBtn");
    assert!(form.screen["recording"]["flags"][0].as_str().unwrap().contains("wizard “Hold”"));
    form.set("", "city", json!("Leeds")).act(json!({ "do": "save" })).act(json!({ "do": "close_wizard" }));
    form.call("recorder/stop", json!({})).unwrap();
    let replay = &form.call("recorder/draft", json!({ "choices": choices(json!({}), json!([])) })).unwrap()["replay"];
    assert_eq!((&replay["is_same"], &replay["differences"][0]["fields"][0]), (&json!(false), &json!("city")));
}

/// `kind` chooses the gesture, and `pick` its line or its value.
fn play(form: &mut Form, kind: u8, pick: usize) {
    let rows = form.part("lines")["rows"].as_array().cloned().unwrap_or_default();
    let line = rows.get(pick % rows.len().max(1)).map(|row| row["node"].as_str().expect("a text").to_owned());
    match (kind, line) {
        (0, _) => form.set("", "customer", json!({ "id": pick % 3 + 1 })),
        (1, _) => form.set("", "deliveryDate", json!(["2020-01-01", "2026-05-01"][pick % 2])),
        (2, Some(line)) => form.set(&line, "quantity", json!(pick * 13 + 1)),
        (3, Some(line)) => form.set(&line, "product", json!({ "id": pick % 3 + 1 })),
        (4, Some(line)) => form.act(json!({ "do": "remove", "node": line })),
        (5, Some(line)) => form.act(json!({ "do": "enter", "node": line })),
        (6, _) => form.act(json!({ "do": "discard" })),
        (7, _) => form.act(json!({ "do": "save" })),
        (8, _) if pick < 3 => form.click(["confirmBtn", "cancelBtn", "shipBtn"][pick]),
        _ => {
            form.act(json!({ "do": "add", "node": "", "collection": "lines" }));
            let added = form.part("lines")["rows"].as_array().expect("a list").last().map(|row| row["node"].clone());
            form.set(added.unwrap_or_default().as_str().unwrap_or_default(), "product", json!({ "id": pick % 3 + 1 }))
        }
    };
    while !form.screen["question"].is_null() {
        form.act(json!({ "do": "answer", "accept": pick != 1 }));
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(13), failure_persistence: None, max_shrink_iters: 40, ..Config::default() })]

    #[test]
    fn any_recording_replayed_leaves_the_same_store(
        id in prop::option::weighted(0.7, 1..3_i64),
        gestures in prop::collection::vec((0..10_u8, 0..6_usize), 1..14),
        with_inputs: bool,
    ) {
        let workspace = Workspace::sample();
        let mut form = record(&workspace, id);
        form.set("", "customer", json!({ "id": 1 }));
        gestures.into_iter().for_each(|(kind, pick)| play(&mut form, kind, pick));
        form.act(json!({ "do": "save" })).act(json!({ "do": "discard" }));
        form.call("recorder/stop", json!({})).unwrap();
        let plain = draft(&form, &choices(json!({}), json!([])));
        if with_inputs {
            let named = plain["values"].as_array().unwrap().iter();
            let inputs = named.map(|value| (value["key"].as_str().unwrap(), value["suggested_name"].clone())).collect();
            draft(&form, &choices(inputs, json!([])));
        }
    }
}
