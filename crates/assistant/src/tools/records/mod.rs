//! Axelor's tools on models and records, with its parameters. Rights are decided where they are for any other read.

mod criteria;
mod describing;
mod projecting;
mod reading;
mod writing;

pub(crate) use describing::{model_name, readable_models};
pub(super) use reading::{found_reply, summarise};

use greenroom_actions::{ActionError, ActionId};
use greenroom_project::Action;
use serde_json::Value;

use crate::rights::ModelText;

pub(super) const LIST_MODELS: ActionId<describing::ModelsToList, ModelText> = ActionId::new("assistant/list_models");
pub(super) const DESCRIBE_MODEL: ActionId<describing::ModelToDescribe, ModelText> =
    ActionId::new("assistant/describe_model");
pub(super) const SEARCH_RECORDS: ActionId<reading::RecordsToSearch, Value> = ActionId::new("assistant/search_records");
pub(super) const READ_RECORDS: ActionId<reading::RecordsToRead, Value> = ActionId::new("assistant/read_record");
pub(super) const CREATE_RECORDS: ActionId<writing::RecordsToCreate, Value> = ActionId::new("assistant/create_record");
pub(super) const UPDATE_RECORDS: ActionId<writing::RecordsToUpdate, Value> = ActionId::new("assistant/update_record");
pub(super) const DELETE_RECORDS: ActionId<writing::RecordsToDelete, Value> = ActionId::new("assistant/delete_record");

pub(super) fn declare() -> [Action; 7] {
    [
        Action::read(LIST_MODELS, "List the models", describing::list)
            .description("Lists the models whose records you may read."),
        Action::read(DESCRIBE_MODEL, "Describe a model", describing::describe)
            .description("Lists the fields of a model that you may read, with their labels, types and choices."),
        Action::read(SEARCH_RECORDS, "Search records", reading::search).description(
            "Finds records of a model. Each comes with its id, its version and its name, or the `fields` that you ask for.",
        ),
        Action::read(READ_RECORDS, "Read records", reading::read).description(
            "Reads records by id. Each comes with its id, its version and its name, or the `fields` that you ask for.",
        ),
        Action::transaction(CREATE_RECORDS, "Create records", writing::create)
            .description("Creates a record, or several together. No form rule runs: prefer a procedure where there is one."),
        Action::transaction(UPDATE_RECORDS, "Update records", writing::update).description(
            "Changes fields of a record, or of several together. No form rule runs: prefer a procedure where there is one.",
        ),
        Action::transaction(DELETE_RECORDS, "Delete records", writing::delete)
            .description("Deletes records with the lines that they own, once the user approves."),
    ]
}

/// One of two parameters, of which the second is a list.
fn one_or_many<T>(one: Option<T>, many: Option<Vec<T>>, names: &str) -> Result<Vec<T>, ActionError> {
    match (one, many.filter(|many| !many.is_empty())) {
        (Some(one), None) => Ok(vec![one]),
        (None, Some(many)) => Ok(many),
        _ => Err(invalid(format!("give either {names}"))),
    }
}

fn invalid(message: impl std::fmt::Display) -> ActionError {
    ActionError::new("invalid_parameters", message)
}
