use greenroom_store::Store;
use serde_json::{Value, json};

use crate::support::{Nursery, assert_refuses, assert_says, calls, shown};

fn with_calls(calls: &str) -> Nursery {
    Nursery::new(&format!("{{ name: p, tasks: {{ plants: {{ skill: plants }} }}, submit: [{calls}] }}"))
}

fn paid_delivery() -> Nursery {
    with_calls(
        r#"{ name: pay, tool: pay }, { name: note, tool: book, args: { body.of: "$submitted[deliver].id" } }, DELIVER,
           { name: other, tool: book }"#,
    )
}

#[test]
fn a_line_takes_its_sources_and_leaves_out_what_it_lacks() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { plants: { skill: plants }, pots: { skill: pots } }, submit_guard: { form: { tel: { type: phone } } },
             submit: [{ name: d, tool: deliver, args: { body.goods: "$selection[task=pots,plants]", body.to.phone: "$submit.tel" },
               line: { code: "$line.ref", count: "$line.quantity", price: "$line.price", priceText: "$line.price",
                       size: "$line.fields.size", light: "$line.fields.light" },
               extra_lines: [{ ref: label }] }] }"#,
    );
    let room = nursery.open(json!({}));
    nursery.select(room, "pots", json!([{ "ref": "clay" }]));
    nursery.select(room, "plants", json!([{ "ref": "fern", "quantity": 2, "fields": { "size": "large" } }]));
    let goods = json!([
        { "code": "fern", "count": 2, "price": 10.5, "priceText": "10.50", "size": "large", "light": "shade" },
        { "code": "clay", "count": 1, "price": 4, "priceText": "4" },
        { "code": "label", "count": 1 },
    ]);
    let preview = shown(nursery.runner().preview(room, &Default::default()));
    assert!(nursery.runner().tenant_requests(9).unwrap().is_empty());
    let submission = nursery.submit(room, "ada");
    assert_eq!(submission["calls"][0]["args"], json!({ "body": { "goods": goods } }));
    assert_eq!(preview["calls"][0]["args"], submission["calls"][0]["args"]);
    assert_eq!(submission["receipt"]["recap"]["total"], "25.00");
}

#[test]
fn an_extra_line_needs_a_positive_whole_quantity() {
    let nursery = Nursery::new(
        r#"{ name: p, tasks: { plants: { skill: plants } }, submit_guard: { form: { n: { type: decimal } } },
             submit: [{ name: d, tool: book, args: { body.all: "$selection[task=plants]" },
               extra_lines: [{ ref: label, quantity: "$submit.n", when: "$submit.n != 0" }] }] }"#,
    );
    let submit = |n: Value| nursery.submit_with(nursery.palms(1), "ada", json!({ "n": n }), None);
    assert_eq!(submit(json!(3))["calls"][0]["args"]["body"]["all"][1], json!({ "slug": "label", "qty": 3 }));
    assert_eq!(submit(json!(0))["calls"][0]["args"]["body"]["all"][1], Value::Null);
    assert_eq!(submit(json!(-1))["status"], "refused");
    for unfit in [json!(1.5), Value::Null] {
        let held = submit(unfit);
        assert_eq!((calls(&held), &held["effects"]), (vec!["d held".into()], &json!(0)));
        assert_says(&held["message"], "positive whole number");
    }
}

#[test]
fn a_reader_follows_what_it_reads_and_irreversibles_go_last() {
    let nursery = paid_delivery();
    assert_eq!(
        calls(&nursery.submit(nursery.palms(1), "ada")),
        ["deliver done", "note done", "other done", "pay done"]
    );

    let nursery = with_calls(
        r#"{ name: tip, tool: pay }, { name: note, tool: book, args: { body.of: "$submitted[pay]" } }, 
           { name: pay, tool: pay, output: { id: { from: "$output.id" } } }, DELIVER"#,
    );
    assert_eq!(calls(&nursery.submit(nursery.palms(1), "ada")), ["deliver done", "pay done", "note done", "tip done"]);
}

