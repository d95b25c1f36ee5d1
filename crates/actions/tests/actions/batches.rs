use greenroom_actions::RanStatus::{Failed, RolledBack};
use greenroom_actions::{MAX_BATCH_STEPS, Piece, pieces};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::notebook::Notebook;

fn add(text: &str) -> Value {
    json!({"action": "notes/add", "params": {"text": text}, "as": "a"})
}

fn substituted(text: &str) -> Result<Value, String> {
    let given =
        json!({"id": 7, "none": null, "text": "${a.id}", "lines": [{"id": 1}, {"id": 2}], "map": {"z": 1, "b": true}});
    let mut notebook = Notebook::new();
    notebook.notes.get_mut().push(given);
    notebook.declare("notes/first", greenroom_actions::Effect::Read, crate::notebook::anything(), |notebook, _| {
        Ok(notebook.notes.borrow()[0].clone())
    });
    let steps =
        json!([{"action": "notes/first", "as": "a"}, {"action": "notes/echo", "params": {"deep": [{"value": text}]}}]);
    notebook.batch(steps).map(|results| results[1]["deep"][0]["value"].clone()).map_err(|error| error.code)
}

#[test]
fn steps_share_one_transaction_and_results_come_in_order() {
    let notebook = Notebook::new();
    let link = json!({"action": "notes/add", "params": {"text": "after ${a.text}", "link": "${a.id}"}});
    let results = notebook.batch(json!([add("one"), link])).unwrap();
    assert_eq!(results[1], json!({"text": "after one", "link": 1, "id": 2}));
    assert_eq!(notebook.transactions.get(), 1);
    assert_eq!(notebook.started.borrow()[0].steps.as_ref().unwrap().len(), 2);
}

#[test]
fn a_placeholder_keeps_its_type_when_whole_and_prints_inside_text() {
    for (text, expected) in [
        ("${a.id}", json!(7)),
        ("${a.none}", Value::Null),
        ("${a.lines.1}", json!({"id": 2})),
        ("${a.lines.*.id}", json!([1, 2])),
        ("${a.lines.id}", json!(1)),
        ("#${a.id}${a.none} ${a.map}", json!(r#"#7 {"b":true,"z":1}"#)),
        ("${a.text}!", json!("${a.id}!")),
        ("${now()} ${a[0]} ${ a } ${a", json!("${now()} ${a[0]} ${ a } ${a")),
    ] {
        assert_eq!(substituted(text), Ok(expected), "{text}");
    }
}

#[test]
fn a_path_that_the_result_lacks_is_an_error() {
    for text in ["${a.nothing}", "x ${a.lines.2}", "${a.id.more}", "${b}"] {
        assert_eq!(substituted(text), Err("unknown_reference".to_owned()), "{text}");
    }
}

#[test]
fn placeholders_that_keep_growing_are_refused() {
    let echo =
        |step: usize, value: Value| json!({"action": "notes/echo", "params": {"v": value}, "as": format!("s{step}")});
    let growing = (1..60).map(|step| echo(step, format!("${{s{}.v}}", step - 1).repeat(8).into()));
    let steps: Value = [echo(0, "x".into())].into_iter().chain(growing).collect();
    assert!(Notebook::new().batch(steps).unwrap_err().message.contains("more than 64 MB"));
}

#[test]
fn a_bad_step_leaves_nothing() {
    for (step, code) in [
        (json!({"action": "notes/add", "params": {"text": "${later.text}"}}), "unknown_reference"),
        (json!({"action": "notes/add", "params": {"text": "${a.id}"}}), "invalid_parameters"),
        (json!({"action": "notes/nothing"}), "unknown_action"),
        (json!({"action": "notes/print"}), "not_transactional"),
        (json!({"action": "notes/jam"}), "jammed"),
        (json!({"action": "notes/echo", "with": {}}), "invalid_script_step"),
        (json!({"action": "notes/echo", "as": "no-name"}), "invalid_script_step"),
    ] {
        let notebook = Notebook::new();
        let error = notebook.batch(json!([add("one"), step, {"action": "notes/echo", "as": "later"}])).unwrap_err();
        assert_eq!(error.code, code);
        assert!(error.message.starts_with("step 2: "), "{error}");
        assert!(notebook.notes.borrow().is_empty());
    }
}

#[test]
fn steps_before_a_failure_are_reported_as_rolled_back() {
    let notebook = Notebook::new();
    notebook.batch(json!([add("one"), {"action": "notes/jam"}])).unwrap_err();
    assert_eq!(notebook.statuses(), [RolledBack, Failed]);
}

#[test]
fn reads_and_empty_batches_open_no_transaction_and_a_long_batch_is_refused() {
    let notebook = Notebook::new();
    assert_eq!(notebook.batch(json!([])).unwrap().len(), 0);
    assert_eq!(notebook.batch(json!([{"action": "notes/echo"}])).unwrap().len(), 1);
    assert_eq!(notebook.batch(json!(vec![add("x"); MAX_BATCH_STEPS + 1])).unwrap_err().code, "invalid_script_step");
    assert_eq!(notebook.transactions.get(), 0);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_pieces_of_any_text_spell_it_again(text in r"(\$\{|\}|\$|[a1_.*é ]){0,24}") {
        let spelt: String = pieces(&text).iter().map(|piece| match piece {
            Piece::Text(text) => (*text).to_owned(),
            Piece::Reference(path) => format!("${{{path}}}"),
        }).collect();
        prop_assert_eq!(spelt, text);
    }
}
