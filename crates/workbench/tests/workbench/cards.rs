//! A run's cards: who answers, how often, until when, and what is looked at again when they do.

use greenroom_workbench::{Caller, Channel};
use serde_json::{Value, json};

use crate::running::{ORDER_VIEWS, PROCEDURES, approved, assert_ended, confirm};
use crate::support::{Workspace, agent, user};

/// A run of `confirm_order` through the order desk, waiting at its approval or else at its question.
fn waiting_at(kind: &str) -> (Workspace, Value) {
    let workspace = Workspace::sample();
    let invocation = if kind == "approval" { confirm(2) } else { approved(confirm(2)) };
    let result = workspace.start(&agent("order-desk", "nora"), invocation);
    assert_eq!(result["card"]["kind"], kind);
    (workspace, result)
}

#[track_caller]
fn assert_untouched(workspace: &Workspace) {
    assert_eq!((workspace.order(2)["status"].clone(), workspace.invoices()), (json!("DRAFT"), json!(2)));
}

fn words(result: &Value) -> Value {
    let card = &result["card"];
    json!([card["title"], card["message"], card["accept_label"], card["refuse_label"], card["record"]["name"]])
}

#[test]
fn the_approval_asks_the_title_and_the_question_is_in_the_forms_words() {
    let (workspace, approval) = waiting_at("approval");
    assert_eq!(words(&approval), json!([null, "Confirm the order?", "Approve", "Decline", "LR-0002"]));

    let question = workspace.answer(&approval, "accept");
    let asked = "This order is above the credit limit of Platform Nine Café. Confirm it all the same?";
    assert_eq!(words(&question), json!(["Above the credit limit", asked, "Confirm", "Keep as a draft", "LR-0002"]));
    assert_untouched(&workspace);

    assert_eq!(workspace.answer(&question, "accept")["status"], "done");
    assert_eq!(workspace.invoices(), 3);
}

#[test]
fn no_declines_the_approval_and_cancels_at_a_question() {
    for (kind, status) in [("approval", "declined"), ("question", "cancelled")] {
        let (workspace, waiting) = waiting_at(kind);
        assert_ended(&workspace.answer(&waiting, "refuse"), status, "");
        assert_untouched(&workspace);
    }
}

#[test]
fn only_the_user_who_started_the_run_answers_and_never_their_agent() {
    for kind in ["approval", "question"] {
        let (workspace, waiting) = waiting_at(kind);
        let her_agent = Caller { channel: Channel::Mcp, ..agent("order-desk", "nora") };
        for other in [user("tom"), user("admin"), her_agent] {
            for answer in ["accept", "refuse"] {
                assert_eq!(workspace.try_answer(&other, &waiting, answer).unwrap_err().code, "not_your_card");
            }
        }
        assert_untouched(&workspace);
        assert!(workspace.try_answer(&user("nora"), &waiting, "accept").is_ok());
    }
}

#[test]
fn an_answer_counts_once_and_for_its_own_question() {
    let (workspace, approval) = waiting_at("approval");
    let question = workspace.answer(&approval, "accept");

    assert_eq!(workspace.try_answer(&user("nora"), &approval, "accept").unwrap_err().code, "already_answered");
    assert_untouched(&workspace);
    workspace.answer(&question, "refuse");
    assert_eq!(workspace.try_answer(&user("nora"), &question, "accept").unwrap_err().code, "already_answered");
    assert_untouched(&workspace);
}

#[test]
fn a_card_outlives_its_process_for_a_day_and_no_longer() {
    for (now, status) in [("2026-03-03T10:00:00Z", "done"), ("2026-03-03T10:00:01Z", "expired")] {
        let (workspace, question) = waiting_at("question");
        let later = workspace.reopened(now);

        let answer = json!({ "card": question["card"]["id"], "answer": "accept" });
        let outcome = later.execute(&user("nora"), "inbox/answer", answer);

        assert_eq!(outcome.map_or_else(|error| json!(error.code), |result| result["status"].clone()), status);
        let run = later.execute(&user("nora"), "runs/read", json!({ "run": question["run"] })).unwrap();
        assert_eq!(run["status"], status);
        assert_eq!(workspace.order(2)["status"], if status == "done" { "CONFIRMED" } else { "DRAFT" });
    }
}

