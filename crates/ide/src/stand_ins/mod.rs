//! Listing the stand-ins that procedures can reach, and writing them into `stand-ins.yaml`.

mod listing;
mod replaced;
mod writing;

pub use listing::{LIST_STAND_INS, READ_STAND_IN, StandInDetail, StandInListing, StandInScope};
pub use writing::{
    ADD_MISSING, AddedStandIns, SKIP_MISSING, SkippedStandIns, StandInEntry, StandInsToSkip, WRITE_STAND_IN,
};

use greenroom_actions::Audience;
use greenroom_project::Action;
use greenroom_project::editing::exclusively;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(LIST_STAND_INS, "List the stand-ins that procedures can reach", listing::list),
        Action::read(READ_STAND_IN, "Read a stand-in, beside its Java", listing::read),
        Action::read("stand_ins/check", "Check a stand-in's script", writing::check),
        Action::durable(WRITE_STAND_IN, "Write a stand-in", writing::write).around(exclusively),
        Action::durable(ADD_MISSING, "Add the missing stand-ins", writing::add_missing)
            .around(exclusively)
            .description(
                "Lists them in stand-ins.yaml as `todo`. Each still stops a run until it is written or skipped.",
            )
            .audience(Audience::Person),
        Action::durable(SKIP_MISSING, "Skip the steps that have no stand-in", writing::skip_missing)
            .around(exclusively),
    ]
}
