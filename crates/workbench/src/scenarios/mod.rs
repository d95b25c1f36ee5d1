//! Scenarios: each `tests.yaml` is read strictly, played on private stores, and matched against what it expects.

mod coverage;
mod footprint;
mod matching;
mod procedure;
mod reading;
mod running;
mod saving;
mod stage;
mod start;

pub(crate) use reading::diagnostics;

use crate::editing::exclusively;
use crate::{Action, Audience};

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read("tests/run", "Run the tests", running::run)
            .description("Plays the scenarios of every tests.yaml, each on a private store.")
            .audience(Audience::Person),
        Action::read("tests/draft", "Draft a test from a run or a submit", saving::draft),
        Action::durable("tests/save", "Save a run or a submit as a test", saving::save).around(exclusively),
    ]
}
