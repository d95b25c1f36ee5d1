//! The answers that a procedure writes down, and the questions that they match.

use greenroom_source::Spanned;
use greenroom_store::Answer;

use crate::Procedure;

const SEPARATOR: &str = ": ";

#[derive(Debug, Clone)]
pub struct Interaction {
    /// `source`, `source: message` or `source: start*`.
    pub key: Spanned<String>,
    pub answer: Answer,
}

impl Interaction {
    /// The action, or the button whose prompt it answers.
    pub(crate) fn source(&self) -> &str {
        self.key.split_once(SEPARATOR).map_or(self.key.as_str(), |(source, _)| source).trim()
    }

    pub(crate) fn pattern(&self) -> Option<&str> {
        self.key.split_once(SEPARATOR).map(|(_, pattern)| pattern.trim())
    }

    /// Higher for a closer match: the exact message, then the longest start, then the name alone. A question raised by
    /// code has no written message, so only the name matches it.
    pub(crate) fn closeness(&self, source: &str, message: Option<&str>) -> Option<usize> {
        if self.source() != source {
            return None;
        }
        let Some(pattern) = self.pattern() else { return Some(0) };
        let message = message?.trim();
        if pattern == message {
            return Some(usize::MAX);
        }
        pattern.strip_suffix('*').filter(|start| message.starts_with(start)).map(|start| start.len() + 1)
    }
}

impl Procedure {
    /// The entry that answers a question, given its message as the action writes it.
    pub fn interaction_for(&self, source: &str, message: Option<&str>) -> Option<&Interaction> {
        let matches = self.interactions.iter().filter_map(|entry| Some((entry.closeness(source, message)?, entry)));
        matches.max_by_key(|(closeness, _)| *closeness).map(|(_, entry)| entry)
    }
}

/// The key that answers this question and no other.
pub fn interaction_key(source: &str, message: Option<&str>) -> String {
    message.map_or_else(|| source.to_owned(), |message| format!("{source}{SEPARATOR}{}", message.trim()))
}
