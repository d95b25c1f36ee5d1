//! Imports and searches at two sizes, one ten times the other.

use std::time::Duration;

use serde_json::json;

use crate::scratch::{Scratch, call};
use crate::timing::{compare, timed};
use crate::{Fallible, Table, ensure};

const LINEAR: f64 = 12.0;

const LINES_CONFIG: &str = r#"<csv-inputs>
  <input file="lines.csv" type="example.larkfield.trade.db.Order" search="self.reference = :reference">
    <bind to="lines">
      <bind to="product" search="self.code = :code" update="true"/>
      <bind column="quantity" to="quantity"/>
    </bind>
  </input>
</csv-inputs>"#;

pub fn growth(table: &mut Table) -> Fallible {
    let times = compare(|_| named_references(4_000), |_| named_references(400))?;
    table.time("A CSV of 4,000 lines that each name an order", times, "400 lines", LINEAR);
    let times = compare(|_| lines_of_one_order(4_000), |_| lines_of_one_order(400))?;
    table.time("An import of 4,000 lines into one order", times, "400 lines", LINEAR);
    let times = compare(|_| duplicates(10_000), |_| duplicates(1_000))?;
    table.time("A search for duplicates among 10,000 records", times, "1,000 records", LINEAR);
    Ok(())
}

fn csv(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    std::iter::once(header.to_owned()).chain((0..rows).map(row)).collect::<Vec<_>>().join("\n")
}

fn import(scratch: &Scratch, model: &str, text: String) -> Fallible<Duration> {
    scratch.write("rows.csv", text)?;
    let workbench = scratch.open()?;
    timed(|| {
        let report = call(&workbench, "imports/file", json!({ "file": "rows.csv", "model": model }))?;
        ensure(report["skipped"] == 0, || format!("rows were skipped: {}", report["files"][0]["skipped"][0]))
    })
}

fn named_references(rows: usize) -> Fallible<Duration> {
    let scratch = Scratch::sample()?;
    import(&scratch, "Order", csv("reference,customer,orderDate", rows, |row| format!("B-{row},1,2026-01-01")))?;
    import(&scratch, "OrderLine", csv("order,product,quantity", rows, |row| format!("B-{row},HOUSE-1K,1")))
}

fn lines_of_one_order(rows: usize) -> Fallible<Duration> {
    let scratch = Scratch::sample()?;
    scratch.write("lines-config.xml", LINES_CONFIG)?;
    scratch.write("lines.csv", csv("reference,code,quantity", rows, |_| "LR-0001,HOUSE-1K,1".to_owned()))?;
    let workbench = scratch.open()?;
    timed(|| {
        let report = call(&workbench, "imports/application", json!({ "configurations": ["lines-config.xml"] }))?;
        ensure(report["updated"] == rows, || format!("rows were skipped: {}", report["files"][0]["skipped"][0]))
    })
}

fn duplicates(rows: usize) -> Fallible<Duration> {
    let scratch = Scratch::sample()?;
    import(&scratch, "Customer", csv("name,email", rows, |row| format!("Café {row},{}@example.com", row.max(1))))?;
    let filter = "EXISTS (SELECT c FROM Customer c WHERE c.email = self.email AND c.id <> self.id)";
    let workbench = scratch.open()?;
    timed(|| {
        let found = call(&workbench, "records/search", json!({ "model": "Customer", "filter": filter }))?;
        ensure(found["total"] == 2, || format!("{} duplicates were found, and there are 2", found["total"]))
    })
}
