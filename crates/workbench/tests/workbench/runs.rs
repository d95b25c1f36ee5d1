//! Who may run what, what a run starts from, and what it reports.

use serde_json::{Value, json};

use crate::running::{ORDER_VIEWS, PROCEDURES, approved, assert_ended, confirm, with};
use crate::support::{Workspace, agent, user};

const ORDER_DESK: &str = "agents/order-desk.md";

#[track_caller]
fn assert_refused_unasked(result: &Value, words: &str) {
    assert_ended(result, "refused", words);
    assert_eq!((&result["asked"], &result["cards"], &result["writes"]), (&json!(false), &json!([]), &json!([])));
}

#[test]
fn linking_the_skill_is_the_grant_from_either_side() {
    let workspace = Workspace::sample();
    let desk = agent("order-desk", "nora");
    workspace.replace(ORDER_DESK, "[orders, customers]", "[customers]");
    assert_refused_unasked(&workspace.start(&desk, confirm(1)), "`orders` is not linked");

    workspace.replace("skills/orders/SKILL.md", "title: Orders", "title: Orders\nagents: [order-desk]");
    assert_eq!(workspace.start(&desk, confirm(1))["status"], "suspended");
}

#[test]
fn an_agent_needs_the_tool_and_a_workflows_never_gets_it() {
    for (old, new, words) in [
        ("[use_skill, run_procedure]", "[use_skill]", "does not have the tool"),
        ("name: Order desk", "name: Order desk\nworkflow: true", "is a workflow's"),
    ] {
        let workspace = Workspace::sample();
        workspace.replace(ORDER_DESK, old, new);
        assert_refused_unasked(&workspace.start(&agent("order-desk", "nora"), approved(confirm(1))), words);
    }
}

#[test]
fn the_user_and_the_agent_both_need_update_or_else_create() {
    let workspace = Workspace::sample();
    let new_order = || json!({ "procedure": "start_order", "inputs": { "customer": 1 } });
    let desk = agent("order-desk", "nora");
    assert_refused_unasked(&workspace.start(&user("iris"), confirm(1)), "`iris` does not have the `update` right");
    assert_refused_unasked(&workspace.start(&user("sam"), new_order()), "`sam` does not have the `create` right");
    assert_refused_unasked(&workspace.start(&agent("order-desk", "sam"), new_order()), "`sam` does not have");

    workspace.replace(ORDER_DESK, "Order: [read, create, write]", "Order: [read, create]");
    assert_refused_unasked(&workspace.start(&desk, confirm(1)), "`order-desk` does not have the `update` right");
    assert_eq!(workspace.start(&desk, approved(new_order()))["status"], "done");
}

#[test]
fn a_record_outside_the_users_rows_reads_as_missing() {
    let workspace = Workspace::sample();
    let schedule = |id| json!({ "procedure": "schedule_delivery", "id": id, "inputs": { "date": "2026-03-09" } });

    assert_refused_unasked(&workspace.start(&user("sam"), schedule(1)), "no Order with the id 1");
    assert_refused_unasked(&workspace.start(&user("sam"), schedule(99)), "no Order with the id 99");
    assert_eq!(workspace.start(&user("sam"), approved(schedule(3)))["status"], "done");
}

#[test]
fn every_field_that_a_step_names_must_be_writable_before_anything_runs() {
    let workspace = Workspace::sample();
    workspace.add_procedures(
        r#"
haggle:
  title: Haggle
  action: trade.orders
  when: "true"
  steps:
    - set: { notes: Haggled }
    - save: true
    - set: { "lines[0].unitPrice": 1 }
    - add: { lines: { unitPrice: 1 } }
"#,
    );

    let result = workspace.start(&user("tom"), approved(json!({ "procedure": "haggle", "id": 1 })));

    assert_refused_unasked(&result, "lines[0].unitPrice, lines[+].unitPrice");
    assert!(workspace.order(1)["notes"].is_null());
}

#[test]
fn what_the_user_may_not_read_is_in_no_result_and_on_no_card() {
    let workspace = Workspace::sample();
    let rules = "Order.reference: none\n      Order.confirmedOn: none";
    workspace.replace("users.yaml", "OrderLine.unitPrice: read", rules);
    workspace.replace("users.yaml", "roles: [trainee]", "roles: [trainee, sales]");

    let waiting = workspace.start(&user("tom"), confirm(1));
    let done = workspace.answer(&waiting, "accept");

    assert_eq!(waiting["card"]["record"]["$hidden"], json!(["reference"]));
    assert_eq!((&done["status"], &done["changes"]["$hidden"]), (&json!("done"), &json!(["confirmedOn"])));
    assert!(done["changes"]["confirmedOn"].is_null());
    assert!(!format!("{waiting}{done}").contains("LR-0001"));
    assert_eq!(workspace.order(1)["confirmedOn"], "2026-03-02");
}

