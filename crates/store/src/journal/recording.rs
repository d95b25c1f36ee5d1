use indexmap::IndexMap;
use jiff::Timestamp;
use rusqlite::params;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::NetChange;
use crate::{Record, Store, StoreError};

/// Older steps are forgotten.
const KEPT_STEPS: i64 = 200;

/// What the history says of an undoable transaction.
#[derive(Debug, Clone)]
pub struct Step {
    pub label: String,
    /// A login.
    pub user: String,
    pub at: Timestamp,
    /// Transactions that give the same key make one step, as the moves of a run do.
    pub key: Option<String>,
}

/// A root record with its lines.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(rename = "UndoDocument")]
pub struct Document {
    pub model: String,
    pub id: i64,
}

struct Change {
    model: String,
    id: i64,
    version: i64,
    before: Option<String>,
    after: Option<String>,
}

/// The changes of a step whose transaction is still open.
pub(crate) struct Recording {
    step: Step,
    changes: Vec<Change>,
    /// How many of them [`Store::take_changes`] has been through.
    taken: usize,
    /// At most two: a second is enough to make this a step of the whole store.
    documents: Vec<Document>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    changes: usize,
    documents: usize,
}

impl Recording {
    pub(crate) fn new(step: Step) -> Self {
        Self { step, changes: Vec::new(), taken: 0, documents: Vec::new() }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { changes: self.changes.len(), documents: self.documents.len() }
    }

    pub(crate) fn rewind(&mut self, mark: Mark) {
        self.changes.truncate(mark.changes);
        self.taken = self.taken.min(mark.changes);
        self.documents.truncate(mark.documents);
    }

    pub(crate) fn note_change(
        &mut self,
        model: &str,
        id: i64,
        version: i64,
        before: Option<String>,
        after: Option<String>,
    ) {
        self.changes.push(Change { model: model.to_owned(), id, version, before, after });
    }

    pub(crate) fn wants_documents(&self) -> bool {
        self.documents.len() < 2
    }

    pub(crate) fn note_document(&mut self, document: Document) {
        if !self.documents.contains(&document) {
            self.documents.push(document);
        }
    }

    /// Each record's first and last change, leaving out those that ended as they began.
    fn net_changes(&self, from: usize) -> Vec<(&Change, &Change)> {
        let mut by_record = IndexMap::<_, (&Change, &Change), rustc_hash::FxBuildHasher>::default();
        for change in &self.changes[from..] {
            by_record.entry((change.model.as_str(), change.id)).or_insert((change, change)).1 = change;
        }
        by_record.into_values().filter(|(first, last)| first.before != last.after).collect()
    }
}

impl Store {
    pub fn has_open_step(&self) -> bool {
        self.open.borrow().recording.is_some()
    }

    /// What the open step has done to the records of the `wanted` models since this was last asked.
    pub fn take_changes(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<NetChange>, StoreError> {
        let mut open = self.open.borrow_mut();
        let Some(recording) = &mut open.recording else { return Ok(Vec::new()) };
        let from = std::mem::replace(&mut recording.taken, recording.changes.len());
        let fields = |text: &Option<String>| text.as_deref().map(serde_json::from_str::<Record>).transpose();
        let mut changes = Vec::new();
        for (first, last) in recording.net_changes(from).into_iter().filter(|(first, _)| wanted(&first.model)) {
            let (before, after) = (fields(&first.before)?, fields(&last.after)?);
            changes.push(NetChange { model: first.model.clone(), id: first.id, before, after });
        }
        Ok(changes)
    }

    /// Keeps what the open step has done so far from [`Store::take_changes`], so that it starts no workflow.
    pub fn skip_changes(&self) {
        if let Some(recording) = &mut self.open.borrow_mut().recording {
            recording.taken = recording.changes.len();
        }
    }

    /// The key of the open step, which is given one if it has none.
    pub(crate) fn open_step_key(&self) -> Result<Option<String>, StoreError> {
        let fresh = self.column::<String>("SELECT hex(randomblob(16))", [])?.pop();
        let mut open = self.open.borrow_mut();
        Ok(open.recording.as_mut().and_then(|recording| {
            recording.step.key = recording.step.key.take().or(fresh);
            recording.step.key.clone()
        }))
    }

    pub(crate) fn keep_step(&self, recording: Recording) -> Result<(), StoreError> {
        let changes = recording.net_changes(0);
        if changes.is_empty() {
            return Ok(());
        }
        let document = match recording.documents.as_slice() {
            [only] => Some(only),
            _ => None,
        };
        self.forget_redo(document)?;
        let step = self.open_step(&recording.step, document)?;
        let mut insert =
            self.connection().prepare_cached("INSERT INTO undo_changes VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?;
        for (first, last) in changes {
            insert.execute(params![step, last.model, last.id, last.version, first.before, last.after])?;
        }
        self.forget_steps(
            self.column("SELECT id FROM undo_steps ORDER BY position DESC LIMIT -1 OFFSET ?1", [KEPT_STEPS])?,
        )
    }

    /// The id of a new step, or of the one that its key extends.
    fn open_step(&self, step: &Step, document: Option<&Document>) -> Result<i64, StoreError> {
        let (model, id) = document.map(|document| (&document.model, document.id)).unzip();
        let position = self.next_position()?;
        let extended = self.column(
            "UPDATE undo_steps
             SET position = ?2, at = ?3,
                 document_model = iif(document_model = ?4 AND document_id = ?5, ?4, NULL),
                 document_id = iif(document_model = ?4 AND document_id = ?5, ?5, NULL)
             WHERE key = ?1 AND NOT undone RETURNING id",
            params![step.key, position, step.at.to_string(), model, id],
        )?;
        if let Some(extended) = extended.first() {
            return Ok(*extended);
        }
        self.execute(
            "INSERT INTO undo_steps (key, position, at, document_model, document_id, label, user)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![step.key, position, step.at.to_string(), model, id, step.label, step.user],
        )?;
        Ok(self.connection().last_insert_rowid())
    }

    pub(super) fn next_position(&self) -> Result<i64, StoreError> {
        Ok(self
            .connection()
            .query_row("SELECT coalesce(max(position), 0) + 1 FROM undo_steps", [], |row| row.get(0))?)
    }

    /// A new change to a document ends what could be redone there. Other documents keep theirs.
    fn forget_redo(&self, document: Option<&Document>) -> Result<(), StoreError> {
        let (model, id) = document.map(|document| (&document.model, document.id)).unzip();
        self.forget_steps(self.column(
            "SELECT id FROM undo_steps WHERE undone AND coalesce(document_model = ?1 AND document_id = ?2, TRUE)",
            params![model, id],
        )?)
    }

    fn forget_steps(&self, steps: Vec<i64>) -> Result<(), StoreError> {
        for step in steps {
            self.execute("DELETE FROM undo_changes WHERE step = ?1", [step])?;
            self.execute("DELETE FROM undo_steps WHERE id = ?1", [step])?;
        }
        Ok(())
    }
}
