//! Rooms, their calls, and what the local tenant received. Each is kept as the JSON of the caller's own type.

use rusqlite::{Params, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Store, StoreError};

impl Store {
    pub fn add_room(&self, room: &impl Serialize) -> Result<i64, StoreError> {
        self.execute("INSERT INTO rooms (state) VALUES (?)", [serde_json::to_string(room)?])?;
        Ok(self.connection().last_insert_rowid())
    }

    pub fn update_room(&self, id: i64, room: &impl Serialize) -> Result<(), StoreError> {
        self.execute("UPDATE rooms SET state = ? WHERE id = ?", params![serde_json::to_string(room)?, id]).map(drop)
    }

    pub fn room<T: DeserializeOwned>(&self, id: i64) -> Result<Option<T>, StoreError> {
        Ok(self.documents("SELECT state FROM rooms WHERE id = ?", [id])?.pop())
    }

    /// Newest first.
    pub fn room_ids(&self, limit: u32) -> Result<Vec<i64>, StoreError> {
        self.column("SELECT id FROM rooms ORDER BY id DESC LIMIT ?", [limit])
    }

    pub fn set_room_call(&self, room: i64, position: usize, call: &impl Serialize) -> Result<(), StoreError> {
        let values = params![room, position as i64, serde_json::to_string(call)?];
        self.execute("REPLACE INTO room_calls (room, position, state) VALUES (?, ?, ?)", values).map(drop)
    }

    /// By position.
    pub fn room_calls<T: DeserializeOwned>(&self, room: i64) -> Result<Vec<T>, StoreError> {
        self.documents("SELECT state FROM room_calls WHERE room = ? ORDER BY position", [room])
    }

    pub fn add_tenant_request(&self, key: &str, request: &impl Serialize) -> Result<(), StoreError> {
        let values = params![key, serde_json::to_string(request)?];
        self.execute("INSERT INTO tenant_requests (key, request) VALUES (?, ?)", values).map(drop)
    }

    /// The first that was made under this key.
    pub fn tenant_request<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, StoreError> {
        Ok(self.documents("SELECT request FROM tenant_requests WHERE key = ? ORDER BY id LIMIT 1", [key])?.pop())
    }

    /// Newest first.
    pub fn tenant_requests<T: DeserializeOwned>(&self, limit: u32) -> Result<Vec<T>, StoreError> {
        self.documents("SELECT request FROM tenant_requests ORDER BY id DESC LIMIT ?", [limit])
    }

    pub fn count_tenant_requests(&self, keys: &[&str]) -> Result<usize, StoreError> {
        let sql = "SELECT id FROM tenant_requests WHERE key IN (SELECT value FROM json_each(?))";
        Ok(self.column::<i64>(sql, [serde_json::to_string(keys)?])?.len())
    }

    pub fn set_tenant_fault(&self, tool: &str, fault: Option<&impl Serialize>) -> Result<(), StoreError> {
        match fault.map(serde_json::to_string).transpose()? {
            Some(fault) => self.execute("REPLACE INTO tenant_faults (tool, fault) VALUES (?, ?)", [tool, &fault]),
            None => self.execute("DELETE FROM tenant_faults WHERE tool = ?", [tool]),
        }
        .map(drop)
    }

    /// Each after its tool.
    pub fn tenant_faults<T: DeserializeOwned>(&self) -> Result<Vec<(String, T)>, StoreError> {
        self.documents("SELECT json_array(tool, json(fault)) FROM tenant_faults ORDER BY tool", [])
    }

    fn documents<T: DeserializeOwned>(&self, sql: &str, parameters: impl Params) -> Result<Vec<T>, StoreError> {
        self.column::<String>(sql, parameters)?.iter().map(|text| Ok(serde_json::from_str(text)?)).collect()
    }
}
