//! The modules' `i18n` catalogues, in a file's header and in what a user sees.

use serde_json::json;

use crate::live_form::Form;
use crate::support::{Workspace, user};

const FRENCH: (&str, &str) = (
    "application/trade/src/main/resources/i18n/messages_fr.csv",
    "\u{feff}\"key\",\"message\",\"comment\",\"context\"\r\nName,Nom,,\r\nCredit limit,Encours maximum,,\r\nCustomer,Client,,\r\n\
     Ordered on,Commandée le,,\r\nStatus,Statut,,\r\nShipped,Expédiée,,\r\nKeep as a draft,Garder,,\r\n\
     This order is above the credit limit of ${customer.name}. Confirm it all the same?,${customer.name} dépasse.,,\r\n",
);

#[test]
fn a_french_export_is_read_by_its_translated_titles() {
    let export = "\u{feff}\"Id\";\"Client\";\"Commandée le\";\"Statut\"\r\n\"90\";\"Harbour Books\";\"14 févr. 2026\";\"Expédiée\"";
    let workspace =
        Workspace::sample_with(&[FRENCH, ("export.csv", export), ("other.csv", "Id;Kunde\n91;Harbour Books")]);
    workspace.call("imports/file", json!({ "file": "export.csv", "model": "Order" }));
    let order = workspace.call("records/read", json!({ "model": "Order", "id": 90 }));
    assert_eq!(
        json!([order["customer"]["id"], order["orderDate"], order["status"]]),
        json!([3, "2026-02-14", "SHIPPED"])
    );

    let blank = workspace.refusal("imports/file", json!({ "file": "other.csv", "model": "Order" }));
    assert!(blank.message.contains("other than its id"), "{blank}");
}

#[test]
fn titles_and_messages_are_in_the_users_language() {
    let nora = ("data/users.yaml", "User: [{ id: 50, code: nora, name: Nora, language: fr }]");
    let workspace = Workspace::sample_with(&[FRENCH, nora]);
    let label = |login| Form::order(&workspace, login, 1).part("orderDate")["field"]["label"].clone();
    assert_eq!([label("nora"), label("admin")], ["Commandée le", "Ordered on"]);

    let run = json!({ "procedure": "confirm_order", "id": 2, "approve": true });
    let card = workspace.call_as(&user("nora"), "runs/start", run).unwrap()["card"].clone();
    assert_eq!([&card["message"], &card["refuse_label"]], ["Platform Nine Café dépasse.", "Garder"]);
}
