//! A submit that a policy holds until an approver has answered its card.

use greenroom_store::{Answer, AnswerError, Card, CardDetails, CardState, CardStep, Chip, NewCard};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::room::Room;
use super::submit::{SubmitRequest, accept_form};
use super::view::Recap;
use super::{PlaybookRunner, Refusal, Result, Submission};
use crate::{Json, JsonMap, Submitter};

/// The topic that marks a card as a policy's.
pub const CARD_TOPIC: &str = "submit";

/// The submit that waits. Its approvals count only for this submitter and this recap.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Pending {
    pub(super) by: String,
    pub(super) form: JsonMap,
    token: String,
    wanted: Vec<Wanted>,
    given: Vec<Approval>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "ApprovalSetback")]
pub enum Setback {
    Declined { by: String, message: String },
    LinesChanged,
    AnswersChanged,
}

impl std::fmt::Display for Setback {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Declined { by, message } => write!(f, "{by} declined: {message}"),
            Self::LinesChanged => f.write_str("the lines changed, so the request for approval was withdrawn"),
            Self::AnswersChanged => f.write_str("the answers changed, so the request for approval was withdrawn"),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "WantedApproval")]
pub struct Wanted {
    pub policy: String,
    pub message: String,
    /// Any one of them may answer.
    pub approvers: Vec<String>,
    /// Each approver's card, once they are asked.
    pub cards: Vec<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "GivenApproval")]
pub struct Approval {
    pub policy: String,
    pub by: String,
}

