//! Reads, checks and submits playbooks to a local tenant.
//!
//! A [`Station`] is what the files define. A [`Desk`] joins it to a store, where rooms are opened, lines chosen and
//! submits carried out.

mod check;
mod course;
mod definition;
mod desk;
mod outline;
mod scenario;
mod station;
mod submitters;
mod tenant;

pub use desk::{
    CARD_TOPIC, Desk, Line, People, Preview, Recollection, Refusal, RoomSummary, RoomView, Submission, SubmitRequest,
};
pub use outline::StationOutline;
pub use scenario::Scenario;
pub use station::{Station, StationFiles};
pub use submitters::Submitter;
pub use tenant::{Fault, TenantRequest};

type Json = serde_json::Value;
type JsonMap = serde_json::Map<String, Json>;
