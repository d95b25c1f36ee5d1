use greenroom_source::{SourceFile, yaml};
use greenroom_store::Dataset;
use serde_json::json;

use crate::support::Library;

#[test]
fn every_problem_is_reported_on_its_line_and_the_rest_loads() {
    let library = Library::new();
    let text = "\
Membre: []
Member:
  - { id: 1, code: 010, name: Ada, activ: true }
  - { id: 1, name: Twin }
  - { id: 2, code: 010, name: Bo, active: no }
  - { id: 3, sponsor: 8 }
  - { name: Cy, sponsor: Ada }
  - { id: 4, name: Di }
";
    let (dataset, diagnostics) = Dataset::read(&[SourceFile::detached("data.yaml", text)], &library.application);
    let found: Vec<_> =
        diagnostics.iter().map(|problem| (problem.span.location().line, problem.code, problem.is_error())).collect();
    let expected = [
        (1, "unknown_model", true),
        (3, "unknown_field", true),
        (4, "duplicate_record", true),
        (5, "duplicate_record", true),
        (5, "wrong_type", true),
        (6, "missing_required", false),
        (7, "wrong_shape", true),
        (6, "unknown_record", false),
    ];
    assert_eq!(found, expected);

    library.store.clear().unwrap();
    library.records().seed(&dataset).unwrap();
    assert_eq!(library.ids("Member", "self.code = '010' OR self.name = 'Cy'"), [1, 5]);
    assert!(library.edit("Member", json!({ "id": 3, "active": false })).is_ok(), "an incomplete record can be edited");
    assert_eq!(library.records().seed(&dataset).unwrap(), [], "a store with records is not seeded again");
}

#[test]
fn records_are_laid_over_others_by_id() {
    let library = Library::new();
    let node = yaml::parse(&SourceFile::detached("tests.yaml", "Loan: [{ id: 1, note: laid }, { id: 7, member: 3 }]"))
        .unwrap();
    let (dataset, diagnostics) = Dataset::from_node(&node, &library.application);
    assert_eq!(diagnostics, []);
    library.records().lay(&dataset).unwrap();
    let loan = library.read("Loan", 1);
    assert_eq!(
        json!([loan["note"], loan["version"], loan["dueOn"], loan["lines"][1]["id"]]),
        json!(["laid", 1, "2026-03-01", 11])
    );
    assert_eq!(library.ids("Loan", "self.member = 3"), [7]);
}

#[test]
fn json_gives_the_records_and_the_problems_that_it_gives_as_yaml() {
    let library = Library::new();
    let files = [
        r#"{"Member": [{"id": 7, "code": 10.50, "name": "\u00c9va \"E\"", "active": false, "sponsor": null},
            {"id": 8, "name": "Bo", "activ": true, "sponsor": {"id": 70}}, {"id": 7}], "Membre": []}"#,
        r#"{"Member": [{"id": 7, "name": "Ada", "name": "Bo"}]}"#,
    ];
    for json in files {
        let read = |text: String| {
            let (dataset, found) = Dataset::read(&[SourceFile::detached("data.yaml", text)], &library.application);
            let problems: Vec<_> = found.iter().map(|it| (it.message.clone(), it.span.range().start)).collect();
            (format!("{dataset:?}"), problems)
        };
        let as_json = read(json.to_owned());
        assert!(!as_json.1.is_empty());
        assert_eq!(as_json, read(format!("{json}\n# Only YAML has comments.")));
    }
}

#[test]
fn one_models_records_are_found_however_the_file_is_laid_out() {
    let files = [
        r#"{"Book": [{"title": "Member"}], "Member": [{"name": "Ada"}]}"#,
        "Book:\n- title: Member\nMember:\n# The first.\n\n- name: Ada\nLoan: []\n",
        "Book: [{ title: &name Ada }]\nexample.Member: [\n  { name: *name }\n]\n",
        "  Book: []\n  Member: [{ name: Ada }]\n",
        "{ Book: [],\nMember: [{ name: Ada }],\nLoan: [] }\n",
    ];
    for text in files {
        let records = greenroom_store::written_records(&SourceFile::detached("data.yaml", text), "example.Member");
        assert_eq!(json!(records), json!([{ "name": "Ada" }]), "{text}");
    }
}