impl PlaybookRunner<'_> {
    /// Takes an approver's answer. After the last approval the whole guard is evaluated again, and the submit goes on.
    pub fn answer(&self, card: i64, user: &str, answer: Answer) -> Result<Submission> {
        let turn = self.take_turn()?;
        let (id, stop) = self.store.transaction(|| {
            let card = self.store.claim_card(card, user, answer, self.now)?;
            let room = self.room(card.payload.as_i64().ok_or(AnswerError::Unknown(card.id))?)?;
            Ok::<_, Refusal>((room.id, self.follow_answer(room, &card)?))
        })?;
        self.carry_out(&turn, id, stop)
    }

    /// Keeps what is typed in the submit's form. An approval is for the answers that it showed, so a change voids it.
    pub fn set_answers(&self, room: i64, answers: &JsonMap) -> Result<()> {
        self.store.transaction(|| {
            let mut room = self.room(room)?;
            room.require_open()?;
            self.keep_answers(&mut room, answers)
        })
    }

    pub(super) fn keep_answers(&self, room: &mut Room, answers: &JsonMap) -> Result<()> {
        if self.would_void(room, answers)? {
            self.void_approvals(room, Setback::AnswersChanged)?;
        }
        room.answers = answers.clone();
        Ok(self.store.update_room(room.id, room)?)
    }

    pub(super) fn would_void(&self, room: &Room, answers: &JsonMap) -> Result<bool> {
        let Some(pending) = &room.pending else { return Ok(false) };
        let (form, errors) = accept_form(&self.course(room)?, answers);
        Ok(form != pending.form || !errors.is_empty())
    }

    /// The caller stores the room.
    pub(super) fn void_approvals(&self, room: &mut Room, why: Setback) -> Result<()> {
        if room.pending.is_some() {
            room.setback = Some(why);
        }
        self.withdraw_approvals(room)
    }

    fn follow_answer(&self, mut room: Room, card: &Card) -> Result<Option<Submission>> {
        let stale = || format!("card {} is not for the submit that room {} waits on", card.id, room.id);
        let pending = room.pending.as_mut().ok_or_else(stale)?;
        let answered = pending.wanted.iter().position(|wanted| wanted.cards.contains(&card.id)).ok_or_else(stale)?;
        let Wanted { policy, message, cards, .. } = pending.wanted.remove(answered);
        cards.iter().try_for_each(|&other| self.store.withdraw_card(other))?;
        if card.state != CardState::Accepted {
            let declined = Setback::Declined { by: card.user.clone(), message };
            let refusal = Submission::refused(room.id, declined.to_string());
            self.void_approvals(&mut room, declined)?;
            self.store.update_room(room.id, &room)?;
            return Ok(Some(refusal));
        }
        pending.given.push(Approval { policy, by: card.user.clone() });
        let request = SubmitRequest {
            by: pending.by.as_str().into(),
            form: pending.form.clone(),
            confirmed: Some(pending.token.clone()),
        };
        self.store.update_room(room.id, &room)?;
        self.guard(room, &request)
    }

    /// The approvals, once all are given. Until then, those still wanted, whose approvers have been asked.
    pub(super) fn gather_approvals(
        &self,
        room: &mut Room,
        by: &Submitter,
        form: JsonMap,
        recap: &Recap,
        mut wanted: Vec<Wanted>,
    ) -> Result<Result<Vec<Approval>, Vec<Wanted>>> {
        let by = by.to_string();
        room.setback = None;
        if room.pending.as_ref().is_some_and(|pending| pending.by != by || pending.token != recap.token) {
            self.withdraw_approvals(room)?;
        }
        let asked = self.waiting(room)?;
        let mut given = room.pending.as_ref().map(|pending| pending.given.clone()).unwrap_or_default();
        let settles = |approval: &Approval, wanted: &Wanted| {
            approval.policy == wanted.policy && wanted.approvers.contains(&approval.by)
        };
        given.retain(|approval| wanted.iter().any(|wanted| settles(approval, wanted)));
        wanted.retain(|wanted| !given.iter().any(|approval| settles(approval, wanted)));
        if wanted.is_empty() {
            self.withdraw_approvals(room)?;
            return Ok(Ok(given));
        }
        for wanted in &mut wanted {
            let earlier = asked.iter().find(|earlier| earlier.policy == wanted.policy);
            wanted.cards = match earlier.filter(|earlier| earlier.approvers == wanted.approvers) {
                Some(earlier) => earlier.cards.clone(),
                None => {
                    earlier
                        .iter()
                        .flat_map(|earlier| &earlier.cards)
                        .try_for_each(|&card| self.store.withdraw_card(card))?;
                    self.ask(room, &by, recap, wanted)?
                }
            };
        }
        room.pending = Some(Pending { by, form, token: recap.token.clone(), wanted: wanted.clone(), given });
        self.store.update_room(room.id, room)?;
        Ok(Err(wanted))
    }

    /// The approvals whose cards can still be answered.
    pub(super) fn waiting(&self, room: &Room) -> Result<Vec<Wanted>> {
        let Some(pending) = &room.pending else { return Ok(Vec::new()) };
        let open: Vec<i64> = self.store.waiting_cards(self.now)?.iter().map(|card| card.id).collect();
        Ok(pending
            .wanted
            .iter()
            .filter(|wanted| wanted.cards.iter().any(|card| open.contains(card)))
            .cloned()
            .collect())
    }

    /// The caller stores the room.
    pub(super) fn withdraw_approvals(&self, room: &mut Room) -> Result<()> {
        let wanted = room.pending.take().into_iter().flat_map(|pending| pending.wanted);
        Ok(wanted.flat_map(|wanted| wanted.cards).try_for_each(|card| self.store.withdraw_card(card))?)
    }

    fn ask(&self, room: &Room, by: &str, recap: &Recap, wanted: &Wanted) -> Result<Vec<i64>> {
        let chip = |name: &str, value: String| Chip { name: name.to_owned(), value };
        let lines = recap.lines.iter().map(|line| CardStep {
            title: line.name.clone(),
            chips: vec![chip("quantity", line.quantity.to_string()), chip("amount", line.amount.clone())],
        });
        let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let what = room.playbook.as_deref().unwrap_or("lines chosen outside a playbook");
        let details = CardDetails {
            title: Some(format!("Policy {}", wanted.policy)),
            summary: Some(format!("{by} submits {what} in room {}, for a total of {}.", room.id, recap.total)),
            steps: lines.collect(),
            notes: recap.answers.iter().map(|(label, value)| format!("{label}: {}", text(value))).collect(),
            ..CardDetails::default()
        };
        let card = NewCard {
            topic: CARD_TOPIC,
            message: wanted.message.clone(),
            details,
            payload: room.id.into(),
            ..NewCard::default()
        };
        let open =
            |user: &String| Ok(self.store.open_card(NewCard { user: user.clone(), ..card.clone() }, self.now)?.id);
        wanted.approvers.iter().map(open).collect()
    }
}

impl Wanted {
    /// No one approves their own submit.
    pub(super) fn without(mut self, submitter: &Submitter) -> Result<Self, String> {
        let Submitter::User(login) = submitter else { return Ok(self) };
        self.approvers.retain(|approver| approver != login);
        if self.approvers.is_empty() {
            let message = &self.message;
            return Err(format!("{message} Only {login} could approve it, and no one approves their own submit."));
        }
        Ok(self)
    }

    pub(super) fn sentence(&self) -> String {
        format!("{} It waits for the approval of {}.", self.message, self.approvers.join(" or "))
    }
}
