//! Pulling from a real Axelor platform.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use greenroom_remote::secrets::Secret;
use greenroom_remote::{Address, Client, Credentials, Login, Search};
use greenroom_tests::RealServer;
use greenroom_workbench::{Caller, Event};
use serde_json::{Value, json};

use super::{TRADE, ids, listed, read};
use crate::support::{Workspace, user};

/// An order that the sample lacks, and Rita, who has the orders of her own city and does not see all of a customer.
const MORE: &str = "
INSERT INTO trade_tax (id, version, code, name, rate) VALUES (9, 0, 'zero', 'Zero', 0);
INSERT INTO trade_customer (id, version, name, email, city, credit_limit, payment_days, on_hold)
  VALUES (70, 2, 'Odile Vasseur', 'odile@vasseur.example', 'Leeds', 900, 45, false);
INSERT INTO trade_order (id, version, reference, status, customer, order_date, net_amount, tax_amount, total_amount, attrs)
  VALUES (1432, 4, 'LR-1432', 'DRAFT', 70, '2026-02-01', 48, 2.64, 50.64, '{\"deliveryWindow\": \"early\", \"gatePassword\": \"open-sesame\"}');
INSERT INTO trade_order_line (id, version, trade_order, product, quantity, unit_price, amount) VALUES (900, 0, 1432, 1, 2, 24, 48);
INSERT INTO trade_order_line_taxes (trade_order_line, taxes) VALUES (900, 1);
INSERT INTO meta_json_field (id, version, model_name, model_field, name, type_name)
  VALUES (50, 0, 'example.larkfield.trade.db.Order', 'attrs', 'gatePassword', 'string');
UPDATE meta_sequence SET next_value = 880 WHERE name = 'trade.invoice';

INSERT INTO auth_group (id, version, code, name) VALUES (50, 0, 'north', 'North');
UPDATE auth_user SET code = 'rita', name = 'Rita Moor', language = 'Leeds', group_id = 50 WHERE code = 'maya';
INSERT INTO auth_role (id, version, name) VALUES (50, 0, 'local');
INSERT INTO auth_group_roles (auth_group, roles) VALUES (50, 50);
INSERT INTO auth_permission (id, version, name, object, can_read, can_write, condition_value, condition_params) VALUES
  (50, 0, 'local.orders', 'example.larkfield.trade.db.Order', true, true, 'self.customer.city = ?', '__user__.language'),
  (51, 0, 'local.customers', 'example.larkfield.trade.db.Customer', true, false, 'self.city IN (?)', '[__user__.language].plus(''York'')'),
  (52, 0, 'local.lines', 'example.larkfield.trade.db.OrderLine', true, true, NULL, NULL),
  (53, 0, 'local.products', 'example.larkfield.trade.db.Product', true, false, NULL, NULL),
  (54, 0, 'local.taxes', 'example.larkfield.trade.db.Tax', true, false, NULL, NULL),
  (55, 0, 'local.food', 'example.larkfield.trade.db.Tax', true, false, 'self.code = ''food''', NULL);
INSERT INTO auth_role_permissions (auth_role, permissions) SELECT 50, generate_series(50, 55);
INSERT INTO meta_permission (id, version, name, object, active) VALUES (50, 0, 'local', 'example.larkfield.trade.db.Order', true);
INSERT INTO meta_permission_rule (id, version, meta_permission, field, can_read, can_write, hide_if) VALUES
  (50, 0, 50, 'notes', true, false, NULL), (51, 0, 50, 'deliveryDate', true, true, 'status == ''DRAFT''');
INSERT INTO auth_role_meta_permissions (auth_role, meta_permissions) VALUES (50, 50), (50, 2);
";

fn staging() -> (RealServer, Workspace) {
    let (server, workspace) = (RealServer::take(), Workspace::sample());
    server.sql(MORE);
    workspace.call("servers/add", json!({ "name": "staging", "url": server.url, "user": "admin" }));
    let secret = json!({ "server": "staging", "password": RealServer::password("admin"), "keychain": false });
    workspace.call("servers/set_secret", secret);
    (server, workspace)
}

fn client(server: &RealServer, key_of: &str) -> Client {
    let key = Credentials::ApiKey(Secret::new(RealServer::api_key(key_of)));
    Client::connect(Login::new(Address::parse(&server.url).expect("an address"), key)).expect("a client")
}

