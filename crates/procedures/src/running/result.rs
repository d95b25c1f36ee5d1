//! What a run reports.

use greenroom_sessions::{FormResult, FormStatus};
use greenroom_store::{Card, RunEffect, RunStatus};
use greenroom_workflows::WorkflowRun;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunResult {
    pub run: i64,
    /// As `skill/name`, or as it was asked for when no skill has it.
    pub procedure: String,
    /// The full name of the record's model.
    pub model: Option<String>,
    pub status: RunStatus,
    /// Why it stopped, or what its card asks.
    pub message: Option<String>,
    /// Whether it got as far as its approval.
    pub asked: bool,
    pub open_form: Option<OpenFormUse>,
    pub answers: Vec<GivenAnswer>,
    /// The card that waits.
    pub card: Option<Card>,
    /// Every card so far, the waiting one last.
    pub cards: Vec<Card>,
    /// Those that its saves started, as they were then.
    #[serde(default)]
    pub workflows: Vec<WorkflowRun>,
    #[serde(flatten)]
    pub form: FormResult,
}

impl RunResult {
    /// Before anything has happened.
    pub(super) fn starting(run: i64, procedure: String, model: Option<String>, id: Option<i64>) -> Self {
        Self {
            run,
            procedure,
            model,
            status: RunStatus::Running,
            message: None,
            asked: false,
            open_form: None,
            answers: Vec::new(),
            card: None,
            cards: Vec::new(),
            workflows: Vec::new(),
            form: FormResult { id, ..FormResult::default() },
        }
    }

    /// A workflow that did not go through leaves the run incomplete.
    pub(super) fn set_form(&mut self, form: FormResult) {
        self.form = form;
        for omission in self.workflows.iter().filter_map(WorkflowRun::omission) {
            self.form.effect = RunEffect::Incomplete;
            if !self.form.reasons.contains(&omission) {
                self.form.reasons.push(omission);
            }
        }
    }

    /// The outcome of a run that took every step, in a sentence or two. Any other run's `message` says that.
    pub fn headline(&self) -> Option<String> {
        let verdict = match self.form.effect {
            _ if !matches!(self.status, RunStatus::Done | RunStatus::Closed) => return None,
            RunEffect::Changed => "Done.",
            RunEffect::NothingChanged => "Nothing changed.",
            RunEffect::Incomplete => "Incomplete: do not report this as done.",
        };
        Some([verdict].into_iter().chain(self.form.reasons.iter().map(String::as_str)).collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum OpenFormUse {
    Used,
    /// It was older than the stored record, from which the run started instead.
    Stale,
}

/// One of the form's questions, and what it was answered.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct GivenAnswer {
    pub source: String,
    /// As the user would read it.
    pub message: String,
    pub accepted: bool,
    /// The `interactions` key that answered it.
    pub by: Option<String>,
    /// The card on which the user answered it. With neither, there was no one to ask.
    pub card: Option<i64>,
}

pub(super) fn status_of(status: FormStatus) -> RunStatus {
    match status {
        FormStatus::Done => RunStatus::Done,
        FormStatus::Error => RunStatus::Error,
        FormStatus::Cancelled => RunStatus::Cancelled,
        FormStatus::Closed => RunStatus::Closed,
        FormStatus::Refused => RunStatus::Refused,
        FormStatus::Suspended => RunStatus::Suspended,
        FormStatus::NeedsStandIn => RunStatus::NeedsStandIn,
    }
}
