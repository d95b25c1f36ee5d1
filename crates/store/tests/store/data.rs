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
