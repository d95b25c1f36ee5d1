use greenroom_store::Answer;
use serde_json::{Value, json};

use crate::support::{Nursery, STATION, assert_refuses, assert_says, shown, station_from, users};

/// Those who can submit a fern (10.50) or a palm (100), each with the receipt's rule.
fn admitted(rules: &str, people: Value, item: &str) -> String {
    let nursery =
        Nursery::guarded(&if rules.is_empty() { "{}".into() } else { format!("{{ submitted_by: [{rules}] }}") });
    let attempt = |by: &str| {
        let room = nursery.open(people.clone());
        nursery.select(room, "plants", json!([{ "ref": item }]));
        let submission = nursery.submit(room, by);
        assert_eq!(submission["effects"], i32::from(submission["status"] == "submitted"));
        submission["receipt"]
            .as_object()
            .map(|receipt| format!("{}:{}", receipt["by"].as_str().expect("a name"), receipt["rule"]))
    };
    ["agent", "anonymous", "root", "ada", "bo", "di"].into_iter().filter_map(attempt).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_kind_of_who_names_its_people() {
    let people = json!({ "owner": "ada", "principal": "di" });
    assert_eq!(admitted("", people.clone(), "fern"), "anonymous:null ada:null bo:null di:null");
    assert_eq!(admitted("{ who: owner }", people.clone(), "fern"), "ada:1");
    assert_eq!(admitted("{ who: owner }", json!({ "owner": "di" }), "fern"), "", "an owner must be verified");
    assert_eq!(admitted("{ who: principal }", people.clone(), "fern"), "di:1");
    assert_eq!(admitted("{ who: user.approver }", people.clone(), "fern"), "bo:1");
    assert_eq!(admitted("{ who: user.approver }", json!({ "principal": "ada" }), "fern"), "bo:1");
    assert_eq!(admitted("{ who: { role: buyer } }", people, "fern"), "bo:1", "and never an administrator");
}

#[test]
fn the_first_rule_whose_condition_holds_decides() {
    let rules = r#"{ who: agent, when: "total < 50 and agent.mode == 'alone'" }, { who: { role: buyer }, when: "total >= 50" }, { who: owner }"#;
    let alone = json!({ "owner": "ada", "agent_mode": "alone" });
    assert_eq!(admitted(rules, alone.clone(), "fern"), "agent:1 ada:3");
    assert_eq!(admitted(rules, alone, "palm"), "bo:2");
    assert_eq!(admitted(rules, json!({ "owner": "ada" }), "fern"), "ada:3");
    assert_eq!(admitted(r#"{ who: owner, when: "total > 50" }"#, json!({ "owner": "ada" }), "fern"), "");
}

#[test]
fn the_strictest_layer_wins() {
    let agent = r#"{ who: agent, when: "total < 50" }"#;
    let layered = |layer: &str| json!({ "owner": "ada", "layers": [layer] });
    assert_eq!(admitted(agent, json!({ "owner": "ada" }), "fern"), "agent:1");
    assert_eq!(admitted(agent, layered("careful"), "fern"), "ada:null");
    assert_eq!(admitted(agent, layered("automatic"), "fern"), "agent:1");
    assert_eq!(admitted("{ who: owner }", layered("automatic"), "fern"), "ada:1");
    assert_eq!(admitted("{ who: owner }", layered("automatic"), "palm"), "", "a layer with no matching rule refuses");
    let both = json!({ "owner": "ada", "layers": ["automatic", "careful"] });
    assert_eq!(admitted(agent, both, "fern"), "ada:null");
}

#[test]
fn the_form_is_typed_and_tells_every_fault() {
    let nursery = Nursery::guarded(
        "{ form: { ok: { type: boolean, required: true }, tel: { type: phone, required: true }, n: { type: quantity }, on: { type: date } } }",
    );
    let room = nursery.palms(1);
    let refused = nursery.submit_with(room, "ada", json!({ "ok": false, "n": -1, "on": "2026-02-30", "x": 1 }), None);
    assert_eq!(refused["field_errors"].as_object().unwrap().keys().collect::<Vec<_>>(), ["ok", "tel", "n", "on", "x"]);
    assert_eq!((&refused["status"], &refused["effects"]), (&json!("refused"), &json!(0)));
    let done =
        nursery.submit_with(room, "ada", json!({ "ok": true, "tel": "+1 202 555 0100", "n": "2", "on": " " }), None);
    assert_eq!(done["receipt"]["recap"]["answers"], json!([["ok", true], ["tel", "+1 202 555 0100"], ["n", 2]]));
}

#[test]
fn any_change_of_lines_voids_a_confirmed_recap() {
    let nursery = Nursery::guarded("{ confirm: true }");
    let room = nursery.palms(1);
    let asked = nursery.submit(room, "ada");
    assert_eq!((&asked["status"], &asked["recap"]["total"]), (&json!("suspended"), &json!("100")));
    nursery.select(room, "plants", json!([{ "ref": "fern" }]));
    nursery.select(room, "plants", json!([{ "ref": "palm" }]));
    let again = nursery.submit_with(room, "ada", json!({}), asked["recap"]["token"].as_str());
    assert_says(&again["message"], "has changed");
    assert_eq!(nursery.submit_with(room, "ada", json!({}), again["recap"]["token"].as_str())["status"], "submitted");
}

fn with_policies() -> Nursery {
    Nursery::guarded("{ guards: [{ policy: slow }, { policy: costly }, { policy: vast }] }")
}

fn cards(submission: &Value) -> Vec<i64> {
    serde_json::from_value(submission["waiting"][0]["cards"].clone()).expect("card ids")
}

#[test]
fn a_policy_warns_or_refuses() {
    let nursery = with_policies();
    assert_eq!(nursery.submit(nursery.palms(3), "ada")["receipt"]["warnings"], json!(["It takes a week."]));
    assert_eq!(nursery.submit(nursery.palms(10), "ada")["message"], "It is too much.");
    assert!(nursery.store.waiting_cards(nursery.runner().now).unwrap().is_empty());
}

#[test]
fn one_approver_lets_the_submit_go_on() {
    let nursery = with_policies();
    let room = nursery.palms(4);
    let waiting = nursery.submit(room, "ada");
    assert_eq!((&waiting["status"], &waiting["waiting"][0]["approvers"]), (&json!("suspended"), &json!(["bo", "cy"])));
    assert_eq!(cards(&nursery.submit(room, "ada")), cards(&waiting), "a repeat asks no one twice");

    let [bo, cy] = cards(&waiting)[..] else { panic!("two cards") };
    assert_refuses(nursery.runner().answer(bo, "root", Answer::Accept), "no one else");
    let done = shown(nursery.runner().answer(cy, "cy", Answer::Accept));
    assert_eq!((&done["receipt"]["by"], &done["effects"]), (&json!("ada"), &json!(1)));
    assert_eq!(done["receipt"]["approvals"], json!([{ "policy": "costly", "by": "cy" }]));
    assert!(nursery.runner().answer(bo, "bo", Answer::Refuse).is_err());
}

#[test]
fn an_approval_is_for_the_lines_that_it_showed() {
    let nursery = with_policies();
    let room = nursery.palms(4);
    let first = cards(&nursery.submit(room, "ada"))[0];
    nursery.select(room, "plants", json!([{ "ref": "palm", "quantity": 8 }]));
    assert!(nursery.runner().answer(first, "bo", Answer::Accept).is_err());

    let second = cards(&nursery.submit(room, "ada"))[0];
    assert_says(&shown(nursery.runner().answer(second, "bo", Answer::Refuse))["message"], "bo declined");
    assert_eq!(shown(nursery.runner().view(room))["state"], "open");
    assert!(nursery.runner().tenant_requests(9).unwrap().is_empty());
}

#[test]
fn the_table_of_submitters_follows_the_total_and_the_mode() {
    let nursery = Nursery::guarded(
        r#"{ submitted_by: [{ who: agent, when: "total <= 50 and agent.mode == 'alone'" }, { who: owner, when: "total < 200" }] }"#,
    );
    let table = &shown(nursery.runner().preview(nursery.palms(1), &Default::default()))["submitters"];
    assert_eq!(table["bands"], json!(["up to 50", "above 50, below 200", "from 200"]));
    let rows = table["rows"].as_array().unwrap();
    let allowed =
        |row: &Value| row["bands"].as_array().unwrap().iter().map(|band| band["allowed"] == true).collect::<Vec<_>>();
    assert_eq!(
        (allowed(&rows[0]), allowed(&rows[1]), &rows[1]["mode"]),
        (vec![false; 3], vec![true, false, false], &json!("alone"))
    );
    assert_eq!(allowed(rows.iter().find(|row| row["by"] == "ada").unwrap()), [true, true, false]);
}

#[test]
fn outside_a_playbook_the_stations_own_rules_say_who_submits() {
    let settings = format!("{STATION}  submitted_by: [{{ who: owner }}]\n");
    let nursery = Nursery { station: station_from(&settings, "playbooks: []", &[], &users()), ..Nursery::new("") };
    let room = nursery.runner().open(None, serde_json::from_value(json!({ "owner": "ada" })).unwrap()).unwrap();
    nursery.select(room, "visits", json!([{ "ref": "survey" }]));
    let submit = |by| nursery.submit_with(room, by, json!({ "gate": "back" }), None)["status"].clone();
    assert_eq!([submit("bo"), submit("ada")], ["refused", "submitted"]);
}
