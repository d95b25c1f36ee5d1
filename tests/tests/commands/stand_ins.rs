use crate::support::Greenroom;

const KEY: &str = "example.larkfield.trade.web.OrderController:makeInvoice";
const LEDGER: &str = "example.larkfield.trade.service.Ledger:book";
const CONTROLLER: &str = "application/trade/src/main/java/example/larkfield/trade/web/OrderController.java";
const CONFIRM: [&str; 5] = ["run", "confirm_order", "--id", "1", "--yes"];

#[test]
fn a_stand_in_is_listed_added_and_written_until_the_run_ends() {
    let greenroom = Greenroom::sample();
    greenroom.write("stand-ins.yaml", "# Ours.\n");
    assert_eq!(greenroom.json(&["stand-ins", "confirm_order"])["stand_ins"][0]["state"], "source");
    assert!(greenroom.run(&["stand-ins", "show", "java", KEY]).stdout.contains("void makeInvoice("));
    std::fs::remove_file(greenroom.path(CONTROLLER)).unwrap();
    assert_eq!(greenroom.json(&["stand-ins", "confirm_order"])["stand_ins"][0]["state"], "missing");

    assert_eq!(greenroom.json(&["stand-ins", "add", "confirm_order"])["added"][0]["key"], KEY);
    assert_eq!(greenroom.json_with_status(1, &CONFIRM)["status"], "needs_stand_in");

    greenroom.json(&["stand-ins", "write", "java", KEY, "$response.setNotify('Invoiced')"]);
    let result = greenroom.json(&["--store", "second.sqlite"].into_iter().chain(CONFIRM).collect::<Vec<_>>());
    assert_eq!([&result["status"], &result["stand_ins"][0], &result["messages"][0]["text"]], ["done", KEY, "Invoiced"]);
    assert!(greenroom.read("stand-ins.yaml").starts_with("# Ours.\n"));
}

#[test]
fn an_exception_is_printed_with_its_stack() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["stand-ins", "write", "java", LEDGER, "false"]);
    let printed = greenroom.run(&CONFIRM).stdout;
    let stack = "Java stack
  example.larkfield.trade.service.InvoiceServiceImpl.issue (InvoiceServiceImpl.java:28)
  example.larkfield.trade.web.OrderController.makeInvoice (OrderController.java:20)";
    assert!(printed.contains("The ledger refused INV-0003.") && printed.contains(stack), "{printed}");
}

#[test]
fn a_stand_in_that_java_calls_keeps_a_scripts_limits() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["stand-ins", "write", "java", LEDGER, "while (true) {}"]);
    let message = greenroom.json_with_status(1, &CONFIRM)["message"].to_string();
    assert!(message.contains("more than 2000000 steps"), "{message}");
}

#[test]
fn a_skipped_step_is_named_in_the_result() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["stand-ins", "skip", "java", KEY]);
    assert_eq!(greenroom.json(&CONFIRM)["skipped"][0], KEY);
}

#[test]
fn an_unknown_procedure_gets_a_suggestion() {
    assert!(Greenroom::sample().run(&["stand-ins", "confirm_ordre"]).stderr.contains("did you mean `confirm_order`?"));
}
