//! Values by field type: the server's coercion, and the passage between record JSON and script values.

use greenroom_application::{Application, Field, FieldKind};
use greenroom_script::{Decimal, EnumValue, Rounding, Value};
use jiff::Timestamp;
use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;
use serde_json::Value as Json;

use crate::rows::reference_to;

/// Errors are complaints that follow the field's name: "must be a date, not `soon`".
#[derive(Clone, Copy)]
pub(crate) struct Coercion<'a> {
    pub(crate) application: &'a Application,
    pub(crate) zone: &'a TimeZone,
}

impl Coercion<'_> {
    pub(crate) fn coerce(self, field: &Field, value: &Json) -> Result<Json, String> {
        let is_text = matches!(field.kind, FieldKind::String | FieldKind::Binary);
        if value.is_null() || !is_text && value.as_str().is_some_and(|text| text.trim().is_empty()) {
            return Ok(empty(field));
        }
        let coerced = match field.kind {
            FieldKind::String | FieldKind::Binary | FieldKind::Uuid => Some(text_of(value).into()),
            FieldKind::Boolean => Some(text_of(value).eq_ignore_ascii_case("true").into()),
            FieldKind::Integer => integer(value).and_then(|number| i32::try_from(number).ok()).map(Json::from),
            FieldKind::Long => text_of(value).trim().parse::<i64>().ok().map(Json::from),
            FieldKind::Decimal => decimal(value).map(|number| scaled(field, &number).into()),
            FieldKind::Date | FieldKind::Time | FieldKind::DateTime => {
                value.as_str().and_then(|text| self.temporal(field.kind, field.zoned, text.trim())).map(Json::from)
            }
            FieldKind::Enum => self.constant(field, &text_of(value)).map(Json::from),
            FieldKind::ManyToOne | FieldKind::OneToOne => reference(value),
            FieldKind::OneToMany | FieldKind::ManyToMany => match value {
                Json::Array(items) => items.iter().filter(|item| !item.is_null()).map(reference).collect(),
                _ => None,
            },
        };
        coerced.ok_or_else(|| self.complaint(field, value))
    }

    /// For what a person wrote: where the server would silently make something else of a value, this refuses it.
    pub(crate) fn coerce_strictly(self, field: &Field, value: &Json) -> Result<Json, String> {
        let digits = |number: Decimal| scaled(field, &number).replace(['-', '.'], "").trim_matches('0').len();
        if field.kind == FieldKind::Decimal && value.is_f64() && decimal(value).map(digits) > Some(f64::DIGITS as usize)
        {
            return Err("has more digits than a JSON number keeps: put it between quotes".to_owned());
        }
        let fits = match (field.kind, value) {
            (_, Json::Null) | (FieldKind::Boolean, Json::Bool(_)) => true,
            (FieldKind::Boolean, _) => ["true", "false", ""].contains(&text_of(value).to_lowercase().as_str()),
            (FieldKind::Integer, Json::Number(number)) => number.as_f64().is_some_and(|number| number.fract() == 0.0),
            (FieldKind::String, Json::Object(_)) => field.json,
            (FieldKind::String, Json::Array(_)) => false,
            _ => true,
        };
        if fits { self.coerce(field, value) } else { Err(self.complaint(field, value)) }
    }

    fn complaint(self, field: &Field, value: &Json) -> String {
        let expected = match field.kind {
            FieldKind::String | FieldKind::Binary | FieldKind::Uuid => "text".to_owned(),
            FieldKind::Boolean => "true or false".to_owned(),
            FieldKind::Integer if integer(value).is_some_and(|number| i32::try_from(number).is_err()) => {
                format!("between {} and {}", i32::MIN, i32::MAX)
            }
            FieldKind::Integer | FieldKind::Long => "a whole number".to_owned(),
            FieldKind::Decimal => "a number such as 12.50".to_owned(),
            FieldKind::Date => "a date such as 2026-03-31".to_owned(),
            FieldKind::Time => "a time such as 14:30".to_owned(),
            FieldKind::DateTime => "a date and time such as 2026-03-31T14:30".to_owned(),
            FieldKind::Enum => format!("one of {}", self.constants(field).join(", ")),
            FieldKind::ManyToOne | FieldKind::OneToOne => "a record or its id".to_owned(),
            FieldKind::OneToMany | FieldKind::ManyToMany => "a list of records or ids".to_owned(),
        };
        format!("must be {expected}, not `{}`", text_of(value).chars().take(60).collect::<String>())
    }

    pub(crate) fn temporal(self, kind: FieldKind, zoned: bool, text: &str) -> Option<String> {
        let instant = text.parse::<Timestamp>().ok();
        let local = instant.map(|instant| self.zone.to_datetime(instant)).or_else(|| text.parse::<DateTime>().ok());
        Some(match kind {
            FieldKind::Date => local?.date().to_string(),
            FieldKind::Time => local.map(DateTime::time).or_else(|| text.parse::<Time>().ok())?.to_string(),
            _ if zoned => instant.or_else(|| self.zone.to_timestamp(local?).ok())?.to_string(),
            _ => local?.to_string(),
        })
    }

    fn constant(self, field: &Field, text: &str) -> Option<String> {
        match field.target.as_deref().and_then(|name| self.application.enumeration(name)) {
            Some(declared) => declared.item_for(text).map(|item| item.name.clone()),
            // The enum is declared in Java, so its constants are unknown.
            None => Some(text.to_owned()),
        }
    }

    fn constants(self, field: &Field) -> Vec<String> {
        let declared = field.target.as_deref().and_then(|name| self.application.enumeration(name));
        declared.iter().flat_map(|declared| &declared.items).map(|item| item.name.clone()).collect()
    }

    pub(crate) fn script_to_json(self, field: &Field, value: &Value) -> Result<Json, String> {
        let json = match (field.kind, value) {
            (_, Value::Null) => Json::Null,
            (FieldKind::Integer, Value::Decimal(_) | Value::Double(_)) => {
                value.to_decimal().and_then(|number| number.to_i64()).map_or_else(|| plain_json(value), Json::from)
            }
            // The server rounds to a field's scale only what is not a BigDecimal yet.
            (FieldKind::Decimal, Value::Decimal(number)) => return Ok(number.to_plain_string().into()),
            (FieldKind::String, Value::Map(_)) if field.json => plain_json(value),
            (FieldKind::String, _) => value.to_string().into(),
            (FieldKind::Enum, Value::Enum(constant)) => return Ok(constant.name.as_ref().into()),
            _ => plain_json(value),
        };
        self.coerce(field, &json)
    }

    pub(crate) fn json_to_script(self, field: &Field, value: &Json) -> Value {
        if let (FieldKind::Decimal, Some(Ok(exact))) = (field.kind, value.as_str().map(str::parse)) {
            return Value::Decimal(exact);
        }
        let Ok(value) = self.coerce(field, value) else { return Value::from_json(value) };
        let typed = match (field.kind, &value) {
            (FieldKind::Long, _) => value.as_i64().map(Value::Long),
            (FieldKind::Enum, Json::String(name)) => field.target.as_deref().map(|class| {
                let items = self.application.enumeration(class).map(|declared| declared.items.as_slice());
                let ordinal = items.unwrap_or_default().iter().position(|item| item.name == *name);
                EnumValue::new(class, name.as_str(), ordinal.unwrap_or_default()).into()
            }),
            (FieldKind::Decimal, Json::String(text)) => text.parse().ok().map(Value::Decimal),
            (FieldKind::Date, Json::String(text)) => text.parse().ok().map(Value::Date),
            (FieldKind::Time, Json::String(text)) => text.parse().ok().map(Value::Time),
            (FieldKind::DateTime, Json::String(text)) if field.zoned => {
                text.parse::<Timestamp>().ok().map(|instant| instant.to_zoned_datetime(self.zone.clone()).into())
            }
            (FieldKind::DateTime, Json::String(text)) => text.parse().ok().map(Value::DateTime),
            _ => None,
        };
        typed.unwrap_or_else(|| Value::from_json(&value))
    }
}

