use greenroom_store::{Saved, StoreError};
use serde_json::{Value, json};

use crate::support::{Library, application_in, fixtures, record};

fn writes(saved: &Saved) -> Vec<String> {
    let name = |model: &str| model.rsplit('.').next().unwrap_or_default().to_owned();
    saved.writes.iter().map(|write| format!("{:?} {} {}", write.kind, name(&write.model), write.id)).collect()
}

#[test]
fn a_new_record_gets_defaults_a_number_audit_fields_and_its_lines() {
    let library = Library::new();
    let loan = record(json!({ "member": 1, "lines": [{ "id": -1, "book": { "id": 4 }, "fee": 1.005 }], "$dummy": 1 }));
    let saved = library.records().as_user(Some(7)).save(library.model("Loan"), &loan).unwrap();
    assert_eq!(writes(&saved), ["Created Loan 4", "Created LoanLine 22"]);
    assert_eq!(saved.new_ids[&-1], 22);

    let loan = library.read("Loan", 4);
    assert_eq!([&loan["number"], &loan["state"], &loan["createdOn"]], ["L-004", "OPEN", "2026-03-02T11:00:00"]);
    assert_eq!([&loan["createdBy"]["id"], &loan["version"]], [7, 0]);
    assert_eq!(loan["member"], json!({ "id": 1, "name": "Ada", "code": "ada" }));
    let line = &loan["lines"][0];
    assert_eq!(
        json!([line["loan"]["id"], line["copies"], line["fee"], line["book"]["name"]]),
        json!([4, 1, "1.01", "Coasts"])
    );
}

#[test]
fn saving_what_was_read_writes_nothing() {
    let library = Library::new();
    for (model, id) in [("Loan", 1), ("Member", 1), ("Book", 4), ("Genre", 2)] {
        assert_eq!(library.save(model, library.read(model, id)).unwrap().writes, []);
    }
}

#[test]
fn lines_come_in_their_declared_order() {
    let loan = Library::new().read("Loan", 1);
    assert_eq!([&loan["lines"][0]["fee"], &loan["lines"][1]["fee"]], ["10.00", "2.00"]);
}

#[test]
fn an_id_without_a_version_is_a_mere_reference() {
    let library = Library::new();
    let loan = json!({ "id": 1, "version": 0, "member": { "id": 1, "name": "Changed" }, "lines": [{ "id": 11, "copies": 3 }, 12] });
    assert_eq!(library.save("Loan", loan).unwrap().writes, []);
    assert_eq!(library.save("Loan", json!({ "id": 1, "note": "ignored" })).unwrap().writes, []);
}

#[test]
fn a_stale_version_fails_only_when_something_changes() {
    let library = Library::new();
    library.edit("Loan", json!({ "id": 1, "note": "theirs" })).unwrap();
    assert!(library.save("Loan", json!({ "id": 1, "version": 0, "note": "theirs" })).is_ok());
    for stale in [
        json!({ "id": 1, "version": 0, "note": "mine" }),
        json!({ "id": 1, "version": 0, "lines": [{ "id": 11, "version": 0, "copies": 4 }, 12] }),
        json!({ "id": 1, "version": 0, "lines": [12] }),
        json!({ "id": 1, "version": 0, "_original": {} }),
        json!({ "id": 1, "version": 1, "_original": { "lines": [11] } }),
        json!({ "id": 99, "version": 0 }),
    ] {
        assert_eq!(library.save("Loan", stale).unwrap_err().code(), "stale");
    }
    let loan = library.read("Loan", 1);
    assert_eq!(json!([loan["note"], loan["version"], loan["lines"][1]["copies"]]), json!(["theirs", 1, 1]));
}

#[test]
fn a_dropped_line_is_deleted_if_owned_and_unlinked_if_not() {
    let library = Library::new();
    let saved = library.edit("Loan", json!({ "id": 1, "lines": [12] })).unwrap();
    assert_eq!(writes(&saved), ["Deleted LoanLine 11"]);
    library.edit("Member", json!({ "id": 1, "loans": [] })).unwrap();
    assert_eq!(library.read("Loan", 1)["member"], Value::Null);
}

#[test]
fn a_new_line_leaves_the_version_and_a_new_member_leaves_the_stamps() {
    let library = Library::new();
    library.edit("Loan", json!({ "id": 1, "lines": [11, 12, { "book": 3 }] })).unwrap();
    assert_eq!(library.read("Loan", 1)["version"], 0);
    library.edit("Book", json!({ "id": 4, "genres": [1, 2] })).unwrap();
    let book = library.read("Book", 4);
    assert_eq!([&book["version"], &book["updatedOn"]], [&json!(1), &Value::Null]);
}

#[test]
fn a_line_that_moves_to_another_parent_is_no_orphan() {
    let library = Library::new();
    library
        .edit("Member", json!({ "id": 1, "loans": [{ "id": 1, "lines": [12] }, { "id": 3, "lines": [11] }] }))
        .unwrap();
    assert_eq!(library.read("LoanLine", 11)["loan"]["id"], 3);
}

#[test]
fn either_side_of_a_relation_can_be_set() {
    let library = Library::new();
    library.edit("Genre", json!({ "id": 1, "books": [2, 4] })).unwrap();
    assert_eq!(library.ids("Book", "1 MEMBER OF self.genres"), [2, 4]);
    library.edit("Member", json!({ "id": 2, "card": {} })).unwrap();
    assert_eq!(library.read("Card", 2)["member"]["id"], 2);
}

