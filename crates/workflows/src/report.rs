//! What a workflow's run reports.

use greenroom_source::Location;
use greenroom_store::Write;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a workflow did from its start, or from a task's answer, until it ended or waited.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct WorkflowRun {
    pub name: String,
    /// The full name of the record's model.
    pub model: String,
    /// Absent where the user may not read the record.
    pub id: Option<i64>,
    pub record: Option<String>,
    pub status: WorkflowStatus,
    /// Why it did not go to its end.
    pub message: Option<String>,
    /// The node at which that happened.
    pub location: Option<Location>,
    /// The ids of the nodes that it went through. Those of a called workflow are `workflow/node`.
    pub steps: Vec<String>,
    pub tasks: Vec<OpenedTask>,
    /// The template of each email that a server would have sent.
    pub emails: Vec<String>,
    pub log: Vec<String>,
    pub writes: Vec<Write>,
    /// What a server could still do while it waits.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WorkflowStatus {
    Done,
    /// For the answer to a task.
    Waiting,
    /// It would fail on a server too.
    Failed,
    /// It reached something that cannot be simulated.
    Stopped,
    /// An earlier run's task is still open, or a stand-in took its place.
    Skipped,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct OpenedTask {
    pub title: String,
    /// Each has a card, and the first answer counts.
    pub users: Vec<String>,
}

impl WorkflowRun {
    /// Why whatever started it must not be reported as done.
    pub fn omission(&self) -> Option<String> {
        matches!(self.status, WorkflowStatus::Failed | WorkflowStatus::Stopped).then(|| self.sentence())
    }

    pub fn sentence(&self) -> String {
        let (name, why) = (&self.name, self.message.as_deref().unwrap_or_default().trim_end_matches('.'));
        let task = |task: &OpenedTask| format!("{} to answer “{}”", task.users.join(" or "), task.title);
        match self.status {
            WorkflowStatus::Done => format!("The workflow `{name}` ran to its end."),
            WorkflowStatus::Waiting if self.tasks.is_empty() => {
                format!("The workflow `{name}` waits for another task.")
            }
            WorkflowStatus::Waiting => {
                let tasks: Vec<String> = self.tasks.iter().map(task).collect();
                format!("The workflow `{name}` waits for {}.", tasks.join(", and for "))
            }
            WorkflowStatus::Failed => format!("The workflow `{name}` failed: {why}."),
            WorkflowStatus::Stopped => format!("The workflow `{name}` stopped: {why}."),
            WorkflowStatus::Skipped => format!("The workflow `{name}` was skipped: {why}."),
        }
    }
}
