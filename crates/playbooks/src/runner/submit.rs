//! The submit: its guard, evaluated now, and then its calls.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::approvals::{Approval, Wanted};
use super::execution::Turn;
use super::outcome::first_problem;
use super::plan::{CallStatus, PlannedCall, Planner};
use super::room::{Lines, Room, total};
use super::view::{CallView, Recap};
use super::{PlaybookRunner, Refusal, Result};
use crate::course::Course;
use crate::definition::{Consequence, Facts, Field, decimal};
use crate::{JsonMap, Submitter};

#[derive(Clone, Debug)]
pub struct SubmitRequest {
    pub by: Submitter,
    pub form: JsonMap,
    /// The `token` of the recap that the submitter confirmed.
    pub confirmed: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Submission {
    pub room: i64,
    pub status: SubmitStatus,
    pub message: String,
    pub field_errors: IndexMap<String, String>,
    /// What is to be confirmed.
    pub recap: Option<Recap>,
    pub receipt: Option<Receipt>,
    pub calls: Vec<CallView>,
    /// How many requests the tenant carried out for this room.
    pub effects: usize,
    /// Whether a retry would send anything that the tenant could accept.
    pub can_retry: bool,
    /// The approvals that it waits for.
    pub waiting: Vec<Wanted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SubmitStatus {
    Submitted,
    /// Some call is not done.
    Partial,
    /// Nothing that it did is still in effect.
    Cancelled,
    /// Every call was done, and some were then cancelled.
    PartlyCancelled,
    Refused,
    /// For the submitter's confirmation of the recap, or for an approver.
    Suspended,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Receipt {
    pub by: String,
    /// The guard's rule, from 1. None where it has no rules, or where a layer's rule named the submitter.
    pub rule: Option<usize>,
    #[ts(type = "string")]
    pub at: Timestamp,
    pub recap: Recap,
    pub approvals: Vec<Approval>,
    pub warnings: Vec<String>,
}

/// What the guard and the plan say of a room in its current state, whoever submits.
pub(super) struct Assessment {
    pub(super) field_errors: IndexMap<String, String>,
    pub(super) form: JsonMap,
    pub(super) calls: Vec<PlannedCall>,
    pub(super) recap: Recap,
    /// Those of the policies, which a receipt keeps.
    pub(super) warnings: Vec<String>,
    /// Each policy that asks for an approval.
    pub(super) wanted: Vec<Wanted>,
    /// Why no one can submit.
    pub(super) obstacle: Option<String>,
}

impl PlaybookRunner<'_> {
    /// A repeat returns the first result, and sends only what a crash kept from being sent at all.
    pub fn submit(&self, room: i64, request: &SubmitRequest) -> Result<Submission> {
        if let Submitter::User(login) = &request.by {
            self.user(login)?;
        }
        let turn = self.take_turn()?;
        let stop = self.store.transaction(|| self.guard(self.room(room)?, request))?;
        self.carry_out(&turn, room, stop)
    }

    pub(super) fn carry_out(&self, turn: &Turn, room: i64, stop: Option<Submission>) -> Result<Submission> {
        if let Some(stop) = stop {
            return Ok(stop);
        }
        let room = self.room(room)?;
        let by = room.receipt.as_ref().map(|receipt| receipt.by.as_str()).unwrap_or_default();
        self.send_calls(turn, &room, by, |call| call.status == CallStatus::Pending)?;
        self.submission(&room)
    }

    /// Stores the receipt and the calls, or gives what stops the submit.
    pub(super) fn guard(&self, room: Room, request: &SubmitRequest) -> Result<Option<Submission>> {
        let id = room.id;
        match self.pass_guard(room, request) {
            Err(Refusal::Rule(reason) | Refusal::Unknown(reason)) => Ok(Some(Submission::refused(id, reason))),
            outcome => outcome,
        }
    }

    fn pass_guard(&self, mut room: Room, request: &SubmitRequest) -> Result<Option<Submission>> {
        room.require_kept()?;
        if room.receipt.is_some() {
            return Ok(None);
        }
        let course = self.course(&room)?;
        let lines = self.lines(&room, &course)?;
        let facts = Facts { total: total(&lines), agent_mode: room.people.agent_mode.as_deref() };
        let rule = self.authority(&room, &course)?.admits(&request.by, &facts)?;
        let assessment = self.assess(&room, &course, &lines, &request.form)?;
        let Assessment { field_errors, form, calls, recap, warnings, wanted, obstacle } = assessment;
        if !field_errors.is_empty() {
            let message =
                format!("the form is not right: {}", field_errors.values().cloned().collect::<Vec<_>>().join("; "));
            return Ok(Some(Submission { field_errors, ..Submission::refused(room.id, message) }));
        }
        self.keep_answers(&mut room, &request.form)?;
        if let Some(obstacle) = obstacle {
            return Err(obstacle.into());
        }
        let wanted = wanted.into_iter().map(|wanted| wanted.without(&request.by)).collect::<Result<_, _>>()?;
        if let Some(calls) = self.doomed(&room, &calls)? {
            let message = format!("nothing was sent, and the room stays open. {}", first_problem(&calls));
            let stop = Submission::stopped(room.id, SubmitStatus::Partial, message);
            return Ok(Some(Submission { calls: self.call_views(&calls), ..stop }));
        }
        if course.playbook.guard.confirm && request.confirmed.as_ref() != Some(&recap.token) {
            let message = match request.confirmed {
                Some(_) => "the order has changed since its recap was confirmed: confirm the new one",
                None => "confirm the recap to submit",
            };
            return Ok(Some(Submission {
                recap: Some(recap),
                ..Submission::stopped(room.id, SubmitStatus::Suspended, message.into())
            }));
        }
        let approvals = match self.gather_approvals(&mut room, &request.by, form, &recap, wanted)? {
            Ok(approvals) => approvals,
            Err(waiting) => {
                let message = waiting.iter().map(Wanted::sentence).collect::<Vec<_>>().join(" ");
                return Ok(Some(Submission {
                    waiting,
                    ..Submission::stopped(room.id, SubmitStatus::Suspended, message)
                }));
            }
        };
        room.receipt = Some(Receipt { by: request.by.to_string(), rule, at: self.now, recap, approvals, warnings });
        self.store.update_room(room.id, &room)?;
        calls.iter().enumerate().try_for_each(|(position, call)| self.store.set_room_call(room.id, position, call))?;
        Ok(None)
    }

    pub(super) fn assess(&self, room: &Room, course: &Course, lines: &Lines, given: &JsonMap) -> Result<Assessment> {
        let (form, field_errors) = accept_form(course, given);
        let calls = Planner::new(self, room, course, &form).plan(lines);
        let recap = Recap::new(lines, &course.playbook.guard.form, &form, token(room, lines, &form, &calls)?);
        let obstacle = self.unready(room, course, lines)?;
        let (warnings, wanted) = Default::default();
        let mut assessment = Assessment { field_errors, form, calls, recap, warnings, wanted, obstacle };

        let facts = Facts { total: total(lines), agent_mode: room.people.agent_mode.as_deref() };
        let policies = course
            .playbook
            .guard
            .policies
            .iter()
            .filter_map(|name| self.station.settings.policies.get_key_value(&name.value));
        for (name, policy) in policies {
            if !policy.when.holds(&facts)? {
                continue;
            }
            let message = policy.message.clone();
            match &policy.then {
                Consequence::Warn => assessment.warnings.push(message),
                Consequence::Refuse => drop(assessment.obstacle.get_or_insert(message)),
                Consequence::Approval(who) => {
                    let approvers = self.authority(room, course)?.approvers(who);
                    if approvers.is_empty() {
                        assessment.obstacle.get_or_insert(format!(
                            "{message} It needs the approval of {}, and there is none.",
                            who.value
                        ));
                    }
                    assessment.wanted.push(Wanted { policy: name.clone(), message, approvers, cards: Vec::new() });
                }
            }
        }
        Ok(assessment)
    }

    /// What the submit would hold back because of the room's current state.
    pub(super) fn foreseen_holds(&self, room: &Room, course: &Course, calls: &[PlannedCall]) -> Result<Vec<String>> {
        let planned: HashSet<&String> = calls.iter().map(|call| &call.name).collect();
        let is_lineless = |name: &&String| course.step(name).is_some() && !planned.contains(name);
        let starved: IndexSet<_> =
            calls.iter().filter_map(|call| Some((&call.name, call.reads.iter().find(is_lineless)?))).collect();
        let starved = starved.into_iter().map(|(reader, read)| {
            format!(
                "`{reader}` reads `{read}`, which has no line to send, so it could never be sent. Choose a line first."
            )
        });
        Ok(starved.chain(self.results(room)?.unfinished_warning()).collect())
    }

    fn unready(&self, room: &Room, course: &Course, lines: &Lines) -> Result<Option<String>> {
        for task in room.children.keys() {
            if !self.is_done(room, task)? {
                return Ok(Some(format!("the sub-playbook of `{task}` is still open: submit or abandon it first")));
            }
        }
        let chooses =
            room.playbook.is_none() || course.playbook.tasks.values().any(|task| self.station.skill_of(task).is_some());
        Ok((chooses && lines.is_empty() && room.children.is_empty()).then(|| "no line is chosen yet".to_owned()))
    }
}

impl Submission {
    pub(super) fn stopped(room: i64, status: SubmitStatus, message: String) -> Self {
        let (field_errors, calls, waiting) = Default::default();
        Self {
            room,
            status,
            message,
            field_errors,
            recap: None,
            receipt: None,
            calls,
            effects: 0,
            can_retry: false,
            waiting,
        }
    }

    pub(crate) fn refused(room: i64, reason: String) -> Self {
        Self::stopped(room, SubmitStatus::Refused, reason)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.receipt.is_some()
    }

    /// The card that waits for this approver.
    pub(crate) fn card_of(&self, approver: &str) -> Option<i64> {
        let mut cards = self.waiting.iter().flat_map(|wanted| wanted.approvers.iter().zip(&wanted.cards));
        cards.find(|(login, _)| *login == approver).map(|(_, card)| *card)
    }

    pub(crate) fn token_to_confirm(&self) -> Option<String> {
        self.recap.as_ref().map(|recap| recap.token.clone())
    }
}

pub(super) fn accept_form(course: &Course, given: &JsonMap) -> (JsonMap, IndexMap<String, String>) {
    let (form, mut errors) = Field::accept_all(&course.playbook.guard.form, given);
    // Whatever its type: a negative count would slip between `> 0` and `== 0`.
    for name in course.steps.iter().flat_map(|step| &step.call.extra_lines).filter_map(|extra| extra.quantity_field()) {
        if form.get(&name.value).and_then(decimal).is_some_and(|number| number.signum() < 0) {
            errors.insert(name.value.clone(), format!("`{}` is a quantity, and cannot be negative", name.value));
        }
    }
    (form, errors)
}

/// Changes with the lines, their prices, the form, and whatever in the files would change a request.
fn token(room: &Room, lines: &Lines, form: &JsonMap, calls: &[PlannedCall]) -> Result<String> {
    let content = (room.id, room.revision, total(lines).to_plain_string(), form, calls);
    let bytes = serde_json::to_vec(&content).map_err(greenroom_store::StoreError::from)?;
    Ok(Sha256::digest(bytes).iter().take(12).map(|byte| format!("{byte:02x}")).collect())
}
