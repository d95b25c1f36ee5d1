use greenroom_rehearsal::records::{READ_RECORD, RecordAddress};
use serde_json::{Map, Value};

use crate::output::{self, items, text};
use crate::{Exit, Outcome, Session};

/// A table of lines shows no more than this.
const MOST_COLUMNS: usize = 8;

/// Show a stored record, with its lines
#[derive(clap::Args)]
pub struct Args {
    /// Its model, such as Order
    model: String,
    id: i64,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let record = session.call(READ_RECORD, &RecordAddress { model: args.model.clone(), id: args.id })?;
    session.print(&record, |record| {
        let title = output::bold(&output::clean(&format!("{} {}", args.model, args.id)));
        format!("{title}\n{}", fields(record, args.id))
    });
    Ok(Exit::Success)
}

fn fields(record: &Map<String, Value>, id: i64) -> String {
    let filled = record.iter().filter(|(name, value)| *name != "id" && !is_empty(value));
    let (collections, plain): (Vec<_>, Vec<_>) = filled.partition(|(_, value)| value[0].get("version").is_some());
    let table = output::table(
        &["Field", "Value"],
        plain.into_iter().map(|(name, value)| vec![output::clean(name), shown(value)]),
    );
    let collections =
        collections.into_iter().map(|(name, value)| format!("\n\n{}\n{}", output::bold(name), lines(items(value), id)));
    [table].into_iter().chain(collections).collect()
}

/// Leaves out what says nothing of a line: empty columns, its stamps, and the reference to its parent.
fn lines(lines: &[Value], parent: i64) -> String {
    let names = || lines.iter().take(1).filter_map(Value::as_object).flat_map(Map::keys).map(String::as_str);
    let is_stamp = |name: &str| ["version", "createdOn", "createdBy", "updatedOn", "updatedBy"].contains(&name);
    let back_reference = names().find(|name| !is_stamp(name) && lines.iter().all(|line| line[name]["id"] == parent));
    let is_telling = |name: &&str| lines.iter().any(|line| !is_empty(&line[name]) && line[name] != false);
    let columns: Vec<_> = names()
        .filter(|name| !is_stamp(name) && Some(*name) != back_reference)
        .filter(is_telling)
        .take(MOST_COLUMNS)
        .collect();
    output::table(&columns, lines.iter().map(|line| columns.iter().map(|name| shown(&line[name])).collect()))
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty)
}

fn shown(value: &Value) -> String {
    match value {
        Value::Array(list) => list.iter().map(shown).collect::<Vec<_>>().join(", "),
        Value::Object(reference) => {
            match reference.values().find(|value| value.is_string() && !reference.contains_key("version")) {
                Some(name) => format!("{} (#{})", text(name), value["id"]),
                None => format!("#{}", value["id"]),
            }
        }
        _ => text(value),
    }
}
