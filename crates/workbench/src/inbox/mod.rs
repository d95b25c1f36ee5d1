//! What is unanswered: the cards that wait, and the questions that no procedure answers.

mod answering;
mod questions;
mod remembering;
mod waiting;

pub use answering::{ANSWER_CARD, AnswerParams, Answered};
pub use questions::{LIST_QUESTIONS, OpenQuestion, OpenQuestions};
pub use waiting::{Inbox, InboxParams, LIST_CARDS, WaitingCard};

use greenroom_project::Action;
use greenroom_project::editing::exclusively;

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read(LIST_CARDS, "List the waiting cards", waiting::list),
        Action::durable(ANSWER_CARD, "Answer a card", answering::answer),
        Action::read(LIST_QUESTIONS, "List the questions that no procedure answers", questions::list),
        Action::read("inbox/preview", "Show how an answer would be written down", remembering::preview),
        Action::durable("inbox/remember", "Write an answer into its procedure", remembering::remember)
            .around(exclusively),
    ]
}
