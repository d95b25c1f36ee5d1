use serde_json::json;

use crate::support::Library;

#[test]
fn a_rollback_takes_back_its_own_level_whether_or_not_the_one_around_it_has_written() {
    for outer_writes in [false, true] {
        let library = Library::new();
        let note = || library.read("Loan", 1)["note"].clone();
        let write = |note: &str| library.edit("Loan", json!({ "id": 1, "note": note })).unwrap();
        library.store.begin(None).unwrap();
        write("first");
        library.store.begin(None).unwrap();
        if outer_writes {
            write("second");
        }
        let before = note();

        library.store.begin(None).unwrap();
        write("third");
        library.store.rollback();
        assert_eq!(note(), before);

        library.store.begin(None).unwrap();
        write("fourth");
        library.store.commit().unwrap();
        assert_eq!(note(), "fourth");
        library.store.rollback();
        library.store.commit().unwrap();
        assert_eq!(note(), "first");
    }
}
