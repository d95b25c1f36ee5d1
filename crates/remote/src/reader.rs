//! The requests that only read. Code that is given a [`Reader`] cannot change a server.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::connection::{Connection, Request};
use crate::{Address, Object, Page, RemoteError, Search};

const PAGE_SIZE: u64 = 500;

#[derive(Clone)]
pub struct Reader {
    pub(crate) connection: Arc<Connection>,
}

/// Who is signed in, and to what.
#[derive(Clone, Debug)]
pub struct Identity {
    /// None for an API key whose owner may not read their own record.
    pub login: Option<String>,
    pub application: Option<String>,
    /// The platform's version.
    pub platform: Option<String>,
}

impl Reader {
    pub fn address(&self) -> &Address {
        &self.connection.login.address
    }

    pub fn identity(&self) -> Result<Identity, RemoteError> {
        let request = read(&["ws", "public", "app", "info"], None);
        let info = self.connection.send(&request)?;
        let text = |value: &Json| value.as_str().map(str::to_owned);
        if !info["application"].is_object() {
            return Err(self.connection.unexpected(&request, "it describes no `application`"));
        }
        let login = match text(&info["user"]["login"]) {
            Some(login) => Some(login),
            None => self.own_login()?,
        };
        let application = &info["application"];
        Ok(Identity { login, application: text(&application["name"]), platform: text(&application["aopVersion"]) })
    }

    /// The application's description is public, so it takes no notice of an API key.
    fn own_login(&self) -> Result<Option<String>, RemoteError> {
        let own = Search { domain: Some("self = :__user__".to_owned()), ..Search::of(["code"]) };
        match self.search("com.axelor.auth.db.User", &own, 0, 1) {
            Ok(page) => Ok(page.records.first().and_then(|user| user.get("code")?.as_str()).map(str::to_owned)),
            Err(RemoteError::Refused(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// One page. `limit` must not be 0, which the server takes as no limit.
    pub fn search(&self, model: &str, search: &Search, offset: u64, limit: u64) -> Result<Page, RemoteError> {
        let (path, body) = (["ws", "rest", model, "search"], search.body(offset, limit));
        let request = read(&path, Some(&body));
        let mut reply = self.connection.send(&request)?;
        if !reply["status"].is_i64() {
            return Err(self.connection.unexpected(&request, "it has no `status`"));
        }
        let records = objects(&self.connection, &request, reply["data"].take())?;
        match reply["total"].as_u64() {
            Some(total) => Ok(Page { records, total }),
            None if records.is_empty() => Ok(Page { records, total: 0 }),
            None => Err(self.connection.unexpected(&request, "it has no `total`")),
        }
    }

    pub fn count(&self, model: &str, search: &Search) -> Result<u64, RemoteError> {
        let ids = Search { fields: vec!["id".to_owned()], sort_by: Vec::new(), ..search.clone() };
        Ok(self.search(model, &ids, 0, 1)?.total)
    }

    /// Every match, in the order of ids.
    pub fn search_all(&self, model: &str, search: &Search) -> Result<Vec<Object>, RemoteError> {
        let mut all = Vec::new();
        self.each_page(model, search, |records, _| {
            all.extend(records);
            Ok::<(), RemoteError>(())
        })?;
        Ok(all)
    }

    /// Hands over every match, in the order of ids, with how many are still to come.
    /// A page starts after the last id, not at an offset, so a record that is deleted meanwhile hides no other.
    pub fn each_page<E: From<RemoteError>>(
        &self,
        model: &str,
        search: &Search,
        mut take: impl FnMut(Vec<Object>, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let by_id = Search { sort_by: vec!["id".to_owned()], ..search.clone() };
        let mut last: Option<i64> = None;
        loop {
            let rest = last.map_or_else(|| by_id.clone(), |id| by_id.clone().filter("id", ">", id));
            let Page { records, total } = self.search(model, &rest, 0, PAGE_SIZE)?;
            let left = total.saturating_sub(records.len() as u64);
            let ids: Vec<Option<i64>> = records.iter().map(|record| record.get("id").and_then(Json::as_i64)).collect();
            if !ids.iter().all(|id| *id > last) || (records.is_empty() && left > 0) {
                let address = self.address();
                let message = format!(
                    "The pages of {model} from {address} do not follow each other, so the list would be incomplete. \
                     A proxy may be caching the replies."
                );
                return Err(RemoteError::BadReply(message).into());
            }
            last = ids.into_iter().max().flatten();
            take(records, left)?;
            if left == 0 {
                return Ok(());
            }
        }
    }

    /// `related` maps a field to the fields wanted of its records. None is one of the ways in which a read is denied;
    /// a record that does not exist is a stale [`Refusal`](crate::Refusal).
    pub fn fetch(
        &self,
        model: &str,
        id: i64,
        fields: &[String],
        related: &Object,
    ) -> Result<Option<Object>, RemoteError> {
        let (id, body) = (id.to_string(), json!({ "fields": fields, "related": related }));
        let path = ["ws", "rest", model, id.as_str(), "fetch"];
        let request = read(&path, Some(&body));
        Ok(objects(&self.connection, &request, self.connection.data(&request)?)?.into_iter().next())
    }

    /// The caller's access types on a model, or on one of its records.
    pub fn permissions(&self, model: &str, id: Option<i64>) -> Result<Json, RemoteError> {
        let id = id.map(|id| id.to_string());
        let query: Vec<(&str, &str)> = id.iter().map(|id| ("id", id.as_str())).collect();
        self.connection.data(&Request {
            path: &["ws", "rest", model, "perms"],
            query: &query,
            body: None,
            may_write: false,
        })
    }

    /// The names of the models that the caller may read.
    pub fn models(&self) -> Result<Vec<String>, RemoteError> {
        let request = read(&["ws", "meta", "models"], None);
        serde_json::from_value::<Option<Vec<String>>>(self.connection.data(&request)?)
            .map(Option::unwrap_or_default)
            .map_err(|_| self.connection.unexpected(&request, "its `data` is not a list of names"))
    }

    /// A model's `fields`, `jsonFields` and `perms`.
    pub fn fields(&self, model: &str) -> Result<Json, RemoteError> {
        self.connection.data(&read(&["ws", "meta", "fields", model], None))
    }

    /// A computed view, with the caller's field rules applied.
    pub fn view(&self, model: &str, kind: &str, name: Option<&str>) -> Result<Json, RemoteError> {
        let body = json!({ "model": model, "data": { "type": kind, "name": name } });
        self.connection.data(&read(&["ws", "meta", "view"], Some(&body)))
    }
}

fn read<'a>(path: &'a [&'a str], body: Option<&'a Json>) -> Request<'a> {
    Request { path, query: &[], body, may_write: false }
}

/// A reply without `data` has no records.
pub(crate) fn objects(connection: &Connection, request: &Request, data: Json) -> Result<Vec<Object>, RemoteError> {
    serde_json::from_value::<Option<Vec<Object>>>(data)
        .map(Option::unwrap_or_default)
        .map_err(|_| connection.unexpected(request, "its `data` is not a list of objects"))
}
