//! Whether a stand-in can run.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StandInState {
    Written,
    /// Shipped with Greenroom, and not replaced by the workspace.
    Default,
    Skip,
    /// None is needed: the application's own Java runs.
    Source,
    /// Listed as `todo`, or with no script.
    Unfinished,
    /// Its script does not parse.
    Broken,
    Missing,
}

impl StandInState {
    /// Whether a run that reaches it stops.
    pub fn stops(self) -> bool {
        matches!(self, Self::Unfinished | Self::Broken | Self::Missing)
    }
}