#[test]
fn rights_are_read_again_with_each_answer() {
    let field_rule = "    fields: { Order.deliveryDate: read }\n  # Takes orders";
    let withdrawals = [
        ("users.yaml", "Order: [read, create, update]", "Order: [read]", "`nora` does not have the `update` right"),
        ("users.yaml", "  # Takes orders", field_rule, "deliveryDate"),
        ("agents/order-desk.md", "Order: [read, create, write]", "Order: [read]", "`order-desk` does not have"),
        ("agents/order-desk.md", "[orders, customers]", "[customers]", "is not linked"),
        ("skills/orders/SKILL.md", "title: Orders", "title: Orders\nisEnabled: false", "No enabled skill"),
    ];
    for kind in ["approval", "question"] {
        for (file, old, new, words) in withdrawals {
            let (workspace, waiting) = waiting_at(kind);
            workspace.replace(file, old, new);

            assert_ended(&workspace.answer(&waiting, "accept"), "refused", words);
            assert_untouched(&workspace);
        }
    }
}

#[test]
fn a_record_that_left_the_users_rows_meanwhile_is_not_changed() {
    for kind in ["approval", "question"] {
        let (workspace, waiting) = waiting_at(kind);
        workspace.replace("users.yaml", "  # Takes orders", "    rows: { Order: \"id == 1\" }\n  # Takes orders");

        assert_ended(&workspace.answer(&waiting, "accept"), "refused", "no Order with the id 2");
        assert_untouched(&workspace);
    }
}

#[test]
fn the_guard_is_read_again_when_the_approval_comes() {
    let (workspace, approval) = waiting_at("approval");
    workspace.change_order(2, &json!({ "status": "CANCELLED" }));

    assert_ended(&workspace.answer(&approval, "accept"), "refused", "status == OrderStatus.DRAFT");
    assert_eq!(workspace.order(2)["status"], "CANCELLED");
}

#[test]
fn nothing_is_saved_over_a_change_made_while_a_question_waited() {
    let (workspace, question) = waiting_at("question");
    workspace.change_order(2, &json!({ "notes": "Theirs" }));

    let result = workspace.answer(&question, "accept");

    assert_ended(&result, "error", "someone else");
    assert_eq!((&result["saved"], &workspace.order(2)["notes"]), (&json!(false), &json!("Theirs")));
    assert_untouched(&workspace);
}

#[test]
fn a_run_never_carries_on_under_steps_that_nobody_approved() {
    let changes = [
        (PROCEDURES, "- click: confirmBtn", "- click: confirmBtn\n    - click: shipBtn"),
        (PROCEDURES, "title: Confirm the order", "title: Look at the order"),
        (ORDER_VIEWS, r#"onClick="action-order-confirm""#, r#"onClick="action-order-confirm,save""#),
        (ORDER_VIEWS, "plusDays(3)", "plusDays(30)"),
        ("stand-ins.yaml", "issued.totalAmount >= 0", "false"),
    ];
    for kind in ["approval", "question"] {
        for (file, old, new) in changes {
            let (workspace, waiting) = waiting_at(kind);
            workspace.replace(file, old, new);
            assert!(workspace.call("inbox/list", json!({}))["cards"][0]["obstacle"].is_string(), "{new}");

            assert_ended(&workspace.answer(&waiting, "accept"), "refused", "changed while the card waited");
            assert_untouched(&workspace);
        }
    }
}

#[test]
fn a_change_that_the_run_cannot_meet_does_not_stop_it() {
    let (workspace, question) = waiting_at("question");
    workspace.replace(PROCEDURES, "  description: Checks the", "  # Reworded.\n  description: First checks the");
    workspace.replace(PROCEDURES, "title: Start an order", "title: Begin an order");
    workspace.replace(ORDER_VIEWS, r#"expr="SHIPPED""#, r#"expr="DRAFT""#);
    workspace.replace(ORDER_VIEWS, "  <selection", "\n\n  <selection");

    assert_eq!(workspace.answer(&question, "accept")["status"], "done");
}
