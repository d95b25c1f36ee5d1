//! JavaScript's values and its coercions.

use std::cmp::Ordering;
use std::rc::Rc;

use greenroom_values::strings::pattern::{JAVASCRIPT, Pattern};
use jiff::ZonedDateTime;
use serde_json::{Map, Value as Json};

use crate::library::comparison::text_difference;
use crate::{Error, Result};

/// Lists and objects stay JSON, and their items are converted as they are read.
#[derive(Clone)]
pub(super) enum Js {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    Array(Rc<Vec<Json>>),
    Object(Rc<Map<String, Json>>),
    /// A Day.js object; `None` is an invalid date.
    Moment(Option<ZonedDateTime>),
    Regex {
        pattern: Pattern,
        is_global: bool,
    },
}

impl From<&Json> for Js {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(truth) => Self::Bool(*truth),
            Json::Number(number) => Self::Number(number.as_f64().unwrap_or(f64::NAN)),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::Array(Rc::new(items.clone())),
            Json::Object(fields) => Self::Object(Rc::new(fields.clone())),
        }
    }
}

impl From<&str> for Js {
    fn from(text: &str) -> Self {
        crate::budget::allocate(text.len());
        Self::Text(text.into())
    }
}

impl From<String> for Js {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl Js {
    pub(super) fn array(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Array(Rc::new(items.into_iter().map(|item| item.to_json()).collect()))
    }

    pub(super) fn of(json: Option<&Json>) -> Self {
        json.map_or(Self::Undefined, Self::from)
    }

    pub(super) fn to_json(&self) -> Json {
        match self {
            Self::Undefined | Self::Null | Self::Regex { .. } => Json::Null,
            Self::Bool(truth) => (*truth).into(),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => (*number as i64).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => (**text).into(),
            Self::Array(items) => Json::Array(items.to_vec()),
            Self::Object(fields) => Json::Object((**fields).clone()),
            Self::Moment(moment) => moment.as_ref().map(|moment| format!("{:.3}", moment.timestamp())).into(),
        }
    }

    pub(super) fn is_nullish(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    pub(super) fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Bool(truth) => *truth,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::Text(text) => !text.is_empty(),
            _ => true,
        }
    }

    pub(super) fn number(&self) -> f64 {
        match self {
            Self::Null => 0.0,
            Self::Bool(truth) => f64::from(*truth),
            Self::Number(number) => *number,
            Self::Moment(Some(moment)) => moment.timestamp().as_millisecond() as f64,
            _ => match self.text().trim() {
                "" => 0.0,
                text if text.contains(['n', 'N']) && !text.ends_with("Infinity") => f64::NAN,
                text => text.parse().unwrap_or(f64::NAN),
            },
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Undefined => "undefined".to_owned(),
            Self::Null => "null".to_owned(),
            Self::Bool(truth) => truth.to_string(),
            Self::Number(number) if number.is_infinite() => greenroom_values::text::double(*number),
            Self::Number(number) => (number + 0.0).to_string(),
            Self::Text(text) => text.to_string(),
            Self::Array(items) => join(items, ","),
            Self::Object(_) => "[object Object]".to_owned(),
            Self::Moment(Some(moment)) => moment.timestamp().strftime("%a, %d %b %Y %H:%M:%S GMT").to_string(),
            Self::Moment(None) => "Invalid Date".to_owned(),
            Self::Regex { pattern, .. } => format!("/{}/", pattern.source()),
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Undefined => "undefined",
            Self::Bool(_) => "boolean",
            Self::Number(_) => "number",
            Self::Text(_) => "string",
            _ => "object",
        }
    }

    fn is_object(&self) -> bool {
        self.type_name() == "object" && !self.is_nullish()
    }

    /// Whether it stands for text, and not for a number, beside an operator.
    pub(super) fn is_textual(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Array(_) | Self::Object(_) | Self::Regex { .. })
    }

    /// `===`. Two objects of a record are distinct even when they say the same.
    pub(super) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) | (Self::Null, Self::Null) => true,
            (Self::Bool(left), Self::Bool(right)) => left == right,
            (Self::Number(left), Self::Number(right)) => left == right,
            (Self::Text(left), Self::Text(right)) => left == right,
            _ => false,
        }
    }

    /// `==`.
    pub(super) fn equals(&self, other: &Self) -> bool {
        if self.is_nullish() || other.is_nullish() {
            return self.is_nullish() && other.is_nullish();
        }
        !(self.is_object() && other.is_object()) && self.order(other).is_some_and(Ordering::is_eq)
    }

    pub(super) fn order(&self, other: &Self) -> Option<Ordering> {
        if self.is_textual() && other.is_textual() {
            return Some(text_difference(&self.text(), &other.text()).cmp(&0));
        }
        self.number().partial_cmp(&other.number())
    }

    pub(super) fn member(&self, name: &str) -> Js {
        let index = name.parse::<usize>().ok();
        match self {
            Self::Object(fields) => Self::of(fields.get(name)),
            Self::Array(items) if name == "length" => Self::Number(items.len() as f64),
            Self::Array(items) => Self::of(index.and_then(|index| items.get(index))),
            Self::Text(text) if name == "length" => Self::Number(text.encode_utf16().count() as f64),
            Self::Text(text) => index
                .and_then(|index| text.chars().nth(index))
                .map_or(Self::Undefined, |letter| letter.to_string().into()),
            _ => Self::Undefined,
        }
    }

    pub(super) fn regex(source: &str, flags: &str) -> Result<Self> {
        if let Some(flag) = flags.chars().find(|flag| !"gimsu".contains(*flag)) {
            return Err(Error::lacking(format_args!("the pattern flag `{flag}`")));
        }
        let inline: String =
            flags.chars().filter(|flag| "ims".contains(*flag)).map(|flag| format!("(?{flag})")).collect();
        Ok(Self::Regex { pattern: Pattern::new(&(inline + source), JAVASCRIPT)?, is_global: flags.contains('g') })
    }
}

pub(super) fn join(items: &[Json], separator: &str) -> String {
    let text = |item: &Json| if item.is_null() { String::new() } else { Js::from(item).text() };
    items.iter().map(text).collect::<Vec<_>>().join(separator)
}
