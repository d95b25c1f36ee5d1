use serde_json::{Value, json};

use crate::running::{CONTROLLER, SERVICE};
use crate::support::{Workspace, agent, user};

const ORDERS: &str = "skills/orders/tests.yaml";

fn run(workspace: &Workspace, procedure: &str, id: Value, inputs: Value) -> Value {
    workspace.call("runs/start", json!({ "procedure": procedure, "id": id, "inputs": inputs, "approve": true }))
}

fn answer(workspace: &Workspace, result: &Value, answer: &str) -> Value {
    workspace.call("inbox/answer", json!({ "card": result["card"]["id"], "answer": answer }))
}

/// Saves it, sees it pass among the tests, and gives the scenario.
#[track_caller]
fn saved(workspace: &Workspace, from: Value) -> Value {
    let draft = workspace.call("tests/draft", json!({ "from": from }));
    let text = draft["text"].as_str().expect("the scenario");
    assert_eq!(draft["differences"], json!([]), "{text}");
    let saved = workspace.call("tests/save", json!({ "from": from }));
    let only = json!([{ "file": saved["location"]["file"], "name": saved["name"] }]);
    let test = &workspace.call("tests/run", json!({ "only": only }))["tests"][0];
    assert_eq!((&test["passed"], &test["location"]), (&json!(true), &saved["location"]), "{text}");
    serde_yaml::from_str::<Value>(text).expect("it is YAML")[0].clone()
}

fn saved_run(workspace: &Workspace, result: &Value) -> Value {
    saved(workspace, json!({ "run": result["run"] }))
}

#[test]
fn a_run_on_the_starting_records_needs_none_and_leaves_the_file_as_it_was() {
    let workspace = Workspace::sample();
    let before = workspace.read(ORDERS) + "# The end.";
    workspace.write(ORDERS, &before);
    let start = json!({ "procedure": "confirm_order", "id": 1, "approve": true });
    let result = workspace.call_as(&agent("order-desk", "nora"), "runs/start", start).unwrap();
    let scenario = saved_run(&workspace, &result);
    assert_eq!(
        [&scenario["as"], &scenario["agent"], &scenario["given"]],
        [&json!("nora"), &json!("order-desk"), &json!(null)]
    );
    assert_eq!(scenario["expect"]["changes"]["status"], "CONFIRMED");
    assert_eq!(scenario["expect"]["records"]["Invoice"][0]["totalAmount"], "406.24");
    assert!(workspace.read(ORDERS).starts_with(&(before + "\n\n- name: confirm_order on Order 1 is done\n")));

    workspace.replace(SERVICE, "order.getTotalAmount()", "order.getNetAmount()");
    let test = &workspace.call("tests/run", json!({ "filter": "on Order 1" }))["tests"][0];
    assert_eq!(test["differences"][0]["path"], "records.Invoice[0].totalAmount");
}

#[test]
fn every_run_of_a_working_day_passes_with_the_records_as_they_were() {
    let workspace = Workspace::sample();
    let customer = json!({ "model": "Customer", "values": { "name": "007: \"yes\" #1", "creditLimit": 10 } });
    let customer = workspace.call("records/create", customer)["id"].clone();
    let mut runs = vec![run(&workspace, "start_order", json!(null), json!({ "customer": customer }))];
    let order = runs[0]["id"].clone();
    runs.push(run(&workspace, "confirm_order", order.clone(), json!({})));
    runs.push(run(&workspace, "add_product", order.clone(), json!({ "product": 3, "quantity": 2 })));
    runs.push(run(&workspace, "remove_line", json!(1), json!({ "line": 12 })));
    runs.push(run(&workspace, "change_quantity", json!(1), json!({ "line": 11, "quantity": 3 })));
    runs.push(run(&workspace, "schedule_delivery", json!(1), json!({ "date": "2026-03-09", "window": "morning" })));
    runs.push(run(&workspace, "schedule_delivery", json!(1), json!({ "date": "2020-01-01" })));
    runs.push(run(&workspace, "confirm_order", json!(1), json!({})));
    runs.push(answer(&workspace, &run(&workspace, "confirm_order", order.clone(), json!({})), "refuse"));
    runs.push(answer(&workspace, &run(&workspace, "confirm_order", order.clone(), json!({})), "accept"));
    runs.push(run(&workspace, "confirm_order", order.clone(), json!({})));
    runs.push(run(&workspace, "ship_order", order, json!({})));
    runs.push(run(&workspace, "start_order", json!(null), json!({ "customer": 1 })));
    runs.push(run(&workspace, "confirm_order", json!(2), json!({})));
    let declined = workspace.call("runs/start", json!({ "procedure": "cancel_order", "id": 5 }));
    runs.push(answer(&workspace, &declined, "refuse"));

    let scenarios: Vec<Value> = runs.iter().map(|result| saved_run(&workspace, result)).collect();
    let statuses: Vec<_> = scenarios.iter().filter_map(|scenario| scenario["expect"]["status"].as_str()).collect();
    let expected = "done error done done done done error done cancelled done refused done done suspended declined";
    assert_eq!(statuses.join(" "), expected);
    assert_eq!(scenarios[0]["given"].as_object().unwrap().keys().collect::<Vec<_>>(), ["Customer"]);
    assert_eq!(scenarios[4]["given"]["Order"][0]["lines"], json!([11, 13]));
    assert_eq!(scenarios[9]["answers"], json!(["accept"]));
    assert_eq!(scenarios[9]["expect"]["messages"][0]["text"], "Invoice INV-* was issued.");
}

