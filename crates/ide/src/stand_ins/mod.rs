//! Listing the stand-ins that procedures can reach, and writing them into `stand-ins.yaml`.

mod listing;
mod replaced;
mod writing;

use greenroom_actions::Audience;
use greenroom_project::Action;
use greenroom_project::editing::exclusively;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read("stand_ins/list", "List the stand-ins that procedures can reach", listing::list),
        Action::read("stand_ins/read", "Read a stand-in, beside its Java", listing::read),
        Action::read("stand_ins/check", "Check a stand-in's script", writing::check),
        Action::durable("stand_ins/write", "Write a stand-in", writing::write).around(exclusively),
        Action::durable("stand_ins/add_missing", "Add the missing stand-ins", writing::add_missing)
            .around(exclusively)
            .description(
                "Lists them in stand-ins.yaml as `todo`. Each still stops a run until it is written or skipped.",
            )
            .audience(Audience::Person),
        Action::durable("stand_ins/skip_missing", "Skip the steps that have no stand-in", writing::skip_missing)
            .around(exclusively),
    ]
}
