//! What a session notes as it goes: the rows of its trace, its writes, and the stand-ins it used or skipped.

use greenroom_runtime::{Request, Unrun, Write};
use greenroom_source::Location;
use greenroom_store::merge_writes;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::difference::Difference;
use crate::trace::{Author, Change, Condition, Note, NoteKind, RowKind, TraceRow, UsedStandIn};

/// A position in `Log::rows`.
pub(crate) type Row = usize;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Log {
    pub rows: Vec<TraceRow>,
    pub writes: Vec<Write>,
    pub stand_ins: IndexSet<String>,
    pub skipped: IndexSet<String>,
    #[serde(default)]
    pub unrun: IndexSet<Unrun>,
    /// Whether anything was stored since this was last reset.
    #[serde(skip)]
    pub wrote: bool,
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

    /// Credits `row` with what the request has done since the last call, and tells whether a stand-in took part.
    pub fn absorb(&mut self, request: &Request, row: Row) -> bool {
        let ledger = request.take_ledger();
        let used_stand_in = !ledger.stand_ins.is_empty();
        for key in ledger.stand_ins {
            self.stand_ins.insert(key.key.clone());
            let location = request.setting().stand_ins.span(&key).map(|span| span.location());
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
        if !ledger.writes.is_empty() {
            self.wrote = true;
            self.edit(row, |row| merge_writes(&mut row.writes, ledger.writes.clone()));
            merge_writes(&mut self.writes, ledger.writes);
        }
        used_stand_in
    }
}