#[test]
fn an_unsaved_reference_is_inserted() {
    let library = Library::new();
    let saved = library.save("Member", json!({ "name": "Child", "sponsor": { "name": "Parent" } })).unwrap();
    assert_eq!(writes(&saved), ["Created Member 4", "Created Member 5"]);
    assert_eq!(library.read("Member", saved.id)["sponsor"]["name"], "Parent");
}

#[test]
fn the_servers_checks_refuse_the_whole_save() {
    let library = Library::new();
    for (model, values, message) in [
        ("Member", json!({}), "`name` is required"),
        ("Member", json!({ "name": "" }), "at least 2 characters"),
        (
            "Member",
            json!({ "name": "x".repeat(21), "code": "ada" }),
            "at most 20 characters long, not 21; `code` must be unique",
        ),
        ("Atlas", json!({ "name": "Rivers", "edition": 1 }), "1 has `Rivers` with the same `edition`"),
        ("Loan", json!({ "lines": [{ "copies": null }] }), "`copies` must be at least 1, not 0"),
        ("Loan", json!({ "lines": [{ "fee": "1000" }] }), "3 digits before the point"),
        ("Loan", json!({ "member": 9 }), "refers to Member 9, which does not exist"),
        ("Loan", json!({ "state": "LOST" }), "one of OPEN, RETURNED"),
    ] {
        let error = library.save(model, values).unwrap_err();
        assert!(error.is_refusal() && error.to_string().contains(message), "{error}");
    }
    assert_eq!(library.ids("Loan", ""), [1, 2, 3]);
    assert!(library.save("Book", json!({ "name": "Odes" })).is_ok(), "a null edition equals no other");
}

#[test]
fn a_delete_takes_owned_lines_and_is_blocked_by_references() {
    let library = Library::new();
    let delete = |model, id| library.records().delete(library.model(model), id);
    assert!(matches!(delete("Book", 2), Err(StoreError::Referenced { by_id: 12, .. })));
    assert!(matches!(delete("Genre", 1), Err(StoreError::Referenced { .. })));
    assert_eq!(delete("Loan", 1).unwrap().len(), 3);
    assert!(delete("Book", 2).is_ok());
    assert!(matches!(delete("Book", 2), Err(StoreError::NotFound { .. })));
}

#[test]
fn a_hierarchy_shares_its_ids_and_never_reuses_one() {
    let library = Library::new();
    assert_eq!(library.read("Book", 4)["_model"], "example.library.db.Atlas");
    assert_eq!(library.read("Atlas", 1), Value::Null);
    library.records().delete(library.model("Book"), 4).unwrap();
    assert_eq!(library.save("Book", json!({})).unwrap().id, 5);
}

#[test]
fn values_are_coerced_as_on_the_server() {
    let library = Library::new();
    for (model, field, given, coerced) in [
        ("Member", "active", json!(1), json!(false)),
        ("Member", "active", json!("TRUE"), json!(true)),
        ("Member", "name", json!(12), json!("12")),
        ("LoanLine", "copies", json!(2.9), json!(2)),
        ("LoanLine", "fee", json!(" "), json!("0.00")),
        ("Book", "edition", json!(""), Value::Null),
        ("Loan", "state", json!("back"), json!("RETURNED")),
        ("Loan", "dueOn", json!("2026-03-01T23:30:00Z"), json!("2026-03-02")),
        ("Loan", "takenAt", json!("2026-03-01"), json!("2026-03-01T00:00:00")),
        ("Card", "issuedAt", json!("2026-03-01T10:00"), json!("2026-03-01T09:00:00Z")),
    ] {
        let field = library.model(model).field(field).unwrap();
        let records = library.records();
        assert_eq!(records.coerce(field, &given).as_ref(), Ok(&coerced));
        assert_eq!(records.from_script(field, &records.to_script(field, &coerced)), Ok(coerced));
    }
}

#[test]
fn what_a_person_writes_is_checked_strictly_and_all_at_once() {
    let error = Library::new()
        .edit("Member", json!({ "nmae": "Bo", "active": 1, "loans": [{ "dueOn": "soon" }] }))
        .unwrap_err();
    let StoreError::Invalid { problems, .. } = &error else { panic!("{error}") };
    assert_eq!(problems.iter().map(|problem| &problem.field).collect::<Vec<_>>(), ["nmae", "active", "loans[0].dueOn"]);
    assert!(error.to_string().contains("did you mean `name`?"));
}

#[test]
fn a_changed_model_needs_no_migration_and_loses_nothing() {
    let mut library = Library::new();
    library.edit("Loan", json!({ "id": 1, "note": "kept" })).unwrap();
    let original = std::fs::read_to_string(fixtures().join("library/domains/Library.xml")).unwrap();
    let changed = original
        .replace(r#"<string name="note"/>"#, r#"<integer name="renewals"/>"#)
        .replace(r#"name="number""#, r#"name="number" unique="true""#);
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("domains")).unwrap();
    std::fs::write(folder.path().join("domains/Library.xml"), changed).unwrap();

    let earlier = std::mem::replace(&mut library.application, application_in(folder.path()));
    assert_eq!(library.read("Loan", 1).get("note"), None);
    assert_eq!(library.ids("Loan", "self.renewals = 0"), [1, 2, 3]);
    library.edit("Loan", json!({ "id": 1, "renewals": 2 })).unwrap();
    assert_eq!(library.save("Loan", json!({ "number": "L-002" })).unwrap_err().code(), "invalid_record");

    library.application = earlier;
    assert_eq!(library.read("Loan", 1)["note"], "kept");
}
