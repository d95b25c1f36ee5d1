//! The records in the store: reading, searching and changing them as a user, and undoing that.

mod changing;
mod history;
pub(crate) mod models;
mod reading;

pub use changing::{CREATE_RECORD, DELETE_RECORD, NewRecord, RecordUpdate, UPDATE_RECORD};
pub use history::{DetailedStep, HistoryScope, LIST_HISTORY, REDO, UNDO};
pub use reading::{BROWSE_RECORDS, READ_RECORD, RecordAddress, RecordSearch};

use greenroom_actions::{ActionError, Audience};
use greenroom_project::{Action, Context};
use greenroom_store::Records;
use jiff::ZonedDateTime;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(READ_RECORD, "Read a record", reading::read)
            .description("Reads one record with its lines. Fields that the user may not read are listed under `$hidden`.")
            .audience(Audience::Agent),
        Action::read("records/search", "Search records", reading::search)
            .description("Finds records of a model by a JPQL filter or by text, a page at a time and without their lines.")
            .audience(Audience::Agent),
        Action::transaction(CREATE_RECORD, "Create a record", changing::create)
            .description("Creates a record, with the server's checks but none of its form's rules, and returns it.")
            .audience(Audience::Agent),
        Action::transaction(UPDATE_RECORD, "Update a record", changing::update)
            .description("Changes fields of a record and returns it. No form rule runs: use a procedure for what a form controls.")
            .audience(Audience::Agent),
        Action::transaction(DELETE_RECORD, "Delete a record", changing::delete)
            .description("Deletes a record with the lines that it owns, unless another record refers to it.")
            .audience(Audience::Agent),
        Action::durable("records/reset", "Reset the store", changing::reset)
            .description("Empties the store, with its runs, cards and history, and loads the starting records again.")
            .audience(Audience::Person),
        Action::read(BROWSE_RECORDS, "Browse records", reading::search),
        Action::read("records/open", "Open a record", reading::read),
        Action::read("records/models", "List the models", models::list),
        Action::read("records/shape", "Describe a model", models::shape),
        Action::read(LIST_HISTORY, "List the undo history", history::list),
        Action::durable(UNDO, "Undo", history::undo)
            .description("Takes back the latest change to records, unless a later change would be lost.")
            .audience(Audience::Person),
        Action::durable(REDO, "Redo", history::redo)
            .description("Makes the change that was last undone again.")
            .audience(Audience::Person),
    ]
}

fn records<'a>(cx: &'a Context, now: &'a ZonedDateTime) -> Result<Records<'a>, ActionError> {
    Ok(cx.store()?.records(&cx.snapshot().application, now))
}
