use greenroom_procedures::{Answer, with_interaction};
use greenroom_source::SourceFile;

fn refuse(text: &str, key: &str) -> Result<String, String> {
    with_interaction(&SourceFile::detached("procedures.yaml", text), "p", key, Answer::Refuse)
}

/// Each case marks what the edit removes as `⟪…⟫` and what it adds as `«…»`.
const CASES: [&str; 15] = [
    "# top\np:\n  title: T # why\n  steps:\n    - save: true   # last«\n  interactions:\n    \"a: b\": refuse»\n\n# next\nq: {}\n",
    "p:\n    steps:\n    - save: true«\n    interactions:\n        \"a: b\": refuse»",
    "p:\n  steps: [{ save: true }]\n  description: |\n    One.\n\n    # Two.«\n  interactions:\n    \"a: b\": refuse»\nq: {}\n",
    "p:\n  steps:\n    - save: true\n# - click: old\n    - save: true«\n  interactions:\n    \"a: b\": refuse»\n",
    "p:\n  interactions:\n    # agreed\n    c: accept # yes«\n    \"a: b\": refuse»\n  steps: []\n",
    "p:\n  interactions: # none yet«\n    \"a: b\": refuse»\n  steps: []\n",
    "p:\n  interactions:⟪ ~⟫« { \"a: b\": refuse }»\n",
    "p:\n  interactions: {« \"a: b\": refuse »}\n",
    "p:\n  interactions: { c: accept«, \"a: b\": refuse» } # flow\n",
    "p:\n  interactions:\n    'a: b': ⟪accept⟫«refuse» # was\n",
    "p: { title: \"} #\", steps: [{ save: true }]«, interactions: { \"a: b\": refuse }» }\n",
    "p: {\n  title: T,« interactions: { \"a: b\": refuse }» # a } in a comment\n}\n",
    "{ p: { title: T«, interactions: { \"a: b\": refuse }» }, q: { title: U } }",
    "\u{feff}p:\n  title: Café«\n  interactions:\n    \"a: b\": refuse»\n",
    "q:\n  steps: &same [{ save: true }]\np:\n  title: T\n  steps: *same«\n  interactions:\n    \"a: b\": refuse»\n",
];

fn without(text: &str, open: char, close: char) -> String {
    let parts: Vec<_> = text.split([open, close]).step_by(2).collect();
    parts.concat().replace(['«', '»', '⟪', '⟫'], "")
}

#[test]
fn only_the_answer_changes_in_any_layout_and_with_either_line_ending() {
    for case in CASES.into_iter().flat_map(|case| [case.to_owned(), case.replace('\n', "\r\n")]) {
        assert_eq!(refuse(&without(&case, '«', '»'), "a: b"), Ok(without(&case, '⟪', '⟫')), "{case}");
    }
}

#[test]
fn a_message_stays_text_whatever_it_holds() {
    let edited = refuse("p:\n  title: T\n", "a: \"${x}\" # \\ and\nmore").unwrap();
    assert!(edited.ends_with("    \"a: \\\"${x}\\\" # \\\\ and\\nmore\": refuse\n"), "{edited}");
}

#[test]
fn answers_that_another_procedure_shares_are_left_alone() {
    let shared = "q:\n  interactions: &usual\n    c: accept\np:\n  interactions: *usual\n";
    assert!(refuse(shared, "a: b").unwrap_err().contains("by hand"));
}
