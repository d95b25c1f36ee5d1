//! What can still be done once a submit has closed its room. Each is a business action, under the same rules.

use super::plan::{CallStatus, PlannedCall, reversal_key};
use super::room::Room;
use super::{PlaybookRunner, Result, Submission};
use crate::Submitter;
use crate::definition::{Facts, decimal};

impl PlaybookRunner<'_> {
    /// Sends the failed and the held calls again, under the keys that they had.
    pub fn retry(&self, room: i64, by: &Submitter) -> Result<Submission> {
        let turn = self.take_turn()?;
        let room = self.closed_room(room, by)?;
        self.send_calls(&turn, &room, &by.to_string(), |call| call.status.is_unsent())?;
        self.submission(&room)
    }

    /// Sends the `reversible` call of the one at `position`.
    pub fn cancel(&self, room: i64, position: usize, by: &Submitter) -> Result<Submission> {
        let turn = self.take_turn()?;
        let room = self.closed_room(room, by)?;
        let calls: Vec<PlannedCall> = self.store.room_calls(room.id)?;
        let call = calls.get(position).ok_or_else(|| no_call(position))?;
        if calls.iter().all(|other| other.cancels != Some(position)) {
            let reversal = call
                .reversal
                .clone()
                .ok_or_else(|| format!("`{}` is irreversible: its tool has no `reversible`", call.name))?;
            if call.status != CallStatus::Done {
                return Err(format!("`{}` is not done, so there is nothing to cancel", call.name).into());
            }
            let blank = PlannedCall::new(format!("cancel {}", call.name), reversal_key(&call.key));
            let cancellation =
                PlannedCall { request: Some(reversal), line: call.line.clone(), cancels: Some(position), ..blank };
            self.store.set_room_call(room.id, calls.len(), &cancellation)?;
        }
        let unsent = |status| matches!(status, CallStatus::Pending | CallStatus::Failed);
        self.send_calls(&turn, &room, &by.to_string(), |call| call.cancels == Some(position) && unsent(call.status))?;
        self.submission(&room)
    }

    /// Records a person's decision on a call whose outcome is unknown. One that did not arrive can then be retried.
    pub fn settle(&self, room: i64, position: usize, arrived: bool, by: &Submitter) -> Result<Submission> {
        if *by == Submitter::Agent {
            return Err("only a person can say whether a call arrived".to_owned().into());
        }
        let _turn = self.take_turn()?;
        let room = self.closed_room(room, by)?;
        let mut calls: Vec<PlannedCall> = self.store.room_calls(room.id)?;
        let call = calls.get_mut(position).ok_or_else(|| no_call(position))?;
        if call.status != CallStatus::Unknown {
            return Err(format!("the outcome of `{}` is known already", call.name).into());
        }
        let (status, word) =
            if arrived { (CallStatus::Done, "arrived") } else { (CallStatus::Failed, "did not arrive") };
        call.conclude(status, Some(format!("no answer came, and {by} said that it {word}")));
        // The person would look the reply up in the tenant's own records.
        call.reply = self.tenant().request(&call.key)?.filter(|_| arrived).map(|request| request.reply);
        self.record(room.id, &mut calls, position)?;
        self.submission(&room)
    }

    /// For whoever submitted, or whom the rules would let submit. An agent's principal and its room's owner answer for it.
    fn closed_room(&self, room: i64, by: &Submitter) -> Result<Room> {
        let room = self.room(room)?;
        room.require_kept()?;
        let receipt = room.receipt.as_ref().ok_or_else(|| format!("room {} is not submitted yet", room.id))?;
        let answers_for_agent =
            |login: &String| room.people.includes(login) && self.users.get(login).is_some_and(|user| !user.admin);
        let submitter = Submitter::from(receipt.by.as_str());
        if submitter != *by
            && !matches!((&submitter, by), (Submitter::Agent, Submitter::User(login)) if answers_for_agent(login))
        {
            let total = decimal(&receipt.recap.total.as_str().into()).unwrap_or(0.into());
            let facts = Facts { total, agent_mode: room.people.agent_mode.as_deref() };
            self.authority(&room, &self.course(&room)?)?.admits(by, &facts)?;
        }
        Ok(room)
    }
}

fn no_call(position: usize) -> String {
    format!("this submit has no call at position {position}")
}
