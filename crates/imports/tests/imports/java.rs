//! Inputs whose Java is in the checkout.

use greenroom_imports::DataSet;
use serde_json::json;

use crate::support::{Nursery, notes, skipped};

#[test]
fn the_methods_finish_each_record_before_it_is_stored() {
    let bakery = Nursery::empty("bakery");
    let report = bakery.own_data(DataSet::Demo, "en");
    let trays = bakery.all("Tray");
    let trays: Vec<_> = trays.iter().map(|it| json!([it["code"], it["number"], it["total"], it["remark"]])).collect();
    let finished = [json!(["rye", "T2-1", "3.26", "pictured"]), json!(["spelt", "T2-2", "3.00", "plain"])];
    assert_eq!(trays.get(..2), Some(&finished[..]), "{report:#?}");
}

#[test]
fn a_row_that_throws_is_skipped_and_one_that_stops_is_stored_as_bound() {
    let bakery = Nursery::empty("bakery");
    let report = bakery.own_data(DataSet::Demo, "en");
    assert_eq!(skipped(&report), ["3: It is burnt", "3: this file only updates, and no Tray matches the row"]);
    let [_, _, modem] = &bakery.all("Tray")[..] else { panic!("{report:#?}") };
    assert_eq!(json!([modem["code"], modem["number"]]), json!(["modem", null]));
    let notes = notes(&report);
    assert!(notes.contains("TrayImport:finish stopped") && notes.contains("Modem"), "{notes}");
}

#[test]
fn apps_are_made_from_their_files_and_end_up_active() {
    let bakery = Nursery::empty("bakery");
    bakery.own_data(DataSet::Init, "en");
    assert_eq!(
        bakery.groovy("__repo__(App).all().fetch().collect { [it.name, it.active, it.dependsOnSet*.code] }"),
        json!([["Counter", true, ["oven"]], ["Oven", true, []], ["Van", true, []]])
    );
}

#[test]
fn java_imports_a_modules_resource_and_its_row_takes_that_back_when_it_throws() {
    let deli = Nursery::empty("deli");
    let report = deli.own_data(DataSet::Init, "de");
    let dishes: Vec<_> = deli.all("Dish").iter().map(|it| json!([it["name"], it["price"]])).collect();
    assert_eq!(dishes, [json!(["Crêpe", "5.50"])], "{report:#?}");
    assert_eq!(deli.all("Counter").iter().map(|it| &it["log"]).collect::<Vec<_>>(), ["refused, 1 of 2, null in de"]);
    let files: Vec<_> = report.files.iter().map(|file| (&*file.model, file.created, file.skipped.len())).collect();
    assert_eq!(files, [("Counter", 1, 1), ("Dish", 1, 1)]);
}

#[test]
fn javas_csv_importer_runs_only_outside_a_transaction() {
    let deli = Nursery::empty("deli");
    let input = r#"<input file="c.csv" type="example.deli.db.Counter" call="example.deli.MenuImport:loadCsv"/>"#;
    let report = deli.inputs(input, &[("c.csv", "code\ninside\noutside\n")]);
    let dishes: Vec<_> = deli.all("Dish").iter().map(|it| json!([it["name"], it["price"]])).collect();
    assert_eq!(dishes, [json!(["outside", "7.00"])], "{report:#?}");
    assert!(notes(&report).contains("a CSV import inside a transaction"), "{report:#?}");
}
