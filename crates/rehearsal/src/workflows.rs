//! Workflows: their problems, their graphs, and the answers to their tasks.

use greenroom_actions::ActionError;
use greenroom_project::{Action, Context, Snapshot, answer_error, model_named};
use greenroom_source::Diagnostic;
use greenroom_store::{Answer, Card};
use greenroom_workflows::{TaskError, WorkflowOutline};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use greenroom_workflows::{TASK_TOPIC, WorkflowRun, WorkflowStatus};

pub fn declare() -> Vec<Action> {
    vec![Action::read("workflows/outline", "Outline a model's workflows", outline)]
}

pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    greenroom_workflows::check(&snapshot.application, &snapshot.users)
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
struct WorkflowOutlineParams {
    model: String,
}

/// The result of answering a task.
#[derive(Serialize, TS)]
pub struct TaskOutcome {
    /// Of the task's own workflow.
    pub status: WorkflowStatus,
    pub message: String,
    /// That workflow, and then those that its saves started.
    pub workflows: Vec<WorkflowRun>,
}

fn outline(cx: &Context, params: WorkflowOutlineParams) -> Result<Vec<WorkflowOutline>, ActionError> {
    let Snapshot { application, stand_ins, users, .. } = cx.snapshot().as_ref();
    Ok(greenroom_workflows::outlines(application, stand_ins, users, model_named(cx, &params.model)?))
}

pub fn answer_card(cx: &Context, card: &Card, answer: Answer) -> Result<TaskOutcome, ActionError> {
    let (own, started) = cx.workflows()?.answer(card.id, answer).map_err(|error| match error {
        TaskError::Answer(error) => answer_error(error),
        TaskError::Blocked(reason) => ActionError::new("refused", reason),
    })?;
    Ok(TaskOutcome {
        status: own.status,
        message: own.sentence(),
        workflows: [own].into_iter().chain(started).collect(),
    })
}
