use greenroom_store::{Direction, Document, HistoryStep, Step, StoreError};
use serde_json::{Value, json};

use crate::support::Library;

impl Library {
    fn change(&self, label: &str, model: &str, values: Value) {
        self.store.undoable(&self.step(label), || self.edit(model, values)).expect("a save");
    }

    fn remove(&self, label: &str, model: &str, id: i64) {
        self.store.undoable(&self.step(label), || self.records().delete(self.model(model), id)).expect("a delete");
    }

    fn steps(&self) -> Vec<HistoryStep> {
        self.store.history(None).expect("the history")
    }

    fn reverse(&self, label: &str, direction: Direction) -> Result<(), StoreError> {
        self.records().reverse(self.steps().iter().find(|step| step.label == label).expect("the step"), direction)
    }

    fn refusal(&self, label: &str) -> String {
        self.reverse(label, Direction::Undo).expect_err("a refusal").to_string()
    }
}

#[test]
fn undo_and_redo_restore_values_and_raise_the_version() {
    let library = Library::new();
    library.change("edit", "Loan", json!({ "id": 1, "note": "new", "lines": [12, { "book": 3 }] }));
    let state = || {
        json!([
            library.read("Loan", 1)["note"],
            library.read("Loan", 1)["version"],
            library.ids("LoanLine", "self.loan = 1")
        ])
    };
    library.reverse("edit", Direction::Undo).unwrap();
    assert_eq!(state(), json!([null, 2, [11, 12]]));
    library.reverse("edit", Direction::Redo).unwrap();
    assert_eq!(state(), json!(["new", 3, [12, 22]]));
    assert_eq!(library.read("LoanLine", 22)["version"], 2);
}

#[test]
fn a_step_belongs_to_its_root_record_or_else_to_the_store() {
    let library = Library::new();
    library.change("line", "LoanLine", json!({ "id": 11, "copies": 2 }));
    library.remove("delete", "Loan", 2);
    library.change("two", "Loan", json!({ "member": { "name": "New" } }));
    library.change("nothing", "LoanLine", json!({ "id": 11, "copies": 2 }));
    let loan = |id| Some(Document { model: "example.library.db.Loan".to_owned(), id });
    assert_eq!(library.steps().into_iter().map(|step| step.document).collect::<Vec<_>>(), [None, loan(2), loan(1)]);
}

#[test]
fn undo_refuses_to_lose_a_later_change_or_break_a_rule() {
    let library = Library::new();
    library.change("first", "Loan", json!({ "id": 3, "note": "first" }));
    library.change("second", "Loan", json!({ "id": 3, "dueOn": "2026-04-01" }));
    assert!(library.refusal("first").contains("a later change to `dueOn` of Loan 3 would be lost"));

    library.change("join", "Member", json!({ "name": "New" }));
    library.change("borrow", "Loan", json!({ "member": 4 }));
    assert!(library.refusal("join").contains("Loan 4 now refers to Member 4"));

    library.remove("return", "Loan", 1);
    library.remove("withdraw", "Book", 2);
    assert!(library.refusal("return").contains("Book 2, which has been deleted since"));

    library.remove("leave", "Member", 3);
    library.change("reuse", "Member", json!({ "name": "Other", "code": "007" }));
    assert!(library.refusal("leave").contains("`code` must be unique"));

    assert!(library.steps().iter().all(|step| !step.undone));
    assert_eq!(library.read("Loan", 1), Value::Null);
}

#[test]
fn transactions_with_one_key_are_one_step() {
    let library = Library::new();
    let run = Step { key: Some("run 1".to_owned()), ..library.step("run") };
    for note in ["one", "two"] {
        library.store.undoable(&run, || library.edit("Loan", json!({ "id": 1, "note": note }))).unwrap();
    }
    assert_eq!(library.steps().len(), 1);
    library.reverse("run", Direction::Undo).unwrap();
    assert_eq!(library.read("Loan", 1)["note"], Value::Null);
}

#[test]
fn a_change_between_two_moves_of_a_run_is_not_undone_with_it() {
    let library = Library::new();
    let run = Step { key: Some("run 1".to_owned()), ..library.step("run") };
    library.store.undoable(&run, || library.edit("Loan", json!({ "id": 1, "note": "one" }))).unwrap();
    library.change("theirs", "Loan", json!({ "id": 1, "state": "RETURNED" }));
    library.store.undoable(&run, || library.edit("Loan", json!({ "id": 1, "note": "two" }))).unwrap();
    assert!(library.refusal("run").contains("`state`"));
}

#[test]
fn a_new_change_ends_redo_for_its_own_document_only() {
    let library = Library::new();
    for (label, id) in [("one", 1), ("two", 2)] {
        library.change(label, "Loan", json!({ "id": id, "note": label }));
    }
    for label in ["two", "one"] {
        library.reverse(label, Direction::Undo).unwrap();
    }
    library.change("again", "Loan", json!({ "id": 1, "note": "again" }));
    assert_eq!(library.steps().iter().map(|step| &step.label).collect::<Vec<_>>(), ["again", "two"]);
}
