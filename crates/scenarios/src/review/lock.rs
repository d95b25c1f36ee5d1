//! The lock file. It is sorted and holds no position, so that its diff shows only what changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_project::editing::to_yaml;
use greenroom_source::{Diagnostic, SourceFile, yaml};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const FORMAT: u64 = 1;
const HEADER: &str =
    "# What each procedure depended on when it was last accepted. `greenroom review` writes this file.\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lock {
    format: u64,
    /// By `skill/name`.
    pub(super) procedures: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    /// A digest of the procedure's own steps.
    pub(super) steps: String,
    #[serde(flatten)]
    pub(super) sections: BTreeMap<Section, BTreeMap<String, Values>>,
}

/// In the order in which changes are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ReviewSection")]
pub enum Section {
    Form,
    Questions,
    Errors,
    /// Java, and whatever else only a server can do.
    Code,
    /// The Java methods that its tests ran.
    Methods,
    Limits,
    Chains,
    Actions,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Values {
    One(String),
    Several(Vec<String>),
}

impl Values {
    pub(super) fn as_slice(&self) -> &[String] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Several(all) => all,
        }
    }

    pub(super) fn add(&mut self, value: String) {
        if !self.as_slice().contains(&value) {
            *self = Self::Several([self.as_slice(), &[value]].concat());
        }
    }
}

impl Lock {
    /// An empty file has accepted nothing yet.
    pub(super) fn read(file: &Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let help = "restore it from version control, or delete it and run `greenroom review` to start afresh";
        let root = yaml::parse(file).map_err(|broken| broken.help(help))?;
        if root.is_null() {
            return Ok(Self { format: FORMAT, procedures: BTreeMap::new() });
        }
        if let Some(format) = root.get("format").filter(|format| format.to_json().as_u64() > Some(FORMAT)) {
            let newer = Diagnostic::error("newer_format", format.span.clone(), "a newer Greenroom wrote this review");
            return Err(newer.help("upgrade Greenroom to read it"));
        }
        serde_json::from_value(root.to_json()).map_err(|error| {
            Diagnostic::error("bad_review", file.start(), format!("this review cannot be parsed: {error}")).help(help)
        })
    }

    pub(super) fn to_text(&self) -> Result<String, ActionError> {
        Ok(format!("{HEADER}{}", to_yaml(self)?))
    }
}
