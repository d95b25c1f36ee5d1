//! The stand-in for the real tenant: it validates a request, keeps it in the store, and answers as the station says.

use std::collections::BTreeSet;

use greenroom_store::{Store, StoreError};
use indexmap::IndexMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Shape;
use crate::{Json, JsonMap, Station};

/// How a tool is made to behave in place of its usual reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "TenantFault")]
pub enum Fault {
    Reply(Json),
    /// It refuses the request with this message.
    Fail(String),
    /// It carries the request out, and the answer never comes.
    Timeout,
}

/// A request that the tenant carried out.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct TenantRequest {
    pub key: String,
    pub tool: String,
    pub route: String,
    #[ts(type = "string")]
    pub at: Timestamp,
    pub sent: Json,
    #[serde(flatten)]
    pub reading: Reading,
    pub reply: Json,
}

/// What the real tenant would make of a request.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(rename = "TenantReading")]
pub struct Reading {
    pub understood: Json,
    /// The paths of keys that it does not know.
    pub ignored: BTreeSet<String>,
    /// The paths of keys that took their default.
    pub defaulted: BTreeSet<String>,
}

pub(crate) enum Reply {
    Done(Json),
    Refused(String),
    Lost,
}

pub(crate) struct Tenant<'a> {
    pub(crate) station: &'a Station,
    pub(crate) store: &'a Store,
}

impl Tenant<'_> {
    /// The tenant recognises a repeat only where the request `carries_key`, as a real one would.
    pub(crate) fn receive(
        &self,
        key: &str,
        carries_key: bool,
        tool: &str,
        sent: &Json,
        at: Timestamp,
    ) -> Result<Reply, StoreError> {
        let fault = self.faults()?.swap_remove(tool);
        if let Some(Fault::Fail(message)) = fault {
            return Ok(Reply::Refused(message));
        }
        let (route, reading) = match self.read(tool, sent) {
            Ok(read) => read,
            Err(reason) => return Ok(Reply::Refused(reason)),
        };
        let reply = self.store.transaction(|| {
            if let Some(first) = self.request(key)?.filter(|_| carries_key) {
                return Ok(first.reply);
            }
            let reply = match &fault {
                Some(Fault::Reply(reply)) => reply.clone(),
                _ => self.station.settings.tools.get(tool).map(|tool| tool.reply.clone()).unwrap_or_default(),
            };
            let request =
                TenantRequest { key: key.into(), tool: tool.into(), route, at, sent: sent.clone(), reading, reply };
            self.store.add_tenant_request(key, &request).map(|()| request.reply)
        })?;
        Ok(if fault == Some(Fault::Timeout) { Reply::Lost } else { Reply::Done(reply) })
    }

    /// The operation's route and what it understands, or why it refuses.
    pub(crate) fn read(&self, tool: &str, sent: &Json) -> Result<(String, Reading), String> {
        let known = self.station.api.as_ref().and_then(|api| Some((api, api.operation(tool)?)));
        let (api, operation) = known.ok_or_else(|| format!("the tenant has no operation `{tool}`"))?;
        if let Some(ambiguity) = operation.ambiguity() {
            return Err(ambiguity);
        }
        let describe = |error: jsonschema::ValidationError| {
            let steps = error.instance_path().to_string();
            let path = steps.split('/').skip(2).collect::<Vec<_>>().join(".");
            format!("{}: {}", if path.is_empty() { "the request" } else { &path }, error.masked())
        };
        let call = serde_json::json!({ tool: sent });
        let breaches: Vec<String> = api.validator(operation)?.iter_errors(&call).take(5).map(describe).collect();
        if !breaches.is_empty() {
            return Err(format!("the request breaks the tenant's schema: {}", breaches.join("; ")));
        }
        let mut reading = Reading::default();
        let mut whole = sent.clone();
        // Parameters have defaults even when none of their kind is sent.
        let shape = api.shape(operation);
        let absent: Vec<&str> = shape.keys().filter(|place| *place != "body" && sent.get(place).is_none()).collect();
        absent.iter().for_each(|place| whole[place] = JsonMap::new().into());
        reading.understood = reading.understand(&whole, &shape, "");
        if let Some(places) = reading.understood.as_object_mut() {
            places.retain(|place, given| {
                !absent.contains(&place.as_str()) || given.as_object().is_some_and(|given| !given.is_empty())
            });
        }
        Ok((operation.route.clone(), reading))
    }

    pub(crate) fn request(&self, key: &str) -> Result<Option<TenantRequest>, StoreError> {
        self.store.tenant_request(key)
    }

    pub(crate) fn faults(&self) -> Result<IndexMap<String, Fault>, StoreError> {
        Ok(self.store.tenant_faults()?.into_iter().collect())
    }
}

impl Reading {
    fn understand(&mut self, sent: &Json, shape: &Shape, path: &str) -> Json {
        let below = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        match sent {
            Json::Array(items) => {
                let (shape, path) = (shape.items(), format!("{path}[]"));
                items.iter().map(|item| self.understand(item, &shape, &path)).collect()
            }
            Json::Object(entries) => {
                let mut understood = JsonMap::new();
                for (key, value) in entries {
                    match shape.property(key) {
                        Some(inner) => {
                            drop(understood.insert(key.clone(), self.understand(value, &inner, &below(key))))
                        }
                        None => drop(self.ignored.insert(below(key))),
                    }
                }
                for key in shape.keys().filter(|key| !entries.contains_key(*key)) {
                    if let Some(default) = shape.property(key).and_then(|inner| inner.default()) {
                        understood.insert(key.to_owned(), default.clone());
                        self.defaulted.insert(below(key));
                    }
                }
                understood.into()
            }
            single => single.clone(),
        }
    }
}
