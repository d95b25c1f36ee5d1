use serde_json::json;

use crate::support::Greenroom;

#[test]
fn an_expression_reads_a_record_and_changes_nothing() {
    let greenroom = Greenroom::sample();
    let on_order = |expression| greenroom.json(&["eval", "--model", "Order", "--id", "1", expression]);
    assert_eq!(on_order("eval: status == OrderStatus.DRAFT"), json!({ "value": true }));
    let before = greenroom.json(&["record", "Order", "1"]);
    assert_eq!(on_order("__self__.notes = 'x'; __repo__(Order).save(__self__).notes"), json!({ "value": "x" }));
    assert_eq!(greenroom.json(&["record", "Order", "1"]), before);
}

#[test]
fn cases_tell_a_throw_from_what_is_not_supported() {
    let greenroom = Greenroom::sample();
    let cases = [
        json!({ "expr": "price * 3", "context": { "price": { "decimal": "1.50" } } }),
        json!({ "expr": "nothing.size()" }),
        json!({ "expr": "new File('x').text" }),
    ];
    greenroom.write("cases.jsonl", &cases.map(|case| case.to_string()).join("\r\n"));
    let outcomes = greenroom.json(&["eval", "--cases", "cases.jsonl"]);
    assert_eq!(outcomes[0], json!({ "value": { "decimal": "4.50" } }));
    assert!(outcomes[1]["error"].is_object() && outcomes[2]["unsupported"].is_object(), "{outcomes}");

    greenroom.write("cases.jsonl", "price * 3");
    assert!(greenroom.run(&["eval", "--cases", "cases.jsonl"]).stderr.contains("not JSON Lines"));
}

#[test]
fn check_tells_of_a_guard_that_is_not_enough() {
    let (greenroom, file) = (Greenroom::sample(), "skills/orders/procedures.yaml");
    let weakened = greenroom.read(file).replace("when: \"status == OrderStatus.CONFIRMED\"", "when: \"customer\"");
    greenroom.write(file, &weakened);
    let told = "with `status` = DRAFT the guard passes, but `shipBtn` is hidden";
    assert!(greenroom.run(&["check", "--guards"]).stdout.contains(&format!("step 1, shipBtn: not covered: {told}")));
    let annotations = greenroom.run(&["check", "--format", "github"]).stdout;
    assert!(annotations.contains(&format!("::warning file={file},line=")), "{annotations}");
    assert!(annotations.contains(&format!("title=guard_not_enough::{told}")), "{annotations}");
}

/// Under caps on memory and processor time, so that a limit which fails ends the test and not the machine.
#[cfg(target_os = "linux")]
#[test]
fn endless_recursion_throws_and_a_long_range_is_listed_once() {
    let greenroom = Greenroom::empty();
    let scripts = ["def f; f = { f() }; f()", "def l = (1..500000); (0..<200).sum { l.get(it) } == 20100"];
    greenroom.write("cases.jsonl", &scripts.map(|script| json!({ "expr": script }).to_string()).join("\n"));
    let outcomes = greenroom.json(&["eval", "--cases", "cases.jsonl"]);
    assert_eq!(outcomes[0]["error"]["code"], "thrown", "{outcomes}");
    assert_eq!(outcomes[1]["value"], true, "{outcomes}");
}

#[test]
fn a_script_past_a_limit_is_refused_quickly() {
    let nested = format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000));
    let (chained, long) = (format!("1{}", " + 1".repeat(10_000)), format!("'{}'", "x".repeat(1 << 20)));
    let cases = [
        ("while (true) { }", "2000000 steps"),
        ("while (true) { try { while (true) { } } catch (e) { } }", "2000000 steps"),
        ("def s = 'x'; while (true) { s += s }", "the script"),
        ("'x' * 2000000000", "128 MiB"),
        ("def l = [1]; while (true) { l = l + l }", "128 MiB"),
        ("(1..2000000000).toList()", "1000000 items"),
        ("0.5..2000000000", "50000 items"),
        ("def l = []; l << l; l", "holds itself"),
        ("9 ** 999999999", "5000 digits"),
        (nested.as_str(), "64 deep"),
        (chained.as_str(), "400 operations"),
        (long.as_str(), "longer than"),
    ];
    let greenroom = Greenroom::empty();
    greenroom.write("cases.jsonl", &cases.map(|(script, _)| json!({ "expr": script }).to_string()).join("\n"));
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", r#"ulimit -d 2000000 && ulimit -t 60 && exec "$0" --json eval --cases cases.jsonl"#]);
    let output = capped.arg(greenroom.command(&[]).get_program()).current_dir(greenroom.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let outcomes: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(outcomes.len(), cases.len());
    for ((_, limit), outcome) in cases.iter().zip(outcomes) {
        assert!(
            outcome["unsupported"]["message"].as_str().is_some_and(|told| told.contains(limit)),
            "{limit}: {outcome}"
        );
    }
}
