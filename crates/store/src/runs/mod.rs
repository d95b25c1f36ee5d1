//! Runs, the cards that they and others wait on, and the questions that they met.

mod cards;
mod columns;
mod history;
mod liveness;
mod questions;
mod workflows;

pub use cards::{Answer, AnswerError, Card, CardDetails, CardKind, CardRecord, CardState, CardStep, Chip, NewCard};
pub use history::{NewRun, RunEffect, RunProgress, RunStatus, RunSummary, StoredRun};
pub use liveness::RunLock;
pub use questions::{MetQuestion, QuestionTally};
