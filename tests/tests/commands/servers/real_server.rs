//! Signing in to a real Axelor platform, and verifying against it.

use greenroom_tests::RealServer;
use greenroom_tests::scripted_server::{Reply, ScriptedServer};
use serde_json::{Value, json};

use super::{CHECK, Staging};

const INVOICES: &str = "SELECT count(*) FROM trade_invoice";

fn disposable(url: &str, login: &str) -> Staging {
    let staging = Staging::at(url, &RealServer::password(login), &["--login", login]);
    staging.json(0, &["server", "disposable", "staging", "--confirm", "staging"]);
    staging
}

fn verify(arguments: &str) -> Vec<&str> {
    ["verify", "--on", "staging"].into_iter().chain(arguments.split(' ')).collect()
}

/// Its rehearsal's value, its server's, and its verdict.
#[track_caller]
fn field(verification: &Value, title: &str, path: &str) -> Value {
    let find = |list: &Value, key: &str, wanted: &str| list.as_array()?.iter().find(|it| it[key] == wanted).cloned();
    let found = find(&verification["groups"], "title", title).and_then(|group| find(&group["fields"], "path", path));
    let found = found.unwrap_or_else(|| panic!("no {path} of {title} in {verification:#}"));
    json!([found["rehearsal"], found["server"], found["verdict"]])
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_key_and_a_password_sign_in_and_wrong_ones_do_not() {
    let server = RealServer::take();
    for (secret, options, login) in [
        (RealServer::api_key("admin"), &[][..], Some("admin")),
        (RealServer::api_key("nora"), &[], None),
        (RealServer::password("nora"), &["--login", "nora"], Some("nora")),
    ] {
        assert_eq!(Staging::at(&server.url, &secret, options).json(0, &CHECK)["login"], json!(login));
        Staging::at(&server.url, &format!("{secret}-wrong"), options).error("sign_in_failed", &CHECK);
    }
    let staging = Staging::at(&server.url, &RealServer::api_key("admin"), &[]);
    assert!(staging.error("bad_reply", &["inbox", "--on", "staging"]).contains("Axelor 10"));
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_rehearsal_on_the_servers_own_record_agrees_and_is_kept_as_a_test() {
    let server = RealServer::take();
    server.sql("UPDATE trade_order SET notes = 'Only on the server' WHERE id = 2");
    let (staging, invoices) = (disposable(&server.url, "nora"), server.sql(INVOICES));

    assert!(staging.error("unanswered", &verify("confirm_order --id 2")).contains("above the credit limit"));
    assert!(staging.error("refused", &verify("ship_order --id 2")).contains("`staging` is unchanged"));
    assert_eq!(server.sql(INVOICES), invoices);

    let verification = staging.json(0, &verify("confirm_order --id 2 --answer accept --keep"));
    assert_eq!((&verification["verdict"], &verification["user"]), (&json!("agrees"), &json!("nora")));
    assert_eq!(field(&verification, "Order #2", "status"), json!(["CONFIRMED", "CONFIRMED", "same"]));
    assert_eq!(field(&verification, "Order #2", "notes")[0], "Only on the server");
    assert_eq!(field(&verification, "New Invoice", "totalAmount"), json!(["759.60", "759.60", "same"]));
    assert_ne!(server.sql(INVOICES), invoices);
    assert_eq!(staging.json(0, &["record", "Order", "2"])["status"], "DRAFT", "the store keeps what was pulled");

    assert_eq!(verification["kept"]["passed"], true, "{verification:#}");
    let tests = staging.json(0, &["test", "as on staging"]);
    assert_eq!(tests["tests"].as_array().map(Vec::len), Some(1));
    staging.assert_no_file_has_the_secret();
}

#[test]
#[ignore = "needs scripts/conformance"]
fn new_records_and_lines_are_paired_though_their_ids_differ() {
    let server = RealServer::take();
    let staging = disposable(&server.url, "tom");
    let added = staging.json(0, &verify("add_product --id 1 --input product=3 --input quantity=2"));
    assert_eq!(field(&added, "Order #1", "lines[new 1].amount"), json!(["56.00", "56.00", "same"]));

    let started = staging.json(0, &verify("start_order --input customer=3"));
    assert_eq!(field(&started, "New Order", "customer")[2], "same");
    assert_eq!(staging.json(0, &["verifications"])["verifications"].as_array().map(Vec::len), Some(2));
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_difference_is_named_and_its_test_expects_what_the_server_did() {
    let server = RealServer::take();
    let staging = disposable(&server.url, "admin");
    let stand_ins = staging.greenroom.read("stand-ins.yaml");
    staging.greenroom.write("stand-ins.yaml", &format!("{stand_ins}\nactions:\n  action-line-compute-amount: skip\n"));

    let verification = staging.json(1, &verify("change_quantity --id 1 --input line=11 --input quantity=3"));
    assert_eq!(field(&verification, "Order #1", "lines[#11].amount"), json!(["240.00", "72.00", "differs"]));

    let id = verification["id"].as_str().expect("an id");
    assert_eq!(staging.json(1, &["verifications", id, "--keep"])["kept"]["passed"], false);
    staging.greenroom.write("stand-ins.yaml", &stand_ins);
    staging.json(0, &["test", "as on staging"]);
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_request_whose_reply_is_lost_is_reported_and_not_repeated() {
    let server = RealServer::take();
    let upstream = server.url.clone();
    let is_save = |path: &str| path == "/ws/rest/example.larkfield.trade.db.Order";
    let proxy = ScriptedServer::start(move |request| {
        let reply = request.forward(&upstream);
        if is_save(&request.path) { Reply::HangUp } else { reply }
    });
    let staging = disposable(&proxy.url, "admin");

    let verification = staging.json(1, &verify("add_product --id 1 --input product=3 --input quantity=2 --keep"));
    assert_eq!(verification["verdict"], "unknown");
    assert!(verification["problem"].as_str().is_some_and(|it| it.contains("not sent again")), "{verification:#}");
    assert_eq!(verification["not_kept"]["code"], "unplayable");
    let paths: Vec<_> = proxy.requests().into_iter().map(|request| request.path).collect();
    assert_eq!(paths.iter().position(|path| is_save(path)), Some(paths.len() - 1), "{paths:#?}");
    assert_eq!(server.sql("SELECT count(*) FROM trade_order_line WHERE quantity = 2 AND amount = 56"), "1");
    assert_eq!(staging.json(0, &["verifications"])["verifications"][0]["verdict"], "unknown");
}
