//! Scenarios: each `tests.yaml` is read strictly, played on private stores, and matched against what it expects.
//! With them goes the [`review`] of an upgrade.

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
pub use matching::Difference;
pub use reading::diagnostics;
pub use running::{RUN_TESTS, RunTestsParams, TestReport};

use greenroom_actions::Audience;
use greenroom_project::Action;
use greenroom_project::editing::exclusively;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(RUN_TESTS, "Run the tests", running::run)
            .description("Plays the scenarios of every tests.yaml, each on a private store.")
            .audience(Audience::Person),
        Action::read("tests/draft", "Draft a test from a run or a submit", saving::draft),
        Action::durable("tests/save", "Save a run or a submit as a test", saving::save).around(exclusively),
    ]
}
