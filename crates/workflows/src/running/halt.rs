//! Why a run ends early.

use greenroom_runtime::Failure;
use greenroom_source::{Location, Span};
use greenroom_store::StoreError;

use crate::WorkflowStatus;

const MAX_MESSAGE: usize = 500;

pub(crate) enum Halt {
    Run(Box<Ending>),
    /// SQLite itself failed, which is no outcome of the workflow.
    Store(Box<StoreError>),
}

pub(crate) struct Ending {
    pub(super) status: WorkflowStatus,
    pub(super) message: String,
    pub(super) location: Option<Location>,
    /// Whether the message comes from a save, and so may quote any record.
    pub(super) quotes_store: bool,
}

impl Halt {
    pub(crate) fn failed(message: impl AsRef<str>) -> Self {
        Self::new(WorkflowStatus::Failed, message.as_ref(), false)
    }

    pub(crate) fn stopped(message: impl AsRef<str>) -> Self {
        Self::new(WorkflowStatus::Stopped, message.as_ref(), false)
    }

    pub(super) fn skipped(message: impl AsRef<str>) -> Self {
        Self::new(WorkflowStatus::Skipped, message.as_ref(), false)
    }

    fn new(status: WorkflowStatus, message: &str, quotes_store: bool) -> Self {
        let message = message.chars().take(MAX_MESSAGE).collect();
        Self::Run(Box::new(Ending { status, message, location: None, quotes_store }))
    }

    /// Keeps a place that is known already.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        if let Self::Run(ending) = &mut self {
            ending.location.get_or_insert_with(|| span.location());
        }
        self
    }

    pub(super) fn is_failure(&self) -> bool {
        matches!(self, Self::Run(ending) if ending.status == WorkflowStatus::Failed)
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Store(message) => Self::Store(Box::new(StoreError::Database(message))),
            Failure::NeedsStandIn { .. } => Self::stopped(failure.to_string()),
            Failure::Unsupported { .. } => Self::new(WorkflowStatus::Stopped, &failure.to_string(), true),
            _ => Self::new(WorkflowStatus::Failed, &failure.to_string(), true),
        }
    }
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        if error.is_refusal() || matches!(error, StoreError::Unsupported(_)) {
            Failure::from(error).into()
        } else {
            Self::Store(Box::new(error))
        }
    }
}

impl From<serde_json::Error> for Halt {
    fn from(error: serde_json::Error) -> Self {
        Self::Store(Box::new(error.into()))
    }
}
