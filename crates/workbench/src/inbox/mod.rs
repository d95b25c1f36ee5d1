//! What is unanswered: the cards that wait, and the questions that no procedure answers.

mod answering;
mod questions;
mod remembering;
mod waiting;

use greenroom_project::Action;
use greenroom_project::editing::exclusively;

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read("inbox/list", "List the waiting cards", waiting::list),
        Action::durable("inbox/answer", "Answer a card", answering::answer),
        Action::read("inbox/questions", "List the questions that no procedure answers", questions::list),
        Action::read("inbox/preview", "Show how an answer would be written down", remembering::preview),
        Action::durable("inbox/remember", "Write an answer into its procedure", remembering::remember)
            .around(exclusively),
    ]
}
