//! The requests that may change a server. None is ever repeated.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::connection::{Connection, Request};
use crate::reader::objects;
use crate::{Login, Object, Reader, RemoteError};

#[derive(Clone)]
pub struct Client {
    reader: Reader,
}

impl Client {
    /// With a password, this signs in. With an API key it sends nothing yet.
    pub fn connect(login: Login) -> Result<Self, RemoteError> {
        Ok(Self { reader: Reader { connection: Arc::new(Connection::open(login)?) } })
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Creates or updates. The reply has `fields`, but is not read back from the database: fetch it again.
    pub fn save(&self, model: &str, record: &Object, fields: &[String]) -> Result<Object, RemoteError> {
        let (path, body) = (["ws", "rest", model], json!({ "data": record, "fields": fields }));
        let saved = self.write(&path, &body)?.into_iter().next();
        saved.ok_or_else(|| self.reader.connection.unexpected(&writing(&path, &body), "it holds no record"))
    }

    /// Deletes a record, unless it has changed since `version`.
    pub fn remove(&self, model: &str, id: i64, version: i64) -> Result<(), RemoteError> {
        let body = json!({ "records": [{ "id": id, "version": version }] });
        self.reader.connection.data(&writing(&["ws", "rest", model, "removeAll"], &body)).map(drop)
    }

    /// Runs actions, named with commas between them, and gives their results in order.
    pub fn action(&self, model: &str, action: &str, context: &Object) -> Result<Vec<Object>, RemoteError> {
        self.write(&["ws", "action"], &json!({ "action": action, "model": model, "data": { "context": context } }))
    }

    /// Any other request that may write. It gives the whole reply.
    pub fn post(&self, path: &[&str], body: &Json) -> Result<Json, RemoteError> {
        self.reader.connection.send(&writing(path, body))
    }

    fn write(&self, path: &[&str], body: &Json) -> Result<Vec<Object>, RemoteError> {
        let (connection, request) = (&self.reader.connection, writing(path, body));
        objects(connection, &request, connection.data(&request)?)
    }
}

fn writing<'a>(path: &'a [&'a str], body: &'a Json) -> Request<'a> {
    Request { path, query: &[], body: Some(body), may_write: true }
}
