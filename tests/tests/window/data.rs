//! The Data screen: browsing, editing, undoing, importing and resetting.

use crate::harness::Window;

#[test]
fn a_record_is_found_edited_and_put_back() {
    let window = Window::on_sample();
    let city = || window.command(&["record", "Customer", "3"])["city"].clone();
    window.go("Data");
    window.fill("Search the records", "harbour");
    window.see("1–1 of 1");
    window.click("Harbour Books");

    window.fill("Days to pay", "120");
    window.click("Save");
    window.see("This must be at most 90");
    window.fill("Days to pay", "21");
    window.fill("City", "Filey");
    window.click("Save");
    window.see("Customer 3 was saved");
    assert_eq!(city(), "Filey");

    window.click("History");
    window.see("Customer 3 paymentDays, city");
    window.press("Ctrl+z");
    window.see("Undone: Update a record");
    assert_eq!(city(), "Whitby");
    window.screenshot("data-history");
}

#[test]
fn a_file_is_imported_paged_through_and_reset_away() {
    let window = Window::on_sample();
    let rows: String = (1..=250).map(|number| format!("Shop {number};1,500\r\n")).collect();
    window.write("shops.csv", &format!("Name;Credit limit\r\n{rows};2,000\r\n"));
    window.go("Data");
    window.click("Import");
    window.fill("File", "shops.csv");
    window.click("Start the import");
    window.click("Decimal point: 1,234.50");
    window.see("250 records created, 0 updated, 1 row skipped");
    window.see("name is required");
    window.click("Done");

    window.see("1–100 of 254");
    window.click("Last page");
    window.see("201–254 of 254");
    window.see("Shop 197");

    window.click("Reset");
    window.click("Reset the store");
    window.see("1–4 of 4");
}
