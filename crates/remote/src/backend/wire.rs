//! Records as a form holds them, and as they travel to and from a server.

use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_backend::{Record, stored_id};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::Value as Json;

/// What a server adds to a record for the web client's own use.
const BROWSER_KEYS: [&str; 5] = ["$version", "$attachments", "$processInstanceId", "$wkfStatus", "selected"];

#[derive(Clone, Copy)]
pub(super) struct Wire<'a> {
    pub application: &'a Application,
    /// That of the times that a form holds. They travel in UTC.
    pub zone: &'a TimeZone,
}

impl<'a> Wire<'a> {
    /// A context, or a record to save.
    pub fn outgoing(self, model: Option<&Model>, record: &Record) -> Record {
        let model = self.class_of(model, record);
        let mut sent = Record::new();
        for (name, value) in record {
            let value = self.outgoing_value(model.and_then(|model| model.field(name)).map(AsRef::as_ref), value);
            // Scripts know the dummy field `$total` as `total`.
            let bare = name.trim_start_matches('$');
            if bare != name && record.get(bare).is_none_or(Json::is_null) {
                sent.insert(bare.to_owned(), value.clone());
            }
            sent.entry(name.as_str()).or_insert(value);
        }
        if let Some(temporary) = record.get("id").and_then(Json::as_i64).filter(|id| *id < 0) {
            sent.insert("id".to_owned(), Json::Null);
            sent.insert("cid".to_owned(), temporary.into());
        }
        sent
    }

    fn outgoing_value(self, field: Option<&Field>, value: &Json) -> Json {
        match value {
            Json::Object(custom) if field.is_some_and(|field| field.json) => {
                let given: Json = custom.clone().into_iter().filter(|(_, value)| !value.is_null()).collect();
                given.to_string().into()
            }
            Json::Object(record) => self.outgoing(self.target(field), record).into(),
            Json::Array(items) => items.iter().map(|item| self.outgoing_value(field, item)).collect(),
            Json::String(text) if field.is_some_and(is_local_moment) && text.parse::<Timestamp>().is_err() => {
                let instant = text.parse::<DateTime>().ok().and_then(|moment| self.zone.to_timestamp(moment).ok());
                instant.map_or_else(|| value.clone(), |instant| instant.to_string().into())
            }
            _ => value.clone(),
        }
    }

    /// A record that was fetched, or the values that an action gave.
    pub fn incoming(self, model: Option<&Model>, record: Record) -> Record {
        let is_kept = |name: &str, value: &Json| match name {
            "id" | "cid" | "version" => !value.is_null(),
            _ => !BROWSER_KEYS.contains(&name) && !name.starts_with("$t:") && !name.ends_with("$value"),
        };
        let kept = record.into_iter().filter(|(name, value)| is_kept(name, value));
        kept.map(|(name, value)| (name.clone(), self.incoming_value(self.field(model, &name), value))).collect()
    }

    pub fn incoming_value(self, field: Option<&Field>, value: Json) -> Json {
        let target = self.target(field);
        match value {
            Json::Object(_) if field.is_some_and(|field| field.json) => value,
            Json::Object(record) => match target.zip(field) {
                // An action may give every field of a record that it only points to. Only a line is saved with its owner.
                Some((target, field)) if field.kind != FieldKind::OneToMany && stored_id(&record).is_some() => {
                    reference(target, &record).into()
                }
                _ => self.incoming(target, record).into(),
            },
            Json::Array(items) => items.into_iter().map(|item| self.incoming_value(field, item)).collect(),
            Json::String(text) => match (field, text.parse::<Timestamp>()) {
                (Some(field), Ok(instant)) if is_local_moment(field) => self.zone.to_datetime(instant).to_string(),
                (Some(field), Ok(instant)) if field.kind == FieldKind::DateTime => instant.to_string(),
                _ => text,
            }
            .into(),
            _ => value,
        }
    }

    /// `path` may be dotted.
    pub fn field<'m>(self, model: Option<&'m Model>, path: &str) -> Option<&'m Field>
    where
        'a: 'm,
    {
        let application: &'m Application = self.application;
        application.field_at(model?, path).map(AsRef::as_ref)
    }

    fn target(self, field: Option<&Field>) -> Option<&'a Model> {
        self.application.target(field?).map(AsRef::as_ref)
    }

    fn class_of<'m>(self, declared: Option<&'m Model>, record: &Record) -> Option<&'m Model>
    where
        'a: 'm,
    {
        let named = record.get("_model").and_then(|name| self.application.model(name.as_str()?));
        named.map(AsRef::as_ref).or(declared)
    }
}

/// The fields by which a record is named.
pub(super) fn naming_fields(model: &Model) -> Vec<&str> {
    let mut names: Vec<_> = model.name_field.as_deref().into_iter().chain(["code"]).collect();
    names.dedup();
    names.retain(|name| model.field(name).is_some_and(|field| !field.kind.is_relation()));
    names
}

/// A record's id, name and code.
pub(super) fn reference(model: &Model, record: &Record) -> Record {
    let names = ["id"].into_iter().chain(naming_fields(model));
    names.filter_map(|name| Some((name.to_owned(), record.get(name)?.clone()))).collect()
}

fn is_local_moment(field: &Field) -> bool {
    field.kind == FieldKind::DateTime && !field.zoned
}
