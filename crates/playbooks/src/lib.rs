//! Reads, checks and submits playbooks to a local tenant.
//!
//! A [`Station`] is what the files define. A [`PlaybookRunner`] joins it to a store, where rooms are opened, lines chosen and
//! submits carried out.

mod check;
mod course;
mod definition;
mod outline;
mod runner;
mod scenario;
mod station;
mod submitters;
mod tenant;

pub use outline::{PlaybookOutline, StationOutline, TaskOutline};
pub use runner::{
    Admission, Attempt, CARD_TOPIC, CallStatus, CallView, Line, People, PlaybookRunner, Preview, Recap, Recollection,
    Refusal, RoomOutcome, RoomSummary, RoomView, Submission, SubmitRequest, SubmitStatus, SubmitterRow, TaskView,
    Wanted,
};
pub use scenario::Scenario;
pub use station::{Station, StationFiles};
pub use submitters::Submitter;
pub use tenant::{Fault, Reading, TenantRequest};

type Json = serde_json::Value;
type JsonMap = serde_json::Map<String, Json>;
