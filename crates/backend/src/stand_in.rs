//! How a stand-in is named.

use std::fmt;

use greenroom_application::{Field, JavaCall, Model};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "StandInSection")]
pub enum Section {
    Java,
    Actions,
    Fields,
    Config,
    AfterSave,
}

impl Section {
    pub const ALL: [Section; 5] = [Self::Java, Self::Actions, Self::Fields, Self::Config, Self::AfterSave];

    /// Its key in `stand-ins.yaml`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::Actions => "actions",
            Self::Fields => "fields",
            Self::Config => "config",
            Self::AfterSave => "after_save",
        }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS)]
pub struct StandInKey {
    pub section: Section,
    pub key: String,
}

impl StandInKey {
    pub fn java(call: &JavaCall) -> Self {
        Self { section: Section::Java, key: call.key() }
    }

    pub fn action(name: &str) -> Self {
        Self { section: Section::Actions, key: name.to_owned() }
    }

    /// How a key of this section is written, if this one is not.
    pub fn expected_shape(&self) -> Option<&'static str> {
        match self.section {
            Section::Java if !self.key.contains(':') => Some("`package.Class:method`"),
            Section::Fields if !self.key.contains('.') => Some("`Model.field`"),
            _ => self.key.is_empty().then_some("a name"),
        }
    }

    pub fn field(model: &Model, field: &Field) -> Self {
        Self { section: Section::Fields, key: format!("{}.{}", model.name, field.name) }
    }
}
