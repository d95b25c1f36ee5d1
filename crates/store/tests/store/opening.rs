use std::path::Path;

use greenroom_store::{Store, StoreError};
use serde_json::json;

use crate::support::Library;

fn refusal(path: &Path) -> StoreError {
    let before = std::fs::read(path).expect("the file");
    let Err(error) = Store::open(path) else { panic!("it opened") };
    assert!(before == std::fs::read(path).expect("the file"), "the file was changed");
    assert!(error.to_string().contains("store.sqlite") && error.help().is_some(), "{error}");
    error
}

#[test]
fn a_file_that_is_not_ours_to_change_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.sqlite");
    drop(Store::open(&path).unwrap());
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert_eq!(refusal(&path).code(), "store_newer");

    std::fs::write(&path, "no database at all, only some text").unwrap();
    assert_eq!(refusal(&path).code(), "store_damaged");

    std::fs::remove_file(&path).unwrap();
    rusqlite::Connection::open(&path).unwrap().execute("CREATE TABLE photos (id)", []).unwrap();
    assert!(matches!(refusal(&path), StoreError::Foreign { .. }));
}

#[test]
fn many_connections_can_create_seed_and_write_one_file_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/store.sqlite");
    let open = || Library::in_store(Store::open(&path).unwrap());
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| open().save("Loan", json!({})).unwrap().id);
        }
    });
    assert_eq!(open().ids("Loan", ""), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn another_connections_commit_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Library::in_store(Store::open(&folder.path().join("store.sqlite")).unwrap());
    let (watcher, writer) = (open(), open());
    let (version, before) = (watcher.store.data_version().unwrap(), watcher.store.model_revisions().unwrap());
    writer.save("Loan", json!({})).unwrap();
    assert_ne!(watcher.store.data_version().unwrap(), version);
    let mut raised = watcher.store.model_revisions().unwrap();
    raised.retain(|model, revision| before.get(model) != Some(revision));
    assert_eq!(raised.keys().map(|model| model.rsplit('.').next().unwrap()).collect::<Vec<_>>(), ["Loan"]);
}

#[test]
fn a_duplicate_is_private() {
    let folder = tempfile::tempdir().unwrap();
    let original = Library::in_store(Store::open(&folder.path().join("store.sqlite")).unwrap());
    original.edit("Loan", json!({ "id": 1, "note": "shared" })).unwrap();
    let copy = Library::in_store(original.store.duplicate().unwrap());
    copy.save("Loan", json!({})).unwrap();
    assert_eq!(copy.ids("Loan", "self.note = 'shared' OR self.id = 4"), [1, 4]);
    assert_eq!(original.ids("Loan", ""), [1, 2, 3]);
}

#[test]
fn an_inner_failure_or_a_panic_rolls_back_its_own_level() {
    let library = Library::new();
    let add = |name: &str| library.save("Genre", json!({ "name": name })).map(drop);
    let outer = library.store.transaction(|| {
        add("kept")?;
        assert!(library.store.transaction(|| add("failed").and(Err::<(), _>(StoreError::Locked))).is_err());
        let panics = || library.store.transaction(|| add("panicked").map(|()| std::panic::resume_unwind(Box::new(()))));
        assert!(std::panic::catch_unwind::<_, Result<(), _>>(std::panic::AssertUnwindSafe(panics)).is_err());
        add("kept")
    });
    assert!(outer.is_ok());
    assert_eq!(library.ids("Genre", "self.id > 2"), library.ids("Genre", "self.name = 'kept'"));
    assert_eq!(library.ids("Genre", "").len(), 4);
}

#[cfg(unix)]
#[test]
fn a_change_to_a_store_whose_file_is_replaced_meanwhile_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.sqlite");
    let (old, entry) = (Store::open(&path).unwrap(), serde_json::json!({}));
    old.log_activity(true, &entry, &entry).unwrap();

    let refused = old.transaction(|| {
        std::fs::remove_file(&path).unwrap();
        Store::open(&path)?.log_activity(false, &entry, &entry)?;
        old.log_activity(true, &entry, &entry)
    });

    assert_eq!(refused.unwrap_err().code(), "store_replaced");
    drop(old);
    let new = Store::open(&path).unwrap();
    assert_eq!((new.latest_activity(true).unwrap(), new.latest_activity(false).unwrap()), (0, 1));
}
