//! The `records` table and its index. Nothing here knows the application's models, so it holds whatever they become.

use std::collections::BTreeSet;
use std::sync::Arc;

use greenroom_script::budget;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{OptionalExtension, ToSql, params};
use serde_json::Value as Json;

use crate::{Record, Store, StoreError};

/// Every record names the same few users here, and nobody looks records up by them.
pub(crate) const UNINDEXED_REFERENCES: [&str; 2] = ["createdBy", "updatedBy"];

/// What a script's budget is charged for a row that is read, and for one that is written.
const READ_STEPS: usize = 2;
const WRITE_STEPS: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row {
    pub(crate) model: String,
    pub(crate) id: i64,
    pub(crate) version: i64,
    pub(crate) fields: Record,
}

/// A value in `record_keys`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key<'a> {
    Integer(i64),
    Text(&'a str),
}

impl<'a> Key<'a> {
    pub(crate) fn of(value: &'a Json) -> Option<Self> {
        match value {
            Json::String(text) => Some(Self::Text(text)),
            _ => id_of(value).map(Self::Integer),
        }
    }
}

impl ToSql for Key<'_> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
        }))
    }
}

/// The id in a reference, written as a number or as `{id}`.
pub(crate) fn id_of(reference: &Json) -> Option<i64> {
    reference.as_i64().or_else(|| reference.get("id")?.as_i64())
}

