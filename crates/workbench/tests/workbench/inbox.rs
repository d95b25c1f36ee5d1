//! The cards that wait, the questions that no procedure answers, and writing an answer down.

use greenroom_workbench::Caller;
use serde_json::{Value, json};

use crate::running::{CONTROLLER, ORDER_VIEWS, PROCEDURES, approved, assert_ended, confirm, with};
use crate::support::{Workspace, user};

fn questions(workspace: &Workspace) -> Value {
    workspace.call("inbox/questions", json!({}))["questions"].clone()
}

fn always(answer: &str, question: &Value) -> Value {
    let [skill, procedure, source, message] = ["skill", "procedure", "source", "message"].map(|key| &question[key]);
    json!({ "skill": skill, "procedure": procedure, "source": source, "message": message, "answer": answer })
}

#[test]
fn looking_at_the_inbox_creates_no_store() {
    let workspace = Workspace::sample();

    assert_eq!(workspace.call("inbox/list", json!({}))["cards"], json!([]));
    assert_eq!(questions(&workspace)[0]["tally"]["met"], 0);
    assert!(!workspace.path(".greenroom").exists());
}

#[test]
fn a_user_sees_their_own_cards_and_an_administrator_all_until_they_expire() {
    let workspace = Workspace::sample();
    workspace.start(&user("nora"), confirm(1));
    workspace.start(&user("tom"), confirm(2));
    let listed = |now: &str, login: &str| {
        let inbox = workspace.reopened(now).execute(&user(login), "inbox/list", json!({})).unwrap();
        let cards = inbox["cards"].as_array().unwrap().iter().map(|card| json!([card["user"], card["seconds_left"]]));
        json!([cards.collect::<Vec<_>>(), inbox["others"]])
    };

    assert_eq!(listed("2026-03-03T09:59:00Z", "admin"), json!([[["nora", 60], ["tom", 60]], 0]));
    assert_eq!(listed("2026-03-03T09:59:00Z", "tom"), json!([[["tom", 60]], 1]));
    assert_eq!(listed("2026-03-03T10:00:01Z", "admin"), json!([[], 0]));
}

#[test]
fn a_question_is_merged_with_what_real_runs_made_of_it() {
    let workspace = Workspace::sample();
    let meet = || workspace.start(&user("nora"), approved(confirm(2)));
    workspace.reopened("2026-02-20T10:00:00Z").execute(&user("nora"), "runs/start", approved(confirm(2))).unwrap();
    workspace.start(&user("nora"), with(approved(confirm(2)), &json!({ "unattended": true })));
    workspace.call("runs/try", json!({ "run": confirm(2), "answers": ["accept"] }));
    workspace.answer(&meet(), "refuse");
    workspace.answer(&meet(), "refuse");
    meet();
    workspace.answer(&meet(), "accept");

    let open = questions(&workspace);

    assert_eq!(open.as_array().unwrap().len(), 1);
    let tally = json!({ "met": 6, "accepted": 1, "refused": 2, "waiting": 1, "expired": 1, "unattended": 1 });
    assert_eq!(open[0]["tally"], tally);
    assert_eq!(open[0]["conditions"], json!(["totalAmount > customer.creditLimit"]));
    assert!(open[0]["last_shown"].as_str().unwrap().contains("Platform Nine"));
    let for_tom = workspace.call_as(&user("tom"), "inbox/questions", json!({})).unwrap();
    assert!(for_tom["questions"][0]["last_shown"].is_null());
}

#[test]
fn an_answer_is_previewed_then_written_as_two_lines_and_runs_follow_it() {
    for (answer, status) in [("accept", "done"), ("refuse", "cancelled")] {
        let workspace = Workspace::sample();
        let (before, standing) = (workspace.read(PROCEDURES), always(answer, &questions(&workspace)[0]));
        workspace.start(&user("nora"), confirm(1));

        let preview = workspace.call("inbox/preview", standing.clone());
        assert_eq!((workspace.read(PROCEDURES), &preview["waiting"]), (before.clone(), &json!(1)));
        workspace.call("inbox/remember", standing);

        let added = format!("click: confirmBtn\n  interactions:\n    {}: {answer}\n", preview["key"]);
        assert_eq!(workspace.read(PROCEDURES), before.replace("click: confirmBtn\n", &added));
        assert_eq!(workspace.read(PROCEDURES), preview["after"]);
        assert_eq!(questions(&workspace), json!([]));
        assert_ended(&workspace.start(&user("nora"), approved(confirm(2))), status, "");
    }
}

#[test]
fn writing_an_answer_keeps_an_edit_that_has_not_been_loaded_yet() {
    let workspace = Workspace::sample();
    let standing = always("accept", &questions(&workspace)[0]);
    std::fs::write(workspace.path(PROCEDURES), format!("# Just typed.\n{}", workspace.read(PROCEDURES))).unwrap();

    workspace.call("inbox/remember", standing);

    assert!(workspace.read(PROCEDURES).starts_with("# Just typed.\n"));
}

#[test]
fn an_answer_to_a_question_that_is_no_longer_asked_is_not_written() {
    let workspace = Workspace::sample();
    let (before, standing) = (workspace.read(PROCEDURES), always("accept", &questions(&workspace)[0]));
    workspace.replace(ORDER_VIEWS, "This order is above", "The order is above");

    assert_eq!(workspace.refusal("inbox/remember", standing).code, "mismatch");
    assert_eq!(workspace.read(PROCEDURES), before);
}

#[test]
fn a_question_that_code_raises_is_listed_once_met_and_answered_by_its_name() {
    let workspace = Workspace::sample();
    workspace.replace(CONTROLLER, "response.setReload(true)", r#"response.setAlert("Post it too?")"#);
    workspace.start(&Caller::default(), approved(confirm(1)));

    let raised = questions(&workspace)[0].clone();
    assert_eq!((&raised["message"], &raised["last_shown"]), (&Value::Null, &json!("Post it too?")));

    assert_eq!(workspace.call("inbox/remember", always("accept", &raised))["key"], "action-order-make-invoice");
    assert_eq!(questions(&workspace).as_array().unwrap().len(), 1);
}

#[test]
fn keys_that_overlap_or_no_longer_match_are_flagged() {
    let workspace = Workspace::sample();
    let flagged = || -> Vec<Value> {
        let open = workspace.call("inbox/questions", json!({}));
        open["keys"].as_array().unwrap().iter().map(|key| key["code"].clone()).collect()
    };
    assert!(flagged().is_empty());

    workspace.replace(PROCEDURES, "reopened*\": accept", "reopened*\": accept\n    cancelBtn: refuse");
    assert_eq!(flagged(), ["overlapping_interactions"]);
    workspace.replace(ORDER_VIEWS, "A cancelled order cannot", "A cancelled order can never");
    assert_eq!(flagged(), ["unknown_question"]);
}
