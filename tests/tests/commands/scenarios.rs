use crate::support::Greenroom;

#[test]
fn a_failure_names_its_line_and_reaches_the_junit_report_as_text() {
    let greenroom = Greenroom::sample();
    let failing = "- name: <b> & more\n  run: confirm_order\n  id: 1\n  expect:\n    changes: { status: SHIPPED }\n";
    greenroom.write("skills/trial/tests.yaml", failing);
    let output = greenroom.run(&["test", "--junit", "reports/junit.xml"]);
    assert_eq!(output.status, 1);
    let difference = r#"skills/trial/tests.yaml:5: changes.status: expected "SHIPPED", got "CONFIRMED""#;
    assert!(output.stdout.contains(difference), "{}", output.stdout);
    let report = greenroom.read("reports/junit.xml");
    assert!(report.contains(r#"name="&lt;b&gt; &amp; more""#) && report.contains(r#"failures="1""#), "{report}");
}

#[test]
fn a_filter_takes_a_path_or_a_name_and_must_match() {
    let greenroom = Greenroom::sample();
    let tests = |filter| greenroom.json(&["test", filter])["tests"].as_array().unwrap().clone();
    assert!(tests("skills/invoices").iter().all(|test| test["file"] == "skills/invoices/tests.yaml"));
    let named = tests("dated today");
    assert_eq!((named.len(), &named[0]["actual"]["status"]), (2, &"done".into()));
    assert_eq!(greenroom.run(&["test", "no such test"]).status, 1);
}

#[test]
fn review_records_then_fails_on_an_upgrade_until_it_is_accepted() {
    let greenroom = Greenroom::sample();
    assert!(greenroom.run(&["review"]).stdout.contains("procedures in review.lock.yaml"));
    let (view, lock) = ("application/trade/src/main/resources/views/Order.xml", greenroom.read("review.lock.yaml"));
    greenroom.write(view, &greenroom.read(view).replace("Cancel it?", "Are you sure?"));

    let changed = greenroom.run(&["review"]);
    assert!(changed.stdout.contains("+ A cancelled order cannot be reopened. Are you sure?"), "{}", changed.stdout);
    assert_eq!((changed.status, greenroom.read("review.lock.yaml")), (1, lock));
    assert!(greenroom.run(&["check"]).stdout.contains("the question from `cancelBtn` has changed"));
    assert_eq!(greenroom.run(&["review", "--accept", "cancel_order"]).status, 0);
    assert_eq!(greenroom.run(&["review"]).status, 0);
}
