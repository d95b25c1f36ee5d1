use greenroom_access::Right;
use greenroom_runtime::Failure;
use greenroom_store::Query;
use serde_json::{Value, json};

use crate::support::{Library, record};

fn save(library: &Library, model: &str, values: Value) -> Result<i64, String> {
    library.request().save(model, &record(values)).map(|saved| saved.id).map_err(|failure| failure.to_string())
}

fn loan_with(line: Value) -> Value {
    json!({"id": 1, "version": 0, "items": [{"id": 11}, line]})
}

#[test]
fn a_refusal_names_the_missing_right() {
    let library = Library::new().acting_as("reader");
    assert_eq!(
        save(&library, "Branch", json!({})).unwrap_err(),
        "`reader` does not have the `create` right on Branch."
    );
    assert!(save(&library, "Loan", json!({"id": 1, "version": 0})).unwrap_err().contains("`update`"));
    assert!(library.request().delete("Loan", 1).unwrap_err().to_string().contains("`delete`"));
}

#[test]
fn a_record_outside_the_rows_is_not_found() {
    let library = Library::new().acting_as("north");
    let request = library.request();
    assert!(request.read("Member", 1).is_ok());
    for id in [2, 4, 99] {
        assert!(matches!(request.read("Member", id), Err(Failure::NotFound { .. })));
        assert!(matches!(request.require(Right::Update, "Member", Some(id)), Err(Failure::NotFound { .. })));
        assert!(matches!(request.reference("Member", id), Err(Failure::NotFound { .. })));
    }
    assert_eq!(request.search("Member", &Query { offset: 1, ..Query::default() }).unwrap(), (2, vec![3]));
}

#[test]
fn a_row_condition_limits_only_its_own_role() {
    let library = Library::new().acting_as("roaming");
    assert!(library.request().read("Member", 2).is_ok());
    assert!(matches!(library.request().require(Right::Update, "Member", Some(2)), Err(Failure::Denied(_))));
}

#[test]
fn a_save_cannot_move_a_record_out_of_the_rows_or_into_them() {
    let library = Library::new().acting_as("north");
    assert!(save(&library, "Member", json!({"id": 1, "version": 0, "branch": {"id": 2}})).is_err());
    assert_eq!(library.stored("Member", 1)["branch"]["id"], 1);
    assert!(save(&library, "Loan", loan_with(json!({"id": 12, "version": 0, "fee": "1"}))).is_err());
    assert_eq!(save(&library, "Loan", loan_with(json!({"id": 12, "version": 0, "fee": "2.00"}))), Ok(1));
}

#[test]
fn a_line_needs_its_own_right_unless_it_is_dropped() {
    let library = Library::new().acting_as("lender");
    assert!(
        save(&library, "Loan", loan_with(json!({"name": "Map"}))).unwrap_err().contains("`create` right on LoanItem")
    );
    assert_eq!(save(&library, "Loan", json!({"id": 1, "version": 0, "items": []})), Ok(1));
}

#[test]
fn an_agents_right_covers_lines_and_no_other_record() {
    let library = Library::new().through_agent("permissions: [Loan read update]");
    let through_member = json!({"id": 1, "version": 0, "member": {"id": 1, "version": 0, "debt": "0"}});
    assert!(save(&library, "Loan", through_member).unwrap_err().contains("agent `desk`"));
    assert_eq!(save(&library, "Loan", loan_with(json!({"name": "Map"}))), Ok(1));
}

#[test]
fn unreadable_fields_are_hidden_at_every_depth() {
    let library = Library::new().acting_as("novice");
    let mut loan = record(json!({
        "dueOn": "2026-03-10", "member.debt": "4.50", "items": [{"name": "Atlas", "fee": "1.25"}],
        "member": {"id": 1, "attrs": "{\"shelf\":7,\"tone\":1}"},
    }));
    library.request().hide("Loan", &mut loan);
    let expected = json!({
        "dueOn": "2026-03-10", "items": [{"name": "Atlas", "$hidden": ["fee"]}],
        "member": {"id": 1, "attrs": "{\"tone\":1}", "$hidden": ["attrs.shelf"]}, "$hidden": ["member.debt"],
    });
    assert_eq!(json!(loan), expected);
}

#[test]
fn a_search_cannot_probe_a_hidden_field() {
    let library = Library::new().acting_as("novice");
    let search = |filter: &str, order: &[&str]| {
        let query =
            Query { filter: filter.into(), order: order.iter().map(|by| by.to_string()).collect(), ..Query::default() };
        library.request().search("Loan", &query)
    };
    assert!(search("self.note = 'self.member.debt'", &["dueOn"]).is_ok());
    assert!(search("self.member.attrs.tone = '1'", &[]).is_ok());
    for filter in [
        "self.member.debt > 4",
        "self.member . debt > 4",
        "self.items[].fee > 1",
        "self.member.attrs.shelf = '7'",
        "self.member.attrs LIKE '%7%'",
    ] {
        assert!(matches!(search(filter, &[]), Err(Failure::Denied(_))), "{filter}");
    }
    assert!(matches!(search("", &["-member.debt"]), Err(Failure::Denied(_))));
    assert!(matches!(search("exists (select m from Member m where m.debt > 4)", &[]), Err(Failure::Denied(_))));
}

#[test]
fn unwritable_fields_are_named_with_their_line() {
    let library = Library::new().acting_as("novice");
    let values = record(json!({"note": "x", "dueOn": null, "items": [{"id": 11}, {"name": "Map", "fee": 1}]}));
    let failure = library.request().require_writable("Loan", &values).unwrap_err();
    assert_eq!(failure.to_string(), "`novice` may not write these fields of Loan: dueOn, items[+].fee.");
}
