//! A script's work in the store, at two sizes.

use std::time::Duration;

use greenroom_workbench::Workbench;
use serde_json::json;

use crate::scratch::{Scratch, call};
use crate::timing::{compare, timed};
use crate::{Fallible, Table, ensure};

const NEW_RECORDS: &str = "COUNT.times { __repo__(Customer).save(new Customer(name: 'c' + it)) }";
const LINES: &str = "
    def order = new Order(customer: 1, orderDate: __date__)
    COUNT.times { order.addLine(new OrderLine(product: 1, quantity: 1)); __repo__(Order).save(order) }";

pub fn saves(table: &mut Table) -> Fallible {
    let scratch = Scratch::sample()?;
    let workbench = scratch.open()?;
    for (measure, script) in
        [("10,000 saves in a script", NEW_RECORDS), ("The same, each adding a line to one order", LINES)]
    {
        let times = compare(|_| run(&workbench, script, 10_000), |_| run(&workbench, script, 1_000))?;
        table.time(measure, times, "1,000 saves", 12.0);
    }
    Ok(())
}

/// An evaluation is rolled back, so each round starts from the same store.
fn run(workbench: &Workbench, script: &str, count: usize) -> Fallible<Duration> {
    let expression = script.replace("COUNT", &count.to_string());
    timed(|| {
        let result = call(workbench, "scripts/evaluate", json!({ "expression": expression }))?;
        ensure(result["outcome"].get("value").is_some(), || format!("the script stopped: {}", result["outcome"]))
    })
}
