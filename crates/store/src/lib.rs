//! The SQLite sandbox: records, JPQL queries, the undo journal, runs and cards.
//!
//! A [`Store`] is a connection and knows nothing of the application. [`Records`] joins it to the models, and does what
//! Axelor's persistence layer does. Rights, computed fields and stand-ins are left to the back end.

mod activity;
mod coercion;
mod data;
mod error;
mod journal;
mod known;
mod playbooks;
mod query;
mod reads;
mod records;
mod rows;
mod runs;
mod schema;
mod store;
mod transaction;

pub use coercion::plain_json;
pub use data::{Dataset, written_records};
pub use error::{FieldProblem, StoreError};
pub use journal::{ChangedRecord, Direction, Document, HistoryStep, NetChange, Step};
pub use query::{Cell, Criterion, CriterionValue, Footprint, Parameters, Query, Selection, Statement, parameter_names};
pub use reads::Reads;
pub use records::{
    DEFINITIONS, Intake, Part, PulledRecord, PulledTally, Records, Saved, StoredRow, Write, WriteKind, merge_writes,
};
pub use runs::{
    Answer, AnswerError, Card, CardDetails, CardKind, CardRecord, CardState, CardStep, Chip, MetQuestion, NewCard,
    NewRun, QuestionTally, RunEffect, RunLock, RunProgress, RunStatus, RunSummary, StoredRun,
};
pub use store::Store;

/// A record as JSON: a decimal is a string, an enum its constant's name, a date ISO text and a reference `{id, …}`.
pub type Record = serde_json::Map<String, serde_json::Value>;
