//! Scenarios and batches, on the sample.

use greenroom_workbench::Caller;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::scratch::Scratch;
use crate::timing::{compare, process_time, timed};
use crate::{Application, Fallible, Table};

const COUNT: usize = 1_000;

pub fn scenarios(application: &Application, table: &mut Table) -> Fallible {
    let sample = Scratch::sample()?;
    let scenario = |index| {
        format!(
            "- name: confirmation {index}\n  run: confirm_order\n  id: 1\n  \
             expect: {{ status: done, changes: {{ status: CONFIRMED }}, counts: {{ Invoice: 3 }} }}\n"
        )
    };
    sample.write("skills/orders/tests.yaml", (0..COUNT).map(scenario).collect::<String>())?;
    let mut command = sample.command(&["test", "skills/orders/"]);
    let times = compare(|_| process_time(&mut command), |_| application.xmllint())?;
    table.time("`test` on 1,000 scenarios of `confirm_order`", times, "xmllint", 10.0);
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

    let mut plain = Connection::open(sample.path("plain.sqlite"))?;
    plain.execute_batch(
        "PRAGMA journal_mode = wal;
         CREATE TABLE records (model TEXT NOT NULL, id INTEGER NOT NULL, version INTEGER NOT NULL, fields TEXT NOT NULL);
         CREATE UNIQUE INDEX records_by_id ON records (model, id);",
    )?;
    let through_rusqlite = |round| {
        let rows: Vec<_> = customers(round).collect();
        timed(|| {
            let transaction = plain.transaction()?;
            let mut insert = transaction.prepare("INSERT INTO records VALUES (?1, ?2, 0, ?3)")?;
            for (id, values) in &rows {
                insert.execute(("example.larkfield.trade.db.Customer", id, values))?;
            }
            drop(insert);
            Ok(transaction.commit()?)
        })
    };
    table.time("A batch of 1,000 creates", compare(through_actions, through_rusqlite)?, "rusqlite", 10.0);
    Ok(())
}
