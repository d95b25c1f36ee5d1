use greenroom_source::yaml::{self, Kind, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn parse(text: &str) -> Result<Node, Diagnostic> {
    yaml::parse(&SourceFile::detached("a.yaml", text))
}

#[test]
fn values_keep_what_was_written() {
    let root =
        parse("a: [no, on, 010, +4411, 0x1F, 2026-01-02, true, ~]\nb: [12, 19.90, 0.12345678901234567891, 123456789012345678901]")
            .unwrap();
    let expected = json!({
        "a": ["no", "on", "010", "+4411", "0x1F", "2026-01-02", true, null],
        "b": [12, 19.9, "0.12345678901234567891", "123456789012345678901"],
    });
    assert_eq!(root.to_json(), expected);
    assert_eq!(root.get("b").unwrap().as_list().unwrap()[1].kind, Kind::Number("19.90".into()));
}

#[test]
fn a_file_without_content_is_null() {
    for text in ["", "\u{feff}", "# only a comment\n", "---\n"] {
        assert!(parse(text).unwrap().is_null(), "{text:?}");
    }
}

#[test]
fn keys_and_values_know_their_place() {
    let root = parse("\u{feff}é: 1\r\n\"key\": 'two'\r\nlist:\r\n  - a\r\n  - b\r\n").unwrap();
    let entry = root.entry("key").unwrap();
    assert_eq!((entry.key.span.text(), entry.value.span.text()), ("\"key\"", "'two'"));
    assert!(root.get("list").unwrap().span.text().ends_with("a\r\n  - b"));
}

#[test]
fn a_word_is_found_in_folded_text() {
    let root = parse("when: >-\n  total > 1 &&\n  total < 9\n").unwrap();
    let text = Reader::new().text(root.get("when").unwrap(), "it").unwrap();
    let second = text.rfind("total").unwrap();
    assert_eq!(text.span_of(second..second + 5).to_string(), "a.yaml:3:3");
}

#[test]
fn aliases_and_merges_apply() {
    let root = parse("a: &base {x: 1.50, y: 2}\nb: {<<: *base, y: 3}\nc: *base").unwrap();
    assert_eq!(root.get("b").unwrap().to_json(), json!({"x": 1.5, "y": 3}));
    assert_eq!(root.get("c").unwrap().get("x").unwrap().span.text(), "1.50");
}

#[test]
fn broken_yaml_is_explained_on_its_line() {
    for (text, code, line) in [
        ("a: 1\nb: 2\na: 3", "duplicate_key", 3),
        ("a: 1\nb: {c: 1}}\n", "yaml_syntax", 2),
        ("a: 1\nb: eval: x + 1", "unquoted_value", 2),
        ("a: 1\nwhen: !done && total", "unquoted_value", 2),
        ("a: 1\nwhen: !done\n", "unquoted_value", 2),
        ("a: 1\nwhen: !done || total\n", "unquoted_value", 2),
        ("a: 1\n[b]: 2", "yaml_syntax", 2),
        ("```yaml\na: 1\n```", "code_fence", 1),
    ] {
        let error = parse(text).expect_err(text);
        assert_eq!((error.code, error.span.location().line), (code, line), "{error}");
    }
}

#[test]
fn a_no_break_space_is_named_where_it_passes_for_layout() {
    for text in ["a:~1\nb: 2", "a: 1\nb:~2\nc: 3", "a: 1\nb:~2\n", "a:\n~ ~b: 2", "a: {b:~2}", "a:\n  -~b: 2"] {
        let pasted = text.replace('~', "\u{a0}");
        let error = parse(&pasted).expect_err(text);
        assert_eq!(error.code, "no_break_space", "{error}");
        assert_eq!(pasted.replace(error.span.text(), &error.fixes[0].replacement), text.replace('~', " "));
    }
    assert!(parse("a: Prix\u{a0}:\u{a0}5\n\"b:\u{a0}c\": 1").is_ok());
}

#[test]
fn input_past_a_limit_is_refused() {
    let mut bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..10 {
        bomb += &format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9));
    }
    for text in [bomb, "- ".repeat(1000)] {
        let error = parse(&text).unwrap_err();
        assert_eq!(error.code, "yaml_too_large", "{error}");
    }
}

#[test]
fn a_strict_read_reports_every_problem() {
    let root = parse("titel:\n- A\nnew: yes\nview: from\nsteps: 3").unwrap();
    let mut reader = Reader::new();
    reader.labelled("ship", |reader| {
        let fields = reader.fields(&root, "a procedure", &["title", "new", "view", "steps"]).unwrap();
        reader.required(&fields, "title").and_then(|title| reader.text(title, "`title`"));
        reader.boolean(fields.get("new").unwrap(), "`new`");
        reader.choice(fields.get("view").unwrap(), "`view`", &[("form", ())]);
        reader.list(fields.get("steps").unwrap(), "`steps`");
    });
    let problems = reader.finish();
    let found: Vec<_> = problems.iter().map(|problem| (problem.code, problem.span.text())).collect();
    let expected = [
        ("unknown_key", "titel"),
        ("wrong_shape", "A"),
        ("wrong_shape", "yes"),
        ("unknown_value", "from"),
        ("wrong_shape", "3"),
    ];
    assert_eq!(found, expected);
    assert_eq!(problems[0].help.as_deref(), Some("did you mean `title`?"));
    assert!(problems.iter().all(|problem| problem.label.as_deref() == Some("ship")));
}

#[test]
fn a_key_that_is_set_aside_or_unclear_is_not_read_as_another() {
    let root = parse("_steps: 1\nsteps_old: 2\nsteps2: 3\nrols: 4\ntitel: 5\ntitle: 6").unwrap();
    let fields = Reader::new().fields(&root, "it", &["steps", "roles", "rows", "title"]).unwrap();
    let read = ["steps", "roles", "rows", "title"].map(|key| fields.get(key).and_then(|node| node.as_text()));
    assert_eq!(read, [None, None, None, Some("6")]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_parses_or_names_its_file(text in "([-a é:#&*!|>'\"\\[\\]{},\n\r\t]|: ){0,30}") {
        if let Err(error) = parse(&text) {
            prop_assert!(error.to_string().contains("a.yaml"));
        }
    }
}