/// The ids in a reference or in a list of them.
pub(crate) fn ids_of(value: Option<&Json>) -> Vec<i64> {
    match value {
        Some(Json::Array(items)) => items.iter().filter_map(id_of).collect(),
        Some(reference @ Json::Object(_)) => id_of(reference).into_iter().collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn reference_to(id: i64) -> Json {
    serde_json::json!({ "id": id })
}

impl Row {
    pub(crate) fn set(&mut self, field: &str, value: Json) {
        if value.is_null() || value.as_array().is_some_and(Vec::is_empty) {
            self.fields.shift_remove(field);
        } else {
            self.fields.insert(field.to_owned(), value);
        }
    }

    fn keys<'a>(&'a self, indexed: &[String]) -> BTreeSet<(&'a str, Key<'a>)> {
        let mut keys = BTreeSet::new();
        for (field, value) in &self.fields {
            let values = match value {
                Json::Array(items) => items.as_slice(),
                Json::Object(_) if !UNINDEXED_REFERENCES.contains(&field.as_str()) => std::slice::from_ref(value),
                _ if indexed.contains(field) => std::slice::from_ref(value),
                _ => continue,
            };
            keys.extend(values.iter().filter_map(Key::of).map(|key| (field.as_str(), key)));
        }
        keys
    }
}

impl Store {
    pub(crate) fn load_row(&self, model: &str, id: i64) -> Result<Option<Row>, StoreError> {
        budget::charge(READ_STEPS);
        if let Some(row) = self.known(model, |known| known.rows.get(&id).cloned()).flatten() {
            self.note_read(model, id);
            return Ok(Some(row));
        }
        let mut statement =
            self.connection().prepare_cached("SELECT version, fields FROM records WHERE model = ?1 AND id = ?2")?;
        let found = statement
            .query_row(params![model, id], |row| Ok((row.get(0)?, serde_json::from_slice(row.get_ref(1)?.as_bytes()?))))
            .optional()?;
        let Some((version, fields)) = found else { return Ok(None) };
        self.note_read(model, id);
        let row = Row { model: model.to_owned(), id, version, fields: fields? };
        self.known(model, |known| known.keep(&row));
        Ok(Some(row))
    }

    pub(crate) fn has_row(&self, model: &str, id: i64) -> Result<bool, StoreError> {
        let sql = "SELECT 1 FROM records WHERE model = ?1 AND id = ?2";
        let exists = self.known(model, |known| known.rows.contains_key(&id)) == Some(true)
            || self.connection().prepare_cached(sql)?.exists(params![model, id])?;
        if exists {
            self.note_read(model, id);
        }
        Ok(exists)
    }

    /// The only way in which a record changes: it keeps the index and the journal in step.
    pub(crate) fn replace_row(&self, before: Option<&Row>, after: Option<&Row>) -> Result<(), StoreError> {
        let Some(Row { model, id, version, .. }) = after.or(before) else { return Ok(()) };
        let text = after.map(|row| serde_json::to_string(&row.fields)).transpose()?;
        budget::charge(WRITE_STEPS + text.as_ref().map_or(0, String::len) / 256);
        match (before, &text) {
            (None, _) => {
                self.execute("INSERT INTO records VALUES (?1, ?2, ?3, ?4)", params![model, id, version, text])?
            }
            (Some(_), Some(_)) => self.execute(
                "UPDATE records SET version = ?3, fields = ?4 WHERE model = ?1 AND id = ?2",
                params![model, id, version, text],
            )?,
            (Some(_), None) => {
                self.execute("DELETE FROM records WHERE model = ?1 AND id = ?2", params![model, id])?;
                self.execute(
                    "INSERT INTO retired_ids VALUES (?1, ?2) ON CONFLICT DO UPDATE SET id = max(id, excluded.id)",
                    params![model, id],
                )?
            }
        };

        self.known(model, |known| {
            known.highest_id = known.highest_id.map(|highest| highest.max(*id));
            match after {
                Some(row) => known.keep(row),
                None => drop(known.rows.remove(id)),
            }
        });

        let indexed = self.indexed_while_writing(model)?;
        let [old, new] = [before, after].map(|row| row.map(|row| row.keys(&indexed)).unwrap_or_default());
        for (field, key) in old.difference(&new) {
            let sql = "DELETE FROM record_keys WHERE model = ?1 AND field = ?2 AND value = ?3 AND id = ?4";
            self.execute(sql, params![model, field, key, id])?;
        }
        for (field, key) in new.difference(&old) {
            self.execute("INSERT OR IGNORE INTO record_keys VALUES (?1, ?2, ?3, ?4)", params![model, field, key, id])?;
        }

        let mut open = self.open.borrow_mut();
        if !open.written_models.contains(model) {
            open.written_models.insert(model.clone());
        }
        if let Some(recording) = &mut open.recording {
            let before = before.map(|row| serde_json::to_string(&row.fields)).transpose()?;
            recording.note_change(model, *id, *version, before, text);
        }
        Ok(())
    }

    /// The ids, in order, of the records whose `field` holds `key`. The field must be a reference or indexed.
    pub(crate) fn ids_by_key(&self, model: &str, field: &str, key: Key<'_>) -> Result<Vec<i64>, StoreError> {
        let sql = if UNINDEXED_REFERENCES.contains(&field) {
            "SELECT id FROM records WHERE model = ?1 AND fields ->> ('$.' || ?2 || '.id') = ?3 ORDER BY id"
        } else {
            "SELECT id FROM record_keys WHERE model = ?1 AND field = ?2 AND value = ?3 ORDER BY id"
        };
        let ids = self.column(sql, params![model, field, key])?;
        budget::charge(READ_STEPS + ids.len() / 4);
        Ok(ids)
    }

    pub(crate) fn indexed_fields(&self, model: &str) -> Result<Vec<String>, StoreError> {
        self.column("SELECT field FROM indexed_fields WHERE model = ?1", [model])
    }

    fn indexed_while_writing(&self, model: &str) -> Result<Arc<[String]>, StoreError> {
        if let Some(fields) = self.known(model, |known| known.indexed.clone()).flatten() {
            return Ok(fields);
        }
        let fields: Arc<[String]> = self.indexed_fields(model)?.into();
        self.known(model, |known| known.indexed = Some(fields.clone()));
        Ok(fields)
    }

    /// Starts to index a field, taking in the records that are stored already.
    pub(crate) fn index_field(&self, model: &str, field: &str) -> Result<(), StoreError> {
        if self.indexed_while_writing(model)?.iter().any(|indexed| indexed == field) {
            return Ok(());
        }
        self.execute("INSERT INTO indexed_fields VALUES (?1, ?2)", [model, field])?;
        self.execute(
            "INSERT OR IGNORE INTO record_keys
             SELECT model, ?2, fields ->> ?3, id FROM records
             WHERE model = ?1 AND json_type(fields, ?3) IN ('text', 'integer')",
            [model, field, &format!("$.{field}")],
        )?;
        self.known(model, |known| known.indexed = None);
        Ok(())
    }

    /// The highest id that a record of this model has or had.
    pub(crate) fn highest_id(&self, model: &str) -> Result<i64, StoreError> {
        if let Some(highest) = self.known(model, |known| known.highest_id).flatten() {
            return Ok(highest);
        }
        let sql = "SELECT max(coalesce((SELECT max(id) FROM records WHERE model = ?1), 0),
                              coalesce((SELECT id FROM retired_ids WHERE model = ?1), 0))";
        let highest = self.connection().prepare_cached(sql)?.query_row([model], |row| row.get(0))?;
        self.known(model, |known| known.highest_id = Some(highest));
        Ok(highest)
    }

    /// The models that have records. It hops through the index rather than read every entry.
    pub(crate) fn stored_models(&self) -> Result<Vec<String>, StoreError> {
        self.column(
            "WITH RECURSIVE models (name) AS (
                 SELECT min(model) FROM records
                 UNION ALL
                 SELECT (SELECT min(model) FROM records WHERE model > name) FROM models WHERE name IS NOT NULL
             )
             SELECT name FROM models WHERE name IS NOT NULL",
            [],
        )
    }

    /// How many records each model has, by full name. A record counts for its own class only.
    pub fn record_counts(&self) -> Result<Vec<(String, u64)>, StoreError> {
        let mut statement = self.connection().prepare_cached("SELECT model, count(*) FROM records GROUP BY model")?;
        let counts = statement.query_map([], |row| Ok((row.get(0)?, row.get::<_, i64>(1)?.unsigned_abs())))?;
        Ok(counts.collect::<Result<_, _>>()?)
    }

    /// Takes a sequence's number. The counter starts at 1.
    pub(crate) fn next_in_sequence(&self, name: &str, increment: i64) -> Result<i64, StoreError> {
        let sql =
            "INSERT INTO sequences VALUES (?1, 1 + ?2) ON CONFLICT DO UPDATE SET next = next + ?2 RETURNING next - ?2";
        Ok(self.connection().prepare_cached(sql)?.query_row(params![name, increment], |row| row.get(0))?)
    }
}