#[test]
fn a_record_that_only_a_query_counts_is_given_too() {
    let workspace = Workspace::sample();
    let guard = r#"when: "__repo__(Product).all().filter('self.price > 900').count() == 1""#;
    let procedures =
        format!("count:\n  title: Count\n  action: trade.orders\n  {guard}\n  steps: [{{ set: {{ notes: one }} }}]\n");
    workspace.write("skills/orders/procedures.yaml", &procedures);
    workspace.call("records/update", json!({ "model": "Product", "id": 4, "values": { "price": 999 } }));
    let scenario = saved_run(&workspace, &run(&workspace, "count", json!(2), json!({})));
    assert_eq!(scenario["given"]["Product"], json!([{ "id": 4, "price": "999.00" }]));
}

#[test]
fn open_forms_conflicts_undone_runs_and_trials_are_saved_as_they_happened() {
    let workspace = Workspace::sample();
    workspace.call("records/update", json!({ "model": "Order", "id": 1, "values": { "notes": "first" } }));
    let from_form = |version: i64| {
        let form = json!({ "values": { "notes": "typed" }, "version": version });
        let start = json!({ "procedure": "schedule_delivery", "id": 1, "inputs": { "date": "2026-04-01" }, "approve": true, "open_form": form });
        saved_run(&workspace, &workspace.call("runs/start", start))
    };
    assert_eq!(from_form(1)["expect"]["changes"]["notes"], "typed");
    assert_eq!(from_form(0)["open_form"]["stale"], true);

    let trial = json!({ "trial": { "invocation": { "procedure": "confirm_order", "id": 2 }, "answers": ["accept"] } });
    assert_eq!(saved(&workspace, trial)["expect"]["status"], "done");

    let asked = run(&workspace, "confirm_order", json!(2), json!({}));
    workspace.call("records/update", json!({ "model": "Order", "id": 2, "values": { "notes": "meanwhile" } }));
    let conflict = saved_run(&workspace, &answer(&workspace, &asked, "accept"));
    assert_eq!(
        (&conflict["expect"]["status"], &conflict["meanwhile"]),
        (&json!("error"), &json!({ "Order": [{ "id": 2 }] }))
    );

    let confirmed = run(&workspace, "confirm_order", json!(1), json!({}));
    workspace.call("history/undo", json!({}));
    assert_eq!(saved_run(&workspace, &confirmed)["expect"]["status"], "done");
}

#[test]
fn a_run_that_no_longer_goes_the_same_way_shows_where() {
    let workspace = Workspace::sample();
    let result = run(&workspace, "confirm_order", json!(1), json!({}));
    workspace.replace(CONTROLLER, "was issued", "is out");
    let draft = workspace.call("tests/draft", json!({ "from": { "run": result["run"] } }));
    assert_eq!(draft["differences"][0]["path"], "messages[0].text");
}

#[test]
fn it_follows_the_files_own_layout_or_leaves_it_alone() {
    let workspace = Workspace::sample();
    let save = json!({ "from": { "run": run(&workspace, "ship_order", json!(3), json!({}))["run"] }, "name": "ships" });
    let one = "{ name: a, run: ship_order, id: 1, expect: { status: refused } }";
    for before in [String::new(), "# None yet.\n[]\n".to_owned(), format!("\u{feff}---\r\n  - {one} # why\r\n")] {
        workspace.write(ORDERS, &before);
        workspace.call("tests/save", save.clone());
        let after = workspace.read(ORDERS);
        assert!(after.starts_with(&before.replace("[]", "")), "{after}");
        assert!(!before.contains('\r') || !after.replace("\r\n", "").contains('\n'));
        assert_eq!(workspace.call("tests/run", json!({ "filter": "ships" }))["tests"][0]["passed"], true);
    }
    assert_eq!(workspace.refusal("tests/save", save.clone()).code, "duplicate_test");
    for before in [format!("[{one}]\n"), "- name: [".to_owned(), "tests: none\n".to_owned()] {
        workspace.write(ORDERS, &before);
        workspace.refusal("tests/save", save.clone());
        assert_eq!(workspace.read(ORDERS), before);
    }
}

#[test]
fn a_submit_is_saved_with_its_lines_its_form_and_its_tenants_failure() {
    let workspace = Workspace::sample();
    let open = || workspace.call("rooms/open", json!({ "playbook": "restock-cafe", "people": { "owner": "maya" } }));
    open();
    let room = open()["id"].clone();
    workspace.call(
        "rooms/select",
        json!({ "room": room, "task": "coffee", "lines": [{ "ref": "HOUSE-1K", "quantity": 4 }] }),
    );
    let form = json!({ "phone": "+44 117 496 0123", "cups": 6 });
    let refused = saved(&workspace, json!({ "attempt": { "room": room, "by": "tom", "form": {} } }));
    assert_eq!(refused["expect"]["status"], "refused");

    workspace.call("tenant/set_fault", json!({ "tool": "createShipment", "fault": { "fail": "closed today" } }));
    let submit = |token: &Value| {
        workspace
            .call_as(&user("maya"), "rooms/submit", json!({ "room": room, "form": form, "confirmed": token }))
            .unwrap()
    };
    submit(&submit(&json!(null))["recap"]["token"]);
    workspace.call("tenant/set_fault", json!({ "tool": "createShipment" }));
    let partial = saved(&workspace, json!({ "room": room }));
    assert_eq!(partial["tenant"], json!({ "createShipment": { "fail": "closed today" } }));
    assert_eq!((&partial["expect"]["status"], &partial["submit"]["form"]["cups"]), (&json!("partial"), &json!(6)));

    workspace.call("rooms/retry", json!({ "room": room, "by": "maya" }));
    workspace.call("rooms/cancel", json!({ "room": room, "by": "maya", "position": 0 }));
    let whole = saved(&workspace, json!({ "room": room }));
    assert_eq!(whole["expect"]["calls"][0]["args"]["body"]["parcels"][0]["count"], 4);
}
