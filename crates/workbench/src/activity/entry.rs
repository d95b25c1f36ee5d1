//! One call from outside, as the log keeps it.

use greenroom_actions::{ActionError, ActionKind, ActionRan, ActionStarted, RanStatus};
use greenroom_project::Channel;
use greenroom_runtime::Passwords;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

const MOST_RUNS: usize = 200;
const MOST_ITEMS: usize = 50;
const LONGEST_TEXT: usize = 2000;

#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct ActivitySummary {
    pub(crate) at: String,
    pub(crate) channel: Channel,
    pub(crate) user: Option<String>,
    pub(crate) agent: Option<String>,
    pub(crate) label: String,
    /// Null for a batch.
    pub(crate) action_id: Option<String>,
    pub(crate) kind: ActionKind,
    pub(crate) status: RanStatus,
    /// The `status` of its result, where it ran a procedure, submitted, proposed a change or answered a card.
    pub(crate) outcome: Option<String>,
    pub(crate) error: Option<ActionError>,
    pub(crate) duration_ms: f64,
    /// How many steps of a batch ran, whether it was the call or inside it.
    pub(crate) batch_steps: usize,
}

/// The call's events. Long texts, long lists and the middle of a long batch are cut.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct ActivityDetail {
    execute: ActionStarted,
    /// In the order in which they ended, so an action follows those that it called.
    ran: Vec<ActionRan>,
    /// How many more ran than are listed.
    left_out: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) wrote: bool,
    pub(crate) summary: ActivitySummary,
    pub(crate) detail: ActivityDetail,
}

pub(crate) fn mask_passwords(passwords: &Passwords, started: &mut ActionStarted) {
    started.params.iter_mut().for_each(|params| passwords.mask(params));
    let steps = started.steps.iter_mut().flatten();
    steps.flat_map(|step| &mut step.params).for_each(|(name, value)| passwords.mask_entry(name, value));
}

impl ActivityDetail {
    pub(crate) fn new(mut execute: ActionStarted, mut ran: Vec<ActionRan>) -> Self {
        let left_out = ran.len().saturating_sub(MOST_RUNS);
        if left_out > 0 {
            // What failed is at the end.
            ran.drain(MOST_RUNS / 2..MOST_RUNS / 2 + left_out);
        }
        for run in &mut ran {
            shorten(&mut run.params);
            run.error.iter_mut().for_each(|error| error.details = None);
        }
        execute.params.iter_mut().for_each(shorten);
        if let Some(steps) = &mut execute.steps {
            steps.truncate(MOST_ITEMS);
            steps.iter_mut().flat_map(|step| step.params.values_mut()).for_each(shorten);
        }
        Self { execute, ran, left_out }
    }
}

fn shorten(value: &mut Value) {
    match value {
        Value::String(text) if text.len() > LONGEST_TEXT => {
            text.truncate(text.floor_char_boundary(LONGEST_TEXT));
            text.push('…');
        }
        Value::Array(items) => {
            if items.len() > MOST_ITEMS {
                let more = items.drain(MOST_ITEMS..).count();
                items.push(format!("… and {more} more").into());
            }
            items.iter_mut().for_each(shorten);
        }
        Value::Object(entries) => entries.values_mut().for_each(shorten),
        _ => {}
    }
}
