//! A store that another process locks, replaces or looks at with another clock.

use std::fs;

use greenroom_store::Store;
use greenroom_workbench::Caller;
use serde_json::{Value, json};

use crate::support::{NOW, Workspace};

const STORE: &str = ".greenroom/store.sqlite";

fn rename_tax(name: &str) -> Value {
    json!({ "model": "Tax", "id": 1, "values": { "name": name } })
}

#[cfg(unix)]
#[test]
fn a_process_moves_to_a_store_that_was_deleted_and_made_again() {
    for whole_folder in [true, false] {
        let workspace = Workspace::sample();
        let tax =
            || workspace.reopened(NOW).execute(&Caller::default(), "records/read", json!({ "model": "Tax", "id": 1 }));
        workspace.call("records/update", rename_tax("Before"));
        if whole_folder {
            fs::remove_dir_all(workspace.path(".greenroom")).unwrap();
        } else {
            fs::remove_file(workspace.path(STORE)).unwrap();
        }
        assert_ne!(tax().unwrap()["name"], "Before");

        workspace.call("records/update", rename_tax("After"));

        assert_eq!(tax().unwrap()["name"], "After");
    }
}

#[test]
fn reads_give_their_answers_while_a_writer_holds_the_lock() {
    let workspace = Workspace::sample();
    workspace.call("runs/start", json!({ "procedure": "confirm_order", "id": 1 }));
    let later = workspace.reopened("2026-04-01T10:00:00Z");
    let reads = [
        ("records/read", json!({ "model": "Order", "id": 1 })),
        (
            "scripts/evaluate",
            json!({ "expression": "def tax = __repo__(Tax).find(1); tax.name = 'X'; __repo__(Tax).save(tax).name" }),
        ),
        ("rehearsal/records", json!({ "action": "trade.orders", "procedure": "confirm_order", "text": "" })),
        ("runs/list", json!({})),
        ("runs/read", json!({ "run": 1 })),
        ("inbox/questions", json!({})),
    ];
    let answers = || reads.clone().map(|(id, params)| later.execute(&Caller::default(), id, params).expect(id));
    let writer = Store::open(&workspace.path(STORE)).unwrap();

    writer.begin(None).unwrap();
    let meanwhile = answers();
    writer.rollback();

    assert_eq!(meanwhile, answers());
}

#[test]
fn a_look_from_the_future_leaves_a_card_waiting_today() {
    let workspace = Workspace::sample();
    workspace.call("runs/start", json!({ "procedure": "confirm_order", "id": 1 }));
    let future = workspace.reopened("2099-01-01T00:00:00Z");
    let then = |id, params| future.execute(&Caller::default(), id, params);
    let answer = json!({ "card": 1, "answer": "accept" });

    assert_eq!(then("runs/list", json!({})).unwrap()["runs"][0]["status"], "expired");
    let run = then("runs/read", json!({ "run": 1 })).unwrap();
    assert_eq!([&run["status"], &run["summary"]["status"], &run["cards"][0]["state"]], ["expired"; 3]);
    assert_eq!(then("inbox/answer", answer.clone()).unwrap_err().code, "expired");
    then("inbox/questions", json!({})).unwrap();

    assert_eq!(workspace.call("inbox/answer", answer)["status"], "done");
}
