//! What a session is given: the form and its steps, which are never stored, and how it starts, which is.

use greenroom_source::Spanned;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Record;
use crate::step::Step;

/// The caller gives the same plan at every move. A stored session holds positions in it, and nothing of it.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The action-view that gives the model, the form and its context.
    pub action: &'a Spanned<String>,
    pub guard: Option<&'a Spanned<String>>,
    pub steps: &'a [Spanned<Step>],
}

#[derive(Clone, Debug, Default)]
pub struct Start {
    /// `None` starts a new record.
    pub id: Option<i64>,
    /// Every declared input, an omitted one as `Input::Null`.
    pub inputs: IndexMap<String, Input>,
    /// The unsaved edits of an open form, written after the load hooks without any onChange. A collection lists all
    /// its lines: `{id}` with whatever was edited, or a new line without an id.
    pub seed: Option<Record>,
    pub skips: Skips,
}

/// An input that has been checked against its type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Null,
    String(String),
    Integer(i64),
    Decimal(String),
    Boolean(bool),
    Date(jiff::civil::Date),
    DateTime(jiff::civil::DateTime),
    Reference { model: String, id: i64 },
}

/// What the administrator chose to leave out of one run. All of it is listed in the result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Skips {
    /// Skip every Java step that has no stand-in.
    pub java: bool,
    /// Skip these steps, each named as a result's `needs` names it.
    pub steps: Vec<String>,
    /// Do not run the form's onNew and onLoad.
    pub load_hooks: bool,
}
