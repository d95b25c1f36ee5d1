//! The cards of this client's calls. A card outlives its call, and so does the question that puts it to the user.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use greenroom_actions::ActionId;
use greenroom_assistant::tools::{FOLLOW_CARD, FollowedCard, ToolReply};
use greenroom_store::{Answer, Card, RunStatus};
use greenroom_workbench::inbox::{ANSWER_CARD, AnswerParams};
use greenroom_workbench::{ActionError, Caller, Workbench};
use rmcp::{Peer, RoleServer};
use serde::Serialize;
use tokio::time::sleep;

use super::elicitation;
use super::shown::{CardKey, Shown};

const POLL: Duration = Duration::from_millis(100);

pub(super) type Reply = Result<ToolReply, ActionError>;

#[derive(Clone)]
pub(super) struct Cards {
    pub(super) workbench: Workbench,
    pub(super) caller: Caller,
    shown: Arc<Mutex<Shown>>,
}

impl Cards {
    pub(super) fn new(workbench: Workbench, caller: Caller) -> Self {
        Self { workbench, caller, shown: Arc::default() }
    }

    pub(super) async fn call<P, R>(&self, caller: Caller, action: ActionId<P, R>, params: P) -> Result<R, ActionError>
    where
        P: Serialize + Send + 'static,
        R: Send + 'static,
    {
        let workbench = self.workbench.clone();
        tokio::task::spawn_blocking(move || workbench.call(&caller, action, &params)).await?
    }

    /// Waits out a run that another process is carrying on.
    pub(super) async fn follow(&self, card: &CardKey) -> Reply {
        loop {
            let reply = self.call(self.caller.clone(), FOLLOW_CARD, FollowedCard { card: card.id }).await?;
            if reply.followed.as_ref().is_none_or(|found| CardKey::of(found) != *card) {
                let message = format!("card {} is gone, since the store was deleted or replaced; start again", card.id);
                return Err(ActionError::new("unknown_card", message));
            }
            if reply.status != Some(RunStatus::Running) {
                return Ok(reply);
            }
            sleep(POLL).await;
        }
    }

    /// The answer is the user's own. One that comes second, after the window's, counts for nothing.
    pub(super) async fn answer(&self, card: &CardKey, answer: Answer) -> Result<(), ActionError> {
        // Fails if the id now names another card, which must not get this answer.
        self.follow(card).await?;
        let user = Caller { agent: None, ..self.caller.clone() };
        match self.call(user, ANSWER_CARD, AnswerParams { card: card.id, answer }).await {
            Err(error) if !["already_answered", "expired", "withdrawn"].contains(&error.code.as_str()) => Err(error),
            _ => Ok(()),
        }
    }

    /// Ends when the card no longer waits.
    pub(super) async fn moved_on(&self, card: &CardKey) -> Reply {
        loop {
            let reply = self.follow(card).await?;
            if reply.card.as_ref().is_none_or(|waiting| waiting.id != card.id) {
                return Ok(reply);
            }
            sleep(POLL).await;
        }
    }

    pub(super) fn shown<T>(&self, work: impl FnOnce(&mut Shown) -> T) -> T {
        work(&mut self.shown.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
    }

    /// Asks the card, then each that follows it, whatever becomes of the call that opened it.
    pub(super) fn ask_in_background(&self, peer: &Peer<RoleServer>, card: Card) {
        let (cards, peer) = (self.clone(), peer.clone());
        tokio::spawn(async move {
            if let Err(error) = cards.ask(&peer, card).await {
                eprintln!("the answer to a card was not taken: {error}");
            }
        });
    }

    async fn ask(&self, peer: &Peer<RoleServer>, first: Card) -> Result<(), ActionError> {
        let mut next = Some(first);
        while let Some(card) = next {
            let key = CardKey::of(&card);
            let Some(answer) = elicitation::ask(peer, &card, self.moved_on(&key)).await else { break };
            self.answer(&key, answer).await?;
            let following = self.follow(&key).await?.card;
            next = following.filter(|card| self.shown(|shown| shown.first_time(&CardKey::of(card))));
        }
        Ok(())
    }
}
