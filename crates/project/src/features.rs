//! What the crates built on this one add to a workspace.

use greenroom_actions::ActionError;
use greenroom_source::Diagnostic;
use greenroom_store::Record;
use serde_json::Value;

use crate::skill_ui::Body;
use crate::{Context, Registry, Snapshot};

/// Finds the problems of a kind of file that loading only reads as text.
type Check = fn(&Snapshot) -> Vec<Diagnostic>;

/// Takes the names of the parameters that the action declares, and those that it was given.
type RunSkillAction = fn(&Context, &Body, &[String], Record) -> Result<Value, ActionError>;

#[derive(Clone)]
pub struct Features {
    /// The built-in actions.
    pub actions: Registry,
    pub checks: &'static [Check],
    pub run_skill_action: RunSkillAction,
}
