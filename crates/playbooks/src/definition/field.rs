//! A typed value that a person gives: on the submit's form, or on a line.

use greenroom_script::Decimal;
use greenroom_source::Spanned;
use greenroom_source::yaml::{Node, Reader};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{flag, text_of};
use crate::{Json, JsonMap};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "PlaybookField")]
pub struct Field {
    pub name: String,
    pub label: String,
    #[serde(rename = "type")]
    pub kind: FieldType,
    pub required: bool,
    /// Where not empty, the only answers.
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "PlaybookFieldType")]
pub enum FieldType {
    String,
    Boolean,
    Quantity,
    Integer,
    Decimal,
    Phone,
    Email,
    Date,
    Id,
}

impl Field {
    pub(super) fn read(reader: &mut Reader, name: &Spanned<String>, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "a field", &["type", "required", "label", "options"])?;
        let kind = reader.required(&fields, "type").and_then(|node| FieldType::read(reader, node));
        let options = fields.get("options").map(|node| reader.texts(node, "`options`")).unwrap_or_default();
        Some(Self {
            name: name.value.clone(),
            label: text_of(reader, &fields, "label").unwrap_or_else(|| name.clone()).value,
            kind: kind.unwrap_or(FieldType::String),
            required: flag(reader, &fields, "required"),
            options: options.into_iter().map(|option| option.value).collect(),
        })
    }

    /// The answers in their own types and without the blank ones, and what is wrong with the others, by field.
    pub(crate) fn accept_all(fields: &[Self], given: &JsonMap) -> (JsonMap, IndexMap<String, String>) {
        let (mut answers, mut errors) = (JsonMap::new(), IndexMap::new());
        for field in fields {
            match field.accept(given.get(&field.name).unwrap_or(&Json::Null)) {
                Ok(Some(value)) => drop(answers.insert(field.name.clone(), value)),
                Ok(None) => {}
                Err(complaint) => drop(errors.insert(field.name.clone(), format!("`{}` {complaint}", field.name))),
            }
        }
        for name in given.keys().filter(|name| fields.iter().all(|field| field.name != **name)) {
            errors.insert(name.clone(), format!("there is no field `{name}`"));
        }
        (answers, errors)
    }

    fn accept(&self, given: &Json) -> Result<Option<Json>, String> {
        if given.is_null() || given.as_str().is_some_and(|text| text.trim().is_empty()) {
            return if self.required { Err("is required".into()) } else { Ok(None) };
        }
        let value = self.kind.accept(given).ok_or_else(|| format!("must be {}", self.kind.expectation()))?;
        if self.required && value == false {
            return Err("must be ticked".into());
        }
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        if !self.options.is_empty() && !self.options.contains(&text) {
            return Err(format!("must be one of {}", self.options.join(", ")));
        }
        Ok(Some(value))
    }
}

impl FieldType {
    pub(super) fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let names = [
            ("string", Self::String),
            ("text", Self::String),
            ("boolean", Self::Boolean),
            ("quantity", Self::Quantity),
            ("integer", Self::Integer),
            ("decimal", Self::Decimal),
            ("number", Self::Decimal),
            ("phone", Self::Phone),
            ("email", Self::Email),
            ("date", Self::Date),
            ("id", Self::Id),
        ];
        reader.choice(node, "`type`", &names)
    }

    /// A number may come as text, as a typed one does.
    pub(crate) fn accept(self, given: &Json) -> Option<Json> {
        let text = given.as_str().map(str::trim);
        match self {
            Self::String if given.is_number() => Some(given.to_string().into()),
            Self::String => given.is_string().then(|| given.clone()),
            Self::Boolean => given.is_boolean().then(|| given.clone()),
            Self::Id => (given.is_number() || text.is_some_and(|text| !text.is_empty())).then(|| given.clone()),
            Self::Decimal => number(given),
            // A fraction is accepted here: it only holds back the call that would send it.
            Self::Quantity => number(given).filter(|number| number.as_f64() >= Some(0.0)),
            Self::Integer => number(given).filter(Json::is_i64),
            Self::Phone => text.filter(|text| is_phone(text)).map(Json::from),
            Self::Email => text.filter(|text| is_email(text)).map(Json::from),
            Self::Date => {
                text.filter(|text| text.len() == 10 && text.parse::<jiff::civil::Date>().is_ok()).map(Json::from)
            }
        }
    }

    fn expectation(self) -> &'static str {
        match self {
            Self::String => "text",
            Self::Boolean => "true or false",
            Self::Quantity => "a number that is not negative",
            Self::Integer => "a whole number",
            Self::Decimal => "a number of at most 15 digits",
            Self::Phone => "a phone number, as text, of 6 to 15 digits",
            Self::Email => "an email address",
            Self::Date => "a date, such as 2026-03-02",
            Self::Id => "an identifier",
        }
    }
}

/// A number, or text that holds one in plain digits.
pub(crate) fn decimal(value: &Json) -> Option<Decimal> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    text.parse().ok().filter(|_| text.len() <= 40 && !text.contains(['e', 'E']))
}

/// A positive whole number, however it is spelt.
pub(crate) fn count(value: &Json) -> Option<u32> {
    FieldType::Integer.accept(value)?.as_u64()?.try_into().ok().filter(|count| *count > 0)
}

/// Only a number that JSON carries unchanged.
fn number(given: &Json) -> Option<Json> {
    let exact = decimal(given)?.strip_trailing_zeros();
    let number: Json = serde_json::from_str(&exact.to_plain_string()).ok()?;
    (number.is_i64() || exact.precision() <= i64::from(f64::DIGITS)).then_some(number)
}

fn is_phone(text: &str) -> bool {
    let number = text.strip_prefix('+').unwrap_or(text);
    number.chars().all(|c| c.is_ascii_digit() || " .-()".contains(c))
        && (6..=15).contains(&number.chars().filter(char::is_ascii_digit).count())
}

fn is_email(text: &str) -> bool {
    let well_formed = |(name, host): (&str, &str)| !name.is_empty() && host.contains('.') && !host.contains('@');
    !text.contains(char::is_whitespace) && text.split_once('@').is_some_and(well_formed)
}
