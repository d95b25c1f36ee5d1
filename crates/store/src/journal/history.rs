use rusqlite::params;
use serde::Serialize;
use ts_rs::TS;

use super::Document;
use crate::{Record, Store, StoreError, WriteKind};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct HistoryStep {
    pub id: i64,
    pub label: String,
    pub user: String,
    pub at: String,
    /// Null for a step that changed several.
    pub document: Option<Document>,
    pub undone: bool,
    /// How many records it changed.
    pub records: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ChangedRecord {
    pub model: String,
    pub id: i64,
    pub kind: WriteKind,
    /// The fields that an update changed.
    pub fields: Vec<String>,
}

impl Store {
    /// The steps of one document, or all. The next to undo, and the next to redo, come first among their kind.
    pub fn history(&self, document: Option<&Document>) -> Result<Vec<HistoryStep>, StoreError> {
        let mut statement = self.connection().prepare_cached(
            "SELECT id, label, user, at, document_model, document_id, undone,
                    (SELECT count(*) FROM undo_changes WHERE step = undo_steps.id)
             FROM undo_steps WHERE ?1 IS NULL OR document_model = ?1 AND document_id = ?2 ORDER BY position DESC",
        )?;
        let (model, id) = document.map(|document| (&document.model, document.id)).unzip();
        let steps = statement.query_map(params![model, id], |row| {
            let (model, id): (Option<String>, Option<i64>) = (row.get(4)?, row.get(5)?);
            Ok(HistoryStep {
                id: row.get(0)?,
                label: row.get(1)?,
                user: row.get(2)?,
                at: row.get(3)?,
                document: model.zip(id).map(|(model, id)| Document { model, id }),
                undone: row.get(6)?,
                records: row.get(7)?,
            })
        })?;
        Ok(steps.collect::<Result<_, _>>()?)
    }

    /// The id of the latest step, or 0. [`Self::copy_as_of`] takes it to give the records as they are now.
    pub fn undo_mark(&self) -> Result<i64, StoreError> {
        Ok(self.connection().query_row("SELECT ifnull(max(id), 0) FROM undo_steps", [], |row| row.get(0))?)
    }

    /// The first `limit` changes of a step.
    pub fn step_changes(&self, step: i64, limit: u32) -> Result<Vec<ChangedRecord>, StoreError> {
        Ok(self.images(step, limit.into())?.into_iter().map(Images::summary).collect())
    }

    /// A negative limit is none.
    pub(super) fn images(&self, step: i64, limit: i64) -> Result<Vec<Images>, StoreError> {
        let sql = "SELECT model, id, version, before, after FROM undo_changes WHERE step = ?1 ORDER BY rowid LIMIT ?2";
        let mut statement = self.connection().prepare_cached(sql)?;
        let mut rows = statement.query([step, limit])?;
        let mut images = Vec::new();
        while let Some(row) = rows.next()? {
            let fields = |column| -> Result<Option<Record>, StoreError> {
                Ok(row.get::<_, Option<String>>(column)?.as_deref().map(serde_json::from_str).transpose()?)
            };
            images.push(Images {
                model: row.get(0)?,
                id: row.get(1)?,
                version: row.get(2)?,
                before: fields(3)?,
                after: fields(4)?,
            });
        }
        Ok(images)
    }
}

/// A record before and after a step.
pub(super) struct Images {
    pub(super) model: String,
    pub(super) id: i64,
    pub(super) version: i64,
    pub(super) before: Option<Record>,
    pub(super) after: Option<Record>,
}

impl Images {
    fn summary(self) -> ChangedRecord {
        let (kind, fields) = match (&self.before, &self.after) {
            (Some(before), Some(after)) => (WriteKind::Updated, differing_fields(before, after)),
            (None, _) => (WriteKind::Created, Vec::new()),
            (_, None) => (WriteKind::Deleted, Vec::new()),
        };
        ChangedRecord { model: self.model, id: self.id, kind, fields }
    }
}

/// Leaves out the stamps that every update changes, and the marks of a pull.
pub(super) fn differing_fields(one: &Record, other: &Record) -> Vec<String> {
    let names = one.keys().chain(other.keys().filter(|name| !one.contains_key(*name)));
    let differs =
        |name: &&String| one.get(*name) != other.get(*name) && !["updatedOn", "updatedBy"].contains(&name.as_str());
    names.filter(differs).filter(|name| !name.starts_with("_pulled")).cloned().collect()
}
