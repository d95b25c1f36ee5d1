//! Scenarios and batches, on the sample.

use std::time::Duration;

use greenroom_workbench::{Caller, Workbench};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::scratch::{Scratch, call, items};
use crate::timing::{ROUNDS, compare, process_time, timed};
use crate::{Application, Fallible, Table, ensure};

const COUNT: usize = 1_000;

pub fn scenarios(application: &Application, table: &mut Table) -> Fallible {
    let sample = with_scenarios(COUNT)?;
    let mut command = sample.command(&["test", "skills/orders/"]);
    let times = compare(|_| process_time(&mut command), |_| application.xmllint())?;
    table.time("`test` on 1,000 scenarios of `confirm_order`", times, "xmllint", 10.0);
    Ok(())
}

/// The starting records are loaded once for all scenarios, which is left out.
pub fn start(table: &mut Table) -> Fallible {
    let among = |records: usize| -> Fallible<_> {
        let sample = with_scenarios(50)?;
        let customer = |index| format!("  - {{ id: {}, name: Customer {index} }}\n", index + 1_000);
        sample.write("data/more.yaml", format!("Customer:\n{}", (0..records).map(customer).collect::<String>()))?;
        Ok((sample.open()?, sample))
    };
    let mean = |workbench: &Workbench| {
        let run = call(workbench, "tests/run", json!({ "filter": "skills/orders/", "brief": true }))?;
        let passed = items(&run["tests"]).filter(|test| test["passed"] == true);
        let times: Vec<_> = passed.filter_map(|test| test["duration_ms"].as_f64()).collect();
        ensure(times.len() == 50, || format!("only {} scenarios of 50 pass", times.len()))?;
        Ok(Duration::from_secs_f64(times.iter().sum::<f64>() / 50e3))
    };
    let (large, small) = (among(100_000)?, among(10_000)?);
    let times = compare(|_| mean(&large.0), |_| mean(&small.0))?;
    table.time("A scenario with 100,000 records in `data/`", times, "10,000 records", 1.3);
    Ok(())
}

fn with_scenarios(count: usize) -> Fallible<Scratch> {
    let sample = Scratch::sample()?;
    let scenario = |index| {
        format!(
            "- name: confirmation {index}\n  run: confirm_order\n  id: 1\n  \
             expect: {{ status: done, changes: {{ status: CONFIRMED }}, counts: {{ Invoice: 3 }} }}\n"
        )
    };
    sample.write("skills/orders/tests.yaml", (0..count).map(scenario).collect::<String>())?;
    Ok(sample)
}

/// From leaving a field that has an `onChange` to the next screen.
pub fn form(application: &Application, table: &mut Table) -> Fallible {
    let sample = Scratch::sample()?;
    let workbench = sample.open()?;
    let form = call(&workbench, "form/open", json!({ "action": "trade.orders", "id": 1 }))?["form"].take();
    let edit = |round: usize| {
        let gesture = json!({ "do": "set", "node": "", "field": "customer", "value": { "id": 2 - round % 2 } });
        timed(|| {
            let screen = call(&workbench, "form/act", json!({ "form": form, "gesture": gesture }))?;
            ensure(screen["stop"].is_null(), || format!("the edit stopped: {}", screen["stop"]["message"]))
        })
    };
    let times = compare(edit, |_| application.xmllint())?;
    table.time("An edit in a live form", times, "xmllint", 0.3);
    Ok(())
}

fn customers(round: usize) -> impl Iterator<Item = (i64, Value)> {
    let customer = |index| json!({ "name": format!("Café {index}"), "city": "York", "creditLimit": "750.00" });
    (round * COUNT..(round + 1) * COUNT).map(move |index| (index as i64, customer(index)))
}

pub fn batch(table: &mut Table) -> Fallible {
    let sample = Scratch::sample()?;
    let workbench = sample.open()?;
    let through_actions = |round| {
        let step =
            |(_, values)| json!({ "action": "records/create", "params": { "model": "Customer", "values": values } });
        let steps = customers(round).map(step).collect();
        timed(|| workbench.execute_batch(&Caller::default(), steps))
    };

    // The store's own tables, so that both sides keep the same indexes.
    let plain_sample = Scratch::sample()?;
    call(&plain_sample.open()?, "records/search", json!({ "model": "Customer" }))?;
    let mut plain = Connection::open(plain_sample.path(".greenroom/store.sqlite"))?;
    let same = compare(through_actions, |round| inserts(&mut plain, round + 1, true))?;
    table.time("A batch of 1,000 creates", same, "the same inserts", 10.0);
    let later = |round| round + ROUNDS + 2;
    let bare = compare(|round| through_actions(later(round)), |round| inserts(&mut plain, later(round), false))?;
    table.comparison("The same", bare, "the records' rows alone");
    Ok(())
}

/// What a create inserts: the record, then its unique name in the index and its row of the undo journal.
fn inserts(plain: &mut Connection, round: usize, with_index_and_journal: bool) -> Fallible<Duration> {
    const MODEL: &str = "example.larkfield.trade.db.Customer";
    let rows: Vec<_> = customers(round).collect();
    timed(|| {
        let transaction = plain.transaction()?;
        let mut record = transaction.prepare("INSERT INTO records VALUES (?1, ?2, 0, ?3)")?;
        let mut key = transaction.prepare("INSERT INTO record_keys VALUES (?1, 'name', ?2, ?3)")?;
        let mut journal = transaction.prepare("INSERT INTO undo_changes VALUES (?1, ?2, ?3, 0, NULL, ?4)")?;
        for (id, values) in &rows {
            let fields = values.to_string();
            record.execute((MODEL, id, &fields))?;
            if with_index_and_journal {
                key.execute((MODEL, values["name"].as_str(), id))?;
                journal.execute((round as i64, MODEL, id, &fields))?;
            }
        }
        drop((record, key, journal));
        Ok(transaction.commit()?)
    })
}
