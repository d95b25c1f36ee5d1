use serde_json::{Value, json};

use crate::support::Workspace;

const FILE: &str = "skills/trial/tests.yaml";

fn tests_of(text: &str) -> Vec<Value> {
    let run = Workspace::sample_with(&[(FILE, text)]).call("tests/run", json!({ "filter": FILE }));
    run["tests"].as_array().expect("a list of tests").clone()
}

/// The paths at which each expectation differs from confirming the first order.
fn differing_paths(expectations: &[&str]) -> Vec<String> {
    let scenario = |expect| format!("- {{ name: a, run: confirm_order, id: 1, expect: {{ {expect} }} }}\n");
    let paths = |test: &Value| {
        assert_eq!(test["problems"], json!([]));
        let differences = test["differences"].as_array().expect("a list of differences");
        assert_eq!(test["passed"], differences.is_empty());
        differences.iter().filter_map(|difference| difference["path"].as_str()).collect::<Vec<_>>().join(" ")
    };
    tests_of(&expectations.iter().map(scenario).collect::<String>()).iter().map(paths).collect()
}

#[test]
fn the_samples_tests_pass_and_make_no_store() {
    let workspace = Workspace::sample();
    let run = workspace.call("tests/run", json!({ "brief": true }));
    let tests = run["tests"].as_array().unwrap();
    assert_eq!(tests.iter().filter(|test| test["passed"] != true).collect::<Vec<_>>(), Vec::<&Value>::new());
    assert!(tests.len() > 20);
    assert!(!workspace.path(".greenroom").exists());
}

#[test]
fn right_expectations_match_however_they_are_spelt() {
    let right = [
        "records: { Order: [{ id: 1, netAmount: 383, taxAmount: '23.240' }] }",
        "records: { Order: [{ customer: 1, lines: [{}, { product: { price: 32 } }, {}], deliveryWindow: null }] }",
        "records: { Order: [{ id: 1, updatedOn: '2026-03-02T11:00:00+01:00', attrs: { deliveryWindow: null } }] }",
        "records: { Order: [{ id: 1, attrs: '{}' }] }",
        "changes: { notes: null, invoice: { number: 'INV*3', totalAmount: 406.24 } }, card: null",
        "messages: [{ text: '*INV-*issued*' }], counts: { example.larkfield.trade.db.Invoice: 3 }",
        "trace: { record: { id: 1 } }, field_errors: { 'lines[#11].quantity': null }",
    ];
    assert_eq!(differing_paths(&right), [""; 7]);
}

#[test]
fn wrong_and_misspelt_expectations_fail_at_their_path() {
    let cases = [
        ("stauts: null", "stauts"),
        ("changes: { stauts: null }", "changes.stauts"),
        ("changes: { status: null }", "changes.status"),
        ("changes: { status: CONFIRM }", "changes.status"),
        ("changes: { notes: '*' }", "changes.notes"),
        ("field_errors: { stauts: null }", "field_errors.stauts"),
        ("messages: []", "messages"),
        ("messages: [{ txet: null }]", "messages[0].txet"),
        ("messages: [{ text: 'Invoice*was*was issued.' }]", "messages[0].text"),
        ("card: { kind: null }", "card"),
        ("saved: 'true'", "saved"),
        ("counts: { Invoice: 2, Invoyce: 0 }", "counts.Invoyce counts.Invoice"),
        ("records: { Order: [] }", "records.Order"),
        ("records: { Order: [{ id: 9 }] }", "records.Order[0]"),
        ("records: { Order: [{ id: 1, attrs: { colour: null } }] }", "records.Order[0].attrs.colour"),
        ("records: { Invoice: [{ orderReference: LR-0001, totalAmount: 406.25 }] }", "records.Invoice[0].totalAmount"),
    ];
    assert_eq!(differing_paths(&cases.map(|case| case.0)), cases.map(|case| case.1));
}

#[test]
fn a_field_of_text_matches_only_the_same_digits() {
    let scenario = |notes| {
        format!(
            "- {{ name: '{notes}', given: {{ Order: [{{ id: 1, notes: '7.0' }}] }}, run: confirm_order, id: 1, \
             expect: {{ records: {{ Order: [{{ id: 1, notes: {notes} }}] }} }} }}\n"
        )
    };
    let passed: Vec<_> =
        tests_of(&(scenario("7.0") + &scenario("7"))).iter().map(|test| test["passed"].clone()).collect();
    assert_eq!(passed, [true, false]);
}

