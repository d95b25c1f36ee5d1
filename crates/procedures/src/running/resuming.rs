//! Carrying a run on from its card, provided that it is still the run that the user was shown.

use greenroom_access::Actor;
use greenroom_sessions::Stop;
use greenroom_store::{Answer, AnswerError, Card, CardKind, RunStatus, StoreError, StoredRun};

use super::admission::{Admitted, refused};
use super::cards::UNDER_POLICIES;
use super::run::{FORMAT, Run, State, Turn, unique_name};
use super::{Invocation, RunResult, Runner};
use crate::Procedure;

const CHANGED: &str = "The procedure, its form or a stand-in changed while the card waited, so the run does not carry on. \
                       Start it again.";
const OTHER_FORMAT: &str = "Another version of Greenroom paused this run, so it cannot carry on here. Start it again.";

impl<'a> Runner<'a> {
    /// The card's claim commits with the first moves, so an answer is neither lost nor counted twice.
    pub fn answer(&self, card: i64, user: &str, answer: Answer) -> Result<RunResult, AnswerError> {
        let now = self.now.timestamp();
        let waiting = self.store.card(card)?.ok_or(AnswerError::Unknown(card))?;
        waiting.ensure_answerable(user, now)?;
        let stored = waiting.run.map(|run| self.store.stored_run(run)).transpose()?.flatten();
        let stored = stored.ok_or(AnswerError::Unknown(card))?;
        let state = state_of(&stored);
        let key = state.as_ref().map_or_else(unique_name, |state| state.undo_key.clone());
        self.drive(&self.undo_step(&stored.summary.title, user, &key), || {
            // Once the claim holds, no one has moved the run since it was read.
            let card = self.store.claim_card(card, user, answer, now)?;
            Ok(self.resume(&card, answer, &stored, state)?)
        })
    }

    /// Why the run of a waiting card could not carry on as it was shown. Rights on the record are not looked at.
    pub fn obstacle(&self, card: &Card) -> Result<Option<String>, StoreError> {
        let Some(stored) = card.run.map(|run| self.store.stored_run(run)).transpose()?.flatten() else {
            return Ok(None);
        };
        let Some(state) = state_of(&stored) else { return Ok(Some(OTHER_FORMAT.to_owned())) };
        let name = format!("{}/{}", stored.summary.skill, stored.summary.procedure);
        Ok(self.unchanged(card, &name, &state.fingerprint).err().map(|stop| stop.message))
    }

    fn resume(
        &self,
        card: &Card,
        answer: Answer,
        stored: &StoredRun,
        state: Option<State>,
    ) -> Result<Turn<'a>, StoreError> {
        let mut result: RunResult = serde_json::from_str(&stored.result)?;
        result.cards = self.store.cards_of_run(result.run)?;
        if card.kind == CardKind::Approval && answer == Answer::Refuse {
            return self.end(result, RunStatus::Declined, Some(format!("`{}` declined the run.", card.user)));
        }
        if card.kind == CardKind::Approval {
            self.store.note_approval(result.run, self.now.timestamp())?;
        }
        let Some(State { fingerprint, undo_key, session, .. }) = state else {
            return self.stop(result, refused(OTHER_FORMAT));
        };
        let invocation: Invocation = serde_json::from_str(&stored.invocation)?;
        let admitted = self.unchanged(card, &result.procedure, &fingerprint).and_then(|(actor, skill, procedure)| {
            let admitted = match session {
                Some(session) => {
                    let id = invocation.id.filter(|_| !result.form.saved);
                    self.readmit(&actor, procedure, id).map(|()| Admitted { session, open_form: result.open_form })
                }
                None => self.admit(&actor, procedure, &invocation),
            };
            Ok((admitted?, actor, skill, procedure))
        });
        let (Admitted { session, open_form }, actor, skill, procedure) = match admitted {
            Ok(admitted) => admitted,
            // The user wanted it to stop, and so it does, though without the alert's own action.
            Err(_) if answer == Answer::Refuse => {
                return self.end(result, RunStatus::Cancelled, Some(card.message.clone()));
            }
            Err(stop) => return self.stop(result, stop),
        };
        result.open_form = open_form;
        let mut run = Run { actor, skill, procedure, unattended: false, undo_key, session, result };
        run.answer(answer, None, Some(card.id));
        Ok(Turn::Moving(Box::new(run)))
    }

    fn unchanged(&self, card: &Card, name: &str, fingerprint: &str) -> Result<(Actor, &'a str, &'a Procedure), Stop> {
        let mut actor = self.users.actor(Some(&card.user), self.agents, card.agent.as_deref()).map_err(refused)?;
        if card.payload[UNDER_POLICIES] == true {
            actor = actor.under_policies(self.agents);
        }
        let (skill, procedure) = self.find(&actor, name).map_err(refused)?;
        if self.fingerprint(&actor, procedure) != fingerprint {
            return Err(refused(CHANGED));
        }
        Ok((actor, skill, procedure))
    }
}

fn state_of(stored: &StoredRun) -> Option<State> {
    serde_json::from_str::<State>(stored.state.as_deref()?).ok().filter(|state| state.format == FORMAT)
}
