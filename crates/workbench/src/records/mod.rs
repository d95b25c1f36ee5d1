//! The records in the store: reading, searching and changing them as a user, and undoing that.

mod changing;
mod history;
pub(crate) mod models;
mod reading;

use std::sync::Arc;

use greenroom_application::Model;
use greenroom_runtime::Failure;
use greenroom_store::{Records, StoreError};
use jiff::ZonedDateTime;
use serde_json::json;

use crate::stores::store_error;
use crate::{Action, ActionError, Audience, Context};

pub(crate) fn declare() -> Vec<Action> {
    vec![
        Action::read("records/read", "Read a record", reading::read)
            .description("Reads one record with its lines. Fields that the user may not read are listed under `$hidden`.")
            .audience(Audience::Agent),
        Action::read("records/search", "Search records", reading::search)
            .description("Finds records of a model by a JPQL filter or by text, a page at a time and without their lines.")
            .audience(Audience::Agent),
        Action::transaction("records/create", "Create a record", changing::create)
            .description("Creates a record, with the server's checks but none of its form's rules, and returns it.")
            .audience(Audience::Agent),
        Action::transaction("records/update", "Update a record", changing::update)
            .description("Changes fields of a record and returns it. No form rule runs: use a procedure for what a form controls.")
            .audience(Audience::Agent),
        Action::transaction("records/delete", "Delete a record", changing::delete)
            .description("Deletes a record with the lines that it owns, unless another record refers to it.")
            .audience(Audience::Agent),
        Action::durable("records/reset", "Reset the store", changing::reset)
            .description("Empties the store, with its runs, cards and history, and loads the starting records again.")
            .audience(Audience::Person),
        Action::read("records/browse", "Browse records", reading::search),
        Action::read("records/open", "Open a record", reading::read),
        Action::read("records/models", "List the models", models::list),
        Action::read("records/shape", "Describe a model", models::shape),
        Action::read("history/list", "List the undo history", history::list),
        Action::durable("history/undo", "Undo", history::undo)
            .description("Takes back the latest change to records, unless a later change would be lost.")
            .audience(Audience::Person),
        Action::durable("history/redo", "Redo", history::redo)
            .description("Makes the change that was last undone again.")
            .audience(Audience::Person),
    ]
}

pub(crate) fn model_named<'a>(cx: &'a Context, name: &str) -> Result<&'a Arc<Model>, ActionError> {
    cx.snapshot().application.find_model(name).map_err(|unknown| ActionError::new("unknown_model", unknown))
}

/// `what` completes "Only an administrator may…".
pub(crate) fn require_administrator(cx: &Context, what: &str) -> Result<(), ActionError> {
    let actor = cx.actor()?;
    match &actor.agent {
        Some(agent) => Err(ActionError::new("denied", format!("The agent `{}` may not {what}.", agent.code))),
        None if actor.user.admin => Ok(()),
        None => Err(ActionError::new(
            "denied",
            format!("Only an administrator may {what}, and `{}` is not one.", actor.user.login),
        )),
    }
}

fn records<'a>(cx: &'a Context, now: &'a ZonedDateTime) -> Result<Records<'a>, ActionError> {
    Ok(cx.store()?.records(&cx.snapshot().application, now))
}

/// A refused save says under `details.fields` what is wrong with each field.
fn refused(error: &StoreError) -> ActionError {
    match error {
        StoreError::Invalid { model, problems } => {
            store_error(error).with_details(json!({ "model": model, "fields": problems }))
        }
        _ => store_error(error),
    }
}

pub(crate) fn failed(failure: Failure) -> ActionError {
    match &failure {
        Failure::Refused(error) => refused(error),
        _ => ActionError::new(failure.code(), failure),
    }
}
