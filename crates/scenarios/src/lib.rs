//! Scenarios: each `tests.yaml` is read strictly, played on private stores, and matched against what it expects.
//! With them goes the [`review`] of an upgrade.

pub mod conversation;
mod coverage;
mod footprint;
mod matching;
mod procedure;
mod reading;
pub mod review;
mod running;
mod saving;
mod stage;
mod start;

pub use coverage::{CoveragePoint, PointKind, ProcedureCoverage};
pub use footprint::is_bookkeeping;
pub use matching::Difference;
pub use reading::diagnostics;
pub use running::{RUN_TESTS, RunTestsParams, TestReport, TestStatus};
pub use saving::observed::{Observed, ObservedRecord, VERIFICATIONS, verification_file};
pub use saving::{SAVE_TEST, SaveTestParams, SavedTest};

use greenroom_actions::Audience;
use greenroom_project::Action;
use greenroom_project::editing::exclusively;

pub fn declare<C: conversation::Chats>() -> Vec<Action> {
    vec![
        Action::read(RUN_TESTS, "Run the tests", running::run::<C>)
            .description("Plays the scenarios of every tests.yaml, each on a private store.")
            .audience(Audience::Person),
        Action::read("tests/stop", "Stop the conversations under test", conversation::stop),
        Action::read("tests/draft", "Draft a test from a run, a submit or a chat", saving::draft::<C>),
        Action::durable(SAVE_TEST, "Save a run, a submit or a chat as a test", saving::save::<C>).around(exclusively),
    ]
}
