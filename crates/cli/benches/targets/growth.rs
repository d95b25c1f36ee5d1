//! The same work at two sizes, one ten times the other.

use std::fs;
use std::time::Duration;

use greenroom_workbench::{Caller, Workbench};
use serde_json::{Value, json};

use crate::scratch::{Scratch, call};
use crate::timing::{ROUNDS, compare, process_megabytes, process_time, timed};
use crate::{Fallible, Table, ensure};

const LINEAR: f64 = 12.0;
const ENTITIES_IN_A_MODULE: usize = 20;

pub fn modules(table: &mut Table) -> Fallible {
    let (large, small) = (application_of(250)?, application_of(25)?);
    let (mut on_large, mut on_small) = (large.command(&["catalog"]), small.command(&["catalog"]));
    let times = compare(|_| process_time(&mut on_large), |_| process_time(&mut on_small))?;
    table.time("`catalog` on 250 modules (10,000 files)", times, "25 modules", LINEAR);
    let memory = [process_megabytes(&on_large)?, process_megabytes(&on_small)?];
    table.ratio("The same, peak memory", memory, "MB", "25 modules", LINEAR);
    Ok(())
}

/// Each module refers to the models of an earlier one, and extends its forms.
fn application_of(modules: usize) -> Fallible<Scratch> {
    let scratch = Scratch::empty()?;
    for module in 0..modules {
        for entity in 0..ENTITIES_IN_A_MODULE {
            let templates =
                [("domains", include_str!("module/domain.xml")), ("views", include_str!("module/views.xml"))];
            for (folder, template) in templates {
                let xml = template
                    .replace("{module}", &module.to_string())
                    .replace("{earlier}", &(module / 2).to_string())
                    .replace("{entity}", &entity.to_string());
                scratch.write(format!("m{module}/src/main/resources/{folder}/Case{entity}.xml"), xml)?;
            }
        }
    }
    Ok(scratch)
}

fn create(model: &str, values: Value) -> Value {
    json!({ "action": "records/create", "params": { "model": model, "values": values } })
}

/// The sample, with draft orders of a customer whose credit covers any of them.
struct Shop {
    scratch: Scratch,
    workbench: Workbench,
    orders: Vec<Value>,
}

impl Shop {
    fn new(orders: usize, lines: usize) -> Fallible<Self> {
        let scratch = Scratch::sample()?;
        let workbench = scratch.open()?;
        let credit = json!({ "model": "Customer", "id": 1, "values": { "creditLimit": "1000000000" } });
        call(&workbench, "records/update", credit)?;
        let line = json!({ "product": 1, "quantity": 2, "unitPrice": "24.00", "taxes": [1], "amount": "48.00" });
        let order = create("Order", json!({ "customer": 1, "orderDate": "2026-03-01", "lines": vec![line; lines] }));
        let mut ids = Vec::new();
        for steps in vec![order; orders].chunks(1_000) {
            let created = workbench.execute_batch(&Caller::default(), steps.into())?;
            ids.extend(created.iter().map(|order| order["id"].clone()));
        }
        Ok(Self { scratch, workbench, orders: ids })
    }

    /// Each round takes another order, evenly spread through the store.
    fn confirm(&self, round: usize) -> Fallible<Duration> {
        let id = &self.orders[round * self.orders.len() / (ROUNDS + 2)];
        let invocation = json!({ "procedure": "confirm_order", "id": id, "approve": true });
        timed(|| {
            let result = call(&self.workbench, "runs/start", invocation)?;
            ensure(result["status"] == "done", || format!("confirm_order stopped: {}", result["message"]))
        })
    }

    fn megabytes_to_confirm_the_last(&self) -> Fallible<f64> {
        let id = self.orders[self.orders.len() - 1].to_string();
        process_megabytes(&self.scratch.command(&["run", "confirm_order", "--id", &id, "--yes"]))
    }
}

pub fn lines(table: &mut Table) -> Fallible {
    let (large, small) = (Shop::new(ROUNDS + 2, 1_000)?, Shop::new(ROUNDS + 2, 100)?);
    let times = compare(|round| large.confirm(round), |round| small.confirm(round))?;
    table.time("`confirm_order` on 1,000 lines", times, "100 lines", LINEAR);
    let memory = [large.megabytes_to_confirm_the_last()?, small.megabytes_to_confirm_the_last()?];
    table.ratio("The same, peak memory", memory, "MB", "100 lines", LINEAR);
    Ok(())
}

pub fn records(table: &mut Table) -> Fallible {
    // An order and its three lines are four records.
    let (large, small) = (Shop::new(25_000, 3)?, Shop::new(2_500, 3)?);
    let times = compare(|round| large.confirm(round), |round| small.confirm(round))?;
    table.time("`confirm_order` among 100,000 records", times, "10,000 records", 1.3);
    Ok(())
}

pub fn submit(table: &mut Table) -> Fallible {
    let scratch = Scratch::sample()?;
    // Cheap enough that no policy asks for an approval.
    let item = |index| format!("    - {{ ref: LOT-{index}, kind: coffee, name: Lot {index}, price: 0.10 }}\n");
    let catalogue = format!("  catalogue:\n{}", (0..1_000).map(item).collect::<String>());
    let station = fs::read_to_string(scratch.path("station.yaml"))?;
    scratch.write("station.yaml", station.replacen("  catalogue:\n", &catalogue, 1))?;
    let workbench = scratch.open()?;
    let times = compare(|_| submit_of(&workbench, 1_000), |_| submit_of(&workbench, 100))?;
    table.time("A submit of 1,000 lines", times, "100 lines", LINEAR);
    Ok(())
}

fn submit_of(workbench: &Workbench, lines: usize) -> Fallible<Duration> {
    let room = call(workbench, "rooms/open", json!({ "playbook": "restock-cafe", "people": { "owner": "maya" } }))?;
    let lines: Value = (0..lines).map(|index| json!({ "ref": format!("LOT-{index}"), "quantity": 1 })).collect();
    call(workbench, "rooms/select", json!({ "room": room["id"], "task": "coffee", "lines": lines }))?;
    let mut params = json!({ "room": room["id"], "by": "maya", "form": { "phone": "+44 117 496 0123" } });
    params["confirmed"] =
        call(workbench, "rooms/preview", json!({ "room": room["id"], "form": params["form"] }))?["recap"]["token"]
            .take();
    timed(|| {
        let result = call(workbench, "rooms/submit", params)?;
        ensure(result["status"] == "submitted", || format!("the submit stopped: {}", result["message"]))
    })
}
