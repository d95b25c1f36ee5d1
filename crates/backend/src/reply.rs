//! What the server sends back for one action, and what is left of the chain.

use std::sync::LazyLock;

use greenroom_application::{Chain, Keyword, StepKind};
use greenroom_source::{Location, SourceFile, Span};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::log::Row;
use crate::message::{Message, MessageKind, OpenedView, Question};
use crate::trace::Author;

/// A name in a chain that has yet to run. It is kept as text, as a browser keeps `pending`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    /// The entry at which a group or an action-validate carries on.
    pub from: usize,
    /// The row that such an action already has.
    pub resumes: Option<Row>,
    pub location: Option<Location>,
}

pub static NOWHERE: LazyLock<Span> = LazyLock::new(|| SourceFile::detached("", "").start());

impl Item {
    pub fn of_chain(chain: &Chain) -> Vec<Self> {
        let items = chain.steps.iter().map(|step| Self {
            name: step.name.clone(),
            from: if let StepKind::Action { from } = step.kind { from } else { 0 },
            resumes: None,
            location: (step.span != *NOWHERE).then(|| step.span.location()),
        });
        items.collect()
    }

    /// A chain that code gave.
    pub fn of_text(text: Option<&str>) -> Vec<Self> {
        text.map_or_else(Vec::new, |text| Self::of_chain(&Chain::parse(text, NOWHERE.clone())))
    }

    pub fn resuming(name: &str, from: usize, row: Row) -> Self {
        Self { name: name.to_owned(), from, resumes: Some(row), location: None }
    }
}

/// A value for a field, or for one of a widget's attributes.
#[derive(Clone, Debug)]
pub struct Given {
    pub target: String,
    pub value: Json,
    pub by: Author,
    pub row: Row,
    pub location: Option<Location>,
}

/// An error or an alert, with what runs after the error, or after No.
#[derive(Debug)]
pub struct Dialog {
    pub question: Question,
    pub action: Vec<Item>,
    pub location: Option<Location>,
}

#[derive(Debug, Default)]
pub struct Reply {
    pub row: Row,
    pub values: Vec<Given>,
    /// Each with the attribute's name.
    pub attributes: Vec<(String, Given)>,
    pub messages: Vec<Message>,
    pub error: Option<Dialog>,
    pub alert: Option<Dialog>,
    /// A blank message clears a field's mark.
    pub field_errors: IndexMap<String, String>,
    pub reload: bool,
    pub keyword: Option<Keyword>,
    pub view: Option<OpenedView>,
    pub close: bool,
    pub signal: Option<String>,
    pub pending: Vec<Item>,
}

impl Reply {
    pub fn new(row: Row) -> Self {
        Self { row, ..Self::default() }
    }

    pub fn has_info(&self) -> bool {
        self.messages.iter().any(|message| message.kind == MessageKind::Info)
    }

    /// Whether the browser must act before the rest of the chain runs. A lone `notify` does not need it to.
    pub fn interrupts(&self) -> bool {
        self.has_info() || self.alert.is_some() || self.error.is_some() || self.reload || self.keyword.is_some()
    }

    pub fn marks_a_field(&self) -> bool {
        self.field_errors.values().any(|message| !message.trim().is_empty())
    }
}
