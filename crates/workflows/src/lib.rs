//! Checks, outlines and runs an application's workflows.
//!
//! A [`WorkflowRunner`] is notified when a request has ended, and starts what that request's changes trigger. A run
//! that reaches a task is stored, and any process carries it on from the task's card.

mod checking;
mod outline;
mod report;
mod running;
mod script;

pub use checking::check;
pub use outline::{WorkflowOutline, outlines};
pub use report::{OpenedTask, WorkflowRun, WorkflowStatus};
pub use running::{TASK_TOPIC, TaskError, WorkflowRunner};

type Json = serde_json::Value;
