//! Rooms and their submits, on a store.

mod aftermath;
mod approvals;
mod argument;
mod execution;
mod outcome;
mod plan;
mod preview;
mod recollection;
mod room;
mod submit;
mod view;

use greenroom_access::Users;
use greenroom_store::{AnswerError, Store, StoreError};
use jiff::Timestamp;

pub use approvals::{CARD_TOPIC, Wanted};
pub use outcome::RoomOutcome;
pub use plan::{Attempt, CallStatus};
pub use preview::{Admission, Preview, SubmitterRow};
pub use recollection::Recollection;
pub use room::{Line, People};
pub use submit::{Submission, SubmitRequest, SubmitStatus};
pub use view::{CallView, Recap, RoomSummary, RoomView, TaskView};

use crate::tenant::Tenant;
use crate::{Fault, Station, TenantRequest};

pub struct PlaybookRunner<'a> {
    pub station: &'a Station,
    pub users: &'a Users,
    pub store: &'a Store,
    pub now: Timestamp,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Rule(String),
    /// A name that the workspace or the store does not have.
    #[error("{0}")]
    Unknown(String),
    #[error(transparent)]
    Answer(#[from] AnswerError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

type Result<T, E = Refusal> = std::result::Result<T, E>;

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self::Rule(reason)
    }
}

impl PlaybookRunner<'_> {
    /// Makes a tool misbehave, or with `None` restores its normal reply.
    pub fn set_fault(&self, tool: &str, fault: Option<&Fault>) -> Result<()> {
        if self.station.api.as_ref().and_then(|api| api.operation(tool)).is_none() {
            let tools = self.station.api.iter().flat_map(|api| api.tools());
            return Err(unknown("the tenant has no tool", tool, tools));
        }
        Ok(self.store.set_tenant_fault(tool, fault)?)
    }

    pub fn faults(&self) -> Result<indexmap::IndexMap<String, Fault>> {
        Ok(self.tenant().faults()?)
    }

    /// The latest requests that the tenant carried out, newest first.
    pub fn tenant_requests(&self, limit: u32) -> Result<Vec<TenantRequest>> {
        Ok(self.store.tenant_requests(limit)?)
    }

    pub(crate) fn user(&self, login: &str) -> Result<()> {
        let logins = self.users.iter().map(|user| &user.login);
        self.users.get(login).map(drop).ok_or_else(|| unknown("there is no user", login, logins))
    }

    fn tenant(&self) -> Tenant<'_> {
        Tenant { station: self.station, store: self.store }
    }
}

fn unknown<S: AsRef<str>>(lead: &str, name: &str, candidates: impl IntoIterator<Item = S>) -> Refusal {
    let closest = greenroom_source::did_you_mean(name, candidates);
    let hint = closest.map(|closest| format!("; did you mean `{}`?", closest.as_ref())).unwrap_or_default();
    Refusal::Unknown(format!("{lead} `{name}`{hint}"))
}
