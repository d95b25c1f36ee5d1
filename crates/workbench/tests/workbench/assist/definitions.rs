//! From a name in the sample's XML or Java to its definition.

use serde_json::{Value, json};

use crate::running::{CONTROLLER, ORDER_VIEWS, SERVICE};
use crate::support::Workspace;

const WHOLESALE: &str = "application/wholesale/src/main/java/example/larkfield/wholesale";

/// For the second letter of the first `text` in a file, as the window reads it.
fn explain(workspace: &Workspace, file: &str, text: &str) -> Value {
    let read = workspace.call("files/read", json!({ "file": file }));
    let whole = read["text"].as_str().expect("a text");
    let before = &whole[..whole.find(text).expect("the text is there")];
    let (line, column) =
        (before.matches('\n').count() + 1, before.chars().rev().take_while(|c| *c != '\n').count() + 2);
    workspace.call("editor/explain", json!({ "file": file, "text": whole, "line": line, "column": column }))
}

/// The name of the file that it leads to, and that line.
fn leads(workspace: &Workspace, file: &str, text: &str) -> String {
    let at = &explain(workspace, file, text)["word"]["definition"];
    let Some(file) = at["file"].as_str() else { return "nowhere".to_owned() };
    let (whole, line) = (workspace.read(file), at["line"].as_u64().expect("a line") as usize);
    format!("{} {}", file.rsplit('/').next().expect("a name"), whole.lines().nth(line - 1).expect("the line").trim())
}

#[test]
fn a_name_leads_to_its_definition() {
    let workspace = Workspace::sample();
    let wholesale = &*format!("{WHOLESALE}/service/WholesaleInvoiceService.java");
    for (file, text, expected) in [
        (ORDER_VIEWS, "makeInvoice", "OrderController.java public void makeInvoice("),
        (ORDER_VIEWS, "OrderController\"", "OrderController.java public void makeInvoice("),
        (ORDER_VIEWS, "emailCustomer", "OrderController.java public void emailCustomer("),
        (ORDER_VIEWS, "action-order-set-shipped", "Order.xml <action-record name=\"action-order-set-shipped\""),
        (ORDER_VIEWS, "db.OrderLine", "Order.xml <entity name=\"OrderLine\""),
        (ORDER_VIEWS, "Overview", "nowhere"),
        ("stand-ins.yaml", "Ledger:book", "Ledger.java public boolean book("),
        (CONTROLLER, "issue(", "InvoiceServiceImpl.java public Invoice issue("),
        (CONTROLLER, "InvoiceService invoices", "InvoiceService.java public interface InvoiceService"),
        (CONTROLLER, "mailer.send", "OrderController.java @Inject private OrderMailer mailer"),
        (CONTROLLER, "address == null", "OrderController.java String address ="),
        (CONTROLLER, "setNotify", "nowhere"),
        (SERVICE, "daysToPay(order)", "WholesaleInvoiceService.java protected int daysToPay("),
        (SERVICE, "daysToPay(Order", "WholesaleInvoiceService.java protected int daysToPay("),
        (SERVICE, "save(", "InvoiceManagementRepository.java public Invoice save("),
        (SERVICE, "setDueOn", "Invoice.xml <date name=\"dueOn\""),
        (SERVICE, "Invoice();", "Invoice.xml <entity name=\"Invoice\""),
        (wholesale, "daysToPay(order)", "InvoiceServiceImpl.java protected int daysToPay("),
    ] {
        let found = leads(&workspace, file, text);
        assert!(found.starts_with(expected), "`{text}` leads to {found}");
    }
}

#[test]
fn a_call_follows_the_bindings_as_they_change() {
    let workspace = Workspace::sample();
    let note = &explain(&workspace, CONTROLLER, "issue(")["word"]["explanation"];
    assert_eq!(note, &json!(["InvoiceService is bound to WholesaleInvoiceService."]));

    workspace.replace(&format!("{WHOLESALE}/WholesaleModule.java"), "bind(InvoiceServiceImpl", "// ");
    assert!(leads(&workspace, SERVICE, "daysToPay(order)").starts_with("InvoiceServiceImpl.java"));
}

#[test]
fn a_file_saved_on_windows_or_half_written_is_no_obstacle() {
    let workspace = Workspace::sample();
    workspace.write(SERVICE, &format!("// Café ☕\n{}", workspace.read(SERVICE)).replace('\n', "\r\n"));
    assert!(leads(&workspace, SERVICE, "book(").starts_with("Ledger.java public boolean book("));

    workspace.replace(CONTROLLER, "response.setReload(true);", "response.setReload(");
    assert_eq!(leads(&workspace, CONTROLLER, "issue("), "nowhere");
}
