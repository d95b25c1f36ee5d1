//! Which call takes which lines, and what it then reads.

use serde_json::{Value, json};

use crate::support::{Nursery, assert_says, calls, shown};

fn bodies(submission: &Value) -> Vec<&Value> {
    submission["calls"].as_array().expect("a list").iter().map(|call| &call["args"]["body"]).collect()
}

fn room_with(nursery: &Nursery, chosen: &[(&str, &[&str])]) -> i64 {
    let room = nursery.open(json!({}));
    for (task, items) in chosen {
        nursery.select(room, task, items.iter().map(|item| json!({ "ref": item })).collect());
    }
    room
}

#[test]
fn the_tasks_calls_go_in_their_order_and_a_playbooks_call_reads_them_by_task() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { z: { skill: visits }, a: { skill: visits } },
             submit: [{ name: tell, tool: book, args: { body.one: "$submitted[z.book].id", body.all: "$submitted[a.book].id" } }] }"#,
    );
    let done = nursery.submit(room_with(&nursery, &[("a", &["survey", "pruning"]), ("z", &["survey"])]), "ada");
    assert_eq!(calls(&done), ["z.book done", "a.book done", "a.book done", "tell done"]);
    assert_eq!(bodies(&done)[3], &json!({ "one": "B-1", "all": ["B-1", "B-1"] }));
}

#[test]
fn a_skills_second_call_reads_its_own_lines_result() {
    let skill = r#"{ kind: visit, submit: [{ name: hold, tool: book, args: { body.x: "$item.ref" }, output: { id: { from: "$output.id" } } },
        { name: keep, tool: book, args: { body.x: "$item.ref", body.of: "$submitted[hold].id" } }] }"#;
    let nursery = Nursery::with_skills("{ name: p, tasks: { t: { skill: own } } }", &[("own", skill)]);
    let done = nursery.submit(room_with(&nursery, &[("t", &["survey", "pruning"])]), "ada");
    assert_eq!(bodies(&done)[3], &json!({ "x": "pruning", "of": "B-1" }));
}

#[test]
fn a_selection_by_kind_takes_every_task_of_those_kinds() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { a: { skill: plants }, b: { skill: pots }, c: { skill: plants }, d: { skill: visits } },
             submit: [{ name: all, tool: book, args: { body.x: "$selection[kind=plant,pot]" } }] }"#,
    );
    let room = room_with(&nursery, &[("c", &["fern"]), ("b", &["clay"]), ("a", &["palm"]), ("d", &["survey"])]);
    let done = nursery.submit(room, "ada");
    assert_eq!(calls(&done), ["d.book done", "all done"]);
    assert_eq!(bodies(&done)[1]["x"], json!(["palm", "clay", "fern"].map(|slug| json!({ "slug": slug, "qty": 1 }))));
}

#[test]
fn a_line_of_which_nothing_would_be_sent_holds_its_call() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { a: { skill: plants }, b: { skill: pots } },
             submit: [{ name: d, tool: book, args: { body.x: "$selection[task=a,b]" }, line: { light: "$line.fields.light" } }] }"#,
    );
    let held = nursery.submit(room_with(&nursery, &[("a", &["fern"]), ("b", &["clay"])]), "ada");
    assert_eq!((calls(&held), &held["effects"]), (vec!["d held".into()], &json!(0)));
    assert_says(&held["message"], "nothing for Clay pot");
}

#[test]
fn of_a_pair_of_extra_lines_the_form_chooses_one() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { t: { skill: pots } }, submit_guard: { form: { n: { type: quantity, required: true } } },
             submit: [{ name: d, tool: book, args: { body.x: "$selection[task=t]" }, extra_lines: [
               { ref: label, quantity: "$submit.n", when: "$submit.n > 0" }, { ref: fern, quantity: 1.0, when: "$submit.n == 0" }] }] }"#,
    );
    for (n, slug, qty) in [(json!("2.0"), "label", 2), (json!(0), "fern", 1)] {
        let done = nursery.submit_with(room_with(&nursery, &[("t", &["clay"])]), "ada", json!({ "n": n }), None);
        assert_eq!(bodies(&done)[0]["x"], json!([{ "slug": "clay", "qty": 1 }, { "slug": slug, "qty": qty }]));
    }
}

#[test]
fn outside_a_playbook_an_extra_line_reads_the_stations_form() {
    let skill = r#"{ kind: pot, submit: [{ name: d, tool: book, args: { body.x: "$selection" }, line: "$line.ref",
        extra_lines: [{ ref: label, when: "$submit.gate == 'back'" }] }] }"#;
    let nursery = Nursery::with_skills("", &[("own", skill)]);
    for (gate, sent) in [("back", json!(["clay", "label"])), ("front", json!(["clay"]))] {
        let room = nursery.runner().open(None, Default::default()).unwrap();
        nursery.select(room, "own", json!([{ "ref": "clay" }]));
        assert_eq!(bodies(&nursery.submit_with(room, "ada", json!({ "gate": gate }), None))[0]["x"], sent);
    }
}

#[test]
fn two_playbooks_that_share_a_call_by_an_anchor_each_send_it_once() {
    let nursery = Nursery::new(
        "{ name: q, tasks: &tasks { plants: { skill: plants } }, submit: [&call DELIVER] }, { name: p, tasks: *tasks , submit: [*call ] }",
    );
    for name in ["p", "q"] {
        let room = nursery.runner().open(Some(name), Default::default()).unwrap();
        nursery.select(room, "plants", json!([{ "ref": "fern" }]));
        assert_eq!(calls(&nursery.submit(room, "ada")), ["deliver done"]);
    }
    assert_eq!(nursery.runner().tenant_requests(9).unwrap().len(), 2);
}

#[test]
fn an_output_that_is_not_of_its_type_holds_its_reader() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { plants: { skill: plants } },
             submit: [DELIVER, { name: tell, tool: book, args: { body.of: "$submitted[deliver]" } }] }"#,
    );
    nursery.fault("deliver", json!({ "reply": { "id": true } }));
    assert_eq!(calls(&nursery.submit(nursery.palms(1), "ada")), ["deliver done", "tell held"]);
}

#[test]
fn the_preview_warns_of_a_reader_whose_source_has_no_line() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { plants: { skill: plants }, t: { skill: visits, params: { note: "$submitted[deliver].id" } } },
             submit: [DELIVER] }"#,
    );
    let room = room_with(&nursery, &[("plants", &[]), ("t", &["survey"])]);
    assert_says(&shown(nursery.runner().preview(room, &Default::default()))["warnings"][0], "no line to send");
}

#[test]
fn a_sub_playbooks_failure_holds_its_parents_irreversible_calls() {
    let nursery = Nursery::new(
        "{ name: p, tasks: { first: { playbook: child } }, submit: [{ name: pay, tool: pay }] },
         { name: child, tasks: { plants: { skill: plants } }, submit: [DELIVER] }",
    );
    let room = nursery.open(json!({}));
    let child = nursery.runner().enter(room, "first").unwrap();
    nursery.select(child, "plants", json!([{ "ref": "fern" }]));
    nursery.fault("deliver", json!({ "fail": "No van" }));
    nursery.submit(child, "ada");
    assert_eq!(calls(&nursery.submit(room, "ada")), ["pay held"]);

    nursery.fault("deliver", Value::Null);
    nursery.runner().retry(child, &"ada".into()).unwrap();
    assert_eq!(calls(&shown(nursery.runner().retry(room, &"ada".into()))), ["pay done"]);
}
