use greenroom_store::{Store, StoreError};
use serde_json::json;

use crate::support::{Library, application_in, fixtures};

fn yard() -> Library {
    let application = application_in(&fixtures().join("yard"));
    Library { store: Store::in_memory().expect("a store"), application, ..Library::new() }
}

#[test]
fn a_decimal_without_a_scale_has_two_places_and_38_digits() {
    let yard = yard();
    for (given, stored) in [("33.3333", "33.33"), ("-0.125", "-0.13"), ("5", "5.00")] {
        let id = yard.save("Boat", json!({"share": given})).unwrap().id;
        assert_eq!(yard.read("Boat", id)["share"], stored);
    }
    assert!(yard.save("Boat", json!({"share": "9".repeat(36)})).is_ok());
    assert!(yard.save("Boat", json!({"share": "9".repeat(37)})).is_err());
}

#[test]
fn a_plain_string_holds_255_characters() {
    let yard = yard();
    let long = "é".repeat(256);
    assert!(yard.save("Boat", json!({"name": "é".repeat(255), "story": long, "motto": long})).is_ok());
    let refusal = yard.save("Boat", json!({"name": long})).unwrap_err().to_string();
    assert!(refusal.contains("`name` must be at most 255 characters long, not 256"), "{refusal}");
    assert!(yard.save("Boat", json!({"story": "a\0b"})).is_err());
}

#[test]
fn a_record_that_no_column_could_hold_stays_whole_and_editable() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.sqlite");
    let yard = Library { store: Store::open(&path).unwrap(), ..yard() };
    let mut values = json!({"name": "x".repeat(300), "share": "0.125"});
    let insert = "INSERT INTO records VALUES ('example.yard.db.Boat', 1, 0, ?1)";
    rusqlite::Connection::open(&path).unwrap().execute(insert, [values.to_string()]).unwrap();

    values["id"] = json!(1);
    values["motto"] = json!("Onward");
    yard.edit("Boat", values.clone()).unwrap();
    let stored = yard.read("Boat", 1);
    assert!(values.as_object().unwrap().iter().all(|(name, value)| stored[name] == *value), "{stored}");
}

#[test]
fn an_insert_and_an_update_leave_out_the_columns_that_say_so() {
    let yard = yard();
    yard.save("Yacht", json!({"berth": "A1", "verdict": "Sound", "dtype": "Raft"})).unwrap();
    assert_eq!(yard.read("Boat", 1)["verdict"], json!(null));
    assert_eq!(yard.edit("Boat", json!({"id": 1, "berth": "B2"})).unwrap().writes, []);
    yard.edit("Boat", json!({"id": 1, "berth": "B2", "verdict": "Sound"})).unwrap();
    assert_eq!(yard.ids("Boat", "self.berth = 'A1' AND self.verdict = 'Sound' AND self.dtype = 'Yacht'"), [1]);
}

#[test]
fn a_column_that_is_not_nullable_needs_a_value() {
    assert!(yard().save("Permit", json!({})).unwrap_err().to_string().contains("`office` is required"));
}

#[test]
fn the_default_of_a_whole_number_is_java() {
    let yard = yard();
    yard.save("Boat", json!({})).unwrap();
    let boat = yard.read("Boat", 1);
    assert_eq!([&boat["stage"], &boat["level"], &boat["seconds"]], [4, 5, 3600]);
    assert!(matches!(yard.save("Crane", json!({})), Err(StoreError::Unsupported(_))));
    assert!(yard.save("Crane", json!({"reach": 9})).is_ok());
}

#[test]
fn only_a_repository_unlinks_a_one_to_one() {
    let yard = yard();
    yard.save("Permit", json!({"office": "Port", "boat": {"name": "Sloop"}})).unwrap();
    assert!(matches!(yard.records().delete_cascading(yard.model("Boat"), 1), Err(StoreError::Referenced { .. })));
    yard.records().delete(yard.model("Boat"), 1).unwrap();
    assert_eq!(yard.ids("Permit", "self.boat IS NULL"), [1]);
}