#[test]
fn every_wrong_input_is_named_at_once() {
    let workspace = Workspace::sample();
    let add = |inputs| workspace.start(&user("nora"), json!({ "procedure": "add_product", "id": 1, "inputs": inputs }));

    let wrong = add(json!({ "quantity": "2", "steps": [] }));
    for words in ["`steps` is not an input", "`product` is required", "`quantity` must be a whole number"] {
        assert_refused_unasked(&wrong, words);
    }
    assert_refused_unasked(&add(json!({ "quantity": 2, "product": 99 })), "`product` cannot be read");
    assert_eq!(add(json!({ "quantity": 2, "product": { "id": 1 } }))["status"], "suspended");
}

#[test]
fn only_a_procedure_that_starts_a_record_takes_no_id() {
    let workspace = Workspace::sample();
    let new_order = json!({ "procedure": "start_order", "id": 1, "inputs": { "customer": 1 } });

    assert_refused_unasked(&workspace.start(&user("nora"), new_order), "takes no id");
    assert_refused_unasked(&workspace.start(&user("nora"), json!({ "procedure": "confirm_order" })), "needs the id");
}

#[test]
fn a_false_guard_refuses_before_any_hook_runs() {
    let workspace = Workspace::sample();
    workspace.replace(ORDER_VIEWS, "onNew=", r#"onLoad="action-order-make-invoice" onNew="#);

    assert_refused_unasked(&workspace.start(&user("nora"), confirm(3)), "status == OrderStatus.DRAFT");
    assert_eq!(workspace.start(&user("nora"), confirm(1))["status"], "suspended");
    assert_eq!(workspace.invoices(), 2);
}

#[test]
fn a_mismatch_refuses_its_own_procedure_and_an_unreadable_file_all_of_them() {
    let workspace = Workspace::sample();
    let ship = || json!({ "procedure": "ship_order", "id": 3 });
    workspace.replace(PROCEDURES, "click: confirmBtn", "click: confrimBtn");
    assert_refused_unasked(&workspace.start(&user("nora"), confirm(1)), "does not match its form");
    assert_eq!(workspace.start(&user("nora"), ship())["status"], "suspended");

    workspace.replace(PROCEDURES, "click: confrimBtn", "clack: confirmBtn");
    assert_refused_unasked(&workspace.start(&user("nora"), ship()), "cannot be parsed");
}

#[test]
fn a_name_that_two_skills_share_must_say_which() {
    let workspace = Workspace::sample();
    workspace.write("skills/invoices/procedures.yaml", &workspace.read(PROCEDURES));

    assert_refused_unasked(&workspace.start(&user("nora"), confirm(1)), "`invoices/confirm_order`");
    assert_eq!(workspace.start(&agent("order-desk", "nora"), confirm(1))["procedure"], "orders/confirm_order");
}

#[test]
fn with_no_one_to_ask_there_is_no_approval_and_a_question_cancels() {
    let workspace = Workspace::sample();
    let unattended = with(confirm(2), &json!({ "unattended": true }));

    assert_refused_unasked(&workspace.start(&user("nora"), unattended.clone()), "no one to ask");
    assert_ended(&workspace.start(&user("nora"), approved(unattended)), "cancelled", "no one to ask");
    assert_eq!(workspace.order(2)["status"], "DRAFT");
}

#[test]
fn the_closest_interactions_key_answers() {
    let source = "action-order-check-customer";
    let exact =
        format!("{source}: This order is above the credit limit of ${{customer.name}}. Confirm it all the same?");
    let keys = [source.to_owned(), format!("{source}: This*"), format!("{source}: This order is*"), exact];
    for winner in 0..keys.len() {
        let workspace = Workspace::sample();
        let entry =
            |index: usize| format!("    '{}': {}\n", keys[index], if index == winner { "accept" } else { "refuse" });
        let entries: String = (0..=winner).rev().map(entry).collect();
        workspace.replace(PROCEDURES, "click: confirmBtn\n", &format!("click: confirmBtn\n  interactions:\n{entries}"));

        let result = workspace.start(&user("nora"), approved(confirm(2)));

        assert_eq!((&result["status"], &result["answers"][0]["by"]), (&json!("done"), &json!(keys[winner])));
    }
}

#[test]
fn a_run_saves_the_open_forms_edits_unless_that_form_is_stale() {
    let workspace = Workspace::sample();
    let from_form = |id, version: &Value| {
        let form = json!({ "open_form": { "values": { "notes": "Ring twice" }, "version": version } });
        workspace.start(&user("nora"), with(confirm(id), &form))
    };
    let used = workspace.answer(&from_form(1, &workspace.order(1)["version"]), "accept");
    assert_eq!((&used["open_form"], &workspace.order(1)["notes"]), (&json!("used"), &json!("Ring twice")));

    // It goes stale while its approval waits.
    let waiting = from_form(2, &workspace.order(2)["version"]);
    workspace.change_order(2, &json!({ "notes": "Theirs" }));
    let stale = workspace.answer(&workspace.answer(&waiting, "accept"), "accept");
    assert_eq!((&stale["status"], &stale["open_form"]), (&json!("done"), &json!("stale")));
    assert_eq!(workspace.order(2)["notes"], "Theirs");
}

#[test]
fn a_list_of_lines_in_a_set_is_no_way_round_a_field_rule() {
    let workspace = Workspace::sample();
    let steps = "[{ set: { lines: [{ id: 11, unitPrice: 1 }] } }, { save: true }]";
    workspace
        .write(PROCEDURES, &format!("confirm_order: {{ title: T, action: trade.orders, when: id, steps: {steps} }}"));

    assert_refused_unasked(&workspace.start(&user("tom"), confirm(1)), "unitPrice");
}

#[test]
fn the_user_has_an_id_before_their_first_save() {
    let workspace = Workspace::sample();
    let procedure = "{ title: T, action: trade.orders, when: 'createdBy?.id == __user__.id', steps: [{ save: true }] }";
    workspace.write(PROCEDURES, &format!("confirm_order: {procedure}"));

    assert_refused_unasked(&workspace.start(&user("nora"), confirm(1)), "createdBy");
}

#[test]
fn an_open_form_is_no_way_round_a_field_rule() {
    let workspace = Workspace::sample();
    let form = json!({ "open_form": { "values": { "lines": [{ "id": 11, "unitPrice": "1.00" }] } } });

    assert_refused_unasked(&workspace.start(&user("tom"), with(confirm(1), &form)), "unitPrice");
}

#[test]
fn a_step_is_the_users_request_and_a_save_before_its_stop_stays() {
    let workspace = Workspace::sample();
    let invoicing = r#"<action-method name="action-order-make-invoice""#;
    workspace.replace(ORDER_VIEWS, invoicing, &format!(r#"{invoicing} model="example.larkfield.trade.db.Invoice""#));
    workspace.replace(
        "users.yaml",
        "trainee:\n    permissions:\n      \"*\": [read]",
        "trainee:\n    permissions:\n      Customer: [read]",
    );

    let result = workspace.start(&user("tom"), approved(confirm(1)));

    assert_ended(&result, "error", "`tom` does not have the `read` right on Invoice");
    assert_eq!((&result["saved"], &result["changes"]["status"]), (&json!(true), &json!("CONFIRMED")));
    assert_eq!((workspace.order(1)["status"].clone(), workspace.invoices()), (json!("CONFIRMED"), json!(2)));
}

#[test]
fn a_finished_run_is_one_undo_step_across_its_saves_and_cards() {
    let workspace = Workspace::sample();
    workspace.replace(
        PROCEDURES,
        "- click: confirmBtn",
        "- set: { notes: Early }\n    - save: true\n    - click: confirmBtn",
    );
    let before = workspace.order(2);
    let question = workspace.start(&user("nora"), approved(confirm(2)));
    assert_eq!(workspace.order(2)["notes"], "Early");
    let done = workspace.answer(&question, "accept");
    assert_eq!(done["writes"].as_array().unwrap().len(), 2);
    assert_eq!(workspace.call("history/list", json!({}))["steps"].as_array().unwrap().len(), 1);

    assert_eq!(workspace.call("history/undo", json!({}))["label"], "Confirm the order");

    for field in ["notes", "status", "invoice", "confirmedOn", "deliveryDate"] {
        assert_eq!(workspace.order(2)[field], before[field], "{field}");
    }
    assert_eq!(workspace.invoices(), 2);
    workspace.call("history/redo", json!({}));
    assert_eq!((workspace.order(2)["status"].clone(), workspace.invoices()), (json!("CONFIRMED"), json!(3)));
}

#[test]
fn a_trial_keeps_nothing() {
    let workspace = Workspace::sample();
    let trial = || workspace.call("runs/try", json!({ "run": confirm(2), "answers": ["accept"] }));
    assert_eq!(trial()["changes"]["status"], "CONFIRMED");
    assert!(!workspace.path(".greenroom").exists());

    workspace.change_order(2, &json!({ "deliveryDate": "2026-04-01" }));
    assert!(trial()["changes"]["deliveryDate"].is_null());
    assert_eq!(workspace.order(2)["status"], "DRAFT");
    assert_eq!(workspace.call("runs/list", json!({}))["runs"], json!([]));
}

#[test]
fn a_past_run_is_its_users_and_the_administrators() {
    let workspace = Workspace::sample();
    let run = json!({ "run": workspace.start(&user("nora"), approved(confirm(1)))["run"] });

    for reader in ["nora", "admin"] {
        assert_eq!(
            workspace.call_as(&user(reader), "runs/read", run.clone()).unwrap()["changes"]["status"],
            "CONFIRMED"
        );
    }
    assert_eq!(workspace.call_as(&user("tom"), "runs/read", run).unwrap_err().code, "denied");
    assert_eq!(workspace.call_as(&user("tom"), "runs/list", json!({})).unwrap()["runs"], json!([]));
}