#[test]
fn a_scenario_that_does_not_read_is_reported_and_fails_alone() {
    let text = "- { name: good, run: confirm_order, id: 3, expect: { status: refused } }
- { name: key, run: confirm_order, anwsers: [], expect: { status: refused } }
- { name: user, as: ghost, run: confirm_order, expect: { status: refused } }
- { name: given, given: { Ordre: [] }, run: confirm_order, expect: { status: refused } }
- { name: empty, now: soon, run: confirm_order, expect: {} }
- { name: good, run: confirm_ordre, expect: { status: refused } }
";
    let passed: Vec<_> = tests_of(text).iter().map(|test| test["passed"].clone()).collect();
    assert_eq!(passed, [true, false, false, false, false, false]);
    let problems = Workspace::sample_with(&[(FILE, text)]).problems();
    let ours = problems.iter().filter(|problem| problem.contains(FILE));
    assert_eq!(
        ours.map(|problem| problem.replace(FILE, "")).collect::<Vec<_>>(),
        [
            "error unknown_key :2:36",
            "error unknown_actor :3:21",
            "error unknown_model :4:27",
            "error wrong_shape :5:23",
            "error empty_expectation :5:57",
            "warning duplicate_test :6:11",
            "warning unknown_procedure :6:22",
        ]
    );
}

#[test]
fn a_broken_file_is_a_failed_test() {
    let tests = tests_of("- name: [");
    assert_eq!((tests.len(), &tests[0]["passed"]), (1, &json!(false)));
    assert_eq!(tests[0]["problems"][0]["file"], FILE);
}

#[test]
fn coverage_names_the_test_that_meets_each_question_and_error() {
    let text = "- { name: hold, run: confirm_order, id: 5, expect: { status: error } }
- { name: asks, run: confirm_order, id: 2, answers: [], expect: { status: suspended } }
- { name: early, run: schedule_delivery, id: 1, inputs: { date: 2020-01-01 }, expect: { status: error } }
- { name: prompt, run: cancel_order, id: 1, expect: { status: done } }
- { name: refused, run: ship_order, id: 1, expect: { status: refused } }
";
    let run = Workspace::sample_with(&[(FILE, text)]).call("tests/run", json!({ "filter": FILE, "coverage": true }));
    let of = |name: &str| {
        let procedure = run["coverage"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        let points = procedure["points"].as_array().unwrap().iter();
        let in_xml = points.filter(|point| point["location"]["file"].as_str().unwrap().ends_with(".xml"));
        let tests = in_xml.map(|point| point["test"].as_str().unwrap_or("-"));
        format!("{}: {}", procedure["tests"], tests.collect::<Vec<_>>().join(" "))
    };
    assert_eq!(of("confirm_order"), "2: asks - - hold");
    assert_eq!([of("schedule_delivery"), of("cancel_order"), of("ship_order")], ["1: early", "1: prompt", "0: "]);
}

#[test]
fn a_scenario_starts_without_the_records_that_it_names() {
    let scenario =
        |without, expect| format!("- {{ name: a, {without} run: confirm_order, id: 1, expect: {expect} }}\n");
    let tests = tests_of(
        &[
            scenario("without: { Order: [2] },", "{ records: { OrderLine: [{ order: 2 }] } }"),
            scenario("", "{ records: { OrderLine: [{ order: 2 }] } }"),
            scenario("without: { Order: [9999] },", "{ status: done }"),
        ]
        .concat(),
    );
    assert_eq!(tests.iter().map(|test| &test["passed"]).collect::<Vec<_>>(), [false, true, false]);
    assert_eq!(tests[0]["problems"], json!([]));
    assert_eq!(tests[2]["problems"][0]["code"], "unknown_record");
}

#[test]
fn the_starting_records_bear_each_scenarios_own_clock() {
    let scenario = |now| {
        let expect = format!("{{ records: {{ Customer: [{{ id: 1, createdOn: '{now}' }}] }} }}");
        format!("- {{ name: '{now}', now: '{now}', run: confirm_order, id: 1, expect: {expect} }}\n")
    };
    let tests = tests_of(&["2026-03-02T10:00:00", "2027-01-05T09:30:00"].map(scenario).concat());
    assert_eq!(tests.iter().map(|test| &test["differences"]).collect::<Vec<_>>(), [&json!([]); 2]);
    assert!(tests.iter().all(|test| test["passed"] == true));
}
