//! A submit's overall outcome. It is worked out from its calls each time, so a retry or a cancellation changes it.

use serde::Serialize;
use ts_rs::TS;

use super::plan::{CallStatus, PlannedCall};
use super::room::Room;
use super::{PlaybookRunner, Result, Submission, SubmitStatus};

/// Ends a warning that receipts of the first release stored, although it stops being true.
const STORED_HOLD_WARNING: &str = "Until its sub-playbook's retry sends it, irreversible calls are held.";

/// A room's badge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RoomOutcome {
    Submitted,
    /// A call may or may not have arrived.
    Unknown,
    Failed,
    Held,
    Cancelled,
    PartlyCancelled,
    /// By an approver. The room is open again.
    Declined,
    Abandoned,
}

impl RoomOutcome {
    pub(super) fn of(calls: &[PlannedCall]) -> Self {
        let any = |status| calls.iter().any(|call| call.status == status);
        let is_in_effect = calls.iter().any(|call| call.cancels.is_none() && call.status == CallStatus::Done);
        if any(CallStatus::Unknown) {
            Self::Unknown
        } else if any(CallStatus::Cancelled) && !is_in_effect {
            Self::Cancelled
        } else if any(CallStatus::Failed) {
            Self::Failed
        } else if any(CallStatus::Held) || any(CallStatus::Pending) {
            Self::Held
        } else if any(CallStatus::Cancelled) {
            Self::PartlyCancelled
        } else {
            Self::Submitted
        }
    }
}

impl PlaybookRunner<'_> {
    /// Of a room that is closed.
    pub(super) fn submission(&self, room: &Room) -> Result<Submission> {
        let calls: Vec<PlannedCall> = self.store.room_calls(room.id)?;
        let effects =
            self.store.count_tenant_requests(&calls.iter().map(|call| call.key.as_str()).collect::<Vec<_>>())?;
        let (status, message) = match RoomOutcome::of(&calls) {
            RoomOutcome::Submitted => (SubmitStatus::Submitted, "every call is done".to_owned()),
            RoomOutcome::Cancelled => (SubmitStatus::Cancelled, "every call that was done is cancelled".to_owned()),
            RoomOutcome::PartlyCancelled => {
                (SubmitStatus::PartlyCancelled, "some calls are cancelled, and the others stay done".to_owned())
            }
            _ => (SubmitStatus::Partial, first_problem(&calls)),
        };
        let results = self.results(room)?;
        let mut receipt = room.receipt.clone();
        if let Some(receipt) = &mut receipt {
            receipt.warnings.retain(|warning| !warning.ends_with(STORED_HOLD_WARNING));
            receipt.warnings.extend(results.unfinished_warning());
        }
        let is_due = |(call, stop): (&PlannedCall, &Option<_>)| call.status.is_unsent() && stop.is_none();
        Ok(Submission {
            can_retry: calls.iter().zip(&self.forecast(&calls, results)).any(is_due),
            calls: self.call_views(&calls),
            receipt,
            effects,
            ..Submission::stopped(room.id, status, message)
        })
    }

    /// The calls as they would be after a submit, where none of them could ever be done.
    pub(super) fn doomed(&self, room: &Room, calls: &[PlannedCall]) -> Result<Option<Vec<PlannedCall>>> {
        let stops: Option<Vec<_>> = self.forecast(calls, self.results(room)?.once_retried()).into_iter().collect();
        let stopped =
            |(call, (status, reason)): (&PlannedCall, _)| PlannedCall { status, message: Some(reason), ..call.clone() };
        Ok(stops.filter(|stops| !stops.is_empty()).map(|stops| calls.iter().zip(stops).map(stopped).collect()))
    }
}

pub(super) fn first_problem(calls: &[PlannedCall]) -> String {
    let undone = calls.iter().find(|call| !matches!(call.status, CallStatus::Done | CallStatus::Cancelled));
    let problem =
        |call: &PlannedCall| format!("{}: {}", call.name, call.message.as_deref().unwrap_or("it was not sent yet"));
    undone.map(problem).unwrap_or_default()
}
