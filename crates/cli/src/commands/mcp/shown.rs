//! The cards that this client has been shown.

use std::collections::HashMap;
use std::fmt;

use greenroom_store::{Card, Record};

/// A tool's name, and its arguments.
pub(super) type SentCall = (String, Record);

/// Names one card for good. Its id alone does not: ids start again when the store is deleted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct CardKey {
    pub(super) id: i64,
    token: String,
}

impl CardKey {
    pub(super) fn of(card: &Card) -> Self {
        Self { id: card.id, token: card.token.clone() }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let (id, token) = text.split_once('.')?;
        Some(Self { id: id.parse().ok()?, token: token.to_owned() })
    }
}

impl fmt::Display for CardKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.id, self.token)
    }
}

#[derive(Default)]
pub(super) struct Shown {
    /// Those put to the user, each with whether its reply is still to come.
    asked: HashMap<CardKey, bool>,
    /// The card that the model was last told to wait for under each id.
    awaited: HashMap<i64, CardKey>,
    /// The calls that opened a card, and of which the client has had no reply.
    unreported: Vec<(SentCall, CardKey)>,
}

impl Shown {
    /// A card is asked once: a user who dismisses it means to answer in the window, or later.
    pub(super) fn first_time(&mut self, card: &CardKey) -> bool {
        let is_new = !self.asked.contains_key(card);
        self.asked.entry(card.clone()).or_insert(true);
        is_new
    }

    /// A reply counts once, and only for a card that was asked.
    pub(super) fn take_reply(&mut self, card: &CardKey) -> bool {
        self.asked.get_mut(card).is_some_and(std::mem::take)
    }

    pub(super) fn note_unreported(&mut self, call: SentCall, card: &CardKey) {
        self.unreported.push((call, card.clone()));
    }

    pub(super) fn note_reported(&mut self, card: &CardKey) {
        self.unreported.retain(|(_, opened)| opened != card);
    }

    pub(super) fn take_unreported(&mut self, call: &SentCall) -> Option<CardKey> {
        let index = self.unreported.iter().position(|(sent, _)| sent == call)?;
        Some(self.unreported.remove(index).1)
    }

    pub(super) fn note_awaited(&mut self, card: &CardKey) {
        self.awaited.insert(card.id, card.clone());
    }

    /// The card that the model means by this one's id.
    pub(super) fn meant_by(&self, found: &Card) -> CardKey {
        self.awaited.get(&found.id).cloned().unwrap_or_else(|| CardKey::of(found))
    }
}
