//! Everything that a session did, as a tree of steps, chains and actions.

use greenroom_backend::{Change, TraceRow};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

use crate::path::{FieldPath, LineRef, NodePath};
use crate::{Record, tree};

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Trace {
    /// The record before anything ran.
    pub record: Record,
    /// In the order in which they began. A row names its parent by its position here.
    pub rows: Vec<TraceRow>,
}

impl Trace {
    /// The record as it was once that row, with everything under it, had run.
    pub fn record_after(&self, row: usize) -> Record {
        let mut within = vec![false; self.rows.len()];
        for (index, current) in self.rows.iter().enumerate().skip(row) {
            within[index] = index == row || current.parent.is_some_and(|parent| within.get(parent) == Some(&true));
        }
        let end = within.iter().rposition(|within| *within).map_or(self.rows.len(), |last| last + 1);
        let mut record = self.record.clone();
        for change in self.rows[..end].iter().flat_map(|row| &row.changes) {
            replay(&mut record, change);
        }
        record
    }
}

/// A change on a line that the trace hides finds no place, and is left out.
fn replay(record: &mut Record, change: &Change) -> Option<()> {
    if let Ok(FieldPath { node, field }) = change.path.parse() {
        let keys: Vec<_> = field.split('.').collect();
        tree::put(tree::node_mut(record, &node)?, &keys, change.after.clone());
        return Some(());
    }
    let path: NodePath = change.path.parse().ok()?;
    let (owner, last) = path.split_last()?;
    let lines = tree::lines_mut(tree::node_mut(record, &owner)?, &last.collection);
    match &change.after {
        Json::Null => lines.retain(|line| tree::id_of(line).map(LineRef::of).as_ref() != Some(&last.line)),
        line => lines.push(line.clone()),
    }
    Some(())
}
