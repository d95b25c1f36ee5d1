//! The tree, with aliases and merge keys already applied.

use serde_json::Value;

use crate::{Span, Spanned};

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: Kind,
    /// Where the value is written, quotes included; for an alias, that is its anchor. A collection runs from its start
    /// to the end of its last value.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Null,
    /// Only `true` and `false`: `no` and `on` are text.
    Boolean(bool),
    /// In digits as written, since a float would change a decimal or a long id.
    Number(String),
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: Spanned<String>,
    pub value: Node,
}

impl Node {
    pub fn is_null(&self) -> bool {
        self.kind == Kind::Null
    }

    /// Any single value but null, as text.
    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) | Kind::Number(text) => Some(text),
            Kind::Boolean(value) => Some(if *value { "true" } else { "false" }),
            Kind::Null | Kind::List(_) | Kind::Map(_) => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Node]> {
        if let Kind::List(items) = &self.kind { Some(items) } else { None }
    }

    pub fn as_map(&self) -> Option<&[Entry]> {
        if let Kind::Map(entries) = &self.kind { Some(entries) } else { None }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.as_map()?.iter().find(|entry| entry.key.value == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// A number that a float would change comes as a string of its digits.
    pub fn to_json(&self) -> Value {
        match &self.kind {
            Kind::Null => Value::Null,
            Kind::Boolean(value) => Value::Bool(*value),
            Kind::Number(digits) => exact_number(digits).unwrap_or_else(|| digits.as_str().into()),
            Kind::Text(text) => text.as_str().into(),
            Kind::List(items) => items.iter().map(Node::to_json).collect(),
            Kind::Map(entries) => {
                entries.iter().map(|entry| (entry.key.value.clone(), entry.value.to_json())).collect()
            }
        }
    }

    /// What a message calls this value: "a list", "`12`".
    pub fn describe(&self) -> String {
        match &self.kind {
            Kind::Null => "nothing".to_owned(),
            Kind::List(_) => "a list".to_owned(),
            Kind::Map(_) => "a map".to_owned(),
            Kind::Text(text) if text.len() > 40 || text.contains('\n') => "text".to_owned(),
            Kind::Text(text) => format!("the text `{text}`"),
            Kind::Boolean(_) | Kind::Number(_) => format!("`{}`", self.span.text()),
        }
    }
}

fn exact_number(digits: &str) -> Option<Value> {
    if let Ok(whole) = digits.parse::<i64>() {
        return Some(whole.into());
    }
    let mantissa = digits.split(['e', 'E']).next()?.replace(['+', '-', '.'], "");
    let survives = mantissa.trim_matches('0').len() <= f64::DIGITS as usize;
    digits.parse::<f64>().ok().filter(|float| survives && float.is_finite()).map(Value::from)
}
