use greenroom_playbooks::People;
use serde_json::json;

use crate::support::{Nursery, assert_refuses, assert_says, calls, shown};

#[test]
fn a_task_opens_after_those_that_it_names_and_those_whose_call_it_reads() {
    let nursery = Nursery::new(
        r#"{ name: p, submit: [DELIVER], tasks: { talk: { skill: advice }, plants: { skill: plants, after: [talk] },
             visit: { skill: visits, params: { note: "$submitted[deliver].id" } } } }"#,
    );
    let room = nursery.open(json!({}));
    assert_refuses(nursery.try_select(room, "plants", json!([])), "waits for talk");
    nursery.select(room, "talk", json!([]));
    assert_refuses(nursery.try_select(room, "visit", json!([])), "waits for plants");
    nursery.select(room, "plants", json!([{ "ref": "fern" }]));
    nursery.select(room, "visit", json!([{ "ref": "survey" }, { "ref": "pruning" }]));

    let submission = nursery.submit(room, "ada");
    assert_eq!(calls(&submission), ["deliver done", "visit.book done", "visit.book done"]);
    assert_eq!(submission["calls"][2]["args"], json!({ "body": { "what": "pruning", "note": "D-1" } }));
    assert_refuses(nursery.try_select(room, "plants", json!([])), "closed by its submit");
}

#[test]
fn a_line_must_fit_the_catalogue_and_its_kind() {
    let nursery =
        Nursery::new("{ name: p, submit: [DELIVER], tasks: { plants: { skill: plants }, visit: { skill: visits } } }");
    let room = nursery.open(json!({}));
    for (task, line, reason) in [
        ("plants", json!({ "ref": "fren" }), "did you mean `fern`"),
        ("plants", json!({ "ref": "clay" }), "of the kind plant"),
        ("plants", json!({ "ref": "fern", "quantity": 0 }), "from 1"),
        ("plants", json!({ "ref": "fern", "fields": { "size": "huge" } }), "one of small, large"),
        ("plants", json!({ "ref": "fern", "fields": { "colour": "red" } }), "no field `colour`"),
        ("visit", json!({ "ref": "survey", "quantity": 2 }), "no quantities"),
    ] {
        assert_refuses(nursery.try_select(room, task, json!([line])), reason);
    }
    assert_says(&nursery.submit(room, "ada")["message"], "no line");
}

#[test]
fn a_skills_calls_give_way_to_the_playbooks_and_still_run_outside_it() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { visit: { skill: visits } },
             submit: [{ name: all, tool: deliver, args: { body.codes: "$selection[kind=visit]" }, line: "$line.ref" }] }"#,
    );
    let room = nursery.open(json!({}));
    nursery.select(room, "visit", json!([{ "ref": "survey" }, { "ref": "pruning" }]));
    let inside = nursery.submit(room, "ada");
    assert_eq!(
        (calls(&inside), &inside["calls"][0]["args"]["body"]["codes"]),
        (vec!["all done".into()], &json!(["survey", "pruning"]))
    );

    let room = nursery.runner().open(None, People::default()).unwrap();
    nursery.select(room, "visits", json!([{ "ref": "survey" }]));
    assert_says(&nursery.submit(room, "ada")["message"], "`gate` is required");
    assert_eq!(calls(&nursery.submit_with(room, "ada", json!({ "gate": "left" }), None)), ["visits.book done"]);
}

#[test]
fn a_line_that_no_call_sends_is_held_and_names_the_playbook() {
    let nursery = Nursery::guarded("{}");
    let room = nursery.runner().open(None, People::default()).unwrap();
    nursery.select(room, "plants", json!([{ "ref": "fern" }]));
    let submission = nursery.submit_with(room, "ada", json!({ "gate": "left" }), None);
    assert_eq!((&submission["status"], &submission["effects"]), (&json!("partial"), &json!(0)));
    assert_says(&submission["message"], "open the playbook p");
    assert_eq!(
        (calls(&submission), &shown(nursery.runner().view(room))["state"]),
        (vec!["plants held".into()], &json!("open"))
    );
}

#[test]
fn a_skills_own_calls_replace_its_kinds_and_may_take_all_its_lines_at_once() {
    let own = r#"{ kind: visit, submit: [
        { name: after, tool: book, args: { body.of: "$submitted[list].id" } },
        { name: list, tool: book, args: { body.all: "$selection" }, output: { id: { from: "$output.id" } } }] }"#;
    let nursery = Nursery::with_skills("{ name: p, tasks: { t: { skill: own } } }", &[("own", own)]);
    let room = nursery.open(json!({}));
    nursery.select(room, "t", json!([{ "ref": "survey" }]));
    let submission = nursery.submit(room, "ada");
    assert_eq!(calls(&submission), ["t.list done", "t.after done"]);
    assert_eq!(submission["calls"][0]["args"]["body"]["all"], json!([{ "slug": "survey", "qty": 1 }]));
}

#[test]
fn a_sub_playbook_submits_only_its_own_and_its_parent_resumes_with_the_result() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { first: { playbook: child, params: { why: gift } }, visit: { skill: visits, after: [first] } },
             submit: [{ name: thank, tool: book, args: { body.of: "$submitted[first.deliver].id" } }] },
           { name: child, tasks: { plants: { skill: plants } },
             submit: [DELIVER, { name: note, tool: book, args: { body.why: "$params.why" } }] }"#,
    );
    let room = nursery.open(json!({}));
    let child = nursery.runner().enter(room, "first").unwrap();
    assert_eq!(nursery.runner().enter(room, "first").unwrap(), child);
    assert_refuses(nursery.try_select(room, "visit", json!([])), "waits for first");
    assert_says(&nursery.submit(room, "ada")["message"], "still open");

    nursery.select(child, "plants", json!([{ "ref": "fern" }]));
    let own = nursery.submit(child, "ada");
    assert_eq!(calls(&own), ["deliver done", "note done"]);
    assert_eq!(own["calls"][1]["args"]["body"]["why"], "gift");

    nursery.select(room, "visit", json!([{ "ref": "survey" }]));
    let parent = nursery.submit(room, "ada");
    assert_eq!(calls(&parent), ["visit.book done", "thank done"]);
    assert_eq!(parent["calls"][1]["args"]["body"]["of"], "D-1");
}
