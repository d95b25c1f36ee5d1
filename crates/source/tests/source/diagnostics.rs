use greenroom_source::{Diagnostic, SourceFile, did_you_mean};
use serde_json::json;

fn misspelt_button() -> Diagnostic {
    let file = SourceFile::detached("p.yaml", "steps:\n  - click: \"shipBnt\"\n");
    Diagnostic::error("unknown_button", file.span(18..27), "no button `shipBnt`")
        .label("ship, step 1")
        .suggest("shipBnt", ["printBtn", "shipBtn"])
}

#[test]
fn a_diagnostic_shows_its_line_and_its_way_out() {
    let expected = "\
error: no button `shipBnt`
 --> p.yaml:2:12
  |
2 |   - click: \"shipBnt\"
  |            ^^^^^^^^^ ship, step 1
  |
  = help: did you mean `shipBtn`?";
    assert_eq!(misspelt_button().to_string(), expected);
}

#[test]
fn a_suggestion_replaces_the_word_inside_its_quotes() {
    let problem = serde_json::to_value(misspelt_button().problem()).unwrap();
    assert_eq!((&problem["line"], &problem["column"], &problem["severity"]), (&json!(2), &json!(12), &json!("error")));
    let fix = &problem["fixes"][0];
    assert_eq!((&fix["location"]["column"], &fix["replacement"]), (&json!(13), &json!("shipBtn")));
}

#[test]
fn a_file_cannot_write_escapes_to_the_terminal() {
    let file = SourceFile::detached("p.yaml", "a: \u{1b}[2J");
    let shown = Diagnostic::error("x", file.span(3..7), "\u{1b}[2J").label("\u{1b}[2J").help("\u{1b}[2J").to_string();
    assert!(!shown.contains('\u{1b}'), "{shown:?}");
}

#[test]
fn only_a_close_name_is_suggested() {
    let names = ["title", "recomputeBtn", "customer"];
    assert_eq!(did_you_mean("titel", names), Some("title"));
    assert_eq!(did_you_mean("Customer", names), Some("customer"));
    assert_eq!(did_you_mean("recompute", names), Some("recomputeBtn"));
    assert_eq!(did_you_mean("warehouse", names), None);
}