fn order_1432() -> Value {
    json!({ "server": "staging", "model": "Order", "ids": [1432] })
}

fn count_of(pulled: &Value, model: &str) -> i64 {
    let counts = pulled["counts"].as_array().expect("a list");
    counts
        .iter()
        .find(|it| it["model"] == format!("{TRADE}.{model}"))
        .map_or(0, |it| it["records"].as_i64().unwrap_or(0))
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_restricted_user_has_the_same_rows_hidden_on_both_sides_and_her_field_rules_here() {
    let (server, workspace) = staging();
    let rights = workspace.call("pull/rights", json!({ "server": "staging" }));
    assert_eq!((&rights["users"], &rights["permissions"], &rights["field_rules"]), (&json!(6), &json!(24), &json!(4)));
    for model in ["Order", "Tax"] {
        workspace.call("pull/records", json!({ "server": "staging", "model": model, "domain": "" }));
    }

    // Rita has the API key that was Maya's.
    for (login, key_of) in [("rita", "maya"), ("sam", "sam"), ("tom", "tom")] {
        let there = client(&server, key_of);
        for model in ["Order", "Customer", "Tax", "Invoice"] {
            let name = format!("{TRADE}.{model}");
            let on_server = there.reader().search_all(&name, &Search::of(["id"])).map(|rows| ids(&json!(rows)));
            let here = workspace.call_as(&user(login), "records/search", json!({ "model": model }));
            assert_eq!(here.ok().map(|found| ids(&found["records"])), on_server.ok(), "{model} as {login}");
            for id in listed(&workspace, "admin", model) {
                let is_shown = there.reader().fetch(&name, id, &["id".to_owned()], &Default::default());
                let here = workspace.call_as(&user(login), "records/read", json!({ "model": model, "id": id }));
                assert_eq!(here.is_ok(), is_shown.is_ok_and(|it| it.is_some()), "{model} {id} as {login}");
            }
        }
    }
    assert_eq!((listed(&workspace, "rita", "Order"), listed(&workspace, "rita", "Tax")), (vec![4, 5, 1432], vec![1]));

    let as_rita = |action, params| workspace.call_as(&user("rita"), action, params);
    let customer = as_rita("records/read", json!({ "model": "Customer", "id": 70 })).unwrap();
    assert_eq!((&customer["$hidden"], customer.get("creditLimit")), (&json!(["creditLimit"]), None));
    let locked = as_rita("records/update", json!({ "model": "Order", "id": 1432, "values": { "notes": "x" } }));
    assert!(locked.unwrap_err().message.contains("may not write these fields of Order: notes"));
    let inputs = json!({ "date": "2030-01-01" });
    let run = as_rita(
        "runs/start",
        json!({ "procedure": "schedule_delivery", "id": 1432, "inputs": inputs, "approve": true }),
    )
    .unwrap();
    assert_eq!(run["status"], "done", "{run}");
    assert!(run.to_string().contains("it is hidden, because a field rule"), "{run}");

    // Her test passes where nothing was pulled, and does not name her.
    let draft = as_rita("tests/draft", json!({ "from": { "run": run["run"] } })).unwrap();
    assert_eq!(draft["differences"], json!([]), "{draft}");
    assert!(["Rita Moor", "Odile"].iter().all(|name| !draft["text"].as_str().unwrap().contains(name)), "{draft}");

    server.sql("DELETE FROM auth_role_permissions WHERE permissions = 55; DELETE FROM auth_permission WHERE id = 55");
    workspace.call("pull/rights", json!({ "server": "staging" }));
    assert_eq!(listed(&workspace, "rita", "Tax"), [1, 2, 9]);
    workspace.call("pull/forget", json!({ "part": "rights" }));
    assert_eq!(as_rita("records/search", json!({ "model": "Tax" })).unwrap_err().code, "unknown_actor");
    assert_eq!(listed(&workspace, "sam", "Order"), [3, 4]);
}

/// The rows that each table has had inserted, updated and deleted, once every session has reported its own.
fn counters(server: &RealServer) -> Vec<String> {
    // A session reports at the end of a transaction, or within ten seconds of going idle.
    let busy = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
                AND backend_type = 'client backend' AND (state <> 'idle' OR state_change > now() - interval '12 s')";
    let start = Instant::now();
    while server.sql(busy) != "0" {
        assert!(start.elapsed() < Duration::from_secs(300), "the database never came to rest");
        std::thread::sleep(Duration::from_secs(1));
    }
    let sql = "SELECT relname, n_tup_ins, n_tup_upd, n_tup_del FROM pg_stat_user_tables ORDER BY relname";
    server.sql(sql).lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs scripts/conformance"]
fn the_databases_own_counters_show_that_a_pull_writes_nothing() {
    let (server, workspace) = staging();
    workspace.call("servers/check", json!({ "server": "staging" }));
    let written_since = |before: &[String], after: &[String]| -> Vec<String> {
        let changed = after.iter().filter(|line| !before.contains(line));
        changed.filter_map(|line| Some(line.split_once('|')?.0.to_owned())).collect()
    };
    let before = counters(&server);
    workspace.call("pull/rights", json!({ "server": "staging" }));
    workspace.call("pull/customisations", json!({ "server": "staging" }));
    workspace.call("pull/records", json!({ "server": "staging", "model": "Order", "domain": "" }));
    workspace.call("pull/for_run", json!({ "server": "staging", "procedure": "confirm_order", "id": 1432 }));
    let after = counters(&server);
    assert_eq!(written_since(&before, &after), Vec::<String>::new());

    // The same counters do show a write that comes the same way.
    let edit = json!({ "id": 70, "version": 2, "city": "Hull" });
    client(&server, "admin").save(&format!("{TRADE}.Customer"), edit.as_object().unwrap(), &[]).unwrap();
    assert!(written_since(&after, &counters(&server)).contains(&"trade_customer".to_owned()));
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_preview_stores_nothing_and_the_pull_stores_what_it_showed_without_a_secret() {
    let (server, workspace) = staging();
    let preview = workspace.call("pull/preview", order_1432());
    let counts = ["Order", "OrderLine", "Customer", "Invoice", "Tax"].map(|model| count_of(&preview, model));
    assert_eq!(counts[..4], [1, 1, 1, 0], "{preview}");
    assert!(preview["notes"].to_string().contains("Order.attrs.gatePassword, User.password"), "{preview}");
    assert_eq!(workspace.refusal("records/read", json!({ "model": "Order", "id": 1432 })).code, "not_found");

    server.sql("UPDATE trade_order_line SET quantity = 99 WHERE id = 900");
    let mut params = order_1432();
    params["preview"] = preview["preview"].clone();
    assert_eq!(workspace.call("pull/records", params)["counts"], preview["counts"]);
    let order = read(&workspace, "Order", 1432);
    let line = &order["lines"][0];
    assert_eq!(
        json!([order["version"], order["totalAmount"], line["quantity"], line["taxes"][0]["code"]]),
        json!([4, "50.64", 2, "food"])
    );
    assert_eq!(order["attrs"], r#"{"deliveryWindow":"early"}"#);
    let stored = ["", "-wal"]
        .map(|end| std::fs::read(workspace.path(&format!(".greenroom/store.sqlite{end}"))).unwrap_or_default());
    let stored = String::from_utf8_lossy(&stored.concat()).into_owned();
    assert!(stored.contains("Odile Vasseur") && !stored.contains("$shiro") && !stored.contains("open-sesame"));
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_run_on_what_was_pulled_for_it_takes_the_servers_next_number() {
    let (_server, workspace) = staging();
    let params = json!({ "server": "staging", "procedure": "confirm_order", "id": 1432 });
    workspace.call_as(&user("nora"), "pull/for_run", params).unwrap();
    let start = json!({ "procedure": "confirm_order", "id": 1432, "approve": true });
    let run = workspace.call_as(&user("nora"), "runs/start", start).unwrap();
    assert_eq!(run["status"], "done", "{run}");
    assert_eq!(read(&workspace, "Order", 1432)["invoice"]["number"], "INV-0880");
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_pull_that_fails_or_is_cancelled_changes_nothing() {
    let (server, workspace) = staging();
    let failing = [
        (json!({ "ids": [1432, 99999] }), "not_found"),
        (json!({ "ids": [], "domain": "self.nothing = 1" }), "server_refused"),
        (json!({ "ids": [], "domain": "self.id < 0" }), "nothing_to_pull"),
    ];
    for (changes, code) in failing {
        let mut params = order_1432();
        params.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_eq!(workspace.refusal("pull/records", params).code, code, "{changes}");
    }
    let (workbench, has_begun) = (workspace.workbench.clone(), Arc::new(AtomicBool::new(false)));
    let noted = Arc::clone(&has_begun);
    let cancelling = workspace.workbench.subscribe(move |event| {
        if matches!(event, Event::Progress { label, done: 1.., .. } if label == "Reading Customer") {
            noted.store(true, Ordering::Relaxed);
            workbench.execute(&Caller::default(), "servers/cancel", json!({})).expect("it cancels");
        }
    });
    assert_eq!(workspace.refusal("pull/records", order_1432()).code, "cancelled");
    drop(cancelling);
    assert!(has_begun.load(Ordering::Relaxed));

    workspace.call("servers/add", json!({ "name": "limited", "url": server.url }));
    workspace.call(
        "servers/set_secret",
        json!({ "server": "limited", "password": RealServer::api_key("sam"), "keychain": false }),
    );
    assert_eq!(workspace.refusal("pull/rights", json!({ "server": "limited" })).code, "denied");
    assert_eq!(workspace.call("pull/status", json!({}))["pulled"], json!([]));
}

/// The server's reset leaves views and selections alone.
struct PutBack<'s>(&'s RealServer);

impl Drop for PutBack<'_> {
    fn drop(&mut self) {
        self.0.sql("DELETE FROM meta_view WHERE id = 99001; DELETE FROM meta_select_item WHERE id = 99001");
    }
}

#[test]
#[ignore = "needs scripts/conformance"]
fn customisations_are_listed_and_apply_until_they_are_forgotten() {
    let (server, workspace) = staging();
    let differences = |dry_run: bool| {
        let pulled = workspace.call("pull/customisations", json!({ "server": "staging", "dry_run": dry_run }));
        let line = |it: &Value| json!([it["change"], it["kind"], it["name"], it["checkout"], it["server"]]);
        pulled["differences"].as_array().unwrap().iter().map(line).collect::<Vec<_>>()
    };
    let password = json!(["added", "custom_field", "Order.gatePassword", [], ["type: string"]]);
    assert_eq!(differences(true), std::slice::from_ref(&password));

    let _put_back = PutBack(&server);
    server.sql(
        r#"INSERT INTO meta_view (id, version, name, title, type, model, priority, xml)
             SELECT 99001, 0, name, title, type, model, 90, replace(xml, '</form>', '<panel><button name="rushBtn" title="Rush" onClick="save"/></panel></form>')
             FROM meta_view WHERE name = 'order-form' ORDER BY priority DESC LIMIT 1;
           INSERT INTO meta_select_item (id, version, select_id, value, title, order_seq)
             SELECT 99001, 0, id, 'turkish', 'Turkish & fine', 9 FROM meta_select WHERE name = 'trade.grind';
           UPDATE meta_json_field SET title = 'Slot' WHERE id = 1;
           INSERT INTO meta_attrs (id, version, model_name, field_name, attr_name, attr_value, condition_value)
             VALUES (1, 0, 'example.larkfield.trade.db.Order', 'notes', 'value', '"Rush " + reference', 'id == 1')"#,
    );
    let expected = [
        password,
        json!(["changed", "custom_field", "Order.deliveryWindow", ["title: Delivery window"], ["title: Slot"]]),
        json!(["changed", "selection", "trade.grind", [], ["turkish: Turkish & fine"]]),
        json!([
            "added",
            "attribute_rule",
            "Order.notes: value",
            [],
            ["value: \"Rush \" + reference", "condition: id == 1"]
        ]),
        json!([
            "changed",
            "view",
            "order-form",
            [],
            ["<panel>", r#"<button name="rushBtn" onClick="save" title="Rush">"#]
        ]),
    ];
    assert_eq!(differences(false), expected);
    assert_eq!(differences(true), expected, "a pull does not change what the checkout is");

    let rush = "rush: { title: Rush, action: trade.orders, steps: [{ click: rushBtn }] }\n";
    workspace.write("skills/orders/procedures.yaml", rush);
    let rush = |id: i64| workspace.call("runs/start", json!({ "procedure": "rush", "id": id, "approve": true }));
    assert_eq!((&rush(1)["status"], &rush(5)["status"]), (&json!("done"), &json!("done")));
    assert_eq!([1, 5].map(|id| read(&workspace, "Order", id)["notes"].clone()), [json!("Rush LR-0001"), json!(null)]);
    workspace.call("pull/forget", json!({ "part": "customisations" }));
    assert_eq!(rush(1)["status"], "refused");
}
