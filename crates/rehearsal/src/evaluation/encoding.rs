//! Script values as JSON that keeps their class: `{"long": "42"}`, `{"decimal": "1.50"}`, `{"date": "2026-01-31"}`.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use greenroom_application::{Application, Model};
use greenroom_script::{EnumValue, HostObject, Map, Value};
use jiff::fmt::temporal::Pieces;
use jiff::{Timestamp, ZonedDateTime};
use serde_json::{Value as Json, json};

/// Records may lead back to one another.
const MAX_RECORD_DEPTH: usize = 8;

/// A record that has exactly the fields which its case lists.
pub(super) struct CaseRecord {
    pub(super) model: Arc<Model>,
    pub(super) fields: Map,
}

impl HostObject for CaseRecord {
    fn class_name(&self) -> String {
        self.model.full_name.clone()
    }

    fn identity(&self) -> Option<(String, i64)> {
        Some((self.model.root.clone(), self.fields.get("id")?.as_i64()?))
    }
}

impl CaseRecord {
    pub(super) fn text(&self) -> String {
        let part = |name| Some(format!("{name}={}", self.fields.get(name).filter(|value| !value.is_null())?));
        format!(
            "{}{{{}}}",
            self.model.name,
            ["id", "code", "name"].into_iter().filter_map(part).collect::<Vec<_>>().join(", ")
        )
    }
}

pub(super) fn decode(application: &Application, json: &Json) -> Result<Value, String> {
    let each = |items: &[Json]| items.iter().map(|item| decode(application, item)).collect::<Result<Vec<_>, _>>();
    let (tag, inner) = match json {
        Json::Array(items) => return each(items).map(Value::list),
        Json::Object(tagged) => tagged.iter().next().filter(|_| tagged.len() == 1).ok_or_else(|| untagged(json))?,
        plain => return Ok(Value::from_json(plain)),
    };
    Ok(match (tag.as_str(), inner) {
        ("long", Json::String(text)) => Value::Long(parsed(tag, text)?),
        ("biginteger", Json::String(text)) => Value::BigInt(parsed(tag, text)?),
        ("decimal", Json::String(text)) => Value::Decimal(parsed(tag, text)?),
        ("double", Json::String(text)) => Value::Double(parsed(tag, text)?),
        ("date", Json::String(text)) => Value::Date(parsed(tag, text)?),
        ("time", Json::String(text)) => Value::Time(parsed(tag, text)?),
        ("datetime", Json::String(text)) => Value::DateTime(parsed(tag, text)?),
        ("zoned", Json::String(text)) => Value::Zoned(zoned(text).ok_or_else(|| unreadable(tag, text))?),
        ("enum", Json::String(text)) => Value::Enum(constant(application, text)?),
        ("set", Json::Array(items)) => Value::set(each(items)?),
        ("map", Json::Object(_)) => Value::Map(decode_entries(application, inner)?),
        ("record", Json::Object(_)) => {
            let model = application.find_model(inner["model"].as_str().unwrap_or_default());
            let model = Arc::clone(model.map_err(|unknown| unknown.to_string())?);
            Value::object(CaseRecord { model, fields: decode_entries(application, &inner["fields"])? })
        }
        _ => return Err(untagged(json)),
    })
}

fn decode_entries(application: &Application, entries: &Json) -> Result<Map, String> {
    entries
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, item)| Ok((key.as_str(), decode(application, item)?)))
        .collect()
}

fn untagged(json: &Json) -> String {
    format!(r#"{json} is no typed value; write one such as {{"long": "42"}}, or {{"map": {{…}}}} for a map"#)
}

fn unreadable(tag: &str, text: impl Display) -> String {
    format!("`{text}` is not a valid `{tag}`")
}

fn parsed<T: FromStr>(tag: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| unreadable(tag, text))
}

fn zoned(text: &str) -> Option<ZonedDateTime> {
    let offset = Pieces::parse(text).ok()?.to_numeric_offset()?;
    Some(text.parse::<Timestamp>().ok()?.to_zoned_datetime(offset.to_time_zone()))
}

fn constant(application: &Application, text: &str) -> Result<EnumValue, String> {
    let found = text.rsplit_once('.').and_then(|(class, name)| {
        let declared = application.enumeration(class)?;
        let ordinal = declared.items.iter().position(|item| item.name == name)?;
        Some(EnumValue::new(declared.full_name.as_str(), name, ordinal))
    });
    found.ok_or_else(|| format!("the application has no enum constant `{text}`"))
}

pub(super) fn encode(value: &Value) -> Json {
    encode_within(value, 0)
}

/// The interpreter has refused any collection that holds itself. `records` counts those around this value.
fn encode_within(value: &Value, records: usize) -> Json {
    let tagged = |tag: &str, text: &dyn Display| json!({ tag: text.to_string() });
    let each = |items: Vec<Value>| items.iter().map(|item| encode_within(item, records)).collect::<Json>();
    match value {
        Value::Null => Json::Null,
        Value::Bool(truth) => json!(truth),
        Value::Int(number) => json!(number),
        Value::Str(text) | Value::GString(text) => json!(text),
        Value::Long(_) => tagged("long", value),
        Value::BigInt(_) => tagged("biginteger", value),
        Value::Decimal(_) => tagged("decimal", value),
        Value::Double(_) => tagged("double", value),
        Value::Date(date) => tagged("date", date),
        Value::Time(time) => tagged("time", time),
        Value::DateTime(moment) => tagged("datetime", moment),
        Value::Zoned(moment) if moment.offset().is_zero() => tagged("zoned", &moment.timestamp()),
        Value::Zoned(moment) => tagged("zoned", &moment.timestamp().display_with_offset(moment.offset())),
        Value::Enum(constant) => json!({ "enum": format!("{}.{}", constant.class.simple_name(), constant.name) }),
        Value::Set(set) => json!({ "set": each(set.to_vec()) }),
        Value::Map(map) => json!({ "map": encode_entries(map, records) }),
        Value::Object(object) if !value.is_library_object() => {
            match (object.downcast::<CaseRecord>(), object.identity()) {
                (Some(record), _) if records < MAX_RECORD_DEPTH => {
                    json!({ "record": { "model": record.model.name, "fields": encode_entries(&record.fields, records + 1) } })
                }
                (_, Some((_, id))) => {
                    json!({ "record": { "model": value.type_name(), "fields": { "id": tagged("long", &id) } } })
                }
                _ => other(value),
            }
        }
        Value::Char(_) => json!(value.to_string()),
        _ => value.items().map_or_else(|| other(value), each),
    }
}

fn encode_entries(map: &Map, records: usize) -> Json {
    map.entries().iter().map(|(key, item)| (key.to_string(), encode_within(item, records))).collect()
}

fn other(value: &Value) -> Json {
    json!({ "object": { "class": value.type_name(), "text": value.to_string() } })
}
