//! What a form sends.

use std::sync::Arc;

use greenroom_application::Model;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Record;

/// An action-view's context overlaid with the record. A line's has its owner's under `_parent`.
#[derive(Clone)]
pub struct Context {
    /// None where there is no record yet, as for a widget's `if`.
    pub model: Option<Arc<Model>>,
    pub values: Record,
}

pub struct Search<'s> {
    /// JPQL whose `:names` are read from the context.
    pub domain: Option<&'s str>,
    pub context: Context,
    /// Looked for in the name and the code, in any letter case.
    pub text: &'s str,
    pub limit: u64,
}

pub struct OpenedForm {
    /// Without one, the model's default form.
    pub name: Option<String>,
    pub context: Record,
}

pub enum GuardOutcome {
    Holds,
    /// With a sentence on the clause that failed, where the actor may be told.
    Fails(Option<String>),
}

pub type Inputs = IndexMap<String, Input>;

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
