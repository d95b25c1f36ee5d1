//! Completion and hover. In each text, `‸` is the cursor.

mod definitions;

use serde_json::{Value, json};

use crate::support::{Workspace, summarise};

const PROCEDURES: &str = "skills/orders/procedures.yaml";
const START: &str = "p:
  title: Café ☕
  action: trade.orders
  inputs:
    line: { type: reference, model: example.larkfield.trade.db.OrderLine, required: true }
";

fn ask(workspace: &Workspace, action: &str, file: &str, text: &str) -> Value {
    let (before, after) = text.split_once('‸').expect("a cursor");
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    let line = before.matches('\n').count() + 1;
    workspace.call(action, json!({ "file": file, "text": format!("{before}{after}"), "line": line, "column": column }))
}

/// The words offered, each with its suffix.
fn words(workspace: &Workspace, file: &str, text: &str) -> Vec<String> {
    let found = ask(workspace, "editor/complete", file, text);
    let inserted = |word: &Value| ["text", "suffix"].map(|part| word[part].as_str().unwrap_or_default()).concat();
    found["words"].as_array().expect("a list").iter().map(inserted).collect()
}

#[test]
fn each_place_in_a_procedure_offers_its_own_words() {
    let workspace = Workspace::sample();
    for (rest, first) in [
        ("  inter‸", "interactions: "),
        ("  wh‸\n  steps: []", "when: "),
        ("q:\n  action: trade.inv‸", "trade.invoices"),
        ("    day: { type: datet‸ }", "datetime"),
        ("  steps:\n    - cl‸", "click: "),
        ("  steps:\n    - click: { a‸ }", "at: "),
        ("  steps:\n    - click: ship‸\nq: [: }", "shipBtn"),
        ("  new: f‸", "false"),
        ("  interactions:\n    a: ref‸", "refuse"),
        ("  steps:\n    - click: ship‸", "shipBtn"),
        ("  steps:\n    - set: { deliveryD‸ }", "deliveryDate: "),
        ("  steps:\n    - set: { deliveryD‸: 1 }", "deliveryDate"),
        ("  steps:\n    - set: { attrs.d‸", "attrs.deliveryWindow: "),
        ("  steps:\n    - set: { \"lines[-1].quan‸\" }", "quantity"),
        ("  steps:\n    - set: { status: CONF‸ }", "CONFIRMED"),
        ("  steps:\n    - remove: \"lines[@‸", "@line"),
        ("  steps:\n    - add: li‸", "lines"),
        ("  steps:\n    - add: { lines: { prod‸ } }", "product: "),
        ("  steps:\n    - run: onN‸", "onNew"),
        ("  when: \"status == OrderS‸\"", "OrderStatus."),
        ("  when: \"status == OrderStatus.SH‸\"", "SHIPPED"),
        ("  when: \"!customer?.onH‸", "onHold"),
        ("  when: inputs.‸", "line"),
        ("  when: inputs.line.product.disc‸", "discontinued"),
        ("  steps:\n    - set: { \"lines[0].quantity\": \"eval: _parent.cust‸\" }", "customer"),
    ] {
        let offered = words(&workspace, PROCEDURES, &format!("{START}{rest}"));
        assert_eq!(offered.first().map(String::as_str), Some(first), "{rest}: {offered:?}");
    }
}

#[test]
fn nothing_is_offered_where_no_name_can_stand() {
    let workspace = Workspace::sample();
    for rest in [
        "  description: sta‸",
        "  # sta‸",
        "  when: \"reference == 'sta‸'\"",
        "  tit‸",
        "q:\n  when: sta‸",
        "  [: }\n‸",
    ] {
        assert_eq!(words(&workspace, PROCEDURES, &format!("{START}{rest}")), Vec::<String>::new(), "{rest}");
    }
}

