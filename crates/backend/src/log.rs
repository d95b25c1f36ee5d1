//! What a session notes as it goes: the rows of its trace, its writes, and the stand-ins it used or skipped.

use std::collections::HashMap;

use greenroom_source::Location;
use greenroom_store::merge_writes;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::trace::{Author, Change, Condition, Note, NoteKind, RowKind, TraceRow, UsedStandIn};
use crate::{Caught, Invoked, Ledger, SetByJava, StackFrame, StandInKey, Unrun, Write};

/// In one session. Past it, the trace lists no more methods.
const MAX_ROWS: usize = 5_000;

/// A position in `Log::rows`.
pub type Row = usize;

pub struct Difference<'v> {
    /// As a `Change` names it.
    pub path: String,
    pub before: &'v Json,
    pub after: &'v Json,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Log {
    pub rows: Vec<TraceRow>,
    pub writes: Vec<Write>,
    pub stand_ins: IndexSet<String>,
    pub skipped: IndexSet<String>,
    #[serde(default)]
    pub unrun: IndexSet<Unrun>,
    #[serde(default)]
    pub caught: Vec<Caught>,
    #[serde(default)]
    pub outside: Vec<String>,
    /// That of the latest failure in Java.
    #[serde(default)]
    pub stack: Vec<StackFrame>,
    /// The line of Java that last stored a field, by its model, its record and its name.
    #[serde(skip)]
    pub places: HashMap<(String, i64, String), Location>,
    /// Rises whenever anything is stored.
    #[serde(skip)]
    pub stores: u64,
}

impl Log {
    pub fn begin(&mut self, parent: Option<Row>, kind: RowKind, label: String, location: Option<Location>) -> Row {
        self.rows.push(TraceRow {
            parent,
            kind,
            label,
            detail: None,
            location,
            conditions: Vec::new(),
            changes: Vec::new(),
            hidden: Vec::new(),
            notes: Vec::new(),
            stand_ins: Vec::new(),
            writes: Vec::new(),
            stack: Vec::new(),
        });
        self.rows.len() - 1
    }

    /// A stored session could name a row that it lacks; that loses a note and no more.
    pub fn edit(&mut self, row: Row, edit: impl FnOnce(&mut TraceRow)) {
        if let Some(row) = self.rows.get_mut(row) {
            edit(row);
        }
    }

    /// The top of the tree that holds `row`.
    pub fn step_of(&self, row: Row) -> Row {
        let parent = |row: &Row| self.rows.get(*row)?.parent.filter(|parent| parent < row);
        std::iter::successors(Some(row), parent).last().unwrap_or(row)
    }

    pub fn note(&mut self, row: Row, kind: NoteKind, text: impl Into<String>) {
        self.edit(row, |row| row.notes.push(Note { kind, text: text.into() }));
    }

    pub fn pass_over(&mut self, row: Row, text: impl Into<String>) {
        self.note(row, NoteKind::PassedOver, text);
    }

    pub fn skip(&mut self, row: Row, key: &str) {
        self.note(row, NoteKind::Skipped, format!("`{key}` was skipped."));
        self.skipped.insert(key.to_owned());
    }

    pub fn condition(&mut self, row: Row, subject: &str, text: &str, holds: bool) {
        self.edit(row, |row| row.conditions.push(Condition { subject: subject.into(), text: text.into(), holds }));
    }

    pub fn changes(&mut self, row: Row, differences: Vec<Difference>, by: Author, location: Option<&Location>) {
        let changes = differences.into_iter().map(|Difference { path, before, after }| Change {
            path,
            before: before.clone(),
            after: after.clone(),
            by,
            location: location.cloned(),
        });
        self.edit(row, |row| row.changes.extend(changes));
    }

    /// Records under `row` what a request did. `locate` finds where a stand-in is written.
    pub fn absorb(&mut self, ledger: Ledger, row: Row, locate: impl Fn(&StandInKey) -> Option<Location>) {
        for key in ledger.stand_ins {
            self.stand_ins.insert(key.key.clone());
            let location = locate(&key);
            self.edit(row, |row| {
                if row.stand_ins.iter().all(|used| used.key != key) {
                    row.stand_ins.push(UsedStandIn { key, location });
                }
            });
        }
        for key in ledger.skipped {
            self.skip(row, &key.key);
        }
        for unrun in ledger.unrun {
            self.note(row, NoteKind::Skipped, format!("{unrun} An `after_save` stand-in can take its place."));
            self.unrun.insert(unrun);
        }
        let first = self.rows.len();
        for Invoked { parent, label, location } in ledger.calls.into_iter().take(MAX_ROWS.saturating_sub(first)) {
            self.begin(Some(parent.map_or(row, |parent| first + parent)), RowKind::Java, label, Some(location));
        }
        for SetByJava { model, id, field, location } in ledger.places {
            self.places.insert((model, id, field), location);
        }
        for caught in ledger.caught {
            self.note(row, NoteKind::Stop, caught.to_string());
            self.edit(row, |row| row.stack.clone_from(&caught.stack));
            self.caught.push(caught);
        }
        for text in ledger.outside {
            self.note(row, NoteKind::Event, &text);
            self.outside.push(text);
        }
        if !ledger.stack.is_empty() {
            self.edit(row, |row| row.stack.clone_from(&ledger.stack));
            self.stack = ledger.stack;
        }
        if !ledger.writes.is_empty() {
            self.stores += 1;
            self.edit(row, |row| merge_writes(&mut row.writes, ledger.writes.clone()));
            merge_writes(&mut self.writes, ledger.writes);
        }
    }
}