#[test]
fn a_failure_holds_its_readers_and_the_irreversibles_until_a_retry() {
    let nursery = paid_delivery();
    let room = nursery.palms(1);
    nursery.fault("deliver", json!({ "fail": "No van" }));
    let first = nursery.submit(room, "ada");
    assert_eq!(calls(&first), ["deliver failed", "note held", "other done", "pay held"]);
    assert_eq!((&first["status"], &first["effects"]), (&json!("partial"), &json!(1)));

    nursery.fault("deliver", Value::Null);
    assert_eq!(nursery.submit(room, "ada"), first, "a repeat is no retry");
    assert_refuses(nursery.runner().retry(room, &"root".into()), "administrator");
    let retried = shown(nursery.runner().retry(room, &"ada".into()));
    assert_eq!((&retried["status"], &retried["effects"]), (&json!("submitted"), &json!(4)));
    assert_eq!(retried["calls"][0]["args"]["body"]["key"], first["calls"][0]["args"]["body"]["key"]);
}

#[test]
fn no_call_runs_on_an_empty_result() {
    let nursery = paid_delivery();
    nursery.fault("deliver", json!({ "reply": { "id": "" } }));
    assert_eq!(
        calls(&nursery.submit(nursery.palms(1), "ada")),
        ["deliver done", "note held", "other done", "pay held"]
    );
}

#[test]
fn cancelling_is_an_action_of_its_own_and_happens_once() {
    let nursery = paid_delivery();
    let room = nursery.palms(1);
    nursery.submit(room, "ada");
    assert_refuses(nursery.runner().cancel(room, 3, &"ada".into()), "irreversible");
    nursery.fault("recall", json!({ "fail": "Too late" }));
    let failed = calls(&shown(nursery.runner().cancel(room, 0, &"ada".into())));
    assert_eq!((failed[0].as_str(), failed[4].as_str()), ("deliver done", "cancel deliver failed"));

    nursery.fault("recall", Value::Null);
    for _ in 0..2 {
        let cancelled = shown(nursery.runner().cancel(room, 0, &"ada".into()));
        assert_eq!(
            calls(&cancelled),
            ["deliver cancelled", "note done", "other done", "pay done", "cancel deliver done"]
        );
        assert_eq!(
            (&cancelled["calls"][4]["args"], &cancelled["effects"]),
            (&json!({ "path": { "id": "D-1" } }), &json!(5))
        );
    }
}

#[test]
fn an_unknown_outcome_waits_for_a_person() {
    let nursery = paid_delivery();
    let room = nursery.palms(1);
    nursery.fault("deliver", json!("timeout"));
    nursery.submit(room, "ada");
    nursery.fault("deliver", Value::Null);
    let (runner, ada) = (nursery.runner(), "ada".into());
    assert_eq!(calls(&shown(runner.retry(room, &ada))), ["deliver unknown", "note held", "other done", "pay held"]);
    assert_refuses(runner.settle(room, 0, true, &"agent".into()), "only a person");
    assert_eq!(shown(runner.settle(room, 0, true, &ada))["calls"][0]["output"], json!({ "id": "D-1" }));
    assert_eq!(shown(runner.retry(room, &ada))["effects"], 4);
}

#[test]
fn only_a_request_that_carries_its_key_is_safe_to_repeat() {
    for (tool, position, effects) in [("deliver", 0, 4), ("pay", 3, 5)] {
        let nursery = paid_delivery();
        let room = nursery.palms(1);
        nursery.fault(tool, json!("timeout"));
        nursery.submit(room, "ada");
        nursery.fault(tool, Value::Null);
        nursery.runner().settle(room, position, false, &"ada".into()).unwrap();
        assert_eq!(shown(nursery.runner().retry(room, &"ada".into()))["effects"], effects, "{tool}");
    }
}

#[test]
fn submits_at_once_on_one_store_have_one_effect() {
    let folder = tempfile::tempdir().unwrap();
    let on_file = || Nursery { store: Store::open(&folder.path().join("store.sqlite")).unwrap(), ..paid_delivery() };
    let room = on_file().palms(1);
    let submissions: Vec<Value> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..4).map(|_| scope.spawn(|| on_file().submit(room, "ada"))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(submissions.iter().all(|submission| submission["status"] == "submitted" && submission["effects"] == 4));
}