#[test]
fn an_offered_interaction_key_answers_its_question() {
    let workspace = Workspace::sample();
    let text = format!("{START}  when: \"true\"\n  steps:\n    - click: cancelBtn\n  interactions:\n    ");
    let key = words(&workspace, PROCEDURES, &format!("{text}cancel‸")).remove(0);
    workspace.write(PROCEDURES, &format!("{text}{key}accept\n"));
    let report = workspace.call("inspect/skill", json!({ "skill": "orders" }));
    assert_eq!(report["procedures"][0]["unanswered"], json!([]), "{key}");
}

#[test]
fn a_word_is_explained_with_its_definition_and_limits() {
    let workspace = Workspace::sample();
    let explain = |rest: &str| ask(&workspace, "editor/explain", PROCEDURES, &format!("{START}{rest}"));
    let button = explain("  steps:\n    - click: sh‸ipBtn # now");
    assert_eq!((&button["at"]["column"], &button["at"]["end_column"]), (&json!(14), &json!(21)));
    assert!(button["word"]["explanation"].to_string().contains("Limit: showIf"), "{button}");
    let definition = &button["word"]["definition"];
    let xml = workspace.read(definition["file"].as_str().unwrap());
    assert!(xml.lines().nth(definition["line"].as_u64().unwrap() as usize - 1).unwrap().contains("name=\"shipBtn\""));

    assert_eq!(explain("q:\n  action: tr‸ade.orders")["word"]["text"], "trade.orders");
    assert_eq!(explain("  when: cus‸tomer.onHold")["word"]["text"], "customer");
    assert_eq!(explain("  steps:\n    - click: sh‸ip"), Value::Null);
}

#[test]
fn the_other_files_have_words_too() {
    let workspace = Workspace::sample();
    assert_eq!(words(&workspace, "greenroom.yaml", "time‸"), ["timezone: "]);
    assert_eq!(words(&workspace, "station.yaml", "submit_guard:\n  submitted_by:\n    - who: prin‸"), ["principal"]);
    assert_eq!(words(&workspace, "data/a.yaml", "Order:\n  - lines: [{ quant‸ }]"), ["quantity: "]);
    assert_eq!(words(&workspace, "tests.yaml", "- open_form: val‸"), Vec::<String>::new());
    assert_eq!(words(&workspace, "tests.yaml", "- run: ship‸"), ["ship_order"]);
    assert_eq!(words(&workspace, "tests.yaml", "- given: { Customer: [{ onH‸ }] }"), ["onHold: "]);
    let playbook = "playbooks:
  - tasks: { beans: { skill: orders }, cups: {} }
    submit_guard: { form: { phone: { type: phone } } }
    submit:
      - { name: book, output: { id: { from: $output.id } } }
      - ";
    for (call, expected) in [
        ("args: { a: $submit.‸ }", "$submit.phone"),
        ("args: { a: \"$submitted‸\" }", "$submitted[book].id"),
        ("args: { a: \"$selection[task=beans,c‸]\" }", "cups"),
        ("line: { n: $line.q‸ }", "$line.quantity"),
    ] {
        assert_eq!(words(&workspace, "playbooks.yaml", &format!("{playbook}{call}")), [expected]);
    }
}

#[test]
fn a_procedure_started_from_a_button_lacks_only_its_guard() {
    let workspace = Workspace::sample();
    let add = |text: &Value| {
        let params = json!({ "file": PROCEDURES, "text": text, "action": "trade.orders", "button": "shipBtn" });
        workspace.call("editor/add_procedure", params)["text"].clone()
    };
    let text = add(&add(&json!("# mine")));
    assert!(text.as_str().unwrap().starts_with("# mine\n\n"));
    let guarded = text.as_str().unwrap().replace("  steps:", "  when: status == OrderStatus.CONFIRMED\n  steps:");
    let check =
        |text: Value| summarise(&workspace.call("workspace/check_draft", json!({ "file": PROCEDURES, "text": text })));
    assert_eq!(check(text).iter().filter(|problem| problem.starts_with("error")).count(), 2);
    assert_eq!(check(json!(guarded)), Vec::<String>::new());
}
