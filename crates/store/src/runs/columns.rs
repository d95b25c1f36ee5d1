//! Enums, JSON and instants, to and from their columns.

use jiff::Timestamp;
use rusqlite::Row;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Store, StoreError};

/// The name that serde gives a plain enum.
pub(super) fn word(value: impl Serialize) -> Result<String, StoreError> {
    Ok(serde_json::from_value(serde_json::to_value(value)?)?)
}

pub(super) fn from_word<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T, StoreError> {
    Ok(serde_json::from_value(Value::String(row.get(column)?))?)
}

pub(super) fn from_json<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T, StoreError> {
    Ok(serde_json::from_str(row.get::<_, Option<String>>(column)?.as_deref().unwrap_or("null"))?)
}

pub(super) fn instant(row: &Row, column: &str) -> Result<Timestamp, StoreError> {
    Timestamp::from_millisecond(row.get(column)?).map_err(|error| StoreError::Damaged(error.to_string()))
}

impl Store {
    pub(super) fn read_each<T>(
        &self,
        sql: &str,
        parameters: impl rusqlite::Params,
        read: impl FnMut(&Row) -> Result<T, StoreError>,
    ) -> Result<Vec<T>, StoreError> {
        self.connection().prepare_cached(sql)?.query_and_then(parameters, read)?.collect()
    }
}