/// A script value as JSON, where no field gives it a type. A host's object is null: only the host can describe it.
pub fn plain_json(value: &Value) -> Json {
    /// A list can hold itself.
    const MAX_DEPTH: usize = 32;
    fn convert(value: &Value, ancestors: usize) -> Json {
        match value {
            Value::Null | Value::Closure(_) => Json::Null,
            Value::Object(_) if !value.is_library_object() => Json::Null,
            Value::Byte(_) | Value::Short(_) => value.as_i64().into(),
            Value::Bool(truth) => (*truth).into(),
            Value::Int(number) => (*number).into(),
            Value::Long(number) => (*number).into(),
            Value::BigInt(number) => value.as_i64().map_or_else(|| number.to_string().into(), Json::from),
            Value::Decimal(number) => number.to_plain_string().into(),
            Value::Double(number) => (*number).into(),
            Value::Date(date) => date.to_string().into(),
            Value::Time(time) => time.to_string().into(),
            Value::DateTime(moment) => moment.to_string().into(),
            Value::Zoned(moment) => moment.timestamp().to_string().into(),
            Value::Enum(constant) => constant.name.as_ref().into(),
            _ if ancestors > MAX_DEPTH => Json::Null,
            Value::Map(map) => {
                map.entries().iter().map(|(key, item)| (key.to_string(), convert(item, ancestors + 1))).collect()
            }
            _ => match value.items() {
                Some(items) => items.iter().map(|item| convert(item, ancestors + 1)).collect(),
                None => value.to_string().into(),
            },
        }
    }
    convert(value, 0)
}

/// What a field with no value reads as.
pub(crate) fn empty(field: &Field) -> Json {
    match field.kind {
        _ if field.nullable => Json::Null,
        FieldKind::Boolean => false.into(),
        FieldKind::Integer | FieldKind::Long => 0.into(),
        FieldKind::Decimal => match field.scale {
            None | Some(0) => "0".into(),
            Some(scale) => format!("0.{}", "0".repeat(scale.min(MAX_SCALE) as usize)).into(),
        },
        _ => Json::Null,
    }
}

/// PostgreSQL's own limit.
const MAX_SCALE: u32 = 1000;

pub(crate) fn decimal(value: &Json) -> Option<Decimal> {
    match value {
        Json::String(text) => text.trim().parse().ok(),
        Json::Number(number) => number.to_string().parse().ok(),
        _ => None,
    }
}

pub(crate) fn text_of(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn scaled(field: &Field, number: &Decimal) -> String {
    match field.scale {
        Some(scale) => number.with_scale(scale.min(MAX_SCALE).into(), Rounding::HalfUp).to_plain_string(),
        None => number.to_plain_string(),
    }
}

fn integer(value: &Json) -> Option<i64> {
    match value {
        Json::String(text) => text.trim().parse().ok(),
        _ => value.as_i64().or_else(|| decimal(value)?.to_i64()),
    }
}

fn reference(value: &Json) -> Option<Json> {
    match value {
        Json::Object(_) => Some(value.clone()),
        Json::String(text) => text.trim().parse().ok().map(reference_to),
        _ => value.as_i64().map(reference_to),
    }
}
