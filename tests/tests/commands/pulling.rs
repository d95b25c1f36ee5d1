use greenroom_tests::RealServer;

use crate::support::Greenroom;

#[test]
fn bundle_diff_puts_the_rights_gained_first() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["bundle", "export", "server.zip"]);
    assert_eq!(greenroom.run(&["bundle", "diff", "server.zip"]).stdout.trim(), "A deployment would change nothing.");
    let agent = greenroom.read("agents/order-desk.md").replace("Invoice: [read, create]", "Invoice: [create, write]");
    greenroom.write("agents/order-desk.md", &agent);
    let shown = greenroom.run(&["bundle", "diff", "server.zip"]).stdout;
    assert!(
        shown.starts_with("Rights gained\n  + The agent `order-desk` now has the right to update Invoice."),
        "{shown}"
    );
}

#[test]
#[ignore = "needs scripts/conformance"]
fn one_command_pulls_a_record_from_a_real_server_and_rehearses_on_it() {
    let (server, greenroom) = (RealServer::take(), Greenroom::sample());
    server.sql("UPDATE trade_customer SET credit_limit = 100 WHERE id = 1");
    greenroom.json(&["server", "add", "staging", &server.url]);
    let mut command = greenroom.command(&["run", "confirm_order", "--id", "1", "--from", "staging", "--yes"]);
    command.env("GREENROOM_SERVER_STAGING_SECRET", RealServer::api_key("admin"));
    let output = command.env("GREENROOM_SERVER_STAGING_URL", &server.url).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Pulled "), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("above the credit limit"), "{output:?}");
    assert_eq!(server.sql("SELECT status FROM trade_order WHERE id = 1"), "DRAFT");
}
